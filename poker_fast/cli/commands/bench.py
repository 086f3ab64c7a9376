"""``poker-fast bench``: this machine's speed, with a checksum that is the same on all machines."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from time import perf_counter
from typing import Annotated, NamedTuple

import typer

import poker_fast as pf
from poker_fast._binding.core import float_lanes
from poker_fast._support.checks import check_int
from poker_fast.cli.output import JsonFlag, say, say_json, say_table

_BATCH = 1_000_000


class _Job(NamedTuple):
    """One benchmark. Its ``work`` does ``size`` units, and returns an array or plain ints."""

    name: str
    unit: str
    size: int
    work: Callable[[], object]


def _jobs() -> Iterator[_Job]:
    rows = pf.deal_many(_BATCH, 7, seed=1)
    masks, lists, out = pf.to_masks(rows), rows[:20_000].tolist(), pf.evaluate_many(rows)
    deals = pf.deal_many(500, 14, seed=1).tolist()
    stud, blinds = pf.caribbean.Rules(), pf.pineapple.Rules(small_blind=1, big_blind=2)

    def solve() -> object:
        return [pf.ofc.solve_fantasyland(cards).royalties for cards in deals]

    def simulation(rules: pf.caribbean.Rules | pf.pineapple.Rules, hands: int) -> object:
        return [round(mean * hands) for mean in pf.simulate(rules, hands=hands, seed=1).mean]

    yield _Job("evaluate_many", "hands", _BATCH, lambda: pf.evaluate_many(rows, out=out))
    yield _Job("evaluate_masks", "hands", _BATCH, lambda: pf.evaluate_masks(masks, out=out))
    yield _Job("evaluate", "hands", len(lists), lambda: sum(map(pf.evaluate, lists)))
    yield _Job("deal_many", "decks", 100_000, lambda: pf.deal_many(100_000, 52, seed=1))
    yield _Job("exact equity", "matchups", 1, lambda: list(pf.equity(["AhKh", "QsQd"]).wins))
    yield _Job("Fantasyland", "solves", len(deals), solve)
    yield _Job("Caribbean Stud", "hands", 10 * _BATCH, lambda: simulation(stud, 10 * _BATCH))
    yield _Job("Crazy Pineapple", "hands", _BATCH, lambda: simulation(blinds, _BATCH))


def _as_bytes(result: object) -> bytes:
    import numpy as np

    if isinstance(result, np.ndarray):
        return result.astype(result.dtype.newbyteorder("<")).tobytes()
    return repr(result).encode()


def bench(
    rounds: Annotated[int, typer.Option(help="Each job's best of this many counts.")] = 7,
    as_json: JsonFlag = False,
) -> None:
    """Measure this machine on one core. The checksum is the same on every machine and backend."""
    import hashlib

    rounds, digest, rates = check_int("--rounds", rounds, 1, 10_000), hashlib.sha256(), []
    for job in _jobs():
        times = []
        for _ in range(rounds):
            start = perf_counter()
            result = job.work()
            times.append(perf_counter() - start)
        digest.update(_as_bytes(result))
        rates.append((job.name, job.size / min(times), job.unit))
    checksum = digest.hexdigest()[:16]
    if as_json:
        results = [{"work": name, "per_second": rate, "unit": unit} for name, rate, unit in rates]
        build = {"version": pf.__version__, "backend": pf.backend(), "lanes": float_lanes()}
        say_json({**build, "results": results, "checksum": checksum})
    else:
        say(f"poker-fast {pf.__version__} on the {pf.backend()} backend, one core")
        rows = [(name, unit, f"{rate:,.0f}") for name, rate, unit in rates]
        say_table(("work", "unit", "a second"), rows, left=2)
        say(f"checksum {checksum}")
        if float_lanes() == 1:
            say("This build has no vector types, so its solvers are slow. Build it with clang-cl.")


def register(app: typer.Typer) -> None:
    app.command()(bench)
