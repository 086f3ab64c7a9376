"""An analysis as a sheet to file: a table, JSON or CSV."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from textwrap import fill
from typing import TYPE_CHECKING, Any, TypeAlias

import poker_fast
from poker_fast.cli.output import say, say_table
from poker_fast.values import Category

if TYPE_CHECKING:
    from poker_fast.caribbean import Report, Rules, SideBetReport

Wager: TypeAlias = "Report | SideBetReport"

CSV_HEADER = ("section", "item", "value", "deals", "probability", "net", "return")
WIDTH = 80
_VERSION = 1
_STRATEGIES = {
    "best": "best play for this table",
    "akj83": "bet A-K-J-8-3 or better",
    "pair": "bet a pair or better",
    "ace-king": "bet ace-king or better",
    "always": "always bet",
}


def decimal(number: Fraction, places: int) -> str:
    """A fraction, rounded without passing through a float."""
    units, rest = divmod(round(abs(number) * 10**places), 10**places)
    return f"{'-' if number < 0 else ''}{units:,}.{rest:0{places}}"


def _amount(number: Fraction) -> str:
    return f"{number.numerator:,}" if number.denominator == 1 else decimal(number, 4)


def _percent(number: Fraction) -> str:
    return decimal(100 * number, 6) + "%"


def _plain(number: Fraction) -> int | float:
    return number.numerator if number.denominator == 1 else float(number)


def exactly(name: str, number: Fraction) -> dict[str, int | float | str]:
    """A fraction for JSON: as a number, and as text that loses nothing."""
    return {name: _plain(number), f"{name}_exact": str(number)}


def heading(title: str, rules: Rules, ante: int) -> None:
    """Prints what a sheet or a chart is for."""
    pays = "-".join(str(rules.paytable.pay(category)) for category in reversed(Category))
    cap = "none" if rules.max_payout is None else f"{rules.max_payout:,} at an ante of {ante:,}"
    say(f"Caribbean Stud: {title} (poker-fast {poker_fast.__version__})")
    say(f"Pays, to 1, royal flush to high card: {pays}")
    say(f"Cap on the bet's payout: {cap}")


def _wagers(report: Report) -> dict[str, Wager]:
    sides = {"progressive": report.progressive, "five_plus_one": report.five_plus_one}
    return {"game": report, **{name: side for name, side in sides.items() if side is not None}}


def _figures(wager: Wager) -> Iterator[tuple[str, Fraction | float, str]]:
    """Each summary figure of a wager: its key, its value, and the value as the table shows it."""
    from poker_fast.caribbean import Report

    yield "net", wager.net, _amount(wager.net)
    yield "house_edge", wager.house_edge, _percent(wager.house_edge)
    if isinstance(wager, Report):
        yield "element_of_risk", wager.element_of_risk, _percent(wager.element_of_risk)
        yield "bet_rate", wager.bet_rate, _percent(wager.bet_rate)
        yield "cost", wager.cost, _percent(wager.cost)
    else:
        yield "return_to_player", 1 - wager.house_edge, _percent(1 - wager.house_edge)
        yield "hit_rate", wager.hit_rate, _percent(wager.hit_rate)
    yield "standard_deviation", wager.standard_deviation, f"{wager.standard_deviation:,.5f}"


def _wager_data(wager: Wager) -> dict[str, Any]:
    data: dict[str, Any] = {"deals": wager.deals}
    for name, value, _ in _figures(wager):
        data |= exactly(name, value) if isinstance(value, Fraction) else {name: value}
    deals = wager.deals
    data["lines"] = [
        {
            "name": line.name,
            "deals": line.deals,
            "probability": line.deals / deals,
            **exactly("net", line.net),
            "return": float(line.net * line.deals / deals),
        }
        for line in wager.lines
    ]
    return data


def as_data(report: Report) -> dict[str, Any]:
    """The sheet in JSON's types."""
    wagers = {name: _wager_data(wager) for name, wager in _wagers(report).items()}
    if report.progressive is not None:
        wagers["progressive"]["break_even_meter"] = report.progressive.break_even_meter
    return {
        "format": "poker_fast.caribbean_analysis",
        "version": _VERSION,
        "rules": report.rules.to_dict(),
        "ante": report.ante,
        "strategy": report.strategy,
        **wagers["game"],
        "progressive": wagers.get("progressive"),
        "five_plus_one": wagers.get("five_plus_one"),
    }


def as_rows(report: Report) -> Iterator[tuple[object, ...]]:
    """The sheet under ``CSV_HEADER``: what was analysed, then each wager's lines and figures."""
    data, blank = as_data(report), ("",) * 4
    for name in ("version", "strategy", "ante"):
        yield "sheet", name, data[name], *blank
    for name, setting in data["rules"].items():
        if isinstance(setting, dict):
            yield from (("rules", f"{name}.{key}", pay, *blank) for key, pay in setting.items())
        elif setting is not None:
            yield "rules", name, setting, *blank
    for name, wager in _wagers(report).items():
        part = data.get(name, data)
        for line in part["lines"]:
            yield name, line["name"], "", *(line[column] for column in CSV_HEADER[3:])
        for key in ("deals", *(key for key, _, _ in _figures(wager)), "break_even_meter"):
            if key in part:
                yield f"{name} summary", key, part[key], *blank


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


def _print_wager(wager: Wager, unit: str) -> None:
    deals = wager.deals

    def row(name: str, count: int, net: str, won: Fraction) -> tuple[str, ...]:
        return name, f"{count:,}", decimal(Fraction(count, deals), 9), net, decimal(won / deals, 9)

    rows = [row(name, count, _amount(net), count * net) for name, count, net in wager.lines]
    say()
    say_table(
        ("outcome", "deals", "probability", unit, "return"),
        [*rows, row("all", deals, "", wager.net)],
    )
    say()
    for name, _, shown in _figures(wager):
        exact = f" (exactly {wager.house_edge})" if name == "house_edge" else ""
        say(f"{_LABELS[name]}: {shown}{exact}")


def print_sheet(report: Report) -> None:
    """Prints the sheet as tables."""
    heading("exact analysis", report.rules, report.ante)
    say(f"Strategy: {_STRATEGIES[report.strategy]}")
    say("One deck; the bet is two antes; the dealer qualifies with ace-king.")
    _print_wager(report, "antes")
    bet = report.rules.progressive
    if bet is not None and report.progressive is not None:
        say(f"\nProgressive side bet: costs {bet.cost:,}, with the meter at {bet.meter:,}")
        prizes = [(c.label, getattr(bet, c.name.lower())) for c in reversed(Category)]
        listed = ", ".join(f"{name} {won}" for name, won in prizes if won)
        say(fill(f"Prizes: {listed or 'none'}", WIDTH))
        _print_wager(report.progressive, "stakes")
        meter = report.progressive.break_even_meter
        say(f"Break-even meter: {'none' if meter is None else format(meter, ',')}")
    if report.five_plus_one is not None:
        say("\n5+1 side bet: the best five of the player's cards and the upcard")
        _print_wager(report.five_plus_one, "stakes")
