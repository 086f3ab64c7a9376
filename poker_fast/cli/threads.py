"""The ``--workers`` option."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from poker_fast._support.checks import check_int
from poker_fast._support.chunks import usable_cores

if TYPE_CHECKING:
    from concurrent.futures import Executor

Workers = Annotated[int, typer.Option(help="Threads to use; 0 is one for each core.")]
_MAX_WORKERS = 1024


def worker_count(workers: int) -> int:
    """Returns how many workers ``--workers`` asks for, where 0 means one for each core."""
    return check_int("--workers", workers, 0, _MAX_WORKERS) or usable_cores()


@contextmanager
def thread_pool(workers: int) -> Iterator[Executor | None]:
    """Yields a pool for an ``executor=`` argument, or ``None`` if one thread is enough."""
    count = worker_count(workers)
    if count == 1:
        yield None
        return
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(count) as pool:
        yield pool
