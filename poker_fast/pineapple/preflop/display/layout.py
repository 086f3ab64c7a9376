"""Where each class of hand lies in the 13 x 13 grid that hold'em players know.

A hand of three cards lies in the cell of its pair. Without one it lies in that of its two highest
suited cards, and failing those in that of its two highest. The card left over is its third card.
Places count ranks from the ace down, as the grid's rows and columns do.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_fast.cards import Card
from poker_fast.odds.grid import PLACES, SIDE
from poker_fast.pineapple.preflop.classes import classes


def or_higher(rank: str) -> str:
    """Returns the text for a rank or any higher, such as ``T+``, or just ``A``."""
    return rank if rank == PLACES[0] else f"{rank}+"


def arranged(hand: Sequence[Card]) -> tuple[Card, ...]:
    """Returns the two cards that name a hand's cell, and then any third card."""
    cards = sorted(hand, reverse=True)
    two = max(  # the first of equals is the highest
        combinations(cards, 2), key=lambda c: (c[0].rank == c[1].rank, c[0].suit == c[1].suit)
    )
    return *two, *(card for card in cards if card not in two)


def place_of(hand: Sequence[Card]) -> tuple[int, int, int]:
    """Returns a hand's row and column, and the place of its third card, which is 0 in hold'em."""
    cards = arranged(hand)
    high, low, *third = (SIDE - 1 - card.rank for card in cards)
    row, column = (high, low) if cards[0].suit == cards[1].suit else (low, high)
    return row, column, third[0] if third else 0


class Layout(NamedTuple):
    """The row, the column and the third card's place of every class."""

    rows: NDArray[np.intp]
    columns: NDArray[np.intp]
    thirds: NDArray[np.intp]

    def sums(self, by_class: NDArray[np.float64]) -> NDArray[np.float64]:
        """Adds up a figure of each class by row, column and third card."""
        flat = np.ravel_multi_index(self, (SIDE,) * 3)
        return np.bincount(flat, by_class, SIDE**3).astype(float).reshape((SIDE,) * 3)


@cache
def layout(hole_cards: int) -> Layout:
    """Returns the layout of hold'em's classes, or of Pineapple's."""
    return Layout(*np.array([place_of(hand) for hand in classes(hole_cards).examples]).T)
