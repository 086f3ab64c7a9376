"""Reads a spot as people write it, in a TOML file or in flags.

A spot file holds a spot's fields and its rules together. The rules go to a ``SpotDraft``, which
reads them as any rules file does but lets the blinds have fractions. ``Spot.from_typed`` then makes
the spot.
"""

from __future__ import annotations

import re
from dataclasses import fields
from math import ceil
from numbers import Number
from typing import Any

from poker_fast._support.checks import short_repr
from poker_fast._support.numerals import split_numbers
from poker_fast._support.spelling import FILE_VERSION, read_document, spelled, tidy_name
from poker_fast._support.stored import check_version
from poker_fast._support.text import as_text
from poker_fast.errors import FileFormatError, RulesError
from poker_fast.pineapple.rules import Rules
from poker_fast.pineapple.solver.amounts import check_amount, typed_amount
from poker_fast.pineapple.solver.sizes import SEAT_NAMES, SEATS
from poker_fast.pineapple.spelling import PineappleDraft
from poker_fast.pineapple.structures import FixedLimit

MAX_FILE_BYTES = 1 << 22
_FIELDS = ("board", "ranges", "pot", "stack", "bets", "raises", "locks")
_BLINDS = ("small_blind", "big_blind")
_OTHER_SOLVERS = {
    "a TexasSolver command file": r"set_(?:effective_stack|range_(?:ip|oop)|bet_sizes)[ \t]",
    "a PioSOLVER tree config": r"#(?:TreeBuilding|Range[01]|EffectiveStacks)#",
    "a PioSOLVER script": r"(?:set_eff_stack|set_range[ \t]+(?:IP|OOP)|add_line)[ \t]",
}


class SpotDraft(PineappleDraft):
    """The rules of a spot, whose blinds may have fractions, as ``0.5/1`` does."""

    def __init__(self) -> None:
        super().__init__([field.name for field in fields(Rules)], Rules.from_dict)

    def _read_blinds(self, value: Any, typed: str) -> Any:
        if "." not in str(value):
            return super()._read_blinds(value, typed)
        words = split_numbers(typed, value) if isinstance(value, str) else value
        return [typed_amount(typed, word) for word in (words if type(words) is list else [words])]

    def put(self, name: str, value: Any, typed: str) -> None:
        super().put(name, typed_amount(typed, value) if name in _BLINDS else value, typed)

    def _fractional_blinds(self) -> tuple[float, float] | None:
        small, big = map(self.settings.get, _BLINDS)
        if not isinstance(small, float) and not isinstance(big, float):
            return None
        if big is None:
            big = 2 * check_amount("the small blind", small)
        big = check_amount("the big blind", big)
        return (round(big / 2, 2) if small is None else small), big

    def build(self, settings: dict[str, Any]) -> Any:
        """Returns ``Rules`` with the big blind rounded up. The spot keeps the true blinds."""
        if blinds := self._fractional_blinds():
            settings = settings | {"small_blind": None, "big_blind": ceil(blinds[1])}
        return super().build(settings)

    def blinds(self) -> tuple[float, float] | None:
        """Returns the small and the big blind, if either was given."""
        if all(self.settings.get(name) is None for name in _BLINDS):
            return None
        rules = self.rules()
        return self._fractional_blinds() or (rules.small_blind, rules.big_blind)

    def check_fixed_limit(self) -> None:
        """Refuses, for a spot in hundredths, a fixed limit that has no whole big blind to go by."""
        blinds, betting = self.blinds(), self.settings.get("betting", {})
        unsized = betting.get("structure") == FixedLimit.name and "small_bet" not in betting
        if unsized and (blinds is None or blinds[1] % 1):
            raise RulesError("with a fraction, give a fixed limit its bets, as fixed-limit:1/2")


def _with_floats(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_floats(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_with_floats, value))
    return spelled(value) if isinstance(value, Number) else value


def _tidied(table: dict[str, Any]) -> dict[str, Any]:
    tidy = {}
    for key, value in table.items():
        if tidy_name(key) in tidy:
            raise FileFormatError(f"{short_repr(key)} is set twice")
        tidy[tidy_name(key)] = value
    return tidy


def _by_seat(ranges: dict[str, Any]) -> list[Any]:
    by_seat = {SEAT_NAMES.get(name, name): given for name, given in ranges.items()}
    if len(ranges) != len(SEATS) or sorted(by_seat) != sorted(SEATS):
        raise FileFormatError(
            f"the ranges are first and last, or oop and ip, not {short_repr(', '.join(ranges))}"
        )
    return [by_seat[seat] for seat in SEATS]


def _refuse_other_solvers(data: str | bytes) -> None:
    text = as_text(data)
    for name, line in _OTHER_SOLVERS.items():
        if re.search(rf"^[ \t]*+{line}", text, re.MULTILINE):
            raise FileFormatError(
                f"this is {name}, which is not read: write its board, ranges, pot, stack and "
                "bets as a spot file, or give them as flags"
            ) from None


def _document(data: str | bytes) -> dict[str, Any]:
    try:
        document = read_document("spot", data, MAX_FILE_BYTES)
    except FileFormatError:
        _refuse_other_solvers(data)
        raise
    if not document:  # to TOML, each line of a PioSOLVER config is a comment
        _refuse_other_solvers(data)
    return _tidied(document)


def read_spot_file(data: str | bytes, draft: SpotDraft) -> dict[str, Any]:
    """Returns the fields of a spot that a file sets. Its rules go to ``draft``."""
    document = _document(data)
    check_version("the spot file", spelled(document.pop("version", 1)), FILE_VERSION)
    for name in document.keys() & {"pot", "stack"}:
        document[name] = typed_amount(name, document[name])
    settings = {name: _with_floats(document.pop(name)) for name in _FIELDS if name in document}
    if seats := {seat: _with_floats(document.pop(seat)) for seat in SEAT_NAMES if seat in document}:
        if "ranges" in settings:
            raise FileFormatError("give ranges, or first and last, not both")
        settings["ranges"] = seats
    if isinstance(settings.get("ranges"), dict):
        settings["ranges"] = _by_seat(_tidied(settings["ranges"]))
    if not settings:
        raise FileFormatError(f"the spot file sets none of {', '.join(_FIELDS)}")
    rules = document.pop("rules", {})
    if not isinstance(rules, dict):
        raise FileFormatError(f"rules must be a table, [rules], not {short_repr(rules)}")
    for name in document:
        if name not in (*draft.fields, *draft.short_forms, *draft.aliases, "name", "title"):
            raise FileFormatError(
                f"there is no setting {short_repr(name)}: give {', '.join(_FIELDS)}, or a rule"
            )
    if twice := document.keys() & _tidied(rules).keys():
        raise FileFormatError(f"{short_repr(min(twice))} is set twice")
    if rules or document:
        draft.take_document(rules | document)
    return settings
