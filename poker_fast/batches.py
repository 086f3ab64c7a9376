"""Evaluates and deals many hands at once. The kernels check every row and release the GIL."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Set
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from poker_fast._binding import arrays
from poker_fast._support import columns
from poker_fast._support.arrays import deliver, output
from poker_fast._support.checks import check_int, check_seed
from poker_fast._support.chunks import check_executor, run_chunks
from poker_fast._support.columns import Arrays, Columns, first_bad_row, integers
from poker_fast._support.frames import Frame, as_frame
from poker_fast.cards import BITS, CardsLike, mask_of, parse_cards, refuse_row
from poker_fast.errors import CardError, LimitError, PokerError
from poker_fast.texts import holds_text, parse_rows

MAX_DEALT_ROWS = 2**32
_TASK_ROWS = 2**19


def _rows(name: str, rows: Any) -> Columns:
    """Returns rows of cards as ``Columns``, parsing them first if they are text."""
    if type(rows) is np.ndarray and rows.ndim == 2 and rows.dtype.kind in columns.INTEGERS:
        return columns.of_array(rows)  # the usual input, spared the search for frames and text
    rows = as_frame(rows)
    if isinstance(rows, list | tuple) and not rows:
        rows = np.empty((0, 0), np.uint8)
    return integers(name, parse_rows(name, rows) if holds_text(rows) else rows, 2)


def _check_width(cards: Columns, most: int) -> None:
    if not 1 <= cards.shape[1] <= most and cards.shape != (0, 0):
        raise CardError(f"a row must be 1 to {most} cards, not {cards.shape[1]}")


def _is_one_board(board: Any) -> bool:
    if type(board) in (list, tuple):
        return any(isinstance(card, int) for card in board[:7])
    return isinstance(board, str | Set | Iterator)


def _boards(board: Any, n: int) -> Columns:
    """Returns a board for each of ``n`` rows. One dimension of cards is one board for them all."""
    board = as_frame(board)
    if _is_one_board(board):
        found = columns.of_array(np.array(parse_cards(board), np.uint8))
    elif holds_text(board):
        cards = parse_rows("board", board)
        flat = board.labels is None if isinstance(board, Frame) else np.ndim(board[:1]) == 1
        found = columns.of_array(cards[:, 0] if flat and cards.shape[1] == 1 else cards)
    else:
        found = columns.read("board", board)
    if len(found.shape) == 1:
        if found.rows > 7 or (isinstance(board, Frame) and found.rows == n > 1):
            raise CardError(
                f"a column of {found.rows:,} cards is not one board: "
                "for a card to each row, give it shape (n, 1)"
            )
        parse_cards(found.for_each_of(1).row(0))
        return found.for_each_of(n)
    if found.shape[:1] != (n,) or len(found.shape) != 2:
        raise PokerError(f"board must be one board, or have shape ({n}, k), not {found.shape}")
    return found


def _fill(kernel: Callable[[Arrays, Any], int], source: Columns, out: NDArray[Any]) -> int | None:
    """Has ``kernel`` write a result for each row, and returns the first bad row."""
    if source.rows and len(whole_rows := source.arrays()) == len(source.strips):
        done = kernel(whole_rows, out)  # no strip is in chunks, so one call does it
        return done if done < source.rows else None
    return first_bad_row(lambda at, some: kernel(some, out[at]), source)


def _evaluate_task(task: tuple[Arrays, NDArray[np.uint16] | None]) -> NDArray[np.uint16]:
    """Returns the values of a task's rows, up to the first bad one."""
    cards, out = task
    values = np.empty(len(cards[0]), np.uint16) if out is None else out
    return values[: arrays.evaluate_rows(cards, values)]


def _evaluate_on(executor: Executor, cards: Columns, values: NDArray[np.uint16]) -> int | None:
    """Returns the first bad row. Every task is waited for, since threads write in place."""
    in_place, bad = isinstance(executor, ThreadPoolExecutor), None
    pieces = list(columns.pieces(cards, most=_TASK_ROWS))
    tasks = ((some, values[place] if in_place else None) for place, (some,) in pieces)
    for found, (place, _) in zip(run_chunks(_evaluate_task, tasks, executor), pieces, strict=True):
        stop = place.start + len(found)
        if not np.may_share_memory(found, values):
            values[place.start : stop] = found
        if bad is None and stop < place.stop:
            bad = stop
    return bad


