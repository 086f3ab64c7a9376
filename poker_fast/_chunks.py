"""Runs a big job as numbered chunks, in this thread or on any ``concurrent.futures.Executor``.

A chunk depends only on its number, and results come back in order. So a job that merges them as
integers gives one answer however it was spread, even if it stops early on what it has seen.
"""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from itertools import islice
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from poker_fast._checks import show

if TYPE_CHECKING:
    from concurrent.futures import Executor

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")

Progress: TypeAlias = Callable[[int, int], object]
"""Called in the caller's thread with the work done and the work in all."""

_IN_FLIGHT_PER_WORKER = 4


def usable_cores() -> int:
    """The cores that this process may run on."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _workers(executor: Executor) -> int:
    """``Executor`` has no public size, so this asks the standard pools and Dask in their ways."""
    client = getattr(executor, "_client", None)
    if hasattr(client, "nthreads"):
        return max(sum(client.nthreads().values()), usable_cores())  # type: ignore[union-attr]
    size = getattr(executor, "_max_workers", None)
    return size if isinstance(size, int) else usable_cores()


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
    if not callable(getattr(executor, "submit", None)):
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {show(executor)}")
    waiting = iter(chunks)
    window = _IN_FLIGHT_PER_WORKER * _workers(executor)
    flying = deque(executor.submit(work, chunk) for chunk in islice(waiting, window))
    try:
        while flying:
            result = flying[0].result()
            flying.popleft()
            flying.extend(executor.submit(work, chunk) for chunk in islice(waiting, 1))
            yield result
    finally:
        for future in flying:
            future.cancel()
