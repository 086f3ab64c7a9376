"""A report's statistics and leaks as tables of text, which the terminal and the page lay out."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from poker_fast.review._results import SHARES, OfcStats, Report, Stats

_HEADINGS = "VPIP", "PFR", "3-bet", "C-bet", "WTSD", "W$SD"  # of the SHARES, as trackers have them


class Cell(NamedTuple):
    """A figure, and the small print under it."""

    figure: str
    note: str = ""


class Figures(NamedTuple):
    """A table. ``name`` is one word for its kind, and the first cell of each row is a label."""

    name: str
    title: str
    headings: tuple[str, ...]
    rows: list[list[Cell]]


def amount(cost: float, like: float | None = None) -> str:
    """Returns a cost to two decimals, or to four if it, or the one that it is ``like``, is tiny."""
    return f"{cost:,.{2 if (cost if like is None else like) >= 0.1 else 4}f}"


def _position(name: str, stats: Stats) -> list[Cell]:
    interval = stats.bb_per_100_interval
    margin = f"+/- {interval[1] - stats.bb_per_100:,.0f}" if interval else ""
    row = [Cell(name, f"({stats.hands:,})"), Cell(f"{stats.bb_per_100:+z,.1f}", margin)]
    for share in SHARES:
        chances = stats.chances[share]
        row.append(Cell(f"{getattr(stats, share):.0%}", f"({chances:,})") if chances else Cell("-"))
    return row


def by_position(stats: Stats) -> Figures:
    """Returns a row for all the hands, and one for each position."""
    rows = [_position(*named) for named in {"All": stats, **stats.positions}.items()]
    title = "Statistics by position, with sample sizes in brackets"
    return Figures("positions", title, ("", "bb/100", *_HEADINGS), rows)


def _boards(name: str, stats: OfcStats) -> list[Cell]:
    shares = f"{stats.fouls:.1%}", f"{stats.royalties:.2f}", f"{stats.fantasyland:.1%}"
    return [Cell(figure) for figure in (name, f"{stats.hands:,}", *shares)]


def tables(report: Report) -> Iterator[Figures]:
    """Yields the tables that the hands of one unit give occasion for."""
    if report.stats:
        yield by_position(report.stats)
    if boards := report.ofc_stats:
        rows = [_boards("Player", boards)]
        if boards.adviser:
            rows.append(_boards("Adviser", boards.adviser))
        title = "OFC outside Fantasyland, and the adviser on the same cards"
        yield Figures("boards", title, ("", "Hands", "Fouls", "Royalties", "Fantasyland"), rows)
    if report.leaks:
        rows = [
            [Cell(leak.name), Cell(f"{leak.count:,}"), Cell(amount(leak.cost))]
            for leak in report.leaks
        ]
        yield Figures("leaks", "Leaks, costliest first", ("", "Mistakes", "Cost"), rows)
