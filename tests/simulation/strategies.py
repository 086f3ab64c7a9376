"""Functions that play as the built-in players do. They are in a module so that they pickle."""

import poker_fast as pf
from poker_fast import caribbean, ofc
from poker_fast.simulation import call_down


def advised(view):
    return caribbean.advise(view.cards, view.upcard, view.rules, view.ante).action


def pair_or_better(view):
    return pf.evaluate(view.cards).category >= pf.Category.PAIR


def caller(view):
    return call_down(view)


def tight(view):
    weak = view.street == 0 and view.to_call and max(view.cards).rank < 11
    return "fold" if weak else call_down(view)


def quick(view):
    return ofc.quick_action(view)


def figures(result):
    """A result without the names of its strategies."""
    return result.to_dict() | {"strategies": None}
