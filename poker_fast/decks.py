"""One shuffled deck."""

from __future__ import annotations

import os

from poker_fast._binding import core
from poker_fast._single import as_cards, shuffled
from poker_fast._support.checks import check_seed, in_order, whole
from poker_fast.cards import Card, CardsLike, parse_cards
from poker_fast.errors import CardError

_RANDOM_BYTES = 112  # 52 draws, and four to spare for rejections


class Deck:
    """52 cards, shuffled once and dealt from the top.

    Without a seed the shuffle comes from the operating system's cryptographic generator: use that
    for real play. A seed (0 to 2**64 - 1) deals the same on every platform and in every release.
    """

    __slots__ = ("_order",)

    def __init__(self, seed: int | None = None) -> None:
        order = b"" if seed is None else core.shuffle_seeded(check_seed(seed))
        while not order:  # no state is kept for a fork or a thread to share
            order = shuffled(os.urandom(_RANDOM_BYTES))
        self._order = order

    @classmethod
    def stacked(cls, cards: CardsLike, seed: int | None = 0) -> Deck:
        """A deck with these cards on top, and the others in the order of ``Deck(seed)``."""
        top = bytes(parse_cards(in_order("the cards on top", cards)))
        deck = cls(seed)
        deck._order = top + deck._order.translate(None, top)
        return deck

    def deal(self, count: int = 1) -> tuple[Card, ...]:
        """Takes ``count`` cards off the top."""
        order = self._order
        if type(count) is not int or not 0 <= count <= len(order):
            count = whole("the number of cards to deal", count, 0, len(order), CardError)
        self._order = order[count:]
        return as_cards(order[:count])

    def copy(self) -> Deck:
        """A deck that will deal the same cards."""
        twin = object.__new__(type(self))
        twin._order = self._order
        return twin

    def __len__(self) -> int:
        return len(self._order)

    def __getstate__(self) -> tuple[int, bytes]:
        return 1, self._order

    def __setstate__(self, state: tuple[int, bytes]) -> None:
        self._order = bytes(parse_cards(state[1]))

    def __repr__(self) -> str:
        return f"<Deck of {len(self)} cards>"  # never the order: reprs end up in logs
