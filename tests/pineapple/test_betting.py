"""Each example and card-room rule of betting, with its amounts worked out from the rule."""

import pytest

import poker_fast as pf
from poker_fast.pineapple import (
    FixedLimit,
    HalfPotLimit,
    Hand,
    NoLimit,
    PotLimit,
    Rules,
    SpreadLimit,
)
from tests.pineapple.play import play

DEEP = (500, 500, 500)
LIMPED = "call, call, check"


def holdem(betting=None, stacks=DEEP, script="", **settings):
    settings = {"small_blind": 2, "betting": betting or NoLimit(), "discard": None} | settings
    return play(Hand(Rules(**settings), stacks, pf.Deck(1)), script)


def on_flop(betting, behind, script="", **settings):
    """Everyone has limped for 4, and has these chips behind."""
    limps = ", ".join(["call"] * (len(behind) - 1) + ["check"])
    return play(holdem(betting, [chips + 4 for chips in behind], limps, **settings), script)


def pot_of_50(betting, behind=400):
    """Two players have put in 21 of ante and 4 of blind each."""
    hand = holdem(betting, [25 + behind] * 2, "call, check", ante=21)
    assert (hand.street, hand.pot) == (1, 50)
    return hand


def turn(hand):
    return hand.player, hand.to_call, hand.raise_range


def test_betting_starts_left_of_the_big_blind_who_keeps_the_option():
    hand = holdem(stacks=[100] * 4)
    assert (hand.bets, turn(hand)) == ((2, 4, 0, 0), (2, 4, (8, 100)))
    assert turn(play(hand, "call, call, call")) == (1, 0, (8, 100))
    assert turn(play(hand, "check")) == (0, 0, (4, 96))


@pytest.mark.parametrize("small", [2, 4])
def test_heads_up_the_button_posts_the_small_blind_and_acts_first_then_last(small):
    hand = holdem(stacks=[100, 100], small_blind=small, big_blind=4)
    assert (hand.bets, hand.player) == ((4, small), 1)
    assert play(hand, "raise 8, call").player == 0


@pytest.mark.parametrize(
    ("betting", "behind", "sizes"),
    [
        (FixedLimit(5), 400, (5, 5)),
        (SpreadLimit(2, 10), 400, (2, 10)),
        (PotLimit(), 400, (4, 50)),
        (HalfPotLimit(), 400, (4, 25)),
        (NoLimit(), 15, (4, 15)),
    ],
)
def test_the_example_of_each_structure(betting, behind, sizes):
    assert pot_of_50(betting, behind).raise_range == sizes


@pytest.mark.parametrize(("betting", "most"), [(PotLimit(), 80), (HalfPotLimit(), 45)])
def test_the_pot_that_limits_a_raise_includes_the_call(betting, most):
    assert play(pot_of_50(betting), "bet 10").raise_range == (20, most)


def test_the_pot_counts_a_blind_already_posted_only_once():
    assert holdem(PotLimit()).raise_range == (8, 4 + 10)
    assert holdem(PotLimit(), script="fold").raise_range == (8, 4 + 8)
    assert holdem(PotLimit(), big_blind_ante=4).raise_range == (8, 4 + 14)


def test_half_the_pot_is_rounded_down_and_never_below_the_minimum():
    assert holdem(HalfPotLimit(), script=LIMPED, ante=1).raise_range == (4, 7)
    assert holdem(HalfPotLimit(), [99, 99], small_blind=0, big_blind=4).raise_range == (8, 8)
    assert holdem(HalfPotLimit(min_bet=9), script=LIMPED).raise_range == (9, 9)


def test_a_raise_is_at_least_the_largest_bet_or_raise_of_the_round():
    hand = holdem(script="raise 14")
    assert hand.raise_range == (24, 500)
    assert play(hand, "raise 40").raise_range == (66, 500)
    assert play(hand, "call, call").raise_range == (4, 460)


