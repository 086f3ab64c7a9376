"""The strategy chart: a page to print, JSON or CSV."""

from __future__ import annotations

from collections.abc import Iterator
from textwrap import fill
from typing import TYPE_CHECKING, Any

from poker_fast.cards import RANKS
from poker_fast.cli.commands._caribbean_sheet import WIDTH, heading
from poker_fast.cli.output import say
from poker_fast.values import Category

if TYPE_CHECKING:
    from poker_fast.caribbean import Chart

CSV_HEADER = ("hand", *RANKS, "also bet")
_VERSION = 1
_KEY = (
    "Your ranks are down the side, and the upcard's along the top. B: bet. A dot: fold. "
    "1 to 4: bet if at least so many of your cards are in the upcard's suit."
)
_STARS = "* Also bet if your cards in the upcard's suit are exactly:"


def _notes(chart: Chart, hand: str) -> Iterator[str]:
    for upcard, cell in chart.cells[hand].items():
        if cell.also:
            yield f"against {upcard}: {', '.join(ranks or 'none' for ranks in cell.also)}"


def as_data(chart: Chart) -> dict[str, Any]:
    """The chart in JSON's types."""
    return {
        "format": "poker_fast.caribbean_chart",
        "version": _VERSION,
        "rules": chart.rules.to_dict(),
        "ante": chart.ante,
        "others": {category.name.lower(): action for category, action in chart.others.items()},
        "cells": {
            hand: {
                upcard: {"suited": cell.suited, "also": cell.also} for upcard, cell in row.items()
            }
            for hand, row in chart.cells.items()
        },
    }


def as_rows(chart: Chart) -> Iterator[tuple[str, ...]]:
    """The chart under ``CSV_HEADER``."""
    for hand, row in chart.cells.items():
        yield hand, *map(str, row.values()), "; ".join(_notes(chart, hand))


def _other_hands(chart: Chart) -> Iterator[str]:
    """What to do off the chart. It is worked out, since a poor table can fold a pair."""
    for action, advice in (
        ("bet", "Always bet"),
        ("fold", "Always fold"),
        (None, "Use advise for"),
    ):
        names = [
            "hands below ace-king" if category is Category.HIGH_CARD else category.label
            for category, best in chart.others.items()
            if best == action
        ]
        if action == "bet" and len(names) == len(Category) - 1 and "pair" in names:
            names = ["a pair or better"]
        if names:
            yield f"{advice} {', '.join(names)}."


def print_chart(chart: Chart) -> None:
    """Prints the chart in two columns, to fit a page 80 characters wide."""
    heading("best play with ace-king", chart.rules, chart.ante)
    say(fill(" ".join((*_other_hands(chart), _KEY)), WIDTH) + "\n")
    lines = [
        f"{hand}  " + "".join(f"{cell!s:2}" for cell in row.values()).replace("F", ".")
        for hand, row in chart.cells.items()
    ]
    top, half = " " * 7 + " ".join(RANKS) + " ", len(lines) // 2
    for left, right in zip([top, *lines[:half]], [top, *lines[half:]], strict=True):
        say(f"{left}     {right}".rstrip())
    notes = [f"  {hand} {note}" for hand in chart.cells for note in _notes(chart, hand)]
    if notes:
        say("\n".join(("", _STARS, *notes)))
