"""The core's buckets against a plain model."""

import numpy as np
import pytest

import poker_fast as pf
from poker_fast._binding.discard import policy_discard
from poker_fast.pineapple import Preflop
from poker_fast.pineapple.preflop.engine import Engine
from tests.preflop.plain import pairs_beside

FIRST_OF_DRAW = 0, 32, 48, 60, 64


@pytest.fixture(scope="module")
def game():
    return Engine(Preflop(stacks=[9, 9]), 0).game


def bucket(game, board, hand):
    return game.bucket(pf.parse_cards(board), *sorted(pf.parse_cards(hand), reverse=True))


@pytest.mark.parametrize("board", ["Ks7d2c9h4d", "AhAd8h5h2h", "TsJsQd9c3s", "Ks7d2c7h"])
def test_a_bucket_is_the_stretched_share_of_weaker_hands(game, board):
    """No hand has a draw on these boards."""
    cards = pf.parse_cards(board)
    pairs, width = pairs_beside(cards), 64 if len(cards) == 5 else 32
    values = pf.evaluate_many(np.array([[*pair, *cards] for pair in pairs]))
    for pair, value in list(zip(pairs, values, strict=True))[::23]:
        share = ((values < value).mean() + (values <= value).mean()) / 2
        stretched = 0.45 * share + 0.3 * share**3 + 0.25 * share**16
        assert -1.03 < game.bucket(cards, *pair) - width * stretched <= 0


@pytest.mark.parametrize(
    ("board", "hand", "draw"),
    [
        ("9h8h2c", "AsKd", 0),
        ("9h8h2c", "QsJd", 1),
        ("9h8h2c", "JsTd", 2),
        ("9h8h2c", "Kh3h", 2),
        ("9h8h2c", "Ah3h", 3),
        ("9h8h2c", "QhJh", 3),
        ("9h8h2h", "Ah3c", 3),
        ("9h8h2h", "4h3c", 1),
        ("9h8h2h", "JhTh", 0),
        ("4d3h2c", "AsKd", 1),
        ("KdQh2c", "AsJd", 1),
        ("Jd9h7c", "Ks5d", 0),
        ("Jd9h7c2s", "Ts8d", 0),
        ("Jd9h7c2s", "KsTd", 2),
        ("9d8h7c6s", "AsKd", 0),
    ],
)
def test_kinds_of_draw(game, board, hand, draw):
    assert FIRST_OF_DRAW[draw] <= bucket(game, board, hand) < FIRST_OF_DRAW[draw + 1]


def test_on_the_flop_the_policy_never_keeps_a_lower_bucket(game):
    """With three ranks this far apart, in three suits, few hands have a draw."""
    flop, compared = pf.parse_cards("Ks7d2c"), 0
    for hand in np.sort(pf.deal_many(60, 3, seed=1))[:, ::-1].tolist():
        if not set(hand) & set(flop):
            kept = {card: game.bucket(flop, *[c for c in hand if c != card]) for card in hand}
            assert kept[policy_discard(hand, flop)] == max(kept.values()) < 32
            compared += len(set(kept.values())) > 1
    assert compared > 30
