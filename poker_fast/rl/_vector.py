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
    """An integer for each table."""
    if type(actions) is np.ndarray and actions.shape == (tables,) and actions.dtype.kind in "iu":
        return actions
    numbers = integers("actions", actions, 1).joined()
    if len(numbers) != tables:
        raise PokerError(f"there are {tables:,} tables, but {len(numbers):,} actions")
    return numbers


def not_legal(table: int, number: int, count: int) -> IllegalActionError:
    """For an action that a table refuses, of the ``count`` that the game has."""
    cause = "its mask is 0" if 0 <= number < count else f"the actions are 0 to {count - 1}"
    return IllegalActionError(f"table {table}: action {number} is not legal now: {cause}")


class Vector:
    """What ``vector`` returns. Its three arrays are written anew, in place, by each step."""

    __slots__ = ("_features", "_tables")

    def __init__(self, tables: Tables, features: Features) -> None:
        self._tables, self._features = tables, features

    @property
    def features(self) -> Features:
        """The names of an observation's features."""
        return self._features

    @property
    def tables(self) -> int:
        """The number of tables."""
        return self._tables.count

    @property
    def players(self) -> int:
        """The players at each."""
        return self._tables.game.players

    @property
    def observation(self) -> NDArray[np.float32]:
        """(tables, features): what the player to act sees."""
        return self._tables.observation

    @property
    def mask(self) -> NDArray[np.bool_]:
        """(tables, actions): that player's legal actions."""
        return self._tables.mask

    @property
    def player(self) -> NDArray[np.int64]:
        """(tables,): the player to act, or among opponents the caller's own."""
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
        """The whole deck of the hand in play at a table, from which a ``Hand`` deals the same."""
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
    """Many tables of any game, stepped by one call into C. For each table it has the ``player`` to
    act, with their ``observation`` and ``mask``, and ``step(actions)`` returns ``rewards, done``.

    The features, the actions and the ``options`` (``ante``; ``stacks`` and ``raise_sizes``) are
    those of the game's environment. A ``seed`` fixes every deck. The decks are not for real play.

    With the option ``opponent``, which is a built-in player's name, a function of a view, or a list
    with one for each other seat, the caller plays one seat. It is drawn for each episode, unless
    the option ``seat`` names it. An opponent's illegal action raises ``IllegalActionError``.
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
