"""One seat's private states, and how they fall into information sets.

A holding is two kept cards and, in Pineapple, the discard. So a hand of three cards has three
holdings, and the discard is a choice among them. Nearly every array in the solver is indexed by
holding, in the order that ``Holdings`` gives them.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import permutations
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from poker_fast.cards import BITS, NAMES

Suits: TypeAlias = tuple[int, ...]
"""A renaming of the suits: what each becomes."""
Indexes: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]
Sharing: TypeAlias = Literal["holding", "kept", "hand"]
"""What shares a row of regrets: one holding, all that keep the same pair, or all of one hand."""

RENAMINGS: tuple[Suits, ...] = tuple(permutations(range(4)))
CARD_BITS = np.array(BITS, np.uint64)
_BASE = 53  # cards are read as the digits of a number: 1 to 52, and 0 for the padding


def renamed(cards: Any, suits: Suits) -> Any:
    """Returns an array of cards, or one card, with its suits renamed."""
    return cards - cards % 4 + np.array(suits)[cards % 4]


def _numbers(cards: Indexes) -> Indexes:
    """Returns a number for each row of cards, which depends on their order."""
    return np.asarray((cards + 1) @ _BASE ** np.arange(cards.shape[1])[::-1])


def _set_numbers(cards: Indexes) -> Indexes:
    """Returns a number for each row of cards, which does not depend on their order."""
    return _numbers(np.sort(cards)[:, ::-1])


def _holding_numbers(cards: Indexes) -> Indexes:
    """Returns a number for each holding. Its kept cards may come in either order."""
    return _numbers(np.hstack([np.sort(cards[:, :2])[:, ::-1], cards[:, 2:]]))


def _padded(items: NDArray[Any], first: int = 0) -> NDArray[Any]:
    """Returns the items with ``first`` put before them, in the place of holding 0."""
    return np.insert(items, 0, first, axis=0)


class Holdings:
    """A range as arrays by holding, sorted by the kept pair. Holding 0 is padding for the core.

    Attributes:
        size: The number of cards in a hand, which is 2 or 3.
        cards: The higher kept card, the lower one, and any discard.
        weights: The weight of the holding's hand in the range.
        masks: All its cards, as bits.
        pairs: A number that holdings share if they keep the same two cards.
        hands: A number that holdings share if they come from the same hand.
    """

    def __init__(self, hands: Mapping[Any, float]) -> None:
        cards, weights = np.array(list(hands), np.intp), np.array(list(hands.values()))
        self.size: int = cards.shape[1]
        if self.size == 3:
            cards = np.vstack([cards, cards[:, [0, 2, 1]], cards[:, [1, 2, 0]]])
            weights = np.tile(weights, 3)
        order = np.argsort(_holding_numbers(cards))
        self.cards: Indexes = _padded(cards[order], -1)
        self.weights: NDArray[np.float64] = _padded(weights[order])
        self.masks: NDArray[np.uint64] = _padded(CARD_BITS[self.cards[1:]].sum(axis=1))
        self.pairs = _set_numbers(self.cards[:, :2])
        self.hands = _set_numbers(self.cards)
        self._numbers = _holding_numbers(self.cards)
        self._images: dict[Suits, Indexes] = {}

    def __len__(self) -> int:
        return len(self.cards)

    @cached_property
    def siblings(self) -> Indexes:
        """Returns, for each holding, all the holdings of its hand."""
        choices = 3 if self.size == 3 else 1
        by_hand = 1 + np.argsort(self.hands[1:], kind="stable").reshape(-1, choices)
        siblings = np.zeros((len(self), choices), np.intp)
        siblings[by_hand] = by_hand[:, None]
        return siblings

    @cached_property
    def names(self) -> list[str]:
        """Returns each holding's name, such as ``AhKh``, or with a discard ``AhKh/As``."""
        spell = "{}{}/{}" if self.size == 3 else "{}{}"
        return [spell.format(*[NAMES[card] for card in cards]) for cards in self.cards.tolist()]

    @cached_property
    def hand_names(self) -> list[str]:
        """Returns the name of each holding's whole hand, highest card first."""
        hands = np.sort(self.cards)[:, ::-1].tolist()
        return ["".join([NAMES[card] for card in cards]) for cards in hands]

    @cached_property
    def _by_cards(self) -> dict[frozenset[int], list[int]]:
        found: dict[frozenset[int], list[int]] = {}
        for holding, cards in enumerate(self.cards.tolist()[1:], 1):
            for key in {frozenset(cards), frozenset(cards[:2])}:
                found.setdefault(key, []).append(holding)
        return found

    def find(self, cards: Sequence[int], dead: int | None = None) -> list[int]:
        """Returns the holdings of a hand, or those that keep two cards.

        With ``dead``, it returns only those that discard that card.
        """
        found = self._by_cards.get(frozenset(cards), [])
        return found if dead is None else [at for at in found if self.cards[at, -1] == dead]

    def image(self, suits: Suits) -> Indexes:
        """Returns what each holding becomes when the suits are renamed, or 0 if it is absent."""
        if suits not in self._images:
            numbers = _holding_numbers(renamed(self.cards[1:], suits))
            found = np.searchsorted(self._numbers, numbers) % len(self)
            self._images[suits] = _padded(np.where(self._numbers[found] == numbers, found, 0))
        return self._images[suits]

    def subsets(self) -> Indexes:
        """Returns, by holding, a number for each subset of its cards that a showdown sums over.

        These are its single cards and, if it has three, also its pairs and the whole.
        """
        columns = [[0], [1]]
        if self.size == 3:
            columns += [[2], [0, 1], [0, 2], [1, 2], [0, 1, 2]]
        return np.column_stack([_set_numbers(self.cards[:, some]) for some in columns])

    def canonical(self, group: Sequence[Suits], listed: Flags) -> Indexes:
        """Returns the first holding that is isomorphic to each, under a ``group`` of renamings.

        ``listed`` says which discards may be made. A holding that is not listed gets 0.
        """
        return np.where(listed, np.min([self.image(suits) for suits in group], axis=0), 0)

    def partition(self, group: Sequence[Suits], listed: Flags, sharing: Sharing) -> dict[str, Any]:
        """Returns the fields of a ``pf_solve_partition``: the holdings, grouped into rows.

        A row of regrets is one information set at each decision. By ``sharing``, it serves one
        holding, all that keep the same two cards, or all of one hand.
        """
        canonical = self.canonical(group, listed)
        members = np.flatnonzero(canonical == np.arange(len(self)))[1:]
        # Holdings share a row if their keys are the same, up to isomorphism.
        keys = {"holding": self._numbers, "kept": self.pairs, "hand": self.hands}[sharing]
        keys = np.min([keys[self.image(suits)] for suits in group], axis=0)[members]
        _, rows, lengths = np.unique(keys, return_inverse=True, return_counts=True)
        # The core wants the rows with the most members first.
        members = members[np.lexsort((rows, -lengths[rows]))]
        starts = _padded(np.cumsum(np.sort(lengths)[::-1]))
        shared = len(members) > len(lengths)
        # A board rules a row out if it has one of the cards that all the row's members hold.
        cards_in_common = 2 if shared and sharing == "kept" else 3
        held = self.cards[members[starts[:-1]], :cards_in_common]
        return {
            "canonical": canonical,
            "copies": np.where(canonical, np.bincount(canonical)[canonical], 1),
            "members": members,
            "row_start": starts,
            "row_mask": CARD_BITS[held].sum(axis=1),
            "rows": len(lengths),
            "shared": shared,
        }
