"""Describing a spot: its tree, its file, and what is refused."""

import pickle
import time
from dataclasses import replace

import pytest

import poker_fast as pf
from poker_fast import pineapple
from tests.solver.spots import EIGHT_HANDS, HOLDEM, small, three_cards, usual


def actions(spot, line=""):
    return list(spot.new_game().root.follow(line).betting_node.children)


def test_sizes_are_shares_of_the_pot_after_calling():
    spot = usual("QsJh2h")
    assert actions(spot) == ["check", "bet 94"]  # 93.6
    assert actions(spot, "bet 94") == ["fold", "call", "raise 260"]  # 94 + 165.6
    assert actions(spot, "bet 94, raise 260") == ["fold", "call", "raise 575"]
    assert actions(spot, "bet 94, raise 260, raise 575") == ["fold", "call", "raise 910"]
    assert actions(spot, "bet 94, raise 260, raise 575, all-in") == ["fold", "call"]
    assert actions(spot, "check, bet 94, call, 7d") == ["check", "bet 202"]


def test_sizes_round_halves_up_and_come_within_the_legal_range():
    spot = small(pot=10, stack=50, bets="1%, 25 %, 35%, Pot, 900%, All In", raises="1.1x,2.5X")
    assert actions(spot) == ["check", "bet 2", "bet 3", "bet 4", "bet 10", "bet 50"]
    assert actions(spot, "bet 3") == ["fold", "call", "raise 6", "raise 8"]


@pytest.mark.parametrize(
    ("betting", "bet", "raises"),
    [
        (pineapple.NoLimit(), 300, []),
        (pineapple.PotLimit(), 50, ["raise 200"]),
        (pineapple.HalfPotLimit(), 25, ["raise 75"]),
        (pineapple.SpreadLimit(2, 10), 10, ["raise 20"]),
        (pineapple.FixedLimit(4, 8), 8, ["raise 16"]),
    ],
)
def test_the_structure_limits_every_size(betting, bet, raises):
    spot = small(
        rules=replace(HOLDEM, betting=betting),
        pot=50,
        bets="all-in",
        raises="all-in",
        stack=300 if bet != 10 else 40,
    )
    assert actions(spot) == ["check", f"bet {bet}"]
    assert actions(spot, f"bet {bet}") == ["fold", "call", *raises]


def test_fixed_limit_needs_no_sizes():
    spot = small(
        "Qs8h3h", rules=replace(HOLDEM, betting=pineapple.FixedLimit(4, 8)), bets=None, raises=None
    )
    assert actions(spot, "bet 4, raise 8, raise 12, raise 16") == ["fold", "call"]
    assert actions(spot, "check, check, 2c") == ["check", "bet 8"]


@pytest.mark.parametrize(
    "bets",
    [
        {"first": {"river": "50%"}, "last": {"turn": "10%"}},
        {"river": {"first": "50%"}, "Turn": {"last": "10%"}},
        [{"river": "50%"}, {"turn": "10%"}],
    ],
)
def test_sizes_by_seat_and_street(bets):
    spot = small(pot=100, bets=bets, raises=None)
    assert actions(spot) == ["check"]
    assert actions(spot, "check") == ["check", "bet 10"]
    assert actions(spot, "check, bet 10") == ["fold", "call"]
    assert actions(spot, "check, check, 2c") == ["check", "bet 50"]


