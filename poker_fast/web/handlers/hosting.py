"""The host's requests about tables."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

from poker_fast._games import GAMES, PINEAPPLE, Game, game_named
from poker_fast._support.checks import check_int, short_repr
from poker_fast._support.settings import BaseRules
from poker_fast.errors import IllegalActionError, LimitError
from poker_fast.web import _forms as form
from poker_fast.web import _limits as limits
from poker_fast.web._clients import Client
from poker_fast.web._club import Club
from poker_fast.web._fields import Field
from poker_fast.web._requests import request
from poker_fast.web._wire import Json, encode

_FIXED_ONCE_OPEN = "chairs", "bots"


def _buy_ins(game: Game, terms: Json) -> Json:
    """Returns the terms, with the server's limit as the largest buy-in if they have none."""
    most = terms["max_buy_in"]
    return terms | {"max_buy_in": limits.CHIPS if most is None and game is not PINEAPPLE else most}


@contextmanager
def opening(
    club: Club, table: str, game: Game, rules: BaseRules, terms: Json, owner: str | None = None
) -> Iterator[None]:
    """Opens a table, which is stored together with what the block does at it.

    Tables whose progressives are the same share one jackpot.
    """
    if len(club.tables) >= limits.TABLES:
        raise LimitError(f"at most {limits.TABLES} tables may be open")
    if table in club.tournaments:
        raise IllegalActionError(f"{short_repr(table)} is the name of a tournament")
    jackpot = rules.to_dict()["progressive"] if game.against_house else None
    meter = jackpot and hashlib.sha256(encode(jackpot).encode()).hexdigest()[:16]
    with club.room.batch():
        club.room.open(table, rules, now=club.now, meter=meter, **_buy_ins(game, terms))
        club.write_table(table, owner=owner, resting=False)
        yield


@request("host")
def forms(club: Club, client: Client) -> Json:
    return form.all_forms(club.settings.pace)


@request("host")
def open_(club: Club, client: Client, table: str, game: str, values: Json | None = None) -> Json:
    chosen, table = game_named(game), table.strip()
    rules, terms = form.read_form(
        chosen, form.table_fields(chosen, club.settings.pace), values or {}
    )
    bots = check_int("the number of bots", terms.pop("bots"), 0, terms["chairs"])
    with opening(club, table, chosen, rules, terms):
        for _ in range(bots):
            club.room.add_bot(table, now=club.now)
    return {"table": table}


def _settings(club: Club, table: str) -> tuple[Game, list[Field], Json]:
    """Returns a cash table's game, the fields of its terms that can change, and all its values."""
    if club.table(table).summary["tournament"]:
        raise IllegalActionError(f"{short_repr(table)} is a tournament's table, which runs itself")
    game = GAMES[(view := club.room.view(table))["game"]]
    fields = [one for one in form.table_fields(game, 1) if one.name not in _FIXED_ONCE_OPEN]
    terms = {one.name: view[one.name] for one in fields}
    if terms["max_buy_in"] >= limits.CHIPS:
        terms["max_buy_in"] = None
    return game, fields, form.values_of(game, view["rules"]) | terms


@request("host")
def settings(club: Club, client: Client, table: str) -> Json:
    game, fields, values = _settings(club, table)
    listed = [one.to_dict() for one in [*form.rules_fields(game), *fields]]
    return {"game": game.name, "fields": listed, "values": values}


@request("host")
def change(club: Club, client: Client, table: str, values: Json) -> None:
    game, fields, present = _settings(club, table)
    before, _ = form.read_form(game, fields, present)
    rules, terms = form.read_form(game, fields, present | values)
    changed = {
        name: value for name, value in _buy_ins(game, terms).items() if terms[name] != present[name]
    }
    stake = changed.pop("stake", None)
    with club.room.batch():
        if rules != before or stake is not None:
            club.room.set_stakes(table, now=club.now, rules=rules, stake=stake)
        if changed:
            club.room.set_terms(table, now=club.now, **changed)


@request("host")
def bomb_pot(club: Club, client: Client, table: str, ante: int) -> None:
    club.room.set_stakes(table, now=club.now, bomb_pot=ante)


@request("host")
def close(club: Club, client: Client, table: str) -> None:
    club.room.close(table, now=club.now, after_hand=True)


@request("host")
def pause(club: Club, client: Client, table: str) -> None:
    """Pauses a table or a tournament. A resting table then waits for the host to resume it."""
    with club.room.batch():
        if (found := club.tables.get(table)) and found.resting:
            club.write_table(table, owner=found.owner, resting=False)
            club.room.resume(table, now=club.now)
        club.room.pause(table, now=club.now)
    if found:
        found.resting = False


@request("host")
def resume(club: Club, client: Client, table: str) -> None:
    club.room.resume(table, now=club.now)
    club.attended.add(table)


@request("host")
def void(club: Club, client: Client, table: str) -> None:
    club.room.void(table, now=club.now)


@request("host")
def kick(club: Club, client: Client, table: str, name: str) -> None:
    club.room.kick(table, name, now=club.now)


@request("host")
def add_bot(
    club: Club, client: Client, table: str, player: str = "auto", chair: int | None = None
) -> Json:
    club.attended.add(table)
    return {"name": club.room.add_bot(table, now=club.now, player=player, chair=chair)}
