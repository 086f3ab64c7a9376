"""The charts that ship. ``python -m tools.preflop_charts`` makes them."""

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
    """Returns the chart of no-limit Crazy Pineapple for so many seats and big blinds each.

    Its lines and values are in big blinds. There are charts for two seats at 10, 20, 50 and 100,
    and for six at 100. Any other raises ``PokerError``.
    """
    wanted = check_int("seats", seats, 0, 10**9), check_int("stack", stack, 0, 10**9)
    if wanted not in CHARTS:
        shipped = ", ".join(f"{count} at {blinds}" for count, blinds in CHARTS)
        raise PokerError(
            f"there is no chart for {seats} seats at {stack} big blinds, only for {shipped}: "
            "solve a Preflop for any other"
        )
    return _loaded(*wanted)
