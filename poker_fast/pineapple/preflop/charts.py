"""Loads the charts that ship, which are solutions packed small in the folder ``data``.

``python -m tools.preflop_charts`` makes them, and ``decisions`` describes their format.
"""

from __future__ import annotations

from functools import cache
from pathlib import Path

from poker_fast._support.checks import check_int
from poker_fast.errors import PokerError
from poker_fast.pineapple.preflop.matchups import DATA
from poker_fast.pineapple.preflop.solution import PreflopSolution

CHARTS = ((2, 10), (2, 20), (2, 50), (2, 100), (6, 100))
"""The seats and the stack, in big blinds, of each."""


def chart_file(seats: int, stack: int) -> Path:
    """Returns where a chart lies."""
    return DATA / f"pineapple-{seats}-{stack}.zip"


@cache
def _loaded(seats: int, stack: int) -> PreflopSolution:
    return PreflopSolution.load(chart_file(seats, stack))


def chart(seats: int = 2, stack: int = 100) -> PreflopSolution:
    """Returns the preflop chart of no-limit Crazy Pineapple for a table.

    Its lines and values are in big blinds.

    Args:
        seats: The number of seats, which is 2 or 6.
        stack: Each seat's stack in big blinds: 10, 20, 50 or 100 for two seats, and 100 for six.

    Raises:
        PokerError: No chart ships for that table.

    Example:
        >>> from poker_fast import pineapple
        >>> pineapple.chart(seats=6, stack=100).strategy("fold, fold", "AhAsKh")
        {'fold': 0.0, 'raise 2.5': 1.0}
    """
    wanted = check_int("seats", seats, 0, 10**9), check_int("stack", stack, 0, 10**9)
    if wanted not in CHARTS:
        shipped = ", ".join(f"{count} at {blinds}" for count, blinds in CHARTS)
        raise PokerError(
            f"there is no chart for {seats} seats at {stack} big blinds, only for {shipped}: "
            "solve a Preflop for any other"
        )
    return _loaded(*wanted)
