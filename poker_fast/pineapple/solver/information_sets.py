"""Reads the average strategy at a public state: its reach probabilities, values and equities.

Only regrets and averages are stored, so the rest is found by traversing again. ``InformationSets``
is what callers use, and ``nodes`` turns its arrays into the public dictionaries.
``SegmentTraversal`` does the work for a whole segment at once, and ``StrategyReader`` caches it.
"""

from __future__ import annotations

from functools import cached_property, lru_cache, partial

import numpy as np

from poker_fast._binding.solver import LANES, Floats, Place, zeros
from poker_fast.cards import mask_of
from poker_fast.pineapple.solver.boards import Board, find_boards
from poker_fast.pineapple.solver.cfr import Traversal
from poker_fast.pineapple.solver.engine import Engine
from poker_fast.pineapple.solver.holdings import Flags, Holdings
from poker_fast.pineapple.solver.lines import PublicState
from poker_fast.pineapple.solver.segments import FixedLine, Segment, checked_down, conceded
from poker_fast.pineapple.solver.tree import BettingNode

_TRAVERSALS_KEPT = 16
_LEAST_OPPONENT_REACH = 1e-5  # of a range: anything less is rounding error


class SegmentTraversal:
    """One seat's reach probabilities and strategy at every node of a segment, on one board.

    A traversal carries down the reach of the seat that is not the traverser. So this is a traversal
    for the opponent, and its counterfactual values are the opponent's. Arrays are by holding, in
    the suits of the canonical board. ``path`` has the boards from the root on.
    """

    def __init__(
        self, engine: Engine, segment: Segment, path: tuple[Board, ...], seat: int
    ) -> None:
        self._engine, self._segment, self._path, self._seat = engine, segment, path, seat
        self._traversal = Traversal(engine, 1 - seat, "average")
        self._canonical = [engine.canonical(either, path[-1]) for either in (0, 1)]
        # Fixed lines are valued for sixteen nodes at a time, so the decisions are put together.
        self._nodes = sorted(segment.node_indexes, key=lambda node: node.seat is None)
        self._fixed_line_values: dict[tuple[FixedLine, int], Floats] = {}
        self._reach, self._strategy = self._by_node(), self._by_node()
        self._leaves = self._traversal.descend(
            self._place(segment), self._entry_reach(segment), self._reach, self._strategy
        )

    def _by_node(self) -> Floats:
        return zeros((self._segment.node_count, self._engine.stride))

    def _place(self, segment: Segment) -> Place:
        depth = segment.street - self._engine.game.root.betting_node.street
        parent, board = self._path[max(depth - 1, 0)], self._path[depth]
        return Place(parent=parent.index, board=board.index, segment=segment.index)

    def _entry_reach(self, segment: Segment) -> Floats:
        if (parent := segment.parent) is None:
            return self._traversal.root_reach()
        return np.asarray(
            self._traversal.descend(self._place(parent), self._entry_reach(parent))[segment.batch]
        )

    def discard_strategy(self, node: BettingNode) -> Floats:
        """Returns each holding's probability given its hand, which is 1 after the discard."""
        if node.discarded > self._seat:
            return (self._canonical[self._seat] > 0).astype(np.float32)
        line = self._engine.game.discard_line(node)
        return np.asarray(self._engine.discards[self._seat].strategy("average")[line])

    def reach(self, node: BettingNode) -> Floats:
        """Returns the seat's reach probabilities at a node."""
        reach: Floats = self._reach[self._segment.node_indexes[node], self._canonical[self._seat]]
        if node.discarded > self._seat:
            return reach
        return self._engine.choices[self._seat].total(reach) * self.discard_strategy(node)

    def strategy(self, node: BettingNode) -> Floats:
        """Returns the average strategy by action, at a node where the seat is to bet."""
        if node.forced:
            return np.ones((1, len(self._canonical[self._seat])), np.float32)
        children = [self._segment.node_indexes[child] for child in node.children.values()]
        return self._strategy[children][:, self._canonical[self._seat]]

    @cached_property
    def _values(self) -> Floats:
        values = self._by_node()
        self._traversal.ascend(self._place(self._segment), self._leaves, values)
        return values

    def opponent_values(self, node: BettingNode) -> Floats:
        """Returns the opponent's counterfactual values, in pots won since the spot began."""
        return np.asarray(
            self._values[self._segment.node_indexes[node], self._canonical[1 - self._seat]]
        )

    def opponent_fixed_line_values(self, fixed_line: FixedLine, node: BettingNode) -> Floats:
        """Returns the opponent's counterfactual values if a fixed line followed the node."""
        batch, lane = divmod(self._nodes.index(node), LANES)
        if (fixed_line, batch) not in self._fixed_line_values:
            reach = np.array([self.reach(one) for one in self._nodes[batch * LANES :][:LANES]])
            self._fixed_line_values[fixed_line, batch] = self._traversal.fixed_line_values(
                fixed_line, self._path[-1], reach
            )
        return np.asarray(self._fixed_line_values[fixed_line, batch][lane])


