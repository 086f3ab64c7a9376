"""What makes each of a room's calls all or nothing, and makes one ``Room`` the owner."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import cast

from poker_fast._support.checks import check_type, short_repr
from poker_fast._support.chunks import check_executor
from poker_fast.errors import IllegalActionError, PokerError, RulesError
from poker_fast.ledger import ConflictError, Ledger, StorageError
from poker_fast.room._cash import CashTable
from poker_fast.room._clock import check_seconds
from poker_fast.room._loading import load
from poker_fast.room._table import LiveTable
from poker_fast.room._unit_of_work import Part, UnitOfWork
from poker_fast.room._unreadable import Unreadable, report_failure
from poker_fast.room._upgrading import upgrade

MAX_TITLE = 64  # so that a room's and a table's fit in one name in the ledger


def check_title(what: str, name: object, forbidden: str = "") -> str:
    """Returns the name of a room, a table or the like. Players' names have a check of their own."""
    text = check_type(what, name, str)
    if not text.strip() or len(text) > MAX_TITLE or not text.isprintable():
        raise RulesError(f"{what} is 1 to {MAX_TITLE} printable characters, not {short_repr(name)}")
    if forbidden and forbidden in text:
        raise RulesError(f"{what} cannot hold {forbidden!r}: {short_repr(text)}")
    return text


