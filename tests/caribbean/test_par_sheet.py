"""The edge across the limits, all wagers together, the long-run meter and a session."""

import csv
import io
import json
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from math import comb, exp

import numpy as np
import pytest

import poker_fast as pf
from poker_fast import caribbean
from poker_fast.caribbean import FivePlusOne, Paytable, Progressive, Rules
from tests.caribbean.cases import DEALS

SIDES = Rules(progressive=Progressive(), five_plus_one=FivePlusOne())
HANDS = comb(52, 5)
# The published deals of the default table under best play, by the net in antes.
PUBLISHED = {
    201: 16_759_740,
    101: 156_929_720,
    41: 2_832_435_800,
    15: 16_624_475_280,
    11: 21_856_990_280,
    9: 43_805_516_100,
    7: 234_242_908_320,
    5: 488_012_139_360,
    3: 2_324_742_321_600 + 18_505_682_208,
    1: 4_532_514_033_720,
    0: 321_623_100,
    -1: 9_523_005_974_460,
    -3: 2_726_592_727_512,
}


@pytest.fixture(scope="module")
def report():
    return caribbean.analyze(SIDES, 10)


@pytest.fixture(scope="module")
def game():
    return caribbean.analyze().combined()


def test_a_cap_raises_the_edge_across_the_limits():
    edges = caribbean.edges_by_ante(Rules(max_payout=5000))
    assert list(edges) == [1, 25, 50, 100, 200]
    assert [f"{float(edges[ante]):.3%}" for ante in (1, 25, 200)] == ["5.224%", "5.224%", "5.511%"]
    withheld = sum(n * max(net - 1 - 5000 // 200, 0) for net, n in PUBLISHED.items())
    assert edges[200] == Fraction(1_041_372_912_372 + withheld, DEALS)


@pytest.mark.parametrize(
    ("rules", "antes"),
    [
        (Rules(), [1, 200]),
        (Rules(max_payout=40_000), [1, 200]),
        (Rules(max_payout=39_999), [1, 199, 200]),
        (Rules(max_payout=50, min_ante=7, max_ante=12), [7, 10, 12]),
        (Rules(max_payout=0, min_ante=5, max_ante=5), [5]),
    ],
)
def test_the_antes_that_are_shown(rules, antes):
    edges = caribbean.edges_by_ante(rules, "pair")
    assert list(edges) == antes
    assert edges[antes[-1]] == caribbean.analyze(rules, antes[-1], "pair").house_edge


def test_each_wager_keeps_its_own_figures_among_the_others(report):
    hand = report.combined(five_plus_one=3)
    assert hand.stakes == {"game": 10, "progressive": 1, "five_plus_one": 3}
    wagers = dict(zip(hand.stakes, (report, report.progressive, report.five_plus_one), strict=True))
    for name, wager in wagers.items():
        assert hand.covariance[name, name] == hand.stakes[name] ** 2 * wager.variance
    loss = sum(hand.stakes[name] * wager.house_edge for name, wager in wagers.items())
    assert (hand.hold, hand.element_of_risk) == (loss / 14, loss / (14 + 20 * report.bet_rate))
    squares = Fraction(sum(deals * net**2 for net, deals in hand.nets.items()), DEALS)
    assert hand.variance == squares - loss**2
    alone = report.combined(progressive=False, five_plus_one=0)
    assert alone.nets == {10 * net: deals for net, deals in PUBLISHED.items()}


def test_a_covariance_that_the_published_deals_give():
    """A jackpot for a royal alone. It wins, unless it is tied or the dealer is too low."""
    bet = Progressive(royal_flush=1000, straight_flush=0, four_of_a_kind=0, full_house=0, flush=0)
    hand = caribbean.analyze(Rules(progressive=bet)).combined()
    royals, wins, ties = DEALS * 4 // HANDS, PUBLISHED[201], 4 * 3 * 5
    with_royal = Fraction(201 * wins + (royals - wins - ties), DEALS)
    mean = Fraction(-1_041_372_912_372, DEALS)
    assert hand.covariance["game", "progressive"] == 1000 * (with_royal - mean * Fraction(4, HANDS))


@pytest.mark.parametrize("strategy", ["best", "always"])
def test_the_joint_nets_are_those_of_settled_hands(strategy):
    rules = replace(SIDES, five_plus_one=FivePlusOne(two_pair=3, pair=1))
    hand, cards = caribbean.analyze(rules, 10, strategy).combined(), pf.deal_many(10**6, 10, seed=1)
    bets = {"bet": caribbean.Strategy(strategy), "progressive": True, "five_plus_one": 10}
    nets = caribbean.settle_many(cards[:, :5], cards[:, 5:], ante=10, rules=rules, **bets)
    seen = dict(zip(*np.unique(nets, return_counts=True), strict=True))
    assert set(seen) <= set(hand.nets)
    for net, deals in hand.nets.items():
        expected = len(nets) * deals / DEALS
        assert abs(seen.get(net, 0) - expected) < 4.5 * expected**0.5 + 2


def test_only_bets_on_offer_can_be_combined(report):
    for wrong in {"progressive": True}, {"five_plus_one": 1}:
        with pytest.raises(pf.RulesError, match="offer no"):
            caribbean.analyze().combined(**wrong)
    with pytest.raises(pf.RulesError, match="-1"):
        report.combined(five_plus_one=-1)


def test_a_meter_that_is_won_whole_costs_its_seed_each_time():
    found = caribbean.long_run(Progressive(cost=5, meter=70_000, straight_flush=0, contribution=60))
    assert found.fixed_prizes == Fraction(624 * 500 + 3744 * 100 + 5108 * 50, 5 * HANDS)
    assert found.top_ups == pytest.approx(70_000 * 4 / HANDS / 5)
    assert found.mean_meter == pytest.approx(70_000 + 3 * HANDS / 4)
    assert found.house_edge == pytest.approx(1 - found.fixed_prizes - 0.6 - found.top_ups)


@pytest.mark.parametrize("seed", [10_000, 100_000, 400_000, 5_000_000])
def test_the_usual_meter_agrees_with_a_series(seed):
    """In continuous time the chance of a reading above x is a sum of exponentials."""
    feed, part, rate = 0.55, 36 / HANDS, 40 / HANDS
    weight, tail, area = 1.0, 0.0, 0.0
    for term in range(200):
        decay = rate / feed / 0.9**term
        tail += weight * exp(-decay * seed)
        area += weight * exp(-decay * seed) / decay
        weight *= part / rate / (1 - 0.9 ** -(term + 1))
    mean = seed + area / tail
    found = caribbean.long_run(Progressive(meter=seed, contribution=55))
    assert found.mean_meter == pytest.approx(mean, rel=1e-4)
    assert found.top_ups == pytest.approx(mean * (4 + 3.6) / HANDS - feed, rel=1e-3)


def test_the_long_run_is_what_a_meter_pays():
    bet = Progressive(cost=10**6, meter=4 * 10**6, contribution=50, pair="20%", two_pair="60%")
    meter, rules, paid, rounds = caribbean.Meter(bet), Rules(progressive=bet), 0, 6000
    for seed in range(rounds):
        deal = meter.deal(rules, [1], pf.Deck(seed), progressive=[True])
        deal.apply("fold")
        meter.settle(deal)
        paid += deal.result[0].progressive + bet.cost
    found = caribbean.long_run(bet)
    assert found.top_ups > 0.1
    assert paid / rounds / bet.cost == pytest.approx(found.return_to_player, abs=0.02)


def test_a_meter_that_is_never_fed_or_never_won():
    still = caribbean.long_run(Progressive(contribution=0))
    assert still.house_edge == pytest.approx(5647 / 9282) and round(still.mean_meter) == 10_000
    fixed = caribbean.long_run(Progressive(royal_flush=0, straight_flush=0))
    assert (fixed.return_to_player, fixed.mean_meter) == (float(still.fixed_prizes), None)


@pytest.mark.parametrize("hands", [1, 2, 7])
def test_a_short_session_in_whole_numbers(game, hands):
    ways = Counter({0: 1})
    for _ in range(hands):
        before, ways = ways, Counter()
        for total, count in before.items():
            ways.update({total + net: count * deals for net, deals in PUBLISHED.items()})
    session = game.session(hands)
    found = dict(zip(session.nets.tolist(), session.chances, strict=True))
    assert set(found) <= set(ways)
    assert all(abs(found.get(net, 0) - n / DEALS**hands) < 2e-15 for net, n in ways.items())
    ahead = sum(count for net, count in ways.items() if net > 0) / DEALS**hands
    assert (session.ahead, session.even) == pytest.approx((ahead, ways[0] / DEALS**hands))


def test_a_long_session_with_side_bets_hand_by_hand():
    rules = replace(
        SIDES, progressive=Progressive(meter=700), five_plus_one=FivePlusOne(royal_flush=9)
    )
    hand, hands = caribbean.analyze(rules).combined(), 60
    worst, chances = min(hand.nets), np.ones(1)
    for _ in range(hands):
        before, chances = chances, np.zeros(len(chances) + max(hand.nets) - worst)
        for net, deals in hand.nets.items():
            chances[net - worst :][: len(before)] += before * (deals / DEALS)
    session = hand.session(hands)
    found = np.zeros_like(chances)
    found[session.nets - hands * worst] = session.chances
    assert np.abs(found.cumsum() - chances.cumsum()).max() < 1e-11
    for percent in 0.1, 50, 99.9:
        assert (
            session.percentile(percent) - hands * worst == (chances.cumsum() < percent / 100).sum()
        )
    for least, most, chance in session.histogram()[1:-1]:
        assert chance == pytest.approx(
            chances[least - hands * worst : most + 1 - hands * worst].sum()
        )
    assert sum(chance for _, _, chance in session.histogram(3)) == pytest.approx(1)


def test_the_longest_session_has_the_right_moments(game):
    session = game.session(10**6)
    mean = session.chances @ session.nets
    assert abs(session.ahead + session.even + session.behind - 1) < 1e-8
    assert mean == pytest.approx(-52_243.0577) == float(session.mean)
    spread = (session.chances @ (session.nets - mean) ** 2) ** 0.5
    assert spread == pytest.approx(2242.95, abs=0.01) == session.standard_deviation


def test_sessions_past_the_limits_are_refused(game):
    rich = caribbean.analyze(Rules(paytable=Paytable(royal_flush=10**18))).combined()
    dear = caribbean.analyze(ante=10**18).combined()
    for hand, hands in (game, 0), (game, 10**6 + 1), (rich, 1), (dear, 10):
        with pytest.raises(pf.LimitError):
            hand.session(hands)
    for percent in 0, 100, float("nan"):
        with pytest.raises(pf.PokerError, match="percentile"):
            game.session(1).percentile(percent)


def test_the_whole_sheet_as_text_json_and_csv(cli, tmp_path):
    file = tmp_path / "table.toml"
    file.write_text('title = "=High limit"\nmax_payout = 5000\n[progressive]\ncontribution = 55\n')
    flags = "--five-plus-one-stake", 2, "--session", 5, "--players", 7, "--target-error", 1
    page, text, table = (
        cli("caribbean", "analyze", file, *flags, "--seed", 1, "--ante", 1, *form).out
        for form in ([], ["--json"], ["--csv"])
    )
    data, rows = json.loads(text), list(csv.DictReader(io.StringIO(table)))
    values = {(row["section"], row["item"]): row["value"] for row in rows}
    assert page.startswith("Table: =High limit\n") and max(map(len, page.splitlines())) <= 80
    assert (data["name"], values["sheet", "name"]) == ("=High limit", "'=High limit")
    assert "   1   5.224306%" in page and " 200   5.511210%" in page
    assert float(values["edge by ante", "200"]) == data["edges_by_ante"][-1]["house_edge"]
    for section, name, shown in (
        ("long_run", "return_to_player", "Long-run return to player: {:.3%}"),
        ("combined", "hold", "Hold, of the ante and side bets: {:.6%}"),
        ("session", "ahead", "Ahead {:.4%}"),
        ("shared", "house_edge", "House edge: {:.3%} (standard error"),
    ):
        assert float(values[f"{section} summary", name]) == data[section][name]
        assert shown.format(data[section][name]) in page
    assert data["combined"]["stakes"] == {"game": 1, "progressive": 1, "five_plus_one": 2}
    nets = [row for row in rows if row["section"] == "session"]
    assert [int(row["net"]) for row in nets] == data["session"]["nets"]
    assert sum(float(row["return"]) for row in nets) == pytest.approx(data["session"]["mean"])


def test_a_sheet_leaves_out_what_does_not_apply(cli):
    page = cli("caribbean", "analyze", "--max-payout", 40_000, "--name", "Pit 3").out
    assert page.startswith("Table: Pit 3\n") and page.endswith("Standard deviation: 2.24295\n")


@pytest.mark.unsanitized
def test_a_session_is_drawn(cli, tmp_path):
    pytest.importorskip("matplotlib")
    assert cli("caribbean", "analyze", "--session", 1, "--plot", tmp_path / "a.svg").status == 0
    assert "38.5% end ahead" in (tmp_path / "a.svg").read_text()
