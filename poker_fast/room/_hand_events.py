"""Makes the ``play``, ``turn`` and ``result`` events of a hand, by replaying it.

A feed stores only where these events fall in the hand, and asks a ``Narrator`` for them when it is
read. This is where the cards of an event are split into the public ones and the owner's.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from poker_fast._games import GAMES
from poker_fast.hands import card_names
from poker_fast.room._decisions import turn_label, with_seat_to_act

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand

# An event in JSON's types. The views and the standings, which are such dicts too, use this name.
Event = dict[str, Any]

_WITH_OWN_CARDS = frozenset(("deal", "discard", "place"))


class OwnedEvent(NamedTuple):
    """An event in two parts: what everyone sees, and what only its ``owner`` sees besides.

    An event with no owner is wholly public. ``for_house`` says that the owner was a house seat.
    """

    public: Event
    owner: str | None = None
    private: Event | None = None
    for_house: bool = False


class RecordedHand(NamedTuple):
    """A hand with its ``number`` in the ledger. ``moves`` grows for as long as it is played."""

    number: int
    hand: AnyHand
    names: Sequence[str]
    moves: list[str]


def with_names(data: Any, names: Sequence[str]) -> Any:
    """Returns JSON with a ``name`` beside each ``seat`` in it."""
    if isinstance(data, list):
        return [with_names(item, names) for item in data]
    if not isinstance(data, dict):
        return data
    named = {key: with_names(value, names) for key, value in data.items()}
    if "seat" in data:
        named["name"] = None if data["seat"] is None else names[data["seat"]]
    return named


class Narrator:
    """Replays a hand from its deal, so that each event holds only what was known at its time."""

    def __init__(self, played: RecordedHand, house: list[str]) -> None:
        self._number, hand, self._names, self._moves = played
        self._hand, self._moves_made, self._house = hand.restarted(), 0, house
        # A dealer who plays has the last seat, and is not counted, so no reader owns its cards.
        self._players = len(self._names) - GAMES[hand.game].against_house

    def _after(self, moves: int) -> AnyHand:
        """Returns the hand as it stood after so many moves."""
        for move in self._moves[self._moves_made : moves]:
            self._hand.play_move(move)
        self._moves_made = moves
        return self._hand

    def _owned(self, public: Event, seat: int, private: Event) -> OwnedEvent:
        name = self._names[seat]
        return OwnedEvent(public, name, private, name in self._house)

    def play(self, moves: int, first: int, count: int) -> Iterator[OwnedEvent]:
        """Yields the events of ``count`` steps of the history. A step's own cards are private."""
        hand, names = self._after(moves), self._names
        public = hand.view(None).history[first : first + count]
        for step, own in zip(public, hand.history_from(first), strict=True):
            seat = step.seat
            name = None if seat is None else names[seat]
            event = {"type": "play", "name": name, **step.to_dict(), "text": step.describe(names)}
            if seat is not None and seat < self._players and step.kind in _WITH_OWN_CARDS:
                yield self._owned(event, seat, {**own.to_dict(), "text": own.describe(names)})
            else:
                yield OwnedEvent(event)

    def turn(
        self, moves: int, seat: int, steps: int, deadline: float | None, bank: float
    ) -> OwnedEvent:
        """Returns the event that asks a seat to decide. ``steps`` is as for ``turn_label``."""
        view = with_seat_to_act(self._after(moves), seat).view(seat)
        public = {
            "type": "turn",
            "name": self._names[seat],
            "seat": seat,
            "deadline": deadline,
            "time_bank": bank,
        }
        private = {
            "turn": turn_label(self._number, seat, steps),
            "cards": card_names(view.cards),
            "legal_actions": list(view.offers()),
        }
        return self._owned(public, seat, private)

    def result(self, moves: int) -> OwnedEvent:
        """Returns the result of the finished hand."""
        hand, names = self._after(moves), self._names
        payoffs = hand.payoffs()
        return OwnedEvent(
            {
                "type": "result",
                "hand": self._number,
                **with_names(hand.view(None).to_dict()["result"], names),
                "rake": -sum(payoffs),
                "net": dict(zip(names, payoffs, strict=True)),
                "text": hand.explain(names),
            }
        )
