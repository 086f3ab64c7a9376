"""The one shape of a hand of any game."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Self, TypeVar

from poker_fast._support.checks import instance
from poker_fast._support.stored import dump_state, load_state
from poker_fast.errors import FileFormatError

ActionT = TypeVar("ActionT")
ViewT = TypeVar("ViewT")

_VERSION = 1


class BaseHand(ABC, Generic[ActionT, ViewT]):
    """A hand from deal to payoff. It is the dealer's copy: show a player only their ``view``.

    A hand is saved as how it began and the actions since, and is restored by playing them again.
    So a saved hand can never hold a position that the rules would not reach.
    """

    __slots__ = ()

    game: ClassVar[str]

    @property
    @abstractmethod
    def player(self) -> int | None:
        """The seat to act, or ``None`` when the hand is over."""

    @property
    @abstractmethod
    def history(self) -> Sequence[Any]:
        """What has happened so far, hidden cards included."""

    @abstractmethod
    def legal_actions(self) -> Iterable[ActionT]:
        """The actions open to the seat to act. Lazy: ``in`` answers without listing them."""

    @abstractmethod
    def apply(self, action: ActionT | str) -> None:
        """Plays an action or its text. An illegal one raises and changes nothing."""

    @abstractmethod
    def view(self, seat: int) -> ViewT:
        """All that ``seat`` may know, and nothing else."""

    @abstractmethod
    def payoffs(self) -> tuple[int, ...]:
        """Net chips by seat, which sum to zero. Raises until the hand is over."""

    @abstractmethod
    def explain(self) -> str:
        """Lines that say who won the finished hand, and why."""

    @abstractmethod
    def copy(self) -> Self:
        """A branch that plays on by itself, with the same cards to come."""

    @abstractmethod
    def _setup(self) -> dict[str, Any]:
        """How the hand began (rules, stakes, cards), in JSON's types."""

    @abstractmethod
    def _actions(self) -> list[str]:
        """The text of each action applied so far."""

    @classmethod
    @abstractmethod
    def _from_setup(cls, setup: Mapping[str, Any]) -> Self:
        """The hand that ``_setup`` described, before any action."""

    def to_json(self) -> str:
        """The whole hand, hidden and undealt cards included."""
        body = {"game": self.game, "setup": self._setup(), "actions": self._actions()}
        return dump_state("hand", _VERSION, body)

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """The hand that ``to_json`` saved."""
        with load_state("hand", _VERSION, text) as state:
            if state["game"] != cls.game:
                raise FileFormatError(f"the saved hand is not one of {cls.game}")
            hand = cls._from_setup(instance("setup", state["setup"], dict))
            for action in instance("actions", state["actions"], list):
                hand.apply(instance("an action", action, str))
        return hand

    def __reduce__(self) -> tuple[Any, ...]:
        # Through the versioned format, so that a pickle outlives changes to the attributes.
        return type(self).from_json, (self.to_json(),)

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()
