"""A game's store of regrets and averages, and the walks over it."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from math import fsum, sqrt
from typing import Any

import numpy as np

from poker_fast._binding.solver import (
    LANES,
    Floats,
    Mode,
    Place,
    Table,
    Walk,
    workspace_bytes,
    zeros,
)
from poker_fast._support.chunks import Workers
from poker_fast.pineapple.solver.boards import Board, find_boards
from poker_fast.pineapple.solver.discards import Choices, Discards, Discounts
from poker_fast.pineapple.solver.holdings import Indexes
from poker_fast.pineapple.solver.plan import Plan
from poker_fast.pineapple.solver.segments import Segment, conceded

import os
def discounts_of(iteration: int) -> Discounts:
    a,b,g=map(float,os.environ.get("ABG","1.5,-1,5").split(","))
    before = iteration - 1
    return Discounts(before**a/(before**a+1), (before**b/(before**b+1)) if before else .5, min(1,(g+1)/(iteration+g)))


def rates_fields(iteration: int) -> dict[str, Any]:
    return discounts_of(iteration)._asdict() | {"dither": iteration * 40503 % 65536}


_GOLDEN = 40503  # of 65,536: its multiples spread evenly
_THREADED_SIZE = 1 << 19  # lines times holdings in a walk, below which threads only cost time


class Engine:
    """``store`` has the regrets and the averages of the betting, and ``discard_store`` those of
    the discards, by seat. They are all that solving changes."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.game = plan, plan.game
        game = self.game
        self.iterations = 0
        self.stride: int = game.sizes["stride"]
        self.store = zeros((2, plan.words), np.uint32)
        self.discard_store = [zeros((2, game.discard_lines, len(seat))) for seat in game.seats]
        self.weights = [(seat.weights / seat.weights.max()).astype("f4") for seat in game.seats]
        self.choices = [self._choices(seat, plan.views[seat]) for seat in (0, 1)]
        self.discards = [
            Discards(*self.discard_store[seat], self.choices[seat], self.weights[seat])
            for seat in (0, 1)
        ]
        open_views = [plan.open_views(seat) for seat in (0, 1)]
        self.open_choices = [self._choices(seat, open_views[seat]) for seat in (0, 1)]
        self._ranges = [self._range(seat, plan.tables[seat]) for seat in (0, 1)]
        self._open_ranges = [self._range(seat, Table("view", open_views[seat])) for seat in (0, 1)]
        self._tables = {"boards": self._boards(), "segments": self._segments()}
        self._workspaces: deque[Any] = deque()

    def _choices(self, seat: int, views: Sequence[dict[str, Any]]) -> Choices:
        game = self.game
        choices = Choices(game.seats[seat], views[0]["walked"], game.discard_lines)
        for lock in game.locks:
            if lock.seat == seat and lock.position.point.kind == "discard":
                choices.locked[game.discard_line(lock.position.point)] = lock.chances[0]
        return choices

    def _range(self, seat: int, views: Table) -> Table:
        game, locks = self.game, []
        for lock in game.locks:
            point, dealt = lock.position.point, lock.position.board[game.boards[0].size :]
            if lock.seat == seat and not point.forced:
                segment = game.segment_of[point]
                spare = self.stride - lock.chances.shape[1]
                locks.append(
                    {
                        "board": find_boards(game.boards[0], dealt)[0][-1].index,
                        "segment": segment.index,
                        "decision": list(segment.decisions).index(point),
                        "chances": np.pad(lock.chances, [(0, 0), (0, spare)]),
                    }
                )
        fields = {"views": views, "locks": Table("lock", locks), "lock_count": len(locks)}
        return Table("range", [game.range_fields(seat) | fields])

    def _boards(self) -> Table:
        game, plan = self.game, self.plan
        unseen = 52 - 2 * game.seats[0].size
        rows = [
            {
                "mask": board.mask,
                "order": game.order[board.index],
                "first_child": next((child.index for child in board.children.values()), 0),
                "children": len(board.children),
                "view": plan.view_of[board.index],
                "first_block": plan.first_blocks[board.index],
                "chance": board.copies / (unseen - (board.size - 1)),
            }
            for board in game.boards
        ]
        return Table("board", rows)

    def _segments(self) -> Table:
        rows = [
            segment.fields(self.game.pot)
            | {"regrets": [], "averages": [], "wide": segment.street not in self.plan.narrow}
            for segment in self.game.segments
        ]
        start = 0
        for segment, _, words in self.plan.stores():
            rows[segment.index]["regrets"].append(self.store[0, start : start + words])
            rows[segment.index]["averages"].append(self.store[1, start : start + words])
            start += words
        return Table("segment", rows)

    def walk(self, seat: int, mode: Mode, pool: ThreadPoolExecutor | None = None) -> Walker:
        """A walk that finds the values of this seat."""
        return Walker(self, seat, mode, pool)

    def iterate(self, pool: ThreadPoolExecutor | None) -> None:
        """Improves each seat's strategy in turn."""
        self.iterations += 1
        for seat in 0, 1:
            self.walk(seat, "train", pool).whole()

    def value(self, seat: int, mode: Mode, pool: ThreadPoolExecutor | None) -> float:
        """A seat's expected result, in pots."""
        walker = self.walk(seat, mode, pool)
        weights = self.game.seats[seat].weights * walker.choices.even
        met = walker.measure(conceded, self.game.boards[0], walker.dealt()[None])[0]
        return fsum(weights * walker.whole()) / fsum(weights * met)


