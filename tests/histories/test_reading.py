import pickle

import pytest

import poker_fast as pf
from poker_fast import histories, pineapple
from tests.histories.samples import BOARD, DEAL, TO_SHOWDOWN, WHOLE, phh, public_hands, stacks

HIDDEN = TO_SHOWDOWN.replace("AsKs", "????").replace("7h7d", "????")


def test_every_public_hand_replays_to_its_recorded_stacks(shared):
    results = public_hands(shared)
    assert len(results) == 10_018
    for result in results:
        halves = any(stack % 1 for stack in result.recorded_stacks)
        assert result.status == ("odd_chip" if halves else "match"), result


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (WHOLE, [94, 106, 100]),
        (TO_SHOWDOWN, [94, 106, 100]),
        (f"{TO_SHOWDOWN}, p1 sm -, p2 sm -", [94, 106, 100]),
        (f"{TO_SHOWDOWN}, p1 sm AsKs, p2 sm", [106, 94, 100]),
        (f"{TO_SHOWDOWN}, p1 sm AsKs, p2 sm ????", [106, 94, 100]),
        (f"{TO_SHOWDOWN}, p2 sm, p1 sm", [106, 94, 100]),
        (f"{HIDDEN}, p1 sm KsAs, p2 sm 7d7h", [94, 106, 100]),
        (f"{HIDDEN}, p1 sm", [94, 106, 100]),
        (f"{HIDDEN}, p1 sm 4c5d, p2 sm", [106, 94, 100]),
        (f"{HIDDEN}, p1 sm ????, p2 sm 4cJd", [94, 106, 100]),
        (f"{DEAL}, p3 f, p1 f, p2 sm 7h7d", [99, 101, 100]),
        (f"{DEAL}, p3 f, p1 cc, p2 f", [102, 98, 100]),
        (f"# start, {DEAL}, p3 f # tanks, , p1 f#quick", [99, 101, 100]),
        ("d dh p1 A?, d dh p2 10H7d, d dh p3 ????, d dh p1 ?s, P3 F, p1  f", [99, 101, 100]),
        (f"{DEAL}, p3 f, p1 cbr 6.0, p2 cc, {BOARD}", [94, 106, 100]),
    ],
)
def test_shows_mucks_unknown_cards_and_comments(script, expected):
    assert stacks(script) == expected


def test_a_whole_record_vouches_that_unknown_cards_were_mucked():
    assert stacks(f"{HIDDEN}, p1 sm 4cJd", finishing_stacks=[106, 94, 100]) == [106, 94, 100]


def test_a_side_pot_that_all_its_players_muck_goes_to_the_last():
    script = (
        "d dh p1 AsAd, d dh p2 ????, d dh p3 ????, p3 cbr 30, p1 cc, p2 cc, "
        "d db 2c7d9h, p2 cc, p3 cc, d db Js, p2 cc, p3 cc, d db 4c, p2 cc, p3 cc, "
        "p1 sm AsAd, p3 sm, p2 sm"
    )
    assert stacks(script, starting_stacks=[10, 100, 100]) == [30, 110, 70]


def test_antes_straddles_and_posts():
    folds = f"{DEAL}, p3 f, p1 f"
    assert stacks(folds, antes=[1, 1, 1]) == [98, 103, 99]
    assert stacks(f"{DEAL}, p3 cbr 6, p1 f, p2 f", antes=[0, 5, 0]) == [99, 93, 108]
    assert stacks(f"{DEAL}, p1 f, p2 f", blinds_or_straddles=[1, 2, 4]) == [99, 98, 103]
    posted = f"{DEAL}, p3 cc, p1 cbr 9, p2 f, p3 f"
    assert stacks(posted, blinds_or_straddles=[1, 2, -2]) == [104, 98, 98]
    no_blinds = {"antes": [1, 1, 1], "blinds_or_straddles": [0, 0, 0]}
    assert stacks(f"{DEAL}, p1 cc, p2 cbr 2, p3 f, p1 f", **no_blinds) == [99, 102, 99]


def test_heads_up_the_forced_bets_are_listed_button_first():
    two = {"antes": [0, 5], "blinds_or_straddles": [1, 2], "starting_stacks": [50, 50]}
    assert stacks("d dh p1 ????, d dh p2 ????, p2 cbr 6, p1 f", **two) == [43, 57]


@pytest.mark.parametrize(("trimmed", "expected"), [("true", [6, 103, 93]), ("false", [12, 97, 93])])
def test_a_short_ante_wins_its_share_or_all_the_antes(trimmed, expected):
    script = "d dh p1 AsAd, d dh p2 KsKd, d dh p3 4s8d, p3 cc, p2 cc, "
    script += BOARD.replace("p2", "p3").replace("p1", "p2")
    changes = {"antes": [5] * 3, "starting_stacks": [2, 100, 100], "ante_trimming_status": trimmed}
    assert stacks(script, **changes) == expected


@pytest.mark.parametrize("check", ["p2 cc, ", ""])
def test_a_check_with_no_choice_may_be_left_out(check):
    script = f"{DEAL}, p3 f, p1 cc, {check}p1 sm AsKs, p2 sm 7h7d, d db AhKc2d, d db 3s, d db 9h"
    assert stacks(script, starting_stacks=[2, 100, 100]) == [4, 98, 100]


def test_fixed_limit_has_its_sizes_and_no_cap():
    fixed = {"variant": "'FT'", "min_bet": None, "small_bet": 2, "big_bet": 4}
    raises = "p1 cbr 4, p2 cbr 6, p1 cbr 8, p2 cbr 10, p1 cbr 12, p2 f"
    assert stacks(f"{DEAL}, p3 f, {raises}", **fixed) == [110, 90, 100]
    with pytest.raises(pf.FileFormatError, match="only to exactly 4"):
        stacks(f"{DEAL}, p3 cbr 5", **fixed)


