"""A member's requests at a table."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from poker_fast._games import CARIBBEAN, GAMES, OFC, Game, game_named
from poker_fast._support.checks import short_repr
from poker_fast.errors import IllegalActionError, LimitError
from poker_fast.web import _extras, _forms, _lobby
from poker_fast.web import _limits as limits
from poker_fast.web._clients import Client
from poker_fast.web._club import Club, ServedTable
from poker_fast.web._requests import Job, request
from poker_fast.web._wire import Json, RequestError
from poker_fast.web.games import PRESENTERS, caribbean, ofc_rows
from poker_fast.web.handlers.chat import recent_lines

_LONGEST_SEED = 64


@contextmanager
def paying(club: Club, name: str) -> Iterator[None]:
    """Refills a member who is broke, unless the block's one call on the room is refused."""
    with club.room.batch():
        club.refill(name)
        yield


@request()
def watch(club: Club, client: Client, table: str, after: int | None = None) -> Json:
    if table not in client.tables and len(client.tables) >= limits.WATCHED:
        raise LimitError(f"a page may watch at most {limits.WATCHED} tables")
    name, view = client.name, club.room.view(table, client.name)
    reset = after is None or not 0 <= view["number"] - after <= limits.MISSED_EVENTS
    start = max(view["number"] - limits.LOG_EVENTS, 0) if reset or after is None else after
    if found := club.tables.get(table):
        usual = {"least": view["min_buy_in"], "most": view["max_buy_in"]}
        is_involved = (
            name in found.people or name in view["names"] or view.get("buy_in", usual) != usual
        )
        found.watchers[client] = is_involved
        client.tables.add(table)
        club.outdated_members.add(name)
    else:
        found = ServedTable(name=table, number=view["number"])
        found.summary = _lobby.summary(found, view)
    club.attended.add(table)
    return {
        "table": table,
        "events": club.room.feed(table, name, after=start),
        "view": view | {"extras": _extras.extras(club, found, view, client)},
        "reset": reset,
        "time": club.now,
        "chat": recent_lines(club, table),
    }


@request()
def unwatch(club: Club, client: Client, table: str) -> None:
    club.unwatch(client, table)


def _check_may_sit(club: Club, table: str) -> None:
    if (found := club.table(table)).owner:
        raise IllegalActionError(f"{short_repr(table)} is a practice table")
    if found.summary["tournament"]:
        raise IllegalActionError(f"{short_repr(table)} is a tournament's table, which runs itself")


@request()
def sit(
    club: Club,
    client: Client,
    table: str,
    chips: int | None = None,
    chair: int | None = None,
    post: bool = True,
) -> Json:
    _check_may_sit(club, table)
    if chips is None:
        view = club.room.view(table, client.name)
        offer = _extras.sitting_down(view, client.spendable)
        chips = offer["usual"] if offer else view["buy_in"]["least"]
    with paying(club, client.name):
        chair = club.room.sit(table, client.name, chips, now=club.now, chair=chair, post=post)
    club.attended.add(table)
    return {"chair": chair}


@request()
def wait(club: Club, client: Client, table: str) -> None:
    _check_may_sit(club, table)
    with paying(club, client.name):
        club.room.wait(table, client.name, now=club.now)
    club.attended.add(table)


def _own_seat(
    club: Club, client: Client, table: str, game: Game | None = None
) -> tuple[Json, Json]:
    view = club.room.view(club.table(table).name, client.name)
    if game and view["game"] != game.name:
        raise IllegalActionError(f"that is for a table of {game.title}")
    if not (own := _extras.seat_of(view, client.name)):
        raise IllegalActionError(f"you are not seated at {short_repr(table)}")
    return view, own


@request()
def add_chips(club: Club, client: Client, table: str, chips: int | None = None) -> None:
    view, own = _own_seat(club, client, table)
    if chips is None:
        if not (offer := _extras.topping_up(view, own["chips"], client.spendable)):
            raise IllegalActionError("you have no chips that you may add")
        chips = offer["usual"]
    with paying(club, client.name):
        club.room.add_chips(table, client.name, chips, now=club.now)
    club.attended.add(table)


