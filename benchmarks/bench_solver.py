"""The solver on the field's usual spot. Its peer is not on the index, so the times that were
measured for it are scaled by OMPEval's rate in this run."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.harness import Peer
from poker_fast import pineapple
from poker_fast._support.chunks import usable_cores
from tests.solver.spots import usual

PEER = "postflop-solver, scaled"
two_cores = pytest.mark.skipif(usable_cores() < 2, reason="needs two cores")


def solving(board, target, value, pool=None):
    """From the text of the ranges to the solution, which must have the published value."""

    def work():
        solution = pineapple.solve(usual(board), target, executor=pool)
        assert solution.stopped == "target" and abs(solution.ev[0] - value) < 180 * target

    return work


def digits(board):
    return pineapple.solve(usual(board), iterations=1).ev


def bench_turn(race):
    race.within(
        "solve, the usual turn to 0.1%",
        solving("QsJh2h7d", 0.001, 101.65),
        seconds=2.3,
        peer=PEER,
        bar=2,
        checksum=digits("QsJh2h7d"),
        rounds=3,
    )


@two_cores
def bench_flop(race):
    assert usual("QsJh2h").memory() < 0.6e9  # the peer takes 0.69 GB at its smallest
    with ThreadPoolExecutor(2) as pool:
        race.within(
            "solve, the usual flop to 0.5%, two threads",
            solving("QsJh2h", 0.005, 105.11, pool),
            seconds=66,
            peer=PEER,
            bar=2,
            checksum=digits("QsJh2h"),
            rounds=1,
        )


@two_cores
def bench_two_threads(race):
    solution = pineapple.solve(usual("QsJh2h"), iterations=1)
    checksum = solution.ev
    with ThreadPoolExecutor(2) as pool:
        race.against(
            "solve, two more iterations on the flop, two threads",
            lambda: pineapple.solve(solution, 0, executor=pool, iterations=2),
            Peer("one thread", lambda: pineapple.solve(solution, 0, iterations=2)),
            bar=1.7,
            checksum=checksum,
            rounds=4,
        )


@two_cores
@pytest.mark.skipif(not os.environ.get("POKER_FAST_THOROUGH"), reason="takes 6 GB, and minutes")
def bench_pineapple(race):
    spot = usual("QsJh2h", pineapple.Rules(), ranges=["20%", "20%"])

    def work():
        with ThreadPoolExecutor(2) as pool:
            assert pineapple.solve(spot, 0.01, executor=pool).stopped == "target"

    name = "solve, Pineapple on that flop to 1%, two threads"
    race.within(name, work, seconds=600, checksum=None, rounds=1)
