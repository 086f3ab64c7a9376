"""The server's own records. They are rows of the ledger, so a backup of it holds them."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from poker_fast._support.stored import check_version
from poker_fast.ledger import Ledger

VERSION = 1


class Rows:
    """JSON under the names ``web/ROOM/KIND/NAME``. Write only inside a batch of the room."""

    def __init__(self, ledger: Ledger, room: str) -> None:
        self._dealer, self._prefix = ledger.dealer, f"web/{room}/"
        stored = self.read("version", "")
        check_version("the web server's data", VERSION if stored is None else stored, VERSION)

    def mark(self) -> None:
        """Writes the version of the format, which also shows that the ledger can be written."""
        self.write("version", {"": VERSION})

    def read(self, kind: str, name: str) -> Any:
        """Returns one record, or ``None``."""
        return json.loads(self._dealer.read_row(f"{self._prefix}{kind}/{name}") or "null")

    def read_all(self, kind: str) -> dict[str, Any]:
        """Returns every record of a kind, by name."""
        prefix = f"{self._prefix}{kind}/"
        found = self._dealer.read_rows(prefix)
        return {name.removeprefix(prefix): json.loads(text) for name, text in found}

    def write(self, kind: str, records: Mapping[str, object]) -> None:
        """Stores records by name. ``None`` deletes one."""
        self._dealer.write_rows(
            (f"{self._prefix}{kind}/{name}", None if data is None else json.dumps(data), False)
            for name, data in records.items()
        )
