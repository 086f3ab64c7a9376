"""What makes the automatic player strong, on fewer hands than tools/pineapple_player measures."""

from collections import Counter

import numpy as np
import pytest

import poker_fast as pf
from poker_fast.pineapple import Hand, Rules, auto_action
from poker_fast.pineapple.players import auto_strategy, own_masks
from tests.pineapple.play import play

RULES = Rules(big_blind=20)


def dealt(holes, script, board="", depth=100):
    stacks = [20 * depth] * len(holes)
    return play(Hand.from_cards(RULES, stacks=stacks, holes=holes, board=board), script)


def chances_in(hand):
    view = hand.view(hand.player)
    strategy = auto_strategy(view, *np.array(own_masks(view), np.uint64)[:, None])
    return dict(zip(strategy.actions, strategy.chances[0].tolist(), strict=True))


def chance_of(kind, hand):
    return sum(chance for action, chance in chances_in(hand).items() if action.kind == kind)


@pytest.mark.lengthy
@pytest.mark.parametrize(
    ("opponent", "seats", "depth", "deals"),
    [
        ("shoves", 2, 20, 500),
        ("shoves", 6, 100, 100),
        ("stabs", 2, 100, 1200),
        ("call", 2, 100, 400),
        ("raises_the_least", 2, 100, 100),
    ],
    ids=["shoves", "five shove", "stabs", "calls", "raises"],
)
def test_beats_those_who_ignore_their_cards(opponent, seats, depth, deals):
    duels = pytest.importorskip("tools.pineapple_player.duels")  # a wheel is tested without them
    opponent = duels.stabs(1) if opponent == "stabs" else getattr(duels, opponent, opponent)
    table = {"seats": seats, "depth": depth, "deals": deals}
    rate, error = duels.duel("auto", opponent, RULES, **table, seed=1)
    assert rate > error


@pytest.mark.parametrize("depth", [10, 20, 50, 100])
def test_calls_a_shove_with_kings_and_folds_rubbish(depth):
    assert chance_of("call", dealt(["KsKd4c", "AhJc9d"], "all-in", depth=depth)) > 0.97
    assert chance_of("fold", dealt(["7s3d2c", "AhJc9d"], "all-in", depth=depth)) > 0.97


def test_calls_a_short_shove_more_widely():
    holes = ["Ks9d4c", "AhJc9h"]
    short, deep = (chance_of("call", dealt(holes, "all-in", depth=depth)) for depth in (4, 100))
    assert short > 0.9 and deep < 0.1


def test_plays_more_hands_from_the_button():
    first = last = 0
    for seed in range(300):
        hand = Hand(RULES, [2000] * 6, pf.Deck(seed))
        first += auto_action(hand.view(2), seed).kind != "fold"
        last += auto_action(play(hand, "fold, fold, fold").view(5), seed).kind != "fold"
    assert last > 1.3 * first > 0


def test_never_folds_the_nuts():
    flop = "call, check, discard 2c, discard 3c, check, all-in"
    assert chance_of("call", dealt(["AhKh2c", "9s9d3c"], flop, "QhJhTh4d5s")) == 1


def test_draws_by_the_chances_that_it_shows():
    hand = dealt(["AhKh2c", "Js9s3c"], "raise 50, call, discard 2c, discard 3c, check", "Qs8d2h")
    chances = chances_in(hand)
    drawn = Counter(auto_action(hand.view(1), seed) for seed in range(1500))
    assert len(drawn) > 1 and set(drawn) <= set(chances)
    for action, chance in chances.items():
        assert drawn[action] / 1500 == pytest.approx(chance, abs=0.05)
