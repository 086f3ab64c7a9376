"""What an engine's strategies are worth, and what a best response gains from them.

A response that is chosen and scored on the same deals gains from their luck, so its gain errs high.
One that is chosen on half of the deals and scored on the other half errs low. The exploitability is
given as the middle of the two, and its error as the distance to either.
"""

from __future__ import annotations

from collections.abc import Callable
from math import fsum, sqrt
from typing import NamedTuple

import numpy as np

from poker_fast._binding.preflop import Doubles, Floats, Sums
from poker_fast.pineapple.preflop.classes import classes
from poker_fast.pineapple.preflop.engine import Engine, unit_of
from poker_fast.pineapple.preflop.layout import Decision
from poker_fast.pineapple.preflop.matchups import matchups
from poker_fast.pineapple.solver.walks import Pool

_LEAST_ROUNDS = 4
_MEASURING = 1 << 63  # in the number of a stream, so that no deal of the iterations is met again


class Figures(NamedTuple):
    """``ev`` and its errors are in the spot's unit, and the exploitability in the target's."""

    ev: tuple[float, ...]
    ev_error: tuple[float, ...]
    exploitability: float
    exploitability_error: float


class Values(NamedTuple):
    """What was measured before the flop.

    ``values`` are by cell, and NaN for a class that was never met. The first row of a decision in
    ``met`` has the chance that each class is dealt and the other seats play so as to reach it.
    ``errors`` are by row, for a class of one hand.
    """

    values: Floats
    met: Floats
    errors: Floats

    @classmethod
    def empty(cls, engine: Engine) -> Values:
        """Returns arrays of the sizes that an engine's measures have."""
        cells, width = engine.layout.preflop_cells, engine.layout.classes
        return cls(*(np.zeros(size, np.float32) for size in (cells, cells, cells // width)))


def _means(engine: Engine, decision: Decision, values: Doubles, visits: Doubles) -> Doubles:
    """Returns each action's value from here on, by class, from the sums of their results."""
    width, cell = engine.layout.classes, decision.cell
    met = visits[cell : cell + width]
    sums = values[cell : cell + decision.actions * width].reshape(-1, width)
    means: Doubles = sums / np.where(met > 0, met, np.nan)
    if decision.may_fold or engine.spot.prizes is not None:
        means = means - means[0]
    else:
        means += (engine.starting[decision.seat] - decision.stack) * engine.chip
    return unit_of(engine.spot) * means


def _visited(engine: Engine, sums: Sums) -> list[Decision]:
    width, decisions = engine.layout.classes, engine.layout.decisions.values()
    any_met = sums.visits.reshape(-1, width).max(axis=1)
    return [decision for decision in decisions if any_met[decision.cell // width]]


def _errors(engine: Engine, halves: list[Sums], errors: Floats) -> None:
    """Each half errs by itself, so their difference shows the error. The classes pool theirs."""
    combos, width = classes(engine.spot.rules.hole_cards).combos, engine.layout.classes
    spot = engine.spot
    errors[:] = max(spot.prizes or spot.stacks) * np.sqrt(combos.max())  # where too few hands came
    errors[
        [found.cell // width for found in engine.layout.decisions.values() if found.may_fold]
    ] = 0
    for decision in _visited(engine, halves[0]):
        first, second = (_means(engine, decision, half.values, half.visits) for half in halves)
        squares = (first - second) ** 2 * combos / 4
        if (known := ~np.isnan(squares[0])).any():
            row = decision.cell // width
            errors[row : row + decision.actions] = np.sqrt(squares[:, known].mean(axis=1))


def _fill(engine: Engine, sums: Sums, hands: int, found: Values) -> None:
    found.met[:], found.values[:] = sums.visits / hands, np.nan
    for decision in _visited(engine, sums):
        means = _means(engine, decision, sums.values, sums.visits)
        found.values[decision.cell : decision.cell + means.size] = means.ravel()


def _balanced(engine: Engine, means: list[float], variances: list[float]) -> Figures:
    """Each seat has its own sample. Results that must sum to zero give way by their variances."""
    spot, excess, spread = engine.spot, fsum(means), fsum(variances)
    if spot.rules.rake is None or spot.prizes is not None:
        shares = [variance / spread if spread else 1 / len(means) for variance in variances]
        means = [mean - share * excess for mean, share in zip(means, shares, strict=True)]
        variances = [each * (1 - share) for each, share in zip(variances, shares, strict=True)]
    unit = unit_of(spot)
    ev = tuple([unit * mean for mean in means])
    return Figures(ev, tuple([unit * sqrt(max(each, 0)) for each in variances]), 0, 0)


def _new_sums(engine: Engine) -> Sums:
    return Sums(engine.seats, engine.layout.cells, engine.layout.preflop_cells)


def _mean_gain(engine: Engine, strategy: Floats, fitted: Sums, scored: Sums) -> float:
    gains = [engine.game.respond(seat, strategy, fitted, scored) for seat in range(engine.seats)]
    return fsum(gains) / engine.seats


def _exactly(engine: Engine, strategy: Floats) -> tuple[Figures, Values]:
    sums, found = _new_sums(engine), Values.empty(engine)
    for seat in 0, 1:
        engine.game.measure_exactly(seat, matchups(), strategy, sums)
    _fill(engine, sums, 1, found)
    figures = _balanced(engine, [sums.moments(seat)[0] for seat in (0, 1)], [0, 0])
    return figures._replace(exploitability=_mean_gain(engine, strategy, sums, sums)), found


def measure(
    engine: Engine, rounds: int, pool: Pool, stop: Callable[[], object] = bool
) -> tuple[Figures, Values]:
    """Measures on fresh deals. Each of the ``rounds`` has as many as two iterations.

    After the first few, it ends with what it has as soon as ``stop()`` is true.
    """
    strategy = engine.average()
    if engine.kind == "exact":
        return _exactly(engine, strategy)
    halves, done = [_new_sums(engine), _new_sums(engine)], 0

    def sample(seat: int) -> None:
        for half, sums in enumerate(halves):
            stream = _MEASURING | engine.iterations << 33 | done << 5 | half << 4 | seat
            engine.game.measure(seat, strategy, sums, engine.seed, stream, engine.boards)

    while done < _LEAST_ROUNDS or (done < rounds and not stop()):
        engine.each_seat(sample, pool)
        done += 1
    boards, (first, second), found = 2 * done * engine.boards, halves, Values.empty(engine)
    hands = boards * engine.hands
    low = _mean_gain(engine, strategy, first, second) + _mean_gain(engine, strategy, second, first)
    _errors(engine, halves, found.errors)
    first.values += second.values
    first.visits += second.visits
    first.visited |= second.visited
    high = _mean_gain(engine, strategy, first, first) / hands
    low = min(max(low / hands, 0), high)
    _fill(engine, first, hands, found)
    means, variances = [], []
    for seat in range(engine.seats):
        total, squares = map(sum, zip(first.moments(seat), second.moments(seat), strict=True))
        means.append(total / boards)
        variances.append(max(squares - total * total / boards, 0) / boards / (boards - 1))
    ev, ev_error, _, _ = _balanced(engine, means, variances)
    return Figures(ev, ev_error, (high + low) / 2, (high - low) / 2), found
