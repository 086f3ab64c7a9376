"""Expands one term of a range, such as ``QQ+``, ``A5s-A2s`` or ``AKs*``, into its hands."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import permutations

from poker_fast._support.checks import short_repr
from poker_fast.cards import RANKS, SUITS
from poker_fast.errors import PokerError
from poker_fast.odds._best_hands import Hand, best_hands

_RANK = "[2-9tjqka]"
_PLACE = "[2-9tjqkax]"
_BY_RANK = re.compile(f"({_PLACE}{{2,3}})([so]?)")
_BY_CARD = re.compile(f"(?:{_PLACE}[cdhs]|x){{2,3}}")
_RUN = re.compile(f"({_RANK}{_PLACE})([so]?)(?:(\\+)|-({_RANK}{{2}})([so]?))?({_PLACE})?")
_CARD = f"({_RANK})([cdhs])"
_RUN_OF_CARDS = re.compile(f"{_CARD}{_CARD}(?:\\+|-{_CARD}{_CARD})({_PLACE})?")
_CONNECTOR_UP = re.compile(f"({_RANK})([cdhs]?)({_RANK})([cdhs]?)(o?)\\+({_PLACE}?)")
_SUIT_LETTERS = re.compile(r"([2-9tjqka*])([wxyz]?)" * 2 + r"(?:([2-9tjqka*])([wxyz]?))?")
_LETTERED_TWO = re.compile(f"({_RANK})([wxyz])({_RANK})([wxyz])")
_PERCENT = r"([0-9]{1,3}(?:\.[0-9]{1,6})?|\.[0-9]{1,6})"
_BEST = re.compile(f"(?:{_PERCENT}%?-)?{_PERCENT}%")
_RANK_OF = {name: rank for rank, name in enumerate(RANKS.lower())}
_ACE = 12


class RangeError(PokerError):
    """Raised for a range that is unreadable, ambiguous or empty, or cannot be dealt."""


def _cards(rank: str, suit: str = "") -> range:
    cards = range(52) if rank == "x" else range(4 * _RANK_OF[rank], 4 * _RANK_OF[rank] + 4)
    return cards[SUITS.index(suit) :: 4] if suit else cards


def _with_third(hands: set[Hand], cards: range) -> set[Hand]:
    return {
        (c, a, b) if c > a else (a, c, b) if c > b else (a, b, c)
        for a, b in hands
        for c in cards
        if a != c != b
    }


def _fill(places: Sequence[range], suiting: str = "") -> set[Hand]:
    """Returns the hands that take one card from each place.

    If ``suiting`` is ``"s"`` the cards share a suit, and if it is ``"o"`` no two of them do.
    """
    hands: set[Hand] = {
        (a, b) if a > b else (b, a)
        for a in places[0]
        for b in places[1]
        if a != b and (not suiting or (a & 3 == b & 3) == (suiting == "s"))
    }
    if len(places) == 2:
        return hands
    hands = _with_third(hands, places[2])
    suits = 1 if suiting == "s" else 3
    return {h for h in hands if len({card & 3 for card in h}) == suits} if suiting else hands


def _steps(term: str, first: str, last: str | None) -> list[tuple[int, int]]:
    """Returns the pairs of ranks from ``first`` to ``last``, or to the top without a ``last``."""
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
        f"the ends of {short_repr(term)} must be two pairs (99-66), "
        "or share their top card (A5s-A2s) or their gap (T9s-65s)"
    )


def _run(term: str, match: re.Match[str]) -> set[Hand]:
    """Expands a run such as ``QQ+`` or ``A5s-A2s``, with its third card if it has one."""
    first, suiting, upward, last, last_suiting, third = match.groups()
    suiting = suiting or last_suiting or ""  # AK-87s
    if last and suiting != last_suiting:
        raise RangeError(
            f"the ends of {short_repr(term)} must both be suited, both offsuit or neither"
        )
    if not (upward or last):
        hands = _fill([_cards(rank) for rank in first], suiting)
    elif "x" in first:
        raise RangeError(f"{short_repr(term)} has a wild card, so it cannot begin a run of hands")
    else:
        hands = set()
        for ranks in _steps(term, first, last):
            hands |= _fill([range(4 * rank, 4 * rank + 4) for rank in ranks], suiting)
    return _with_third(hands, _cards(third)) if third else hands


def _highest_first(*parts: str) -> tuple[str, str]:
    """Returns the ranks and the suits of two cards that are given as rank, suit, rank, suit."""
    cards = zip(parts[::2], parts[1::2], strict=True)
    high, low = sorted(cards, key=lambda card: (_RANK_OF[card[0]], card[1]), reverse=True)
    return high[0] + low[0], high[1] + low[1]


def _run_of_cards(term: str, match: re.Match[str]) -> set[Hand]:
    """Expands ``9h8h-7h6h`` or ``AhTh+``, in which the ranks move and the suits stay."""
    first, suits = _highest_first(*match.groups()[:4])
    last, last_suits = _highest_first(*match.groups()[4:8]) if match[5] else (None, suits)
    if suits != last_suits:
        raise RangeError(
            f"the ends of {short_repr(term)} must have the same suits, as in 9h8h-7h6h"
        )
    ranks = RANKS.lower()
    hands: set[Hand] = set()
    for high, low in _steps(term, first, last):
        hands |= _fill([_cards(ranks[high], suits[0]), _cards(ranks[low], suits[1])])
    return _with_third(hands, _cards(match[9])) if match[9] else hands


def _by_suit_letters(match: re.Match[str]) -> set[Hand]:
    """Expands ProPokerTools' ``AxKxQy``, in which each letter stands for a different suit."""
    parts = [part for part in match.groups() if part is not None]
    ranks, letters = [rank.replace("*", "x") for rank in parts[::2]], parts[1::2]
    named = sorted(set(letters) - {""})
    hands: set[Hand] = set()
    for suits in permutations(SUITS, len(named)):
        suit_of = dict(zip(named, suits, strict=True))
        places = zip(ranks, letters, strict=True)
        hands |= _fill([_cards(rank, suit_of.get(letter, "")) for rank, letter in places])
    return hands


