"""The shares of the prizes, against the published figures and every finishing order."""

import json
import pickle
import random
from decimal import Decimal
from fractions import Fraction
from itertools import permutations
from statistics import fmean

import numpy as np
import pytest

import poker_fast as pf


def by_every_order(stacks, prizes):
    """The plain twin, in fractions."""
    shares = [0] * len(stacks)
    for order in permutations(range(len(stacks)), len(prizes)):
        chance, left = Fraction(1), sum(stacks)
        for player in order:
            chance *= Fraction(stacks[player], left)
            left -= stacks[player]
        for player, prize in zip(order, prizes, strict=True):
            shares[player] += chance * prize
    return list(map(float, shares))


def test_the_published_example():
    shares = pf.icm([5000, 3000, 2000], prizes=[50, 30, 20])
    assert shares == pytest.approx([38.3929, 32.75, 28.8571], abs=5e-5)
    assert (shares.exact, shares.stderr) == (True, (0, 0, 0))


@pytest.mark.parametrize(
    "stacks",
    [
        [12.5, 7.5, 5.0],
        [12.5, 7.5, 5],
        np.array([12.5, 7.5, 5.0]),
        np.array([0.625, 0.375, 0.25], np.float32),
        [Decimal("0.05"), Fraction(3, 100), 0.02],
    ],
)
def test_stacks_may_be_fractional(stacks):
    shares = pf.icm(stacks, [50, 30, 20])
    assert shares.exact and shares == pytest.approx([38.3929, 32.75, 28.8571], abs=5e-5)
    assert pf.icm(stacks, [50, 30, 20], samples=5000) == pytest.approx(shares, abs=0.3)


def test_the_least_and_the_greatest_stacks_together():
    stacks, prizes = [1e-18, 3e-18, 0.0, 1e18], [10**18, 8, 4, 1]
    assert pf.icm(stacks, prizes) == pytest.approx([5, 7, 1, 10**18])


def test_exact_shares_are_those_of_every_order():
    rng = random.Random(1)
    for players, places in [(n, k) for n in range(1, 7) for k in range(1, n + 1)] * 3 + [(18, 3)]:
        stacks = [rng.choice([1, 7, 10**18, rng.randint(1, 9999)]) for _ in range(players)]
        prizes = [rng.randint(0, 99) for _ in range(places)]
        shares = pf.icm(stacks, prizes)
        assert shares.exact and shares == pytest.approx(by_every_order(stacks, prizes), rel=1e-9)


@pytest.mark.parametrize(("players", "places"), [(20, 20), (300, 3), (5000, 2)])
def test_sampled_shares_miss_the_exact_ones_by_their_standard_error(players, places):
    stacks = random.Random(2).sample(range(1000, 99_000), players)
    prizes = [1000 / (place + 1) for place in range(places)]
    exact, misses = pf.icm(stacks, prizes), []
    assert exact.exact and sum(exact) == pytest.approx(sum(prizes))
    for seed in range(20):
        found = pf.icm(stacks, prizes, samples=2000 if players < 5000 else 20, seed=seed)
        assert not found.exact and sum(found) == pytest.approx(sum(prizes))
        assert fmean(abs(a / b - 1) for a, b in zip(found, exact, strict=True)) < 0.03
        misses += [(a - b) / e for a, b, e in zip(found, exact, found.stderr, strict=True)]
    if players == 20:  # where few are paid, a player is drawn too seldom for a normal error
        assert 0.8 < fmean(miss**2 for miss in misses) < 1.25


def test_a_large_field_is_sampled_from_its_seed():
    stacks, prizes = [1000, 3000, 9000, 0] * 500, range(300, 0, -1)
    shares = pf.icm(stacks, prizes, samples=200)
    assert shares == pf.icm(stacks, prizes, samples=200) != pf.icm(stacks, prizes, seed=1)
    assert shares == shares[:4] * 500 and 0 == shares[3] < shares[0] < shares[1] < shares[2]
    assert sum(shares) == pytest.approx(sum(prizes))
    again = pickle.loads(pickle.dumps(shares))
    assert (again, again.stderr, again.exact) == (shares, shares.stderr, False)
    assert json.loads(json.dumps(shares)) == np.array(shares).tolist() == list(shares)


@pytest.mark.parametrize(
    ("stacks", "prizes", "shares"),
    [
        ([0, 9, 0], [50, 30, 10], (20, 50, 20)),
        ([0, 0], [3, 1], (2, 2)),
        ([3, 1], [50, 30, 20], (45, 35)),
        (np.array([3, 1, 0]), np.array([0.5]), (0.375, 0.125, 0)),
        ([3, 1], [], (0, 0)),
    ],
)
def test_empty_stacks_and_spare_prizes(stacks, prizes, shares):
    assert pf.icm(stacks, prizes) == shares


@pytest.mark.parametrize(
    ("change", "error", "cause"),
    [
        ({"stacks": []}, pf.RulesError, "no stacks"),
        ({"stacks": [5, -1]}, pf.RulesError, "-1"),
        ({"stacks": [5, -0.5]}, pf.RulesError, "-0.5"),
        ({"stacks": np.array([5, np.nan])}, pf.RulesError, "nan"),
        ({"stacks": [5, Decimal("sNaN")]}, pf.RulesError, "NaN"),
        ({"stacks": [5, float("inf")]}, pf.RulesError, "inf"),
        ({"stacks": [5, Fraction(10**400)]}, pf.RulesError, "from 0 to"),
        ({"stacks": [5, 1e-300]}, pf.RulesError, "at least 1e-18"),
        ({"stacks": [5, "7"]}, TypeError, "a stack must be a number"),
        ({"stacks": [5, True]}, TypeError, "a stack must be a number"),
        ({"stacks": [1] * 100_001}, pf.LimitError, "100,000"),
        ({"prizes": [float("nan")]}, pf.RulesError, "nan"),
        ({"prizes": {1: 50, 2: 30}}, TypeError, "list"),
        ({"samples": 1}, pf.LimitError, "from 2"),
        ({"samples": 2 * 10**8}, pf.LimitError, "takes 100,000,000"),
    ],
)
def test_bad_input(change, error, cause):
    with pytest.raises(error, match=cause):
        pf.icm(**{"stacks": [3, 2, 1], "prizes": [5, 3], **change})
