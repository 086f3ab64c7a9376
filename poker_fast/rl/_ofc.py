"""Pineapple OFC for PettingZoo."""

from __future__ import annotations

from typing import Any

from poker_fast.ofc import Action, Rules, View
from poker_fast.rl import _shared
from poker_fast.rl._opponents import OpponentsLike
from poker_fast.rl._plain._ofc import OfcTable
from poker_fast.rl._table import TableEnv


class OfcEnv(TableEnv[Action, View]):
    """An episode is a hand and the Fantasyland hands that follow. Each pays its points as it ends,
    less any rake.

    With the cards in hand sorted from the highest, and the rows 0 (top) to 2: actions 0 to 242 give
    the opening five cards' rows as digits in base 3. 243 + 9d + 3a + b discards card d of three,
    and puts the others in rows a and b. 270 to 279 are the solver's best settings of Fantasyland.

    With an ``opponent``, such as ``"quick"`` or a function of a view, the only agent is
    ``learner_0``. Its ``seat`` is drawn for each episode, unless it is given.
    """

    metadata = {  # noqa: RUF012
        "name": "pineapple_ofc_v0",
        "render_modes": [*_shared.RENDER_MODES],
        "is_parallelizable": False,
    }

    rules: Rules

    def __init__(
        self,
        rules: Rules | None = None,
        players: int = 2,
        *,
        opponent: OpponentsLike | None = None,
        seat: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(OfcTable(rules, players), opponent, seat, render_mode)

    @staticmethod
    def _table_of_old_pickle(state: dict[str, Any]) -> OfcTable:
        table = OfcTable(state["rules"], len(state["possible_agents"]))
        if "_match" in state:
            match, hand = state.pop("_match"), state.pop("_hand")
            vars(table).update(_match=match, _finished=hand, _seats=state.pop("_seats"))
        return table
