"""A hand's rules as the field ``_rules``."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from poker_fast._support.settings import BaseRules


def _without_nulls(data: Any) -> Any:
    if isinstance(data, Mapping):
        return {key: _without_nulls(value) for key, value in data.items()}
    return "none" if data is None else data


def write_rules(rules: BaseRules) -> dict[str, Any]:
    """Returns the field with every setting. TOML has no null, so ``None`` is ``"none"``."""
    return {"_rules": _without_nulls(rules.to_stored())}


def with_nulls(data: Any) -> Any:
    """Returns the field as ``from_dict`` takes it."""
    if isinstance(data, Mapping):
        return {key: with_nulls(value) for key, value in data.items()}
    return None if data == "none" else data