class RoomBase:
    """Keeps the room in memory, in step with the ledger.

    Each commit writes a new revision. If the ledger's differs from ours, either a newer ``Room``
    has claimed it, or a transaction around our call was undone and the room must be read again.
    """

    def __init__(
        self, ledger: Ledger, *, now: float, name: str = "main", executor: Executor | None = None
    ) -> None:
        self._executor = None if executor is None else check_executor(executor)
        self._ledger = check_type("ledger", ledger, Ledger)
        self._name = check_title("a room's name", name, "/")
        self._now = check_seconds("now", now)
        self._in_batch, self._commits = False, 0
        self._checked = False  # whether a ``reading`` block has compared the revisions
        with ledger.transaction():
            self._claim = ledger.dealer.claim(name)
            upgrade(UnitOfWork(ledger, name, self._now))
            self._load(restart=True)
            self._store()

    def _load(self, *, restart: bool = False) -> None:
        self._stale = True
        unit = UnitOfWork(self._ledger, self._name, self._now, self._executor)
        self._revision = unit.read("revision", "")
        load(unit, restart=restart)
        for part in unit.parts.values():
            unit.alarms.set(part.row, part.due())
        unit.end_call()
        unit.news = dict.fromkeys(unit.tables)
        self._unit, self._stale = unit, False

    def _store(self) -> None:
        self._commits += 1
        self._revision = f"{self._claim}.{self._commits}"
        self._unit.write("revision", "", self._revision)
        self._unit.store()

    def _catch_up(self) -> None:
        """Refuses a room that a newer one has replaced, and brings memory back to the ledger."""
        if self._in_batch:
            if self._stale:
                raise StorageError("a call in this batch failed half-way, so none of it is stored")
        elif self._stale or not (
            self._checked or self._unit.read("revision", "") == self._revision
        ):
            with self._ledger.transaction():
                self._ledger.dealer.check_claim(self._name, self._claim)
                self._load()

    def _showing(self) -> None:
        if self._in_batch:
            raise IllegalActionError("nothing is shown until the batch has ended, and is stored")
        self._catch_up()

    def _begin_call(self, now: float) -> None:
        """Sets the time of a call in a batch. It never runs backwards."""
        time = max(self._now, check_seconds("now", now))
        self._catch_up()
        self._unit.now = time

    def _end_call(self) -> None:
        self._unit.end_call()
        self._now = self._unit.now

    def _note_failure(self, error: BaseException) -> None:
        """Anything but a plain refusal has left memory ahead of the ledger."""
        storage = isinstance(error, ConflictError | StorageError)
        if self._unit.changed or storage or not isinstance(error, PokerError | TypeError):
            self._stale = True
        self._unit.now = self._now

    @contextmanager
    def _changing(self, now: float) -> Iterator[None]:
        """Makes the block one call, in a batch of its own if need be."""
        with self._batch():
            self._begin_call(now)
            try:
                with self._ledger.transaction():
                    yield
                self._end_call()
            except BaseException as error:
                self._note_failure(error)
                raise

    @contextmanager
    def _batch(self) -> Iterator[None]:
        if self._in_batch:
            yield
            return
        began, storing, self._checked = self._now, False, False
        try:
            with self._ledger.transaction():
                self._ledger.dealer.check_claim(self._name, self._claim)
                self._catch_up()
                self._in_batch = True
                yield
                self._catch_up()
                storing = True
                if self._unit.has_unsaved:
                    self._store()
        except BaseException:
            self._stale |= storing or self._unit.has_unsaved
            self._now = self._unit.now = began
            raise
        finally:
            self._in_batch = False

    @contextmanager
    def batch(self) -> Iterator[None]:
        """The calls in the block reach the disk together at its end, in one sync, or none does.

        One that is refused changes nothing, and the block may go on. Until it ends, nothing can be
        read that is meant for players.
        """
        nested = self._in_batch
        try:
            with self._batch():
                yield
        except BaseException:
            self._stale |= nested
            raise

    @contextmanager
    def reading(self) -> Iterator[None]:
        """The views and feeds in the block share one look at the ledger, where each would take its
        own. So a newer ``Room`` is not noticed until the block ends, or changes something."""
        self._showing()
        self._checked = True
        try:
            yield
        finally:
            self._checked = False

    def tick(self, now: float) -> None:
        """Does what has fallen due: deals, moves bots, and plays for those who are out of time.

        A table or a tournament that fails is paused and listed in ``failures``. The others go on.
        """
        time, due = max(self._now, check_seconds("now", now)), self.next_tick
        if due is None or due > time:
            self._now = self._unit.now = time
            return
        with self._batch():
            try:
                self._now = self._unit.now = time
                while not self._wake_all():
                    pass
            except BaseException:
                self._stale = True
                raise

    def _wake_all(self) -> bool:
        """Wakes each part that is due. If one fails, undoes it all and sets that one aside."""
        unit = self._unit
        if unit.has_unsaved:
            self._store()
        try:
            with self._ledger.transaction():
                for row in unit.alarms.take(unit.now):
                    if part := unit.parts.get(row):  # another's hand may have closed it
                        unit.at_work = part
                        part.wake()
                        unit.alarms.set(row, part.due())
                        unit.end_call()
                if unit.has_unsaved:
                    self._store()
        except Exception as error:
            if unit.at_work is None or isinstance(error, ConflictError | StorageError):
                raise
            self._load()
            self._set_aside(self._unit.parts[unit.at_work.row], error)
            return False
        return True

    def _set_aside(self, part: Part, error: Exception) -> None:
        part.pause(report_failure(part.name, error))
        self._unit.end_call()

    @property
    def next_tick(self) -> float | None:
        """The earliest time at which ``tick`` has something to do."""
        self._catch_up()
        return self._unit.alarms.next()

    @property
    def _tables(self) -> dict[str, LiveTable]:
        return cast("dict[str, LiveTable]", self._unit.tables)

    def _check_readable(self, kind: str, name: str) -> None:
        if isinstance(part := self._unit.parts.get(self._unit.row_name(kind, name)), Unreadable):
            part.refuse()

    def _check_name_is_free(self, name: str) -> None:
        """The house's calls take a table or a tournament, so no two in play share a name."""
        if self._unit.row_name("table", name) in self._unit.parts:
            raise IllegalActionError(f"a table named {short_repr(name)} is open already")
        if self._unit.row_name("tournament", name) in self._unit.parts:
            raise IllegalActionError(f"there has been a tournament named {short_repr(name)}")

    def _table(self, table: str) -> LiveTable:
        found = self._tables.get(check_type("a table's name", table, str))
        if found is None:
            self._check_readable("table", table)
            raise IllegalActionError(f"no table named {short_repr(table)} is open")
        return found

    def _cash_table(self, table: str) -> CashTable:
        found = self._table(table)
        if not isinstance(found, CashTable):
            raise IllegalActionError(
                f"{short_repr(table)} is a tournament's table, which runs itself"
            )
        return found

    def _part(self, name: str) -> Part:
        """Returns the open table of this name, or else the unfinished tournament."""
        unit = self._unit
        if check_type("a table's name", name, str) in unit.tables:
            return unit.tables[name]
        return unit.parts.get(unit.row_name("tournament", name)) or self._table(name)

    def __repr__(self) -> str:
        return f"<Room {self._name!r}>"