def test_a_fixed_limit_raise_adds_the_set_amount():
    hand = holdem(FixedLimit(5, 10))
    assert hand.raise_range == (9, 9)
    sizes = [play(hand, script).raise_range for script in (LIMPED, "bet 5", "call, call", "bet 10")]
    assert sizes == [(5, 5), (10, 10), (10, 10), (20, 20)]
    assert on_flop(FixedLimit(5), DEEP, "check, check, check").raise_range == (5, 5)


def test_the_least_raise_in_spread_limit():
    assert holdem(SpreadLimit(2, 10)).raise_range == (8, 14)
    assert holdem(SpreadLimit(6, 10)).raise_range == (10, 14)
    assert holdem(SpreadLimit(1, 3)).raise_range == (7, 7)
    assert on_flop(SpreadLimit(2, 10), DEEP, "bet 2").raise_range == (4, 12)
    assert on_flop(SpreadLimit(2, 10), DEEP, "bet 2, raise 9").raise_range == (16, 19)
    assert on_flop(SpreadLimit(2, 10, cap=2), DEEP, "bet 2, raise 9").raise_range is None


def test_a_straddle_is_a_live_blind():
    hand = holdem(stacks=[100] * 4, straddles=[8])
    assert turn(hand) == (3, 8, (16, 100))
    assert turn(play(hand, "call, call, call")) == (2, 0, (16, 100))
    assert turn(play(hand, "check")) == (0, 0, (4, 92))
    assert turn(holdem(stacks=[100] * 4, straddles=[8, 20])) == (0, 18, (40, 100))
    assert turn(holdem(stacks=[100] * 2, straddles=[8])) == (1, 2, (8, 100))
    assert turn(holdem(stacks=[100, 100, 6, 100], straddles=[8])) == (3, 6, (10, 100))


def test_a_player_may_always_go_all_in_for_less():
    assert on_flop(NoLimit(), [3, 100, 100]).raise_range == (3, 3)
    assert on_flop(NoLimit(), [100, 14, 100], "bet 10").raise_range == (14, 14)
    assert turn(on_flop(NoLimit(), [100, 7, 100], "bet 10")) == (1, 7, None)


def test_a_short_all_in_reopens_the_betting_only_for_who_has_not_acted():
    hand = on_flop(NoLimit(), [100, 14, 100], "bet 10, raise 14")
    assert turn(hand) == (2, 14, (24, 100))
    assert turn(play(hand.copy(), "raise 24")) == (0, 14, (34, 100))
    assert turn(play(hand, "call")) == (0, 4, None)
    with pytest.raises(pf.IllegalActionError, match="does not reopen"):
        hand.apply("raise 24")


def test_short_all_ins_add_up_over_what_each_player_last_matched():
    script = "bet 10, raise 14, call, raise 20, call"
    hand = on_flop(NoLimit(), [100, 14, 100, 20, 100], script)
    assert turn(hand) == (0, 10, (30, 100))
    assert turn(play(hand, "call")) == (2, 6, None)
    script = script.replace("20", "19")
    assert turn(on_flop(NoLimit(), [100, 14, 100, 19, 100], script)) == (0, 9, None)


@pytest.mark.parametrize(
    ("betting", "most"), [(NoLimit(), 100), (PotLimit(), 21), (HalfPotLimit(), 12)]
)
def test_after_a_short_opening_all_in_the_least_raise_is_a_big_blind_on_top(betting, most):
    hand = on_flop(betting, [100, 3, 100], "check, bet 3")
    assert turn(hand) == (2, 3, (7, most))
    assert turn(play(hand, "call")) == (0, 3, None)


@pytest.mark.parametrize(
    ("all_in", "next_raise", "reopened"), [(4, 10, False), (5, 15, True), (9, 19, True)]
)
def test_in_fixed_limit_half_a_bet_counts_and_less_is_completed(all_in, next_raise, reopened):
    hand = on_flop(FixedLimit(10), [100, all_in, 100], f"check, bet {all_in}")
    assert hand.raise_range == (next_raise, next_raise)
    assert play(hand.copy(), f"raise {next_raise}").raise_range == (next_raise + 10,) * 2
    assert (play(hand, "call").raise_range is not None) == reopened
    hand = on_flop(FixedLimit(10), [100, 10 + all_in, 100], f"bet 10, raise {10 + all_in}")
    assert hand.raise_range == (10 + next_raise,) * 2
    assert (play(hand, "call").raise_range is not None) == reopened


