"""Builds the pieces of a table's view, which is the snapshot that ``Room.view`` returns.

``LiveTable.view`` puts them together. A spectator's view is built first, and a player's own cards
and choices are laid over it, so that many players can share the public part. Everything is in
JSON's types, and ``messages.py`` describes each field.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from poker_fast._games import OFC, PINEAPPLE
from poker_fast.hands import card_names
from poker_fast.room import _advance_actions
from poker_fast.room._hand_events import Event, with_names
from poker_fast.room._hand_in_play import NOT_YET, HandInPlay
from poker_fast.room._table_state import TableState
from poker_fast.seating import Seating

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand
    from poker_fast.ofc import Match
    from poker_fast.pineapple import View as PineappleView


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
    """Returns by name each ``messages.Status`` that is not empty, such as a blind that is owed."""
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
            # A tournament deals everyone in, so there it is those who are away who sit out.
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


def _in_advance(play: HandInPlay, name: str, seat: int, *, away: bool) -> Event | None:
    """Returns the advance actions that a player may choose, and the one they have chosen."""
    if name in play.open or not (turn := play.advance_turn(seat)):
        return None
    chosen = play.chosen.get(name)
    stands = chosen and not away and _advance_actions.action_for(play.hand, seat, *chosen)
    choices = _advance_actions.choices(play.hand, seat)
    return {"turn": turn, "choices": choices, "chosen": chosen[0] if chosen and stands else None}


def _seen(hand: AnyHand, seat: int | None, names: Sequence[str]) -> Event:
    seen = hand.view(seat).to_dict()
    if seen["result"]:
        seen["result"] = with_names(seen["result"], names)
    return seen


def last_hand(table: TableState, play: HandInPlay | None) -> Event:
    """Returns the part of a spectator's view that is about the last hand."""
    seating = table.seating
    hand, names = seating.last_hand, seating.seat_names
    deciding = [
        {"name": player, "deadline": None if table.paused else decision.deadline}
        for player, decision in (play.open.items() if play else ())
    ]
    return {
        "hand": table.hand_number,
        "names": list(names),
        "button": seating.button_chair,
        "view": None if hand is None else _seen(hand, None, names),
        "deciding": deciding,
        "deadline": deciding[0]["deadline"] if deciding else None,
        "turn": None,
        "decided": None,
        "in_advance": None,
    }


def _own_cards(hand: AnyHand, seat: int, names: Sequence[str]) -> Event:
    """Returns a seat's view of the hand. In Pineapple it has only what a spectator's lacks."""
    if hand.game != PINEAPPLE.name:
        return _seen(hand, seat, names)
    view = cast("PineappleView", hand.view(seat))
    thrown = [] if view.discarded is None else [view.discarded]
    return {"seat": seat, "cards": card_names(view.cards), "discards": card_names(thrown)}


def own_hand(table: TableState, play: HandInPlay | None, name: str | None) -> Event:
    """Returns the keys of ``last_hand``, and of its ``view``, that differ for this player."""
    hand, names = table.seating.last_hand, table.seating.seat_names
    if hand is None or name is None or name not in table.seating.dealt_in:
        return {}
    if name in table.house_seats and not table.plays_for_house(name):
        return {}  # the cards are those of a house seat that has left, whose name this is too
    seat = names.index(name)
    own: Event = {"view": _own_cards(hand, seat, names)}
    if play:
        offers = own["view"]["legal_actions"] = list(play.hand_for(name).view(seat).offers())
        own["turn"] = play.turn_of(seat) + ("" if offers else NOT_YET)
        own["decided"] = play.collected.get(name)
        own["in_advance"] = _in_advance(play, name, seat, away=bool(table.members[name].away))
        if name in play.open and not table.paused:
            own["deadline"] = play.open[name].deadline
    return own


def overlaid(public: Event, own: Event) -> Event:
    """Returns a player's view, from a spectator's and the keys in which theirs differs."""
    return public | own | ({"view": public["view"] | own["view"]} if "view" in own else {})
