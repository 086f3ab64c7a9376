"""NumPy arrays of Pineapple OFC boards into the core."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from poker_fast._binding.arrays import pointer
from poker_fast._binding.core import backend, lib
from poker_fast._binding.ofc import rules_pointer


def score(
    rules: bytes, games: NDArray[np.uint8], out: NDArray[np.int64], *, plain: bool = False
) -> int:
    """Returns the games finished: all, or the index of the first bad one."""
    backend()
    n, players, cards = games.shape
    if cards != lib.PF_OFC_BOARD_CARDS or out.shape != (n, players):
        raise TypeError(f"the core cannot score shape {games.shape} into shape {out.shape}")
    scorer = lib.pf_ofc_score_plain if plain else lib.pf_ofc_score
    points = pointer(out, np.int64, write=True)
    return int(scorer(rules_pointer(rules), pointer(games, np.uint8), n, players, points))


def judge(
    rules: bytes, boards: NDArray[np.uint8]
) -> tuple[int, NDArray[np.bool_], NDArray[np.int64], NDArray[np.uint8]]:
    """The boards finished, and for each its foul, its royalties and its Fantasyland cards."""
    n, cards = boards.shape
    if cards != lib.PF_OFC_BOARD_CARDS:
        raise TypeError(f"the core cannot judge shape {boards.shape}")
    fouled, royalties, earned = np.empty(n, np.uint8), np.empty(n, np.int64), np.empty(n, np.uint8)
    outputs = [pointer(out, out.dtype.type, write=True) for out in (fouled, royalties, earned)]
    done = lib.pf_ofc_judge(rules_pointer(rules), pointer(boards, np.uint8), n, *outputs)
    return done, fouled.view(np.bool_), royalties, earned
