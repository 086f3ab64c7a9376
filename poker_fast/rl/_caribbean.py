"""Caribbean Stud for Gymnasium."""

from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from poker_fast._support.checks import check_type
from poker_fast.cards import format_cards
from poker_fast.caribbean import Action, Hand, Rules, View
from poker_fast.caribbean.actions import read_action
from poker_fast.caribbean.rules import check_rules, check_stakes
from poker_fast.rl import _shared
from poker_fast.rl._features import Features
from poker_fast.rl._packing._caribbean import features

_ACTIONS = (Action.FOLD, Action.BET)


class CaribbeanEnv(gymnasium.Env[NDArray[np.int8], Any]):
    """A Gymnasium environment for Caribbean Stud, in which an episode is one hand and one step.

    Action 0 folds and action 1 bets, and the reward is the net chips. The observation is 52 flags
    for the player's cards, and then 52 for the upcard. No side bet is placed.

    Args:
        rules: The rules, or ``None`` for the default ones.
        ante: The ante of every hand, which is the table's least by default.
        render_mode: ``"ansi"`` to have ``render`` return text, or ``"human"`` to print it.

    Raises:
        PokerError: The rules forbid the ante, or the render mode is unknown.

    Example:
        >>> from poker_fast import rl
        >>> env = rl.CaribbeanEnv(ante=10)
        >>> observation, info = env.reset(seed=1)
        >>> observation, reward, over, truncated, info = env.step(0)
        >>> reward, over
        (-10.0, True)
    """

    metadata = {"render_modes": [*_shared.RENDER_MODES], "render_fps": 1}  # noqa: RUF012
    """The render modes, and the other facts that Gymnasium and PettingZoo ask for."""

    def __init__(
        self, rules: Rules | None = None, ante: int | None = None, *, render_mode: str | None = None
    ) -> None:
        self.rules = check_rules(rules)
        self.ante = check_stakes(self.rules, ante).ante
        self.render_mode = _shared.check_render_mode(render_mode)
        self.observation_space = gymnasium.spaces.MultiBinary(len(self.features))
        self.action_space = gymnasium.spaces.Discrete(len(_ACTIONS))
        self._hand: Hand | None = None

    @property
    def features(self) -> Features:
        """Returns the names of an observation's features."""
        return features(players=1, jokers=0)

    def _dealt(self) -> Hand:
        if self._hand is None:
            raise _shared.not_dealt()
        return self._hand

    def view(self) -> View:
        """Returns all that the player may know, as the game's own ``View``."""
        return self._dealt().view(0)

    @staticmethod
    def encode(view: View) -> NDArray[np.int8]:
        """Returns the observation of a view, so that a learned policy can play any ``Hand``."""
        return _shared.card_flags((check_type("view", view, View).cards, (view.upcard,)))

    @staticmethod
    def decode(view: View, action: Any) -> Action:
        """Returns the game's action for an action's number."""
        return _ACTIONS[_shared.action_number(action, len(_ACTIONS))]

    @staticmethod
    def action_number(view: View, action: Action | str) -> int:
        """Returns the number of the game's action, or of its text. This reverses ``decode``."""
        return _ACTIONS.index(read_action(action))

    def action_masks(self) -> NDArray[np.int8]:
        """Returns the legal actions, which are both until the hand is over and then neither."""
        return np.full(len(_ACTIONS), self._dealt().player is not None, np.int8)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.int8], dict[str, Any]]:
        """Deals a hand, and returns its observation and an ``info`` with the ``action_mask``.

        The hand is dealt from ``options["deck"]`` if that is given.
        """
        super().reset(seed=None if seed is None else _shared.check_seed(seed))
        self._hand = Hand(self.rules, self.ante, _shared.next_deck(self.np_random, options))
        if self.render_mode == "human":
            self.render()
        return self.encode(self.view()), {"action_mask": self.action_masks()}

    def step(self, action: Any) -> tuple[NDArray[np.int8], float, bool, bool, dict[str, Any]]:
        """Plays a number, or the game's action or its text, and returns Gymnasium's five values.

        Raises ``IllegalActionError`` for an unknown action, or if no hand is in play.
        """
        hand, view = self._dealt(), self.view()
        hand.apply(action if isinstance(action, str) else self.decode(view, action))
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": self.action_masks()}
        return self.encode(view), float(hand.payoffs()[0]), True, False, info

    def render(self) -> Any:
        """Returns or prints the cards in view, or the explanation of a finished hand."""
        view = self.view()
        cards = f"{format_cards(view.cards)} against {view.upcard}"
        return _shared.shown(self._dealt().explain() if view.result else cards, self.render_mode)