class StrategyReader:
    """Keeps the latest traversals of an engine, which must not be iterating meanwhile."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.traversal_of = lru_cache(_TRAVERSALS_KEPT)(partial(SegmentTraversal, engine))


class InformationSets:
    """One seat's information sets at a public state, as arrays by holding, in the real suits.

    A value is the chips won from here on, less those put in. It is NaN for a holding that the board
    rules out, or against which the opponent's reach is 0.

    Attributes:
        holdings: The seat's range, which gives the order of the arrays.
        live: Whether each holding is possible on this board, and is in the solution.
        has_three: Whether the seat has yet to discard.
    """

    def __init__(self, reader: StrategyReader, public_state: PublicState, seat: int) -> None:
        game = reader.engine.game
        self.holdings: Holdings = game.seats[seat]
        self._node, self._seat, self._pot = public_state.betting_node, seat, game.pot
        self._scale = game.scale
        path, suits = find_boards(game.boards[0], public_state.board[game.boards[0].size :])
        self._traversal_of = partial(
            reader.traversal_of, game.segment_of[public_state.betting_node], tuple(path)
        )
        self._renamed = self.holdings.image(suits)
        self._heaviest = self.holdings.weights.max()
        on_board = self.holdings.masks & np.uint64(mask_of(public_state.board)) > 0
        self.live: Flags = reader.engine.plan.listed[seat] & ~on_board
        self.has_three = public_state.betting_node.discarded <= seat

    @cached_property
    def reach(self) -> Floats:
        """Returns each holding's weight in the range, times the seat's own reach probability."""
        return np.asarray(
            self._traversal_of(self._seat).reach(self._node)[self._renamed] * self._heaviest
        )

    @cached_property
    def discard_strategy(self) -> Floats:
        """Returns each holding's probability given its hand, which is 1 after the discard."""
        return self._traversal_of(self._seat).discard_strategy(self._node)[self._renamed]

    @cached_property
    def strategy(self) -> Floats:
        """Returns the average strategy by action. The seat must be the one to bet."""
        return self._traversal_of(self._seat).strategy(self._node)[:, self._renamed]

    @cached_property
    def opponent_reach(self) -> Floats:
        """Returns the counterfactual reach: the opponent's, over hands that share no card."""
        opponent = self._traversal_of(1 - self._seat)
        reach = opponent.opponent_fixed_line_values(conceded, self._node)[self._renamed]
        least = _LEAST_OPPONENT_REACH * opponent.reach(self._node).sum()
        return np.where(self.live & (reach > least), reach, 0)

    def _expected(self, counterfactual: Floats) -> Floats:
        """Returns expected values, which are counterfactual ones over the opponent's reach."""
        reach = np.where(self.opponent_reach > 0, self.opponent_reach, np.nan)
        return np.asarray(counterfactual[self._renamed] / reach)

    def _chips(self, node: BettingNode) -> Floats:
        """Returns the expected values at this node or a child, in chips won from this node on."""
        pots = self._expected(self._traversal_of(1 - self._seat).opponent_values(node))
        return pots * (self._pot / self._scale) + self._node.spent[self._seat] / self._scale

    @cached_property
    def values(self) -> Floats:
        """Returns each holding's expected value. At a discard, it is that of making this one."""
        return self._chips(self._node)

    @cached_property
    def action_values(self) -> Floats:
        """Returns the expected values by action. The seat must be the one to bet."""
        return np.array([self._chips(child) for child in self._node.children.values()])

    @cached_property
    def equities(self) -> Floats:
        """Returns each holding's share of the pot if nobody bet again."""
        opponent = self._traversal_of(1 - self._seat)
        counterfactual = opponent.opponent_fixed_line_values(checked_down, self._node)
        return np.asarray(np.clip(self._expected(counterfactual), 0, 1))

    @cached_property
    def posterior(self) -> Floats:
        """Returns the probability that the seat has each holding, given that play came here."""
        weights = self.reach * self.opponent_reach
        return np.asarray(weights / (weights.sum() or 1))
