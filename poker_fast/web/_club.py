"""``Club``, the state of the server: the room, its members, and who watches what.

Every handler is given the club. Only the room's thread touches any of it, so it has no locks.
"""

from __future__ import annotations

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from poker_fast._support.checks import short_repr
from poker_fast.errors import FileFormatError, IllegalActionError
from poker_fast.ledger import ConflictError, Ledger, StorageError
from poker_fast.room import Room
from poker_fast.web import _limits as limits
from poker_fast.web._clients import Client, OutgoingFrame
from poker_fast.web._members import Member, Members
from poker_fast.web._rows import Rows
from poker_fast.web._wire import FAILED, REPLACED, REVOKED, Json, encode

LEDGER_ERRORS = StorageError, ConflictError, FileFormatError


@dataclass(frozen=True, kw_only=True)
class Settings:
    """What ``App`` was given."""

    room: str
    url: str | None
    pace: float
    own_sign_in: bool


@dataclass(kw_only=True)
class ServedTable:
    """What the server keeps about one of the room's open tables.

    Attributes:
        number: The number of the last event that was sent out.
        owner: The member whose practice table this is, if it is one.
        resting: Whether the server has paused it because no person was taking part.
        seen: When its owner last looked at it.
        unattended_hands: The hands since a person last did anything at it.
        summary: Its line in the lobby.
        people: The names of those seated who are not bots.
        watchers: The sockets that watch it, each with whether it needs a player's own view.
    """

    name: str
    number: int
    owner: str | None = None
    resting: bool = False
    seen: float = field(default_factory=time.monotonic)
    unattended_hands: int = 0
    summary: Json = field(default_factory=dict)
    people: frozenset[str] = frozenset()
    commitment: str = ""
    deciding: dict[str, float | None] = field(default_factory=dict)  # the deadlines, by name
    waiting: dict[str, float | None] = field(default_factory=dict)  # until when a chair is kept
    watchers: dict[Client, bool] = field(default_factory=dict)


@dataclass(kw_only=True)
class ServedTournament:
    """A tournament's latest standings, and who follows them."""

    standings: Json
    entrants: dict[str, Json] = field(default_factory=dict)
    seats: dict[str, str] = field(default_factory=dict)
    followers: set[Client] = field(default_factory=set)
    outdated: bool = False  # whether they have yet to be sent these standings
    last_proposal: int | None = None  # the hands that had been dealt when a player made it


