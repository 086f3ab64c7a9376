"""The ledger's accounts, and the chips that move outside any hand."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import Self

from poker_fast._support.checks import MAX_CHIPS, check_chips, check_int, check_type, short_repr
from poker_fast.errors import IllegalActionError, LimitError, PokerError
from poker_fast.ledger import _house, _moves, _reports
from poker_fast.ledger import _rows as rows
from poker_fast.ledger._hands import MAX_ID
from poker_fast.ledger._opening import open_store
from poker_fast.ledger._records import Account, Transfer
from poker_fast.ledger._reports import StatementLine, Takings
from poker_fast.ledger._store import Connection
from poker_fast.seating import MAX_NAME, check_name, check_stored_name

MAX_PAGE = 10_000
MAX_REASON = 1000

_ROOM = "room/"
_PART_OF_A_ROOM = re.compile(r"(?=/(table|tournament|meter)/)")


class _AbandonedError(Exception):
    """Rolls a transaction back."""


def check_text(what: str, value: object, most: int) -> str:
    text = check_type(what, value, str)
    if len(text) > most:
        raise LimitError(f"{what} is at most {most:,} characters, not {len(text):,}")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise PokerError(f"{what} {short_repr(text)} is not valid Unicode") from None
    return text


def lookup_name(name: object) -> str:
    """Checks a name to look up. The names of a room's tables and pools may be extra long."""
    if isinstance(name, str) and name.startswith(_ROOM):
        return check_text("a name", name, 10 * MAX_NAME)
    return check_stored_name(name)


def check_outside_rooms(db: Connection, name: object, *, pool: bool = False) -> str:
    """Returns the name of a table or an account, or raises if only a room may change it."""
    text = lookup_name(name)
    for part in _PART_OF_A_ROOM.finditer(text, len(_ROOM)) if text.startswith(_ROOM) else ():
        room = text[len(_ROOM) : part.start()]
        claimed = db.execute("SELECT 1 FROM claims WHERE room = ?", (room,)).fetchall()
        if claimed and (not pool or part[1] == "tournament"):
            raise IllegalActionError(
                f"{short_repr(text)} belongs to the room {short_repr(room)}, "
                "and only its Room may change it"
            )
    return check_stored_name(text)


def page_size(limit: int) -> int:
    return check_int("limit", limit, 0, MAX_PAGE, LimitError)


