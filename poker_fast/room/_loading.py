"""Builds a room's open tables, meters and unfinished tournaments from their rows in the ledger.

This runs when a ``Room`` is made, and again whenever a failed call has left memory different from
the ledger. It is the reverse of the ``store`` methods of the tables and tournaments.
"""

from __future__ import annotations

from poker_fast._support.stored import load_state
from poker_fast.room._admission import Limits
from poker_fast.room._cash_games import CASH_TABLES
from poker_fast.room._clock import Pace
from poker_fast.room._jackpots import Jackpot
from poker_fast.room._live_table import KIND, VERSION
from poker_fast.room._seatings import read_seating
from poker_fast.room._unit_of_work import UnitOfWork
from poker_fast.room._unreadable import set_aside_if_unreadable
from poker_fast.room.tournaments.loading import StoredTable, load_tournaments


def load(unit: UnitOfWork, *, restart: bool) -> None:
    """Fills a new unit of work with the room's tables, meters and tournaments.

    ``restart`` is true for a new ``Room``, whose shot clocks begin again. It is false for a room
    that is read again after a failure, whose deadlines stand.
    """
    for name, text in unit.read_all("meter").items():
        from poker_fast.caribbean import Meter

        unit.jackpots[name] = Jackpot(name, Meter.from_json(text))
    feeds = unit.read_all("feed")
    tournaments: dict[str, dict[int, StoredTable]] = {}
    for name, text in unit.read_all("table").items():
        with set_aside_if_unreadable(unit, "table", name), load_state(KIND, VERSION, text) as state:
            row = unit.row_name("table", name)
            entry = unit.ledger.table(row).entry if state["seating"]["names"] else None
            seating = read_seating(state["seating"], entry.hand() if entry else None, VERSION)
            if "tournament" in state:
                stored = StoredTable(state, seating, entry, feeds[name])
                tournaments.setdefault(state["tournament"], {})[state["number"]] = stored
                continue
            pace, limits = Pace(**state["pace"]), Limits(**state["limits"])
            table = CASH_TABLES[seating.game.name](unit, name, seating, pace, limits, feeds[name])
            table.restore(state, entry, restart=restart)
    load_tournaments(unit, tournaments, restart=restart)
