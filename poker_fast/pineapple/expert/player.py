"""The expert's strategy for every hand, and the ranges that it reads.

Both depend on the public state alone. So caching them changes no answer, and one solve serves every
hand and every later decision of its street.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from poker_fast._binding.player import MOVES
from poker_fast._support.checks import seed_or_fresh
from poker_fast.pineapple.actions import FOLD, Action
from poker_fast.pineapple.expert.charts import chart_strategy
from poker_fast.pineapple.expert.replay import Step, replay
from poker_fast.pineapple.expert.resolving import Resolved, resolve
from poker_fast.pineapple.expert.trees import Betting, Line, Tree, fit_to_tree, raises_so_far
from poker_fast.pineapple.players import (
    Strategy,
    auto_action,
    auto_strategy,
    is_to_bet,
    own_masks,
    own_turn,
    public_state_of,
)
from poker_fast.pineapple.reading import (
    Masks,
    Range,
    Weights,
    hand_classes_at,
    indexes_of,
    is_clear_of,
    kept_cards,
    likelihoods,
)
from poker_fast.pineapple.streets import RIVER, TURN
from poker_fast.pineapple.views import View

_MOST_RAISES = 5  # on a street that is solved; each may cost a solve, so this bounds the time
# After each action, this share of the earlier range is mixed back in, so that no hand is ever ruled
# out. The expert's own range gets a little too, because a player who asks for advice may have done
# what the expert never does.
_OPPONENT_NOISE, _OWN_NOISE = 0.04, 1e-5
# An opponent is taken to play as the network does for this share of the time. So a bet that a chart
# or a solve hardly ever makes is read as the network would mean it.
_NETWORK_SHARE = 0.15


def is_solved(view: View) -> bool:
    """Returns whether the expert plays this decision by solving its street."""
    rules = view.rules
    if view.street < TURN or len(view.live) > 2 or rules.high_low or rules.discard == "showdown":
        return False
    return raises_so_far(view) <= _MOST_RAISES


@lru_cache(maxsize=256)
def _network_strategy(view: View) -> Strategy:
    """Returns the network's strategy for each class of hand."""
    holes = hand_classes_at(view).holes
    clear = is_clear_of(holes, view.board)
    strategy = auto_strategy(view, holes[clear])
    chances = np.zeros((len(holes), len(strategy.actions)), np.float32)
    chances[clear] = strategy.chances
    return strategy._replace(chances=chances)


@lru_cache(maxsize=32)
def betting_at(root: View) -> Betting:
    """Returns the state of the betting at a spectator's view, which ``replay`` must accept."""
    replayed = replay(root)
    assert replayed is not None
    return Betting(root, replayed.machine(), raises_so_far(root))


def _solve(root: View, seat: int, line: Line) -> Resolved:
    """Solves a street from ``root``, with the bets of a line in the tree.

    What the seat did earlier in the line is locked, so its range is the one that it really has.
    The opponent is free from the root on, and so may have come here with any hand that gains by it.
    """
    start, locks = betting_at(root), {}
    betting = start
    for at, action in enumerate(line[:-1]):
        if betting.machine.player == seat:
            made = solve_for(root, seat, line[: at + 1]).strategy(line[:at])
            chances = made.chances * np.float32(1 - _OWN_NOISE)
            chances[:, made.actions.index(action)] += np.float32(_OWN_NOISE)
            locks[line[:at]] = chances
        betting = betting.after(action)
    ranges = list(expert_ranges(root, seat).values())
    return resolve(Tree(start, line, committed=() in locks), ranges, root.live.index(seat), locks)


# Each street has a cache of its own, or the many rivers that follow a turn would push it out.
_SOLVES = {street: lru_cache(maxsize=32)(_solve) for street in (TURN, RIVER)}


def solve_for(root: View, seat: int, actions: Sequence[Action]) -> Resolved:
    """Returns the first solve whose tree has these actions, and so the decision after them."""
    line, off_tree = fit_to_tree(betting_at(root), actions)
    return _SOLVES[root.street](root, seat, line[: off_tree[-1] + 1] if off_tree else ())


def _expert_likelihoods(steps: Sequence[Step], seat: int, solved: bool) -> Iterator[Weights | None]:
    """Yields, for each step of one street, how likely each class of hand was to take it.

    The chances come from a solve or a chart. They are ``None`` where the network would have chosen.
    """
    if solved:
        root = steps[0].view
        line, _ = fit_to_tree(betting_at(root), [action for _, action in steps])
        resolved = solve_for(root, seat, line)
        for at, (view, _) in enumerate(steps):
            yield likelihoods(view, resolved.strategy(line[:at]), line[at], exact=True)
        return
    for view, action in steps:
        charted = chart_strategy(view, hand_classes_at(view).holes)
        yield charted and likelihoods(view, charted, action, exact=view.player == seat)


