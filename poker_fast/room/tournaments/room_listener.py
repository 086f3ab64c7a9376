"""Keeps a room's tables, rows and money in step with a tournament.

A ``Tournament`` decides who moves, who is out and who has won what, and reports each to its
``Listener``. The director gives it this one, which carries those decisions out in the room.
"""

from __future__ import annotations

from dataclasses import asdict

from poker_fast.room._table_state import Member
from poker_fast.room.tournaments.director_base import DirectorBase
from poker_fast.room.tournaments.entrants import Entrant
from poker_fast.room.tournaments.floor import FloorTable, Move
from poker_fast.room.tournaments.listener import Listener
from poker_fast.room.tournaments.live_table import TournamentTable
from poker_fast.room.tournaments.prizes import Finish


class RoomListener(Listener):
    """Opens and closes the tables, tells each who has come and gone, and pays the prizes."""

    def __init__(self, director: DirectorBase) -> None:
        self._director, self._tables = director, director.tables
        self._hand_for_hand = director.tournament.hand_for_hand

    def opened(self, table: FloorTable) -> None:
        live = TournamentTable(self._director, table, self._director.pace)
        live.open()
        if self._director.paused:
            live.pause()

    def closed(self, number: int) -> None:
        self._tables.pop(number).close()

    def sat(self, entrant: Entrant) -> None:
        table = self._tables[entrant.table]
        table.members[entrant.name] = Member(house=entrant.bot is not None, bot=entrant.bot)
        table.emit_sat(entrant.name)

    def moved(self, move: Move) -> None:
        source, target = self._tables[move.source], self._tables[move.target]
        member = target.members[move.name] = source.members.pop(move.name)
        source.emit("moved", name=move.name, to=target.name)
        target.emit_sat(move.name)
        if member.away:
            target.emit("sat_out", name=move.name)

    def went_out(self, entrant: Entrant) -> None:
        self._director.mark_entrant(entrant)
        table = self._tables[entrant.table]
        del table.members[entrant.name]
        table.emit("out", name=entrant.name)

    def finished(self, entrant: Entrant, finish: Finish) -> None:
        self._director.mark_entrant(entrant)
        self._director.pool.pay(entrant, finish.prize, "prize")
        if table := self._tables.get(entrant.table):
            table.emit("finished", **asdict(finish))

    def new_round(self) -> None:
        for table in self._tables.values():
            table.mark_changed()
        if self._hand_for_hand != self._director.tournament.hand_for_hand:
            self._hand_for_hand = not self._hand_for_hand
            self._director.announce()
