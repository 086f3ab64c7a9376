"""Chi-square tests of a shuffler. docs/reference/shuffling.md says what each can find."""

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
from poker_fast.decks import Deck

Shuffler: TypeAlias = Callable[[int, int, int], NDArray[np.uint8]]
"""From a chunk's number, n and a size: n shuffles of that many cards."""

LEAST_DECKS = 60_000  # so that every cell expects ten
ALARM = 1e-5
_SMALL_DECK = 6
_CHUNK = 10_000


class Finding(NamedTuple):
    """The result of one chi-square test."""

    test: str
    chi_square: float
    degrees: int

    @property
    def p(self) -> float:
        """Returns the chance that a perfect shuffle gives a statistic this high.

        It uses the Wilson-Hilferty approximation, which is close at hundreds of degrees of freedom.
        """
        variance = 2 / (9 * self.degrees)
        score = ((self.chi_square / self.degrees) ** (1 / 3) - 1 + variance) / sqrt(variance)
        return erfc(score / sqrt(2)) / 2

    @property
    def passed(self) -> bool:
        """Counts that are too even fail as well."""
        return ALARM < self.p < 1 - ALARM


def system_shuffler(chunk: int, n: int, size: int) -> NDArray[np.uint8]:
    """Returns ``n`` decks from the shuffler that ``Deck()`` and unseeded ``deal_many`` use."""
    return arrays.deal_random(n, size, mask_of(range(size, 52)))


def batch_shuffler(seed: int) -> Shuffler:
    """Returns the shuffler of seeded ``deal_many`` and simulations, one stream to a chunk."""
    return lambda chunk, n, size: arrays.deal_seeded(
        n, size, seed, 2 * chunk + 1 if size < 52 else 2 * chunk, mask_of(range(size, 52))
    )


def deck_shuffler(seed: int) -> Shuffler:
    """Returns a shuffler that gives ``Deck(seed)``, ``Deck(seed + 1)`` and so on.

    For a smaller deck it keeps the lowest cards, in the order that they have in the whole deck.
    """

    def shuffle(chunk: int, n: int, size: int) -> NDArray[np.uint8]:
        first = seed + chunk * _CHUNK
        decks = b"".join([core.shuffle_seeded((first + i) % 2**64) for i in range(n)])
        kept = decks.translate(None, bytes(range(size, 52)))
        return np.frombuffer(kept, np.uint8).reshape(n, size)

    return shuffle


def joker_shuffler(seed: int | None, jokers: int) -> Shuffler:
    """Returns a shuffler that gives ``Deck(jokers=jokers)``, unseeded or with successive seeds.

    For a smaller deck it keeps the highest cards, so that the jokers are among them.
    """
    cards = 52 + jokers

    def shuffle(chunk: int, n: int, size: int) -> NDArray[np.uint8]:
        places = range(chunk * _CHUNK, chunk * _CHUNK + n)
        seeds = [None if seed is None else (seed + place) % 2**64 for place in places]
        decks = b"".join([bytes(Deck(own, jokers=jokers).deal(cards)) for own in seeds])
        kept = decks.translate(None, bytes(range(cards - size)))
        return np.frombuffer(kept, np.uint8).reshape(n, size)

    return shuffle


def _pairs(first: NDArray[Any], second: NDArray[Any], size: int) -> NDArray[np.intp]:
    cells = first.astype(np.uint16) * size + second
    return np.bincount(cells.ravel(), minlength=size * size)


def _orders(decks: NDArray[np.uint8]) -> NDArray[np.intp]:
    """Numbers each order by its inversions: a digit for each place, in the factorial base."""
    number = np.zeros(len(decks), np.intp)
    for early, late in combinations(range(_SMALL_DECK), 2):
        number += (decks[:, early] > decks[:, late]) * factorial(_SMALL_DECK - 1 - early)
    return np.bincount(number, minlength=factorial(_SMALL_DECK))


def _pearson(counts: NDArray[Any]) -> float:
    return float(((counts - counts.mean()) ** 2).sum() / counts.mean())


def _neighbours(counts: NDArray[Any], decks: int, size: int) -> float:
    """Returns the chi-square statistic of how often each card follows each other card.

    A deck in which b follows a cannot have a follow b. So the symmetric and the antisymmetric parts
    of the table have different variances, and each is scaled by its own.
    """
    excess = counts.reshape(size, size) - decks / (size - 1)
    np.fill_diagonal(excess, 0)
    even, odd = (float((((excess + sign * excess.T) / 2) ** 2).sum()) for sign in (1, -1))
    return (even * (size - 1) + odd * (size - 1) * (size - 2) / size) / decks


def examine(
    shuffler: Shuffler, decks: int, progress: Progress | None = None, jokers: int = 0
) -> list[Finding]:
    """Runs every test on this many whole decks, and as many small ones."""
    size = 52 + jokers
    places, neighbours, runs = np.zeros((3, size * size), np.int64)
    orders = np.zeros(factorial(_SMALL_DECK), np.int64)
    for chunk, done in enumerate(range(0, decks, _CHUNK)):
        n = min(_CHUNK, decks - done)
        whole = shuffler(chunk, n, size)
        places += _pairs(whole, np.arange(size, dtype=np.uint8), size)
        neighbours += _pairs(whole, np.roll(whole, -1, axis=1), size)
        runs += _pairs(whole[: n - 1 : 2, 0], whole[1::2, 0], size)
        orders += _orders(shuffler(chunk, n, _SMALL_DECK))
        if progress:
            progress(done + n, decks)
    return [
        # Each deck fills every row and column once, so Pearson's sum is size / (size - 1) wider.
        Finding("card by position", _pearson(places) * (size - 1) / size, (size - 1) ** 2),
        Finding("adjacent pairs", _neighbours(neighbours, decks, size), size * (size - 3) + 1),
        Finding("top cards of successive decks", _pearson(runs), len(runs) - 1),
        Finding(f"orders of a {_SMALL_DECK}-card deck", _pearson(orders), len(orders) - 1),
    ]
