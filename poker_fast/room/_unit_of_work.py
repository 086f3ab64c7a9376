"""The unit of work, which collects a room's changes and writes them to the ledger together.

Every table and tournament is a ``Part``, and holds the room's one ``UnitOfWork``. Through it they
reach what they share: the ledger, the time of the present call, the alarms and the pending writes.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from concurrent.futures import Executor

from poker_fast.ledger import Entry, Ledger
from poker_fast.room._clock import Alarms
from poker_fast.room._jackpots import Jackpot


class Part(ABC):
    """A table or a tournament. It has an alarm, and a ``row`` of its own in the ledger.

    ``failure`` is the error for which it was set aside, until the house resumes it.
    """

    name: str
    row: str
    failure: str | None = None

    @abstractmethod
    def due(self) -> float | None:
        """Returns the time at which it next has something to do."""

    @abstractmethod
    def wake(self) -> None:
        """Does what has fallen due."""

    @abstractmethod
    def store(self) -> None:
        """Adds what has changed to the unit of work's pending writes."""

    @abstractmethod
    def pause(self, failure: str | None = None) -> None:
        """Stops its clocks, because the house asks for it or because of a ``failure``."""

    @abstractmethod
    def resume(self) -> None:
        """Starts its clocks again after ``pause``."""

    @abstractmethod
    def kick(self, name: str) -> None:
        """Takes a player out of the game, in a way that they cannot undo."""

    @abstractmethod
    def add_bot(
        self, player: str, name: str | None, chips: int | None, chair: int | None, *, rebuy: bool
    ) -> str:
        """Brings in an automatic player, as ``Room.add_bot`` does, and returns its name."""


class UnitOfWork:
    """Collects what a room's calls change, and writes it in one transaction.

    A room's rows in the ledger are named ``room/ROOM/KIND/NAME``. The kinds are ``table``,
    ``feed``, ``meter``, ``revision`` and those that ``tournaments/loading.py`` lists.

    A part must enter itself in ``changed`` as it changes. A call that fails with anything there has
    left memory ahead of the ledger, so the room is read again.
    """

    def __init__(
        self, ledger: Ledger, room: str, now: float, executor: Executor | None = None
    ) -> None:
        self.ledger, self.dealer, self.now, self.executor = ledger, ledger.dealer, now, executor
        self._prefix = f"room/{room}/"
        self.parts: dict[str, Part] = {}  # the open tables and unfinished tournaments, by row
        self.tables: dict[str, Part] = {}  # the open tables, by name
        self.jackpots: dict[str, Jackpot] = {}
        self.alarms = Alarms()
        # Dicts of ``None`` serve as sets that keep their order.
        self.changed: dict[Part, None] = {}  # what the present call has changed
        self.working_on: Part | None = None  # the part to blame for an error
        self.news: dict[str, None] = {}  # for ``Room.news``
        self.tournament_news: dict[str, None] = {}  # for ``Room.tournament_news``
        self._unsaved: dict[Part, None] = {}  # what the earlier calls of this batch have changed
        # The pending writes.
        self._rows: dict[str, tuple[str, str | None, bool]] = {}  # name, text, whether it is live
        self.hands: list[tuple[Entry, str]] = []  # hands in play, each with its new text
        self.runs: list[tuple[str, int, str]] = []  # finished runs of feeds: row, last event, JSON

    def row_name(self, kind: str, name: str = "") -> str:
        """Returns the ledger's name for one of the room's rows."""
        return f"{self._prefix}{kind}/{name}"

    def read(self, kind: str, name: str) -> str | None:
        """Returns a row's text, if there is such a row."""
        row = self.row_name(kind, name)
        return self._rows[row][1] if row in self._rows else self.dealer.read_row(row)

    def read_all(self, kind: str, *, live_only: bool = True) -> dict[str, str]:
        """Returns by name the stored rows of a kind. A room opens with the live ones alone."""
        prefix = self.row_name(kind)
        rows = self.dealer.read_rows(prefix, live_only=live_only)
        return {name.removeprefix(prefix): text for name, text in rows}

    def write(self, kind: str, name: str, text: str | None, *, live: bool = True) -> None:
        """Queues a row for ``store``. A text of ``None`` deletes it."""
        row = f"{self._prefix}{kind}/{name}"
        self._rows[row] = row, text, live

    def end_call(self) -> None:
        """Sets the alarms of the parts that a call has changed, and queues them for ``store``."""
        for part in self.changed:
            self.alarms.set(part.row, part.due())
        self._unsaved |= self.changed
        self.changed.clear()

    @property
    def has_unsaved(self) -> bool:
        """Whether ``store`` has anything to write."""
        return bool(self._unsaved or self._rows)

    def has_closed(self, table: str) -> bool:
        """Returns whether a table of this name has closed, and that is yet to be stored."""
        return table not in self.tables and any(part.name == table for part in self._unsaved)

    def store(self) -> None:
        """Writes all that has changed, once however many calls changed it."""
        for part in self._unsaved:
            self.working_on = part
            part.store()
        self.working_on = None
        if self.hands:
            self.dealer.store_hands(self.hands)
        if self.runs:
            self.dealer.append_feeds(self.runs)
        self.dealer.write_rows(self._rows.values())
        self._unsaved, self._rows, self.hands, self.runs = {}, {}, [], []
