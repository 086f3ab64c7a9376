"""The base class of ``Room``: its transactions, its ownership of the ledger's rows, and ``tick``.

A room works on tables in memory, and writes what has changed at the end of each call or batch. No
code undoes a change by hand. If a call fails after it has changed something, the ledger rolls back,
the room is marked as stale, and it is read again from the ledger before its next use.

A call that changes the room runs inside ``_changing``. One that only reads starts with
``_begin_read``. The look-ups of tables and rows that the calls share are at the end of the class.
"""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import cast

from poker_fast._support.checks import check_type, short_repr
from poker_fast._support.chunks import check_executor
from poker_fast.errors import IllegalActionError, PokerError
from poker_fast.ledger import ConflictError, Ledger, StorageError
from poker_fast.room._cash_table import CashTable
from poker_fast.room._clock import check_seconds
from poker_fast.room._live_table import LiveTable
from poker_fast.room._loading import load
from poker_fast.room._names import MAX_TITLE, check_title
from poker_fast.room._unit_of_work import Part, UnitOfWork
from poker_fast.room._unreadable import Unreadable, report_failure
from poker_fast.room._upgrading import upgrade


class RoomBase:
    """Keeps the room in memory, in step with the ledger.

    A new ``Room`` takes a *claim*, a number that makes it the owner of the room's name. Each commit
    writes a *revision*, which is that claim and a count of commits. If the ledger's revision
    differs from ours, either a newer ``Room`` has claimed the name, or a transaction around our
    call was undone and the room must be read again.
    """

    def __init__(
        self, ledger: Ledger, *, now: float, name: str = "main", executor: Executor | None = None
    ) -> None:
        self._executor = None if executor is None else check_executor(executor)
        self._ledger = check_type("ledger", ledger, Ledger)
        self._name = check_title("a room's name", name, "/")
        self._now = check_seconds("now", now)
        self._in_batch, self._commits = False, 0
        self._checked = False  # true in a ``reading`` block, which compares the revisions only once
        with ledger.transaction():
            self._claim = ledger.dealer.claim(name)
            upgrade(UnitOfWork(ledger, name, self._now))
            self._load(restart=True)
            self._store()

    def _load(self, *, restart: bool = False) -> None:
        """Replaces all that is in memory by what the ledger has."""
        self._stale = True  # memory may differ from the ledger, until all of it has been read
        unit = UnitOfWork(self._ledger, self._name, self._now, self._executor)
        self._revision = unit.read("revision", "")
        load(unit, restart=restart)
        for part in unit.parts.values():
            unit.alarms.set(part.row, part.due())
        unit.end_call()
        unit.news = dict.fromkeys(unit.tables)
        self._unit, self._stale = unit, False

    def _store(self) -> None:
        """Writes all that has changed, under a new revision."""
        self._commits += 1
        self._revision = f"{self._claim}.{self._commits}"
        self._unit.write("revision", "", self._revision)
        self._unit.store()

    def _has_latest_revision(self) -> bool:
        return self._checked or self._unit.read("revision", "") == self._revision

    def _catch_up(self) -> None:
        """Reloads the room if memory differs from the ledger. Raises if it has a newer owner."""
        if self._in_batch:
            if self._stale:
                raise StorageError("a call in this batch failed half-way, so none of it is stored")
        elif self._stale or not self._has_latest_revision():
            with self._ledger.transaction():
                self._ledger.dealer.check_claim(self._name, self._claim)
                self._load()

    def _begin_read(self) -> None:
        """Readies the room to be read. Players must see nothing that may yet be rolled back."""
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
        """Marks the room as stale, unless the error is a refusal that changed nothing."""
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
        """Runs the block in a transaction and stores its changes, unless a batch is open."""
        if self._in_batch:
            yield
            return
        began, storing = self._now, False
        self._checked = False
        try:
            with self._ledger.transaction():
                self._ledger.dealer.check_claim(self._name, self._claim)
                self._catch_up()
                self._in_batch = True
                yield
                self._catch_up()  # raises if a call in the block failed half-way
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
        """Stores all the calls of a ``with`` block together, in one sync of the disk.

        Either all of them are stored at the end of the block, or none is. A call that is refused
        changes nothing, and the block may catch its error and go on.

        Raises:
            IllegalActionError: The block asks for a view, a feed or anything else that is meant for
                players, which must wait until the batch is stored.
            StorageError: The ledger cannot be written, or a call in the block failed half-way.
        """
        nested = self._in_batch
        try:
            with self._batch():
                yield
        except BaseException:
            # An inner batch has no transaction of its own to undo, so the outer one must fail too.
            self._stale |= nested
            raise

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Makes many reads in a ``with`` block quicker, by checking the room's owner only once.

        Each view or feed would otherwise ask the ledger whether a newer ``Room`` has taken over.
        Inside the block that is not noticed, unless a call changes something.
        """
        self._begin_read()
        self._checked = True
        try:
            yield
        finally:
            self._checked = False

    def tick(self, now: float) -> None:
        """Does what has fallen due: deals, moves bots, and plays for those who are out of time.

        Call it at the time ``next_tick``, or as often as you like. If a table or a tournament
        raises an error, it is paused and listed in ``failures``, and the others go on.

        Raises:
            StorageError: The ledger cannot be written. Nothing has changed, so call it again later.
        """
        time, due = max(self._now, check_seconds("now", now)), self.next_tick
        if due is None or due > time:
            self._now = self._unit.now = time
            return
        with self._batch():
            try:
                self._now = self._unit.now = time
                while not self._wake_all():  # each failure pauses one more part, so this ends
                    pass
            except BaseException:
                self._stale = True
                raise

    def _wake_all(self) -> bool:
        """Wakes each part that is due, and returns whether all of them succeeded.

        If one fails, the work of all is undone and that one is paused, so the caller tries again.
        """
        unit = self._unit
        if unit.has_unsaved:
            self._store()
        try:
            with self._ledger.transaction():
                for row in unit.alarms.take(unit.now):
                    if part := unit.parts.get(row):  # a hand elsewhere may have closed it
                        unit.working_on = part
                        part.wake()
                        unit.alarms.set(row, part.due())
                        unit.end_call()
                if unit.has_unsaved:
                    self._store()
        except Exception as error:
            if unit.working_on is None or isinstance(error, ConflictError | StorageError):
                raise
            self._load()
            self._set_aside(self._unit.parts[unit.working_on.row], error)
            return False
        return True

    def _set_aside(self, part: Part, error: Exception) -> None:
        """Pauses a part that has failed, until the house resumes it."""
        part.pause(report_failure(part.name, error))
        self._unit.end_call()

    @property
    def next_tick(self) -> float | None:
        """Returns the earliest time at which ``tick`` has work, or ``None`` if it has none."""
        self._catch_up()
        return self._unit.alarms.next()

    @property
    def _tables(self) -> dict[str, LiveTable]:
        return cast("dict[str, LiveTable]", self._unit.tables)

    def _stored_row(self, kind: str, name: str) -> str | None:
        """Returns the text of a row, or ``None`` if there is none of this name.

        The name comes from a caller, so the database is not asked for one that no row could have.
        The limit allows for a tournament's table, which has a number after the tournament's name.
        """
        could_be_stored = len(name) <= 2 * MAX_TITLE and name.isprintable()
        return self._unit.read(kind, name) if could_be_stored else None

    def _check_readable(self, kind: str, name: str) -> None:
        """Raises ``FileFormatError`` for a table or a tournament that could not be loaded."""
        if isinstance(part := self._unit.parts.get(self._unit.row_name(kind, name)), Unreadable):
            part.refuse()

    def _check_name_is_free(self, name: str) -> None:
        """Refuses the name of a table or a tournament in play, since ``pause`` takes either."""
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
