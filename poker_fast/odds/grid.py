"""The 13 x 13 grid of two-card hands, with aces first and suited hands above the diagonal."""

from __future__ import annotations

from poker_fast.cards import RANKS

SIDE = len(RANKS)
PLACES = RANKS[::-1]
"""The rank of each row, and of each column."""


def cell_name(row: int, column: int) -> str:
    """Returns a cell's name: ``AA`` on the diagonal, ``AKs`` above it, or ``AKo`` below it."""
    suits = "" if row == column else "s" if row < column else "o"
    return PLACES[min(row, column)] + PLACES[max(row, column)] + suits


def cell_of(first: int, second: int) -> str:
    """Returns the name of the cell of two cards."""
    high, low = RANKS[max(first, second) // 4], RANKS[min(first, second) // 4]
    return high + low + ("" if high == low else "s" if first % 4 == second % 4 else "o")


CELLS = tuple(tuple(cell_name(row, column) for column in range(SIDE)) for row in range(SIDE))
"""The names of the cells, by row and column."""
PLACE_OF_CELL = {name: (row, at) for row in range(SIDE) for at, name in enumerate(CELLS[row])}
