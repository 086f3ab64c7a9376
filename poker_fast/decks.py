"""A shuffled deck, and the guard that keeps two hands from being dealt the same cards."""

from __future__ import annotations

import os
from _thread import allocate_lock

from poker_fast._binding import core
from poker_fast._single import as_cards, shuffled
from poker_fast._support.checks import check_int, check_ordered, check_seed, check_type
from poker_fast.cards import ALL_CARDS, JOKERS, Card, CardsLike, parse_with_jokers
from poker_fast.errors import CardError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_RANDOM_BYTES = 112  # 52 draws, and four to spare for rejections
_DEALING_LOCK = allocate_lock()  # held while a hand takes its cards from an unseeded deck
_DEALT_TWICE = (
    "this deck has already dealt its top cards: shuffle a new one for each hand, "
    "or pass deck.copy() to deal the same cards on purpose"
)


def shuffled_order() -> bytes:
    """Returns the 52 cards, shuffled by the operating system's cryptographic generator.

    No state is kept, so there is none for a fork or a thread to share.
    """
    while not (order := shuffled(os.urandom(_RANDOM_BYTES))):
        pass  # the bytes ran out, as they very rarely do
    return order


def check_jokers(jokers: int) -> int:
    """Returns the number of jokers, if a deck may have so many."""
    return check_int("jokers", jokers, 0, core.MOST_JOKERS, CardError)


def _jokers_named(cards: tuple[Card, ...]) -> int:
    """Returns the fewest jokers that a deck needs in order to hold these cards."""
    return max(max(cards, default=0) - 51, 0)


def _with_jokers(order: bytes, jokers: int) -> bytes:
    """Inserts each joker at a uniformly random place, which keeps the shuffle unbiased."""
    from secrets import randbelow

    for joker in JOKERS[:jokers]:
        place = randbelow(len(order) + 1)
        order = order[:place] + bytes([joker]) + order[place:]
    return order


class Deck:
    """A deck of 52 cards, which is shuffled once and dealt from the top.

    ``len(deck)`` is the number of cards left.

    A hand deals from a copy of the deck that it is given. So that real play cannot repeat a deal, a
    second hand from the same cards of an unseeded deck raises ``CardError``.

    Args:
        seed: A number from 0 to 2**64 - 1, which deals the same cards on every platform and in
            every release. Leave it out for real play: the shuffle then comes from the operating
            system's cryptographic generator.
        jokers: One or two jokers to add, for OFC rules that deal them. Other games refuse them.

    Example:
        >>> import poker_fast as pf
        >>> deck = pf.Deck(seed=7)
        >>> deck.deal(5) == pf.Deck(seed=7).deal(5), len(deck)
        (True, 47)
    """

    __slots__ = ("_jokers", "_order", "_unused")

    def __init__(self, seed: int | None = None, *, jokers: int = 0) -> None:
        if type(jokers) is not int or jokers:
            jokers = check_jokers(jokers)
        order = shuffled_order() if seed is None else core.shuffle_seeded(check_seed(seed), jokers)
        self._order = _with_jokers(order, jokers) if jokers and seed is None else order
        self._jokers = jokers
        # How many of the bottom cards no hand has had, in a list that decks can share. It is None
        # for a deck that may deal any number of hands.
        self._unused = [52 + jokers] if seed is None else None

    @classmethod
    def stacked(cls, cards: CardsLike, seed: int | None = 0, *, jokers: int | None = None) -> Deck:
        """Returns a deck with these cards on top, and the others in the order of ``Deck(seed)``.

        By default it has the ``jokers`` that those cards call for: one for X1, and two for X2. A
        bad or repeated card raises ``CardError``.
        """
        numbered = 0 if jokers is None else check_jokers(jokers)
        named = parse_with_jokers(check_ordered("the cards on top", cards), numbered)
        top, needed = bytes(named), _jokers_named(named)
        if jokers is not None and needed > numbered:
            raise CardError(f"{max(named)} is a joker, and not in a deck of jokers={numbered}")
        deck = cls(seed, jokers=max(needed, numbered)) if needed or numbered else cls(seed)
        deck._order = top + deck._order.translate(None, top)
        deck._unused = None
        return deck

    def deal(self, count: int = 1) -> tuple[Card, ...]:
        """Removes and returns the top ``count`` cards. Raises ``CardError`` if too few are left."""
        order = self._order
        if type(count) is not int or not 0 <= count <= len(order):
            count = check_int("the number of cards to deal", count, 0, len(order), CardError)
        self._order = order[count:]
        if self._jokers:
            return tuple([ALL_CARDS[number] for number in order[:count]])
        return as_cards(order[:count])

    def copy(self) -> Deck:
        """Returns a deck that will deal the same cards, even if a hand has already used them."""
        twin = object.__new__(type(self))
        twin._order, twin._jokers = self._order, self._jokers
        twin._unused = self._unused and [len(self._order)]
        return twin

    def __len__(self) -> int:
        return len(self._order)

    def __getstate__(self) -> tuple[Any, ...]:
        # The first item is a version: 1 is plain, 2 has jokers, and 3 may deal only one hand.
        if self._unused:
            return 3, self._order, self._jokers
        return (2, self._order, self._jokers) if self._jokers else (1, self._order)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._jokers = 0 if state[0] == 1 else check_jokers(state[2])
        self._order = bytes(parse_with_jokers(state[1], self._jokers))
        self._unused = [len(self._order)] if state[0] == 3 else None

    def __repr__(self) -> str:
        return f"<Deck of {len(self)} cards>"  # never the order: reprs end up in logs


def of_order(order: bytes) -> Deck:
    """Returns a deck of just these cards, unchecked, for cards that the core has dealt."""
    deck = object.__new__(Deck)
    deck._order, deck._jokers, deck._unused = order, 0, None
    return deck


def dealing_once(deck: Deck, unused: list[int]) -> Deck:
    """Makes the deck refuse a hand any cards that a deck with the same ``unused`` has dealt.

    ``unused`` holds one number: how many of the bottom cards no hand has had. The deck is returned.
    """
    deck._unused = unused
    return deck


class _BorrowedDeck(Deck):
    """A hand's copy of an unseeded deck. The cards that it deals are used up in the original."""

    __slots__ = ()

    _unused: list[int]

    def deal(self, count: int = 1) -> tuple[Card, ...]:
        before = len(self._order)
        cards = Deck.deal(self, count)
        after = len(self._order)
        with _DEALING_LOCK:
            if before > self._unused[0]:
                raise CardError(_DEALT_TWICE)
            self._unused[0] = after
        return cards


def to_deal_from(deck: Deck | None, jokers: int = 0) -> Deck:
    """Returns a copy of the caller's deck, or a fresh deck, for a game with so many jokers.

    Dealing from the copy uses up an unseeded deck, so a game checks everything else first.
    """
    if deck is None:
        return Deck(jokers=jokers)
    held = check_type("deck", deck, Deck)._jokers
    if held > jokers:
        extra = " and ".join(map(str, JOKERS[jokers:held]))
        raise CardError(f"these rules deal no joker {extra}, and the deck has jokers={held}")
    if held < jokers:
        raise CardError(f"these rules deal jokers: make the deck with jokers={jokers}, not {held}")
    unused = deck._unused
    if unused is None:
        return deck.copy()
    borrowed = object.__new__(_BorrowedDeck)
    borrowed._order, borrowed._jokers, borrowed._unused = deck._order, held, unused
    if len(borrowed._order) > unused[0]:
        raise CardError(_DEALT_TWICE)
    return borrowed