class Accounts:
    """The base class of ``Ledger``, which opens the database and handles the accounts."""

    def __init__(
        self, path: str | os.PathLike[str], *, timeout: float = 30, read_only: bool = False
    ) -> None:
        if isinstance(timeout, bool) or not isinstance(timeout, int | float):
            raise TypeError(f"timeout must be a number of seconds, not {short_repr(timeout)}")
        if not 0 <= timeout <= 86_400:
            raise PokerError(f"timeout must be from 0 to 86,400 seconds, not {short_repr(timeout)}")
        self._store = open_store(path, timeout, check_type("read_only", read_only, bool))

    @property
    def path(self) -> Path | str:
        """Returns the file's path, or for PostgreSQL the address as text without its password."""
        return self._store.path

    def close(self) -> None:
        """Closes the database. Every change is already on the disk."""
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Groups the calls in a ``with`` block, so that all of them are committed or none is.

        A call that fails inside the block changes nothing, and the block may catch the error and go
        on. An exception that leaves the block undoes all of it.
        """
        with suppress(_AbandonedError), self._store.writing(lock=False):
            try:
                yield
            except Exception as error:
                # This may come from the caller's own database, so the store must not translate it.
                failure = error
                raise _AbandonedError from None
            return
        raise failure

    def __contains__(self, name: object) -> bool:
        """Returns whether there is an account of this name."""
        with self._store.reading() as db:
            query = "SELECT 1 FROM accounts WHERE name = ?"
            return db.execute(query, (lookup_name(name),)).fetchone() is not None

    def account(self, name: str) -> Account:
        """Returns a player's account. A name that was never used gives an empty account."""
        with self._store.reading() as db:
            return rows.read_account(db, lookup_name(name))

    @property
    def house(self) -> int:
        """Returns the sum of the house's accounts."""
        return sum(self.house_accounts().values())

    def house_accounts(self) -> dict[str, int]:
        """Returns the balance of each of the house's accounts, by name.

        They are "rake", "fees", "caribbean", "jackpots", "bots" and "corrections".
        """
        with self._store.reading() as db:
            return _house.read(db)

    def accounts(self, *, after: str | None = None, limit: int = 100) -> list[Account]:
        """Returns a page of accounts in order of name.

        For the next page, pass the last name as ``after``.
        """
        values = "" if after is None else lookup_name(after), page_size(limit)
        with self._store.reading() as db:
            found = db.execute(
                "SELECT * FROM accounts WHERE name > ? ORDER BY name LIMIT ?", values
            )
            return list(map(rows.account_of, found.fetchall()))

    def buy_in(self, name: str, chips: int, *, key: str | None = None) -> Account:
        """Adds chips to an account, opening it if need be, and returns the account.

        ``key`` makes a retry safe, as in ``transfer``.
        """
        with self._store.writing() as db:
            self._move(None, lookup_name(name), check_chips("a buy-in", chips, 1), key)
            return rows.read_account(db, name)

    def cash_out(self, name: str, chips: int, *, key: str | None = None) -> Account:
        """Takes available chips out of an account, and returns the account.

        Raises ``BalanceError`` if it has too few. ``key`` makes a retry safe, as in ``transfer``.
        """
        with self._store.writing() as db:
            self._move(lookup_name(name), None, check_chips("a cash-out", chips, 1), key)
            return rows.read_account(db, name)

    def transfer(
        self, sender: str, receiver: str, chips: int, *, key: str | None = None
    ) -> Transfer:
        """Moves available chips from one account to another, and returns the transfer.

        Args:
            sender: The account that pays.
            receiver: The account that is paid. It is opened if need be.
            chips: How many chips to move.
            key: Any text that identifies this transfer. A second call with the same key moves
                nothing and returns the first transfer, so a retry is safe.

        Raises:
            BalanceError: The sender has too few available chips.
            PokerError: The key was used before with other names or another amount.
        """
        if lookup_name(sender) == lookup_name(receiver):
            raise PokerError(f"{short_repr(sender)} is both the sender and the receiver")
        return self._move(sender, receiver, check_chips("a transfer", chips, 1), key)

    def correct(self, name: str, chips: int, *, reason: str, key: str | None = None) -> Transfer:
        """Adds chips to an account at the house's cost, and returns the transfer.

        A negative ``chips`` takes available chips instead. The ``reason`` is recorded, and the
        chips do not count as winnings. ``key`` makes a retry safe, as in ``transfer``. Raises
        ``PokerError`` if there is no such account.
        """
        amount = check_int("a correction", chips, -MAX_CHIPS, MAX_CHIPS)
        if not amount:
            raise PokerError("a correction cannot be of 0 chips")
        if not check_text("a reason", reason, MAX_REASON).strip():
            raise PokerError("a correction needs a reason")
        sender, receiver = (None, lookup_name(name)) if amount > 0 else (lookup_name(name), None)
        with self._store.writing():
            if name not in self:
                raise PokerError(f"there is no account {short_repr(name)} to correct")
            return self._move(sender, receiver, abs(amount), key, "corrections", reason)

    def _move(
        self,
        sender: str | None,
        receiver: str | None,
        chips: int,
        key: str | None,
        house: str | None = None,
        reason: str | None = None,
    ) -> Transfer:
        if key is not None and not check_text("a key", key, MAX_NAME):
            raise PokerError("a key cannot be empty")
        with self._store.writing() as db:
            query = "SELECT * FROM transfers WHERE key = ?"
            if key is not None and (row := db.execute(query, (key,)).fetchone()):
                first = rows.transfer_of(row)
                asked = sender, receiver, chips, house
                if (first.sender, first.receiver, first.chips, first.house) != asked:
                    raise PokerError(
                        f"the key {short_repr(key)} is that of another transfer, {first.id}"
                    )
                return first
            for name in filter(None, (sender, receiver)):
                check_outside_rooms(db, name, pool=True)
            if receiver is not None:
                check_name(receiver, self)
            return _moves.move(db, sender, receiver, chips, key=key, house=house, reason=reason)

    def transfers(
        self, *, name: str | None = None, before: int | None = None, limit: int = 100
    ) -> list[Transfer]:
        """Returns a page of transfers, newest first, optionally of one account.

        Buy-ins, cash-outs, fees and corrections are included. For the next page, pass the last
        ``id`` as ``before``.
        """
        span = (
            MAX_ID if before is None else check_int("before", before, 0, MAX_ID),
            page_size(limit),
        )
        query = "SELECT * FROM transfers WHERE {}id < ? ORDER BY id DESC LIMIT ?"
        with self._store.reading() as db:
            if name is None:
                found = db.execute(query.format(""), span).fetchall()
            else:
                values, found = (lookup_name(name), *span), []
                for side in "sender = ? AND ", "receiver = ? AND ":
                    found += db.execute(query.format(side), values).fetchall()
            transfers = sorted(map(rows.transfer_of, found), key=lambda one: -one.id)
            return transfers[: span[1]]

    def report(self, *, since: date | None = None, until: date | None = None) -> list[Takings]:
        """Returns what the house's accounts gained on each day, in UTC, at each table.

        The days ``since`` and ``until`` are both included.
        """
        days = _reports.dates(since, until)
        with self._store.reading() as db:
            return _reports.takings(db, *days)

    def statement(
        self, name: str, *, since: date | None = None, until: date | None = None
    ) -> Iterator[StatementLine]:
        """Yields every change to an account's balance, oldest first.

        The days ``since`` and ``until``, in UTC, are both included.
        """
        return _reports.statement(self._store, lookup_name(name), *_reports.dates(since, until))

    def holds(self, table: str) -> dict[str, int]:
        """Returns the chips that each player has on ``hold`` at a table, after its last hand."""
        with self._store.reading() as db:
            return rows.read_holds(db, lookup_name(table))

    def hold(self, name: str, table: str, chips: int) -> Account:
        """Reserves available chips at a table until ``release``, and returns the account.

        The hold rises and falls with the player's results at that table. Raises ``BalanceError`` if
        the account has too few chips.
        """
        amount = check_chips("a hold", chips, 1)
        with self._store.writing() as db:
            table = check_outside_rooms(db, table)
            return _moves.hold(db, check_outside_rooms(db, name, pool=True), table, amount)

    def release(self, name: str, table: str, chips: int | None = None) -> Account:
        """Frees chips that ``hold`` reserved, by default all, and returns the account.

        Raises ``IllegalActionError`` if the player is in an unfinished hand at that table.
        """
        with self._store.writing() as db:
            table = check_outside_rooms(db, table)
            return _moves.release(db, check_stored_name(name), table, chips)
