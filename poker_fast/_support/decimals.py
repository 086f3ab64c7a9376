"""Formats exact fractions for reports and JSON."""

from fractions import Fraction


def decimal(number: Fraction, places: int) -> str:
    """Returns a fraction as a decimal with so many places, without passing through a float."""
    units, rest = divmod(round(abs(number) * 10**places), 10**places)
    return f"{'-' if number < 0 else ''}{units:,}.{rest:0{places}}"


def amount(number: Fraction) -> str:
    """Returns a whole number as it is, and any other to four places."""
    return f"{number.numerator:,}" if number.denominator == 1 else decimal(number, 4)


def percent(number: Fraction) -> str:
    """Returns a share as a percentage, to six places."""
    return decimal(100 * number, 6) + "%"


def _plain(number: Fraction) -> int | float:
    return number.numerator if number.denominator == 1 else float(number)


def exactly(name: str, number: Fraction) -> dict[str, int | float | str]:
    """Returns two JSON keys for a fraction: ``name`` as a number, and ``name_exact`` as text."""
    return {name: _plain(number), f"{name}_exact": str(number)}
