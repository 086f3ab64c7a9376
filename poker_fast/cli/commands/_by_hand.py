"""Prints a range that has been broken down: as a table, or as a grid."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from poker_fast.cards import RANKS
from poker_fast.cli.output import counted, say, say_table

if TYPE_CHECKING:
    from poker_fast.odds import HandEquity

_SHADES = ("#9c2f2f", "#a8602a", "#77772b", "#3f7f3f", "#1f6f50")  # from the worst to the best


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

    worst, spread = rows[-1].equity, rows[0].equity - rows[-1].equity or 1
    cells = {}
    for row in rows:
        high, low = [RANKS[::-1].index(rank) for rank in row.hand[:2]]
        shade = _SHADES[round((row.equity - worst) / spread * (len(_SHADES) - 1))]
        place = (low, high) if row.hand.endswith("o") else (high, low)
        cells[place] = Text(f"{100 * row.equity:.1f}", f"white on {shade}")
    say_grid(cells)
    say("\nEach cell has its equity, in percent. Suited is above the diagonal.")
    say_sampling(rows, "cell")
