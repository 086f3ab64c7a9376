"""The SQLite file: its layout, its transactions, and the refusal of one that is not sound."""

from __future__ import annotations

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from poker_fast._support.checks import printable
from poker_fast.errors import FileFormatError, PokerError
from poker_fast.ledger._records import StorageError

APPLICATION_ID = int.from_bytes(b"PkrF")
VERSION = 1
_CHECKED_AT_ONCE = 4 << 20  # bytes; a larger file would make opening slow

_SCHEMA = (
    """CREATE TABLE accounts (name TEXT PRIMARY KEY, balance INTEGER NOT NULL,
    held INTEGER NOT NULL, bought INTEGER NOT NULL, hands INTEGER NOT NULL)""",
    "CREATE TABLE house (balance INTEGER NOT NULL)",
    """CREATE TABLE transfers (id INTEGER PRIMARY KEY, name TEXT NOT NULL,
    chips INTEGER NOT NULL, time INTEGER NOT NULL)""",
    """CREATE TABLE tables (name TEXT PRIMARY KEY, revision INTEGER NOT NULL, state TEXT,
    hand INTEGER, crc INTEGER NOT NULL)""",
    """CREATE TABLE hands (id INTEGER PRIMARY KEY, game TEXT NOT NULL, table_name TEXT NOT NULL,
    started INTEGER NOT NULL, names TEXT NOT NULL, payoffs TEXT, commitment TEXT, reveal TEXT,
    hand TEXT NOT NULL, crc INTEGER NOT NULL)""",
    """CREATE TABLE stakes (hand INTEGER NOT NULL, name TEXT NOT NULL, game TEXT NOT NULL,
    hold INTEGER NOT NULL, PRIMARY KEY (hand, name)) WITHOUT ROWID""",
    "CREATE UNIQUE INDEX hands_by_commitment ON hands (commitment)",
    "CREATE INDEX hands_by_game ON hands (game, id)",
    "CREATE INDEX stakes_by_name ON stakes (name, hand)",
    "CREATE INDEX stakes_by_game ON stakes (name, game, hand)",
)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_ERROR)


class File:
    """One connection, which any thread may use.

    It keeps SQLite's rollback journal rather than a write-ahead log: the ledger stays one file
    that can be copied, and merely reading it never writes to it.
    """

    def __init__(self, path: Path, timeout: float) -> None:
        self.path = path
        self._timeout = timeout
        self._lock = threading.RLock()
        self._checking = threading.Lock()
        self._checked = False
        self._damage: str | None = None
        self._create()
        with self._translated():
            self._db = self._connect("rw")
        try:
            self._open()
        except BaseException:
            self._db.close()
            raise

    def _create(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileExistsError):  # private, for it holds the cards of hands in play
                os.close(os.open(self.path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
        except (OSError, ValueError) as error:
            cause = "its folder is a file" if isinstance(error, FileExistsError) else None
            raise self._unusable(cause or getattr(error, "strerror", str(error))) from None
        if not self.path.is_file():
            raise self._unusable("it is not a file")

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
                self._is_new(probe)
            except sqlite3.OperationalError as error:  # a write was cut off, and must be undone
                if getattr(error, "sqlite_errorname", "") != "SQLITE_READONLY_ROLLBACK":
                    raise
        with self._translated():
            self._db.execute("PRAGMA synchronous = EXTRA")
        with self.reading() as db:
            new = self._is_new(db)
        if new:
            with self._transaction("BEGIN IMMEDIATE") as db:
                if not db.execute("PRAGMA user_version").fetchone()[0]:  # nobody was quicker
                    for statement in _SCHEMA:
                        db.execute(statement)
                    db.execute("INSERT INTO house VALUES (0)")
                    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                    db.execute(f"PRAGMA user_version = {VERSION}")
        if self.path.stat().st_size <= _CHECKED_AT_ONCE:
            self.check()

    def _is_new(self, db: sqlite3.Connection) -> bool:
        """Whether the file is empty. Raises unless it is that, or a ledger that we can read."""
        pages, page_size, application, version = (
            db.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("page_count", "page_size", "application_id", "user_version")
        )
        size = self.path.stat().st_size
        if not size:
            return True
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
        if version < 1 or not layout.issuperset(_SCHEMA):
            raise self.damaged("its tables are not those of a ledger")
        return False

    def check(self) -> None:
        """Reads every page, once. It has its own connection, so that readers need not wait."""
        with self._checking:
            if self._checked:
                return
            with self._translated(), closing(self._connect("rw")) as db:
                db.execute("BEGIN")
                (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
                if verdict != "ok":
                    raise self.damaged(str(verdict).splitlines()[-1])
                amounts = [
                    chips
                    for (chips,) in db.execute(
                        "SELECT balance - bought FROM accounts UNION ALL SELECT balance FROM house"
                    )
                ]
                if any(type(chips) is not int for chips in amounts) or sum(amounts):
                    raise self.damaged("its accounts do not add up")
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
        with self._lock, self._translated():
            try:
                self._db.execute(begin)
                yield self._db
                self._db.commit()
            except BaseException:
                self._db.rollback()
                raise

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A view of one moment."""
        with self._transaction("BEGIN") as db:
            yield db

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of the block's changes reach the disk, or none does."""
        self.check()
        if self._damage is not None:
            raise self.damaged(self._damage)
        with self._transaction("BEGIN IMMEDIATE") as db:
            if db.execute("PRAGMA user_version").fetchone()[0] != VERSION:
                raise self._refused("has been upgraded by a newer release")
            yield db

    def close(self) -> None:
        with self._lock:
            self._db.close()
