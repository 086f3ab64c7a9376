"""The solver before the flop. No other tool solves Pineapple, so the bars are times."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from poker_fast import pineapple
from poker_fast._support.chunks import usable_cores

pytestmark = pytest.mark.skipif(usable_cores() < 2, reason="needs two cores")


def race_to_target(race, name, spot, target, seconds):
    with ThreadPoolExecutor(2) as pool:

        def work():
            assert pineapple.solve(spot, target, executor=pool).stopped == "target"

        checksum = pineapple.solve(spot, iterations=1).ev
        race.within(name, work, seconds=seconds, checksum=checksum, rounds=1)


def bench_heads_up(race):
    spot = pineapple.Preflop(stacks=[20, 20], raises="all-in")
    race_to_target(race, "preflop, all-in or fold heads-up to 0.002, two threads", spot, 0.002, 5)


def bench_nine_seats(race):
    stacks = [24, 30, 16, 40, 12, 20, 36, 8, 28]
    spot = pineapple.Preflop(stacks=stacks, raises="all-in", prizes=[50, 30, 20])
    race_to_target(race, "preflop, all-in or fold, nine seats, ICM, two threads", spot, None, 120)
