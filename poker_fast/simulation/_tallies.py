"""Tallies, which are named lists of whole numbers that add up alike in any order or grouping.

Every tally has ``size`` (the hands, the independent samples that they make, and the sum of the
squares of those samples' lengths) and, by seat, the sums over samples of the ``net`` chips, of
their ``squares``, and of the chips times the length (``cross``).
"""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import nan, sqrt
from operator import add, mul
from typing import TypeAlias

Tally: TypeAlias = dict[str, list[int]]

DIGEST_LENGTH = 16
_LEAST_SAMPLES = 30
_Z = 1.959964


def digest(text: str) -> str:
    """Returns a short hash of the text, which is the same in every process."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:DIGEST_LENGTH]


def merged(first: Tally, second: Tally) -> Tally:
    """Returns the tally of both sets of hands, and changes neither."""
    both = first | second
    for name in first.keys() & second.keys():
        both[name] = list(map(add, first[name], second[name]))
    return both


def hands_in(tally: Tally) -> int:
    """Returns the number of hands in a tally."""
    return tally["size"][0] if tally else 0


def of_single_hands(hands: int, net: Sequence[int], squares: Sequence[int]) -> Tally:
    """Returns the tally of hands that are each an independent sample."""
    return {"size": [hands] * 3, "net": [*net], "squares": [*squares], "cross": [*net]}


def of_samples(length: int, nets: Sequence[Sequence[int]]) -> Tally:
    """Returns the tally of samples of ``length`` hands, given each seat's net in each sample."""
    samples, net = len(nets[0]), [*map(sum, nets)]
    return {
        "size": [samples * length, samples, samples * length**2],
        "net": net,
        "squares": [sum(map(mul, own, own)) for own in nets],
        "cross": [chips * length for chips in net],
    }


def means(tally: Tally) -> tuple[float, ...]:
    """Returns the chips that each seat won in an average hand."""
    return tuple(net / hands_in(tally) for net in tally["net"])


def _errors(tally: Tally) -> Iterator[float]:
    hands, samples, lengths = tally["size"]
    for net, squares, cross in zip(tally["net"], tally["squares"], tally["cross"], strict=True):
        mean = Fraction(net, hands)
        spread = squares - 2 * mean * cross + mean**2 * lengths
        yield sqrt(spread * samples / (samples - 1) / hands**2) if samples > 1 else nan


def standard_errors(tally: Tally) -> tuple[float, ...]:
    """Returns the standard error of each seat's mean.

    Samples may differ in length, so the mean is treated as a ratio of sums, chips over hands. For
    samples of one hand this gives the usual formula.
    """
    return tuple(_errors(tally))


def margins(tally: Tally) -> tuple[float, ...]:
    """Returns the half-widths of 95% intervals by Student's t, or NaN for too few samples."""
    samples = tally["size"][1]
    if samples < _LEAST_SAMPLES:
        return (nan,) * len(tally["net"])
    t = _Z + (_Z**3 + _Z) / (4 * (samples - 1))  # Fisher's expansion, which is then good to 0.2%
    return tuple(t * error for error in _errors(tally))
