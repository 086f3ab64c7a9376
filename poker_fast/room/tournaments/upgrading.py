"""Converts a tournament that release 0.1 saved to the pieces that are saved now.

``Tournament.from_json`` uses it for an old text, and ``loading.py`` for an old room. Those
tournaments were all freezeouts, with no late entries or add-ons.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from poker_fast._support.checks import check_chips, check_type
from poker_fast.errors import RulesError
from poker_fast.room.tournaments.entrants import Entrant
from poker_fast.room.tournaments.prizes import Finish
from poker_fast.room.tournaments.structure import Structure
from poker_fast.seating import Seating


def upgraded(old: Mapping[str, Any], seatings: Mapping[int, Seating]) -> dict[str, Any]:
    """Returns the ``structure``, ``progress``, ``entrants`` and ``tables`` of a freezeout.

    It kept its prizes as amounts, which serve as their own proportions. The tables come without
    their seatings.
    """
    players = check_type("players", old["players"], list)
    prizes = [check_chips("a prize", prize) for prize in old["prizes"]]
    if sum(prizes) != old["buy_in"] * len(players):
        raise RulesError("its prizes do not add up to its buy-ins")
    entrants = {name: Entrant(name=name, order=at) for at, name in enumerate(players)}
    for at, finish in enumerate(old["finishes"], len(players)):
        one = entrants[finish["name"]]
        one.order, one.finish = at, Finish(**finish)
    dealt = {int(number): check_chips("hands", count) for number, count in old["dealt"].items()}
    playing = {number for number, seating in seatings.items() if seating.in_play}
    stacks = [one.chips for seating in seatings.values() for one in seating.occupants]
    structure = {
        **old,
        "prizes": prizes if any(prizes) else [1] * len(prizes),
        "chips": max(sum(stacks) // max(len(players), 1), 1),
        "chairs": next((seating.terms.chairs for seating in seatings.values()), 2),
        **dict.fromkeys(("re_entries", "add_on", "add_on_chips"), 0),
    }
    terms = Structure.from_dict(structure)
    progress = {
        "seconds": old["seconds"],
        "settled": max(count - (number in playing) for number, count in dealt.items()),
        "round": 0,
        "last_table": max(dealt),
        **dict.fromkeys(("entries_open", "hand_for_hand", "cancelled"), False),
    }
    return {
        "structure": terms.to_dict(),
        "progress": progress,
        "entrants": [one.to_dict() for one in entrants.values()],
        "tables": {
            at: {"dealt": dealt[at], "level": _level_at(terms, seating), "waits": False}
            for at, seating in seatings.items()
        },
    }


def _level_at(structure: Structure, seating: Seating) -> int:
    """Returns the first level that has a table's stakes, as a table did not note its level."""
    scratch = structure.new_table(0)
    for level in range(len(structure.schedule.stakes)):
        structure.set_level(scratch, level)
        if (scratch.rules, scratch.level_stake) == (seating.rules, seating.level_stake):
            return level
    return 0
