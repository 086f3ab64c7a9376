"""The shufflers pass seeded tests of bias, and shuffles with known faults fail them."""

import json

import numpy as np
import pytest

from poker_fast._binding import arrays
from poker_fast.cards import mask_of
from poker_fast.cli import shuffle_tests as tests

pytestmark = pytest.mark.lengthy
POSITION, PAIRS, RUNS, ORDERS = range(4)


def failures(shuffler, decks=100_000):
    return {at for at, finding in enumerate(tests.examine(shuffler, decks)) if not finding.passed}


def test_seeded_batches_pass(backend):
    assert failures(tests.batch_shuffler(1)) == set()


def test_decks_of_successive_seeds_pass():
    assert failures(tests.deck_shuffler(0), 60_000) == set()


def test_the_shuffle_for_real_play_passes_on_repeatable_bytes():
    source = np.random.default_rng(1).bytes

    def shuffler(chunk, n, size):
        return arrays.deal_random(n, size, mask_of(range(size, 52)), source)

    assert failures(shuffler, 200_000) == set()


def swapping(pick):
    """A shuffle that swaps each place with the one that `pick` chooses."""
    rng = np.random.default_rng(2)

    def shuffler(chunk, n, size):
        decks, rows = np.tile(np.arange(size, dtype=np.uint8), (n, 1)), np.arange(n)
        for at in range(size):
            other = pick(rng, n, at, size)
            decks[:, at], decks[rows, other] = decks[rows, other], decks[:, at].copy()
        return decks

    return shuffler


def test_the_harness_passes_a_sound_shuffle():
    assert failures(swapping(lambda rng, n, at, size: rng.integers(at, size, n))) == set()


def test_swapping_with_any_place_fails():
    found = failures(swapping(lambda rng, n, at, size: rng.integers(0, size, n)))
    assert found >= {POSITION, ORDERS}


def test_skipping_one_swap_in_twenty_fails_on_all_three():
    def pick(rng, n, at, size):
        return np.where(rng.random(n) < 0.05, at, rng.integers(at, size, n))

    assert failures(swapping(pick)) >= {POSITION, PAIRS, ORDERS}


def test_modulo_bias_fails():
    modulo = swapping(lambda rng, n, at, size: at + rng.integers(0, 256, n) % (size - at))
    assert POSITION in failures(modulo)


def test_a_cut_of_one_order_fails_on_pairs_though_positions_are_even():
    rng = np.random.default_rng(3)

    def cut(chunk, n, size):
        return ((np.arange(size) + rng.integers(0, size, (n, 1))) % size).astype(np.uint8)

    assert failures(cut) >= {PAIRS, ORDERS}


def test_a_repeated_deck_fails():
    fair = tests.batch_shuffler(1)
    assert RUNS in failures(lambda chunk, n, size: fair(chunk, n // 2, size).repeat(2, axis=0))


def test_statistics_average_their_degrees_of_freedom():
    """NumPy's shuffle checks the scaling of each statistic: 1% off would be six errors out."""
    rng = np.random.default_rng(4)

    def numpy_shuffler(chunk, n, size):
        return rng.permuted(np.tile(np.arange(size, dtype=np.uint8), (n, 1)), axis=1)

    runs = [tests.examine(numpy_shuffler, 2000) for _ in range(300)]
    for findings in zip(*runs, strict=True):
        degrees = findings[0].degrees
        mean = np.mean([finding.chi_square for finding in findings])
        assert abs(mean - degrees) < 4 * np.sqrt(2 * degrees / len(runs))


@pytest.mark.parametrize("size", [52, 51, 37, 3])
def test_every_random_word_gives_each_card_equally_often(size):
    """No modulo bias, exactly: all 65,536 words go in, and those that are kept split evenly."""
    words = np.arange(65536, dtype="<u2").tobytes()
    out = np.empty(65536, np.uint8)
    target = arrays.pointer(out, np.uint8, write=True)
    dealt = arrays.lib.pf_deal_random(words, len(words), mask_of(range(size, 52)), 1, 65536, target)
    assert np.bincount(out[:dealt]).tolist() == [65536 // size] * size


def test_command(cli):
    run = cli("shuffle-test", "--decks", 60_000, "--generator", "batch", "--seed", 5, "--json")
    assert run.status == 0
    assert [test["passed"] for test in json.loads(run.out)["tests"]] == [True] * 4
    assert cli("shuffle-test", "--decks", 10).refused("--decks", "10")
    assert cli("shuffle-test", "--seed", 1).refused("no seed")


def test_command_exits_1_on_a_failure(cli, monkeypatch):
    faulty = swapping(lambda rng, n, at, size: rng.integers(0, size, n))
    monkeypatch.setattr(tests, "system_shuffler", faulty)
    run = cli("shuffle-test", "--decks", 60_000)
    assert run.status == 1
    assert "FAIL" in run.out
