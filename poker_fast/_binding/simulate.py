"""Simulations: seeds for their parts, and OFC played by the quick player."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_fast._binding.core import backend, ffi, lib
from poker_fast._binding.ofc import rules_pointer
from poker_fast._binding.ofc_advise import objective_pointer

OFC_MOST_CHIPS: int = lib.PF_SIM_OFC_MOST_CHIPS
# The fields of a pf_sim_ofc_record. The categories of the three rows come last.
CHIPS, FOULED, ROYALTIES, DEALT, EARNED, CATEGORIES = range(6)

_FIELDS = ffi.sizeof("pf_sim_ofc_record") // 8

step_seed: Callable[[int, int, int], int] = lib.pf_sim_seed
"""A seed for one step of one round of a job."""


class OfcTable(NamedTuple):
    """A ``pf_sim_ofc_table``."""

    players: int
    rotate: bool
    button_moves: bool
    same_cards: bool
    repeats_allowed: int
    stake: int
    stacks: Sequence[int]


def play_ofc(
    table: OfcTable, objective: bytes, last: bytes, seed: int, rounds: range, most_hands: int
) -> NDArray[np.int64]:
    """A record for each hand and player. ``last`` is the rules for a player with no repeat left."""
    backend()
    records = np.empty((most_hands, table.players, _FIELDS), np.int64)
    hands = lib.pf_sim_ofc_play(
        ffi.new("pf_sim_ofc_table *", table._asdict()),
        objective_pointer(objective),
        rules_pointer(last),
        seed,
        rounds.start,
        rounds.stop,
        most_hands,
        ffi.from_buffer("pf_sim_ofc_record[]", records),
    )
    if not hands:
        raise TypeError("the core refused an OFC table")
    return records[:hands]
