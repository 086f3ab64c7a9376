"""PettingZoo's cycle of agents, for a game of several seats."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from poker_fast._support.checks import one_of, show
from poker_fast._support.settings import BaseRules
from poker_fast.decks import Deck
from poker_fast.errors import IllegalActionError, PokerError
from poker_fast.rl import _shared

ActionT = TypeVar("ActionT")
ViewT = TypeVar("ViewT")


class TableEnv(AECEnv[str, dict[str, NDArray[Any]], Any], ABC, Generic[ActionT, ViewT]):  # type: ignore[misc]
    """An observation is made from the agent's view and nothing else, so it cannot leak a card."""

    rules: BaseRules

    def __init__(self, players: int, features: int, actions: int, render_mode: str | None) -> None:
        super().__init__()
        self.render_mode = _shared.check_render_mode(render_mode)
        self.possible_agents = [f"player_{number}" for number in range(players)]
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (features,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.agents: list[str] = []
        self._actions, self._random, self._dealt = actions, np.random.default_rng(), False

    @abstractmethod
    def _start(self, deck: Deck) -> None:
        """Begins an episode."""

    @abstractmethod
    def _to_act(self) -> int | None:
        """The player to act, or ``None`` once the episode is over."""

    @abstractmethod
    def _view(self, player: int) -> ViewT:
        """All that the player may know."""

    @abstractmethod
    def _apply(self, action: Any) -> Sequence[int]:
        """Plays the game's action. Returns each player's chips if a hand ended, or nothing."""

    @abstractmethod
    def _features(self, view: ViewT) -> NDArray[np.float32]:
        """Numbers from 0 to 1."""

    @abstractmethod
    def _open(self, view: ViewT) -> Sequence[int]:
        """The numbers of the legal actions."""

    @abstractmethod
    def _meaning(self, view: ViewT, number: int) -> ActionT:
        """The game's action for a legal number."""

    @abstractmethod
    def _number(self, view: ViewT, action: object) -> int | None:
        """The number that an action would have, if there is one. It need not be legal."""

    @abstractmethod
    def _text(self) -> str:
        """The table as a spectator sees it."""

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """A dictionary of ``observation`` and ``action_mask``."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The numbers of the actions."""
        return self.action_spaces[agent]

    def view(self, agent: str) -> ViewT:
        """All that an agent may know, for a player that takes the game's own view."""
        if not self._dealt:
            raise _shared.not_dealt()
        agents = self.possible_agents
        return self._view(agents.index(one_of("agent", agent, agents, PokerError)))

    def encode(self, view: ViewT) -> dict[str, NDArray[Any]]:
        """The observation of a view, so that a learned policy can play outside the environment."""
        features, mask = self._features(view), np.zeros(self._actions, np.int8)
        mask[[*self._open(view)]] = 1
        return {"observation": features, "action_mask": mask}

    def decode(self, view: ViewT, action: Any) -> ActionT:
        """The game's action for a number that the view's mask allows."""
        number = _shared.action_number(action, self._actions)
        if number not in self._open(view):
            raise IllegalActionError(f"action {number} is not legal now: its mask is 0")
        return self._meaning(view, number)

    def action_number(self, view: ViewT, action: ActionT | str) -> int:
        """The reverse of ``decode``: the number of the game's action, or of its text."""
        legal = self._open(view)
        number = self._number(view, action) if legal else None
        if number is None or number not in legal:
            raise IllegalActionError(f"no number that is legal now stands for {show(str(action))}")
        return number

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """The agent's view, encoded."""
        return self.encode(self.view(agent))

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals a hand, from ``options["deck"]`` if that is given."""
        if seed is not None:
            self._random = np.random.default_rng(_shared.check_seed(seed))
        self._start(_shared.next_deck(self._random, options, self.rules.deck_jokers))
        self._dealt, self.agents = True, self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None  # left over if an episode is dropped while agents leave
        self._move_on()

    def _move_on(self) -> None:
        player = self._to_act()
        self.agent_selection = self.possible_agents[player or 0]
        if player is None:
            self.terminations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()

    def step(self, action: Any) -> None:
        """Plays a number, or the game's action or its text. An illegal one changes nothing."""
        if not self.agents:
            raise _shared.not_dealt()
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            if action is not None:
                raise IllegalActionError(f"the episode is over, so {agent} can only step None")
            if self.truncations[agent]:  # by a wrapper; the hand cannot go on without one seat
                self.truncations.update(dict.fromkeys(self.agents, True))
            self._was_dead_step(action)
            return
        if hasattr(action, "__index__"):
            action = self.decode(self.view(agent), action)
        won = self._apply(action) or [0] * len(self.agents)
        self.rewards = dict(zip(self.agents, map(float, won), strict=True))
        self._cumulative_rewards[agent] = 0.0
        self._accumulate_rewards()
        self._move_on()

    def render(self) -> str | None:
        """The table as a spectator sees it."""
        if not self._dealt:
            raise _shared.not_dealt()
        return _shared.shown(self._text(), self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""
