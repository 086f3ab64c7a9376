"""The outer loop of both solvers: iterate, measure the exploitability now and then, and stop.

Measuring costs as much as an iteration or more, so ``Run`` predicts when the target may be reached
and measures only then. The prediction depends on the iterations alone and never on the clock, so a
solve is the same on every machine. Each solver's ``running`` module has a subclass.
"""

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
_STALL = 0.9  # a run has stalled if the exploitability is still this share of an earlier one


@dataclass(frozen=True, kw_only=True)
class Limits:
    """When the caller wants a run to stop. Each solver has its own defaults for what is ``None``.

    ``abandoned`` is set when the list of spots that this one belongs to is given up.
    """

    target: float | None
    seconds: float
    iterations: int | None
    abandoned: Event | None = None


class Run(ABC):
    """One call's work on one spot.

    Attributes:
        first_check: The number of iterations before the first measurement.
        convergence_rate: At best, the exploitability falls as this power of the iterations.
        least_gap_divisor: The iterations between two measurements are at least those so far,
            divided by this.
        most_gap_factor: The next measurement comes by about this many times the iterations so far.
        floor: An exploitability this small is lost in the rounding.
        least_to_stall: The number of iterations before which slow progress means nothing.
        stall_factor: A run has stalled if this many times the iterations gained under a tenth.
    """

    first_check = 12
    convergence_rate = 1.9
    least_gap_divisor = 20
    most_gap_factor = 2
    floor = 0.0
    least_to_stall = 100
    stall_factor = 4

    def __init__(self, limits: Limits, usual_target: float, progress: Progress | None) -> None:
        self.target = usual_target if limits.target is None else limits.target
        self.most_iterations = MAX_ITERATIONS if limits.iterations is None else limits.iterations
        self._abandoned, self._progress = limits.abandoned, progress
        self._deadline = time.monotonic() + limits.seconds
        self._measurements: dict[int, float] = {}

    @property
    @abstractmethod
    def iterations(self) -> int:
        """Returns the number of iterations in all the runs on this spot."""

    @abstractmethod
    def iterate(self) -> None:
        """Does one iteration."""

    @abstractmethod
    def measure(self) -> float:
        """Returns the exploitability, or the top of its range if it is sampled."""

    def cut_short(self) -> Stop | None:
        """Returns ``"seconds"`` once the time is up. An abandoned run raises as Ctrl-C does."""
        if self._abandoned is not None and self._abandoned.is_set():
            raise KeyboardInterrupt
        return "seconds" if time.monotonic() >= self._deadline else None

    def exploitability(self) -> float:
        """Returns what ``measure`` gives after these iterations, and measures it only once."""
        if self.iterations not in self._measurements:
            self._measurements[self.iterations] = self.measure()
        return self._measurements[self.iterations]

    def _stalled(self) -> bool:
        then = self.iterations // self.stall_factor
        earlier = [found for iterations, found in self._measurements.items() if iterations <= then]
        can_tell = self.iterations >= self.least_to_stall and bool(earlier)
        return can_tell and min(self._measurements.values()) >= _STALL * min(earlier)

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
        """Iterates until it must stop, and returns what ``record`` makes of the result."""
        try:
            stopped = self._iterate_until_stop(resumed)
        except KeyboardInterrupt:
            if self._abandoned is not None:
                raise
            stopped = "interrupt"
        except BaseException:
            if resumed:  # the caller's solution has changed in place, so it needs new figures
                record("interrupt")
            raise
        return record(
            "target" if stopped != "interrupt" and self.exploitability() <= self.target else stopped
        )
