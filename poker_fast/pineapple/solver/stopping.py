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

    first_check = 12
    convergence_rate = (
        1.9  # the exploitability falls about as this power of the iterations, at best
    )
    least_gap_divisor = (
        20  # between two looks come at least one in so many of the iterations so far
    )
    most_gap_factor = 2  # and at most about so many times as many
    floor = 0.0  # an exploitability this small is lost in the rounding
    least_to_stall = 100  # iterations, before which a slow spell means nothing
    stall_factor = 4  # the run has stalled if so many times the iterations gained next to nothing

    def __init__(self, limits: Limits, usual_target: float, progress: Progress | None) -> None:
        self.target = usual_target if limits.target is None else limits.target
        self.most_iterations = MAX_ITERATIONS if limits.iterations is None else limits.iterations
        self._abandoned, self._progress = limits.abandoned, progress
        self._deadline = time.monotonic() + limits.seconds
        self._measurements: dict[int, float] = {}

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

    def exploitability(self) -> float:
        """Returns what ``measure`` gives after these iterations."""
        if self.iterations not in self._measurements:
            self._measurements[self.iterations] = self.measure()
        return self._measurements[self.iterations]

    def _stalled(self) -> bool:
        then = self.iterations // self.stall_factor
        earlier = [found for iterations, found in self._measurements.items() if iterations <= then]
        least_to_stall = self.iterations >= self.least_to_stall and bool(earlier)
        return least_to_stall and min(self._measurements.values()) >= _STALL * min(earlier)

    def _iterate_until_stop(self, resumed: bool) -> Stop:
        first, target = self.iterations, self.target
        last = min(first + self.most_iterations, MAX_ITERATIONS)
        due = first if resumed else self.first_check
        predicted = 4 * self.first_check
        while True:
            if self.iterations >= due:
                found, done = self.exploitability(), max(self.iterations, 1)
                if found <= target:
                    return "target"
                if found <= self.floor or self._stalled():
                    return "stalled"
                predicted = ceil(
                    done * min(found / (target or 1e-12), 1e12) ** (1 / self.convergence_rate)
                )
                soonest = done + 1 + done // self.least_gap_divisor
                due = min(max(predicted, soonest), self.most_gap_factor * done + self.first_check)
            if self.iterations >= last:
                return "iterations"
            if stop := self.cut_short():
                return stop
            self.iterate()
            if self._progress is not None:
                self._progress(self.iterations - first, min(max(predicted, due), last) - first)

    def run_to_end(self, record: Callable[[Stop], Result], resumed: bool) -> Result:
        """Iterates, and then measures and records what it has, however it stopped."""
        try:
            stopped = self._iterate_until_stop(resumed)
        except KeyboardInterrupt:
            if self._abandoned is not None:
                raise
            stopped = "interrupt"
        except BaseException:
            if resumed:  # its figures must be those of its strategies
                record("interrupt")
            raise
        return record(
            "target" if stopped != "interrupt" and self.exploitability() <= self.target else stopped
        )
