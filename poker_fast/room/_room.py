"""The class ``Room``, and its calls that read tables: views, feeds, histories and proofs.

Its other calls are in its three base classes, for the house, for players and for tournaments:
``_house_calls.py``, ``_player_calls.py`` and ``_tournament_calls.py``. All three build on
``_room_base.py``.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from poker_fast._support.checks import check_int, check_list, check_type, names_in, short_repr
from poker_fast._support.stored import load_state
from poker_fast.errors import IllegalActionError, LimitError
from poker_fast.room import _exports, _feed
from poker_fast.room._house_calls import HouseCalls
from poker_fast.room._live_table import KIND, VERSION, LiveTable
from poker_fast.room._names import check_title
from poker_fast.room._player_calls import PlayerCalls
from poker_fast.room._tournament_calls import TournamentCalls
from poker_fast.seating import check_stored_name

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand

MAX_EVENTS = 10_000
_MAX_NUMBER = 2**63 - 1


def _viewer(table: LiveTable | None, name: object) -> str | None:
    """Returns the name whose cards may be shown, or ``None`` for a spectator."""
    if name is None:
        return None
    text = check_stored_name(name)
    return text if table is None or table.is_own_seat(text) else None


class Room(HouseCalls, PlayerCalls, TournamentCalls):
    """A card room: cash tables and tournaments of any game, with every chip and card in a ledger.

    A room has no sockets, threads or clock. Each call that changes anything takes ``now``, in
    seconds, and ``tick`` deals and runs the shot clocks. A call is on the disk when it returns, and
    one that is refused changes nothing. A new ``Room`` on the same ledger goes on from where the
    last one stood. Use a room from one thread at a time.

    The room trusts each player's ``name``, so the caller must know who is asking.

    Args:
        ledger: Where the accounts, the hands and the room's own state are kept.
        now: The time in seconds, by any clock. A later call with an earlier time is taken to be at
            the latest time so far.
        name: The room's name. Rooms of different names may share a ledger. Of two rooms with one
            name the newer is the owner.
        executor: Where slow bots decide, so that ``tick`` does not wait for them.

    Raises:
        ConflictError: From any call, once a newer ``Room`` of this name has been made.
        StorageError: From any call, if the ledger cannot be used just now.

    Example:
        >>> from poker_fast import pineapple
        >>> from poker_fast.ledger import Ledger
        >>> from poker_fast.room import Room
        >>> with Ledger("room.sqlite3") as ledger:
        ...     room = Room(ledger, now=0)
        ...     room.open("one", pineapple.Rules(big_blind=50), now=0)
        ...     for name in "Ann", "Bo":
        ...         account = ledger.buy_in(name, 10_000)
        ...         chair = room.sit("one", name, 5000, now=0)
        ...     room.tick(0)  # deals the first hand
        ...     name = room.view("one")["deciding"][0]["name"]
        ...     room.act("one", name, "fold", now=1, turn=room.view("one", name)["turn"])
        ...     ledger.account(name).balance  # less the small blind
        9975
    """

    def tables(self, name: str | None = None) -> list[str]:
        """Returns the names of the open tables in order, or of those at which ``name`` sits."""
        self._begin_read()
        tables = self._tables
        if name is None:
            return sorted(tables)
        seated_at = [table for table in tables.values() if name in table.members]
        return sorted(table.name for table in seated_at if table.is_own_seat(name, allow_bot=True))

    def news(self) -> list[str]:
        """Returns the tables whose feeds may have grown since this was last called.

        A server calls it after each batch or ``tick``, and sends out those tables' new events.
        """
        self._begin_read()
        grown, self._unit.news = self._unit.news, {}
        return list(grown)

    def _closed_table(self, table: str) -> str:
        """Returns the stored state of a table that is not open."""
        self._check_readable("table", table)
        if not (stored := self._stored_row("table", table)):
            raise IllegalActionError(f"there has been no table named {short_repr(table)}")
        return stored

    def view(self, table: str, name: str | None = None) -> dict[str, Any]:
        """Returns a table as a player or a spectator may see it, as a ``messages.TableView``.

        Its ``number`` is that of the last event which it includes, so a client goes on with
        ``feed(table, name, after=number)``. A closed table gives everyone a spectator's last view.

        Args:
            table: The table's name.
            name: The player whose own cards and choices are included, or ``None`` for a spectator.

        Raises:
            IllegalActionError: There has been no such table, or a batch is open.
        """
        self._begin_read()
        if live := self._tables.get(check_type("a table's name", table, str)):
            return live.view(_viewer(live, name))
        with load_state(KIND, VERSION, self._closed_table(table)) as state:
            if not state["closed"]:  # its tournament could not be read
                raise IllegalActionError(f"no table named {short_repr(table)} is open")
            return dict(state["view"])

    def views(
        self, table: str, names: Iterable[str]
    ) -> tuple[dict[str, Any], dict[str, dict[str, Any]]]:
        """Returns a spectator's view, and for each of these players the keys that differ from it.

        This is much quicker than a ``view`` for each player. To get a player's view, lay their keys
        over the spectator's, except that those under ``"view"`` go over the spectator's ``"view"``.

        Raises:
            IllegalActionError: There has been no such table, or a batch is open.
        """
        names = check_list("names", names_in(names), MAX_EVENTS)
        public, live = self.view(table), self._tables.get(table)
        return public, {name: live.own_keys(_viewer(live, name)) if live else {} for name in names}

    def feed(
        self, table: str, name: str | None = None, *, after: int = 0, limit: int = 1000
    ) -> list[dict[str, Any]]:
        """Returns a table's events in order, each a ``messages.Event``.

        Everyone gets the same numbered events, but only their owner gets the cards in them. The
        feed of a closed table can still be read.

        Args:
            table: The table's name.
            name: The player who reads it, or ``None`` for a spectator.
            after: The number of the last event that the reader has had.
            limit: The most events to return, up to 10,000.

        Raises:
            IllegalActionError: There has been no such table, or a batch is open.
            LimitError: ``limit`` is out of range.
        """
        self._begin_read()
        if not (live := self._tables.get(check_type("a table's name", table, str))):
            self._closed_table(table)
        after = check_int("after", after, 0, _MAX_NUMBER)
        limit = check_int("limit", limit, 0, MAX_EVENTS, LimitError)
        row, recent = self._unit.row_name("table", table), live.feed.runs if live else []
        viewer = _viewer(live, name)
        for_house = live is not None and live.plays_for_house(viewer)
        return _feed.read(self._ledger, row, recent, _feed.Reader(viewer, for_house), after, limit)

    def hand(self, table: str) -> AnyHand | None:
        """Returns a copy of a table's latest hand, or ``None`` if it has none.

        The hand holds every hidden card, so it is for the house alone.

        Raises:
            IllegalActionError: No such table is open.
        """
        self._catch_up()
        hand = self._table(table).seating.last_hand
        return hand and hand.copy()

    def histories(
        self, name: str, *, after: int = 0, currency: str | None = None, decimals: int = 2
    ) -> Iterator[str]:
        """Yields the history of each of a player's hands as they saw it, in the order of finishing.

        Joined together, the texts are a ``.phhs`` file.

        Args:
            name: The player.
            after: The number of the last hand that the caller has had.
            currency: A code such as ``"USD"``, to write the amounts of cash games as money.
            decimals: The decimal places of that currency. With 2, 250 chips are written as 2.50.

        Raises:
            IllegalActionError: A batch is open.
        """
        self._begin_read()
        name, after = check_stored_name(name), check_int("after", after, 0, _MAX_NUMBER)
        currency = None if currency is None else check_title("currency", currency)
        prefix, decimals = self._unit.row_name("table"), _exports.check_decimals(decimals)
        return _exports.histories(self._ledger, prefix, name, after, currency, decimals)

    def proof(self, hand: int, name: str | None) -> str:
        """Returns the JSON of a ``fair.Proof`` of the cards that a player saw in a finished hand.

        The proof reveals no other card.

        Args:
            hand: The hand's number, as in a view or an event.
            name: A player of that hand, or ``None`` for the cards that a spectator saw.

        Raises:
            IllegalActionError: The hand is not over, is another room's, or was not this player's.
            PokerError: The hand was shuffled by scheme 1, which has no such proof.
        """
        self._begin_read()
        viewer = None if name is None else check_stored_name(name)
        return _exports.proof(self._ledger, self._unit.row_name("table"), hand, viewer)
