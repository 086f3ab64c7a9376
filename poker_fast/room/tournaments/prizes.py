"""The arithmetic of prizes: dividing a pool by places, among tied players, or by ICM.

Every function gives whole chips that add up to the pool exactly. None of them moves any money.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from poker_fast.prizes import icm
from poker_fast.seating import finishing_places


@dataclass(frozen=True, kw_only=True)
class Finish:
    """A player's final result in a tournament.

    Attributes:
        name: The name of the player who finished.
        place: Where they finished, from 1. Players who tie share a place.
        prize: The money that they won, which may be 0.
    """

    name: str
    place: int
    prize: int


def divide(pool: int, shares: Sequence[int]) -> list[int]:
    """Returns the pool in these proportions, rounded down. Odd chips go one each to the first."""
    total = sum(shares)
    prizes = [pool * share // total for share in shares]
    for place in range(pool - sum(prizes)):
        prizes[place] += 1
    return prizes


def finishes_of(
    ranks: Mapping[str, tuple[int, int]], ahead: int, prizes: Sequence[int]
) -> Iterator[Finish]:
    """Yields the finishes of those who are out, best first, behind the ``ahead`` still playing.

    The higher rank places higher. Players who tie share the prizes of the places that they fill.
    """
    placed = finishing_places(ranks, ahead)
    for place, group in groupby(placed, key=placed.__getitem__):
        tied = list(group)
        shared = sum(prizes[place - 1 : place - 1 + len(tied)])
        for name, prize in zip(tied, divide(shared, [1] * len(tied)), strict=True):
            yield Finish(name=name, place=place, prize=prize)


def divide_by_icm(stacks: Mapping[str, int], prizes: Sequence[int]) -> dict[str, int]:
    """Returns each stack's worth in whole chips. Odd chips go to the largest fractions."""
    if not (pool := sum(prizes)):
        return dict.fromkeys(stacks, 0)
    worth = list(map(Fraction, icm(list(stacks.values()), prizes)))
    scale = pool / sum(worth, Fraction())  # floats add up only nearly
    exact = {name: share * scale for name, share in zip(stacks, worth, strict=True)}
    amounts = {name: int(share) for name, share in exact.items()}
    by_fraction = sorted(exact, key=lambda name: amounts[name] - exact[name])
    for name in by_fraction[: pool - sum(amounts.values())]:
        amounts[name] += 1
    return amounts
