"""Cuts a job into tasks, and adds up their tallies in order.

Where the cuts fall depends on the clock and on the number of workers. The answer does not: a round
depends only on its number, and tallies are whole numbers.
"""

from __future__ import annotations

import time
from collections.abc import Generator, Iterator
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from poker_fast._support.chunks import Workers, run_chunks
from poker_fast._support.release import VERSION
from poker_fast.errors import PokerError
from poker_fast.simulation._jobs import Job
from poker_fast.simulation._results import Point
from poker_fast.simulation._tallies import Tally, digest, hands_in, means, merged, standard_errors

if TYPE_CHECKING:
    from concurrent.futures import Executor

REPLAYED_HANDS = 4096
_FIRST_POINT = 16
# A task's length in seconds: the least, and that for each worker. One thread hands out all tasks,
# so the more workers there are, the longer each must be kept busy.
# docs/reference/simulation.md works the numbers out.
_LOCAL_SECONDS = 0.1, 0.002
_CLUSTER_SECONDS = 0.5, 0.025
_MOST_SECONDS = 30


class Sample(NamedTuple):
    """A task's rounds and hands, with a digest of the moves of the caller's functions in them."""

    start: int
    stop: int
    hands: int
    moves: str


class State(NamedTuple):
    """The progress of a job after ``rounds`` rounds. If ``cut``, the last may be unfinished.

    ``samples`` are those of the tasks that hold the first ``REPLAYED_HANDS``, and of the latest.
    """

    rounds: int = 0
    tally: Tally = {}  # noqa: RUF012 - never changed in place
    points: tuple[Point, ...] = ()
    samples: tuple[Sample, ...] = ()
    cut: bool = False

    @property
    def hands(self) -> int:
        return hands_in(self.tally)

    def point(self) -> Point:
        """Returns the estimate so far."""
        return Point(self.hands, means(self.tally), standard_errors(self.tally))


class _TaskResult(NamedTuple):
    rounds: range
    tally: Tally
    seconds: float
    moves: str | None


def _next_point(rounds: int) -> int:
    """Returns the next number of rounds at which the estimate is noted: 16, 24, 32, 48, 64...

    No task may cross one of those numbers.
    """
    if rounds < _FIRST_POINT:
        return _FIRST_POINT
    step = 1 << rounds.bit_length() - 2
    return (rounds // step + 1) * step


def play_hands(
    release: str, job: Job, seed: int, task: tuple[int, int, int], *, sampled: bool = False
) -> _TaskResult:
    """Plays one task, on whichever worker gets it. Dask's dashboard shows this function's name."""
    if release != VERSION:
        raise PokerError(f"a worker has poker-fast {VERSION}, and needs {release}")
    rounds, began = range(*task[:2]), time.perf_counter()
    answers: list[object] = []
    tally = (job.recording(answers) if sampled else job).play(seed, rounds, task[2])
    moves = digest("\n".join(map(job.spell, answers))) if sampled else None
    return _TaskResult(rounds, tally, time.perf_counter() - began, moves)


def _with_sample(before: State, done: _TaskResult) -> tuple[Sample, ...]:
    if done.moves is None:
        return ()
    kept = before.samples
    if kept and before.hands - kept[-1].hands >= REPLAYED_HANDS:
        kept = kept[:-1]
    return *kept, Sample(done.rounds.start, done.rounds.stop, hands_in(done.tally), done.moves)


class Run:
    """Plays a job from ``state`` until it has ``hands`` hands.

    If ``sampled``, each state also records the moves of the caller's functions for a checkpoint.
    """

    def __init__(
        self,
        job: Job,
        seed: int,
        hands: int,
        executor: Executor | None,
        state: State,
        *,
        sampled: bool = False,
    ) -> None:
        self.state = state
        self._job, self._hands, self._executor = job, hands, executor
        self._work = partial(play_hands, VERSION, job, seed, sampled=sampled)
        self._workers = Workers(executor)
        self._pace = 0.0  # rounds a second, on one worker

    def _task_rounds(self, left: int) -> int:
        workers = self._workers.count()
        least, each = _CLUSTER_SECONDS if self._workers.remote else _LOCAL_SECONDS
        seconds = min(each * workers, _MOST_SECONDS)
        longest, shortest = int(self._pace * max(seconds, least)), int(self._pace * seconds / 5)
        # Tasks shrink towards the end, so that the workers finish together.
        return longest if workers == 1 else min(longest, max(left // (2 * workers), shortest))

    def _tasks(self) -> Iterator[tuple[int, int, int]]:
        """Yields each task's first round, the round it stops before, and the most hands to play."""
        start, least, grain = self.state.rounds, self._job.round_hands, self._job.grain
        while True:
            state = self.state
            wanted, in_flight = self._hands - state.hands, start - state.rounds
            # A guess where rounds vary. If it is too low, `steps` asks again.
            left = -(-wanted * (state.rounds or 1) // (state.hands or least)) - in_flight
            if left <= 0:
                return
            stop = (start + max(self._task_rounds(left), grain)) // grain * grain
            stop = min(stop, start + left, _next_point(start))
            yield start, stop, wanted - in_flight * least
            start = stop

    def _add(self, done: _TaskResult) -> None:
        before, rounds, length = self.state, done.rounds, self._job.round_hands
        tally = merged(before.tally, done.tally)
        state = State(rounds.stop, tally, before.points, _with_sample(before, done))
        short = hands_in(done.tally) < len(rounds) * length
        if state.hands == self._hands and (short or self._job.rounds_vary):
            state = state._replace(cut=True)
        elif rounds.stop == _next_point(rounds.start):
            state = state._replace(points=(*state.points, state.point()))
        self.state = state  # one assignment, so that Ctrl-C finds it whole
        self._pace = len(rounds) / max(done.seconds, 1e-4)

    def steps(self) -> Generator[State, None, None]:
        """Plays on, and yields the state after each task."""
        while self.state.hands < self._hands:
            with closing(run_chunks(self._work, self._tasks(), self._executor)) as results:
                for done in results:
                    # Long rounds may pass the end. Then the last ones are played again, knowing it.
                    if self.state.hands + hands_in(done.tally) > self._hands:
                        break
                    self._add(done)
                    yield self.state
                    if self.state.hands == self._hands:
                        break
