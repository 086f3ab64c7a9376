"""The classes of starting hand, which are the private states before the flop.

Hands that differ only in the names of their suits are isomorphic, and form one class. So this
abstraction loses nothing. Every array of strategies or values before the flop is indexed by class.
"""

from __future__ import annotations

from functools import cache, cached_property
from itertools import permutations
from math import factorial

import numpy as np
from numpy.typing import NDArray

from poker_fast._binding.discard import policy_discard
from poker_fast._support.checks import check_int
from poker_fast.cards import RANKS, Card, CardsLike, exactly
from poker_fast.odds.ranges import classes_in_order

_NO_CLASS = 0xFFFF


def _name(cards: tuple[Card, ...]) -> str:
    ranks, suits = [RANKS[card // 4] for card in cards], [card % 4 for card in cards]
    if len(cards) == 2:
        return "".join(ranks) + ("" if len(set(ranks)) == 1 else "so"[suits[0] != suits[1]])
    letters = dict(zip(dict.fromkeys(suits), "xyz", strict=False))
    return "".join([rank + letters[suit] for rank, suit in zip(ranks, suits, strict=True)])


class Classes:
    """Hold'em's 169 classes or Pineapple's 1,755, best first.

    Each of the ``names`` is a range of exactly that class, such as ``AKs`` or ``AxKxQy``.
    ``examples`` has one hand of each, highest card first.
    """

    def __init__(self, hole_cards: int) -> None:
        self.hole_cards = hole_cards
        self.examples = classes_in_order(hole_cards)
        self.names = tuple(map(_name, self.examples))
        self._by_name = {name: index for index, name in enumerate(self.names)}

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def table(self) -> NDArray[np.uint16]:
        """Returns the class of each hand, in an array indexed by its cards in any order."""
        table = np.full((52,) * self.hole_cards, _NO_CLASS, np.uint16)
        ranks, suits = np.divmod(np.array(self.examples, np.intp).T, 4)
        for renaming in permutations(range(4)):
            for cards in permutations(4 * ranks + np.array(renaming)[suits]):
                table[cards] = np.arange(len(self))
        table.flags.writeable = False
        return table

    @cached_property
    def combos(self) -> NDArray[np.intp]:
        """Returns the number of hands in each class."""
        counts = np.bincount(self.table[self.table != _NO_CLASS]) // factorial(self.hole_cards)
        counts.flags.writeable = False
        return counts

    @cached_property
    def families(self) -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
        """Returns each class's family, and the number of hands in each family, or 1 if none.

        A family is the hold'em class of the best two cards. Its members play alike, so they can
        pool their samples.
        """
        best_two = [
            [card for card in hand if len(hand) == 2 or card != policy_discard(hand)]
            for hand in self.examples
        ]
        family_of = classes(2).table[tuple(np.array(best_two, np.intp).T)].astype(np.uint8)
        sizes = np.bincount(family_of, self.combos, len(classes(2)))
        return family_of, np.maximum(sizes, 1).astype(np.float32)

    def index(self, hand: CardsLike) -> int:
        """Returns the place of a hand's class, or of a class's name. Raises ``CardError``."""
        if isinstance(hand, str) and hand in self._by_name:
            return self._by_name[hand]
        return int(self.table[tuple(map(int, exactly("a hand", hand, self.hole_cards)))])

    def name(self, hand: CardsLike) -> str:
        """Returns the name of a hand's class."""
        return self.names[self.index(hand)]


_classes = cache(Classes)


def classes(hole_cards: int) -> Classes:
    """Returns the classes of hands of two or of three cards."""
    return _classes(check_int("hole_cards", hole_cards, 2, 3))
