"""Where a simulation runs: this machine's cores, or a Dask cluster."""

from __future__ import annotations

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import (
    BrokenExecutor,
    CancelledError,
    Executor,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from contextlib import contextmanager
from multiprocessing.connection import wait
from typing import Any

from poker_fast._support.checks import short_repr
from poker_fast._support.installing import needs_extra
from poker_fast.cli.threads import worker_count
from poker_fast.errors import PokerError

_MAX_WINDOWS_PROCESSES = 61
_CONNECT_SECONDS = 10
_GRACE_SECONDS = 1


def _serve_parent() -> None:
    """Sets up a worker process to ignore Ctrl-C, and to exit when its parent ends or is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent: Any = multiprocessing.parent_process()
    threading.Thread(target=lambda: (parent.join(), os._exit(1)), daemon=True).start()


class _Pool(ProcessPoolExecutor):
    if sys.platform != "win32":

        def submit(self, *arguments: Any, **keywords: Any) -> Any:
            # A worker starts here, and inherits the mask: so Ctrl-C cannot kill it as it starts.
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            try:
                return super().submit(*arguments, **keywords)
            finally:
                signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _processes(count: int) -> Iterator[Executor]:
    count = min(count, _MAX_WINDOWS_PROCESSES) if sys.platform == "win32" else count
    others = set(multiprocessing.active_children())
    pool = _Pool(count, multiprocessing.get_context("spawn"), _serve_parent)
    try:
        yield pool
    except BaseException:
        # A stuck strategy must not hold up the exit. But Python 3.11's pool hangs if a worker dies
        # while it still lists cancelled tasks, so it first gets a moment to drop those.
        workers = set(multiprocessing.active_children()) - others
        pool.shutdown(wait=False, cancel_futures=True)
        deadline = time.monotonic() + _GRACE_SECONDS
        for worker in workers:
            if not wait([worker.sentinel], max(deadline - time.monotonic(), 0)):
                worker.kill()
        raise
    pool.shutdown()


@contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise PokerError(needs_extra("--scheduler", "dask")) from None
    if not address.strip():  # Dask would start a cluster of its own
        raise PokerError("--scheduler needs an address, such as tcp://127.0.0.1:8786")
    try:
        client: Any = Client(address.strip(), timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, RuntimeError, TypeError) as error:
        raise PokerError(f"cannot reach a scheduler at {short_repr(address)}: {error}") from None
    for log in ("distributed.client", "tornado.application"):  # errors get one line, below
        logging.getLogger(log).setLevel(logging.CRITICAL)
    with client:
        try:
            yield client.get_executor(pure=False)
        except KilledWorker:
            raise PokerError("a task killed each worker that it was given to") from None


@contextmanager
def executor_for(
    in_core: bool, workers: int | None, scheduler: str | None, advice: str = ""
) -> Iterator[Executor | None]:
    """Threads for hands played in the core, and processes for those played in Python."""
    if scheduler is not None and workers is not None:
        raise PokerError("give --workers or --scheduler, not both")
    count = worker_count(workers or 0)
    if scheduler is None and count == 1:
        yield None
        return
    local = ThreadPoolExecutor if in_core else _processes
    try:
        with local(count) if scheduler is None else _cluster(scheduler) as executor:
            yield executor
    except (BrokenExecutor, CancelledError):
        lost = "a worker process" if scheduler is None else "the scheduler"
        raise PokerError(f"{lost} was lost{advice}") from None
