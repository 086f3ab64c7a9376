"""Makes the preflop charts that ship, compares them with second runs, or solves limit hold'em.

Every run keeps a checkpoint, and goes on from it. The digits do not depend on the workers.
"""

from __future__ import annotations

import argparse
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from math import ceil
from pathlib import Path

import numpy as np

from poker_fast import pineapple
from poker_fast._binding.preflop import Doubles
from poker_fast.pineapple.preflop.charts import CHARTS, chart_file
from poker_fast.pineapple.solver.cfr import Pool
from tools.preflop_charts.runs import measured, train

SEED, SECOND_SEED = 1, 2
WORK = {  # the iterations, and the rounds of measuring
    (2, 10): (5000, 1000),
    (2, 20): (5000, 1000),
    (2, 50): (6000, 800),
    (2, 100): (8000, 800),
    (6, 100): (6000, 400),
}
LIMIT_WORK, LIMIT_BUCKETS = (16_000, 200), 200
LEAST_CHANCE = 0.0001


@dataclass
class Runner:
    """Solves with a share ``effort`` of the usual work, and keeps checkpoints in ``runs``."""

    runs: Path
    effort: float
    pool: Pool

    def solve(
        self, name: str, spot: pineapple.Preflop, seed: int, work: tuple[int, int]
    ) -> pineapple.PreflopSolution:
        iterations, rounds = (ceil(self.effort * amount) for amount in work)
        engine = train(spot, seed, iterations, self.runs / f"{name}-seed-{seed}.zip", self.pool)
        return measured(engine, rounds, self.pool)

    def chart(self, seats: int, stack: int, seed: int) -> pineapple.PreflopSolution:
        spot = pineapple.Preflop(stacks=[stack] * seats, blinds=(0.5, 1))
        iterations, rounds = WORK[seats, stack]
        work = iterations, rounds if seed == SEED else 0  # a second run is only for its strategies
        return self.solve(f"{seats}-{stack}", spot, seed, work).as_chart(LEAST_CHANCE)


def describe(solution: pineapple.PreflopSolution) -> str:
    """Returns the figures of a solution in big blinds."""
    blind, names = solution.spot.big_blind, solution.spot.positions
    values = zip(names, solution.ev, solution.ev_error, strict=True)
    return (
        ", ".join(f"{name} {ev / blind:+.4f} ± {error / blind:.4f}" for name, ev, error in values)
        + f"; exploitable for {solution.exploitability:.4f} ± {solution.exploitability_error:.4f}"
    )


def agreement(first: Doubles, second: Doubles, combos: Doubles) -> float:
    """Of the hands that either plays so, the share that both do. A mix counts by its chance."""
    return float(np.minimum(first, second) @ combos / (np.maximum(first, second) @ combos))


def make(runner: Runner, seats: int, stack: int) -> None:
    chart, file = runner.chart(seats, stack, SEED), chart_file(seats, stack)
    file.unlink(missing_ok=True)  # it may be of other sizes, which saving would not replace
    chart.save(file)
    print(f"{file.name}: {len(chart.lines())} lines, {file.stat().st_size:,} bytes")
    print(describe(chart))


def compare(runner: Runner, seats: int, stack: int) -> None:
    """Prints how far a second seed agrees with the chart, when all before a seat have folded."""
    charts = pineapple.chart(seats, stack), runner.chart(seats, stack, SECOND_SEED)
    combos = charts[0].classes.combos.astype(float)
    for folds in range(seats - 1):
        first, second = (chart.public_state(["fold"] * folds) for chart in charts)
        raises = np.array([move.kind == "raise" for move in first.moves.values()])
        opens = [1 - here.decision.strategy[0] for here in (first, second)]
        raised = [here.decision.strategy[raises].sum(axis=0) for here in (first, second)]
        print(
            f"{seats} seats at {stack}, {charts[0].spot.positions[first.betting_node.seat or 0]}: "
            f"opens {opens[0] @ combos / combos.sum():.1%} and "
            f"{opens[1] @ combos / combos.sum():.1%}; of the hands that either opens, both open "
            f"{agreement(opens[0], opens[1], combos):.1%}, and of those that either raises, "
            f"both raise {agreement(raised[0], raised[1], combos):.1%}"
        )


def limit(runner: Runner) -> None:
    """Bowling and others (2015) found that the button wins 0.089, and limps 0.06% of hands."""
    rules = pineapple.Rules(discard=None, betting=pineapple.FixedLimit(2, 4))
    spot = pineapple.Preflop(rules=rules, stacks=[100, 100], buckets=LIMIT_BUCKETS)
    solution = runner.solve("limit", spot, SEED, LIMIT_WORK)
    print(f"{describe(solution)}; the button limps {solution.node().frequencies['call']:.2%}")


def main() -> None:
    names = {f"{seats}-{stack}": (seats, stack) for seats, stack in CHARTS}
    parser = argparse.ArgumentParser(prog="python -m tools.preflop_charts", description=__doc__)
    parser.add_argument("job", nargs="?", choices=("make", "compare", "limit"), default="make")
    parser.add_argument(
        "--only", choices=names, action="append", help="a chart, by seats and stack"
    )
    parser.add_argument("--runs", type=Path, default=Path("build/preflop"), help="for checkpoints")
    parser.add_argument("--effort", type=float, default=1, help="times the usual iterations")
    parser.add_argument("--workers", type=int, default=1, help="threads, up to one for each seat")
    options = parser.parse_args()
    with ThreadPoolExecutor(options.workers) as pool:
        runner = Runner(options.runs, options.effort, pool if options.workers > 1 else None)
        if options.job == "limit":
            limit(runner)
            return
        for name in options.only or names:
            (make if options.job == "make" else compare)(runner, *names[name])


if __name__ == "__main__":
    main()
