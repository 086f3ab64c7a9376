"""One term of a range, such as ``QQ+``, ``A5s-A2s`` or ``AKs*``, as the hands that it names."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import combinations, product

from poker_fast._checks import show
from poker_fast.cards import RANKS, SUITS
from poker_fast.errors import PokerError

Hand = tuple[int, ...]
"""Two or three cards, highest first."""

_RANK = "[2-9tjqka]"
_PLACE = "[2-9tjqkax]"
_BY_RANK = re.compile(f"({_PLACE}{{2,3}})([so]?)")
_BY_CARD = re.compile(f"(?:{_PLACE}[cdhs]|x){{2,3}}")
_RUN = re.compile(f"({_RANK}{_PLACE})([so]?)(?:(\\+)|-({_RANK}{{2}})([so]?))?({_PLACE})?")
_RANK_OF = {name: rank for rank, name in enumerate(RANKS.lower())}
_ACE = 12


class RangeError(PokerError):
    """A range that is unreadable or empty, or ranges that cannot be dealt together."""


def _cards(rank: str, suit: str = "") -> list[int]:
    ranks = range(13) if rank == "x" else [_RANK_OF[rank]]
    suits = [SUITS.index(suit)] if suit else range(4)
    return [4 * each + which for each in ranks for which in suits]


def _fill(places: Sequence[Sequence[int]], suiting: str = "") -> set[Hand]:
    """The hands with a card for each place: of one suit for "s", and no two alike for "o"."""
    size = len(places)
    hands: Iterable[Hand]
    if all(len(place) == 52 for place in places):
        hands = combinations(range(51, -1, -1), size)
    else:
        distinct = (cards for cards in product(*places) if len(set(cards)) == size)
        hands = (tuple(sorted(cards, reverse=True)) for cards in distinct)
    if not suiting:
        return set(hands)
    suits = 1 if suiting == "s" else size
    return {hand for hand in hands if len({card & 3 for card in hand}) == suits}


def _steps(term: str, first: str, last: str | None) -> list[tuple[int, int]]:
    """The pairs of ranks from ``first`` to ``last``, or without one, to the top."""
    high, low = sorted(map(_RANK_OF.__getitem__, first), reverse=True)
    if last is None:
        end = (_ACE, _ACE) if high == low else (high, high - 1)
    else:
        end = max(map(_RANK_OF.__getitem__, last)), min(map(_RANK_OF.__getitem__, last))
    lows = range(min(low, end[1]), max(low, end[1]) + 1)
    if high - low == end[0] - end[1]:
        return [(rank + high - low, rank) for rank in lows]
    if high == end[0] and high not in lows:
        return [(high, rank) for rank in lows]
    raise RangeError(
        f"the ends of {show(term)} must be two pairs (99-66), "
        "or share their top card (A5s-A2s) or their gap (T9s-65s)"
    )


def _run(term: str, match: re.Match[str]) -> set[Hand]:
    first, suiting, upward, last, last_suiting, third = match.groups()
    if last and suiting != last_suiting:
        raise RangeError(f"the ends of {show(term)} must both be suited, both offsuit or neither")
    if not (upward or last):
        hands = _fill([_cards(rank) for rank in first], suiting)
    elif "x" in first:
        raise RangeError(f"{show(term)} has a wild card, so it cannot begin a run of hands")
    else:
        hands = set()
        for ranks in _steps(term, first, last):
            hands |= _fill([range(4 * rank, 4 * rank + 4) for rank in ranks], suiting)
    if not third:
        return hands
    return {
        tuple(sorted((*hand, card), reverse=True))
        for card in _cards(third)
        for hand in hands
        if card not in hand
    }


def hands_of(term: str, size: int) -> set[Hand]:
    """The hands of a term without its weight. ``random`` is any hand of ``size`` cards."""
    plain = term.lower().replace("10", "t").replace("*", "x")
    if plain in ("random", "any"):
        plain = "x" * size
    if match := _BY_RANK.fullmatch(plain):
        hands = _fill([_cards(rank) for rank in match[1]], match[2])
    elif _BY_CARD.fullmatch(plain):
        hands = _fill([_cards(*place) for place in re.findall("(.)([cdhs]?)", plain)])
    elif match := _RUN.fullmatch(plain):
        hands = _run(term, match)
    else:
        raise RangeError(
            f"{show(term)} is not a hand or a range: "
            "write the like of AhKh, QQ+, AKs, A5s-A2s, KTo+, AKo:0.5, AA* or random"
        )
    if not hands:
        raise RangeError(f"{show(term)} names no hand that one deck can deal")
    return hands
