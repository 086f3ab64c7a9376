"""The OFC quick player, and the adviser's samples. Styles and positions are bytes, which pickle."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from poker_fast._binding.core import ffi, lib
from poker_fast._binding.ofc import rules_pointer

Masks: TypeAlias = tuple[int, ...]

PLAYS: int = lib.PF_OFC_PLAYS

_STYLE = ffi.typeof("pf_ofc_style *")
_POSITION = ffi.typeof("pf_ofc_position *")
_OPTION = ffi.typeof("pf_ofc_option *")
_OPTIONS = ffi.typeof(f"pf_ofc_option[{lib.PF_OFC_MOST_MOVES}]")
_TALLIES = ffi.typeof("pf_ofc_tally[]")
_REFUSED = "the core refused an OFC position"


class Tally(NamedTuple):
    """A ``pf_ofc_tally``, with the number of shuffles behind it."""

    shuffles: int = 0
    sum: float = 0.0
    squares: float = 0.0
    endings: int = 0
    fouls: int = 0
    fantasylands: int = 0


def _pointer(kind: Any, packed: bytes) -> Any:
    if len(packed) != ffi.sizeof(kind.item):
        raise TypeError(f"the core needs a whole {kind.item.cname}")
    return ffi.from_buffer(kind, packed)


def pack_style(rules: bytes, worth: Sequence[float]) -> bytes:
    """What a player plays for: packed rules, and the worth of 14 to 17 cards in Fantasyland."""
    style = ffi.new(_STYLE)
    lib.pf_ofc_make_style(rules_pointer(rules), ffi.new("double[4]", worth), style)
    return bytes(ffi.buffer(style))


def style_pointer(packed: bytes) -> Any:
    """The ``const pf_ofc_style *`` for what ``pack_style`` made. It keeps the bytes alive."""
    return _pointer(_STYLE, packed)


def pack_position(boards: Sequence[Masks], cards: int, dead: int, fantasy: Sequence[int]) -> bytes:
    """A position, with seats counted from the player to move."""
    return bytes(ffi.buffer(ffi.new(_POSITION, (boards, cards, dead, fantasy, len(boards)))))


def options(style: bytes, position: bytes) -> list[tuple[Masks, float]]:
    """Every move outside Fantasyland, with the quick player's rating."""
    out = ffi.new(_OPTIONS)
    count = lib.pf_ofc_options(style_pointer(style), _pointer(_POSITION, position), out)
    if not count:
        raise TypeError(_REFUSED)
    return [(tuple(option.adds), option.rating) for option in out[0:count]]


def best_option(style: bytes, position: bytes) -> tuple[Masks, float]:
    """The quick player's move, and its rating."""
    out = ffi.new(_OPTION)
    if not lib.pf_ofc_best_option(style_pointer(style), _pointer(_POSITION, position), out):
        raise TypeError(_REFUSED)
    return tuple(out.adds), out.rating


def sample(
    style: bytes, position: bytes, moves: Sequence[Masks], seed: int, shuffles: range
) -> list[Tally]:
    """Plays each move through these shuffles of a seed, ``PLAYS`` deals to a shuffle."""
    out = ffi.new(_TALLIES, len(moves))
    masks = [mask for top, middle, bottom in moves for mask in (top, middle, bottom)]
    table = style_pointer(style), _pointer(_POSITION, position)
    if not lib.pf_ofc_sample(*table, masks, len(moves), seed, shuffles.start, len(shuffles), out):
        raise TypeError(_REFUSED)
    return [Tally(len(shuffles), t.sum, t.squares, t.endings, t.fouls, t.fantasylands) for t in out]
