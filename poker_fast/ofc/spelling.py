"""OFC's own short forms of its settings."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from poker_fast._support.checks import check_choice
from poker_fast._support.settings import known
from poker_fast._support.spelling import Draft, spelled, tidy_name
from poker_fast.ofc.tables import (
    AMERICAN,
    PRESETS,
    ROWS,
    Royalties,
    has_own_middle,
    is_whole_table,
    read_royalties,
    refuse_middle_royalties,
)

_DEUCE_TO_SEVEN = ("2_7", "2_to_7", "deuce_to_seven")


def read_middle(middle: Any) -> Any:
    """Returns ``"deuce"`` for that variant's other names, such as ``"2-7"``, or else ``middle``."""
    return "deuce" if isinstance(middle, str) and tidy_name(middle) in _DEUCE_TO_SEVEN else middle


class OfcDraft(Draft):
    """``royalties`` is a preset, or a whole table of three rows. With fewer rows it changes only
    the royalties that it names, and so does a row by itself, such as ``bottom``.

    ``middle`` alone is the field, and ``rake`` alone is its percent, or off.
    """

    short_forms = ROWS
    presets = ("royalties",)
    hint = "a royalty such as bottom.flush, or "

    def __init__(self, fields: Sequence[str], build: Callable[[dict[str, Any]], Any]) -> None:
        super().__init__(fields, build)
        self._table: Royalties = AMERICAN
        self._changes: list[dict[str, Any]] = []  # by row; they outlast a later preset
        self._middle_changed = self._saved_at_deuce = False

    def put(self, name: str, value: Any, typed: str) -> None:
        if name == "middle" and not isinstance(value, dict):
            super().put(name, value, typed)
        elif name in ROWS:
            self._change({name: value})
        elif name == "rake" and not isinstance(value, dict):
            is_off = spelled(value) is None or spelled(value) is False
            super().put(name, None if is_off else {"percent": value}, typed)
        elif name != "royalties":
            super().put(name, value, typed)
        elif isinstance(value, str):
            self._table = PRESETS[check_choice(name, spelled(value), PRESETS)]
        elif is_whole_table(value):
            self._table = read_royalties(spelled(value))
        else:
            self._change(value)

    def _change(self, rows: Any) -> None:
        self._changes.append(known("a royalty table", spelled(rows), ROWS))
        self._middle_changed |= bool(rows.get("middle"))

    def _royalties(self) -> Royalties:
        table = self._table
        for rows in self._changes:
            table = table.changed(**rows)
        return table

    def check_file(self, settings: Mapping[str, Any]) -> None:
        super().check_file(settings)
        is_whole = is_whole_table(settings.get("royalties"))
        self._saved_at_deuce = is_whole and settings.get("middle") == "deuce"

    def take_document(self, document: dict[str, Any]) -> Any:
        rules = super().take_document(document)
        self._table, self._changes = rules.royalties, []  # a flag may replace the file's table
        return rules

    def rules(self) -> Any:
        """Refuses middle royalties at deuce to seven, unless ``to_toml`` could have saved them."""
        rules = self.build({**self.settings, "royalties": self._royalties().to_dict()})
        own_middle = has_own_middle(rules.royalties) and not self._saved_at_deuce
        if rules.middle == "deuce" and (self._middle_changed or own_middle):
            refuse_middle_royalties()
        return rules
