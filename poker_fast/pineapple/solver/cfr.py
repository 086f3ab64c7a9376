"""Discounted CFR: one iteration, and the value of the average strategy or of a best response.

All three are a ``Traversal`` of the whole tree for one seat. This module computes the discounts,
handles the discard, and spreads the next street's cards over threads. The core does the betting and
the showdowns, and ``running`` decides how many iterations to do.
"""

from __future__ import annotations

from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from math import fsum, sqrt
from typing import TypeAlias

import numpy as np

from poker_fast._binding.solver import LANES, CoreTraversal, Floats, Mode, Place, zeros
from poker_fast._support.chunks import Workers
from poker_fast.pineapple.solver.boards import Board
from poker_fast.pineapple.solver.discards import Discounts
from poker_fast.pineapple.solver.engine import Engine
from poker_fast.pineapple.solver.holdings import Indexes
from poker_fast.pineapple.solver.segments import FixedLine, Segment, conceded
from poker_fast.pineapple.streets import BOARD_SIZES

Pool: TypeAlias = ThreadPoolExecutor | None

ROOT = Place(parent=0, board=0, segment=0)
_GAMMA = 3
_NEGATIVE_DISCOUNT = 0.55
# Where the discard is forgotten, holdings share their regrets. The core's update_regrets then
# cannot look ahead to the next strategy, and negative regrets are let go sooner.
_NEGATIVE_DISCOUNT_SHARED = 0.2
# The dither is what the core adds to a number before it cuts it down to 16 bits. It moves on by
# this much in each iteration: 65,536 over the golden ratio, whose multiples spread out evenly.
_DITHER_STEP = 40503
# A traversal below this size is one call of the core, since threads would only cost time.
_SMALL_TRAVERSAL = 1 << 20


def _discounts(iteration: int, exact: bool) -> Discounts:
    """Returns the discounts of an iteration, which is counted from 1.

    They are those of discounted CFR with alpha = 1.5 and gamma = 3, except that a negative regret
    is multiplied by a constant. The average is a running mean, whose rate gives iteration t a
    weight of about t ** gamma.
    """
    power = (iteration - 1) * sqrt(iteration - 1)
    positive_discount = power / (power + 1)
    return Discounts(
        positive_discount=positive_discount,
        negative_discount=min(
            _NEGATIVE_DISCOUNT if exact else _NEGATIVE_DISCOUNT_SHARED, positive_discount
        ),
        average_rate=(_GAMMA + 1) / (iteration + _GAMMA),
    )


def iterate(engine: Engine, pool: Pool) -> None:
    """Does one iteration. Updates alternate, so the second seat meets the first's new play."""
    engine.iterations += 1
    for seat in 0, 1:
        Traversal(engine, seat, "train", pool).root_values()


def expected_value(engine: Engine, seat: int, mode: Mode, pool: Pool) -> float:
    """Returns a seat's expected value in pots, against the opponent's average strategy.

    By ``mode``, the seat plays its own average strategy or a best response.
    """
    traversal = Traversal(engine, seat, mode, pool)
    weights = engine.game.seats[seat].weights * traversal.choices.even
    return fsum(weights * traversal.root_values()) / fsum(weights * traversal.opponent_reach())


