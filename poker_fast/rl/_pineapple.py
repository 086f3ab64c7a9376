"""Crazy Pineapple for PettingZoo."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from poker_fast.pineapple import Action, Rules, View
from poker_fast.rl import _shared
from poker_fast.rl._opponents import OpponentsLike
from poker_fast.rl._packing._pineapple import RAISE_SIZES
from poker_fast.rl._plain._pineapple import PineappleTable
from poker_fast.rl._table import TableEnv


class PineappleEnv(TableEnv[Action, View]):
    """A PettingZoo (AEC) environment for Crazy Pineapple and hold'em.

    An episode is one hand, ``player_i`` sits in seat i, and the reward is the net chips. Action 0
    folds, 1 checks or calls, and 2 + c discards card c. Action 54 is the least raise and 55 the
    most, and those after them raise by each of ``raise_sizes``.

    Args:
        rules: The rules, or ``None`` for the default ones.
        players: The number of players, which is six unless a list of stacks gives it.
        stacks: One stack for all the players, or one for each. The default is 100 big blinds.
        raise_sizes: The raises that get a number, as shares of the pot after the call.
        opponent: A name such as ``"auto"``, a function of a view, or a list with one for each
            other seat. With it, the only agent is ``learner_0``.
        seat: The learner's seat among opponents. Without it, one is drawn for each episode.
        render_mode: ``"ansi"`` to have ``render`` return text, or ``"human"`` to print it.

    Raises:
        PokerError: An argument is out of range, or the opponent's name is unknown.

    Example:
        >>> from poker_fast import rl
        >>> env = rl.PineappleEnv(players=2)
        >>> env.reset(seed=1)
        >>> env.step(0)  # the button folds its small blind
        >>> env.rewards
        {'player_0': 1.0, 'player_1': -1.0}
    """

    metadata = {  # noqa: RUF012
        "name": "crazy_pineapple_v0",
        "render_modes": [*_shared.RENDER_MODES],
        "is_parallelizable": False,
    }
    """The render modes, and the other facts that Gymnasium and PettingZoo ask for."""

    rules: Rules

    def __init__(
        self,
        rules: Rules | None = None,
        players: int | None = None,
        stacks: int | Iterable[int] | None = None,
        *,
        raise_sizes: Iterable[float] = RAISE_SIZES,
        opponent: OpponentsLike | None = None,
        seat: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        table = PineappleTable(rules, players, stacks, raise_sizes)
        self.stacks = table.stacks
        super().__init__(table, opponent, seat, render_mode)

    @staticmethod
    def _table_of_old_pickle(state: dict[str, Any]) -> PineappleTable:
        table = PineappleTable(state["rules"], None, state["stacks"], ())
        vars(table).update(
            _hand=state.pop("_hand"), _sizes=state.pop("_sizes"), actions=state.pop("_actions")
        )
        return table
