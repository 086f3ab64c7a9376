"""``solve``, the entry to both solvers, for one spot or for a list of them.

This module checks the arguments and spreads the work. A ``Spot`` goes to the package ``solver``,
and a ``Preflop`` to the package ``preflop``.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from functools import partial
from math import inf
from threading import Event
from typing import Any, TypeAlias, TypeVar, overload

from poker_fast._support.checks import check_int, check_list, check_seed, short_repr
from poker_fast._support.chunks import Progress, Workers, check_executor, run_chunks
from poker_fast.errors import PokerError
from poker_fast.pineapple.preflop.running import NewPreflop, preflop_task, run_preflop
from poker_fast.pineapple.preflop.solution import PreflopSolution
from poker_fast.pineapple.preflop.spot import Preflop
from poker_fast.pineapple.solver.amounts import check_number
from poker_fast.pineapple.solver.cfr import Pool
from poker_fast.pineapple.solver.memory import check_fits
from poker_fast.pineapple.solver.running import Exact, NewSpot, run_spot, spot_task
from poker_fast.pineapple.solver.solution import Solution
from poker_fast.pineapple.solver.spot import Spot
from poker_fast.pineapple.solver.stopping import MAX_ITERATIONS, Limits

Result = TypeVar("Result")
Solvable: TypeAlias = Spot | Solution | Preflop | PreflopSolution
Task: TypeAlias = NewSpot | Solution | NewPreflop | PreflopSolution

MAX_SPOTS = 25_000


def _solve_one(
    limits: Limits,
    then: Callable[[Any], Any] | None,
    task: Task,
    pool: Pool = None,
    progress: Progress | None = None,
) -> Any:
    solution: Solution | PreflopSolution
    if isinstance(task, NewSpot | Solution):
        solution = run_spot(task, limits, pool, progress)
    else:
        solution = run_preflop(task, limits, pool, progress)
    return solution if then is None else then(solution)


def _solve_many(
    limits: Limits,
    then: Callable[[Any], Any] | None,
    tasks: list[Task],
    executor: Executor | None,
    progress: Progress | None,
) -> list[Any]:
    workers = Workers(executor)
    sizes = sorted([task.memory for task in tasks if isinstance(task, tuple)], reverse=True)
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


def _task(spot: Any, exact: Exact, memory: int | None, seed: int | None) -> Task:
    if isinstance(spot, Spot | Solution):
        if seed is not None:
            raise PokerError("seed= is for a Preflop: after the flop, nothing is sampled")
        return spot_task(spot, exact, memory)
    if not isinstance(spot, Preflop | PreflopSolution):
        raise TypeError(
            "solve takes a pineapple.Spot or Solution, a Preflop or its solution, or a list, "
            f"not {short_repr(spot)}"
        )
    if exact != "auto":
        raise PokerError("exact= is for a Spot: in a Preflop, the discard is by the policy")
    return preflop_task(spot, memory, seed)


@overload
def solve(
    spot: Spot | Solution,
    target: float | None = ...,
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
    spot: Preflop | PreflopSolution,
    target: float | None = ...,
    exact: Exact = ...,
    executor: Executor | None = ...,
    progress: Progress | None = ...,
    *,
    seconds: float | None = ...,
    iterations: int | None = ...,
    memory: int | None = ...,
    seed: int = ...,
) -> PreflopSolution: ...
@overload
def solve(
    spot: Sequence[Spot | Solution],
    target: float | None = ...,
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
    spot: Sequence[Preflop | PreflopSolution],
    target: float | None = ...,
    exact: Exact = ...,
    executor: Executor | None = ...,
    progress: Progress | None = ...,
    *,
    seconds: float | None = ...,
    iterations: int | None = ...,
    memory: int | None = ...,
    seed: int = ...,
) -> list[PreflopSolution]: ...
@overload
def solve(
    spot: Sequence[Spot | Solution],
    target: float | None = ...,
    exact: Exact = ...,
    executor: Executor | None = ...,
    progress: Progress | None = ...,
    *,
    seconds: float | None = ...,
    iterations: int | None = ...,
    memory: int | None = ...,
    then: Callable[[Solution], Result],
) -> list[Result]: ...
@overload
def solve(
    spot: Sequence[Preflop | PreflopSolution],
    target: float | None = ...,
    exact: Exact = ...,
    executor: Executor | None = ...,
    progress: Progress | None = ...,
    *,
    seconds: float | None = ...,
    iterations: int | None = ...,
    memory: int | None = ...,
    seed: int = ...,
    then: Callable[[PreflopSolution], Result],
) -> list[Result]: ...
def solve(
    spot: Solvable | Sequence[Solvable],
    target: float | None = None,
    exact: Exact = "auto",
    executor: Executor | None = None,
    progress: Progress | None = None,
    *,
    seconds: float | None = None,
    iterations: int | None = None,
    memory: int | None = None,
    seed: int | None = None,
    then: Callable[[Any], Any] | None = None,
) -> Any:
    """Finds equilibrium play for a ``Spot`` or a ``Preflop``, or for each of a list.

    It stops at the target, after ``seconds`` or ``iterations``, at Ctrl-C, or when it makes no more
    progress. However it stops, it measures and returns what it has.

    Args:
        spot: What to solve. A solution goes on from where it stopped, and is changed in place.
        target: The exploitability to reach. For a ``Spot`` it is a share of the pot, by default
            0.005. For a ``Preflop`` it is in big blinds, or with prizes in hundredths of their sum.
        exact: Whether the betting in a ``Spot`` may depend on the discarded card. ``"auto"``
            chooses by ``memory``, and never by what is free.
        executor: Where to run. One spot is spread only over a ``ThreadPoolExecutor``, and a list
            over any executor.
        progress: Is called with the work done and an estimate of the total.
        seconds: The most time to spend iterating on each spot.
        iterations: The most iterations to do on each spot in this call.
        memory: The most bytes that each spot may take.
        seed: Fixes the sampled deals of a ``Preflop``. The default is 0.
        then: Is called with each solution where it was solved, and only its result is kept.

    Returns:
        A ``Solution`` or a ``PreflopSolution``, or what ``then`` made of it. A list gives a list.

    Raises:
        LimitError: A spot does not fit in ``memory``, or in the memory that is free.
        PokerError: An argument is out of range, or does not apply to this kind of spot.

    Example:
        >>> from poker_fast import pineapple
        >>> spot = pineapple.Spot(
        ...     board="2c2d7h8sJs",
        ...     ranges=["AA,43s,53s,54s", "KK"],
        ...     pot=100,
        ...     stack=500,
        ...     bets={"first": "100%"},
        ... )
        >>> solution = pineapple.solve(spot, target=0.0002)
        >>> round(solution.node("bet 100").frequencies["call"], 1)
        0.5
    """
    if not isinstance(exact, bool) and not (isinstance(exact, str) and exact == "auto"):
        raise PokerError(f"exact must be True, False or 'auto', not {short_repr(exact)}")
    for name, function in ("progress", progress), ("then", then):
        if function is not None and not callable(function):
            raise TypeError(f"{name} must be a function, not {short_repr(function)}")
    limits = Limits(
        target=None if target is None else check_number("target", target, 1),
        seconds=inf if seconds is None else check_number("seconds", seconds, 10**9),
        iterations=None
        if iterations is None
        else check_int("iterations", iterations, 0, MAX_ITERATIONS),
    )
    memory = None if memory is None else check_int("memory", memory, 1, 1 << 60)
    seed = None if seed is None else check_seed(seed)
    executor = None if executor is None else check_executor(executor)
    if isinstance(spot, str) or not hasattr(spot, "__iter__"):
        pool = executor if isinstance(executor, ThreadPoolExecutor) else None
        return _solve_one(limits, then, _task(spot, exact, memory, seed), pool, progress)
    spots = check_list("spots", spot, MAX_SPOTS)
    resumed = [id(one) for one in spots if isinstance(one, Solution | PreflopSolution)]
    if len(set(resumed)) < len(resumed):
        raise PokerError("a solution is in the list twice")
    tasks = [_task(one, exact, memory, seed) for one in spots]
    return _solve_many(limits, then, tasks, executor, progress)
