"""One decision as arrays by class, and how well a simpler strategy follows it.

``grid`` and ``summary`` each simplify a ``Decision``, and each reports its ``Fit``.
"""

from __future__ import annotations

from dataclasses import dataclass
from math import isclose
from typing import Self

import numpy as np
from numpy.typing import NDArray

from poker_fast._support.checks import short_repr
from poker_fast.errors import IllegalActionError
from poker_fast.pineapple.preflop.classes import classes
from poker_fast.pineapple.preflop.display.layout import Layout, layout
from poker_fast.pineapple.preflop.nodes import PreflopNode
from poker_fast.pineapple.preflop.solution import PreflopSolution
from poker_fast.pineapple.preflop.spot import position_names
from poker_fast.pineapple.solver.lines import LineLike

Floats = NDArray[np.float64]

_LETTERS = {"fold": "f", "check": "x", "call": "c"}
_RAISE_LETTERS = "rRstuvwyzbdeghik"  # from the smallest raise up. None is how a rank is written
_ALL_IN_LETTER = "p"  # for push, since `a` would be taken for an ace


@dataclass(frozen=True, kw_only=True)
class Fit:
    """How a strategy without mixing compares with the solution, over the hands that come here.

    ``agreement`` is the chance that the solution takes the same action. Since it mixes, no such
    strategy can pass the ``ceiling``. ``loss`` is what is given up at this one decision against the
    solution's other players, in the unit of its values.
    """

    agreement: float
    ceiling: float
    loss: float
    frequencies: dict[str, float]


@dataclass(frozen=True, kw_only=True, eq=False)
class Decision:
    """The solution at one decision, by action and class.

    The first action is the fold, or the check. ``chances`` is the strategy, ``reach`` is each
    class's own reach probability, and ``weights`` are the classes' shares of the range that comes
    here. A value that is not known is NaN.
    """

    line: str
    position: str
    actions: tuple[str, ...]
    all_in: str | None
    frequencies: dict[str, float]
    hole_cards: int
    chances: Floats
    values: Floats
    errors: Floats
    reach: Floats
    weights: Floats

    @classmethod
    def at(cls, solution: PreflopSolution, line: LineLike = "") -> Self:
        """Returns the decision after a line. Raises ``IllegalActionError`` if nobody is to act."""
        here = solution.public_state(line)
        data, seat = here.decision, here.betting_node.seat or 0
        reach = here.reach()[seat]
        held = reach * solution.classes.combos
        pushes = [name for name, move in here.moves.items() if move.all_in and move.total]
        return cls(
            line=here.line,
            position=solution.spot.positions[seat],
            actions=tuple(here.moves),
            all_in=pushes[0] if pushes else None,
            frequencies=dict(zip(here.moves, data.frequencies, strict=True)),
            hole_cards=solution.classes.hole_cards,
            chances=data.strategy,
            values=data.values,
            errors=here.errors,
            reach=reach,
            weights=held / (held.sum() or 1),
        )

    @classmethod
    def of_node(cls, node: PreflopNode) -> Self:
        """Returns the decision at a node. Raises ``IllegalActionError`` if nobody is to act."""
        if (seat := node.player) is None:
            raise IllegalActionError(
                f"nobody is to act before the flop after {short_repr(node.line)}"
            )
        every = classes(2 if len(node.strategy) == len(classes(2)) else 3)

        def by_action(numbers: dict[str, dict[str, float]]) -> Floats:
            rows = [numbers.get(name, {}) for name in every.names]
            return np.array([[row.get(one, np.nan) for row in rows] for one in node.frequencies])

        reach = np.array([node.ranges[seat].get(name, 0.0) for name in every.names])
        held, chips = reach * every.combos, node.stacks[seat] + node.bets[seat]
        raises = [action for action in node.frequencies if action.startswith("raise")]
        pushes = [action for action in raises if isclose(float(action.split()[1]), chips)]
        return cls(
            line=node.line,
            position=position_names(len(node.stacks))[seat],
            actions=tuple(node.frequencies),
            all_in=pushes[0] if pushes else None,
            frequencies=node.frequencies,
            hole_cards=every.hole_cards,
            chances=by_action(node.strategy),
            values=by_action(node.action_values),
            errors=by_action(node.action_errors),
            reach=reach,
            weights=held / (held.sum() or 1),
        )

    @property
    def layout(self) -> Layout:
        """Returns where its classes lie in the grid."""
        return layout(self.hole_cards)

    @property
    def letters(self) -> dict[str, str]:
        """Returns the letter that stands for each action in the grid."""
        sizes, known = iter(_RAISE_LETTERS), _LETTERS | {self.all_in or "": _ALL_IN_LETTER}
        return {action: known.get(action) or next(sizes) for action in self.actions}

    def credits(self) -> Floats:
        """Returns, by action, row, column and third card, what a rule earns by taking the action.

        That is the share of the range that it gets right. Half goes for playing or folding as the
        solution does, so that a hand which raises is never folded for want of a rule of its own.
        """
        right = self.chances.copy()
        if self.actions[0] == "fold":
            right[1:] = (right[1:] + 1 - right[0]) / 2
        return np.array([self.layout.sums(row * self.weights) for row in right])

    def label(self, action: str) -> str:
        """Returns an action in a player's words, which a line understands too."""
        return "all-in" if action == self.all_in else action

    def fit(self, chosen: NDArray[np.intp]) -> Fit:
        """Returns the fit of a pure strategy. ``chosen`` has the index of each class's action."""
        taken = np.arange(len(self.actions))[:, None] == chosen
        lost = np.nan_to_num(self.values * (self.chances - taken)).sum(axis=0) @ self.weights
        return Fit(
            agreement=float((self.chances * taken).sum(axis=0) @ self.weights),
            ceiling=float(self.chances.max(axis=0) @ self.weights),
            loss=max(float(lost), 0.0),
            frequencies=dict(zip(self.actions, (taken @ self.weights).tolist(), strict=True)),
        )
