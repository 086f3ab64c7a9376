"""The ledger's operations, each one transaction."""

from __future__ import annotations

import os
import sqlite3
import time
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

from poker_fast._games import GAMES
from poker_fast._support import checks
from poker_fast._support.checks import at_most, instance, one_of, show, whole
from poker_fast._support.stored import MAX_STATE_CHARS
from poker_fast.errors import IllegalActionError, LimitError, PokerError
from poker_fast.fair import Shuffle
from poker_fast.hands import BaseHand
from poker_fast.ledger import _rows as rows
from poker_fast.ledger._file import File
from poker_fast.ledger._records import Account, BalanceError, ConflictError, Entry, Snapshot

MAX_NAME = 200
MAX_PAGE = 10_000
_MAX_SEATS = max(game.players[-1] for game in GAMES.values())
_MAX_ID = 2**63 - 1


def _text(what: str, value: object, most: int) -> str:
    text = instance(what, value, str)
    if len(text) > most:
        raise LimitError(f"{what} is at most {most:,} characters, not {len(text):,}")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise PokerError(f"{what} {show(text)} is not valid Unicode") from None
    return text


def _name(value: object) -> str:
    name = _text("a name", value, MAX_NAME)
    if not name:
        raise PokerError("a name cannot be empty")
    return name


def _hand(value: object) -> BaseHand[Any, Any]:
    if not isinstance(value, BaseHand):
        raise TypeError(f"hand must be of type BaseHand, not {show(value)}")
    return value


def _afford(account: Account, chips: int) -> None:
    if chips > account.available:
        raise BalanceError(
            f"{show(account.name)} has {account.available:,} free chips, and {chips:,} are needed"
        )


