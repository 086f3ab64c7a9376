"""Pots, odd chips, lows and their explanation, with amounts worked out from the rules."""

import random
from dataclasses import astuple
from itertools import combinations

import pytest

import poker_fast as pf
from poker_fast._binding.low import evaluate_low
from poker_fast.cards import mask_of
from poker_fast.pineapple import Hand, Rules
from tests.pineapple.play import call_down, play

DRY = "Kd9h7s4c2d"
ROYAL = "AsKsQsJsTs"


def showdown(stacks, holes, board, script="", **settings):
    rules = Rules(**{"small_blind": 2, "discard": None} | settings)
    return call_down(play(Hand.from_cards(rules, stacks, holes.split(), board), script))


def pots(hand):
    return [(pot.amount, pot.eligible) for pot in hand.result.pots]


def test_side_pots_hold_folded_chips_and_are_awarded_one_by_one():
    script = "raise 15, call, call, raise 30, raise 50, fold"
    hand = showdown([10, 30, 50, 100], "AsAh QsQh JsJh KsKh", DRY, script)
    assert pots(hand) == [(40, (0, 1, 2)), (45, (1, 2))]
    assert hand.payoffs() == (30, 15, -30, -15)


def test_a_big_blind_ante_is_dead_money_in_the_main_pot():
    hand = showdown([100, 100, 3], "QsQh JsJh AsAh", DRY, big_blind_ante=4)
    assert pots(hand) == [(3 * 3 + 4, (0, 1, 2)), (2, (0, 1))]
    assert hand.payoffs() == (-2, -8, 10)


def test_a_big_blind_all_in_on_its_ante_can_win_only_that():
    hand = showdown([100, 3, 100], "QsQh AsAh JsJh", DRY, big_blind_ante=4)
    assert (pots(hand), hand.payoffs()) == ([(3, (0, 1, 2)), (8, (0, 2))], (4, 0, -4))


def test_a_short_ante_wins_as_much_from_each_player():
    hand = showdown([100, 100, 2], "QsQh JsJh AsAh", DRY, ante=5)
    assert (pots(hand), hand.payoffs()) == ([(6, (0, 1, 2)), (14, (0, 1))], (5, -9, 4))


def test_odd_chips_go_one_at_a_time_clockwise_from_the_button():
    hand = showdown([50] * 4, "2c3c 2d3d 2h3h 4c5c", ROYAL, "call, call, fold")
    assert [*map(astuple, hand.result.pots[0].high)] == [(1, 5, True), (2, 5, True), (3, 4, False)]
    assert "The odd chips go to Seat 1 and Seat 2" in hand.explain()


def test_each_pot_has_its_own_odd_chip():
    hand = showdown([50, 50, 5, 8, 1], "AsAh AcAd 3s3h 5s5h 6s6h", DRY, "call, raise 8")
    assert [pot.amount for pot in hand.result.pots] == [5, 16, 9]
    assert hand.payoffs()[:2] == (3 + 8 + 5 - 8, 2 + 8 + 4 - 8)


def test_high_low_gives_the_odd_chip_to_the_high_half():
    hand = showdown([50] * 3, "Ac3c KsKh JsJh", DRY, ante=1, high_low=True)
    assert astuple(hand.result.pots[0])[2:4] == (((1, 8, False),), ((0, 7, False),))
    assert hand.payoffs() == (2, 3, -5)


def test_a_low_half_is_shared_with_its_own_odd_chip():
    hand = showdown([50] * 3, "KsKh Ac3c Ad3d", DRY, ante=1, high_low=True)
    assert hand.payoffs() == (8 - 5, 4 - 5, 3 - 5)


def test_a_pot_with_no_low_among_its_own_players_goes_whole_to_the_high():
    hand = showdown([10, 30, 30], "Ac3c KsKh JsJh", DRY, "raise 30", high_low=True)
    assert hand.payoffs() == (15 - 10, 15 + 40 - 30, -30)


def test_straights_and_flushes_do_not_count_against_a_low():
    hand = showdown([50] * 2, "Ac2c 2d6d", "3c4c5cKdKh", high_low=True)
    assert hand.payoffs() == (4, -4)
    assert pf.format_cards(hand.result.hands[0].low_five) == "5c 4c 3c 2c Ac"