def _with_suiting(match: re.Match[str]) -> str:
    high, letter, low, other = match.groups()
    return high + low + ("s" if letter == other else "o")


def _best(term: str, match: re.Match[str], size: int) -> set[Hand]:
    start, end = sorted(map(float, match.groups("0")))
    if end > 100:
        raise RangeError(f"{short_repr(term)} is more than all the hands: the most is 100%")
    if not (hands := best_hands(start, end, size)):
        raise RangeError(f"{short_repr(term)} is too narrow to take in any hand")
    return hands


def connector_readings(term: str) -> tuple[str, str] | None:
    """Returns the two terms that a connector with a ``+`` may mean, or ``None`` for any other.

    In some tools only the lower card rises, so ``98s+`` is ``98s``. In others it is ``AKs-98s``.
    """
    match = _CONNECTOR_UP.fullmatch(_plain(term)) if "+" in term else None
    if not match:
        return None
    if match[2]:
        ranks, suits = _highest_first(*match.groups()[:4])
    else:  # an s here says suited, and is not spades
        ranks, suits = _highest_first(match[1], "", match[3], "")[0], match[4] + match[5]
    high, low = map(_RANK_OF.__getitem__, ranks)
    if high - low != 1 or high == _ACE:
        return None
    form = f"{{}}{suits[0]}{{}}{suits[1:]}" if match[2] else f"{{}}{{}}{suits}"
    hand, third = form.format(*ranks.upper()), match[6].upper().replace("X", "*")
    return hand + third, f"{form.format('A', 'K')}-{hand}{third}"


def _plain(term: str) -> str:
    lettered = term.lower().replace("10", "t")
    return _LETTERED_TWO.sub(_with_suiting, lettered).replace("*", "x")


def hands_of(term: str, size: int) -> set[Hand]:
    """Returns the hands of a term that has no weight. ``random`` is any hand of ``size`` cards."""
    if match := _BEST.fullmatch(term):
        return _best(term, match, size)
    plain = "x" * size if term.lower() in ("random", "any", "*") else _plain(term)
    lettered = _SUIT_LETTERS.fullmatch(term.lower().replace("10", "t"))
    if lettered and sum(map(bool, lettered.groups()[1::2])) > 1:
        hands = _by_suit_letters(lettered)
    elif match := _BY_RANK.fullmatch(plain):
        hands = _fill([_cards(rank) for rank in match[1]], match[2])
    elif _BY_CARD.fullmatch(plain):
        hands = _fill([_cards(*place) for place in re.findall("(.)([cdhs]?)", plain)])
    elif match := _RUN.fullmatch(plain):
        hands = _run(term, match)
    elif match := _RUN_OF_CARDS.fullmatch(plain):
        hands = _run_of_cards(term, match)
    else:
        raise RangeError(
            f"{short_repr(term)} is not a hand or a range: "
            "write the like of AhKh, QQ+, AKs, A5s-A2s, KTo+, AKo:0.5, AA*, 15% or random"
        )
    if not hands:
        raise RangeError(f"{short_repr(term)} names no hand that one deck can deal")
    return hands
