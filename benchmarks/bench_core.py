"""Evaluation, dealing and import."""

import random
import subprocess
import sys
import time
from collections import deque
from pathlib import Path

import numpy as np
import pytest

import poker_fast as pf
from benchmarks.harness import (
    BATCH,
    Peer,
    Seconds,
    forced,
    ompeval_peer,
    ompeval_values,
    random_hands,
)


def assert_same_order(ours, theirs):
    places = [np.unique(values, return_inverse=True)[1] for values in (ours, theirs)]
    assert np.array_equal(*places)


def race_batch(race, evaluate, hands, backend, bar):
    with forced(backend):
        out = evaluate(hands)
        assert_same_order(out, ompeval_values())
        race.against(
            f"{evaluate.__name__}, {backend}",
            lambda: evaluate(hands, out=out),
            ompeval_peer(),
            units=BATCH,
            bar=bar,
            checksum=out,
            rounds=40,
        )


@pytest.mark.parametrize(
    ("backend", "bar"), [("avx512", 8), ("avx2", 2.5), ("neon", None), ("portable", 1)]
)
def bench_evaluate_many(race, backend, bar):
    race_batch(race, pf.evaluate_many, random_hands(), backend, bar)


@pytest.mark.parametrize(("backend", "bar"), [("avx512", 9), ("avx2", None), ("neon", None)])
def bench_evaluate_masks(race, backend, bar):
    race_batch(race, pf.evaluate_masks, pf.to_masks(random_hands()), backend, bar)


def bench_masks_against_memory(race):
    """NumPy's narrowing copy reads each mask and writes 16 bits, and does nothing else."""
    masks = pf.to_masks(random_hands())
    out, scratch = pf.evaluate_masks(masks), np.empty(BATCH, np.uint16)
    race.against(
        "evaluate_masks, against memory",
        lambda: pf.evaluate_masks(masks, out=out),
        Peer("read and write only", lambda: np.copyto(scratch, masks, casting="unsafe")),
        units=BATCH,
        bar=1 / 3,
        checksum=out,
        rounds=40,
    )


def bench_evaluate(race):
    import pkrbot

    hands = random_hands()[:10_000].tolist()
    deck = [pkrbot.Card(str(pf.Card(card))) for card in range(52)]
    their_hands = [[deck[card] for card in hand] for hand in hands]
    values = np.array([pf.evaluate(hand) for hand in hands])
    assert_same_order(values, [pkrbot.evaluate(hand) for hand in their_hands])

    def each(evaluate, hands):
        for hand in hands:
            evaluate(hand)

    race.against(
        "evaluate, a list of 7 ints",
        lambda: each(pf.evaluate, hands),
        Peer("pkrbot", lambda: each(pkrbot.evaluate, their_hands)),
        units=len(hands),
        bar=2,
        checksum=values,
        rounds=40,
    )


def bench_deal_many(race):
    n = 100_000
    generator, decks = np.random.default_rng(1), np.tile(np.arange(52, dtype=np.uint8), (n, 1))
    dealt = pf.deal_many(n, 52, seed=1)
    assert np.array_equal(np.sort(dealt), np.sort(generator.permuted(decks, axis=1)))
    race.against(
        "deal_many, seeded, 52 cards",
        lambda: pf.deal_many(n, 52, seed=1),
        Peer("NumPy permuted", lambda: generator.permuted(decks, axis=1)),
        units=n,
        bar=10,
        checksum=dealt,
        rounds=15,
    )


def bench_deck(race):
    shuffle, cards, n = random.SystemRandom().shuffle, list(range(52)), 2000
    assert sorted(pf.Deck().deal(52)) == cards
    race.against(
        "Deck().deal(52)",
        lambda: deque((pf.Deck().deal(52) for _ in range(n)), 0),
        Peer("SystemRandom", lambda: deque((shuffle(cards) for _ in range(n)), 0)),
        units=n,
        bar=20,
        checksum=pf.Deck(seed=1).deal(52),
        rounds=15,
    )


def bench_import(race):
    def run(code):
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(pf.__file__).parents[1])
        return time.perf_counter() - start

    def extra():
        bare = min(run("pass") for _ in range(7))
        ours = min(run("import poker_fast; poker_fast.evaluate([0, 5, 9])") for _ in range(7))
        return Seconds(ours - bare)

    race.within("import and one evaluate", extra, seconds=25e-3, checksum=None, rounds=3)
