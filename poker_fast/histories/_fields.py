"""Parses the TOML of one hand into its fields."""

from __future__ import annotations

import pickle
import re
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import chain
from typing import Any

from poker_fast._support.checks import short_repr
from poker_fast._support.toml import BARE_KEY, STRING_OR_COMMENT, CutOffError, parse
from poker_fast.errors import FileFormatError, PokerError
from poker_fast.histories._splitting import ACTIONS, Chunk

_VARIANT = re.compile(r"^[ \t]*variant[ \t]*=", re.MULTILINE)
# The lines before the actions. Each starts with a key, so none of them opens a table.
_SETUP = re.compile(
    rf"""
    (?:\[{BARE_KEY}\]\n)?+
    (?P<stakes>(?:(?!starting_stacks|actions)\w.*+\n)++)
    (?P<seats>(?:(?!actions)\w.*+\n)*+)
    """,
    re.VERBOSE,
)
_LONGEST_SETUP = 4096


@lru_cache(maxsize=64)
def _parse_once(lines: str) -> Callable[[], dict[str, Any]]:
    """Parses the lines once, and returns a function that makes a fresh copy of their fields.

    A pickle copies to any depth but is slow on decimals, so it is used only for nested fields.
    """
    fields = parse(lines)
    lists = {name: value for name, value in fields.items() if type(value) is list}
    if dict in map(type, fields.values()) or {dict, list} & {*map(type, chain(*lists.values()))}:
        return partial(pickle.loads, pickle.dumps(fields))
    return lambda: fields | {name: value[:] for name, value in lists.items()}


def _parse_in_parts(chunk: Chunk, text: str) -> dict[str, Any] | None:
    """Parses a hand in three parts, so that the stakes and seats that a file repeats are cached.

    Gives what ``_parse_whole`` would, or ``None`` if the parts do not stand alone.
    """
    setup = _SETUP.match(text, 0, _LONGEST_SETUP)
    if setup is None:
        return None
    try:
        stakes, seats = _parse_once(setup["stakes"])(), _parse_once(setup["seats"])()
        play = parse(text[setup.end() :])
    except PokerError:
        return None
    fields = {**stakes, **seats, **play}
    share_a_key = len(fields) < len(stakes) + len(seats) + len(play)
    return None if share_a_key or chunk.label in play else fields


def _cut_in_actions(text: str) -> str:
    """Says where an unclosed list of actions breaks off, or returns nothing if it is closed."""
    start = ACTIONS.search(text)
    if start is None:
        return ""
    rest, count, last, at = text[start.end() :], 0, "", 0
    for token in STRING_OR_COMMENT.finditer(rest):
        if "]" in rest[at : token.start()]:
            return ""
        at, word = token.end(), token[0]
        if len(word) > 1 and word[0] == word[-1] != "#":
            count, last = count + 1, word[1:-1]
    if "]" in rest[at:]:
        return ""
    return f" after action {count}, {short_repr(last)}" if count else " before its first action"


def _parse_whole(chunk: Chunk, text: str) -> dict[str, Any]:
    try:
        document = parse(text, chunk.line)
    except CutOffError as error:
        raise FileFormatError(f"{error}{_cut_in_actions(text)}") from None
    except FileFormatError as error:
        if len(_VARIANT.findall(STRING_OR_COMMENT.sub("", text))) < 2:
            raise
        hint = "in a file of many hands, each starts with a line like [1]"
        raise FileFormatError(f"{error}; {hint}") from None
    if chunk.label is None:
        return document
    table = next(iter(document.values()))
    fields: dict[str, Any] = table[0] if isinstance(table, list) else table  # headed [[hands]]
    return fields


def read_fields(chunk: Chunk) -> dict[str, Any] | PokerError:
    """Returns the fields of a hand, with exact decimals, or the error that says why it cannot."""
    try:
        text = chunk.checked_text()
        return _parse_in_parts(chunk, text) or _parse_whole(chunk, text)
    except PokerError as error:
        return error
