"""Converts cards between ints, text and bit masks."""

from __future__ import annotations

from itertools import islice, repeat
from operator import index

from poker_fast._support.checks import check_type, short_repr
from poker_fast.errors import CardError, DuplicateCardError, LimitError, PokerError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, NoReturn, SupportsIndex, TypeAlias

CardsLike: TypeAlias = "str | Iterable[SupportsIndex | str]"

RANKS = "23456789TJQKA"
SUITS = "cdhs"
MAX_TEXT = 1024


class Card(int):
    """A playing card, which is the int ``4 * rank + suit`` and prints as its name.

    ``Card("As")`` and ``Card(51)`` are the same card. Other text or numbers raise ``CardError``.
    """

    __slots__ = ()

    def __new__(cls, card: SupportsIndex | str) -> Card:
        if type(card) is int and 0 <= card < 52:
            return CARDS[card]
        if isinstance(card, str):
            found = _BY_NAME.get(card)
            if found is not None:
                return found
            cards = parse_cards(card)
            if len(cards) != 1:
                raise CardError(f"{short_repr(card)} is {len(cards)} cards, not one")
            return cards[0]
        if isinstance(card, bool) or not hasattr(card, "__index__"):
            raise TypeError(f"a card is an int or text such as 'As', not {short_repr(card)}")
        number = index(card)
        if not 0 <= number < 52:
            if isinstance(card, Joker):
                refuse_joker(card)
            raise CardError(f"{short_repr(number)} is not a card: cards are numbered 0 to 51")
        return CARDS[number]

    @property
    def rank(self) -> int:
        """Returns the rank, from 0 for a deuce to 12 for an ace."""
        return self >> 2

    @property
    def suit(self) -> int:
        """Returns the suit: 0 for clubs, 1 for diamonds, 2 for hearts and 3 for spades."""
        return self & 3

    def __str__(self) -> str:
        return ALL_NAMES[self]

    def __repr__(self) -> str:
        return f"{type(self).__name__}('{ALL_NAMES[self]}')"


class Joker(Card):
    """One of OFC's jokers, X1 and X2. They are numbered 52 and 53, and their ``rank`` is 13.

    In text, ``JK`` or ``Joker`` stands for the first joker that is not named beside it.
    """

    __slots__ = ()

    def __new__(cls, card: SupportsIndex | str) -> Joker:
        found = card_or_joker(card, len(JOKERS))
        if not isinstance(found, Joker):
            raise CardError(f"{found} is not a joker")
        return found


CARDS = tuple(int.__new__(Card, number) for number in range(52))
NAMES = tuple(rank + suit for rank in RANKS for suit in SUITS)
BITS = tuple(1 << 16 * (card & 3) + 12 - (card >> 2) for card in range(52))
# The same with the jokers, whose bits no function outside OFC may be given.
JOKERS = tuple(int.__new__(Joker, number) for number in (52, 53))
ALL_CARDS, ALL_NAMES, ALL_BITS = (*CARDS, *JOKERS), (*NAMES, "X1", "X2"), (*BITS, 1 << 15, 1 << 31)

_BY_NAME = dict(zip(NAMES, CARDS, strict=True))
_BY_LOWER_NAME = {name.lower(): card for name, card in _BY_NAME.items()}
_WITH_JOKERS = {name.lower(): card for name, card in zip(ALL_NAMES, ALL_CARDS, strict=True)}
_SEPARATORS = ",;|[](){}'\"-"
_INVISIBLE = "\ufe0e\ufe0f\ufeff\u200b"  # emoji selectors, a BOM, a zero-width space
_TIDY = str.maketrans("♣♦♥♠♧♢♡♤" + _SEPARATORS, SUITS * 2 + " " * len(_SEPARATORS), _INVISIBLE)


def refuse_joker(joker: Card) -> NoReturn:
    """Raises the ``CardError`` for a joker in a game that deals none."""
    raise CardError(f"{joker} is a joker, which only OFC deals, under rules with jokers")


def _read(text: str, known: dict[str, Card] = _BY_LOWER_NAME) -> Iterator[Card]:
    """Yields the cards of a text. ``known`` maps the lower-case names that are allowed."""
    if len(text) > MAX_TEXT:
        raise LimitError(
            f"{short_repr(text)} is too long for cards: the most is {MAX_TEXT} characters"
        )
    for word in text.translate(_TIDY).split():
        plain = word.lower().replace("10", "t")
        for start in range(0, len(plain), 2):
            card = known.get(plain[start : start + 2])
            if card is None:
                if joker := _WITH_JOKERS.get(plain[start : start + 2]):
                    refuse_joker(joker)
                if plain.startswith("joker", start):
                    refuse_joker(JOKERS[0])
                at = 0
                for _ in range(start):  # find the same place in the text as it was typed
                    at += 2 if word.startswith("10", at) else 1
                bad = word[at : at + (3 if word.startswith("10", at) else 2)]
                where = "" if bad == text else f" in {short_repr(text)}"
                raise CardError(
                    f"{short_repr(bad)}{where} is not a card: "
                    "write a rank (2-9, T or 10, J, Q, K, A) and a suit (c, d, h, s)"
                )
            yield card


def parse_cards(cards: CardsLike) -> tuple[Card, ...]:
    """Returns the cards that are given as text, or as an iterable of ints or names.

    Text may be in upper or lower case, with or without separators. A ten is ``T`` or ``10``, and a
    suit is a letter or a symbol.

    Raises:
        CardError: Something is not a card.
        DuplicateCardError: A card is given twice.
        LimitError: The text is longer than 1,024 characters.

    Example:
        >>> import poker_fast as pf
        >>> pf.parse_cards("A♠, kd 10h")
        (Card('As'), Card('Kd'), Card('Th'))
    """
    return _distinct(_read(cards) if isinstance(cards, str) else map(Card, _each(cards)))


