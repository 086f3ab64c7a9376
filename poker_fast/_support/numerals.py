"""The one grammar for numbers that people type: in flags, settings, actions, ranges and prompts.

A number has an optional sign, digits that may be grouped in threes, a fraction after a point, and
an exponent: ``-5``, ``1,500``, ``1_500``, ``1 500``, ``.5``, ``1.5e3``. A comma never marks a
fraction. A whole number may end in ``k`` or ``M`` instead, and is never written ``1.500``, where
the point may mark thousands. docs/reference/rules-files.md says the same to users.
"""

from __future__ import annotations

import re

from poker_fast._support.checks import short_repr
from poker_fast.errors import RulesError

_COMMA = r"[,\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}]"
_GROUP_MARK = re.compile(rf"{_COMMA}|[_ ]")
_NUMBER = re.compile(
    rf"""
    [+-]? (?=\.?[0-9])
    (?: [1-9][0-9]{{0,2}} (?P<groups> (?:(?:{_GROUP_MARK.pattern}) [0-9]{{3}}){{1,12}} )
      | [0-9]{{0,40}} )
    (?: \.[0-9]{{0,60}} )? (?: [eE][+-]?[0-9]{{1,3}} )?
    """,
    re.VERBOSE,
)
_MULTIPLES = {"k": "e3", "m": "e6"}
_POINT_OF_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}")
_GROUPED = re.compile(rf"(?<![0-9.])[0-9]{{1,3}}(?:{_COMMA}[0-9]{{3}}(?![0-9]))+")
_SEPARATOR = re.compile(r"\s*[,;/]\s*|(?<=[0-9kKmM])\s*-\s*|\s+")
_LONGEST_LIST = 2_000


def plain_number(text: str) -> str | None:
    """Returns a typed number as ``float``, ``Decimal`` and ``Fraction`` read it, or ``None``."""
    found = _NUMBER.fullmatch(text.strip())
    if found is None:
        return None
    return _GROUP_MARK.sub("", found[0]) if found["groups"] else found[0]


def may_mark_thousands(text: str) -> bool:
    """Returns whether the text is like ``1.500``, which much of the world reads as 1500."""
    return _POINT_OF_THOUSANDS.fullmatch(text.strip()) is not None


def whole_number(text: str) -> int | None:
    """Returns the whole number that was typed, or ``None`` if the text is not surely one."""
    text = text.strip().lower()
    if text[-1:] in _MULTIPLES:
        text = text[:-1].rstrip() + _MULTIPLES[text[-1]]
    plain = plain_number(text)
    if plain is None or may_mark_thousands(text):
        return None
    mantissa, _, exponent = plain.partition("e")
    units, _, places = mantissa.partition(".")
    digits, zeros = int(units + places), int(exponent or 0) - len(places)
    number, fraction = divmod(digits * 10 ** max(zeros, 0), 10 ** max(-zeros, 0))
    return None if fraction else int(number)


def read_whole(name: str, text: str, words: str = "") -> int:
    """Returns ``whole_number(text)``, or raises a ``RulesError`` that names the flag or setting.

    ``words`` are what else the caller takes, for the message: ``"auto or "``.
    """
    number = whole_number(text)
    if number is None:
        raise RulesError(
            f"{name} takes {words}a whole number, such as 5, 5,000, 5e3 or 5k, "
            f"not {short_repr(text)}"
        )
    return number


def read_number(name: str, text: str, words: str = "") -> float:
    """Returns a number that may have a fraction. It is otherwise like ``read_whole``."""
    plain = plain_number(text)
    if plain is None:
        raise RulesError(f"{name} takes {words}a number, such as 5 or 0.25, not {short_repr(text)}")
    return float(plain)


def refuse_commas(name: str, text: str) -> None:
    """Refuses a list of numbers with a comma that may be that of 1,500."""
    if found := _GROUPED.search(text):
        joined = _GROUPED.sub(lambda number: re.sub(_COMMA, "", number[0]), text)
        one, several = (short_repr(re.sub(_COMMA, "/", form.strip())) for form in (joined, text))
        raise RulesError(
            f"in {name}, {short_repr(found[0])} may be one number or several: "
            f"write {one} for one, or {several} for several"
        )


def _joined_if_sure(number: re.Match[str]) -> str:
    groups = re.split(_COMMA, number[0])
    is_one = groups[0][0] != "0" and all(group[0] == "0" for group in groups[1:])
    return "".join(groups) if is_one else number[0]


def split_numbers(name: str, text: str) -> list[str]:
    """Returns the items of a list such as ``5/10``, ``5-10``, ``5,10`` or ``5 10``.

    Of several items none begins with a needless zero, so ``1,000`` is one. ``1,500`` may be one or
    two, and raises ``RulesError``.
    """
    if len(text) > _LONGEST_LIST:
        raise RulesError(f"{name} is too long: {short_repr(text)}")
    text = _GROUPED.sub(_joined_if_sure, text.strip())
    refuse_commas(name, text)
    items = _SEPARATOR.split(text)
    if len(items) > 1 and any(re.match("0[0-9]", item) for item in items):
        raise RulesError(
            f"{name} takes a list of numbers, such as 1000/2000, not {short_repr(text)}"
        )
    return items


def read_amounts(name: str, text: str, most: int) -> list[int]:
    """Returns a list of at most ``most`` whole numbers, of which none is negative."""
    items = split_numbers(name, text)
    amounts = [one for one in map(whole_number, items) if one is not None and one >= 0]
    if not len(amounts) == len(items) <= most:
        raise RulesError(
            f"{name} takes 1 to {most} whole numbers, such as 1000/2000, not {short_repr(text)}"
        )
    return amounts
