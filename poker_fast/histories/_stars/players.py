"""A hand's players and what they do, as a site's text tells it. Amounts are in grains."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from poker_fast.histories._stars.boards import cards_in


@dataclass(eq=False, slots=True)
class SideDeals:
    """What one player settles with the site, outside the pot.

    PokerStars pays the ``cash_outs`` and keeps the pot. GGPoker awards the pot as usual, and then
    takes the ``risk`` back or pays the player what is ``received``.
    """

    cash_outs: set[int] = field(default_factory=set)  # a site may repeat the line for each pot
    pot_kept: bool = False
    risk: int = 0
    received: int = 0
    insurance: int = 0  # compensation less premiums


@dataclass(eq=False, slots=True)
class Player:
    """One who is seated. Only those who post or act are dealt in."""

    number: int
    name: str
    stack: int
    dealt_in: bool = False
    returned: int = 0
    collected: int = 0
    won_by_summary: int = 0
    side_deals: SideDeals | None = None
    cards: list[str] = field(default_factory=list)
    shown: list[str] = field(default_factory=list)
    folded: bool = False
    mucked: bool = False
    left_at: int | None = None  # the moves that had been made

    @property
    def paid(self) -> bool:
        """Returns whether the site gave the player any part of a pot."""
        return bool(self.collected or self.won_by_summary)

    @property
    def cashed_out(self) -> bool:
        """Returns whether the site paid the player in place of a pot."""
        return bool(self.side_deals and self.side_deals.cash_outs)

    def deals(self) -> SideDeals:
        """Returns the player's side deals, to note another in them."""
        self.side_deals = self.side_deals or SideDeals()
        return self.side_deals

    def holds(self, text: str | None) -> list[str]:
        """Takes note of the cards in ``text``, and returns them."""
        cards = cards_in(text or "")
        self.cards += [card for card in cards if card not in self.cards]
        return cards


class Post(NamedTuple):
    """A forced bet. ``kind`` is the site's own words, such as ``small blind``."""

    player: Player
    kind: str
    amount: int


class Move(NamedTuple):
    """``verb`` is a player's, such as ``folds`` or ``raises to``, or else cards of the board."""

    player: Player | None
    verb: str
    amount: int
    line: str
