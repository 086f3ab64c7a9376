"""The classes of hand, the tree of a spot, and what is refused."""

import json
import pickle
from dataclasses import replace
from math import comb

import pytest

import poker_fast as pf
from poker_fast.odds import parse_range
from poker_fast.pineapple import FixedLimit, Preflop, Rules, solve
from poker_fast.pineapple.preflop.betting import move_named
from poker_fast.pineapple.preflop.classes import classes


@pytest.mark.parametrize(("size", "game", "count"), [(2, "holdem", 169), (3, "pineapple", 1755)])
def test_each_name_is_a_range_of_its_class(size, game, count):
    of = classes(size)
    assert len(set(of.names)) == count and of.combos.sum() == comb(52, size)
    for index in range(0, count, 7):
        hands = parse_range(of.names[index], game)
        assert len(hands) == of.combos[index]
        assert {of.index(hand[::-1]) for hand in hands} == {of.index(of.names[index])} == {index}
    with pytest.raises(pf.CardError):
        of.index("AsKs" if size == 3 else "AsKsQs")


def choices(line, **fields):
    betting = Preflop(**fields).betting
    point = betting.root
    for step in filter(None, line.split(", ")):
        if step == "deal":
            point = point.next_street()
        else:
            moves = betting.moves(point)
            point = betting.after(point, moves[move_named(moves, step)])
    return ", ".join(betting.moves(point))


SIX = {"stacks": [100] * 6, "blinds": (0.5, 1)}
PUSH = {"stacks": [40, 30, 10], "raises": "all-in"}
LIMIT = {"stacks": [99] * 3, "rules": Rules(betting=FixedLimit(2, 4))}


@pytest.mark.parametrize(
    ("fields", "line", "expected"),
    [
        (SIX, "", "fold, raise 2.5"),
        (SIX | {"limps": True}, "call, call", "fold, raise 2.5"),
        (SIX, "fold, fold, fold, fold", "fold, call, raise 2.5"),
        (SIX, "raise 2.5", "fold, call, raise 9"),
        (SIX, "raise 2.5, raise 9", "fold, call, raise 20.7, raise 100"),
        (SIX, "raise 2.5, call, call", "fold, raise 100"),
        (SIX | {"most_players": 4}, "raise 2.5, call, call", "fold, call, raise 14"),
        (SIX, "fold, fold, fold, fold, call, check, deal", "check, bet 1.32"),
        (SIX, "fold, fold, fold, fold, call, check, deal, bet 1.32", "fold, call, raise 4.38"),
        (SIX, "fold, fold, fold, raise 2.5, call, call, deal, bet 4.95", "fold, call, raise 97.5"),
        (PUSH, "all-in", "fold, raise 40"),
        (PUSH, "all-in, fold", "fold, call"),
        (PUSH | {"limps": True}, "all-in", "fold, call, raise 40"),
        ({"stacks": [5, 90], "raises": "2x,3x,all-in"}, "", "fold, call, raise 4, raise 90"),
        (
            {"stacks": [1, 90], "raises": "all-in", "rules": Rules(small_blind=0, big_blind=2)},
            "",
            "fold, call",
        ),
        (LIMIT, "raise 4, raise 6, raise 8", "fold, call"),
        (LIMIT, "raise 4, call, call, deal, bet 2, raise 4", "fold, call"),
        (LIMIT, "raise 4, fold, call, deal, bet 2, raise 4, raise 6", "fold, call, raise 8"),
    ],
)
def test_choices(fields, line, expected):
    assert choices(line, **fields) == expected


def test_positions():
    names = [" ".join(Preflop(stacks=[9] * seats).positions) for seats in (2, 3, 5, 6, 9)]
    assert names == [
        "BB BTN",
        "SB BB BTN",
        "SB BB UTG CO BTN",
        "SB BB UTG HJ CO BTN",
        "SB BB UTG UTG+1 UTG+2 LJ HJ CO BTN",
    ]


def test_a_spot_is_the_same_after_json_and_pickling():
    spot = Preflop(stacks=[12.5, 30, 7], blinds=(0.5, 1), prizes=[5, 3, 0, 0], bets={"turn": "2e"})
    assert Preflop.from_dict(json.loads(json.dumps(spot.to_dict()))) == spot == replace(spot)
    assert pickle.loads(pickle.dumps(spot)) == spot
    assert None not in spot.to_dict().values()  # so that no stored spot leans on a default


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"rules": Rules(high_low=True)}, "high_low=True"),
        ({"rules": Rules(max_runs=2)}, "max_runs=2"),
        ({"rules": Rules(discard="showdown")}, "discard='showdown'"),
        ({"stacks": [20]}, "2 to 9 stacks"),
        ({"stacks": [20] * 10}, "the most is 9"),
        ({"stacks": [20, 0]}, "a stack must be"),
        ({"stacks": [1, 1]}, "nobody has a decision"),
        ({"stacks": [12.5, 20]}, "needs its blinds"),
        ({"raises": "none"}, "raises needs a size"),
        ({"raises": "2.5"}, "ambiguous"),
        ({"limps": "yes"}, "limps must be"),
        ({"postflop": "skipped"}, "postflop must be"),
        ({"buckets": 1000}, "buckets must be"),
        ({"most_players": 1}, "most_players must be"),
        ({"prizes": [5, 3, 2]}, "3 prizes for 2 seats"),
        ({"prizes": [0]}, "above 0"),
        ({"prizes": [float("nan")]}, "a prize must be"),
    ],
)
def test_what_cannot_be_solved_is_refused_by_name(fields, words):
    with pytest.raises(pf.RulesError, match=words):
        Preflop(**{"stacks": [20, 20]} | fields)


def test_what_is_too_large_is_refused_before_any_work(monkeypatch):
    monkeypatch.setattr("poker_fast.pineapple.preflop.tree.MAX_NODES", 1000)
    with pytest.raises(pf.LimitError, match=r"MB, and 1\.0 MB is allowed: fewer sizes"):
        solve(Preflop(stacks=[200, 200]), memory=10**6)
    with pytest.raises(pf.LimitError, match="over 120 decisions"):
        solve(Preflop(stacks=[10**9] * 2, raises="2c", postflop="checked"))
    with pytest.raises(pf.LimitError, match="over 1,000 steps in all its lines: fewer sizes"):
        solve(Preflop(stacks=[200] * 9, raises="2x,3x,4x", limps=True, most_players=9))