def _each(cards: Iterable[SupportsIndex | str]) -> Iterator[SupportsIndex | str]:
    try:
        return iter(cards)
    except TypeError:
        raise TypeError(f"cards are text or an iterable, not {short_repr(cards)}") from None


def _distinct(items: Iterator[Card]) -> tuple[Card, ...]:
    found: dict[Card, None] = {}
    for card in items:  # an endless iterable soon repeats a card
        if card in found:
            raise DuplicateCardError(f"{card} is given twice")
        found[card] = None
    return tuple(found)


def card_or_joker(card: SupportsIndex | str, numbered: int = 0) -> Card:
    """Returns a ``Card``, or a joker that is given as a ``Joker`` or by name.

    The first ``numbered`` jokers may also be given as plain ints, from 52.
    """
    try:
        return Card(card)
    except CardError:
        if isinstance(card, str):
            found = _WITH_JOKERS.get(name_jokers(card)[0].strip().lower())
        else:
            found = card if isinstance(card, Joker) else _numbered_joker(index(card), numbered)
        if found is None:
            raise
        return found


def _numbered_joker(number: int, jokers: int) -> Card | None:
    return ALL_CARDS[number] if 52 <= number < 52 + jokers else None


def _has_unnamed_joker(item: object) -> bool:
    if not isinstance(item, str) or len(item) > MAX_TEXT:
        return False
    plain = item.lower()
    return "jk" in plain or "joker" in plain


def name_jokers(*groups: Any, held: Iterable[Card] = ()) -> tuple[Any, ...]:
    """Returns the groups with X1 or X2 in the place of each ``JK`` or ``Joker``.

    The groups belong to one deal, so each such word takes a joker that no group names, and those
    ``held`` come first. A group is text, or a list or tuple of cards. Any other is left as it is.
    """
    items = [
        item for group in groups for item in (group if type(group) in (list, tuple) else [group])
    ]
    if not any(map(_has_unnamed_joker, items)):
        return groups
    import re

    named = " ".join([str(item) for item in items if isinstance(item, str | Joker)]).upper()
    free = [joker for joker in dict.fromkeys((*held, *JOKERS)) if isinstance(joker, Joker)]
    names = [str(joker) for joker in free if str(joker) not in named]

    def next_name(word: re.Match[str]) -> str:
        if not names:
            raise CardError(f"{short_repr(word[0])} is a joker too many: a deck has two at most")
        return names.pop(0)

    def renamed(item: Any) -> Any:
        return re.sub("(?i)joker|jk", next_name, item) if _has_unnamed_joker(item) else item

    return tuple(
        list(map(renamed, group)) if type(group) in (list, tuple) else renamed(group)
        for group in groups
    )


def parse_with_jokers(cards: CardsLike, numbered: int = 0) -> tuple[Card, ...]:
    """Returns the cards as ``parse_cards`` does, but accepts jokers as ``card_or_joker`` does."""
    if isinstance(cards, str):
        return _distinct(_read(name_jokers(cards)[0], _WITH_JOKERS))
    if type(cards) in (tuple, list):  # which can be read twice: most hold no joker
        try:
            return _distinct(map(Card, cards))
        except CardError:
            pass
    # One more than a deck must repeat a card, so an endless iterable is refused.
    (listed,) = name_jokers(list(islice(_each(cards), len(ALL_CARDS) + 1)))
    return _distinct(map(card_or_joker, listed, repeat(numbered)))


def format_cards(cards: CardsLike, sep: str = " ") -> str:
    """Returns the cards' names, joined by ``sep``. OFC's jokers are written X1 and X2.

    A bad or repeated card raises ``CardError``.
    """
    return check_type("sep", sep, str).join([ALL_NAMES[card] for card in parse_with_jokers(cards)])


def exactly(name: str, cards: CardsLike, least: int, most: int | None = None) -> tuple[Card, ...]:
    """Parses exactly ``least`` cards, or ``least`` to ``most``, or else raises ``CardError``."""
    return sized(name, parse_cards(cards), least, most)


def sized(name: str, found: tuple[Card, ...], least: int, most: int | None) -> tuple[Card, ...]:
    """Checks the number of cards as ``exactly`` does, for cards that are already parsed."""
    if not least <= len(found) <= (least if most is None else most):
        wanted = least if most is None else f"{least} to {most}"
        given = f" ({format_cards(found)})" if found else ""
        raise CardError(f"{name} must be {wanted} cards, not {len(found)}{given}")
    return found


def mask_of(*groups: Iterable[int]) -> int:
    """Returns the bit mask of parsed cards. A repeated card raises ``DuplicateCardError``."""
    mask = 0
    for group in groups:
        for card in group:
            if mask & ALL_BITS[card]:
                raise DuplicateCardError(f"{ALL_NAMES[card]} is given twice")
            mask |= ALL_BITS[card]
    return mask


def cards_of(mask: int) -> tuple[Card, ...]:
    """Returns the cards of a mask, highest first."""
    return tuple([card for card in reversed(CARDS) if mask & BITS[card]])


def refuse_row(number: int, cards: Iterable[int], jokers: int = 0) -> NoReturn:
    """Raises the error for the row at which a kernel stopped, by parsing that row again."""
    try:
        parse_with_jokers(cards, jokers)
    except CardError as error:
        raise type(error)(f"row {number}: {error}") from None
    raise PokerError(f"row {number} was changed while it was being read")
