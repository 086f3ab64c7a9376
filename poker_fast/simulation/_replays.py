"""Tells whether the caller's functions played a saved run, by playing some of it again."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

from poker_fast._support.chunks import run_chunks
from poker_fast._support.release import VERSION
from poker_fast.simulation._jobs import Job
from poker_fast.simulation._runner import Sample, play_hands

if TYPE_CHECKING:
    from concurrent.futures import Executor

_LEAST_HANDS = 64


def makes_same_moves(
    job: Job, seed: int, samples: Sequence[Sample], executor: Executor | None
) -> bool:
    """Whether the caller's functions repeat their moves in these tasks. It stops at a difference.

    The first task goes last, so that a function that keeps state or has a seeded generator is out
    of step. A very short run is played several times, so that a random one has no luck.
    """
    if not samples:
        return True
    times = -(-_LEAST_HANDS // sum(sample.hands for sample in samples))
    order = [*samples[1:], samples[0]] * times
    work = partial(play_hands, VERSION, job, seed, sampled=True)
    tasks = [(sample.start, sample.stop, sample.hands) for sample in order]
    with closing(run_chunks(work, tasks, executor)) as results:
        return all(done.moves == sample.moves for done, sample in zip(results, order, strict=True))
