"""The room itself, and what it shows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from poker_fast._support.checks import check_int, check_list, check_type, names_in, short_repr
from poker_fast._support.stored import load_state
from poker_fast.errors import IllegalActionError, LimitError
from poker_fast.room import _exports, _feed
from poker_fast.room._base import MAX_TITLE, check_title
from poker_fast.room._house import HouseCalls
from poker_fast.room._players import PlayerCalls
from poker_fast.room._table import KIND, VERSION, LiveTable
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
    return None if table and table.is_stranger(text) else text


class Room(HouseCalls, PlayerCalls, TournamentCalls):
    """Tables of any game, with every chip and card in ``ledger``. It opens where it last stood.

    It has no sockets, threads or clock: each call that changes anything takes ``now``, in seconds,
    and ``tick`` deals and runs the shot clocks. A call is on the disk when it returns, and one that
    is refused changes nothing. Use a room from one thread at a time. Bots that are slow to decide
    do so on the ``executor`` if there is one, so that ``tick`` does not wait for them.

    Rooms of different ``name`` may share a ledger. Of two with one name the newer is the owner, and
    every call on the older raises ``ConflictError``.
    """

    def tables(self, name: str | None = None) -> list[str]:
        """Returns the open tables: all, or those at which this player sits."""
        self._showing()
        tables = self._tables
        if name is None:
            return sorted(tables)
        seated = [(title, one) for title, one in tables.items() if name in one.members]
        return sorted(title for title, one in seated if not one.is_namesake(name))

    def news(self) -> list[str]:
        """Returns the tables whose feeds may have grown since this was last called."""
        self._showing()
        grown, self._unit.news = self._unit.news, {}
        return list(grown)

    def _closed_table(self, table: str) -> str:
        """Returns the stored state of a table that is not open."""
        self._check_readable("table", table)
        could_be = len(table) <= 2 * MAX_TITLE and table.isprintable()
        if not (stored := could_be and self._unit.read("table", table)):
            raise IllegalActionError(f"there has been no table named {short_repr(table)}")
        return stored

    def view(self, table: str, name: str | None = None) -> dict[str, Any]:
        """Returns a table as this player or a spectator may see it: a ``messages.TableView``.

        Its ``number`` is that of the last event which it takes in. A table that has closed gives
        everyone a spectator's last view.
        """
        self._showing()
        if live := self._tables.get(check_type("a table's name", table, str)):
            return live.view(_viewer(live, name))
        with load_state(KIND, VERSION, self._closed_table(table)) as state:
            if not state["closed"]:  # its tournament could not be read
                raise IllegalActionError(f"no table named {short_repr(table)} is open")
            return dict(state["view"])

    def views(
        self, table: str, names: Iterable[str]
    ) -> tuple[dict[str, Any], dict[str, dict[str, Any]]]:
        """Returns a spectator's view, and by name what each of these players has in its place.

        It is much quicker than a ``view`` for each. Lay a player's keys over the spectator's,
        except that those under ``"view"`` go over the spectator's ``"view"``.
        """
        names = check_list("names", names_in(names), MAX_EVENTS)
        public, live = self.view(table), self._tables.get(table)
        return public, {name: live.own_part(_viewer(live, name)) if live else {} for name in names}

    def feed(
        self, table: str, name: str | None = None, *, after: int = 0, limit: int = 1000
    ) -> list[dict[str, Any]]:
        """Returns a table's events past the number ``after``, as this player or a spectator sees
        them. Each is a ``messages.Event``."""
        self._showing()
        if not (live := self._tables.get(check_type("a table's name", table, str))):
            self._closed_table(table)
        after = check_int("after", after, 0, _MAX_NUMBER)
        limit = check_int("limit", limit, 0, MAX_EVENTS, LimitError)
        row, recent = self._unit.row_name("table", table), live.feed.runs if live else []
        viewer = _viewer(live, name)
        for_house = live is not None and live.plays_for_house(viewer)
        return _feed.read(self._ledger, row, recent, _feed.Reader(viewer, for_house), after, limit)

    def hand(self, table: str) -> AnyHand | None:
        """Returns a copy of the latest hand, hidden cards included. It is for the house alone."""
        self._catch_up()
        hand = self._table(table).seating.last_hand
        return hand and hand.copy()

    def histories(
        self, name: str, *, after: int = 0, currency: str | None = None, decimals: int = 2
    ) -> Iterator[str]:
        """Yields the text of each of a player's hands as they saw it, in the order of finishing.

        ``after`` is the number of the last hand that the caller has had. One after another the
        texts are a ``.phhs`` file. With a ``currency`` such as ``"USD"``, amounts for money are
        written to so many ``decimals``: 250 chips as 2.50.
        """
        self._showing()
        name, after = check_stored_name(name), check_int("after", after, 0, _MAX_NUMBER)
        currency = None if currency is None else check_title("currency", currency)
        prefix, decimals = self._unit.row_name("table"), _exports.check_decimals(decimals)
        return _exports.histories(self._ledger, prefix, name, after, currency, decimals)

    def proof(self, hand: int, name: str | None) -> str:
        """Returns the JSON of a ``fair.Proof`` of the cards that a player saw in a finished hand.

        It opens no other card. With ``name`` None it has those that a spectator saw. A hand that
        was dealt by scheme 1 has no such proof, and raises ``PokerError``.
        """
        self._showing()
        viewer = None if name is None else check_stored_name(name)
        return _exports.proof(self._ledger, self._unit.row_name("table"), hand, viewer)
