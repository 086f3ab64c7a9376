"""Reading a solution, and locking a part of it."""

from functools import cache

import pytest

import poker_fast as pf
from poker_fast import pineapple
from tests.solver.plain import Plain
from tests.solver.spots import EVEN_HANDS, polarised, small, three_cards


@cache
def turn():
    return pineapple.solve(small(), iterations=12)


@cache
def flop(discard, exact=True):
    ranges = [f"{EVEN_HANDS[0]},AcAdQs", EVEN_HANDS[1]]
    spot = three_cards(
        discard, board="9h8h2s", ranges=ranges, bets={"flop": "50%", "turn": "all-in"}
    )
    return pineapple.solve(spot, exact=exact, iterations=4)


def test_a_node_says_where_it_is():
    node = turn().node(["check", pineapple.Action("raise", 61), "CALL", pf.Card("2d"), "bet 134"])
    assert node.line == "check, bet 61, call, 2d, bet 134"
    assert (pf.format_cards(node.board), node.player) == ("Qs 8h 3h 7s 2d", 1)
    assert (node.pot, node.stacks) == (101 + 2 * 61 + 134, (105, 239))
    assert list(node.frequencies) == ["fold", "call", "raise 239"]
    assert node.strategy["KdKc"] == pytest.approx(turn().strategy(node.line, "Kc Kd"))


@pytest.mark.parametrize(
    "line", ["", "check, bet 61", "bet 61, call, 2d, check", "check, check, Ad"]
)
def test_equities_are_those_against_the_range_that_comes_here(line):
    node = turn().node(line)
    for seat, hand in (0, "JhTh"), (0, "AsAc"), (1, "KsKd"), (1, "6c5c"):
        most = max(node.ranges[1 - seat].values())
        other = {held: weight / most for held, weight in node.ranges[1 - seat].items()}
        equity = pf.equity([hand, other], node.board).equity[0]
        assert node.equities[seat][hand] == pytest.approx(equity, abs=0.0005)


def test_a_range_is_its_weight_times_its_own_chances():
    solution = turn()
    checks, calls = solution.strategy("", "8d8c"), solution.strategy("check, bet 61", "8d8c")
    node = solution.node("check, bet 61, call, Ad")
    assert node.ranges[0]["8d8c"] == pytest.approx(0.5 * checks["check"] * calls["call"], rel=1e-4)
    assert "AsAd" not in node.ranges[0] and "AsAd" not in node.values[0]


def test_values_are_from_here_on():
    node = turn().node("bet 61, raise 153")
    for hand, values in node.action_values.items():
        assert values["fold"] == pytest.approx(0, abs=0.01)
        mean = sum(values[action] * chance for action, chance in node.strategy[hand].items())
        assert node.values[0][hand] == pytest.approx(mean, abs=0.01)
    all_in = turn().node("bet 61, raise 153, all-in")
    for hand, values in all_in.action_values.items():
        assert values["call"] == pytest.approx(701 * all_in.equities[1][hand] - 147, abs=0.51)


@pytest.mark.parametrize(
    "solve", [turn, pytest.param(lambda: flop("turn"), marks=pytest.mark.lengthy)]
)
def test_values_of_hands_agree_with_the_twin(solve):
    plain, node = Plain(solve()), solve().node()
    weights = [one[4] / (3 if plain.three else 1) for one in plain.seats[1]]
    expected = plain.values(0, best=False) / (plain.apart @ weights)
    assert [node.values[0][one[1]] for one in plain.seats[0]] == pytest.approx(expected, abs=0.005)


def test_the_discard_is_a_decision():
    solution = flop("flop")
    node = solution.node()
    assert (node.player, solution.node("discard").player) == (0, 1)
    assert node.strategy["AdAcKh"] == pytest.approx(solution.strategy("", "AcAdKh"))
    assert set(node.strategy["AdAcKh"]) == {"discard Ad", "discard Ac", "discard Kh"}
    values = node.action_values["AdAcKh"]
    assert values["discard Kh"] > values["discard Ad"] == values["discard Ac"]
    after = solution.node("discard, discard")
    assert after.values[0]["AdAc/Kh"] == pytest.approx(values["discard Kh"])
    assert after.ranges[0]["AdAc/Kh"] == pytest.approx(node.strategy["AdAcKh"]["discard Kh"])


def test_ways_to_name_a_hand_after_its_discard():
    solution = flop("flop")
    for line in "check, check, 3s", "":
        mix = solution.strategy(line, "AcAd/Kh")
        for discards, hand in ("discard Kh, discard", "KhAcAd"), ("discard Kh, discard Jh", "AcAd"):
            assert solution.strategy(f"{discards}, {line}".strip(", "), hand) == mix
    other, either = solution.strategy("", "AcAd/Qs"), solution.strategy("", "AcAd")
    assert min(mix["check"], other["check"]) < either["check"] < max(mix["check"], other["check"])


@pytest.mark.parametrize("discard", ["flop", "turn"])
def test_without_exact_the_discard_is_forgotten(discard):
    solution = flop(discard, exact=False)
    assert not solution.exact
    mixes = [solution.strategy("check, check, 3s", hand) for hand in ("AcAd/Kh", "AcAd/Qs")]
    assert mixes[0] == pytest.approx(mixes[1], abs=1e-7)


