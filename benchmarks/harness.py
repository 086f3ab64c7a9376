"""How a speed bar is measured. ``python -m benchmarks [-k NAME]`` runs them and prints the ratios.

A benchmark is a function ``bench_*(race)`` in a file ``bench_*.py``. It prepares its input, checks
that both sides give the same answers, and then calls ``race`` once::

    race.against("exact equity, heads-up", ours, Peer("OMPEval", theirs), bar=3, checksum=wins)
    race.against("Caribbean hands", ours, ompeval_peer(), units=10**7, bar=0.5, checksum=counts)
    race.within("Fantasyland, 14 cards", ours, units=200, seconds=100e-6, checksum=royalties)

The two sides take turns, and the best round of each counts, since noise only ever adds time. A
missed bar is reported, not failed: benchmarks/compare.py is what fails, on a slowdown. It runs
our side several times over, so keep that side of each benchmark to a second or two in all.
"""

from __future__ import annotations

import ctypes
import hashlib
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

import poker_fast as pf
from benchmarks import ompeval
from poker_fast._binding import core

BATCH = 1_000_000
REFERENCE_RATE = 130e6  # a bar given as a time holds where OMPEval judges this many hands a second


class Seconds(float):
    """Returned by work that times itself, such as a first call in a fresh process."""


@dataclass(frozen=True)
class Peer:
    """The other side: each call of ``work`` does ``units`` of it (by default, as many as ours)."""

    name: str
    work: Callable[[], object]
    units: int | None = None


@cache
def random_hands() -> NDArray[np.uint8]:
    """The batch: a million random 7-card hands."""
    return pf.deal_many(BATCH, 7, seed=1)


@cache
def _ompeval() -> tuple[Peer, NDArray[np.uint16]]:
    from pokerfast.equity import _load

    evaluate, cards, out = (
        _load().pf_evaluate,
        random_hands().tobytes(),
        (ctypes.c_uint16 * BATCH)(),
    )
    peer = Peer("a hand of OMPEval's batch", lambda: evaluate(cards, BATCH, 7, out), BATCH)
    peer.work()
    return peer, np.frombuffer(out, np.uint16)


def ompeval_peer() -> Peer:
    """OMPEval, as the pokerfast wheel ships it, judging the batch on one thread."""
    return _ompeval()[0]


@cache
def native_ompeval_peer() -> Peer:
    """OMPEval built for this CPU, judging the batch on one thread."""
    rows, out = random_hands(), np.empty(BATCH, np.uint16)
    peer = Peer(ompeval.NAME, lambda: ompeval.judge_sevens(rows, out), BATCH)
    peer.work()
    assert np.array_equal(out, ompeval_values())
    return peer


def ompeval_values() -> NDArray[np.uint16]:
    """Its values for the batch."""
    return _ompeval()[1]


@contextmanager
def forced(backend: str) -> Iterator[None]:
    """Runs a block on one backend, or skips the benchmark if this CPU lacks it."""
    if backend not in core.SUPPORTED:
        pytest.skip(f"this CPU cannot run {backend}")
    before = core.backend()
    core.select_backend(backend)
    try:
        yield
    finally:
        core.select_backend(before)


def _time(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    result = work()
    return float(result) if isinstance(result, Seconds) else time.perf_counter() - start


def _digest(result: object) -> str:
    data = result.tobytes() if isinstance(result, np.ndarray) else repr(result).encode()
    return hashlib.sha256(data).hexdigest()[:16]


@dataclass
class Race:
    """The ``race`` fixture. Its findings go into pytest-benchmark's ``extra_info``."""

    benchmark: Any
    with_peers: bool
    turns: int | None = (
        None  # a descriptor on which benchmarks/compare.py gives each round its turn
    )

    def against(
        self,
        name: str,
        ours: Callable[[], object],
        peer: Peer,
        *,
        bar: float | None,
        checksum: object,
        units: int = 1,
        rounds: int = 9,
    ) -> None:
        """Our units a second should be ``bar`` times the peer's (``None``: only report the ratio).

        ``checksum`` is an array, or anything with a stable repr, that holds our seeded results.
        """
        mine: list[float] = []
        theirs: list[float] = []

        def peer_turn() -> None:
            if self.turns is not None:
                os.write(self.turns, self.benchmark.fullname.encode())
                os.read(self.turns, 1)
            if self.with_peers:
                theirs.append(_time(peer.work) / (peer.units or units))

        self.benchmark.pedantic(
            lambda: mine.append(_time(ours) / units), setup=peer_turn, rounds=rounds
        )
        info = self.benchmark.extra_info
        info.update(name=name, seconds=min(mine), rounds=mine, checksum=_digest(checksum), bar=bar)
        if theirs:
            info.update(peer=peer.name, peer_seconds=min(theirs), ratio=min(theirs) / min(mine))

    def within(
        self,
        name: str,
        ours: Callable[[], object],
        *,
        seconds: float,
        checksum: object,
        units: int = 1,
        rounds: int = 5,
        peer: str = "time allowed",
        bar: float = 1,
    ) -> None:
        """``peer`` takes ``seconds`` for a unit, scaled by OMPEval's rate in this run."""
        self.against(
            name, ours, ompeval_peer(), bar=bar, checksum=checksum, units=units, rounds=rounds
        )
        info = self.benchmark.extra_info
        if self.with_peers:
            allowed = seconds * REFERENCE_RATE * info["peer_seconds"]
            info.update(peer=peer, peer_seconds=allowed, ratio=allowed / info["seconds"])
