"""The order of the turns, and the record of what was done in them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, Literal, NamedTuple, TypeAlias

from poker_fast.cards import format_cards
from poker_fast.hands import event_data, name_of
from poker_fast.ofc.boards import Action, Row, cards_by_row
from poker_fast.ofc.moves import LATER_CARDS, LATER_TURNS, OPENING_CARDS, without
from poker_fast.ofc.tables import ROWS

EventKind: TypeAlias = Literal["deal", "place"]


class Event(NamedTuple):
    """A step of a hand's history.

    A ``"deal"`` gives a seat ``cards``. A ``"place"`` has the ``action``, and its ``cards`` are
    those discarded. In a view, other seats' events have no ``cards``, and their setting of
    Fantasyland has no ``action`` until the showdown.
    """

    kind: EventKind
    seat: int
    cards: Row
    action: Action | None = None

    def describe(self, names: Sequence[str] | None = None) -> str:
        """The step in words, with the players' ``names`` by seat if they are given."""
        name, cards = name_of(self.seat, names), format_cards(self.cards)
        if self.kind == "deal":
            return f"{name} is dealt {cards or 'cards face down'}"
        if self.action is None:
            return f"{name} sets a board face down"
        rows = zip(self.action.rows, ROWS, strict=True)
        placed = ", ".join(f"{format_cards(laid)} {row}" for laid, row in rows if laid)
        return f"{name} places {placed}; discards {cards}" if cards else f"{name} places {placed}"

    def to_dict(self) -> dict[str, Any]:
        """The step in JSON's types."""
        rows = None if self.action is None else cards_by_row(self.action)
        return {**event_data(self, action=self.action, chips=0), "rows": rows}


class Turn(NamedTuple):
    """A seat, and the part of the deck that it plays from."""

    seat: int
    start: int
    stop: int


@cache
def turns_of(fantasyland: tuple[int, ...]) -> tuple[Turn, ...]:
    """The turns in their usual order. Fantasyland is dealt in the first round, and set last."""
    turns, at = [], 0
    for round_ in range(1 + LATER_TURNS):
        for seat, dealt in enumerate(fantasyland):
            if not (dealt and round_):
                size = LATER_CARDS if round_ else dealt or OPENING_CARDS
                turns.append(Turn(seat, at, at + size))
                at += size
    return tuple(sorted(turns, key=lambda turn: fantasyland[turn.seat] > 0))


def events(
    fantasyland: tuple[int, ...],
    turns: Sequence[Turn],
    deals: Sequence[Row],
    played: Sequence[Action | None],
) -> Iterator[Event]:
    """A history, from the turns in the order of play, the cards of each, and the actions so far.

    A deal that was not seen is empty, and an action that was not seen is ``None``. An ordinary
    turn is dealt as soon as the one before it is played, whoever sets Fantasyland meanwhile.
    """
    dealt = [(turn.seat, cards) for turn, cards in zip(turns, deals, strict=True)]
    for seat, cards in sorted([deal for deal in dealt if fantasyland[deal[0]]]):
        yield Event("deal", seat, cards)
    to_deal = [deal for deal in reversed(dealt) if not fantasyland[deal[0]]]
    if to_deal:
        yield Event("deal", *to_deal.pop())
    for (seat, cards), action in zip(dealt, played, strict=False):
        discards = () if action is None else without(cards, action.cards)
        yield Event("place", seat, discards, action)
        if to_deal and not fantasyland[seat]:
            yield Event("deal", *to_deal.pop())
