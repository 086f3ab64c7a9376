"""Re-solves one street of a heads-up pot from both seats' ranges.

A "pair" is any two hole cards, numbered by its index in ``all_holes(2)``. A "holding" is one of the
hands that the solver is given. On the turn, one holding represents several similar pairs.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_fast._binding.solver import Floats, zeros
from poker_fast.cards import Card
from poker_fast.pineapple.expert.trees import Line, Tree
from poker_fast.pineapple.players import Strategy
from poker_fast.pineapple.reading import Indexes, Weights, all_hole_cards, all_holes, is_clear_of
from poker_fast.pineapple.solver.cfr import ROOT, Traversal, expected_value, iterate
from poker_fast.pineapple.solver.engine import Engine
from poker_fast.pineapple.solver.game import Game
from poker_fast.pineapple.solver.holdings import Holdings
from poker_fast.pineapple.solver.information_sets import InformationSets, StrategyReader
from poker_fast.pineapple.solver.lines import PublicState
from poker_fast.pineapple.solver.locks import Lock
from poker_fast.pineapple.solver.storage_plan import StoragePlan
from poker_fast.pineapple.streets import BOARD_SIZES, RIVER, TURN


class _Effort(NamedTuple):
    """When a solve stops: at the first of ``iterations`` where it has reached ``target``.

    The target is an exploitability, in pots. No clock is read, so a solve is the same on every
    machine.
    """

    iterations: range
    target: float


_EFFORT = {TURN: _Effort(range(40, 101, 10), 0.008), RIVER: _Effort(range(60, 401, 20), 0.0015)}
_LEAST_WEIGHT = 1e-6  # of the heaviest hand's, so that every hand is given a strategy
_LEAST_REACH = 0.05  # a line that is rarer than this has no tighter a target
_SPARE_REPRESENTATIVES = 100  # on the turn, shared out among the classes of hand by their weights
_RAREST = 0.005  # a rarer action is only a trace of the uniform strategy that CFR starts from
_SCATTER = 2654435761  # its multiples, as 32 bits, put the pairs in an order that favours no suit


def _representatives(board: Sequence[Card], weights: Weights, seat: int) -> Indexes:
    """Returns, for each pair that is clear of the board, the one that is solved in its place.

    On the river each stands for itself. On the turn, pairs of the same ranks and the same chance
    of a flush differ only in the cards that they block, so a few serve for all of their class.
    """
    pairs = np.flatnonzero(is_clear_of(all_holes(2), board))
    representatives = np.full(len(weights), pairs[0])
    if len(board) == BOARD_SIZES[RIVER]:
        representatives[pairs] = pairs
        return representatives
    ranks, suits = np.divmod(all_hole_cards(2)[pairs], 4)
    on_board = np.bincount([card.suit for card in board], minlength=4)[suits]
    may_flush = on_board + (suits == suits[:, ::-1]) >= 3
    # A card's code is its rank, with its suit only if that can make a flush. There are 65 codes.
    lower, higher = np.sort(5 * ranks + may_flush * (suits + 1)).T
    _, classes, sizes = np.unique(65 * higher + lower, return_inverse=True, return_counts=True)
    shares = np.bincount(classes, weights[pairs]) / weights.sum()
    counts = 1 + (_SPARE_REPRESENTATIVES * shares).astype(np.intp)
    scattered = (pairs + seat * len(weights)).astype(np.uint32) * np.uint32(_SCATTER)
    order = np.lexsort((scattered, classes))
    pairs, classes = pairs[order], classes[order]
    # The first ``counts`` pairs of each class represent it, and its pairs are dealt among them.
    firsts = (np.cumsum(sizes) - sizes)[classes]
    representatives[pairs] = pairs[firsts + (np.arange(len(pairs)) - firsts) % counts[classes]]
    return representatives


class Side(NamedTuple):
    """A seat's range as the solver has it.

    ``rows`` gives the holding that represents each pair, and ``pairs`` gives each holding's pair.
    """

    holdings: Holdings
    rows: Indexes
    pairs: Indexes


def side_of(board: Sequence[Card], weights: Weights, seat: int) -> Side:
    """Returns the side of the solver's first or last ``seat``, whose ``weights`` are by pair."""
    representatives = _representatives(board, weights, seat)
    totals = np.bincount(representatives, weights, len(weights))
    pairs, cards = np.unique(representatives), all_hole_cards(2)
    totals = np.maximum(totals / totals.max(), _LEAST_WEIGHT)[pairs]
    holdings = Holdings(dict(zip(map(tuple, cards[pairs].tolist()), totals.tolist(), strict=True)))
    by_mask = np.argsort(holdings.masks)
    rows = by_mask[np.searchsorted(holdings.masks, all_holes(2)[representatives], sorter=by_mask)]
    by_holding = np.zeros(len(holdings), np.intp)
    by_holding[rows] = representatives
    return Side(holdings, rows, by_holding)


