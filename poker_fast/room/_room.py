"""The calls that a server makes."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from poker_fast._games import game_of
from poker_fast._support import checks
from poker_fast._support.checks import MAX_CHIPS, instance, show, whole
from poker_fast.errors import IllegalActionError, LimitError, PokerError, RulesError
from poker_fast.ledger import ConflictError, Ledger, StorageError
from poker_fast.room import _exports, _feed
from poker_fast.room._cash import CashTable
from poker_fast.room._clock import check_seconds
from poker_fast.room._loading import load
from poker_fast.room._running import NUMBER_SIGN, RunningTournament
from poker_fast.room._seatings import new_seating
from poker_fast.room._table import LiveTable, Pace
from poker_fast.room._tournament import Tournament
from poker_fast.room._unit_of_work import UnitOfWork
from poker_fast.seating import Terms, check_stored_name

if TYPE_CHECKING:
    from poker_fast._support.settings import BaseRules
    from poker_fast.hands import AnyHand

MAX_EVENTS = 10_000
_MAX_TITLE = 64  # so that a room's and a table's fit in one name in the ledger
_MAX_NUMBER = 2**63 - 1


def _check_title(what: str, name: object, forbidden: str = "") -> str:
    """Returns the name of a room, a table or the like. Players' names have a check of their own."""
    text = instance(what, name, str)
    if not text.strip() or len(text) > _MAX_TITLE or not text.isprintable():
        raise RulesError(f"{what} is 1 to {_MAX_TITLE} printable characters, not {show(name)}")
    if forbidden and forbidden in text:
        raise RulesError(f"{what} cannot hold {forbidden!r}: {show(text)}")
    return text


