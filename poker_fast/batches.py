"""Many hands at once, over NumPy arrays. The kernels check every row and release the GIL."""

from __future__ import annotations

from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from poker_fast._binding import arrays
from poker_fast._support.arrays import card_bytes, deliver, integers, output
from poker_fast._support.checks import check_seed, whole
from poker_fast.cards import BITS, CardsLike, mask_of, parse_cards, refuse_row
from poker_fast.errors import CardError, LimitError, PokerError
from poker_fast.values import CATEGORY_SHIFT, VALUE_LIMIT

MAX_DEALT_ROWS = 2**32


def _rows(rows: ArrayLike, most: int) -> NDArray[Any]:
    if isinstance(rows, list | tuple) and not rows:
        return np.empty((0, 1), np.uint8)
    array = integers("rows", rows, 2)
    if not 1 <= array.shape[1] <= most:
        raise CardError(f"a row must be 1 to {most} cards, not {array.shape[1]}")
    return array


def evaluate_many(rows: ArrayLike, out: NDArray[np.uint16] | None = None) -> NDArray[np.uint16]:
    """The values of an (n, k) integer array of cards, k from 1 to 7.

    C-contiguous ``uint8`` is read in place; any other layout is converted first. A bad row raises
    and is named; ``out`` may by then hold the values of the rows before it.
    """
    array = _rows(rows, 7)
    values = output(out, array, np.uint16)
    done = arrays.evaluate_rows(card_bytes(array), values)
    if done < len(array):
        refuse_row(done, array[done].tolist())
    return deliver(values, out)


def to_masks(rows: ArrayLike) -> NDArray[np.uint64]:
    """The masks of an (n, k) integer array of cards: a card is bit ``16 * suit + 12 - rank``."""
    array = _rows(rows, 52)
    masks = np.empty(len(array), np.uint64)
    done = arrays.rows_to_masks(card_bytes(array), masks)
    if done < len(array):
        refuse_row(done, array[done].tolist())
    return masks


def _refuse_mask(number: int, mask: int) -> NoReturn:
    if mask & ~sum(BITS):
        raise CardError(f"row {number}: mask {mask:#x} has bits that are not cards")
    raise CardError(f"row {number}: mask {mask:#x} holds {mask.bit_count()} cards, not 1 to 7")


def evaluate_masks(masks: ArrayLike, out: NDArray[np.uint16] | None = None) -> NDArray[np.uint16]:
    """The values of n masks of 1 to 7 cards each. Errors are as in ``evaluate_many``."""
    array = integers("masks", masks, 1)
    values = output(out, array, np.uint16)
    words = array.view(np.uint64) if array.dtype == np.int64 else array
    done = arrays.evaluate_masks(np.require(words, np.uint64, ["C", "A"]), values)
    if done < len(array):
        _refuse_mask(done, int(array[done]))
    return deliver(values, out)


def categories(values: ArrayLike) -> NDArray[np.uint8]:
    """The ``Category`` number of each of n hand values."""
    array = integers("values", values, 1)
    if array.size and not (int(array.min()) > 0 and int(array.max()) < VALUE_LIMIT):
        wide = array.astype(np.int64)
        row = int(np.argmax((wide <= 0) | (wide >= VALUE_LIMIT)))
        raise PokerError(f"row {row}: {array[row]} is not a hand value")
    return (array.astype(np.uint16, copy=False) >> CATEGORY_SHIFT).astype(np.uint8)


def deal_many(
    n: int, cards: int, seed: int | None = None, dead: CardsLike = ()
) -> NDArray[np.uint8]:
    """An (n, cards) array, each row the top of a fresh shuffle of the cards that are not dead.

    Without a seed the shuffles are cryptographic. With one they are the same everywhere, and a
    larger ``n`` only adds rows.
    """
    gone = parse_cards(dead)
    n = whole("n", n, 0, MAX_DEALT_ROWS, LimitError)
    cards = whole("cards", cards, 0, 52 - len(gone), CardError)
    try:
        if seed is None:
            return arrays.deal_random(n, cards, mask_of(gone))
        return arrays.deal_seeded(n, cards, check_seed(seed), dead=mask_of(gone))
    except MemoryError:
        raise LimitError(f"{n:,} rows of {cards} cards do not fit in memory") from None
