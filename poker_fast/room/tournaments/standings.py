"""A room's tournament as a lobby and its tables show it, in JSON's types."""

from __future__ import annotations

from dataclasses import asdict

from poker_fast.room._narration import Event
from poker_fast.room.tournaments.entrants import Entrant
from poker_fast.room.tournaments.hosted import HostedTournament

_TERMS = "chips", "buy_in", "chairs", "re_entries", "add_on", "add_on_chips", "level_seconds"


def _next_level(director: HostedTournament, level: int) -> Event | None:
    """Returns the level after this one, and the hands or the time until it begins."""
    structure = director.structure
    if (blinds := structure.stakes(level + 1)) is None:
        return None
    start, hands, time = structure.schedule.starts[level + 1], None, None
    if structure.level_seconds is None:
        hands = max(int(start) - director.game.hands_dealt, 0)
    else:
        time = director.clock.time_when_played(start)
    return {"level": level + 1, "blinds": blinds, "hands": hands, "time": time}


def at_a_table(director: HostedTournament, level: int) -> Event:
    """Returns what a table that plays at this level shows of its tournament."""
    return {
        "tournament": director.name,
        "level": level,
        "blinds": director.structure.stakes(level),
        "next_level": _next_level(director, level),
        "break_until": director.clock.break_until(director.unit.now),
        "hand_for_hand": director.game.hand_for_hand,
        "offer": director.offer.number if director.offer else None,
    }


def _status(director: HostedTournament) -> str:
    game = director.game
    if game.over:
        return "cancelled" if game.cancelled else "finished"
    return "running" if director.started else "registering"


def summary(director: HostedTournament) -> Event:
    """Returns the part of the standings that does not grow with the field.

    It has no time that a restart would put off.
    """
    game, structure, plan = director.game, director.structure, director.plan
    return {
        "name": director.name,
        "game": structure.game.name,
        "rules": structure.rules.to_dict(),
        "status": _status(director),
        "over": game.over,
        "paused": director.paused,
        **vars(plan),
        "entries_open": game.entries_open,
        "entries_close": plan.entries_close,
        **{name: getattr(structure, name) for name in _TERMS},
        "level_hands": None if structure.level_seconds else int(structure.level_length),
        "level": game.level,
        "blinds": structure.stakes(game.level),
        "hands_dealt": game.hands_dealt,
        "seconds_played": director.clock.seconds_played,
        "on_break": director.clock.on_break and not game.over,
        "hand_for_hand": game.hand_for_hand,
        "players": len(director.entrants),
        "entries": director.entrants.entries,
        "left": director.floor.seated,
        "pool": game.pool,
    }


def entrant(director: HostedTournament, one: Entrant) -> Event:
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


def lists(director: HostedTournament) -> Event:
    """Returns the rest of the standings."""
    game, structure, offer = director.game, director.structure, director.offer
    return {
        "levels": list(map(structure.stakes, range(len(structure.schedule.stakes)))),
        "prizes": list(game.prizes),
        "entrants": [entrant(director, one) for one in director.entrants.in_order()],
        "tables": {director.tables[at].name: stacks for at, stacks in game.tables.items()},
        "out": game.out,
        "finishes": list(map(asdict, game.finishes)),
        "offer": offer and asdict(offer),
    }
