"""Where a line leads before the flop, and what a solution says of that node."""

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
    """A node of a solved hand before the flop. ``pot`` includes the ``bets``.

    ``player`` is to act, or is ``None`` when that betting is over. ``chance`` is how often a hand
    comes here, and ``frequencies`` are of the player's whole range. ``ranges`` have, by seat, each
    class's chance of its own actions so far. ``action_values`` are the chips won from here on, less
    those put in, and with prizes what is gained over a fold or a check. ``action_errors`` are their
    rough standard errors. ``sizes`` has, for each raise, the sizes of the spot that became it.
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
    """A line of one solution. It keeps the positions that have been reached from it."""

    def __init__(
        self,
        spot: Preflop,
        decisions: SolvedDecisions | ChartDecisions,
        node: BettingNode,
        came_from: tuple[PublicState, str] | None = None,
    ) -> None:
        self._spot, self._decisions, self.betting_node, self._came_from = (
            spot,
            decisions,
            node,
            came_from,
        )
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
        """The numbers of the decision here."""
        if not self.moves:
            raise IllegalActionError(
                f"nobody is to act before the flop after {short_repr(self.line)}"
            )
        data = self._decisions.decision(self.line)
        if len(data.frequencies) != len(self.moves):
            raise FileFormatError(f"the chart does not fit its spot at {short_repr(self.line)}")
        return data

    def reach(self) -> list[Doubles]:
        """Returns, by seat and class, the probability of its own actions so far."""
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
        """The standard errors of the values, by action and class."""
        combos = classes(self._spot.rules.hole_cards).combos
        errors = np.array(self.decision.errors)[:, None] / np.sqrt(combos)
        return np.where(np.isnan(self.decision.values), np.nan, errors)

    def node(self) -> PreflopNode:
        """Returns all that there is to say of it."""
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
