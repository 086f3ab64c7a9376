"""The parts of a table's view, in JSON's types. ``messages.py`` describes each field."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from poker_fast._games import OFC
from poker_fast.room import _advance
from poker_fast.room._narration import Event, with_names
from poker_fast.room._play import Play
from poker_fast.room._table_state import TableState
from poker_fast.seating import Seating

if TYPE_CHECKING:
    from poker_fast.ofc import Match


def terms(table: TableState) -> Event:
    """Returns what is played at a table, for how much, and how fast."""
    seating = table.seating
    return {
        "table": table.name,
        "game": seating.game.name,
        "rules": seating.rules.to_dict(),
        "stake": seating.level_stake,
        "chairs": seating.terms.chairs,
        "min_buy_in": seating.terms.min_buy_in,
        "max_buy_in": seating.terms.max_buy_in,
        **vars(table.pace),
    }


def statuses(table: TableState) -> dict[str, Event]:
    """Returns by name the status of each player who owes, waits for or is due anything."""
    everyone = {name: table.seating.status(name) for name in table.members}
    return {name: status for name, status in everyone.items() if any(status.values())}


def fantasyland_stake(seating: Seating) -> Event:
    """Returns the stake of an OFC hand in play or next to be dealt, if it is a Fantasyland hand."""
    stake = cast("Match", seating).fantasyland_stake if seating.game is OFC else None
    return {"fantasyland_stake": stake} if stake else {}


def players(table: TableState) -> list[Event]:
    """Returns everyone who is seated, by chair."""
    seating, seats = table.seating, table.seating.dealt_in
    return [
        {
            "name": one.name,
            "chair": one.chair,
            "seat": seats.index(one.name) if one.name in seats else None,
            "chips": seating.chips_of(one.name),
            "sitting_out": one.sitting_out or bool(member.away and not table.for_money),
            "away": member.away is not None,
            "leaving": one.leaving,
            "bot": member.bot is not None,
            "time_bank": table.time_bank(one.name),
            **seating.status(one.name),
        }
        for one in seating.occupants
        for member in [table.members[one.name]]
    ]


def _in_advance(play: Play, name: str, seat: int) -> Event | None:
    if name in play.open or not (turn := play.advance_turn(seat)):
        return None
    chosen = play.chosen.get(name)
    stands = chosen and _advance.action_for(play.hand, seat, *chosen)
    choices = _advance.choices(play.hand, seat)
    return {"turn": turn, "choices": choices, "chosen": chosen[0] if chosen and stands else None}


def last_hand(table: TableState, play: Play | None, name: str | None) -> Event:
    """Returns the part of a view that is about the last hand."""
    seating = table.seating
    hand, names = seating.last_hand, seating.seat_names
    seat = names.index(name) if name in seating.dealt_in else None
    seen = None if hand is None else hand.view(seat).to_dict()
    if seen and seen["result"]:
        seen["result"] = with_names(seen["result"], names)
    deadlines = {
        player: None if table.paused else decision.deadline
        for player, decision in (play.open.items() if play else ())
    }
    shown: Event = {
        "hand": table.hand_number,
        "names": list(names),
        "button": seating.button_chair,
        "view": seen,
        "deciding": [{"name": player, "deadline": time} for player, time in deadlines.items()],
        "deadline": deadlines.get(name or "", next(iter(deadlines.values()), None)),
        "turn": None,
        "decided": None,
        "in_advance": None,
    }
    if play and seen and name and seat is not None:
        seen["legal_actions"] = list(play.hand_for(name).view(seat).offers())
        shown["turn"], shown["decided"] = play.turn_of(seat), play.collected.get(name)
        shown["in_advance"] = _in_advance(play, name, seat)
    return shown
