"""Checks that a ledger is consistent. Each check raises ``DamageError`` if it is not."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Mapping

from poker_fast._support.checks import short_repr
from poker_fast.errors import PokerError
from poker_fast.ledger import _hands, _house
from poker_fast.ledger import _rows as rows
from poker_fast.ledger._records import Entry
from poker_fast.ledger._store import Connection, DamageError

_Takings = Counter[tuple[int, str, str]]  # by day, table and account


def _check_accounts(db: Connection, **columns: Mapping[str, int]) -> None:
    unseen = {name for due in columns.values() for name, chips in due.items() if chips}
    for account in map(rows.account_of, db.scan("SELECT * FROM accounts")):
        unseen.discard(account.name)
        if any(getattr(account, one) != due.get(account.name, 0) for one, due in columns.items()):
            raise DamageError(f"the account of {short_repr(account.name)} does not add up")
    if unseen:
        raise DamageError(f"the account of {short_repr(min(unseen))} does not add up")


def _takings(db: Connection) -> _Takings:
    found = map(_house.takings_of, db.scan("SELECT * FROM takings"))
    return Counter(
        {
            (day, table, account): chips
            for day, table, shares in found
            for account, chips in shares.items()
            if chips
        }
    )


def _count(db: Connection, table: str) -> int:
    return rows.amount(db.execute(f"SELECT count(*) FROM {table}").fetchone()[0])


def _check_lists(db: Connection) -> None:
    """Checks ``hands_of`` and ``results_of``, which have no checksums, against the hands.

    They have too many rows to keep in memory, so this compares sums of the rows' hashes.
    """
    query = (
        "SELECT h.seats, h.game, h.id, r.id FROM hands AS h "
        "LEFT JOIN results AS r ON r.hand = h.id AND r.voided = 0"
    )
    begun = finished = 0
    for seats, game, number, result in db.scan(query):
        try:
            names = [name for name, hold in json.loads(seats).items() if hold is not None]
        except (ValueError, TypeError, AttributeError):
            raise DamageError(f"hand {number} is unreadable") from None
        begun += sum([hash((name, game, number)) for name in names])
        if result is not None:
            finished += sum([hash((name, game, result)) for name in names])
    for table, due in ("hands_of", begun), ("results_of", finished):
        if sum(map(hash, db.scan(f"SELECT * FROM {table}"))) != due:
            raise DamageError("its lists of each account's hands are wrong")


def check_held(db: Connection) -> None:
    """Checks that each account's held chips equal its holds at tables and in unfinished hands."""
    held = Counter[str]()
    for row in db.scan("SELECT * FROM hands WHERE id IN (SELECT hand FROM in_play)"):
        held.update(_hands.deal_of(row).holds)
    for name, chips in map(rows.hold_of, db.scan("SELECT * FROM holds")):
        held[name] += chips
    _check_accounts(db, held=held)


def check(db: Connection) -> None:
    """Checks the structure, the sum of all winnings, the house's accounts and the held chips."""
    db.check_structure()
    house, taken = _house.read(db), Counter[str]()
    total = sum(house.values())
    for balance, bought in db.scan("SELECT balance, bought FROM accounts"):
        total += rows.amount(balance) - rows.amount(bought)
    for sender, chips in db.scan("SELECT sender, chips FROM transfers WHERE house IS NOT NULL"):
        total += rows.amount(chips) if sender is None else -rows.amount(chips)
    for (_, _, account), chips in _takings(db).items():
        taken[account] += chips
    if total or taken != Counter(house):
        raise DamageError("its accounts do not add up")
    check_held(db)
    if _count(db, "hands") != _count(db, "in_play") + _count(db, "results"):
        raise DamageError("a part of a hand is missing")
    _check_lists(db)


def _check_replay(entry: Entry) -> None:
    try:
        hand = entry.hand()
    except PokerError:
        raise DamageError(f"hand {entry.id} does not replay") from None
    if not entry.voided and entry.payoffs != (hand.payoffs() if hand.player is None else None):
        raise DamageError(f"hand {entry.id} does not replay to its payoffs")


def recompute(db: Connection, *, replay: bool = False) -> None:
    """Checks every checksum, and that each account follows from the transfers and the hands."""
    bought, won, played, takings = Counter[str](), Counter[str](), Counter[str](), _Takings()
    for transfer in map(rows.transfer_of, db.scan("SELECT * FROM transfers")):
        if transfer.sender is not None:
            bought[transfer.sender] -= transfer.chips
        if transfer.receiver is not None:
            bought[transfer.receiver] += transfer.chips
        if transfer.house is not None:
            day = int(transfer.time.timestamp()) // _house.DAY
            chips = -transfer.chips if transfer.sender is None else transfer.chips
            takings[day, transfer.table or "", transfer.house] += chips
    for deal, entry, result in _hands.every_hand(db):
        if replay:
            _check_replay(entry)
        if result is None or entry.payoffs is None or entry.voided:
            continue
        played.update(deal.holds.keys())
        seats = zip(deal.names, entry.payoffs, strict=True)
        nets = {name: net for name, net in seats if deal.for_money and name in deal.holds}
        if sum(nets.values()) + sum(result.house.values()):
            raise DamageError(f"hand {deal.id} does not add up")
        won.update(nets)
        for account, chips in result.house.items():
            takings[result.time // _house.DAY, deal.table, account] += chips
    if takings != _takings(db):
        raise DamageError("the house's balance does not add up")
    won.update(bought)
    _check_accounts(db, hands=played, bought=bought, balance=won)
    for table in "tables", "room_rows":
        for row in db.scan(f"SELECT * FROM {table}"):
            rows.verified(row, f"a row of its {table}")
    for row in db.scan("SELECT * FROM feeds"):
        rows.run_of(row)
