"""The order of a hand, and where each of its cards lies in the deck."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, islice
from typing import Literal, TypeAlias

from poker_fast.cards import Card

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


def filled(cards: Sequence[Card], size: int, spare: Iterator[Card]) -> list[Card]:
    """``cards``, with spare ones up to ``size``."""
    return [*cards, *islice(spare, size - len(cards))]


def lay_out(
    holes: Sequence[Sequence[Card]], board: Sequence[Card], burns: Sequence[Card]
) -> tuple[Card, ...]:
    """The top of a deck that deals these cards."""
    return (*chain(*holes), burns[0], *board[:3], burns[1], board[3], burns[2], board[4])
