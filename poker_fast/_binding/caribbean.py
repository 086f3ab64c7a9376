"""Caribbean Stud in the core. Loads no NumPy."""

from __future__ import annotations

from poker_fast._binding.core import ffi, lib

_OUTCOME_COUNTS = ffi.typeof(f"uint32_t[{lib.PF_CS_OUTCOMES}]")


def count_dealer_hands(value: int, upcard: int, known: int) -> list[int]:
    """The dealer's hands that do not qualify, and those that ``value`` beats, ties and loses to."""
    counts = ffi.new(_OUTCOME_COUNTS)
    if not lib.pf_cs_count_dealer_hands(value, upcard, known, counts):
        raise TypeError("the core needs an upcard from 0 to 51")
    return list(counts)[1:]
