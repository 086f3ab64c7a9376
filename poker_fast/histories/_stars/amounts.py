"""Amounts as sites write them: with a currency's sign, and with separators."""

from __future__ import annotations

import re
from decimal import Decimal
from functools import lru_cache

from poker_fast._support.checks import short_repr
from poker_fast.errors import FileFormatError
from poker_fast.histories.amounts import MAX_DECIMALS, from_grains, nearest_grains

# One amount, within a line's pattern.
AMOUNT = r"(?-i:(?:Rs\. ?|[A-Z]{0,3}[^\w\s()\[\]/|,.:+-] ?)?\d(?:[\d,.']{0,40}\d)?(?: ?[€$£₹¥])?)"

_CENTS = re.compile(r"[$€£]?(\d{1,20})(?:\.(\d\d?))?")  # as nearly all are
_DIGITS = re.compile(r"\d(?:.*\d)?")
_WITH_POINT = re.compile(r"(?:\d+|[1-9]\d{0,2}(?:[,']\d\d\d?)*[,']\d{3})(?:\.\d{1,8})?")
_WITH_COMMA = re.compile(r"(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+),\d\d?")

written = lru_cache(maxsize=4096)(from_grains)  # an amount as PHH's fields have it


@lru_cache(maxsize=4096)
def grains(text: str) -> int:
    """Returns an ``AMOUNT`` in grains. A comma before the last one or two digits is decimal."""
    if found := _CENTS.fullmatch(text):
        return int(found[1] + (found[2] or "").ljust(MAX_DECIMALS, "0"))
    digits = _DIGITS.findall(text)[0]
    if _WITH_POINT.fullmatch(digits):
        return nearest_grains(Decimal(digits.replace(",", "").replace("'", "")))
    if _WITH_COMMA.fullmatch(digits):
        return nearest_grains(Decimal(digits.replace(".", "").replace(",", ".")))
    raise FileFormatError(f"{short_repr(text)} is not an amount")


def sign(text: str) -> str:
    """Returns the currency's sign in an ``AMOUNT``, if it has one."""
    return _DIGITS.sub("", text).strip()
