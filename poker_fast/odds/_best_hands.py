"""The best so many percent of starting hands, in the fixed order of ``_hand_order``."""

from __future__ import annotations

from bisect import bisect_right
from functools import cache
from itertools import permutations

from poker_fast.cards import Card, parse_cards

Hand = tuple[int, ...]
"""Two or three cards, highest first."""


def renamed(hand: Hand, suits: tuple[int, ...]) -> Hand:
    """The hand with ``suits[s]`` for each suit ``s``."""
    return tuple(sorted([card - card % 4 + suits[card % 4] for card in hand], reverse=True))


def in_every_suit(hand: Hand) -> set[Hand]:
    """A hand's class: those that differ from it only in the names of their suits."""
    return {renamed(hand, suits) for suits in permutations(range(4))}


def classes_in_order(size: int) -> tuple[tuple[Card, ...], ...]:
    """One hand of each class of so many cards, best first."""
    from poker_fast.odds._hand_order import HOLDEM, PINEAPPLE

    return tuple(map(parse_cards, (HOLDEM if size == 2 else PINEAPPLE).split()))


@cache
def _ranking(size: int) -> tuple[list[Hand], list[float]]:
    """Every hand, best first, and the percentile of the middle of its class."""
    hands: list[Hand] = []
    middles: list[float] = []
    for example in classes_in_order(size):
        alike = in_every_suit(example)
        middles += [len(hands) + len(alike) / 2] * len(alike)
        hands += alike
    return hands, [100 * middle / len(hands) for middle in middles]


def best_hands(start: float, end: float, size: int) -> set[Hand]:
    """The classes whose middle is after ``start`` percent of all hands, and not after ``end``."""
    hands, middles = _ranking(size)
    return set(hands[bisect_right(middles, start) : bisect_right(middles, end)])