class Club:
    """The room, its members and their sockets.

    Frames gather in ``outgoing`` until the worker posts them. A change marks what it has outdated,
    and the publisher sends that out.
    """

    def __init__(self, ledger: Ledger, settings: Settings) -> None:
        self.ledger, self.settings = ledger, settings
        self.tables: dict[str, ServedTable] = {}
        self.tournaments: dict[str, ServedTournament] = {}
        self.online: dict[str, list[Client]] = {}  # each member's sockets, oldest first
        self.in_lobby: set[Client] = set()
        self.chat_rates: dict[str, limits.Bucket] = {}
        self.outgoing: list[OutgoingFrame] = []
        self.outdated_members: set[str] = set()
        self.lobby_outdated = False
        self.attended: set[str] = set()  # the tables at which a person has just done something
        self.bot_executor = ThreadPoolExecutor(1, "poker-fast bots")
        self.open_room()

    @property
    def now(self) -> float:
        """Returns the time, to the millisecond."""
        return round(time.time(), 3)

    def open_room(self) -> None:
        """Reads everything from the ledger. Whoever is to act has a whole clock."""
        rows = Rows(self.ledger, self.settings.room)
        with self.ledger.transaction():
            room = Room(
                self.ledger, now=self.now, name=self.settings.room, executor=self.bot_executor
            )
            rows.mark()
        self.room, self.rows = room, rows
        self.members = Members(self.ledger, room, rows)
        stored = rows.read_all("table")
        for name in room.tables():
            table = self.tables.setdefault(
                name, ServedTable(name=name, number=room.view(name)["number"])
            )
            vars(table).update(stored.get(name, {}), summary={})
        for name in self.online.keys() - self.members.by_name.keys():
            for client in self.clients_of(name):  # a new name was stored as the database failed
                self.drop(client, FAILED)
        self.outdated_members |= self.online.keys()

    def table(self, name: str) -> ServedTable:
        """Returns an open table."""
        if name not in self.tables:
            raise IllegalActionError(f"no table named {short_repr(name)} is open")
        return self.tables[name]

    def write_table(self, name: str, *, owner: str | None, resting: bool) -> None:
        """Stores what the room does not know of a table."""
        self.rows.write("table", {name: {"owner": owner, "resting": resting}})

    def member(self, client: Client) -> Member:
        """Returns the member who has signed in on a socket."""
        return self.members.by_name[client.name]

    def tables_of(self, name: str) -> list[str]:
        """Returns the tables at which a member sits."""
        return sorted(table.name for table in self.tables.values() if name in table.people)

    def me(self, client: Client, name: str) -> Json:
        """Returns what a member is told of themselves, on one of their sockets."""
        account, tables = self.ledger.account(name), self.tables_of(name)
        unseen = [self.tables[at] for at in tables if at not in client.tables]
        waits = {at: one.waiting[name] for at, one in self.tables.items() if name in one.waiting}
        entered = [
            title
            for title, one in self.tournaments.items()
            if name in one.entrants and not one.standings["over"]
        ]
        return {
            "name": name,
            "host": self.members.by_name[name].host,
            "chips": account.available,
            "may_refill": account.balance < limits.BROKE_BELOW,
            "may_rename": not (tables or entered or waits or self.settings.own_sign_in),
            "tables": tables,
            "tournaments": entered,
            "turns": [
                {"table": one.name, "deadline": one.deciding[name]}
                for one in unseen
                if name in one.deciding
            ],
            "waiting": list(waits),
            "kept": [{"table": at, "until": until} for at, until in waits.items() if until],
        }

    def refresh_me(self, name: str) -> None:
        """Sends a member's ``me`` to each of their sockets for which it has changed."""
        for client in self.clients_of(name):
            before, client.me = client.me, self.me(client, name)
            if client.me != before:
                self.send(client, encode({"type": "me", "me": client.me}))
        self.outdated_members.discard(name)

    def refill(self, name: str) -> bool:
        """Tops up a member who is broke, and returns whether they were."""
        if is_broke := self.ledger.account(name).balance < limits.BROKE_BELOW:
            self.ledger.buy_in(name, limits.STARTING_CHIPS)
            self.outdated_members.add(name)
        return is_broke

    def send(self, client: Client, frame: str | int) -> None:
        """Queues a push, or the code with which to close the socket."""
        self.outgoing.append(OutgoingFrame(client.outbox, frame))

    def clients_of(self, name: str) -> list[Client]:
        """Returns a member's sockets."""
        return list(self.online.get(name, ()))

    def notify(self, name: str, kind: str, text: str, **place: str) -> None:
        """Sends a member a notice."""
        for client in self.clients_of(name):
            self.send(client, encode({"type": "notice", "kind": kind, "text": text, **place}))

    def sign_in(self, client: Client, name: str) -> Json:
        """Gives a socket to a member, and returns their ``me``."""
        client.me = self.me(client, name)
        self.lobby_outdated |= name not in self.online
        (clients := self.online.setdefault(name, [])).append(client)
        client.name = name
        if len(clients) > limits.MEMBER_CONNECTIONS:
            self.drop(clients[0], REPLACED)
        return client.me

    def revoke(self, member: Member) -> None:
        """Ends a member's tokens, and closes their sockets."""
        self.members.revoke(member)
        for client in self.clients_of(member.name):
            self.drop(client, REVOKED)

    def unwatch(self, client: Client, name: str) -> None:
        """Ends a socket's pushes from a table."""
        client.tables.discard(name)
        if table := self.tables.get(name):
            table.watchers.pop(client, None)
            if client.name in table.deciding:
                self.outdated_members.add(client.name)
            if client.name == table.owner:
                table.seen = time.monotonic()

    def unfollow(self, client: Client, name: str) -> None:
        """Ends a socket's pushes from a tournament."""
        client.tournaments.discard(name)
        if name in self.tournaments:
            self.tournaments[name].followers.discard(client)

    def drop(self, client: Client, code: int | None = None) -> None:
        """Forgets a socket, and with a ``code`` closes it. Its waiting requests are not served."""
        if code is not None:
            self.send(client, code)
        if client.name and not client.gone:
            for name in list(client.tables):
                self.unwatch(client, name)
            for name in list(client.tournaments):
                self.unfollow(client, name)
            self.in_lobby.discard(client)
            (clients := self.online[client.name]).remove(client)
            if not clients:
                del self.online[client.name]
                self.lobby_outdated = True
        client.gone = True
