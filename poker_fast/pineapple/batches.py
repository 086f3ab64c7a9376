"""Showdowns over NumPy arrays, for callers who bring their own cards."""

from __future__ import annotations

from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from poker_fast._binding import pineapple as core
from poker_fast._support.arrays import as_array, card_bytes, deliver, integers, output
from poker_fast._support.checks import MAX_CHIPS, chips, instance, show
from poker_fast.cards import refuse_row
from poker_fast.errors import CardError, LimitError, PokerError, RulesError
from poker_fast.pineapple.rake import Rake, check_rake
from poker_fast.pineapple.rules import MAX_SEATS

_MOST = 2**63 - 1


def _by_seat(name: str, data: Any, n: int, seats: int) -> NDArray[Any]:
    """``data`` with shape (seats,) or (n, seats)."""
    array = as_array(name, data)
    if array.shape not in ((), (seats,), (n, 1), (n, seats)):
        raise PokerError(
            f"{name} must be one value, or have shape ({seats},) or ({n}, {seats}), "
            f"not {array.shape}"
        )
    return np.broadcast_to(array, (n, seats) if array.ndim == 2 else seats)


def _amounts(name: str, data: Any, n: int, seats: int) -> NDArray[np.int64]:
    array = _by_seat(name, chips(name, data) if isinstance(data, int) else data, n, seats)
    array = integers(name, array, array.ndim)
    if array.size and (array.min() < 0 or int(array.max()) > MAX_CHIPS):
        at = int(array.argmin() if array.min() < 0 else array.argmax())
        row = f"row {at // seats}: " if array.ndim == 2 else ""
        raise RulesError(f"{row}{name} must be from 0 to {MAX_CHIPS:,}, not {array.flat[at]}")
    return np.require(array, np.int64, ("C", "A"))


def _flops(saw_flop: Any, n: int) -> NDArray[np.uint8] | None:
    """``None`` stands for every row."""
    if saw_flop is True:
        return None
    array = as_array("saw_flop", saw_flop)
    if array.dtype != np.bool_:
        raise TypeError(f"saw_flop must be a bool or an array of bools, not {show(saw_flop)}")
    if array.shape not in ((), (n,)):
        raise PokerError(f"saw_flop must be one value, or have shape ({n},), not {array.shape}")
    return np.ascontiguousarray(np.broadcast_to(array, n)).view(np.uint8)


def _refuse(
    row: int, holes: NDArray[Any], board: NDArray[Any], folded: NDArray[Any], pot: int
) -> NoReturn:
    if folded.all():
        raise RulesError(f"row {row}: every seat has folded")
    if pot > _MOST:
        raise LimitError(f"row {row}: a pot of {pot:,} chips is too large for a 64-bit array")
    refuse_row(row, holes[~folded].ravel().tolist() + board.tolist())


def settle_many(
    holes: ArrayLike,
    boards: ArrayLike,
    put_in: ArrayLike,
    *,
    folded: ArrayLike = False,
    dead: ArrayLike = 0,
    high_low: bool = False,
    rake: Rake | None = None,
    saw_flop: ArrayLike = True,
    out: NDArray[np.int64] | None = None,
) -> NDArray[np.int64]:
    """The net chips of each seat in n showdowns, with side pots and odd chips, as (n, seats).

    ``holes`` is (n, seats, 2), or (n, seats, 3) if any two may play, and ``boards`` is (n, 5).
    ``put_in`` is the antes and bets of each seat, and ``dead`` its money that all goes to the main
    pot. These two and ``folded`` are each one value, one for each seat, or (n, seats). Only cards
    that are shown are read. A bad row is named, and ``out`` is then left as it was.

    A row's ``rake`` is what its nets fall short of zero by. For "no flop, no drop", ``saw_flop``
    says, for all rows or for each, whether one that all but one seat folded reached the flop.
    """
    holes, boards = integers("holes", holes, 3), integers("boards", boards, 2)
    n, seats, size = holes.shape
    if not 2 <= seats <= MAX_SEATS:
        raise RulesError(f"a showdown has 2 to {MAX_SEATS} seats, not {seats}")
    if size not in (2, 3):
        raise CardError(f"a seat shows 2 or 3 hole cards, not {size}")
    if boards.shape != (n, 5):
        raise CardError(f"boards must have shape ({n}, 5), not {boards.shape}")
    put_in, dead = _amounts("put_in", put_in, n, seats), _amounts("dead", dead, n, seats)
    gone = _by_seat("folded", folded, n, seats)
    if gone.dtype != np.bool_:
        raise TypeError(f"folded must be a bool or an array of bools, not {show(folded)}")
    instance("high_low", high_low, bool)
    check_rake(rake)
    terms, flops = None if rake is None else rake._terms(seats), _flops(saw_flop, n)
    if out is not None:
        output(out, holes, np.int64, (n, seats))

    flags = np.ascontiguousarray(gone).view(np.uint8)
    nets, row = core.settle(
        card_bytes(holes), card_bytes(boards), put_in, dead, flags, high_low, terms, flops
    )
    if row < n:
        paid, lost, gone = (np.broadcast_to(a, (n, seats))[row] for a in (put_in, dead, gone))
        _refuse(row, holes[row], boards[row], gone, sum(paid.tolist() + lost.tolist()))
    return deliver(nets, out)
