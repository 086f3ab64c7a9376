"""NumPy arrays of Pineapple OFC boards into the core."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from poker_fast._binding.arrays import room, view
from poker_fast._binding.core import backend, lib
from poker_fast._binding.ofc import rules_pointer
from poker_fast._support.columns import Arrays


def score(rules: bytes, games: Arrays, out: NDArray[np.int64], *, plain: bool = False) -> int:
    """Returns the games finished: all, or the index of the first bad one."""
    backend()
    cards, scorer = view(games), lib.pf_ofc_score_plain if plain else lib.pf_ofc_score
    points = room(out, np.int64, cards.rows * (cards.width // lib.PF_OFC_BOARD_CARDS))
    return int(scorer(rules_pointer(rules), cards, points))


def judge(
    rules: bytes,
    boards: Arrays,
    fouled: NDArray[np.bool_],
    royalties: NDArray[np.int64],
    earned: NDArray[np.uint8],
) -> int:
    """Fills in each board's foul, royalties and Fantasyland cards. Returns the boards finished."""
    backend()
    cards = view(boards)
    results = (fouled.view(np.uint8), np.uint8), (royalties, np.int64), (earned, np.uint8)
    pointers = [room(out, dtype, cards.rows) for out, dtype in results]
    return int(lib.pf_ofc_judge(rules_pointer(rules), cards, *pointers))