def test_half_of_an_odd_bet_is_not_rounded_down():
    assert on_flop(FixedLimit(5), [2, 100, 100], "bet 2").raise_range == (5, 5)
    assert on_flop(FixedLimit(5), [3, 100, 100], "bet 3").raise_range == (8, 8)


@pytest.mark.parametrize(
    ("first", "script"),
    [
        (100, "bet 10, raise 20, raise 30, raise 40"),
        (5, "bet 5, raise 15, raise 25, raise 35"),
        (4, "bet 4, raise 10, raise 20, raise 30, raise 40"),
    ],
)
def test_a_round_is_capped_at_a_bet_and_three_raises(first, script):
    hand = on_flop(FixedLimit(10), [first, 100, 100], script)
    with pytest.raises(pf.IllegalActionError, match="capped at 4"):
        hand.apply("raise 50")


def test_the_big_blind_is_the_first_bet_and_the_cap_is_an_option():
    raises = "raise 8, raise 12, raise 16"
    assert holdem(FixedLimit(4), script=raises).raise_range is None
    assert holdem(FixedLimit(4), DEEP[:2], raises).raise_range is None
    assert holdem(FixedLimit(4, cap=5), script=raises).raise_range == (20, 20)
    assert holdem(FixedLimit(4, cap=None), script=f"{raises}, raise 20").raise_range == (24, 24)
    lifted = FixedLimit(4, uncapped_heads_up=True)
    assert holdem(lifted, script=f"fold, {raises}").raise_range == (20, 20)
    assert holdem(lifted, script=f"{raises}, fold").raise_range is None


def test_a_short_big_blind_leaves_a_full_one_to_call():
    hand = holdem(stacks=[100, 1, 100])
    assert turn(hand) == (2, 4, (8, 100))
    assert turn(play(hand, "call")) == (0, 2, (8, 100))
    pots = play(hand, "call").view(0).pots
    assert [(pot.amount, pot.eligible) for pot in pots] == [(3, (0, 1, 2)), (6, (0, 2))]


def test_a_small_blind_that_covers_a_short_big_blind_cannot_lose_by_folding():
    assert turn(holdem(stacks=[100, 1, 100], script="fold")) == (0, 0, None)
    hand = holdem(stacks=[1, 100])
    assert (hand.player, hand.result.pots[0].amount) == (None, 2)


def test_an_uncalled_bet_goes_back():
    hand = holdem(script="raise 30, fold, fold")
    assert hand.payoffs() == (-2, -4, 6)
    assert [(e.seat, e.chips) for e in hand.history if e.kind == "return"] == [(2, 26)]
    assert holdem(stacks=[20, 50], script="raise 50, call").result.pots[0].amount == 40
    assert holdem(script="fold, fold").payoffs() == (-2, 2, 0)


def test_nobody_may_raise_when_no_other_player_can_answer():
    hand = holdem(stacks=[100, 20, 30], script="raise 30")
    assert turn(hand) == (0, 28, None)
    with pytest.raises(pf.IllegalActionError, match="no other player could answer"):
        hand.apply("raise 60")
    assert holdem(stacks=[100, 31, 30], script="raise 30").raise_range == (56, 100)


def test_folding_for_nothing_is_an_option():
    assert "fold" not in holdem(script=LIMPED).legal_actions()
    assert holdem(script=f"{LIMPED}, fold, fold", open_fold=True).payoffs() == (-4, -4, 8)
    last = holdem(stacks=[100, 100, 3], script=f"{LIMPED}, fold", open_fold=True)
    assert list(map(str, last.legal_actions())) == ["check"]
