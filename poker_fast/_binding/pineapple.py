"""Crazy Pineapple: batch showdowns, and seeded hands dealt to the showdown."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_fast._binding.arrays import pointer
from poker_fast._binding.betting import RakeTerms, rake_fields
from poker_fast._binding.core import backend, ffi, lib
from poker_fast._binding.discard import policy

STREAM_HANDS: int = lib.PF_PA_STREAM_HANDS
MOST_CHIPS: int = lib.PF_PA_MOST_CHIPS

_DISCARDS = {"preflop": lib.PF_PA_PREFLOP, "flop": lib.PF_PA_ON_FLOP, "turn": lib.PF_PA_ON_FLOP}
_SHOWDOWNS = ffi.typeof("pf_pa_showdowns *")
_TABLE = ffi.typeof("pf_pa_table *")
_TALLY_WORDS = ffi.sizeof("pf_pa_tally") // 8


def settle(
    holes: NDArray[np.uint8],
    boards: NDArray[np.uint8],
    put_in: NDArray[np.int64],
    dead: NDArray[np.int64],
    folded: NDArray[np.uint8],
    high_low: bool,
    rake: RakeTerms | None = None,
    saw_flop: NDArray[np.uint8] | None = None,
) -> tuple[NDArray[np.int64], int]:
    """Net chips, and the rows finished: all, or the index of the first bad one.

    ``put_in``, ``dead`` and ``folded`` each have shape (seats,) or (n, seats), and
    ``saw_flop`` (n,).
    """
    n, seats, hole_cards = holes.shape
    by_seat: tuple[NDArray[Any], ...] = put_in, dead, folded
    if boards.shape != (n, 5) or any(a.shape not in ((seats,), (n, seats)) for a in by_seat):
        raise TypeError("the core needs a board for each row, and amounts for each seat")
    pointers = {
        "holes": pointer(holes, np.uint8),
        "boards": pointer(boards, np.uint8),
        "put_in": pointer(put_in, np.int64),
        "dead": pointer(dead, np.int64),
        "folded": pointer(folded, np.uint8),
    }
    if saw_flop is not None:
        if saw_flop.shape != (n,):
            raise TypeError("the core needs to know of each row whether it saw a flop")
        pointers["saw_flop"] = pointer(saw_flop, np.uint8)
    rows = ffi.new(_SHOWDOWNS, {**pointers, "rake": rake_fields(rake)})
    steps = [seats if array.ndim == 2 else 0 for array in by_seat]
    rows.put_in_step, rows.dead_step, rows.folded_step = steps
    rows.seats, rows.hole_cards, rows.high_low = seats, hole_cards, high_low
    nets = np.empty((n, seats), np.int64)
    return nets, lib.pf_pa_settle(rows, n, pointer(nets, np.int64, write=True))


class Table(NamedTuple):
    """A table where nobody bets or folds. A pot is its chips and the seats that can win it."""

    seats: int
    hole_cards: int
    discard: str | None
    high_low: bool
    pots: Sequence[tuple[int, Sequence[int]]]


class Takings(NamedTuple):
    """One seat's sums over hands: the chips taken from the pots, their squares, and counts."""

    chips: int
    squares: int
    wins: int
    splits: int
    lows: int
    categories: list[int]


def play(table: Table, seed: int, pieces: Sequence[tuple[int, int, int]]) -> list[Takings]:
    """Plays each piece, which is a stream and its hands from one number up to another."""
    backend()
    timing = _DISCARDS.get(table.discard or "", lib.PF_PA_NEVER)
    amounts = [amount for amount, _ in table.pots]
    eligible = [sum(1 << seat for seat in seats) for _, seats in table.pots]
    packed = ffi.new(
        _TABLE,
        (table.seats, table.hole_cards, timing, table.high_low, len(amounts), amounts, eligible),
    )
    discards = ffi.NULL if timing == lib.PF_PA_NEVER else policy(table.high_low)
    words = np.empty((len(pieces), table.seats, _TALLY_WORDS), np.uint64)
    tallies = ffi.from_buffer("pf_pa_tally[]", words)
    for at, piece in enumerate(pieces):
        if not lib.pf_pa_play(packed, discards, seed, *piece, tallies + at * table.seats):
            raise TypeError("the core refused a Pineapple table")
    bits, sums = lib.PF_PA_SPLIT_BITS, words.astype(object).sum(axis=0).tolist()
    return [
        Takings(chips, (upper << 2 * bits) + (mixed << bits + 1) + lower, wins, splits, lows, rest)
        for chips, upper, mixed, lower, wins, splits, lows, *rest in sums
    ]
