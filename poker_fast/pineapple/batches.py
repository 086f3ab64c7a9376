"""Showdowns in arrays or frames, for callers who bring their own cards."""

from __future__ import annotations

from functools import partial
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from poker_fast._binding import pineapple as core
from poker_fast._support import columns
from poker_fast._support.arrays import deliver, output
from poker_fast._support.checks import MAX_CHIPS, check_chips, check_type
from poker_fast._support.columns import BOOLS, Arrays, Columns, integers
from poker_fast.cards import refuse_row
from poker_fast.errors import CardError, LimitError, PokerError, RulesError
from poker_fast.pineapple.rake import Rake, check_rake
from poker_fast.pineapple.rules import MAX_SEATS

_MOST = 2**63 - 1


def _hole_cards(by_seat: list[Columns], width: int) -> int:
    """Returns how many hole cards each seat has, in a frame with ``width`` columns of them.

    Six columns may be two seats or three, so the arguments that are by seat may have to decide.
    """
    seats = {given.shape[-1] for given in by_seat if given.shape} - {1}
    sizes = [size for size in (2, 3) if width % size == 0 and width // size >= 2]
    if len(sizes) == 2:
        sizes = [size for size in sizes if width // size in seats]
    if len(sizes) != 1:
        raise CardError(
            f"holes has {width} columns, which must be 2 or 3 for each seat: "
            "give put_in for each seat to tell which"
        )
    return sizes[0]


def _by_seat(name: str, given: Columns, n: int, seats: int) -> Columns:
    """Returns ``given`` broadcast to the shape (n, seats)."""
    if given.shape not in ((), (seats,), (n, 1), (n, seats)):
        raise PokerError(
            f"{name} must be one value, or have shape ({seats},) or ({n}, {seats}), "
            f"not {given.shape}"
        )
    if given.shape == (n, 1):
        return Columns((n, seats), given.strips * seats)
    if given.shape == ():
        given = given.for_each_of(seats)
    return given if len(given.shape) == 2 else given.for_each_of(n)


def _amounts(name: str, data: Any) -> Columns:
    given = columns.read(name, check_chips(name, data) if isinstance(data, int) else data)
    low, high = given.bounds() or (0, 0)
    if low < 0 or high > MAX_CHIPS:
        by_row = len(given.shape) > 1
        row, amount = (given if by_row else given.for_each_of(1)).first_outside(0, MAX_CHIPS)
        where = f"row {row}: " if by_row else ""
        raise RulesError(f"{where}{name} must be from 0 to {MAX_CHIPS:,}, not {amount}")
    return given


def _flops(saw_flop: Any, n: int) -> Columns:
    flops = columns.read("saw_flop", saw_flop, BOOLS)
    if flops.shape not in ((), (n,)):
        raise PokerError(f"saw_flop must be one value, or have shape ({n},), not {flops.shape}")
    return flops if flops.shape else flops.for_each_of(n)


def _refuse(row: int, holes: Columns, boards: Columns, folded: list[bool], pot: int) -> NoReturn:
    """Raises the error for a row that the core would not settle."""
    if all(folded):
        raise RulesError(f"row {row}: every seat has folded")
    if pot > _MOST:
        raise LimitError(f"row {row}: a pot of {pot:,} chips is too large for a 64-bit array")
    shown = [card for at, card in enumerate(holes.row(row)) if not folded[at // holes.shape[2]]]
    refuse_row(row, shown + boards.row(row))


def settle_many(
    holes: ArrayLike,
    boards: ArrayLike,
    put_in: ArrayLike,
    *,
    folded: ArrayLike = False,
    dead: ArrayLike = 0,
    high_low: bool = False,
    rake: Rake | None = None,
    saw_flop: ArrayLike | None = None,
    out: NDArray[np.int64] | None = None,
) -> NDArray[np.int64]:
    """Returns each seat's net chips in a batch of n showdowns, with side pots and odd chips.

    Each array may also be a data frame. Only the cards that are shown are read.

    Args:
        holes: The hole cards, as (n, seats, 2), or (n, seats, 3) if any two may play. A frame has a
            column for each card, or a column of lists for each seat.
        boards: The boards, as (n, 5).
        put_in: Each seat's antes and bets. This, ``folded`` and ``dead`` are each one value, one
            for each seat, or (n, seats).
        folded: Whether each seat has folded.
        dead: Each seat's dead money, all of which goes to the main pot.
        high_low: Whether the best low takes half of each pot.
        rake: What the house takes. A row's nets add up to minus its rake.
        saw_flop: Whether a hand that all but one seat folded reached the flop, for all rows or for
            each. Only a rake with "no flop, no drop" needs it.
        out: An array to write the result into. It is left as it was after an error.

    Returns:
        An ``int64`` array of shape (n, seats).

    Raises:
        CardError: A shown card is invalid or repeated. The message names the row.
        RulesError: An amount is out of range, every seat of a row has folded, or a row's rake
            depends on ``saw_flop`` and that was not given.
        LimitError: A pot is too large for 64 bits.

    Example:
        >>> from poker_fast import parse_cards, pineapple
        >>> holes = [[parse_cards("AsAd"), parse_cards("KsKd")]]
        >>> pineapple.settle_many(holes, [parse_cards("2c 7d 9h Jc 3s")], put_in=50).tolist()
        [[50, -50]]
    """
    seat_put_in, seat_dead = _amounts("put_in", put_in), _amounts("dead", dead)
    seat_folded = columns.read("folded", folded, BOOLS)
    hands = integers("holes", holes, 3, partial(_hole_cards, [seat_put_in, seat_dead, seat_folded]))
    shared = integers("boards", boards, 2)
    n, seats, size = hands.shape
    if not 2 <= seats <= MAX_SEATS:
        raise RulesError(f"a showdown has 2 to {MAX_SEATS} seats, not {seats}")
    if size not in (2, 3):
        raise CardError(f"a seat shows 2 or 3 hole cards, not {size}")
    if shared.shape != (n, 5):
        raise CardError(f"boards must have shape ({n}, 5), not {shared.shape}")
    seat_put_in = _by_seat("put_in", seat_put_in, n, seats)
    seat_dead = _by_seat("dead", seat_dead, n, seats)
    seat_folded = _by_seat("folded", seat_folded, n, seats)
    check_type("high_low", high_low, bool)
    check_rake(rake)
    terms = None if rake is None else rake._terms(seats)
    flops = _flops(True if saw_flop is None else saw_flop, n)
    if out is not None:
        output(out, hands, np.int64, (n, seats))
    nets = np.empty((n, seats), np.int64)

    def settle(at: slice, *showdowns: Arrays) -> int:
        return core.settle(core.Showdowns(*showdowns), high_low, terms, nets[at])

    inputs = hands, shared, seat_put_in, seat_dead, seat_folded
    if (bad := columns.first_bad_row(settle, *inputs, flops)) is not None:
        pot = sum(seat_put_in.row(bad) + seat_dead.row(bad))
        _refuse(bad, hands, shared, seat_folded.row(bad), pot)
    if saw_flop is None and rake and rake.no_flop_no_drop and folded is not False:
        # Settle again as if no flop was seen, to find the rows in which that matters.
        after_flop = nets.copy()
        columns.first_bad_row(settle, *inputs, _flops(False, n))
        if len(unsure := (nets != after_flop).any(axis=1).nonzero()[0]):
            raise RulesError(
                f"row {unsure[0]}: all but one seat folded, and the rake depends on whether "
                "that was after the flop: give saw_flop"
            )
    return deliver(nets, out)