def evaluate_many(
    rows: ArrayLike,
    out: NDArray[np.uint16] | None = None,
    *,
    board: ArrayLike | CardsLike | None = None,
    executor: Executor | None = None,
) -> NDArray[np.uint16]:
    """Returns the value of each of n hands, as an array of ``uint16``.

    Args:
        rows: The hands, of 1 to 7 cards each. They may be an (n, k) integer array, a frame, or a
            list or column of text. Integers are read in place.
        out: An array of n ``uint16`` to fill and return. After an error it may hold the values of
            other rows.
        board: Cards to add to each row. This is an (n, k) array, or one board for all the rows.
        executor: A pool on which to evaluate a large batch, half a million rows to a task.

    Raises:
        CardError: A row has a bad card, a repeated card, or too many. The message names the row.
        PokerError: A value is missing, or an array has the wrong shape.

    Example:
        >>> import poker_fast as pf
        >>> values = pf.evaluate_many(["AsKs", "7c7d"], board="Qs Js Ts 7h 7s")
        >>> [pf.describe(value) for value in values]
        ['royal flush', 'four of a kind, sevens, queen kicker']
    """
    cards = _rows("rows", rows)
    if board is not None:
        cards = columns.side_by_side(cards, _boards(board, cards.rows))
    _check_width(cards, 7)
    values = output(out, cards, np.uint16)
    if executor is None:
        bad = _fill(arrays.evaluate_rows, cards, values)
    else:
        bad = _evaluate_on(check_executor(executor), cards, values)
    if bad is not None:
        refuse_row(bad, cards.row(bad))
    return deliver(values, out)


def to_masks(rows: ArrayLike) -> NDArray[np.uint64]:
    """Returns a 64-bit mask for each row, in which a card is bit ``16 * suit + 12 - rank``.

    ``rows`` is as in ``evaluate_many``, but may have up to 52 cards in a row. A bad row raises a
    ``CardError`` that names it.
    """
    cards = _rows("rows", rows)
    _check_width(cards, 52)
    masks = np.empty(cards.rows, np.uint64)
    bad = _fill(arrays.rows_to_masks, cards, masks)
    if bad is not None:
        refuse_row(bad, cards.row(bad))
    return masks


def _refuse_mask(number: int, mask: int) -> NoReturn:
    if mask & ~sum(BITS):
        raise CardError(f"row {number}: mask {mask:#x} has bits that are not cards")
    raise CardError(f"row {number}: mask {mask:#x} holds {mask.bit_count()} cards, not 1 to 7")


def evaluate_masks(masks: ArrayLike, out: NDArray[np.uint16] | None = None) -> NDArray[np.uint16]:
    """Returns the value of each mask of 1 to 7 cards, such as ``to_masks`` makes.

    The masks may hold different numbers of cards. ``out`` is an array of ``uint16`` to fill and
    return. A bad mask raises a ``CardError`` that names its row.
    """
    words = integers("masks", masks, 1)
    values = output(out, words, np.uint16)
    bad = _fill(arrays.evaluate_masks, words, values)
    if bad is not None:
        _refuse_mask(bad, *words.row(bad))
    return deliver(values, out)


def categories(values: ArrayLike) -> NDArray[np.uint8]:
    """Returns the number of the ``Category`` of each hand value in an array.

    A number that is outside the range of hand values raises a ``PokerError`` that names its row.
    """
    numbers = integers("values", values, 1)
    found = np.empty(numbers.rows, np.uint8)
    bad = _fill(arrays.categories, numbers, found)
    if bad is not None:
        raise PokerError(f"row {bad}: {numbers.row(bad)[0]} is not a hand value")
    return found


def deal_many(
    n: int, cards: int, seed: int | None = None, dead: CardsLike = ()
) -> NDArray[np.uint8]:
    """Returns an (n, cards) array in which each row is the top of a freshly shuffled deck.

    Args:
        n: The number of rows.
        cards: The number of cards in each row.
        seed: Makes the rows the same on every platform and in every release, so that a larger
            ``n`` only adds rows. Without a seed, the shuffles are cryptographic.
        dead: Cards to leave out of every deck.

    Raises:
        CardError: The deck does not have so many cards.
        LimitError: ``n`` is above 2**32, or the rows do not fit in memory.

    Example:
        >>> import poker_fast as pf
        >>> pf.deal_many(1000, 7, seed=1, dead="As Kd").shape
        (1000, 7)
    """
    gone = parse_cards(dead)
    n = check_int("n", n, 0, MAX_DEALT_ROWS, LimitError)
    cards = check_int("cards", cards, 0, 52 - len(gone), CardError)
    try:
        if seed is None:
            return arrays.deal_random(n, cards, mask_of(gone))
        return arrays.deal_seeded(n, cards, check_seed(seed), dead=mask_of(gone))
    except MemoryError:
        raise LimitError(f"{n:,} rows of {cards} cards do not fit in memory") from None
