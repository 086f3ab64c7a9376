"""A board that is run more than once, in PokerStars' text."""

from decimal import Decimal

import pytest

from tests.histories.stars_samples import TWICE, nets, one

FIRST_RIVER = "*** FIRST RIVER *** [2c 7d 9h Qc] [3s]\n"
SECOND_TURN = "*** SECOND TURN *** [2c 7d 9h] [Kc]\n"
SECOND_RIVER = "*** SECOND RIVER *** [2c 7d 9h Kc] [4s]\n"
FLOP_BETS = "Ann: bets $3\nBo: calls $3 and is all-in\n"


@pytest.mark.parametrize(
    "changes",
    [
        (),
        ("*** FLOP", "*** FIRST FLOP", "SHOW DOWN", "SHOWDOWN", "twice", "two times"),
        (FIRST_RIVER + SECOND_TURN, SECOND_TURN + FIRST_RIVER),
        (SECOND_TURN, "*** SECOND FLOP *** [2c 7d 9h]\n" + SECOND_TURN),
        ("[2c 7d 9h] [Kc]", "[Kc]", "[2c 7d 9h Kc] [4s]", "[4s]"),
    ],
)
def test_each_pot_is_divided_between_the_runs(changes):
    result = one(TWICE, *changes)
    assert nets(result) == {"Ann": "-2.00", "Bo": "1.00", "Cy": "1.00"}
    assert result.rake == Decimal("0.40")
    boards = [action for action in result.fields["actions"] if action.startswith("d db")]
    assert boards == ["d db 2c7d9h", "d db Qc", "d db 3s", "d db Kc", "d db 4s"]


def test_runs_from_before_the_flop():
    flop = "*** FLOP *** [2c 7d 9h]\n"
    before = "Ann: raises $3 to $5\nBo: calls $4.90 and is all-in\n" + flop.replace("F", "FIRST F")
    second = (SECOND_TURN + SECOND_RIVER).replace("2c 7d 9h", "2d 7h 9s")
    result = one(
        TWICE,
        f"Ann: calls $1.95\nBo: calls $1.90\n{flop}{FLOP_BETS}",
        before,
        SECOND_TURN + SECOND_RIVER,
        f"*** SECOND FLOP *** [2d 7h 9s]\n{second}",
    )
    assert nets(result) == {"Ann": "-2.00", "Bo": "1.00", "Cy": "1.00"}


def test_three_runs():
    third = "*** THIRD TURN *** [2c 7d 9h] [5c]\n*** THIRD RIVER *** [2c 7d 9h 5c] [Js]\n"
    text = TWICE.replace("$2.90", "$1.90").replace("twice", "three times")
    paid = "Ann collected $3.80 from pot\n*** SUMMARY"
    result = one(text, SECOND_RIVER, SECOND_RIVER + third, "*** SUMMARY", paid, "$0.40", "$0.60")
    assert nets(result) == {"Ann": "1.00", "Bo": "-1.00", "Cy": "0.00"}


@pytest.mark.parametrize(
    "changes",
    [("Cy collected", "Ann collected"), ("Kc", "Jc"), ("Rake $0.40", "Rake $0.20")],
)
def test_a_wrong_payout_of_one_run_differs(changes):
    assert one(TWICE, *changes).status == "differs"


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ((SECOND_RIVER, ""), "five cards"),
        ((SECOND_TURN + SECOND_RIVER, ""), "tells of 2 boards, not 1"),
        (("twice", "three times"), "tells of 3 boards, not 2"),
        (("[4s]", "[3s]"), "3s"),
        (("[2c 7d 9h] [Kc]", "[2c 7d 8h] [Kc]"), "changes the cards"),
        (
            (FLOP_BETS, "Ann: checks\nBo: checks\n", SECOND_TURN, SECOND_TURN + FLOP_BETS),
            "two boards",
        ),
    ],
)
def test_runs_that_make_no_sense_are_named(changes, words):
    assert words in str(one(TWICE, *changes).error)
