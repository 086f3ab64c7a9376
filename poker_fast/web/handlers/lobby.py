"""The lobby, and a game against bots."""

from __future__ import annotations

from itertools import count

from poker_fast._games import Game, game_named
from poker_fast.errors import IllegalActionError, LimitError
from poker_fast.web import _forms, _lobby
from poker_fast.web import _limits as limits
from poker_fast.web._clients import Client
from poker_fast.web._club import Club
from poker_fast.web._fields import Field, grouped, read_values
from poker_fast.web._requests import request
from poker_fast.web._wire import Json
from poker_fast.web.games import PRESENTERS
from poker_fast.web.handlers.chat import recent_lines
from poker_fast.web.handlers.hosting import opening

_PLAYERS = {"auto": "Well", "easy": "More simply"}
_OWN_PLAYERS = {"pineapple": {"expert": "Like an expert"}}


@request()
def lobby(club: Club, client: Client, on: bool = True) -> Json:
    if not on:
        club.in_lobby.discard(client)
        return {}
    club.in_lobby.add(client)
    return _lobby.seen_by(club, client.name) | {"chat": recent_lines(club, None)}


def _unused_title(club: Club, owner: str, title: str) -> str:
    stem = "".join(char for char in owner if char.isprintable() and char != "#")[:30]
    names = (f"{stem}'s {title}{f' {number}' * (number > 1)}" for number in count(1))
    return next(name for name in names if name not in club.tables and name not in club.tournaments)


def _practice_fields(game: Game) -> list[Field]:
    """Returns the form of a practice table. It has no amounts, as the chips won there count too."""
    counts = {count: str(count) for count in range(game.chairs[0] - 1, game.chairs[-1])}
    bots = Field("bots", "Bots", "choice", PRESENTERS[game.name].PRACTICE_BOTS, choices=counts)
    players = _PLAYERS | _OWN_PLAYERS.get(game.name, {})
    player = Field("player", "They play", "choice", "auto", choices=players)
    rules = [
        one
        for one in _forms.rules_fields(game)
        if one.type in ("bool", "choice") and one.name.partition(".")[0] != "rake"
    ]
    return [*grouped("Opponents", bots, *([] if game.against_house else [player])), *rules]


@request()
def play_form(club: Club, client: Client, game: str) -> Json:
    return {"fields": [one.to_dict() for one in _practice_fields(game_named(game))]}


@request()
def play(
    club: Club,
    client: Client,
    game: str,
    bots: int | None = None,
    player: str | None = None,
    values: Json | None = None,
) -> Json:
    chosen, name = game_named(game), client.name
    practice, presenter = (
        [one for one in club.tables.values() if one.owner],
        PRESENTERS[chosen.name],
    )
    for one in practice:
        if one.owner == name and one.summary["game"] == chosen.name:
            club.room.sit_in(one.name, name, now=club.now, post=True)  # they may have been leaving
            return {"table": one.name}
    if len(practice) >= limits.PRACTICE_TABLES:
        raise LimitError("every practice table is taken: try again soon, or join another table")
    given = {"bots": bots, "player": None if chosen.against_house else player}
    given = (values or {}) | {key: value for key, value in given.items() if value is not None}
    read = read_values(_practice_fields(chosen), given)
    opponents, strength = read.pop("bots"), read.pop("player", "auto")
    rules, _ = _forms.read_form(chosen, [], read)
    _, terms = _forms.read_form(chosen, _forms.table_fields(chosen, club.settings.pace), {})
    stakes = {"rules": rules.to_dict(), "stake": 1}
    chips = min(presenter.usual_stack(stakes), client.spendable, limits.CHIPS)
    if chips < presenter.least_stack(stakes):
        raise IllegalActionError("you have too few free chips: leave another table first")
    del terms["bots"]
    terms |= {"chairs": opponents + 1, "clock": None, "min_buy_in": 1, "return_seconds": 0}
    table = _unused_title(club, name, chosen.title)
    with opening(club, table, chosen, rules, terms, owner=name):
        club.refill(name)
        club.room.sit(table, name, chips, now=club.now, post=True)
        for _ in range(opponents):
            club.room.add_bot(table, now=club.now, player=strength)
    return {"table": table}