class Ledger:
    """Accounts, hands and tables in one file, which threads and processes may share.

    The file is made if it is missing. A damaged or newer one raises ``FileFormatError`` and is
    not written to. ``timeout`` is how many seconds to wait for another writer.
    """

    def __init__(self, path: str | os.PathLike[str], *, timeout: float = 30) -> None:
        if isinstance(timeout, bool) or not isinstance(timeout, int | float):
            raise TypeError(f"timeout must be a number of seconds, not {show(timeout)}")
        if not 0 <= timeout <= 86_400:
            raise PokerError(f"timeout must be from 0 to 86,400 seconds, not {show(timeout)}")
        self._file = File(Path(path).absolute(), timeout)

    @property
    def path(self) -> Path:
        """Where the file is."""
        return self._file.path

    def close(self) -> None:
        """Lets go of the file. Every change is on the disk already."""
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def account(self, name: str) -> Account:
        """A player's money. A name that was never used has none."""
        with self._file.reading() as db:
            return rows.read_account(db, _name(name))

    @property
    def house(self) -> int:
        """What all the seats without an account have won, together."""
        with self._file.reading() as db:
            return rows.read_house(db)

    def buy_in(self, name: str, chips: int) -> Account:
        """Adds chips to an account."""
        return self._transfer(_name(name), checks.chips("a buy-in", chips, 1))

    def cash_out(self, name: str, chips: int) -> Account:
        """Takes free chips from an account."""
        return self._transfer(_name(name), -checks.chips("a cash-out", chips, 1))

    def _transfer(self, name: str, chips: int) -> Account:
        with self._file.writing() as db:
            old = rows.read_account(db, name)
            if chips < 0:
                _afford(old, -chips)
            row = (name, chips, int(time.time()))
            db.execute("INSERT INTO transfers (name, chips, time) VALUES (?, ?, ?)", row)
            new = replace(old, balance=old.balance + chips, bought=old.bought + chips)
            return rows.write_account(db, new)

    def table(self, name: str) -> Snapshot:
        """A table as it stands now. A name that was never used is an empty table."""
        with self._file.reading() as db:
            return rows.read_table(db, _name(name))

    def _next(self, db: sqlite3.Connection, table: Snapshot, state: str | None) -> Snapshot:
        now = rows.read_table(db, _name(instance("table", table, Snapshot).table))
        if now.revision != table.revision:
            raise ConflictError(f"the table {show(now.table)} was changed by another writer")
        text = now.state if state is None else _text("a table's state", state, MAX_STATE_CHARS)
        return replace(now, revision=now.revision + 1, state=text)

    def keep(self, table: Snapshot, state: str) -> Snapshot:
        """Stores the application's own text for this table."""
        with self._file.writing() as db:
            return rows.write_table(db, self._next(db, table, instance("state", state, str)))

    def begin(
        self,
        table: Snapshot,
        hand: BaseHand[Any, Any],
        names: Iterable[str],
        holds: Mapping[str, int],
        *,
        shuffle: Shuffle | None = None,
        state: str | None = None,
    ) -> Snapshot:
        """Stores a new hand. Call it before anyone sees a card.

        ``names`` has one for each payoff. Those in ``holds`` play from their own accounts, and
        that many of their chips are reserved until the end; the others play for the house.
        """
        game = one_of("the hand's game", _hand(hand).game, GAMES, PokerError)
        seated = tuple(map(_name, at_most("names", names, _MAX_SEATS)))
        if len(set(seated)) < len(seated):
            raise PokerError(f"two seats have the name {show(Counter(seated).most_common()[0][0])}")
        if len(seated) != hand.seat_count:
            raise PokerError(f"names must have one for each of the hand's payoffs: {show(seated)}")
        if not isinstance(holds, Mapping):
            raise TypeError(f"holds must map names to chips, not {show(holds)}")
        reveal = None if shuffle is None else instance("shuffle", shuffle, Shuffle).reveal()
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
                account, chips = rows.read_account(db, name), checks.chips("a hold", hold)
                _afford(account, chips)
                rows.write_account(db, replace(account, held=account.held + chips))
                db.execute("INSERT INTO stakes VALUES (?, ?, ?, ?)", (number, name, game, chips))
            now = datetime.now(UTC).replace(microsecond=0)
            text = hand.to_json()
            entry = Entry(number, game, table.table, now, seated, None, commitment, revealed, text)
            return self._store(db, table, entry, hand)

    def advance(
        self, table: Snapshot, hand: BaseHand[Any, Any], *, state: str | None = None
    ) -> Snapshot:
        """Stores the table's hand after more actions. Call it before anyone sees their result.

        If the hand is over, its money moves in the same transaction.
        """
        text = _hand(hand).to_json()
        with self._file.writing() as db:
            table = self._next(db, table, state)
            if table.entry is None or not table.in_play:
                raise IllegalActionError(f"the table {show(table.table)} has no unfinished hand")
            if not hand._continues(table.entry.hand()):
                raise IllegalActionError(
                    f"this is not hand {table.entry.id} played on: cards or past actions differ"
                )
            return self._store(db, table, replace(table.entry, _hand=text), hand)

    def _store(
        self, db: sqlite3.Connection, table: Snapshot, entry: Entry, hand: BaseHand[Any, Any]
    ) -> Snapshot:
        if hand.player is None:
            nets = dict(zip(entry.names, hand.payoffs(), strict=True))
            entry = replace(entry, payoffs=tuple(nets.values()))
            stakes = db.execute("SELECT name, hold FROM stakes WHERE hand = ?", (entry.id,))
            for name, hold in stakes.fetchall():
                if name not in nets:
                    raise self._file.damaged(f"a stake in hand {entry.id} has no seat")
                old = rows.read_account(db, name)
                balance, held = old.balance + nets.pop(name), old.held - rows.amount(hold)
                rows.write_account(db, Account(name, balance, held, old.bought, old.hands + 1))
            rows.write_house(db, rows.read_house(db) + sum(nets.values()))
        rows.write_entry(db, entry)
        return rows.write_table(db, replace(table, entry=entry))

    def entry(self, id: int) -> Entry:
        """One hand, by its number."""
        with self._file.reading() as db:
            entry = rows.read_entry(db, whole("a hand's number", id, 1, _MAX_ID))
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
            query, key, values = query + "s.name = ? AND ", "s.hand", [_name(name)]
        if game is not None:
            query += "s.game = ? AND "
            values.append(one_of("game", game, GAMES, PokerError))
        values.append(_MAX_ID if before is None else whole("before", before, 0, _MAX_ID))
        values.append(0 if after is None else whole("after", after, 0, _MAX_ID))
        values.append(whole("limit", limit, 0, MAX_PAGE, LimitError))
        order = "DESC" if after is None else "ASC"
        with self._file.reading() as db:
            query += f"{key} < ? AND {key} > ? ORDER BY {key} {order} LIMIT ?"
            found = [rows.entry_of(row) for row in db.execute(query, values).fetchall()]
        return found if after is None else found[::-1]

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
            bought, won, held, played = (Counter[str]() for _ in range(4))
            for name, chips in db.execute("SELECT name, chips FROM transfers"):
                bought[name] += rows.amount(chips)
            for entry in map(rows.entry_of, db.execute("SELECT * FROM hands")):
                hand = entry.hand()
                if entry.payoffs != (hand.payoffs() if hand.player is None else None):
                    raise self._file.damaged(f"hand {entry.id} does not replay to its payoffs")
                stakes = db.execute("SELECT name, hold FROM stakes WHERE hand = ?", (entry.id,))
                for name, hold in stakes:
                    if entry.payoffs is None:
                        held[name] += rows.amount(hold)
                    else:
                        won[name] += dict(zip(entry.names, entry.payoffs, strict=True)).get(name, 0)
                        played[name] += 1
            stored = {a.name: a for a in map(rows.account_of, db.execute("SELECT * FROM accounts"))}
            for name in {*stored, *bought, *held, *played}:
                due = (bought[name] + won[name], held[name], bought[name], played[name])
                if stored.get(name) != Account(name, *due):
                    raise self._file.damaged(f"the account of {show(name)} does not add up")
            if rows.read_house(db) != -sum(won.values()):
                raise self._file.damaged("the house's balance does not add up")
