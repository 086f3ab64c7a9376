"""The Fantasyland solver and batch scoring."""

import time

import numpy as np
import pytest

import poker_fast as pf
from benchmarks.harness import BATCH, Peer, Seconds, forced, random_hands
from poker_fast import ofc
from poker_fast._binding import ofc as binding
from poker_fast.cards import mask_of
from poker_fast.ofc.rules import packed_rules

RULES = ofc.Rules()
TIME_ALLOWED = {14: 100e-6, 17: 1e-3}
VARIANTS = {"deuce to seven": ofc.Rules(middle="deuce"), "two jokers": ofc.Rules(jokers=2)}
VARIANT_TIME_ALLOWED = 1e-3


def deals(n, cards):
    return pf.deal_many(n, cards, seed=cards).tolist()


def solve_all(hands, rules=None):
    return [ofc.solve_fantasyland(hand, rules) for hand in hands]


def outcomes(settings):
    return [(setting.royalties, *map(int, setting.board.values)) for setting in settings]


@pytest.mark.parametrize("cards", TIME_ALLOWED)
def bench_fantasyland(race, cards):
    hands = deals(2000, cards)
    race.within(
        f"Fantasyland, {cards} cards",
        lambda: solve_all(hands),
        units=len(hands),
        seconds=TIME_ALLOWED[cards],
        checksum=outcomes(solve_all(hands)),
    )


@pytest.mark.parametrize(("cards", "n"), [(14, 100), (17, 6)])
def bench_fantasyland_against_brute_force(race, cards, n):
    """Ours is the public call, with its checks. The brute force is called bare."""
    hands, worth = deals(n, cards), ofc.fantasyland_values(RULES)[0]

    def brute_force():
        return [
            binding.solve(packed_rules(RULES), mask_of(hand), worth, [], 0, 1, plain=True)[0]
            for hand in hands
        ]

    ours = solve_all(hands)
    assert [setting.royalties for setting in ours] == [found[1] for found in brute_force()]
    race.against(
        f"Fantasyland, {cards} cards",
        lambda: solve_all(hands),
        Peer("brute force in C", brute_force),
        units=n,
        bar=100,
        checksum=outcomes(ours),
        rounds=3,
    )


def race_the_worst(race, name, hands, rules, allowed, checksum):
    """The slowest of the deals. The time allowed is the bar for the mean, and binds nothing."""

    def seconds(hand):
        start = time.perf_counter()
        ofc.solve_fantasyland(hand, rules)
        return time.perf_counter() - start

    suspects = sorted(hands, key=seconds)[-200:]
    race.against(
        f"{name}, worst deal",
        lambda: Seconds(max(min(seconds(hand), seconds(hand)) for hand in suspects)),
        Peer("the bar for the mean", lambda: Seconds(allowed)),
        bar=None,
        checksum=checksum,
        rounds=3,
    )


@pytest.mark.parametrize("cards", TIME_ALLOWED)
def bench_fantasyland_worst_case(race, cards):
    name, checksum = f"Fantasyland, {cards} cards", outcomes(solve_all(deals(100, cards)))
    race_the_worst(race, name, deals(20_000, cards), None, TIME_ALLOWED[cards], checksum)


def variant_deals(n, cards, rules):
    return [pf.Deck(seed, jokers=rules.jokers).deal(cards) for seed in range(n)]


@pytest.mark.parametrize("cards", [14, 15, 16, 17])
@pytest.mark.parametrize("variant", VARIANTS)
def bench_variant_fantasyland(race, variant, cards):
    rules = VARIANTS[variant]
    hands = variant_deals(1000, cards, rules)
    race.within(
        f"Fantasyland, {variant}, {cards} cards",
        lambda: solve_all(hands, rules),
        units=len(hands),
        seconds=VARIANT_TIME_ALLOWED,
        checksum=[setting.royalties for setting in solve_all(hands, rules)],
    )


@pytest.mark.parametrize("variant", VARIANTS)
def bench_variant_fantasyland_worst_case(race, variant):
    rules = VARIANTS[variant]
    hands = [hand for cards in range(14, 18) for hand in variant_deals(5000, cards, rules)]
    checksum = [setting.royalties for setting in solve_all(hands[:100], rules)]
    name = f"Fantasyland, {variant}, 14 to 17 cards"
    race_the_worst(race, name, hands, rules, VARIANT_TIME_ALLOWED, checksum)


def bench_score_many(race):
    games = pf.deal_many(BATCH, 26, seed=1).reshape(BATCH, 2, 13)
    out = ofc.score_many(games)
    with forced("portable"):
        assert np.array_equal(out, ofc.score_many(games))
    hands = random_hands()
    values = pf.evaluate_many(hands)
    race.against(
        "OFC scoring, heads-up pairs",
        lambda: ofc.score_many(games, out=out),
        Peer("evaluate_many", lambda: pf.evaluate_many(hands, out=values)),
        units=BATCH,
        bar=1 / 20,
        checksum=out,
        rounds=20,
    )
