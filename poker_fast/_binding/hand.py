"""What the extension type behind ``pineapple.Hand`` needs from the core, and its log's layout."""

from __future__ import annotations

from enum import IntEnum
from struct import Struct
from typing import Any, NamedTuple

from poker_fast._binding.core import ffi, lib

# In the order that csrc/python/hand_module.c takes them.
ADDRESSES = tuple(
    int(ffi.cast("uintptr_t", ffi.addressof(lib, f"pf_hand_{name}")))
    for name in ("start", "apply", "payout", "reveal")
)
NO_SEAT: int = lib.PF_NO_SEAT
ENTRY = Struct("=2Q10B3s3x")


class Entry(NamedTuple):
    """A ``pf_event``, as ``ENTRY`` unpacks it."""

    chips: int
    total: int
    kind: int
    seat: int
    street: int
    run: int
    runs: int
    chosen: int
    pot: int
    low: int
    odd_chip: int
    card_count: int
    cards: bytes


class Refusal(IntEnum):
    """Why the core would not play an action in a hand that is not over."""

    MUST_BET = lib.PF_MUST_BET
    MUST_DISCARD = lib.PF_MUST_DISCARD
    NOTHING_TO_FOLD_TO = lib.PF_NOTHING_TO_FOLD_TO
    CANNOT_CHECK = lib.PF_CANNOT_CHECK
    NOTHING_TO_CALL = lib.PF_NOTHING_TO_CALL
    CALL_IS_ALL_IN = lib.PF_CALL_IS_ALL_IN
    ROUND_IS_CAPPED = lib.PF_ROUND_IS_CAPPED
    BETTING_NOT_REOPENED = lib.PF_BETTING_NOT_REOPENED
    NOBODY_CAN_ANSWER = lib.PF_NOBODY_CAN_ANSWER
    RAISE_OUT_OF_RANGE = lib.PF_RAISE_OUT_OF_RANGE
    CARD_NOT_HELD = lib.PF_CARD_NOT_HELD
    MUST_SHOW_OR_MUCK = lib.PF_MUST_SHOW_OR_MUCK
    MUST_CHOOSE_RUNS = lib.PF_MUST_CHOOSE_RUNS


def pack_hand_rules(betting: Any, *, showdown_in_order: bool, max_runs: int) -> bytes:
    """Returns the bytes of a ``pf_hand_rules``, given the ``pf_bet_rules`` within it."""
    return bytes(ffi.buffer(ffi.new("pf_hand_rules *", (betting[0], showdown_in_order, max_runs))))
