"""Advice on a bet: its figures, and that they agree with its action."""

import random
from collections import Counter

import pytest

import poker_fast as pf
from poker_fast import pineapple
from poker_fast.pineapple import Action, Hand, Rules, advise, expert_action
from poker_fast.pineapple.advice_words import AdviceWords
from tests.pineapple.play import SCALE, play, random_action, random_hand

RULES = Rules(big_blind=20)
FOLD, CALL = Action("fold"), Action("call")


def dealt(holes, script, board=""):
    return play(Hand.from_cards(RULES, [2000] * len(holes), holes, board), script)


def test_a_bet_that_the_expert_never_makes_leaves_the_range_unknown():
    """Top pair is far ahead of any hand, and folds to fifty pots."""
    script = "call, check, discard 2c, discard 3c, check, all-in"
    hand = dealt(["Kc9d2c", "Js8s3c"], script, "Kh7s4s")
    advice = advise(hand)
    assert advice.chances[FOLD] > 0.8 and not advice.range_known and advice.values is None
    said = " ".join(AdviceWords(hand.view(0), advice).figures())
    assert "range is unknown" in said and "equity" not in said


def test_an_odd_bet_is_read_as_a_bet_and_not_as_any_hand():
    script = "raise 50, call, discard 2c, discard 3c, check, bet 67, raise 250, "
    usual, odd = (
        advise(dealt(["Kc9d2c", "Js8s3c"], f"{script}raise {total}", "Kh7s4s")).equity
        for total in (652, 1400)
    )
    anything = pf.equity(["Kc9d", "random"], "Kh7s4s", "2c", "pineapple", samples=9999, seed=1)
    assert max(usual, odd) < anything.equity[0] - 0.3


@pytest.mark.lengthy
def test_the_figures_agree_with_the_action_or_the_range_is_unknown():
    rng, seen = random.Random(6), Counter()
    for seed in range(40 * SCALE):
        hand = Hand(RULES, [rng.choice([500, 2000])] * 2, pf.Deck(seed))
        street = rng.choice([0, 1, 1, 1, 1, 3]) if seed % 20 else 2
        if street == 3:  # a third player keeps the turn from being solved
            hand = Hand(RULES, [*hand.starting_stacks, 500], pf.Deck(seed))
        while hand.street < street or hand.discarding:
            hand.apply("call" if hand.to_call else hand.view(hand.player).default_action())
        least, most = hand.raise_range
        hand.apply(f"raise {min(most, max(least, round(hand.pot * 2 ** rng.uniform(-2, 5))))}")
        if street == 3:
            hand.apply("fold")
        advice = advise(hand)
        seen[advice.source, advice.range_known] += 1
        gap, is_last = advice.equity - advice.needed, street == 3 or not min(hand.stacks)
        if advice.range_known and abs(gap) > (0.07 if is_last else 0.3):
            assert advice.chances[FOLD if gap > 0 else CALL] < 0.5
        if advice.values:
            best = max(advice.values.values()) - 4 * advice.value_error
            assert advice.values[FOLD] == pytest.approx(0, abs=0.01)
            for action, chance in advice.chances.items():
                assert chance < 0.5 or advice.values[action] > best - 0.07 * advice.pot
    assert seen["solver", True] > 2 and seen["network", True] > 2 and seen["network", False] > 2


def test_on_the_river_a_call_is_worth_its_equity_less_its_price():
    script = "raise 50, call, discard 2c, discard 3c, " + "check, " * 5 + "bet 83"
    hand = dealt(["Kc9d2c", "Js8s3c"], script, "Kh7s4s5cQh")
    advice = advise(hand)
    assert advice.source == "solver" and advice.range_known
    assert advice.values[CALL] == pytest.approx(advice.equity * advice.pot - 83, abs=5)
    assert {expert_action(hand.view(0), seed) for seed in range(20)} <= set(advice.chances)


def test_reads_strength_from_raises():
    holes, board = ["Kc9d2c", "Js8s3c"], "Kh7d4s5cQh"
    start = "call, check, discard 2c, discard 3c, "
    quiet = dealt(holes, start + "check, check, check, check", board)
    loud = dealt(holes, start + "bet 30, raise 120, call, check, bet 280, call", board)
    assert advise(quiet).equity > advise(loud).equity + 0.2


