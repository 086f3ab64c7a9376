"""Chooses the discards to keep a strategy for, when there is no room for all of them.

Most hands have one clear discard, which a short trial on a smaller game finds. A strategy that
never makes the others is still a strategy of the true game. The best response is free to make them,
so the exploitability counts what is lost.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from poker_fast._binding.solver import Floats
from poker_fast.pineapple.solver.cfr import Pool, Traversal, iterate
from poker_fast.pineapple.solver.engine import Engine
from poker_fast.pineapple.solver.game import Game
from poker_fast.pineapple.solver.holdings import Flags
from poker_fast.pineapple.solver.memory import StorageForm
from poker_fast.pineapple.solver.sizes import STREETS, Facing, Sizes, check_sizes, middle_size
from poker_fast.pineapple.solver.spot import Spot
from poker_fast.pineapple.solver.storage_plan import StoragePlan
from poker_fast.pineapple.structures import FixedLimit

_TRIAL_ITERATIONS = 10
_SHRINK = 0.99


def _middle_sizes(bets: Sizes, game: Game) -> Sizes:
    facing = Facing(0, game.pot, game.root.stack, len(STREETS), game.scale)
    return {
        seat: {street: middle_size(text, facing) for street, text in by_street.items()}
        for seat, by_street in bets.items()
    }


def _trial_values(spot: Spot, pool: Pool, go_on: Callable[[], bool]) -> list[Floats]:
    """Returns each holding's value in a far smaller game, by seat.

    That game has one size of bet and no raises, and forgets the discard. With no betting at all,
    the shortlist would lose a hundred times as much.
    """
    rules = replace(spot.rules, discard="flop")
    if isinstance(rules.betting, FixedLimit):
        rules = replace(rules, betting=replace(rules.betting, cap=1, uncapped_heads_up=False))
    bets = _middle_sizes(check_sizes("bets", spot.bets), spot.new_game())
    trial = replace(spot, rules=rules, bets=bets, raises=None, locks={})
    engine = Engine(StoragePlan(trial.new_game(), exact=False))
    while engine.iterations < _TRIAL_ITERATIONS and go_on():
        iterate(engine, pool)
    traversals = [Traversal(engine, seat, "best_response", pool) for seat in (0, 1)]
    return [
        traversal.traverse()[0] / np.maximum(traversal.opponent_reach(), np.float32(1e-20))
        for traversal in traversals
    ]


def _losses(game: Game, seat: int, values: Floats) -> Floats:
    """Returns what each discard loses against its hand's best, or 0 for one that a lock makes."""
    holdings = game.seats[seat]
    losses = (values[holdings.siblings].max(axis=1) - values) * holdings.weights
    for lock in game.locks:
        if lock.seat == seat and lock.public_state.betting_node.kind == "discard":
            losses[lock.strategy[0] > 0] = 0
    losses[0] = np.inf  # the padding is never listed
    return np.asarray(losses)


def shortlisted(
    spot: Spot, form: StorageForm, pool: Pool, go_on: Callable[[], bool]
) -> StoragePlan:
    """Returns a plan with each hand's best discard, and as many of the next best as fit."""
    game = spot.new_game()
    losses = [
        _losses(game, seat, found) for seat, found in enumerate(_trial_values(spot, pool, go_on))
    ]
    ranked, share = np.sort(np.concatenate(losses)), form.share
    while True:
        limit = ranked[int(share * (len(ranked) - 2))]  # the last two are the padding
        listed: list[Flags] = [loss <= limit for loss in losses]
        plan = StoragePlan(game, exact=True, listed=listed)
        if plan.memory <= form.memory:
            return plan
        if not limit:
            # Even the best discards alone do not fit, as rows are stored in whole blocks.
            game.check_locks_ignore_discard()
            return StoragePlan(game, exact=False)
        share *= _SHRINK
