"""Reads a room's tournaments from the ledger.

A tournament has these rows, so that nothing which a hand rewrites grows with the field:

- ``tournament/NAME``: its clock and counts. Only this one is live, until the tournament is over;
- ``structure/NAME``: its rules, prices, prizes and levels;
- ``entrant/NAME#PLAYER``: one player's entries and finish;
- ``barred/NAME#PLAYER``: a player whom the house has kicked;
- ``offer/NAME``: a deal that is on offer.
"""

from __future__ import annotations

import json
from collections.abc import Mapping
from math import ceil
from typing import Any, NamedTuple

from poker_fast._support.stored import load_state
from poker_fast.ledger import Entry
from poker_fast.room._clock import Pace
from poker_fast.room._names import NUMBER_SIGN
from poker_fast.room._unit_of_work import UnitOfWork
from poker_fast.room._unreadable import set_aside_if_unreadable
from poker_fast.room.tournaments.director import Director
from poker_fast.room.tournaments.director_base import KIND, VERSION, Offer
from poker_fast.room.tournaments.floor import FloorTable
from poker_fast.room.tournaments.live_table import TournamentTable
from poker_fast.room.tournaments.timetable import Plan, PlayClock
from poker_fast.room.tournaments.tournament import Tournament
from poker_fast.room.tournaments.upgrading import upgraded
from poker_fast.seating import Seating


class StoredTable(NamedTuple):
    """A tournament's table as the room has read it, with its last hand and its feed's last run."""

    state: Mapping[str, Any]
    seating: Seating
    entry: Entry | None
    feed: str | None


def read_tournament(
    unit: UnitOfWork, name: str, text: str, tables: Mapping[int, StoredTable]
) -> Director:
    """Returns the director whose own row has this text, without its live tables."""
    entrants = unit.dealer.read_rows(unit.row_name("entrant", name + NUMBER_SIGN))
    with load_state(KIND, VERSION, text) as state:
        saved = {
            "structure": json.loads(unit.read("structure", name) or ""),
            "progress": state["progress"],
            "entrants": [json.loads(row) for _, row in entrants],
            "tables": {number: table.state for number, table in tables.items()},
        }
        tournament = Tournament._assemble(
            saved, {at: table.seating for at, table in tables.items()}
        )
        plan = Plan(**state["plan"])
        director = Director(unit, name, tournament, plan, Pace(**state["pace"]))
        director.clock = PlayClock(plan, *state["clock"])
        director.started, director.paused = state["started"], state["paused"]
        director.failure, director.offers = state["failure"], state["offers"]
        if offer := unit.read("offer", name):
            director.offer = Offer(**json.loads(offer))
    return director


def load_tournaments(
    unit: UnitOfWork, tables: Mapping[str, Mapping[int, StoredTable]], *, restart: bool
) -> None:
    """Enters the unfinished tournaments in the room. ``tables`` are theirs, by name and number."""
    for name, text in unit.read_all("tournament").items():
        with set_aside_if_unreadable(unit, "tournament", name):
            director = read_tournament(unit, name, text, tables.get(name, {}))
            unit.parts[director.row] = director
            for number, floor_table in director.floor.tables.items():
                state, _, entry, feed = tables[name][number]
                table = TournamentTable(director, floor_table, Pace(**state["pace"]), feed)
                table.restore(state, entry, restart=restart)
            if restart:
                director.restart()
            unit.tournament_news[name] = None


def upgrade_tournament(
    unit: UnitOfWork, name: str, text: str, tables: Mapping[int, StoredTable]
) -> None:
    """Converts a tournament that release 0.1 stored as ``text``, and queues its new rows."""
    seatings = {at: table.seating for at, table in tables.items() if not table.state["closed"]}
    with load_state(KIND, 1, text) as old:
        tournament, plan = Tournament._assemble(upgraded(old, seatings), seatings), Plan(starts=0)
        pace = Pace(**next(iter(tables.values())).state["pace"])
        director = Director(unit, name, tournament, plan, pace)
        since = None if tournament.over else unit.now
        director.started, director.clock = True, PlayClock(plan, ceil(old["seconds"] * 1000), since)
        director.open()
        for number, (state, seating, entry, _) in tables.items():
            floor_table = director.floor.tables.get(number) or FloorTable(
                number=number, seating=seating
            )
            table = TournamentTable(director, floor_table, pace)
            table.restore(state, entry, restart=False)
            for player in table.members.keys() & old["absent"]:
                table.members[player].away = "absent"
            table.closed = state["closed"]
            table.mark_changed()
