"""What a player takes away from a room: their hand histories, and proofs of the cards they saw.

``Room.histories`` and ``Room.proof`` call these functions, which read finished hands from the
ledger and touch no open table. ``money``, which writes chips as a currency, is here too.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from poker_fast._support.checks import check_int, check_type, printable, short_repr
from poker_fast.errors import IllegalActionError
from poker_fast.hands import cards_seen
from poker_fast.ledger import Entry, Ledger
from poker_fast.room._names import NUMBER_SIGN

MAX_DECIMALS = 8


def money(chips: int, symbol: str = "$", decimals: int = 2) -> str:
    """Returns chips as an amount of money, where one chip is the currency's smallest coin.

    Args:
        chips: The amount, which may be negative.
        symbol: The text that goes before the digits.
        decimals: The currency's decimal places, from 0 to 8.

    Raises:
        PokerError: ``chips`` or ``decimals`` is out of range.

    Example:
        >>> from poker_fast.room import money
        >>> money(250), money(-1200, "¥", 0)
        ('$2.50', '-¥1,200')
    """
    chips, decimals = check_int("chips", chips, -(10**40), 10**40), check_decimals(decimals)
    units, coins = divmod(abs(chips), 10**decimals)
    sign, fraction = "-" if chips < 0 else "", f".{coins:0{decimals}}" if decimals else ""
    return f"{sign}{printable(check_type('symbol', symbol, str))}{units:,}{fraction}"


def check_decimals(decimals: int) -> int:
    """Returns a currency's number of decimal places, if it is within the limit."""
    return check_int("decimals", decimals, 0, MAX_DECIMALS)


def histories(
    ledger: Ledger, prefix: str, name: str, after: int, currency: str | None, decimals: int
) -> Iterator[str]:
    """Yields a player's finished hands at the tables whose names start with ``prefix``."""
    for entry, _ in ledger.finished_entries(name=name, after=after):
        if entry.table.startswith(prefix):
            yield _history(entry, name, entry.table.removeprefix(prefix), currency, decimals)


def proof(ledger: Ledger, prefix: str, number: int, name: str | None) -> str:
    """Returns the proof of the cards that a player or a spectator saw in a hand of this room."""
    entry, seat = ledger.entry(number), None
    if not entry.table.startswith(prefix):
        raise IllegalActionError(f"hand {entry.id} was not dealt in this room")
    if (reveal := entry.reveal) is None:
        cause = "is not over" if entry.payoffs is None else "was stored without its shuffle"
        raise IllegalActionError(f"hand {entry.id} {cause}")
    if name is not None:
        own = ledger.entries(name=name, after=entry.id - 1, limit=1)  # none for a house seat
        if not own or own[0].id != entry.id:
            raise IllegalActionError(f"{short_repr(name)} did not play in hand {entry.id}")
        seat = entry.names.index(name)
    return reveal.prove(cards_seen(entry.hand().view(seat))).to_json()


def _history(entry: Entry, name: str, table: str, currency: str | None, decimals: int) -> str:
    """Returns the history of one hand as this player saw it, labelled with the hand's number."""
    from poker_fast.histories import dumps
    from poker_fast.histories.details import date_fields

    fields: dict[str, Any] = {
        "hand": entry.id,
        "table": table,
        **date_fields(entry.started),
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
