"""A report in words, and its graph in characters, for the command line, its page and the table."""

from __future__ import annotations

import os
from bisect import bisect_left
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise
from textwrap import wrap

import numpy as np

from poker_fast._support.checks import check_int, check_type, printable
from poker_fast._support.text import counted
from poker_fast.histories.files import where_is
from poker_fast.review._results import MAX_MISTAKES, Mistake, Report
from poker_fast.review.tables import Figures, amount, tables

_GRAPH_ROWS = 9
_LEFT_OUT = {
    "unreadable": "that could not be read or replayed",
    "unfinished": "unfinished",
    "misrecorded": "whose recorded result is wrong",
    "duplicate": "met before",
}


def signed(net: float | Decimal) -> str:
    """Returns an amount with its sign: an exact one in full, and a mean to two decimals."""
    if isinstance(net, float):
        return f"{net:+z,.2f}"
    return f"{Decimal(net):+,f}" if net else "0"


def cost(mistake: Mistake) -> str:
    """Returns a mistake's cost as text, with its error unless it is exact."""
    error = f" +/- {amount(mistake.error, like=mistake.cost)}" if mistake.error else ""
    return f"{amount(mistake.cost)}{error}"


def _percent(share: float) -> str:
    """Returns a percentage that never rounds up to 100% or down to 0%."""
    return f"{min(max(share, 0.01), 0.99) if 0 < share < 1 else share:.0%}"


def place(mistake: Mistake) -> str:
    """Returns the name of a mistake's file, without its folder, and its hand."""
    return where_is(os.path.basename(mistake.file), mistake.hand)


def figures(report: Report) -> Iterator[tuple[str, str, str]]:
    """Yields the title, value and remark of each headline figure that applies to these hands."""
    yield "Net", signed(report.net), f"{report.unit}, in {counted(report.hands, 'hand')}"
    if len(report.games) > 1:
        for game, result in report.games.items():
            yield game, signed(result["net"]), f"in {counted(int(result['hands']), 'hand')}"
    if report.all_ins:
        yield "All-in luck", signed(report.luck), f"in {counted(report.all_ins, 'all-in')}"
        yield "Net without luck", signed(float(report.net) - report.luck), ""
    if report.decisions:
        among = f"{report.mistake_count:,} in {counted(report.decisions, 'decision')}"
        yield "Cost of mistakes", f"{report.mistake_cost:,.2f}", among
    if report.share_judged is not None:
        in_all = report.decisions + report.hidden_decisions + report.betting_not_judged
        yield "Judged", _percent(report.share_judged), f"of {counted(in_all, 'decision')}"
    if report.side_bets:
        among = f"expected, of {counted(report.side_bets, 'bet')}"
        yield "Cost of side bets", f"{report.side_bet_cost:z,.2f}", among


def caveats(report: Report) -> Iterator[str]:
    """Yields a sentence for each thing that the figures of one unit do not cover."""
    if report.betting_not_judged:
        unsolved = report.betting_unsolved
        more = f" More solves (--solves) would judge {unsolved:,} of them." if unsolved else ""
        yield (
            f"Not judged: {counted(report.betting_not_judged, 'betting decision')}. They are in no "
            f"cost, and may lose more than any mistake that is listed.{more}"
        )
    if report.hidden_decisions:
        yield f"Not judged: {counted(report.hidden_decisions, 'decision')} with unknown cards."
    if report.hidden_all_ins:
        yield (
            f"Not in the luck: {counted(report.hidden_all_ins, 'all-in')} with unknown cards, "
            "such as a mucked hand or a discard. The luck of all the hands may be far from this."
        )


def warnings(report: Report) -> Iterator[str]:
    """Yields a sentence for each group of hands that is not in the first report's figures."""
    if report.others:
        units = ", ".join(f"{one.hands:,} in {one.unit}" for one in (report, *report.others))
        yield f"Hands in different units are not added together: {units}."
    if report.left_out:
        parts = [f"{counted(n, 'hand')} {_LEFT_OUT[kind]}" for kind, n in report.left_out.items()]
        yield f"Left out: {', '.join(parts)}."


