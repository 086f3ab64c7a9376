"""What a progressive returns in the long run, as its ``Meter`` grows, is won and is reseeded.

Every chip that is fed in is won in the end, so only the house's top-ups are unknown. They follow
from the meter's excess over its seed just after a win, which is a Markov chain. That is solved on a
grid, where each landing is split between its two neighbours so as to keep its mean.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from poker_fast._binding import caribbean as core
from poker_fast._support.checks import check_type
from poker_fast._support.percents import PARTS, parts
from poker_fast.caribbean.tables import Progressive
from poker_fast.values import Category

_POINTS = 600
_REACH = 25  # of the grid, in mean excesses: the tail beyond is about e to the minus this


@dataclass(frozen=True, kw_only=True)
class LongRun:
    """What a progressive pays in the long run, as shares of the stakes, with one seat playing.

    Attributes:
        fixed_prizes: The share that is paid in prizes of a fixed size.
        contribution: The share that reaches the players through the meter. It is 0 if no prize is a
            share of the meter.
        top_ups: The share that the house adds to reseed the meter.
        mean_meter: The meter's mean reading, or ``None`` if no prize is a share of it.
    """

    fixed_prizes: Fraction
    contribution: Fraction
    top_ups: float
    mean_meter: float | None

    @property
    def return_to_player(self) -> float:
        """Returns the share of the stakes that is paid back in prizes of every kind."""
        return float(self.fixed_prizes + self.contribution) + self.top_ups

    @property
    def house_edge(self) -> float:
        """Returns the share of the stakes that the house keeps, which is negative if it loses."""
        return 1 - self.return_to_player


def _overshoot(gaps: NDArray[np.float64], feed: float, rate: float) -> NDArray[np.float64]:
    """Returns the mean chips by which the meter grows past each gap before the next win.

    Each hand adds ``feed`` chips, and wins with the chance ``rate``. Falling short counts as 0.
    """
    hands = np.floor(np.maximum(gaps, 0) / feed)
    survival: NDArray[np.float64] = (1 - rate) ** hands
    return survival * (feed / rate - (gaps - hands * feed))


def _top_up(seed: int, feed: float, wins: Mapping[float, float]) -> float:
    """Returns the house's mean top-up for each hand. ``wins`` maps each share to its chance."""
    drain = sum(share * chance for share, chance in wins.items())
    if not feed:
        return seed * drain
    rate = min(sum(wins.values()), 1)
    grid = _REACH * feed / drain * np.linspace(0, 1, _POINTS) ** 2
    above = np.zeros((_POINTS, _POINTS))  # [i, j]: the mean by which a landing from i passes j
    shortfall = np.zeros(_POINTS)
    for share, chance in wins.items():
        left = 1 - share
        if left:
            gaps = (grid + share * seed) / left - grid[:, None]
            above += chance / rate * left * _overshoot(gaps, feed, rate)
        shortfall += chance * (share * seed - left * (grid + feed / rate))
    shortfall += rate * above[:, 0]
    moves = np.diff(np.diff(above) / np.diff(grid), prepend=-1, append=0)
    balance = moves.T - np.identity(_POINTS)
    balance[0] = 1  # one equation is redundant: in its place, the chances sum to 1
    return max(float(np.linalg.solve(balance, np.identity(_POINTS)[0]) @ shortfall), 0)


def long_run(progressive: Progressive) -> LongRun:
    """Returns what a progressive pays as its meter grows, is won and is reseeded for ever.

    The meter starts at its seed, so today's reading plays no part. Unlike a ``Meter``, this does
    not round a share down to a chip.
    """
    bet = check_type("progressive", progressive, Progressive)
    hands = core.count_categories(5)
    fixed = Fraction(sum(hands[c] * bet.prize(c, 0) for c in Category), sum(hands) * bet.cost)
    wins: dict[float, float] = {}
    for category in Category:
        if share := float(bet.share(category)):
            wins[share] = wins.get(share, 0) + hands[category] / sum(hands)
    if not wins:
        return LongRun(fixed_prizes=fixed, contribution=Fraction(0), top_ups=0.0, mean_meter=None)
    contribution = Fraction(parts(bet.contribution), PARTS)
    feed = float(contribution * bet.cost)
    top_up = _top_up(bet.meter, feed, wins)
    return LongRun(
        fixed_prizes=fixed,
        contribution=contribution,
        top_ups=top_up / bet.cost,
        mean_meter=(feed + top_up) / sum(share * chance for share, chance in wins.items()),
    )
