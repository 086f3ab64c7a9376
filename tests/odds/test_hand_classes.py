"""The classes of hand, against examples and against a count of outs."""

from random import Random

import pytest

import poker_fast as pf
from poker_fast.cards import CARDS
from poker_fast.odds.hand_classes import DRAWS, MADE_HANDS, classes_on, draw, made_hand


@pytest.mark.parametrize(
    ("hole", "board", "made"),
    [
        ("9h8h", "7h6h5h", "straight flush"),
        ("9h9c", "9d9s2c", "quads"),
        ("Ah2d", "9d9s9c2c", "full house"),
        ("Ah2d", "Kh9h5h3h", "flush"),
        ("Ah2d", "3c4h5s", "straight"),
        ("7h7d", "7cKh2s", "set"),
        ("Ah7d", "7c7h2s", "trips"),
        ("Kd7d", "7cKh2s2c", "two pair"),
        ("7d5d", "KcKh7s5c", "second pair"),  # the kings counterfeit the fives
        ("AhAd", "KcKh7s", "overpair"),
        ("Kd3d", "Kc7h7s", "top pair"),
        ("ThTd", "Kc7h2s", "second pair"),
        ("7dAd", "Kc7h2s", "second pair"),
        ("5h5d", "Kc7h2s", "weak pair"),
        ("Ah3d", "KcKh7s", "ace high"),
        ("Ah3d", "KcKhKs", "ace high"),
        ("Ah3d", "KcKhKsKd", "ace high"),
        ("QhJd", "Kc7h2s", "no made hand"),
        ("AhAd", "5c6h7s8d9c", "no made hand"),  # it plays the board
    ],
)
def test_a_made_hand_is_what_the_hole_cards_add(hole, board, made):
    assert made_hand(pf.parse_cards(hole), pf.parse_cards(board)) == made


def test_a_draw_has_the_outs_of_its_name():
    rng, met = Random(1), set()
    for _ in range(400):
        cards = rng.sample(CARDS, rng.choice([5, 6]))
        hole, board, name = cards[:2], cards[2:], draw(cards[:2], cards[2:])
        if pf.evaluate(cards).category >= pf.Category.STRAIGHT:
            continue
        flushes, straights = set(), set()
        for card in set(CARDS) - set(cards):
            in_a_row = [
                {(low + step) % 13 for step in range(5)} <= {one.rank for one in (*held, card)}
                for held in (cards, board)
                for low in range(-1, 9)
            ]
            if any(in_a_row[:10]) and not any(in_a_row[10:]):
                straights.add(card.rank)
            suited = [one for one in cards if one.suit == card.suit]
            if len(suited) == 4 and set(suited) & set(hole):
                flushes.add(card)
        if flushes:
            assert name == ("combo draw" if straights else "flush draw")
        elif straights:
            assert name == ("gutshot" if len(straights) == 1 else "open-ended draw")
        else:
            assert name in ("backdoor flush draw", "no draw")
        met.add(name)
    assert met == set(DRAWS)


def test_the_tables_take_two_cards_in_either_order():
    made, draws = classes_on(pf.parse_cards("Kh7h2c"))
    ace, king, three = pf.parse_cards("AhKd3h")
    assert MADE_HANDS[made[ace, king]] == MADE_HANDS[made[king, ace]] == "top pair"
    assert DRAWS[draws[three, ace]] == "flush draw"
    assert DRAWS[draws[ace, king]] == "backdoor flush draw"
