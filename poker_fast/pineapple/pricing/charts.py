"""The price of a decision before the flop, by the nearest line of a chart."""

from __future__ import annotations

from collections.abc import Iterator
from math import hypot, isfinite, log

from poker_fast.pineapple.actions import FOLD, Action
from poker_fast.pineapple.advice import RAREST
from poker_fast.pineapple.preflop.lookup import MAX_MISMATCH, ChartLine, find_line, least_value
from poker_fast.pineapple.pricing.prices import (
    Price,
    at_stake,
    best_of,
    is_trained,
    most_called,
    shortfall,
)
from poker_fast.pineapple.views import View

_STANDARD_ERRORS = 2
# These are shares of the chips at stake. The first is for the chart's buckets and few sizes, and
# for opponents whose ranges are not quite its own. The second is for each unit of mismatch, and
# covers 19 in 20 of the differences between the charts at 10 and 20 big blinds.
_ABSTRACTION, _MISMATCH = 0.04, 0.2
_UNTRAINED = 0.1  # is added for a raise that the chart's own players hardly ever make


def _opponents_frequencies(view: View, found: ChartLine) -> Iterator[float]:
    """Yields how often the chart's range takes each action that a live opponent has taken."""
    opponents = {found.seats[seat] for seat in view.live if seat != view.player}
    here = found.chart.public_state()
    for name in filter(None, found.line.split(", ")):
        if here.betting_node.seat in opponents:
            yield here.decision.frequencies[list(here.moves).index(name)]
        here = here.then(name)


def _nearest(view: View, found: ChartLine, played: Action) -> tuple[Action, float] | None:
    """Returns the chart's action that stands for a real one, and the mismatch of their sizes."""
    if played.kind != "raise":
        return (played, 0.0) if played in found.actions.values() else None
    most = most_called(view)
    distances = {
        action: abs(log(min(played.amount, most) / min(action.amount, most)))
        for action in found.actions.values()
        if action.kind == "raise"
    }
    near = [(action, size) for action, size in distances.items() if size <= MAX_MISMATCH]
    return min(near, key=lambda item: item[1], default=None)


def _rake(view: View, chips: int) -> float:
    """Returns one player's half of the rake on so many matched chips, which the charts ignore."""
    if (rake := view.rules.rake) is None:
        return 0.0
    taken, cap = 2 * chips * float(rake.percent) / 100, rake._cap_for(len(view.stacks))
    return (taken if cap is None else min(taken, cap)) / 2


def chart_price(view: View, played: Action) -> Price | None:
    """Returns the price of a legal action, or ``None`` if no chart can judge it."""
    if (found := find_line(view)) is None or (nearest := _nearest(view, found, played)) is None:
        return None
    if any(frequency < RAREST for frequency in _opponents_frequencies(view, found)):
        return None
    here, hand = found.chart.public_state(found.line), found.chart.classes.index(view.cards)
    sheet, (charted, distance) = here.decision, nearest
    values: dict[Action, float] = {}
    chances: dict[Action, float] = {}
    errors: dict[Action, float] = {}
    is_untrained = True
    for at, name in enumerate(here.moves):
        action = played if found.actions[name] == charted else found.actions[name]
        chance, value = float(sheet.strategy[at, hand]), float(sheet.values[at, hand])
        if not isfinite(value):
            return None
        if is_trained(action, sheet.frequencies[at], chance):
            is_untrained &= action != played
        elif action != played:
            continue
        # With short stacks, several of the chart's actions can come to the same real one. The first
        # of them is the nearest.
        chances[action] = chances.get(action, 0.0) + chance
        chips = found.big_blind * value
        values.setdefault(action, 0.0 if action == FOLD else max(chips, least_value(view, action)))
        errors.setdefault(action, found.big_blind * float(here.errors[at, hand]))
    best = best_of(values, chances)
    assert here.betting_node.seat is not None
    if not here.reach()[here.betting_node.seat][hand]:  # the chart never brings this hand here
        chances = {action: float(action == best) for action in values}
    stake = at_stake(view, played, best)
    share = _ABSTRACTION + _MISMATCH * max(found.mismatch, distance) + _UNTRAINED * is_untrained
    sampling = _STANDARD_ERRORS * hypot(errors[played], errors[best])
    return Price(
        values=values,
        chances=chances,
        played=played,
        best=best,
        cost=values[best] - values[played],
        error=max(sampling, shortfall(values, chances)) + share * stake + _rake(view, stake),
        method="chart",
    )
