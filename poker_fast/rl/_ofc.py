"""Pineapple OFC for PettingZoo."""

from __future__ import annotations

from typing import Any

from poker_fast.ofc import Action, Rules, View
from poker_fast.rl import _shared
from poker_fast.rl._opponents import OpponentsLike
from poker_fast.rl._plain._ofc import OfcTable
from poker_fast.rl._table import TableEnv


class OfcEnv(TableEnv[Action, View]):
    """A PettingZoo (AEC) environment for Pineapple OFC.

    An episode is a hand and the Fantasyland hands that follow. Each hand pays its points as it
    ends, less any rake.

    The cards in hand are counted from the highest, and the rows from 0 (top) to 2. Actions 0 to 242
    give the rows of the opening five cards as digits in base 3. Action 243 + 9d + 3a + b discards
    card d of three, and puts the others in rows a and b. Actions 270 to 279 are the solver's best
    settings of Fantasyland.

    Args:
        rules: The rules, or ``None`` for the default ones.
        players: The number of players.
        opponent: A name such as ``"quick"``, a function of a view, or a list with one for each
            other seat. With it, the only agent is ``learner_0``.
        seat: The learner's seat among opponents. Without it, one is drawn for each episode.
        render_mode: ``"ansi"`` to have ``render`` return text, or ``"human"`` to print it.

    Raises:
        PokerError: An argument is out of range, or the opponent's name is unknown.

    Example:
        >>> from poker_fast import ofc, rl
        >>> env = rl.OfcEnv()
        >>> env.reset(seed=1)
        >>> env.step(ofc.quick_action(env.view(env.agent_selection)))
        >>> env.agent_selection
        'player_1'
    """

    metadata = {  # noqa: RUF012
        "name": "pineapple_ofc_v0",
        "render_modes": [*_shared.RENDER_MODES],
        "is_parallelizable": False,
    }
    """The render modes, and the other facts that Gymnasium and PettingZoo ask for."""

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
