"""A hand's rules as the field ``_rules``."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from poker_fast._support.settings import BaseRules, stored_default_of
from poker_fast.histories._notation import VERSION, VERSION_FIELD


def _within(name: str, first: Collection[str]) -> list[str]:
    return [other.removeprefix(f"{name}.") for other in first]


def _needed(settings: Any, data: Mapping[str, Any], first: Collection[str]) -> dict[str, Any]:
    """``data`` in TOML's types, less the later settings that a reader would assume."""
    needed = {name: "none" if value is None else value for name, value in data.items()}
    for setting in fields(settings):
        name, value = setting.name, getattr(settings, setting.name)
        if name not in first and value == stored_default_of(setting):
            needed.pop(name, None)
        elif is_dataclass(value) and isinstance(data.get(name), Mapping):
            needed[name] = _needed(value, data[name], _within(name, first) if name in first else ())
    return needed


def _is_of_version_1(settings: Any, first: Collection[str]) -> bool:
    for setting in fields(settings):
        value = getattr(settings, setting.name)
        if setting.name not in first and value != stored_default_of(setting):
            return False
        if is_dataclass(value) and not _is_of_version_1(value, _within(setting.name, first)):
            return False
    return True


def write_rules(rules: BaseRules, first: Collection[str]) -> dict[str, Any]:
    """The field, and the version that reads it.

    ``first`` names the settings of version 1, at any depth, which are always written; one such as
    ``royalties.top`` only in that table. A later one is written only if it is used, so adding a
    rule changes no history.
    """
    version = 1 if _is_of_version_1(rules, first) else VERSION
    return {VERSION_FIELD: version, "_rules": _needed(rules, rules.to_dict(), first)}


def with_nulls(data: Any) -> Any:
    """The field for ``from_dict``: TOML has no null."""
    if isinstance(data, Mapping):
        return {key: with_nulls(value) for key, value in data.items()}
    return None if data == "none" else data
