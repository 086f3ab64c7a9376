"""Where a review runs by default: in this process, and on every core once it proves long."""

from __future__ import annotations

import time
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import ExitStack
from functools import cached_property
from typing import Any, TypeVar

from poker_fast.cli.commands._simulate_workers import executor_for

Result = TypeVar("Result")

_SECONDS_ALONE = 2.0  # a few times what it takes to start a worker


class SlowStart(Executor):
    """Runs tasks at once until they have taken a while, and the rest in a process for each core.

    The ``stack`` shuts those processes down.
    """

    def __init__(self, stack: ExitStack) -> None:
        self._stack, self._spent = stack, 0.0

    @cached_property
    def _pool(self) -> Executor | None:
        return self._stack.enter_context(executor_for(False, 0, None))

    def submit(
        self, task: Callable[..., Result], /, *arguments: Any, **keywords: Any
    ) -> Future[Result]:
        if self._spent >= _SECONDS_ALONE and self._pool:
            return self._pool.submit(task, *arguments, **keywords)
        began, future = time.process_time(), Future[Result]()
        future.set_result(task(*arguments, **keywords))
        self._spent += time.process_time() - began
        return future
