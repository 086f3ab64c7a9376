"""Whether a file holds together. Each check raises ``sqlite3.DatabaseError`` for damage."""

from __future__ import annotations

import sqlite3
from collections import Counter

from poker_fast._support.checks import show
from poker_fast.ledger import _rows as rows


def check_structure(db: sqlite3.Connection, table: str = "1") -> None:
    """SQLite's own check, which also compares each index with its table."""
    (verdict,) = db.execute(f"PRAGMA integrity_check({table})").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(str(verdict).splitlines()[-1])


def check_lookups(db: sqlite3.Connection) -> None:
    """The small tables, in which a name that cannot be found would read as an empty record."""
    for table in ("accounts", "holds", "tables"):
        check_structure(db, table)


def _check_accounts(db: sqlite3.Connection, column: str, due: Counter[str]) -> None:
    accounts = map(rows.account_of, db.execute("SELECT * FROM accounts"))
    stored = {account.name: getattr(account, column) for account in accounts}
    for name in stored.keys() | due.keys():
        if stored.get(name, 0) != due[name]:
            raise sqlite3.DatabaseError(f"the account of {show(name)} does not add up")


def check(db: sqlite3.Connection) -> None:
    """The structure, the sum of all winnings, and the chips that are held."""
    check_structure(db)
    winnings = "SELECT balance - bought FROM accounts UNION ALL SELECT balance FROM house"
    amounts = [chips for (chips,) in db.execute(winnings)]
    if any(type(chips) is not int for chips in amounts) or sum(amounts):
        raise sqlite3.DatabaseError("its accounts do not add up")
    in_hands = db.execute(
        "SELECT name, hold FROM stakes WHERE hold NOT NULL AND hand IN "
        "(SELECT id FROM hands WHERE id IN (SELECT hand FROM tables) AND payoffs IS NULL)"
    )
    held = Counter[str]()
    for name, chips in (*in_hands, *map(rows.hold_of, db.execute("SELECT * FROM holds"))):
        held[name] += rows.amount(chips)
    _check_accounts(db, "held", held)


def recompute(db: sqlite3.Connection, *, replay: bool = False) -> None:
    """That each account follows from the transfers and the hands."""
    bought, won, played = Counter[str](), Counter[str](), Counter[str]()
    for transfer in map(rows.transfer_of, db.execute("SELECT * FROM transfers")):
        if transfer.sender is not None:
            bought[transfer.sender] -= transfer.chips
        if transfer.receiver is not None:
            bought[transfer.receiver] += transfer.chips
    for entry in map(rows.entry_of, db.execute("SELECT * FROM hands")):
        if replay:
            hand = entry.hand()
            if entry.payoffs != (hand.payoffs() if hand.player is None else None):
                raise sqlite3.DatabaseError(f"hand {entry.id} does not replay to its payoffs")
        if entry.payoffs is not None:
            nets = dict(zip(entry.names, entry.payoffs, strict=True))
            stakes = db.execute("SELECT name, hold FROM stakes WHERE hand = ?", (entry.id,))
            for name, hold in stakes:
                played[name] += 1
                if hold is not None:
                    won[name] += nets.get(name, 0)
    if rows.read_house(db) != -won.total():
        raise sqlite3.DatabaseError("the house's balance does not add up")
    _check_accounts(db, "hands", played)
    _check_accounts(db, "bought", bought)
    bought.update(won)
    _check_accounts(db, "balance", bought)
