"""Moves a table that the terminal ran by itself, in version 1 of its format, into a room.

An unfinished hand keeps its number, its shuffle and the chips that it holds. Only the row that
points to it changes, so it can be played on in one place, and settles once.
"""

from __future__ import annotations

import json
from dataclasses import dataclass
from time import time
from typing import Any

from poker_fast import caribbean, ofc, pineapple
from poker_fast._games import GAMES
from poker_fast.decks import Deck
from poker_fast.fair import Shuffle
from poker_fast.ledger import Ledger, Snapshot
from poker_fast.room._cash import CashTable
from poker_fast.room._desk import Desk
from poker_fast.room._seating import Seat, Seating, Terms, new_seating
from poker_fast.room._table import Pace

_METER = "first"

Notes = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class _Old:
    """``saved`` is the game's own part: a meter's reading, a saved table or a saved match."""

    row: Snapshot
    player: str
    rules: Any
    saved: Any


def _as_round(hand: Any) -> caribbean.Round:
    view: caribbean.View = hand.view(0)
    return caribbean.Round(
        view.rules,
        [view.ante],
        Deck.stacked(hand._setup()["cards"]),
        progressive=[view.progressive],
        five_plus_one=[view.five_plus_one],
        meter=view.meter,
    )


def _caribbean(old: _Old) -> tuple[Seating, Notes]:
    seating = new_seating(old.rules, Terms(chairs=1))
    if old.row.entry and old.row.in_play:
        view = old.row.entry.hand().view(0)
        side_bets = {"progressive": view.progressive, "five_plus_one": view.five_plus_one}
        held = old.rules.balance_needed(view.ante, **side_bets)
        seating.join(Seat(name=old.player, chair=0, chips=held))
    return seating, {"meter": _METER if old.rules.progressive else None}


def _pineapple(old: _Old) -> tuple[Seating, Notes]:
    table = pineapple.Table.from_json(old.saved)
    seating = new_seating(old.rules, Terms(chairs=table.chairs))
    seating._restore(old.saved)
    return seating, {"draw": {name: str(card) for name, card in table.draw.items()}}


def _ofc(old: _Old) -> tuple[Seating, Notes]:
    """The chairs turn, so that the button is on the last, where a new seating has it."""
    match = ofc.Match.from_json(old.saved)
    chairs, now = len(match.names), match._now
    seating = new_seating(old.rules, Terms(chairs=chairs))
    seating.set_stakes(old.rules, match.stake)
    for player, (name, chips) in enumerate(zip(match.names, match.stacks or (), strict=True)):
        seat = Seat(name=name, chair=(player - now.button - 1) % chairs, chips=1)
        seating.join(seat)
        seat.chips = chips  # nobody can join with none
        if now.fantasyland[player]:
            seat.carried = {"fantasyland": now.fantasyland[player], "repeats": now.repeats[player]}
    dealt = match.hands_played + 1 if match.hand else match.hands_played
    return seating, {"dealt": dealt, "first_button": now.button}


_SEATINGS = {"caribbean": _caribbean, "pineapple": _pineapple, "ofc": _ofc}


def _move_hand(ledger: Ledger, source: Snapshot, target: Snapshot) -> tuple[Snapshot, Snapshot]:
    entry, saved = source.entry, None
    if entry and source.in_play:  # it is saved afresh, since a room appends actions to the text
        saved = (_as_round(entry.hand()) if entry.game == "caribbean" else entry.hand()).to_json()
    return ledger.dealer.move_hand(source, target, saved)


def adopt(
    ledger: Ledger, row: Snapshot, *, game: str, player: str, room: str, table: str
) -> tuple[Snapshot, dict[str, Any], Notes]:
    """Gives the old row without its hand, and the settings and notes that it is to keep.

    Call it in the transaction that writes them.
    """
    row = ledger.keep(row, row.state or "")  # refused if another window was quicker
    state = json.loads(row.state or "")
    rules = GAMES[game].rules.from_dict(state["rules"])
    old = _Old(row=row, player=player, rules=rules, saved=state["game"])
    seating, notes = _SEATINGS[game](old)
    if row.entry and state["dealt"]:
        seating.names, seating.in_play = row.entry.names, row.in_play

    desk = Desk(ledger, room)
    row, new_row = _move_hand(ledger, row, desk.row("table", table))
    live = CashTable(desk, table, new_row, seating, Pace(clock=None, pause=0))
    live.house = [name for name in live.stacks() if name != player]
    live._shuffle = Shuffle.from_json(state["shuffle"])
    if notes.get("meter"):
        desk.meters[_METER] = caribbean.Meter(old.rules.progressive, old.saved)
        live.take_meter(_METER)
    live.open()
    if game == "caribbean" and seating.in_play:
        live.leave(player)
    now = time()
    desk.end_call(now)
    desk.store(now)
    return row, state["settings"], notes
