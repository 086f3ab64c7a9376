"""The events that make up a hand's history."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import field
from functools import lru_cache
from typing import Any, Literal, TypeAlias

from poker_fast._support.records import Record
from poker_fast.cards import Card, format_cards
from poker_fast.caribbean.actions import Action
from poker_fast.caribbean.rules import BET_IN_ANTES, HAND_CARDS, Rules, Stakes
from poker_fast.caribbean.settlement import Settlement
from poker_fast.hands import event_data, name_of

EventKind: TypeAlias = Literal[
    "ante", "progressive", "five_plus_one", "deal", "bet", "fold", "show", "settle"
]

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


class Event(Record):
    """One step of a hand's history.

    Attributes:
        kind: The kind of thing that happened.
        seat: The seat that it happened to.
        chips: The stake that is put up or, for ``"settle"``, the seat's net, which is negative for
            a loss.
        cards: The cards dealt or shown. In a view, a ``"deal"`` has only those that the viewer saw.
        dealer: Whether the seat is the house's.
        alone: Whether the hand has only one player. This changes only ``describe``.
    """

    kind: EventKind
    seat: int
    chips: int = 0
    cards: tuple[Card, ...] = ()
    dealer: bool = False
    alone: bool = field(default=False, compare=False, repr=False)

    _tuple_fields = "kind seat chips cards"

    @classmethod
    def _upgraded(cls, old: dict[str, Any]) -> dict[str, Any]:
        return old | {"dealer": old["seat"] == 1, "alone": True}

    def describe(self, names: Sequence[str] | None = None) -> str:
        """Returns the step in words. ``names`` go by seat, and the dealer's is the last."""
        if self.kind == "deal":
            words = _dealt(self.cards)
        elif self.kind == "settle":
            words = _settled(self.chips)
        else:
            words = _WORDS[self.kind].format(chips=self.chips, cards=format_cards(self.cards))
        if names is None and (self.dealer or self.alone):
            return f"The {'dealer' if self.dealer else 'player'} {words}"
        return f"{name_of(self.seat, names)} {words}"

    def to_dict(self) -> dict[str, Any]:
        """Returns the step in JSON's types."""
        action = self.kind if self.kind in ("bet", "fold") else None
        return event_data(self, action=action, chips=self.chips)


@lru_cache(maxsize=1024)  # the same few recur in hand after hand
def _step(kind: EventKind, seat: int, chips: int, alone: bool) -> Event:
    """Returns a player's step that shows no card."""
    return Event(kind=kind, seat=seat, chips=chips, alone=alone)


def events_of(
    rules: Rules,
    stakes: Sequence[Stakes],
    deals: Sequence[tuple[Card, ...]],
    decisions: Sequence[Action],
    dealer_cards: tuple[Card, ...],
    settlements: Sequence[Settlement] | None,
) -> tuple[Event, ...]:
    """Returns a history. ``deals`` has the cards seen in each seat's deal, the dealer's last."""
    events, house, alone = [], len(stakes), len(stakes) == 1
    for seat, (ante, progressive, five_plus_one, _) in enumerate(stakes):
        events.append(_step("ante", seat, ante, alone))
        if progressive and rules.progressive:
            events.append(_step("progressive", seat, rules.progressive.cost, alone))
        if five_plus_one:
            events.append(_step("five_plus_one", seat, five_plus_one, alone))
    for seat, cards in enumerate(deals):
        events.append(Event(kind="deal", seat=seat, cards=cards, dealer=seat == house, alone=alone))
    for seat, decision in enumerate(decisions):
        if decision == "bet":
            events.append(_step("bet", seat, BET_IN_ANTES * stakes[seat].ante, alone))
        else:
            events.append(_step("fold", seat, 0, alone))
    if settlements is not None:
        events.append(Event(kind="show", seat=house, cards=dealer_cards, dealer=True, alone=alone))
        for seat, settlement in enumerate(settlements):
            events.append(_step("settle", seat, settlement.net, alone))
    return tuple(events)


class SeatEvent:
    """Opens a player's step in a ``Round``, as release 0.1 pickled it."""

    def __new__(cls, *pickled: Any) -> Any:
        kind, seat, chips, cards = pickled
        return Event(kind=kind, seat=seat, chips=chips, cards=cards, dealer=cls is DealerEvent)


class DealerEvent(SeatEvent):
    """Opens the dealer's step in a ``Round``, as release 0.1 pickled it."""
