"""The player's two moves, and what each seat may know."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import StrEnum
from operator import index
from typing import Any, NamedTuple

from poker_fast._support.checks import show
from poker_fast.cards import Card
from poker_fast.caribbean.events import HOUSE, PLAYER, Event
from poker_fast.caribbean.rules import BET_IN_ANTES, Rules
from poker_fast.caribbean.settlement import Outcome, Settlement
from poker_fast.errors import IllegalActionError
from poker_fast.hands import card_names, is_to_act, offer, seat_to_act, view_data
from poker_fast.values import describe, evaluate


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

    def __getitem__(self, at: int) -> Action:
        return self._actions[index(at)]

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

    def _staked(self) -> list[Event]:
        events = [Event("ante", PLAYER, self.ante)]
        if self.progressive and self.rules.progressive:
            events.append(Event("progressive", PLAYER, self.rules.progressive.cost))
        if self.five_plus_one:
            events.append(Event("five_plus_one", PLAYER, self.five_plus_one))
        return events

    @property
    def history(self) -> tuple[Event, ...]:
        """What this seat saw happen, in order."""
        events = self._staked()
        events.append(Event("deal", PLAYER, cards=self.cards if self.seat == PLAYER else ()))
        events.append(Event("deal", HOUSE, cards=self.dealer_cards[:1]))
        if self.result is not None:
            if self.result.outcome is Outcome.FOLD:
                events.append(Event("fold", PLAYER))
            else:
                events.append(Event("bet", PLAYER, BET_IN_ANTES * self.ante))
            events.append(Event("show", HOUSE, cards=self.dealer_cards))
            events.append(Event("settle", PLAYER, self.result.net))
        return tuple(events)

    def legal_actions(self) -> LegalActions:
        """The actions open to this seat: none unless it is to act."""
        return LegalActions(is_to_act(self))

    def default_action(self) -> Action:
        """For a seat out of time: a fold."""
        seat_to_act(self)
        return Action.FOLD

    def offers(self) -> list[dict[str, Any]]:
        if not is_to_act(self):
            return []
        return [offer("bet", "bet", chips=BET_IN_ANTES * self.ante), offer("fold", "fold")]

    def to_dict(self) -> dict[str, Any]:
        """The view in JSON's types: all that a client needs to draw the table and offer moves."""
        shared = view_data(
            self,
            game="caribbean",
            seat_count=2,
            legal_actions=self.offers(),
            result=None if self.result is None else self._result_data(self.result),
        )
        return {
            **shared,
            "dealer_cards": card_names(self.dealer_cards),
            "ante": self.ante,
            "progressive": self.progressive,
            "five_plus_one": self.five_plus_one,
            "meter": self.meter,
        }

    def _result_data(self, result: Settlement) -> dict[str, Any]:
        return {
            "payoffs": [result.net, -result.net],
            "hands": hands_data([self.cards, self.dealer_cards]),
            **settlement_data(result),
        }


def hands_data(hands: Sequence[tuple[Card, ...]]) -> list[dict[str, Any]]:
    """Each seat's shown cards, in JSON's types."""
    return [
        {"seat": seat, "cards": card_names(cards), "hand": describe(evaluate(cards))}
        for seat, cards in enumerate(hands)
    ]


def settlement_data(result: Settlement) -> dict[str, Any]:
    """A player's outcome and net on each wager, in JSON's types."""
    wagers = {
        "ante": result.ante,
        "bet": result.bet,
        "progressive": result.progressive,
        "five_plus_one": result.five_plus_one,
    }
    return {"outcome": result.outcome.value, "wagers": wagers}
