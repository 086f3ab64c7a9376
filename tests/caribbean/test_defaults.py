"""The default progressive, its reading and its seed, and the answers that need an ante."""

import json
import pickle
import shutil
from fractions import Fraction
from pathlib import Path

import pytest

import poker_fast as pf
from poker_fast import caribbean, histories
from poker_fast._games import CARIBBEAN
from poker_fast.caribbean import Meter, Progressive, Rules
from poker_fast.cli.commands._rules import rules_from
from poker_fast.ledger import Ledger
from poker_fast.room import Room

STORED = Path(__file__).parents[1] / "stored"
JACKPOT, CAPPED = Rules(progressive=Progressive()), Rules(max_payout=500)
ROYAL = "AsKsQsJsTs AdKc8d3d2d"


def stored(name):
    return (STORED / name).read_bytes()


def test_the_default_progressive_has_a_house_edge():
    assert f"{caribbean.long_run(Progressive()).house_edge:.1%}" == "7.2%"
    assert f"{caribbean.long_run(Progressive(contribution=100)).house_edge:.1%}" == "-37.8%"


def test_typed_rules_get_the_default_progressive():
    all_but_one = JACKPOT.to_toml().replace("contribution = 55\n", "")
    for text in "progressive = true", all_but_one, all_but_one.replace("version = 2\n", ""):
        assert Rules.from_toml(text) == JACKPOT
    assert Rules.from_dict({"progressive": {"cost": 1}}) == JACKPOT
    assert rules_from(CARIBBEAN, None, None, progressive=True) == JACKPOT
    expected = Rules(max_payout=5000, progressive=Progressive(meter=20_000, contribution=55))
    assert Rules.from_toml(stored("3/caribbean_rules.toml")) == expected


def test_the_reading_and_the_seed_are_separate(cli):
    def sheet(*flags):
        return json.loads(cli("caribbean", "analyze", "--json", *flags).out)

    new, grown, rich = sheet("--progressive"), sheet("--meter", 218_050), sheet("--reseed", 218_050)
    assert grown["long_run"] == new["long_run"] and grown["rules"] == new["rules"]
    assert grown["progressive"] == rich["progressive"] and grown["combined"] == rich["combined"]
    assert -1e-5 < grown["progressive"]["house_edge"] <= 0  # the break-even meter
    assert rich["long_run"]["house_edge"] < 0 < grown["long_run"]["house_edge"]
    page = cli("caribbean", "analyze", "--meter", 250_000, "--reseed", 5000).out
    assert "with the meter at 250,000" in page and "seeded at 5,000" in page


def test_an_analysis_takes_todays_reading():
    # Of 2,598,960 hands, 4 royals win all of the extra chips and 36 straight flushes a tenth.
    gain = Fraction(4 * 90_000 + 36 * 9000, 2_598_960)
    new, grown = caribbean.analyze(JACKPOT), caribbean.analyze(JACKPOT, meter=100_000)
    assert (new.meter, grown.meter) == (10_000, 100_000)
    assert new.progressive.house_edge - grown.progressive.house_edge == gain
    assert grown.combined().mean - new.combined().mean == gain
    with pytest.raises(pf.RulesError, match="no progressive"):
        caribbean.analyze(meter=5)


def test_a_round_is_not_paid_from_the_meter_twice():
    meter = Meter(JACKPOT.progressive, reading=100_000)
    deal = meter.deal(JACKPOT, [1], pf.Deck.stacked("9h8h7h6h5h"), progressive=[True])
    deal.apply("bet")
    meter.settle(deal)
    with pytest.raises(pf.IllegalActionError, match="already settled"):
        meter.settle(deal)
    assert meter.reading == 90_000


def replayed(name):
    return next(iter(histories.replay(STORED / name))).hand


@pytest.mark.parametrize(
    "read",
    [
        lambda: Rules.from_toml(stored("1/caribbean_rules.toml")),
        lambda: Rules.from_toml(stored("2/progressive_rules.toml")),
        lambda: Rules.from_dict(json.loads(stored("1/caribbean_checkpoint.json"))["job"]["rules"]),
        lambda: pickle.loads(stored("1/values.pickle"))["rules"][0],
        lambda: pickle.loads(stored("1/caribbean_hand.pickle")).rules,
        lambda: pickle.loads(stored("2/progressive_report.pickle")).rules,
        lambda: caribbean.Hand.from_json(stored("1/caribbean_hand.json")).rules,
        lambda: replayed("1/hands.phhs").rules,
        lambda: replayed("2/progressive_hand.phh").rules,
    ],
)
def test_a_stored_progressive_is_still_fed_the_whole_stake(read):
    assert read().progressive.contribution == 100


