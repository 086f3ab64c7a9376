"""The calls by which a room stores its rows, hands, chips and feeds."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from poker_fast._support.checks import short_repr
from poker_fast.fair import Reveal
from poker_fast.ledger import _hands, _moves
from poker_fast.ledger import _rows as rows
from poker_fast.ledger._records import Account, ConflictError, Entry, Snapshot
from poker_fast.ledger._store import Store

_WITH_STATE = (
    "SELECT * FROM tables WHERE state IS NOT NULL AND name >= ? AND name < ? ORDER BY name"
)


class DealerAccess:
    """Storage for a room, which keeps everything in memory and checks its own arguments.

    The methods that write must be called inside ``Ledger.transaction``, after ``check_claim``.
    Only those that move chips or number a hand wait for other rooms.
    """

    def __init__(self, store: Store[Any]) -> None:
        self._store = store

    def claim(self, room: str) -> int:
        """Makes the caller the room's owner, and returns a number that no earlier owner had."""
        with self._store.joined(lock=False) as db:
            db.execute(
                "INSERT INTO claims VALUES (?, 1) "
                "ON CONFLICT (room) DO UPDATE SET claim = claims.claim + 1",
                (room,),
            )
            (claim,) = db.execute("SELECT claim FROM claims WHERE room = ?", (room,)).fetchone()
            return rows.amount(claim)

    def check_claim(self, room: str, claim: int) -> None:
        """Raises ``ConflictError`` if the room has a newer owner.

        Inside a transaction, nobody can claim the room until that ends.
        """
        query = "SELECT claim FROM claims WHERE room = ?"
        if self._store.is_writing:
            query += self._store.FOR_UPDATE
        with self._store.reading(lock=False) as db:
            found = db.execute(query, (room,)).fetchall()
        if found != [(claim,)]:
            raise ConflictError(f"the room {short_repr(room)} has been taken over by a newer Room")

    def read_row(self, name: str) -> str | None:
        """Returns the text of one of a room's rows."""
        with self._store.reading(lock=False) as db:
            row = db.execute("SELECT * FROM room_rows WHERE name = ?", (name,)).fetchone()
            return None if row is None else str(rows.verified(row, "a room's row")[2])

    def read_rows(self, prefix: str, *, live_only: bool = False) -> list[tuple[str, str]]:
        """Returns the name and the text of each row with this prefix, by name."""
        live = "live = 1 AND " if live_only else ""
        query = f"SELECT * FROM room_rows WHERE {live}name >= ? AND name < ? ORDER BY name"
        with self._store.reading(lock=False) as db:
            found = db.execute(query, rows.starting_with(prefix)).fetchall()
            return [rows.verified(row, "a room's row")[::2] for row in found]

    def write_rows(self, new: Iterable[tuple[str, str | None, bool]], /) -> None:
        """Stores rows, each given as a name, a text (``None`` deletes it) and a live flag."""
        last = {name: (text, int(live)) for name, text, live in new}
        gone = [(name,) for name, (text, _) in last.items() if text is None]
        kept = [
            rows.with_checksum(name, live, text)
            for name, (text, live) in last.items()
            if text is not None
        ]
        with self._store.joined(lock=False) as db:
            if gone:
                db.executemany("DELETE FROM room_rows WHERE name = ?", gone)
            db.executemany(
                "INSERT INTO room_rows VALUES (?, ?, ?, ?) ON CONFLICT (name) DO UPDATE SET "
                "live = excluded.live, state = excluded.state, crc = excluded.crc",
                kept,
            )

    def old_rows(self, prefix: str) -> list[Snapshot]:
        """Returns the tables with this prefix and a state, which is how release 0.1 kept a room."""
        with self._store.reading(lock=False) as db:
            found = db.execute(_WITH_STATE, rows.starting_with(prefix)).fetchall()
            return [_hands.table_of(db, rows.verified(row, "a table")) for row in found]

    def forget_old_rows(self, prefix: str) -> None:
        """Clears the states that ``old_rows`` returns, and deletes the tables with no hand."""
        with self._store.joined() as db:
            for row in db.execute(_WITH_STATE, rows.starting_with(prefix)).fetchall():
                name, revision, _, hand = rows.verified(row, "a table")
                if hand is None:
                    db.execute("DELETE FROM tables WHERE name = ?", (name,))
                else:
                    rows.write_table_row(db, name, revision + 1, None, hand)

    def begin_hand(
        self,
        table: str,
        game: str,
        names: Sequence[str],
        accounts: Sequence[str],
        saved_hand: str,
        reveal: Reveal,
        *,
        money: bool,
    ) -> Entry:
        """Stores a table's new hand. The names in ``accounts`` play with their own chips."""
        holds = dict.fromkeys(accounts, 0)
        with self._store.joined() as db:
            entry = _hands.begin(db, table, game, names, holds, saved_hand, reveal, money)
            _, revision, state, _ = rows.read_table_row(db, table)
            rows.write_table_row(db, table, revision + 1, state, entry.id)
            return entry

    def store_hands(self, hands: Iterable[tuple[Entry, str]]) -> None:
        """Stores the new text of each unfinished hand."""
        with self._store.joined(lock=False) as db:
            _hands.store(db, hands)

    def settle_hand(
        self, entry: Entry, saved_hand: str, payoffs: tuple[int, ...], house: Mapping[str, int]
    ) -> None:
        """Stores a finished hand and moves its chips.

        ``house`` is what ``house_shares`` returns, and is empty for tournament chips.
        """
        shares = {account: chips for account, chips in house.items() if chips}
        with self._store.joined() as db:
            _hands.finish(db, _hands.unfinished(db, entry.id), saved_hand, payoffs, shares)

    def void_hand(self, entry: Entry, saved_hand: str) -> None:
        """Ends a hand so that no chip moves and it counts as played by nobody."""
        with self._store.joined() as db:
            _hands.finish(db, _hands.unfinished(db, entry.id), saved_hand, None, {})

    def move_hand(
        self, source: Snapshot, target: Snapshot, saved_hand: str | None
    ) -> tuple[Snapshot, Snapshot]:
        """Moves a table's latest hand to another table, and returns both tables.

        ``saved_hand``, if it is given, replaces the text of the hand, which must be unfinished.
        """
        entry = source.entry
        with self._store.joined() as db:
            if entry and saved_hand is not None:
                entry = replace(entry, saved_hand=saved_hand)
                _hands.store(db, [(entry, saved_hand)])
            emptied = _hands.write_table(db, replace(source, entry=None))
            return emptied, _hands.write_table(db, replace(target, entry=entry))

    def check_funds(self, name: str, chips: int) -> None:
        """Raises ``BalanceError`` unless the account has so many free chips."""
        with self._store.reading() as db:
            _moves.check_available(rows.read_account(db, name), chips)

    def hold(self, name: str, table: str, chips: int) -> Account:
        """Does what ``Ledger.hold`` does, at a room's table."""
        with self._store.joined() as db:
            return _moves.hold(db, name, table, chips)

    def release(self, name: str, table: str, chips: int | None = None) -> Account:
        """Does what ``Ledger.release`` does, at a room's table."""
        with self._store.joined() as db:
            return _moves.release(db, name, table, chips)

    def transfer(self, sender: str, receiver: str, chips: int, *, table: str, reason: str) -> None:
        """Moves free chips between two accounts, of which one may be a tournament's pool."""
        with self._store.joined() as db:
            if chips and sender != receiver:
                _moves.move(db, sender, receiver, chips, table=table, reason=reason)

    def charge(self, name: str, chips: int, *, account: str, table: str, reason: str) -> None:
        """Moves free chips to one of the house's accounts, or from it if they are negative."""
        sender, receiver = (name, None) if chips > 0 else (None, name)
        with self._store.joined() as db:
            if chips:
                _moves.move(
                    db, sender, receiver, abs(chips), house=account, table=table, reason=reason
                )

    def append_feeds(self, runs: Iterable[tuple[str, int, str]]) -> None:
        """Stores runs of events, each given as a table, its last event's number and its text."""
        with self._store.joined(lock=False) as db:
            if not rows.append_feeds(db, runs):
                raise ConflictError("a table's feed has these events already")

    def feed_length(self, table: str) -> int:
        """Returns the number of the last event that was appended for a table, or 0."""
        query = "SELECT coalesce(max(last), 0) FROM feeds WHERE table_name = ?"
        with self._store.reading(lock=False) as db:
            return rows.amount(db.execute(query, (table,)).fetchone()[0])

    def read_feed(self, table: str, after: int, runs: int) -> list[tuple[int, str]]:
        """Returns so many ``runs`` of events that end past ``after``, each with its last number."""
        query = "SELECT * FROM feeds WHERE table_name = ? AND last > ? ORDER BY last LIMIT ?"
        with self._store.reading(lock=False) as db:
            return list(map(rows.run_of, db.execute(query, (table, after, runs)).fetchall()))
