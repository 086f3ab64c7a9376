"""Records to rows and back. Hands and tables carry a checksum, which SQLite itself lacks."""

from __future__ import annotations

import json
import sqlite3
import zlib
from dataclasses import astuple
from datetime import UTC, datetime
from typing import Any

from poker_fast._support.checks import MAX_CHIPS
from poker_fast.errors import LimitError
from poker_fast.ledger._records import Account, Entry, Snapshot


def _crc(values: tuple[Any, ...]) -> int:
    # A value that damage has turned into bytes must fail the check, not crash it.
    return zlib.crc32(json.dumps(values, default=repr).encode())


def _sound(row: tuple[Any, ...], what: str) -> tuple[Any, ...]:
    if _crc(row[:-1]) != row[-1]:
        raise sqlite3.DatabaseError(f"{what} fails its checksum")
    return row[:-1]


def _within(name: str, *amounts: int) -> None:
    if max(map(abs, amounts)) > MAX_CHIPS:
        raise LimitError(f"{name} would pass the limit of {MAX_CHIPS:,} chips")


def amount(value: object) -> int:
    if type(value) is not int:
        raise sqlite3.DatabaseError("an amount of chips is unreadable")
    return value


def account_of(row: tuple[Any, ...]) -> Account:
    if [type(value) for value in row] != [str, int, int, int, int]:
        raise sqlite3.DatabaseError("an account is unreadable")
    return Account(*row)


def read_account(db: sqlite3.Connection, name: str) -> Account:
    row = db.execute("SELECT * FROM accounts WHERE name = ?", (name,)).fetchone()
    return Account(name) if row is None else account_of(row)


def write_account(db: sqlite3.Connection, account: Account) -> Account:
    _within(f"the account of {account.name!r}", account.balance, account.bought)
    db.execute("REPLACE INTO accounts VALUES (?, ?, ?, ?, ?)", astuple(account))
    return account


def read_house(db: sqlite3.Connection) -> int:
    row = db.execute("SELECT balance FROM house").fetchone()
    return amount(row and row[0])


def write_house(db: sqlite3.Connection, balance: int) -> None:
    _within("the house", balance)
    db.execute("UPDATE house SET balance = ?", (balance,))


def entry_of(row: tuple[Any, ...]) -> Entry:
    number, game, table, started, names, payoffs, *rest = _sound(row, f"hand {row[0]}")
    nets = None if payoffs is None else tuple(json.loads(payoffs))
    when = datetime.fromtimestamp(started, UTC)
    return Entry(number, game, table, when, tuple(json.loads(names)), nets, *rest)


def read_entry(db: sqlite3.Connection, number: int) -> Entry | None:
    row = db.execute("SELECT * FROM hands WHERE id = ?", (number,)).fetchone()
    return None if row is None else entry_of(row)


def write_entry(db: sqlite3.Connection, entry: Entry) -> None:
    payoffs = None if entry.payoffs is None else json.dumps(entry.payoffs)
    row = (
        entry.id,
        entry.game,
        entry.table,
        int(entry.started.timestamp()),
        json.dumps(entry.names),
        payoffs,
        entry.commitment,
        entry._reveal,
        entry._hand,
    )
    db.execute(
        "INSERT INTO hands VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE "
        "SET payoffs = excluded.payoffs, hand = excluded.hand, crc = excluded.crc",
        (*row, _crc(row)),
    )


def read_table(db: sqlite3.Connection, name: str) -> Snapshot:
    row = db.execute("SELECT * FROM tables WHERE name = ?", (name,)).fetchone()
    if row is None:
        return Snapshot(name)
    _, revision, state, number = _sound(row, "a table")
    entry = None if number is None else read_entry(db, number)
    if number is not None and entry is None:
        raise sqlite3.DatabaseError(f"hand {number} is missing")
    return Snapshot(name, revision, state, entry)


def write_table(db: sqlite3.Connection, table: Snapshot) -> Snapshot:
    row = (table.table, table.revision, table.state, table.entry.id if table.entry else None)
    db.execute("REPLACE INTO tables VALUES (?, ?, ?, ?, ?)", (*row, _crc(row)))
    return table
