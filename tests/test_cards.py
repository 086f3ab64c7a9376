import itertools
import pickle

import numpy as np
import pytest

import poker_fast as pf


def test_a_card_is_four_times_its_rank_plus_its_suit():
    for number, name in enumerate(rank + suit for rank in "23456789TJQKA" for suit in "cdhs"):
        card = pf.Card(name)
        assert (card, card.rank, card.suit, str(card)) == (number, number // 4, number % 4, name)
        assert pickle.loads(pickle.dumps(card)) is card is pf.Card(number)
    assert repr(pf.Card(51)) == "Card('As')"
    assert f"{pf.Card(51)}" == "As"


@pytest.mark.parametrize(
    "cards",
    [
        *("AsKdTh", "as kd th", "AS, KD, 10H", "A♠ K♦ 10♥", "[As Kd Th]", "['As', 'Kd', 'Th']"),
        *("\ufeffAs\tKd;Th\r\n", "A♠\ufe0f K♢ T♡", "As-Kd-Th", "AsKd10h"),
        *([51, 45, 34], ["As", 45, "10h"], np.array([51, 45, 34], ">i8"), bytes([51, 45, 34])),
    ],
)
def test_ways_to_write_cards(cards):
    assert pf.parse_cards(cards) == (51, 45, 34)
    assert pf.format_cards(cards) == "As Kd Th"


@pytest.mark.parametrize(
    ("cards", "error", "named"),
    [
        ("As Kx", pf.CardError, "'Kx'"),
        ("10h1s", pf.CardError, "'1s'"),
        ("AsK", pf.CardError, "'K'"),
        ("A s", pf.CardError, "'A'"),
        ([52], pf.CardError, "52"),
        ([-1], pf.CardError, "-1"),
        (["AsKd"], pf.CardError, "2 cards"),
        ("As as", pf.DuplicateCardError, "As"),
        (itertools.repeat(7), pf.DuplicateCardError, "3s"),
        (itertools.count(), pf.CardError, "52"),
        (" " * 2000, pf.LimitError, "1024"),
        ([1.0], TypeError, "1.0"),
        ([True], TypeError, "True"),
        (None, TypeError, "None"),
    ],
    ids=lambda value: str(value)[:8] if isinstance(value, str) else "",
)
def test_bad_cards_are_named(cards, error, named):
    with pytest.raises(error, match=named):
        pf.parse_cards(cards)


def test_messages_stay_short_and_plain():
    for cards in ("\x1b[2J" + "x" * 900, [10**5000]):
        with pytest.raises(pf.CardError) as caught:
            pf.parse_cards(cards)
        assert str(caught.value).isprintable()
        assert len(str(caught.value)) < 200


def test_a_message_stays_short_however_deep_the_value():
    nested = [[[[list(range(9))] * 9] * 9] * 9]
    with pytest.raises(TypeError) as refused:
        pf.parse_cards(nested)
    assert len(str(refused.value)) < 250
