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
    """``name`` is that of its package, and the one in every stored format.

    ``players`` is how many may sit down to a ``Hand``, the house apart, and ``chairs`` how many to
    a table in a room. ``hand_base`` names the class that all of its hands are instances of.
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
        """What a package such as ``poker_fast.histories`` has for this game: its ``_NAME``."""
        return import_module(f"{package}._{self.name}")

    def _offered(self, name: str) -> Any:
        return getattr(import_module(f"poker_fast.{self.name}"), name)

    @property
    def rules(self) -> type[BaseRules]:
        """Its ``Rules``."""
        kind: type[BaseRules] = self._offered("Rules")
        return kind

    @property
    def hand(self) -> type[AnyHand]:
        """Its ``Hand``."""
        kind: type[AnyHand] = self._offered("Hand")
        return kind

    def load_hand(self, text: str | bytes) -> AnyHand:
        """Returns the hand of this game that ``to_json`` saved, whichever class it was of."""
        kind: type[AnyHand] = self._offered(self.hand_base)
        return kind.from_json(text)

    @property
    def auto_action(self) -> AutomaticPlayer:
        """Its automatic player."""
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
    """The game of this name, in any case."""
    return GAMES[
        check_choice("the game", check_type("the game", name, str).lower(), GAMES, PokerError)
    ]


def game_of(rules: object) -> Game:
    """The game whose rules these are. It loads no other."""
    for game in GAMES.values():
        if f"poker_fast.{game.name}" in sys.modules and isinstance(rules, game.rules):
            return game
    choices = " or ".join(f"{name}.Rules()" for name in GAMES)
    raise TypeError(f"rules must be {choices}, not {short_repr(rules)}")
