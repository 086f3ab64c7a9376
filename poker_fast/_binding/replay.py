"""The usual history of hold'em or Crazy Pineapple, replayed in C."""

from __future__ import annotations

from collections.abc import Sequence

from poker_fast._binding.betting import Machine
from poker_fast._binding.core import ffi, lib

_BY_SEAT = ffi.typeof(f"uint64_t[{lib.PF_PA_MOST_SEATS}]")


def replay(
    machine: Machine, burnt: int, actions: Sequence[str]
) -> tuple[tuple[int, ...], Sequence[int]] | None:
    """Plays PHH actions on a new machine. ``None`` if C gives up.

    Gives the finishing stacks, and what each seat took from the pots.
    """
    text = ("\n".join(actions) + "\n").encode("ascii", "backslashreplace")
    won = ffi.new(_BY_SEAT)
    if not lib.pf_replay(machine.state, burnt, text, len(text), len(actions), won):
        return None
    stacks = machine.stacks
    return stacks, ffi.unpack(won, len(stacks))
