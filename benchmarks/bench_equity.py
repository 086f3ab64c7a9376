"""Equity, exact and sampled, and the ranking of discards. Every call parses its ranges afresh."""

import time
from contextlib import nullcontext
from importlib import import_module
from math import inf

import pytest

import poker_fast as pf
from benchmarks import ompeval
from benchmarks.harness import Peer, Seconds, forced
from benchmarks.lineups import CHOSEN, WIDE, Lineup, random_lineups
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


SMALL = {
    "two hands on the river": Lineup(SIX[:2], "9h8h2c3d4s"),
    "two hands on the turn": Lineup(SIX[:2], "9h8h2c3d"),
    "two hands on the flop": Lineup(SIX[:2], "9h8h2c"),
    "three hands on the turn": Lineup(SIX[:3], "9h8h2c3d"),
    "six hands on the river": Lineup(SIX, "9h8h2c3d4s"),
    "a hand against QQ+,AKs on the turn": Lineup(["AhKh", "QQ+,AKs"], "9h8h2c3d"),
    "a hand against an 18% range on the river": Lineup(["AhKh", WIDE], "9h8h2c3d4s"),
}
SMALL_CALLS = 200


@pytest.mark.parametrize("name", SMALL)
def bench_equity_small(race, name):
    hands, board, _ = SMALL[name]
    result = afresh(hands, board=board)
    if race.with_peers:
        assert result.equity == pytest.approx(ompeval.native().equity(hands, board), abs=1e-9)
    race.against(
        f"exact equity, {name}",
        lambda: [afresh(hands, board=board) for _ in range(SMALL_CALLS)],
        Peer(
            ompeval.NAME,
            lambda: [ompeval.native().equity(hands, board) for _ in range(SMALL_CALLS)],
        ),
        units=SMALL_CALLS,
        bar=1,
        checksum=(result.wins, result.ties),
        rounds=20,
    )


def ompeval_sample(hands):
    """Its equities, and its seconds for each deal.

    Its deals count as much as ours, which flatters it: each shares most of its hands with the last.
    """
    equities, deals, seconds = ompeval.sample(ompeval.native(), 0.2, hands)
    return equities, Seconds(seconds / deals)


SAMPLED = {
    "heads-up, known hands": SIX[:2],
    "heads-up, against random": ["AhKh", "random"],
    "heads-up, ranges": ["QQ+,AKs", "22+,A2s+,KTo+"],
    "six-way, known hands": SIX,
    "six-way, against random": ["AhKh", *["random"] * 5],
    "six-way, ranges": ["QQ+,AKs", WIDE, WIDE, *["random"] * 3],
}


@pytest.mark.parametrize("name", SAMPLED)
def bench_equity_sampled(race, name):
    hands = SAMPLED[name]
    samples = SAMPLES // len(hands)
    result = afresh(hands, samples=samples, seed=1)
    if race.with_peers:
        assert result.equity == pytest.approx(ompeval_sample(hands)[0], abs=0.01)
    race.against(
        f"sampled equity, {name}",
        lambda: afresh(hands, samples=samples, seed=1),
        Peer(ompeval.NAME, lambda: ompeval_sample(hands)[1], 1),
        units=samples,
        bar=3,
        checksum=(result.wins, result.ties),
        rounds=5,
    )


CROWDED_SAMPLES = 1_000_000
CROWDED_SECONDS = 0.2  # after which a lineup is cut short, so that a slow base can be compared


class OutOfTime(Exception):
    """Holds the deals done."""


def seconds_a_deal(lineup):
    def watch(done, total):
        if time.perf_counter() - start > CROWDED_SECONDS:
            raise OutOfTime(done)

    start = time.perf_counter()
    try:
        options = {"samples": CROWDED_SAMPLES, "seed": 1, "progress": watch}
        deals = afresh(lineup.hands, board=lineup.board, dead=lineup.dead, **options).deals
    except OutOfTime as stop:
        (deals,) = stop.args
    return (time.perf_counter() - start) / deals


@pytest.mark.parametrize(
    ("kind", "backend"),
    [("chosen", None), ("random", None), ("chosen", "avx2"), ("chosen", "portable")],
)
@pytest.mark.parametrize("seats", [range(2, 7), range(7, 10)], ids=["2_to_6", "7_to_9"])
def bench_equity_crowded(race, seats, kind, backend):
    """The ratio is that of our worst lineup. A comparison of commits goes by the time for all.

    OMPEval as shipped takes six players, so more are raced against a build with its limit raised.
    A lineup on which it gives up has no ratio.
    """
    listed = CHOSEN if kind == "chosen" else random_lineups()
    lineups = {name: lineup for name, lineup in listed.items() if len(lineup.hands) in seats}
    ours, theirs = ({name: [] for name in lineups} for _ in range(2))
    as_shipped = backend is None and seats[-1] == ompeval.SEATS

    def our_round():
        for name, lineup in lineups.items():
            ours[name].append(seconds_a_deal(lineup))
        return Seconds(sum(times[-1] for times in ours.values()))

    def their_round():
        build = import_module("pokerfast.equity") if as_shipped else ompeval.native(seats[-1])
        for name, lineup in lineups.items():
            _, deals, seconds = ompeval.sample(build, 0.04, *lineup)
            theirs[name].append(seconds / deals if deals else inf)

    title = (
        f"sampled equity, the worst of {len(lineups)} {kind} lineups of {seats[0]} to {seats[-1]}"
    )
    with forced(backend) if backend else nullcontext():
        race.against(
            f"{title}, {backend}" if backend else title,
            our_round,
            Peer("OMPEval as shipped" if as_shipped else ompeval.NAME, their_round),
            units=len(lineups),
            bar=None if backend else 2,
            checksum=[pf.equity(*lineup, samples=500, seed=1).wins for lineup in lineups.values()],
            rounds=2 if backend else 3,
        )
    if race.with_peers:
        worst = min(lineups, key=lambda name: min(theirs[name]) / min(ours[name]))
        seconds, peer_seconds = min(ours[worst]), min(theirs[worst])
        race.benchmark.extra_info.update(
            worst=worst, seconds=seconds, peer_seconds=peer_seconds, ratio=peer_seconds / seconds
        )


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


def bench_equity_discards(race):
    def rank():
        _read_text.cache_clear()
        return pineapple.discards("AhKhAs", board="9h8h2c", opponents=["random"], samples=None)

    race.within("discards on a flop", rank, seconds=0.05, checksum=rank(), rounds=9)
