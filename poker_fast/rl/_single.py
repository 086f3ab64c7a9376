"""One seat among opponents, for Gymnasium: at one table, or at many."""

from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from poker_fast._games import game_named
from poker_fast._support.checks import check_int, check_type, short_repr
from poker_fast.errors import IllegalActionError, PokerError
from poker_fast.rl import _shared
from poker_fast.rl._features import Features
from poker_fast.rl._opponents import OpponentsLike
from poker_fast.rl._tables import open_tables
from poker_fast.rl._vector import MAX_TABLES, not_legal, read_actions

Observation = NDArray[np.float32]
Flags = NDArray[np.bool_]


class _Seats:
    """The agent's seat at each table. The arrays that it hands out are the caller's to keep."""

    def __init__(
        self,
        count: int,
        /,
        *,
        game: str,
        opponent: OpponentsLike | None,
        rules: object = None,
        players: int | None = None,
        seat: int | None = None,
        strict: bool = False,
        render_mode: None = None,
        **options: Any,
    ) -> None:
        if render_mode is not None:
            raise TypeError(
                f"render_mode must be None, not {short_repr(render_mode)}: nothing is drawn"
            )
        if opponent is None:
            raise TypeError("an opponent is a name or a function of a view, not None")
        self._strict, self._dealt = check_type("strict", strict, bool), False
        self.tables, self.features = open_tables(
            game_named(game),
            rules,
            players,
            options,
            count=count,
            opponent=opponent,
            seat=seat,
            seed=None,
        )
        self.observation_space = gymnasium.spaces.Box(0, 1, (len(self.features),), np.float32)
        self.action_space = gymnasium.spaces.Discrete(self.tables.game.actions)
        self.done = np.zeros(count, np.bool_)

    def masks(self) -> NDArray[np.int8]:
        if not self._dealt:
            raise _shared.not_dealt()
        return self.tables.mask.astype(np.int8)

    def reset(self, random: np.random.Generator, options: object) -> Observation:
        if options is not None and check_type("options", options, dict):
            raise PokerError(f"reset takes no options here, not {short_repr(options)}")
        self.tables.reset(int(random.integers(2**63)))
        self._dealt, self.done = True, np.zeros_like(self.done)
        return self.tables.observation.copy()

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[np.float64], Flags]:
        """Returns the observations, the rewards, and where a masked action was replaced."""
        if not self._dealt:
            raise _shared.not_dealt()
        tables = self.tables
        numbers, count = read_actions(actions, tables.count), tables.game.actions
        _refuse((numbers < 0) | (numbers >= count), numbers, count)
        masked = ~tables.mask[np.arange(tables.count), numbers]
        illegal = masked & ~self.done  # the step after an episode only deals
        if self._strict:
            _refuse(illegal, numbers, count)
        numbers = numbers.astype(np.int64)
        numbers[masked] = tables.mask[masked].argmax(axis=1)
        rewards, self.done, _ = tables.step(numbers)
        return tables.observation.copy(), rewards.astype(np.float64), illegal


def _refuse(bad: Flags, numbers: NDArray[Any], count: int) -> None:
    if bad.any():
        table = int(bad.argmax())
        raise not_legal(table, int(numbers[table]), count)


class SeatEnv(gymnasium.Env[Observation, Any]):
    """The environment that ``gymnasium.make`` builds for Crazy Pineapple and OFC."""

    def __init__(self, **options: Any) -> None:
        self._seats = seats = _Seats(1, **options)
        self.observation_space, self.action_space = seats.observation_space, seats.action_space

    @property
    def features(self) -> Features:
        """Returns the names of an observation's features."""
        return self._seats.features

    def action_masks(self) -> NDArray[np.int8]:
        """Returns the mask of legal actions, which is also ``info["action_mask"]``."""
        mask: NDArray[np.int8] = self._seats.masks()[0]
        return mask

    def _info(self, illegal: bool) -> dict[str, Any]:
        return {"action_mask": self.action_masks(), "illegal": illegal}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deals a hand, and lets the opponents play up to the agent's turn."""
        super().reset(seed=None if seed is None else _shared.check_seed(seed))
        return self._seats.reset(self.np_random, options)[0], self._info(False)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Plays a number, and then the opponents up to the agent's next turn."""
        seats = self._seats
        number = _shared.action_number(action, seats.tables.game.actions)
        if seats.done[0]:
            raise IllegalActionError("the episode is over: call reset()")
        seen, rewards, illegal = seats.step([number])
        return seen[0], float(rewards[0]), bool(seats.done[0]), False, self._info(bool(illegal[0]))


class SeatVectorEnv(VectorEnv[Observation, Any, NDArray[Any]]):
    """The environment that ``gymnasium.make_vec`` builds for Crazy Pineapple and OFC."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}  # noqa: RUF012

    def __init__(self, num_envs: int = 1, **options: Any) -> None:
        self.num_envs = check_int("num_envs", num_envs, 1, MAX_TABLES)
        self._seats = seats = _Seats(self.num_envs, **options)
        self.single_observation_space = seats.observation_space
        self.single_action_space = seats.action_space
        self.observation_space = batch_space(seats.observation_space, self.num_envs)
        self.action_space = batch_space(seats.action_space, self.num_envs)

    @property
    def features(self) -> Features:
        """Returns the names of an observation's features."""
        return self._seats.features

    def action_masks(self) -> NDArray[np.int8]:
        """Returns each table's mask of legal actions, which is also ``info["action_mask"]``."""
        return self._seats.masks()

    def _info(self, illegal: Flags) -> dict[str, Any]:
        info = {"action_mask": self.action_masks(), "illegal": illegal}
        # Gymnasium marks the tables that have each key.
        return info | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begins an episode at each table."""
        super().reset(seed=None if seed is None else _shared.check_seed(seed))
        seen = self._seats.reset(self.np_random, options)
        return seen, self._info(np.zeros(self.num_envs, np.bool_))

    def step(self, actions: Any) -> tuple[Observation, NDArray[Any], Flags, Flags, dict[str, Any]]:
        """Plays a number at each table. One whose episode has just ended is dealt again instead."""
        seen, rewards, illegal = self._seats.step(actions)
        done = self._seats.done
        return seen, rewards, done.copy(), np.zeros_like(done), self._info(illegal)
