"""The state of CFR on one ``Preflop``, and the iteration that improves it.

An ``Engine`` holds the cumulative regrets and strategies. An iteration is Monte Carlo CFR with
external sampling or, for the ``"exact"`` kind of spot, discounted CFR over all deals. The core does
the traversals, and this module gives them their weights and their random streams.
"""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import wait
from math import fsum, sqrt
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from poker_fast._binding.preflop import CoreGame, Floats, Store
from poker_fast.pineapple.preflop.classes import classes
from poker_fast.pineapple.preflop.matchups import matchups
from poker_fast.pineapple.preflop.spot import Preflop
from poker_fast.pineapple.solver.amounts import to_parts
from poker_fast.pineapple.solver.cfr import Pool

Kind: TypeAlias = Literal["exact", "sampled", "buckets"]

PRIZE_POOL = 100  # the core counts in big blinds, or in hundredths of the prizes


def kind_of(spot: Preflop) -> Kind:
    """Returns how a spot is solved, and so how far its exploitability can be known.

    ``"exact"`` goes over all deals, and has nothing to do with the ``exact`` of a ``Spot``'s solve.
    The other two sample their deals, and ``"buckets"`` also has betting after the flop.
    """
    if spot.tree.buckets:
        return "buckets"
    return "exact" if len(spot.stacks) == 2 and spot.rules.discard is None else "sampled"


def unit_of(spot: Preflop) -> float:
    """Returns what one of the core's units is worth, in the spot's chips or prizes."""
    return spot.big_blind if spot.prizes is None else fsum(spot.prizes) / PRIZE_POOL


class Engine:
    """The regrets and average strategies of every seat.

    An iteration samples ``boards`` boards for each seat, with ``hands`` of that seat's on each.
    """

    def __init__(self, spot: Preflop, seed: int) -> None:
        self.spot, self.seed, self.iterations = spot, seed, 0
        self.tree, self.kind, self.seats = spot.tree, kind_of(spot), len(spot.stacks)
        tree, three_cards = self.tree, spot.rules.hole_cards == 3
        # A board has so many deals to the opponents, and each deal meets a hand in every lane.
        # Those hands share the deal's luck, so there are far fewer lanes than classes.
        lanes, deals, self.boards = (128, 16, 48) if three_cards else (64, 4, 96)
        self.hands = lanes * deals
        prizes = [prize / unit_of(spot) for prize in spot.prizes or ()]
        self.starting = [to_parts(stack, spot.scale) for stack in spot.stacks]
        self.chip = 1 / to_parts(spot.big_blind, spot.scale)
        self.game = CoreGame(
            tree.nodes,
            tree.pots,
            tree.stacks,
            classes(spot.rules.hole_cards).table,
            classes(3).families if three_cards else None,
            starting=self.starting,
            prizes=prizes,
            chip=self.chip,
            seats=self.seats,
            places=len(prizes),
            classes=tree.classes,
            buckets=tree.buckets,
            discards_blind=spot.rules.discard == "preflop",
            lanes=lanes,
            deals=deals,
            depth=tree.depth,
            actions=max(node.size for node in tree.nodes),
        )
        self._store = Store(tree.cells, tree.preflop_cells // tree.classes)
        self._strategy_is_current = False

    @property
    def arrays(self) -> dict[str, NDArray[Any]]:
        """Returns all that another run needs to go on, under the names in a saved file."""
        names = "regrets", "averages", "noise", "hands"
        return {name: getattr(self._store, name) for name in names}

    def for_each_seat(self, work: Callable[[int], object], pool: Pool) -> None:
        """Does the work of every seat, side by side if there is a pool. None outlives the call."""
        if pool is None or self.kind == "exact":
            for seat in range(self.seats):
                work(seat)
            return
        futures = []
        try:
            for seat in range(self.seats):
                futures.append(pool.submit(work, seat))
            for future in futures:
                future.result()
        finally:
            wait(futures)

    def iterate(self, pool: Pool) -> None:
        """Does iteration t, whose strategy has the weight t squared in the average.

        Sampled regrets have the weight t, as in linear CFR, and all seats are updated together.
        Exact ones are discounted with alpha = 1.5 and beta = 0, and the seats alternate.
        """
        game, store = self.game, self._store
        if not self._strategy_is_current:
            game.regret_matching(store.regrets, store.hands, store.strategy)
        self._strategy_is_current = False  # and it stays so if the iteration is interrupted
        self.iterations = number = self.iterations + 1
        if self.kind == "exact":
            weight = number * sqrt(number)
            for seat in 0, 1:
                game.train_exactly(seat, matchups(), store, weight / (weight + 1), 0.5)
                game.update_strategy(seat, store, number * number)
        else:

            def train(seat: int) -> None:
                stream = 16 * number + seat  # a random stream for each iteration and seat
                game.train(seat, store, number, self.seed, stream, self.boards)

            self.for_each_seat(train, pool)
            self.for_each_seat(
                lambda seat: game.update_strategy(seat, store, number * number), pool
            )
        self._strategy_is_current = True

    def average_strategy(self) -> Floats:
        """Returns the average strategy, which is the solution, in all the cells."""
        strategy = np.empty_like(self._store.averages)
        self.game.regret_matching(self._store.averages, None, strategy)
        return strategy

    def average_strategy_at(self, cell: int, actions: int, width: int) -> NDArray[np.float64]:
        """Returns the average strategy of one decision, by action and by class or bucket."""
        shares = self._store.averages[cell : cell + actions * width].reshape(actions, width)
        positive = np.where(shares > 0, shares, 0).astype(float)
        positive += ~positive.any(axis=0)  # a column with no weight plays uniformly
        return np.asarray(positive / positive.sum(axis=0))
