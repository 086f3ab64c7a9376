"""A hand's rules as the field ``_rules``."""

from __future__ import annotations

import pickle
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypeVar, cast

from poker_fast._support.settings import BaseRules
from poker_fast.histories._notation import Fields, field

RulesT = TypeVar("RulesT", bound=BaseRules)


def _without_nulls(data: Any) -> Any:
    if isinstance(data, Mapping):
        return {key: _without_nulls(value) for key, value in data.items()}
    return "none" if data is None else data


def write_rules(rules: BaseRules) -> dict[str, Any]:
    """Returns the field with every setting. TOML has no null, so ``None`` is ``"none"``."""
    return {"_rules": _without_nulls(rules.to_stored())}


def _with_nulls(data: Any) -> Any:
    if isinstance(data, Mapping):
        return {key: _with_nulls(value) for key, value in data.items()}
    return None if data == "none" else data


@lru_cache(maxsize=32)
def _parsed(kind: type[BaseRules], pickled: bytes) -> BaseRules:
    """Returns the rules for a pickled table. They are cached, as a file's hands share them.

    The key is a pickle because that tells 1 from true.
    """
    return kind.from_dict(_with_nulls(pickle.loads(pickled)))


def read_rules(kind: type[RulesT], fields: Fields) -> RulesT:
    """Returns the rules that ``write_rules`` wrote."""
    pickled = pickle.dumps(field(fields, "_rules", dict))
    return cast(RulesT, _parsed(cast(type, kind), pickled))
