"""A ledger in the schema ``poker_fast`` of a PostgreSQL database.

A transaction takes one lock for the whole ledger at its first touch of chips, hands or tables, and
reads them only afterwards. A room's plain actions never take it, so those run side by side.
"""

from __future__ import annotations

import re
import time
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import count
from typing import Any
from urllib.parse import quote

import psycopg
from psycopg import errors
from psycopg.abc import Buffer
from psycopg.adapt import Dumper, Loader
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import TransactionStatus

from poker_fast.errors import PokerError
from poker_fast.ledger import _schema
from poker_fast.ledger._records import StorageError
from poker_fast.ledger._store import Cursor, Row, Store

_SCHEMA = "poker_fast"
_TABLES = f"SELECT tablename FROM pg_tables WHERE schemaname = '{_SCHEMA}'"
_PATIENCE = 30  # seconds that the server may be silent, beyond the time allowed for a lock

# Each end gives up on a peer that has vanished, so the server frees a dead machine's locks.
_KEEPALIVES = {"keepalives_idle": 10, "keepalives_interval": 5, "keepalives_count": 3}
_SESSION = {
    "search_path": _SCHEMA,
    "enable_seqscan": "off",  # a plan made while a table was small must not outlive that
    "jit": "off",
    **{f"tcp_{name}": value for name, value in _KEEPALIVES.items()},
}
_DAMAGE = (
    errors.DataCorrupted,
    errors.IndexCorrupted,
    errors.IntegrityError,
    errors.UndefinedColumn,
    errors.UndefinedTable,
)
_ESCAPED = re.compile("\x01(.)")


class _TextDumper(Dumper):
    """Escapes NUL, which PostgreSQL's text cannot hold, in a way that keeps order and prefixes."""

    def dump(self, obj: str) -> bytes:
        return obj.replace("\x01", "\x01\x02").replace("\0", "\x01\x01").encode()


class _TextLoader(Loader):
    def load(self, data: Buffer) -> str:
        return _ESCAPED.sub(lambda found: chr(ord(found[1]) - 1), str(data, "utf-8"))