def _updated_range(held: Range, step: Step, chances: Weights | None, is_trusted: bool) -> Range:
    """Returns a range after its seat's step, by Bayes' rule.

    A trusted seat is taken to follow ``chances``. Any other may be playing as the network does.
    """
    view, action = step
    if chances is None or not is_trusted:
        of_network = likelihoods(view, _network_strategy(view), action, exact=is_trusted)
        if chances is None:
            chances = of_network
        else:
            chances = (1 - _NETWORK_SHARE) * chances + _NETWORK_SHARE * of_network
    noise = _OWN_NOISE if is_trusted else _OPPONENT_NOISE
    return held.after(chances[hand_classes_at(view).of_hand], noise)


@lru_cache(maxsize=32)
def read_ranges(view: View, seat: int) -> dict[int, Range] | None:
    """Returns the range of each live seat, as the expert in ``seat`` reads it at a decision.

    Returns ``None`` if the betting cannot be played again. While a street is being solved, the
    ranges are the solve's own, so that they agree with its values.
    """
    if (replayed := replay(view)) is None:
        return None
    rules = view.rules
    ranges = dict.fromkeys(view.live, Range.of_any_hand(rules))
    live_steps = [step for step in replayed.steps if step.view.player in ranges]
    for (street, solved), group in groupby(
        live_steps, lambda step: (step.view.street, is_solved(step.view))
    ):
        steps = list(group)
        ranges = {one: held.without(rules, steps[0].view.board) for one, held in ranges.items()}
        is_being_solved = solved and street == view.street and is_solved(view)
        for step, chances in zip(steps, _expert_likelihoods(steps, seat, solved), strict=True):
            actor = step.view.player
            assert actor is not None
            is_trusted = is_being_solved or actor == seat
            ranges[actor] = _updated_range(ranges[actor], step, chances, is_trusted)
    return {one: held.without(rules, view.board) for one, held in ranges.items()}


def expert_ranges(view: View, seat: int) -> dict[int, Weights]:
    """Returns ``read_ranges`` by kept pair, from the flop on, in the order of ``all_holes(2)``."""
    ranges, classes = read_ranges(view, seat) or {}, hand_classes_at(view)
    return {one: held.by_class(classes) for one, held in ranges.items()}


def solved_so_far(view: View) -> tuple[View, list[Action]] | None:
    """Returns the view at which a decision's solve starts, and the actions since, if it has one."""
    if not is_solved(view) or (replayed := replay(view)) is None:
        return None
    steps = [
        one for one in replayed.steps if one.view.street == view.street and is_solved(one.view)
    ]
    return steps[0].view if steps else replayed.now, [action for _, action in steps]


def _solved_strategy(view: View, held: Masks) -> Strategy | None:
    """Returns the solved strategy of these hands, or ``None`` if the decision is not solved."""
    if (so_far := solved_so_far(view)) is None:
        return None
    assert view.player is not None
    root, actions = so_far
    line, _ = fit_to_tree(betting_at(root), actions)
    pairs = indexes_of(kept_cards(view.rules, view.board[:3], held), 2)
    return solve_for(root, view.player, line).strategy(line, pairs)


def _with_safe_calls(view: View, strategy: Strategy, held: Masks, thrown: Masks) -> Strategy:
    """Returns the strategy with a call in place of each fold of a hand that cannot lose."""
    if strategy.actions[0] != FOLD:
        return strategy
    chances: NDArray[np.float32] = strategy.chances.copy()
    safe = np.flatnonzero(chances[:, 0])
    safe = safe[public_state_of(view).safe_calls(held[safe], thrown[safe])]
    chances[safe, 1] += chances[safe, 0]
    chances[safe, 0] = 0
    return strategy._replace(chances=chances)


def expert_strategy(view: View, held: Masks, thrown: Masks | None = None) -> Strategy:
    """Returns how ``expert_action`` would bet each of many hands. See ``auto_strategy``."""
    thrown = np.zeros_like(held) if thrown is None else thrown
    if strategy := _solved_strategy(view, held):
        return _with_safe_calls(view, strategy, held, thrown)
    return chart_strategy(view, held) or auto_strategy(view, held, thrown)


def own_strategy(view: View) -> Strategy:
    """Returns ``expert_strategy`` for the one hand of the view's seat, which is to bet."""
    held, thrown = np.array(own_masks(view), np.uint64)[:, None]
    return expert_strategy(view, held, thrown)


def expert_action(view: View, seed: int | None = None) -> Action:
    """Returns the strongest automatic player's action for the seat to act, under any rules.

    The expert plays by the charts before the flop where they apply. It solves the turn and the
    river of a heads-up pot, with the bets that were really made, which takes a fraction of a
    second. Everywhere else it plays as ``auto_action`` does.

    Args:
        view: The view of the seat to act.
        seed: The same view and seed give the same action. With no seed, the draw comes from the
            operating system.

    Raises:
        IllegalActionError: The view's seat is not the one to act.
    """
    own_turn(view)
    seed = seed_or_fresh(seed)
    if not is_to_bet(view) or (strategy := own_strategy(view)).source == "network":
        return auto_action(view, seed)
    chances = strategy.chances[0].tolist()
    padded = chances + [0.0] * (MOVES - len(chances))
    return strategy.actions[public_state_of(view).draw(own_masks(view)[0], padded, seed)]
