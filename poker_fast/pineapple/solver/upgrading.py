"""Rewrites a spot that release 0.1 stored, so that it is the same game today.

That release accepted ambiguous ranges, took a spot without bets for one without betting, and
ignored a discard that was named in the line of a lock. ``Spot`` refuses all three, so its
dictionaries and pickles pass through here first.
"""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from poker_fast.cards import parse_cards
from poker_fast.errors import PokerError
from poker_fast.odds import parse_range
from poker_fast.odds.ranges import stored_range
from poker_fast.pineapple.actions import read_action
from poker_fast.pineapple.solver.locks import check_locks
from poker_fast.pineapple.solver.sizes import SEATS, check_sizes
from poker_fast.pineapple.structures import FixedLimit

_FIELDS = {"rules", "board", "ranges", "pot", "stack", "bets", "raises", "locks"}


def _is_from_release_0_1(fields: Mapping[str, Any]) -> bool:
    """Returns whether the fields are just those that release 0.1 wrote, in the form that it did."""
    if "blinds" in fields or not fields.keys() >= _FIELDS:
        return False
    tables = (fields[name] == check_sizes(name, fields[name]) for name in ("bets", "raises"))
    return all(tables) and isinstance(fields["ranges"], list | tuple) and bool(fields["ranges"])


def _range(given: Any, game: str) -> Any:
    with suppress(PokerError):  # Spot itself reads what is no range, such as a lock's AhKh/As
        if isinstance(given, str):
            return stored_range(given, game)
    return given


def _line(line: str) -> str:
    def unnamed(step: str) -> str:
        with suppress(PokerError):  # a card, or a discard that names none
            if read_action(step).kind == "discard":
                return " discard"
        return step

    return ",".join(map(unnamed, line.split(",")))


def _lock(lock: Mapping[str, Any], game: str) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for hands, chances in lock.items():
        entries.pop(text := _range(hands, game), None)  # a later range overrides an earlier
        entries[text] = chances
    return entries


def upgraded(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Returns the fields of a stored spot as ``Spot`` takes them. Any others stay as they are."""
    if not _is_from_release_0_1(fields):
        return dict(fields)
    rules, cards = fields["rules"], len(parse_cards(fields["board"]))
    game = "pineapple" if rules.discard in ("flop", "turn") and cards == 3 else "holdem"
    ranges = [_range(given, game) for given in fields["ranges"]]
    if len(next(iter(parse_range(ranges[0], game)))) == 2:
        game = "holdem"
    locks = {_line(line): _lock(lock, game) for line, lock in check_locks(fields["locks"]).items()}
    bets = fields["bets"]
    if any(bets.values()) or not isinstance(rules.betting, FixedLimit):
        bets = {seat: {"river": "none", **bets[seat]} for seat in SEATS}
    return {**fields, "ranges": ranges, "locks": locks, "bets": bets}
