"""A room's tables, meters and tournaments, as the ledger has them."""

from __future__ import annotations

from collections import defaultdict

from poker_fast._support.stored import load_state
from poker_fast.room._cash import CashTable
from poker_fast.room._running import RunningTournament, TournamentTable
from poker_fast.room._seatings import read_seating
from poker_fast.room._table import KIND, VERSION, LiveTable, Pace
from poker_fast.room._unit_of_work import UnitOfWork


def load(unit: UnitOfWork, now: float) -> tuple[dict[str, LiveTable], dict[str, RunningTournament]]:
    """Returns the open tables and all the tournaments, by name. The meters go to ``unit``."""
    for name, row in unit.rows("meter"):
        from poker_fast.caribbean import Meter

        unit.meters[name] = Meter.from_json(row.state or "")
    tables: dict[str, LiveTable] = {}
    states = {}
    by_tournament: dict[str, dict[int, TournamentTable]] = defaultdict(dict)
    for name, row in unit.rows("table"):
        with load_state(KIND, VERSION, row.state or "") as state:
            if state["closed"]:
                continue
            hand = row.entry.hand() if row.entry and state["seating"]["names"] else None
            seating = read_seating(state["seating"], hand, state["version"])
            kind = TournamentTable if "tournament" in state else CashTable
            table: LiveTable = kind(unit, name, row, seating, Pace(**state["pace"]))
            tables[name], states[name] = table, state
            if isinstance(table, TournamentTable):
                by_tournament[state["tournament"]][state["number"]] = table
    tournaments = {
        name: RunningTournament.load(unit, name, row.state or "", by_tournament[name], now)
        for name, row in unit.rows("tournament")
    }
    for name, table in tables.items():
        table.restore(states[name], now)
    return tables, tournaments
