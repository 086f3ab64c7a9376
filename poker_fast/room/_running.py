"""A tournament in a room: its prize pool in the ledger, and a live table for each of its own."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, Self

from poker_fast._support.stored import dump_state, load_state
from poker_fast.decks import Deck
from poker_fast.errors import IllegalActionError
from poker_fast.room._feed import Event
from poker_fast.room._table import LiveTable, Pace
from poker_fast.room._tournament import Tournament
from poker_fast.room._unit_of_work import UnitOfWork
from poker_fast.seating import check_names

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand

_KIND, _VERSION = "room_tournament", 2
NUMBER_SIGN = "#"  # in the names of a tournament's tables, and of no others


class RunningTournament(Tournament):
    """The pool is an account of its own, all of it held, so that nothing else can spend it."""

    def _host(self, unit: UnitOfWork, name: str, now: float) -> None:
        self.unit, self.name = unit, name
        self.live_tables: dict[int, TournamentTable] = {}
        self.absent: set[str] = set()
        self._pool = unit.row_name("tournament", name)
        self._began = now - self._seconds  # its clock stands still while the room is down

    @classmethod
    def start(
        cls, unit: UnitOfWork, name: str, tournament: Tournament, pace: Pace, now: float
    ) -> Self:
        """Takes every buy-in, opens the tables, and returns a running copy of the tournament."""
        self, ledger = cls.from_json(tournament.to_json()), unit.ledger
        self._host(unit, name, now)
        if self._finishes or any(self._dealt.values()):
            raise IllegalActionError("that tournament has begun already")
        check_names(self._players, ledger)
        if self._buy_in:
            for player in self._players:
                ledger.transfer(player, self._pool, self._buy_in)
            ledger.hold(self._pool, self._pool, sum(self._prizes))
        unit.changed[self] = None
        for number, seating in self._tables.items():
            title = self.table_name(number)
            table = TournamentTable(unit, title, unit.row("table", title), seating, pace)
            self._add(number, table)
            table.open()
            for one in seating.occupants:
                table.emit("sat", name=one.name, chair=one.chair, chips=one.chips)
        return self

    @classmethod
    def load(
        cls, unit: UnitOfWork, name: str, text: str, tables: dict[int, TournamentTable], now: float
    ) -> Self:
        """Returns the tournament that ``store`` wrote as ``text``, on its open tables."""
        with load_state(_KIND, _VERSION, text) as state:
            self = cls._assemble(state, {at: tables[at].seating for at in sorted(tables)})
            self._host(unit, name, now)
            self.absent = set(state["absent"])
        for number in sorted(tables):
            self._add(number, tables[number])
        return self

    def table_name(self, number: int) -> str:
        """Returns a table's name in the room."""
        return f"{self.name}{NUMBER_SIGN}{number}"

    def _add(self, number: int, table: TournamentTable) -> None:
        table.tournament, table.number = self, number
        self.live_tables[number] = table

    def set_alarm(self, now: float) -> None:
        """Does nothing, as its tables have their own alarms."""

    def store(self, now: float) -> None:
        """Writes all but the tables."""
        state = {**self._heading(), "absent": sorted(self.absent)}
        self.unit.keep("tournament", self.name, dump_state(_KIND, _VERSION, state))

    def start_hand(self, number: int, deck: Deck, now: float) -> AnyHand:
        """Starts a table's hand, at the level that is due."""
        self.unit.changed[self] = None
        return self.deal(number, deck, seconds=max(now - self._began, 0))

    def end_hand(self, number: int) -> None:
        """Pays those who are out, and emits at each table who has come and gone."""
        self.unit.changed[self] = None
        ledger, source = self.unit.ledger, self.live_tables[number]
        finishes, moves = self._settle(number)
        for finish in finishes:
            if finish.prize:
                ledger.release(self._pool, self._pool, finish.prize)
                ledger.transfer(self._pool, finish.name, finish.prize)
            source.emit("finished", **asdict(finish))
        for move in moves:
            target = self.live_tables[move.target]
            self.live_tables[move.source].emit("moved", name=move.name, to=target.name)
            target.emit("sat", name=move.name, chair=move.chair, chips=move.chips)
        for gone in [at for at in self.live_tables if at not in self._tables]:
            table = self.live_tables.pop(gone)
            table.closed = True
            table.emit("closed")
        if not source.closed:
            source.emit("stacks", stacks=source.stacks())

    def standings(self) -> Event:
        """Returns the level, the stacks and the places, in JSON's types."""
        return {
            "over": self.over,
            "level": self.level,
            "prizes": list(self._prizes),
            "tables": {self.table_name(number): stacks for number, stacks in self.tables.items()},
            "finishes": list(map(asdict, self.finishes)),
        }


class TournamentTable(LiveTable):
    """Nobody comes or goes by choice. An absent player is dealt in, posts, and folds in turn."""

    for_money = False
    tournament: RunningTournament
    number: int

    def _own_state(self) -> Mapping[str, Any]:
        return {"tournament": self.tournament.name, "number": self.number}

    def _details(self) -> Event:
        level = {"tournament": self.tournament.name, "level": self.tournament.level}
        return level | super()._details()

    def _is_absent(self, name: str) -> bool:
        return name in self.tournament.absent

    def _emit_presence(self, kind: str, name: str, now: float) -> None:
        self.unit.changed[self.tournament] = None
        self.emit(kind, name=name)
        self._restart_clock_of(name, now)

    def sit_out(self, name: str, now: float, *, timed_out: bool = False) -> None:
        if not self._is_absent(self.seating.occupant(name).name):
            self.tournament.absent.add(name)
            self._emit_presence("sat_out", name, now)

    def sit_in(self, name: str, now: float, *, post: bool = False) -> None:
        if self._is_absent(self.seating.occupant(name).name):
            self.tournament.absent.remove(name)
            self._emit_presence("sat_in", name, now)

    def _start_hand(self, deck: Deck, now: float) -> AnyHand:
        return self.tournament.start_hand(self.number, deck, now)

    def _end_hand(self) -> None:
        self.tournament.end_hand(self.number)
