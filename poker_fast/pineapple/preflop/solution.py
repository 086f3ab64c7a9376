"""The public result of solving a ``Preflop``, which is also the type of a chart.

A ``PreflopSolution`` follows lines with ``nodes``, and takes its numbers from ``decisions``. Stored
pickles name this module and ``_unpickled``, so neither may be renamed.
"""

from __future__ import annotations

import os
from collections.abc import Mapping
from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple, Self, get_args

from numpy.typing import NDArray

from poker_fast._support.checks import check_choice, check_int, check_seed, check_type
from poker_fast._support.files import check_file, open_to_read
from poker_fast._support.notebooks import Tabular
from poker_fast._support.stored import dump_state, load_state
from poker_fast.cards import CardsLike
from poker_fast.errors import PokerError
from poker_fast.pineapple.preflop import postflop
from poker_fast.pineapple.preflop.classes import Classes, classes
from poker_fast.pineapple.preflop.decisions import ChartDecisions, SolvedDecisions
from poker_fast.pineapple.preflop.decisions import LineLeftOutError as LineLeftOutError
from poker_fast.pineapple.preflop.engine import Engine, Kind
from poker_fast.pineapple.preflop.exploitability import ActionValues
from poker_fast.pineapple.preflop.nodes import PreflopNode, PublicState
from poker_fast.pineapple.preflop.spot import Preflop
from poker_fast.pineapple.solver import saving
from poker_fast.pineapple.solver.amounts import check_number
from poker_fast.pineapple.solver.lines import LineLike, steps_of
from poker_fast.pineapple.solver.memory import check_fits
from poker_fast.pineapple.solver.spot import Spot
from poker_fast.pineapple.solver.stopping import MAX_ITERATIONS, Stop

_KIND, _VERSION = "preflop_solution", 1


class Outcome(NamedTuple):
    """The figures of the average strategy when a run stopped, and why it stopped."""

    ev: tuple[float, ...]
    ev_error: tuple[float, ...]
    exploitability: float
    exploitability_error: float
    kind: Kind
    stopped: Stop
    target: float
    iterations: int


def check_save(name: str, file: Any, spot: Preflop) -> Path:
    """Returns where to save a solution, which may replace only an earlier one of ``spot``."""
    return saving.check_replaces(name, file, (_KIND, _VERSION), spot)


def _read_outcome(state: Mapping[str, Any], seats: int) -> Outcome:
    ev, errors = (tuple([float(each) for each in state[name]]) for name in ("ev", "ev_error"))
    for values in ev, errors:
        check_int("the number of its values", len(values), seats, seats)
    check_choice("kind", state["kind"], get_args(Kind))
    check_choice("stopped", state["stopped"], get_args(Stop))
    found, error = float(state["exploitability"]), float(state["exploitability_error"])
    iterations = check_int("iterations", state["iterations"], 0, MAX_ITERATIONS)
    target = float(state["target"])
    return Outcome(ev, errors, found, error, state["kind"], state["stopped"], target, iterations)


