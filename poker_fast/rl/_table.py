"""PettingZoo's cycle of agents, for a game of several seats."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from poker_fast._support.checks import check_choice
from poker_fast.decks import Deck
from poker_fast.errors import IllegalActionError, PokerError
from poker_fast.rl import _shared
from poker_fast.rl._features import Features
from poker_fast.rl._opponents import Learner, OpponentsLike, check_seat, read_opponents
from poker_fast.rl._plain.base import ActionT, PlainTable, ViewT

_LEARNER = "learner_0"


def _player_names(players: int) -> list[str]:
    return [f"player_{number}" for number in range(players)]


class TableEnv(AECEnv[str, dict[str, NDArray[Any]], Any], ABC, Generic[ActionT, ViewT]):  # type: ignore[misc]
    """The base of the PettingZoo environments, with an agent for each player or one learner."""

    _learner: Learner | None = None

    def __init__(
        self,
        table: PlainTable[ActionT, ViewT],
        opponent: OpponentsLike | None,
        seat: int | None,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        self.render_mode = _shared.check_render_mode(render_mode)
        self._table, self.rules = table, table.rules
        self.possible_agents = _player_names(table.players)
        seat = check_seat(seat, table.players, opponent)
        if opponent is not None:
            self._learner = Learner(table, read_opponents(opponent, table), seat)
            self.possible_agents = [_LEARNER]
        features, actions = len(table.features), table.actions
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (features,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.agents: list[str] = []
        self._random, self._dealt = np.random.default_rng(), False

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_table" not in state:
            state["_table"] = self._table_of_old_pickle(state)
        self.__dict__.update(state)

    @staticmethod
    @abstractmethod
    def _table_of_old_pickle(state: dict[str, Any]) -> PlainTable[ActionT, ViewT]:
        """Rebuilds the table from a pickle of release 0.1, which kept it on the environment."""

    @property
    def features(self) -> Features:
        """Returns the names of an observation's features."""
        return self._table.features

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """Returns the agent's space, a dictionary of ``observation`` and ``action_mask``."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Returns the space of the agent's action numbers."""
        return self.action_spaces[agent]

    def view(self, agent: str) -> ViewT:
        """Returns all that an agent may know, as the game's own ``View``."""
        if not self._dealt:
            raise _shared.not_dealt()
        agents = self.possible_agents
        player = agents.index(check_choice("agent", agent, agents, PokerError))
        return self._table.view(self._learner.player if self._learner else player)

    def encode(self, view: ViewT) -> dict[str, NDArray[Any]]:
        """Returns the observation of a view, so that a learned policy can play any ``Hand``."""
        features, mask = self._table.observation(view), np.zeros(self._table.actions, np.int8)
        mask[[*self._table.legal_numbers(view)]] = 1
        return {"observation": features, "action_mask": mask}

    def decode(self, view: ViewT, action: Any) -> ActionT:
        """Returns the game's action for a number.

        Raises ``IllegalActionError`` unless the view's mask allows that number.
        """
        return self._table.decode(view, action)

    def action_number(self, view: ViewT, action: ActionT | str) -> int:
        """Returns the number of the game's action, or of its text. This reverses ``decode``.

        Raises ``IllegalActionError`` for a raise or a Fantasyland setting that has no number.
        """
        return self._table.action_number(view, action)

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """Returns the agent's observation and action mask."""
        view = self.view(agent)
        seen = self.encode(view)
        if self._learner and not self._learner.done:
            seen["action_mask"][[*self._learner.legal_numbers(view)]] = 1
        return seen

    def _next_deck(self) -> Deck:
        return _shared.next_deck(self._random, jokers=self._table.jokers)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals a hand, from ``options["deck"]`` if that is given."""
        if seed is not None:
            self._random = np.random.default_rng(_shared.check_seed(seed))
        deck = _shared.next_deck(self._random, options, self._table.jokers)
        if self._learner:
            self._learner.start(deck, int(self._random.integers(2**63)), self._next_deck)
        else:
            self._table.start(deck)
        self._dealt, self.agents = True, self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None  # left over if an episode is dropped while agents leave
        self._move_on()

    def _move_on(self) -> None:
        if self._learner:
            self.agent_selection, over = _LEARNER, self._learner.done
        else:
            player = self._table.to_act()
            self.agent_selection, over = self.possible_agents[player or 0], player is None
        if over:
            self.terminations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()

    def step(self, action: Any) -> None:
        """Plays a number, or the game's action or its text, for the selected agent.

        An illegal action raises ``IllegalActionError`` and changes nothing.
        """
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
        if self._learner:
            won: Sequence[int] = [self._learner.play(action, self._next_deck)]
        else:
            won = self._table.play(action, self._next_deck)
        self.rewards = dict(zip(self.agents, map(float, won), strict=True))
        self._cumulative_rewards[agent] = 0.0
        self._accumulate_rewards()
        self._move_on()

    def render(self) -> str | None:
        """Returns or prints the table as a spectator sees it."""
        if not self._dealt:
            raise _shared.not_dealt()
        names = _player_names(self._table.players)
        if self._learner:
            names[self._learner.player] = _LEARNER
        return _shared.shown(self._table.text(names), self.render_mode)

    def close(self) -> None:
        """Does nothing, since the environment holds no resource."""
