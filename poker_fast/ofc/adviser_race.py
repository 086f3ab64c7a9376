"""Shares the adviser's budget among the moves, and turns their samples into estimates.

Each move is measured by its lead over the favourite (the quick player's choice) on the same cards,
which is far steadier than its own score. The quick player's ratings are the prior for that lead.
Only sums, products and square roots are used, so every platform rounds alike.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from math import inf, sqrt
from operator import add
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from poker_fast._binding import ofc_advise as binding
from poker_fast._binding.ofc_advise import Masks, Tally
from poker_fast._support.chunks import Progress, run_chunks
from poker_fast.ofc.adviser_position import Position

if TYPE_CHECKING:
    from concurrent.futures import Executor

_CONFIDENCE = 2.0  # standard errors above its mean, for a move's upper bound

# The error of a rated lead, as a share of the points at stake and of the lead itself. The first
# goes by the cards placed; on the last street there is no prior.
_PRIOR_ERROR = {0: 0.028, 5: 0.03, 7: 0.035, 9: 0.045}
_PRIOR_ERROR_OF_LEAD = 0.12
# The prior for a shuffle's standard deviation, as a share of the points at stake, and its weight.
_PRIOR_DEVIATION, _PRIOR_SHUFFLES = 0.2, 2

_CHUNK_WORK = 128, 2048  # moves times shuffles: from some 10 ms, to some 200 ms in a long job


class Estimate(NamedTuple):
    """A mean and the variance of that mean."""

    mean: float
    variance: float


class Budget(NamedTuple):
    """The limits on a race, which ends when either runs out."""

    shuffles: int
    seconds: float = inf


class _Stage(NamedTuple):
    """A stage of the race, which ends when 1/``part`` of the budget is spent.

    It samples up to ``most`` moves that may still be best. It samples at least ``least``, so that
    the runners-up have fair figures too.
    """

    part: int
    least: int
    most: int


_STAGES = (
    _Stage(part=128, least=232, most=232),
    _Stage(part=16, least=6, most=18),
    _Stage(part=8, least=5, most=10),
    _Stage(part=4, least=1, most=6),
    _Stage(part=2, least=1, most=4),
    _Stage(part=1, least=1, most=3),
)


class Race:
    """The moves of a position, the favourite first, and all that has been sampled of them."""

    def __init__(self, position: Position, rated: Sequence[tuple[Masks, float]], seed: int) -> None:
        rated = sorted(rated, key=lambda option: -option[1])
        self.position, self.seed = position, seed
        self.moves = [masks for masks, _ in rated]
        self.tallies = [Tally()] * len(rated)
        self._leads = {0: Estimate(0.0, 0.0)}  # those that are up to date
        self._rated_leads = [rating - rated[0][1] for _, rating in rated]
        self._at_stake = max(
            rated[0][1], position.opponents * (3 + position.view.rules.scoop_bonus)
        )
        self._prior_error = (
            None if position.dealt else _PRIOR_ERROR.get(len(position.view.board.cards))
        )

    def sampled(self, move: int) -> Estimate:
        """Returns the favourite's score, or another move's lead over it, from samples alone."""
        tally, deviation = self.tallies[move], _PRIOR_DEVIATION * self._at_stake
        mean = tally.sum / tally.shuffles
        squares = max(tally.squares - mean * tally.sum, 0) + _PRIOR_SHUFFLES * deviation * deviation
        return Estimate(mean, squares / (tally.shuffles - 1 + _PRIOR_SHUFFLES) / tally.shuffles)

    def lead(self, move: int) -> Estimate:
        """Returns a move's lead over the favourite, weighing its samples against its rating."""
        if move not in self._leads:
            self._leads[move] = self._weigh(move)
        return self._leads[move]

    def _weigh(self, move: int) -> Estimate:
        seen, rated = self.sampled(move), self._rated_leads[move]
        if self._prior_error is None:
            return seen
        error = self._prior_error * self._at_stake - _PRIOR_ERROR_OF_LEAD * rated
        weight = error * error / (error * error + seen.variance)
        return Estimate(rated + weight * (seen.mean - rated), weight * seen.variance)

    def _contenders(self, least: int, most: int) -> list[int]:
        """Returns the moves to sample next: the favourite, and those that may still be best."""
        if least >= len(self.moves) or self._prior_error is None:
            return list(range(len(self.moves)))
        leads = list(map(self.lead, range(len(self.moves))))
        upper_bounds = [lead.mean + _CONFIDENCE * sqrt(lead.variance) for lead in leads]
        best = max(lead.mean for lead in leads)
        others = sorted(range(1, len(leads)), key=lambda move: -upper_bounds[move])
        in_reach = [move for move in others if upper_bounds[move] >= best]
        count = max(least - 1, len(in_reach))
        return [0, *others[: min(count, most - 1)]]

    def _chunks(self, stop: int, moves: int, timed: bool) -> Iterator[range]:
        start, (small, large) = self.tallies[0].shuffles, _CHUNK_WORK
        while start < stop:
            work = small if timed else min(max(small, start // 4), large)
            size = max(work // (moves + 1), 1)
            yield range(start, min(start + size, stop))
            start += size

    def run(
        self,
        budget: Budget,
        executor: Executor | None = None,
        progress: Progress | None = None,
        *,
        choice_only: bool = False,
    ) -> None:
        """Spends the budget. With ``choice_only`` it stops once no sample can change the best."""
        began, timed = monotonic(), budget.seconds < inf
        for part, least, most in _STAGES:
            stop, deadline = max(budget.shuffles // part, 1), began + budget.seconds / part
            done = self.tallies[0].shuffles
            if done and (done >= stop or monotonic() >= deadline):
                continue
            moves = self._contenders(least, most)
            if choice_only and len(moves) == 1:
                return
            masks = [self.moves[move] for move in moves]
            work = partial(
                binding.sample, self.position.objective, self.position.packed, masks, self.seed
            )
            with closing(
                run_chunks(work, self._chunks(stop, len(moves), timed), executor)
            ) as parts:
                for tallies in parts:
                    for move, tally in zip(moves, tallies, strict=True):
                        self.tallies[move] = Tally(*map(add, self.tallies[move], tally))
                        if move:
                            self._leads.pop(move, None)
                    if progress:
                        spent = (monotonic() - began) / budget.seconds
                        share = max(self.tallies[0].shuffles / budget.shuffles, spent)
                        progress(min(int(1000 * share), 1000), 1000)
                    if monotonic() >= deadline:
                        break

    def ranking(self) -> list[int]:
        """Returns the moves' indices, best first. Equal moves keep the quick player's order."""
        return sorted(range(len(self.moves)), key=lambda move: -self.lead(move).mean)
