"""The record of what was done."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from poker_fast.cards import Card, format_cards
from poker_fast.hands import event_data, name_of

EventKind: TypeAlias = Literal[
    "ante", "progressive", "five_plus_one", "deal", "bet", "fold", "show", "settle"
]

PLAYER, HOUSE = 0, 1
HAND_CARDS = 5

_NAMES = ("The player", "The dealer")
_WORDS: dict[EventKind, str] = {
    "ante": "antes {chips:,}",
    "progressive": "stakes {chips:,} on the progressive",
    "five_plus_one": "stakes {chips:,} on the 5+1",
    "bet": "bets {chips:,}",
    "fold": "folds",
    "show": "shows {cards}",
}


def _dealt(cards: tuple[Card, ...]) -> str:
    if not cards:
        return "is dealt in"
    face_down = HAND_CARDS - len(cards)
    if face_down:
        return f"is dealt {format_cards(cards)}, and {face_down} cards face down"
    return f"is dealt {format_cards(cards)}"


def _settled(net: int) -> str:
    if net == 0:
        return "breaks even"
    return f"wins {net:,}" if net > 0 else f"loses {-net:,}"


class Event(NamedTuple):
    """A step of a hand's history.

    ``chips`` is a stake, or for ``"settle"`` the net. In a view, a ``"deal"`` has only the
    ``cards`` that the seat saw dealt.
    """

    kind: EventKind
    seat: int
    chips: int = 0
    cards: tuple[Card, ...] = ()

    def describe(self, names: Sequence[str] | None = None) -> str:
        """The step in words, with the ``names`` by seat, the dealer's last, if they are given."""
        if self.kind == "deal":
            words = _dealt(self.cards)
        elif self.kind == "settle":
            words = _settled(self.chips)
        else:
            words = _WORDS[self.kind].format(chips=self.chips, cards=format_cards(self.cards))
        return f"{self._role() if names is None else name_of(self.seat, names)} {words}"

    def _role(self) -> str:
        return name_of(self.seat, _NAMES)

    def to_dict(self) -> dict[str, Any]:
        """The step in JSON's types."""
        action = self.kind if self.kind in ("bet", "fold") else None
        return event_data(self, action=action, chips=self.chips)


class SeatEvent(Event):
    """A player's step in a round, where seat 1 need not be the house."""

    __slots__ = ()

    def _role(self) -> str:
        return name_of(self.seat, None)


class DealerEvent(Event):
    """The dealer's step in a round."""

    __slots__ = ()

    def _role(self) -> str:
        return _NAMES[HOUSE]
