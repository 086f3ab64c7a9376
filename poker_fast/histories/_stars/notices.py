"""Tells the lines that may be skipped from those that may move money."""

from __future__ import annotations

import re
from collections.abc import Iterable

from poker_fast.histories._stars.amounts import AMOUNT

_COMINGS_AND_GOINGS = (
    r"(?:joins|enters|leaves|has left|was removed from) the table|sits out|is sitting out"
    r"|is (?:dis)?connected|has (?:returned|timed out|(?:dis|re)connected)|will be allowed to play"
)
# Each starts with a name, which may be that of somebody who has no seat.
_HARMLESS = re.compile(
    r'.+? (?:said|says),? ".*'
    rf"|.+? (?:{_COMINGS_AND_GOINGS})(?: at seat #?\d+)?[a-z ]*\.?"
    rf"|.+? (?:adds|re-?buys) {AMOUNT}(?:(?: in)? chips)?\.?"  # to a stack, for the next hand
    r"|.+?: get an all-in insurance \(premium .*",  # the terms, which a later line settles
    re.IGNORECASE,
)
# A tournament's prizes and entries are not in its chips.
_OF_A_TOURNAMENT = re.compile(
    r".+? (?:(?:finished|wins) the tournament|wins .*\b(?:bounty|eliminat\w+|ticket|entry)"
    r"|(?:re-?buys|takes the add-on) and receives)\b.*|(?:The )?blinds are now .*",
    re.IGNORECASE,
)
_NO_MONEY = re.compile(
    r"(?:#|\b(?:seat|level|table|board|run) )\s*\d+|\b\d++(?:[/:-]\d++){2}|\b\d\d?:\d\d\b"
    r"|\b\d+[ -]?(?:sec(?:ond)?s?|min(?:ute)?s?|hands|times|max|st|nd|rd|th)\b"
    r"|\b(?:10|[2-9])[cdhs]\b",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"(?<!\w)\d")


def may_move_money(line: str, names: Iterable[str], tournament: bool) -> bool:
    """Returns whether an unknown line has an amount, and is neither chat nor a harmless notice.

    The digits of the players' ``names``, of cards, of times and of counts are no amounts.
    """
    if not _NUMBER.search(line):
        return False
    if _HARMLESS.fullmatch(line) or (tournament and _OF_A_TOURNAMENT.fullmatch(line)):
        return False
    speaker = max(filter(line.startswith, names), key=len, default="")
    return bool(_NUMBER.search(_NO_MONEY.sub("", line.removeprefix(speaker))))
