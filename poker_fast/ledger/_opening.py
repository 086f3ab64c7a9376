"""Opens the store for a path or an address, and imports PostgreSQL's driver only if needed."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from poker_fast._support.files import is_address
from poker_fast._support.installing import needs_extra
from poker_fast.ledger._records import StorageError
from poker_fast.ledger._sqlite import SqliteStore
from poker_fast.ledger._store import Store


def open_store(place: str | os.PathLike[str], timeout: float, read_only: bool) -> Store[Any]:
    if not is_address(place):
        return SqliteStore(Path(place).absolute(), timeout, read_only)
    if not isinstance(place, str) or not place.startswith(("postgresql://", "postgres://")):
        raise StorageError("a ledger's address must be a str that starts with postgresql://")
    try:
        from poker_fast.ledger._postgres import PostgresStore
    except ImportError:  # psycopg is missing, or the libpq that it needs
        raise StorageError(needs_extra("A ledger on PostgreSQL", "postgres")) from None
    return PostgresStore(place, timeout, read_only)
