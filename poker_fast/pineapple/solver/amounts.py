"""Checks a spot's amounts, and converts between them and the integers that the tree counts in.

Users may write fractions, such as a pot of 5.5 big blinds, but the betting machine has only
integers. So both solvers count in parts. A spot's ``scale`` is the number of parts in a chip, which
is 1, or 100 if any amount has a fraction.
"""

from __future__ import annotations

from decimal import Decimal
from fractions import Fraction
from math import isclose
from numbers import Integral, Real
from typing import Any

from poker_fast._support.checks import check_chips, check_list, short_repr
from poker_fast._support.numerals import may_mark_thousands, plain_number, whole_number
from poker_fast._support.spelling import spelled
from poker_fast.errors import PokerError, RulesError

HUNDREDTHS = 100
_MOST_WITH_A_FRACTION = 10**12  # a float holds every hundredth up to here


def check_number(name: str, value: Any, most: float, error: type[PokerError] = PokerError) -> float:
    """Returns a number from 0 to ``most``, such as a chance or some seconds, as a float."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {short_repr(value)}")
    if not 0 <= value <= most:  # type: ignore[operator]
        raise error(f"{name} must be from 0 to {most:,}, not {short_repr(value)}")
    return float(value)


def check_amount(name: str, value: Any, *, may_be_zero: bool = False) -> float:
    """Returns an amount as an ``int`` if it is whole, and otherwise as a float of hundredths."""
    if isinstance(value, Integral) or hasattr(value, "__index__"):
        return check_chips(name, value, 0 if may_be_zero else 1)
    if not isinstance(value, Real | Decimal):
        raise TypeError(f"{name} must be a number, not {short_repr(value)}")
    is_nan = value.is_nan() if isinstance(value, Decimal) else value != value
    if is_nan or not 0 <= value <= _MOST_WITH_A_FRACTION:  # type: ignore[operator]
        raise RulesError(
            f"{name} must be an int, or from 0.01 to {_MOST_WITH_A_FRACTION:,}, "
            f"not {short_repr(value)}"
        )
    parts = round(float(value) * HUNDREDTHS)
    if not isclose(parts, float(value) * HUNDREDTHS, rel_tol=1e-15, abs_tol=1e-6):
        raise RulesError(
            f"{name} may have two decimal places at most, not {short_repr(float(value))}"
        )
    amount = from_parts(parts, HUNDREDTHS)
    return amount if parts % HUNDREDTHS else check_amount(name, amount, may_be_zero=may_be_zero)


def check_blinds(blinds: Any) -> tuple[float, float]:
    """Returns the small blind and the big, either of which may have a fraction."""
    if len(given := check_list("blinds", blinds, 2, RulesError)) != 2:
        raise RulesError(f"blinds are the small and the big, not {short_repr(blinds)}")
    small = check_amount("the small blind", given[0], may_be_zero=True)
    big = check_amount("the big blind", given[1])
    if small > big:
        raise RulesError(f"the small blind, {small:,}, is above the big blind, {big:,}")
    return small, big


def typed_amount(name: str, value: Any) -> Any:
    """Returns the number that a flag or a file's value spells, for ``check_amount`` to judge."""
    if isinstance(value, str) and whole_number(value) is None and (plain := plain_number(value)):
        value = Decimal(plain)
    if isinstance(value, Decimal) and may_mark_thousands(str(value)):
        raise RulesError(
            f"{name} {value} is ambiguous: write {value * 1000:.0f} if the point marks thousands, "
            "or give two decimal places at most"
        )
    return spelled(value)


def to_parts(amount: float, scale: int) -> int:
    """Returns the number of parts in an amount."""
    return round(Fraction(amount) * scale)


def from_parts(parts: int, scale: int) -> float:
    """Returns the amount of so many parts, as an ``int`` if it is whole."""
    return parts / scale if parts % scale else parts // scale


def amount_text(parts: int, scale: int) -> str:
    """Returns an amount exactly as a line spells it, such as ``94`` or ``5.5``."""
    whole, rest = divmod(parts, scale)
    return f"{whole}.{rest:02}".rstrip("0") if rest else str(whole)
