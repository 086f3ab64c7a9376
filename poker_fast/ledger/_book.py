"""The ledger's tables and hands. Each operation is one transaction."""

from __future__ import annotations

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from poker_fast._games import GAMES
from poker_fast._support import checks
from poker_fast._support.checks import at_most, instance, names_in, one_of, show, whole
from poker_fast._support.stored import MAX_STATE_CHARS
from poker_fast.errors import IllegalActionError, PokerError
from poker_fast.fair import Reveal, Shuffle
from poker_fast.hands import BaseHand
from poker_fast.ledger import _audit
from poker_fast.ledger import _rows as rows
from poker_fast.ledger._file import File
from poker_fast.ledger._money import MAX_ID, Accounts, afford, check_text, now, page_size
from poker_fast.ledger._records import Account, ConflictError, Entry, Snapshot
from poker_fast.seating import check_name, check_stored_name

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand

_MAX_SEATS = max(game.players[-1] for game in GAMES.values())


def _hand(value: object) -> AnyHand:
    if not isinstance(value, BaseHand):
        raise TypeError(f"hand must be of type BaseHand, not {show(value)}")
    return value


def _proof(shuffle: Shuffle, hand: AnyHand) -> Reveal:
    """What the shuffle will reveal, if it dealt this hand. It is left open for more seeds."""
    reveal, deck = shuffle.preview(jokers=hand.rules.deck_jokers)
    dealt = hand.dealt_from()
    if deck[: len(dealt)] != dealt:
        raise PokerError(f"the shuffle {reveal.commitment} did not deal this hand")
    return reveal


def _pay(db: sqlite3.Connection, entry: Entry, payoffs: tuple[int, ...]) -> None:
    """Moves a finished hand's money. All that the accounts lose, rake included, is the house's."""
    nets, sittings = dict(zip(entry.names, payoffs, strict=True)), rows.read_holds(db, entry.table)
    house = rows.read_house(db)
    stakes = db.execute("SELECT name, hold FROM stakes WHERE hand = ?", (entry.id,))
    for name, hold in stakes.fetchall():
        if name not in nets:
            raise sqlite3.DatabaseError(f"a stake in hand {entry.id} has no seat")
        old = rows.read_account(db, name)
        balance, held = old.balance, old.held
        if hold is not None:
            balance, house = balance + nets[name], house - nets[name]
            held -= rows.amount(hold)
            if name in sittings:
                stack = max(sittings[name] + nets[name], 0)
                held += stack - sittings[name]
                rows.write_hold(db, entry.table, name, stack)
        rows.write_account(db, Account(name, balance, held, old.bought, old.hands + 1))
    rows.write_house(db, house)


def _write_hand(
    db: sqlite3.Connection, entry: Entry, text: str, payoffs: tuple[int, ...] | None
) -> None:
    """Stores a hand as it now stands, and if it is over moves its money."""
    if payoffs is not None:
        _pay(db, entry, payoffs)
    rows.update_entry(db, entry, text, payoffs)


def _stored(db: sqlite3.Connection, entry: Entry, hand: AnyHand, text: str) -> Entry:
    payoffs = hand.payoffs() if hand.player is None else None
    _write_hand(db, entry, text, payoffs)
    return replace(entry, payoffs=payoffs, saved_hand=text)


def _continues(entry: Entry, hand: AnyHand, text: str) -> bool:
    """Whether ``hand``, saved as ``text``, is the entry's played on. Another release may have
    stored that in other words."""
    return text.startswith(entry.saved_hand.removesuffix("]}")) or hand.continues(entry.hand())


class DealerAccess:
    """Storage for a room, which keeps its hands in memory and guards each table by its feed.

    The methods that write must be called inside ``Ledger.transaction``.
    """

    def __init__(self, file: File) -> None:
        self._file = file

    def store_hand(self, entry: Entry, saved_hand: str, payoffs: tuple[int, ...] | None) -> None:
        """Does what ``Ledger.advance`` does, for the very hand that was begun as ``entry``."""
        _write_hand(self._file.open_transaction(), entry, saved_hand, payoffs)

    def move_hand(
        self, source: Snapshot, target: Snapshot, saved_hand: str | None
    ) -> tuple[Snapshot, Snapshot]:
        """Moves a table's latest hand to another table, and returns both tables.

        ``saved_hand``, if it is given, replaces the text of the hand, which must be unfinished.
        """
        db, entry = self._file.open_transaction(), source.entry
        if entry and saved_hand is not None:
            entry = replace(entry, saved_hand=saved_hand)
            rows.update_entry(db, entry, saved_hand, None)
        emptied = rows.write_table(db, replace(source, entry=None))
        return emptied, rows.write_table(db, replace(target, entry=entry))

    def extend_feed(self, table: str, stored: int, last: int, events: str) -> bool:
        """Appends a run of events that ends with number ``last``, and returns whether it did.

        It does not if the feed has other than ``stored`` events, as another room has written to it.
        """
        return rows.extend_feed(self._file.open_transaction(), table, stored, last, events)

    def feed_length(self, table: str) -> int:
        """Returns the number of a table's last event, or 0."""
        with self._file.reading() as db:
            return rows.feed_length(db, table)

    def read_feed(self, table: str, after: int, runs: int) -> list[tuple[int, str]]:
        """Returns so many ``runs`` of events that end past ``after``, each with its last number."""
        with self._file.reading() as db:
            return rows.read_feed(db, table, after, runs)


