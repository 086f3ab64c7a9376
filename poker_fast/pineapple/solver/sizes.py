"""The action abstraction: the sizes of bets and raises that a spot allows.

This module reads text such as ``"33%,75%,all-in"``, by seat and street, and works out the amount of
each size. Both solvers use it to build their trees.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from poker_fast._support.checks import short_repr
from poker_fast._support.numerals import may_mark_thousands, plain_number
from poker_fast.errors import LimitError, RulesError
from poker_fast.pineapple.streets import STREET_NAMES

SEATS = ("first", "last")
SEAT_NAMES = {"first": "first", "last": "last", "oop": "first", "ip": "last"}
STREETS = STREET_NAMES[1:]
MAX_SIZES = 16

Sizes: TypeAlias = dict[str, dict[str, str]]
"""By seat and street, the sizes as text."""

_GEOMETRIC = re.compile("([1-9]?)e")
_WORDS = {"pot": "100%", "a": "all-in"}
_DECIMAL_COMMA = re.compile(r"([0-9]+),([0-9]+)([%xc])")
_LEAST_BARE = 10  # a smaller number without a unit may be a share, a multiple or big blinds
_LONGEST = 20 * MAX_SIZES


class Facing(NamedTuple):
    """What a bet or raise is sized against.

    Amounts are in parts, of which a chip has ``scale``. ``bet`` is the total that is faced, and
    ``pot`` and ``stack`` are as they would be after calling it.
    """

    bet: int
    pot: int
    stack: int
    streets: int  # this one, and those to come
    scale: int


@lru_cache(maxsize=1024)
def _geometric(pot: int, stack: int, count: int) -> int:
    """Returns the first of ``count`` bets, each the same share of the pot, that end all-in.

    It is found in integers, so that a saved line has the same amounts on every machine.
    """
    goal, low, high = (pot + 2 * stack) * pot ** (count - 1), 0, stack
    while low < high:
        middle = (low + high + 1) // 2
        # The test is of a bet that is half a part smaller, which rounds to the nearest part.
        if (pot + 2 * middle - 1) ** count <= goal:
            low = middle
        else:
            high = middle - 1
    return low


class Size(NamedTuple):
    """One size of a list, and its ``text``.

    By its ``unit``, the ``number`` is a percentage of the pot (``"%"``), a multiple of the bet that
    is faced (``"x"``), chips (``"c"``), or how many geometric bets reach all-in (``"e"``, where 0
    means one on each street). The unit ``"all-in"`` needs no number.
    """

    text: str
    unit: str
    number: Fraction = Fraction(0)

    def total(self, facing: Facing) -> int:
        """Returns the total that this size bets or raises to, before the rules' limits apply."""
        if self.unit == "all-in":
            return facing.bet + facing.stack
        if self.unit == "e":
            count = int(self.number) or facing.streets
            return facing.bet + _geometric(facing.pot, facing.stack, count)
        if self.unit == "x":
            unrounded = facing.bet * self.number
        elif self.unit == "c":
            unrounded = facing.bet + self.number * facing.scale
        else:
            unrounded = facing.bet + facing.pot * self.number / 100
        return int(unrounded + Fraction(1, 2))


LIMIT = Size("limit", "all-in")
"""The one size of a fixed limit. It asks for all-in, which the rules cut down to the legal bet."""


def _read_size(name: str, word: str) -> Size:
    if word == "all-in":
        return Size(word, word)
    if found := _GEOMETRIC.fullmatch(word):
        return Size(word, "e", Fraction(found[1] or 0))
    typed, unit = (word[:-1], word[-1]) if word[-1] in "%xc" else (word, "")
    if (number := Fraction(plain_number(typed) or 0)) > 0:
        if not unit and number < _LEAST_BARE:
            other = f"{word}x" if name == "raises" and number > 1 else f"{float(100 * number):g}%"
            raise RulesError(f"{word} is ambiguous: write {word}%, {other}, or {word}c for chips")
        if unit == "c" and (100 * number % 1 or may_mark_thousands(typed)):
            raise RulesError(f"{word} may have two decimal places at most")
        if unit != "x" or (name == "raises" and number > 1):
            return Size(word if unit else f"{word}%", unit or "%", number)
    multiple = " a multiple of the bet such as 2.5x," if name == "raises" else ""
    raise RulesError(
        f"each size is a share of the pot such as 75%,{multiple} chips such as 40c, "
        "a geometric size such as 2e, or all-in"
    )


