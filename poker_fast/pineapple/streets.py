"""The order of a hand, and where each of its cards lies in the deck."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, islice
from typing import Literal, TypeAlias

from poker_fast._support.checks import at_most, in_order
from poker_fast.cards import BITS, Card, CardsLike, exactly, mask_of
from poker_fast.decks import Deck
from poker_fast.errors import CardError

DiscardTiming: TypeAlias = Literal["preflop", "flop", "turn", "showdown"]

MAX_SEATS = 14  # three cards each, the board and its burns make 50
MAX_RUNS = 4
PREFLOP, FLOP, TURN, RIVER = range(4)
STREET_NAMES = ("preflop", "flop", "turn", "river")
BOARD_SIZES = (0, 3, 4, 5)

BET, DEAL, DISCARD, SHOWDOWN, IF_ALL_IN, RUN_OUT, SHOW_IN_ORDER = range(7)
# By ``Rules.discard``: what follows the first round of betting.
STEPS: dict[DiscardTiming | None, tuple[int, ...]] = {
    "preflop": (DISCARD, DEAL, BET, DEAL, BET, DEAL, BET, SHOWDOWN),
    "flop": (DEAL, DISCARD, BET, DEAL, BET, DEAL, BET, SHOWDOWN),
    "turn": (DEAL, BET, DISCARD, DEAL, BET, DEAL, BET, SHOWDOWN),
    "showdown": (DEAL, BET, DEAL, BET, DEAL, BET, SHOWDOWN),
    None: (DEAL, BET, DEAL, BET, DEAL, BET, SHOWDOWN),
}

# The hole cards come first, a seat's together. These count from the end of the deck that is used.
TABLE_CARDS = 8
BURNS = {FLOP: -8, TURN: -4, RIVER: -2}
STREET_CARDS = {FLOP: slice(-7, -4), TURN: slice(-3, -2), RIVER: slice(-1, None)}


@cache
def card_room_steps(discard: DiscardTiming | None, in_order: bool) -> tuple[int, ...]:
    """``STEPS``, looking for an all-in whenever a round of betting and the discards are done."""
    plain, steps = STEPS[discard], list[int]()
    for at, step in enumerate(plain):
        if DISCARD not in plain[at:] and (not at or plain[at - 1] != DEAL):
            steps.append(IF_ALL_IN)
        if step == SHOWDOWN and in_order:
            steps.append(SHOW_IN_ORDER)
        steps.append(step)
    return tuple(steps)


def lay_out(
    holes: Sequence[Sequence[Card]], board: Sequence[Card], burns: Sequence[Card]
) -> tuple[Card, ...]:
    """The top of a deck that deals these cards."""
    return (*chain(*holes), burns[0], *board[:3], burns[1], board[3], burns[2], board[4])


def deck_that_deals(
    holes: Iterable[CardsLike | None], board: CardsLike, seats: int, size: int, seed: int | None
) -> Deck:
    """Checks the cards given. All the others come in the order of ``Deck(seed)``."""
    given = at_most("holes", holes, MAX_SEATS, CardError)
    if len(given) != seats:
        raise CardError(f"there are {seats} seats, but hole cards for {len(given)}")
    held = [
        () if hole is None else exactly(f"seat {seat}'s hole cards", hole, size)
        for seat, hole in enumerate(given)
    ]
    shared = exactly("the board", in_order("the board", board), 0, 5)
    known = mask_of(shared, *held)
    spare = (card for card in Deck(seed).deal(52) if not known & BITS[card])

    def filled(cards: Sequence[Card], count: int) -> list[Card]:
        return [*cards, *islice(spare, count - len(cards))]

    top = lay_out([filled(hole, size) for hole in held], filled(shared, 5), filled((), 3))
    return Deck.stacked((*top, *spare))
