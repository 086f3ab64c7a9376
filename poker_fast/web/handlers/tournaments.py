"""Requests about tournaments."""

from __future__ import annotations

from poker_fast._games import game_named
from poker_fast._support.checks import check_int, short_repr
from poker_fast.errors import IllegalActionError, LimitError
from poker_fast.web import _forms, _standings
from poker_fast.web import _limits as limits
from poker_fast.web._clients import Client
from poker_fast.web._club import Club
from poker_fast.web._requests import request
from poker_fast.web._wire import Json
from poker_fast.web.handlers.seats import paying

_MOST_BOTS = 100
_IN_MINUTES = {
    "starts_in": "starts",
    "level_minutes": "level_seconds",
    "late_minutes": "late_seconds",
    "break_every": "break_every",
    "break_minutes": "break_seconds",
}


@request("host")
def schedule(
    club: Club, client: Client, tournament: str, game: str, values: Json | None = None
) -> Json:
    chosen, name, now = game_named(game), tournament.strip(), club.now
    if not (fields := _forms.tournament_fields(chosen, club.settings.pace)):
        raise IllegalActionError(f"{chosen.title} has no tournaments")
    if sum(not one.standings["over"] for one in club.tournaments.values()) >= limits.TOURNAMENTS:
        raise LimitError(f"at most {limits.TOURNAMENTS} tournaments may be to come or in play")
    if name in club.tables:
        raise IllegalActionError(f"{short_repr(name)} is the name of a table")
    rules, terms = _forms.read_form(chosen, fields, values or {})
    for field, setting in _IN_MINUTES.items():
        if (minutes := terms.pop(field, None)) is not None:
            terms[setting] = 60 * minutes
    terms["starts"] += now
    del terms["level_by"]
    bots = check_int("the number of bots", terms.pop("bots"), 0, _MOST_BOTS)
    with club.room.batch():
        club.room.schedule(name, rules, now=now, **terms)
        for _ in range(bots):
            club.room.add_bot(name, now=now)
    _standings.refresh(club, name)
    return {"tournament": name}


@request("host")
def start(club: Club, client: Client, tournament: str) -> None:
    club.room.start_early(tournament, now=club.now)
    _standings.refresh(club, tournament)


@request("host")
def cancel(club: Club, client: Client, tournament: str) -> None:
    club.room.cancel(tournament, now=club.now)
    _standings.refresh(club, tournament)


@request()
def follow(club: Club, client: Client, tournament: str, on: bool = True) -> Json:
    if not on:
        club.unfollow(client, tournament)
        return {}
    if tournament not in client.tournaments and len(client.tournaments) >= limits.WATCHED:
        raise LimitError(f"a page may follow at most {limits.WATCHED} tournaments")
    found = _standings.refresh(club, tournament)
    found.followers.add(client)
    client.tournaments.add(tournament)
    standings = found.standings | {"you": _standings.own_part(found, client.name)}
    return {"tournament": tournament, "standings": standings, "time": club.now}


@request()
def register(club: Club, client: Client, tournament: str) -> None:
    with paying(club, client.name):
        club.room.register(tournament, client.name, now=club.now)
    _standings.refresh(club, tournament)


@request()
def unregister(club: Club, client: Client, tournament: str) -> None:
    club.room.unregister(tournament, client.name, now=club.now)
    _standings.refresh(club, tournament)


@request()
def add_on(club: Club, client: Client, tournament: str) -> None:
    with paying(club, client.name):
        club.room.add_on(tournament, client.name, now=club.now)
    _standings.refresh(club, tournament)


@request()
def deal(club: Club, client: Client, tournament: str) -> Json:
    """Offers a deal by ICM. Play stops for it, so players may offer only one between two hands."""
    found, is_host = _standings.refresh(club, tournament), club.member(client).host
    if not is_host and "deal" not in _standings.own_part(found, client.name)["may"]:
        raise IllegalActionError("you cannot propose a deal just now")
    offer = club.room.offer_deal(tournament, now=club.now)
    found.last_proposal = found.standings["hands_dealt"]
    _standings.refresh(club, tournament)
    return {"offer": offer}


@request()
def answer_deal(club: Club, client: Client, tournament: str, offer: int, accept: bool) -> None:
    club.room.answer_deal(tournament, client.name, accept, now=club.now, offer=offer)
    _standings.refresh(club, tournament)
