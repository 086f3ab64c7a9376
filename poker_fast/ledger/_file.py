"""The SQLite file: its transactions, and the refusal of one that is not sound."""

from __future__ import annotations

import os
import sqlite3
import stat
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from poker_fast._support.checks import printable
from poker_fast.errors import FileFormatError, PokerError
from poker_fast.ledger import _audit, _schema
from poker_fast.ledger._records import StorageError
from poker_fast.ledger._schema import APPLICATION_ID, VERSION

_CHECKED_AT_ONCE = 4 << 20  # bytes; a larger file would make opening slow
_CACHE_KIB = 1 << 16  # room for one transaction over thousands of tables

_FOR_WRITING = (
    "synchronous = EXTRA",
    "fullfsync = ON",  # on macOS, a plain sync stops at the cache
    "temp_store = MEMORY",  # for the journals of savepoints
    f"cache_size = -{_CACHE_KIB}",
)
_FOR_READING = ("query_only = ON",)  # SQLite can still undo a write that was cut off

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_ERROR)

# Closing a descriptor drops every lock that this process has on the file. So no thread may connect
# to a new ledger until the thread that made the file has closed it.
_CREATING = threading.Lock()


def is_ledger(path: str) -> bool:
    """Whether a file is marked as a ledger. Asking takes no lock, and makes no file."""
    if not os.path.isfile(path):
        return False
    uri = f"{Path(path).absolute().as_uri()}?immutable=1"
    try:
        with closing(sqlite3.connect(uri, uri=True)) as db:
            # With this, SQLite reads a file that is cut off, or half written.
            db.execute("PRAGMA writable_schema = ON")
            return bool(db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID)
    except sqlite3.Error:
        return False


