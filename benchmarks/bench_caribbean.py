"""Caribbean Stud: the analyser, advice, batches and whole hands."""

import subprocess
import sys
from pathlib import Path

import pytest

import poker_fast as pf
from benchmarks.harness import BATCH, Seconds, forced, ompeval_peer
from poker_fast import caribbean
from poker_fast.caribbean.chunks import ChunkPlayer

FIRST_CALL = """
import time
start = time.perf_counter()
from poker_fast import caribbean
net = caribbean.analyze().net
seconds = time.perf_counter() - start
try:  # ru_maxrss would count the memory of the process that started this one
    kib = next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1]
except OSError:
    kib = 0
print(seconds, net, kib)
"""
EVERYTHING = caribbean.Rules(
    max_payout=500, progressive=caribbean.Progressive(), five_plus_one=caribbean.FivePlusOne()
)


def first_call():
    command, home = [sys.executable, "-c", FIRST_CALL], Path(pf.__file__).parents[1]
    seconds, net, kib = subprocess.check_output(command, cwd=home).split()
    assert int(net) == -1_041_372_912_372 and int(kib) * 1024 < 256e6
    return Seconds(seconds)


def bench_analyze(race):
    """The time includes importing the package."""
    race.within(
        "Caribbean analyze, first call",
        first_call,
        seconds=0.25,
        checksum=caribbean.analyze().lines,
    )


def bench_advise(race):
    rows = pf.deal_many(1000, 6, seed=1).tolist()

    def advise():
        return [caribbean.advise(row[:5], row[5]).bet_ev for row in rows]

    race.within("Caribbean advise", advise, units=len(rows), seconds=1e-3, checksum=advise())


def race_chunk(race, name, player, bar):
    hands = 1 << 22
    race.against(
        name,
        lambda: player(1, 0, hands),
        ompeval_peer(),
        units=hands,
        bar=bar,
        checksum=player(1, 0, hands),
    )


@pytest.mark.parametrize(
    ("backend", "bar"), [("avx512", 0.5), ("avx2", 0.5), ("neon", None), ("portable", None)]
)
def bench_hands(race, backend, bar):
    with forced(backend):
        race_chunk(race, f"Caribbean hands, {backend}", ChunkPlayer(), bar)


def bench_hands_with_side_bets(race):
    player = ChunkPlayer(EVERYTHING, 10, progressive=True, five_plus_one=5)
    race_chunk(race, "Caribbean hands, cap and side bets", player, 0.5)


def bench_settle_many(race):
    cards, best = pf.deal_many(BATCH, 10, seed=1), caribbean.Strategy()
    player, dealer = cards[:, :5], cards[:, 5:]
    out = caribbean.settle_many(player, dealer, bet=best)
    race.against(
        "Caribbean settle_many",
        lambda: caribbean.settle_many(player, dealer, bet=best, out=out),
        ompeval_peer(),
        units=BATCH,
        bar=None,
        checksum=out,
    )


def bench_shared_cards(race):
    """Timed to a larger error, and scaled: the deals needed go by the square of the error."""
    found = caribbean.shared_edge(7, target_error=0.001, seed=1)
    race.within(
        "Caribbean, seven share cards, to 0.02%",
        lambda: caribbean.shared_edge(7, target_error=0.001, seed=1),
        units=(0.0002 / found.stderr) ** 2,
        seconds=60,
        checksum=found,
    )
