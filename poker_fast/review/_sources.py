"""Finds the histories and ledgers among a review's sources. Only SQLite opens a ledger."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import IO, Any, NamedTuple, TypeAlias

from poker_fast._support.checks import check_list, short_repr
from poker_fast._support.files import is_address, is_database, is_side_file
from poker_fast.histories.files import files_in, search
from poker_fast.ledger import Ledger, is_ledger

Source: TypeAlias = str | os.PathLike[str] | IO[Any] | Ledger
History: TypeAlias = str | OSError | IO[Any]  # the second for a file that cannot be looked into

MAX_SOURCES = 1_000_000
_LEDGER_ENDING = ".sqlite3"


class LedgerSource(NamedTuple):
    """A ledger, open or as its path or address."""

    given: Ledger | str

    def open(self) -> AbstractContextManager[Ledger]:
        if isinstance(self.given, Ledger):
            return nullcontext(self.given)
        return Ledger(self.given, read_only=True)


def _named_as_ledger(path: str) -> bool:
    """Such a file is taken for a ledger even if it is damaged, so that the damage is reported."""
    return path.lower().endswith(_LEDGER_ENDING) and os.path.isfile(path)


def _is_wanted_ledger(path: str) -> bool:
    if os.path.basename(path).startswith(".") or is_side_file(path):
        return False
    return _named_as_ledger(path) or is_ledger(path)


def _at_path(path: str) -> Iterator[History | LedgerSource]:
    os.stat(path)  # a mistyped name is refused before any work
    if not os.path.isdir(path):
        if not is_side_file(path):  # as club.sqlite3* also names the ledger's log
            yield LedgerSource(path) if _named_as_ledger(path) or is_database(path) else path
        return
    ledgers = dict.fromkeys(one for one in search(path, _is_wanted_ledger) if isinstance(one, str))
    yield from map(LedgerSource, ledgers)
    for found in files_in(path):
        holds_no_history = isinstance(found, OSError) and not found.errno and found.filename == path
        if found not in ledgers and not (ledgers and holds_no_history):
            yield found


def listed(sources: Any) -> list[Source]:
    """Returns one source, or several, as a list."""
    several = isinstance(sources, Iterable) and not hasattr(sources, "read")
    if not several or isinstance(sources, str | bytes | os.PathLike):
        return [sources]
    return check_list("sources", sources, MAX_SOURCES, ordered=False)


def find(sources: Iterable[Source]) -> Iterator[History | LedgerSource]:
    """Yields each source, and in place of a folder its ledgers and its histories."""
    for source in sources:
        if isinstance(source, str | os.PathLike) and is_address(source):
            yield LedgerSource(os.fsdecode(source))
        elif isinstance(source, str | os.PathLike):
            yield from _at_path(os.fsdecode(source))
        elif isinstance(source, Ledger):
            yield LedgerSource(source)
        elif hasattr(source, "read"):
            yield source
        else:
            raise TypeError(
                f"a source is a path, an open file or a Ledger, not {short_repr(source)}"
            )