def test_lows_compare_from_the_highest_card():
    assert showdown([50] * 3, "KsKh Ac8c 5s6s", "Kd7h3s2cJd", high_low=True).payoffs() == (2, -4, 2)


def plain_low(cards):
    pips = sorted({(card // 4 + 1) % 13 + 1 for card in cards})[:5]
    return [-pip for pip in pips[::-1]] if len(pips) == 5 and pips[-1] <= 8 else [-99]


def test_the_low_in_c_orders_every_set_of_ranks_as_the_rule_does():
    rng, values = random.Random(1), {}
    for size in range(9):
        for ranks in combinations(range(13), size):
            cards = {4 * rank + rng.randrange(4) for rank in ranks for _ in range(2)}
            value = evaluate_low(mask_of(cards))
            assert values.setdefault(tuple(plain_low(cards)), value) == value
    ordered = [values[low] for low in sorted(values)]
    assert (len(ordered), ordered[0]) == (1 + 56, 0)
    assert ordered == sorted(set(ordered))


def test_in_lazy_pineapple_at_most_two_hole_cards_play():
    hand = showdown([50] * 2, "AhKhQh 3c3d8s", "9h7h2c4dJs", discard="showdown")
    assert hand.payoffs() == (-4, 4)
    assert pf.format_cards(hand.result.hands[0].best_five) == "Ah Kh Js 9h 7h"
    lazy = {"discard": "showdown", "high_low": True}
    assert showdown([50] * 2, "Ac2c3c KsKh8s", "Kd9h7s4dJd", **lazy).payoffs() == (-4, 4)
    assert showdown([50] * 2, "Ac3cKs QsQh8s", DRY, **lazy).payoffs() == (4, -4)


def test_a_discard_does_not_play():
    script = "call, check, discard Ah, discard 3c"
    assert showdown([50] * 2, "AsAh8c QsQh3c", DRY, script, discard="flop").payoffs() == (-4, 4)


def test_the_showdown_explains_itself():
    hand = showdown([11, 30, 30], "Ac3c JcJd JsJh", DRY, "raise 30", high_low=True)
    assert hand.explain(["Ann", "Bo", "Cy"]).split("\n") == [
        "Board: Kd 9h 7s 4c 2d",
        "Ann shows Ac 3c and plays Ac Kd 9h 7s 4c (high card, ace, king-nine-seven-four kickers), "
        "and for low 7s 4c 3c 2d Ac (7-4-3-2-A)",
        "Bo shows Jc Jd and plays Jc Jd Kd 9h 7s (pair, jacks, king-nine-seven kickers), "
        "with no low",
        "Cy shows Js Jh and plays Js Jh Kd 9h 7s (pair, jacks, king-nine-seven kickers), "
        "with no low",
        "Main pot of 33, for Ann, Bo and Cy:",
        "  High: Bo and Cy split 17 with pair, jacks, king-nine-seven kickers.",
        "  That beats Ann's high card, ace, king-nine-seven-four kickers.",
        "  Bo takes 9 and Cy takes 8.",
        "  The odd chip goes to Bo, first from the button's left.",
        "  Low: Ann wins 16 with 7-4-3-2-A.",
        "  The pot's odd chip goes to the high half.",
        "Side pot 1 of 38, for Bo and Cy:",
        "  Nobody in it has a low, so the high takes it all.",
        "  Bo and Cy split 38 with pair, jacks, king-nine-seven kickers.",
        "  Bo takes 19 and Cy takes 19.",
        "Net: Ann +5, Bo -2, Cy -3",
    ]


def test_a_hand_won_by_folds_shows_nothing():
    hand = showdown([50] * 2, "AsAh QsQh", DRY, "fold")
    assert hand.view(1).shown == ((), ())
    assert hand.explain() == (
        "Pot of 4, for Seat 0:\n  Seat 0 wins 4: all others have folded.\nNet: Seat 0 +2, Seat 1 -2"
    )
    with pytest.raises(pf.PokerError, match="2 seats, but 1 names"):
        hand.explain(["Ann"])