class File:
    """One connection, which any thread may use.

    It keeps SQLite's rollback journal rather than a write-ahead log: the ledger stays one file
    that can be copied, and merely reading one of this version never writes to it.
    """

    def __init__(self, path: Path, timeout: float, read_only: bool) -> None:
        self.path = path
        self._timeout, self._read_only = timeout, read_only
        self._process = os.getpid()
        self._lock = threading.RLock()
        self._checking = threading.Lock()
        self._checked = False
        self._is_copy = False
        self._depth = 0  # of the transactions that are open, one inside another
        self._damage: str | None = None
        if not read_only:
            self._create()
        if not os.path.isfile(path):
            raise self._unusable("it is not a file")
        with self._translated():
            self._db = self._connect("rw")
        try:
            self._open()
        except BaseException:
            self._db.close()
            raise

    def _create(self) -> None:
        """A new ledger is private, for it holds the cards of hands in play. SQLite gives the files
        that it makes beside the ledger the same permissions."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with _CREATING:
                try:
                    os.close(os.open(self.path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
                except FileExistsError:
                    self._make_private_if_empty()
        except (OSError, ValueError) as error:
            cause = "its folder is a file" if isinstance(error, FileExistsError) else None
            raise self._unusable(cause or getattr(error, "strerror", str(error))) from None

    def _make_private_if_empty(self) -> None:
        found = self.path.stat() if self.path.is_file() else None
        if found and not found.st_size and found.st_mode & (stat.S_IRWXG | stat.S_IRWXO):
            try:
                self.path.chmod(found.st_mode & stat.S_IRWXU)
            except OSError as error:
                cause = f"others can read it, and that cannot be changed: {error.strerror}"
                raise self._unusable(cause) from None

    def _connect(self, mode: str) -> sqlite3.Connection:
        return sqlite3.connect(
            f"{self.path.as_uri()}?mode={mode}",
            uri=True,
            timeout=self._timeout,
            isolation_level=None,
            check_same_thread=False,
        )

    def _open(self) -> None:
        # Look without the right to write first: to close a connection that has it would fold
        # another program's write-ahead log into its file.
        with self._translated(), closing(self._connect("ro")) as probe:
            try:
                probe.execute("BEGIN")
                self._version(probe)
            except sqlite3.OperationalError as error:  # a write was cut off, and must be undone
                if getattr(error, "sqlite_errorname", "") != "SQLITE_READONLY_ROLLBACK":
                    raise
        with self._translated():
            for setting in _FOR_READING if self._read_only else _FOR_WRITING:
                self._db.execute(f"PRAGMA {setting}")
        with self.reading() as db:
            version = self._version(db)
        if version < VERSION:
            self._upgrade()
        elif self.path.stat().st_size <= _CHECKED_AT_ONCE:
            self.check()
        else:
            with self.reading() as db:
                _audit.check_lookups(db)

    def _upgrade(self) -> None:
        """Makes an empty file a ledger, or migrates an older one, if it may be written."""
        if self._read_only:
            self._read_through_copy()
            return
        try:
            self._bring_up_to_date()
        except StorageError as error:
            code = getattr(error.__context__, "sqlite_errorcode", 0) & 0xFF
            if code != sqlite3.SQLITE_READONLY or not self.path.stat().st_size:
                raise
            self._read_through_copy()

    def _read_through_copy(self) -> None:
        """Migrates a temporary copy, which SQLite keeps private and deletes when it is closed."""
        with self._translated(), closing(self._db) as original:
            self._db = sqlite3.connect("", isolation_level=None, check_same_thread=False)
            original.execute("BEGIN")
            original.execute("PRAGMA user_version")  # waits for a writer no longer than the timeout
            original.backup(self._db)
        self._bring_up_to_date()
        self._db.execute("PRAGMA query_only = ON")
        self._is_copy = True

    def _bring_up_to_date(self) -> None:
        with self._transaction("BEGIN IMMEDIATE") as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()  # another may be quicker
            if not version:
                _schema.create(db)
            elif version < VERSION:
                _audit.check_structure(db)
                _schema.migrate(db)
            _audit.check(db)
        self._checked = True

    def _version(self, db: sqlite3.Connection) -> int:
        """0 for an empty file. Raises unless it is that, or a ledger that we can read."""
        pages, page_size, application, version = (
            db.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("page_count", "page_size", "application_id", "user_version")
        )
        size = self.path.stat().st_size
        if not size:
            return 0
        if application != APPLICATION_ID:
            raise self._refused("is not a poker-fast ledger")
        if version > VERSION:
            raise self._refused(
                f"is a ledger of version {version}, and this release reads up to {VERSION}: "
                "upgrade poker-fast"
            )
        if size < pages * page_size:
            raise self.damaged("it is cut off")
        layout = {sql for (sql,) in db.execute("SELECT sql FROM sqlite_master")}
        if version < 1 or not layout.issuperset(_schema.LAYOUTS[version]):
            raise self.damaged("its tables are not those of a ledger")
        return int(version)

    def check(self, *, once: bool = False) -> None:
        """Reads every page. It has its own connection, so that readers need not wait."""
        if self._is_copy or (once and self._checked):
            return
        with self._checking:
            if once and self._checked:
                return
            with self._translated(), closing(self._connect("rw")) as db:
                db.execute("BEGIN")
                _audit.check(db)
            self._checked = True

    def _refused(self, what: str) -> FileFormatError:
        return FileFormatError(printable(f"{self.path} {what}. It was left untouched"))

    def damaged(self, cause: str) -> FileFormatError:
        """The error to raise. From now on this connection writes nothing."""
        self._damage = cause
        return self._refused(f"is damaged ({cause}): restore a copy, or move it aside")

    def _unusable(self, cause: str) -> StorageError:
        return StorageError(printable(f"cannot use the ledger {self.path}: {cause}"))

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except UnicodeDecodeError:  # SQLite's message quotes the damaged layout
            raise self.damaged("its layout is unreadable") from None
        except sqlite3.Error as error:
            raise self._explain(error) from None

    def _explain(self, error: sqlite3.Error) -> PokerError:
        if isinstance(error, sqlite3.ProgrammingError):
            return self._unusable("it has been closed")
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code == sqlite3.SQLITE_NOTADB:
            return self._refused("is not a poker-fast ledger, or its start is damaged")
        if code in _DAMAGE:
            return self.damaged(str(error).partition(" with text")[0][:80])
        return self._unusable(str(error))

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        if os.getpid() != self._process:  # a child has the connection, but none of its locks
            raise self._unusable("it was opened before this process forked, so open it again")
        with self._lock, self._translated():
            db, inner = self._db, self._depth > 0
            self._check_not_undone()
            db.execute("SAVEPOINT inner" if inner else begin)
            self._depth += 1
            try:
                yield db
                self._check_not_undone()
                db.execute("RELEASE inner" if inner else "COMMIT")
            except BaseException:
                if inner and db.in_transaction:
                    db.execute("ROLLBACK TO inner")
                    db.execute("RELEASE inner")
                else:
                    db.rollback()
                raise
            finally:
                self._depth -= 1

    def _check_not_undone(self) -> None:
        """At a full disk SQLite undoes the outermost transaction, whoever catches the error."""
        if self._depth and not self._db.in_transaction:
            raise self._unusable("an earlier error undid this transaction")

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        """A view of one moment."""
        return self._transaction("BEGIN")

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of the block's changes reach the disk, or none does."""
        if self._read_only:
            raise self._unusable("it was opened with read_only=True")
        self.check(once=True)
        if self._damage is not None:
            raise self.damaged(self._damage)
        with self._transaction("BEGIN IMMEDIATE") as db:
            if self._depth == 1 and db.execute("PRAGMA user_version").fetchone()[0] != VERSION:
                raise self._refused("has been upgraded by a newer release")
            yield db

    def open_transaction(self) -> sqlite3.Connection:
        """The connection, for a caller who is inside ``writing`` already."""
        if not self._depth:
            raise self._unusable("no transaction is open")
        return self._db

    def close(self) -> None:
        with self._lock:
            self._db.close()
