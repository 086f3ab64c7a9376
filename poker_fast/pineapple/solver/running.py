"""``solve``: iterating until the strategies are good enough, or it is time to stop."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from math import ceil, inf
from threading import Event
from typing import Any, Literal, TypeAlias, TypeVar, overload

from poker_fast._support.checks import at_most, show, whole
from poker_fast._support.chunks import Progress, Workers, check_executor, run_chunks
from poker_fast.errors import PokerError
from poker_fast.pineapple.solver.amounts import check_number
from poker_fast.pineapple.solver.engine import Engine
from poker_fast.pineapple.solver.memory import Form, check_fits, choose_form
from poker_fast.pineapple.solver.plan import Plan
from poker_fast.pineapple.solver.shortlists import shortlisted
from poker_fast.pineapple.solver.solution import MAX_ITERATIONS, Outcome, Solution, Stop
from poker_fast.pineapple.solver.spot import Spot
from poker_fast.pineapple.solver.walks import Pool, expected, iterate

Result = TypeVar("Result")
Exact: TypeAlias = bool | Literal["auto"]

MAX_SPOTS = 25_000

_FIRST_LOOK = 12
_FALL = 1.9  # the exploitability falls about as this power of the iterations, at best
_SETTLED = 100  # iterations, before which a slow spell means nothing
_STALL = 0.9  # of what it was after a half of the iterations, or in an exact game a quarter


@dataclass(frozen=True, kw_only=True)
class _Limits:
    target: float
    seconds: float
    iterations: int
    abandoned: Event | None = None


class _Run:
    """One call's work on one spot. Measuring costs about an iteration, so it is done only when the
    target may have been reached. That depends on the iterations alone, never on the clock."""

    def __init__(self, spot: Spot, limits: _Limits, pool: Pool, progress: Progress | None) -> None:
        self._spot, self._raked = spot, spot.rules.rake is not None
        self._limits, self._pool, self._progress = limits, pool, progress
        self._deadline = time.monotonic() + limits.seconds
        self._looks: dict[int, float] = {}
        self._values: dict[int, list[float]] = {}

    def _cut_short(self) -> Stop | None:
        if self._limits.abandoned is not None and self._limits.abandoned.is_set():
            raise KeyboardInterrupt
        return "seconds" if time.monotonic() >= self._deadline else None

    def start(self, form: Form) -> Engine:
        """An engine that has yet to iterate."""
        check_fits("this spot", form.memory)  # a worker may have less than the machine that chose
        if form.share < 1:
            return Engine(shortlisted(self._spot, form, self._pool, lambda: not self._cut_short()))
        return Engine(Plan(self._spot.new_game(), exact=form.exact))

    def _ev(self, engine: Engine) -> list[float]:
        if engine.iterations not in self._values:
            first = expected(engine, 0, "play", self._pool)
            last = expected(engine, 1, "play", self._pool) if self._raked else 1 - first
            self._values[engine.iterations] = [first, last]
        return self._values[engine.iterations]

    def _look(self, engine: Engine) -> float:
        if engine.iterations not in self._looks:
            best = sum(expected(engine, seat, "respond", self._pool) for seat in (0, 1))
            played = sum(self._ev(engine)) if self._raked else 1
            self._looks[engine.iterations] = max(best - played, 0) / 2
        return self._looks[engine.iterations]

    def _stalled(self, engine: Engine) -> bool:
        then = engine.iterations // (4 if engine.plan.exact else 2)
        earlier = [found for iterations, found in self._looks.items() if iterations <= then]
        settled = engine.iterations >= _SETTLED and bool(earlier)
        return settled and min(self._looks.values()) >= _STALL * min(earlier)

    def _improve(self, engine: Engine, resumed: bool) -> Stop:
        first, target = engine.iterations, self._limits.target
        last = min(first + self._limits.iterations, MAX_ITERATIONS)
        due = first if resumed else _FIRST_LOOK
        hoped = 4 * _FIRST_LOOK
        while True:
            if engine.iterations >= due:
                found, done = self._look(engine), max(engine.iterations, 1)
                if found <= target:
                    return "target"
                if self._stalled(engine):
                    return "stalled"
                hoped = ceil(done * min(found / (target or 1e-12), 1e12) ** (1 / _FALL))
                due = min(max(hoped, done + 1 + done // 20), 2 * done + _FIRST_LOOK)
            if engine.iterations >= last:
                return "iterations"
            if stop := self._cut_short():
                return stop
            iterate(engine, self._pool)
            if self._progress is not None:
                self._progress(engine.iterations - first, min(max(hoped, due), last) - first)

    def go(self, engine: Engine, resumed: Solution | None = None) -> Solution:
        """Iterates, and then measures what it has, however it stopped."""
        try:
            stopped = self._improve(engine, resumed is not None)
        except KeyboardInterrupt:
            if self._limits.abandoned is not None:
                raise
            stopped = "interrupt"
        except BaseException:
            if resumed is not None:  # its figures must be those of its strategies
                resumed.record_outcome(self._outcome(engine, "interrupt"))
            raise
        outcome = self._outcome(engine, stopped)
        if resumed is None:
            return Solution(self._spot, engine, outcome)
        resumed.record_outcome(outcome)
        return resumed

    def _outcome(self, engine: Engine, stopped: Stop) -> Outcome:
        found, (first, last) = self._look(engine), self._ev(engine)
        if found <= self._limits.target and stopped != "interrupt":
            stopped = "target"
        pot = self._spot.pot
        return Outcome((pot * first, pot * last), found, stopped, self._limits.target)


Task: TypeAlias = tuple[Spot, Form] | Solution


def _solve_one(
    limits: _Limits,
    then: Callable[[Solution], Any] | None,
    task: Task,
    pool: Pool = None,
    progress: Progress | None = None,
) -> Any:
    if isinstance(task, Solution):
        solution = _Run(task.spot, limits, pool, progress).go(task.engine, task)
    else:
        spot, form = task
        run = _Run(spot, limits, pool, progress)
        solution = run.go(run.start(form))
    return solution if then is None else then(solution)


def _solve_many(
    limits: _Limits,
    then: Callable[[Solution], Any] | None,
    tasks: list[Task],
    executor: Executor | None,
    progress: Progress | None,
) -> list[Any]:
    workers = Workers(executor)
    sizes = sorted([task[1].memory for task in tasks if isinstance(task, tuple)], reverse=True)
    if then is None:
        advice = ": with then=, each solution is let go as soon as it has been used"
        check_fits(f"keeping these {len(tasks):,} solutions", sum(sizes), advice=advice)
    elif not workers.remote:
        at_once = sizes[: workers.count()]
        check_fits(f"solving {len(at_once)} at once", sum(at_once), advice=": use fewer workers")
    abandoned = Event()
    if executor is None or isinstance(executor, ThreadPoolExecutor):
        limits = replace(limits, abandoned=abandoned)
    found = []
    try:
        with closing(run_chunks(partial(_solve_one, limits, then), tasks, executor)) as results:
            for result in results:
                found.append(result)
                if progress is not None:
                    progress(len(found), len(tasks))
    finally:
        abandoned.set()
    return found


def _task(spot: Any, exact: Exact, memory: int | None) -> Task:
    if isinstance(spot, Spot):
        return spot, choose_form(spot.new_game(), exact, memory)
    if not isinstance(spot, Solution):
        raise TypeError(f"solve takes a pineapple.Spot or Solution, or a list, not {show(spot)}")
    if exact not in ("auto", spot.exact) and spot.spot.new_game().discard is not None:
        raise PokerError(f"this solution was begun with exact={spot.exact}, and goes on so")
    return spot


@overload
def solve(
    spot: Spot | Solution,
    target: float = ...,
    exact: Exact = ...,
    executor: Executor | None = ...,
    progress: Progress | None = ...,
    *,
    seconds: float | None = ...,
    iterations: int | None = ...,
    memory: int | None = ...,
) -> Solution: ...
@overload
def solve(
    spot: Sequence[Spot | Solution],
    target: float = ...,
    exact: Exact = ...,
    executor: Executor | None = ...,
    progress: Progress | None = ...,
    *,
    seconds: float | None = ...,
    iterations: int | None = ...,
    memory: int | None = ...,
) -> list[Solution]: ...
@overload
def solve(
    spot: Sequence[Spot | Solution],
    target: float = ...,
    exact: Exact = ...,
    executor: Executor | None = ...,
    progress: Progress | None = ...,
    *,
    seconds: float | None = ...,
    iterations: int | None = ...,
    memory: int | None = ...,
    then: Callable[[Solution], Result],
) -> list[Result]: ...
def solve(
    spot: Spot | Solution | Sequence[Spot | Solution],
    target: float = 0.005,
    exact: Exact = "auto",
    executor: Executor | None = None,
    progress: Progress | None = None,
    *,
    seconds: float | None = None,
    iterations: int | None = None,
    memory: int | None = None,
    then: Callable[[Solution], Any] | None = None,
) -> Any:
    """Equilibrium play for a spot, until it is exploitable for at most ``target`` of the pot.

    It also stops, with what it has, after ``seconds`` or ``iterations``, or at Ctrl-C. A
    ``Solution`` goes on where it stopped. ``exact`` is whether play may depend on the discarded
    card: ``"auto"`` chooses by ``memory``, the most bytes to take, and never by what is free. A
    spot that does not fit is a ``LimitError``. A list of spots gives a list of solutions, or of
    what ``then`` makes of each.
    """
    if not isinstance(exact, bool) and not (isinstance(exact, str) and exact == "auto"):
        raise PokerError(f"exact must be True, False or 'auto', not {show(exact)}")
    for name, function in ("progress", progress), ("then", then):
        if function is not None and not callable(function):
            raise TypeError(f"{name} must be a function, not {show(function)}")
    limits = _Limits(
        target=check_number("target", target, 1),
        seconds=inf if seconds is None else check_number("seconds", seconds, 10**9),
        iterations=MAX_ITERATIONS
        if iterations is None
        else whole("iterations", iterations, 0, MAX_ITERATIONS),
    )
    memory = None if memory is None else whole("memory", memory, 1, 1 << 60)
    executor = None if executor is None else check_executor(executor)
    if isinstance(spot, Spot | Solution | str) or not hasattr(spot, "__iter__"):
        pool = executor if isinstance(executor, ThreadPoolExecutor) else None
        return _solve_one(limits, then, _task(spot, exact, memory), pool, progress)
    spots = at_most("spots", spot, MAX_SPOTS)
    resumed = [id(one) for one in spots if isinstance(one, Solution)]
    if len(set(resumed)) < len(resumed):
        raise PokerError("a solution is in the list twice")
    tasks = [_task(one, exact, memory) for one in spots]
    return _solve_many(limits, then, tasks, executor, progress)
