"""Names the made hand and the draw that two hole cards have on a board, in players' words."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from poker_fast.cards import CARDS, Card
from poker_fast.values import Category, evaluate

MADE_HANDS = (
    *("straight flush", "quads", "full house", "flush", "straight", "set", "trips", "two pair"),
    *("overpair", "top pair", "second pair", "weak pair", "ace high", "no made hand"),
)
DRAWS = (
    "combo draw",
    "flush draw",
    "open-ended draw",
    "gutshot",
    "backdoor flush draw",
    "no draw",
)

_ACE = 12
_STRAIGHTS = [{(low + step) % 13 for step in range(5)} for low in range(-1, 9)]
_FIVE_CARD_HANDS = {
    Category.ROYAL_FLUSH: "straight flush",
    Category.STRAIGHT_FLUSH: "straight flush",
    Category.FOUR_OF_A_KIND: "quads",
    Category.FULL_HOUSE: "full house",
    Category.FLUSH: "flush",
    Category.STRAIGHT: "straight",
}


def _pair_class(rank: int, ranks: Sequence[int]) -> str:
    higher = len({other for other in ranks if other > rank})
    if higher == 0:
        return "top pair" if rank in ranks else "overpair"
    return "second pair" if higher == 1 else "weak pair"


def made_hand(hole: Sequence[Card], board: Sequence[Card]) -> str:
    """Returns one of ``MADE_HANDS``. What the board has by itself does not count."""
    value, ranks = evaluate([*hole, *board]), [card.rank for card in board]
    low, high = sorted(card.rank for card in hole)
    unpaired = "ace high" if high == _ACE else "no made hand"
    if len(board) == 5 and value == evaluate(board):
        return "no made hand"
    if max(map(ranks.count, ranks)) == 4:
        return unpaired
    if value.category in _FIVE_CARD_HANDS:
        return _FIVE_CARD_HANDS[value.category]
    if low == high:
        return "set" if low in ranks else _pair_class(low, ranks)
    matched = [rank for rank in (high, low) if rank in ranks]
    if not matched:
        return unpaired
    if value.category == Category.THREE_OF_A_KIND:
        return "trips"
    is_counterfeited = any(ranks.count(rank) > 1 and rank > low for rank in ranks)
    if len(matched) == 2 and not is_counterfeited:
        return "two pair"
    return _pair_class(matched[0], ranks)


def _straight_outs(ranks: set[int]) -> set[int]:
    """Returns the ranks that would each complete a straight."""
    return {min(missing) for run in _STRAIGHTS if len(missing := run - ranks) == 1}


def draw(hole: Sequence[Card], board: Sequence[Card]) -> str:
    """Returns one of ``DRAWS``. A double gutshot is open-ended, and a draw must use a hole card."""
    category = evaluate([*hole, *board]).category
    if len(board) == 5 or category >= Category.FLUSH:
        return "no draw"
    suits = [card.suit for card in (*hole, *board)]
    suited = max(suits.count(card.suit) for card in hole)
    on_board = {card.rank for card in board}
    outs = _straight_outs(on_board | {card.rank for card in hole}) - _straight_outs(on_board)
    if category == Category.STRAIGHT:
        outs.clear()
    if suited == 4:
        return "combo draw" if outs else "flush draw"
    if outs:
        return "open-ended draw" if len(outs) > 1 else "gutshot"
    return "backdoor flush draw" if suited == len(board) == 3 else "no draw"


@lru_cache(maxsize=64)
def classes_on(board: tuple[Card, ...]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Returns two 52 x 52 tables of each two hole cards' index in ``MADE_HANDS`` and ``DRAWS``."""
    made, draws = np.zeros((2, len(CARDS), len(CARDS)), np.intp)
    for hole in combinations([card for card in CARDS if card not in board], 2):
        made[hole] = made[hole[::-1]] = MADE_HANDS.index(made_hand(hole, board))
        draws[hole] = draws[hole[::-1]] = DRAWS.index(draw(hole, board))
    return made, draws
