"""Reads TOML within limits on its depth, and writes it."""

from __future__ import annotations

import datetime
import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

import tomli

from poker_fast._support.checks import check_type, printable, short_repr
from poker_fast.errors import FileFormatError, LimitError, PokerError

MAX_DEPTH = 16
BARE_KEY = "[A-Za-z0-9_-]++"

# Each may lack its end, so that none can fail and be tried again from the next character.
STRING_OR_COMMENT = re.compile(
    r"""
    (?P<literal>'{3})(?:[^']|'(?!''))*+(?P<literal_end>'{3,5})?
    | (?P<basic>"{3})(?:[^"\\]|\\.?|"(?!""))*+(?P<basic_end>"{3,5})?
    | '[^'\n]*+'? | "(?:[^"\\\n]|\\[^\n]?)*+"? | \#[^\n]*+
    """,
    re.VERBOSE | re.DOTALL,
)
_PLAIN_DECIMAL = re.compile(r"-?[0-9.]+e[+-][0-9]{1,2}")  # finite, and short without its exponent
_PASTED = re.compile("\xa0|^```[A-Za-z]*$", re.MULTILINE)  # from a web page or a chat


class CutOffError(FileFormatError):
    """The text ends inside a list, a table or a string, or before a key's value."""


def _bare(text: str) -> str:
    """Returns the text with an ``x`` in place of each string and comment."""
    return STRING_OR_COMMENT.sub("x", text)


def _may_be_deep(text: str) -> bool:
    if text.count("[") + text.count("{") >= MAX_DEPTH:
        return True
    if text.count(".") < MAX_DEPTH:
        return False
    return any(line.count(".") >= MAX_DEPTH for line in text.split("\n"))


def _check_depth(bare: str) -> None:
    """Refuses deep nesting: tomli recurses on brackets, and is quadratic in a key's dots."""
    depth = dots = 0
    for mark in re.findall(r"[\[\]{}.,=\n]", bare):
        if mark in "[{":
            depth += 1
        elif mark in "]}":
            depth = max(0, depth - 1)
        dots = dots + 1 if mark == "." else 0
        if depth > MAX_DEPTH or dots >= MAX_DEPTH:
            raise LimitError(f"lists, tables and keys may be nested {MAX_DEPTH} deep at most")


def _unfinished(error: tomli.TOMLDecodeError, last_line: str) -> bool:
    bare = _bare(error.doc)
    in_brackets = bare.count("[") > bare.count("]") or bare.count("{") > bare.count("}")
    lacks_value = error.colno > len(last_line) and not last_line.partition("=")[2]
    return error.pos >= len(error.doc) or in_brackets or lacks_value


def _not_toml(error: tomli.TOMLDecodeError, first_line: int) -> FileFormatError:
    lines = error.doc.rstrip().split("\n")
    at = min(error.lineno, len(lines))
    if at == len(lines) and _unfinished(error, lines[-1]):
        return CutOffError(f"cut off at line {first_line + at - 1}")
    skipped = max(0, error.colno - 40)
    near = ("..." if skipped else "") + short_repr(lines[at - 1][skipped:].strip())
    cause = printable(error.msg[:100])
    return FileFormatError(f"line {first_line + at - 1}, {near}, is not TOML: {cause}")


def parse(text: str, first_line: int = 1) -> dict[str, Any]:
    """Parses a document, with ``Decimal`` for floats. Errors count lines from ``first_line``."""
    if _may_be_deep(text):
        _check_depth(_bare(text))
    try:
        # With the line end, only what is unfinished fails at the very end of the document.
        return tomli.loads(text + "\n", parse_float=Decimal)
    except tomli.TOMLDecodeError as error:
        if _PASTED.search(text):
            return parse(_PASTED.sub(" ", text), first_line)
        raise _not_toml(error, first_line) from None
    except ValueError:
        raise FileFormatError("a number is too long") from None
    except ArithmeticError:
        raise FileFormatError("a number's exponent is too large") from None


def _string(text: str) -> str:
    if text.isprintable() and "'" not in text:
        return f"'{text}'"
    if any("\ud800" <= char <= "\udfff" for char in text):
        raise PokerError(f"{short_repr(text)} is not valid Unicode")
    kept = (c if c.isprintable() and c not in '"\\' else f"\\U{ord(c):08X}" for c in text)
    return f'"{"".join(kept)}"'


def key_text(key: str) -> str:
    """Returns a key as TOML, in quotes if it needs them."""
    return key if re.fullmatch(BARE_KEY, check_type("a field's name", key, str)) else _string(key)


def value_text(value: object, depth: int = 1) -> str:
    """Returns a value as TOML, on one line."""
    if isinstance(value, str):
        return _string(value)
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int) and value.bit_length() <= 256:
        return int.__repr__(value)
    if isinstance(value, Decimal) and _PLAIN_DECIMAL.fullmatch(format(value, "e")):
        whole, _, fraction = format(value, "f").partition(".")
        return f"{whole}.{fraction or 0}"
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
    raise TypeError(f"TOML cannot hold {short_repr(value)}")
