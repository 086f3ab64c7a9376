"""Bankrolls and every hand in one SQLite file, safe against a kill at any moment."""

from poker_fast.ledger._book import Ledger
from poker_fast.ledger._file import is_ledger
from poker_fast.ledger._records import (
    Account,
    BalanceError,
    ConflictError,
    Entry,
    Snapshot,
    StorageError,
    Transfer,
)

__all__ = [
    "Account",
    "BalanceError",
    "ConflictError",
    "Entry",
    "Ledger",
    "Snapshot",
    "StorageError",
    "Transfer",
    "is_ledger",
]
