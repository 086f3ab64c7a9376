"""One table of any game: its episodes, its observations and the numbers of its actions."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from poker_fast._support.checks import short_repr
from poker_fast._support.settings import BaseRules
from poker_fast.decks import Deck
from poker_fast.errors import IllegalActionError
from poker_fast.rl import _shared
from poker_fast.rl._features import Features

ActionT = TypeVar("ActionT")
ViewT = TypeVar("ViewT")


@dataclass(frozen=True, kw_only=True)
class Opponent:
    """A player in another seat.

    ``decide`` takes a view, and also a seed if ``seeded``. If it is ``None``, the opponent draws
    any legal number.
    """

    name: str
    decide: Callable[..., Any] | None
    seeded: bool = False

    def __deepcopy__(self, memo: object) -> Opponent:
        return self  # the copy of an environment faces the same player, and not a copy of a model


class PlainTable(ABC, Generic[ActionT, ViewT]):
    """One table played in Python, with its observations and the numbers of its actions.

    An observation is made from a view and nothing else, so it cannot leak a card.

    Player i starts each episode in seat i.
    """

    built_in: ClassVar[tuple[Opponent, ...]]
    """The players that have names, as in a simulation."""

    rules: BaseRules
    players: int
    actions: int

    @property
    def jokers(self) -> int:
        """Returns the number of jokers in the deck."""
        return self.rules.deck_jokers

    @property
    @abstractmethod
    def features(self) -> Features:
        """Returns the names of an observation's features."""

    @abstractmethod
    def start(self, deck: Deck) -> None:
        """Begins an episode."""

    @abstractmethod
    def to_act(self) -> int | None:
        """Returns the player to act, or ``None`` once the episode is over."""

    @abstractmethod
    def view(self, player: int) -> ViewT:
        """Returns all that the player may know."""

    @abstractmethod
    def apply(self, action: Any, next_deck: Callable[[], Deck]) -> Sequence[int]:
        """Plays the game's action. Returns each player's chips if a hand ended, or nothing.

        ``next_deck`` is called if the episode goes on to another hand.
        """

    @abstractmethod
    def observation(self, view: ViewT) -> NDArray[np.float32]:
        """Returns the features of a view, each from 0 to 1."""

    @abstractmethod
    def legal_numbers(self, view: ViewT) -> Sequence[int]:
        """Returns the numbers of the legal actions."""

    @abstractmethod
    def _meaning(self, view: ViewT, number: int) -> ActionT:
        """Returns the game's action for a legal number."""

    @abstractmethod
    def _number(self, view: ViewT, action: object) -> int | None:
        """Returns the number that an action would have, if there is one. It need not be legal."""

    @abstractmethod
    def text(self, names: Sequence[str]) -> str:
        """Returns the table as a spectator sees it. The names go by player."""

    def check_rewards_fit(self) -> None:
        """Raises ``LimitError`` if a reward might not fit an ``int64``."""

    def decode(self, view: ViewT, action: Any) -> ActionT:
        """Returns the game's action for a legal number."""
        number = _shared.action_number(action, self.actions)
        if number not in self.legal_numbers(view):
            raise _shared.masked(number)
        return self._meaning(view, number)

    def action_number(self, view: ViewT, action: ActionT | str) -> int:
        """Returns the number of the game's action, or of its text."""
        legal = self.legal_numbers(view)
        number = self._number(view, action) if legal else None
        if number is None or number not in legal:
            raise IllegalActionError(
                f"no number that is legal now stands for {short_repr(str(action))}"
            )
        return number

    def play(self, action: Any, next_deck: Callable[[], Deck]) -> Sequence[int]:
        """Plays a number, or the game's action or its text. Returns each player's chips."""
        player = self.to_act()
        if player is not None and hasattr(action, "__index__"):
            action = self.decode(self.view(player), action)
        return self.apply(action, next_deck) or [0] * self.players
