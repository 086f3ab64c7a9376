"""``poker-fast pineapple advise``."""

import json

import pytest

from poker_fast.pineapple import Hand, Rules, advise
from tests.pineapple.play import play

FLOP = ("--board", "Kh7s4s")


@pytest.fixture
def advised(cli):
    def run(*args):
        done = cli("pineapple", "advise", *args, "--json")
        assert done.status == 0, done.err
        return json.loads(done.out)

    return run


def test_gives_the_advice_of_the_hand_that_was_played(cli, advised):
    line = "raise 5, call / check, check / check, check / check, bet 7"
    typed = "Kc9d/2c", "--board", "Kh7s4s5cQh", "--line", line, "--stacks", "60/90"
    hand = Hand.from_cards(Rules(), [60, 90], ["Kc9d2c", "AsAd3c"], "Kh7s4s5cQh")
    advice = advise(play(hand, "raise 5, call, discard 2c, discard Ad, " + "check, " * 5 + "bet 7"))
    found = advised(*typed)
    assert found["moves"] == [
        {"action": str(move), "chance": chance, "value": advice.values[move]}
        for move, chance in advice.chances.items()
    ]
    assert (found["equity"], found["pot"], found["needed"]) == (advice.equity, 24, 7 / 24)
    text = cli("pineapple", "advise", *typed).out
    assert "in the big blind, with Kc 9d and 55 behind. River Kh 7s 4s 5c Qh, pot 17." in text
    assert "Value" in text and "A call of 7 for a pot of 24 needs 29%." in text


@pytest.mark.parametrize(
    "typed",
    [
        ("Kc", "9d", "2c", *FLOP, "--line", "Raise to 1,500,call,check,bet 2 000"),
        ("Kc9d2c", "--line", "raise 1500, call, Kh 7s 4s, discard 2c, check, bet 2000"),
        ("Kc9d/2c", *FLOP, "--line", "raise 1500; call | check\nbet 2000"),
    ],
)
def test_reads_a_line_however_it_is_typed(advised, typed):
    found = advised(*typed, "--blinds", "250/500")
    assert (found["seat"], found["discard"], found["to_call"]) == (0, "2c", 2000)
    assert found["pot"] == 7000


def test_counts_fractions_in_the_unit_that_was_typed(advised):
    small = advised("AhKh9c", "--blinds", "0.25/0.5", "--players", 6, "--line", "fold, raise 1.25")
    whole = advised("AhKh9c", "--blinds", "25/50", "--players", 6, "--line", "fold, raise 125")
    assert (small["seat"], small["to_call"], small["pot"]) == (4, 1.25, 6.25)
    assert [one["chance"] for one in small["moves"]] == [one["chance"] for one in whole["moves"]]
    assert float(small["moves"][-1]["action"][6:]) == int(whole["moves"][-1]["action"][6:]) / 100


def test_says_which_discard_it_assumed_and_that_a_range_is_unknown(cli, advised):
    typed = "Kc9d2c", *FLOP, "--line", "limp, check, check, all-in"
    text = cli("pineapple", "advise", *typed).out
    assert "taken to be 2c" in text and "range is unknown" in text and "equity" not in text
    assert advised(*typed)["equity"] is None


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (("Kc9d", *FLOP, "--line", "call, check"), "must be 3 cards"),
        (("Kh9d2c", *FLOP, "--line", "call, check"), "Kh is given twice"),
        (("Kc9d2c", *FLOP, "--line", "call / check"), "the big blind is to act before the flop"),
        (("Kc9d2c", *FLOP, "--line", "call"), "ends before the flop, but the board has 3"),
        (("Kc9d2c", "--line", "call, check"), "ends on the flop, but the board has 0"),
        (("Kc9d2c", *FLOP, "--line", "call, check, Kh7s4d"), "but --line deals Kh 7s 4d"),
        (("Kc9d2c", "--line", "call, check, Kh7s4s5c, check, check"), "step 3"),
        (("Kc9d2c", *FLOP, "--line", "call, check, discard As"), "from your own cards"),
        (("Kc9d/2c",), "cannot have been discarded"),
        (("Kc9d2c", "--line", "raise 2.5"), "cannot raise to 2.50, only to 4.00"),
        (("Kc9d2c", "--line", "raise 1.500"), "is not an action"),
        (("Kc9d2c", "--line", "raise 4,5"), "is not an action"),
        (("Kc9d2c", "--line", "all-in, call"), "the betting is over"),
        (("Kc9d2c", "--line", "fold, check"), "the hand is over"),
        (("Kc9d2c", "--players", 3, "--stacks", "50/60"), "3 players, but 2 stacks"),
        (("Kc9d2c", "--stacks", "deep"), "must be a number"),
    ],
)
def test_refuses_what_it_cannot_be_sure_of(cli, typed, words):
    assert (run := cli("pineapple", "advise", *typed)).refused(words), run.err
