"""One hand's TOML: read within limits, and written."""

from __future__ import annotations

import datetime
import re
import tomllib
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from poker_fast._support.checks import instance, show
from poker_fast.errors import FileFormatError, LimitError, PokerError
from poker_fast.histories._quick_toml import BARE_KEY, parse_quickly

MAX_HAND_CHARS = 1 << 20
MAX_DEPTH = 16

# Each may lack its end, so that none can fail and be tried again from the next character.
STRING_OR_COMMENT = re.compile(
    r"""
    (?P<literal>'{3})(?:[^']|'(?!''))*+(?P<literal_end>'{3,5})?
    | (?P<basic>"{3})(?:[^"\\]|\\.?|"(?!""))*+(?P<basic_end>"{3,5})?
    | '[^'\n]*+'? | "(?:[^"\\\n]|\\[^\n]?)*+"? | \#[^\n]*+
    """,
    re.VERBOSE | re.DOTALL,
)
_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)")
_PASTED = re.compile("\xa0|^```[A-Za-z]*$", re.MULTILINE)  # from a web page or a chat
_ACTIONS = re.compile(r"^[ \t]*actions[ \t]*=", re.MULTILINE)


def _check_depth(bare: str) -> None:
    """tomllib recurses on brackets, and takes quadratic time over the parts of a dotted key."""
    depth = dots = 0
    for mark in re.findall(r"[\[\]{}.,=\n]", bare):
        depth = max(0, depth + (mark in "[{") - (mark in "]}"))
        dots = dots + 1 if mark == "." else 0
        if depth > MAX_DEPTH or dots >= MAX_DEPTH:
            raise LimitError(f"lists, tables and keys may be nested {MAX_DEPTH} deep at most")


def _bare(text: str) -> str:
    return STRING_OR_COMMENT.sub("x", text)


def _cut_in_actions(text: str) -> str:
    """Where a list of actions that never ends breaks off, if it does."""
    start = _ACTIONS.search(text)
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
    return f" after action {count}, {show(last)}" if count else " before its first action"


def _why_not_toml(text: str, first_line: int, error: ValueError) -> str:
    place, bare = _PLACE.search(str(error)), _bare(text)
    if place is None:
        return "a number is too long"
    lines = text.rstrip().split("\n")
    at = min(int(place[1] or len(lines)), len(lines))
    if at == len(lines) and (not place[1] or bare.count("[") > bare.count("]")):
        return f"cut off at line {first_line + at - 1}{_cut_in_actions(text)}"
    cause = str(error)[: place.start()][:100]
    if "overwrite" in cause:
        cause = "a field is given twice; in a file of many hands, each starts with a line like [1]"
    skipped = max(0, int(place[2] or 0) - 40)
    near = "..." * bool(skipped) + show(lines[at - 1][skipped:].strip())
    return f"line {first_line + at - 1}, {near}, is not TOML: {cause}"


def parse(text: str, first_line: int) -> dict[str, Any]:
    """The TOML of one hand, with exact decimals."""
    if text.count("[") + text.count("{") + text.count(".") >= MAX_DEPTH:
        _check_depth(_bare(text))
    try:
        return parse_quickly(text) or tomllib.loads(text, parse_float=Decimal)
    except ValueError as error:
        if _PASTED.search(text):
            return parse(_PASTED.sub(" ", text), first_line)
        raise FileFormatError(_why_not_toml(text, first_line, error)) from None
    except ArithmeticError:
        raise FileFormatError("a number's exponent is too large") from None


def _string(text: str) -> str:
    if text.isprintable() and "'" not in text:
        return f"'{text}'"
    if any("\ud800" <= char <= "\udfff" for char in text):
        raise PokerError(f"{show(text)} is not valid Unicode")
    kept = (c if c.isprintable() and c not in '"\\' else f"\\U{ord(c):08X}" for c in text)
    return f'"{"".join(kept)}"'


def key_text(key: str) -> str:
    """A key, quoted if need be."""
    return key if re.fullmatch(BARE_KEY, instance("a field's name", key, str)) else _string(key)


def value_text(value: object, depth: int = 1) -> str:
    """A value on one line."""
    if isinstance(value, str):
        return _string(value)
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int) and value.bit_length() <= 256:
        return int.__repr__(value)
    if isinstance(value, float | Decimal):
        return repr(float(value))
    if isinstance(value, datetime.time):
        return value.replace(tzinfo=None).isoformat()  # PHH keeps the zone in a field of its own
    if isinstance(value, datetime.date):
        return value.isoformat()
    if depth > MAX_DEPTH:
        raise LimitError(f"lists and tables may be nested {MAX_DEPTH} deep at most")
    if isinstance(value, list | tuple):
        return f"[{', '.join([value_text(item, depth + 1) for item in value])}]"
    if isinstance(value, Mapping):
        pairs = [f"{key_text(key)} = {value_text(item, depth + 1)}" for key, item in value.items()]
        return f"{{{', '.join(pairs)}}}"
    raise TypeError(f"a history cannot hold {show(value)}")