def test_a_percentage_is_of_three_cards_only_before_the_discard():
    def size(board, discard):
        spot = small(
            board, rules=pineapple.Rules(discard=discard), ranges=["5%", "5%"], bets="none"
        )
        return spot.new_game().seats[0].size

    assert [size("Qs8h3h", "flop"), size("Qs8h3h", "turn")] == [3, 3]
    assert [size("Qs8h3h2c", "turn"), size("Qs8h3h", "preflop"), size("Qs8h3h", None)] == [2, 2, 2]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"rules": pineapple.Rules(high_low=True)}, "does not support high_low=True"),
        ({"rules": pineapple.Rules(discard="showdown")}, "does not support discard='showdown'"),
        ({"rules": pineapple.Rules(max_runs=2)}, "does not support max_runs=2"),
        ({"board": "QsJh"}, "the board must be 3 to 5 cards"),
        ({"ranges": ["AA"]}, "needs two ranges"),
        ({"ranges": ["AA", "QsQh"]}, "leaves no hand of 'QsQh'"),
        ({"ranges": ["AsAh", "AsKd"]}, "cannot be dealt together"),
        ({"ranges": EIGHT_HANDS}, "needs the game pineapple"),
        ({"ranges": EIGHT_HANDS, "rules": pineapple.Rules()}, "such ranges start on the flop"),
        (
            {"ranges": ["AAK", "QQ"], "rules": pineapple.Rules(), "board": "2c3c4c"},
            "other has three",
        ),
        ({"pot": 0}, "pot must be from 1"),
        ({"stack": 10**18}, "chips together"),
        ({"bets": "50k"}, "bets '50k': each size is a share of the pot"),
        ({"bets": "2x"}, "bets '2x'"),
        ({"bets": "33,5%"}, "bets '33,5%'"),
        ({"raises": "1x"}, "such as 2.5x"),
        ({"bets": {"preflop": "50%"}}, "not by 'preflop'"),
        ({"bets": {"first": "50%", "turn": "70%"}}, "two lists for one street"),
        ({"bets": ",".join(["5%"] * 17)}, "the most is 16"),
    ],
)
def test_refusals(changes, cause):
    with pytest.raises(pf.PokerError, match=cause):
        small(**changes)


def test_a_list_of_sizes_is_not_taken_for_one_by_seat():
    with pytest.raises(TypeError, match="takes text such as '33%,75%'"):
        small(bets=["33%", "75%"])


@pytest.mark.lengthy
def test_an_endless_war_of_raises_is_refused():
    with pytest.raises(pf.LimitError, match="over 100,000 steps"):
        small(stack=10**17, raises="0.000001%")


def test_a_spot_that_cannot_fit_is_refused_before_any_memory_is_taken():
    spot = three_cards(ranges=["random"] * 2, stack=5000, bets="30%,100%", raises="100%")
    start = time.process_time()
    with pytest.raises(
        pf.LimitError, match=r"needs [\d,.]+ GB.*exact=False \(which needs.*fewer sizes"
    ):
        pineapple.solve(spot, exact=True)
    assert time.process_time() - start < 30  # and not the minutes that filling it would take


def test_auto_chooses_by_memory():
    spot = three_cards(ranges=["AK*", "QJ*"], bets={"river": "50%"})
    least = spot.memory(exact=False)
    assert pineapple.solve(spot, iterations=0, memory=spot.memory()).exact
    assert not pineapple.solve(spot, iterations=0, memory=least).exact
    with pytest.raises(pf.LimitError, match="MB is allowed"):
        pineapple.solve(spot, memory=least - 1)


def test_a_spot_survives_a_pickle_and_a_dict():
    ranges = [{"AhKh": 0.5, "QQ": 1}, pf.parse_cards("7c7d")]
    spot = small(ranges=ranges, locks={"": "check"})
    assert pickle.loads(pickle.dumps(spot)) == pineapple.Spot.from_dict(spot.to_dict()) == spot


FILE = """
Board = "Qs 8h 3h 7s"
pot = "101"
stack = 300.0
first = "AA,88:0.5,JTs,A3s"
last = "KK,AQs:0.3,JTs,65s"
bets = "60%"
raises = "2.5x"
[rules]
discard = "none"
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_spot_from_toml(encoding):
    assert pineapple.Spot.from_toml(FILE.replace("\n", "\r\n").encode(encoding)) == small()
    assert pineapple.Spot.from_toml(FILE.replace("[rules]", "")) == small()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("stack", "stacks", "no setting 'stacks'"),
        ("stack = 300.0", "", "needs the setting stack"),
        ("300.0", "300.5001", "two decimal places"),
        ('last = "KK', 'ranges = "KK', "ranges, or first and last, not both"),
        ('discard = "none"', "pot = 5", "no setting 'pot'"),
        ("pot =", "board = 1\npot =", "set twice"),
        ("pot =", "version = 2\npot =", "upgrade"),
    ],
)
def test_a_slip_in_a_file_is_named(old, new, cause):
    with pytest.raises(pf.PokerError, match=cause):
        pineapple.Spot.from_toml(FILE.replace(old, new))
