"""Percentages that may be fractional, kept exact."""

from __future__ import annotations

from operator import index

from poker_fast._support.checks import short_repr
from poker_fast._support.numerals import plain_number
from poker_fast.errors import RulesError

PARTS = 10**8
"""Any percentage is a whole number of these parts of one."""


def check_percent(name: str, value: object) -> int | str:
    """Returns a percentage from 0 to 100 in its stored form: an int, or text such as ``"4.5"``."""
    from decimal import Decimal

    if isinstance(value, bool) or not (
        isinstance(value, str | float | Decimal) or hasattr(value, "__index__")
    ):
        raise TypeError(f"{name} must be a number, or text such as '4.5', not {short_repr(value)}")
    is_whole = not isinstance(value, str | float | Decimal)
    plain = plain_number(
        short_repr(index(value)) if is_whole else str(value).strip().removesuffix("%")
    )
    units, _, places = f"{Decimal(plain or -1):f}".partition(".")
    places = places.rstrip("0")
    if units.startswith("-") or len(places) > 6 or parts(f"{units}.{places}") > PARTS:
        raise RulesError(
            f"{name} must be from 0 to 100, to six places at most, not {short_repr(value)}"
        )
    return f"{units}.{places}" if places else int(units)


def parts(percent: int | str) -> int:
    """Returns a checked percentage as a whole number out of ``PARTS``."""
    units, _, places = str(percent).partition(".")
    return int(units + places.ljust(6, "0"))


def percent_of(chips: int, percent: int | str) -> int:
    """Returns a checked percentage of some chips, rounded down."""
    return chips * parts(percent) // PARTS
