"""Converts a player's hand or range, however it is given, into weighted hands for the core."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import comb, gcd
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

from poker_fast._binding.equity import MOST_HANDS, pack, pack_two, read_plain_range
from poker_fast._support.checks import check_choice, check_list, short_repr
from poker_fast.cards import (
    BITS,
    CARDS,
    MAX_TEXT,
    NAMES,
    Card,
    CardsLike,
    exactly,
    format_cards,
    mask_of,
    parse_cards,
)
from poker_fast.odds._best_hands import Hand, in_every_suit
from poker_fast.odds._best_hands import classes_in_order as classes_in_order
from poker_fast.odds._notation import RangeError as RangeError
from poker_fast.odds._notation import hands_of
from poker_fast.odds._text import WHOLE, RangeReader, Term, one_hand, scaled

RangeLike: TypeAlias = "CardsLike | Mapping[Any, float]"

HOLE_CARDS = {"holdem": 2, "pineapple": 3}
_ALL_PAIRS = comb(52, 2)
_NUMBERS = {name: number for number, name in enumerate(NAMES)}


class Range(NamedTuple):
    """A player's possible hands, as the core takes them.

    Attributes:
        cards: The number of cards in each hand.
        hands: The packed hands, with weights in lowest terms. Empty bytes stand for ``random``.
        heaviest: The greatest of those weights.
        known: The mask of the hand if there is just one, and otherwise 0.
    """

    cards: int
    hands: bytes  # none stands for every hand, each as likely as the others
    heaviest: int = 1
    known: int = 0  # the mask of its hand, if it has just one


def _entries(weights: Mapping[Any, Any], reader: RangeReader) -> Iterator[Term]:
    for key, weight in check_list("entries in a range", weights.items(), MOST_HANDS):
        if isinstance(weight, bool) or not isinstance(weight, Real):
            raise TypeError(
                f"the weight of {short_repr(key)} must be a number, not {short_repr(weight)}"
            )
        parts = scaled(weight, weight)  # type: ignore[arg-type]
        if isinstance(key, str):
            yield from reader.terms(key, parts)
        else:
            yield {tuple(sorted(exactly("a hand", key, 2, 3), reverse=True))}, parts


def _last_weights(given: RangeLike, reader: RangeReader) -> dict[Hand, int]:
    """Returns each hand that is named, with the last weight that it was given."""
    if isinstance(given, str):
        terms = reader.terms(given)
    else:
        terms = _entries(given if isinstance(given, Mapping) else {parse_cards(given): 1}, reader)
    weights: dict[Hand, int] = {}
    for hands, weight in terms:
        weights.update(dict.fromkeys(hands, weight))
    return weights


def _ambiguity(given: RangeLike, size: int, reader: RangeReader, read: dict[Hand, int]) -> str:
    """Returns a message if the range that ``reader`` has ``read`` is ambiguous, or else ``""``."""
    if reader.ambiguities:
        return reader.ambiguities[0]
    if not reader.connectors:
        return ""
    other = _last_weights(given, RangeReader(size, rising=True))
    differing = {hand for hand in read | other if read.get(hand, 0) != other.get(hand, 0)}
    if not differing:
        return ""
    typed, (alone, run) = min(
        reader.connectors.items(), key=lambda item: differing.isdisjoint(hands_of(item[1][1], size))
    )
    return (
        f"{short_repr(typed)} is ambiguous: write {alone} for that hand alone, "
        f"or {run} for the connectors above it too"
    )


def _weigh(given: RangeLike, size: int) -> dict[Hand, int]:
    """Returns the hands whose weight is not 0, highest first. An ambiguous range is refused."""
    reader = RangeReader(size)
    weights = _last_weights(given, reader)
    if ambiguity := _ambiguity(given, size, reader, weights):
        raise RangeError(ambiguity)
    sizes = set(map(len, weights))
    if 3 in sizes and size == 2:
        raise RangeError(
            f"{short_repr(given)} has three cards to a hand, which needs the game pineapple"
        )
    if len(sizes) > 1:
        raise RangeError(f"{short_repr(given)} mixes hands of two cards with hands of three")
    live = {hand: weights[hand] for hand in sorted(weights, reverse=True) if weights[hand]}
    if not live:
        raise RangeError(f"the range {short_repr(given)} is empty")
    return live


def known_hand(hand: Hand) -> Range:
    """Returns the range that holds just this hand."""
    return Range(len(hand), pack([(hand, 1)]), 1, mask_of(hand))


def from_weights(weights: Mapping[Hand, int]) -> Range:
    """Returns the range of these hands, which must all have the same number of cards."""
    first, unit = next(iter(weights)), gcd(*weights.values())
    heaviest = max(weights.values()) // unit
    if len(weights) == 1:
        return known_hand(first)
    if heaviest == 1 and len(weights) == comb(52, len(first)):
        return Range(len(first), b"")
    return Range(len(first), pack((h, weight // unit) for h, weight in weights.items()), heaviest)


def _read(given: RangeLike, size: int) -> Range:
    if isinstance(given, str):
        if given == "random":
            return Range(size, b"")
        hand = one_hand(given)
    elif isinstance(given, Mapping):
        hand = None
    else:
        given = hand = tuple(sorted(parse_cards(given), reverse=True))
    if hand and 2 <= len(hand) <= size:
        return known_hand(hand)
    return from_weights(_weigh(given, size))


@lru_cache(maxsize=128)
def _read_text(text: str, size: int) -> Range:
    """Does what ``_read`` does, with fast paths for a plain two-card hand and the usual range."""
    if len(text) == 4:
        first, second = _NUMBERS.get(text[:2]), _NUMBERS.get(text[2:])
        if first is not None and second is not None and first != second:
            hand = pack_two(first, second) if first > second else pack_two(second, first)
            return Range(2, hand, 1, BITS[first] | BITS[second])
    hands = read_plain_range(text)
    if 1 < len(hands) // 4 < _ALL_PAIRS:  # one hand and every hand have forms of their own
        return Range(2, hands)
    return _read(text, size)


def read_range(given: RangeLike | Range, size: int) -> Range:
    """Returns a ``Range`` for a game that deals ``size`` cards. A ``Range`` passes unchanged."""
    if isinstance(given, str) and len(given) <= MAX_TEXT:
        return _read_text(given, size)
    return given if isinstance(given, Range) else _read(given, size)


def parse_range(hands: RangeLike, game: str = "holdem") -> dict[tuple[Card, ...], float]:
    """Returns the hands of a range, highest first, as a dict from cards to weights.

    Args:
        hands: Text such as ``"QQ+,AKs:0.5"``, or a mapping from hands or terms to weights. The
            result is such a mapping, so ``equity`` accepts it.
        game: ``"holdem"``, or ``"pineapple"`` for hands of three cards.

    Raises:
        RangeError: The range is unreadable, ambiguous or empty.
        LimitError: The range is too long.

    Example:
        >>> from poker_fast.odds import parse_range
        >>> len(parse_range("QQ+,AKs")), len(parse_range("AA*", "pineapple"))
        (22, 292)
    """
    weights = _weigh(hands, HOLE_CARDS[check_choice("game", game, HOLE_CARDS)])
    return {tuple([CARDS[card] for card in hand]): weights[hand] / WHOLE for hand in weights}


def _written_out(weights: dict[Hand, int]) -> str:
    """Returns a range as text, with a term for each hand or each whole class of two cards."""
    terms: dict[str, int] = {}
    for hand in sorted(filter(weights.get, weights), reverse=True):
        name = format_cards(hand, "")
        if len(hand) == 2 and all(weights.get(h) == weights[hand] for h in in_every_suit(hand)):
            suiting = "" if name[0] == name[2] else "s" if name[1] == name[3] else "o"
            name = name[::2] + suiting
        terms[name] = weights[hand]
    return ", ".join(
        t if parts == WHOLE else f"{t}:{parts / WHOLE:g}" for t, parts in terms.items()
    )


def stored_range(text: str, game: str) -> str:
    """Returns a stored range as unambiguous text that keeps the meaning it was stored with.

    Release 0.1 stored ambiguous text as it was typed, and read it as ``RangeReader`` does.
    """
    size = HOLE_CARDS[game]
    reader = RangeReader(size)
    weights = _last_weights(text, reader)
    return _written_out(weights) if _ambiguity(text, size, reader, weights) else text


def names_three_cards(text: str) -> bool:
    """Returns whether a range begins with a hand that only Pineapple deals."""
    hands = next(RangeReader(2).terms(text), ((), 0))[0]
    return any(len(hand) == 3 for hand in hands)
