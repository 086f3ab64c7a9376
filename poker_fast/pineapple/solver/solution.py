"""The public result of solving a spot from the flop on.

A ``Solution`` keeps the engine, so it can answer questions about any line, be saved, and be solved
further. Stored pickles name this module and ``_unpickled``, so neither may be renamed.
"""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple, Self, get_args

import numpy as np
from numpy.typing import NDArray

from poker_fast._support.checks import check_choice, check_int, check_type
from poker_fast._support.files import check_file, open_to_read
from poker_fast._support.notebooks import Tabular
from poker_fast._support.stored import dump_state, load_state
from poker_fast.cards import CardsLike
from poker_fast.pineapple.solver import saving, terms
from poker_fast.pineapple.solver.engine import Engine
from poker_fast.pineapple.solver.information_sets import InformationSets, StrategyReader
from poker_fast.pineapple.solver.lines import LineLike, PublicState
from poker_fast.pineapple.solver.memory import check_fits
from poker_fast.pineapple.solver.nodes import Node, read_node, read_strategy
from poker_fast.pineapple.solver.spot import Spot
from poker_fast.pineapple.solver.stopping import MAX_ITERATIONS, Stop
from poker_fast.pineapple.solver.storage_plan import StoragePlan, check_listed
from poker_fast.pineapple.streets import FLOP, RIVER

_KIND, _VERSION = "solution", 2


class Outcome(NamedTuple):
    """The figures of the average strategy when a run stopped, and why it stopped."""

    ev: tuple[float, float]
    exploitability: float
    stopped: Stop
    target: float | None  # which version 1 of the file does not have


def check_save(name: str, file: Any, spot: Spot) -> Path:
    """Returns where to save a solution, which may replace only an earlier one of ``spot``."""
    return saving.check_replaces(name, file, (_KIND, _VERSION), spot)


