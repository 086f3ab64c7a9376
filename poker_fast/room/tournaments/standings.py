"""Builds what a room shows of a tournament, in JSON's types.

``Room.standings`` returns ``summary`` and ``lists`` together, and each table adds ``at_a_table`` to
its view. ``messages.py`` describes the fields.
"""

from __future__ import annotations

from dataclasses import asdict

from poker_fast.room._hand_events import Event
from poker_fast.room.tournaments.director_base import DirectorBase
from poker_fast.room.tournaments.entrants import Entrant

_TERMS = "chips", "buy_in", "chairs", "re_entries", "add_on", "add_on_chips", "level_seconds"


def _next_level(director: DirectorBase, level: int) -> Event | None:
    """Returns the level after this one, and the hands or the time until it begins."""
    structure = director.structure
    if (blinds := structure.stakes(level + 1)) is None:
        return None
    start, hands, time = structure.schedule.starts[level + 1], None, None
    if structure.level_seconds is None:
        hands = max(int(start) - director.tournament.hands_dealt, 0)
    else:
        time = director.clock.time_when_played(start)
    return {"level": level + 1, "blinds": blinds, "hands": hands, "time": time}


def at_a_table(director: DirectorBase, level: int) -> Event:
    """Returns what a table that plays at this level shows of its tournament."""
    return {
        "tournament": director.name,
        "level": level,
        "blinds": director.structure.stakes(level),
        "next_level": _next_level(director, level),
        "break_until": director.clock.break_until(director.unit.now),
        "hand_for_hand": director.tournament.hand_for_hand,
        "offer": director.offer.number if director.offer else None,
    }


def _status(director: DirectorBase) -> str:
    tournament = director.tournament
    if tournament.over:
        return "cancelled" if tournament.cancelled else "finished"
    return "running" if director.started else "registering"


def summary(director: DirectorBase) -> Event:
    """Returns the part of the standings that does not grow with the field.

    It leaves out the times that a restart of the room moves, such as that of the next level.
    """
    tournament, structure, plan = director.tournament, director.structure, director.plan
    return {
        "name": director.name,
        "game": structure.game.name,
        "rules": structure.rules.to_dict(),
        "status": _status(director),
        "over": tournament.over,
        "paused": director.paused,
        **vars(plan),
        "entries_open": tournament.entries_open,
        "entries_close": plan.entries_close,
        **{name: getattr(structure, name) for name in _TERMS},
        "level_hands": None if structure.level_seconds else int(structure.level_length),
        "level": tournament.level,
        "blinds": structure.stakes(tournament.level),
        "hands_dealt": tournament.hands_dealt,
        "seconds_played": director.clock.seconds_played,
        "on_break": director.clock.on_break and not tournament.over,
        "hand_for_hand": tournament.hand_for_hand,
        "players": len(director.entrants),
        "entries": director.entrants.entries,
        "left": director.floor.seated,
        "pool": tournament.pool,
    }


def entrant(director: DirectorBase, one: Entrant) -> Event:
    """Returns how one player stands."""
    table = director.tables.get(one.table)
    table = table if table and one.name in table.members else None
    return {
        "name": one.name,
        "bot": one.bot is not None,
        "entries": one.entries,
        "add_ons": one.add_ons,
        "has_add_on": one.has_add_on,
        "table": table and table.name,
        "chips": table.seating.occupant(one.name).chips if table else 0,
        "place": one.finish and one.finish.place,
        "prize": one.finish and one.finish.prize,
    }


def lists(director: DirectorBase) -> Event:
    """Returns the part of the standings that grows with the field."""
    tournament, structure, offer = director.tournament, director.structure, director.offer
    return {
        "levels": list(map(structure.stakes, range(len(structure.schedule.stakes)))),
        "prizes": list(tournament.prizes),
        "entrants": [entrant(director, one) for one in director.entrants.in_order()],
        "tables": {director.tables[at].name: stacks for at, stacks in tournament.tables.items()},
        "out": tournament.out,
        "finishes": list(map(asdict, tournament.finishes)),
        "offer": offer and asdict(offer),
    }
