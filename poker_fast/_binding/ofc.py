"""Pineapple OFC: the rules as the core reads them, the solver and the foul test. Loads no NumPy."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from poker_fast._binding.core import ffi, lib

MOST_CARDS: int = lib.PF_OFC_MOST_CARDS
MOST_ROYALTY: int = lib.PF_OFC_MOST_ROYALTY
MOST_SETTINGS: int = lib.PF_OFC_MOST_SETTINGS
NEVER: int = lib.PF_OFC_NEVER
USUAL: int = lib.PF_OFC_USUAL
DEUCE: int = lib.PF_OFC_DEUCE
JOKERS: int = lib.PF_OFC_JOKERS

_RULES = ffi.typeof("pf_ofc_rules *")
_PROBLEM = ffi.typeof("pf_ofc_problem *")
_SETTINGS = ffi.typeof("pf_ofc_setting[]")


def pack_rules(**fields: object) -> bytes:
    """Returns a ``pf_ofc_rules`` with these fields as bytes, which unlike a cffi object pickle."""
    return bytes(ffi.buffer(ffi.new(_RULES, fields)))


def rules_pointer(packed: bytes) -> Any:
    """Returns the ``const pf_ofc_rules *`` for what ``pack_rules`` made.

    It keeps the bytes alive.
    """
    if len(packed) != ffi.sizeof(_RULES.item):
        raise TypeError("the core needs rules from pack_rules")
    return ffi.from_buffer(_RULES, packed)


def value_board(rules: bytes, rows: tuple[int, int, int]) -> tuple[int, int, int]:
    """Returns the core's values of a finished board's masks, as ``solve`` takes an opponent."""
    board = lib.pf_ofc_value_board(rules_pointer(rules), rows)
    if not board.bottom:
        raise TypeError("the core refused a board")
    return board.top, board.middle, board.bottom


def solve(
    rules: bytes,
    cards: int,
    repeat_value: float,
    opponents: Sequence[Sequence[int]],
    unseen: int,
    wanted: int,
    *,
    with_ties: bool = False,
    plain: bool = False,
) -> list[tuple[tuple[int, ...], int, bool, int]]:
    """Returns the best settings as (masks of the rows, royalties, repeats, points).

    ``with_ties`` adds those that are worth as much as the last one wanted.
    """
    fields = {
        "cards": cards,
        "repeat_value": repeat_value,
        "known": len(opponents),
        "unseen": unseen,
        "opponents": opponents,
        "with_ties": with_ties,
    }
    problem = ffi.new(_PROBLEM, fields)
    out = ffi.new(_SETTINGS, MOST_SETTINGS if with_ties else wanted)
    search = lib.pf_ofc_solve_plain if plain else lib.pf_ofc_solve
    found = search(rules_pointer(rules), problem, wanted, out)
    if not found:
        raise TypeError("the core refused a Fantasyland problem")
    return [(tuple(s.rows), s.royalties, bool(s.repeats), s.points) for s in out[0:found]]


def must_foul(rules: bytes, rows: tuple[int, int, int], gone: int) -> bool:
    """Returns whether no cards outside ``gone`` finish these rows live."""
    answer: int = lib.pf_ofc_must_foul(rules_pointer(rules), rows, gone)
    if answer < 0:
        raise TypeError("the core refused a board")
    return bool(answer)
