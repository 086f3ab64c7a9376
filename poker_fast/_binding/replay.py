"""The usual history of hold'em or Crazy Pineapple, replayed in C."""

from __future__ import annotations

from collections.abc import Sequence

from poker_fast._binding.betting import Machine
from poker_fast._binding.core import lib


def replay(machine: Machine, burnt: int, actions: Sequence[str]) -> tuple[int, ...] | None:
    """Plays PHH actions on a new machine. The finishing stacks, or ``None`` if C gives up."""
    text = ("\n".join(actions) + "\n").encode("ascii", "backslashreplace")
    settled = lib.pf_replay(machine.state, burnt, text, len(text), len(actions))
    return machine.stacks if settled else None
