"""Matches with the luck taken out: each deal from every seat, less what the board gave or took."""

from collections.abc import Callable

import poker_fast as pf
from poker_fast.pineapple import Action, Rules, View
from poker_fast.simulation import call_down

Player = str | Callable[[View], Action]


def shoves(view: View) -> Action:
    return Action("raise", view.raise_range[1]) if view.raise_range else call_down(view)


def raises_the_least(view: View) -> Action:
    return Action("raise", view.raise_range[0]) if view.raise_range else call_down(view)


def stabs(size: float) -> Player:
    """Bets this share of the pot whenever nobody has bet or raised, and folds if somebody has."""

    def play(view: View) -> Action:
        if any(e.kind in ("bet", "raise") and e.street == view.street for e in view.history):
            return view.default_action()
        if not view.raise_range:
            return call_down(view)
        least, most = view.raise_range
        total = max(view.bets) + round(size * (view.pot + view.to_call))
        return Action("raise", min(max(total, least), most))

    return play


def duel(
    hero: Player, others: Player, rules: Rules, *, seats: int, depth: int, deals: int, seed: int
) -> tuple[float, float]:
    """What one seat wins in big blinds a hundred hands, and the half-width of its 95% interval."""
    rate = pf.simulate(
        rules,
        deals * seats,
        seed,
        strategy=[hero, *[others] * (seats - 1)],
        stacks=depth * rules.big_blind,
        duplicate=True,
        adjusted=True,
    ).adjusted
    assert rate is not None
    return rate.bb_per_100[0], rate.margin[0]
