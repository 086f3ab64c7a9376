"""Sites' and converters' departures from PokerStars' own text."""

import pytest

from tests.histories.stars_samples import CASH, TOURNAMENT, TWICE, nets, one
from tests.histories.test_stars import BLINDS, CASH_NETS, FLOP, walk


@pytest.mark.parametrize(
    "changes",
    [
        ("in chips", "in Chips"),
        ("posts small blind", "Posts Small Blind", "calls", "Calls", "raises", "RAISES"),
        ("folds", "Folds", "shows", "Shows", "collected", "Collected", "Total pot", "Total Pot"),
        ("FLOP", "Flop", "SUMMARY", "Summary"),
        ("[Ah 7c 2d] [3s]", "[2d 7c Ah] [3s]", "[Ah 7c 2d 3s] [9h]", "[2d 3s 7c Ah] [9h]"),
        ("[Ah 7c 2d 3s] [9h]", "[2d 3s 7c 9h Ah]"),
        ("Cy: mucks hand", "Cy: folds"),
    ],
)
def test_the_same_hand_in_other_capitals_or_order(changes):
    assert nets(one(CASH, *changes)) == CASH_NETS


def test_a_board_is_reordered_in_a_second_run_or_in_the_summary():
    assert nets(one(TWICE, "[2c 7d 9h] [Kc]", "[9h 2c 7d] [Kc]")) == nets(one(TWICE))
    text = CASH[: CASH.index("*** TURN")] + CASH[CASH.index("*** SHOW") :]
    assert nets(one(text, "$8.50", "$1.50", "Board [Ah 7c 2d", "Board [2d 7c Ah")) == CASH_NETS


def test_a_reordered_board_cannot_deal_a_card_again():
    assert "changes the cards" in str(one(CASH, "[Ah 7c 2d] [3s]", "[2d 7c Ah] [Ah]").error)


@pytest.mark.parametrize("title", ["No Limit (10/20)", "No Limit (2/4)", "Limit (20/40)"])
def test_the_posted_blinds_count_and_not_the_headers(title):
    lines = f"{BLINDS}, C: raises 10 to 20, A: folds, B: folds, C collected 25 from pot"
    assert walk("ABC", lines, title) == [-5, -10, 15]


@pytest.mark.parametrize("level", ["(75/150)", "(25/50)"])
def test_the_small_blind_tells_the_level_if_the_big_blind_is_short(level):
    assert nets(one(TOURNAMENT, "(50/100)", level)) == {"Ann": "-60", "Bo": "-70", "Cy": "130"}


def test_a_tournaments_name_is_not_its_game():
    assert one(TOURNAMENT, "$1+$1+$0.20 USD", "Lucky Draw $5").status == "match"
    assert "another game" in str(one(TOURNAMENT, "Hold'em", "6+ Hold'em").error)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            "C: posts big blind 10, C: posts missed blind 5, C: checks, D: raises 20 to 30, "
            "A: folds, B: folds, C: folds, D collected 40 from pot",
            [-5, -10, -15, 30],
        ),
        (
            "B: straddle 20, D: straddle 40, A: folds, B: calls 20, C: folds, D: checks, "
            f"{FLOP}, B: bets 10, D: folds, B collected 85 from pot",
            [-5, 45, 0, -40],
        ),
        (
            "D: straddle 20, D: straddle 100 and is all-in, A: folds, B: folds, C: folds, "
            "Uncalled bet (90) returned to D, D collected 25 from pot",
            [-5, -10, 0, 15],
        ),
        (
            "B: straddle 20, C: folds, D: folds, A: folds, Uncalled bet (15) returned to B, "
            "B collected 10 from pot",
            [-5, 5, 0, 0],
        ),
        (
            "D: AUTOBB 10, C: folds, D: raises 10 to 20, A: calls 25, B: folds, "
            f"{FLOP}, A: bets 10, D: folds, A: RETURN 10, A collected 70 from pot",
            [40, -10, 0, -30],
        ),
    ],
)
def test_missed_blinds_and_straddles(lines, expected):
    assert walk("ABCD", f"{BLINDS}, {lines}") == expected


@pytest.mark.parametrize("kind", ["the ante", "bomb pot"])
@pytest.mark.parametrize("seats", ["AB", "ABC"])
def test_a_bomb_pot_starts_on_the_flop(kind, seats):
    antes = ", ".join(f"{name}: posts {kind} 20" for name in seats)
    folds = ", ".join(f"{name}: folds" for name in seats[1:])
    lines = f"{antes}, {FLOP}, A: bets 10, {folds}, A collected {20 * len(seats)} from pot"
    assert walk(seats, lines) == [20 * len(seats) - 20] + [-20] * (len(seats) - 1)


@pytest.mark.parametrize("post", ["", "Dealer : Posts chip $1\n"])
def test_anonymous_seats_are_another_sites_format(post):
    text = f"""Bodog Hand #4: HOLDEM No Limit - 2024-05-06 07:08:09
Seat 1: Dealer ($9 in chips)
Seat 2: Big Blind [ME] ($9 in chips)
Dealer : Small Blind $0.50
{post}*** HOLE CARDS ***
Big Blind [ME] : Card dealt to a spot [7c 2d]
Dealer : Folds
*** SUMMARY ***
"""
    assert "another site's format" in str(one(text).error)


def test_the_one_player_who_is_dealt_cards_face_up_is_the_viewer():
    assert one(CASH, "Dealt to Cy", "Dealt to Ann \nDealt to Cy").fields["_viewer"] == "p3"
    assert "_viewer" not in one(CASH, "Dealt to Cy", "Dealt to Bo [7h 7d]\nDealt to Cy").fields


@pytest.mark.parametrize("total", [8, 10, 14])
def test_a_short_opening_all_in_may_be_raised_by_its_own_size(total):
    lines = (
        f"{BLINDS}, C: raises 86 to 96, A: calls 91, B: calls 86, {FLOP}, A: checks, "
        f"B: bets 4 and is all-in, C: calls 4, A: raises to {total}, C: folds, "
        "*** TURN *** [3s], *** RIVER *** [9h], A: shows [As Ks], B: shows [Qs Qd], "
        "A collected 300 from pot, *** SUMMARY ***"
    )
    seats = "Seat 1: A (200 in chips), Seat 2: B (100 in chips), Seat 3: C (200 in chips)"
    text = f"Poker Hand #1: Hold'em No Limit (5/10), {seats}, {lines}".replace(", ", "\n")
    assert nets(one(text)) == {"A": "200", "B": "-100", "C": "-100"}
