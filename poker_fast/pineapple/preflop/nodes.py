"""Follows a line before the flop to its public state, and reports the solution there.

A ``PublicState`` has arrays by class, for the package's own use. ``PreflopNode`` has the same
numbers in dictionaries, for users.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from math import isnan

import numpy as np

from poker_fast._binding.preflop import Doubles
from poker_fast._support.checks import short_repr
from poker_fast._support.notebooks import Tabular
from poker_fast._support.settings import Checked
from poker_fast.errors import FileFormatError, IllegalActionError, PokerError
from poker_fast.pineapple.preflop.betting import BettingNode, Move, move_named
from poker_fast.pineapple.preflop.classes import classes
from poker_fast.pineapple.preflop.decisions import ChartDecisions, DecisionData, SolvedDecisions
from poker_fast.pineapple.preflop.spot import Preflop
from poker_fast.pineapple.solver.amounts import from_parts


@dataclass(frozen=True, kw_only=True)
class PreflopNode(Checked, Tabular):
    """The strategy, ranges and values after one line before the flop. Tuples are by seat.

    Attributes:
        line: The actions so far.
        player: The seat to act, or ``None`` if the betting before the flop is over.
        pot: The pot, including the ``bets``.
        stacks: The chips that each seat has behind.
        bets: The chips that each seat has bet on this street.
        live: The seats that have not folded.
        to_call: The chips that a call costs.
        chance: The probability that a hand comes here.
        frequencies: How often the whole range of the seat to act takes each action.
        sizes: For each raise, the sizes of the spot that became it.
        strategy: For each class of hand, the probability of each action.
        action_values: For each class and action, the chips won from here on, less those put in.
            With prizes, it is the prize value gained over a fold or a check.
        action_errors: The rough standard error of each of those values.
        ranges: For each class, the probability of the seat's own actions so far.
    """

    line: str
    player: int | None
    pot: float
    stacks: tuple[float, ...]
    bets: tuple[float, ...]
    live: tuple[int, ...]
    to_call: float
    chance: float
    frequencies: dict[str, float]
    sizes: dict[str, tuple[str, ...]]
    strategy: dict[str, dict[str, float]]
    action_values: dict[str, dict[str, float]]
    action_errors: dict[str, dict[str, float]]
    ranges: tuple[dict[str, float], ...]

    _notebook = "poker_fast.pineapple.preflop.display.notebook"

    def __repr__(self) -> str:
        mix = ", ".join(f"{action} {chance:.1%}" for action, chance in self.frequencies.items())
        return f"<pineapple.PreflopNode {self.line or 'start'}: {mix or 'the betting is over'}>"


class PublicState:
    """The betting so far in one solution, with the ``moves`` that are open there.

    It keeps the states that have been reached from it, so following a line again is quick.
    """

    def __init__(
        self,
        spot: Preflop,
        decisions: SolvedDecisions | ChartDecisions,
        node: BettingNode,
        came_from: tuple[PublicState, str] | None = None,
    ) -> None:
        self._spot, self._decisions = spot, decisions
        self.betting_node, self._came_from = node, came_from
        self.moves: dict[str, Move] = spot.betting.moves(node)
        self.line = ""
        if came_from is not None:
            last, name = came_from
            self.line = f"{last.line}, {name}" if last.line else name
        self._children: dict[str, PublicState] = {}

    @property
    def _where(self) -> str:
        return f"after {short_repr(self.line)}" if self.line else "at the start"

    def then(self, step: object) -> PublicState:
        """Returns where an action leads. Raises ``IllegalActionError`` if it is not in the tree."""
        if not self.moves:
            raise IllegalActionError(f"{self._where}, the betting is over: no step can follow")
        try:
            name = move_named(self.moves, step)
        except PokerError as error:
            raise type(error)(f"{self._where}: {error}") from None
        if name not in self._children:
            node = self._spot.betting.after(self.betting_node, self.moves[name])
            self._children[name] = PublicState(self._spot, self._decisions, node, (self, name))
        return self._children[name]

    @cached_property
    def decision(self) -> DecisionData:
        """Returns the strategy and the values of the seat to act."""
        if not self.moves:
            raise IllegalActionError(
                f"nobody is to act before the flop after {short_repr(self.line)}"
            )
        data = self._decisions.decision(self.line)
        if len(data.frequencies) != len(self.moves):
            raise FileFormatError(f"the chart does not fit its spot at {short_repr(self.line)}")
        return data

    def reach(self) -> list[Doubles]:
        """Returns each seat's own reach probabilities, by class."""
        if self._came_from is None:
            return [np.ones(len(classes(self._spot.rules.hole_cards))) for _ in self._spot.stacks]
        last, name = self._came_from
        reach, seat = last.reach(), last.betting_node.seat
        assert seat is not None
        reach[seat] *= last.decision.strategy[list(last.moves).index(name)]
        return reach

    def _chance(self) -> float:
        if self.moves or self._came_from is None:
            return self.decision.chance
        last, name = self._came_from
        return last.decision.chance * last.decision.frequencies[list(last.moves).index(name)]

    def by_action(self, numbers: Doubles) -> dict[str, float]:
        """Returns one class's numbers by the names of the actions, without any that is unknown."""
        pairs = zip(self.moves, numbers.tolist(), strict=True)
        return {action: number for action, number in pairs if not isnan(number)}

    @cached_property
    def errors(self) -> Doubles:
        """Returns the standard errors of the values, by action and class."""
        combos = classes(self._spot.rules.hole_cards).combos
        errors = np.array(self.decision.errors)[:, None] / np.sqrt(combos)
        return np.where(np.isnan(self.decision.values), np.nan, errors)

    def node(self) -> PreflopNode:
        """Returns the ``PreflopNode`` of this state."""
        names, chips = classes(self._spot.rules.hole_cards).names, self.betting_node.chips
        scale, seat = self._spot.scale, self.betting_node.seat

        def by_class(numbers: Doubles) -> dict[str, dict[str, float]]:
            rows = zip(names, map(self.by_action, numbers.T), strict=True)
            return {name: row for name, row in rows if row}

        return PreflopNode(
            line=self.line,
            player=seat,
            pot=from_parts(chips.pot, scale),
            stacks=tuple([from_parts(stack, scale) for stack in chips.stacks]),
            bets=tuple([from_parts(bet, scale) for bet in chips.bets]),
            live=chips.live,
            to_call=from_parts(
                self.betting_node.machine.legal().to_call if self.moves else 0, scale
            ),
            chance=self._chance(),
            frequencies=self.by_action(np.array(self.decision.frequencies)) if self.moves else {},
            sizes={name: move.sizes for name, move in self.moves.items() if move.sizes},
            strategy=by_class(self.decision.strategy) if self.moves else {},
            action_values=by_class(self.decision.values) if self.moves else {},
            action_errors=by_class(self.errors) if self.moves else {},
            ranges=tuple(
                {name: share for name, share in zip(names, own.tolist(), strict=True) if share}
                for own in self.reach()
            ),
        )
