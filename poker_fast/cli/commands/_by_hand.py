"""Prints a range that has been broken down: as a table, or as a grid."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from poker_fast._support.colours import shades
from poker_fast._support.text import counted
from poker_fast.cli.output import say, say_table

if TYPE_CHECKING:
    from poker_fast.odds import HandEquity


def say_sampling(rows: Sequence[HandEquity], each: str) -> None:
    """Says whether the figures are exact, and how good they are if not."""
    if rows[0].seed is None:
        say(f"Each {each} is exact.")
        return
    sizes = {row.deals for row in rows}
    deals = ("up to " if len(sizes) > 1 else "") + counted(max(sizes), "deal")
    say(f"Sampled: {deals} a {each}, seed {rows[0].seed}.")
    say(f"No standard error is above {max(row.stderr for row in rows):.3%}.")


def say_hands(rows: Sequence[HandEquity]) -> None:
    """A line for each hand."""
    header = ("hand", "equity") if rows[0].seed is None else ("hand", "equity", "stderr")
    cells = [(row.hand, f"{row.equity:.4%}", f"{row.stderr:.4%}") for row in rows]
    say_table(header, [line[: len(header)] for line in cells])
    say_sampling(rows, "hand")


def say_classes(rows: Sequence[HandEquity]) -> None:
    """The grid, from rows that are best first."""
    from rich.text import Text

    from poker_fast.cli.grids import say_grid
    from poker_fast.odds.grid import PLACE_OF_CELL

    cells = {
        PLACE_OF_CELL[row.hand]: Text(f"{100 * row.equity:.1f}", f"white on {shade}")
        for row, shade in zip(rows, shades([row.equity for row in rows]), strict=True)
    }
    say_grid(cells)
    say("\nEach cell has its equity, in percent. Suited is above the diagonal.")
    say_sampling(rows, "cell")
