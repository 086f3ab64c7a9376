"""A ledger in an SQLite file, and the refusal of a file that is not sound."""

from __future__ import annotations

import os
import sqlite3
import stat
import threading
import time
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from poker_fast.errors import PokerError
from poker_fast.ledger import _audit, _migration, _schema
from poker_fast.ledger._schema import APPLICATION_ID, VERSION
from poker_fast.ledger._store import Connection, DamageError, Row, Store

_CHECKED_AT_ONCE = 1 << 20  # bytes; opening must not slow down as the hands pile up
# What play depends on. A name that is lost from one of these would read as unused.
_LOOKUPS = ("accounts", "holds", "tables", "claims", "in_play", "house")

# Any connection may be the last to close, which folds the log into the file.
_FOR_ALL = (
    "synchronous = EXTRA",
    "fullfsync = ON",  # on macOS, a plain sync stops at the cache
)
_FOR_WRITING = (
    f"cache_size = -{1 << 12}",  # KiB: room for one transaction over hundreds of tables
    f"journal_size_limit = {16 << 20}",  # the log shrinks again after a long reader
)
_FOR_READING = ("query_only = ON",)  # SQLite can still undo a write that was cut off

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_ERROR)

# Closing a descriptor drops every lock that this process has on the file. So no thread may connect
# to a new ledger until the thread that made the file has closed it.
_CREATING = threading.Lock()


class SqliteConnection(sqlite3.Connection):
    """A ``Connection`` to a file."""

    stamp: tuple[int, ...] | None = None  # of the file, if it is read without locks

    def scan(self, sql: str) -> Iterator[Row]:
        return self.execute(sql)

    def lock(self) -> None:
        """Does nothing, because a writing transaction locks the whole file from its start."""

    def undo(self, *, inner: bool) -> None:
        if inner and self.in_transaction:
            self.execute("ROLLBACK TO nested")
            self.execute("RELEASE nested")
        else:
            self.rollback()

    def end_reading(self) -> None:
        self.rollback()

    def check_structure(self, *tables: str) -> None:
        for table in tables or ["1"]:
            (verdict,) = self.execute(f"PRAGMA integrity_check({table})").fetchone()
            if verdict != "ok":
                raise DamageError(str(verdict).splitlines()[-1])


def connect(path: Path | None, how: str, timeout: float = 0) -> SqliteConnection:
    """Opens a connection. With no ``path`` it is to a private file that SQLite later deletes."""
    return sqlite3.connect(
        "" if path is None else f"{path.as_uri()}?{how}",
        uri=True,
        timeout=timeout,
        isolation_level=None,
        check_same_thread=False,
        factory=SqliteConnection,
    )


def error_code(error: BaseException | None) -> int:
    """Returns SQLite's primary result code. Python's own complaints are about damaged text."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF


def beside(path: Path, ending: str) -> Path:
    """Returns the name of the log or the journal, which SQLite keeps by a link's target."""
    return Path(os.path.realpath(path) + ending)


def _peek(path: str | Path, query: str) -> object:
    """Reads the file itself, whatever is beside it, with no lock and no new file."""
    if not os.path.isfile(path):
        return None
    try:
        with closing(connect(Path(path).absolute(), "mode=ro&immutable=1")) as db:
            # With this, SQLite reads a file that is cut off, or half written.
            db.execute("PRAGMA writable_schema = ON")
            return db.execute(query).fetchone()[0]
    except (sqlite3.Error, UnicodeDecodeError):
        return None


def is_ledger(path: str) -> bool:
    """Returns whether a file is marked as a ledger. It takes no lock, and creates no file."""
    return _peek(path, "PRAGMA application_id") == APPLICATION_ID


def is_backup(path: Path) -> bool:
    """Returns whether ``Ledger.backup`` made this file, and nothing has written to it since."""
    return is_ledger(str(path)) and _peek(path, "SELECT max(is_backup) FROM about") == 1


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


