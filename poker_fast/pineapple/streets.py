"""The streets of a hand, and where each of its cards lies in the deck."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Literal, TypeAlias

from poker_fast._support.checks import check_list, check_ordered
from poker_fast.cards import BITS, Card, CardsLike, exactly, mask_of
from poker_fast.decks import Deck
from poker_fast.errors import CardError

DiscardTiming: TypeAlias = Literal["preflop", "flop", "turn", "showdown"]

MAX_SEATS = 14  # three cards each, the board and its burns make 50
MAX_RUNS = 4
PREFLOP, FLOP, TURN, RIVER = range(4)
STREET_NAMES = ("preflop", "flop", "turn", "river")
BOARD_SIZES = (0, 3, 4, 5)

TABLE_CARDS = 8  # the board and its burns, which follow the hole cards


def lay_out(
    holes: Sequence[Sequence[Card]], board: Sequence[Card], burns: Sequence[Card]
) -> tuple[Card, ...]:
    """Returns the top of a deck that deals these cards."""
    return (*chain(*holes), burns[0], *board[:3], burns[1], board[3], burns[2], board[4])


def deck_that_deals(
    holes: Iterable[CardsLike | None], board: CardsLike, seats: int, size: int, seed: int | None
) -> Deck:
    """Returns a deck that deals the given cards, and the rest in the order of ``Deck(seed)``."""
    given = check_list("holes", holes, MAX_SEATS, CardError)
    if len(given) != seats:
        raise CardError(f"there are {seats} seats, but hole cards for {len(given)}")
    held = [
        () if hole is None else exactly(f"seat {seat}'s hole cards", hole, size)
        for seat, hole in enumerate(given)
    ]
    shared = exactly("the board", check_ordered("the board", board), 0, 5)
    known = mask_of(shared, *held)
    spare = (card for card in Deck(seed).deal(52) if not known & BITS[card])

    def filled(cards: Sequence[Card], count: int) -> list[Card]:
        return [*cards, *islice(spare, count - len(cards))]

    top = lay_out([filled(hole, size) for hole in held], filled(shared, 5), filled((), 3))
    return Deck.stacked((*top, *spare))
