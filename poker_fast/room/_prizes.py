"""A tournament's prize pool, divided into whole chips."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from poker_fast.seating import finishing_places


def divide(pool: int, shares: Sequence[int]) -> list[int]:
    """The pool in these proportions, rounded down. The odd chips go one each to the first."""
    prizes = [pool * share // sum(shares) for share in shares]
    for place in range(pool - sum(prizes)):
        prizes[place] += 1
    return prizes


def places(
    starting_stacks: Mapping[str, int], left: int, prizes: Sequence[int]
) -> Iterator[tuple[str, int, int]]:
    """Yields the name, place and prize of each who went out in one hand, with ``left`` still in.

    Players who tie share the prizes of the places that they fill.
    """
    placed = finishing_places(starting_stacks, ahead=left)
    for place, group in groupby(placed, key=placed.__getitem__):
        tied = list(group)
        shared = sum(prizes[place - 1 : place - 1 + len(tied)])
        for name, prize in zip(tied, divide(shared, [1] * len(tied)), strict=True):
            yield name, place, prize
