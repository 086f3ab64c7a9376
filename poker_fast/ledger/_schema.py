"""The tables of each version of the file, and the way from one version to the next."""

from __future__ import annotations

import sqlite3
from datetime import UTC, datetime

from poker_fast.ledger import _rows as rows
from poker_fast.ledger._audit import recompute
from poker_fast.ledger._records import Transfer

APPLICATION_ID = int.from_bytes(b"PkrF")
VERSION = 2

# A file is known by these very statements, so none of them may be reworded.
_VERSION_1 = (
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
_REMADE_IN_2 = ("accounts", "transfers", "stakes")
_NEW_IN_2 = (
    """CREATE TABLE accounts (name TEXT PRIMARY KEY, balance INTEGER NOT NULL,
    held INTEGER NOT NULL, bought INTEGER NOT NULL, hands INTEGER NOT NULL,
    crc INTEGER NOT NULL)""",
    """CREATE TABLE transfers (id INTEGER PRIMARY KEY, sender TEXT, receiver TEXT,
    chips INTEGER NOT NULL, time INTEGER NOT NULL, key TEXT, crc INTEGER NOT NULL)""",
    "CREATE UNIQUE INDEX transfers_by_key ON transfers (key)",
    "CREATE INDEX transfers_by_sender ON transfers (sender, id)",
    "CREATE INDEX transfers_by_receiver ON transfers (receiver, id)",
    """CREATE TABLE stakes (hand INTEGER NOT NULL, name TEXT NOT NULL, game TEXT NOT NULL,
    hold INTEGER, PRIMARY KEY (hand, name)) WITHOUT ROWID""",
    "CREATE INDEX stakes_by_name ON stakes (name, hand)",
    "CREATE INDEX stakes_by_game ON stakes (name, game, hand)",
    """CREATE TABLE holds (table_name TEXT NOT NULL, name TEXT NOT NULL, chips INTEGER NOT NULL,
    crc INTEGER NOT NULL, PRIMARY KEY (table_name, name))""",
    """CREATE TABLE feeds (table_name TEXT NOT NULL, last INTEGER NOT NULL, events TEXT NOT NULL,
    crc INTEGER NOT NULL)""",
    "CREATE UNIQUE INDEX feeds_by_table ON feeds (table_name, last)",
)
_KEPT_IN_2 = tuple(
    statement
    for statement in _VERSION_1
    if not any(f" {name} (" in statement for name in _REMADE_IN_2)
)
LAYOUTS = {1: _VERSION_1, 2: _KEPT_IN_2 + _NEW_IN_2}


def create(db: sqlite3.Connection) -> None:
    """Makes an empty file a ledger."""
    for statement in LAYOUTS[VERSION]:
        db.execute(statement)
    db.execute("INSERT INTO house VALUES (0)")
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {VERSION}")


def migrate(db: sqlite3.Connection) -> None:
    """From version 1, within the caller's transaction."""
    for name in _REMADE_IN_2:
        db.execute(f"CREATE TEMP TABLE old_{name} AS SELECT * FROM {name}")
        db.execute(f"DROP TABLE {name}")
    for statement in _NEW_IN_2:
        db.execute(statement)
    db.execute("INSERT INTO stakes SELECT * FROM old_stakes")
    for row in db.execute("SELECT * FROM old_accounts"):
        rows.write_account(db, rows.account_from(row))
    for number, name, chips, time in db.execute("SELECT * FROM old_transfers"):
        if type(name) is not str or not 0 <= rows.amount(time) < 2**35:
            raise sqlite3.DatabaseError(f"transfer {number} is unreadable")
        sender, receiver = (None, name) if rows.amount(chips) > 0 else (name, None)
        when = datetime.fromtimestamp(time, UTC)
        transfer = Transfer(
            id=number, time=when, sender=sender, receiver=receiver, chips=abs(chips)
        )
        rows.write_transfer(db, transfer)
    for name in _REMADE_IN_2:
        db.execute(f"DROP TABLE old_{name}")
    recompute(db)  # or the new checksums would vouch for old damage
    db.execute(f"PRAGMA user_version = {VERSION}")
