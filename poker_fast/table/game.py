"""What the table asks of each game. Nothing here draws, or touches the ledger."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, NamedTuple, Self, TypeAlias

import poker_fast as pf

AnyHand: TypeAlias = pf.BaseHand[Any, Any]
Values: TypeAlias = Mapping[str, Any]

MAX_AMOUNT = 10**9
YES_NO = {"no": False, "yes": True}


class Field(NamedTuple):
    """A line of a form: one of ``choices`` (by label), a whole number in ``span``, or text."""

    name: str
    label: str
    value: Any
    choices: Mapping[str, Any] | None = None
    span: tuple[int, int] | None = None
    when: Callable[[Values], bool] = lambda values: True


def amount(name: str, label: str, value: int, least: int = 1) -> Field:
    """A field for chips."""
    return Field(name, label, value, span=(least, max(MAX_AMOUNT, value)))


class Deal(NamedTuple):
    """A new hand, who sits in its seats, and the most that the player can lose in it."""

    hand: AnyHand
    names: tuple[str, ...]
    hold: int


class Scene(NamedTuple):
    """A hand as one player sees it. With ``face_up``, as it may be seen once it is over."""

    hand: Any
    names: tuple[str, ...]
    seat: int
    face_up: bool = False


class Game(ABC):
    """One player's table from hand to hand: its rules, and whoever else sits there."""

    name: ClassVar[str]
    rules: Any

    @abstractmethod
    def __init__(self, player: str, rules: Any = None, **settings: Any) -> None:
        """A new table. ``settings`` are what the rules leave open, such as the number of seats."""

    @property
    @abstractmethod
    def settings(self) -> dict[str, Any]:
        """The keywords that would make such a table again."""

    @property
    @abstractmethod
    def headline(self) -> str:
        """The stakes in a few words."""

    @property
    @abstractmethod
    def needed(self) -> int:
        """The free chips that the player must have for the next hand."""

    @property
    def broke(self) -> list[str]:
        """Who will buy in again at the next deal."""
        return []

    @abstractmethod
    def fields(self) -> list[Field]:
        """The options, as they stand."""

    @abstractmethod
    def changed(self, values: Values) -> Self:
        """A new table with these options."""

    @abstractmethod
    def deal(self, deck: pf.Deck, **stakes: Any) -> Deal:
        """Starts a hand."""

    @abstractmethod
    def play(self, hand: Any, action: Any) -> AnyHand:
        """The hand after an action. ``hand`` is a copy to play on, for a game that keeps none."""

    @abstractmethod
    def save(self) -> Any:
        """What has changed since the table was new, in JSON's types."""

    @abstractmethod
    def restore(self, saved: Any) -> None:
        """The reverse of ``save``."""
