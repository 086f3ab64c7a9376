"""The solver on the field's usual spot, and on flops and trees of other kinds. No peer is on the
index, so these are plain timings, each from the text of the ranges to the solution."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from benchmarks.harness import Peer
from poker_fast import pineapple
from poker_fast._support.chunks import usable_cores
from tests.solver.spots import usual

two_cores = pytest.mark.skipif(usable_cores() < 2, reason="needs two cores")

NARROW = ["TT+,AQs+,A5s,KQs,AKo,76s", "QQ-77,AQs-ATs,KJs+,QJs,JTs,T9s,AQo"]
WIDE = ["60%", "70%"]
FLOPS = {
    "rainbow flop, narrow ranges, deep": partial(
        usual, "Kd7s3c", ranges=NARROW, pot=60, bets="75%", raises="all-in"
    ),
    "paired flop, two sizes": partial(
        usual, "8s8h4d", ranges=NARROW, stack=400, bets="33%,100%", raises="all-in"
    ),
    "monotone flop, wide ranges, shallow": partial(
        usual, "Ks9s4s", ranges=WIDE, stack=300, bets="50%", raises="all-in"
    ),
}


def solving(make_spot, target, pool=None, value=None):
    """The solution must reach its target, and have the published value if there is one."""

    def work():
        solution = pineapple.solve(make_spot(), target, executor=pool)
        assert solution.stopped == "target"
        assert value is None or abs(solution.ev[0] - value) < solution.spot.pot * target

    return work


def even_play(make_spot):
    """What the game is, whatever the method: the figures of playing every action alike."""
    solution = pineapple.solve(make_spot(), iterations=0)
    return round(solution.ev[0], 1), round(solution.exploitability, 3)


def bench_river(race):
    """As a player that re-solves would: a few iterations on full ranges, and one node read."""
    river = partial(usual, "QsJh2h7d3c", ranges=["random"] * 2, bets="33%,75%,150%", stack=500)
    race.within(
        "solve, 50 iterations on a river with full ranges, and read it",
        lambda: pineapple.solve(river(), 0, iterations=50).node(),
        seconds=0.1,
        checksum=even_play(river),
    )


def bench_turn(race):
    turn = partial(usual, "QsJh2h7d")
    work = solving(turn, 0.001, value=101.65)
    race.within(
        "solve, the usual turn to 0.1%", work, seconds=1, checksum=even_play(turn), rounds=3
    )


@pytest.mark.parametrize("kind", FLOPS)
def bench_kinds_of_flop(race, kind):
    work, checksum = solving(FLOPS[kind], 0.005), even_play(FLOPS[kind])
    race.within(f"solve to 0.5%, {kind}", work, seconds=6, checksum=checksum, rounds=1)


@two_cores
def bench_usual_flop(race):
    flop = partial(usual, "QsJh2h")
    assert flop().memory() < 0.53e9
    with ThreadPoolExecutor(2) as pool:
        race.within(
            "solve, the usual flop to 0.5%, two threads",
            solving(flop, 0.005, pool, 105.11),
            seconds=20,
            checksum=even_play(flop),
            rounds=1,
        )


@two_cores
def bench_two_threads(race):
    flop = partial(usual, "QsJh2h")
    solution = pineapple.solve(flop(), iterations=1)
    with ThreadPoolExecutor(2) as pool:
        race.against(
            "solve, two more iterations on the flop, two threads",
            lambda: pineapple.solve(solution, 0, executor=pool, iterations=2),
            Peer("one thread", lambda: pineapple.solve(solution, 0, iterations=2)),
            bar=1.85,
            checksum=even_play(flop),
            rounds=4,
        )


@two_cores
@pytest.mark.skipif(not os.environ.get("POKER_FAST_THOROUGH"), reason="takes 6 GB, and minutes")
def bench_pineapple(race):
    flop = partial(usual, "QsJh2h", pineapple.Rules(), ranges=["20%", "20%"])
    with ThreadPoolExecutor(2) as pool:
        name = "solve, Pineapple on that flop to 1%, two threads"
        race.within(name, solving(flop, 0.01, pool), seconds=600, checksum=None, rounds=1)
