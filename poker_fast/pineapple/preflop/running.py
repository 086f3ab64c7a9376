"""One call of ``solve`` on a ``Preflop``.

``preflop_task`` checks the request, before any work is sent to a worker. ``run_preflop`` then
iterates the engine and measures it, under the loop of ``solver.stopping``. The default targets and
limits are here too.
"""

from __future__ import annotations

from math import isinf
from typing import NamedTuple

from poker_fast._support.chunks import Progress
from poker_fast.errors import PokerError
from poker_fast.pineapple.preflop.decisions import SolvedDecisions
from poker_fast.pineapple.preflop.engine import PRIZE_POOL, Engine, kind_of
from poker_fast.pineapple.preflop.exploitability import ActionValues, Evaluation, measure
from poker_fast.pineapple.preflop.solution import Outcome, PreflopSolution
from poker_fast.pineapple.preflop.spot import Preflop
from poker_fast.pineapple.preflop.tree import ADVICE
from poker_fast.pineapple.solver.cfr import Pool
from poker_fast.pineapple.solver.memory import check_fits
from poker_fast.pineapple.solver.stopping import Limits, Run, Stop

_USUAL_TARGETS = {"exact": 0.0001, "sampled": 0.002, "buckets": 0.02}  # in big blinds
_USUAL_DEPTH = 20  # big blinds, past which the target in buckets grows with the stacks
# The iterations, times the seats, of a run that is given no limit: a minute or two on one core.
_USUAL_TRAVERSALS = {"exact": 20_000, "sampled": 24_000, "buckets": 8000}
# A round of measuring has the deals of two iterations, and tries every action with every hand.
_ITERATIONS_A_ROUND = {"exact": 1, "sampled": 2, "buckets": 6}


class NewPreflop(NamedTuple):
    """A spot that has yet to be solved, and the bytes that it takes."""

    spot: Preflop
    seed: int
    memory: int


def preflop_task(
    spot: Preflop | PreflopSolution, memory: int | None, seed: int | None
) -> NewPreflop | PreflopSolution:
    """Returns what ``run_preflop`` takes, and refuses what cannot be solved as asked."""
    if isinstance(spot, Preflop):
        check_fits("this spot", spot.memory(), memory, f": {ADVICE}")
        return NewPreflop(spot, seed or 0, spot.memory())
    if spot.engine is None:
        raise PokerError("a chart keeps no regrets to go on from: solve its spot instead")
    if seed not in (None, spot.engine.seed):
        raise PokerError(f"this solution was begun with seed={spot.engine.seed}, and goes on so")
    return spot


def _usual_target(spot: Preflop) -> float:
    """Returns the default target. With prizes, a big blind stands for its share of the chips."""
    worth = 1 if spot.prizes is None else PRIZE_POOL * spot.big_blind / sum(spot.stacks)
    if kind_of(spot) == "buckets" and not spot.betting.fixed_limit:
        worth *= max(sorted(spot.stacks)[-2] / spot.big_blind / _USUAL_DEPTH, 1)
    return _USUAL_TARGETS[kind_of(spot)] * worth


class _PreflopRun(Run):
    floor = 1e-7

    def __init__(
        self,
        task: NewPreflop | PreflopSolution,
        limits: Limits,
        pool: Pool,
        progress: Progress | None,
    ) -> None:
        super().__init__(limits, _usual_target(task.spot), progress)
        self._pool, self._interrupted, self._resumed = pool, False, None
        if isinstance(task, NewPreflop):
            check_fits("this spot", task.memory)  # a worker may have less than its caller
            self._engine = Engine(task.spot, task.seed)
        else:
            assert task.engine is not None
            self._engine, self._resumed = task.engine, task
        kind = self._engine.kind
        if kind != "exact":
            # Sampling converges more slowly, so it is measured less often.
            self.first_check = 40
            self.convergence_rate = 0.95
            self.least_gap_divisor = 3
            self.most_gap_factor = 5
            self.least_to_stall = 2000
        if limits.target is None and limits.iterations is None and isinf(limits.seconds):
            self.most_iterations = _USUAL_TRAVERSALS[kind] // self._engine.seats
        self._measured: tuple[Evaluation, ActionValues]

    @property
    def iterations(self) -> int:
        return self._engine.iterations

    def iterate(self) -> None:
        self._engine.iterate(self._pool)

    def measure(self) -> float:
        """Returns the exploitability plus its error.

        Once the time is up, or after Ctrl-C, it takes a small sample with a larger error.
        """
        engine, cut = self._engine, self._interrupted or self.cut_short()
        rounds = engine.iterations // _ITERATIONS_A_ROUND[engine.kind]
        if cut:
            self._measured = measure(engine, min(rounds // 4, 50), self._pool)
        else:
            self._measured = measure(engine, rounds, self._pool, self.cut_short)
        return self._measured[0].exploitability + self._measured[0].exploitability_error

    def record(self, stopped: Stop) -> PreflopSolution:
        self._interrupted = stopped == "interrupt"
        self.exploitability()
        evaluation, values = self._measured
        outcome = Outcome(*evaluation, self._engine.kind, stopped, self.target, self.iterations)
        decisions = SolvedDecisions(self._engine, values)
        if self._resumed is None:
            return PreflopSolution(self._engine.spot, decisions, outcome)
        self._resumed.record_outcome(decisions, outcome)
        return self._resumed


def run_preflop(
    task: NewPreflop | PreflopSolution, limits: Limits, pool: Pool, progress: Progress | None
) -> PreflopSolution:
    """Solves a spot, or goes on with a solution in place."""
    run = _PreflopRun(task, limits, pool, progress)
    return run.run_to_end(run.record, resumed=isinstance(task, PreflopSolution))