@dataclass(frozen=True, eq=False)
class Resolved:
    """A solved street: the strategy at each of its decisions, by the line that leads there."""

    _strategies: Mapping[Line, tuple[Strategy, Indexes]]
    _best_values: Mapping[Line, Floats]

    def strategy(self, line: Line, pairs: Indexes | slice = slice(None)) -> Strategy:
        """Returns the strategy of the seat to act after a line, for these pairs."""
        (actions, chances, source, values, _), rows = self._strategies[line]
        rows = rows[pairs]
        return Strategy(actions, chances[rows], source, None if values is None else values[rows])

    def best_values(self, line: Line, pair: int) -> list[float]:
        """Returns each action's value to a pair that makes the best of every later decision.

        Unlike the values of its strategy, these hold for an action that the pair never takes.
        """
        _, rows = self._strategies[line]
        return [float(value) for value in self._best_values[line][:, rows[pair]]]


def _purified(chances: NDArray[np.float32]) -> NDArray[np.float32]:
    """Returns chances, by action and holding, with the rarest dropped and the rest scaled up."""
    kept = np.where(chances < _RAREST, np.float32(0), chances)
    return np.asarray(kept / np.maximum(kept.sum(axis=0), np.float32(_RAREST)))


def _own_reach(tree: Tree, weights: Weights, locks: Mapping[Line, NDArray[np.float32]]) -> float:
    """Returns how often the locked seat's range plays its part of the tree's line."""
    reach = weights
    for at, action in enumerate(tree.line):
        if (line := tree.line[:at]) in locks:
            reach = reach * locks[line][:, tree.decisions[line][1].index(action)]
    return float(reach.sum() / weights.sum())


def _train(engine: Engine, effort: _Effort, raked: bool) -> None:
    """Runs CFR until the exploitability reaches the target or the iterations run out."""
    for iterations in effort.iterations:
        while engine.iterations < iterations:
            iterate(engine, None)
        best = sum(expected_value(engine, seat, "best_response", None) for seat in (0, 1))
        played = (
            sum(expected_value(engine, seat, "average", None) for seat in (0, 1)) if raked else 1
        )
        if (best - played) / 2 <= effort.target:
            return


def _best_results(engine: Engine, seat: int) -> Floats:
    """Returns a best response's counterfactual values on the first street, by cell and holding."""
    traversal = Traversal(engine, seat, "best_response")
    cells = zeros((engine.game.betting[0].node_count, engine.stride))
    traversal.ascend(ROOT, traversal.descend(ROOT, traversal.root_reach()), cells)
    return cells[:, traversal.choices.canonical]


def solve_sides(
    tree: Tree, sides: Sequence[Side], own: int, locks: Mapping[Line, Floats], reach: float
) -> Resolved:
    """Solves a tree. ``locks`` are of seat ``own``, by action and holding.

    ``reach`` is how often that seat's range takes the locked actions. Only those hands are left to
    gain from, so the target shrinks with it.
    """
    view = tree.start.root

    def public_state(line: Line) -> PublicState:
        return PublicState(betting_node=tree.decisions[line][0], board=view.board, stack=0)

    game = Game(
        root=public_state(()),
        pot=view.pot,
        scale=1,
        seats=[side.holdings for side in sides],
        locks=[
            Lock(public_state=public_state(line), seat=own, strategy=locks[line]) for line in locks
        ],
        discard=None,
    )
    engine = Engine(StoragePlan(game, exact=True))
    iterations, target = _EFFORT[view.street]
    target *= max(reach, _LEAST_REACH)
    _train(engine, _Effort(iterations, target), raked=view.rules.rake is not None)
    reader, results = StrategyReader(engine), _best_results(engine, own)
    strategies, best_values = {}, {}
    for line, (point, actions) in tree.decisions.items():
        assert point.seat is not None
        reading = InformationSets(reader, public_state(line), point.seat)
        chances, values = reading.strategy, None
        if point.seat == own:
            chances, values = _purified(chances), reading.action_values.T.astype(np.float32)
            cells = [game.betting[0].node_indexes[child] for child in point.children.values()]
            pots = results[cells] / np.where(
                reading.opponent_reach > 0, reading.opponent_reach, np.nan
            )
            best_values[line] = (pots * view.pot + point.spent[own]).astype(np.float32)
        strategies[line] = Strategy(actions, chances.T, "solver", values), sides[point.seat].rows
    return Resolved(strategies, best_values)


def resolve(
    tree: Tree, ranges: Sequence[Weights], own: int, locks: Mapping[Line, NDArray[np.float32]]
) -> Resolved:
    """Solves a tree. Only the strategies of seat ``own`` are given their values.

    ``ranges`` are by the solver's seat, and then by pair. ``locks`` hold the decisions that
    ``own`` has already made, by pair and action.
    """
    sides = [side_of(tree.start.root.board, weights, seat) for seat, weights in enumerate(ranges)]
    by_holding = {line: chances[sides[own].pairs].T.copy() for line, chances in locks.items()}
    return solve_sides(tree, sides, own, by_holding, _own_reach(tree, ranges[own], locks))
