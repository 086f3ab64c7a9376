"""The charts that ship, going on from a line to the flop, and finding a real hand's line."""

import numpy as np
import pytest

import poker_fast as pf
from poker_fast import pineapple
from poker_fast.odds import parse_range
from poker_fast.pineapple import Action, Hand, PotLimit, Preflop, Rules, chart, solve
from poker_fast.pineapple.preflop.charts import CHARTS
from poker_fast.pineapple.preflop.lookup import find_line
from poker_fast.pineapple.preflop.matchups import DATA
from poker_fast.pineapple.preflop.solution import LineLeftOutError

STAKES = Rules(small_blind=5, big_blind=10)


def test_the_charts_are_small():
    assert sum(file.stat().st_size for file in DATA.iterdir()) < 3_000_000


@pytest.mark.parametrize(("seats", "stack"), CHARTS)
def test_a_chart_is_of_its_spot_and_plays_by_its_values(seats, stack):
    found = chart(seats, stack)
    assert found is chart(seats, stack) and found.is_chart
    assert found.spot == Preflop(stacks=[stack] * seats, blinds=(0.5, 1))
    assert found.strategy("", "AsAhKs")["fold"] == 0 < found.strategy("", "2s2h2d")["fold"]
    for line in found.lines():
        here = found.public_state(line)
        assert np.allclose(here.decision.strategy.sum(axis=0), 1)
        if here.decision.chance > 0.05:
            values, hands = (
                here.decision.values,
                found.classes.combos * here.reach()[here.betting_node.seat],
            )
            lost = values.max(axis=0) - (values * here.decision.strategy).sum(axis=0)
            assert lost @ hands < here.errors.max(axis=0) @ hands, line


def test_later_seats_open_more():
    opens = [
        1 - chart(6).public_state(["fold"] * folds).decision.frequencies[0] for folds in range(5)
    ]
    assert opens == sorted(opens) and 0.1 < opens[0] < 0.3


def test_what_a_chart_lacks_is_refused():
    with pytest.raises(
        pf.PokerError, match="no chart for 9 seats at 100 big blinds, only for 2 at"
    ):
        chart(9)
    with pytest.raises(LineLeftOutError, match="almost never reaches"):
        chart(6).strategy("raise 2.5, raise 9, all-in, fold, fold, fold, call", "AsAhKs")
    with pytest.raises(pf.PokerError, match="a chart keeps no regrets"):
        solve(chart())
    with pytest.raises(pf.CardError):
        chart().strategy("", "AsKs")


def test_a_chart_keeps_its_solution_within_the_errors():
    solution = solve(Preflop(stacks=[20, 20], raises="all-in"), iterations=10)
    whole, packed = solution.public_state(""), solution.as_chart(0.9).public_state("")
    assert np.abs(packed.decision.strategy - whole.decision.strategy).max() <= 0.005 + 1e-9
    scores = (packed.decision.values - whole.decision.values)[1] / whole.errors[1]
    assert np.sqrt(np.mean(scores**2)) < 1.2 and not packed.decision.values[0].any()
    assert solution.as_chart(0.9).lines() == [""] != solution.as_chart().lines()


def test_a_line_gives_a_spot():
    line = "fold, fold, fold, raise 2.5, fold, call"
    spot, node = chart(6).flop_spot(line, "9h8h2c", bets="33%"), chart(6).node(line)
    assert (spot.pot, spot.stack, spot.blinds, spot.board) == (5.5, 97.5, (0.5, 1), "9h8h2c")
    assert spot.bets["first"]["flop"] == "33%" and spot.raises == chart(6).spot.postflop_raises
    for given, seat in zip(spot.ranges, (1, 5), strict=True):
        assert parse_range(given, "pineapple") == parse_range(node.ranges[seat], "pineapple")
    for line in "raise 2.5", "raise 2.5, call, call, fold, fold, fold", "fold, " * 5:
        with pytest.raises(pf.IllegalActionError, match=r"still to act|two players"):
            chart(6).flop_spot(line, "9h8h2c")


def test_after_a_discard_before_the_flop_the_spot_has_the_cards_that_were_kept():
    spot = Preflop(rules=Rules(discard="preflop"), stacks=[9, 7], postflop="checked")
    flop = solve(spot, iterations=0).flop_spot("call, check", "9h8h2c")
    assert (flop.pot, flop.stack, flop.blinds) == (4, 5, None)
    assert flop.ranges[0]["AsAh"] > 0.9 and "7s2h" not in flop.ranges[0]


def view_after(stacks, steps, rules=STAKES, **more):
    hand = Hand(rules, stacks, pf.Deck(1), **more)
    for step in filter(None, steps.split(", ")):
        hand.apply(step)
    return hand.view(hand.player)


@pytest.mark.parametrize(
    ("stacks", "steps", "shipped", "line", "mismatch"),
    [
        ([1000, 1000], "", (2, 100), "", 0),
        ([1000, 220], "raise 20", (2, 20), "raise 2", np.log(1.1)),
        ([140, 900], "raise 900", (2, 10), "raise 10", np.log(1.4)),
        ([1000] * 6, "fold, raise 30", (6, 100), "fold, raise 2.5", np.log(1.2)),
        ([1000] * 4, "raise 25", (6, 100), "fold, fold, raise 2.5", 0),
        ([500, 500], "raise 25, call", (2, 50), "raise 2.5, call", 0),
    ],
)
def test_a_real_hand_finds_its_line(stacks, steps, shipped, line, mismatch):
    view = view_after(stacks, steps)
    found = find_line(view)
    assert (found.chart, found.line, found.big_blind) == (chart(*shipped), line, 10)
    assert found.mismatch == pytest.approx(mismatch)
    assert all(action in view.legal_actions() for action in found.actions.values())
    assert list(found.actions) == list(found.chart.public_state(line).moves)
    if view.street == 0:
        assert found.seats[view.player] == found.chart.public_state(line).betting_node.seat


def test_a_raise_keeps_its_multiple():
    actions = find_line(view_after([1000, 1000], "raise 30")).actions
    assert actions == {
        "fold": Action("fold"),
        "call": Action("call"),
        "raise 7.5": Action("raise", 90),
    }


@pytest.mark.parametrize(
    "view",
    [
        view_after([1000] * 7, ""),
        view_after([4000] * 2, ""),
        view_after([300] * 6, ""),
        view_after([1000] * 6, "call"),
        view_after([1000] * 2, "raise 200"),
        view_after([1000] * 2, "", bomb_pot=10),
        view_after([1000] * 3, "", forced=pineapple.ForcedBets((5, 10, 0), posts=(0, 0, 10))),
        view_after([200] * 2, "", Rules(ante=1)),
        view_after([200] * 2, "", Rules(big_blind_ante=2)),
        view_after([200] * 2, "", Rules(small_blind=0, big_blind=2)),
        view_after([200] * 3, "", Rules(straddles=(4,))),
        view_after([200] * 2, "", Rules(discard=None)),
        view_after([200] * 2, "", Rules(high_low=True)),
        view_after([200] * 2, "", Rules(betting=PotLimit())),
    ],
)
def test_no_chart_applies(view):
    assert find_line(view) is None


def test_agreement_counts_mixes_by_their_chances():
    agreement = pytest.importorskip("tools.preflop_charts.__main__").agreement
    assert agreement(np.array([1, 0.5, 0]), np.array([1, 1, 0]), np.array([4, 12, 24])) == 10 / 16
