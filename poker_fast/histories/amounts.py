"""Exact amounts, in three measures.

A record counts in its own *units*, such as dollars. The engines count whole *chips*, of which
``10 ** decimals`` make a unit. Amounts of different hands are added up in *grains*, which are so
small that every amount is a whole number of them.
"""

from __future__ import annotations

from decimal import Context, Decimal

MAX_DECIMALS = 8
GRAINS = 10**MAX_DECIMALS  # in one unit
CENTS = 2  # the fewest decimals of an amount that is not whole
EXACT = Context(prec=80)  # the caller's own context may round


def chip_grains(decimals: int) -> int:
    """Returns the grains in one chip."""
    grains: int = 10 ** (MAX_DECIMALS - decimals)
    return grains


def in_units(chips: int, decimals: int) -> int | Decimal:
    """Returns chips as a record's amount: with two decimals, 250 chips are 2.50."""
    return Decimal(f"{chips}E-{decimals}") if decimals else chips


def in_words(chips: int, decimals: int) -> str:
    """Returns chips as a message writes them, in the record's units: ``1,250.00``."""
    return f"{Decimal(in_units(chips, decimals)):,f}"


def decimals_for(grains: int) -> int:
    """Returns 0 for a whole amount, and for any other two decimals or as many more as it needs."""
    if grains % GRAINS == 0:
        return 0
    decimals = CENTS
    while grains % 10 ** (MAX_DECIMALS - decimals):
        decimals += 1
    return decimals


def from_grains(grains: int) -> int | Decimal:
    """Returns grains as a record's amount."""
    decimals = decimals_for(grains)
    return in_units(grains // 10 ** (MAX_DECIMALS - decimals), decimals)


def nearest_grains(amount: int | Decimal) -> int:
    """Returns a record's amount, which must be finite, rounded to grains."""
    return amount * GRAINS if isinstance(amount, int) else round(EXACT.scaleb(amount, MAX_DECIMALS))
