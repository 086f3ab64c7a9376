"""What the ledger asks of a database, and the transactions that are the same on each."""

from __future__ import annotations

import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

from poker_fast._support.checks import printable
from poker_fast.errors import FileFormatError, PokerError
from poker_fast.ledger._records import StorageError

Row = tuple[Any, ...]


class DamageError(Exception):
    """The stored data is inconsistent. A store turns this into a ``FileFormatError``."""


class Cursor(Protocol):
    """The result of an SQL statement."""

    @property
    def rowcount(self) -> int: ...
    def fetchone(self) -> Any: ...
    def fetchall(self) -> list[Any]: ...


class Connection(Protocol):
    """A connection that takes the SQL that both databases share, with ``?`` for each value."""

    @property
    def in_transaction(self) -> bool:
        """Returns whether a transaction is open and can go on."""

    def execute(self, sql: str, values: Sequence[Any] = ..., /) -> Cursor: ...
    def executemany(self, sql: str, rows: Iterable[Sequence[Any]], /) -> Cursor: ...

    def scan(self, sql: str) -> Iterator[Row]:
        """Yields rows that may be too many to hold at once."""

    def lock(self) -> None:
        """Waits for other writers of chips, hands and tables, and keeps them out until the commit.

        So no update is lost, and numbers are given out in the order of the commits.
        """

    def undo(self, *, inner: bool) -> None:
        """Rolls back the transaction, or its latest savepoint, if the database has not."""

    def end_reading(self) -> None:
        """Ends a transaction that wrote nothing."""

    def check_structure(self, *tables: str) -> None:
        """Runs the database's own check of these tables or of all, if it has one."""

    def close(self) -> None: ...


ConnectionT = TypeVar("ConnectionT", bound=Connection)


class _Joined:
    """The context manager of a call inside an open transaction, which translates its errors.

    One is made for every action, and a class is cheaper than ``contextmanager``.
    """

    def __init__(self, store: Store[Any], db: Connection) -> None:
        self._store, self._db = store, db

    def __enter__(self) -> Connection:
        return self._db

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if error is not None and (ours := self._store.explain(error)):
            raise ours from None