class Traversal:
    """One traversal of the tree for ``seat``.

    The opponent's reach probabilities go down the tree, and the seat's counterfactual values come
    up. In the ``"train"`` mode, that updates the seat's regrets and the opponent's average
    strategy.

    The core takes batches, which are indexed by holding and lane, and are filled only for the
    canonical holdings. All other arrays here are indexed by line of betting and then by holding.
    """

    def __init__(self, engine: Engine, seat: int, mode: Mode, pool: Pool = None) -> None:
        game, responding = engine.game, mode == "best_response"
        self._engine, self._game, self._seat, self._mode = engine, game, seat, mode
        self._pool = pool
        self.choices = (engine.best_response_choices if responding else engine.choices)[seat]
        self._discounts = (
            _discounts(engine.iterations, engine.plan.exact) if mode == "train" else Discounts()
        )
        own = (engine.best_response_ranges if responding else engine.ranges)[seat]
        self._core = CoreTraversal(
            mode,
            self._beliefs() if mode == "train" and game.discard else None,
            engine.structs | {"own": own, "opponent": engine.ranges[1 - seat]},
            sizes=game.sizes,
            pairs=len(game.pairs[0]),
            root_cards=game.boards[0].size,
            dither=engine.iterations * _DITHER_STEP % (1 << 16),
            seat=seat,
            three_cards=game.discard is not None,
            **self._discounts._asdict(),
        )

    def _beliefs(self) -> Floats:
        """Returns each holding's belief, which is its weight in a row of regrets that it shares.

        There is one array for each number in ``Segment.lines``. If the discard follows the flop's
        betting, the first is for that betting, in which a hand's holdings count alike.
        """
        found = self._engine.discards[self._seat].beliefs(self._game.seats[self._seat].pairs)
        if self._game.discard == "turn":
            found = np.vstack([self.choices.even, found])
        return np.pad(found, [(0, 0), (0, self._engine.stride - found.shape[1])])

    def _batches(self, *counts: int) -> Floats:
        return zeros((*counts, self._engine.stride, LANES))

    def _as_batches(self, lines: Floats) -> Floats:
        batches = self._batches(-(-len(lines) // LANES))
        for at, line in enumerate(lines):
            batches[at // LANES, : len(line), at % LANES] = line
        return batches

    def _as_lines(self, batches: Floats, count: int, canonical: Indexes) -> Floats:
        lines: Floats = batches.transpose(0, 2, 1).reshape(-1, self._engine.stride)
        return lines[:count, canonical]

    def _opponent_range(self) -> Floats:
        """Returns the opponent's range before any discard, in an array with only one line."""
        opponent = 1 - self._seat
        weights = self._engine.weights[opponent] * self._engine.choices[opponent].even
        return np.asarray(weights)[None]

    def _reach_after_discard(self, reach: Floats) -> Floats:
        return self._engine.discards[1 - self._seat].reach_after(reach, self._mode, self._discounts)

    def _values_before_discard(self, values: Floats) -> Floats:
        if self._mode == "best_response":
            return self.choices.best_response_values(values)
        return self._engine.discards[self._seat].values_before(values, self._mode, self._discounts)

    def _ends_in_discards(self, segment: Segment) -> bool:
        """Returns whether both seats discard at this segment's exits, before the turn is dealt."""
        return segment.index == ROOT.segment and self._game.discard == "turn"

    def root_reach(self) -> Floats:
        """Returns the opponent's reach probabilities at the first segment, as a batch."""
        reach = self._opponent_range()
        if self._game.discard == "flop":
            reach = self._reach_after_discard(reach)
        return np.asarray(self._as_batches(reach)[0])

    def descend(
        self,
        place: Place,
        reach: Floats,
        by_node: Floats | None = None,
        strategy: Floats | None = None,
    ) -> Floats:
        """Returns the opponent's reach probabilities at a segment's leaves.

        If they are given, ``by_node`` gets those at every node, and ``strategy`` the probability of
        the opponent's action that leads to each.
        """
        segment = self._game.segments[place.segment]
        leaves = self._batches(segment.batches)
        with self._engine.workspace() as work:
            self._core.descend(work, place, reach, leaves, by_node, strategy)
        if self._ends_in_discards(segment):
            canonical = self._engine.choices[1 - self._seat].canonical
            after = self._reach_after_discard(self._as_lines(leaves, len(segment.exits), canonical))
            leaves[: segment.exit_batches] = self._as_batches(after)
            if by_node is not None:
                by_node[segment.exit_indexes, : len(canonical)] = after
        return leaves

    def _deal_next_cards(
        self, place: Place, segment: Segment, leaves: Floats, values: Floats
    ) -> None:
        """Fills in the counterfactual values at a segment's exits, which are its chance nodes.

        The cards' values are added in a fixed order, so the rounding is the same on any number of
        threads.
        """
        children = list(self._game.boards[place.board].children.values())
        count = len(children)
        if self._game.traversal_size < _SMALL_TRAVERSAL:
            with self._engine.workspace() as work:
                self._core.deal(work, place, range(count), leaves, values)
            return
        # The boards with the fewest symmetries take longest. They go first, so that the threads
        # finish together.
        waiting = deque(sorted(range(count), key=lambda child: len(children[child].group)))
        by_card = self._batches(count, segment.exit_batches)

        def drain() -> None:
            with self._engine.workspace() as work, suppress(IndexError):
                while True:
                    child = waiting.popleft()
                    self._core.deal(work, place, range(child, child + 1), leaves, by_card[child])

        helpers = []
        try:
            if self._pool is not None:
                for _ in range(min(Workers(self._pool).count(), count) - 1):
                    helpers.append(self._pool.submit(drain))
            drain()
        except BaseException:
            waiting.clear()
            raise
        finally:
            for helper in helpers:
                if not helper.cancel():
                    helper.result()
        by_card.sum(axis=0, out=values)

    def ascend(self, place: Place, leaves: Floats, by_node: Floats | None = None) -> Floats:
        """Returns the counterfactual values at a segment's entries, after traversing all below it.

        If it is given, ``by_node`` gets those at every node of the segment.
        """
        segment, after = self._game.segments[place.segment], None
        leaf_values, values = self._batches(segment.batches), self._batches(1)
        if segment.exits:
            self._deal_next_cards(place, segment, leaves, leaf_values[: segment.exit_batches])
        if self._ends_in_discards(segment):
            after = self._as_lines(leaf_values, len(segment.exits), self.choices.canonical)
            before = self._values_before_discard(after)
            leaf_values[: segment.exit_batches] = self._as_batches(before)
        with self._engine.workspace() as work:
            self._core.ascend(work, place, leaves, leaf_values, values, by_node)
        if by_node is not None and after is not None:
            by_node[segment.exit_indexes, : after.shape[1]] = after
        return values

    def traverse(self) -> Floats:
        """Traverses the tree, and returns the counterfactual values where the betting starts."""
        batch = self.ascend(ROOT, self.descend(ROOT, self.root_reach()))
        return self._as_lines(batch, 1, self.choices.canonical)

    def root_values(self) -> Floats:
        """Traverses the tree, and returns by holding its hand's value before any discard."""
        values = self.traverse()
        if self._game.discard == "flop":
            values = self._values_before_discard(values)
        return np.asarray(values[0])

    def fixed_line_values(self, fixed_line: FixedLine, board: Board, reach: Floats) -> Floats:
        """Returns the counterfactual values of a fixed line on a board, against up to 16 ranges."""
        segment = self._game.fixed_line(fixed_line, BOARD_SIZES.index(board.size))
        place = Place(parent=board.index, board=board.index, segment=segment.index)
        values = self.ascend(place, self.descend(place, self._as_batches(reach)[0]))
        canonical = (
            self._engine.canonical(self._seat, board) if board.index else self.choices.canonical
        )
        return self._as_lines(values, len(reach), canonical)

    def opponent_reach(self) -> Floats:
        """Returns, by holding, the weight of the opponent's range that shares no card with it."""
        reach = self.fixed_line_values(conceded, self._game.boards[0], self._opponent_range())
        return np.asarray(reach[0])
