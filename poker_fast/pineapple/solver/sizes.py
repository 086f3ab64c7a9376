"""The sizes of bets and raises that a spot allows, by seat and street."""

from __future__ import annotations

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypeAlias

from poker_fast._support.checks import show
from poker_fast.errors import LimitError, RulesError
from poker_fast.pineapple.streets import STREET_NAMES

SEATS = ("first", "last")
STREETS = STREET_NAMES[1:]
MAX_SIZES = 16

Sizes: TypeAlias = dict[str, dict[str, str]]
"""By seat and street, the sizes as text."""

_SIZE = re.compile(r"([0-9]{1,6}(?:\.[0-9]{1,6})?|\.[0-9]{1,6})([%x])")
_LONGEST = 20 * MAX_SIZES


class Size(NamedTuple):
    """A share of the pot, a multiple of the bet that is faced, or all that the rules allow."""

    unit: Literal["%", "x", "all-in"]
    number: Fraction = Fraction(0)

    def total(self, faced: int, pot_after_call: int, least: int, most: int) -> int:
        """What a bet or raise of this size is to."""
        if self.unit == "all-in":
            return most
        if self.unit == "x":
            exact = faced * self.number
        else:
            exact = faced + pot_after_call * self.number / 100
        return min(max(int(exact + Fraction(1, 2)), least), most)


@lru_cache(maxsize=256)
def read_sizes(name: str, text: str) -> tuple[Size, ...]:
    """The sizes in text such as ``"33%,75%,all-in"``. ``name`` is ``"bets"`` or ``"raises"``."""
    if len(text) > _LONGEST:
        raise LimitError(f"{name} {show(text)} is too long: the most is {MAX_SIZES} sizes")
    tidy = re.sub(r"all[-_ ]?in", "all-in", re.sub(r"\s+(?=[%x])", "", text.lower()))
    sizes = []
    for word in tidy.replace(",", " ").replace(";", " ").split():
        found = _SIZE.fullmatch("100%" if word == "pot" else word)
        if word == "all-in":
            sizes.append(Size("all-in"))
        elif found and found[2] == "%" and Fraction(found[1]):
            sizes.append(Size("%", Fraction(found[1])))
        elif found and name == "raises" and found[2] == "x" and Fraction(found[1]) > 1:
            sizes.append(Size("x", Fraction(found[1])))
        elif tidy.strip() != "none":
            multiple = ", a multiple of the bet such as 2.5x," if name == "raises" else ""
            raise RulesError(
                f"{name} {show(text)}: each size is a share of the pot such as 75%{multiple} "
                "or all-in"
            )
    if len(sizes) > MAX_SIZES:
        raise LimitError(f"{name} {show(text)} has too many sizes: the most is {MAX_SIZES}")
    return tuple(sizes)


def middle_size(text: str) -> str:
    """Of the bets in some text, the one of middling size."""
    sizes = sorted(read_sizes("bets", text))
    unit, number = sizes[(len(sizes) - 1) // 2]
    return unit if unit == "all-in" else f"{float(number):f}%"


def check_sizes(name: str, given: Any) -> Sizes:
    """Text for every seat and street, or a mapping by either or both, in its one form."""
    table: Sizes = {seat: {} for seat in SEATS}

    def put(value: Any, seats: tuple[str, ...], streets: tuple[str, ...]) -> None:
        if isinstance(value, str):
            for seat in seats:
                if table[seat].keys() & streets:
                    raise RulesError(f"{name} gives the {seat} player two lists for one street")
                if read_sizes(name, value):
                    table[seat] |= dict.fromkeys(streets, value)
        elif isinstance(value, Mapping):
            for key, inner in value.items():
                word = key.strip().lower() if isinstance(key, str) else key
                if word in SEATS and seats == SEATS:
                    put(inner, (word,), streets)
                elif word in STREETS and streets == STREETS:
                    put(inner, seats, (word,))
                else:
                    raise RulesError(
                        f"{name} goes by street ({', '.join(STREETS)}) and by seat "
                        f"({', '.join(SEATS)}), not by {show(key)}"
                    )
        elif value is not None:
            raise TypeError(
                f"{name} takes text such as '33%,75%', or a mapping by street or by seat "
                f"({', '.join(SEATS)}), not {show(value)}"
            )

    by_seat = isinstance(given, list | tuple) and len(given) == len(SEATS)
    if by_seat and all(isinstance(item, Mapping) for item in given):
        given = dict(zip(SEATS, given, strict=True))
    put(given, SEATS, STREETS)
    return table
