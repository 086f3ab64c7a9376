"""A report and a chart in words, for a terminal or a notebook."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from poker_fast._support.blocks import TextTable
from poker_fast._support.decimals import amount, decimal, percent
from poker_fast.caribbean.analysis import Report, SideBetReport
from poker_fast.caribbean.charts import Chart
from poker_fast.caribbean.rules import Rules
from poker_fast.values import Category

STRATEGIES = {
    "best": "best play for this table",
    "akj83": "bet A-K-J-8-3 or better",
    "pair": "bet a pair or better",
    "ace-king": "bet ace-king or better",
    "always": "always bet",
}
STARS = "* Also bet if your cards in the upcard's suit are exactly:"

_KEY = (
    "Your ranks are down the side, and the upcard's along the top. B: bet. A dot: fold. "
    "1 to 4: bet if at least so many of your cards are in the upcard's suit."
)
_LABELS = {
    "net": "Player's net over all deals",
    "house_edge": "House edge",
    "element_of_risk": "Element of risk",
    "bet_rate": "Hands bet",
    "cost": "Cost against best play",
    "return_to_player": "Return to player",
    "hit_rate": "Hit rate",
    "standard_deviation": "Standard deviation",
}


def terms_of(rules: Rules, ante: int) -> Iterator[str]:
    """Yields the lines that say which table was analysed."""
    pays = "-".join(str(rules.paytable.pay(category)) for category in reversed(Category))
    cap = "none" if rules.max_payout is None else f"{rules.max_payout:,} at an ante of {ante:,}"
    yield f"Pays, to 1, royal flush to high card: {pays}"
    yield f"Cap on the bet's payout: {cap}"


def figures_of(wager: Report | SideBetReport) -> Iterator[tuple[str, Fraction | float, str]]:
    """Yields each summary figure: its key, its value, and the value as a table shows it."""
    yield "net", wager.net, amount(wager.net)
    yield "house_edge", wager.house_edge, percent(wager.house_edge)
    if isinstance(wager, Report):
        yield "element_of_risk", wager.element_of_risk, percent(wager.element_of_risk)
        yield "bet_rate", wager.bet_rate, percent(wager.bet_rate)
        yield "cost", wager.cost, percent(wager.cost)
    else:
        yield "return_to_player", 1 - wager.house_edge, percent(1 - wager.house_edge)
        yield "hit_rate", wager.hit_rate, percent(wager.hit_rate)
    yield "standard_deviation", wager.standard_deviation, f"{wager.standard_deviation:,.5f}"


def wager_sheet(wager: Report | SideBetReport) -> Iterator[str | TextTable]:
    """Yields the table of a wager's outcomes and then its figures, each after an empty line."""
    deals, unit = wager.deals, "antes" if isinstance(wager, Report) else "stakes"

    def row(name: str, count: int, net: str, won: Fraction) -> tuple[str, ...]:
        return name, f"{count:,}", decimal(Fraction(count, deals), 9), net, decimal(won / deals, 9)

    rows = [
        row(line.name, line.deals, amount(line.net), line.deals * line.net) for line in wager.lines
    ]
    rows.append(row("all", deals, "", wager.net))
    yield ""
    yield TextTable(("outcome", "deals", "probability", unit, "return"), rows)
    yield ""
    for name, _, shown in figures_of(wager):
        exact = f" (exactly {wager.house_edge})" if name == "house_edge" else ""
        yield f"{_LABELS[name]}: {shown}{exact}"


def chart_notes(chart: Chart, hand: str) -> Iterator[str]:
    """Yields what each star in a hand's row stands for."""
    for upcard, cell in chart.cells[hand].items():
        if cell.also:
            yield f"against {upcard}: {', '.join(ranks or 'none' for ranks in cell.also)}"


def _other_hands(chart: Chart) -> Iterator[str]:
    """Yields the advice for hands off the chart. Under a poor pay table, even a pair may fold."""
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


def chart_key(chart: Chart) -> str:
    """Returns the paragraph that says how to read a chart, and how to play the other hands."""
    return " ".join((*_other_hands(chart), _KEY))