def test_with_no_bet_to_read_an_opponent_holds_any_cards():
    advice = advise(dealt(["7s3d2c", "AhKhQs"], ""))
    known = pf.equity(["AhKhQs", "random"], game="pineapple", samples=200_000, seed=5)
    assert advice.equity == pytest.approx(known.equity[0], abs=0.01)
    assert (advice.pot, advice.needed) == (40, 0.25)


@pytest.mark.parametrize(
    ("rake", "pot"),
    [
        (None, 80),
        (pineapple.Rake(percent=10), 72),  # before the flop too, since a call sees one
        (pineapple.Rake(percent=10, cap=3), 77),
        (pineapple.Rake(percent=10, cap={2: 1, 3: 5}), 79),
    ],
)
@pytest.mark.parametrize("opponent_stack", [40, 500])
def test_the_pot_odds_count_the_rake(rake, pot, opponent_stack):
    advice = advise(play(Hand(Rules(rake=rake), [40, opponent_stack], pf.Deck(1)), "all-in"))
    assert (advice.pot, advice.needed) == (pot, 38 / pot)


def test_a_rake_of_the_whole_pot_leaves_no_equity_that_is_enough():
    hand = play(Hand(Rules(rake=pineapple.Rake(percent=100)), [40, 40], pf.Deck(1)), "all-in")
    assert advise(hand).needed > 1


def test_the_pot_odds_are_those_of_a_showdown_that_the_seat_wins():
    rng, checked = random.Random(21), 0
    for _ in range(40):
        rake = pineapple.Rake(percent=rng.choice([5, 10, "4.5"]), cap=rng.choice([None, 7, 30]))
        rules = Rules(big_blind=20, discard=None, rake=rake, big_blind_ante=rng.choice([0, 3]))
        stacks = [rng.choice([9, 15, 70, 200, 500]) for _ in range(rng.randint(2, 4))]
        seat = rng.randrange(len(stacks))
        holes = ["AhKh" if other == seat else None for other in range(len(stacks))]
        hand = Hand.from_cards(rules, stacks, holes, "QhJhTh")
        while hand.player not in (seat, None):
            hand.apply(random_action(rng, hand))
        if hand.player is None or not hand.to_call:
            continue
        advice, behind, checked = advise(hand), hand.stacks[seat], checked + 1
        while hand.player is not None:
            hand.apply("call" if hand.to_call else "check")
        won = sum(one.chips for pot in hand.result.pots for one in pot.high if one.seat == seat)
        assert (advice.pot, advice.needed) == (won, (behind + won - hand.stacks[seat]) / won)
    assert checked > 10


def test_the_pot_is_what_the_seat_can_win():
    hand = play(Hand(RULES, [100, 60, 2000, 2000], pf.Deck(1)), "raise 500, fold")
    advice = advise(hand)
    assert (advice.pot, advice.needed) == (100 + 60 + 100, 90 / 260)


def test_hidden_cards_change_no_advice():
    script = "raise 60, call, discard 4d, discard 2c, check, bet 80"
    one = dealt(["Jc9c4d", "AsAd2c"], script, "Tc8h3s5d6d")
    assert advise(one) == advise(dealt(["Jc9c4d", "7s6h2c"], script, "Tc8h3sKdQd"))


@pytest.mark.lengthy
def test_advises_legally_at_any_table():
    rng, advised = random.Random(3), 0
    while advised < 12:
        hand = random_hand(rng)
        while hand.player is not None:
            if not hand.discarding and rng.random() < 0.15:
                advice, advised = advise(hand), advised + 1
                assert all(action in hand.legal_actions() for action in advice.chances)
                assert sum(advice.chances.values()) == pytest.approx(1)
                assert 0 <= advice.equity <= 1 and 0 <= advice.needed < 1
            hand.apply(random_action(rng, hand))


def test_advises_after_thirteen_calls():
    hand = play(Hand(RULES, [2000] * 14, pf.Deck(1)), "call, " * 12 + "call")
    assert 0 < advise(hand).equity < 0.2


def test_refuses_to_advise_without_a_bet_to_make():
    hand = dealt(["AhKh2c", "9s9d3c"], "call, check")
    with pytest.raises(pf.IllegalActionError, match="seat 0 is not to bet"):
        advise(hand)
    with pytest.raises(TypeError, match="Hand"):
        advise(hand.view(0))
    hand = Hand(Rules(betting=pineapple.PotLimit()), [50, 50])
    hand.apply(Action("fold"))
    with pytest.raises(pf.IllegalActionError, match="over"):
        advise(hand)