class Room:
    """Tables of any game, with every chip and card in ``ledger``. It opens where it last stood.

    It has no sockets, threads or clock: each call that changes anything takes ``now``, in seconds,
    and ``tick`` deals and runs the shot clocks. A call is on the disk when it returns, and one that
    is refused changes nothing. Use a room from one thread at a time. Rooms of different ``name``
    may share a ledger.
    """

    def __init__(self, ledger: Ledger, *, now: float, name: str = "main") -> None:
        self._ledger = instance("ledger", ledger, Ledger)
        self._name = _check_title("a room's name", name, "/")
        self._now = check_seconds("now", now)
        self._in_batch = False
        self._load()

    def _load(self) -> None:
        unit = UnitOfWork(self._ledger, self._name)
        self._tables, self._tournaments = load(unit, self._now)
        unit.news = dict.fromkeys(self._tables)
        self._unit, self._stale = unit, False

    def _catch_up(self) -> None:
        """After a write that failed, memory is ahead of the ledger, and is read again from it."""
        if self._stale and self._in_batch:
            raise StorageError("a call in this batch failed half-way, so none of it is stored")
        if self._stale:
            self._load()

    def _begin_call(self, now: float) -> float:
        """The time, which never runs backwards."""
        self._now = max(self._now, check_seconds("now", now))
        self._catch_up()
        return self._now

    def _note_failure(self, error: BaseException) -> None:
        """Anything but a plain refusal has left memory ahead of the ledger."""
        refused = isinstance(error, PokerError | TypeError) and not isinstance(error, ConflictError)
        if self._unit.changed or not refused:
            self._stale = True

    @contextmanager
    def _changing(self, now: float) -> Iterator[float]:
        """One call, in a batch of its own if need be. It gives the time."""
        time = self._begin_call(now)
        with self._batch():
            try:
                with self._ledger.transaction():
                    yield time
                self._unit.end_call(time)
            except BaseException as error:
                self._note_failure(error)
                raise

    @contextmanager
    def _batch(self) -> Iterator[None]:
        if self._in_batch:
            yield
            return
        self._in_batch, storing = True, False
        try:
            with self._ledger.transaction():
                yield
                self._catch_up()
                storing = True
                self._unit.store(self._now)
        except BaseException:
            self._stale |= storing
            raise
        finally:
            self._in_batch = False

    @contextmanager
    def batch(self) -> Iterator[None]:
        """The calls in the block reach the disk together at its end, in one sync, or none does.

        One that is refused changes nothing, and the block may go on. Until it ends, nothing can be
        read that is meant for players.
        """
        self._catch_up()
        try:
            with self._batch():
                yield
        except BaseException:
            self._stale = True
            raise

    def _showing(self) -> None:
        if self._in_batch:
            raise IllegalActionError("nothing is shown until the batch has ended, and is stored")
        self._catch_up()

    def _table(self, table: str) -> LiveTable:
        found = self._tables.get(instance("a table's name", table, str))
        if found is None or found.closed:
            raise IllegalActionError(f"no table named {show(table)} is open")
        return found

    def _cash_table(self, table: str) -> CashTable:
        found = self._table(table)
        if not isinstance(found, CashTable):
            raise IllegalActionError(f"{show(table)} is a tournament's table, which runs itself")
        return found

    # The house.

    def open(
        self,
        table: str,
        rules: BaseRules,
        *,
        now: float,
        chairs: int | None = None,
        min_buy_in: int = 1,
        max_buy_in: int = MAX_CHIPS,
        clock: float | None = 30,
        pause: float = 3,
        stake: int = 1,
        meter: str | None = None,
    ) -> None:
        """Opens a table for money, of the game whose rules these are.

        ``clock`` is the seconds for a decision, or ``None``, and ``pause`` those between hands.
        ``stake`` is the chips for a point in OFC. Caribbean tables of one ``meter`` share it.
        """
        self._store_if_closed(table)
        with self._changing(now):
            name, game = _check_title("a table's name", table, NUMBER_SIGN), game_of(rules)
            if name in self._tables and not self._tables[name].closed:
                raise IllegalActionError(f"a table named {show(name)} is open already")
            chairs = game.usual_chairs if chairs is None else chairs
            terms = Terms(chairs=chairs, min_buy_in=min_buy_in, max_buy_in=max_buy_in)
            seating, pace = new_seating(rules, terms), Pace(clock=clock, pause=pause)
            seating.set_stakes(rules, checks.chips("stake", stake, 1))
            opened = CashTable(self._unit, name, self._unit.row("table", name), seating, pace)
            opened.take_meter(None if meter is None else _check_title("a meter's name", meter))
            opened.open()
            self._tables[name] = opened

    def _store_if_closed(self, table: str) -> None:
        """A table that takes the name of one closed in this batch must go on from its feed."""
        old = self._tables.get(instance("a table's name", table, str))
        if self._in_batch and old and old.closed:
            with self.batch():
                self._unit.store(self._now)

    def set_stakes(
        self,
        table: str,
        *,
        now: float,
        rules: BaseRules | None = None,
        stake: int | None = None,
        bomb_pot: int | None = None,
    ) -> None:
        """Changes the rules or the stake of the hands to come, or makes the next a bomb pot."""
        with self._changing(now):
            self._cash_table(table).set_stakes(rules, stake, bomb_pot)

    def close(self, table: str, *, now: float) -> None:
        """Closes a table between hands, and frees its players' chips. Its feed stays."""
        with self._changing(now):
            self._cash_table(table).close()

    def start(
        self,
        name: str,
        tournament: Tournament,
        *,
        now: float,
        clock: float | None = 30,
        pause: float = 3,
    ) -> None:
        """Takes every buy-in, or none, and runs a copy of the tournament on ``name#1`` and so on.

        A prize is paid as its place is decided.
        """
        with self._changing(now) as time:
            instance("tournament", tournament, Tournament)
            if _check_title("a name", name, NUMBER_SIGN) in self._tournaments:
                raise IllegalActionError(f"there has been a tournament named {show(name)}")
            pace = Pace(clock=clock, pause=pause)
            running = RunningTournament.start(self._unit, name, tournament, pace, time)
            self._tournaments[name] = running
            self._tables.update({table.name: table for table in running.live_tables.values()})

    def tick(self, now: float) -> None:
        """Does what has fallen due, at most one thing at each table: a time-out, or a deal."""
        time, due = self._begin_call(now), self.next_tick
        if due is not None and due <= time:
            with self.batch(), self._changing(time):
                for name in self._unit.alarms.take(time):
                    self._tables[name].wake(time)

    @property
    def next_tick(self) -> float | None:
        """The earliest time at which ``tick`` has something to do."""
        self._catch_up()
        return self._unit.alarms.next()

    # The players.

    def sit(
        self,
        table: str,
        name: str,
        chips: int,
        *,
        now: float,
        chair: int | None = None,
        post: bool = False,
        house: bool = False,
    ) -> int:
        """Seats a player with free chips of their account, and returns the chair.

        In Pineapple they wait for the big blind unless they ``post``. A player for the ``house``
        has no account.
        """
        with self._changing(now):
            return self._cash_table(table).sit(name, chips, chair, post=post, house=house)

    def add_chips(self, table: str, name: str, chips: int, *, now: float) -> None:
        """Adds free chips to a stack. They play from the next hand."""
        with self._changing(now):
            self._cash_table(table).add_chips(name, chips)

    def leave(self, table: str, name: str, *, now: float) -> None:
        """Frees a player's chair and chips: at once, or when their hand is over."""
        with self._changing(now):
            self._cash_table(table).leave(name)

    def sit_out(self, table: str, name: str, *, now: float) -> None:
        """Deals a player out from the next hand. In a tournament, folds their hands instead."""
        with self._changing(now) as time:
            self._table(table).sit_out(name, time)

    def sit_in(self, table: str, name: str, *, now: float, post: bool = False) -> None:
        """Takes back ``sit_out``, a time-out or a ``leave`` that is waiting."""
        with self._changing(now) as time:
            self._table(table).sit_in(name, time, post=post)

    def ante(
        self,
        table: str,
        name: str,
        chips: int,
        *,
        now: float,
        progressive: bool = False,
        five_plus_one: int = 0,
    ) -> None:
        """Puts up a player's stakes for the next deal of Caribbean Stud."""
        with self._changing(now):
            self._cash_table(table).ante(
                name, chips, progressive=progressive, five_plus_one=five_plus_one
            )

    def add_seed(self, table: str, name: str, seed: str, *, now: float) -> None:
        """Mixes a seated player's text into the table's next shuffle, once for each hand."""
        with self._changing(now):
            self._table(table).add_seed(name, seed)

    def act(
        self, table: str, name: str, action: object, *, now: float, turn: str | None = None
    ) -> None:
        """Plays a player's action or its text.

        Pass on the ``turn`` that they were sent, and no action can be played twice, or too late.
        """
        if not self._in_batch:
            with self._changing(now) as time:
                self._table(table).act(name, action, turn, time)
            return
        time = self._begin_call(now)
        try:  # it writes nothing before it can be refused, so it needs no savepoint
            self._table(table).act(name, action, turn, time)
            self._unit.end_call(time)
        except BaseException as error:
            self._note_failure(error)
            raise

    # What is shown.

    def tables(self, name: str | None = None) -> list[str]:
        """The open tables: all, or those at which this player sits."""
        self._showing()
        return sorted(
            title
            for title, table in self._tables.items()
            if not table.closed and (name is None or name in table.stacks())
        )

    def news(self) -> list[str]:
        """The tables whose feeds may have grown since this was last called."""
        self._showing()
        grown, self._unit.news = self._unit.news, {}
        return list(grown)

    def view(self, table: str, name: str | None = None) -> dict[str, Any]:
        """A table as this player or a spectator may see it, in JSON's types.

        Its ``number`` is that of the last event which it takes in.
        """
        self._showing()
        return self._table(table).view(_viewer(name))

    def feed(
        self, table: str, name: str | None = None, *, after: int = 0, limit: int = 1000
    ) -> list[dict[str, Any]]:
        """A table's events past the number ``after``, as this player or a spectator sees them."""
        self._showing()
        row = self._unit.row_name("table", instance("a table's name", table, str)[:200])
        if not row.isprintable() or not (
            table in self._tables or self._ledger.dealer.feed_length(row)
        ):
            raise IllegalActionError(f"there has been no table named {show(table)}")
        after = whole("after", after, 0, _MAX_NUMBER)
        limit = whole("limit", limit, 0, MAX_EVENTS, LimitError)
        return _feed.read(self._ledger, row, _viewer(name), after, limit)

    def standings(self, name: str) -> dict[str, Any]:
        """A tournament's level, prizes, stacks and places, in JSON's types."""
        self._showing()
        if instance("a name", name, str) not in self._tournaments:
            raise IllegalActionError(f"there has been no tournament named {show(name)}")
        return self._tournaments[name].standings()

    def hand(self, table: str) -> AnyHand | None:
        """A copy of the latest hand, hidden cards included: for the house's own players."""
        self._catch_up()
        hand = self._table(table).seating.last_hand
        return hand and hand.copy()

    def histories(
        self, name: str, *, after: int = 0, currency: str | None = None, decimals: int = 2
    ) -> Iterator[str]:
        """The text of each finished hand past the number ``after``, as this player saw it.

        One after another they are a ``.phhs`` file. With a ``currency`` such as ``"USD"``, amounts
        for money are written to so many ``decimals``: 250 chips as 2.50.
        """
        self._showing()
        name, after = check_stored_name(name), whole("after", after, 0, _MAX_NUMBER)
        currency = None if currency is None else _check_title("currency", currency)
        prefix, decimals = self._unit.row_name("table"), _exports.check_decimals(decimals)
        return _exports.histories(self._ledger, prefix, name, after, currency, decimals)

    def __repr__(self) -> str:
        return f"<Room {self._name!r}>"


def _viewer(name: object) -> str | None:
    return None if name is None else instance("a name", name, str)
