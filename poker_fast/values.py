"""Evaluates one hand, and puts its value into words."""

from __future__ import annotations

from enum import IntEnum
from itertools import combinations

from poker_fast._binding import core
from poker_fast._single import bind
from poker_fast._single import evaluate as evaluate
from poker_fast._support.checks import check_int
from poker_fast.cards import CARDS, Card, CardsLike, exactly, mask_of
from poker_fast.errors import PokerError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import SupportsIndex


class Category(IntEnum):
    """The categories of poker hand, from high card up to royal flush."""

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    ROYAL_FLUSH = 9

    @property
    def label(self) -> str:
        """Returns the name as it is written in a sentence, such as ``"full house"``."""
        return self.name.lower().replace("_", " ")


CATEGORY_SHIFT = 12
VALUE_LIMIT = len(Category) << CATEGORY_SHIFT
_CATEGORIES = tuple(Category)
_STRAIGHTS = (Category.STRAIGHT, Category.STRAIGHT_FLUSH, Category.ROYAL_FLUSH)
# By category: the copies of the leading rank, those of the second rank, and the most kickers.
_SHAPES: dict[int, tuple[int, int, int]] = {
    Category.HIGH_CARD: (0, 0, 5),
    Category.PAIR: (2, 0, 3),
    Category.TWO_PAIR: (2, 2, 1),
    Category.THREE_OF_A_KIND: (3, 0, 2),
    Category.STRAIGHT: (1, 0, 0),
    Category.FLUSH: (0, 0, 5),
    Category.FULL_HOUSE: (3, 2, 0),
    Category.FOUR_OF_A_KIND: (4, 0, 1),
    Category.STRAIGHT_FLUSH: (1, 0, 0),
    Category.ROYAL_FLUSH: (1, 0, 0),
}
_LEAD_STEP, _SECOND_STEP = 299, 16  # csrc/core/value.c defines the encoding
_RANK_WORDS = (
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "jack",
    "queen",
    "king",
    "ace",
)


class HandValue(int):
    """The strength of a hand, as an int of 16 bits. The higher value wins, and equal values tie.

    ``HandValue(number)`` restores a stored value, and raises ``PokerError`` if no hand has it.
    """

    __slots__ = ()

    def __new__(cls, value: SupportsIndex) -> HandValue:
        number = check_int("a hand value", value, 1, VALUE_LIMIT - 1)
        known = _VALUES[number]
        if known is None and _example_value(number) != number:
            raise PokerError(f"{number} is not the value of any hand")
        return _intern(number)

    @property
    def category(self) -> Category:
        """Returns the hand's category, such as ``Category.FLUSH``."""
        return _CATEGORIES[self >> CATEGORY_SHIFT]

    @property
    def ranks(self) -> tuple[int, ...]:
        """Returns the ranks of the cards that play, in the same order as ``best_five``."""
        return _ranks(self)

    __str__ = int.__repr__

    def __repr__(self) -> str:
        return f"<HandValue {int(self)}: {describe(self)}>"


_VALUES: list[HandValue | None] = [None] * VALUE_LIMIT


def _intern(number: int) -> HandValue:
    value = _VALUES[number]
    if value is None:
        value = _VALUES[number] = int.__new__(HandValue, number)
    return value


def _ranks(value: int) -> tuple[int, ...]:
    """Decodes a value into its ranks, which reverses the encoding of csrc/core/value.c."""
    from math import comb

    category, place = divmod(value, 1 << CATEGORY_SHIFT)
    leads, seconds, slots = _SHAPES[category]
    lead, place = divmod(place, _LEAD_STEP) if leads else (13, place)
    if category in _STRAIGHTS:
        return tuple((lead - step) % 13 for step in range(5))
    second, place = divmod(place, _SECOND_STEP) if seconds else (0, place)
    ranks = [lead] * leads + [second] * seconds
    # What is left numbers the set of kickers among all such sets, so peel them off from the top.
    for rank in range(12, -1, -1):
        below = sum(comb(rank, size) for size in range(slots + 1))
        if slots and place >= below:
            ranks.append(rank + 1 if rank >= lead else rank)
            place -= below
            slots -= 1
    return tuple(ranks)


def _example_value(number: int) -> int:
    """Evaluates cards built from a number's ranks. A valid value gives itself back."""
    suited = number >> CATEGORY_SHIFT in (Category.FLUSH, *_STRAIGHTS[1:])
    cards = {4 * rank + (0 if suited else at % 4) for at, rank in enumerate(_ranks(number))}
    return core.evaluate(mask_of(card for card in cards if card < 52))


def _evaluate(cards: CardsLike) -> HandValue:
    """Evaluates whatever the C fast path does not take, which is all but a list of good ints."""
    return _intern(core.evaluate(mask_of(exactly("a hand", cards, 1, 7))))


bind(core.EVALUATE_KEYED, core.CARD_KEY, core.DEAL_RANDOM, _VALUES, (*range(52), *CARDS), _evaluate)


def best_five(cards: CardsLike) -> tuple[Card, ...]:
    """Returns the five cards that play among 1 to 7, or all of them if there are fewer than five.

    Quads, trips and pairs come first, and then kickers from the highest down. A wheel ends with its
    ace. Bad cards raise ``CardError``.
    """
    held = exactly("a hand", cards, 1, 7)
    value = evaluate(held)
    five = next(f for f in combinations(held, min(5, len(held))) if evaluate(f) == value)
    ranks = value.ranks
    return tuple(sorted(five, key=lambda card: ranks.index(card.rank)))


def describe(value: SupportsIndex) -> str:
    """Returns a value in words, such as ``"two pair, kings and fours, ace kicker"``.

    No two values read the same, so the words always say why one hand beat another. A number that is
    not the value of any hand raises ``PokerError``.
    """
    hand = HandValue(value)
    category = hand.category
    words = [_RANK_WORDS[rank] for rank in hand.ranks]
    if category is Category.ROYAL_FLUSH:
        return category.label
    if category in _STRAIGHTS:
        return f"{category.label}, {words[0]} high"
    leads, seconds, _ = _SHAPES[category]
    plural = [word + ("es" if word == "six" else "s") for word in words]
    if not leads:
        parts = [f"{words[0]} high" if category is Category.FLUSH else words[0]]
    elif seconds:
        link = "full of" if category is Category.FULL_HOUSE else "and"
        parts = [f"{plural[0]} {link} {plural[leads]}"]
    else:
        parts = [plural[0]]
    kickers = words[max(1, leads + seconds) :]
    if kickers:
        parts.append("-".join(kickers) + (" kickers" if len(kickers) > 1 else " kicker"))
    return ", ".join([category.label, *parts])