def curves(report: Report) -> tuple[list[float], list[float]]:
    """Returns the net at each point of the graph, and the net without luck if there is any."""
    nets = [float(net) for _, net, _ in report.graph]
    return nets, [float(net) - luck for _, net, luck in report.graph if report.all_ins]


def tick(value: float) -> str:
    """Returns a label for the graph's vertical axis."""
    return f"{value:z,.0f}" if abs(value) >= 100 or value.is_integer() else f"{value:z.2f}"


def graph(report: Report, width: int) -> Iterator[str]:
    """Yields the lines of the graph. A column spans all its points, so that no swing is lost."""
    nets, without_luck = curves(report)
    low, high = min(nets + without_luck), max(nets + without_luck)
    if report.hands < 2 or low == high:
        return

    def row(value: float) -> int:
        return round((high - value) / (high - low) * (_GRAPH_ROWS - 1))

    labels = {row(0): "0", 0: tick(high), _GRAPH_ROWS - 1: tick(low)}
    margin = max(map(len, labels.values()))
    columns, hands = width - margin - 2, [point[0] for point in report.graph]
    cells = [["-" if at == row(0) else " "] * columns for at in range(_GRAPH_ROWS)]
    edges = [report.hands * at / columns for at in range(columns + 1)]
    for mark, values in (".", without_luck), ("*", nets):
        for column, (left, right) in enumerate(pairwise(edges) if values else ()):
            between = values[bisect_left(hands, left) : bisect_left(hands, right)]
            rows = list(map(row, [*between, *np.interp([left, right], hands, values)]))
            for at in range(min(rows), max(rows) + 1):
                cells[at][column] = mark
    for at, line in enumerate(cells):
        yield f"{labels.get(at, ''):>{margin}} |{''.join(line)}".rstrip()
    legend, end = "* net   . without luck" if without_luck else "", counted(report.hands, "hand")
    yield f"{'':{margin}}  {legend:{columns - len(end)}}{end}"


def _mistakes(mistakes: tuple[Mistake, ...]) -> Iterator[str]:
    if mistakes:
        yield "The costliest mistakes"
    for mistake in mistakes:
        yield f"{cost(mistake)}  {place(mistake)}: {mistake.situation}"
        yield f"    played  {mistake.played}"
        yield f"    better  {mistake.better}"


def _summary(report: Report) -> Iterator[str]:
    rows = list(figures(report))
    left, right = max(len(row[0]) for row in rows), max(len(row[1]) for row in rows)
    for title, figure, remark in rows:
        yield f"{title:{left}}  {figure:>{right}}  {remark}".rstrip()


def _laid_out(table: Figures) -> Iterator[str]:
    lines = [list(table.headings)]
    for row in table.rows:
        lines += [cell.figure for cell in row], [cell.note for cell in row]
    first, *widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    yield table.title
    for label, *cells in filter(any, lines):
        yield "  ".join([label.ljust(first), *map(str.rjust, cells, widths)]).rstrip()


def describe(report: Report, width: int = 79, mistakes: int | None = None) -> str:
    """Returns a report as the text that ``poker-fast review`` prints.

    Args:
        report: The report, as ``review.report`` returns it.
        width: The columns that the graph and the notes may take, from 60 to 1,000.
        mistakes: The most mistakes to list for each unit, or ``None`` for all in the report.

    Raises:
        PokerError: ``width`` or ``mistakes`` is out of range.
    """
    check_type("report", report, Report)
    width = check_int("width", width, 60, 1000)
    mistakes = None if mistakes is None else check_int("mistakes", mistakes, 0, MAX_MISTAKES)
    parts = [[*warnings(report), *[f"  {printable(problem)}" for problem in report.problems]]]
    for one in report, *report.others:
        notes = [line for caveat in caveats(one) for line in wrap(caveat, width)]
        parts += [*_summary(one)], notes, [*graph(one, width)]
        parts += [list(_laid_out(table)) for table in tables(one)]
        parts.append([*_mistakes(one.mistakes[:mistakes])])
    return "\n\n".join(map("\n".join, filter(None, parts)))
