"""A progressive's meter, and the Caribbean tables that share it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from poker_fast.caribbean import Meter


class Jackpot:
    """A named meter. ``tables`` has, by each table's name, the way to tell it a new reading."""

    def __init__(self, name: str, meter: Meter) -> None:
        self.name, self.meter = name, meter
        self.tables: dict[str, Callable[[int], None]] = {}
        self._announced = meter.reading

    def announce(self, mover: str) -> None:
        """Tells the tables of any change, except the ``mover``, whose own events have it."""
        if self.meter.reading != self._announced:
            self._announced = self.meter.reading
            for table, tell in self.tables.items():
                if table != mover:
                    tell(self._announced)
