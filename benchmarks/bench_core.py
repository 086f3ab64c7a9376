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
    native_ompeval_peer,
    ompeval_peer,
    ompeval_values,
    random_hands,
)


def assert_same_order(ours, theirs):
    places = [np.unique(values, return_inverse=True)[1] for values in (ours, theirs)]
    assert np.array_equal(*places)


BACKENDS = ["avx512", "avx2", "neon", "portable"]


@pytest.mark.parametrize("backend", BACKENDS)
def bench_evaluate_many(race, backend):
    rows = random_hands()
    with forced(backend):
        out = pf.evaluate_many(rows)
        assert_same_order(out, ompeval_values())
        race.against(
            f"evaluate_many, {backend}",
            lambda: pf.evaluate_many(rows, out=out),
            native_ompeval_peer() if race.with_peers else ompeval_peer(),
            units=BATCH,
            bar={"avx512": 4.5, "avx2": 3.5, "portable": 1}.get(backend),
            checksum=out,
            rounds=40,
        )


@pytest.mark.parametrize("dtype", ["int64", "int32"])
@pytest.mark.parametrize("backend", BACKENDS)
def bench_wide_rows(race, backend, dtype):
    """Rows of NumPy's default type should take little longer than reading them does."""
    rows, out = random_hands().astype(dtype), np.empty(BATCH, np.uint16)
    with forced(backend):
        assert_same_order(pf.evaluate_many(rows, out=out), ompeval_values())
        race.against(
            f"evaluate_many, {dtype} rows, {backend}",
            lambda: pf.evaluate_many(rows, out=out),
            Peer("rows.max()", rows.max),
            units=BATCH,
            bar=1 / 1.3 if dtype == "int64" and backend.startswith("avx") else None,
            checksum=out,
            rounds=30,
        )


def as_columns(rows):
    return {f"card {at}": column.copy() for at, column in enumerate(rows.T)}


def with_board(rows):
    return {"rows": rows[:, :2].copy(), "board": rows[:, 2:].copy()}


LAYOUTS = {
    "a pandas DataFrame": lambda rows: {"rows": pytest.importorskip("pandas").DataFrame(rows)},
    "a pandas DataFrame of seven blocks": lambda rows: {
        "rows": pytest.importorskip("pandas").DataFrame(as_columns(rows), copy=False)
    },
    "a Polars DataFrame": lambda rows: {
        "rows": pytest.importorskip("polars").DataFrame(as_columns(rows))
    },
    "an Arrow Table": lambda rows: {"rows": pytest.importorskip("pyarrow").table(as_columns(rows))},
    "7 columns of 9": lambda rows: {"rows": np.pad(rows, ((0, 0), (1, 1)))[:, 1:8]},
    "holes and boards": with_board,
}


@pytest.mark.parametrize("layout", LAYOUTS)
def bench_layouts(race, layout):
    rows, out = random_hands(), np.empty(BATCH, np.uint16)
    given = LAYOUTS[layout](rows)
    assert_same_order(pf.evaluate_many(**given, out=out), ompeval_values())
    race.against(
        f"evaluate_many, {layout}",
        lambda: pf.evaluate_many(**given, out=out),
        Peer("contiguous rows", lambda: pf.evaluate_many(rows, out=out)),
        units=BATCH,
        bar=1 / 1.5,
        checksum=out,
        rounds=40,
    )


def bench_parse_many(race):
    names = np.array([str(pf.Card(card)) for card in range(52)], object)
    texts = [" ".join(hand) for hand in names[random_hands()].tolist()]
    values, few = pf.evaluate_many(pf.parse_many(texts)), texts[:20_000]
    assert_same_order(values, ompeval_values())
    race.against(
        "parse_many and evaluate_many, a list of text",
        lambda: pf.evaluate_many(pf.parse_many(texts)),
        Peer("a loop over evaluate", lambda: [pf.evaluate(text) for text in few], len(few)),
        units=BATCH,
        bar=50,
        checksum=values,
    )


@pytest.mark.parametrize("backend", BACKENDS)
def bench_evaluate_masks(race, backend):
    """NumPy's narrowing copy reads each mask and writes 16 bits, and does nothing else."""
    masks, scratch = pf.to_masks(random_hands()), np.empty(BATCH, np.uint16)
    with forced(backend):
        out = pf.evaluate_masks(masks)
        assert_same_order(out, ompeval_values())
        race.against(
            f"evaluate_masks, {backend}",
            lambda: pf.evaluate_masks(masks, out=out),
            Peer("read and write only", lambda: np.copyto(scratch, masks, casting="unsafe")),
            units=BATCH,
            bar=1 / 3 if backend == "avx512" else None,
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
