"""Cards, their text, and masks."""

from __future__ import annotations

from operator import index

from poker_fast._support.checks import instance, show
from poker_fast.errors import CardError, DuplicateCardError, LimitError, PokerError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import NoReturn, SupportsIndex, TypeAlias

CardsLike: TypeAlias = "str | Iterable[SupportsIndex | str]"

RANKS = "23456789TJQKA"
SUITS = "cdhs"
MAX_TEXT = 1024


class Card(int):
    """The int ``4 * rank + suit``. ``Card("As")`` and ``Card(51)`` are the same card."""

    __slots__ = ()

    def __new__(cls, card: SupportsIndex | str) -> Card:
        if isinstance(card, str):
            found = _BY_NAME.get(card)
            if found is not None:
                return found
            cards = parse_cards(card)
            if len(cards) != 1:
                raise CardError(f"{show(card)} is {len(cards)} cards, not one")
            return cards[0]
        if isinstance(card, bool) or not hasattr(card, "__index__"):
            raise TypeError(f"a card is an int or text such as 'As', not {show(card)}")
        number = index(card)
        if not 0 <= number < 52:
            raise CardError(f"{show(number)} is not a card: cards are numbered 0 to 51")
        return CARDS[number]

    @property
    def rank(self) -> int:
        """0 (deuce) to 12 (ace)."""
        return self >> 2

    @property
    def suit(self) -> int:
        """0 to 3: clubs, diamonds, hearts, spades."""
        return self & 3

    def __str__(self) -> str:
        return NAMES[self]

    def __repr__(self) -> str:
        return f"Card('{NAMES[self]}')"


CARDS = tuple(int.__new__(Card, number) for number in range(52))
NAMES = tuple(rank + suit for rank in RANKS for suit in SUITS)
BITS = tuple(1 << 16 * (card & 3) + 12 - (card >> 2) for card in range(52))

_BY_NAME = dict(zip(NAMES, CARDS, strict=True))
_BY_LOWER_NAME = {name.lower(): card for name, card in _BY_NAME.items()}
_SEPARATORS = ",;|[](){}'\"-"
_INVISIBLE = "\ufe0e\ufe0f\ufeff\u200b"  # emoji selectors, a BOM, a zero-width space
_TIDY = str.maketrans("♣♦♥♠♧♢♡♤" + _SEPARATORS, SUITS * 2 + " " * len(_SEPARATORS), _INVISIBLE)


def _read(text: str) -> Iterator[Card]:
    if len(text) > MAX_TEXT:
        raise LimitError(f"{show(text)} is too long for cards: the most is {MAX_TEXT} characters")
    for word in text.translate(_TIDY).split():
        plain = word.lower().replace("10", "t")
        for start in range(0, len(plain), 2):
            card = _BY_LOWER_NAME.get(plain[start : start + 2])
            if card is None:
                at = 0
                for _ in range(start):  # find the same place in the text as it was typed
                    at += 2 if word.startswith("10", at) else 1
                bad = word[at : at + (3 if word.startswith("10", at) else 2)]
                where = "" if bad == text else f" in {show(text)}"
                raise CardError(
                    f"{show(bad)}{where} is not a card: "
                    "write a rank (2-9, T or 10, J, Q, K, A) and a suit (c, d, h, s)"
                )
            yield card


def parse_cards(cards: CardsLike) -> tuple[Card, ...]:
    """Distinct cards, from text (``"AsKd"``, ``"A♠, 10h"``) or an iterable of ints or names."""
    if isinstance(cards, str):
        items: Iterator[Card] = _read(cards)
    else:
        try:
            items = map(Card, cards)
        except TypeError:
            raise TypeError(f"cards are text or an iterable, not {show(cards)}") from None
    found: dict[Card, None] = {}
    for card in items:  # an endless iterable soon repeats a card
        if card in found:
            raise DuplicateCardError(f"{card} is given twice")
        found[card] = None
    return tuple(found)


def format_cards(cards: CardsLike, sep: str = " ") -> str:
    """The cards as text that ``parse_cards`` reads back."""
    return instance("sep", sep, str).join([NAMES[card] for card in parse_cards(cards)])


def exactly(name: str, cards: CardsLike, least: int, most: int | None = None) -> tuple[Card, ...]:
    """``parse_cards``, for a place that takes ``least`` cards, or ``least`` to ``most``."""
    found = parse_cards(cards)
    if not least <= len(found) <= (least if most is None else most):
        wanted = least if most is None else f"{least} to {most}"
        given = f" ({format_cards(found)})" if found else ""
        raise CardError(f"{name} must be {wanted} cards, not {len(found)}{given}")
    return found


def mask_of(*groups: Iterable[int]) -> int:
    """The mask of parsed cards. A card that is in two of the groups raises."""
    mask = 0
    for group in groups:
        for card in group:
            if mask & BITS[card]:
                raise DuplicateCardError(f"{NAMES[card]} is given twice")
            mask |= BITS[card]
    return mask


def cards_of(mask: int) -> tuple[Card, ...]:
    """The cards of a mask, highest first."""
    return tuple([card for card in reversed(CARDS) if mask & BITS[card]])


def refuse_row(number: int, cards: Iterable[int]) -> NoReturn:
    """Raises for the row of cards that a kernel stopped at."""
    try:
        parse_cards(cards)
    except CardError as error:
        raise type(error)(f"row {number}: {error}") from None
    raise PokerError(f"row {number} was changed while it was being read")
