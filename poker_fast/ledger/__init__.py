"""Stores the players' chips and every hand in SQLite or PostgreSQL, safe against a crash."""

from poker_fast.ledger._house import house_shares
from poker_fast.ledger._ledger import Ledger
from poker_fast.ledger._records import (
    Account,
    BalanceError,
    ConflictError,
    Entry,
    Snapshot,
    StorageError,
    Transfer,
)
from poker_fast.ledger._reports import StatementLine, Takings
from poker_fast.ledger._sqlite import is_ledger

__all__ = [
    "Account",
    "BalanceError",
    "ConflictError",
    "Entry",
    "Ledger",
    "Snapshot",
    "StatementLine",
    "StorageError",
    "Takings",
    "Transfer",
    "house_shares",
    "is_ledger",
]