@lru_cache(maxsize=256)
def read_sizes(name: str, text: str) -> tuple[Size, ...]:
    """Returns the sizes in text such as ``"33%,all-in"``. ``name`` is "bets" or "raises"."""
    if len(text) > _LONGEST:
        raise LimitError(f"{name} {short_repr(text)} is too long: the most is {MAX_SIZES} sizes")
    tidy = re.sub(r"all[-_ ]?in", "all-in", re.sub(r"\s+(?=[%x])", "", text.lower()))
    if tidy.strip() == "none":
        return ()
    if found := _DECIMAL_COMMA.search(tidy):
        whole, rest, unit = found.groups()
        one = f"{whole}{rest}" if len(rest) == 3 and unit == "c" else f"{whole}.{rest}"
        raise RulesError(
            f"{name} {short_repr(text)} is ambiguous: write {one}{unit} for one size, "
            f"or {whole}{unit},{rest}{unit} for two"
        )
    words = tidy.replace(",", " ").replace(";", " ").split()
    if len(words) > MAX_SIZES:
        raise LimitError(f"{name} {short_repr(text)} has too many sizes: the most is {MAX_SIZES}")
    try:
        return tuple([_read_size(name, _WORDS.get(word, word)) for word in words])
    except RulesError as error:
        raise RulesError(f"{name} {short_repr(text)}: {error}") from None


def middle_size(text: str, facing: Facing) -> str:
    """Returns the bet of middling size among those in some text."""
    sizes = sorted(read_sizes("bets", text), key=lambda s: (s.unit == "all-in", s.total(facing)))
    return sizes[(len(sizes) - 1) // 2].text if sizes else text


def has_fraction(name: str, sizes: Sizes) -> bool:
    """Returns whether any size is a number of chips that is not whole."""
    return any(
        size.unit == "c" and size.number % 1
        for texts in sizes.values()
        for text in texts.values()
        for size in read_sizes(name, text)
    )


def check_sizes(name: str, given: Any) -> Sizes:
    """Returns sizes by seat and street, from one text or from a mapping by either or both.

    Bets of ``"none"`` are kept, since to ask for no betting is not the same as to say nothing.
    """
    table: Sizes = {seat: {} for seat in SEATS}

    def put(value: Any, seats: tuple[str, ...], streets: tuple[str, ...]) -> None:
        if isinstance(value, str):
            for seat in seats:
                if table[seat].keys() & streets:
                    raise RulesError(f"{name} gives the {seat} player two lists for one street")
                if read_sizes(name, value) or (name == "bets" and value.strip().lower() == "none"):
                    table[seat] |= dict.fromkeys(streets, value)
        elif isinstance(value, Mapping):
            for key, inner in value.items():
                word = key.strip().lower() if isinstance(key, str) else key
                if word in SEAT_NAMES and seats == SEATS:
                    put(inner, (SEAT_NAMES[word],), streets)
                elif word in STREETS and streets == STREETS:
                    put(inner, seats, (word,))
                else:
                    raise RulesError(
                        f"{name} goes by street ({', '.join(STREETS)}) and by seat "
                        f"(first or oop, last or ip), not by {short_repr(key)}"
                    )
        elif value is not None:
            raise TypeError(
                f"{name} takes text such as '33%,75%', or a mapping by street or by seat "
                f"({', '.join(SEATS)}), not {short_repr(value)}"
            )

    by_seat = isinstance(given, list | tuple) and len(given) == len(SEATS)
    if by_seat and all(isinstance(item, Mapping) for item in given):
        given = dict(zip(SEATS, given, strict=True))
    put(given, SEATS, STREETS)
    return table


def check_bets(given: Any, board_cards: int, fixed_limit: bool) -> Sizes:
    """Returns bets as ``check_sizes`` does, but refuses to leave all later streets without any.

    The caller can ask for that with ``"none"``. A fixed limit may go without any sizes.
    """
    table, streets = check_sizes("bets", given), STREETS[board_cards - 3 :]
    bets = {
        seat: {street: text for street, text in texts.items() if read_sizes("bets", text)}
        for seat, texts in table.items()
    }
    if any(texts.keys() & streets for texts in bets.values()):
        return bets
    if any(texts.keys() & streets for texts in table.values()):
        return {seat: texts | dict.fromkeys(streets, "none") for seat, texts in bets.items()}
    if fixed_limit and not any(table.values()):
        return bets
    raise RulesError(
        f"the spot has no bets from the {streets[0]} on: give sizes such as '33%,75%' "
        "as bets (--bets), or 'none' for a game without betting"
    )
