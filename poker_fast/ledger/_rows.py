"""Converts records to rows and back. Each row carries a checksum, since SQLite has none."""

from __future__ import annotations

import zlib
from collections.abc import Collection, Iterable, Mapping
from datetime import UTC, datetime
from typing import Any

from poker_fast._support.checks import MAX_CHIPS, short_repr
from poker_fast.errors import LimitError
from poker_fast.ledger._records import Account, Transfer
from poker_fast.ledger._store import Connection, DamageError, Row

_LAST_CHARACTER = "\U0010ffff"


def _crc(values: Row) -> int:
    return zlib.crc32(("%s\x1f" * len(values) % values).encode())


def verified(row: Row, what: str) -> Row:
    """Returns a row without its checksum, or raises ``DamageError`` if the checksum is wrong."""
    values = row[:-1]
    if _crc(values) != row[-1]:
        raise DamageError(f"{what} fails its checksum")
    return values


def with_checksum(*values: Any) -> Row:
    """Returns the values as a row, with their checksum appended."""
    return *values, _crc(values)


def amount(value: object) -> int:
    if type(value) is not int:
        raise DamageError("an amount of chips is unreadable")
    return value


def last_id(db: Connection, table: str) -> int:
    """Returns the highest id in a table, or 0. Only the lock keeps it from changing."""
    return amount(db.execute(f"SELECT coalesce(max(id), 0) FROM {table}").fetchone()[0])


def placeholders(count: int) -> str:
    """Returns ``count`` SQL placeholders, such as ``"?, ?, ?"``."""
    return ", ".join("?" * count)


def starting_with(prefix: str) -> tuple[str, str]:
    """Returns the half-open range of the names that start with this prefix."""
    stem = prefix.rstrip(_LAST_CHARACTER)
    if not stem:
        return prefix, prefix + _LAST_CHARACTER * 500
    following = ord(stem[-1]) + 1
    return prefix, stem[:-1] + chr(0xE000 if following == 0xD800 else following)


def account_of(row: Row) -> Account:
    return Account(*verified(row, "an account"))


def read_account(db: Connection, name: str) -> Account:
    row = db.execute("SELECT * FROM accounts WHERE name = ?", (name,)).fetchone()
    return Account(name) if row is None else account_of(row)


def read_accounts(db: Connection, names: Collection[str]) -> dict[str, Row]:
    """Returns the fields of each of these accounts that exists, by name, in one query."""
    query = f"SELECT * FROM accounts WHERE name IN ({placeholders(len(names))})"
    found = db.execute(query, tuple(names)).fetchall() if names else []
    return {row[0]: verified(row, "an account") for row in found}


def check_limits(accounts: Iterable[Row]) -> None:
    for name, balance, _, bought, _ in accounts:
        if abs(balance) > MAX_CHIPS or abs(bought) > MAX_CHIPS:
            raise LimitError(
                f"the account of {short_repr(name)} would pass the limit of {MAX_CHIPS:,} chips"
            )


def write_accounts(db: Connection, accounts: Iterable[Row]) -> None:
    """Stores accounts, each given as its fields in the order of ``Account``."""
    db.executemany(
        "INSERT INTO accounts VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (name) DO UPDATE SET "
        "balance = excluded.balance, held = excluded.held, bought = excluded.bought, "
        "hands = excluded.hands, crc = excluded.crc",
        [(*account, _crc(account)) for account in accounts],
    )


def write_account(db: Connection, account: Account) -> Account:
    fields = account.name, account.balance, account.held, account.bought, account.hands
    write_accounts(db, [fields])
    return account


def transfer_of(row: Row) -> Transfer:
    number, sender, receiver, chips, time, key, house, table, reason, _ = verified(
        row, f"transfer {row[0]}"
    )
    return Transfer(
        id=number,
        time=datetime.fromtimestamp(time, UTC),
        sender=sender,
        receiver=receiver,
        chips=chips,
        key=key,
        house=house,
        table=table,
        reason=reason,
    )


def write_transfer(db: Connection, transfer: Transfer, after_result: int) -> None:
    moved = transfer.sender, transfer.receiver, transfer.chips, int(transfer.time.timestamp())
    notes = transfer.key, transfer.house, transfer.table, transfer.reason
    row = with_checksum(transfer.id, *moved, *notes, after_result)
    db.execute(f"INSERT INTO transfers VALUES ({placeholders(len(row))})", row)


def hold_of(row: Row) -> tuple[str, int]:
    _, name, chips = verified(row, "a hold")
    return name, chips


def read_holds(db: Connection, table: str) -> dict[str, int]:
    found = db.execute("SELECT * FROM holds WHERE table_name = ? ORDER BY name", (table,))
    return dict(map(hold_of, found.fetchall()))


def write_holds(db: Connection, table: str, old: Mapping[str, int], new: Mapping[str, int]) -> None:
    """Stores the ``new`` holds at a table that has the ``old`` ones."""
    changed = []
    for name, chips in new.items():
        if not chips:
            db.execute("DELETE FROM holds WHERE table_name = ? AND name = ?", (table, name))
        elif name in old:
            changed.append((chips, _crc((table, name, chips)), table, name))
        else:
            db.execute("INSERT INTO holds VALUES (?, ?, ?, ?)", with_checksum(table, name, chips))
    if changed:
        query = "UPDATE holds SET chips = ?, crc = ? WHERE table_name = ? AND name = ?"
        db.executemany(query, changed)


def read_table_row(db: Connection, name: str) -> Row:
    """Returns a table's name, revision, state and the number of its hand."""
    row = db.execute("SELECT * FROM tables WHERE name = ?", (name,)).fetchone()
    return (name, 0, None, None) if row is None else verified(row, "a table")


def write_table_row(
    db: Connection, name: str, revision: int, state: str | None, hand: int | None
) -> None:
    db.execute(
        "INSERT INTO tables VALUES (?, ?, ?, ?, ?) ON CONFLICT (name) DO UPDATE SET revision = "
        "excluded.revision, state = excluded.state, hand = excluded.hand, crc = excluded.crc",
        with_checksum(name, revision, state, hand),
    )


def run_of(row: Row) -> tuple[int, str]:
    """Returns the number of a run's last event, and its text."""
    table, last, packed, crc = row
    if type(packed) is not bytes or zlib.crc32(packed, _crc((table, last))) != crc:
        raise DamageError("a feed fails its checksum")
    return last, zlib.decompress(packed).decode()


def append_feeds(db: Connection, runs: Iterable[tuple[str, int, str]]) -> bool:
    """Stores runs of events, and returns whether all of them were new."""
    packed = [(table, last, zlib.compress(text.encode())) for table, last, text in runs]
    new = [(*run, zlib.crc32(run[2], _crc(run[:2]))) for run in packed]
    query = "INSERT INTO feeds VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING"
    return not new or db.executemany(query, new).rowcount == len(new)