class Ledger(Accounts):
    """Accounts, hands and tables in one file, which threads and processes may share.

    The file is made if it is missing. A damaged or newer one raises ``FileFormatError`` and is
    not written to. ``timeout`` is how many seconds to wait for another writer.

    With ``read_only``, the file is neither made nor migrated, and a write raises ``StorageError``.
    """

    def table(self, name: str) -> Snapshot:
        """A table as it stands now. A name that was never used is an empty table."""
        with self._file.reading() as db:
            return rows.read_table(db, check_stored_name(name))

    def tables(
        self, *, in_play: bool = False, after: str | None = None, limit: int = 100
    ) -> list[Snapshot]:
        """A page of tables, by name: all, or only those with an unfinished hand.

        For the next page, pass the last name as ``after``.
        """
        query = "SELECT * FROM tables AS t WHERE name > ?"
        if instance("in_play", in_play, bool):
            query += " AND EXISTS (SELECT 1 FROM hands WHERE id = t.hand AND payoffs IS NULL)"
        values = "" if after is None else check_stored_name(after), page_size(limit)
        with self._file.reading() as db:
            found = db.execute(f"{query} ORDER BY name LIMIT ?", values).fetchall()
            return [rows.table_of(db, row) for row in found]

    def _next(self, db: sqlite3.Connection, table: Snapshot, state: str | None) -> Snapshot:
        stored = rows.read_table(db, check_stored_name(instance("table", table, Snapshot).table))
        if stored.revision != table.revision:
            raise ConflictError(f"the table {show(stored.table)} was changed by another writer")
        text = (
            stored.state if state is None else check_text("a table's state", state, MAX_STATE_CHARS)
        )
        return replace(stored, revision=stored.revision + 1, state=text)

    def keep(self, table: Snapshot, state: str) -> Snapshot:
        """Stores the application's own text for this table."""
        with self._file.writing() as db:
            return rows.write_table(db, self._next(db, table, instance("state", state, str)))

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
        """Stores a new hand. Call it before anyone sees a card.

        ``names`` has one for each payoff. Those in ``holds`` play from their own accounts, and
        that many of their chips are reserved until the end; the others play for the house.
        Without ``money`` the hand is for tournament chips: it is listed under the names in
        ``holds``, and no balance moves. ``shuffle`` must be the one that dealt it.
        """
        game = one_of("the hand's game", _hand(hand).game, GAMES, PokerError)
        seated = tuple(map(check_stored_name, at_most("names", names_in(names), _MAX_SEATS)))
        if len(set(seated)) < len(seated):
            raise PokerError(f"two seats have the name {show(Counter(seated).most_common()[0][0])}")
        if len(seated) != hand.seat_count:
            raise PokerError(f"names must have one for each of the hand's payoffs: {show(seated)}")
        if not isinstance(holds, Mapping):
            raise TypeError(f"holds must map names to chips, not {show(holds)}")
        if not instance("money", money, bool) and any(holds.values()):
            raise PokerError("a hand that is not for money holds none: give each name 0")
        text = hand.to_json()
        reveal = None if shuffle is None else _proof(instance("shuffle", shuffle, Shuffle), hand)
        commitment, revealed = (reveal.commitment, reveal.to_json()) if reveal else (None, None)
        with self._file.writing() as db:
            table = self._next(db, table, state)
            if table.in_play:
                raise IllegalActionError(f"the table {show(table.table)} has an unfinished hand")
            if db.execute("SELECT 1 FROM hands WHERE commitment = ?", (commitment,)).fetchone():
                raise PokerError(f"the shuffle {commitment} has been used: each hand needs its own")
            (number,) = db.execute("SELECT ifnull(max(id), 0) + 1 FROM hands").fetchone()
            for name, hold in holds.items():
                if name not in seated:
                    raise PokerError(f"{show(name)} has a hold but no seat")
                check_name(name, self)
                if chips := checks.chips("a hold", hold):
                    account = rows.read_account(db, name)
                    afford(account, chips)
                    rows.write_account(db, replace(account, held=account.held + chips))
                stake = number, name, game, chips if money else None
                db.execute("INSERT INTO stakes VALUES (?, ?, ?, ?)", stake)
            entry = Entry(
                number, game, table.table, now(), seated, None, commitment, revealed, text
            )
            rows.write_entry(db, entry)
            if hand.player is None:
                entry = _stored(db, entry, hand, text)
            table = rows.write_table(db, replace(table, entry=entry))
            if shuffle is not None and shuffle.reveal() != reveal:  # which seals it
                raise PokerError(f"a seed was added to the shuffle {commitment} after the deal")
            return table

    def advance(self, table: Snapshot, hand: AnyHand, *, state: str | None = None) -> Snapshot:
        """Stores the table's hand after more actions. Call it before anyone sees their result.

        If the hand is over, its money moves in the same transaction.
        """
        text = _hand(hand).to_json()
        with self._file.writing() as db:
            table = self._next(db, table, state)
            if table.entry is None or not table.in_play:
                raise IllegalActionError(f"the table {show(table.table)} has no unfinished hand")
            if not _continues(table.entry, hand, text):
                raise IllegalActionError(
                    f"this is not hand {table.entry.id} played on: cards or past actions differ"
                )
            entry = _stored(db, table.entry, hand, text)
            return rows.write_table(db, replace(table, entry=entry))

    @property
    def dealer(self) -> DealerAccess:
        """The unchecked calls by which a ``Room`` stores its hands and feeds. Others need none."""
        return DealerAccess(self._file)

    def entry(self, id: int) -> Entry:
        """One hand, by its number."""
        with self._file.reading() as db:
            entry = rows.read_entry(db, whole("a hand's number", id, 1, MAX_ID))
        if entry is None:
            raise PokerError(f"there is no hand {id} in the ledger")
        return entry

    def entries(
        self,
        *,
        name: str | None = None,
        game: str | None = None,
        before: int | None = None,
        after: int | None = None,
        limit: int = 100,
    ) -> list[Entry]:
        """A page of hands, newest first: of one account or game, or of all.

        For the next page, pass the last ``id`` as ``before``; for the one before, the first ``id``
        as ``after``. Every page takes the same time, however many hands are stored.
        """
        if name is None:
            query, key, values = "SELECT * FROM hands AS s WHERE ", "s.id", list[object]()
        else:
            query = "SELECT h.* FROM stakes AS s JOIN hands AS h ON h.id = s.hand WHERE "
            query, key, values = query + "s.name = ? AND ", "s.hand", [check_stored_name(name)]
        if game is not None:
            query += "s.game = ? AND "
            values.append(one_of("game", game, GAMES, PokerError))
        values.append(MAX_ID if before is None else whole("before", before, 0, MAX_ID))
        values.append(0 if after is None else whole("after", after, 0, MAX_ID))
        values.append(page_size(limit))
        order = "DESC" if after is None else "ASC"
        with self._file.reading() as db:
            query += f"{key} < ? AND {key} > ? ORDER BY {key} {order} LIMIT ?"
            found = [rows.entry_of(row) for row in db.execute(query, values).fetchall()]
        return found if after is None else found[::-1]

    def net(self, name: str, game: str | None = None) -> int:
        """What an account has won in its hands for money. For one game, it reads them all."""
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
        rows_of = "hands WHERE" if name is None else "stakes WHERE name = :name AND"
        query = f"SELECT count(*) FROM {rows_of} game = ifnull(:game, game)"
        values = {
            "name": None if name is None else check_stored_name(name),
            "game": None if game is None else one_of("game", game, GAMES, PokerError),
        }
        with self._file.reading() as db:
            return int(db.execute(query, values).fetchone()[0])

    def finished_entries(
        self, *, name: str | None = None, game: str | None = None
    ) -> Iterator[tuple[Entry, bool]]:
        """Yields the finished hands, oldest first, each with whether it was played for money."""
        query = "SELECT hand FROM stakes WHERE hand BETWEEN ? AND ? AND hold IS NULL"
        after = 0
        while page := self.entries(name=name, game=game, after=after)[::-1]:
            after = page[-1].id
            with self._file.reading() as db:
                unpaid = {hand for (hand,) in db.execute(query, (page[0].id, after))}
            yield from ((one, one.id not in unpaid) for one in page if one.payoffs is not None)

    def check(self) -> None:
        """Reads every page, and raises ``FileFormatError`` for damage.

        This happens by itself before the first write. With a large file, call it early from
        another thread, and that write will not have to wait.
        """
        self._file.check()

    def audit(self) -> None:
        """Replays every hand, and raises ``FileFormatError`` unless each account follows from
        the transfers and the hands. Writers wait meanwhile."""
        self.check()
        with self._file.reading() as db:
            _audit.recompute(db, replay=True)
