"""A hand of a history or a ledger, before it is known whose review it is for."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from poker_fast._support.checks import printable
from poker_fast.histories import Replay
from poker_fast.histories.amounts import GRAINS, chip_grains, nearest_grains
from poker_fast.histories.details import game_of, is_our_own, playable
from poker_fast.ledger import Entry
from poker_fast.review._identity import Occasion
from poker_fast.review._records import Problem, Record

CHIPS, TOURNAMENT_CHIPS = "chips", "tournament chips"

_LEFT_OUT = {"error": "unreadable", "unfinished": "unfinished", "differs": "misrecorded"}


class Found(NamedTuple):
    """A hand as it was read, with all its seats.

    ``names`` are empty if the hand could not be read, and ``hero`` is the player whose view it is.

    ``record`` is of no seat yet. It is a ``Problem`` for a hand that is left out, and ``None`` for
    one that was cancelled.
    """

    names: tuple[str, ...]
    hero: str | None
    game: str | None
    record: Record | Problem | None
    nets: tuple[int, ...] = ()
    cashed_out: tuple[int, ...] = ()  # the seats that did

    def records(self, player: str) -> list[Record | Problem]:
        """Returns one for each of the player's seats. Against the house there may be several."""
        seats = [seat for seat, name in enumerate(self.names) if name == player]
        if self.record is None or (self.names and not seats):
            return []
        if isinstance(self.record, Problem):
            return [self.record]
        return [
            self.record._replace(
                seat=seat, nth_seat=nth, net=self.nets[seat], cashed_out=seat in self.cashed_out
            )
            for nth, seat in enumerate(seats)
        ]


def _is_tournament(result: Replay) -> bool:
    fields = result.fields
    if "level" in fields or "tournament" in str(fields.get("event", "")).lower():
        return True
    # A room's export of release 0.1 names no event. Only its tournaments' tables have this sign.
    from_a_room = is_our_own(result) and "_commitment" in fields and "currency" not in fields
    return from_a_room and "#" in str(fields.get("table"))


def _unit(result: Replay) -> str:
    if _is_tournament(result):
        return TOURNAMENT_CHIPS
    return printable(str(result.fields.get("currency") or "").strip())[:20] or CHIPS


def _names(fields: Mapping[str, Any]) -> tuple[str, ...]:
    """Returns the players' names, with ``p1`` and so on for unnamed seats, or none if unread."""
    stacks, players = fields.get("starting_stacks"), fields.get("players")
    seats = len(stacks) if isinstance(stacks, list) else 0
    given = players if isinstance(players, list) and players else [""] * seats
    return tuple([str(name) or f"p{seat}" for seat, name in enumerate(given, 1)])


def _only_seat_dealt_face_up(result: Replay) -> str | None:
    """Returns the one seat whose cards a record gives although the hand had no showdown."""
    actions = result.fields.get("actions")
    if is_our_own(result) or not isinstance(actions, list):
        return None
    steps = [str(action).partition("#")[0].split() for action in actions]
    dealt = [
        words[2] for words in steps if words[1:2] == ["dh"] and "?" not in "".join(words[3:] or "?")
    ]
    shown = any(words[1:2] == ["sm"] for words in steps)
    return dealt[0] if len(dealt) == 1 and not shown else None


def _viewer(result: Replay, seats: int) -> int | None:
    viewer = result.fields.get("_viewer") or _only_seat_dealt_face_up(result)
    return next((seat for seat in range(seats) if viewer == f"p{seat + 1}"), None)


def _occasion(result: Replay, viewer: int | None) -> Occasion:
    def text(name: str) -> str | None:
        return str(result.fields[name]) if name in result.fields else None

    time, venue, number = result.time, text("venue"), text("hand")
    return Occasion(
        commitment=text("_commitment"),
        number=number,
        time=time.timestamp() if time else None,
        venue=venue,
        event=text("event"),
        table=text("table"),
        of_site=bool(venue and number) and not is_our_own(result),
        viewer=viewer,
    )


def _problem(result: Replay, names: tuple[str, ...]) -> Problem | None:
    if result.status in _LEFT_OUT:
        message = result.error or f"{result.where}: its result is not what its play comes to"
        return Problem(_LEFT_OUT[result.status], str(message))
    if len(names) != len(result.payoffs or ()):
        return Problem("unreadable", f"{result.where}: players must have a name for each seat")
    return None


def in_history(result: Replay, source: int) -> Found:
    """Returns a replayed hand, with the nets that the site paid."""
    names, game = _names(result.fields), game_of(result)
    viewer = _viewer(result, len(names))
    heading = names, None if viewer is None else names[viewer], game.name if game else None
    if result.status == "cancelled":
        return Found(*heading, None)
    if problem := _problem(result, names):
        return Found(*heading, problem)
    nets, cash_outs = result.net, result.cash_outs
    assert game and nets and cash_outs
    record = Record(
        game=game.name,
        saved=playable(result),
        names=names,
        source=source,
        file=result.file,
        label=result.label,
        occasion=_occasion(result, viewer),
        unit=_unit(result),
        chip=chip_grains(result.decimals),
    )
    cashed_out = tuple([seat for seat, paid in enumerate(cash_outs) if paid is not None])
    return Found(*heading, record, tuple(map(nearest_grains, nets)), cashed_out)


def in_ledger(entry: Entry, for_money: bool, file: str, source: int) -> Found:
    """Returns a finished hand of a ledger."""
    record = Record(
        game=entry.game,
        saved=entry.saved_hand,
        names=entry.names,
        source=source,
        file=file,
        label=str(entry.id),
        occasion=Occasion(entry.commitment, str(entry.id), entry.started.timestamp()),
        unit=CHIPS if for_money else TOURNAMENT_CHIPS,
        chip=GRAINS,
    )
    nets = tuple([chips * GRAINS for chips in entry.payoffs or ()])
    return Found(entry.names, None, entry.game, record, nets)
