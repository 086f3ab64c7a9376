"""A room's tables, meters and tournaments, as the ledger has them."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from poker_fast._games import CARIBBEAN
from poker_fast._support.stored import load_state
from poker_fast.ledger import Snapshot
from poker_fast.room import _contest, _table
from poker_fast.room._cash import CashTable
from poker_fast.room._contest import Contest, TournamentTable
from poker_fast.room._desk import Desk
from poker_fast.room._seating import read_seating
from poker_fast.room._table import LiveTable, Pace
from poker_fast.room._tournament import Tournament


def _read_table(desk: Desk, name: str, row: Snapshot, state: dict[str, Any]) -> LiveTable:
    kind = TournamentTable if "tournament" in state else CashTable
    return kind(desk, name, row, read_seating(state["seating"]), Pace(**state["pace"]))


def _read_contest(desk: Desk, name: str, tables: dict[int, Any], now: float) -> Contest:
    with load_state(
        _contest.KIND, _contest.VERSION, desk.row("tournament", name).state or ""
    ) as state:
        seatings = {number: tables[number].seating for number in sorted(tables)}
        contest = Contest(desk, name, Tournament._assemble(state, seatings), now)
        contest.absent = set(state["absent"])
    for number in seatings:
        contest.add(number, tables[number])
    return contest


def load(desk: Desk, now: float) -> tuple[dict[str, LiveTable], dict[str, Contest]]:
    """The open tables and all the tournaments, by name. The meters go on the desk."""
    for name, row in desk.rows("meter"):
        desk.meters[name] = CARIBBEAN.part("poker_fast.room").Meter.from_json(row.state)
    tables, states = {}, {}
    by_tournament: dict[str, dict[int, LiveTable]] = defaultdict(dict)
    for name, row in desk.rows("table"):
        with load_state(_table.KIND, _table.VERSION, row.state or "") as state:
            if not state["closed"]:
                tables[name], states[name] = _read_table(desk, name, row, state), state
                if "tournament" in state:
                    by_tournament[state["tournament"]][state["number"]] = tables[name]
    contests = {
        name: _read_contest(desk, name, by_tournament[name], now)
        for name, _ in desk.rows("tournament")
    }
    for name, table in tables.items():
        table.restore(states[name], now)
    return tables, contests
