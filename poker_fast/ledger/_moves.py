"""Moves and holds chips outside any hand.

Each function expects the caller to hold the lock, and writes nothing if it raises.
"""

from __future__ import annotations

from dataclasses import replace
from datetime import UTC, datetime

from poker_fast._support.checks import check_int, short_repr
from poker_fast.errors import IllegalActionError
from poker_fast.ledger import _hands, _house
from poker_fast.ledger import _rows as rows
from poker_fast.ledger._records import Account, BalanceError, Transfer
from poker_fast.ledger._store import Connection


def check_available(account: Account, chips: int) -> None:
    if chips > account.available:
        raise BalanceError(
            f"{short_repr(account.name)} has {account.available:,} free chips, "
            f"and {chips:,} are needed"
        )


def move(
    db: Connection,
    sender: str | None,
    receiver: str | None,
    chips: int,
    *,
    key: str | None = None,
    house: str | None = None,
    table: str | None = None,
    reason: str | None = None,
) -> Transfer:
    """Moves available chips. A missing side is the ``house`` account, or else the outside world."""
    accounts = []
    for name, change in (sender, -chips), (receiver, chips):
        if name is not None:
            old = rows.read_account(db, name)
            if change < 0:
                check_available(old, chips)
            accounts.append((name, old.balance + change, old.held, old.bought + change, old.hands))
    rows.check_limits(accounts)
    now = datetime.now(UTC).replace(microsecond=0)
    if house is not None:
        _house.add(db, int(now.timestamp()), table, {house: -chips if sender is None else chips})
    rows.write_accounts(db, accounts)
    transfer = Transfer(
        id=rows.last_id(db, "transfers") + 1,
        time=now,
        sender=sender,
        receiver=receiver,
        chips=chips,
        key=key,
        house=house,
        table=table,
        reason=reason,
    )
    rows.write_transfer(db, transfer, rows.last_id(db, "results"))
    return transfer


def hold(db: Connection, name: str, table: str, chips: int) -> Account:
    account, holds = rows.read_account(db, name), rows.read_holds(db, table)
    if not chips:
        return account
    check_available(account, chips)
    rows.write_holds(db, table, holds, {name: holds.get(name, 0) + chips})
    return rows.write_account(db, replace(account, held=account.held + chips))


def release(db: Connection, name: str, table: str, chips: int | None) -> Account:
    account, holds = rows.read_account(db, name), rows.read_holds(db, table)
    held = holds.get(name, 0)
    amount = held if chips is None else check_int("the chips freed", chips, 0, held)
    entry = _hands.read_table(db, table).entry
    if entry is not None and entry.payoffs is None and name in entry.names:
        raise IllegalActionError(f"{short_repr(name)} is in hand {entry.id}, which is not over")
    if not amount:
        return account
    rows.write_holds(db, table, holds, {name: held - amount})
    return rows.write_account(db, replace(account, held=account.held - amount))
