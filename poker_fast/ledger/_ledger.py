"""The ``Ledger`` class, with its calls for tables, hands and copies. Each is one transaction."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from poker_fast._games import GAMES
from poker_fast._support.checks import (
    check_chips,
    check_choice,
    check_int,
    check_list,
    check_type,
    names_in,
    short_repr,
)
from poker_fast._support.files import is_address
from poker_fast._support.stored import MAX_STATE_CHARS
from poker_fast.errors import IllegalActionError, PokerError
from poker_fast.fair import Reveal, Shuffle
from poker_fast.hands import BaseHand
from poker_fast.ledger import _audit, _copies, _hands, _moves
from poker_fast.ledger import _rows as rows
from poker_fast.ledger._accounts import (
    Accounts,
    check_outside_rooms,
    check_text,
    lookup_name,
    page_size,
)
from poker_fast.ledger._dealer import DealerAccess
from poker_fast.ledger._hands import MAX_ID
from poker_fast.ledger._house import house_shares
from poker_fast.ledger._records import ConflictError, Entry, Snapshot
from poker_fast.ledger._store import Connection
from poker_fast.seating import check_name, check_stored_name

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand

_MAX_SEATS = max(game.players[-1] for game in GAMES.values())
_PAGE = 100


def _check_hand(value: object) -> AnyHand:
    if not isinstance(value, BaseHand):
        raise TypeError(f"hand must be of type BaseHand, not {short_repr(value)}")
    return value


def _reveal_of(shuffle: Shuffle, hand: AnyHand) -> Reveal:
    """Returns the shuffle's reveal without closing it, or raises if it did not deal this hand."""
    reveal, deck = shuffle.preview(jokers=hand.rules.deck_jokers)
    dealt = hand.dealt_from()
    if deck[: len(dealt)] != dealt:
        raise PokerError(f"the shuffle {reveal.commitment} did not deal this hand")
    return reveal


def _check_game(game: object) -> str | None:
    return None if game is None else check_choice("game", game, GAMES, PokerError)


def _store_hand(db: Connection, entry: Entry, hand: AnyHand, text: str) -> Entry:
    """Stores a hand as it stands, and if it is over moves its money."""
    if hand.player is not None:
        _hands.store(db, [(entry, text)])
        return replace(entry, saved_hand=text)
    deal = _hands.unfinished(db, entry.id)
    shares = house_shares(hand, deal.names, deal.holds) if deal.for_money else {}
    _hands.finish(db, deal, text, hand.payoffs(), shares)
    return replace(entry, payoffs=hand.payoffs(), saved_hand=text)


def _continues(entry: Entry, hand: AnyHand, text: str) -> bool:
    """Returns whether ``hand``, saved as ``text``, is the stored hand with more actions.

    Comparing the texts is quick, but another release may have saved the same hand differently.
    """
    return text.startswith(entry.saved_hand.removesuffix("]}")) or hand.continues(entry.hand())


