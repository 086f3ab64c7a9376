"""Finished hands: the list, a replay, and the proof of a deal."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from poker_fast._games import GAMES, game_named
from poker_fast.errors import IllegalActionError
from poker_fast.hands import card_names
from poker_fast.ledger import Entry, Ledger
from poker_fast.web import _replays
from poker_fast.web._clients import Client
from poker_fast.web._club import Club
from poker_fast.web._requests import Job, request
from poker_fast.web._wire import Json

_PAGE = 25
_SEARCHED = 2000  # hands of other tables or rooms, at most, for one page


def _table_prefix(club: Club) -> str:
    return f"room/{club.settings.room}/table/"


def _own_name(ledger: Ledger, entry: Entry, names: list[str]) -> str | None:
    """Returns the name under which a member played a hand. A bot may once have had theirs."""
    for name in filter(entry.names.__contains__, names):
        if [one.id for one in ledger.entries(name=name, after=entry.id - 1, limit=1)] == [entry.id]:
            return name
    return None


def _heading(entry: Entry, prefix: str) -> Json:
    return {
        "hand": entry.id,
        "game": entry.game,
        "title": GAMES[entry.game].title,
        "table": entry.table.removeprefix(prefix),
        "time": entry.started.timestamp(),
        "names": list(entry.names),
    }


def _newest_first(
    ledger: Ledger, names: list[str | None], game: str | None, before: int | None
) -> Iterator[Entry]:
    while True:
        pages = [ledger.entries(name=name, game=game, before=before, limit=_PAGE) for name in names]
        page = sorted((one for page in pages for one in page), key=lambda one: -one.id)[:_PAGE]
        yield from page
        if len(page) < _PAGE:
            return
        before = page[-1].id


@request()
def hands(
    club: Club,
    client: Client,
    before: int | None = None,
    game: str | None = None,
    table: str | None = None,
) -> Job:
    ledger, prefix, names = club.ledger, _table_prefix(club), club.member(client).names
    game = None if game is None else game_named(game).name

    def line(entry: Entry, payoffs: tuple[int, ...]) -> Json:
        name, nets = _own_name(ledger, entry, names), dict(zip(entry.names, payoffs, strict=True))
        cards = entry.hand().view(entry.names.index(name)).cards if name else ()
        own = {"net": nets[name] if name else None, "cards": card_names(cards)}
        return _heading(entry, prefix) | own | {"nets": nets}

    def job() -> Json:
        found = _newest_first(ledger, [*names] if table is None else [None], game, before)
        lines: list[Json] = []
        for count, entry in enumerate(islice(found, _SEARCHED), 1):
            is_here = entry.table.startswith(prefix) and table in (
                None,
                entry.table.removeprefix(prefix),
            )
            if is_here and entry.payoffs is not None and not entry.voided:
                lines.append(line(entry, entry.payoffs))
            if len(lines) == _PAGE or count == _SEARCHED:
                return {"hands": lines, "next": entry.id}
        return {"hands": lines, "next": None}

    return job


def _finished(club: Club, client: Client, number: int) -> tuple[Entry, str | None]:
    entry = club.ledger.entry(number)
    if not entry.table.startswith(_table_prefix(club)):
        raise IllegalActionError(f"hand {number} was not dealt in this room")
    if entry.payoffs is None or entry.voided:
        raise IllegalActionError(
            f"hand {number} {'was called off' if entry.voided else 'is not over'}"
        )
    return entry, _own_name(club.ledger, entry, club.member(client).names)


@request()
def replay(club: Club, client: Client, hand: int) -> Job:
    entry, name = _finished(club, client, hand)
    heading = _heading(entry, _table_prefix(club))
    return lambda: heading | _replays.replay(entry, heading["table"], name)


@request()
def proof(club: Club, client: Client, hand: int) -> Json:
    entry, name = _finished(club, client, hand)
    return {"proof": club.room.proof(hand, name), "commitment": entry.commitment}
