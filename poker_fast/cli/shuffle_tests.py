"""Chi-square tests of a shuffler. docs/shuffling.md says what each can find."""

from __future__ import annotations

from collections.abc import Callable
from itertools import combinations
from math import erfc, factorial, sqrt
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from poker_fast._binding import arrays, core
from poker_fast._support.chunks import Progress
from poker_fast.cards import mask_of

Shuffler: TypeAlias = Callable[[int, int, int], NDArray[np.uint8]]
"""From a chunk's number, n and a size: n shuffles of the cards below that size."""

LEAST_DECKS = 60_000  # so that every cell expects ten
ALARM = 1e-5
_SMALL_DECK = 6
_CHUNK = 10_000


class Finding(NamedTuple):
    """``p`` is the chance that a perfect shuffle gives a statistic this high."""

    test: str
    chi_square: float
    degrees: int

    @property
    def p(self) -> float:
        """By the Wilson-Hilferty cube root, which is close at hundreds of degrees of freedom."""
        variance = 2 / (9 * self.degrees)
        score = ((self.chi_square / self.degrees) ** (1 / 3) - 1 + variance) / sqrt(variance)
        return erfc(score / sqrt(2)) / 2

    @property
    def passed(self) -> bool:
        """Counts that are too even fail as well."""
        return ALARM < self.p < 1 - ALARM


def system_shuffler(chunk: int, n: int, size: int) -> NDArray[np.uint8]:
    """What ``Deck()`` and unseeded ``deal_many`` both run."""
    return arrays.deal_random(n, size, mask_of(range(size, 52)))


def batch_shuffler(seed: int) -> Shuffler:
    """What seeded ``deal_many`` and simulations run, with a stream for each chunk."""
    return lambda chunk, n, size: arrays.deal_seeded(
        n, size, seed, 2 * chunk + 1 if size < 52 else 2 * chunk, mask_of(range(size, 52))
    )


def deck_shuffler(seed: int) -> Shuffler:
    """``Deck(seed)``, ``Deck(seed + 1)`` and so on. A small deck is the order of its cards."""

    def shuffle(chunk: int, n: int, size: int) -> NDArray[np.uint8]:
        first = seed + chunk * _CHUNK
        decks = b"".join([core.shuffle_seeded((first + i) % 2**64) for i in range(n)])
        kept = decks.translate(None, bytes(range(size, 52)))
        return np.frombuffer(kept, np.uint8).reshape(n, size)

    return shuffle


def _pairs(first: NDArray[Any], second: NDArray[Any]) -> NDArray[np.intp]:
    cells = first.astype(np.uint16) * 52 + second
    return np.bincount(cells.ravel(), minlength=52 * 52)


def _orders(decks: NDArray[np.uint8]) -> NDArray[np.intp]:
    """Numbers each order by its inversions: a digit for each place, in the factorial base."""
    number = np.zeros(len(decks), np.intp)
    for early, late in combinations(range(_SMALL_DECK), 2):
        number += (decks[:, early] > decks[:, late]) * factorial(_SMALL_DECK - 1 - early)
    return np.bincount(number, minlength=factorial(_SMALL_DECK))


def _pearson(counts: NDArray[Any]) -> float:
    return float(((counts - counts.mean()) ** 2).sum() / counts.mean())


def _neighbours(counts: NDArray[Any], decks: int) -> float:
    """A deck in which b follows a cannot have a follow b. So the parts of the table that are
    symmetric and antisymmetric have different variances, and each is scaled by its own."""
    excess = counts.reshape(52, 52) - decks / 51
    np.fill_diagonal(excess, 0)
    even, odd = (float((((excess + sign * excess.T) / 2) ** 2).sum()) for sign in (1, -1))
    return (even * 51 + odd * 51 * 50 / 52) / decks


def examine(shuffler: Shuffler, decks: int, progress: Progress | None = None) -> list[Finding]:
    """Runs every test on this many whole decks, and as many small ones."""
    places, neighbours, runs = np.zeros((3, 52 * 52), np.int64)
    orders = np.zeros(factorial(_SMALL_DECK), np.int64)
    for chunk, done in enumerate(range(0, decks, _CHUNK)):
        n = min(_CHUNK, decks - done)
        whole = shuffler(chunk, n, 52)
        places += _pairs(whole, np.arange(52, dtype=np.uint8))
        neighbours += _pairs(whole, np.roll(whole, -1, axis=1))
        runs += _pairs(whole[: n - 1 : 2, 0], whole[1::2, 0])
        orders += _orders(shuffler(chunk, n, _SMALL_DECK))
        if progress:
            progress(done + n, decks)
    return [
        # Each deck fills every row and column once, which widens Pearson's sum by 52 / 51.
        Finding("card by position", _pearson(places) * 51 / 52, 51 * 51),
        Finding("adjacent pairs", _neighbours(neighbours, decks), 52 * 49 + 1),
        Finding("top cards of successive decks", _pearson(runs), len(runs) - 1),
        Finding(f"orders of a {_SMALL_DECK}-card deck", _pearson(orders), len(orders) - 1),
    ]
