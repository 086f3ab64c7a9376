"""Reads a room's open tables, meters and unfinished tournaments from the ledger."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from poker_fast._support.stored import load_state
from poker_fast.ledger import Entry
from poker_fast.room._admission import Limits
from poker_fast.room._cash_games import CASH_TABLES
from poker_fast.room._clock import Pace
from poker_fast.room._jackpots import Jackpot
from poker_fast.room._seatings import read_seating
from poker_fast.room._table import KIND, VERSION, LiveTable
from poker_fast.room._unit_of_work import UnitOfWork


def _table(
    unit: UnitOfWork, name: str, state: Mapping[str, Any], feed: str
) -> tuple[LiveTable, Entry | None]:
    """Returns a table that is yet to be restored, and its last hand."""
    row = unit.row_name("table", name)
    entry = unit.ledger.table(row).entry if state["seating"]["names"] else None
    seating = read_seating(state["seating"], entry.hand() if entry else None, VERSION)
    pace, limits = Pace(**state["pace"]), Limits(**state["limits"])
    return CASH_TABLES[seating.game.name](unit, name, seating, pace, limits, feed), entry


def load(unit: UnitOfWork, *, restart: bool) -> None:
    """Fills a new unit of work. After a ``restart`` the clocks begin again."""
    for name, text in unit.read_all("meter").items():
        from poker_fast.caribbean import Meter

        unit.jackpots[name] = Jackpot(unit, name, Meter.from_json(text))
    feeds = unit.read_all("feed")
    for name, text in unit.read_all("table").items():
        with load_state(KIND, VERSION, text) as state:
            table, entry = _table(unit, name, state, feeds[name])
            table.restore(state, entry, restart=restart)
