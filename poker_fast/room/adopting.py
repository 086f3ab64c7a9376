"""Converts the tables that earlier releases of the terminal game, ``poker-fast play``, stored.

The terminal calls ``adopt`` when it finds such a table. Nothing else uses this module.

In version 1 of its format the terminal ran a table by itself, so the table is moved into a room. An
unfinished hand keeps its number, its shuffle and the chips that it holds. Only the row that points
to it changes, so it can be played on in one place, and settles once.

In version 2 the table was in a room, but the terminal played for the opponents (its "guests"),
bought them in again and raised the stake. Those jobs are handed to the room.
"""

from __future__ import annotations

import json
from time import time
from typing import TYPE_CHECKING, Any

from poker_fast import caribbean, ofc, pineapple
from poker_fast.caribbean.seating import StudSeating
from poker_fast.decks import Deck
from poker_fast.ledger import Ledger, Snapshot
from poker_fast.room._cash_table import CashTable
from poker_fast.room._clock import Pace
from poker_fast.room._jackpots import Jackpot
from poker_fast.room._loading import load
from poker_fast.room._seatings import resumed_table
from poker_fast.room._unit_of_work import UnitOfWork
from poker_fast.room._upgrading import cash_table, upgrade, upgraded_state
from poker_fast.seating import Schedule, Seating, Terms

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand

_METER = "first"  # the name that a Caribbean table's meter gets in the room
_RISES = 1, 2, 3, 5, 8, 12, 20, 30, 50, 100  # the multiples of a rising stake, in both versions

Notes = dict[str, Any]  # what the terminal stores about a table for its own use


def _as_round(hand: caribbean.Hand) -> caribbean.Round:
    """Returns an unplayed Caribbean ``Hand`` as the ``Round`` that a room deals."""
    view = hand.view(0)
    return caribbean.Round(
        view.rules,
        [view.ante],
        Deck.stacked(hand.dealt_from()),
        progressive=[view.progressive],
        five_plus_one=[view.five_plus_one],
        meter=view.meter,
    )


def _caribbean(
    rules: caribbean.Rules, player: str, hand: AnyHand | None, last: dict[str, Any]
) -> tuple[Seating, Notes]:
    """Returns the seating of an old Caribbean table, and the terminal's notes about it."""
    seating = StudSeating(rules, Terms(chairs=1))
    if isinstance(hand, caribbean.Hand) and hand.player is not None:
        view, hand = hand.view(0), _as_round(hand)
        held = rules.balance_needed(
            view.ante, progressive=view.progressive, five_plus_one=view.five_plus_one
        )
        seating.seat_player(player, held)
    saved = seating.to_dict() | last | {"hands_dealt": 1 if last["names"] else 0}
    return StudSeating.from_dict(saved, hand), {"meter": _METER if rules.progressive else None}


def _ofc(text: str, hand: AnyHand | None, last: dict[str, Any]) -> tuple[Seating, Notes]:
    """Returns the seating of an old OFC match, and the terminal's notes about it.

    In a room a player who is broke keeps their chair. ``_make_guests_bots`` restores rising stakes.
    """
    match = ofc.Match.from_json(text)
    saved = match.to_dict() | last
    saved |= {"terms": {"chairs": len(match.names)}, "levels": [[0, match.stake]]}
    saved |= {"length": None, "knockout": False, "places": {}, "stayed": list(match.names)}
    notes = {"dealt": match.hands_dealt, "first_button": saved["button"]}
    return ofc.Match.from_dict(saved, hand), notes


def _move_into_room(
    unit: UnitOfWork, table: str, row: Snapshot, game: str, player: str
) -> tuple[Snapshot, Notes]:
    """Moves a table of version 1 into a room, and returns its old row and its notes."""
    ledger, state = unit.ledger, json.loads(row.state or "")
    entry = row.entry if state["dealt"] else None
    hand, in_play = entry.hand() if entry else None, row.in_play
    last = {"names": list(entry.names) if entry else [], "in_play": in_play}
    if game == "caribbean":
        rules = caribbean.Rules.from_dict(state["rules"])
        seating, notes = _caribbean(rules, player, hand, last)
        if rules.progressive:
            meter = caribbean.Meter(rules.progressive, state["game"])
            unit.jackpots[_METER] = Jackpot(_METER, meter)
            unit.write("meter", _METER, meter.to_json())
    elif game == "ofc":
        seating, notes = _ofc(state["game"], hand, last)
    else:
        seating = resumed_table(state["game"], hand, in_play=in_play)
        notes = {"draw": seating.to_dict()["draw"]}

    # An unfinished hand is saved afresh, since a room appends each action to its text.
    unfinished = seating.last_hand.to_json() if seating.last_hand and in_play else None
    live = cash_table(unit, table, seating, Pace(clock=None, pause=0))
    row, new_row = ledger.dealer.move_hand(row, ledger.table(live.row), unfinished)
    guests = [name for name in live.stacks() if name != player]
    old = {"house": guests, "shuffle": state["shuffle"], "seeders": [], "bomb_pot": None}
    old["meter"] = notes.get("meter")
    live.restore(upgraded_state(old), new_row.entry if entry else None, restart=False)
    live.open()
    return row, notes


def _make_guests_bots(live: CashTable, settings: Notes, dealt: int) -> None:
    """Makes bots of the guests, and has the room raise the stake, with ``dealt`` hands played."""
    seating, level_hands = live.seating, settings.get("level_hands")
    if level_hands:
        stakes = Schedule.every(level_hands, [settings["stake"] * rise for rise in _RISES])
        rising = {"hands_dealt": dealt, "levels": stakes.levels()}
        live.seating = ofc.Match.from_dict(seating.to_dict() | rising, seating.last_hand)
    for name, member in live.members.items():
        if member.house:
            rules = seating.rules
            point = rules.big_blind if isinstance(rules, pineapple.Rules) else settings["stake"]
            member.bot = "easy" if settings.get("easy") else "auto"
            member.rebuy = 0 if level_hands else settings["depth"] * point
            if member.rebuy and not live.play and not live.seating.chips_of(name):
                live.add_chips(name, member.rebuy)
    live.mark_changed()


def adopt(
    ledger: Ledger, row: Snapshot, game: str, player: str, *, room: str, table: str
) -> tuple[Snapshot, Notes]:
    """Converts the table of this row, and returns the row and the state that it is to keep.

    Call it in the transaction that read the row, and that rewrites it.
    """
    ledger.dealer.claim(room)
    state, unit = json.loads(row.state or ""), UnitOfWork(ledger, room, time())
    if state["version"] == 1:
        row, notes = _move_into_room(unit, table, row, game, player)
        state |= {"notes": notes, "seeds": []}
    else:
        upgrade(UnitOfWork(ledger, room, unit.now))
        load(unit, restart=False)
    live = unit.tables[table]
    assert isinstance(live, CashTable)
    _make_guests_bots(live, state["settings"], state["notes"].pop("dealt", 0))
    unit.end_call()
    unit.store()
    return row, state
