"""What the solver's page shows of one public state of a solved tree."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from poker_fast._support.checks import short_repr
from poker_fast.cards import Card
from poker_fast.errors import PokerError
from poker_fast.odds.grid import PLACE_OF_CELL, SIDE
from poker_fast.odds.hand_classes import DRAWS, MADE_HANDS, classes_on
from poker_fast.pineapple import Solution
from poker_fast.pineapple.solver.amounts import from_parts
from poker_fast.pineapple.solver.information_sets import InformationSets, StrategyReader
from poker_fast.pineapple.solver.lines import PublicState
from poker_fast.web._wire import Json

Seat: TypeAlias = Literal[0, 1]
Flags: TypeAlias = NDArray[np.bool_]

EVERY_HAND = "every hand"
_CELLS = tuple(PLACE_OF_CELL)  # row by row
_MOST_HANDS = 200
_TRACE = 1e-4  # of a hand's weight: a hand with less is taken to be out of the range


def _rounded(numbers: NDArray[Any]) -> Any:
    """JSON has null for a number that is not known."""
    return numbers.astype(float).round(4).tolist()


class Side:
    """One seat's holdings at a public state, which are grouped by the two cards that they keep."""

    def __init__(self, reader: StrategyReader, public_state: PublicState, seat: int) -> None:
        self.infosets = InformationSets(reader, public_state, seat)
        self._public_state, betting_node = public_state, public_state.betting_node
        self.is_betting = betting_node.kind == "bet" and betting_node.seat == seat

    @cached_property
    def groupings(self) -> dict[str, tuple[Sequence[str], NDArray[np.intp]]]:
        """For each way of grouping, the names of its groups and each holding's group."""
        high, low = self.infosets.holdings.cards[:, :2].T
        (row, suit), (column, other_suit) = np.divmod(51 - high, 4), np.divmod(51 - low, 4)
        cells = np.where(suit == other_suit, SIDE * row + column, SIDE * column + row)
        made, draws = classes_on(self._public_state.board)
        return {
            "cells": (_CELLS, cells % len(_CELLS)),  # holding 0 is padding, and has no cards
            "made": (MADE_HANDS, made[high, low]),
            "draws": (DRAWS, draws[high, low]),
            "all": ((EVERY_HAND,), np.zeros(len(high), np.intp)),
        }

    def members(self, group: str) -> Flags:
        """Returns whether each holding is in the group of that name."""
        for names, groups in self.groupings.values():
            if group in names:
                return np.asarray((groups == names.index(group)) & self.infosets.live)
        raise PokerError(f"there is no group of hands called {short_repr(group)}")

    @cached_property
    def _figures(self) -> NDArray[np.float32]:
        """By holding: the equity, the value, each action's chance, and each action's value."""
        infosets = self.infosets
        rows = [infosets.equities[None], infosets.values[None]]
        if self.is_betting:
            rows += infosets.strategy, infosets.action_values
        return np.vstack(rows)

    def _row(self, name: str, figures: list[float], **more: float) -> Json:
        equity, value, *by_action = figures
        chances, values = by_action[: len(by_action) // 2], by_action[len(by_action) // 2 :]
        return dict(name=name, equity=equity, value=value, chances=chances, values=values, **more)

    def groups(self, grouping: str) -> list[Json]:
        """Returns the mean figures of each group that the range holds.

        ``combos`` are its hands by their weights, of the ``most`` that it began with, and ``share``
        is the chance of holding one of them here.
        """
        (names, groups), infosets = self.groupings[grouping], self.infosets

        def totals(numbers: NDArray[Any]) -> NDArray[Any]:
            return np.bincount(groups, np.where(infosets.live, numbers, 0), len(names))

        shares, combos = totals(infosets.posterior), totals(infosets.reach)
        most = totals(infosets.holdings.weights > 0) / (3 if infosets.holdings.size == 3 else 1)
        sums = np.array([totals(np.nan_to_num(row) * infosets.posterior) for row in self._figures])
        means = _rounded((sums / np.where(shares > 0, shares, np.nan)).T)
        return [
            self._row(name, means[at], combos=float(combos[at]), most=float(most[at]), share=share)
            for at, (name, share) in enumerate(zip(names, shares.tolist(), strict=True))
            if share > 0 and combos[at] > _TRACE
        ]

    def hands(self, group: str) -> Json:
        """Returns a group's heaviest hands. At a discard, each is given with all its choices."""
        infosets, betting_node = self.infosets, self._public_state.betting_node
        listed = np.flatnonzero(self.members(group) & (infosets.holdings.weights > 0))[::-1]
        if betting_node.kind != "discard":
            held = listed[infosets.reach[listed] > _TRACE * infosets.holdings.weights[listed]]
            listed = held if len(held) else listed
        shown = listed[np.argsort(-infosets.reach[listed].round(2), kind="stable")[:_MOST_HANDS]]
        figures = _rounded(self._figures[:, shown].T)
        rows = [
            self._row(
                infosets.holdings.names[holding],
                figures[at],
                combos=float(infosets.reach[holding]),
                kept=float(infosets.discard_strategy[holding]),
            )
            for at, holding in enumerate(shown.tolist())
        ]
        return {"hands": rows, "more": len(listed) - len(shown)}


class Explorer:
    """Reads a solution on demand. It is for one thread at a time."""

    def __init__(self, solution: Solution) -> None:
        self.solution, self._game = solution, solution.engine.game
        # Each street has a reader of its own, so many rivers do not push out the flop's long walks.
        self._readers: dict[int, StrategyReader] = defaultdict(
            lambda: StrategyReader(solution.engine)
        )

    def public_state(self, line: Sequence[str]) -> PublicState:
        """Returns where a line leads. A step that is not in the tree raises a ``PokerError``."""
        return self._game.root.follow(line)

    def side(self, public_state: PublicState, seat: int) -> Side:
        """Returns one seat's range there."""
        return Side(self._readers[len(public_state.board)], public_state, seat)

    def _steps(self, public_state: PublicState) -> list[Json]:
        """Returns the line in its one spelling, with who took each step."""
        here, steps = self._game.root, []
        for step in public_state.steps:
            steps.append({"name": step, "seat": here.betting_node.seat})
            here = here.then(step)
        return steps

    def node(self, line: Sequence[str]) -> Json:
        """Returns the pot, the choices and both ranges after a line."""
        public_state, game = self.public_state(line), self._game
        betting_node = public_state.betting_node
        sides = [self.side(public_state, seat) for seat in (0, 1)]
        return {
            "steps": self._steps(public_state),
            "board": list(map(str, public_state.board)),
            "pot": from_parts(game.pot + sum(betting_node.spent), game.scale),
            "stacks": [
                from_parts(public_state.stack - chips, game.scale) for chips in betting_node.spent
            ],
            "kind": betting_node.kind,
            "seat": betting_node.seat,
            "actions": list(betting_node.children) if betting_node.seat is not None else [],
            "sizes": betting_node.sizes or {},
            "is_locked": any(lock.public_state.line == public_state.line for lock in game.locks),
            "sides": [{name: side.groups(name) for name in side.groupings} for side in sides],
        }

    def hands(self, line: Sequence[str], seat: int, group: str) -> Json:
        """Returns the hands of one of a seat's groups."""
        return self.side(self.public_state(line), seat).hands(group)

    def after_card(self, line: Sequence[str], card: str) -> Json | None:
        """Returns the first player's whole range once a card is dealt, if play ever comes there."""
        dealt = self.public_state(line).then(Card(card))
        actions = list(dealt.betting_node.children) if dealt.betting_node.kind == "bet" else []
        return next((one | {"actions": actions} for one in self.side(dealt, 0).groups("all")), None)
