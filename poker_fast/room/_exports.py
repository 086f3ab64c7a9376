"""What a room writes for people: amounts as money, and each player's own histories."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from poker_fast._support.checks import instance, printable, whole
from poker_fast.ledger import Entry, Ledger
from poker_fast.room._running import NUMBER_SIGN

MAX_DECIMALS = 8


def money(chips: int, symbol: str = "$", decimals: int = 2) -> str:
    """Chips that are the smallest coin of a currency, as text: 250 is ``$2.50``."""
    chips, decimals = whole("chips", chips, -(10**40), 10**40), check_decimals(decimals)
    units, coins = divmod(abs(chips), 10**decimals)
    sign, fraction = "-" if chips < 0 else "", f".{coins:0{decimals}}" if decimals else ""
    return f"{sign}{printable(instance('symbol', symbol, str))}{units:,}{fraction}"


def check_decimals(decimals: int) -> int:
    """The places after the point."""
    return whole("decimals", decimals, 0, MAX_DECIMALS)


def histories(
    ledger: Ledger, prefix: str, name: str, after: int, currency: str | None, decimals: int
) -> Iterator[str]:
    """A player's finished hands at the tables whose names start with ``prefix``, oldest first."""
    while page := ledger.entries(name=name, after=after, limit=200):
        for entry in reversed(page):
            if entry.payoffs is not None and entry.table.startswith(prefix):
                table = entry.table.removeprefix(prefix)
                yield _history(entry, name, table, currency, decimals)
        after = page[0].id


def _history(entry: Entry, name: str, table: str, currency: str | None, decimals: int) -> str:
    """One hand as this player saw it, under its number."""
    from poker_fast.histories import dumps

    started = entry.started
    fields: dict[str, Any] = {
        "hand": entry.id,
        "table": table,
        "year": started.year,
        "month": started.month,
        "day": started.day,
        "time": started.time(),
        "time_zone": "UTC",
        "_commitment": entry.commitment,
    }
    tournament, is_numbered, _ = table.partition(NUMBER_SIGN)
    if is_numbered:  # its chips are not money
        fields["event"], currency = f"Tournament {tournament}", None
    return dumps(
        entry.hand(),
        seat=entry.names.index(name),
        names=entry.names,
        fields=fields if currency is None else {**fields, "currency": currency},
        label=entry.id,
        decimals=0 if currency is None else decimals,
    )
