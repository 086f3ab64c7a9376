"""A review in a notebook, and its mistakes and statistics as data frames."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import fields
from math import nan

from poker_fast._support.blocks import Block, Heading, TextTable, table_of
from poker_fast._support.notebooks import blocks_of, rows_of
from poker_fast.review import text
from poker_fast.review._results import SHARES, Mistake, Report, Stats
from poker_fast.review.tables import Figures, by_position, tables

_MISTAKES_SHOWN = 10


def _titled(figures: Figures) -> Iterator[Block]:
    yield Heading(figures.title)
    yield TextTable(
        figures.headings, [[" ".join(cell).strip() for cell in row] for row in figures.rows]
    )


@rows_of.register
def _mistakes(report: Report) -> TextTable:
    return table_of(report.mistakes, *[each.name for each in fields(Mistake)])


@blocks_of.register
def _show_report(report: Report) -> Iterator[Block]:
    yield from text.warnings(report)
    for one in report, *report.others:
        yield TextTable((one.player, one.unit, ""), list(text.figures(one)))
        yield from text.caveats(one)
        for figures in tables(one):
            yield from _titled(figures)
        rows = [
            (text.place(each), each.situation, each.played, each.better, text.cost(each))
            for each in one.mistakes[:_MISTAKES_SHOWN]
        ]
        if rows:
            yield Heading("The costliest mistakes")
            yield TextTable(("Hand", "Holding", "Played", "Better", "Cost"), rows, left=4)


@rows_of.register
def _positions(stats: Stats) -> TextTable:
    rows = []
    for name, one in {"All": stats, **stats.positions}.items():
        shares = [getattr(one, share) if one.chances[share] else nan for share in SHARES]
        rate = one.bb_per_100, *(one.bb_per_100_interval or (nan, nan))
        rows.append((name, one.hands, *rate, *shares, *[one.chances[share] for share in SHARES]))
    rates = "bb_per_100", "bb_per_100_low", "bb_per_100_high"
    chances = [f"{share}_chances" for share in SHARES]
    return TextTable(("position", "hands", *rates, *SHARES, *chances), rows)


@blocks_of.register
def _show_stats(stats: Stats) -> Iterator[Block]:
    yield from _titled(by_position(stats))
