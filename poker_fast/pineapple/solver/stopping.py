"""Iterating until the strategies are good enough, or it is time to stop."""

from __future__ import annotations

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from threading import Event
from typing import Literal, TypeAlias, TypeVar

from poker_fast._support.chunks import Progress

Result = TypeVar("Result")
Stop: TypeAlias = Literal["target", "seconds", "iterations", "interrupt", "stalled"]

MAX_ITERATIONS = 10**9
_STALL = 0.9  # of what the exploitability was, a span of iterations ago


@dataclass(frozen=True, kw_only=True)
class Limits:
    """What the caller asked for. Each kind of spot has its own defaults for what is ``None``."""

    target: float | None
    seconds: float
    iterations: int | None
    abandoned: Event | None = None


class Run(ABC):
    """One call's work on one spot. Measuring is dear, so it is done only when the target may have
    been reached. That depends on the iterations alone, never on the clock."""

    first_look = 12
    fall = 1.9  # the exploitability falls about as this power of the iterations, at best
    least_step = 20  # between two looks come at least one in so many of the iterations so far
    leap = 2  # and at most about so many times as many
    floor = 0.0  # an exploitability this small is lost in the rounding
    settled = 100  # iterations, before which a slow spell means nothing
    span = 4  # the run has stalled if so many times the iterations gained next to nothing

    def __init__(self, limits: Limits, usual_target: float, progress: Progress | None) -> None:
        self.target = usual_target if limits.target is None else limits.target
        self.most = MAX_ITERATIONS if limits.iterations is None else limits.iterations
        self._abandoned, self._progress = limits.abandoned, progress
        self._deadline = time.monotonic() + limits.seconds
        self._looks: dict[int, float] = {}

    @property
    @abstractmethod
    def iterations(self) -> int:
        """Those of all the runs on this spot."""

    @abstractmethod
    def iterate(self) -> None:
        """Does one iteration."""

    @abstractmethod
    def measure(self) -> float:
        """Returns the exploitability, or as much as it may be."""

    def cut_short(self) -> Stop | None:
        """Returns ``"seconds"`` once the time is up."""
        if self._abandoned is not None and self._abandoned.is_set():
            raise KeyboardInterrupt
        return "seconds" if time.monotonic() >= self._deadline else None

    def look(self) -> float:
        """Returns what ``measure`` gives after these iterations."""
        if self.iterations not in self._looks:
            self._looks[self.iterations] = self.measure()
        return self._looks[self.iterations]

    def _stalled(self) -> bool:
        then = self.iterations // self.span
        earlier = [found for iterations, found in self._looks.items() if iterations <= then]
        settled = self.iterations >= self.settled and bool(earlier)
        return settled and min(self._looks.values()) >= _STALL * min(earlier)

    def _improve(self, resumed: bool) -> Stop:
        first, target = self.iterations, self.target
        last = min(first + self.most, MAX_ITERATIONS)
        due = first if resumed else self.first_look
        hoped = 4 * self.first_look
        while True:
            if self.iterations >= due:
                found, done = self.look(), max(self.iterations, 1)
                if found <= target:
                    return "target"
                if found <= self.floor or self._stalled():
                    return "stalled"
                hoped = ceil(done * min(found / (target or 1e-12), 1e12) ** (1 / self.fall))
                soonest = done + 1 + done // self.least_step
                due = min(max(hoped, soonest), self.leap * done + self.first_look)
            if self.iterations >= last:
                return "iterations"
            if stop := self.cut_short():
                return stop
            self.iterate()
            if self._progress is not None:
                self._progress(self.iterations - first, min(max(hoped, due), last) - first)

    def go(self, record: Callable[[Stop], Result], resumed: bool) -> Result:
        """Iterates, and then measures and records what it has, however it stopped."""
        try:
            stopped = self._improve(resumed)
        except KeyboardInterrupt:
            if self._abandoned is not None:
                raise
            stopped = "interrupt"
        except BaseException:
            if resumed:  # its figures must be those of its strategies
                record("interrupt")
            raise
        return record(
            "target" if stopped != "interrupt" and self.look() <= self.target else stopped
        )
