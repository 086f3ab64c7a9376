"""The player's two moves."""

from __future__ import annotations

from collections.abc import Iterator
from enum import StrEnum
from operator import index

from poker_fast._support.checks import short_repr
from poker_fast.errors import IllegalActionError


class Action(StrEnum):
    """The player's decision: to bet twice the ante, or to fold. Each member equals its text."""

    BET = "bet"
    FOLD = "fold"


_BY_TEXT = {action.value: action for action in Action}


def _find(text: str) -> Action | None:
    return _BY_TEXT.get(text) or _BY_TEXT.get(text.strip().lower())


def read_action(action: object) -> Action:
    """Returns the action that a member or its text names, in upper or lower case."""
    if not isinstance(action, str):
        raise TypeError(f"an action is 'bet' or 'fold', not {short_repr(action)}")
    found = _find(action)
    if found is None:
        raise IllegalActionError(f"{short_repr(action)} is not an action: choose 'bet' or 'fold'")
    return found


class LegalActions:
    """The actions open to a seat, both or neither. ``in`` reads text as ``Hand.apply`` does."""

    __slots__ = ("_actions",)

    def __init__(self, to_act: bool) -> None:
        self._actions = tuple(_BY_TEXT.values()) if to_act else ()

    def __iter__(self) -> Iterator[Action]:
        return iter(self._actions)

    def __len__(self) -> int:
        return len(self._actions)

    def __getitem__(self, at: int) -> Action:
        return self._actions[index(at)]

    def __contains__(self, action: object) -> bool:
        return isinstance(action, str) and _find(action) in self._actions

    def __repr__(self) -> str:
        return f"<legal actions: {', '.join(self._actions) or 'none'}>"
