"""A player's hand or range, however it is given, as weighted hands for the core."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from math import comb, gcd
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

from poker_fast._binding.equity import MOST_HANDS, pack
from poker_fast._support.checks import at_most, one_of, show
from poker_fast.cards import CARDS, MAX_TEXT, Card, CardsLike, exactly, mask_of, parse_cards
from poker_fast.errors import CardError, DuplicateCardError, LimitError
from poker_fast.odds._notation import Hand, hands_of
from poker_fast.odds._notation import RangeError as RangeError

RangeLike: TypeAlias = "CardsLike | Mapping[Any, float]"

HOLE_CARDS = {"holdem": 2, "pineapple": 3}
WHOLE = 10_000  # a weight of 1
MAX_RANGE_TEXT = 500_000  # room for every three-card hand, each with its weight
MAX_NAMED = 20 * MOST_HANDS  # hands named by all the terms, so that repeats cannot take minutes

_WEIGHT = re.compile(r"(\d+\.?\d*|\.\d+)(e-?\d+)?(%?)", re.ASCII | re.IGNORECASE)
_TIDY = str.maketrans("♣♦♥♠♧♢♡♤–—−;\n\r", "cdhscdhs---,,,", "[](){}'\"\ufe0e\ufe0f\ufeff\u200b")
_SUIT = re.compile("[cdhsCDHS♣♦♥♠♧♢♡♤]")
_SPACED_MARK = re.compile(" ?([-:]) ?")


class Range(NamedTuple):
    """Hands of ``cards`` cards each, packed with their weights in lowest terms."""

    cards: int
    hands: bytes  # none stands for every hand, each as likely as the others
    heaviest: int = 1
    known: int = 0  # the mask of its hand, if it has just one


def _scaled(weight: float, given: object) -> int:
    if not 0 <= weight <= 1:
        raise RangeError(f"a weight must be from 0 to 1, not {show(given)}")
    return max(round(weight * WHOLE), int(weight > 0))


def _weight(text: str) -> int:
    match = _WEIGHT.fullmatch(text)
    if not match:
        raise RangeError(f"a weight must be a number from 0 to 1, not {show(text)}")
    return _scaled(float(text.rstrip("%")) / (100 if match[3] else 1), text)


def _one_hand(text: str) -> Hand | None:
    """The hand, if the text is nothing but two or three cards."""
    if len(text) > MAX_TEXT or len(_SUIT.findall(text)) not in (2, 3):
        return None
    try:
        return tuple(sorted(parse_cards(text), reverse=True))
    except DuplicateCardError:
        raise
    except CardError:
        return None


def _terms(text: str, size: int) -> Iterator[tuple[Iterable[Hand], int]]:
    if len(text) > MAX_RANGE_TEXT:
        raise LimitError(f"a range is at most {MAX_RANGE_TEXT:,} characters, not {len(text):,}")
    if hand := _one_hand(text):
        yield [hand], WHOLE
        return
    for piece in text.translate(_TIDY).split(","):
        piece = _SPACED_MARK.sub(r"\1", " ".join(piece.split()))
        cards, colon, weight = piece.partition(":")
        if " " not in weight and (hand := _one_hand(cards)):
            yield [hand], _weight(weight) if colon else WHOLE
            continue
        for word in piece.split():
            term, colon, weight = word.partition(":")
            yield hands_of(term, size), _weight(weight) if colon else WHOLE


def _entries(weights: Mapping[Any, Any], size: int) -> Iterator[tuple[Iterable[Hand], int]]:
    for key, weight in at_most("entries in a range", weights.items(), MOST_HANDS):
        if isinstance(weight, bool) or not isinstance(weight, Real):
            raise TypeError(f"the weight of {show(key)} must be a number, not {show(weight)}")
        scaled = _scaled(weight, weight)  # type: ignore[arg-type]
        if not isinstance(key, str):
            yield [tuple(sorted(exactly("a hand", key, 2, 3), reverse=True))], scaled
        elif ":" in key:
            raise RangeError(f"{show(key)} has two weights: its own, and {show(weight)}")
        else:
            yield from ((hands, scaled) for hands, _ in _terms(key, size))


def _weigh(given: RangeLike, size: int) -> dict[Hand, int]:
    """Each hand with the last weight that it was given, if that is not 0."""
    if isinstance(given, str):
        terms = _terms(given, size)
    else:
        terms = _entries(given if isinstance(given, Mapping) else {parse_cards(given): 1}, size)
    weights: dict[Hand, int] = {}
    named = 0
    for hands, weight in terms:
        more = dict.fromkeys(hands, weight)
        weights.update(more)
        named += len(more)
        if named > MAX_NAMED:
            raise LimitError(f"the terms of a range may name {MAX_NAMED:,} hands, repeats included")
    sizes = set(map(len, weights))
    if 3 in sizes and size == 2:
        raise RangeError(f"{show(given)} has three cards to a hand, which needs the game pineapple")
    if len(sizes) > 1:
        raise RangeError(f"{show(given)} mixes hands of two cards with hands of three")
    live = {hand: weights[hand] for hand in sorted(weights, reverse=True) if weights[hand]}
    if not live:
        raise RangeError(f"the range {show(given)} is empty")
    return live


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


def _read(given: RangeLike, size: int) -> Range:
    if isinstance(given, str):
        if given == "random":
            return Range(size, b"")
        hand = _one_hand(given)
    elif isinstance(given, Mapping):
        hand = None
    else:
        given = hand = tuple(sorted(parse_cards(given), reverse=True))
    if hand and 2 <= len(hand) <= size:
        return known_hand(hand)
    return from_weights(_weigh(given, size))


@lru_cache(maxsize=128)
def _read_text(text: str, size: int) -> Range:
    return _read(text, size)


def read_range(given: RangeLike, size: int) -> Range:
    """A range for a game that deals ``size`` cards."""
    if isinstance(given, str) and len(given) <= MAX_TEXT:
        return _read_text(given, size)
    return _read(given, size)


def parse_range(hands: RangeLike, game: str = "holdem") -> dict[tuple[Card, ...], float]:
    """Each hand of a range, highest first, with its weight. ``equity`` takes the result too."""
    weights = _weigh(hands, HOLE_CARDS[one_of("game", game, HOLE_CARDS)])
    return {tuple([CARDS[card] for card in hand]): weights[hand] / WHOLE for hand in weights}


def names_three_cards(text: str) -> bool:
    """Whether a range has a hand that only Pineapple deals."""
    hands = next(_terms(text, 2), ((), 0))[0]
    return any(len(hand) == 3 for hand in hands)
