"""A table's numbered events. Everyone gets every number, and only its owner an event's cards."""

from __future__ import annotations

import json
from typing import Any

from poker_fast._support.checks import show
from poker_fast._support.stored import compact_json
from poker_fast.ledger import ConflictError, Ledger

Event = dict[str, Any]


class Feed:
    """The writing end. It stores an event as all see it, its owner, and what only they see."""

    def __init__(self, ledger: Ledger, table: str) -> None:
        self._ledger, self._table = ledger, table
        self.stored = ledger.dealer.feed_length(table)
        self._waiting: list[tuple[Event, str | None, Event | None]] = []

    def add(self, event: Event, owner: str | None = None, private: Event | None = None) -> None:
        """Adds an event, for ``store`` to write."""
        self._waiting.append((event, owner, private))

    def store(self, now: float) -> None:
        """Writes the events that are waiting, if nobody else has written to this table since."""
        if self._waiting:
            text = compact_json((now, self._waiting))
            last = self.stored + len(self._waiting)
            if not self._ledger.dealer.extend_feed(self._table, self.stored, last, text):
                raise ConflictError(f"the table {show(self._table)} was changed by another room")
            self.stored, self._waiting = last, []


def read(ledger: Ledger, table: str, name: str | None, after: int, limit: int) -> list[Event]:
    """The events past ``after``, as ``name`` may see them."""
    found: list[Event] = []
    while len(found) < limit and (runs := ledger.dealer.read_feed(table, after, min(limit, 64))):
        for last, text in runs:
            time, events = json.loads(text)
            for number, (event, owner, private) in enumerate(events, last - len(events) + 1):
                if number > after:
                    own = private if name is not None and owner == name else {}
                    found.append({"number": number, "time": time, **event, **own})
        after = runs[-1][0]
    return found[:limit]