class Walker:
    """One walk: the other seat's range goes down the tree, and the values of ``seat`` come up.

    A sheet is by holding and lane. Everywhere else, numbers are by line and then by holding.
    """

    def __init__(
        self, engine: Engine, seat: int, mode: Mode, pool: ThreadPoolExecutor | None
    ) -> None:
        self.engine, self.game, self.seat, self.mode, self._pool = engine, engine.game, seat, mode, pool
        game, responding = self.game, mode == "respond"
        self.choices = (engine.open_choices if responding else engine.choices)[seat]
        self._discounts = discounts_of(engine.iterations) if mode == "train" else Discounts()
        own = (engine._open_ranges if responding else engine._ranges)[seat]
        self._core = Walk(
            mode,
            self._beliefs() if mode == "train" and game.discard else None,
            engine._tables | {"own": own, "other": engine._ranges[1 - seat]},
            sizes=game.sizes,
            pairs=len(game.pairs[0]),
            root_cards=game.boards[0].size,
            dither=engine.iterations * _GOLDEN % (1 << 16),
            seat=seat,
            three_cards=game.discard is not None,
            **self._discounts._asdict(),
        )

    def _beliefs(self) -> Floats:
        found = self.engine.discards[self.seat].beliefs(self.game.seats[self.seat].pairs)
        if self.game.discard == "turn":
            found = np.vstack([self.choices.even, found])
        return np.pad(found, [(0, 0), (0, self.engine.stride - found.shape[1])])

    def _workspace(self) -> Any:
        try:
            return self.engine._workspaces.pop()
        except IndexError:
            return zeros((workspace_bytes(self.game.sizes),), np.uint8)

    def _sheets(self, *counts: int) -> Floats:
        return zeros((*counts, self.engine.stride, LANES))

    def _as_sheets(self, lines: Floats) -> Floats:
        sheets = self._sheets(-(-len(lines) // LANES))
        for at, line in enumerate(lines):
            sheets[at // LANES, : len(line), at % LANES] = line
        return sheets

    def _as_lines(self, sheets: Floats, count: int, walked: Indexes) -> Floats:
        return sheets.transpose(0, 2, 1).reshape(-1, self.engine.stride)[:count, walked]

    def dealt(self) -> Floats:
        """The other's range before any discard."""
        other = 1 - self.seat
        return self.engine.weights[other] * self.engine.choices[other].even

    def _split(self, reach: Floats) -> Floats:
        return self.engine.discards[1 - self.seat].split(reach, self.mode, self._discounts)

    def _merge(self, values: Floats) -> Floats:
        if self.mode == "respond":
            return self.choices.best(values)
        return self.engine.discards[self.seat].merge(values, self.mode, self._discounts)

    def start(self) -> Floats:
        """The sheet that goes into the first segment."""
        reach = self.dealt()[None]
        return self._as_sheets(self._split(reach) if self.game.discard == "flop" else reach)[0]

    def descend(self, place: Place, reach: Floats, cells: Floats | None = None, chances: Floats | None = None) -> Floats:
        """The sheets at a segment's leaves. ``cells`` and ``chances`` are filled in, by cell."""
        segment, work = self.game.segments[place.segment], self._workspace()
        leaves = self._sheets(segment.sheets)
        self._core.descend(work, place, reach, leaves, cells, chances)
        self.engine._workspaces.append(work)
        if place.segment == 0 and self.game.discard == "turn":
            walked = self.engine.choices[1 - self.seat].walked
            after = self._split(self._as_lines(leaves, len(segment.exits), walked))
            leaves[: segment.exit_sheets] = self._as_sheets(after)
            if cells is not None:
                cells[[segment.cells[point] for point in segment.exits], : len(walked)] = after
        return leaves

    def _branches(self, place: Place, segment: Segment, leaves: Floats) -> Floats:
        count = len(self.game.boards[place.board].children)
        parts, waiting = self._sheets(count, segment.exit_sheets), deque(range(count))

        def drain() -> None:
            work = self._workspace()
            with suppress(IndexError):
                while True:
                    child = waiting.popleft()
                    self._core.branch(work, place, child, leaves, parts[child])
            self.engine._workspaces.append(work)

        if self._pool is None:
            drain()
        else:
            helpers = [self._pool.submit(drain) for _ in range(min(Workers(self._pool).count(), count) - 1)]
            try:
                drain()
            finally:
                waiting.clear()
                for helper in helpers:
                    helper.cancel() or helper.result()
        return parts.sum(axis=0)

    def ascend(self, place: Place, leaves: Floats, cells: Floats | None = None) -> Floats:
        """The sheet of values at a segment's ways in. ``cells`` is filled in."""
        segment = self.game.segments[place.segment]
        leaf_values, values = self._sheets(segment.sheets), self._sheets(1)
        if segment.exits:
            leaf_values[: segment.exit_sheets] = self._branches(place, segment, leaves)
        after = None
        if place.segment == 0 and self.game.discard == "turn":
            after = self._as_lines(leaf_values, len(segment.exits), self.choices.walked)
            leaf_values[: segment.exit_sheets] = self._as_sheets(self._merge(after))
        work = self._workspace()
        self._core.ascend(work, place, leaves, leaf_values, values, cells)
        self.engine._workspaces.append(work)
        if cells is not None and after is not None:
            cells[[segment.cells[point] for point in segment.exits], : after.shape[1]] = after
        return values

    def whole(self) -> Floats:
        """Walks the whole tree, and gives each holding the value of its hand."""
        root = Place(0, 0, 0)
        sheet = self.ascend(root, self.descend(root, self.start()))
        values = self._as_lines(sheet, 1, self.choices.walked)
        return (self._merge(values) if self.game.discard == "flop" else values)[0]

    def measure(self, line: Any, board: Board, reach: Floats) -> Floats:
        """The values against some ranges on a board, if ``line`` followed each."""
        segment = self.game.gauge(line, self.game.root.point.street + board.size - self.game.boards[0].size)
        place = Place(board.index, board.index, segment.index)
        values = [self.ascend(place, self.descend(place, sheet)) for sheet in self._as_sheets(reach)]
        walked = self.choices.walked if board.index == 0 else self.engine.plan.views[self.seat][self.engine.plan.view_of[board.index]]["walked"]
        return self._as_lines(np.vstack(values), len(reach), walked)
