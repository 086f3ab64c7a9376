import os
from itertools import permutations
from statistics import mean

import pytest

import poker_fast as pf
from poker_fast._binding.discard import policy_discard
from poker_fast.pineapple import discards
from tests.odds.plain import plain_equity

DEALS = 2000 if os.environ.get("POKER_FAST_THOROUGH") else 100


def test_published_figures():
    ranked = discards("AhKhAs", board="9h8h2c", opponents=["Jc9d"], dead="Tc")
    assert (str(ranked[0].card), pf.format_cards(ranked[0].kept)) == ("Kh", "Ah As")
    assert (ranked[0].equity, ranked[0].stderr) == (716 / 903, 0)
    ranked = discards("AhKhAs", board="9h8h2c", opponents=["JcTc"], dead="9d")
    assert [(str(c.card), c.equity) for c in ranked[:2]] == [("As", 610 / 903), ("Kh", 570 / 903)]


@pytest.mark.parametrize("high_low", [False, True])
@pytest.mark.parametrize(
    ("board", "opponents"), [("4h5h8c", ["random"]), ("4h5h8c", ["445", "8d8s"]), ("", ["K85s"])]
)
def test_equals_plain_enumeration(board, opponents, high_low):
    dead = [rank + suit for rank in "23679TJQ" for suit in "cdhs"] + ["Ac", "Ad", "Kc"]
    ranked = discards("AhKhAs", board, opponents, dead=dead, high_low=high_low, samples=None)
    assert [c.equity for c in ranked] == sorted([c.equity for c in ranked], reverse=True)
    assert {str(choice.card) for choice in ranked} == {"Ah", "Kh", "As"}
    for choice in ranked:
        timing = "flop" if board else "preflop"
        hands = ["AhKhAs", *opponents]
        due = plain_equity(hands, board, dead, "pineapple", timing, high_low, [choice.card])
        assert choice.equity == float(due["fractions"][0])


def test_a_large_job_is_sampled_unless_it_must_be_exact():
    job = {"hole": "AhKhAs", "board": "9h8h2c", "opponents": ["random"] * 4}
    ranked = discards(**job, seed=1)
    assert all(0 < choice.stderr < 0.001 for choice in ranked)
    assert discards(**job, samples=999, seed=2) == discards(**job, samples=999, seed=2)
    with pytest.raises(pf.LimitError, match="samples="):
        discards(**job, samples=None)


def test_equal_choices_throw_the_lowest_card():
    assert [str(choice.card) for choice in discards("4s2c3d", "AhKhQh", ["JhTh"])] == [
        "2c",
        "3d",
        "4s",
    ]


def test_iterators_are_read_once():
    due = discards("AhKhAs", "9h8h2c", ["JcTc9d"])
    cards = [iter(pf.parse_cards(text)) for text in ("AhKhAs", "9h8h2c", "JcTc9d")]
    assert discards(cards[0], cards[1], iter([cards[2]])) == due


@pytest.mark.parametrize(
    ("job", "error", "cause"),
    [
        ({"hole": "AhKh"}, pf.CardError, "3 cards"),
        ({"board": "2c3c4c5c"}, pf.CardError, "flop or before"),
        ({"board": "Ah3c4c"}, pf.DuplicateCardError, "Ah"),
        ({"opponents": []}, pf.PokerError, "at least"),
        ({"opponents": "random"}, TypeError, "list"),
    ],
)
def test_bad_input(job, error, cause):
    with pytest.raises(error, match=cause):
        discards(**{"hole": "AhKhAs", "board": "9h8h2c", **job})


@pytest.mark.parametrize(
    ("hole", "flop", "high_low", "thrown"),
    [
        ("AcAd7s", "", False, "7s"),
        ("AhKh2c", "", False, "2c"),
        ("9c9dAs", "9h5s2d", False, "As"),
        ("Ah2hKs", "Qh9h5h", False, "Ks"),
        ("JcTdAs", "9h8s7d", False, "As"),
        ("KcKd2s", "Ah3s4d", False, "2s"),
        ("Qc5d2s", "Ah3s4d", True, "Qc"),
        ("Kc7d2s", "Ah3s6d", True, "Kc"),
        ("AsAhAc", "", False, "Ac"),
    ],
)
def test_the_policy_makes_the_obvious_choice(hole, flop, high_low, thrown):
    for cards in permutations(pf.parse_cards(hole)):
        for board in permutations(pf.parse_cards(flop)):
            assert policy_discard(cards, board, high_low) == pf.Card(thrown)


@pytest.mark.parametrize("high_low", [False, True])
@pytest.mark.parametrize("shown", [0, 3])
@pytest.mark.lengthy
def test_the_policy_costs_little_against_the_best_discard(shown, high_low):
    losses = []
    for seed in range(DEALS):
        deck = pf.Deck(seed=seed)
        hole, flop = deck.deal(3), deck.deal(shown)
        ranked = discards(hole, flop, ["random"] * 2, high_low=high_low, samples=20_000, seed=seed)
        thrown = policy_discard(hole, flop, high_low)
        losses += [ranked[0].equity - choice.equity for choice in ranked if choice.card == thrown]
    print(f"the policy loses {mean(losses):.2%} of the pot")
    assert mean(losses) < 0.008
