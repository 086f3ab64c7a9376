"""Settings as people write them, in a TOML file or on the command line, tidied for ``Rules``."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from typing import Any

from poker_fast._support.checks import show
from poker_fast._support.settings import drop_heading, parse_file, tidy_name
from poker_fast.caribbean.tables import CATEGORY_NAMES
from poker_fast.errors import FileFormatError

_EXAMPLE = 'royal_flush = 100, and a share in quotes, as "10%"'
_ALIASES = {
    "royal": "royal_flush",
    "quads": "four_of_a_kind",
    "4_of_a_kind": "four_of_a_kind",
    "trips": "three_of_a_kind",
    "3_of_a_kind": "three_of_a_kind",
    "two_pairs": "two_pair",
    "one_pair": "pair",
    "ace_king": "high_card",
    "pay_table": "paytable",
    "pays": "paytable",
    "5+1": "five_plus_one",
}
_NUMBER = re.compile(r"([0-9]{1,30}|[0-9]{1,3}(?:[,_][0-9]{3}){1,9})(?:\s*(?:to|:)\s*1)?", re.I)


def setting_name(key: str) -> str:
    """The field that a key such as ``"Royal Flush"`` or ``"quads"`` names."""
    name = tidy_name(key)
    return _ALIASES.get(name, name)


def setting_value(value: object) -> object:
    """A whole number, if ``value`` spells one (``"1,000 to 1"``, ``100.0``); otherwise itself."""
    if isinstance(value, str) and (found := _NUMBER.fullmatch(value.strip())):
        return int(found[1].replace(",", ""))
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    return value


def _tidied(table: Mapping[str, Any], *, top: bool) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for key, value in table.items():
        name = setting_name(key)
        if name in settings:
            raise FileFormatError(f"{show(name)} is set twice")
        inner = top and isinstance(value, dict)
        settings[name] = _tidied(value, top=False) if inner else setting_value(value)
    return settings


def read_toml(text: str | bytes, known: Collection[str]) -> dict[str, Any]:
    """A rules file as ``Rules.from_dict`` takes it. Pays outside any table are the pay table's."""
    settings = _tidied(parse_file(text, _EXAMPLE), top=True)
    drop_heading(settings)
    if "ante" in settings:
        raise FileFormatError("the ante is not a rule: give it apart, or set min_ante")
    pays = {name: settings.pop(name) for name in CATEGORY_NAMES if name in settings}
    for name, setting in settings.items():
        if name not in known:
            raise FileFormatError(
                f"there is no setting {show(name)}: "
                f"give a pay such as royal_flush, or {', '.join(known)}"
            )
        for key in setting if isinstance(setting, dict) else ():
            if key in known:
                raise FileFormatError(
                    f"[{name}] has no setting {show(key)}: move it above the first table"
                )
    if pays and "paytable" in settings:
        raise FileFormatError(f"{next(iter(pays))} is outside [paytable]: move it below that line")
    return {**settings, "paytable": pays} if pays else settings
