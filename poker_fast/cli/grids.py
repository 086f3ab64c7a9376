"""The 13 x 13 grid of two-card hands, with aces first and suited hands above the diagonal."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping

from rich.console import Console
from rich.text import Text

from poker_fast.cards import RANKS

_WIDTH = 5


def say_grid(cells: Mapping[tuple[int, int], Text], key: Iterable[Text] = ()) -> None:
    """Prints the lines of a key, then the cells by row and column. One left out shows a dot."""
    lines = [*key, Text(), Text("  " + "".join([rank.rjust(_WIDTH) + " " for rank in RANKS[::-1]]))]
    for row, rank in enumerate(RANKS[::-1]):
        lines.append(Text(f"{rank} "))
        for column in range(len(RANKS)):
            cell = cells.get((row, column), Text("."))
            lines[-1].append(cell.plain.rjust(_WIDTH) + " ", cell.style)
    console = Console(file=sys.stdout, soft_wrap=True, highlight=False)
    for line in lines:
        line.rstrip()
        console.print(line)
