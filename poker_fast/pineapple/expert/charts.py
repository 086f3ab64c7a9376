"""Looks up a real decision before the flop in the charts."""

from __future__ import annotations

import numpy as np

from poker_fast.pineapple.players import Strategy
from poker_fast.pineapple.preflop.lookup import find_line, least_value
from poker_fast.pineapple.reading import Masks, all_hole_cards, indexes_of
from poker_fast.pineapple.views import View


def chart_strategy(view: View, held: Masks) -> Strategy | None:
    """Returns the strategy for these hands, or ``None`` if no chart applies.

    A hand that the chart would not have brought here takes the action that is worth most.
    """
    if view.board or (found := find_line(view)) is None:
        return None
    here, size = found.chart.public_state(found.line), view.rules.hole_cards
    assert here.betting_node.seat is not None
    classes = found.chart.classes.table[tuple(all_hole_cards(size)[indexes_of(held, size)].T)]
    chances, values = here.decision.strategy.T[classes], here.decision.values.T[classes]
    is_unreached = (here.reach()[here.betting_node.seat][classes] == 0) & ~np.isnan(values).any(
        axis=1
    )
    chances[is_unreached] = np.eye(len(here.moves))[values[is_unreached].argmax(axis=1)]
    # Short stacks can make one real action of several of the chart's.
    real_actions = [found.actions[name] for name in here.moves]
    actions = sorted(set(real_actions), key=lambda action: (action.kind != "fold", action.amount))
    merged = np.zeros((len(held), len(actions)), np.float32)
    for action, column in zip(real_actions, chances.T, strict=True):
        merged[:, actions.index(action)] += column
    firsts = [real_actions.index(action) for action in actions]
    values, errors = (
        (found.big_blind * in_blinds[:, firsts]).astype(np.float32)
        for in_blinds in (values, here.errors.T[classes])
    )
    values = np.maximum(values, np.array([least_value(view, one) for one in actions], np.float32))
    return Strategy(tuple(actions), merged, "chart", values, errors)