class Ledger(Accounts):
    """A database of accounts, tables and hands, which threads and processes may share.

    Each call is one transaction, and is on the disk when it returns. Any call raises
    ``StorageError`` if the database is locked, full or unreachable.

    Args:
        path: An SQLite file, or an address that starts with ``postgresql://``. The ledger is
            created if it does not exist.
        timeout: How many seconds to wait for another writer.
        read_only: If true, the ledger is neither created nor migrated, and every write raises
            ``StorageError``.

    Raises:
        FileFormatError: The file is damaged, is not a ledger, or comes from a newer release.
            It is left untouched.
        StorageError: The database cannot be opened.

    Example:
        >>> from poker_fast.ledger import Ledger
        >>> with Ledger("example.sqlite3") as ledger:
        ...     account = ledger.buy_in("ann", 1000)
        ...     tip = ledger.transfer("ann", "bo", 5)
        ...     ledger.account("ann").balance
        995
    """

    def table(self, name: str) -> Snapshot:
        """Returns a snapshot of a table. A name that was never used gives an empty table."""
        with self._store.reading() as db:
            return _hands.read_table(db, lookup_name(name))

    def tables(
        self, *, in_play: bool = False, after: str | None = None, limit: int = 100
    ) -> list[Snapshot]:
        """Returns a page of tables in order of name: all, or only those with an unfinished hand.

        For the next page, pass the last name as ``after``.
        """
        query = "SELECT * FROM tables AS t WHERE name > ?"
        if check_type("in_play", in_play, bool):
            query += " AND EXISTS (SELECT 1 FROM in_play WHERE hand = t.hand)"
        values = "" if after is None else lookup_name(after), page_size(limit)
        with self._store.reading() as db:
            found = db.execute(f"{query} ORDER BY name LIMIT ?", values).fetchall()
            return [_hands.table_of(db, rows.verified(row, "a table")) for row in found]

    def _next_snapshot(self, db: Connection, table: Snapshot, state: str | None) -> Snapshot:
        """Returns the table's next snapshot, or raises ``ConflictError`` if this one is stale."""
        stored = _hands.read_table(
            db, check_outside_rooms(db, check_type("table", table, Snapshot).table)
        )
        if stored.revision != table.revision:
            raise ConflictError(
                f"the table {short_repr(stored.table)} was changed by another writer"
            )
        text = (
            stored.state if state is None else check_text("a table's state", state, MAX_STATE_CHARS)
        )
        return replace(stored, revision=stored.revision + 1, state=text)

    def keep(self, table: Snapshot, state: str) -> Snapshot:
        """Stores the application's own text for a table, and returns the next snapshot.

        Raises ``ConflictError`` if the snapshot is stale.
        """
        with self._store.writing() as db:
            return _hands.write_table(
                db, self._next_snapshot(db, table, check_type("state", state, str))
            )

    def begin(
        self,
        table: Snapshot,
        hand: AnyHand,
        names: Iterable[str],
        holds: Mapping[str, int],
        *,
        shuffle: Shuffle | None = None,
        state: str | None = None,
        money: bool = True,
    ) -> Snapshot:
        """Stores a new hand, and returns the next snapshot. Call it before anyone sees a card.

        Args:
            table: The table's current snapshot.
            hand: The hand that was just dealt, of any game.
            names: A name for each of the hand's payoffs.
            holds: The chips to reserve until the hand ends, by name. These players play from their
                own accounts, and the other seats play for the house.
            shuffle: The shuffle that dealt the hand, whose commitment and reveal are then stored.
            state: The application's own text, to store in the same transaction.
            money: If false, the hand is for tournament chips. No balance moves, and the hand is
                listed under the names in ``holds``, which must all hold 0.

        Raises:
            BalanceError: A player has too few available chips for their hold.
            ConflictError: The snapshot is stale.
            IllegalActionError: The table has an unfinished hand, or belongs to a room.
            PokerError: The names do not fit the hand, or the shuffle did not deal it or was used
                before.

        Example:
            >>> from poker_fast import pineapple
            >>> from poker_fast.ledger import Ledger
            >>> hand = pineapple.Hand(pineapple.Rules(), [100, 100])
            >>> with Ledger("hands.sqlite3") as ledger:
            ...     account = ledger.buy_in("ann", 100)
            ...     table = ledger.begin(ledger.table("one"), hand, ["ann", "bot"], {"ann": 100})
            ...     hand.apply("fold")
            ...     ledger.advance(table, hand).entry.payoffs
            (1, -1)
        """
        game = check_choice("the hand's game", _check_hand(hand).game, GAMES, PokerError)
        seated = tuple(map(check_stored_name, check_list("names", names_in(names), _MAX_SEATS)))
        if len(set(seated)) < len(seated):
            raise PokerError(
                f"two seats have the name {short_repr(Counter(seated).most_common()[0][0])}"
            )
        if len(seated) != hand.seat_count:
            raise PokerError(
                f"names must have one for each of the hand's payoffs: {short_repr(seated)}"
            )
        if not isinstance(holds, Mapping):
            raise TypeError(f"holds must map names to chips, not {short_repr(holds)}")
        if not check_type("money", money, bool) and any(holds.values()):
            raise PokerError("a hand that is not for money holds none: give each name 0")
        text = hand.to_json()
        reveal = (
            None if shuffle is None else _reveal_of(check_type("shuffle", shuffle, Shuffle), hand)
        )
        with self._store.writing() as db:
            table = self._next_snapshot(db, table, state)
            if table.in_play:
                raise IllegalActionError(
                    f"the table {short_repr(table.table)} has an unfinished hand"
                )
            held = {}
            for name, hold in holds.items():
                if name not in seated:
                    raise PokerError(f"{short_repr(name)} has a hold but no seat")
                check_name(check_outside_rooms(db, name, pool=True), self)
                held[name] = check_chips("a hold", hold)
            entry = _hands.begin(db, table.table, game, seated, held, text, reveal, money)
            for name, chips in held.items():
                if chips:
                    account = rows.read_account(db, name)
                    _moves.check_available(account, chips)
                    rows.write_account(db, replace(account, held=account.held + chips))
            if hand.player is None:
                entry = _store_hand(db, entry, hand, text)
            table = _hands.write_table(db, replace(table, entry=entry))
            if shuffle is not None and shuffle.reveal() != reveal:  # which seals it
                raise PokerError(
                    f"a seed was added to the shuffle {entry.commitment} after the deal"
                )
            return table

    def advance(self, table: Snapshot, hand: AnyHand, *, state: str | None = None) -> Snapshot:
        """Stores the table's hand after more actions, and returns the next snapshot.

        Call it before anyone sees the result of those actions. If the hand is over, its chips move
        in the same transaction. ``state`` is as in ``begin``.

        Raises:
            ConflictError: The snapshot is stale.
            IllegalActionError: The table has no unfinished hand, or ``hand`` differs from the
                stored one in its cards or its past actions.
        """
        text = _check_hand(hand).to_json()
        with self._store.writing() as db:
            table = self._next_snapshot(db, table, state)
            if table.entry is None or not table.in_play:
                raise IllegalActionError(
                    f"the table {short_repr(table.table)} has no unfinished hand"
                )
            if not _continues(table.entry, hand, text):
                raise IllegalActionError(
                    f"this is not hand {table.entry.id} played on: cards or past actions differ"
                )
            entry = _store_hand(db, table.entry, hand, text)
            return _hands.write_table(db, replace(table, entry=entry))

    @property
    def dealer(self) -> DealerAccess:
        """Returns the unchecked calls by which a ``Room`` stores itself. They are for rooms."""
        return DealerAccess(self._store)

    def entry(self, id: int) -> Entry:
        """Returns the hand with this number, or raises ``PokerError`` if there is none."""
        number = check_int("a hand's number", id, 1, MAX_ID)
        with self._store.reading() as db:
            if number > rows.last_id(db, "hands"):
                raise PokerError(f"there is no hand {id} in the ledger")
            return _hands.read_hands(db, [number])[0].entry

    def entries(
        self,
        *,
        name: str | None = None,
        game: str | None = None,
        before: int | None = None,
        after: int | None = None,
        limit: int = 100,
    ) -> list[Entry]:
        """Returns a page of hands, newest first, optionally of one account or one game.

        For older hands, pass the last ``id`` as ``before``. For newer ones, pass the first ``id``
        as ``after``. A page takes the same time however many hands are stored.
        """
        name = None if name is None else lookup_name(name)
        span = (
            0 if after is None else check_int("after", after, 0, MAX_ID),
            MAX_ID if before is None else check_int("before", before, 0, MAX_ID),
            page_size(limit),
        )
        with self._store.reading() as db:
            found = _hands.begun(
                db, name, _check_game(game), span, "DESC" if after is None else "ASC"
            )
        return [hand.entry for hand in (found if after is None else found[::-1])]

    def net(self, name: str, game: str | None = None) -> int:
        """Returns what an account has won in its hands for money, in one game or in all.

        For one game, it must read every hand that the account has played in that game.
        """
        account = self.account(name)
        if game is None:
            return account.balance - account.bought
        return sum(
            entry.payoffs[entry.names.index(name)]
            for entry, for_money in self.finished_entries(name=name, game=game)
            if for_money and entry.payoffs
        )

    def count_entries(self, *, name: str | None = None, game: str | None = None) -> int:
        """Returns how many hands ``entries`` lists on all its pages, finished or not."""
        given = {"name": None if name is None else lookup_name(name), "game": _check_game(game)}
        wanted = {column: value for column, value in given.items() if value is not None}
        where = " AND ".join(f"{column} = ?" for column in wanted) or "1 = 1"
        query = f"SELECT count(*) FROM {'hands' if name is None else 'hands_of'} WHERE {where}"
        with self._store.reading() as db:
            return int(db.execute(query, tuple(wanted.values())).fetchone()[0])

    def finished_entries(
        self, *, name: str | None = None, game: str | None = None, after: int = 0
    ) -> Iterator[tuple[Entry, bool]]:
        """Yields the hands in the order that they finished, each with whether it was for money.

        Voided hands are left out. To continue later, pass the last ``id`` as ``after``, and no hand
        is missed or repeated. If hand ``after`` is unfinished, this yields those of a higher
        number.
        """
        name, game = None if name is None else lookup_name(name), _check_game(game)
        above = check_int("after", after, 0, MAX_ID)
        with self._store.reading() as db:
            if row := db.execute("SELECT id FROM results WHERE hand = ?", (above,)).fetchone():
                last, above = row[0], 0
            elif above:
                # The sum keeps a database from walking every result in search of the least.
                query = "SELECT min(id + 0) - 1 FROM results WHERE hand > ?"
                (last,) = db.execute(query, (above,)).fetchone()
            else:
                last = 0
        while last is not None:
            with self._store.reading() as db:
                page = _hands.finished(db, name, game, (last, MAX_ID, _PAGE))
            last = page[-1].result.id if len(page) == _PAGE and page[-1].result else None
            yield from ((one.entry, one.deal.for_money) for one in page if one.deal.id > above)

    def check(self) -> None:
        """Checks every page, index and total, and raises ``FileFormatError`` for damage.

        A file of up to 1 MiB is checked when it is opened. For a larger one, call this from another
        thread while play goes on.
        """
        with self._store.committed() as db:
            _audit.check(db)

    def audit(self) -> None:
        """Replays every hand and recomputes every account, while play goes on.

        Raises ``FileFormatError`` if the stored results or balances differ from the recomputed
        ones.
        """
        self.check()
        with self._store.reading() as db:
            _audit.recompute(db, replay=True)

    def backup(self, path: str | os.PathLike[str]) -> None:
        """Writes the ledger as of its last commit to one private SQLite file, while play goes on.

        The file is checked before it gets its name. Raises ``PokerError`` if it would replace
        anything but an earlier backup that nothing has written to.
        """
        _copies.backup(self._store, path)

    def copy_to(self, path: str | os.PathLike[str]) -> None:
        """Copies everything, rooms in play too, into a new or empty ledger on either database.

        The copy is audited before it is committed. Raises ``PokerError`` if the target is not
        empty.
        """
        with Ledger(path) as target:
            _copies.copy(self._store, target._store)

    def restore_to(self, path: str | os.PathLike[str]) -> Path | None:
        """Puts an audited copy of this backup in the place of another ledger.

        Returns the new name of the file that was there, or ``None`` if there was none. Raises
        ``StorageError`` if a program has that file open. A PostgreSQL ledger must be empty.
        """
        if is_address(path):
            self.copy_to(path)
            return None
        return _copies.restore(self._store, path)
