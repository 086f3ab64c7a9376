import pickle
import sys

import numpy as np
import pytest

import poker_fast as pf
from tests.reference import strength
from tests.test_exhaustive import every_hand


@pytest.mark.parametrize(
    ("cards", "words", "five"),
    [
        ("2c Ts Js Qs Ks As", "royal flush", "As Ks Qs Js Ts"),
        ("Ah 2h 3h 4h 5h 6c", "straight flush, five high", "5h 4h 3h 2h Ah"),
        ("9c 9d 9h 9s 2c 2d Kc", "four of a kind, nines, king kicker", "9c 9d 9h 9s Kc"),
        ("Ac Ad 6c 6d 6h 2c 2d", "full house, sixes full of aces", "6c 6d 6h Ac Ad"),
        ("2c 4c 7c 9c Jc Kc", "flush, king high, jack-nine-seven-four kickers", "Kc Jc 9c 7c 4c"),
        ("Ah 2c 3d 4h 5h 6c", "straight, six high", "6c 5h 4h 3d 2c"),
        ("4c 4d Kc Kd Ah 3c 3d", "two pair, kings and fours, ace kicker", "Kc Kd 4c 4d Ah"),
        ("9c Qs Qh", "pair, queens, nine kicker", "Qs Qh 9c"),
        ("Qc Kd Ah 2c 3c", "high card, ace, king-queen-three-two kickers", "Ah Kd Qc 3c 2c"),
        ("2c", "high card, two", "2c"),
    ],
)
def test_words_and_the_cards_that_play(cards, words, five):
    assert pf.describe(pf.evaluate(cards)) == words
    assert pf.format_cards(pf.best_five(cards)) == five


def test_a_missing_kicker_is_lower_than_any_card():
    assert pf.evaluate("QcQd8c7d6h") < pf.evaluate("QsQh9c") < pf.evaluate("QcQd9d3c2h")


def test_best_five_is_the_best():
    for row in pf.deal_many(400, 7, seed=1, dead=range(8, 28)).tolist():
        five = pf.best_five(row)
        assert set(five) <= set(row)
        assert strength(five) == strength(row)


@pytest.mark.lengthy
def test_exactly_the_values_of_hands_are_accepted_and_each_reads_differently():
    real = {int(v) for size in range(1, 6) for v in np.unique(pf.evaluate_many(every_hand(size)))}
    words = {}
    for number in range(-1, 10 * 4096 + 1):
        try:
            words[number] = pf.describe(number)
        except pf.PokerError:
            continue
    assert set(words) == real
    assert len(set(words.values())) == len(real)


def test_a_value_is_an_int():
    value = pf.evaluate(cards=[51, 47, 43, 39, 35])
    assert value.category is pf.Category.ROYAL_FLUSH
    assert (str(value), pickle.loads(pickle.dumps(value))) == (str(int(value)), value)
    assert value < 2**16


def test_every_kind_of_sequence_gives_one_value():
    class Number(int):
        pass

    cards = [51, 50, 3, 2, 20]
    forms = tuple(cards), pf.parse_cards(cards), np.array(cards), set(cards), map(Number, cards)
    assert {pf.evaluate(form) for form in (cards, *forms, [Number(51), "Ah", 3, 2, 20])} == {
        pf.evaluate("As Ah 2s 2h 7c")
    }


@pytest.mark.parametrize(
    ("cards", "error"),
    [
        *(([], pf.CardError), ((), pf.CardError), (list(range(8)), pf.CardError)),
        *(([52], pf.CardError), ([-1], pf.CardError), ([2**64], pf.CardError)),
        *(([3, 3], pf.DuplicateCardError), ([3, pf.Card(3)], pf.DuplicateCardError)),
        *(([True, 5], TypeError), ([1.0], TypeError), ([None], TypeError), (5, TypeError)),
    ],
)
def test_bad_hands(cards, error):
    with pytest.raises(error):
        pf.evaluate(cards)


def test_bad_calls():
    for arguments, names in [((), {}), (([1], [2]), {}), ((), {"hand": [1]})]:
        with pytest.raises(TypeError, match="one argument"):
            pf.evaluate(*arguments, **names)


def test_calls_leak_no_reference():
    hand = [51, 50, 3]
    value = pf.evaluate(hand)
    before = sys.getrefcount(value), sys.getrefcount(hand)
    for _ in range(1000):
        pf.evaluate(hand)
    assert (sys.getrefcount(value), sys.getrefcount(hand)) == before
