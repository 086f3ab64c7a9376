"""The publisher, which sends out what has changed in the room after each commit.

It also looks after the tables that nobody needs: it pauses one at which only bots play, and closes
a practice table that its owner has left.
"""

from __future__ import annotations

import logging
import time

from poker_fast._support.checks import short_repr
from poker_fast.web import _limits as limits
from poker_fast.web import _lobby, _notices, _pushes, _standings
from poker_fast.web._club import LEDGER_ERRORS, Club, ServedTable
from poker_fast.web._wire import Json

_LOBBY_SECONDS = 0.5
_LOBBY_BYTES_A_SECOND = 4e6  # so a crowded lobby is pushed less often
_WITHIN_A_HAND = frozenset(
    ("play", "turn", "decided", "seed", "commitment", "hand", "result", "ante", "meter")
)


class Publisher:
    """Follows the room's feeds. Call ``publish`` after each commit, and ``housekeeping`` often."""

    def __init__(self, club: Club) -> None:
        self._club = club
        self._next_round = self._next_lobby = 0.0
        self._put_off: set[str] = set()
        _standings.load(club)

    def publish(self) -> None:
        """Sends each watcher their table's new events, and each member their changed ``me``."""
        club = self._club
        while club.attended:
            if table := club.tables.get(club.attended.pop()):
                table.unattended_hands = 0
                self._set_resting(table, False)
        with club.room.reading():
            while news := club.room.news():
                for name in news:
                    self._try_table(name)
        while club.outdated_members:
            club.refresh_me(next(iter(club.outdated_members)))

    def flush(self, table: str) -> None:
        """Sends the events of a table that were put off."""
        if table in self._put_off:
            self._put_off.remove(table)
            self._try_table(table, at_once=True)

    def catch_up(self) -> None:
        """Sends out all that a failure of the database may have kept back."""
        for name in list(self._club.tables):
            self._try_table(name)
        _standings.load(self._club)
        self.publish()

    def _try_table(self, name: str, *, at_once: bool = False) -> None:
        """Publishes one table. A fault in it is logged, and does not stop the others."""
        try:
            self._publish_table(name, at_once)
        except LEDGER_ERRORS:
            raise
        except Exception:
            logging.getLogger("poker_fast").exception("%s cannot be shown", short_repr(name))

    def _publish_table(self, name: str, at_once: bool) -> None:
        club, room = self._club, self._club.room
        if not (table := club.tables.get(name)):
            number = max(room.view(name)["number"] - limits.LOG_EVENTS, 0)
            opened = [one for one in room.feed(name, after=number) if one["type"] == "opened"]
            table = ServedTable(name=name, number=opened[-1]["number"] if opened else number)
            vars(table).update(club.rows.read("table", name) or {})
            club.tables[name] = table
        events = room.feed(name, after=table.number, limit=_pushes.MOST_EVENTS)
        kinds = {event["type"] for event in events}
        if kinds == {"seed"} and not at_once:  # each browser sends one, so they go out together
            self._put_off.add(name)
            return
        self._put_off.discard(name)
        if table.summary and not events:
            return
        players = [client.name for client, is_involved in table.watchers.items() if is_involved]
        players += [event["name"] for event in events if event["type"] in ("sat", "left")]
        view, parts = room.views(name, players)
        if changed := not table.summary or kinds - _WITHIN_A_HAND:
            self._summarize(table, view)
        _notices.follow(club, table, events, view)
        if events:
            _pushes.push(club, table, events, view, parts)
            table.number = events[-1]["number"]
        if changed:
            self._tidy(table, view)

    def _summarize(self, table: ServedTable, view: Json) -> None:
        club = self._club
        people = frozenset(one["name"] for one in view["players"] if not one["bot"])
        people = frozenset() if view["closed"] else people
        club.outdated_members |= people ^ (before := table.people)
        table.people, table.summary, club.lobby_outdated = people, _lobby.summary(table, view), True
        if "tournament" in view and people != before:
            _standings.refresh(club, view["tournament"])

    def _tidy(self, table: ServedTable, view: Json) -> None:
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
        elif table.resting and not view["paused"]:  # its tournament has been resumed
            table.unattended_hands = 0
            self._set_resting(table, False)
        elif not view["paused"] and not view["deciding"]:
            most = limits.WATCHED_HANDS if table.watchers else limits.UNWATCHED_HANDS
            if table.unattended_hands >= (
                limits.TOURNAMENT_HANDS if "tournament" in view else most
            ):
                self._set_resting(table, True)

    def _set_resting(self, table: ServedTable, resting: bool) -> None:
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

    def housekeeping(self) -> None:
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
        for name in list(self._put_off):
            self.flush(name)
        _standings.push_changes(club)
        self.publish()
        if club.lobby_outdated and now >= self._next_lobby:
            club.lobby_outdated = False
            self._next_lobby = now + _lobby.push(club) / _LOBBY_BYTES_A_SECOND
