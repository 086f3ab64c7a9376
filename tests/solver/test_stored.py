"""What release 0.1 stored keeps its meaning, though the same words would be refused today."""

import pickle
import shutil
from pathlib import Path

import pytest

from poker_fast import pineapple
from poker_fast.odds import parse_range
from tests.solver.test_spots import actions

STORED = Path(__file__).parents[1] / "stored"


@pytest.fixture(scope="module")
def early():
    return pickle.loads((STORED / "2" / "spots.pickle").read_bytes())


def test_a_solution_with_ambiguous_ranges(early, tmp_path):
    """It says 98s+,[AA,KK]:0.5,AKs:0,54 against [0.5]QQ[/0.5],[1]T9s[/1],1%, and locks 98s+."""
    file = shutil.copy(STORED / "2" / "solution_ambiguous.zip", tmp_path)
    pineapple.Solution.load(file).save(tmp_path / "again")
    for solution in *map(pineapple.Solution.load, (file, tmp_path / "again")), early["solution"]:
        assert list(map(parse_range, solution.spot.ranges)) == [
            parse_range("98s,AA,KK:0.5,54"),
            parse_range("QQ:0.005,T9s:0.01,KK+"),
        ]
        assert solution.spot.locks == {"": {"98s": {"check": 1}}}
        assert (solution.target, solution.missed_target) == (None, False)
        assert solution.node().strategy == early["node"].strategy and early["node"].sizes == {}
        assert pineapple.solve(solution, iterations=0).ev[0] == pytest.approx(13.95306, abs=1e-4)
    solution.save(file)  # it is the same spot


def test_spots_in_pickles_and_dicts(early):
    assert list(map(pineapple.Spot.from_dict, early["dicts"])) == early["spots"]
    _, no_bets, flop_bets_on_the_turn, fixed_limit_with_none, three_cards = early["spots"]
    assert actions(no_bets) == actions(flop_bets_on_the_turn) == ["check"]
    assert actions(fixed_limit_with_none) == ["check", "bet 4"]
    assert parse_range(three_cards.ranges[0], "pineapple") == parse_range("76sA", "pineapple")
    assert list(three_cards.locks["discard, discard"]) == ["76s"]
    assert pineapple.solve(early["quiet"]).ev == pytest.approx((200 / 3, 100 / 3), abs=1e-4)


def test_a_solution_in_hundredths():
    solution = pineapple.Solution.load(STORED / "3" / "solution_hundredths.zip")
    assert (solution.target, solution.spot.blinds) == (0.002, (0.25, 0.5))
    assert actions(solution.spot) == ["check", "bet 0.75", "bet 5.2"]
    recorded = solution.ev
    assert pineapple.solve(solution, iterations=0).ev == pytest.approx(recorded, abs=1e-4)
