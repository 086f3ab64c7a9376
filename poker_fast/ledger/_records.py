"""What a ledger hands out: values that never change, and its errors."""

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
    """An account has too few free chips."""


class ConflictError(PokerError):
    """The table has moved on since this snapshot was taken, or the room has a newer owner."""


class StorageError(PokerError):
    """The ledger cannot be used just now: it is locked, read-only, closed, full or out of reach."""


@dataclass(frozen=True, slots=True)
class Account:
    """One player's money."""

    name: str
    balance: int = 0
    """All the player's chips, as of the last hand that was settled."""
    held: int = 0
    """The part of ``balance`` that unfinished hands and seats at tables have reserved."""
    bought: int = 0
    """Chips transferred in less those out: ``balance - bought`` is what was won in hands."""
    hands: int = 0
    """How many hands the player has finished."""

    @property
    def available(self) -> int:
        """The chips that a new hand or a cash-out may use."""
        return self.balance - self.held


@dataclass(frozen=True, slots=True, kw_only=True)
class Transfer:
    """Chips moved outside any hand. A buy-in has no ``sender``, and a cash-out no ``receiver``."""

    id: int
    time: datetime
    sender: str | None
    receiver: str | None
    chips: int
    key: str | None = None
    house: str | None = None
    """For a fee or a correction, the house's account that stands on the missing side."""
    table: str | None = None
    """The room's table or tournament that it was for."""
    reason: str | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    """One stored hand. It is the dealer's copy: show a player only ``hand().view(seat)``."""

    id: int
    game: str
    table: str
    started: datetime
    names: tuple[str, ...]
    """Who sat in each seat."""
    payoffs: tuple[int, ...] | None
    """Net chips by seat, or ``None`` while the hand is unfinished."""
    commitment: str | None
    """Of the shuffle, if the hand was stored with one."""
    _reveal: str | None = field(repr=False)
    saved_hand: str = field(repr=False)
    """The hand as its ``to_json`` wrote it, hidden cards included."""
    voided: bool = False
    """Whether the hand was called off. Its payoffs are then 0, and ``hand()`` is unfinished."""

    @property
    def reveal(self) -> Reveal | None:
        """The shuffle's secret and seeds, but only once the hand is over."""
        hidden = self.payoffs is None or self._reveal is None
        return None if hidden else Reveal.from_json(self._reveal or "")

    def hand(self) -> AnyHand:
        """A new copy of the hand, as it stood when it was last stored."""
        return GAMES[self.game].load_hand(self.saved_hand)


def _unpickle(record: Any, values: list[Any]) -> None:
    """A pickle of release 0.1 lacks the last fields."""
    for at, one in enumerate(fields(record)):
        object.__setattr__(record, one.name, values[at] if at < len(values) else one.default)


Entry.__setstate__ = Transfer.__setstate__ = _unpickle  # type: ignore[attr-defined]


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A table as it stood when it was read. Each write takes one and gives the next."""

    table: str
    revision: int = 0
    state: str | None = field(default=None, repr=False)
    """The application's own text, such as a saved match."""
    entry: Entry | None = None
    """The table's latest hand, finished or not."""

    @property
    def in_play(self) -> bool:
        """Whether a hand is unfinished."""
        return self.entry is not None and self.entry.payoffs is None
