"""Exact fractions as a sheet shows them."""

from fractions import Fraction


def decimal(number: Fraction, places: int) -> str:
    """A fraction, rounded without passing through a float."""
    units, rest = divmod(round(abs(number) * 10**places), 10**places)
    return f"{'-' if number < 0 else ''}{units:,}.{rest:0{places}}"


def amount(number: Fraction) -> str:
    """A whole number, or else four places."""
    return f"{number.numerator:,}" if number.denominator == 1 else decimal(number, 4)


def percent(number: Fraction) -> str:
    """A share, to six places of a percent."""
    return decimal(100 * number, 6) + "%"


def _plain(number: Fraction) -> int | float:
    return number.numerator if number.denominator == 1 else float(number)


def exactly(name: str, number: Fraction) -> dict[str, int | float | str]:
    """A fraction for JSON: as a number, and as text that loses nothing."""
    return {name: _plain(number), f"{name}_exact": str(number)}
