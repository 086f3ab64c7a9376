"""The price of one decision, and what the two ways of finding it share."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import fsum
from typing import Literal, TypeAlias

from poker_fast.errors import IllegalActionError
from poker_fast.pineapple.actions import ALL_IN, CALL, Action, read_action
from poker_fast.pineapple.advice import RAREST
from poker_fast.pineapple.views import View

Method: TypeAlias = Literal["chart", "turn", "river"]


@dataclass(frozen=True, kw_only=True)
class Price:
    """What the actions of one decision were worth to the hand that was held, in chips."""

    values: Mapping[Action, float] = field(hash=False)
    """The value of each action: the chips won from here on, less those put in. A fold is 0."""
    chances: Mapping[Action, float] = field(hash=False)
    """How often the chart or the solve takes each of those actions with this hand."""
    played: Action
    """The action that was priced, as ``values`` has it: an all-in is a call or a raise."""
    best: Action
    """The action that is worth most."""
    cost: float
    """How much less ``played`` is worth than ``best``."""
    error: float
    """How far the cost may be out. A cost within it is no mistake."""
    method: Method
    """Whether it comes from a chart, or from a solve of the turn or of the river."""


def legal_action(view: View, given: Action | str) -> Action:
    """Returns an action with an all-in spelt out, or raises ``IllegalActionError``."""
    action = read_action(given)
    if action not in (legal := view.legal_actions()):
        raise IllegalActionError(f"{action} cannot be played here: {repr(legal)[1:-1]}")
    if action != ALL_IN:
        return action
    return CALL if view.raise_range is None else Action("raise", view.raise_range[1])


def most_called(view: View) -> int:
    """Returns the most that the seat to act can bet on this street and have called."""
    totals = {seat: view.bets[seat] + view.stacks[seat] for seat in view.live}
    assert view.player is not None
    return min(totals.pop(view.player), max(totals.values()))


def at_stake(view: View, *actions: Action) -> int:
    """Returns the pot, with the most that any of these actions adds to it, and at least a call."""
    assert view.player is not None
    total = min(max(action.amount for action in actions), most_called(view))
    return view.pot + max(total - view.bets[view.player], view.to_call)


def is_trained(action: Action, frequency: float, chance: float) -> bool:
    """Returns whether an action's value can be trusted.

    ``frequency`` is how often the whole range takes the action, and ``chance`` how often this hand
    does. An opponent has hardly learnt to answer a raise that nobody makes, so such a raise may
    seem better than it is.
    """
    return action.kind != "raise" or frequency >= RAREST or chance > 0


def shortfall(values: Mapping[Action, float], chances: Mapping[Action, float]) -> float:
    """Returns how much less a mix is worth than its best action. An exact solution's is 0."""
    most = max(values.values())
    return fsum(chance * (most - values[action]) for action, chance in chances.items())


def best_of(values: Mapping[Action, float], chances: Mapping[Action, float]) -> Action:
    """Returns the action that is worth most. Of equal actions it returns the likeliest."""
    return max(values, key=lambda action: (values[action], chances[action]))
