"""Matches with the luck taken out: deals are duplicated, and the board's luck is subtracted."""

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
    """Returns a player who bets this share of the pot if nobody has bet, and otherwise folds."""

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
    """Returns the hero's win rate in big blinds per 100 hands, and its 95% margin of error."""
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
