"""Sends out what has changed, and keeps the lobby and the idle tables in order."""

from __future__ import annotations

import time

from poker_fast.web import _limits as limits
from poker_fast.web import _lobby, _notices, _standings
from poker_fast.web._club import Club, Table
from poker_fast.web._extras import extras
from poker_fast.web._wire import Json, encode, with_field

_LOBBY_SECONDS = 0.5
_MOST_EVENTS = 10_000
_WITHIN_A_HAND = frozenset(
    ("play", "turn", "decided", "seed", "commitment", "hand", "result", "ante", "meter")
)


class Publisher:
    """Follows the room's feeds. Call ``publish`` after each commit, and ``keep_house`` often."""

    def __init__(self, club: Club) -> None:
        self._club = club
        self._next_round = 0.0
        _standings.load(club)

    def publish(self) -> None:
        """Sends each watcher their table's new events, and each member their changed ``me``."""
        club = self._club
        while club.attended:
            if table := club.tables.get(club.attended.pop()):
                table.unattended_hands = 0
                self._set_resting(table, False)
        while news := club.room.news():
            for name in news:
                self._publish_table(name)
        while club.outdated_members:
            club.refresh_me(next(iter(club.outdated_members)))

    def _publish_table(self, name: str) -> None:
        club, room = self._club, self._club.room
        if not (table := club.tables.get(name)):
            number = max(room.view(name)["number"] - limits.LOG_EVENTS, 0)
            opened = [one for one in room.feed(name, after=number) if one["type"] == "opened"]
            table = Table(name=name, number=opened[-1]["number"] if opened else number)
            vars(table).update(club.rows.read("table", name) or {})
            club.tables[name] = table
        events = room.feed(name, after=table.number, limit=_MOST_EVENTS)
        view = None
        if not table.summary or any(event["type"] not in _WITHIN_A_HAND for event in events):
            view = room.view(name)
            self._summarize(table, view)
        _notices.follow(club, table, events, view)
        if events:
            self._push(table, events, view)
            table.number = events[-1]["number"]
        if view:
            self._tidy(table, view)

    def _summarize(self, table: Table, view: Json) -> None:
        club = self._club
        people = frozenset(one["name"] for one in view["players"] if not one["bot"])
        people = frozenset() if view["closed"] else people
        club.outdated_members |= people ^ (before := table.people)
        table.people, table.summary, club.lobby_outdated = people, _lobby.summary(table, view), True
        if "tournament" in view and people != before:
            _standings.refresh(club, view["tournament"])

    def _push(self, table: Table, public_events: list[Json], public_view: Json | None) -> None:
        """The spectators share the text of one view, and each player has their own."""
        club, room = self._club, self._club.room
        head = {"type": "table", "table": table.name, "reset": False, "time": club.now}
        shown: dict[str | None, tuple[str, Json, str]] = {}
        for client, is_involved in table.watchers.items():
            name = client.name
            if name in club.outdated_members:  # what they may buy in for depends on it
                club.refresh_me(name)
            if (viewer := name if is_involved else None) not in shown:
                if viewer is None:
                    events, view = public_events, public_view or room.view(table.name)
                else:
                    events = room.feed(table.name, name, after=table.number, limit=_MOST_EVENTS)
                    view = room.view(table.name, name)
                shown[viewer] = encode(head | {"events": events}), view, encode(view)
            start, view, text = shown[viewer]
            whole = with_field(text, "extras", encode(extras(club, table, view, client)))
            club.send(client, with_field(start, "view", whole))

    def _tidy(self, table: Table, view: Json) -> None:
        """Forgets a table that has closed, and closes or rests one that nobody needs."""
        club = self._club
        if view["closed"]:
            with club.room.batch():
                for kind in "table", "chat":
                    club.rows.write(kind, {table.name: None})
            for client in list(table.watchers):
                club.unwatch(client, table.name)
            del club.tables[table.name]
        elif table.owner and table.owner not in table.people and not view["closing"]:
            club.room.close(table.name, now=club.now, after_hand=True)
        elif not view["paused"] and not view["deciding"]:
            most = limits.WATCHED_HANDS if table.watchers else limits.UNWATCHED_HANDS
            if table.unattended_hands >= (
                limits.TOURNAMENT_HANDS if "tournament" in view else most
            ):
                self._set_resting(table, True)

    def _set_resting(self, table: Table, resting: bool) -> None:
        club = self._club
        if table.resting != resting:
            tournament = club.tournaments.get(table.summary.get("tournament") or "")
            with club.room.batch():
                if resting:
                    club.room.pause(table.name, now=club.now)
                elif not (tournament and tournament.standings["paused"]):
                    club.room.resume(table.name, now=club.now)
                club.write_table(table.name, owner=table.owner, resting=resting)
            table.resting = resting

    def keep_house(self) -> None:
        """Twice a second, clears abandoned tables, and pushes the tournaments and the lobby."""
        club, now = self._club, time.monotonic()
        if now < self._next_round:
            return
        self._next_round = now + _LOBBY_SECONDS
        for table in club.tables.values():
            if table.owner in table.people and now - table.seen > limits.ABANDONED_SECONDS:
                table.seen = now
                if all(client.name != table.owner for client in table.watchers):
                    club.room.leave(table.name, table.owner, now=club.now)
        _standings.push_changes(club)
        self.publish()
        if club.lobby_outdated:
            club.lobby_outdated = False
            _lobby.push(club)
