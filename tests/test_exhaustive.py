"""Every hand, on every backend, against the known counts and a slow evaluator."""

from functools import cache
from itertools import combinations
from math import comb

import numpy as np
import pytest

import poker_fast as pf
from poker_fast._binding import core
from tests.reference import strength

# High card first.
FIVE = [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 36, 4]
SEVEN = [
    *(23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020),
    *(4_047_644, 3_473_184, 224_848, 37_260, 4_324),
]


@cache
def every_hand(size):
    """All hands of a size. Those made from the lowest m cards are the first comb(m, size) rows."""
    if size == 0:
        return np.empty((1, 0), np.uint8)
    smaller = every_hand(size - 1)
    return np.concatenate(
        [
            np.insert(smaller[: comb(top, size - 1)], size - 1, top, axis=1)
            for top in range(size - 1, 52)
        ]
    )


def on_every_backend(rows, masks):
    """The values, which must be the same by rows and by masks on each backend."""
    before = core.backend()
    try:
        core.select_backend("portable")
        values = pf.evaluate_many(rows)
        for name in core.SUPPORTED:
            core.select_backend(name)
            assert np.array_equal(pf.evaluate_many(rows), values), name
            assert np.array_equal(pf.evaluate_masks(masks), values), name
        if core.lib.pf_select_backend(core.lib.PF_AVX512_OLDEST):
            assert np.array_equal(pf.evaluate_many(rows), values)
            assert np.array_equal(pf.evaluate_masks(masks), values)
    finally:
        core.select_backend(before)
    return values


def by_category(counts):
    return counts.reshape(10, 4096).sum(axis=1).tolist()


def tally(values):
    return np.bincount(values, minlength=10 * 4096)


def with_higher_cards(extra):
    """All hands of 5 + extra cards, in batches, as rows and as masks."""
    five = every_hand(5)
    rows, masks = np.pad(five, ((0, 0), (0, extra))), pf.to_masks(five)
    for high in combinations(range(5, 52), extra):
        n = comb(high[0], 5)
        for column, card in enumerate(high, 5):
            rows[:n, column] = card
        yield rows[:n], masks[:n] | pf.to_masks([high])


def test_every_five_card_hand():
    rows = every_hand(5)
    counts = tally(on_every_backend(rows, pf.to_masks(rows)))
    assert by_category(counts) == FIVE
    assert np.count_nonzero(counts) == 7462


def test_every_six_card_hand():
    counts = sum(tally(on_every_backend(*batch)) for batch in with_higher_cards(1))
    assert (counts.sum(), np.count_nonzero(counts)) == (comb(52, 6), 6075)


def test_every_seven_card_hand():
    counts = sum(tally(on_every_backend(*batch)) for batch in with_higher_cards(2))
    assert by_category(counts) == SEVEN
    assert np.count_nonzero(counts) == 4824


@pytest.mark.parametrize(("size", "distinct"), [(1, 13), (2, 91), (3, 455), (4, 1820)])
def test_every_short_hand(size, distinct):
    rows = every_hand(size)
    assert len(np.unique(on_every_backend(rows, pf.to_masks(rows)))) == distinct


def kinds_of(rows):
    """A number for each hand that is equal where the ranks, and being of one suit, are."""
    suited = (rows % 4 == rows[:, :1] % 4).all(axis=1)
    return (np.sort(rows // 4, axis=1) @ 13 ** np.arange(rows.shape[1])) * 2 + suited


def test_all_sizes_are_on_the_scale_of_the_slow_evaluator():
    """All hands of up to five cards: the slow evaluator judges one of each kind, and the others
    must have that one's value. Six and seven cards are sampled, from short decks too, where the
    rare hands are common."""
    pairs = set()
    for size in range(1, 6):
        rows = every_hand(size)
        values = pf.evaluate_many(rows)
        _, first, kind = np.unique(kinds_of(rows), return_index=True, return_inverse=True)
        assert np.array_equal(values, values[first][kind])
        pairs |= set(zip(map(strength, rows[first].tolist()), values[first].tolist(), strict=True))
    for size in (6, 7):
        for dead in ((), range(28), range(16, 48), range(0, 52, 2)):
            rows = pf.deal_many(700, size, seed=size, dead=dead)
            pairs |= set(
                zip(map(strength, rows.tolist()), pf.evaluate_many(rows).tolist(), strict=True)
            )
    strengths, values = zip(*sorted(pairs), strict=True)
    assert len(set(strengths)) == len(strengths)
    assert list(values) == sorted(set(values))
    assert [pf.HandValue(value).category for value in values] == [s[0] for s in strengths]


@pytest.mark.parametrize("size", range(1, 8))
def test_one_hand_at_a_time_agrees_with_batches_and_the_plain_definition(size):
    rows = pf.deal_many(5000, size, seed=3)
    values, masks = pf.evaluate_many(rows).tolist(), pf.to_masks(rows).tolist()
    assert [pf.evaluate(row) for row in rows.tolist()] == values  # the limited-API entry
    assert [pf.evaluate(iter(row)) for row in rows.tolist()] == values  # through cffi
    assert [core.evaluate_plain(mask) for mask in masks] == values


@pytest.mark.parametrize("size", [5, 7])
def test_order_agrees_with_a_peer(size):
    pkrbot = pytest.importorskip("pkrbot")
    deck = [pkrbot.Card(str(pf.Card(card))) for card in range(52)]
    rows = pf.deal_many(100_000, size, seed=4)
    theirs = [pkrbot.evaluate([deck[card] for card in row]) for row in rows.tolist()]
    places = [np.unique(side, return_inverse=True)[1] for side in (pf.evaluate_many(rows), theirs)]
    assert np.array_equal(*places)
