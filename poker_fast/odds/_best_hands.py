"""The best so many percent of starting hands, in the fixed order of ``_hand_order``."""

from __future__ import annotations

from bisect import bisect_right
from functools import cache
from itertools import permutations

from poker_fast.cards import Card, parse_cards

Hand = tuple[int, ...]
"""Two or three cards, highest first."""


def permute_suits(hand: Hand, suits: tuple[int, ...]) -> Hand:
    """Returns the hand with each suit ``s`` replaced by ``suits[s]``."""
    return tuple(sorted([card - card % 4 + suits[card % 4] for card in hand], reverse=True))


def in_every_suit(hand: Hand) -> set[Hand]:
    """Returns a hand's class: all the hands that are suit-isomorphic to it."""
    return {permute_suits(hand, suits) for suits in permutations(range(4))}


def classes_in_order(size: int) -> tuple[tuple[Card, ...], ...]:
    """Returns one hand from each class of ``size`` cards, best first."""
    from poker_fast.odds._hand_order import HOLDEM, PINEAPPLE

    return tuple(map(parse_cards, (HOLDEM if size == 2 else PINEAPPLE).split()))


@cache
def _ranking(size: int) -> tuple[list[Hand], list[float]]:
    """Returns every hand, best first, and for each the percentile of the middle of its class."""
    hands: list[Hand] = []
    middles: list[float] = []
    for example in classes_in_order(size):
        alike = in_every_suit(example)
        middles += [len(hands) + len(alike) / 2] * len(alike)
        hands += alike
    return hands, [100 * middle / len(hands) for middle in middles]


def best_hands(start: float, end: float, size: int) -> set[Hand]:
    """Returns the hands of the classes whose middles lie from ``start`` to ``end`` percent.

    The start is excluded, and the end is included.
    """
    hands, middles = _ranking(size)
    return set(hands[bisect_right(middles, start) : bisect_right(middles, end)])
