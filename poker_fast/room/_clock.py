"""A table's timings, and the alarms that tell ``Room.tick`` what has fallen due.

Nothing in a room reads a clock. Every time here is a number of seconds that came from the caller.
"""

from __future__ import annotations

import heapq
from dataclasses import dataclass
from numbers import Real

from poker_fast._support.checks import short_repr
from poker_fast.errors import PokerError

MAX_SECONDS = 10**12


def check_seconds(name: str, value: object) -> float:
    """Returns a time or a length of time as a float, if it is a number within the limits."""
    if type(value) not in (int, float) and (isinstance(value, bool) or not isinstance(value, Real)):
        raise TypeError(f"{name} must be a number of seconds, not {short_repr(value)}")
    if not 0 <= value <= MAX_SECONDS:  # type: ignore[operator]
        raise PokerError(
            f"{name} must be from 0 to {MAX_SECONDS:,} seconds, not {short_repr(value)}"
        )
    return float(value)  # type: ignore[arg-type]


@dataclass(frozen=True, kw_only=True)
class Pace:
    """A table's timings, in seconds.

    ``clock`` is for each decision, and ``None`` is no limit. ``time_bank`` is what each player has
    beyond that, ``pause`` comes between hands, and a bot waits ``bot_seconds`` before it acts.
    The pause grows by ``runout_seconds`` for each street that is dealt after the last action, so
    that a client has time to show an all-in.
    """

    clock: float | None
    pause: float
    time_bank: float = 0
    bot_seconds: float = 0
    runout_seconds: float = 0

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if name != "clock" or value is not None:
                object.__setattr__(self, name, check_seconds(name, value))


class Alarms:
    """A priority queue of times, with at most one for each key.

    A room has one alarm for each table and tournament, so ``tick`` visits only those that are due.
    """

    def __init__(self) -> None:
        self._due: dict[str, float] = {}
        self._heap: list[tuple[float, str]] = []  # outdated alarms stay until they surface

    def set(self, key: str, time: float | None) -> None:
        """Replaces an alarm, or with ``None`` removes it."""
        if time is None:
            self._due.pop(key, None)
        elif self._due.get(key) != time:
            self._due[key] = time
            heapq.heappush(self._heap, (time, key))
            if len(self._heap) > 4 * len(self._due) + 64:
                self._heap = sorted((due, name) for name, due in self._due.items())

    def next(self) -> float | None:
        """Returns the earliest time."""
        heap = self._heap
        while heap and self._due.get(heap[0][1]) != heap[0][0]:
            heapq.heappop(heap)
        return heap[0][0] if heap else None

    def take(self, now: float) -> list[str]:
        """Removes the alarms whose time has come, and returns their keys, earliest first."""
        keys = []
        while (time := self.next()) is not None and time <= now:
            keys.append(heapq.heappop(self._heap)[1])
            del self._due[keys[-1]]
        return keys
