"""A hand's first lines: the game, the stakes, the time and the table."""

from __future__ import annotations

import datetime
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from poker_fast._support.checks import short_repr
from poker_fast.errors import FileFormatError
from poker_fast.histories._notation import SITE_TIME
from poker_fast.histories._stars.amounts import AMOUNT, grains
from poker_fast.histories._stars.splitting import WHAT_WE_READ

_HOLDEM = re.compile(r"hold ?['’`]?em|\bnlhe?\b", re.IGNORECASE)
_OTHER_GAME = re.compile(
    r"""
    (?:\d\ card\ )?(?:omaha|courchevel|stud|draw)\b(?:\ hi/lo)? | \b(?:razz|badugi|fusion|plo\d?)\b
    | (?:6\+|split|swap|short\ ?deck)\ hold ?.?em | \bshort\ ?deck
    """,
    re.IGNORECASE | re.VERBOSE,
)
# What stands in braces or quotes is a club's or an event's name. A mix names its game in brackets.
_NOT_THE_GAME = re.compile(
    r"""\{.*\}|".*"|(?:mixed [^(]*|horse |hose |\d+-game )(?=\()""", re.IGNORECASE
)
_LIMIT = re.compile(r"(no|pot)[ -]?limit|limit", re.IGNORECASE)
_STAKES = re.compile(rf"\((?:[Aa]nte \S+ )?({AMOUNT}) ?/ ?({AMOUNT})")
_CAP = re.compile(rf"({AMOUNT}) Cap\b")
_CURRENCY = re.compile(r" ([A-Z]{3})\)")
_TOURNAMENT = re.compile(r"Tournament (?:\([^()]*\) )?#\w+", re.IGNORECASE)
# A tournament's name is free text, and its game comes last before its level.
_BEFORE_THE_LEVEL = re.compile(
    r"(?:(?:6\+|split|swap|short ?deck) )?hold'em (?:no |pot )?limit +- Level", re.IGNORECASE
)
_TIME = re.compile(
    r"(\d{4})[/-](\d\d?)[/-](\d\d?)[ -]+(\d\d?):(\d\d?)(?::(\d\d?))?(?: ?([AP]M)\b)?"
    r"(?: \(?([A-Z]{1,5}(?:[+-]\d[\d:]*)?|[+-]\d[\d:]*)\b)?"
)
_AFTER_THE_VENUE = re.compile(r"( ?(zoom|home|game|hand))+ $", re.IGNORECASE)
_TABLE = re.compile(r"Table (?:ID )?'(.*)'")
_SIZE = re.compile(r" (\d\d?)-[Mm]ax\b[^']*$")
_BUTTON = re.compile(r"Seat #(\d{1,3}) is the button")


@dataclass(frozen=True, kw_only=True)
class Header:
    """``stakes`` are the blinds, or in fixed limit mostly the bets. ``about`` is for the fields."""

    variant: str
    stakes: tuple[int, int] | None
    cap: int | None
    button: int | None
    about: dict[str, Any]


def _variant(title: str) -> str:
    game = _BEFORE_THE_LEVEL.search(title)
    title = game[0] if game else _NOT_THE_GAME.sub("", title)
    other = _OTHER_GAME.search(title)
    if other or not _HOLDEM.search(title):
        name = other[0] if other else title.strip()
        raise FileFormatError(
            f"{short_repr(name)} is another game: of this text we replay hold'em only"
        )
    limits = {kind.lower() for kind in _LIMIT.findall(title)}
    if "no" in limits or not limits:  # also pot limit before the flop and no limit after it
        return "NT"
    return "PT" if "pot" in limits else "FT"


@lru_cache(maxsize=64)
def _game(title: str) -> tuple[str, tuple[int, int] | None, int | None]:
    """Returns the variant, the stakes and the cap. But for its time, a file repeats its title."""
    variant, stakes, cap = _variant(title), _STAKES.search(title), _CAP.search(title)
    return variant, stakes and (grains(stakes[1]), grains(stakes[2])), cap and grains(cap[1])


def _clock(found: re.Match[str]) -> dict[str, Any]:
    """Returns PHH's fields for a date, a time and a zone."""
    year, month, day, hour, minute, second = [int(part or 0) for part in found.groups()[:6]]
    if found[7]:
        hour = hour % 12 + (12 if found[7] == "PM" else 0)
    clock: dict[str, Any] = {"year": year, "month": month, "day": day}
    if hour < 24 and minute < 60 and second < 60:
        clock["time"] = datetime.time(hour, minute, second)
    if found[8]:
        clock["time_zone_abbreviation"] = found[8]
    return clock


def _about(site: str, number: str, title: str, table: str) -> dict[str, Any]:
    about: dict[str, Any] = {
        "venue": _AFTER_THE_VENUE.sub("", site),
        "hand": int(number) if number.isdecimal() else number,
    }
    if found := _TOURNAMENT.search(title):
        about["event"] = found[0]
    elif found := _CURRENCY.search(title):
        about["currency"] = found[1]
    if found := _TIME.search(title):
        about |= _clock(found)
        if found := _TIME.search(title, found.end()):
            about[SITE_TIME] = _clock(found)
    if found := _TABLE.match(table):
        about["table"] = found[1]
    if found := _SIZE.search(table):
        about["seat_count"] = int(found[1])
    return about


def read_header(first: str, table: str) -> Header:
    """Reads the line that numbers the hand, and the one that names its table."""
    site, _, rest = first.lstrip("\ufeff").partition("#")
    number, _, title = rest.partition(":")
    if title.lstrip().startswith("Table ") or site.endswith("_GAME "):  # Full Tilt, PokerTracker
        raise FileFormatError(f"this is another site's format, and we read {WHAT_WE_READ}")
    (variant, stakes, cap), button = _game(_TIME.sub("", title)), _BUTTON.search(table)
    return Header(
        variant=variant,
        stakes=stakes,
        cap=cap,
        button=int(button[1]) if button else None,
        about=_about(site, number, title, table),
    )
