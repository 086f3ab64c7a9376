"""Runs a big job as numbered chunks, in this thread or on any ``concurrent.futures.Executor``.

A chunk depends only on its number, and results come back in order. So a job that merges them as
integers gives one answer however it was spread, even if it stops early on what it has seen.
"""

from __future__ import annotations

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from poker_fast._support.checks import short_repr

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")

Progress: TypeAlias = Callable[[int, int], object]
"""Called in the caller's thread with the work done and the work in all."""

_IN_FLIGHT_PER_WORKER = 4
_RECOUNT_SECONDS = 2


def usable_cores() -> int:
    """Returns the number of cores that this process may run on."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def check_executor(executor: Any) -> Executor:
    """Returns the caller's executor, or that of a Dask ``Client``. Others raise ``TypeError``."""
    if not isinstance(executor, type) and callable(getattr(executor, "get_executor", None)):
        executor = executor.get_executor(pure=False)
    if isinstance(executor, type) or not callable(getattr(executor, "submit", None)):
        raise TypeError(
            f"executor must be a concurrent.futures.Executor, not {short_repr(executor)}"
        )
    return executor  # type: ignore[no-any-return]


def check_progress(progress: object) -> None:
    """Refuses a ``progress=`` that cannot be called."""
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function of (done, total), not {short_repr(progress)}")


class Workers:
    """Finds an executor's number of workers, for which ``Executor`` has no public interface."""

    def __init__(self, executor: Executor | None) -> None:
        size = 1 if executor is None else getattr(executor, "_max_workers", None)
        self._count = size if isinstance(size, int) else usable_cores()
        self._threads = getattr(getattr(executor, "_client", None), "nthreads", None)
        self._due = time.monotonic()

    @property
    def remote(self) -> bool:
        """Returns whether tasks go through a Dask scheduler."""
        return self._threads is not None

    def count(self) -> int:
        """Returns how many tasks can run at once. A cluster is asked again now and then."""
        if self._threads is not None and time.monotonic() >= self._due:
            self._count = max(sum(self._threads().values()), 1)
            self._due = time.monotonic() + _RECOUNT_SECONDS
        return self._count


def run_chunks(
    work: Callable[[Chunk], Result], chunks: Iterable[Chunk], executor: Executor | None = None
) -> Generator[Result, None, None]:
    """Yields ``work(chunk)`` for each chunk, in order, with few chunks in flight at a time.

    For processes and Dask, ``work`` and the chunks must pickle. Closing the generator cancels the
    chunks that have not started.
    """
    if executor is None:
        yield from map(work, chunks)
        return
    pool, waiting = check_executor(executor), iter(chunks)
    workers = Workers(pool)
    cluster = None
    if workers.remote:
        from poker_fast._support.clusters import Cluster  # it loads logging

        cluster = Cluster(pool, work)
    in_flight: deque[Future[Any]] = deque()

    def top_up() -> None:
        room = max(_IN_FLIGHT_PER_WORKER * workers.count() - len(in_flight), 0)
        for chunk in islice(waiting, room):
            in_flight.append(cluster.submit(chunk) if cluster else pool.submit(work, chunk))

    try:
        top_up()
        while in_flight:
            result = cluster.result(in_flight[0]) if cluster else in_flight[0].result()
            in_flight.popleft()
            top_up()
            yield result
    finally:
        for future in in_flight:
            future.cancel()
