"""Whole games a second, how they scale, and what a task costs a Dask scheduler."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import poker_fast as pf
from benchmarks.harness import Peer, ompeval_peer
from poker_fast import caribbean, ofc, pineapple
from poker_fast._support.chunks import run_chunks, usable_cores
from poker_fast.simulation._entry import make_job
from poker_fast.simulation._runner import play_hands

GAMES = {
    "caribbean": ("Caribbean Stud", caribbean.Rules(), 10**8),
    "pineapple": ("Pineapple, six seats", pineapple.Rules(), 10**7),
    "ofc": ("OFC, two quick players", ofc.Rules(), 5000),
}
PEAK = """
import re, sys
from poker_fast.cli import main
main(["simulate", "caribbean", "--json", "--hands", sys.argv[1]])
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


@pytest.mark.parametrize(("game", "bar"), [("caribbean", 0.5), ("pineapple", 0.1), ("ofc", None)])
def bench_simulate(race, game, bar):
    name, rules, hands = GAMES[game]
    work = partial(pf.simulate, rules, hands, 1)
    peer, name = ompeval_peer(), f"simulate, {name}"
    race.against(name, work, peer, units=hands, bar=bar, checksum=work().net, rounds=5)


def bench_simulate_the_pineapple_player(race):
    work = partial(pf.simulate, pineapple.Rules(), 10_000, 1, strategy="auto")
    basic = Peer("basic", partial(pf.simulate, pineapple.Rules(), 100, 1, strategy="basic"), 100)
    name = "simulate, Pineapple, six auto players"
    race.against(name, work, basic, units=10_000, bar=30, checksum=work().net, rounds=5)


@pytest.mark.skipif(usable_cores() < 2, reason="needs two cores")
@pytest.mark.parametrize("game", GAMES)
def bench_simulate_two_threads(race, game):
    name, rules, hands = GAMES[game]
    one = partial(pf.simulate, rules, 2 * hands, 1)
    with ThreadPoolExecutor(2) as pool:
        result = one(pool)
        assert result == one()
        race.against(
            f"simulate, {name}, two threads",
            partial(one, pool),
            Peer("one thread", one),
            units=2 * hands,
            bar=1.8,
            checksum=result.net,
            rounds=5,
        )


def bench_simulate_ten_times_the_hands(race):
    many = partial(pf.simulate, caribbean.Rules(), 3 * 10**8, 1)
    tenth = Peer(
        "a tenth as many", partial(pf.simulate, caribbean.Rules(), 3 * 10**7, 1), 3 * 10**7
    )
    name = "simulate, ten times the hands"
    race.against(name, many, tenth, units=3 * 10**8, bar=10 / 11, checksum=many().net, rounds=2)


@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="reads the peak from /proc")
def bench_simulate_memory(capsys, request):
    if request.config.getoption("--no-peers"):
        pytest.skip("it times nothing")
    few, many = (
        int(subprocess.check_output([sys.executable, "-c", PEAK, hands]).split()[-1]) / 1024
        for hands in ("1e8", "1e9")
    )
    with capsys.disabled():
        print(
            f"\nsimulate, peak memory: {few:.1f} MiB for 1e8 hands, {many:.1f} MiB for 1e9", end=""
        )
        print(f" (bar: within 10%, {'met' if many <= 1.1 * few else 'MISSED'})")


def bench_pineapple_settle_many(race):
    n, random = 200_000, np.random.default_rng(1)
    dealt = pf.deal_many(n, 17, seed=1)
    holes, boards = dealt[:, 5:].reshape(n, 6, 2).copy(), dealt[:, :5].copy()
    work = partial(pineapple.settle_many, holes, boards, random.choice([20, 100], (n, 6)))
    name = "Pineapple settle_many, six seats and a side pot"
    race.against(name, work, ompeval_peer(), units=n, bar=None, checksum=work())


def bench_simulate_dask_task(race):
    """Tasks of one hand, with the largest built-in job: all the time is that of passing them."""
    distributed = pytest.importorskip("distributed")
    work = partial(play_hands, pf.__version__, make_job(caribbean.Rules()), 1)
    tasks = [(hand, hand + 1, 1) for hand in range(100)]

    def nets(executor=None):
        return [done.tally["net"] for done in run_chunks(work, tasks, executor)]

    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address="127.0.0.1:0",
    )
    with cluster, distributed.Client(cluster, set_as_default=False) as client:
        assert nets(client) == nets()
        race.against(
            "simulate, one empty task on Dask",
            partial(nets, client),
            Peer("in this thread", nets),
            units=len(tasks),
            bar=None,
            checksum=nets(),
            rounds=3,
        )