class Solution(Tabular):
    """The strategies that ``solve`` found for a ``Spot``. Give it to ``solve`` again to go on.

    A line is the actions and cards so far, as ``"check, bet 94, call, 7d"`` or as a list.
    """

    _notebook = "poker_fast.pineapple.solver.notebook"

    def __init__(self, spot: Spot, engine: Engine, outcome: Outcome) -> None:
        self._spot, self._engine = (
            check_type("spot", spot, Spot),
            check_type("engine", engine, Engine),
        )
        self.record_outcome(outcome)

    def record_outcome(self, outcome: Outcome) -> None:
        """Takes the figures of a run that has just changed the engine's strategies."""
        self._outcome, self._reader = outcome, StrategyReader(self._engine)

    @property
    def engine(self) -> Engine:
        """Returns the regrets and average strategies, with which another run goes on."""
        return self._engine

    def information_sets(self, public_state: PublicState, seat: int) -> InformationSets:
        """Returns a seat's reach probabilities, strategy and values there, as arrays by holding."""
        return InformationSets(self._reader, public_state, seat)

    @property
    def spot(self) -> Spot:
        """Returns the spot that was solved."""
        return self._spot

    @property
    def ev(self) -> tuple[float, float]:
        """Returns each seat's expected chips won from the start of the spot, less those put in."""
        return self._outcome.ev

    @property
    def exploitability(self) -> float:
        """Returns the mean gain of the two best responses, as a share of the starting pot."""
        return self._outcome.exploitability

    @property
    def stopped(self) -> Stop:
        """Returns why the last run stopped.

        That is ``"target"``, ``"seconds"``, ``"iterations"``, ``"interrupt"`` or ``"stalled"``.
        """
        return self._outcome.stopped

    @property
    def target(self) -> float | None:
        """Returns the exploitability that the last run aimed at.

        It is ``None`` for a solution that release 0.1 saved.
        """
        return self._outcome.target

    @property
    def missed_target(self) -> bool:
        """Returns whether the last run stopped while it was more exploitable than its target."""
        if self.target is None:
            return self.stopped != "target"
        return self.exploitability > self.target

    @property
    def shortlisted(self) -> bool:
        """Returns whether the discards that are clearly wrong were left out, to save memory."""
        return not all(listed[1:].all() for listed in self._engine.plan.listed)

    @property
    def exact(self) -> bool:
        """Returns whether the betting could depend on the discarded card."""
        return self._engine.plan.exact

    @property
    def iterations(self) -> int:
        """Returns the number of iterations in all its runs together."""
        return self._engine.iterations

    def strategy(self, line: LineLike, hand: CardsLike) -> dict[str, float]:
        """Returns the probability of each action for one hand of the seat to act after a line.

        Args:
            line: The actions and cards so far, or ``""`` for the start.
            hand: The cards held. After the discard, ``"AcAd/Th"`` names the discarded card too. If
                it is not named, the answer is the mean over the discards that are made.

        Raises:
            IllegalActionError: The line is not in the tree, or nobody is to act after it.
            CardError: The cards cannot be held there.
            RangeError: The hand is not in that seat's range.
        """
        return read_strategy(self._reader, self._engine.game.root.follow(line), hand)

    def node(self, line: LineLike = "") -> Node:
        """Returns the strategy, the ranges, and each hand's value and equity after a line.

        A line that is not in the tree raises ``IllegalActionError``.
        """
        return read_node(self._reader, self._engine.game.root.follow(line))

    def _header(self) -> str:
        plan = self._engine.plan
        self._spot.rules.check_storable()
        state = {
            "spot": self._spot.to_dict(),
            "exact": plan.exact,
            "left_out": [np.flatnonzero(~listed)[1:].tolist() for listed in plan.listed],
            "narrow": plan.narrow,
            "iterations": self.iterations,
        }
        return dump_state(_KIND, _VERSION, state | self._outcome._asdict())

    @classmethod
    def _restore(cls, header: str | bytes) -> Self:
        """Returns the solution of a header. The caller fills in its engine's arrays."""
        with load_state(_KIND, _VERSION, header) as state:
            spot = Spot.from_dict(state["spot"])
            game = spot.new_game()
            plan = StoragePlan(
                game,
                exact=check_type("exact", state["exact"], bool),
                listed=check_listed(game, state["left_out"]),
                narrow=[check_int("a street", street, FLOP, RIVER) for street in state["narrow"]],
            )
            iterations = check_int("iterations", state["iterations"], 0, MAX_ITERATIONS)
            first, last = map(float, state["ev"])
            check_choice("stopped", state["stopped"], get_args(Stop))
            found, target = float(state["exploitability"]), state.get("target")
            target = None if target is None else float(target)
            outcome = Outcome((first, last), found, state["stopped"], target)
        check_fits("the saved solution", plan.memory)
        engine = Engine(plan)
        engine.iterations = iterations
        return cls(spot, engine, outcome)

    def save(self, file: str | os.PathLike[str]) -> None:
        """Writes all that is needed to read it, or to go on with it.

        A file that holds anything but a solution of the same spot is refused with a ``PokerError``.
        """
        saving.write(check_save("file", file, self._spot), self._header(), self._engine.arrays)

    @classmethod
    def load(cls, file: str | os.PathLike[str]) -> Self:
        """Returns the solution that ``save`` wrote to a file.

        Raises:
            FileFormatError: The file is not a saved solution, or is damaged.
            LimitError: The solution does not fit in the memory that is free.
        """
        path = check_file("file", file)
        with open_to_read(path) as stream, saving.archive_in(stream, path.name) as archive:
            solution = cls._restore(saving.read_header(archive))
            saving.fill(archive, solution.engine.arrays)
        return solution

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self._header(), self._engine.arrays)

    def __repr__(self) -> str:
        ev = " and ".join(f"{chips:.2f}" for chips in self.ev)
        spot, missed = self._spot, ", missing its target" if self.missed_target else ""
        return (
            f"<pineapple.Solution {spot.board}: {ev}, within {self.exploitability:.3%}{missed} "
            f"(bets: {terms.bets_text(spot)}) (raises: {terms.raises_text(spot)}) "
            f"(locks: {len(spot.locks) or 'none'})>"
        )


def _unpickled(header: str, stored: Mapping[str, NDArray[Any]]) -> Solution:
    solution = Solution._restore(header)
    for name, array in solution.engine.arrays.items():
        array[...] = stored[name]
    return solution
