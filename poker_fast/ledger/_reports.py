"""The house's takings by day and table, and each player's statement."""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from operator import itemgetter
from typing import Any

from poker_fast._support.checks import short_repr
from poker_fast._support.records import Record
from poker_fast.errors import PokerError
from poker_fast.ledger import _hands, _house
from poker_fast.ledger import _rows as rows
from poker_fast.ledger._records import Transfer
from poker_fast.ledger._store import Connection, Store

_EPOCH = date(1970, 1, 1)
_PAGE = 500

_Item = tuple[tuple[int, int], dict[str, Any]]  # a place in time, and a line's fields


class Takings(Record):
    """What each of the house's accounts gained at one table on one day, in UTC."""

    date: date
    """The day, in UTC. A hand counts on the day that it ended."""
    table: str | None
    """The table's name, or ``None`` for corrections, which belong to no table."""
    rake: int
    """The rake of Crazy Pineapple and OFC."""
    fees: int
    """The tournament fees."""
    caribbean: int
    """What players lost on the ante, the bet and the 5+1 of Caribbean Stud."""
    jackpots: int
    """The progressive stakes, less the prizes."""
    bots: int
    """What the seats without an account won."""
    corrections: int
    """What ``Ledger.correct`` took from players."""

    @property
    def total(self) -> int:
        """Returns the sum of what the six accounts gained."""
        return self.rake + self.fees + self.caribbean + self.jackpots + self.bots + self.corrections


class StatementLine(Record):
    """One change to a player's balance."""

    time: datetime
    """When the balance changed, in UTC."""
    kind: str
    """What changed the balance.

    It is "buy-in", "cash-out", "transfer", "hand", "fee", "correction", "house", or "tournament"
    for a tournament's buy-in, prize or refund.
    """
    chips: int
    """What the player gained, or lost if it is negative."""
    balance: int
    """The player's balance after the change."""
    id: int
    """The number of the hand, or else of the transfer."""
    table: str | None = None
    """The table or tournament that the change came from, if any."""
    other: str | None = None
    """The account on the other side of a transfer."""
    reason: str | None = None
    """The reason that was recorded, if any."""


def dates(since: object, until: object) -> tuple[date, date]:
    """Checks a range of dates, either end of which may be ``None``, and returns both ends."""
    given = []
    for name, day, default in ("since", since, date.min), ("until", until, date.max):
        if day is not None and (not isinstance(day, date) or isinstance(day, datetime)):
            raise TypeError(f"{name} must be a date without a time, not {short_repr(day)}")
        given.append(default if day is None else day)
    if given[0] > given[1]:
        raise PokerError(f"since, {given[0]}, is later than until, {given[1]}")
    return given[0], given[1]


def takings(db: Connection, first: date, last: date) -> list[Takings]:
    query = "SELECT * FROM takings WHERE day >= ? AND day <= ? ORDER BY day, table_name"
    found = db.execute(query, ((first - _EPOCH).days, (last - _EPOCH).days)).fetchall()
    return [
        Takings(date=_EPOCH + timedelta(day), table=table or None, **shares)
        for day, table, shares in map(_house.takings_of, found)
    ]


def _kind(transfer: Transfer) -> str:
    if transfer.house is not None:
        return {"fees": "fee", "corrections": "correction"}.get(transfer.house, "house")
    if transfer.table is not None:
        return "tournament"
    if transfer.sender is None:
        return "buy-in"
    return "cash-out" if transfer.receiver is None else "transfer"


def _transfers(store: Store[Any], name: str, side: str, end: int) -> Iterator[_Item]:
    """Yields the lines for the transfers in which the account is on this ``side``."""
    query = f"SELECT * FROM transfers WHERE {side} = ? AND id > ? AND id < ? ORDER BY id LIMIT ?"
    last = 0
    while True:
        with store.reading() as db:
            found = db.execute(query, (name, last, end, _PAGE)).fetchall()
            page = [(rows.transfer_of(row), row[-2]) for row in found]
        for one, after_result in page:
            last, sent = one.id, side == "sender"
            line = {"time": one.time, "kind": _kind(one), "id": one.id, "table": one.table}
            line |= {"chips": -one.chips if sent else one.chips, "reason": one.reason}
            yield (after_result, one.id), line | {"other": one.receiver if sent else one.sender}
        if len(page) < _PAGE:
            return


def _played(store: Store[Any], name: str, end: int) -> Iterator[_Item]:
    """Yields the lines for the hands that the account has finished for money."""
    last = 0
    while True:
        with store.reading() as db:
            page = _hands.finished(db, name, None, (last, end, _PAGE))
        for deal, entry, result in page:
            assert result is not None and entry.payoffs is not None
            last = result.id
            if deal.for_money:
                line = {"time": datetime.fromtimestamp(result.time, UTC), "kind": "hand"}
                line |= {"chips": entry.payoffs[deal.names.index(name)], "table": deal.table}
                yield (result.id, 0), line | {"id": deal.id}
        if len(page) < _PAGE:
            return


def statement(store: Store[Any], name: str, first: date, last: date) -> Iterator[StatementLine]:
    """Yields an account's lines, as the ledger stood when the first was asked for.

    No transaction stays open between two lines.
    """
    with store.reading() as db:
        transfers, results = (rows.last_id(db, table) + 1 for table in ("transfers", "results"))
    sides = (_transfers(store, name, side, transfers) for side in ("sender", "receiver"))
    balance = 0
    for _, line in heapq.merge(*sides, _played(store, name, results), key=itemgetter(0)):
        balance += line["chips"]
        if first <= line["time"].date() <= last:
            yield StatementLine(balance=balance, **line)
