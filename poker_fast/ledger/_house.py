"""The house's accounts: their shares of a hand, their balances and their daily takings."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from poker_fast._support.checks import MAX_CHIPS, short_repr
from poker_fast.errors import LimitError, PokerError
from poker_fast.hands import BaseHand
from poker_fast.ledger import _rows as rows
from poker_fast.ledger._schema import HOUSE_ACCOUNTS
from poker_fast.ledger._store import Connection, Row

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand

DAY = 86_400
_NOTHING = (0,) * len(HOUSE_ACCOUNTS)
_MOST_STORED = 2**63 - 1
_COLUMNS = (*HOUSE_ACCOUNTS, "crc")
_WRITE_HOUSE = f"UPDATE house SET {', '.join(f'{name} = ?' for name in _COLUMNS)}"
_WRITE_TAKINGS = (
    f"INSERT INTO takings VALUES (?, ?, {rows.placeholders(len(_COLUMNS))}) "
    "ON CONFLICT (day, table_name) "
    f"DO UPDATE SET {', '.join(f'{name} = excluded.{name}' for name in _COLUMNS)}"
)


def shares_of(
    game: str,
    payoffs: Sequence[int],
    names: Sequence[str],
    accounts: Collection[str],
    jackpots: int = 0,
) -> dict[str, int]:
    """Does the work of ``house_shares``. ``jackpots`` is what players lost on a progressive."""
    bots = sum([net for name, net in zip(names, payoffs, strict=True) if name not in accounts])
    shares = {"rake": -sum(payoffs), "bots": bots}
    if game == "caribbean" and names[-1] not in accounts:
        bank = payoffs[-1]
        shares |= {"caribbean": bank - jackpots, "jackpots": jackpots, "bots": bots - bank}
    return {account: chips for account, chips in shares.items() if chips}


def jackpots_of(hand: AnyHand) -> int:
    """Returns a finished hand's progressive stakes, less its prizes."""
    if hand.game != "caribbean":
        return 0
    from poker_fast.caribbean import Hand, Round

    assert isinstance(hand, Hand | Round)
    return -sum(settlement.progressive for settlement in hand.settlements())


def house_shares(hand: AnyHand, names: Sequence[str], accounts: Collection[str]) -> dict[str, int]:
    """Returns what each of the house's accounts gains by a finished hand, leaving out zeros.

    ``names`` has a name for each payoff, and those in ``accounts`` play with their own chips. The
    shares add up to what those players lose.
    """
    if not isinstance(hand, BaseHand):
        raise TypeError(f"hand must be of type BaseHand, not {short_repr(hand)}")
    payoffs = hand.payoffs()
    if len(names) != len(payoffs):
        raise PokerError(f"names must have one for each of the hand's payoffs: {short_repr(names)}")
    return shares_of(hand.game, payoffs, names, accounts, jackpots_of(hand))


def _stored(db: Connection) -> Row | None:
    row = db.execute("SELECT * FROM house").fetchone()
    return None if row is None else rows.verified(row, "the house")


def read(db: Connection) -> dict[str, int]:
    """Returns the balance of each account."""
    return dict(zip(HOUSE_ACCOUNTS, _stored(db) or _NOTHING, strict=True))


def takings_of(row: Row) -> tuple[int, str, dict[str, int]]:
    """Returns the day, the table, and what each account took."""
    day, table, *chips = rows.verified(row, "a day's takings")
    return day, table, dict(zip(HOUSE_ACCOUNTS, chips, strict=True))


def _plus(amounts: Row, shares: Mapping[str, int]) -> list[int]:
    return [old + shares.get(name, 0) for name, old in zip(HOUSE_ACCOUNTS, amounts, strict=True)]


def add(db: Connection, time: int, table: str | None, shares: Mapping[str, int]) -> None:
    """Adds shares to the house's balances and the day's takings. A refusal writes nothing."""
    if not shares:
        return
    if unknown := shares.keys() - HOUSE_ACCOUNTS:
        raise PokerError(f"the house has no account {short_repr(min(unknown))}")
    key, stored = (time // DAY, table or ""), _stored(db)
    row = db.execute("SELECT * FROM takings WHERE day = ? AND table_name = ?", key).fetchone()
    today = _plus(_NOTHING if row is None else rows.verified(row, "a day's takings")[2:], shares)
    balances = _plus(stored or _NOTHING, shares)
    if abs(sum(balances)) > MAX_CHIPS or max(map(abs, balances + today)) > _MOST_STORED:
        raise LimitError(f"the house would pass the limit of {MAX_CHIPS:,} chips")
    first = f"INSERT INTO house VALUES ({rows.placeholders(len(_COLUMNS))})"
    db.execute(_WRITE_HOUSE if stored else first, rows.with_checksum(*balances))
    db.execute(_WRITE_TAKINGS, rows.with_checksum(*key, *today))
