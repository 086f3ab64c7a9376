"""Declares which rules each fast path supports, so that a new rule is never silently ignored."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass
from functools import lru_cache
from typing import Any

from poker_fast._support.checks import short_repr
from poker_fast._support.settings import default_of
from poker_fast.errors import RulesError


@dataclass(frozen=True, kw_only=True, eq=False)
class FastPath:
    """Code that plays by a game's rules without going through its ``Hand``.

    It ``implements`` some fields of the ``rules``, its answer is ``unaffected`` by others, and it
    ``declines`` the rest unless they have their defaults. A field that is in none of the three is
    declined too, and fails a test until it is listed. A name such as ``"betting.cap"`` is a field
    of a field; where one is listed, all of its neighbours must be.
    """

    name: str
    rules: type
    implements: tuple[str, ...]
    unaffected: tuple[str, ...] = ()
    declines: tuple[str, ...] = ()

    def settings(self, rules: Any, prefix: str = "") -> Iterator[tuple[str, Any, Any]]:
        """Yields the name, the value and the default of each field that must be classified."""
        listed = self.implements + self.unaffected + self.declines
        for field in fields(rules):
            name, value = prefix + field.name, getattr(rules, field.name)
            yield name, value, default_of(field)
            if is_dataclass(value) and any(other.startswith(f"{name}.") for other in listed):
                yield from self.settings(value, f"{name}.")

    def covers(self, rules: Any) -> bool:
        """Returns whether the fast path gives the same answer as a ``Hand`` under these rules."""
        return _first_declined(self, rules) is None

    def require(self, rules: Any) -> None:
        """Raises ``RulesError`` unless it covers the rules. This is for work with no plain path."""
        if declined := _first_declined(self, rules):
            raise RulesError(f"{self.name} does not support {declined}")


@lru_cache(maxsize=256)
def _first_declined(path: FastPath, rules: Any) -> str | None:
    for name, value, default in path.settings(rules):
        if name not in path.implements + path.unaffected and value != default:
            return f"{name}={short_repr(value)}"
    return None
