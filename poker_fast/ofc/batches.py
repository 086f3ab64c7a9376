"""Many boards at once, in arrays or frames. The core checks every row and releases the GIL."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from poker_fast._binding import ofc_arrays
from poker_fast._support.arrays import deliver, output
from poker_fast._support.columns import Arrays, Columns, first_bad_row, integers
from poker_fast._support.records import Record
from poker_fast.cards import refuse_row
from poker_fast.errors import CardError, PokerError
from poker_fast.ofc.boards import BOARD_CARDS, MAX_PLAYERS
from poker_fast.ofc.rules import Rules, check_rules, packed_rules


class Judged(Record):
    """The result of ``judge_many``: three arrays with an entry for each board.

    Attributes:
        fouled: Whether the board is fouled.
        royalties: The board's royalties, or 0 if it is fouled.
        fantasyland: The number of Fantasyland cards that the board earns, or 0.
    """

    _tuple_fields = "fouled royalties fantasyland"

    fouled: NDArray[np.bool_]
    royalties: NDArray[np.int64]
    fantasyland: NDArray[np.uint8]


def _boards(name: str, data: ArrayLike, empty: tuple[int, ...]) -> Columns:
    if isinstance(data, list | tuple) and not data:
        data = np.empty(empty, np.uint8)
    cards = integers(name, data, len(empty), lambda _: BOARD_CARDS)
    if cards.shape[-1] != BOARD_CARDS:
        raise CardError(f"a board must be {BOARD_CARDS} cards, not {cards.shape[-1]}")
    return cards


def score_many(
    games: ArrayLike, rules: Rules | None = None, out: NDArray[np.int64] | None = None
) -> NDArray[np.int64]:
    """Returns each player's points in each game, as an (n, players) array.

    Args:
        games: An (n, players, 13) integer array of cards. A board is its top, middle and bottom, in
            that order, and jokers are 52 and 53. A frame has 13 columns for each player, or one
            column of lists.
        rules: The rules to score by, or ``None`` for the default ones. Any rake is ignored.
        out: An int64 array to fill. After an error it may hold the earlier games' points.

    Raises:
        CardError: A game has an invalid or repeated card. The message names the game's row.

    Example:
        >>> from poker_fast import deal_many, ofc
        >>> ofc.score_many(deal_many(1000, 26, seed=1).reshape(-1, 2, 13)).shape
        (1000, 2)
    """
    rules = check_rules(rules)
    packed, cards = packed_rules(rules), _boards("games", games, (0, 2, BOARD_CARDS))
    if not 2 <= cards.shape[1] <= MAX_PLAYERS:
        raise PokerError(f"a game has 2 or 3 boards, not {cards.shape[1]}")
    points = output(out, cards, np.int64, cards.shape[:2])
    bad = first_bad_row(lambda at, some: ofc_arrays.score(packed, some, points[at]), cards)
    if bad is not None:
        refuse_row(bad, cards.row(bad), rules.jokers)
    return deliver(points, out)


def judge_many(boards: ArrayLike, rules: Rules | None = None) -> Judged:
    """Returns the foul, royalties and Fantasyland of each board in an (n, 13) array or frame.

    Each board is judged as one that was set outside Fantasyland. An invalid or repeated card raises
    ``CardError``, which names the row.
    """
    rules = check_rules(rules)
    packed, cards = packed_rules(rules), _boards("boards", boards, (0, BOARD_CARDS))
    n = cards.rows
    judged = Judged(
        fouled=np.empty(n, np.bool_),
        royalties=np.empty(n, np.int64),
        fantasyland=np.empty(n, np.uint8),
    )

    def judge(at: slice, some: Arrays) -> int:
        return ofc_arrays.judge(
            packed, some, judged.fouled[at], judged.royalties[at], judged.fantasyland[at]
        )

    if (bad := first_bad_row(judge, cards)) is not None:
        refuse_row(bad, cards.row(bad), rules.jokers)
    return judged
