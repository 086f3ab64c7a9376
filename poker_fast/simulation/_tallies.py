"""What is known of some hands: named lists of whole numbers, which add in any order and grouping.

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
    """The tally of both sets of hands. Neither is changed."""
    both = first | second
    for name in first.keys() & second.keys():
        both[name] = list(map(add, first[name], second[name]))
    return both


def hands_in(tally: Tally) -> int:
    """The number of hands."""
    return tally["size"][0] if tally else 0


def of_single_hands(hands: int, net: Sequence[int], squares: Sequence[int]) -> Tally:
    """The sums of hands that are each a sample by themselves."""
    return {"size": [hands] * 3, "net": [*net], "squares": [*squares], "cross": [*net]}


def of_samples(length: int, nets: Sequence[Sequence[int]]) -> Tally:
    """The sums of samples of ``length`` hands each, from each seat's net chips in each."""
    samples, net = len(nets[0]), [*map(sum, nets)]
    return {
        "size": [samples * length, samples, samples * length**2],
        "net": net,
        "squares": [sum(map(mul, own, own)) for own in nets],
        "cross": [chips * length for chips in net],
    }


def means(tally: Tally) -> tuple[float, ...]:
    """Net chips a hand, by seat."""
    return tuple(net / hands_in(tally) for net in tally["net"])


def _errors(tally: Tally) -> Iterator[float]:
    hands, samples, lengths = tally["size"]
    for net, squares, cross in zip(tally["net"], tally["squares"], tally["cross"], strict=True):
        mean = Fraction(net, hands)
        spread = squares - 2 * mean * cross + mean**2 * lengths
        yield sqrt(spread * samples / (samples - 1) / hands**2) if samples > 1 else nan


def standard_errors(tally: Tally) -> tuple[float, ...]:
    """Those of a ratio of sums, chips over hands. For single hands that is the usual one."""
    return tuple(_errors(tally))


def margins(tally: Tally) -> tuple[float, ...]:
    """The half-widths of 95% intervals by Student's t. They are NaN if the samples are too few."""
    samples = tally["size"][1]
    if samples < _LEAST_SAMPLES:
        return (nan,) * len(tally["net"])
    t = _Z + (_Z**3 + _Z) / (4 * (samples - 1))  # Fisher's expansion, which is then good to 0.2%
    return tuple(t * error for error in _errors(tally))
