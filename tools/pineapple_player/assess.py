"""Measures how much ``expert`` and ``auto`` can be made to lose, and how ``expert`` does in a duel.

It runs each measure that is named up to its number of trials, and prints the figures of all that
the folder holds, with 95% intervals. A run goes on from the trials that are there, so a larger
number narrows the interval. docs/reference/pineapple-players.md has the method.
"""

import argparse
import json
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import hypot
from operator import sub
from pathlib import Path
from statistics import fmean, stdev
from time import process_time
from typing import NamedTuple

import numpy as np

from poker_fast.pineapple.expert.player import expert_strategy
from poker_fast.pineapple.players import auto_strategy
from poker_fast.pineapple.streets import PREFLOP, TURN
from tools.pineapple_player import trials
from tools.pineapple_player.trials import Figures

MEASURES: dict[str, Callable[[int], Figures]] = {
    "river-expert": partial(trials.exact_response, expert_strategy),
    "river-auto": partial(trials.exact_response, auto_strategy),
    "lbr-turn-expert": partial(trials.local_response, expert_strategy, TURN),
    "lbr-turn-auto": partial(trials.local_response, auto_strategy, TURN),
    "lbr-all-expert": partial(trials.local_response, expert_strategy, PREFLOP),
    "lbr-all-auto": partial(trials.local_response, auto_strategy, PREFLOP),
    "duel-charts": trials.charts_against_auto,
    "duel-solving": trials.solving_against_auto,
    "time": trials.decision_times,
    "time-raises": trials.time_in_a_raising_war,
}


class Trial(NamedTuple):
    """A line of a measure's file. Its seed is its place there, from 0."""

    figures: Figures
    seconds: float


class ChangedError(Exception):
    """A file holds the trials of another player, or of another method."""


def read(folder: Path, name: str) -> list[Trial]:
    """Returns a measure's trials, without one that was cut off while it was being written."""
    path = folder / f"{name}.jsonl"
    lines = path.read_text(encoding="utf-8").split("\n")[:-1] if path.exists() else []
    return [Trial(**json.loads(line)) for line in lines]


def _agree(old: Figures, new: Figures) -> bool:
    return old.keys() == new.keys() and all(
        len(old[key]) == len(new[key]) and np.allclose(old[key], new[key], atol=0.01) for key in old
    )


def run(folder: Path, name: str, count: int) -> None:
    """Adds trials until there are so many. Raises ``ChangedError`` if the last differs today."""
    measure, done, path = MEASURES[name], read(folder, name), folder / f"{name}.jsonl"
    if len(done) >= count:
        return
    is_repeatable = not name.startswith("time")
    if done and is_repeatable and not _agree(done[-1].figures, measure(len(done) - 1)):
        raise ChangedError(f"{path} is of another player or method: give a new folder")
    folder.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as file:
        file.truncate(path.read_bytes().rfind(b"\n") + 1)
        for seed in range(len(done), count):
            start = process_time()
            trial = Trial(measure(seed), process_time() - start)
            file.write(json.dumps(trial._asdict()).encode() + b"\n")
            file.flush()


def interval(values: Sequence[float]) -> tuple[float, float]:
    """Returns the mean, and the half-width of its 95% interval."""
    student = 1.96 + 2.6 / (len(values) - 1)  # Student's t, to 1% from ten values on
    return fmean(values), student * stdev(values) / len(values) ** 0.5


def _text(mean: float, error: float) -> str:
    return f"{mean:.2f} ± {error:.2f}"


def report(folder: Path) -> Iterator[str]:
    """Yields a line for each figure of the trials in a folder."""
    won: dict[str, list[float]] = {}
    for name in MEASURES:
        done = read(folder, name)
        for key in done[0].figures if done else ():
            values = [value for trial in done for value in trial.figures[key]]
            if len(values) < 2:
                continue
            if name.startswith("time"):
                times = f"mean {fmean(values):.3f} s, most {max(values):.3f} s"
                yield f"{name}, {key}: {times} ({len(values):,} decisions)"
                continue
            work = f"{len(values):,} deals, {sum(trial.seconds for trial in done):,.0f} s"
            yield f"{name}, {key}: {_text(*interval(values))} ({work})"
            won[name] = values
    for start in "lbr-turn", "lbr-all":
        pairs = [*map(sub, won.get(f"{start}-expert", ()), won.get(f"{start}-auto", ()))]
        if pairs:
            yield f"{start}, expert less auto: {_text(*interval(pairs))} ({len(pairs):,} deals)"
    parts = [interval(values) for name, values in won.items() if name.startswith("duel")]
    if len(parts) == 2:
        means, errors = zip(*parts, strict=True)
        yield f"duel, in all: {_text(sum(means), hypot(*errors))}"


def _job(text: str) -> tuple[str, int]:
    name, _, count = text.partition("=")
    if name not in MEASURES or not count.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a measure, '=' and a number of trials")
    return name, int(count)


def main(arguments: Sequence[str] | None = None) -> None:
    program = "python -m tools.pineapple_player.assess"
    parser = argparse.ArgumentParser(prog=program, description=__doc__)
    parser.add_argument("folder", type=Path, help="where the trials are kept")
    parser.add_argument(
        "jobs", nargs="*", type=_job, metavar="MEASURE=TRIALS", help=", ".join(MEASURES)
    )
    given = parser.parse_args(arguments)
    try:
        for name, count in given.jobs:
            run(given.folder, name, count)
    except (ChangedError, OSError) as error:
        parser.error(str(error))
    print(*report(given.folder), sep="\n")


if __name__ == "__main__":
    main()
