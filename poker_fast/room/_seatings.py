"""Finds each game's subclass of ``Seating``, to make a new one or to read one that was stored.

A seating knows the game's rules for chairs, buttons and blinds, and a room's table wraps one. The
classes are imported only when needed, so a room loads only the games that it plays.
"""

from __future__ import annotations

from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any

from poker_fast._games import OFC, PINEAPPLE, Game, game_named, game_of
from poker_fast.seating import Seating, Terms

if TYPE_CHECKING:
    from poker_fast._support.settings import BaseRules
    from poker_fast.hands import AnyHand

_CLASSES = {
    "caribbean": ("seating", "StudSeating"),
    "pineapple": ("table", "Table"),
    "ofc": ("match", "Match"),
}


def _class_of(game: Game) -> type[Seating]:
    module, name = _CLASSES[game.name]
    kind: type[Seating] = getattr(import_module(f"poker_fast.{game.name}.{module}"), name)
    return kind


def new_seating(rules: BaseRules, terms: Terms, *, tournament: bool = False) -> Seating:
    """Returns an empty table of the game whose rules these are."""
    return _class_of(game_of(rules)).empty(rules, terms, tournament=tournament)


def seating_data(seating: Seating) -> dict[str, Any]:
    """Returns a seating in JSON's types, without its last hand, which is stored apart."""
    return {"game": seating.game.name, **seating.to_dict()}


def read_seating(saved: Mapping[str, Any], hand: AnyHand | None, version: int) -> Seating:
    """Returns a seating that a room or tournament of this ``version`` stored, with its hand."""
    game = game_named(saved["game"])
    if version > 1:
        return _class_of(game).from_dict(saved, hand)
    if game is PINEAPPLE:
        return resumed_table(saved["own"], hand, in_play=saved["in_play"])
    return _class_of(game).from_dict(_upgraded(saved), hand)


def resumed_table(text: str, hand: AnyHand | None, *, in_play: bool) -> Seating:
    """Returns a ``pineapple.Table`` that version 1 of a format stored as the table's own JSON.

    That JSON has an older copy of the last hand, which ``hand`` replaces.
    """
    from poker_fast.pineapple import Table

    table = Table.from_dict(Table.from_json(text).to_dict(), hand)
    if table.in_play and not in_play:
        table.end_hand()
    return table


def _upgraded(old: Mapping[str, Any]) -> dict[str, Any]:
    """Converts an OFC or Caribbean seating from version 1 of the format to the present one."""
    seats, names = old["own"]["seats"], old["names"]
    carried = {seat["name"]: seat["carried"] for seat in seats if seat["carried"]}
    saved = {
        **old,
        "terms": {name: value for name, value in old["terms"].items() if name != "tournament"},
        "players": [{**seat, "leaving": False} for seat in seats],
        "hands_dealt": 1 if names else 0,
    }
    if old["game"] != OFC.name:
        return saved | {"stakes": carried}
    sitting_in = [seat["name"] for seat in seats if seat["carried"] or not seat["sitting_out"]]
    return saved | {
        "levels": [[0, old["stake"]]],
        "length": None,
        "table_stakes": True,
        "knockout": False,
        "button": old["own"]["button"],
        "fantasyland": {
            name: {"cards": due["fantasyland"], "repeats": due["repeats"], "stake": old["stake"]}
            for name, due in carried.items()
        },
        "stayed": [name for name in names if name in sitting_in],
        "places": {},
        "net": {},
        "rake": 0,
        "departed_net": 0,
    }
