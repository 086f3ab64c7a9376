"""A long run of the preflop solver, which goes on from its checkpoint when it is started again."""

from __future__ import annotations

import json
import time
from pathlib import Path

from poker_fast.pineapple import Preflop, PreflopSolution
from poker_fast.pineapple.preflop.decisions import SolvedDecisions
from poker_fast.pineapple.preflop.engine import Engine
from poker_fast.pineapple.preflop.exploitability import measure
from poker_fast.pineapple.preflop.solution import Outcome
from poker_fast.pineapple.solver import saving
from poker_fast.pineapple.solver.cfr import Pool

CHECKPOINT_SECONDS = 120


def _restore(engine: Engine, checkpoint: Path) -> None:
    with checkpoint.open("rb") as stream, saving.archive_in(stream, checkpoint.name) as archive:
        header = json.loads(saving.read_header(archive))
        if Preflop.from_dict(header["spot"]) != engine.spot or header["seed"] != engine.seed:
            raise SystemExit(f"{checkpoint} is of another run: move it, or give another folder")
        saving.fill(archive, engine.arrays)
        engine.iterations = header["iterations"]


def train(spot: Preflop, seed: int, iterations: int, checkpoint: Path, pool: Pool) -> Engine:
    """Returns an engine that has done at least so many iterations. It never stops to measure."""
    engine = Engine(spot, seed)
    if checkpoint.exists():
        _restore(engine, checkpoint)
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    while engine.iterations < iterations:
        due = time.monotonic() + CHECKPOINT_SECONDS
        while engine.iterations < iterations and time.monotonic() < due:
            engine.iterate(pool)
        header = {"spot": spot.to_dict(), "seed": seed, "iterations": engine.iterations}
        saving.write(checkpoint, json.dumps(header), engine.arrays)
        print(f"{checkpoint.stem}: {engine.iterations:,} of {iterations:,} iterations", flush=True)
    return engine


def measured(engine: Engine, rounds: int, pool: Pool) -> PreflopSolution:
    """Returns the engine's solution, with the values from so many rounds of fresh deals."""
    evaluation, values = measure(engine, rounds, pool)
    outcome = Outcome(*evaluation, engine.kind, "iterations", 0, engine.iterations)
    return PreflopSolution(engine.spot, SolvedDecisions(engine, values), outcome)
