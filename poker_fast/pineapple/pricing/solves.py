"""The price of a decision on the turn or river of a heads-up pot, by a solve of that street.

The solve is the expert's own, which also serves to read the ranges on the next street. But the
player may have done what the expert all but never does, and then no solve has taught the opponent
an answer. In that case the street is solved again, with a few hands made to play as the player did.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from math import isfinite, prod
from typing import NamedTuple

import numpy as np

from poker_fast.pineapple.actions import CHECK, FOLD, Action
from poker_fast.pineapple.advice import RAREST, is_last_bet
from poker_fast.pineapple.expert.player import (
    betting_at,
    expert_ranges,
    read_ranges,
    solve_for,
    solved_so_far,
)
from poker_fast.pineapple.expert.resolving import Resolved, side_of, solve_sides
from poker_fast.pineapple.expert.trees import Line, Tree, fit_to_tree
from poker_fast.pineapple.players import own_masks
from poker_fast.pineapple.pricing.prices import (
    Method,
    Price,
    at_stake,
    best_of,
    is_trained,
    shortfall,
)
from poker_fast.pineapple.reading import Weights, all_hole_cards, indexes_of
from poker_fast.pineapple.solver.locks import FREE
from poker_fast.pineapple.views import View

_RARE = 0.02  # a range that takes an action less often than this has not taught its answer
_TREMBLE = 0.03  # the share of the range that is then made to take it
_TREMBLERS_APART = 17  # one holding in so many trembles. As a prime, it favours no suit
_HEAVY = 0.01  # a holding with a larger share of the range is too important to tremble
_TOLERANCE = 0.03  # of the chips at stake: the most that a hand's own mix may give up
# The error bars of a cost, as shares of the chips at stake. About 19 costs in 20 fall by less than
# this in a far longer solve of a larger tree, or against a looser or a tighter range. A bet makes
# the opponent's range matter more, and a line that either seat seldom takes is the least certain of
# all.
_ERROR, _ERROR_AT_A_BET, _ERROR_ON_A_RARE_LINE = 0.04, 0.1, 0.15
# A turn's solve has one size on the river, which misjudges how a strong hand is best paid off. So
# this share of the hand's value is added to the error.
_RIVER_TO_COME = 0.15


class _ActionFrequency(NamedTuple):
    """How often a seat's whole range takes one action of a line.

    ``frequencies`` has the same figure for every action that was open to the seat there.
    """

    seat: int
    frequency: float
    frequencies: Weights


def _frequencies(
    root: View, seat: int, resolved: Resolved, line: Line
) -> Iterator[_ActionFrequency]:
    """Yields the frequency of each action of a line, narrowing the ranges as it goes."""
    ranges, betting = expert_ranges(root, seat), betting_at(root)
    for at, action in enumerate(line):
        actor, strategy = betting.machine.player, resolved.strategy(line[:at])
        assert actor is not None
        taken = strategy.actions.index(action)
        frequencies = ranges[actor] @ strategy.chances / (ranges[actor].sum() or 1)
        yield _ActionFrequency(actor, float(frequencies[taken]), frequencies)
        ranges[actor] = ranges[actor] * strategy.chances[:, taken]
        betting = betting.after(action)


@lru_cache(maxsize=4)
def _solve_with_trembles(root: View, seat: int, line: Line, share: float, pair: int) -> Resolved:
    """Solves a street in which a ``share`` of the seat's range, of every strength, plays a line.

    Its other hands are free, and join those wherever the opponent's answer would let them gain. The
    hands of the same ranks as ``pair`` are among the free, since one of them stands in for it.
    """
    ranges, own = expert_ranges(root, seat).values(), root.live.index(seat)
    sides = [side_of(root.board, weights, at) for at, weights in enumerate(ranges)]
    weights, ranks = sides[own].holdings.weights, all_hole_cards(2) // 4
    trembles = np.arange(len(weights)) % _TREMBLERS_APART == 1
    trembles &= weights < _HEAVY * weights.sum()
    trembles &= (ranks[sides[own].pairs] != ranks[pair]).any(axis=1)
    weights[trembles] = share * weights.sum() / max(trembles.sum(), 1)
    tree, locks = Tree(betting_at(root), line, committed=False), {}
    for at, action in enumerate(line):
        point, actions = tree.decisions[line[:at]]
        if point.seat == own:
            taken = np.array([[one == action] for one in actions])
            locks[line[:at]] = np.where(trembles, taken, FREE).astype(np.float32)
    return solve_sides(tree, sides, own, locks, share)


def solve_line(root: View, seat: int, actions: list[Action], pair: int) -> tuple[Resolved, Line]:
    """Returns a solve in which the opponent has learnt to answer each of the seat's actions.

    The line that is returned has those actions, and the opponent's, as the solve's tree has them.
    """
    betting = betting_at(root)
    line, off_tree = fit_to_tree(betting, actions)
    resolved = solve_for(root, seat, line)
    taken = enumerate(_frequencies(root, seat, resolved, line))
    own = {at: one.frequency for at, one in taken if one.seat == seat}
    for action in line:
        betting = betting.after(action)
    if betting.machine.player is None:  # the last action needs no answer
        del own[len(line) - 1]
    if not (rare := [at for at, frequency in own.items() if frequency < _RARE]):
        return resolved, line
    end = max(rare + off_tree) + 1
    share = _TREMBLE * prod(own[at] for at in own if at < rare[0])
    return _solve_with_trembles(root, seat, line[:end], share, pair), line


def _mixed_strategy(resolved: Resolved, line: Line, pair: int) -> dict[Action, float]:
    strategy = resolved.strategy(line, np.array([pair]))
    return dict(zip(strategy.actions, strategy.chances[0].tolist(), strict=True))


def solved_price(view: View, played: Action, method: Method) -> Price | None:
    """Returns the price of a legal action, or ``None`` if the opponent's range is unknown."""
    if (so_far := solved_so_far(view)) is None:
        return None
    (root, before), seat = so_far, view.player
    ranges = read_ranges(root, seat)
    assert seat is not None and ranges is not None
    if any(held.rarest < RAREST for other, held in ranges.items() if other != seat):
        return None
    pair = int(indexes_of(np.array(own_masks(view)[:1], np.uint64), 2)[0])
    # No tree has a fold where a check is free, so that is priced in the solve of the check.
    solved = CHECK if played == FOLD and not view.to_call else played
    resolved, line = solve_line(root, seat, [*before, solved], pair)
    *earlier, now = _frequencies(root, seat, resolved, line)
    if any(one.frequency < RAREST for one in earlier if one.seat != seat):
        return None

    values = {FOLD: 0.0} if view.to_call or played == FOLD else {}
    chances = dict.fromkeys(values, 0.0)
    mix, best_values = (
        _mixed_strategy(resolved, line[:-1], pair),
        resolved.best_values(line[:-1], pair),
    )
    for action, value, frequency in zip(mix, best_values, now.frequencies, strict=True):
        if action == line[-1] or is_trained(action, frequency, mix[action]):
            real = solved if action == line[-1] else action  # a tree has only what can be called
            values.setdefault(real, value)
            chances[real] = mix[action]
    if not all(map(isfinite, values.values())):
        return None
    best = best_of(values, chances)
    own_places = [at for at, one in enumerate(earlier) if one.seat == seat]
    if not all(_mixed_strategy(resolved, line[:at], pair)[line[at]] for at in own_places):
        chances = {action: float(action == best) for action in values}  # this hand never gets here
    stake, lost = at_stake(view, played, best), shortfall(values, chances)
    if lost > _TOLERANCE * stake:
        return None  # the mix guards against other hands than those that the values are of
    rarest = min([held.rarest for held in ranges.values()] + [one.frequency for one in earlier])
    if rarest < _RARE:
        error = _ERROR_ON_A_RARE_LINE * stake
    elif view.to_call or (played.kind == "raise" and now.frequency < _RARE):
        error = _ERROR_AT_A_BET * stake
    else:
        error = _ERROR * stake
    if method == "turn" and not is_last_bet(view):
        error += _RIVER_TO_COME * max(values[best], 0)
    return Price(
        values=values,
        chances=chances,
        played=played,
        best=best,
        cost=values[best] - values[played],
        error=error + lost,
        method=method,
    )
