"""OFC's own short forms of its settings."""

from __future__ import annotations

from typing import Any

from poker_fast._support.checks import one_of
from poker_fast._support.spelling import Draft, spelled
from poker_fast.errors import RulesError
from poker_fast.ofc.tables import AMERICAN, PRESETS, ROWS, read_royalties


class OfcDraft(Draft):
    """``royalties`` is a whole table, and a row such as ``bottom`` changes cells of it.

    ``middle`` alone is the field, and ``rake`` alone is its percent, or off.
    """

    short_forms = ROWS
    presets = ("royalties",)
    hint = "a royalty such as bottom.flush, or "

    def put(self, name: str, value: Any, typed: str) -> None:
        if name == "middle" and not isinstance(value, dict):
            super().put(name, value, typed)
        elif name in ROWS:
            table = read_royalties(self.settings.get("royalties", AMERICAN))
            self.settings["royalties"] = table.changed(**{name: spelled(value)})
        elif name == "rake" and not isinstance(value, dict):
            is_off = spelled(value) is None or spelled(value) is False
            super().put(name, None if is_off else {"percent": value}, typed)
        elif name != "royalties":
            super().put(name, value, typed)
        elif "." in typed:  # as a whole table, this one cell would wipe out all the others
            raise RulesError("name one royalty by its row and its hand, as in bottom.flush=5")
        elif isinstance(value, str):
            self.settings[name] = PRESETS[one_of(name, spelled(value), PRESETS)]
        else:
            self.settings[name] = read_royalties(spelled(value))