@pytest.mark.parametrize(
    ("script", "words"),
    [
        (f"{DEAL}, p1 f", "action 4, 'p1 f': it is p3's turn"),
        (f"{DEAL}, p3 cbr 3", "action 4, 'p3 cbr 3': p3 cannot raise to 3, only to 4 up to 100"),
        (f"{DEAL}, p3 cbr 101", "cannot raise to 101"),
        (f"{DEAL}, p3 cbr 3.5", "cannot raise to 3.50, only to 4.00 up to 100.00"),
        (f"{DEAL}, p3 cbr 4.123456785", "more than 8 decimals"),
        (f"{DEAL}, p3 cbr 1e3", "not a number"),
        (f"{DEAL}, p3 cbr", "not an action"),
        (f"{DEAL}, p3 pb", "not an action"),
        (f"{DEAL}, p3 sd As", "not an action"),
        (f"{DEAL}, p4 f", "not a player"),
        (f"{DEAL}, p3 sm", "not the showdown"),
        (f"{DEAL}, d db 2c3c4c", "not due: p3 is to act"),
        (f"{DEAL}, p3 f, p1 f, p2 cc", "already over"),
        (f"{DEAL}, p3 f, p1 f, d db 2c3c4c", "not due"),
        (f"{DEAL}, p3 f, p1 cc, p2 cc, p1 cc", "board must be dealt first"),
        (f"{DEAL}, p3 f, p1 cc, p2 cc, d db AsQdJd", "As is in two places"),
        (f"{DEAL}, p3 f, p1 cc, p2 cc, d db ??????", "must be known"),
        (f"{WHOLE}, d db Qd", "not due: the play is over"),
        (WHOLE.replace("db 9h", "db 9hQd"), "only five"),
        (f"{DEAL}, d dh p1 2c", "only 2 cards"),
        ("d dh p1 AsAs", "two places"),
        ("d dh p1 AsXx", "'Xx' is not a card"),
        ("d dh p1 AsKs, p3 f", "not all the hole cards"),
        (f"{TO_SHOWDOWN}, p1 sm AsQs", "Qs is not among the cards dealt"),
        (f"{TO_SHOWDOWN}, p1 sm, p1 sm AsKs", "already mucked"),
        (f"{DEAL}, p3 f", "action 4, 'p3 f': the hand is cut off: p1 is to act"),
        (f"{DEAL}, p3 f, p1 cbr 100, p2 cc, d db 2c3c4c", "cut off: the board"),
        (HIDDEN, "p1 has neither shown nor mucked"),
        (f"{HIDDEN}, p1 sm 4cJd", "p2 has neither shown nor mucked"),
    ],
)
def test_a_bad_action_is_named(script, words):
    with pytest.raises(pf.FileFormatError, match=words):
        stacks(script)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"variant": "'PO'"}, "variant 'PO' cannot be replayed"),
        ({"variant": None}, "variant is missing"),
        ({"variant": "'pineapple'"}, "_poker_fast is missing"),
        ({"_poker_fast": 3}, "version 3"),
        ({"_poker_fast": 1, "_rules": "{big_blind = 2}"}, "make it 'pineapple'"),
        ({"min_bet": None}, "min_bet is missing"),
        ({"min_bet": "true"}, "min_bet must be a number"),
        ({"min_bet": "1e999999999"}, "min_bet must be a number"),
        ({"min_bet": "1e" + "9" * 30}, "exponent"),
        ({"min_bet": "9" * 5000}, "too long"),
        ({"antes": [0, 0]}, "3 players, but 2 amounts in antes"),
        ({"antes": [0, -1, 0]}, "must be from 0"),
        ({"antes": 0}, "antes must be a list"),
        ({"starting_stacks": "[-inf, 9, 9]"}, "not -Infinity"),
        ({"starting_stacks": [0, 9, 9]}, "a stack must be"),
        ({"starting_stacks": [9] * 15}, "2 to 14 seats"),
        ({"blinds_or_straddles": "[1, inf, 0]"}, "not Infinity"),
        ({"actions": [1]}, "must be text"),
        ({"actions": []}, "cut off"),
        ({"finishing_stacks": [1]}, "1 amounts in finishing_stacks"),
        ({"finishing_stacks": "[nan, 1, 1]"}, "not NaN"),
    ],
)
def test_a_bad_field_is_named(changes, words):
    with pytest.raises(pf.FileFormatError, match=words):
        stacks(**changes)


@pytest.mark.parametrize(
    ("recorded", "status"),
    [
        (None, "unrecorded"),
        ([94.0, 106.0, 100.0], "match"),
        ([94.5, 105.5, 100], "differs"),
        ([94.5, 106.5, 100], "differs"),
        ([95, 105, 100], "differs"),
    ],
)
def test_the_stacks_are_computed_and_only_then_compared(recorded, status):
    result = histories.loads(phh(finishing_stacks=recorded))
    assert (result.status, result.finishing_stacks) == (status, (94, 106, 100))


def test_the_hand_is_given_only_if_no_card_was_made_up():
    assert histories.loads(phh()).hand is None
    hand = histories.loads(phh(f"{TO_SHOWDOWN}, p2 sm".replace("????", "2c2h"))).hand
    assert isinstance(hand, pineapple.Hand)
    assert pickle.loads(pickle.dumps(hand)).payoffs() == hand.payoffs() == (6, -6, 0)
    assert histories.loads(histories.dumps(hand, dealer=True)).hand.history == hand.history