@pytest.mark.parametrize(
    ("line", "hand", "cause"),
    [
        ("bet 60", "AA", "a hand|not a card"),
        ("bet 60", "AsAh", "at the start: 'bet 60' is not among check, bet 61"),
        ("check, 2c", "AsAh", "after 'check': 2c cannot be dealt: the choices are check, bet 61"),
        ("check, check, check", "AsAh", "a card is due"),
        ("check, check, Qs", "AsAh", "Qs is on the board already"),
        ("bet 61, fold, check", "AsAh", "the hand is over"),
        ("bet 61, fold", "AsAh", "nobody is to act"),
        ("discard As", "AsAh", "no discard is due"),
        ("chek", "AsAh", "'chek' is not an action"),
        ("", "KsKh", "KsKh is not in the range of seat 0"),
        ("check, check, As", "AsAh", "As is on the board"),
    ],
)
def test_a_wrong_line_or_hand_is_named(line, hand, cause):
    with pytest.raises(pf.PokerError, match=cause):
        turn().strategy(line if hand != "AA" else "", hand)


def test_before_the_discard_a_hand_has_three_cards():
    with pytest.raises(pf.CardError, match="give all three cards"):
        flop("turn").strategy("", "AcAd")


def test_one_who_calls_too_little_is_always_bluffed():
    spot = polarised("100%", locks={"bet 1000": {"call": 0.25, "fold": 0.75}})
    solution = pineapple.solve(spot, 0.0001)
    assert solution.strategy("bet 1000", "KsKh") == pytest.approx({"fold": 0.75, "call": 0.25})
    assert solution.node().frequencies["bet 1000"] == pytest.approx(1, abs=0.005)
    # Six aces and twelve bluffs: three times in four they win the pot.
    assert solution.ev[0] == pytest.approx(750 + (2000 / 3 - 2 * 1000 / 3) / 4, abs=0.5)


def test_a_lock_on_some_hands_leaves_the_others_free():
    solution = pineapple.solve(polarised("100%", locks={"": {"43s,53s,54s": "check"}}), 0.0001)
    assert solution.strategy("", "4c3c") == {"check": 1, "bet 1000": 0}
    assert solution.ev[0] == pytest.approx(1000 / 3, abs=0.5)


def test_a_lock_holds_on_its_own_card_alone():
    locks = {"check, check, 2c": {"AhAc": "bet 61", "88,JTs,A3s": "check"}}
    solution = pineapple.solve(small(locks=locks), iterations=20)
    assert solution.strategy("check, check, 2c", "AhAc")["bet 61"] == 1
    assert solution.strategy("check, check, 2c", "8d8c")["check"] == 1
    assert solution.strategy("check, check, 2d", "8d8c")["check"] < 1


@pytest.mark.parametrize(("discard", "line"), [("flop", ""), ("turn", "check, check")])
def test_a_discard_can_be_locked(discard, line):
    spot = three_cards(discard, locks={line: {"AhKhAs": "discard Ah"}, "bet 100": "fold"})
    solution = pineapple.solve(spot, 0.001)
    assert solution.stopped == "target"
    assert solution.strategy(line, "AhKhAs") == {"discard Ah": 1, "discard As": 0, "discard Kh": 0}
    assert solution.ev[0] == pytest.approx(100, abs=0.5)


def test_a_node_can_be_locked_as_it_was_solved():
    free = flop("flop")
    node = free.node("check")
    spot = pineapple.Spot.from_dict(free.spot.to_dict() | {"locks": {"check": node.strategy}})
    locked = pineapple.solve(spot, iterations=1).node("check")
    for hand, mix in node.strategy.items():
        assert locked.strategy[hand] == pytest.approx(mix, abs=1e-6)


@pytest.mark.parametrize(
    ("locks", "cause"),
    [
        ({"": {"check": 0.5}}, "must add up to 1"),
        ({"": {"check": 2, "bet 61": -1}}, "from 0 to 1"),
        ({"": "call"}, "the lock at '': 'call' is not among check, bet 61"),
        ({"": {"22": "check"}}, "'22' has no hand of this player's range"),
        ({"": {"AA:0.5": "check"}}, "has weights"),
        ({"check, check": "check"}, "nobody is to act"),
        ({"bet 61": "fold", "BET 61": "call"}, "two locks at 'bet 61'"),
    ],
)
def test_a_wrong_lock_is_named(locks, cause):
    with pytest.raises(pf.PokerError, match=cause):
        small(locks=locks)


def test_a_lock_cannot_tell_apart_what_is_forgotten():
    spot = three_cards(ranges=["AsAhKd,AsAhQd", "JcJdTs"], locks={"": {"AsAhKd": "check"}})
    assert pineapple.solve(spot, iterations=1).strategy("", "AsAh/Kd")["check"] == 1
    with pytest.raises(pf.PokerError, match="depends on the discard"):
        pineapple.solve(spot, exact=False)
