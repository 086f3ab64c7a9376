"""The discard policy's table, built on first use."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any

from poker_fast._binding.core import ffi, lib

uncleared = ffi.new_allocator(should_clear_after_alloc=False)
"""``ffi.new`` for a workspace, which the core writes before it reads."""

_tables: dict[bool, Any] = {}


@cache
def policy(high_low: bool) -> Any:
    """Returns a ``const pf_policy *`` for the other bindings to pass on. It is never freed."""
    table = uncleared("char[]", lib.pf_policy_bytes())
    scratch = uncleared("char[]", lib.pf_policy_scratch_bytes())
    lib.pf_policy_build(ffi.cast("pf_policy *", table), scratch, high_low)
    # Two threads may both get here. The first table stays, for C may be reading it already.
    return ffi.cast("pf_policy *", _tables.setdefault(high_low, table))


def policy_discard(hole: Sequence[int], flop: Sequence[int] = (), high_low: bool = False) -> int:
    """Returns the card that the policy discards from three, on a flop or before it."""
    card = -1
    if len(hole) == 3:
        card = lib.pf_policy_discard(policy(high_low), bytes(hole), bytes(flop), len(flop))
    if card < 0:
        raise TypeError("the core needs three hole cards, and a whole flop or none")
    return card
