"""The page of the preflop charts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from threading import Lock

import numpy as np

from poker_fast._support.checks import check_int, short_repr
from poker_fast.cards import format_cards, mask_of, parse_cards
from poker_fast.errors import PokerError
from poker_fast.odds import parse_range
from poker_fast.odds.grid import cell_name
from poker_fast.pineapple import PreflopSolution, Spot, chart
from poker_fast.pineapple.preflop.charts import CHARTS
from poker_fast.pineapple.preflop.display import Decision, grid_of, lines, summary_of, terms
from poker_fast.pineapple.preflop.display.layout import arranged, place_of
from poker_fast.pineapple.reading import all_hole_cards, indexes_of, kept_cards
from poker_fast.web._wire import Json
from poker_fast.web.study._requests import request
from poker_fast.web.study._solver import Solver

_SHIPPED = sorted(CHARTS, reverse=True)
_LEAST_REACH = 0.005
_LEAST_WEIGHT = 0.005  # of the heaviest: lighter hands would cost much time, and change little


def _after_the_discard(spot: Spot) -> Spot:
    """Returns the spot with ranges of the two cards that the policy keeps, which is far smaller."""
    board, ranges = parse_cards(spot.board), []
    for given in spot.ranges:
        hands = parse_range(given, "pineapple")
        weights = {mask_of(hand): weight for hand, weight in hands.items()}
        holes = [mask for mask in weights if not mask & mask_of(board)]
        pairs = indexes_of(kept_cards(spot.rules, board, np.array(holes, np.uint64)), 2)
        totals = np.bincount(pairs, [weights[mask] for mask in holes])
        ranges.append(
            {
                format_cards(all_hole_cards(2)[pair].tolist(), ""): weight
                for pair, weight in enumerate((totals / totals.max()).round(4).tolist())
                if weight >= _LEAST_WEIGHT
            }
        )
    return replace(spot, ranges=ranges)


def _shown(solution: PreflopSolution, decision: Decision) -> Json:
    spot, grid, summary = solution.spot, grid_of(decision), summary_of(decision)
    return {
        "actions": decision.actions,
        "labels": list(map(decision.label, decision.actions)),
        "letters": list(decision.letters.values()),
        "frequencies": list(decision.frequencies.values()),
        "cells": [
            {
                "name": cell.name,
                "fullness": cell.reach,
                "chances": list(cell.chances.values()),
                "marks": [mark for _, mark in cell.marks(decision)],
            }
            for cell in grid.cells
        ],
        "key": " ".join(terms.grid_key(decision, grid, spot)),
        "rules": list(terms.rules_by_heading(decision, summary).items()),
        "otherwise": terms.otherwise(decision, summary),
        "fit": f"The rules match {terms.fit_text(summary.fit, spot)}.",
    }


class Charts:
    """The solutions that the player gave, and then the charts that ship, the largest first."""

    def __init__(self, given: Sequence[tuple[str, PreflopSolution]], solver: Solver) -> None:
        self._solver, self._lock = solver, Lock()  # a solution's tree grows as it is read
        self._given = [solution for _, solution in given]
        self._names = [name for name, _ in given]
        self._names += [f"{seats} seats, {stack} big blinds" for seats, stack in _SHIPPED]

    def _find(self, number: int) -> PreflopSolution:
        if check_int("the chart's number", number, 0, len(self._names) - 1) < len(self._given):
            return self._given[number]
        return chart(*_SHIPPED[number - len(self._given)])

    def number_of(self, solution: PreflopSolution) -> int:
        """Returns the number by which the page knows a chart that ships."""
        stacks = solution.spot.stacks
        return len(self._given) + _SHIPPED.index((len(stacks), int(stacks[0])))

    @request
    def node(self, number: int, line: list[str]) -> Json:
        """Returns the grid and the rules after a line, or how the betting has ended there."""
        with self._lock:
            solution = self._find(number)
            spot, here, steps = solution.spot, solution.public_state(), []
            for step in line:
                seat, here = here.betting_node.seat or 0, here.then(step)
                steps.append({"name": step, "position": spot.positions[seat]})
            openings = [solution.public_state(text) for text in lines.openings(spot)]
            return {
                "charts": self._names,
                "about": " ".join([*terms.game_of(spot), *terms.accuracy_of(solution)]),
                "unit": terms.unit_of(spot).name,
                "openings": [spot.positions[one.betting_node.seat or 0] for one in openings],
                "steps": steps,
                "status": terms.status_of(spot, here),
                "has_flop": lines.has_flop(spot, here),
                "has_discard": spot.rules.discard in ("flop", "turn"),
                "decision": _shown(solution, Decision.at(solution, line)) if here.moves else None,
            }

    @request
    def hands(self, number: int, line: list[str], cell: str) -> list[Json]:
        """Returns the classes of one cell that come to a decision, by their third cards."""
        with self._lock:
            solution = self._find(number)
            decision, unit = Decision.at(solution, line), terms.unit_of(solution.spot).size
        examples = solution.classes.examples
        placed = sorted((place_of(hand), at) for at, hand in enumerate(examples))
        found = [at for (row, column, _), at in placed if cell_name(row, column) == cell]
        if not found:
            raise PokerError(f"there is no cell called {short_repr(cell)}")
        return [
            {
                "name": format_cards(arranged(examples[at]), ""),
                "combos": float(decision.reach[at]),
                "chances": decision.chances[:, at].tolist(),
                "values": (decision.values[:, at] / unit).tolist(),
                "error": float(decision.errors[:, at].max() / unit),
            }
            for at in found
            if decision.reach[at] >= _LEAST_REACH
        ]

    @request
    def flop(self, number: int, line: list[str], board: str, solve_discard: bool) -> int:
        """Lists in the solver the spot that a line leads to, and returns its number."""
        with self._lock:
            solution = self._find(number)
            spot = solution.flop_spot(line, board)
            spoken = lines.spoken(solution.spot, solution.public_state(line).line)
        if spot.rules.discard in ("flop", "turn") and not solve_discard:
            spot = _after_the_discard(spot)
        return self._solver.open_spot(f"{spoken}: {format_cards(parse_cards(board))}", spot)