def test_a_pickled_report_is_still_at_its_rules_meter():
    report = pickle.loads(stored("2/progressive_report.pickle"))
    anew = caribbean.analyze(report.rules, 10, meter=50_000)
    assert report == anew and report.combined() == anew.combined()


def test_stored_ledgers_and_rooms_keep_their_progressive(tmp_path):
    with Ledger(shutil.copy(STORED / "1" / "tables.sqlite3", tmp_path / "first")) as ledger:
        rules = [entry.hand().rules for entry in ledger.entries() if entry.game == "caribbean"]
    assert {one.progressive.contribution for one in rules if one.progressive} == {100}
    with Ledger(shutil.copy(STORED / "2" / "ledger.sqlite3", tmp_path / "second")) as ledger:
        view = Room(ledger, now=0).view("caribbean")
    assert view["rules"]["progressive"]["contribution"] == 100


@pytest.mark.parametrize("contribution", [55, 100, "62.5"])
def test_a_history_keeps_its_contribution(tmp_path, contribution):
    rules = Rules(progressive=Progressive(contribution=contribution))
    hand = caribbean.Hand(rules, 10, pf.Deck.stacked(ROYAL), progressive=True)
    hand.apply("bet")
    (file := tmp_path / "hand.phh").write_text(histories.dumps(hand, dealer=True))
    assert replayed(file).rules == rules


@pytest.mark.parametrize(
    "ask",
    [
        lambda: caribbean.analyze(CAPPED),
        lambda: caribbean.analyze(CAPPED, strategy="pair"),
        lambda: caribbean.shared_edge(2, CAPPED),
        lambda: caribbean.advise("9s9h9c4s4h", "Ad", CAPPED),
        lambda: caribbean.chart(Rules(max_payout=50)),
        lambda: caribbean.Strategy("best", Rules(max_payout=50)),
        lambda: caribbean.Strategy(caribbean.auto_action, CAPPED),
    ],
)
def test_an_answer_that_depends_on_the_ante_needs_one(ask):
    with pytest.raises(pf.RulesError, match="depends on the ante"):
        ask()


def test_the_edge_at_a_named_ante(cli):
    edges = [f"{float(caribbean.analyze(CAPPED, ante).house_edge):.2%}" for ante in (1, 200)]
    assert edges == ["5.22%", "16.63%"]
    for command in ["analyze"], ["analyze", "--session", 5], ["chart"], ["advise", "2s2h5c4s3h Ad"]:
        assert cli("caribbean", *command, "--max-payout", 50).refused("--ante 200")
        assert cli("caribbean", *command, "--max-payout", 50, "--ante", 200).status == 0


def test_an_answer_that_is_the_same_at_every_ante_needs_none():
    usual = caribbean.analyze().house_edge
    assert caribbean.analyze(Rules(max_payout=40_000)).house_edge == usual
    one_ante = Rules(max_payout=500, min_ante=200)
    assert caribbean.analyze(one_ante).house_edge == caribbean.analyze(CAPPED, 200).house_edge
    assert caribbean.chart(CAPPED).cells == caribbean.chart(CAPPED, 200).cells
    assert caribbean.advise("AsKdJc8c3c", "2h", CAPPED).bet_ev == Fraction(-15199, 14835)
    assert caribbean.Strategy("pair", CAPPED).name == "pair"


def test_a_function_is_asked_at_each_ante(monkeypatch):
    from poker_fast.caribbean import tabulation

    tabulate = tabulation.from_function  # quicker without suits, which this function ignores
    monkeypatch.setattr(tabulation, "from_function", lambda ask, *_: tabulate(ask, False, None))
    rules = Rules(max_payout=200, max_ante=2)
    edges = caribbean.edges_by_ante(rules, lambda view: view.ante == 1)
    assert edges == {1: caribbean.analyze(rules, 1, "always").house_edge, 2: 1}
