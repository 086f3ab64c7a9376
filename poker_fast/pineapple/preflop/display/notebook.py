"""A decision as rows, and a solution and its nodes in a notebook."""

from __future__ import annotations

from collections.abc import Iterator
from math import sqrt

import numpy as np

from poker_fast._support.blocks import Block, Grid, Heading, Shaded, Square, TextTable
from poker_fast._support.colours import chart_colours
from poker_fast._support.notebooks import blocks_of, rows_of
from poker_fast.odds.grid import CELLS, PLACES, cell_name
from poker_fast.pineapple.preflop.classes import classes
from poker_fast.pineapple.preflop.display import terms
from poker_fast.pineapple.preflop.display.decision import Decision
from poker_fast.pineapple.preflop.display.grid import grid_of
from poker_fast.pineapple.preflop.display.layout import place_of
from poker_fast.pineapple.preflop.display.summary import summary_of
from poker_fast.pineapple.preflop.nodes import PreflopNode
from poker_fast.pineapple.preflop.solution import PreflopSolution
from poker_fast.pineapple.preflop.spot import Preflop, position_names

COLUMNS = (
    *("line", "position", "hand", "cell", "third", "combos", "weight"),  # of the class
    *("action", "chance", "action_value", "action_error"),  # of the action
)


def rows_by_class(decision: Decision, hand: str | None = None) -> Iterator[tuple[object, ...]]:
    """Yields a row of the ``COLUMNS`` for each action of every class, or of one hand's class."""
    every = classes(decision.hole_cards)
    figures = np.array([decision.chances, decision.values, decision.errors]).T.tolist()
    for at in range(len(every)) if hand is None else [every.index(hand)]:
        row, column, third = place_of(every.examples[at])
        place = cell_name(row, column), PLACES[third] if every.hole_cards == 3 else None
        held = every.names[at], *place, int(every.combos[at]), float(decision.reach[at])
        for action, numbers in zip(decision.actions, figures[at], strict=True):
            yield decision.line, decision.position, *held, action, *numbers


@rows_of.register
def _classes(node: PreflopNode) -> TextTable:
    return TextTable(
        COLUMNS, [] if node.player is None else [*rows_by_class(Decision.of_node(node))]
    )


@rows_of.register
def _first_decision(solution: PreflopSolution) -> TextTable:
    return _classes(solution.node())


def _show_decision(decision: Decision, spot: Preflop | None) -> Iterator[Block]:
    if not decision.weights.any():
        yield "Play never comes here."
        return
    grid, colours = grid_of(decision), chart_colours(decision.actions)
    fullest = max(cell.reach for cell in grid.cells)
    squares = {
        cell.name: Square(
            [mark for _, mark in cell.marks(decision)],
            list(zip(colours, cell.chances.values(), strict=True)),
            sqrt(cell.reach / fullest),
            ", ".join(f"{decision.label(one)} {odds:.0%}" for one, odds in cell.chances.items()),
        )
        for cell in grid.cells
    }
    labels = [
        f"{decision.letters[action]}: {decision.label(action)} ({share:.1%})"
        for action, share in decision.frequencies.items()
    ]
    yield Grid(CELLS, squares, list(map(Shaded, labels, colours)))
    yield " ".join(terms.grid_key(decision, grid, spot))
    summary = summary_of(decision)
    for heading, rules in terms.rules_by_heading(decision, summary).items():
        yield Heading(heading)
        yield TextTable((), rules, left=2)
    otherwise = terms.otherwise(decision, summary)
    yield f"{otherwise} These rules match {terms.fit_text(summary.fit, spot)}."


@blocks_of.register
def _show_node(node: PreflopNode) -> Iterator[Block]:
    names, pot = position_names(len(node.stacks)), f"pot {terms.amounts([node.pot])}"
    where = f"After {node.line}" if node.line else "At the start"
    if node.player is None:
        yield Heading(f"{where}, the betting is over: {pot}")
        stacks = [(names[seat], terms.amounts([node.stacks[seat]])) for seat in node.live]
        yield TextTable(("still in", "stack"), stacks)
        return
    price = f", {terms.amounts([node.to_call])} to call" if node.to_call else ""
    yield Heading(f"{where}, {names[node.player]} to act: {pot}{price}")
    yield from _show_decision(Decision.of_node(node), None)


@blocks_of.register
def _show_solution(solution: PreflopSolution) -> Iterator[Block]:
    spot, start = solution.spot, solution.public_state()
    yield Heading(f"{terms.title_of(spot)}. {terms.status_of(spot, start)}")
    if start.moves:
        yield from _show_decision(Decision.at(solution), spot)
    yield " ".join([*terms.accuracy_of(solution), *terms.game_of(spot)])
    yield "For a later decision, ask for node(line)."
