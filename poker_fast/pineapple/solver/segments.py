"""The betting tree, cut into the segments that the core walks.

A segment is one street's betting below at most sixteen entries, which are the points where that
street begins. A sheet is an array by holding and lane, whose sixteen lanes are walked together.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np

from poker_fast._binding.solver import LANES
from poker_fast.pineapple.solver.tree import Point
from poker_fast.pineapple.streets import RIVER

FixedLine: TypeAlias = Callable[[int, int], Point]
"""Given a street and a pot, makes a line without decisions, such as checking down."""

_PADDING = LANES


def _sheets(lines: int) -> int:
    return -(-lines // LANES)


@dataclass(eq=False, kw_only=True)
class Segment:
    """``cells`` and ``decisions`` are by point. A forced point has the cell of what follows it.

    ``lines`` has, for each entry, the flop's exit that leads to it, from 1. ``parent`` and
    ``sheet`` say which exits lead to the entries.
    """

    index: int
    entries: Sequence[Point]
    lines: Sequence[int]
    parent: Segment | None = None
    sheet: int = 0
    first_next: int = 0
    cell_count: int = LANES + 1
    actions: list[int] = field(default_factory=lambda: [0, 0])
    cells: dict[Point, int] = field(default_factory=dict)
    decisions: dict[Point, dict[str, int]] = field(default_factory=dict)
    exits: dict[Point, int] = field(default_factory=dict)  # each with the index of its entry
    ends: list[Point] = field(default_factory=list)

    def __post_init__(self) -> None:
        waiting = [(point, entry, entry) for entry, point in enumerate(self.entries)]
        for point, cell, entry in waiting:
            self.cells[point] = cell
            if point.forced:
                waiting.append((point.passive, cell, entry))
            elif point.seat is not None:
                children = enumerate(point.children.values(), self.cell_count)
                waiting += [(child, child_cell, entry) for child_cell, child in children]
                self._add_decision(point, point.seat, cell, entry)
            elif point.kind == "deal":
                self.exits[point] = entry
            else:
                self.ends.append(point)
        self.ends.sort(key=lambda point: point.kind == "fold")

    def _add_decision(self, point: Point, seat: int, cell: int, entry: int) -> None:
        self.decisions[point] = {
            "cell": cell,
            "first_child": self.cell_count,
            "first_action": self.actions[seat],
            "actions": len(point.children),
            "seat": seat,
            "entry": entry,
        }
        self.cell_count += len(point.children)
        self.actions[seat] += len(point.children)

    @property
    def street(self) -> int:
        """The street that all its points are on."""
        return self.entries[0].street

    @property
    def exit_cells(self) -> list[int]:
        """The cell of each exit, in the order of their lanes."""
        return [self.cells[point] for point in self.exits]

    @property
    def exit_sheets(self) -> int:
        """The number of sheets that its exits fill."""
        return _sheets(len(self.exits))

    @property
    def sheets(self) -> int:
        """The number of sheets that its leaves fill: the exits first, then the ends."""
        return self.exit_sheets + _sheets(len(self.ends))

    def words(self, seat: int, wide: bool) -> int:
        """What a block of rows takes for its regrets, and again for its averages."""
        return LANES * (self.actions[seat] if wide else (self.actions[seat] + 1) // 2)

    def fields(self, pot: int) -> dict[str, Any]:
        """Those of a ``pf_solve_segment`` but its store. Payoffs are in pots."""
        leaves = np.full(self.sheets * LANES, _PADDING)
        leaves[: len(self.exits)] = self.exit_cells
        leaves[self.exit_sheets * LANES :][: len(self.ends)] = [self.cells[p] for p in self.ends]
        end_sheets = _sheets(len(self.ends))
        payoffs = np.zeros((end_sheets * LANES, 2, 3))
        for lane, point in enumerate(self.ends):
            payoffs[lane] = point.payoffs
        showdowns = _sheets(sum(point.kind == "showdown" for point in self.ends))
        return {
            "decisions": list(self.decisions.values()),
            "leaves": leaves,
            "payoffs": (payoffs / pot).reshape(end_sheets, LANES, 2, 3).transpose(2, 0, 3, 1),
            "actions": self.actions,
            "beliefs": list(self.lines),
            "cells": self.cell_count,
            "decision_count": len(self.decisions),
            "exits": self.exit_sheets,
            "showdowns": showdowns,
            "folds": end_sheets - showdowns,
            "first_next": self.first_next,
        }


def cut(roots: Sequence[Point], first: int = 0, by_line: bool = False) -> list[Segment]:
    """The segments from some points on, numbered from ``first``. Unless ``by_line``, the exits of
    the first segment all count as line 0."""
    segments = [Segment(index=first, entries=roots, lines=[0] * len(roots))]
    for segment in segments:
        segment.first_next = first + len(segments)
        entries = [point.passive for point in segment.exits]
        lines = [segment.lines[entry] for entry in segment.exits.values()]
        if by_line and segment.parent is None:
            lines = list(range(1, len(lines) + 1))
        for sheet in range(segment.exit_sheets):
            some = slice(sheet * LANES, (sheet + 1) * LANES)
            segments.append(
                Segment(
                    index=first + len(segments),
                    entries=entries[some],
                    lines=lines[some],
                    parent=segment,
                    sheet=sheet,
                )
            )
    return segments


def checked_down(street: int, pot: int) -> Point:
    """A line with no betting, whose value is a hand's equity."""
    point = Point(kind="showdown", street=RIVER, spent=(), payoffs=((pot, pot / 2, 0),) * 2)
    for earlier in range(RIVER - 1, street - 1, -1):
        point = Point(kind="deal", street=earlier, spent=(), children={"": point})
    return point


def conceded(street: int, pot: int) -> Point:
    """An end that pays any hand the pot. Its value is the weight of the range that a hand meets."""
    return Point(kind="fold", street=street, spent=(), payoffs=((pot, pot, pot),) * 2)
