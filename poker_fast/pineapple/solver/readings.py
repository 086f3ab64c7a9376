"""What the average strategies come to at a point of the tree, holding by holding."""

from __future__ import annotations

from functools import cached_property, lru_cache, partial

import numpy as np

from poker_fast._binding.solver import LANES, Floats, Place, zeros
from poker_fast.cards import mask_of
from poker_fast.pineapple.solver.boards import Board, find_boards
from poker_fast.pineapple.solver.engine import Engine
from poker_fast.pineapple.solver.holdings import Flags, Holdings
from poker_fast.pineapple.solver.lines import Position
from poker_fast.pineapple.solver.segments import FixedLine, Segment, checked_down, conceded
from poker_fast.pineapple.solver.tree import Point
from poker_fast.pineapple.solver.walks import Walker

_SCENES_KEPT = 16
_LEAST_MET = 1e-5  # of a range: what is left of less is rounding


class Scene:
    """One seat's side of a segment on a board. Each walk is made when it is first wanted.

    Arrays are by holding, in the suits of that board. ``path`` has the boards from the root on.
    """

    def __init__(
        self, engine: Engine, segment: Segment, path: tuple[Board, ...], seat: int
    ) -> None:
        self._engine, self._segment, self._path, self._seat = engine, segment, path, seat
        self._walker = Walker(engine, 1 - seat, "play")
        self._walked = [engine.walked(either, path[-1]) for either in (0, 1)]
        self._points = sorted(segment.cells, key=lambda point: point.seat is None)
        self._measured: dict[tuple[FixedLine, int], Floats] = {}
        self._reach, self._chances = self._by_cell(), self._by_cell()
        self._leaves = self._walker.descend(
            self._place(segment), self._way_in(segment), self._reach, self._chances
        )

    def _by_cell(self) -> Floats:
        return zeros((self._segment.cell_count, self._engine.stride))

    def _place(self, segment: Segment) -> Place:
        depth = segment.street - self._engine.game.root.point.street
        parent, board = self._path[max(depth - 1, 0)], self._path[depth]
        return Place(parent=parent.index, board=board.index, segment=segment.index)

    def _way_in(self, segment: Segment) -> Floats:
        if (parent := segment.parent) is None:
            return self._walker.start()
        return np.asarray(
            self._walker.descend(self._place(parent), self._way_in(parent))[segment.sheet]
        )

    def shares(self, point: Point) -> Floats:
        """Each holding's part of its hand: before the discard, the chance that it is chosen."""
        if point.discarded > self._seat:
            return (self._walked[self._seat] > 0).astype(np.float32)
        line = self._engine.game.discard_line(point)
        return np.asarray(self._engine.discards[self._seat].chances("play")[line])

    def reach(self, point: Point) -> Floats:
        """The seat's range."""
        reach: Floats = self._reach[self._segment.cells[point], self._walked[self._seat]]
        if point.discarded > self._seat:
            return reach
        return self._engine.choices[self._seat].total(reach) * self.shares(point)

    def chances(self, point: Point) -> Floats:
        """By action, at a point where the seat bets."""
        if point.forced:
            return np.ones((1, len(self._walked[self._seat])), np.float32)
        cells = [self._segment.cells[child] for child in point.children.values()]
        return self._chances[cells][:, self._walked[self._seat]]

    @cached_property
    def _values(self) -> Floats:
        values = self._by_cell()
        self._walker.ascend(self._place(self._segment), self._leaves, values)
        return values

    def values_against(self, point: Point) -> Floats:
        """The other seat's results in pots since the spot began, summed over this seat's range."""
        return np.asarray(self._values[self._segment.cells[point], self._walked[1 - self._seat]])

    def measured_against(self, fixed_line: FixedLine, point: Point) -> Floats:
        """The same, if that fixed line followed."""
        sheet, lane = divmod(self._points.index(point), LANES)
        if (fixed_line, sheet) not in self._measured:
            reach = np.array([self.reach(one) for one in self._points[sheet * LANES :][:LANES]])
            self._measured[fixed_line, sheet] = self._walker.measure(
                fixed_line, self._path[-1], reach
            )
        return np.asarray(self._measured[fixed_line, sheet][lane])


class Reader:
    """Reads an engine whose strategies stand still."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.scene = lru_cache(_SCENES_KEPT)(partial(Scene, engine))


class Reading:
    """One seat at a position. Arrays are by holding, in the position's own suits.

    A value is of the chips won from here on, less those put in. It is NaN for a holding that the
    board rules out, or that can meet nothing here.
    """

    def __init__(self, reader: Reader, position: Position, seat: int) -> None:
        game = reader.engine.game
        self.holdings: Holdings = game.seats[seat]
        self._point, self._seat, self._pot = position.point, seat, game.pot
        self._scale = game.scale
        path, suits = find_boards(game.boards[0], position.board[game.boards[0].size :])
        self._scene = partial(reader.scene, game.segment_of[position.point], tuple(path))
        self._like = self.holdings.image(suits)
        self._heaviest = self.holdings.weights.max()
        on_board = self.holdings.masks & np.uint64(mask_of(position.board)) > 0
        self.live: Flags = reader.engine.plan.listed[seat] & ~on_board
        self.has_three = position.point.discarded <= seat

    @cached_property
    def reach(self) -> Floats:
        """The weight in the range, times the chance of the seat's own actions so far."""
        return np.asarray(self._scene(self._seat).reach(self._point)[self._like] * self._heaviest)

    @cached_property
    def shares(self) -> Floats:
        """As ``Scene.shares``."""
        return self._scene(self._seat).shares(self._point)[self._like]

    @cached_property
    def chances(self) -> Floats:
        """By action, where the seat is to bet."""
        return self._scene(self._seat).chances(self._point)[:, self._like]

    @cached_property
    def met(self) -> Floats:
        """The weight of the other's range that can be dealt against it, or 0."""
        other = self._scene(1 - self._seat)
        met = other.measured_against(conceded, self._point)[self._like]
        return np.where(self.live & (met > _LEAST_MET * other.reach(self._point).sum()), met, 0)

    def _mean(self, sums: Floats) -> Floats:
        return np.asarray(sums[self._like] / np.where(self.met > 0, self.met, np.nan))

    def _chips(self, point: Point) -> Floats:
        pots = self._mean(self._scene(1 - self._seat).values_against(point))
        return pots * (self._pot / self._scale) + self._point.spent[self._seat] / self._scale

    @cached_property
    def values(self) -> Floats:
        """At a discard, each is the value of making that one."""
        return self._chips(self._point)

    @cached_property
    def action_values(self) -> Floats:
        """By action, where the seat is to bet."""
        return np.array([self._chips(child) for child in self._point.children.values()])

    @cached_property
    def equities(self) -> Floats:
        """The share of the pot if nobody bet again."""
        sums = self._scene(1 - self._seat).measured_against(checked_down, self._point)
        return np.asarray(np.clip(self._mean(sums), 0, 1))

    @cached_property
    def odds(self) -> Floats:
        """The chance that the seat has each holding, given that play has come here."""
        weights = self.reach * self.met
        return np.asarray(weights / (weights.sum() or 1))