class Store(ABC, Generic[ConnectionT]):
    """A database with one writing connection, which threads take in turn, and a pool to read."""

    path: Path | str
    FOR_UPDATE = ""  # after a query, locks its rows where a transaction does not lock them all
    _REMEDY: str

    def __init__(self, timeout: float, read_only: bool) -> None:
        self._timeout, self._read_only = timeout, read_only
        self._process = os.getpid()
        self._lock = threading.RLock()
        self._writer: ConnectionT | None = None
        self._writing_thread: int | None = None
        self._idle: list[ConnectionT] = []
        self._closed = False
        self._damage: str | None = None

    @abstractmethod
    def _connect(self, *, to_write: bool) -> ConnectionT:
        """Returns a new connection."""

    @abstractmethod
    def _begin(self, db: ConnectionT, *, to_write: bool) -> bool:
        """Opens a transaction, or returns ``False`` if this connection has gone stale."""

    @abstractmethod
    def _explain(self, error: BaseException) -> PokerError | None:
        """Returns the ledger's error for one of the driver's, and ``None`` for any other."""

    def _before_writing(self) -> None:
        """Lets a subclass prepare for a write, before the transaction opens."""

    def _after_reading(self, db: ConnectionT) -> None:
        """Raises if what was read cannot be trusted."""

    def refused(self, what: str) -> FileFormatError:
        return FileFormatError(printable(f"{self.path} {what}. It was left untouched"))

    def damaged(self, cause: str) -> FileFormatError:
        """Returns the error to raise. From then on this store writes nothing."""
        self._damage = cause
        return self.refused(f"is damaged ({cause}): {self._REMEDY}")

    def unusable(self, cause: str) -> StorageError:
        return StorageError(printable(f"cannot use the ledger {self.path}: {cause}"))

    def explain(self, error: BaseException) -> PokerError | None:
        return self.damaged(str(error)) if isinstance(error, DamageError) else self._explain(error)

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if ours := self.explain(error):
                raise ours from None
            raise

    def _check_open(self) -> None:
        if os.getpid() != self._process:  # a child has the connections, but none of their locks
            raise self.unusable("it was opened before this process forked, so open it again")
        if self._closed:
            raise self.unusable("it has been closed")

    def _begun(self, db: ConnectionT | None, *, to_write: bool) -> ConnectionT:
        """Returns ``db`` in a transaction, or a new connection if ``db`` is missing or stale."""
        for fresh in (db is None, True):
            if fresh or db is None:
                db = self._connect(to_write=to_write)
            try:
                if self._begin(db, to_write=to_write):
                    return db
            except BaseException:
                db.undo(inner=False)
                if fresh:
                    db.close()
                raise
            db.close()
        raise self.unusable("the connection was lost")

    @property
    def is_writing(self) -> bool:
        """Returns whether this thread is inside ``writing``."""
        return self._writing_thread == threading.get_ident()

    def _open_writer(self) -> ConnectionT:
        """Returns the connection of the open transaction, or raises if that has been undone.

        A full disk or a lost connection undoes the whole transaction, even if the error is caught.
        """
        self._check_open()
        if self._writer is None or not self._writer.in_transaction:
            raise self.unusable("an earlier error undid this transaction")
        return self._writer

    def joined(self, *, lock: bool = True) -> AbstractContextManager[Connection]:
        """Joins the transaction that this thread has open, with no savepoint of its own."""
        if not self.is_writing:
            raise self.unusable("no transaction is open")
        db = self._open_writer()
        joined = _Joined(self, db)
        if lock:
            with joined:
                db.lock()
        return joined

    def reading(self, *, lock: bool = True) -> AbstractContextManager[Connection]:
        """Opens a consistent read. Inside ``writing``, what it reads holds until the commit."""
        return self.joined(lock=lock) if self.is_writing else self.committed()

    @contextmanager
    def committed(self) -> Iterator[Connection]:
        """Opens a read of the last commit, which neither waits for a writer nor delays one."""
        self._check_open()
        try:
            idle = self._idle.pop()
        except IndexError:
            idle = None
        with self._translated():
            db = self._begun(idle, to_write=False)
            try:
                yield db
            finally:
                db.end_reading()
                self._idle.append(db)
                if self._closed:
                    self._close_idle()
                self._after_reading(db)

    @contextmanager
    def writing(self, *, lock: bool = True) -> Iterator[Connection]:
        """Opens a transaction, which commits all of the block's changes or none."""
        self._check_open()
        if self._read_only:
            raise self.unusable("it was opened with read_only=True")
        if self._damage is not None:
            raise self.damaged(self._damage)
        if not self.is_writing:
            self._before_writing()
        with self._transaction() as db:
            if lock:
                db.lock()
            yield db
            if self._damage is not None:
                raise self.damaged(self._damage)

    @contextmanager
    def _transaction(self) -> Iterator[ConnectionT]:
        with self._lock, self._translated():
            if inner := self.is_writing:
                db = self._open_writer()
                db.execute("SAVEPOINT nested")
            else:
                self._check_open()
                db = self._writer = self._begun(self._writer, to_write=True)
                self._writing_thread = threading.get_ident()
            try:
                yield db
                self._open_writer()
                if inner:
                    db.execute("RELEASE nested")
                else:
                    self._commit(db)
            except BaseException:
                if os.getpid() == self._process and not self._closed:
                    db.undo(inner=inner)
                raise
            finally:
                if not inner:
                    self._writing_thread = None

    def _commit(self, db: ConnectionT) -> None:
        db.execute("COMMIT")

    def _close_idle(self) -> None:
        while True:
            try:
                db = self._idle.pop()
            except IndexError:
                return
            db.close()

    def close(self) -> None:
        if os.getpid() == self._process:
            with self._lock:
                self._closed = True
                self._close_idle()
                if self._writer is not None:
                    self._writer.close()
