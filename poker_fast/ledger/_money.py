"""The ledger's accounts, and the chips that move outside any hand."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from poker_fast._support import checks
from poker_fast._support.checks import instance, show, whole
from poker_fast.errors import IllegalActionError, LimitError, PokerError
from poker_fast.ledger import _rows as rows
from poker_fast.ledger._file import File
from poker_fast.ledger._records import Account, BalanceError, Transfer
from poker_fast.seating import MAX_NAME, check_name, check_stored_name

MAX_PAGE = 10_000
MAX_ID = 2**63 - 1


def check_text(what: str, value: object, most: int) -> str:
    text = instance(what, value, str)
    if len(text) > most:
        raise LimitError(f"{what} is at most {most:,} characters, not {len(text):,}")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise PokerError(f"{what} {show(text)} is not valid Unicode") from None
    return text


def afford(account: Account, chips: int) -> None:
    if chips > account.available:
        raise BalanceError(
            f"{show(account.name)} has {account.available:,} free chips, and {chips:,} are needed"
        )


def page_size(limit: int) -> int:
    return whole("limit", limit, 0, MAX_PAGE, LimitError)


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


class Accounts:
    """The half of ``Ledger`` that knows no cards."""

    def __init__(
        self, path: str | os.PathLike[str], *, timeout: float = 30, read_only: bool = False
    ) -> None:
        if isinstance(timeout, bool) or not isinstance(timeout, int | float):
            raise TypeError(f"timeout must be a number of seconds, not {show(timeout)}")
        if not 0 <= timeout <= 86_400:
            raise PokerError(f"timeout must be from 0 to 86,400 seconds, not {show(timeout)}")
        self._file = File(Path(path).absolute(), timeout, instance("read_only", read_only, bool))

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

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All the calls in the block reach the disk together, at its end, or none does.

        A call that fails inside it changes nothing, and the block may go on.
        """
        with self._file.writing():
            yield

    def __contains__(self, name: object) -> bool:
        """Returns whether there is an account of this name."""
        with self._file.reading() as db:
            query = "SELECT 1 FROM accounts WHERE name = ?"
            return db.execute(query, (check_stored_name(name),)).fetchone() is not None

    def account(self, name: str) -> Account:
        """A player's money. A name that was never used has none."""
        with self._file.reading() as db:
            return rows.read_account(db, check_stored_name(name))

    @property
    def house(self) -> int:
        """The rake, and what all the seats without an account have won, together."""
        with self._file.reading() as db:
            return rows.read_house(db)

    def accounts(self, *, after: str | None = None, limit: int = 100) -> list[Account]:
        """A page of accounts, by name. For the next page, pass the last name as ``after``."""
        values = "" if after is None else check_stored_name(after), page_size(limit)
        with self._file.reading() as db:
            found = db.execute(
                "SELECT * FROM accounts WHERE name > ? ORDER BY name LIMIT ?", values
            )
            return list(map(rows.account_of, found))

    def buy_in(self, name: str, chips: int, *, key: str | None = None) -> Account:
        """Adds chips to an account. ``key`` is as in ``transfer``."""
        with self._file.writing() as db:
            self._move(None, check_stored_name(name), checks.chips("a buy-in", chips, 1), key)
            return rows.read_account(db, name)

    def cash_out(self, name: str, chips: int, *, key: str | None = None) -> Account:
        """Takes free chips from an account. ``key`` is as in ``transfer``."""
        with self._file.writing() as db:
            self._move(check_stored_name(name), None, checks.chips("a cash-out", chips, 1), key)
            return rows.read_account(db, name)

    def transfer(
        self, sender: str, receiver: str, chips: int, *, key: str | None = None
    ) -> Transfer:
        """Moves free chips from one account to another.

        The same ``key`` again moves nothing and returns the first transfer, so a retry is harmless.
        """
        if check_stored_name(sender) == check_stored_name(receiver):
            raise PokerError(f"{show(sender)} is both the sender and the receiver")
        return self._move(sender, receiver, checks.chips("a transfer", chips, 1), key)

    def _move(
        self, sender: str | None, receiver: str | None, chips: int, key: str | None
    ) -> Transfer:
        if key is not None and not check_text("a key", key, MAX_NAME):
            raise PokerError("a key cannot be empty")
        with self._file.writing() as db:
            if row := db.execute("SELECT * FROM transfers WHERE key = ?", (key,)).fetchone():
                first = rows.transfer_of(row)
                if (first.sender, first.receiver, first.chips) != (sender, receiver, chips):
                    raise PokerError(f"the key {show(key)} is that of another transfer, {first.id}")
                return first
            if receiver is not None:
                check_name(receiver, self)
            for name, change in (sender, -chips), (receiver, chips):
                if name is not None:
                    old = rows.read_account(db, name)
                    if change < 0:
                        afford(old, chips)
                    new = replace(old, balance=old.balance + change, bought=old.bought + change)
                    rows.write_account(db, new)
            (number,) = db.execute("SELECT ifnull(max(id), 0) + 1 FROM transfers").fetchone()
            transfer = Transfer(
                id=number, time=now(), sender=sender, receiver=receiver, chips=chips, key=key
            )
            rows.write_transfer(db, transfer)
            return transfer

    def transfers(
        self, *, name: str | None = None, before: int | None = None, limit: int = 100
    ) -> list[Transfer]:
        """A page of transfers, buy-ins and cash-outs, newest first: of one account, or of all.

        For the next page, pass the last ``id`` as ``before``.
        """
        query = "SELECT * FROM transfers WHERE id < :before"
        if name is not None:
            query = f"{query} AND sender = :name UNION ALL {query} AND receiver = :name"
        values = {
            "name": None if name is None else check_stored_name(name),
            "before": MAX_ID if before is None else whole("before", before, 0, MAX_ID),
            "limit": page_size(limit),
        }
        with self._file.reading() as db:
            found = db.execute(f"{query} ORDER BY id DESC LIMIT :limit", values)
            return list(map(rows.transfer_of, found))

    def holds(self, table: str) -> dict[str, int]:
        """By name, the chips that ``hold`` has put at a table, as of its last settled hand."""
        with self._file.reading() as db:
            return rows.read_holds(db, check_stored_name(table))

    def hold(self, name: str, table: str, chips: int) -> Account:
        """Reserves free chips for a whole sitting. They rise and fall with that table's hands."""
        amount = checks.chips("a hold", chips, 1)
        with self._file.writing() as db:
            account = rows.read_account(db, check_stored_name(name))
            afford(account, amount)
            rows.write_hold(db, table, name, self.holds(table).get(name, 0) + amount)
            return rows.write_account(db, replace(account, held=account.held + amount))

    def release(self, name: str, table: str, chips: int | None = None) -> Account:
        """Frees chips that are held at a table, by default all, once the player's hand is over."""
        with self._file.writing() as db:
            account = rows.read_account(db, check_stored_name(name))
            held = self.holds(table).get(name, 0)
            amount = held if chips is None else whole("the chips freed", chips, 0, held)
            entry = rows.read_table(db, table).entry
            if entry is not None and entry.payoffs is None and name in entry.names:
                raise IllegalActionError(f"{show(name)} is in hand {entry.id}, which is not over")
            if not amount:
                return account
            rows.write_hold(db, table, name, held - amount)
            return rows.write_account(db, replace(account, held=account.held - amount))
