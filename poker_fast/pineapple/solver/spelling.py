"""A spot as people write it in a TOML file."""

from __future__ import annotations

from numbers import Number
from typing import Any

from poker_fast._support.checks import show
from poker_fast._support.spelling import FILE_VERSION, Draft, read_document, spelled, tidy_name
from poker_fast._support.stored import check_version
from poker_fast.errors import FileFormatError
from poker_fast.pineapple.solver.sizes import SEATS

MAX_FILE_BYTES = 1 << 22
_FIELDS = ("board", "ranges", "pot", "stack", "bets", "raises", "locks")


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
            raise FileFormatError(f"{show(key)} is set twice")
        tidy[tidy_name(key)] = value
    return tidy


def _by_seat(ranges: dict[str, Any]) -> list[Any]:
    if sorted(ranges) != sorted(SEATS):
        raise FileFormatError(f"the ranges are first and last, not {show(', '.join(ranges))}")
    return [ranges[seat] for seat in SEATS]


def read_spot_file(data: str | bytes, draft: Draft) -> dict[str, Any]:
    """The fields of a spot that a file sets. Its rules go to ``draft``."""
    document = _tidied(read_document("spot", data, MAX_FILE_BYTES))
    check_version("the spot file", spelled(document.pop("version", 1)), FILE_VERSION)
    settings = {name: _with_floats(document.pop(name)) for name in _FIELDS if name in document}
    if seats := {seat: _with_floats(document.pop(seat)) for seat in SEATS if seat in document}:
        if "ranges" in settings:
            raise FileFormatError("give ranges, or first and last, not both")
        settings["ranges"] = seats
    if isinstance(settings.get("ranges"), dict):
        settings["ranges"] = _by_seat(_tidied(settings["ranges"]))
    if not settings:
        raise FileFormatError(f"the spot file sets none of {', '.join(_FIELDS)}")
    settings |= {name: spelled(settings[name]) for name in ("pot", "stack") if name in settings}
    rules = document.pop("rules", {})
    if not isinstance(rules, dict):
        raise FileFormatError(f"rules must be a table, [rules], not {show(rules)}")
    for name in document:
        if name not in (*draft.fields, *draft.short_forms, *draft.aliases, "name", "title"):
            raise FileFormatError(
                f"there is no setting {show(name)}: give {', '.join(_FIELDS)}, or a rule"
            )
    if twice := document.keys() & _tidied(rules).keys():
        raise FileFormatError(f"{show(min(twice))} is set twice")
    if rules or document:
        draft.take_document(rules | document)
    return settings
