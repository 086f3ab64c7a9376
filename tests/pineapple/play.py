"""Seeded random rules, stacks and play, for the tests of the game and of its histories."""

import os
import random

import poker_fast as pf
from poker_fast import pineapple

SCALE = 30 if os.environ.get("POKER_FAST_THOROUGH") else 1
TIMINGS = ("flop", "turn", "preflop", "showdown", None)
STRUCTURES = (
    pineapple.FixedLimit(4, 8),
    pineapple.FixedLimit(5, uncapped_heads_up=True),
    pineapple.SpreadLimit(2, 10),
    pineapple.SpreadLimit(3, 3, cap=3),
    pineapple.PotLimit(),
    pineapple.HalfPotLimit(),
    pineapple.NoLimit(),
)


def random_rake(rng):
    cap = rng.choice([None, 0, 3, 10, {2: 2, 4: 7}])
    percent, no_drop = rng.choice([5, "4.5", "33.333333", 100]), rng.random() < 0.5
    return rng.choice([None, pineapple.Rake(percent=percent, cap=cap, no_flop_no_drop=no_drop)])


def random_room(rng):
    """A card room's settings."""
    showdown = rng.choice(["all", "in_order", "in_order"])
    return {"rake": random_rake(rng), "showdown": showdown, "max_runs": rng.randint(1, 4)}


def random_hand(rng, **fixed):
    settings = {
        "small_blind": rng.choice([2, 2, 1, 4, 0]),
        "big_blind": 4,
        "betting": rng.choice(STRUCTURES),
        "discard": rng.choice(TIMINGS),
        "ante": rng.choice([0, 0, 1, 3]),
        "big_blind_ante": rng.choice([0, 0, 4]),
        "straddles": rng.choice([(), (), (8,), (8, 16)]),
        "high_low": rng.random() < 0.4,
        "open_fold": rng.random() < 0.2,
    }
    seats = rng.choice([2, 2, 3, 3, 4, 5, 6, 9, 14])
    stacks = [rng.randint(1, rng.choice([6, 20, 60, 60, 150])) for _ in range(seats)]
    return pineapple.Hand(pineapple.Rules(**settings | fixed), stacks, pf.Deck(rng.getrandbits(64)))


def random_action(rng, hand):
    """Mostly calls, so that many hands reach a showdown; raises favour the two ends."""
    if hand.discarding:
        return rng.choice(hand.legal_actions())
    roll, raises = rng.random(), hand.raise_range
    if raises and roll < 0.3:
        return f"raise {rng.choice([*raises, raises[0], rng.randint(*raises)])}"
    if roll > 0.82 and "fold" in hand.legal_actions():
        return "fold"
    return "call" if hand.to_call else "check"


def play_out(rng, hand):
    while hand.player is not None:
        hand.apply(random_action(rng, hand))
    return hand


def finished_hands(count, seed, **fixed):
    rng = random.Random(seed)
    return (play_out(rng, random_hand(rng, **fixed)) for _ in range(count * SCALE))


def play(hand, script):
    """Applies actions given as ``"call, raise 12"``."""
    for action in filter(None, script.split(", ")):
        hand.apply(action)
    return hand


def call_down(hand):
    while hand.player is not None:
        legal = hand.legal_actions()
        hand.apply(legal[0] if hand.discarding else "call" if hand.to_call else "check")
    return hand
