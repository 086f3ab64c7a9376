"""The 13 x 13 grid of two-card hands, with aces first and suited hands above the diagonal."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping, Sequence

from rich.console import Console
from rich.text import Text

from poker_fast._support.colours import colours
from poker_fast.cards import RANKS

_WIDTH = 5


def styles_of(actions: Sequence[str]) -> list[str]:
    """Returns a terminal's style for each action."""
    return [f"white on {colour}" for colour in colours(actions)]


def key_line(key: str, style: str, share: float, action: str) -> Text:
    """Returns one line of a grid's key: an action's letter, its share of the range and its name."""
    return Text.assemble((f" {key} ", style), f" {share:6.1%}  {action}")


def say_grid(
    cells: Mapping[tuple[int, int], Text],
    key: Iterable[Text] = (),
    beneath: Mapping[tuple[int, int], Text] | None = None,
) -> None:
    """Prints the lines of a key, then the cells by row and column. One left out shows a dot.

    A row has a second line if any of its cells has text ``beneath`` it.
    """

    def line_of(start: str, row: int, texts: Mapping[tuple[int, int], Text], blank: str) -> Text:
        line = Text(f"{start} ")
        for column in range(len(RANKS)):
            cell = texts.get((row, column), Text(blank))
            line.append(cell.plain.rjust(_WIDTH) + " ", cell.style)
        return line

    lines = [*key, Text(), Text("  " + "".join([rank.rjust(_WIDTH) + " " for rank in RANKS[::-1]]))]
    for row, rank in enumerate(RANKS[::-1]):
        lines.append(line_of(rank, row, cells, "."))
        if beneath and any(place[0] == row for place in beneath):
            lines.append(line_of(" ", row, beneath, ""))
    console = Console(file=sys.stdout, soft_wrap=True, highlight=False)
    for line in lines:
        line.rstrip()
        console.print(line)
