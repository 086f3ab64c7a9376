"""Advice, reports and charts in a notebook."""

from __future__ import annotations

from collections.abc import Iterator

from poker_fast._support.blocks import Beside, Block, Heading, Shaded, TextTable
from poker_fast._support.colours import colours
from poker_fast._support.notebooks import blocks_of, rows_of
from poker_fast.cards import RANKS
from poker_fast.caribbean import words
from poker_fast.caribbean.actions import Action
from poker_fast.caribbean.advice import Advice
from poker_fast.caribbean.analysis import Report, Returns, SideBetReport
from poker_fast.caribbean.charts import Chart, ChartCell
from poker_fast.caribbean.sessions import Session

_HANDS_A_TABLE = 41  # a quarter of the chart
_PERCENTILES = (1, 5, 25, 50, 75, 95, 99)
_FOLD, _BET = colours(["fold", "call"])
_BY_SUITS = "#9a6a12"


@rows_of.register
def _actions(advice: Advice) -> TextTable:
    evs = {Action.BET: advice.bet_ev, Action.FOLD: advice.fold_ev}
    rows = [(action.value, float(ev), action == advice.action) for action, ev in evs.items()]
    return TextTable(("action", "ev", "best"), rows)


@blocks_of.register
def _show_advice(advice: Advice) -> Iterator[Block]:
    yield Heading(f"Best: {advice.action.value}")
    rows = [(action, f"{ev:+.4f}") for action, ev, _ in _actions(advice).rows]
    hands = sum(advice.outcomes.values())
    ends = [(end.label, f"{n:,}", f"{n / hands:.2%}") for end, n in advice.outcomes.items()]
    yield TextTable(("action", "mean net, in antes"), rows)
    yield TextTable(("after a bet", "dealer's hands", "share"), ends)


@rows_of.register
def _outcomes(wager: Returns) -> TextTable:
    deals, rows = wager.deals, []
    for line in wager.lines:
        won = float(line.net * line.deals / deals)
        rows.append((line.name, line.deals, line.deals / deals, float(line.net), won))
    return TextTable(("outcome", "deals", "probability", "net", "return"), rows)


@blocks_of.register
def _show_side_bet(side_bet: SideBetReport) -> Iterator[Block]:
    yield from words.wager_sheet(side_bet)
    if side_bet.break_even_meter is not None:
        yield f"Break-even meter: {side_bet.break_even_meter:,}"


@blocks_of.register
def _show_report(report: Report) -> Iterator[Block]:
    yield Heading(f"Caribbean Stud: {words.STRATEGIES.get(report.strategy, report.strategy)}")
    yield from words.terms_of(report.rules, report.ante)
    yield from words.wager_sheet(report)
    if report.progressive is not None:
        meter = "" if report.meter is None else f", with the meter at {report.meter:,}"
        yield Heading(f"Progressive side bet{meter}")
        yield from _show_side_bet(report.progressive)
    if report.five_plus_one is not None:
        yield Heading("5+1 side bet")
        yield from _show_side_bet(report.five_plus_one)


@rows_of.register
def _cells(chart: Chart) -> TextTable:
    rows = [
        (hand, upcard, str(cell), cell.suited, cell.also)
        for hand, row in chart.cells.items()
        for upcard, cell in row.items()
    ]
    return TextTable(("hand", "upcard", "play", "suited", "also"), rows)


def _shaded(cell: ChartCell) -> Shaded:
    text = str(cell)
    return Shaded(text.replace("F", "·"), {"B": _BET, "F": _FOLD}.get(text, _BY_SUITS))


@blocks_of.register
def _show_chart(chart: Chart) -> Iterator[Block]:
    yield Heading("Caribbean Stud: best play with ace-king")
    yield from words.terms_of(chart.rules, chart.ante)
    yield words.chart_key(chart)
    rows = [(hand, *map(_shaded, row.values())) for hand, row in chart.cells.items()]
    starts = range(0, len(rows), _HANDS_A_TABLE)
    yield Beside([TextTable(("", *RANKS), rows[at : at + _HANDS_A_TABLE]) for at in starts])
    notes = [(hand, "; ".join(words.chart_notes(chart, hand))) for hand in chart.cells]
    if notes := [note for note in notes if note[1]]:
        yield words.STARS
        yield TextTable((), notes, left=2)


@rows_of.register
def _nets(session: Session) -> TextTable:
    rows = zip(session.nets.tolist(), session.chances.tolist(), strict=True)
    return TextTable(("net", "chance"), list(rows))


@blocks_of.register
def _show_session(session: Session) -> Iterator[Block]:
    yield Heading(f"Caribbean Stud: a session of {session.hands:,}, in chips")
    yield f"Mean net: {float(session.mean):+,.2f}"
    yield f"Standard deviation: {session.standard_deviation:,.2f}"
    yield f"Ahead {session.ahead:.2%}, even {session.even:.2%}, behind {session.behind:.2%}"
    rows = [(f"{at}%", f"{session.percentile(at):+,}") for at in _PERCENTILES]
    yield TextTable(("percentile", "net"), rows, left=0)
