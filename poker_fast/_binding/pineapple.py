"""Crazy Pineapple: batch showdowns, and seeded hands dealt to the showdown."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_fast._binding.arrays import room, view
from poker_fast._binding.betting import RakeTerms, rake_fields
from poker_fast._binding.core import backend, ffi, lib
from poker_fast._binding.discard import policy
from poker_fast._support.columns import Arrays

STREAM_HANDS: int = lib.PF_PA_STREAM_HANDS
MOST_CHIPS: int = lib.PF_PA_MOST_CHIPS

_DISCARDS = {"preflop": lib.PF_PA_PREFLOP, "flop": lib.PF_PA_ON_FLOP, "turn": lib.PF_PA_ON_FLOP}
_TALLY_WORDS = ffi.sizeof("pf_pa_tally") // 8


class Showdowns(NamedTuple):
    """The arrays of a batch, with a row for each showdown. csrc/api/pineapple.h has them."""

    holes: Arrays
    boards: Arrays
    put_in: Arrays
    dead: Arrays
    folded: Arrays
    saw_flop: Arrays


def settle(
    showdowns: Showdowns, high_low: bool, rake: RakeTerms | None, nets: NDArray[np.int64]
) -> int:
    """Fills in net chips. Returns the rows finished: all, or the index of the first bad one."""
    backend()
    views = {name: view(arrays) for name, arrays in showdowns._asdict().items()}
    rows = ffi.new("pf_pa_showdowns *", {**views, "rake": rake_fields(rake), "high_low": high_low})
    rows.seats = seats = rows.put_in.width
    rows.hole_cards = rows.holes.width // seats
    return int(lib.pf_pa_settle(rows, room(nets, np.int64, rows.holes.rows * seats)))


class ShowdownTable(NamedTuple):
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


def play(table: ShowdownTable, seed: int, pieces: Sequence[tuple[int, int, int]]) -> list[Takings]:
    """Plays the pieces, and returns each seat's totals.

    A piece is a stream, the number of its first hand, and the number after its last.
    """
    backend()
    timing = _DISCARDS.get(table.discard or "", lib.PF_PA_NEVER)
    amounts = [amount for amount, _ in table.pots]
    eligible = [sum(1 << seat for seat in seats) for _, seats in table.pots]
    packed = ffi.new(
        "pf_pa_table *",
        (table.seats, table.hole_cards, timing, table.high_low, len(amounts), amounts, eligible),
    )
    discards = ffi.NULL if timing == lib.PF_PA_NEVER else policy(table.high_low)
    words = np.empty((len(pieces), table.seats, _TALLY_WORDS), np.uint64)
    tallies = ffi.from_buffer("pf_pa_tally[]", words)
    for at, piece in enumerate(pieces):
        if not lib.pf_pa_play(packed, discards, seed, *piece, tallies + at * table.seats):
            raise TypeError("the core refused a Pineapple table")
    # A square can overflow 64 bits, so the core splits each amount into high and low bits and sums
    # the three products. Python's integers put them together again.
    bits, sums = lib.PF_PA_SPLIT_BITS, words.astype(object).sum(axis=0).tolist()
    return [
        Takings(chips, (upper << 2 * bits) + (mixed << bits + 1) + lower, wins, splits, lows, rest)
        for chips, upper, mixed, lower, wins, splits, lows, *rest in sums
    ]
