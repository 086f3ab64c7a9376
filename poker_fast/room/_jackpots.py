"""A progressive jackpot of Caribbean Stud, which several tables of a room may share.

The game's own ``Meter`` does the counting. This module adds its name, and the list of tables that
must tell their players when it moves. It stands apart from ``StudTable`` because the unit of work,
which lies below the tables, keeps the room's jackpots.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from poker_fast.caribbean import Meter


class Jackpot:
    """A named meter. ``tables`` maps each table's name to a function that takes a new reading."""

    def __init__(self, name: str, meter: Meter) -> None:
        self.name, self.meter = name, meter
        self.tables: dict[str, Callable[[int], None]] = {}
        self._announced = meter.reading

    def announce(self, mover: str) -> None:
        """Tells the tables of any change, except the ``mover``, whose own events have it."""
        if self.meter.reading != self._announced:
            self._announced = self.meter.reading
            for table, notify in self.tables.items():
                if table != mover:
                    notify(self._announced)
