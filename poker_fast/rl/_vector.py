"""Thousands of tables of one game, with every seat the caller's, or one among opponents."""

from __future__ import annotations

from copy import deepcopy
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from poker_fast._games import game_of
from poker_fast._support.checks import check_int, seed_or_fresh
from poker_fast._support.columns import integers
from poker_fast._support.settings import BaseRules
from poker_fast.decks import Deck
from poker_fast.errors import IllegalActionError, PokerError
from poker_fast.rl._features import Features
from poker_fast.rl._tables import Tables, open_tables

MAX_TABLES = 2**18  # about a gigabyte, for three players of OFC


def read_actions(actions: ArrayLike, tables: int) -> NDArray[Any]:
    """Returns the actions as an array, if there is one integer for each table."""
    if type(actions) is np.ndarray and actions.shape == (tables,) and actions.dtype.kind in "iu":
        return actions
    numbers = integers("actions", actions, 1).joined()
    if len(numbers) != tables:
        raise PokerError(f"there are {tables:,} tables, but {len(numbers):,} actions")
    return numbers


def not_legal(table: int, number: int, count: int) -> IllegalActionError:
    """Returns the error for an action that a table refuses. The game has ``count`` actions."""
    cause = "its mask is 0" if 0 <= number < count else f"the actions are 0 to {count - 1}"
    return IllegalActionError(f"table {table}: action {number} is not legal now: {cause}")


class Vector:
    """Many tables of one game, as ``vector`` returns them.

    Each step overwrites ``observation``, ``mask`` and ``player`` in place.
    """

    __slots__ = ("_features", "_tables")

    def __init__(self, tables: Tables, features: Features) -> None:
        self._tables, self._features = tables, features

    @property
    def features(self) -> Features:
        """Returns the names of an observation's features."""
        return self._features

    @property
    def tables(self) -> int:
        """Returns the number of tables."""
        return self._tables.count

    @property
    def players(self) -> int:
        """Returns the number of players at each table."""
        return self._tables.game.players

    @property
    def observation(self) -> NDArray[np.float32]:
        """Returns what the player to act sees, in an array of (tables, features)."""
        return self._tables.observation

    @property
    def mask(self) -> NDArray[np.bool_]:
        """Returns the legal actions of the player to act, in an array of (tables, actions)."""
        return self._tables.mask

    @property
    def player(self) -> NDArray[np.int64]:
        """Returns the player to act at each table. Among opponents that is the caller's seat."""
        return self._tables.player

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
        """Plays a number at each table. Returns each player's chips, and whether an episode ended.

        A finished table is dealt again at once. An illegal action changes no table. Among opponents
        a table has one reward, the caller's, and it is the step after the last that deals again.
        """
        numbers = read_actions(actions, self.tables)
        rewards, done, refused = self._tables.step(numbers)
        if refused is not None:
            raise not_legal(refused, int(numbers[refused]), self._tables.game.actions)
        return rewards, done

    def reset(self, seed: int | None = None) -> None:
        """Drops every hand, and starts again as a new vector with this seed would."""
        self._tables.reset(seed_or_fresh(seed))

    def deck(self, table: int) -> Deck:
        """Returns the deck of the hand in play at a table, to deal it again in a ``Hand``."""
        seed = self._tables.deck_seed(check_int("table", table, 0, self.tables - 1))
        return Deck(seed, jokers=self._tables.game.jokers)

    def __copy__(self) -> Vector:
        return Vector(deepcopy(self._tables), self._features)

    def __repr__(self) -> str:
        return f"<rl.vector of {self.tables:,} tables, with {self.players} at each>"


def vector(
    rules: BaseRules,
    tables: int = 1024,
    players: int | None = None,
    seed: int | None = None,
    **options: Any,
) -> Vector:
    """Returns many tables of any game, which are all stepped by one call.

    For each table the result has the ``player`` to act, with that player's ``observation`` and
    ``mask``. Its ``step(actions)`` returns ``rewards, done``. The features and the actions are
    those of the game's environment.

    Args:
        rules: The ``Rules`` of Caribbean Stud, Crazy Pineapple or OFC, which choose the game.
        tables: The number of tables.
        players: The number of players at each, or ``None`` for the game's usual number.
        seed: Fixes every deck. The decks are not for real play.
        **options: ``ante``, ``stacks`` and ``raise_sizes`` are as in the game's environment.
            ``opponent`` is a built-in player's name, a function of a view, or a list with one for
            each other seat. With it the caller plays one seat, which is drawn for each episode
            unless ``seat`` names it.

    Raises:
        TypeError: An option does not belong to the game.
        PokerError: An argument is out of range, or the opponent's name is unknown.
        IllegalActionError: An opponent's function returned an illegal action.

    Example:
        >>> from poker_fast import pineapple, rl
        >>> env = rl.vector(pineapple.Rules(), tables=2, players=2, seed=1)
        >>> rewards, done = env.step([0, 1])  # one button folds, and the other calls
        >>> rewards.tolist(), done.tolist()
        ([[1, -1], [0, 0]], [True, False])
    """
    opponent, seat = options.pop("opponent", None), options.pop("seat", None)
    opened, features = open_tables(
        game_of(rules),
        rules,
        players,
        options,
        count=check_int("tables", tables, 1, MAX_TABLES),
        opponent=opponent,
        seat=seat,
        seed=seed_or_fresh(seed),
    )
    return Vector(opened, features)
