"""Migrates the files of earlier releases to the current format."""

from __future__ import annotations

import json
import re
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime

from poker_fast._games import GAMES
from poker_fast.errors import PokerError
from poker_fast.ledger import _audit, _hands, _house, _schema
from poker_fast.ledger import _rows as rows
from poker_fast.ledger._records import Transfer
from poker_fast.ledger._store import Connection, DamageError, Row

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
OLD_LAYOUTS = {1: _VERSION_1, 2: _KEPT_IN_2 + _NEW_IN_2}

_ROOMS_ROW = re.compile(r"room/(.+?)/(?:table|tournament|meter)/", re.DOTALL)
_as_json = json.JSONEncoder(default=repr, check_circular=False).encode


def bring_up_to_date(db: Connection) -> None:
    """Makes an empty file a ledger, or migrates an older one, within the caller's transaction."""
    (version,) = db.execute("PRAGMA user_version").fetchone()  # another process may be quicker
    if not version:
        _schema.create(db)
    elif version < _schema.VERSION:
        db.check_structure()
        _migrate(db, version)
    _audit.check(db)


def _migrate(db: Connection, version: int) -> None:
    old = [statement.split(" (")[0].split() for statement in OLD_LAYOUTS[version]]
    tables = [words[2] for words in old if words[1] == "TABLE"]
    for words in old:
        if words[1] != "TABLE":
            db.execute(f"DROP INDEX {words[-3]}")
    for name in tables:
        db.execute(f"ALTER TABLE {name} RENAME TO old_{name}")
    _schema.create(db)
    _move_accounts(db, version)
    _move_tables(db)
    _move_transfers(db, version, *_move_hands(db))
    if version > 1:
        for table, name, chips in _verified_rows(db, "holds"):
            rows.write_holds(db, table, {}, {name: chips})
        for run in _verified_rows(db, "feeds"):
            rows.append_feeds(db, [run])
    if db.execute("SELECT * FROM old_house").fetchall() != [(sum(_house.read(db).values()),)]:
        raise DamageError("the house's balance does not add up")
    for name in tables:
        db.execute(f"DROP TABLE old_{name}")
    _audit.recompute(db)  # or the new checksums would vouch for old damage


def _verified_rows(db: Connection, table: str) -> Iterator[Row]:
    for row in db.scan(f"SELECT * FROM old_{table} ORDER BY rowid"):
        if zlib.crc32(_as_json(row[:-1]).encode()) != row[-1]:
            raise DamageError(f"a row of its {table} fails its checksum")
        yield row[:-1]


def _move_accounts(db: Connection, version: int) -> None:
    for row in (
        _verified_rows(db, "accounts") if version > 1 else db.scan("SELECT * FROM old_accounts")
    ):
        if [type(value) for value in row] != [str, int, int, int, int]:
            raise DamageError("an account is unreadable")
        rows.write_accounts(db, [row])


def _move_tables(db: Connection) -> None:
    """A room's rows stay as they are, for the room to convert. Its name is noted as taken."""
    for name, revision, state, hand in _verified_rows(db, "tables"):
        rows.write_table_row(db, name, revision, state, hand)
        found = _ROOMS_ROW.match(name)
        if found and (state or "").startswith('{"format":"poker_fast.'):
            db.execute("INSERT INTO claims VALUES (?, 0) ON CONFLICT DO NOTHING", (found[1],))


def _move_hands(db: Connection) -> tuple[list[int], list[int]]:
    """Returns the times and the numbers of the results. An old file does not say when a hand
    finished, so it is taken to have finished as it began."""
    times: list[int] = []
    numbers: list[int] = []
    for number, game, table, started, names, paid, *proof, saved in _verified_rows(db, "hands"):
        query = "SELECT name, hold FROM old_stakes WHERE hand = ?"
        stakes, seated = dict(db.execute(query, (number,)).fetchall()), tuple(json.loads(names))
        if stakes.keys() - seated:
            raise DamageError(f"a stake in hand {number} has no seat")
        holds = {name: rows.amount(hold or 0) for name, hold in stakes.items()}
        money = None not in stakes.values()
        deal = _hands.Deal(number, game, table, started, seated, holds, money, *proof)
        _hands.write_deal(db, deal)
        if paid is None:
            _hands.write_in_play(db, number, saved)
            continue
        payoffs = tuple(json.loads(paid))
        shares = _old_shares(deal, saved, payoffs) if money else {}
        numbers.append(_hands.write_result(db, deal, started, saved, payoffs, shares))
        times.append(max(started, times[-1]) if times else started)
        _house.add(db, started, table, shares)
    return times, numbers


def _old_shares(deal: _hands.Deal, saved: str, payoffs: tuple[int, ...]) -> dict[str, int]:
    jackpots = 0
    if deal.game == "caribbean":
        with suppress(PokerError):  # the stored payoffs stand, and an audit will report the hand
            jackpots = _house.jackpots_of(GAMES[deal.game].load_hand(saved))
    return _house.shares_of(deal.game, payoffs, deal.names, deal.holds, jackpots)


def _transfers_of_1(db: Connection) -> Iterator[Row]:
    for number, name, chips, time in db.scan("SELECT * FROM old_transfers ORDER BY id"):
        if type(name) is not str or not 0 <= rows.amount(time) < 2**35:
            raise DamageError(f"transfer {number} is unreadable")
        sender, receiver = (None, name) if rows.amount(chips) > 0 else (name, None)
        yield number, sender, receiver, abs(chips), time, None


def _move_transfers(db: Connection, version: int, times: list[int], results: list[int]) -> None:
    """Within one second, a buy-in is put before the hands, and any other transfer after them."""
    earlier = 0
    old = _verified_rows(db, "transfers") if version > 1 else _transfers_of_1(db)
    for number, sender, receiver, chips, time, key in old:
        earlier = max(earlier, (bisect_left if sender is None else bisect_right)(times, time))
        when = datetime.fromtimestamp(time, UTC)
        transfer = Transfer(
            id=number, time=when, sender=sender, receiver=receiver, chips=chips, key=key
        )
        rows.write_transfer(db, transfer, results[earlier - 1] if earlier else 0)
