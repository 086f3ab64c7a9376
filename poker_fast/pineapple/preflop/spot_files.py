"""Reads a ``Preflop`` as people write it, in a TOML file or in flags.

Its rules go to the same ``SpotDraft`` as those of a spot from the flop on. ``preflop_from`` then
joins the fields and the rules.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from poker_fast._support.checks import check_int, short_repr
from poker_fast._support.numerals import split_numbers
from poker_fast._support.spelling import FILE_VERSION, read_document, spelled, tidy_name
from poker_fast._support.stored import check_version
from poker_fast.errors import FileFormatError, RulesError
from poker_fast.pineapple.preflop.spot import Preflop
from poker_fast.pineapple.solver.amounts import typed_amount
from poker_fast.pineapple.solver.spot_files import SpotDraft

FIELDS = (
    *("seats", "stacks", "raises", "limps", "most_players", "prizes"),
    *("postflop", "bets", "postflop_raises", "buckets"),
)
_OTHER_NAMES = {"stack": "stacks", "players": "seats", "payouts": "prizes"}
_MOST_BYTES = 1 << 16
_MOST_SEATS = 9


def _amounts(name: str, value: Any) -> list[Any]:
    items = split_numbers(name, value) if isinstance(value, str) else value
    return [typed_amount(name, item) for item in (items if isinstance(items, list) else [items])]


def read_field(name: str, value: Any) -> Any:
    """Returns what a flag's text, or a file's value, means for one of the ``FIELDS``."""
    if name in ("stacks", "prizes"):
        return _amounts(name, value)
    if name in ("raises", "bets", "postflop_raises"):
        return value  # sizes have a spelling of their own
    word = spelled(value)
    if name == "limps" and word is None:
        return False
    return tidy_name(word).replace("_", "-") if isinstance(word, str) else word


def read_preflop_file(data: bytes, draft: SpotDraft) -> dict[str, Any]:
    """Returns the fields that a file sets. Its rules, in [rules] or not, go to ``draft``."""
    document = read_document("spot", data, _MOST_BYTES)
    rules: Any = next((document.pop(key) for key in [*document] if tidy_name(key) == "rules"), {})
    if not isinstance(rules, dict):
        raise FileFormatError(f"rules must be a table, [rules], not {short_repr(rules)}")
    given: dict[str, Any] = {}
    for key, value in *document.items(), *rules.items():
        name = _OTHER_NAMES.get(tidy_name(key), tidy_name(key))
        if name in given:
            raise FileFormatError(f"{short_repr(key)} is set twice")
        if name not in (
            *FIELDS,
            *draft.fields,
            *draft.short_forms,
            *draft.aliases,
            "name",
            "title",
            "version",
        ):
            raise FileFormatError(
                f"there is no setting {short_repr(key)}: give {', '.join(FIELDS)}, or a rule"
            )
        given[name] = value
    check_version("the spot file", spelled(given.pop("version", 1)), FILE_VERSION)
    settings = {name: read_field(name, given.pop(name)) for name in FIELDS if name in given}
    if not settings:
        raise FileFormatError(f"the spot file sets none of {', '.join(FIELDS)}")
    if given:
        draft.take_document(given)
    return settings


def preflop_from(settings: Mapping[str, Any], draft: SpotDraft) -> Preflop:
    """Returns the spot of these fields and rules. Without blinds, its amounts are big blinds."""
    fields = dict(settings)
    stacks, seats = fields.pop("stacks", None), fields.pop("seats", None)
    if not stacks:
        raise RulesError("give the stacks, such as --stacks 20 or --stacks 20/15/30")
    if draft.blinds() is None:
        draft.set("blinds", "0.5/1")
    try:
        seats = (
            max(len(stacks), 2)
            if seats is None
            else check_int("seats", seats, 2, _MOST_SEATS, RulesError)
        )
        if len(stacks) not in (1, seats):
            raise RulesError(f"there are {seats} seats, but {len(stacks)} stacks")
        stacks = stacks * (seats // len(stacks))
        return Preflop(rules=draft.rules(), blinds=draft.blinds(), stacks=stacks, **fields)
    except TypeError as error:  # a typing slip, and no bug in a program
        raise RulesError(str(error)) from None
