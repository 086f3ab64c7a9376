"""Sets aside a stored table or tournament that cannot be read, so that the others still open.

The loader puts an ``Unreadable`` in its place, and ``Room.failures`` reports the cause.
"""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from poker_fast._support.checks import error_text, short_repr
from poker_fast.errors import FileFormatError
from poker_fast.ledger import ConflictError, StorageError
from poker_fast.room._unit_of_work import Part, UnitOfWork


def report_failure(name: str, error: Exception) -> str:
    """Logs that a table or a tournament is set aside, and returns its ``failure``."""
    logging.getLogger("poker_fast").error("%s is set aside", short_repr(name), exc_info=error)
    return f"{type(error).__name__}: {error_text(error)}"


class Unreadable(Part):
    """A stand-in that keeps the name and refuses every call. Its rows and chips stay as stored."""

    def __init__(self, name: str, row: str, failure: str) -> None:
        self.name, self.row, self.failure = name, row, failure

    def refuse(self, *arguments: object, **options: object) -> NoReturn:
        """Raises ``FileFormatError``. The cause is left out, as players may be shown this."""
        raise FileFormatError(f"{short_repr(self.name)} is stored, but cannot be read")

    wake = store = pause = resume = kick = add_bot = refuse

    def due(self) -> None:
        return None


@contextmanager
def set_aside_if_unreadable(unit: UnitOfWork, kind: str, name: str) -> Iterator[None]:
    """Guards a block that loads one part. If it fails, an ``Unreadable`` replaces what it added."""
    before = len(unit.parts)
    try:
        yield
    except (ConflictError, StorageError):
        raise
    except Exception as error:
        row = unit.row_name(kind, name)
        added = {row, *list(unit.parts)[before:]}  # a tournament adds its tables too
        unit.changed = {part: None for part in unit.changed if part.row not in added}
        for added_row in added:
            part = unit.parts.pop(added_row, None)
            if part and unit.tables.get(part.name) is part:
                del unit.tables[part.name]
        unit.parts[row] = Unreadable(name, row, report_failure(name, error))
