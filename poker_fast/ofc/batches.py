"""Many boards at once, over NumPy arrays. The core checks every row and releases the GIL."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from poker_fast._binding import ofc_arrays
from poker_fast._support.arrays import card_bytes, deliver, integers, output
from poker_fast.cards import refuse_row
from poker_fast.errors import CardError, PokerError
from poker_fast.ofc.boards import BOARD_CARDS, MAX_PLAYERS
from poker_fast.ofc.rules import Rules, check_rules, packed_rules


class Judged(NamedTuple):
    """For each board: whether it is fouled, its royalties, and the Fantasyland cards it earns."""

    fouled: NDArray[np.bool_]
    royalties: NDArray[np.int64]
    fantasyland: NDArray[np.uint8]


def _boards(name: str, data: ArrayLike, empty: tuple[int, ...]) -> NDArray[np.integer]:
    if isinstance(data, list | tuple) and not data:
        return np.empty(empty, np.uint8)
    array = integers(name, data, len(empty))
    if array.shape[-1] != BOARD_CARDS:
        raise CardError(f"a board must be {BOARD_CARDS} cards, not {array.shape[-1]}")
    return array


def score_many(
    games: ArrayLike, rules: Rules | None = None, out: NDArray[np.int64] | None = None
) -> NDArray[np.int64]:
    """The (n, players) points of an (n, players, 13) integer array of cards, as ``score`` gives.

    A board is its top, middle and bottom, in that order. A game that holds a card twice raises and
    is named; ``out`` may by then hold the points of the games before it.
    """
    packed, array = packed_rules(check_rules(rules)), _boards("games", games, (0, 2, BOARD_CARDS))
    if not 2 <= array.shape[1] <= MAX_PLAYERS:
        raise PokerError(f"a game has 2 or 3 boards, not {array.shape[1]}")
    points = output(out, array, np.int64, array.shape[:2])
    done = ofc_arrays.score(packed, card_bytes(array), points)
    if done < len(array):
        refuse_row(done, array[done].ravel().tolist())
    return deliver(points, out)


def judge_many(boards: ArrayLike, rules: Rules | None = None) -> Judged:
    """Judges each board of an (n, 13) integer array by itself, as one set outside Fantasyland."""
    packed, array = packed_rules(check_rules(rules)), _boards("boards", boards, (0, BOARD_CARDS))
    done, fouled, royalties, fantasyland = ofc_arrays.judge(packed, card_bytes(array))
    if done < len(array):
        refuse_row(done, array[done].tolist())
    return Judged(fouled, royalties, fantasyland)
