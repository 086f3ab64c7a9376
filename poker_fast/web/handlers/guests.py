"""The host's requests about people: invitations, tokens and chips."""

from __future__ import annotations

from poker_fast._support.checks import check_int
from poker_fast.errors import IllegalActionError, RulesError
from poker_fast.ledger import Account, Ledger
from poker_fast.web import _limits as limits
from poker_fast.web._clients import Client
from poker_fast.web._club import Club
from poker_fast.web._links import shareable
from poker_fast.web._members import Invitation, Member
from poker_fast.web._requests import Job, request
from poker_fast.web._wire import Json, RequestError
from poker_fast.web.handlers.entry import base_for

_USES, _HOURS, _MOST_HOURS = 50, 7 * 24, 366 * 24


def new_invitation(
    club: Club, table: str | None = None, uses: int = _USES, hours: float = _HOURS
) -> tuple[str, str]:
    """Returns a new invitation's id and its secret."""
    if not 0 < hours <= _MOST_HOURS:
        raise RulesError(f"an invitation lasts up to {_MOST_HOURS:,} hours, not {hours:,}")
    if table is not None and club.table(table).owner:
        raise IllegalActionError("a practice table has no chair for a guest")
    uses, now = check_int("uses", uses, 1, limits.GUESTS), club.now
    return club.members.invite(
        Invitation(table=table, made=now, expires=now + 3600 * hours, uses=uses)
    )


@request("host")
def invite(
    club: Club,
    client: Client,
    base: str,
    table: str | None = None,
    uses: int = _USES,
    hours: float = _HOURS,
) -> Json:
    page = base_for(club, base)
    id, secret = new_invitation(club, table, uses, hours)
    return shareable(page, "join", secret) | {"invitation": id}


@request("host")
def invitations(club: Club, client: Client) -> Json:
    found = sorted(club.members.invitations(club.now).items(), key=lambda one: -one[1].made)
    return {"invitations": [{"invitation": id, **vars(one)} for id, one in found]}


def _guest(club: Club, name: str) -> Member:
    if (member := club.members.named(name)).host:
        raise IllegalActionError("that is for guests, and not for the host")
    return member


@request("host")
def revoke(
    club: Club, client: Client, invitation: str | None = None, name: str | None = None
) -> None:
    if invitation is not None and name is None:
        return club.members.revoke_invitation(invitation)
    if invitation is not None or name is None:
        raise RequestError("malformed", "revoke takes an invitation or else a name")
    club.revoke(_guest(club, name))
    for table in club.tables.values():
        if name in table.people or name in table.waiting:
            club.room.kick(table.name, name, now=club.now)
    for title, tournament in club.tournaments.items():
        if name in tournament.entrants and tournament.standings["status"] == "registering":
            club.room.unregister(title, name, now=club.now)


@request("host")
def guest_link(club: Club, client: Client, name: str, base: str) -> Json:
    return shareable(base_for(club, base), "enter", club.members.new_token(_guest(club, name)))


@request("host")
def give(club: Club, client: Client, name: str, chips: int) -> None:
    club.members.named(name)
    with club.room.batch():
        (club.ledger.cash_out if chips < 0 else club.ledger.buy_in)(name, abs(chips))
    verb = "taken" if chips < 0 else "given you"
    club.notify(name, "chips", f"The host has {verb} {abs(chips):,} chips.")
    club.outdated_members.add(name)


def _net(ledger: Ledger, account: Account) -> int:
    """Returns what was won in hands and in tournaments, whose chips move by transfers."""
    net, before = account.balance - account.bought, None
    while page := ledger.transfers(name=account.name, before=before):
        paid = [one for one in page if one.table is not None]
        net += sum(one.chips if one.receiver == account.name else -one.chips for one in paid)
        before = page[-1].id
    return net


@request("host")
def members(club: Club, client: Client) -> Job:
    everyone, online, ledger = list(club.members.by_name.values()), set(club.online), club.ledger
    seats = [(table.name, table.people) for table in club.tables.values()]
    failures, uses_tokens = sorted(club.room.failures()), not club.settings.own_sign_in

    def line(member: Member) -> Json:
        accounts = list(map(ledger.account, member.names))
        return {
            "name": member.name,
            "host": member.host,
            "online": member.name in online,
            "revoked": uses_tokens and not member.tokens,
            "balance": accounts[-1].balance,
            "chips": accounts[-1].available,
            "net": sum(_net(ledger, one) for one in accounts),
            "hands": sum(one.hands for one in accounts),
            "tables": [table for table, people in seats if member.name in people],
        }

    return lambda: {
        "members": list(map(line, everyone)),
        "house": ledger.house,
        "failures": failures,
    }
