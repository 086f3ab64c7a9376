"""What all of a room's tables share: the ledger, the alarms, and what is yet to be stored."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Protocol

from poker_fast.ledger import Ledger, Snapshot
from poker_fast.room._clock import Alarms

if TYPE_CHECKING:
    from poker_fast.caribbean import Meter

_PAGE = 500


class Stored(Protocol):
    """A part of the room with a row of its own in the ledger."""

    def set_alarm(self, now: float) -> None: ...
    def store(self, now: float) -> None: ...


class UnitOfWork:
    """Collects what a room's calls change, and writes it in one transaction.

    A room's rows in the ledger's tables are named ``room/ROOM/KIND/NAME``.
    """

    def __init__(self, ledger: Ledger, room: str) -> None:
        self.ledger, self._prefix = ledger, f"room/{room}/"
        self.alarms = Alarms()
        self.meters: dict[str, Meter] = {}
        self.changed: dict[Stored, None] = {}  # by the call in hand
        self._unsaved: dict[Stored, None] = {}
        self.news: dict[str, None] = {}

    def row_name(self, kind: str, name: str = "") -> str:
        """The ledger's name for one of the room's tables, meters or tournaments."""
        return f"{self._prefix}{kind}/{name}"

    def row(self, kind: str, name: str) -> Snapshot:
        """That row as it stands."""
        return self.ledger.table(self.row_name(kind, name))

    def rows(self, kind: str) -> Iterator[tuple[str, Snapshot]]:
        """Each row of a kind, with its name in the room."""
        after = prefix = self.row_name(kind)
        while page := self.ledger.tables(after=after, limit=_PAGE):
            for row in page:
                if not row.table.startswith(prefix):
                    return
                yield row.table.removeprefix(prefix), row
            after = page[-1].table

    def keep(self, kind: str, name: str, state: str) -> None:
        """Writes a row that holds no hand."""
        self.ledger.keep(self.row(kind, name), state)

    def end_call(self, now: float) -> None:
        """Sets the alarms of what a call has changed, and leaves that for ``store``."""
        for part in self.changed:
            part.set_alarm(now)
        self._unsaved |= self.changed
        self.changed.clear()

    def store(self, now: float) -> None:
        """Writes all that has changed, once however many calls changed it."""
        for part in self._unsaved:
            part.store(now)
        self._unsaved.clear()
