"""The distribution of a session's net: one hand's, convolved with itself by a Fourier transform."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor, gcd, log, sqrt
from numbers import Real
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from poker_fast._support.checks import check_int, short_repr
from poker_fast._support.notebooks import Tabular
from poker_fast._support.plots import Plottable, new_figure
from poker_fast.errors import LimitError, PokerError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_HANDS = 10**6
MAX_RESULTS = 1 << 23
LEAST_PERCENTILE = 1e-4
_NEGLIGIBLE = 1e-15
_TAIL = 0.5  # the percentile at which a histogram's bars begin


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Session(Tabular, Plottable):
    """The distribution of the player's net chips over a number of hands. Nothing is sampled.

    Attributes:
        hands: The number of hands played.
        nets: Each possible net, in rising order. One whose chance is under 10^-15 is left out.
        chances: The chance of each of the ``nets``.
        mean: The mean net.
        standard_deviation: The standard deviation of the net.
    """

    hands: int
    nets: NDArray[np.int64]
    chances: NDArray[np.float64]
    mean: Fraction
    standard_deviation: float
    _ante: int

    _notebook = "poker_fast.caribbean._notebook"

    @property
    def ahead(self) -> float:
        """Returns the chance of a net above 0."""
        return float(self.chances[self.nets > 0].sum())

    @property
    def even(self) -> float:
        """Returns the chance of a net of 0."""
        return float(self.chances[self.nets == 0].sum())

    @property
    def behind(self) -> float:
        """Returns the chance of a net below 0."""
        return float(self.chances[self.nets < 0].sum())

    def percentile(self, percent: float) -> int:
        """Returns the least net such that ``percent`` of sessions end at it or lower."""
        if isinstance(percent, bool) or not isinstance(percent, Real):
            raise TypeError(f"a percentile must be a number, not {short_repr(percent)}")
        least, most = LEAST_PERCENTILE, 100 - LEAST_PERCENTILE
        if not least <= percent <= most:
            raise PokerError(
                f"a percentile must be from {least} to {most}, not {short_repr(percent)}"
            )
        return int(self.nets[np.searchsorted(self.chances.cumsum(), float(percent) / 100)])

    def histogram(self, bars: int = 20) -> list[tuple[int | None, int | None, float]]:
        """Returns about ``bars`` equal spans of nets, each as ``(least, greatest, chance)``.

        The spans cover the middle 99% of sessions. One more at each end holds the tail, and has
        ``None`` for its open side.
        """
        low, high = self.percentile(_TAIL), self.percentile(100 - _TAIL)
        # Nearly every hand ends an odd number of antes up or down, so narrower bars make a comb.
        unit = 2 * self._ante
        width = unit * ((high - low) // (unit * check_int("bars", bars, 1, 1000)) + 1)
        starts = range(low // width * width, high + width + 1, width)
        parts = np.split(self.chances, np.searchsorted(self.nets, starts))
        return [
            (start, None if end is None else end - 1, float(part.sum()))
            for (start, end), part in zip(pairwise([None, *starts, None]), parts, strict=True)
        ]

    def _figure(self) -> Figure:
        """Draws the histogram and the percentiles."""
        starts, _, chances = zip(*self.histogram(100), strict=True)
        edges, percents = np.array(starts[1:], float), 100 * np.array(chances)
        figure = new_figure(2)
        spread, total = figure.axes
        spread.stairs(percents[1:-1], edges, fill=True)
        spread.set_ylabel(f"% of sessions, by {edges[1] - edges[0]:,.0f} chips")
        spread.set_title(f"Caribbean Stud, a session of {self.hands:,}: {self.ahead:.1%} end ahead")
        total.plot(edges, percents.cumsum()[:-1])
        total.set(xlabel="net chips", ylabel="% of sessions that end lower", ylim=(0, 100))
        total.sharex(spread)
        return figure

    def __repr__(self) -> str:
        return f"<caribbean.Session of {self.hands:,}: ahead {self.ahead:.4%}>"


def _upper_bound(steps: NDArray[np.float64], chances: NDArray[np.float64], hands: int) -> float:
    """Returns a total that the sum of ``hands`` steps almost never passes, by Chernoff's bound."""
    slopes = np.geomspace(1e-4 / np.abs(steps).max(), 50, 1000)
    growth = np.logaddexp.reduce(np.log(chances) + np.outer(slopes, steps), axis=1)
    return float(min(((hands * growth - log(_NEGLIGIBLE)) / slopes).min(), hands * steps.max()))


def session_of(
    hands: int, nets: Mapping[int, int], *, ante: int, mean: Fraction, variance: Fraction
) -> Session:
    """Sums so many independent hands. ``nets`` counts one hand's deals by their net."""
    hands = check_int("the hands of a session", hands, 1, MAX_HANDS, LimitError)
    worst, deals = min(nets), sum(nets.values())
    unit = gcd(*[net - worst for net in nets]) or 1
    steps = [(net - worst) // unit for net in nets]
    sizes = np.array(steps, float)
    chances = np.array([count / deals for count in nets.values()])
    first = floor(-_upper_bound(-sizes, chances, hands))
    last = ceil(_upper_bound(sizes, chances, hands))
    if last - first >= MAX_RESULTS:
        raise LimitError(
            f"a session of {hands:,} can end in {last - first:,} ways, and the limit is "
            f"{MAX_RESULTS:,}: try fewer hands, smaller prizes, or stakes with a common factor"
        )
    if hands * -worst + last * unit >= 2**61:
        raise LimitError(f"the nets of a session of {hands:,} at these stakes do not fit 64 bits")
    # The transform wraps round, which does no harm: all but nothing lies in one turn of it.
    length = 1 << max(last - first, 1).bit_length()
    one_hand = np.bincount([step % length for step in steps], chances, length)
    spectrum = np.fft.rfft(one_hand)
    spectrum[0] = 1  # rounding in the sum of the chances would be raised to the power too
    wrapped = np.fft.irfft(spectrum**hands, length)
    totals = np.arange(first, last + 1)
    found = wrapped[totals % length]
    kept = found >= _NEGLIGIBLE
    return Session(
        hands=hands,
        nets=hands * worst + unit * totals[kept],
        chances=found[kept],
        mean=hands * mean,
        standard_deviation=sqrt(hands * variance),
        _ante=ante,
    )
