"""A player's hand or range, however it is given, as weighted hands for the core."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import comb, gcd
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

from poker_fast._binding.equity import MOST_HANDS, pack
from poker_fast._support.checks import at_most, one_of, show, warn
from poker_fast.cards import CARDS, MAX_TEXT, Card, CardsLike, exactly, mask_of, parse_cards
from poker_fast.odds._best_hands import Hand
from poker_fast.odds._notation import RangeError as RangeError
from poker_fast.odds._text import WHOLE, RangeReader, Term, one_hand, scaled

RangeLike: TypeAlias = "CardsLike | Mapping[Any, float]"
Doubts: TypeAlias = tuple[str, ...]  # warnings, given each time that the range is read

HOLE_CARDS = {"holdem": 2, "pineapple": 3}


class Range(NamedTuple):
    """Hands of ``cards`` cards each, packed with their weights in lowest terms."""

    cards: int
    hands: bytes  # none stands for every hand, each as likely as the others
    heaviest: int = 1
    known: int = 0  # the mask of its hand, if it has just one


def _entries(weights: Mapping[Any, Any], reader: RangeReader) -> Iterator[Term]:
    for key, weight in at_most("entries in a range", weights.items(), MOST_HANDS):
        if isinstance(weight, bool) or not isinstance(weight, Real):
            raise TypeError(f"the weight of {show(key)} must be a number, not {show(weight)}")
        parts = scaled(weight, weight)  # type: ignore[arg-type]
        if isinstance(key, str):
            yield from reader.terms(key, parts)
        else:
            yield {tuple(sorted(exactly("a hand", key, 2, 3), reverse=True))}, parts


def _weigh(given: RangeLike, size: int) -> tuple[dict[Hand, int], Doubts]:
    """Each hand with the last weight that it was given, if that is not 0."""
    reader = RangeReader(size)
    if isinstance(given, str):
        terms = reader.terms(given)
    else:
        terms = _entries(given if isinstance(given, Mapping) else {parse_cards(given): 1}, reader)
    weights: dict[Hand, int] = {}
    for hands, weight in terms:
        weights.update(dict.fromkeys(hands, weight))
    sizes = set(map(len, weights))
    if 3 in sizes and size == 2:
        raise RangeError(f"{show(given)} has three cards to a hand, which needs the game pineapple")
    if len(sizes) > 1:
        raise RangeError(f"{show(given)} mixes hands of two cards with hands of three")
    live = {hand: weights[hand] for hand in sorted(weights, reverse=True) if weights[hand]}
    if not live:
        raise RangeError(f"the range {show(given)} is empty")
    return live, tuple(reader.doubts.values())


def known_hand(hand: Hand) -> Range:
    """The range of one hand."""
    return Range(len(hand), pack([(hand, 1)]), 1, mask_of(hand))


def from_weights(weights: Mapping[Hand, int]) -> Range:
    """The range of some hands of one size."""
    first, unit = next(iter(weights)), gcd(*weights.values())
    heaviest = max(weights.values()) // unit
    if len(weights) == 1:
        return known_hand(first)
    if heaviest == 1 and len(weights) == comb(52, len(first)):
        return Range(len(first), b"")
    return Range(len(first), pack((h, weight // unit) for h, weight in weights.items()), heaviest)


def _read(given: RangeLike, size: int) -> tuple[Range, Doubts]:
    if isinstance(given, str):
        if given == "random":
            return Range(size, b""), ()
        hand = one_hand(given)
    elif isinstance(given, Mapping):
        hand = None
    else:
        given = hand = tuple(sorted(parse_cards(given), reverse=True))
    if hand and 2 <= len(hand) <= size:
        return known_hand(hand), ()
    weights, doubts = _weigh(given, size)
    return from_weights(weights), doubts


@lru_cache(maxsize=128)
def _read_text(text: str, size: int) -> tuple[Range, Doubts]:
    return _read(text, size)


def read_range(given: RangeLike | Range, size: int) -> Range:
    """A range for a game that deals ``size`` cards. One that has been read already passes."""
    if isinstance(given, Range):
        return given
    if isinstance(given, str) and len(given) <= MAX_TEXT:
        found, doubts = _read_text(given, size)
    else:
        found, doubts = _read(given, size)
    for doubt in doubts:
        warn(doubt)
    return found


def parse_range(hands: RangeLike, game: str = "holdem") -> dict[tuple[Card, ...], float]:
    """Each hand of a range, highest first, with its weight. ``equity`` takes the result too."""
    weights, doubts = _weigh(hands, HOLE_CARDS[one_of("game", game, HOLE_CARDS)])
    for doubt in doubts:
        warn(doubt)
    return {tuple([CARDS[card] for card in hand]): weights[hand] / WHOLE for hand in weights}


def names_three_cards(text: str) -> bool:
    """Whether a range begins with a hand that only Pineapple deals."""
    hands = next(RangeReader(2).terms(text), ((), 0))[0]
    return any(len(hand) == 3 for hand in hands)
