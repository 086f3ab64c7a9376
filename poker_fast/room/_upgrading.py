"""Converts a room that release 0.1 stored, in version 1 of the formats, to the present rows.

Every new ``Room`` calls ``upgrade`` before it loads. That builds each old table in memory, stores
it anew, and forgets the old rows. It does nothing to a room that has none.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from poker_fast._support.stored import load_state
from poker_fast.ledger import Snapshot
from poker_fast.room._admission import Limits
from poker_fast.room._cash_games import CASH_TABLES
from poker_fast.room._clock import Pace
from poker_fast.room._jackpots import Jackpot
from poker_fast.room._live_table import KIND, LiveTable
from poker_fast.room._seatings import read_seating
from poker_fast.room._unit_of_work import UnitOfWork
from poker_fast.room.tournaments.loading import StoredTable, upgrade_tournament
from poker_fast.seating import Seating


def upgraded_state(old: Mapping[str, Any]) -> dict[str, Any]:
    """Returns what ``LiveTable.restore`` takes, with all that is newer than ``old`` turned off."""
    return {
        "members": {name: {"house": True} for name in old["house"]},
        "paused_at": None,
        "house_seats": old["house"],
        "antes_open_since": None,
        "rest_until": 0.0,
        "failure": None,
        "play": {"collected": {}, "chosen": {}},
        "waiting": {},
        "departures": {},
        "closing": False,
        **old,
    }


def cash_table(unit: UnitOfWork, name: str, seating: Seating, pace: Pace) -> LiveTable:
    """Returns a table that keeps the limits of its seating, and lets anyone come back at once."""
    least, most = seating.terms.min_buy_in, seating.terms.max_buy_in
    limits = Limits(min_buy_in=least, max_buy_in=most, return_seconds=0)
    return CASH_TABLES[seating.game.name](unit, name, seating, pace, limits)


def _upgrade_table(
    unit: UnitOfWork, name: str, row: Snapshot, tournaments: dict[str, dict[int, StoredTable]]
) -> None:
    with load_state(KIND, 1, row.state or "") as old:
        entry = row.entry if old["seating"]["names"] else None
        seating = read_seating(old["seating"], entry.hand() if entry else None, 1)
        if "tournament" in old:
            stored = StoredTable(upgraded_state(old), seating, entry, None)
            tournaments.setdefault(old["tournament"], {})[old["number"]] = stored
            return
        for player in old.get("leaving", ()):
            seating.leave_after_hand(player)
        table = cash_table(unit, name, seating, Pace(**old["pace"]))
        table.restore(
            upgraded_state({"meter": None, "bomb_pot": None, **old}), entry, restart=False
        )
        table.closed = old["closed"]
        table.mark_changed()


def upgrade(unit: UnitOfWork) -> None:
    """Rewrites the room's old rows, if it has any. Call it in a transaction."""

    def old_rows(kind: str) -> dict[str, Snapshot]:
        prefix = unit.row_name(kind)
        return {row.table.removeprefix(prefix): row for row in unit.dealer.old_rows(prefix)}

    for name, row in old_rows("meter").items():
        from poker_fast.caribbean import Meter

        unit.jackpots[name] = Jackpot(name, Meter.from_json(row.state or ""))
        unit.write("meter", name, row.state)
    tournaments: dict[str, dict[int, StoredTable]] = {}
    for name, row in old_rows("table").items():
        _upgrade_table(unit, name, row, tournaments)
    for name, row in old_rows("tournament").items():
        upgrade_tournament(unit, name, row.state or "", tournaments[name])
    unit.end_call()
    if unit.has_unsaved:
        unit.store()
        for kind in "meter", "table", "tournament":
            unit.dealer.forget_old_rows(unit.row_name(kind))