class _Link(psycopg.Connection[Row]):
    """A connection that gives up on a frozen server, for which TCP would wait for ever."""

    patience: float = _PATIENCE

    def wait(self, gen: Any, *args: Any, **options: Any) -> Any:
        return super().wait(self._timed(gen), *args, **options)

    def _timed(self, steps: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        heard = time.monotonic()
        try:
            wanted = next(steps)
            while True:
                if ready := (yield wanted):
                    heard = time.monotonic()
                elif time.monotonic() - heard > self.patience:
                    self.pgconn.finish()
                    raise psycopg.OperationalError("the server does not answer")
                wanted = steps.send(ready)
        except StopIteration as done:
            return done.value


@lru_cache(256)
def _in_dialect(sql: str) -> bytes:
    return sql.replace("?", "%s").encode()


def _in_postgres_types(statement: str) -> str:
    """Returns a statement of the schema in PostgreSQL's types. Text sorts as in SQLite."""
    if "holds_by_table" in statement:  # two long names together would outgrow an index's entry
        return "CREATE INDEX holds_by_table ON holds (table_name)"
    for old, new in ("INTEGER", "BIGINT"), ("TEXT", 'TEXT COLLATE "C"'), ("BLOB", "BYTEA"):
        statement = statement.replace(old, new)
    return statement.removesuffix(" WITHOUT ROWID")


class PostgresConnection:
    """A ``Connection`` to a server."""

    def __init__(self, link: _Link) -> None:
        self.link = link
        self.locked = False
        self._scans = count()

    @property
    def in_transaction(self) -> bool:
        return self.link.pgconn.transaction_status == TransactionStatus.INTRANS

    def execute(self, sql: str, values: Sequence[Any] = ()) -> Cursor:
        return self.link.execute(_in_dialect(sql), values or None)

    def executemany(self, sql: str, rows: Iterable[Sequence[Any]]) -> Cursor:
        cursor, many = self.link.cursor(), list(rows)
        if len(many) == 1:
            cursor.execute(_in_dialect(sql), many[0])
        elif many:
            cursor.executemany(_in_dialect(sql), many)
        return cursor

    def scan(self, sql: str) -> Iterator[Row]:
        name = f"scan_{next(self._scans)}"  # the end of the transaction closes it
        self.link.execute(f"DECLARE {name} NO SCROLL CURSOR FOR {sql}".encode(), prepare=False)
        while page := self.link.execute(f"FETCH 1000 {name}".encode(), prepare=False).fetchall():
            yield from page

    def lock(self) -> None:
        if not self.locked:
            self.execute(f"SELECT pg_advisory_xact_lock({_schema.APPLICATION_ID}, 0)")
            self.locked = True

    def undo(self, *, inner: bool) -> None:
        self.locked = False  # a lock goes with the savepoint that it was taken in
        try:
            self.execute("ROLLBACK TO nested; RELEASE nested" if inner else "ROLLBACK")
        except psycopg.Error:
            self.close()  # upon which the server rolls back

    def end_reading(self) -> None:
        try:
            self.execute("COMMIT")  # ROLLBACK would make psycopg forget its prepared statements
        except psycopg.Error:
            self.close()

    def check_structure(self, *tables: str) -> None:
        """Does nothing, because the server checks its own pages."""

    def close(self) -> None:
        self.link.close()


def _settings(url: str) -> dict[str, Any]:
    """Parses the address. No error quotes it, since a typo can put the password anywhere."""
    before, at, after = url.partition("://")[2].partition("@")
    settings = None
    if not (at and ("@" in after or re.search("[/?]", before))) and "\0" not in url:
        with suppress(psycopg.Error, UnicodeError):
            settings = conninfo_to_dict(url)
    if settings is None or not re.fullmatch(r"[\d,]*", str(settings.get("port", ""))):
        raise StorageError(
            "cannot read the ledger's address: it is postgresql://USER:PASSWORD@HOST:PORT/DATABASE,"
            " with any @ / ? & or % inside those written as %40 %2F %3F %26 or %25"
        )
    return settings


def _shown(settings: dict[str, Any]) -> str:
    user, host, port, database = (
        quote(str(settings.get(part, "")), safe=",") for part in ("user", "host", "port", "dbname")
    )
    return f"postgresql://{user and f'{user}@'}{host}{port and f':{port}'}/{database}"


class PostgresStore(Store[PostgresConnection]):
    """The store for a ledger on a PostgreSQL server.

    A connection that is found dead as a transaction begins is replaced at once.
    """

    FOR_UPDATE = " FOR UPDATE"
    _REMEDY = "restore a backup into an empty database"

    def __init__(self, url: str, timeout: float, read_only: bool) -> None:
        super().__init__(timeout, read_only)
        given = _settings(url)
        self.path = _shown(given)
        defaults = {"connect_timeout": max(2, min(round(timeout), 10)), **_KEEPALIVES}
        self._settings: dict[str, Any] = defaults | given | {"client_encoding": "UTF8"}
        self._is_current = False
        try:
            self._open()
        except BaseException:
            self.close()
            raise

    def _open(self) -> None:
        with self.committed() as db:
            (encoding,) = db.execute("SHOW server_encoding").fetchone()
            found = db.execute(_TABLES).fetchall()
        if encoding not in ("UTF8", "SQL_ASCII"):
            raise self.unusable(f"its encoding is {encoding}, and names need UTF8")
        if not found and self._read_only:
            raise self.unusable("that database holds no ledger")
        if not found:
            found = self._create()
        tables = {name for (name,) in found}
        if "about" not in tables:
            raise self.refused(f"has a schema {_SCHEMA} that is not a poker-fast ledger")
        with self.committed() as db:
            (version,) = db.execute("SELECT coalesce(max(version), 0) FROM about").fetchone()
        if version > _schema.VERSION:
            raise self.refused(_schema.too_new(version))
        if version < _schema.VERSION or not tables.issuperset(_schema.TABLES):
            raise self.damaged("its tables are not those of a ledger")
        self._is_current = True

    def _create(self) -> list[Any]:
        with self.writing() as db:
            if not db.execute(_TABLES).fetchall():  # another process may be quicker
                # A user may have been given the schema, and no right to make one.
                if not db.execute(f"SELECT FROM pg_namespace WHERE nspname = '{_SCHEMA}'").rowcount:
                    db.execute(f"CREATE SCHEMA {_SCHEMA}")
                db.execute(";".join(map(_in_postgres_types, _schema.LAYOUT)))
                db.execute("INSERT INTO about VALUES (?, 0)", (_schema.VERSION,))
            return db.execute(_TABLES).fetchall()

    def _connect(self, *, to_write: bool) -> PostgresConnection:
        link = _Link.connect(autocommit=True, **self._settings)
        link.adapters.register_dumper(str, _TextDumper)
        link.adapters.register_loader("text", _TextLoader)
        link.patience = self._timeout + _PATIENCE
        session = _SESSION | {"lock_timeout": max(1, round(self._timeout * 1000))}
        statements = [f"SET {name} = {value}" for name, value in session.items()]
        statements.append(
            "SELECT set_config('synchronous_commit', 'on', false) "
            "WHERE current_setting('synchronous_commit') = 'off'"
        )
        try:
            link.execute(";".join(statements).encode())
        except BaseException:
            link.close()
            raise
        return PostgresConnection(link)

    def _begin(self, db: PostgresConnection, *, to_write: bool) -> bool:
        db.locked = False
        try:
            if not to_write:
                db.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
                return True
            db.execute("BEGIN ISOLATION LEVEL READ COMMITTED")
            query = "SELECT version FROM about"
            if self._is_current and db.execute(query).fetchall() != [(_schema.VERSION,)]:
                raise self.refused("has been upgraded by a newer release")
        except psycopg.Error:
            if db.link.closed:
                return False
            raise
        return True

    def _commit(self, db: PostgresConnection) -> None:
        try:
            db.execute("COMMIT")
        except psycopg.Error:
            if not db.link.closed:
                raise
            raise self.unusable(
                "the connection was lost during the commit, so either all of it was stored or none"
            ) from None

    def _explain(self, error: BaseException) -> PokerError | None:
        if not isinstance(error, psycopg.Error):
            return None
        if isinstance(error, errors.LockNotAvailable):
            return self.unusable("it is locked by another writer")
        cause = error.diag.message_primary or str(error).partition("\n")[0]
        return self.damaged(cause) if isinstance(error, _DAMAGE) else self.unusable(cause)
