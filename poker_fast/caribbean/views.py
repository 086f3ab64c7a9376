"""The player's two moves, and what each seat may know."""

from __future__ import annotations

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from poker_fast._support.checks import instance, show
from poker_fast.cards import Card
from poker_fast.caribbean.rules import Rules
from poker_fast.caribbean.settlement import Settlement
from poker_fast.errors import IllegalActionError
from poker_fast.hands import is_to_act, seat_to_act

PLAYER, HOUSE = 0, 1


class Action(StrEnum):
    """Bet twice the ante, or give it up. Each equals its text."""

    BET = "bet"
    FOLD = "fold"


_BY_TEXT = {action.value: action for action in Action}


def _find(text: str) -> Action | None:
    return _BY_TEXT.get(text) or _BY_TEXT.get(text.strip().lower())


def read_action(action: object) -> Action:
    """An action, from itself or its text in any case."""
    if not isinstance(action, str):
        raise TypeError(f"an action is 'bet' or 'fold', not {show(action)}")
    found = _find(action)
    if found is None:
        raise IllegalActionError(f"{show(action)} is not an action: choose 'bet' or 'fold'")
    return found


class LegalActions:
    """Both actions or neither. ``in`` reads text as ``Hand.apply`` does."""

    __slots__ = ("_actions",)

    def __init__(self, to_act: bool) -> None:
        self._actions = tuple(_BY_TEXT.values()) if to_act else ()

    def __iter__(self) -> Iterator[Action]:
        return iter(self._actions)

    def __len__(self) -> int:
        return len(self._actions)

    def __contains__(self, action: object) -> bool:
        return isinstance(action, str) and _find(action) in self._actions

    def __repr__(self) -> str:
        return f"<legal actions: {', '.join(self._actions) or 'none'}>"


class View(NamedTuple):
    """All that one seat may know. Seat 0 is the player, seat 1 the house and None a spectator.

    Until the hand is over, ``dealer_cards`` is only the upcard, and only the player sees ``cards``.
    """

    seat: int | None
    rules: Rules
    ante: int
    cards: tuple[Card, ...]
    dealer_cards: tuple[Card, ...]
    progressive: bool = False
    five_plus_one: int = 0
    meter: int | None = None
    result: Settlement | None = None

    @property
    def player(self) -> int | None:
        """The seat to act, or ``None`` when the hand is over."""
        return PLAYER if self.result is None else None

    @property
    def upcard(self) -> Card:
        """The dealer's open card."""
        return self.dealer_cards[0]

    def legal_actions(self) -> LegalActions:
        """The actions open to this seat: none unless it is to act."""
        return LegalActions(is_to_act(self))


def to_act(view: View) -> View:
    """A view that a player can choose a move for."""
    seat_to_act(instance("view", view, View))
    return view
