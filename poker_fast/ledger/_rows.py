"""Records to rows and back. Each carries a checksum, which SQLite itself lacks."""

from __future__ import annotations

import json
import sqlite3
import zlib
from datetime import UTC, datetime
from typing import Any

from poker_fast._support.checks import MAX_CHIPS
from poker_fast.errors import LimitError
from poker_fast.ledger._records import Account, Entry, Snapshot, Transfer

# A value that damage has turned into bytes must fail the check, not crash it.
_as_json = json.JSONEncoder(default=repr, check_circular=False).encode


def _crc(values: tuple[Any, ...]) -> int:
    return zlib.crc32(_as_json(values).encode())


def _sound(row: tuple[Any, ...], what: str) -> tuple[Any, ...]:
    if _crc(row[:-1]) != row[-1]:
        raise sqlite3.DatabaseError(f"{what} fails its checksum")
    return row[:-1]


def _signed(*values: Any) -> tuple[Any, ...]:
    return *values, _crc(values)


def _within(name: str, *amounts: int) -> None:
    if max(map(abs, amounts)) > MAX_CHIPS:
        raise LimitError(f"{name} would pass the limit of {MAX_CHIPS:,} chips")


def amount(value: object) -> int:
    if type(value) is not int:
        raise sqlite3.DatabaseError("an amount of chips is unreadable")
    return value


def account_of(row: tuple[Any, ...]) -> Account:
    return account_from(_sound(row, "an account"))


def account_from(row: tuple[Any, ...]) -> Account:
    if [type(value) for value in row] != [str, int, int, int, int]:
        raise sqlite3.DatabaseError("an account is unreadable")
    return Account(*row)


def read_account(db: sqlite3.Connection, name: str) -> Account:
    row = db.execute("SELECT * FROM accounts WHERE name = ?", (name,)).fetchone()
    return Account(name) if row is None else account_of(row)


def write_account(db: sqlite3.Connection, account: Account) -> Account:
    _within(f"the account of {account.name!r}", account.balance, account.bought)
    row = _signed(account.name, account.balance, account.held, account.bought, account.hands)
    db.execute("REPLACE INTO accounts VALUES (?, ?, ?, ?, ?, ?)", row)
    return account


def transfer_of(row: tuple[Any, ...]) -> Transfer:
    number, sender, receiver, chips, time, key = _sound(row, f"transfer {row[0]}")
    when = datetime.fromtimestamp(time, UTC)
    return Transfer(id=number, time=when, sender=sender, receiver=receiver, chips=chips, key=key)


def write_transfer(db: sqlite3.Connection, transfer: Transfer) -> None:
    time = int(transfer.time.timestamp())
    row = _signed(
        transfer.id, transfer.sender, transfer.receiver, transfer.chips, time, transfer.key
    )
    db.execute("INSERT INTO transfers VALUES (?, ?, ?, ?, ?, ?, ?)", row)


def read_holds(db: sqlite3.Connection, table: str) -> dict[str, int]:
    found = db.execute("SELECT * FROM holds WHERE table_name = ? ORDER BY name", (table,))
    return dict(map(hold_of, found))


def hold_of(row: tuple[Any, ...]) -> tuple[str, int]:
    _, name, chips = _sound(row, "a hold")
    return name, chips


def write_hold(db: sqlite3.Connection, table: str, name: str, chips: int) -> None:
    if chips:
        db.execute("REPLACE INTO holds VALUES (?, ?, ?, ?)", _signed(table, name, chips))
    else:
        db.execute("DELETE FROM holds WHERE table_name = ? AND name = ?", (table, name))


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


def _entry_row(entry: Entry, hand: str, payoffs: tuple[int, ...] | None) -> tuple[Any, ...]:
    return _signed(
        entry.id,
        entry.game,
        entry.table,
        int(entry.started.timestamp()),
        _as_json(entry.names),
        None if payoffs is None else _as_json(payoffs),
        entry.commitment,
        entry._reveal,
        hand,
    )


def write_entry(db: sqlite3.Connection, entry: Entry) -> None:
    row = _entry_row(entry, entry.saved_hand, entry.payoffs)
    db.execute("INSERT INTO hands VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)


def update_entry(
    db: sqlite3.Connection, entry: Entry, hand: str, payoffs: tuple[int, ...] | None
) -> None:
    number, _, _, _, _, paid, _, _, _, crc = _entry_row(entry, hand, payoffs)
    query = "UPDATE hands SET payoffs = ?, hand = ?, crc = ? WHERE id = ?"
    db.execute(query, (paid, hand, crc, number))


def table_of(db: sqlite3.Connection, row: tuple[Any, ...]) -> Snapshot:
    name, revision, state, number = _sound(row, "a table")
    entry = None if number is None else read_entry(db, number)
    if number is not None and entry is None:
        raise sqlite3.DatabaseError(f"hand {number} is missing")
    return Snapshot(name, revision, state, entry)


def read_table(db: sqlite3.Connection, name: str) -> Snapshot:
    row = db.execute("SELECT * FROM tables WHERE name = ?", (name,)).fetchone()
    return Snapshot(name) if row is None else table_of(db, row)


def write_table(db: sqlite3.Connection, table: Snapshot) -> Snapshot:
    row = _signed(table.table, table.revision, table.state, table.entry.id if table.entry else None)
    db.execute("REPLACE INTO tables VALUES (?, ?, ?, ?, ?)", row)
    return table


def read_feed(db: sqlite3.Connection, table: str, after: int, rows: int) -> list[tuple[int, str]]:
    """Runs of a table's events, each with the number of its last, that end past ``after``."""
    query = "SELECT * FROM feeds WHERE table_name = ? AND last > ? ORDER BY last LIMIT ?"
    return [_sound(row, "a feed")[1:] for row in db.execute(query, (table, after, rows))]


def feed_length(db: sqlite3.Connection, table: str) -> int:
    query = "SELECT ifnull(max(last), 0) FROM feeds WHERE table_name = ?"
    return amount(db.execute(query, (table,)).fetchone()[0])


def extend_feed(db: sqlite3.Connection, table: str, stored: int, last: int, events: str) -> bool:
    """Adds a run of events, if the feed has ``stored`` so far."""
    query = (
        "INSERT INTO feeds SELECT ?1, ?2, ?3, ?4 "
        "WHERE ?5 = (SELECT ifnull(max(last), 0) FROM feeds WHERE table_name = ?1)"
    )
    return db.execute(query, (*_signed(table, last, events), stored)).rowcount == 1
