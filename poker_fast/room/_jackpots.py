"""A progressive's meter, and the Caribbean tables that share it."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from poker_fast.caribbean import Meter
    from poker_fast.room._table import LiveTable
    from poker_fast.room._unit_of_work import UnitOfWork


class Jackpot:
    """A meter with a row of its own. ``tables`` are told when it moves."""

    def __init__(self, unit: UnitOfWork, name: str, meter: Meter) -> None:
        self._unit, self.name, self.meter = unit, name, meter
        self.tables: dict[LiveTable, None] = {}
        self._announced = meter.reading

    def store(self, mover: LiveTable) -> None:
        """Queues the meter. Any change is announced at the tables other than the ``mover``."""
        self._unit.write("meter", self.name, self.meter.to_json())
        if self.meter.reading != self._announced:
            self._announced = self.meter.reading
            for table in self.tables:
                if table is not mover:
                    table.announce("meter", meter=self._announced)
