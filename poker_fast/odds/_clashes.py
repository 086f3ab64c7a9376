"""Chooses the error for a refused job: its ranges may be impossible to deal together."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from itertools import accumulate
from operator import or_
from typing import NoReturn

from poker_fast._binding import equity as core
from poker_fast.cards import mask_of
from poker_fast.errors import PokerError
from poker_fast.odds._notation import RangeError

_SEARCH_STEPS = 300_000
_RANKS = [mask_of(range(4 * rank, 4 * rank + 4)) for rank in range(13)]
_SUITS = [mask_of(range(suit, 52, 4)) for suit in range(4)]


def _short_of_cards(ranges: Sequence[tuple[int, ...]]) -> bool:
    """Returns whether the ranges need more cards of some kind than they name between them.

    This is the pigeonhole principle, tried on each rank, each suit, and the cards of the narrowest
    ranges taken together. Each range is a tuple of masks.
    """
    *narrowest, named = accumulate((reduce(or_, masks) for masks in ranges), or_)
    for kind in {*_RANKS, *_SUITS, *narrowest, named}:
        least = {masks: min((mask & kind).bit_count() for mask in masks) for masks in set(ranges)}
        if sum(map(least.__getitem__, ranges)) > (kind & named).bit_count():
            return True
    return False


def _search_fails(ranges: Sequence[tuple[int, ...]]) -> bool:
    """Returns whether a short backtracking search proves that no lineup can be dealt."""
    tried: set[int] = set()
    steps = _SEARCH_STEPS

    def may_seat(seat: int, used: int) -> bool:
        nonlocal steps
        if seat == len(ranges) or steps < 0:
            return True
        if used in tried:
            return False
        tried.add(used)
        steps -= len(ranges[seat])
        return any(may_seat(seat + 1, used | mask) for mask in ranges[seat] if not mask & used)

    return not may_seat(0, 0)


def refuse_clash() -> NoReturn:
    """Raises for ranges that are known to have no deal."""
    raise RangeError("these ranges cannot be dealt together: some card is always needed twice")


def refuse(job: core.Job, error: PokerError) -> NoReturn:
    """Raises ``RangeError`` if the job provably has no deal, and otherwise raises ``error``."""
    given = sorted(filter(None, job.ranges), key=len)  # any hand can always be dealt last
    masks = {hands: tuple([mask_of(h) for h, _ in core.unpack(hands)]) for hands in set(given)}
    ranges = [masks[hands] for hands in given]
    if ranges and (_short_of_cards(ranges) or _search_fails(ranges)):
        refuse_clash()
    raise error
