"""One call of ``solve`` on a spot from the flop on.

``spot_task`` chooses the storage, before any work is sent to a worker. ``run_spot`` then builds the
engine, iterates with ``cfr`` under the loop of ``stopping``, and returns the ``Solution``.
"""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from poker_fast._support.chunks import Progress
from poker_fast.errors import PokerError
from poker_fast.pineapple.solver.cfr import Pool, expected_value, iterate
from poker_fast.pineapple.solver.engine import Engine
from poker_fast.pineapple.solver.memory import StorageForm, check_fits, choose_form
from poker_fast.pineapple.solver.shortlists import shortlisted
from poker_fast.pineapple.solver.solution import Outcome, Solution
from poker_fast.pineapple.solver.spot import Spot
from poker_fast.pineapple.solver.stopping import Limits, Run, Stop
from poker_fast.pineapple.solver.storage_plan import StoragePlan

Exact: TypeAlias = bool | Literal["auto"]

_USUAL_TARGET = 0.005


class NewSpot(NamedTuple):
    """A spot that has yet to be solved, and how to store it."""

    spot: Spot
    form: StorageForm

    @property
    def memory(self) -> int:
        """Returns the bytes that solving it takes."""
        return self.form.memory


def spot_task(spot: Spot | Solution, exact: Exact, memory: int | None) -> NewSpot | Solution:
    """Returns what ``run_spot`` takes, and refuses what cannot be solved as asked."""
    if isinstance(spot, Spot):
        return NewSpot(spot, choose_form(spot.new_game(), exact, memory))
    if exact not in ("auto", spot.exact) and spot.spot.new_game().discard is not None:
        raise PokerError(f"this solution was begun with exact={spot.exact}, and goes on so")
    return spot


class _SpotRun(Run):
    convergence_rate = 2.3

    def __init__(
        self, task: NewSpot | Solution, limits: Limits, pool: Pool, progress: Progress | None
    ) -> None:
        super().__init__(limits, _USUAL_TARGET, progress)
        self._spot, self._pool, self._raked = task.spot, pool, task.spot.rules.rake is not None
        self._resumed = task if isinstance(task, Solution) else None
        self._engine = task.engine if isinstance(task, Solution) else self._start(task.form)
        self._values: dict[int, list[float]] = {}
        self.stall_factor = 4 if self._engine.plan.exact else 2

    def _start(self, form: StorageForm) -> Engine:
        check_fits("this spot", form.memory)  # a worker may have less than the machine that chose
        if form.share < 1:
            return Engine(shortlisted(self._spot, form, self._pool, lambda: not self.cut_short()))
        return Engine(StoragePlan(self._spot.new_game(), exact=form.exact))

    @property
    def iterations(self) -> int:
        return self._engine.iterations

    def iterate(self) -> None:
        iterate(self._engine, self._pool)

    def _ev(self) -> list[float]:
        if self.iterations not in self._values:
            first = expected_value(self._engine, 0, "average", self._pool)
            last = (
                expected_value(self._engine, 1, "average", self._pool) if self._raked else 1 - first
            )
            self._values[self.iterations] = [first, last]
        return self._values[self.iterations]

    def measure(self) -> float:
        """Returns the mean gain of the two best responses, in pots.

        Without rake the seats' values sum to one pot, so they need not be found.
        """
        best = sum(
            expected_value(self._engine, seat, "best_response", self._pool) for seat in (0, 1)
        )
        played = sum(self._ev()) if self._raked else 1
        return max(best - played, 0) / 2

    def record(self, stopped: Stop) -> Solution:
        found, (first, last), pot = self.exploitability(), self._ev(), self._spot.pot
        outcome = Outcome((pot * first, pot * last), found, stopped, self.target)
        if self._resumed is None:
            return Solution(self._spot, self._engine, outcome)
        self._resumed.record_outcome(outcome)
        return self._resumed


def run_spot(
    task: NewSpot | Solution, limits: Limits, pool: Pool, progress: Progress | None
) -> Solution:
    """Solves a spot, or goes on with a solution in place."""
    run = _SpotRun(task, limits, pool, progress)
    return run.run_to_end(run.record, resumed=isinstance(task, Solution))