class SqliteStore(Store[SqliteConnection]):
    """The store for a ledger in an SQLite file.

    It keeps a write-ahead log, so that readers and the writer never wait for each other.
    """

    path: Path
    _REMEDY = "restore a backup, or move it aside"

    def __init__(self, path: Path, timeout: float, read_only: bool) -> None:
        super().__init__(timeout, read_only)
        self.path = path
        self._has_log = False
        self._is_current = False  # whether the file is known to be of this version
        self._copy: SqliteConnection | None = None
        self._connections = weakref.WeakSet[SqliteConnection]()
        if not read_only:
            self._create()
        if not os.path.isfile(path):
            raise self.unusable("it is not a file")
        if os.path.realpath(path) in _busy_at_fork:
            raise self.unusable("this process was forked in the middle of a call on it")
        _files.add(self)
        with self._translated(), ExitStack() as until_opened:
            self._refuse_stale_files()
            try:
                self._probe(until_opened)
                self._open()
            except BaseException:
                self.close()
                raise

    def _create(self) -> None:
        """Creates the file so that only its owner can read it, since it holds hidden cards.

        SQLite gives the same permissions to the files that it makes beside the ledger.
        """
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with _CREATING:
                try:
                    os.close(os.open(self.path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
                except FileExistsError:
                    self._make_private_if_empty()
        except (OSError, ValueError) as error:
            cause = "its folder is a file" if isinstance(error, FileExistsError) else None
            raise self.unusable(cause or getattr(error, "strerror", str(error))) from None

    def _make_private_if_empty(self) -> None:
        found = self.path.stat() if self.path.is_file() else None
        if found and not found.st_size and found.st_mode & (stat.S_IRWXG | stat.S_IRWXO):
            try:
                self.path.chmod(found.st_mode & stat.S_IRWXU)
            except OSError as error:
                cause = f"others can read it, and that cannot be changed: {error.strerror}"
                raise self.unusable(cause) from None

    def _refuse_stale_files(self) -> None:
        """Refuses a backup that has a log or a journal beside it.

        Those belong to the file that the backup replaced, and SQLite would apply them to it.
        """
        for stale in beside(self.path, "-wal"), beside(self.path, "-journal"):
            if _size(stale) and is_backup(self.path):
                raise self.refused(
                    f"is a backup, and {stale.name} beside it belongs to the file that it "
                    "replaced: stop every program that uses the ledger, and move that aside"
                )

    def _probe(self, until_opened: ExitStack) -> None:
        """Opens a read-only connection, to keep until the file is known to be a sound ledger.

        The last connection to close writes the log into the file, unless it is read-only. So this
        one keeps a file that we refuse from being changed.
        """
        if _size(beside(self.path, "-wal")):
            probe = connect(self.path, "mode=ro", self._timeout)
            until_opened.callback(probe.close)
            probe.execute("PRAGMA user_version")

    def _may_write(self) -> bool:
        real = os.path.realpath(self.path)
        return os.access(real, os.W_OK) and os.access(os.path.dirname(real), os.W_OK)

    def _stamp(self) -> tuple[int, ...]:
        try:
            found = self.path.stat()
        except OSError:
            return ()
        return found.st_ino, found.st_size, found.st_mtime_ns

    def _is_at_rest(self) -> bool:
        return not any(beside(self.path, end).exists() for end in ("-wal", "-journal"))

    def _connect(self, *, to_write: bool) -> SqliteConnection:
        # To take locks, a reader needs files beside the ledger, which only a writer can make.
        stamp = None if self._may_write() or not self._is_at_rest() else self._stamp()
        db = connect(self.path, "mode=ro&immutable=1" if stamp else "mode=rw", self._timeout)
        db.stamp = stamp
        self._connections.add(db)
        try:
            for setting in _FOR_ALL + (_FOR_WRITING if to_write else _FOR_READING):
                db.execute(f"PRAGMA {setting}")
        except BaseException:
            db.close()
            raise
        return db

    def _begin(self, db: SqliteConnection, *, to_write: bool) -> bool:
        if db.stamp and (db.stamp != self._stamp() or not self._is_at_rest()):
            return False
        db.execute("BEGIN IMMEDIATE" if to_write else "BEGIN")
        guarded = to_write and self._is_current
        if guarded and db.execute("PRAGMA user_version").fetchone()[0] != VERSION:
            raise self.refused("has been upgraded by a newer release")
        return True

    def _after_reading(self, db: SqliteConnection) -> None:
        if db.stamp and db.stamp != self._stamp():
            raise self.unusable("it was changed while it was being read, so try again")

    @contextmanager
    def committed(self) -> Iterator[Connection]:
        if self._copy is None:
            with super().committed() as db:
                yield db
        else:
            self._check_open()
            with self._lock, self._translated():
                yield self._copy

    def _open(self) -> None:
        with self.committed() as db:
            version = self._version(db)
        if version < VERSION and (self._read_only or not self._may_write()):
            self._read_through_copy()
        elif version < VERSION:
            self._upgrade()
        elif _size(self.path) + _size(beside(self.path, "-wal")) <= _CHECKED_AT_ONCE:
            with self.committed() as db:
                _audit.check(db)
        else:
            with self.committed() as db:
                db.check_structure(*_LOOKUPS)
                _audit.check_held(db)
        self._is_current = True

    def _upgrade(self) -> None:
        """Makes an empty file a ledger, or migrates an older one."""
        with self._transaction() as db:
            _migration.bring_up_to_date(db)
        self._before_writing()

    def _read_through_copy(self) -> None:
        copy = connect(None, "")
        try:
            with self.committed() as original:
                assert isinstance(original, SqliteConnection)
                original.execute("PRAGMA user_version")  # waits no longer than the timeout
                original.backup(copy)
            copy.execute("BEGIN")
            _migration.bring_up_to_date(copy)
            copy.execute("COMMIT")
        except BaseException:
            copy.close()
            raise
        self._close_idle()
        self._copy = copy

    def _version(self, db: Connection) -> int:
        """Returns the format's version, or 0 for an empty file. Raises for any other content."""
        pages, page_size, application, version = (
            db.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("page_count", "page_size", "application_id", "user_version")
        )
        # A checkpoint moves pages from the log to the file, so the log is measured first.
        logged, size = _size(beside(self.path, "-wal")), _size(self.path)
        if not size:
            return 0
        if application != APPLICATION_ID:
            raise self.refused("is not a poker-fast ledger")
        if version > VERSION:
            raise self.refused(_schema.too_new(version))
        if size < pages * page_size and not logged:
            raise self.damaged("it is cut off")
        layout = {sql for (sql,) in db.scan("SELECT sql FROM sqlite_master")}
        layouts = {**_migration.OLD_LAYOUTS, VERSION: _schema.LAYOUT}
        if version < 1 or not layout.issuperset(layouts[version]):
            raise self.damaged("its tables are not those of a ledger")
        return int(version)

    def _before_writing(self) -> None:
        if self._has_log:
            return
        if self._copy is not None or not self._may_write():
            raise self.unusable("it is readonly, or its folder is")
        with self._lock, self._translated():
            self._check_open()
            self._writer = self._writer or self._connect(to_write=True)
            deadline = time.monotonic() + self._timeout
            while not self._has_log:
                try:
                    self._start_log(self._writer)
                except sqlite3.OperationalError as error:  # here SQLite does not always wait
                    if error_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise
                    time.sleep(0.005)

    def _start_log(self, db: SqliteConnection) -> None:
        # The mark of a backup goes first and with no journal, for either would pass as stale.
        if db.execute("SELECT max(is_backup) FROM about").fetchall() == [(1,)]:
            db.execute("PRAGMA journal_mode = MEMORY").fetchall()
            db.execute("UPDATE about SET is_backup = 0")
        if db.execute("PRAGMA journal_mode = WAL").fetchall() != [("wal",)]:
            raise self.unusable("SQLite cannot keep a write-ahead log on that disk")
        db.execute("PRAGMA temp_store = MEMORY")  # for savepoints; a migration's would not fit
        db.execute("PRAGMA user_version").fetchall()  # takes the lock that shows it is in use
        self._has_log = True

    def _explain(self, error: BaseException) -> PokerError | None:
        if isinstance(error, UnicodeDecodeError):  # SQLite's message quotes the damaged layout
            return self.damaged("its layout is unreadable")
        if not isinstance(error, sqlite3.Error):
            return None
        if isinstance(error, sqlite3.ProgrammingError):
            return self.unusable("it has been closed" if self._closed else str(error))
        if error_code(error) == sqlite3.SQLITE_NOTADB:
            return self.refused("is not a poker-fast ledger, or its start is damaged")
        if error_code(error) in _DAMAGE:
            return self.damaged(str(error).partition(" with text")[0][:80])
        return self.unusable(str(error))

    def close(self) -> None:
        super().close()
        if self._copy is not None and os.getpid() == self._process:
            self._copy.close()

    def leave_to_parent(self) -> None:
        """Gives up, in a forked child, the connections that it inherited.

        SQLite shares locks among a process's connections to a file, but a forked child holds none
        of them. A connection opened beside an inherited one would wrongly believe that it did.
        """
        idle = list(self._idle)
        if self._writer is not None and self._lock.acquire(blocking=False) and not self.is_writing:
            idle.append(self._writer)
        for db in list(self._connections):
            if db in idle:
                db.close()
            else:
                with suppress(sqlite3.ProgrammingError):  # it was closed already
                    db.in_transaction  # noqa: B018
                    _busy_at_fork.setdefault(os.path.realpath(self.path), []).append(db)


_files = weakref.WeakSet[SqliteStore]()
_busy_at_fork: dict[str, list[SqliteConnection]] = {}  # kept, as closing one would roll it back


def _after_fork() -> None:
    for file in list(_files):
        file.leave_to_parent()
    _files.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
