"""Equity, exact and sampled, and the ranking of discards. Every call parses its ranges afresh."""

import ctypes
import time

import pytest

import poker_fast as pf
from benchmarks import ompeval
from benchmarks.harness import Peer, Seconds, forced
from poker_fast import pineapple
from poker_fast.odds.ranges import _read_text

SIX = ["AhKh", "QsQd", "7c6c", "Js9d", "2d2h", "Ac5s"]
SAMPLES = 4_000_000


def afresh(hands, **options):
    _read_text.cache_clear()
    return pf.equity(hands, **options)


@pytest.mark.parametrize(
    ("name", "hands", "bar", "rounds"),
    [
        ("heads-up", SIX[:2], 3, 40),
        ("three-way", SIX[:3], 3, 40),
        ("six-way", SIX, 3, 40),
        ("QQ+,AKs against random", ["QQ+,AKs", "random"], 10, 2),
    ],
    ids=["heads_up", "three_way", "six_way", "range"],
)
def bench_equity_exact(race, name, hands, bar, rounds):
    result = afresh(hands)
    if race.with_peers:
        assert result.equity == pytest.approx(ompeval.native().equity(hands), abs=1e-9)
    race.against(
        f"exact equity, {name}",
        lambda: afresh(hands),
        Peer(ompeval.NAME, lambda: ompeval.native().equity(hands)),
        bar=bar,
        checksum=(result.wins, result.ties),
        rounds=rounds,
    )


def ompeval_sample(hands):
    """Its equities, and its seconds for each deal. It samples for a time, not for a count.

    Its deals count as much as ours, which flatters it: each shares most of its hands with the last.
    """
    ranges = (ctypes.c_char_p * len(hands))(*[hand.encode() for hand in hands])
    out, deals = (ctypes.c_double * len(hands))(), ctypes.c_uint64()
    sample = ompeval.native()._load().pf_equity
    start = time.perf_counter()
    assert sample(ranges, len(hands), b"", b"", 0, 0.0, 1, 0.2, out, ctypes.byref(deals)) == 0
    return list(out), Seconds((time.perf_counter() - start) / deals.value)


WIDE = "22+,A2s+,K9s+,T9s,98s,ATo+,KTo+"
SAMPLED = {
    "heads-up, known hands": SIX[:2],
    "heads-up, against random": ["AhKh", "random"],
    "heads-up, ranges": ["QQ+,AKs", "22+,A2s+,KTo+"],
    "six-way, known hands": SIX,
    "six-way, against random": ["AhKh", *["random"] * 5],
    "six-way, ranges": ["QQ+,AKs", WIDE, WIDE, *["random"] * 3],
    "six-way, all on one 18% range": [WIDE] * 6,
}


@pytest.mark.parametrize("name", SAMPLED)
def bench_equity_sampled(race, name):
    race_samples(race, name, SAMPLED[name], SAMPLES // len(SAMPLED[name]), bar=3)


def bench_equity_crowded(race):
    race_samples(race, "six-way, all on JJ+,AKs", ["JJ+,AKs"] * 6, SAMPLES // 6, bar=1.5)


def bench_equity_exact_river(race):
    hands, board = ["JJ+,AKs", "88+,AJs+,KQs,AKo", WIDE], "9h8h2c3d4s"
    result = afresh(hands, board=board)
    if race.with_peers:
        assert result.equity == pytest.approx(ompeval.native().equity(hands, board), abs=1e-9)
    race.against(
        "exact equity, three ranges on the river",
        lambda: afresh(hands, board=board),
        Peer(ompeval.NAME, lambda: ompeval.native().equity(hands, board)),
        bar=None,
        checksum=(result.wins, result.ties),
    )


def bench_equity_portable(race):
    hands = SAMPLED["six-way, against random"]
    with forced("portable"):
        race_samples(race, "six-way, portable", hands, 300_000, bar=None)


def race_samples(race, name, hands, samples, bar):
    result = afresh(hands, samples=samples, seed=1)
    if race.with_peers:
        assert result.equity == pytest.approx(ompeval_sample(hands)[0], abs=0.01)
    race.against(
        f"sampled equity, {name}",
        lambda: afresh(hands, samples=samples, seed=1),
        Peer(ompeval.NAME, lambda: ompeval_sample(hands)[1], 1),
        units=samples,
        bar=bar,
        checksum=(result.wins, result.ties),
        rounds=5,
    )


def bench_equity_discards(race):
    def rank():
        _read_text.cache_clear()
        return pineapple.discards("AhKhAs", board="9h8h2c", opponents=["random"], samples=None)

    race.within("discards on a flop", rank, seconds=0.05, checksum=rank(), rounds=9)
