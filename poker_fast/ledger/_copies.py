"""Backups, restoring one, and copying a ledger from one database to another."""

from __future__ import annotations

import os
import sqlite3
import tempfile
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from itertools import count, islice
from pathlib import Path
from typing import Any

from poker_fast._support import files
from poker_fast._support.checks import printable
from poker_fast.errors import PokerError
from poker_fast.ledger import _audit, _schema, _sqlite
from poker_fast.ledger import _rows as rows
from poker_fast.ledger._records import StorageError
from poker_fast.ledger._store import Connection, DamageError, Row, Store

_CONTENTS = tuple(table for table in _schema.TABLES if table != "about")


def _shown(path: Path) -> str:
    return printable(str(path))


def _batches(source: Store[Any]) -> Generator[tuple[str, list[Row]], None, None]:
    """Yields every row as of one moment. An error in reading is the source's, not the target's."""
    with source.committed() as db:
        db.check_structure()
        for table in _CONTENTS:
            found = db.scan(f"SELECT * FROM {table}")
            while batch := list(islice(found, 1000)):
                yield table, batch


def _fill(target: Connection, source: Store[Any], *, replay: bool) -> None:
    with closing(_batches(source)) as batches:
        for table, batch in batches:
            target.executemany(
                f"INSERT INTO {table} VALUES ({rows.placeholders(len(batch[0]))})", batch
            )
    try:
        _audit.check(target)
        _audit.recompute(target, replay=replay)
    except DamageError as error:
        raise source.damaged(str(error)) from None


def copy(source: Store[Any], target: Store[Any]) -> None:
    with target.writing() as db:
        if any(db.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchall() for table in _CONTENTS):
            raise PokerError(printable(f"the ledger {target.path} is not empty"))
        _fill(db, source, replay=True)


def _target(what: str, source: Store[Any], file: object) -> Path:
    if files.is_address(file):
        raise PokerError(f"{what} is a file, not a database's address")
    path = files.check_file(what, file)
    if files.is_side_file(path):
        raise PokerError(f"{what} {_shown(path)} would be a part of an SQLite database")
    with suppress(OSError):
        if isinstance(source.path, Path) and path.samefile(source.path):
            raise PokerError(f"{what} {_shown(path)} is the very file that is being read")
    return path


@contextmanager
def _copy_beside(source: Store[Any], path: Path, *, is_backup: bool) -> Iterator[Path]:
    """Yields a private, checked and synced copy next to ``path``, for the caller to rename."""
    try:
        descriptor, name = tempfile.mkstemp(prefix=f".{path.name[:50]}.", dir=path.parent)
        os.close(descriptor)
        spare = Path(name)
        try:
            with closing(_sqlite.connect(spare, "mode=rw")) as db:
                db.executescript("PRAGMA journal_mode = MEMORY; PRAGMA fullfsync = ON; BEGIN")
                _schema.create(db)
                db.execute("UPDATE about SET is_backup = ?", (int(is_backup),))
                _fill(db, source, replay=not is_backup)
                db.execute("COMMIT")
            yield spare
        finally:
            spare.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise StorageError(printable(f"cannot write {path}: {cause}")) from None
    files.sync_folder(path.parent)


def _side_files(path: Path) -> list[Path]:
    named = (_sqlite.beside(path, ending) for ending in files.SQLITE_SIDE_FILES)
    return [one for one in named if one.exists()]


def _has_contents(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def _check_replaceable(path: Path) -> None:
    if _has_contents(path) and not _sqlite.is_backup(path):
        raise PokerError(
            f"the backup would replace {_shown(path)}, which is not an earlier backup: "
            "name another file"
        )
    if left := _side_files(path):
        raise PokerError(f"{_shown(left[0])} would spoil the backup: name another file")


def backup(source: Store[Any], file: object) -> None:
    path = _target("the backup", source, file)
    _check_replaceable(path)
    with _copy_beside(source, path, is_backup=True) as spare:
        _check_replaceable(path)
        spare.replace(path)


def _check_unused(path: Path) -> None:
    """Raises if a program has the ledger open, which it shows by a shared lock even when idle."""
    if not _has_contents(path):
        return
    if not _sqlite.is_ledger(str(path)):
        raise PokerError(f"{_shown(path)} is not a poker-fast ledger: move it aside first")
    try:
        with closing(_sqlite.connect(path, "mode=rw")) as db:
            db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        # Other errors mean damage, which is the very reason to restore a backup.
        if _sqlite.error_code(error) == sqlite3.SQLITE_BUSY:
            message = f"the ledger {path} is in use: stop every program that has it open"
            raise StorageError(printable(message)) from None


def _set_aside(path: Path) -> Path | None:
    """Renames a ledger and its side files alike, and returns the ledger's new name."""
    old = ([path] if _has_contents(path) else []) + _side_files(path)
    stem = f"{path.name}.replaced-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    names = (path.with_name(f"{stem}-{number}" if number else stem) for number in count())
    aside = next(name for name in names if not name.exists() and not _side_files(name))
    for one in old:
        one.rename(aside.with_name(aside.name + one.name.removeprefix(path.name)))
    return aside if path in old else None


def restore(source: Store[Any], file: object) -> Path | None:
    path = _target("the ledger", source, file)
    with _copy_beside(source, path, is_backup=False) as spare:
        with closing(_sqlite.connect(spare, "mode=rw")) as db:
            db.execute("PRAGMA journal_mode = WAL").fetchall()
        _check_unused(path)
        if _has_contents(path):
            files.give_access_of(path, spare)
        aside = _set_aside(path)
        spare.replace(path)
    return aside
