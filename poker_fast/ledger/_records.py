"""The immutable records that a ledger returns, and its errors."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from datetime import datetime
from typing import TYPE_CHECKING, Any

from poker_fast._games import GAMES
from poker_fast.errors import PokerError
from poker_fast.fair import Reveal

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand


class BalanceError(PokerError):
    """An account has too few available chips for the call."""


class ConflictError(PokerError):
    """Another writer has changed the table since the snapshot, or has taken over the room."""


class StorageError(PokerError):
    """The ledger cannot be used just now: it is locked, read-only, closed, full or unreachable."""


@dataclass(frozen=True, slots=True)
class Account:
    """One player's chips in a ledger."""

    name: str
    """The player's name."""
    balance: int = 0
    """All the player's chips, as of the last hand that was settled."""
    held: int = 0
    """The part of ``balance`` that unfinished hands and seats at tables have reserved."""
    bought: int = 0
    """The chips transferred in, less those transferred out. The rest of ``balance`` is winnings."""
    hands: int = 0
    """How many hands the player has finished."""

    @property
    def available(self) -> int:
        """Returns the chips that are not held, which a new hand or a cash-out may use."""
        return self.balance - self.held


@dataclass(frozen=True, slots=True, kw_only=True)
class Transfer:
    """A movement of chips outside any hand, such as a buy-in, a fee or a correction."""

    id: int
    """The transfer's number in the ledger."""
    time: datetime
    """When the chips moved, in UTC."""
    sender: str | None
    """The account that paid, or ``None`` if the chips came from outside or from the house."""
    receiver: str | None
    """The account that was paid, or ``None`` if the chips were cashed out or went to the house."""
    chips: int
    """How many chips moved."""
    key: str | None = None
    """The key that the caller gave to make a retry safe, if any."""
    house: str | None = None
    """For a fee or a correction, the house's account that paid or was paid."""
    table: str | None = None
    """The table or tournament of a room that the transfer was for, if any."""
    reason: str | None = None
    """The reason that was recorded, if any."""


@dataclass(frozen=True, slots=True)
class Entry:
    """One hand as a ledger stores it.

    It is the dealer's copy, so show a player only ``hand().view(seat)``.
    """

    id: int
    """The hand's number in the ledger."""
    game: str
    """The name of the game, such as ``"pineapple"``."""
    table: str
    """The name of the table where the hand was dealt."""
    started: datetime
    """When the hand was dealt, in UTC."""
    names: tuple[str, ...]
    """The name of the player in each seat."""
    payoffs: tuple[int, ...] | None
    """The net chips that each seat won, or ``None`` while the hand is unfinished."""
    commitment: str | None
    """The shuffle's commitment, or ``None`` if the hand was stored without a shuffle."""
    _reveal: str | None = field(repr=False)
    saved_hand: str = field(repr=False)
    """The hand as its ``to_json`` wrote it, hidden cards included."""
    voided: bool = False
    """Whether the hand was called off. Its payoffs are then 0, and ``hand()`` is unfinished."""

    @property
    def reveal(self) -> Reveal | None:
        """Returns the shuffle's reveal, or ``None`` if the hand is unfinished or has no shuffle."""
        hidden = self.payoffs is None or self._reveal is None
        return None if hidden else Reveal.from_json(self._reveal or "")

    def hand(self) -> AnyHand:
        """Returns a new copy of the hand, as it stood when it was last stored."""
        return GAMES[self.game].load_hand(self.saved_hand)


def _unpickle(record: Any, values: list[Any]) -> None:
    """Restores a pickled record. Fields that release 0.1 lacked get their defaults."""
    for at, one in enumerate(fields(record)):
        object.__setattr__(record, one.name, values[at] if at < len(values) else one.default)


Entry.__setstate__ = Transfer.__setstate__ = _unpickle  # type: ignore[attr-defined]


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A table as it stood when it was read. Each write takes a snapshot and returns the next."""

    table: str
    """The table's name."""
    revision: int = 0
    """A count of the writes to the table, by which a stale snapshot is detected."""
    state: str | None = field(default=None, repr=False)
    """The application's own text, such as a saved match."""
    entry: Entry | None = None
    """The table's latest hand, finished or not."""

    @property
    def in_play(self) -> bool:
        """Returns whether the table has an unfinished hand."""
        return self.entry is not None and self.entry.payoffs is None
