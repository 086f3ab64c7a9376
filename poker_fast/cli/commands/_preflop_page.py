"""The page of ``pineapple preflop --html``: the likeliest lines, with their grids and rules."""

from __future__ import annotations

import heapq
import json
from collections.abc import Iterator
from math import isnan
from pathlib import Path
from typing import Any

import numpy as np

from poker_fast._support.colours import chart_colours
from poker_fast.cards import format_cards
from poker_fast.cli.pages import packed, write_page
from poker_fast.odds.grid import CELLS, SIDE
from poker_fast.pineapple import Preflop, PreflopSolution
from poker_fast.pineapple.preflop.display import Decision, grid_of, lines, summary_of, terms
from poker_fast.pineapple.preflop.display.layout import arranged, place_of
from poker_fast.pineapple.preflop.nodes import PublicState

MOST_DECISIONS = 200
"""Each takes about 10 KB in Pineapple."""


def _positions(solution: PreflopSolution, start: str) -> Iterator[PublicState]:
    """Yields the openings and the way to ``start``, and then the likeliest lines after those."""
    steps, held = start.split(", "), set(solution.lines())
    wanted = {", ".join(steps[:at]) for at in range(len(steps) + 1)}
    wanted.update(lines.openings(solution.spot))
    waiting, decisions = [(-1.0, "")], 0
    while waiting:
        minus_chance, line = heapq.heappop(waiting)
        here = solution.public_state(line)
        if not here.moves:
            yield here
        elif line in held and (decisions < MOST_DECISIONS or line in wanted):
            decisions += 1
            yield here
            for action, share in zip(here.moves, here.decision.frequencies, strict=True):
                child = here.then(action).line
                heapq.heappush(waiting, (-1.0 if child in wanted else minus_chance * share, child))


def _percents(shares: Any) -> Any:
    return np.rint(100 * np.asarray(shares)).astype(int).tolist()


def _error_text(decision: Decision, unit: float) -> str:
    errors = decision.errors[:, decision.reach > 0].max(axis=0, initial=0)
    usual = np.median(errors[np.isfinite(errors)]) / unit if np.isfinite(errors).any() else 0
    return f"The values are sampled, with standard errors of about {usual:.2f}." if usual else ""


def _decision(spot: Preflop, decision: Decision) -> dict[str, Any]:
    grid, summary = grid_of(decision), summary_of(decision)
    reach = np.rint(100 * decision.reach)
    values = np.where(reach > 0, decision.values, np.nan) / terms.unit_of(spot).size
    fullest = max((cell.reach for cell in grid.cells), default=1)
    closest = min(grid.cells, key=lambda cell: max(cell.chances.values()), default=None)
    shades = chart_colours(decision.actions)
    return {
        "actions": [
            {
                "name": name,
                "label": decision.label(name),
                "letter": letter,
                "colour": colour,
                "share": decision.frequencies[name],
            }
            for (name, letter), colour in zip(decision.letters.items(), shades, strict=True)
        ],
        "cells": {
            cell.name: {
                "reach": round(cell.reach / fullest, 2),
                "chances": _percents([*cell.chances.values()]),
                "texts": [mark for _, mark in cell.marks(decision)],
            }
            for cell in grid.cells
        },
        "error": _error_text(decision, terms.unit_of(spot).size),
        "closest": closest and closest.name,
        "key": " ".join(terms.grid_key(decision, grid, spot)),
        "rules": terms.rules_by_heading(decision, summary),
        "otherwise": terms.otherwise(decision, summary),
        "rulesFit": f"The rules match {terms.fit_text(summary.fit, spot)}.",
        "reach": reach.astype(int).tolist(),
        "chances": _percents(decision.chances * (reach > 0)),
        "values": [[None if isnan(v) else round(v, 2) for v in row] for row in values.tolist()],
    }


def write_preflop_page(path: Path, solution: PreflopSolution, start: str, command: str) -> None:
    """The page opens at the line ``start``. It shows ``command`` for what it does not hold."""
    spot, examples = solution.spot, solution.classes.examples
    nodes: dict[str, dict[str, Any]] = {}
    for here in _positions(solution, start):
        node = nodes[here.line] = {"status": terms.status_of(spot, here)}
        if here.moves:
            decision = Decision.at(solution, here.line)
            text = json.dumps(_decision(spot, decision), separators=(",", ":"))
            node |= {"position": decision.position, "decision": packed(text.encode())}
        elif lines.has_flop(spot, here):
            node["flopLine"] = lines.spoken(spot, here.line)
    names = [name for row in CELLS for name in row]
    by_cell: list[list[int]] = [[] for _ in names]
    for (row, column, _), at in sorted((place_of(hand), at) for at, hand in enumerate(examples)):
        by_cell[SIDE * row + column].append(at)
    chart = {
        "start": start,
        "command": command,
        "unit": terms.unit_of(spot).name,
        "openings": [line for line in lines.openings(spot) if line in nodes],
        "hands": [format_cards(arranged(hand)) for hand in examples],
        "names": names,
        "classes": by_cell,
        "nodes": nodes,
    }
    write_page(
        path,
        "preflop.html",
        title=terms.title_of(spot),
        accuracy=" ".join(terms.accuracy_of(solution)),
        game=" ".join(terms.game_of(spot)),
        unit=terms.unit_of(spot).name,
        chart=chart,
    )
