"""What falls due when. The caller brings the time."""

from __future__ import annotations

import heapq
from numbers import Real

from poker_fast._support.checks import show
from poker_fast.errors import PokerError

MAX_SECONDS = 10**12


def check_seconds(name: str, value: object) -> float:
    """A time, or a length of time."""
    if type(value) not in (int, float) and (isinstance(value, bool) or not isinstance(value, Real)):
        raise TypeError(f"{name} must be a number of seconds, not {show(value)}")
    if not 0 <= value <= MAX_SECONDS:  # type: ignore[operator]
        raise PokerError(f"{name} must be from 0 to {MAX_SECONDS:,} seconds, not {show(value)}")
    return float(value)  # type: ignore[arg-type]


class Alarms:
    """At most one time for each table. No call looks at all the tables."""

    def __init__(self) -> None:
        self._due: dict[str, float] = {}
        self._heap: list[tuple[float, str]] = []  # with those since changed, which are passed over

    def set(self, table: str, time: float | None) -> None:
        """Replaces a table's alarm, or with ``None`` removes it."""
        if time is None:
            self._due.pop(table, None)
        elif self._due.get(table) != time:
            self._due[table] = time
            heapq.heappush(self._heap, (time, table))
            if len(self._heap) > 4 * len(self._due) + 64:
                self._heap = sorted((due, name) for name, due in self._due.items())

    def next(self) -> float | None:
        """The earliest time."""
        heap = self._heap
        while heap and self._due.get(heap[0][1]) != heap[0][0]:
            heapq.heappop(heap)
        return heap[0][0] if heap else None

    def take(self, now: float) -> list[str]:
        """The tables whose time has come, earliest first. Their alarms are removed."""
        tables = []
        while (time := self.next()) is not None and time <= now:
            tables.append(heapq.heappop(self._heap)[1])
            del self._due[tables[-1]]
        return tables
