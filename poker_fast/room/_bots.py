"""The bots that play for the house: which kinds each game has, how one is asked, and their names.

The strategies are in the games' own packages. A table calls ``think`` when a bot is to act, and
gives it the view of its own seat alone, so a bot sees no hidden card.
"""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from itertools import count

from poker_fast._games import Game
from poker_fast._support.checks import check_choice
from poker_fast.errors import RulesError
from poker_fast.room._decisions import Decision
from poker_fast.room._unit_of_work import UnitOfWork

# For each game, the kinds of bot, each with the name of its function in the game's package.
_PLAYERS = {
    "caribbean": {"auto": "auto_action", "easy": "auto_action"},
    "pineapple": {"auto": "auto_action", "easy": "basic_action", "expert": "expert_action"},
    "ofc": {"auto": "auto_action", "easy": "quick_action"},
}
_SLOW = {("ofc", "auto"), ("pineapple", "expert")}  # these think on the room's executor
_POLL_SECONDS = 0.05  # how often a tick asks whether a slow bot has decided
_NAMES = "Ada Ben Cleo Dev Eli Fay Gus Hana Ivo Jo Kit Lena Max Noor"


def check_player(game: Game, player: object) -> str:
    """Returns ``player`` if the game has this kind of bot, or raises ``RulesError``."""
    return check_choice("player", player, _PLAYERS[game.name], RulesError)


def choose(game: Game, player: str, view: object) -> object:
    """Returns the action that this kind of bot takes."""
    return getattr(import_module(f"poker_fast.{game.name}"), _PLAYERS[game.name][player])(view)


def think(unit: UnitOfWork, game: Game, player: str, view: object, decision: Decision) -> object:
    """Returns a bot's action, or ``None`` while a slow one works it out on the room's executor."""
    if unit.executor is None or (game.name, player) not in _SLOW:
        return choose(game, player, view)
    decision.thinking = decision.thinking or unit.executor.submit(choose, game, player, view)
    if decision.thinking.done():
        return decision.thinking.result()
    decision.poll_at = unit.now + _POLL_SECONDS
    return None


def unused_name(is_taken: Callable[[str], bool]) -> str:
    """Returns a name for a new bot."""
    suffixes = ("" if number == 1 else f" {number}" for number in count(1))
    names = (f"Bot {name}{suffix}" for suffix in suffixes for name in _NAMES.split())
    return next(name for name in names if not is_taken(name))
