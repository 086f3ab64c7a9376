"""The strategy chart: a page to print, JSON or CSV."""

from __future__ import annotations

from collections.abc import Iterator
from textwrap import fill
from typing import TYPE_CHECKING, Any

from poker_fast.cards import RANKS
from poker_fast.cli.commands._caribbean_sheet import WIDTH, heading
from poker_fast.cli.output import say

if TYPE_CHECKING:
    from poker_fast.caribbean import Chart

CSV_HEADER = ("hand", *RANKS, "also bet")
_VERSION = 1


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
    from poker_fast.caribbean.words import chart_notes

    for hand, row in chart.cells.items():
        yield hand, *map(str, row.values()), "; ".join(chart_notes(chart, hand))


def print_chart(chart: Chart) -> None:
    """Prints the chart in two columns, to fit a page 80 characters wide."""
    from poker_fast.caribbean.words import STARS, chart_key, chart_notes

    heading("best play with ace-king", chart.rules, chart.ante)
    say(fill(chart_key(chart), WIDTH) + "\n")
    lines = [
        f"{hand}  " + "".join(f"{cell!s:2}" for cell in row.values()).replace("F", ".")
        for hand, row in chart.cells.items()
    ]
    top, half = " " * 7 + " ".join(RANKS) + " ", len(lines) // 2
    for left, right in zip([top, *lines[:half]], [top, *lines[half:]], strict=True):
        say(f"{left}     {right}".rstrip())
    notes = [f"  {hand} {note}" for hand in chart.cells for note in chart_notes(chart, hand)]
    if notes:
        say("\n".join(("", STARS, *notes)))