class PreflopSolution(Tabular):
    """The strategies that ``solve`` found for a ``Preflop``. Give it to ``solve`` to go on.

    A line is the actions so far, as ``"fold, raise 5, call"`` or as a list. A hand is its cards, or
    the name of its class. A step that is not in the tree raises ``IllegalActionError``, and a line
    that a chart leaves out raises ``LineLeftOutError``.
    """

    _notebook = "poker_fast.pineapple.preflop.display.notebook"

    def __init__(
        self, spot: Preflop, decisions: SolvedDecisions | ChartDecisions, outcome: Outcome
    ) -> None:
        self._spot = check_type("spot", spot, Preflop)
        self.record_outcome(decisions, outcome)

    def record_outcome(self, decisions: SolvedDecisions | ChartDecisions, outcome: Outcome) -> None:
        """Takes the figures of a run that has just changed the engine's strategies."""
        self._decisions, self._outcome = decisions, check_type("outcome", outcome, Outcome)
        self._root = PublicState(self._spot, decisions, self._spot.betting.root)

    @property
    def engine(self) -> Engine | None:
        """Returns the regrets and average strategies, or ``None`` for a chart."""
        return self._decisions.engine if isinstance(self._decisions, SolvedDecisions) else None

    @property
    def is_chart(self) -> bool:
        """Returns whether it holds only the usual lines before the flop, with rounded numbers."""
        return self.engine is None

    @property
    def spot(self) -> Preflop:
        """Returns the spot that was solved."""
        return self._spot

    @property
    def classes(self) -> Classes:
        """Returns the classes of starting hand, best first, with ``names`` and ``combos``."""
        return classes(self._spot.rules.hole_cards)

    @property
    def ev(self) -> tuple[float, ...]:
        """Returns each seat's expected chips won in the hand, or its change in prize value."""
        return self._outcome.ev

    @property
    def ev_error(self) -> tuple[float, ...]:
        """Returns the standard errors of ``ev``, which are 0 if it is exact."""
        return self._outcome.ev_error

    @property
    def exploitability(self) -> float:
        """Returns the mean gain of the seats' best responses.

        It is in big blinds, or with prizes in hundredths of their sum.
        """
        return self._outcome.exploitability

    @property
    def exploitability_kind(self) -> Kind:
        """Returns how the exploitability was found.

        ``"exact"`` is over every deal, and ``"sampled"`` is an estimate. ``"buckets"`` is an
        estimate against responses that use the solver's own buckets, so the true figure is larger.
        """
        return self._outcome.kind

    @property
    def exploitability_error(self) -> float:
        """Returns how far the exploitability may be out either way, by the luck of its sample."""
        return self._outcome.exploitability_error

    @property
    def stopped(self) -> Stop:
        """Returns why the last run stopped.

        That is ``"target"``, ``"seconds"``, ``"iterations"``, ``"interrupt"`` or ``"stalled"``.
        """
        return self._outcome.stopped

    @property
    def target(self) -> float:
        """Returns the exploitability that the last run aimed at."""
        return self._outcome.target

    @property
    def missed_target(self) -> bool:
        """Returns whether the exploitability plus its error is over the target."""
        return self.exploitability + self.exploitability_error > self.target

    @property
    def iterations(self) -> int:
        """Returns the number of iterations in all its runs together."""
        return self._outcome.iterations

    def lines(self) -> list[str]:
        """Returns each line before the flop at which it holds a decision, depth first."""
        return list(self._decisions.lines)

    def public_state(self, line: LineLike = "") -> PublicState:
        """Returns where a line leads, with its choices and its numbers as arrays by class."""
        return reduce(PublicState.then, steps_of(line), self._root)

    def strategy(self, line: LineLike, hand: CardsLike) -> dict[str, float]:
        """Returns the probability of each action for one hand of the seat to act after a line.

        Unless this is a chart, the line may go on after the flop, as ``"call, check, 9h8h2c"``.
        """
        steps, here = steps_of(line), self._root
        for step in steps:
            if not here.moves and postflop.cards_dealt_by(step):
                if self.engine is None:
                    raise PokerError("a chart ends at the flop: go on from it with flop_spot")
                return postflop.bucket_strategy(self.engine, steps, hand)
            here = here.then(step)
        return here.by_action(here.decision.strategy[:, self.classes.index(hand)])

    def action_values(self, line: LineLike, hand: CardsLike) -> dict[str, float]:
        """Returns each action's value, as in a node. It is empty if the sample never came there."""
        here = self.public_state(line)
        return here.by_action(here.decision.values[:, self.classes.index(hand)])

    def action_errors(self, line: LineLike, hand: CardsLike) -> dict[str, float]:
        """Returns the rough standard error of each of the ``action_values``."""
        here = self.public_state(line)
        return here.by_action(here.errors[:, self.classes.index(hand)])

    def node(self, line: LineLike = "") -> PreflopNode:
        """Returns the strategy, the values and the ranges after ``line``."""
        return self.public_state(line).node()

    def flop_spot(self, line: LineLike, board: CardsLike, **fields: Any) -> Spot:
        """Returns the ``Spot`` to which a line brings two players, with its ranges, pot and stack.

        Its bets and raises are those of this game after the flop. ``fields`` replace any of these.
        """
        return postflop.flop_spot(self._spot, self.public_state(line), board, fields)

    def as_chart(self, least_chance: float = 0.0001) -> PreflopSolution:
        """Returns its chart, without the lines that a smaller share of the hands reach."""
        least = check_number("least_chance", least_chance, 1)
        if not isinstance(self._decisions, SolvedDecisions):
            return self
        return PreflopSolution(
            self._spot, ChartDecisions.from_solved(self._decisions, least), self._outcome
        )

    def _header(self) -> str:
        self._spot.rules.check_storable()
        state = {"spot": self._spot.to_dict(), **self._outcome._asdict()}
        if isinstance(self._decisions, SolvedDecisions):
            return dump_state(_KIND, _VERSION, state | {"seed": self._decisions.engine.seed})
        return dump_state(_KIND, _VERSION, state | {"lines": self._decisions.entries})

    @classmethod
    def _restore(cls, header: str | bytes) -> Self:
        """Returns the solution of a header. The caller fills in its decisions' arrays."""
        with load_state(_KIND, _VERSION, header) as state:
            spot = Preflop.from_dict(state["spot"])
            outcome = _read_outcome(state, len(spot.stacks))
            if "lines" in state:
                width = len(classes(spot.rules.hole_cards))
                return cls(spot, ChartDecisions(state["lines"], width), outcome)
            seed = check_seed(state["seed"])
        check_fits("the saved solution", spot.memory())
        engine = Engine(spot, seed)
        engine.iterations = outcome.iterations
        return cls(spot, SolvedDecisions(engine, ActionValues.empty(engine)), outcome)

    def save(self, file: str | os.PathLike[str]) -> None:
        """Writes all that is needed to read it and, unless it is a chart, to go on with it.

        A file that holds anything but a solution of the same spot is refused with a ``PokerError``.
        """
        saving.write(check_save("file", file, self._spot), self._header(), self._decisions.arrays)

    @classmethod
    def load(cls, file: str | os.PathLike[str]) -> Self:
        """Returns the solution or chart that ``save`` wrote to a file.

        Raises:
            FileFormatError: The file is not a saved solution, or is damaged.
            LimitError: The solution does not fit in the memory that is free.
        """
        path = check_file("file", file)
        with open_to_read(path) as stream, saving.archive_in(stream, path.name) as archive:
            solution = cls._restore(saving.read_header(archive))
            saving.fill(archive, solution._decisions.arrays)
        return solution

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self._header(), self._decisions.arrays)

    def __repr__(self) -> str:
        by_seat = zip(self._spot.positions, self.ev, strict=True)
        ev = ", ".join(f"{position} {chips:+.3f}" for position, chips in by_seat)
        missed = ", missing its target" if self.missed_target and not self.is_chart else ""
        return (
            f"<pineapple.PreflopSolution {ev}; exploitable for {self.exploitability:.2g} "
            f"({self.exploitability_kind}){missed}>"
        )


def _unpickled(header: str, stored: Mapping[str, NDArray[Any]]) -> PreflopSolution:
    solution = PreflopSolution._restore(header)
    for name, array in solution._decisions.arrays.items():
        array[...] = stored[name]
    return solution
