"""The usual hold'em history, replayed in C."""

from __future__ import annotations

import struct
from collections.abc import Sequence

from poker_fast._binding.core import ffi, lib

_SEATS: int = lib.PF_REPLAY_SEATS
_OPENING = struct.Struct(f"={ffi.sizeof('pf_opening') // 8}Q")
_STACKS = ffi.typeof(f"uint64_t[{_SEATS}]")


def replay(
    state: Sequence[int],
    stacks: Sequence[int],
    bets: Sequence[int],
    collected: Sequence[int],
    actions: Sequence[str],
) -> tuple[int, ...] | None:
    """The finishing stacks, if C will vouch for them. ``state`` is ``fixed`` to ``burnt``."""
    seats = len(stacks)
    rest = (0,) * (_SEATS - seats)
    opening = _OPENING.pack(
        seats, *state, len(actions), *stacks, *rest, *bets, *rest, *collected, *rest
    )
    text = ("\n".join(actions) + "\n").encode("ascii", "backslashreplace")
    out = ffi.new(_STACKS)
    return tuple(ffi.unpack(out, seats)) if lib.pf_replay(opening, text, len(text), out) else None
