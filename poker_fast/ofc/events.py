"""The order of the turns, and the record of what was done in them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from operator import attrgetter
from typing import Any, Literal, TypeAlias

from poker_fast._support.records import Record
from poker_fast.cards import format_cards
from poker_fast.hands import event_data, name_of
from poker_fast.ofc.boards import Action, Row, cards_by_row
from poker_fast.ofc.moves import LATER_CARDS, LATER_TURNS, OPENING_CARDS, without
from poker_fast.ofc.tables import ROWS

EventKind: TypeAlias = Literal["deal", "place"]


class Event(Record):
    """One step of a hand's history.

    Attributes:
        kind: ``"deal"`` when a seat gets cards, or ``"place"`` when it plays them.
        seat: The seat that is dealt to, or that plays.
        cards: The cards that only this seat sees: those dealt, or those discarded. In a view, the
            other seats' events have none.
        action: The cards placed in each row. In a view, another seat's setting of Fantasyland is
            ``None`` until the showdown.
    """

    _tuple_fields = "kind seat cards action"

    kind: EventKind
    seat: int
    cards: Row
    action: Action | None = None

    def describe(self, names: Sequence[str] | None = None) -> str:
        """Returns the step in words, with the players' ``names`` by seat if they are given."""
        name, cards = name_of(self.seat, names), format_cards(self.cards)
        if self.kind == "deal":
            return f"{name} is dealt {cards or 'cards face down'}"
        if self.action is None:
            return f"{name} sets a board face down"
        rows = zip(self.action.rows, ROWS, strict=True)
        placed = ", ".join(f"{format_cards(laid)} {row}" for laid, row in rows if laid)
        return f"{name} places {placed}; discards {cards}" if cards else f"{name} places {placed}"

    def to_dict(self) -> dict[str, Any]:
        """Returns the step in JSON's types."""
        rows = None if self.action is None else cards_by_row(self.action)
        return {**event_data(self, action=self.action, chips=0), "rows": rows}


class Turn(Record):
    """A seat, and the part of the deck that it plays from."""

    _tuple_fields = "seat start stop"

    seat: int
    start: int
    stop: int


@cache
def turns_of(fantasyland: tuple[int, ...]) -> tuple[Turn, ...]:
    """Returns the turns in their usual order.

    Fantasyland is dealt in the first round, and set last.
    """
    turns, at = [], 0
    for round_ in range(1 + LATER_TURNS):
        for seat, dealt in enumerate(fantasyland):
            if not (dealt and round_):
                size = LATER_CARDS if round_ else dealt or OPENING_CARDS
                turns.append(Turn(seat=seat, start=at, stop=at + size))
                at += size
    return tuple(sorted(turns, key=lambda turn: fantasyland[turn.seat] > 0))


def _event(kind: EventKind, seat: int, cards: Row, action: Action | None = None) -> Event:
    """Skips the constructor's check of its keywords, which would double the cost of a history."""
    event = object.__new__(Event)
    fields = event.__dict__
    fields["kind"], fields["seat"], fields["cards"], fields["action"] = kind, seat, cards, action
    return event


def events(
    fantasyland: tuple[int, ...],
    turns: Sequence[Turn],
    deals: Sequence[Row],
    played: Sequence[Action | None],
) -> tuple[Event, ...]:
    """Returns a history, from the turns in order of play, each turn's cards and the actions so far.

    A deal that was not seen is empty, and an action that was not seen is ``None``. An ordinary turn
    is dealt as soon as the one before it is played, whoever sets Fantasyland meanwhile.
    """
    history, to_deal = [], []
    for turn, cards in zip(turns, deals, strict=True):
        if fantasyland[turn.seat]:
            history.append(_event("deal", turn.seat, cards))
        else:
            to_deal.append((turn.seat, cards))
    history.sort(key=attrgetter("seat"))
    to_deal.reverse()
    if to_deal:
        history.append(_event("deal", *to_deal.pop()))
    for turn, cards, action in zip(turns, deals, played, strict=False):
        discards: Row = ()
        if action and cards and len(cards) != OPENING_CARDS:
            discards = without(cards, action.cards)
        history.append(_event("place", turn.seat, discards, action))
        if to_deal and not fantasyland[turn.seat]:
            history.append(_event("deal", *to_deal.pop()))
    return tuple(history)
