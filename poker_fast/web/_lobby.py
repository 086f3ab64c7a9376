"""The lobby as each member sees it."""

from __future__ import annotations

from itertools import islice

from poker_fast._games import GAMES
from poker_fast.web import _standings
from poker_fast.web._club import Club, ServedTable
from poker_fast.web._wire import Json, encode, with_field
from poker_fast.web.games import PRESENTERS

_MOST_NAMES = 100


def summary(table: ServedTable, view: Json) -> Json:
    """Returns a table's line in the lobby, from a spectator's view."""
    return {
        "table": table.name,
        "game": view["game"],
        "title": GAMES[view["game"]].title,
        "stakes": PRESENTERS[view["game"]].stakes(view),
        "chairs": view["chairs"],
        "players": [{key: one[key] for key in ("name", "chips", "bot")} for one in view["players"]],
        "waiting": len(view.get("waiting", ())),
        "paused": view["paused"],
        "resting": table.resting and view["paused"],
        "failed": view["failed"],
        "closing": view.get("closing", False),
        "practice": table.owner is not None,
        "tournament": view.get("tournament"),
    }


def _tables(club: Club, name: str) -> list[Json]:
    is_host = club.members.by_name[name].host
    return [one.summary for one in club.tables.values() if is_host or one.owner in (None, name)]


def _rest(club: Club, name: str) -> Json:
    return {
        "tournaments": [_standings.summary(one, name) for one in club.tournaments.values()],
        "online": list(islice(club.online, _MOST_NAMES)),
        "time": club.now,
    }


def seen_by(club: Club, name: str) -> Json:
    """Returns the lobby, in which a guest finds no practice table but their own."""
    return {"tables": _tables(club, name), **_rest(club, name)}


def push(club: Club) -> int:
    """Sends the lobby to those who are in it, and returns the bytes that came to.

    Guests with no practice table share the text of the tables.
    """
    size = 0
    owners, texts = {one.owner for one in club.tables.values()}, dict[str | None, str]()
    for client in club.in_lobby:
        name = client.name
        key = name if name in owners or club.member(client).host else None
        if key not in texts:
            texts[key] = encode(_tables(club, name))
        start = encode({"type": "lobby", **_rest(club, name)})
        club.send(client, frame := with_field(start, "tables", texts[key]))
        size += len(frame)
    return size
