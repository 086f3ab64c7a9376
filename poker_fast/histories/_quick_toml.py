"""The plain TOML that most histories are, read as JSON: tomllib alone is slower than the replay.

It either gives what tomllib would, or gives up.
"""

from __future__ import annotations

import json
import pickle
import re
import tomllib
from decimal import Decimal
from functools import lru_cache
from typing import Any

BARE_KEY = "[A-Za-z0-9_-]++"
_TEXT = r"""[^'"\\\x00-\x1f\x7f]*+"""
_SCALAR = (
    rf"""(?>'{_TEXT}'|"{_TEXT}"|-?(?:0|[1-9][0-9]{{0,40}}+)(?:\.[0-9]{{1,40}}+)?+|true|false)"""
)
_COMMENT = r"\#[^\x00-\x08\n-\x1f\x7f]*+"
_GAP = rf"(?:[ \t\n]++|{_COMMENT}(?=\n))*+"
_END = rf"[ \t]*+(?:{_COMMENT})?+(?:\n|\Z)"
_LINE = re.compile(
    rf"""
    ({BARE_KEY})[ ]*+=[ ]*+(?:
        ({_SCALAR} | \[(?:{_SCALAR}(?:,[ ]?+{_SCALAR})*+)?+\])
        | (\[{_GAP}{_SCALAR}{_GAP}(?:,{_GAP}{_SCALAR}{_GAP})*+,?+{_GAP}\])
    ){_END}
    | {_END}
    | ([^\n]++)\n?+
    """,
    re.VERBOSE,
)
_ITEM = re.compile(rf"({_SCALAR})|{_COMMENT}")
_HEADER = re.compile(rf"\[({BARE_KEY})\]\n")
_DECODER = json.JSONDecoder(parse_float=Decimal)
_LONGEST_OTHER = 1000


@lru_cache(maxsize=64)
def _other(line: str) -> bytes:
    """Our rules are the same line in hand after hand. Pickled, so each gets a copy of its own."""
    return pickle.dumps(tomllib.loads(line, parse_float=Decimal))


def parse_quickly(text: str) -> dict[str, Any] | None:
    """The document, or ``None`` if tomllib must judge it."""
    header = _HEADER.match(text)
    pairs, others = [], []
    for key, value, spread_out, other in _LINE.findall(text, header.end() if header else 0):
        if value:
            pairs.append(f'"{key}":{value}')
        elif spread_out:
            pairs.append(f'"{key}":[{",".join(filter(None, _ITEM.findall(spread_out)))}]')
        elif other:
            if len(other) > _LONGEST_OTHER or other.lstrip()[:1] == "[" or other[-1] == "\r":
                return None
            try:
                others += pickle.loads(_other(other)).items()
            except (ValueError, ArithmeticError):
                return None
    fields = _DECODER.raw_decode("{" + ",".join(pairs).replace("'", '"') + "}")[0]
    fields.update(others)
    if len(fields) != len(pairs) + len(others):
        return None
    return {header[1]: fields} if header else fields
