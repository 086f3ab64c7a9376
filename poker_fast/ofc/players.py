"""The automatic players."""

from __future__ import annotations

from typing import Literal

from poker_fast._binding import ofc_advise as binding
from poker_fast._support.checks import seed_or_fresh
from poker_fast.ofc.adviser import check_budget, is_exact, start_race
from poker_fast.ofc.adviser_position import Position
from poker_fast.ofc.adviser_race import Budget
from poker_fast.ofc.adviser_worth import WorthLike
from poker_fast.ofc.boards import Action
from poker_fast.ofc.views import View


def auto_action(
    view: View,
    seed: int | None = None,
    *,
    samples: int | Literal["auto"] = "auto",
    fantasyland_value: WorthLike = None,
) -> Action:
    """Returns the action that ``advise`` would rank first with these arguments.

    It is often faster, because it stops sampling once the best move cannot change. A view whose
    seat is not to act raises ``IllegalActionError``.
    """
    position, budget = Position(view, fantasyland_value), check_budget(samples, None)
    race = start_race(position, seed_or_fresh(seed))
    race.run(Budget(1) if is_exact(position) else budget, choice_only=True)
    return position.action(race.moves[race.ranking()[0]])


def quick_action(view: View, *, fantasyland_value: WorthLike = None) -> Action:
    """Returns the quick player's action, which rates each move once and samples nothing.

    It is a little weaker than ``auto_action``, takes microseconds, and always plays the same way. A
    view whose seat is not to act raises ``IllegalActionError``.
    """
    position = Position(view, fantasyland_value)
    if position.dealt:
        return position.settings(1)[0].action
    return position.action(binding.best_option(position.objective, position.packed)[0])