@request()
def leave(club: Club, client: Client, table: str) -> None:
    _check_not_a_bot(club, client, table)
    club.room.leave(table, client.name, now=club.now)


@request()
def sit_out(club: Club, client: Client, table: str) -> None:
    _check_not_a_bot(club, client, table)
    club.room.sit_out(table, client.name, now=club.now)


@request()
def sit_in(club: Club, client: Client, table: str, post: bool = True) -> None:
    _check_not_a_bot(club, client, table)
    club.room.sit_in(table, client.name, now=club.now, post=post)
    club.attended.add(table)


def _check_not_a_bot(club: Club, client: Client, table: str) -> None:
    """Refuses a member who neither sits nor waits at the table in person.

    An application's own sign-in may give a member the name that a bot has.
    """
    found = club.table(table)
    if client.name not in found.people and client.name not in found.waiting:
        raise IllegalActionError(f"you are not seated at {short_repr(table)}")


@request(batched=True)
def act(club: Club, client: Client, table: str, action: str, turn: str) -> None:
    club.room.act(table, client.name, action, now=club.now, turn=turn)
    club.attended.add(table)


@request(batched=True)
def act_in_advance(
    club: Club, client: Client, table: str, turn: str, choice: str | None = None
) -> None:
    club.room.act_in_advance(table, client.name, choice, now=club.now, turn=turn)
    club.attended.add(table)


@request(batched=True)
def ante(
    club: Club,
    client: Client,
    table: str,
    ante: int,
    progressive: bool = False,
    five_plus_one: int = 0,
) -> None:
    club.room.ante(
        table, client.name, ante, now=club.now, progressive=progressive, five_plus_one=five_plus_one
    )
    club.attended.add(table)


@request(batched=True)
def seed(club: Club, client: Client, table: str, seed: str, commitment: str | None = None) -> None:
    _check_not_a_bot(club, client, table)
    if len(seed) > _LONGEST_SEED:
        raise LimitError(f"a seed is at most {_LONGEST_SEED} characters, not {len(seed):,}")
    if commitment not in (None, club.table(table).commitment):
        raise IllegalActionError("the shuffle that the seed was made for has been dealt")
    club.room.add_seed(table, client.name, seed, now=club.now)


@request()
def rules(club: Club, client: Client, table: str | None = None, game: str | None = None) -> Json:
    if table is not None:
        view = club.room.view(table)
    elif game is not None:
        usual, _ = _forms.read_form(chosen := game_named(game), [], {})
        view = {"game": chosen.name, "rules": usual.to_dict(), "stake": 1}
    else:
        raise RequestError("malformed", "rules takes a table or else a game")
    return {"title": GAMES[view["game"]].title, "sections": PRESENTERS[view["game"]].sections(view)}


@request()
def hint(club: Club, client: Client, table: str) -> Job:
    view, _ = _own_seat(club, client, table)
    if not _extras.may_have_hints(club, club.table(table), client.name):
        raise IllegalActionError("hints are offered only when every opponent is a bot")
    if not (hand := club.room.hand(table)) or not view["view"]["legal_actions"]:
        raise IllegalActionError("it is not your turn")
    return lambda: PRESENTERS[view["game"]].hint(view, hand) | {"turn": view["turn"]}


@request()
def stakes(
    club: Club,
    client: Client,
    table: str,
    ante: int,
    progressive: bool = False,
    five_plus_one: int = 0,
) -> Json:
    view, own = _own_seat(club, client, table, CARIBBEAN)
    return caribbean.check_stakes(view, own["chips"], ante, progressive, five_plus_one)


@request()
def draft(club: Club, client: Client, table: str, rows: Json) -> Job:
    view, _ = _own_seat(club, client, table, OFC)
    return lambda: ofc_rows.judge_draft(view["view"], rows)
