"""Runs chunks on a Dask cluster, whose machines may lack this package or may all be lost."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import Any

from poker_fast._support.checks import printable
from poker_fast._support.release import VERSION
from poker_fast.errors import PokerError

_LOOK_SECONDS = 1
_REJOIN_SECONDS = 15  # a worker that is restarted takes a few


def _remote_functions(name: str) -> tuple[Callable[[], str | None], Callable[..., tuple[Any, ...]]]:
    """Returns the two functions that run on the cluster: a check of its release, and a task.

    They are nested and use no global, so Dask sends their code and not this module's name. A worker
    that cannot import what a task names dies silently.
    """

    def release() -> str | None:
        from importlib import import_module

        try:
            return str(import_module("poker_fast").__version__)
        except ImportError:
            return None

    def task(wanted: str, work: bytes, chunk: bytes) -> tuple[Any, ...]:
        import pickle

        from distributed import get_worker

        address = get_worker().address
        if (found := release()) != wanted:
            return address, found, None, None
        try:
            function, argument = pickle.loads(work), pickle.loads(chunk)
        except (ImportError, AttributeError) as error:
            return address, found, str(error), None
        return address, found, None, function(argument)

    task.__name__ = name  # for the dashboard
    return release, task


def _check_release(machine: str, found: str | None) -> None:
    if found != VERSION:
        has = "cannot import poker_fast" if found is None else f"has poker-fast {found}"
        raise PokerError(printable(f"{machine} {has}: install poker-fast {VERSION} there"))


def _pickled(value: object) -> bytes:
    from distributed.protocol.pickle import dumps

    return dumps(value)  # type: ignore[no-untyped-call, no-any-return]


class Cluster:
    """Runs ``work`` through Dask, after checking that every machine has this release.

    Each task checks again, because a worker may join later.
    """

    def __init__(self, executor: Any, work: Callable[[Any], Any]) -> None:
        self._executor, self._client, self._work = executor, executor._client, _pickled(work)
        release, self._task = _remote_functions(
            getattr(getattr(work, "func", work), "__name__", "task")
        )
        _check_release("the scheduler", self._client.run_on_scheduler(release))
        workers = self._client.run(release, on_error="ignore")  # one may be leaving
        for address, found in sorted(workers.items()):
            _check_release(f"the worker {address}", found)
        self._had_workers = bool(workers)
        if not workers:
            log = logging.getLogger("poker_fast")
            log.warning("poker-fast: waiting for the scheduler's first worker")

    def submit(self, chunk: object) -> Future[Any]:
        """Returns a future for ``result`` to read.

        Dask's own executor is passed over, since it fails on a result whose worker left just after
        handing it over.
        """
        options = {"pure": False, **self._executor._kwargs}
        task = self._client.submit(self._task, VERSION, self._work, _pickled(chunk), **options)

        async def fetch() -> Any:
            return await task

        future = asyncio.run_coroutine_threadsafe(fetch(), self._client.loop.asyncio_loop)
        future.add_done_callback(lambda done: done.cancelled() and task.cancel())
        return future

    def _wait_for(self, future: Future[Any]) -> None:
        last_seen = time.monotonic()
        while not wait([future], _LOOK_SECONDS).done and self._client.status != "closed":
            with suppress(OSError):  # the scheduler is lost, so Dask will cancel the future
                if self._client.status != "running" or self._client.nthreads():
                    self._had_workers, last_seen = True, time.monotonic()
                elif self._had_workers and time.monotonic() - last_seen > _REJOIN_SECONDS:
                    raise PokerError(
                        f"no worker is left, and none has joined in {_REJOIN_SECONDS} seconds"
                    )
        future.cancel()  # does nothing to one that is done

    def result(self, future: Future[Any]) -> Any:
        """Waits for a future of ``submit``, and returns what ``work`` returned."""
        self._wait_for(future)
        address, found, unloadable, value = future.result()
        self._had_workers = True
        _check_release(f"the worker {address}", found)
        if unloadable:
            raise PokerError(printable(f"the worker {address} cannot load the job: {unloadable}"))
        return value
