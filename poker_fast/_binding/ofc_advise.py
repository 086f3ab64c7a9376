"""The OFC quick player and the adviser's samples. Structs are held as bytes, which pickle."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from poker_fast._binding.core import ffi, lib
from poker_fast._binding.ofc import rules_pointer
from poker_fast._binding.weights import ofc_model

Masks: TypeAlias = tuple[int, ...]

PLAYS: int = lib.PF_OFC_PLAYS

_OBJECTIVE = ffi.typeof("pf_ofc_objective *")
_PACKED_OBJECTIVE_BYTES = ffi.offsetof("pf_ofc_objective", "model")
_POSITION = ffi.typeof("pf_ofc_position *")
_OPTION = ffi.typeof("pf_ofc_option *")
_OPTIONS = ffi.typeof(f"pf_ofc_option[{lib.PF_OFC_MOST_MOVES}]")
_REFUSED = "the core refused an OFC position"


class Tally(NamedTuple):
    """A ``pf_ofc_tally``, with the number of shuffles behind it."""

    shuffles: int = 0
    sum: float = 0.0
    squares: float = 0.0
    endings: int = 0
    fouls: int = 0
    fantasylands: int = 0


def _structs(objective: bytes, position: bytes) -> tuple[Any, Any]:
    if len(position) != ffi.sizeof(_POSITION.item):
        raise TypeError("the core needs a whole pf_ofc_position")
    return objective_pointer(objective), ffi.from_buffer(_POSITION, position)


def pack_objective(rules: bytes, worth: Sequence[float]) -> bytes:
    """Returns what a player plays for, given packed rules and the worth of 14 to 17 cards.

    The bytes may go to another process, so they leave out the address of the weights.
    """
    objective, unpacked = ffi.new(_OBJECTIVE), rules_pointer(rules)
    model = ofc_model(unpacked.variant)
    if not lib.pf_ofc_make_objective(model, unpacked, ffi.new("double[4]", worth), objective):
        raise TypeError("the core refused an OFC objective")
    return bytes(ffi.buffer(objective, _PACKED_OBJECTIVE_BYTES))


@lru_cache(maxsize=64)
def objective_pointer(packed: bytes) -> Any:
    """Returns the C struct for what ``pack_objective`` made, with this process's weights."""
    if len(packed) != _PACKED_OBJECTIVE_BYTES:
        raise TypeError("the core needs a whole pf_ofc_objective")
    objective = ffi.new(_OBJECTIVE)
    ffi.memmove(objective, packed, len(packed))
    objective.model = ofc_model(objective.rules.variant)
    return objective


def pack_position(boards: Sequence[Masks], cards: int, dead: int, fantasy: Sequence[int]) -> bytes:
    """Returns a position, with seats counted from the player to move."""
    fields = {
        "boards": boards,
        "cards": cards,
        "dead": dead,
        "fantasy": fantasy,
        "players": len(boards),
    }
    return bytes(ffi.buffer(ffi.new(_POSITION, fields)))


def options(objective: bytes, position: bytes) -> list[tuple[Masks, float]]:
    """Returns every move outside Fantasyland, with the quick player's rating."""
    out = ffi.new(_OPTIONS)
    count = lib.pf_ofc_options(*_structs(objective, position), out)
    if not count:
        raise TypeError(_REFUSED)
    return [(tuple(option.adds), option.rating) for option in out[0:count]]


def best_option(objective: bytes, position: bytes) -> tuple[Masks, float]:
    """Returns the quick player's move, and its rating."""
    out = ffi.new(_OPTION)
    if not lib.pf_ofc_best_option(*_structs(objective, position), out):
        raise TypeError(_REFUSED)
    return tuple(out.adds), out.rating


def sample(
    objective: bytes, position: bytes, moves: Sequence[Masks], seed: int, shuffles: range
) -> list[Tally]:
    """Plays each move through these shuffles of a seed, ``PLAYS`` deals to a shuffle."""
    out = ffi.new("pf_ofc_tally[]", len(moves))
    masks = [mask for top, middle, bottom in moves for mask in (top, middle, bottom)]
    table = _structs(objective, position)
    if not lib.pf_ofc_sample(*table, masks, len(moves), seed, shuffles.start, len(shuffles), out):
        raise TypeError(_REFUSED)
    return [
        Tally(
            shuffles=len(shuffles),
            sum=tally.sum,
            squares=tally.squares,
            endings=tally.endings,
            fouls=tally.fouls,
            fantasylands=tally.fantasylands,
        )
        for tally in out
    ]
