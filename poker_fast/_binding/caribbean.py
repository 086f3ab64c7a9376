"""Caribbean Stud in the core. Loads NumPy only for the functions that are given arrays."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from poker_fast._binding.core import backend, ffi, lib

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from poker_fast._support.columns import Arrays

CODES: int = lib.PF_CS_CODES
VALUES: int = lib.PF_CS_VALUES
SUIT_SET_BYTES: int = lib.PF_CS_SUIT_SET_BYTES
_CATEGORIES = 10
_CASES = _CATEGORIES * lib.PF_CS_OUTCOMES
_OUTCOME_COUNTS = ffi.typeof(f"int64_t[{lib.PF_CS_OUTCOMES}]")


class StrategyTable(NamedTuple):
    """A strategy as csrc/api/caribbean.h lays it out."""

    rows: array[int]
    cells: array[int]
    suit_sets: bytes


def _strategy(table: StrategyTable | None) -> tuple[Any, object]:
    """The C struct, and the buffers that must outlive its use."""
    if table is None:
        return ffi.NULL, None
    rows, cells, sets = buffers = (
        ffi.from_buffer("uint16_t[]", table.rows),
        ffi.from_buffer("uint32_t[]", table.cells),
        ffi.from_buffer("uint8_t[]", table.suit_sets),
    )
    fields = {
        "rows": rows,
        "cells": cells,
        "suit_sets": sets,
        "row_count": len(cells) // 13,
        "suit_set_count": len(sets) // SUIT_SET_BYTES,
    }
    strategy = ffi.new("pf_cs_strategy *", fields)
    if len(rows) != VALUES or not lib.pf_cs_strategy_fits(strategy):
        raise TypeError("the core needs a strategy whose lookups stay inside its tables")
    return strategy, buffers


def _codes(codes: NDArray[np.uint16], hands: int) -> Any:
    import numpy as np

    from poker_fast._binding.arrays import room

    return room(codes, np.uint16, hands)


def count_dealer_hands(value: int, upcard: int, known: int) -> list[int]:
    """Counts the dealer's hands that do not qualify, lose to ``value``, tie it and beat it."""
    counts = ffi.new(_OUTCOME_COUNTS)
    if not lib.pf_cs_count_dealer_hands(value, upcard, known, counts):
        raise TypeError("the core needs an upcard from 0 to 51")
    return list(counts)[1:]


def _gains(gains: Sequence[int]) -> Any:
    return ffi.new(f"int64_t[{_CASES}]", list(gains))


def _sweep(
    table: StrategyTable | None, gains: Sequence[int], with_upcard: bool, choices: Any = ffi.NULL
) -> list[int]:
    strategy, _alive = _strategy(table)
    workspace = ffi.new("uint64_t[]", lib.pf_cs_workspace_words())
    counts = ffi.new(f"uint64_t[{CODES}]")
    lib.pf_cs_count_deals(strategy, _gains(gains), with_upcard, workspace, counts, choices)
    return list(counts)[: CODES if with_upcard else _CASES]


def count_deals(table: StrategyTable, with_upcard: bool) -> list[int]:
    """Counts all deals by their code, when they are played by a strategy."""
    return _sweep(table, (), with_upcard)


def count_best_deals(gains: Sequence[int], with_upcard: bool) -> list[int]:
    """Counts all deals by their code under best play, given what a bet gains in each case."""
    return _sweep(None, gains, with_upcard)


def share_cards(
    players: int, gains: Sequence[int], seed: int, stream: int, deals: int
) -> list[int]:
    """Counts, by code, how best play with shared cards departs from betting a pair or better."""
    backend()
    counts = ffi.new(f"int64_t[{_CASES}]")
    if not lib.pf_cs_share_cards(players, _gains(gains), seed, stream, deals, counts):
        raise TypeError("the core seats 1 to 7 players")
    return list(counts)


def best_choices(gains: Sequence[int]) -> array[int]:
    """Returns best play's choices, indexed by ``13 * value + the upcard's rank``."""
    choices = array("I", [0]) * (13 * VALUES)
    _sweep(None, gains, False, ffi.from_buffer("uint32_t[]", choices))
    return choices


def count_categories(cards: int) -> list[int]:
    """Counts the hands of 5 or 6 cards in each category."""
    counts = ffi.new(f"uint64_t[{_CATEGORIES}]")
    if not lib.pf_cs_count_categories(cards, counts):
        raise TypeError("the core counts hands of 5 or 6 cards")
    return list(counts)


def play(
    table: StrategyTable,
    with_upcard: bool,
    seed: int,
    stream: int,
    hands: int,
    codes: NDArray[np.uint16] | None = None,
) -> list[int]:
    """Plays the hands of one stream of a seed, and counts them by code."""
    backend()
    strategy, _alive = _strategy(table)
    counts = ffi.new(f"uint64_t[{CODES}]")
    listed = ffi.NULL if codes is None else _codes(codes, hands)
    lib.pf_cs_play(strategy, with_upcard, seed, stream, hands, counts, listed)
    return list(counts)


def judge(
    table: StrategyTable | None,
    bets: Arrays,
    with_upcard: bool,
    cards: Arrays,
    codes: NDArray[np.uint16],
) -> int:
    """Fills in each hand's code, as played by the table or else by ``bets``.

    Returns the rows finished: all, or the first bad one's index.
    """
    from poker_fast._binding.arrays import view

    backend()
    strategy, _alive = _strategy(table)
    listed = _codes(codes, len(cards[0]))
    return int(lib.pf_cs_judge(strategy, view(bets), with_upcard, view(cards), listed))
