"""A tournament in a room: its prize pool in the ledger, and a live table for each of its own."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from poker_fast._support.stored import dump_state
from poker_fast.decks import Deck
from poker_fast.errors import IllegalActionError
from poker_fast.room._desk import Desk
from poker_fast.room._feed import Event
from poker_fast.room._seating import AnyHand
from poker_fast.room._table import LiveTable, Pace
from poker_fast.room._tournament import Tournament

KIND, VERSION = "room_tournament", 1
NUMBER_SIGN = "#"  # in the names of a tournament's tables, and of no others


class Contest:
    """The pool is an account of its own, all of it held, so that nothing else can spend it."""

    def __init__(self, desk: Desk, name: str, tournament: Tournament, now: float) -> None:
        self.desk, self.name, self.tournament = desk, name, tournament
        self.tables: dict[int, TournamentTable] = {}
        self.absent: set[str] = set()
        self._pool = desk.row_name("tournament", name)
        self._began = now - tournament._seconds  # its clock stands still while the room is down

    def table_name(self, number: int) -> str:
        """A table's name in the room."""
        return f"{self.name}{NUMBER_SIGN}{number}"

    def start(self, pace: Pace) -> None:
        """Takes every buy-in, and opens the tables."""
        ledger, tournament = self.desk.ledger, self.tournament
        if tournament.finishes or any(tournament._dealt.values()):
            raise IllegalActionError("that tournament has begun already")
        if tournament._buy_in:
            for name in tournament._players:
                ledger.transfer(name, self._pool, tournament._buy_in)
            ledger.hold(self._pool, self._pool, sum(tournament.prizes))
        self.desk.changed[self] = None
        for number, seating in tournament._tables.items():
            name = self.table_name(number)
            table = TournamentTable(self.desk, name, self.desk.row("table", name), seating, pace)
            self.add(number, table)
            table.open()
            for seat in seating.seats:
                table.tell("sat", name=seat.name, chair=seat.chair, chips=seat.chips)

    def add(self, number: int, table: TournamentTable) -> None:
        """Takes one of its tables."""
        table.contest, table.number = self, number
        self.tables[number] = table

    def set_alarm(self, now: float) -> None:
        """Its tables have their own."""

    def store(self, now: float) -> None:
        """Writes all but the tables."""
        state = {**self.tournament._heading(), "absent": sorted(self.absent)}
        self.desk.keep("tournament", self.name, dump_state(KIND, VERSION, state))

    def deal(self, number: int, deck: Deck, now: float) -> AnyHand:
        """Starts a table's hand, at the level that is due."""
        self.desk.changed[self] = None
        return self.tournament.deal(number, deck, seconds=max(now - self._began, 0))

    def settle(self, number: int) -> None:
        """Pays those who are out, and tells each table who has come and gone."""
        self.desk.changed[self] = None
        ledger, source = self.desk.ledger, self.tables[number]
        finishes, moves = self.tournament._settle(number)
        for finish in finishes:
            if finish.prize:
                ledger.release(self._pool, self._pool, finish.prize)
                ledger.transfer(self._pool, finish.name, finish.prize)
            source.tell("finished", **asdict(finish))
        for move in moves:
            target = self.tables[move.target]
            self.tables[move.source].tell("moved", name=move.name, to=target.name)
            target.tell("sat", name=move.name, chair=move.chair, chips=move.chips)
        for gone in [at for at in self.tables if at not in self.tournament._tables]:
            table = self.tables.pop(gone)
            table.closed = True
            table.tell("closed")
        if not source.closed:
            source.tell("stacks", stacks=source.stacks())

    def standings(self) -> Event:
        """In JSON's types."""
        tournament = self.tournament
        return {
            "over": tournament.over,
            "level": tournament.level,
            "prizes": list(tournament.prizes),
            "tables": {self.table_name(n): stacks for n, stacks in tournament.tables.items()},
            "finishes": list(map(asdict, tournament.finishes)),
        }


class TournamentTable(LiveTable):
    """Nobody comes or goes by choice. An absent player is dealt in, posts, and folds in turn."""

    for_money = False
    contest: Contest
    number: int

    def _own_state(self) -> Mapping[str, Any]:
        return {"tournament": self.contest.name, "number": self.number}

    def _details(self) -> Event:
        return {"tournament": self.contest.name, "level": self.contest.tournament.level}

    def _is_absent(self, name: str) -> bool:
        return name in self.contest.absent

    def _mark(self, kind: str, name: str, now: float) -> None:
        self.desk.changed[self.contest] = None
        self.tell(kind, name=name)
        hand = self.seating.hand
        if hand and hand.player is not None and self.seating.names[hand.player] == name:
            self._start_clock(name, now)

    def sit_out(self, name: str, now: float) -> None:
        if not self._is_absent(self.seating.seat(name).name):
            self.contest.absent.add(name)
            self._mark("sat_out", name, now)

    def sit_in(self, name: str, now: float, *, post: bool = False) -> None:
        if self._is_absent(self.seating.seat(name).name):
            self.contest.absent.remove(name)
            self._mark("sat_in", name, now)

    def _start_hand(self, deck: Deck, now: float) -> AnyHand:
        return self.contest.deal(self.number, deck, now)

    def _book(self, now: float) -> None:
        self.contest.settle(self.number)
