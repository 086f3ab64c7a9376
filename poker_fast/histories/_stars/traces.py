"""Finds text that looks like a hand, or a part of one, whether or not we can read it."""

from __future__ import annotations

import re
from functools import cache

_SEAT = "Seat|Platz|Siège|Place|Asiento|Lugar|Posto|Plaats|Miejsce|Plats|Plass|Paikka|Место|座位"

_TRACE = rf"""
    ^(?!.{{0,80}}\ said,\ ")[ \t\ufeff]*+(?:
        # A header, perhaps damaged, cut off or in another language.
        .{{0,80}}?(?:
            Poker\w*+\ (?:\w+\ ){{0,2}}(?:Hand|Game)\ ?\#
            | PokerStars\ (?:\w+\ ){{0,2}}(?:Hand|Game)\ *+$
            | \w\ (?:Hand|Game)\ ?\#[A-Za-z_-]*+\d{{4,}}+\ ?(?::|$)
            | (?<!\d)\d{{6}}.{{0,200}}\(\D{{0,4}}\d[\d.,]*+\D{{0,4}}/\D{{0,4}}\d[^()\n]*+\)
              .{{0,80}}\d:\d\d:\d\d
            | Hand\ History\ for\ Game\ \d
            | :\ posts\ (?:small|big)\ blind\ \S*\d
        )
        # Other lines of PokerStars' text.
        | Table\ '.{{0,100}}Seat\ \#\d
        | Seat\ \d++:\ .{{1,100}}\ in\ [Cc]hips
        | \*\*\*\ ?(?:HOLE\ CARDS|SHOW\ ?DOWN|SUMMARY)\ ?\*\*\*
        | \*\*\*.{{1,30}}\*\*\*\ \[[2-9TJQKA][cdhs]
        | Total\ pot\ \S*\d
        # Two seats with their stacks, in any site's words or language.
        | (?:[ \t]*+(?:{_SEAT})\ ?\#?\d\d?\ ?[:-]\ .{{1,80}}?
            (?:\(|-\ )\ *+(?:[^\w\s]\ ?)?\d.*+\n++){{2}}
        # PHH.
        | starting_stacks\ *+= | variant\ *+=\ *+['"][A-Z]{{2}}['"]
        | actions\ *+=\ *+\[\s*+['"]d\ dh
    )
    # The XML of iPoker, Merge, Microgaming and Boss; Poker Now; and Open Hand History.
    | <session\ sessioncode= | <description\ type= | <Game\ hhversion= | <HISTORY\ ID=
    | --\ starting\ hand\ \#\d | "ohh"\ ?:
"""


@cache
def _pattern() -> re.Pattern[str]:
    return re.compile(_TRACE, re.MULTILINE | re.VERBOSE)  # slow to compile, and seldom needed


def find_trace(text: str, start: int = 0) -> int | None:
    """Returns where the first trace of a hand lies in ``text`` from ``start`` on, if any does."""
    found = _pattern().search(text, start)
    return found and found.start()
