"""Moves a table that the terminal ran by itself, in version 1 of its format, into a room.

An unfinished hand keeps its number, its shuffle and the chips that it holds. Only the row that
points to it changes, so it can be played on in one place, and settles once.
"""

from __future__ import annotations

import json
from time import time
from typing import TYPE_CHECKING, Any

from poker_fast import caribbean, ofc
from poker_fast.caribbean.seating import StudSeating
from poker_fast.decks import Deck
from poker_fast.fair import Shuffle
from poker_fast.ledger import Ledger, Snapshot
from poker_fast.room._cash import CashTable
from poker_fast.room._seatings import resumed_table
from poker_fast.room._table import Pace
from poker_fast.room._unit_of_work import UnitOfWork
from poker_fast.seating import Seating, Terms

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand

_METER = "first"

Notes = dict[str, Any]


def _as_round(hand: AnyHand) -> AnyHand:
    """Returns a Caribbean ``Hand`` as the ``Round`` that a room deals. Others stay as they are."""
    if not isinstance(hand, caribbean.Hand):
        return hand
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
    seating = StudSeating(rules, Terms(chairs=1))
    if isinstance(hand, caribbean.Hand) and hand.player is not None:
        view = hand.view(0)
        held = rules.balance_needed(
            view.ante, progressive=view.progressive, five_plus_one=view.five_plus_one
        )
        seating.seat_player(player, held)
    saved = seating.to_dict() | last | {"hands_dealt": 1 if last["names"] else 0}
    return StudSeating.from_dict(saved, hand), {"meter": _METER if rules.progressive else None}


def _ofc(text: str, hand: AnyHand | None, last: dict[str, Any]) -> tuple[Seating, Notes]:
    """The terminal raises the stake and buys players in again, so the match does neither."""
    match = ofc.Match.from_json(text)
    saved = match.to_dict() | last
    saved |= {"terms": {"chairs": len(match.names)}, "levels": [[0, match.stake]]}
    saved |= {"length": None, "knockout": False, "places": {}, "stayed": list(match.names)}
    notes = {"dealt": match.hands_dealt, "first_button": saved["button"]}
    return ofc.Match.from_dict(saved, hand), notes


def adopt(
    ledger: Ledger, row: Snapshot, *, game: str, player: str, room: str, table: str
) -> tuple[Snapshot, dict[str, Any], Notes]:
    """Returns the old row without its hand, and the settings and notes that it is to keep.

    Call it in the transaction that writes them.
    """
    row = ledger.keep(row, row.state or "")  # refused if another window was quicker
    state = json.loads(row.state or "")
    entry, unit = row.entry if state["dealt"] else None, UnitOfWork(ledger, room)
    hand, in_play = entry.hand() if entry else None, row.in_play
    last = {"names": list(entry.names) if entry else [], "in_play": in_play}
    if game == "caribbean":
        rules = caribbean.Rules.from_dict(state["rules"])
        seating, notes = _caribbean(rules, player, hand, last)
        if rules.progressive:
            unit.meters[_METER] = caribbean.Meter(rules.progressive, state["game"])
    elif game == "ofc":
        seating, notes = _ofc(state["game"], hand, last)
    else:
        seating = resumed_table(state["game"], hand, in_play=in_play)
        notes = {"draw": seating.to_dict()["draw"]}

    # An unfinished hand is saved afresh, since a room appends each action to its text.
    unfinished = _as_round(hand).to_json() if hand and in_play else None
    row, new_row = ledger.dealer.move_hand(row, unit.row("table", table), unfinished)
    live = CashTable(unit, table, new_row, seating, Pace(clock=None, pause=0))
    live.house = [name for name in live.stacks() if name != player]
    live.shuffle = Shuffle.from_json(state["shuffle"])
    if unit.meters:
        live.take_meter(_METER)
    live.open()
    if game == "caribbean" and in_play:
        live.leave(player)
    now = time()
    unit.end_call(now)
    unit.store(now)
    return row, state["settings"], notes
