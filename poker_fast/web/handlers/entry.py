"""Signing in, and a member's own account."""

from __future__ import annotations

from poker_fast._games import GAMES
from poker_fast._support.release import VERSION
from poker_fast.errors import IllegalActionError
from poker_fast.web import _limits as limits
from poker_fast.web._clients import Client
from poker_fast.web._club import Club
from poker_fast.web._links import check_base, shareable
from poker_fast.web._members import Identity, Member
from poker_fast.web._requests import request
from poker_fast.web._wire import PROTOCOL, REVOKED, Json, RequestError
from poker_fast.web.games import PRESENTERS


def _limits() -> Json:
    return {"name": limits.NAME_CHARACTERS, "chat": limits.CHAT_CHARACTERS, "chips": limits.CHIPS}


def member_for(club: Club, identity: Identity | None, token: str) -> Member:
    """Returns who a visitor is: by the application's own sign-in if it has one, else by token."""
    if not club.settings.own_sign_in:
        return club.members.with_token(token)
    if identity is None:
        raise RequestError("anonymous", "sign in to this site first")
    return club.members.vouched_for(identity)


def check_links_are_used(club: Club) -> None:
    """Refuses what is about tokens and invitations, where the application signs people in."""
    if club.settings.own_sign_in:
        raise IllegalActionError("this site signs its players in by itself")


def base_for(club: Club, base: str) -> str:
    """Returns the address that others reach the page by, which may not be the asker's."""
    check_links_are_used(club)
    return club.settings.url or check_base("base", base)


def _check_stranger(client: Client) -> None:
    if client.name:
        raise IllegalActionError("this socket has signed in already")


def _welcome(club: Club, client: Client, member: Member) -> Json:
    return {
        "me": club.sign_in(client, member.name),
        "time": club.now,
        "protocol": PROTOCOL,
        "version": VERSION,
        "own_sign_in": club.settings.own_sign_in,
        "games": [
            {"game": name, "title": game.title, "about": PRESENTERS[name].ABOUT}
            for name, game in GAMES.items()
        ],
        "limits": _limits(),
    }


@request("anyone")
def hello(club: Club, client: Client, token: str = "") -> Json:
    _check_stranger(client)
    return _welcome(club, client, member_for(club, client.identity, token))


@request("anyone")
def whose(club: Club, client: Client, token: str) -> Json:
    return {"name": member_for(club, client.identity, token).name}


@request("anyone")
def invitation(club: Club, client: Client, invitation: str) -> Json:
    check_links_are_used(club)
    table = club.tables.get(club.members.invitation(invitation, club.now).table or "")
    return {
        "host": club.members.host().name,
        "table": table and table.name,
        "title": table and table.summary["title"],
        "limits": _limits(),
    }


@request("anyone")
def join(club: Club, client: Client, invitation: str, name: str) -> Json:
    check_links_are_used(club)
    _check_stranger(client)
    table = club.members.invitation(invitation, club.now).table
    member, token = club.members.join(invitation, name, club.now)
    return _welcome(club, client, member) | {
        "token": token,
        "table": table if table in club.tables else None,
    }


@request()
def link(club: Club, client: Client, base: str, revoke: bool = False) -> Json:
    page, token = base_for(club, base), club.members.new_token(club.member(client), alone=revoke)
    for other in club.clients_of(client.name) if revoke else ():
        if other is not client:
            club.drop(other, REVOKED)
    return shareable(page, "enter", token) | {"token": token}


@request()
def refill(club: Club, client: Client) -> None:
    with club.room.batch():
        if not club.refill(client.name):
            raise IllegalActionError(
                f"a refill is for those with under {limits.BROKE_BELOW:,} chips"
            )


@request()
def rename(club: Club, client: Client, name: str) -> None:
    check_links_are_used(club)
    me = club.me(client, old := client.name)
    if not me["may_rename"]:
        raise IllegalActionError("leave your tables and tournaments before you change your name")
    new = club.members.rename(club.member(client), name).name
    club.online[new] = club.online.pop(old)
    for one in club.online[new]:
        one.name = new
    club.outdated_members.add(new)
    club.lobby_outdated = True
