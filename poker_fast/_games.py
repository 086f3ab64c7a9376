"""The games, each declared once. A game's package is loaded when it is first asked for."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any, Protocol

from poker_fast._support.checks import check_choice, check_type, short_repr
from poker_fast.errors import PokerError

if TYPE_CHECKING:
    from poker_fast._support.settings import BaseRules
    from poker_fast.hands import AnyHand


class AutomaticPlayer(Protocol):
    """Chooses an action from the view of the seat to act."""

    def __call__(self, view: Any, seed: int | None = None) -> Any: ...


@dataclass(frozen=True, kw_only=True)
class Game:
    """The facts about one game, and a lazy way to reach its classes.

    Attributes:
        name: The name of its package, which is also its name in every stored format.
        title: Its name for people to read.
        players: How many players a ``Hand`` may have, not counting the house.
        usual_players: The default number of players.
        chairs: How many chairs a table in a room may have.
        usual_chairs: The default number of chairs.
        against_house: Whether the players play against the house rather than each other.
        hand_base: The name of the class that all of its hands are instances of.
    """

    name: str
    title: str
    players: range
    usual_players: int
    chairs: range
    usual_chairs: int
    against_house: bool = False
    hand_base: str = "Hand"

    def part(self, package: str) -> ModuleType:
        """Returns this game's module in a package, such as ``poker_fast.histories._ofc``."""
        return import_module(f"{package}._{self.name}")

    def _offered(self, name: str) -> Any:
        return getattr(import_module(f"poker_fast.{self.name}"), name)

    @property
    def rules(self) -> type[BaseRules]:
        """Returns the game's ``Rules`` class."""
        kind: type[BaseRules] = self._offered("Rules")
        return kind

    @property
    def hand(self) -> type[AnyHand]:
        """Returns the game's ``Hand`` class."""
        kind: type[AnyHand] = self._offered("Hand")
        return kind

    def load_hand(self, text: str | bytes) -> AnyHand:
        """Returns the hand of this game that ``to_json`` saved, whichever class it was of."""
        kind: type[AnyHand] = self._offered(self.hand_base)
        return kind.from_json(text)

    @property
    def auto_action(self) -> AutomaticPlayer:
        """Returns the game's automatic player."""
        player: AutomaticPlayer = self._offered("auto_action")
        return player


CARIBBEAN = Game(
    name="caribbean",
    title="Caribbean Stud",
    players=range(1, 2),
    usual_players=1,
    chairs=range(1, 8),
    usual_chairs=7,
    against_house=True,
    hand_base="BaseRound",
)
PINEAPPLE = Game(
    name="pineapple",
    title="Crazy Pineapple",
    players=range(2, 15),
    usual_players=6,
    chairs=range(2, 15),
    usual_chairs=9,
)
OFC = Game(
    name="ofc",
    title="Pineapple OFC",
    players=range(2, 4),
    usual_players=2,
    chairs=range(2, 4),
    usual_chairs=3,
)

GAMES = {game.name: game for game in (CARIBBEAN, PINEAPPLE, OFC)}


def game_named(name: object) -> Game:
    """Returns the game of this name, in upper or lower case."""
    return GAMES[
        check_choice("the game", check_type("the game", name, str).lower(), GAMES, PokerError)
    ]


def game_of(rules: object) -> Game:
    """Returns the game that these rules belong to, without importing the other games."""
    for game in GAMES.values():
        if f"poker_fast.{game.name}" in sys.modules and isinstance(rules, game.rules):
            return game
    choices = " or ".join(f"{name}.Rules()" for name in GAMES)
    raise TypeError(f"rules must be {choices}, not {short_repr(rules)}")
