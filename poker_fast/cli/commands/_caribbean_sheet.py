"""An analysis as a sheet to file: a table, JSON or CSV."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from textwrap import fill
from typing import TYPE_CHECKING, Any, TypeAlias

import poker_fast
from poker_fast._support.decimals import exactly
from poker_fast.cli.commands import _caribbean_studies as studies
from poker_fast.cli.output import say, say_blocks
from poker_fast.values import Category

if TYPE_CHECKING:
    from poker_fast import caribbean

Wager: TypeAlias = "caribbean.Report | caribbean.SideBetReport"

CSV_HEADER = ("section", "item", "value", "deals", "probability", "net", "return")
WIDTH = 80
_VERSION = 1


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """All that was worked out about one table. What was not asked for is ``None``."""

    name: str | None
    report: caribbean.Report
    edges: Mapping[int, Fraction]
    combined: caribbean.Combined
    long_run: caribbean.LongRun | None
    session: caribbean.Session | None
    shared: caribbean.SharedEdge | None


def heading(title: str, rules: caribbean.Rules, ante: int) -> None:
    """Prints what a sheet or a chart is for."""
    from poker_fast.caribbean.words import terms_of

    say(f"Caribbean Stud: {title} (poker-fast {poker_fast.__version__})")
    say_blocks(terms_of(rules, ante))


def _wagers(report: caribbean.Report) -> dict[str, Wager]:
    sides = {"progressive": report.progressive, "five_plus_one": report.five_plus_one}
    return {"game": report, **{name: side for name, side in sides.items() if side is not None}}


def _wager_data(wager: Wager) -> dict[str, Any]:
    from poker_fast.caribbean.words import figures_of

    data: dict[str, Any] = {"deals": wager.deals}
    for name, value, _ in figures_of(wager):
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


def as_data(sheet: Sheet) -> dict[str, Any]:
    """The sheet in JSON's types."""
    report = sheet.report
    wagers = {name: _wager_data(wager) for name, wager in _wagers(report).items()}
    if report.progressive is not None:
        wagers["progressive"]["meter"] = report.meter
        wagers["progressive"]["break_even_meter"] = report.progressive.break_even_meter
    edges = [{"ante": ante, **exactly("house_edge", edge)} for ante, edge in sheet.edges.items()]
    return {
        "format": "poker_fast.caribbean_analysis",
        "version": _VERSION,
        "name": sheet.name,
        "rules": report.rules.to_dict(),
        "ante": report.ante,
        "strategy": report.strategy,
        **wagers["game"],
        "progressive": wagers.get("progressive"),
        "five_plus_one": wagers.get("five_plus_one"),
        "edges_by_ante": edges,
        "long_run": sheet.long_run and studies.long_run_data(sheet.long_run),
        "combined": studies.combined_data(sheet.combined),
        "session": sheet.session and studies.session_data(sheet.session),
        "shared": sheet.shared and vars(sheet.shared),
    }


def _leaves(data: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    """Yields each figure or setting of nested dicts, under its keys joined by dots."""
    for name, value in data.items():
        if isinstance(value, dict):
            yield from _leaves(value, f"{prefix}{name}.")
        elif isinstance(value, int | float | str) and not name.endswith("_exact"):
            yield prefix + name, value


def as_rows(sheet: Sheet) -> Iterator[tuple[object, ...]]:
    """The sheet under ``CSV_HEADER``: what was analysed, each wager, and the rest."""
    from poker_fast.caribbean.words import figures_of

    data, blank = as_data(sheet), ("",) * 4
    about = {name: data[name] for name in ("version", "name", "strategy", "ante")}
    for section, values in ("sheet", about), ("rules", data["rules"]):
        yield from ((section, *leaf, *blank) for leaf in _leaves(values))
    for name, wager in _wagers(sheet.report).items():
        part = data.get(name, data)
        for line in part["lines"]:
            yield name, line["name"], "", *(line[column] for column in CSV_HEADER[3:])
        figures = [key for key, _, _ in figures_of(wager)]
        for key in ("deals", *figures, "meter", "break_even_meter"):
            if key in part:
                yield f"{name} summary", key, part[key], *blank
    for edge in data["edges_by_ante"]:
        yield "edge by ante", edge["ante"], edge["house_edge"], *blank
    for name in "long_run", "combined", "shared", "session":
        yield from ((f"{name} summary", *leaf, *blank) for leaf in _leaves(data[name] or {}))
    if session := data["session"]:
        for net, chance in zip(session["nets"], session["chances"], strict=True):
            yield "session", "", "", "", chance, net, net * chance


def print_sheet(sheet: Sheet) -> None:
    """Prints the sheet as tables."""
    from poker_fast.caribbean.words import STRATEGIES, wager_sheet

    report = sheet.report
    if sheet.name:
        say(f"Table: {sheet.name}")
    heading("exact analysis", report.rules, report.ante)
    say(f"Strategy: {STRATEGIES[report.strategy]}")
    say("One deck; the bet is two antes; the dealer qualifies with ace-king.")
    say_blocks(wager_sheet(report))
    studies.print_edges(sheet.edges, report.rules)
    bet = report.rules.progressive
    if bet is not None and report.progressive is not None:
        say(f"\nProgressive side bet: costs {bet.cost:,}, with the meter at {report.meter:,}")
        prizes = [(c.label, getattr(bet, c.name.lower())) for c in reversed(Category)]
        listed = ", ".join(f"{name} {won}" for name, won in prizes if won)
        say(fill(f"Prizes: {listed or 'none'}", WIDTH))
        say_blocks(wager_sheet(report.progressive))
        meter = report.progressive.break_even_meter
        say(f"Break-even meter: {'none' if meter is None else format(meter, ',')}")
        if sheet.long_run is not None:
            studies.print_long_run(sheet.long_run, bet)
    if report.five_plus_one is not None:
        say("\n5+1 side bet: the best five of the player's cards and the upcard")
        say_blocks(wager_sheet(report.five_plus_one))
    if len(sheet.combined.stakes) > 1:
        studies.print_combined(sheet.combined)
    if sheet.session is not None:
        studies.print_session(sheet.session, sheet.combined)
    if sheet.shared is not None:
        studies.print_shared(sheet.shared)
