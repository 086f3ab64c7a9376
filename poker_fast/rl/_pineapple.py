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
    """An episode is one hand, ``player_i`` sits in seat i, and the reward is the net chips.

    Action 0 folds, 1 checks or calls, and 2 + c discards card c. 54 is the least raise and 55 the
    most; those after it raise by each of ``raise_sizes``, which are shares of the pot.

    With an ``opponent``, such as ``"auto"`` or a function of a view, the only agent is
    ``learner_0``. Its ``seat`` is drawn for each episode, unless it is given.
    """

    metadata = {  # noqa: RUF012
        "name": "crazy_pineapple_v0",
        "render_modes": [*_shared.RENDER_MODES],
        "is_parallelizable": False,
    }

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
