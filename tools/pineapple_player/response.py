"""Responses to a player whose strategy is known: a local best response, and the exact one.

Both are players, who choose from the public state and their own cards. So what either wins is a
lower bound on what the opponent can be made to lose.
"""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from math import inf
from operator import add

import numpy as np

from poker_fast.pineapple import Action, View
from poker_fast.pineapple.actions import CALL, CHECK, FOLD
from poker_fast.pineapple.expert.trees import raises_so_far
from poker_fast.pineapple.streets import PREFLOP
from tools.pineapple_player.margins import compatibility, exact_margins, sampled_margins
from tools.pineapple_player.states import Choice, Floats, Hands, Player, State

Sizes = Sequence[Sequence[float]]
"""Shares of the pot for a street's bet, for its first raise, and so on. Each is brought within
what the rules allow, so 0 is the least and ``inf`` is all-in."""

SIZES: Sizes = (
    (0, 0.33, 0.5, 0.67, 0.9, 1.2, 1.6, 2.2, 5, inf),
    (0, 0.67, 1.5, inf),
    (0.67,),
    (inf,),
)


def options(view: View, sizes: Sizes) -> tuple[Action, ...]:
    """Returns a check, or a call and a fold, and then a raise of each size that is allowed."""
    simple = (CALL, FOLD) if view.to_call else (CHECK,)
    raises = raises_so_far(view)
    if not view.raise_range or raises >= len(sizes):
        return simple
    (least, most), level, pot = view.raise_range, max(view.bets), view.pot + view.to_call
    totals = {int(min(max(level + size * pot + 0.5, least), most)) for size in sizes[raises]}
    return (*simple, *[Action("raise", total) for total in sorted(totals)])


class LocalResponse(Player):
    """A local best response (Lisý and Bowling, 2017), which checks and calls before ``first``.

    It follows the opponent's exact range by Bayes' rule, and takes the action that wins most if the
    hand is checked down after the opponent's reply. If that reply is a bet or a raise, it counts on
    the better of a call and a fold. Its equities are exact from the flop on.
    """

    def __init__(self, opponent: Player, first: int = PREFLOP, sizes: Sizes = SIZES) -> None:
        super().__init__()
        self._opponent, self._first, self._sizes = opponent, first, sizes

    def compute(self, state: State, hands: Hands) -> Choice:
        if state.view.street < self._first:
            return Choice(options(state.view, ())[:1], np.ones((len(hands), 1), np.float32))
        actions, action_values = self.action_values(state, hands)
        return Choice(actions, np.eye(len(actions), dtype=np.float32)[action_values.argmax(axis=1)])

    def action_values(self, state: State, hands: Hands) -> tuple[tuple[Action, ...], Floats]:
        """Returns its actions, and by hand and action the net chips that it counts on."""
        actions = options(state.view, self._sizes)
        reach = self._opponent.reach(state, 1 - (state.view.player or 0))
        held = np.flatnonzero(reach)
        # Each outcome is an action, the state after the reply, and the range that so replies.
        outcomes: list[tuple[int, State, Floats]] = []
        for at, action in enumerate(actions):
            after = state.after(action)
            if after.is_over or after.cards_due:
                outcomes.append((at, after, reach[held]))
                continue
            replies, chances = self._opponent.full_strategy(after)
            for reply, reaches in zip(replies, chances[held].T * reach[held], strict=True):
                if reaches.any():
                    outcomes.append((at, after.after(reply), reaches))

        if state.board:
            margins = exact_margins(state.board, held, hands)
        else:
            margins = sampled_margins((), held, hands, runouts=8, seed=0, parts=64)
        ranges = np.array([reaches for _, _, reaches in outcomes])
        masses, edges = ranges @ compatibility(held, hands), ranges @ margins
        action_values, whole = np.zeros((2, len(actions), len(hands)), np.float32)
        for (at, end, _), mass, edge in zip(outcomes, masses, edges, strict=True):
            whole[at] += mass
            if end.actions[-1] == FOLD:
                action_values[at] += end.matched * (-mass if actions[at] == FOLD else mass)
            elif end.level > end.matched:
                action_values[at] += np.maximum(end.level * edge, -end.matched * mass)
            else:
                action_values[at] += end.level * edge
        return actions, np.asarray(action_values / np.where(whole > 0, whole, 1), np.float32).T


DecisionRule = Callable[[State, Callable[[Action], Floats]], Floats]
"""How a seat decides. It gets the state and a way to the hands' values after any action, and
returns their values before it."""


class River:
    """The exact values of some hands from a river state, against the opponent's whole range."""

    def __init__(self, state: State, seat: int, hands: Hands, opponent: Player) -> None:
        self._state, self._seat, self._hands, self._opponent = state, seat, hands, opponent
        reach = opponent.reach(state, 1 - seat)
        self._held = np.flatnonzero(reach)
        self._reach = reach[self._held]
        self._margins = exact_margins(state.board, self._held, hands)
        self._compatibility = compatibility(self._held, hands)
        self.masses: Floats = self._reach @ self._compatibility
        """By hand, the weight of the opponent's hands that it can meet."""

    def played_by(self, player: Player) -> Floats:
        """Returns each hand's net chips if this player plays it."""

        def follow(state: State, value: Callable[[Action], Floats]) -> Floats:
            actions, chances = player.choice(state, self._hands)
            taken = zip(actions, chances.T, strict=True)
            parts: list[Floats] = [share * value(action) for action, share in taken if share.any()]
            return reduce(add, parts)

        return self._value(follow, self._state, self._reach) / self.masses

    def best_response(self, sizes: Sizes, also: Player | None = None) -> Floats:
        """Returns the most that each hand can net with these sizes, and those of ``also``.

        After a bet and a raise it has only the two largest of those, which are all that ``expert``
        has. The tree of ``auto`` would have thousands of states.
        """

        def best(state: State, value: Callable[[Action], Floats]) -> Floats:
            more = also.choice(state, self._hands[:1]).actions if also else ()
            more = more[-2:] if raises_so_far(state.view) > 1 else more
            return reduce(np.maximum, map(value, dict.fromkeys(options(state.view, sizes) + more)))

        return self._value(best, self._state, self._reach) / self.masses

    def _value(self, rule: DecisionRule, state: State, reach: Floats) -> Floats:
        """Returns the counterfactual values: net chips, weighted by the opponent's reach."""
        after = partial(self._value_after, rule, state)
        if state.view.player == self._seat:
            return rule(state, partial(after, reach))
        replies, chances = self._opponent.full_strategy(state)
        ranges = zip(chances[self._held].T * reach, replies, strict=True)
        return reduce(add, [after(reaches, reply) for reaches, reply in ranges if reaches.any()])

    def _value_after(
        self, rule: DecisionRule, state: State, reach: Floats, action: Action
    ) -> Floats:
        after = state.after(action)
        if action == FOLD:
            won = -after.matched if state.view.player == self._seat else after.matched
            return won * (reach @ self._compatibility)
        if after.is_over:
            return after.matched * (reach @ self._margins)
        return self._value(rule, after, reach)
