import copy
import json
import pickle
import subprocess
import sys

import pytest

import poker_fast as pf
from poker_fast import caribbean
from poker_fast.caribbean import Action, Hand, Rules
from tests.caribbean.cases import ODD, SIDE_BETS


def stacked(cards="9s 9h 9c 4s 4h Ad Kc 8d 3d 2d", rules=None, ante=10, **options):
    return Hand(rules, ante, pf.Deck.stacked(cards), **options)


def test_a_hand_from_deal_to_payoff():
    hand = stacked()
    assert hand.player == 0 and list(hand.legal_actions()) == ["bet", "fold"]
    assert " BET " in hand.legal_actions() and "call" not in hand.legal_actions()
    with pytest.raises(pf.IllegalActionError, match="not over"):
        hand.payoffs()
    hand.apply("Bet")
    assert hand.player is None and not list(hand.legal_actions())
    assert hand.payoffs() == (150, -150)
    assert [(event.kind, event.chips) for event in hand.history] == [
        *(("ante", 10), ("deal", 0), ("deal", 0), ("bet", 20), ("show", 0), ("settle", 150))
    ]


def test_the_dealers_hand_is_hidden_until_the_end_and_shown_even_after_a_fold():
    hand, other = stacked(), stacked("9s 9h 9c 4s 4h Ad 5c 6c 7c 8c")
    assert [hand.view(seat) for seat in (0, 1)] == [other.view(seat) for seat in (0, 1)]
    assert repr(hand) == repr(other)
    assert hand.view(0).dealer_cards == (pf.Card("Ad"),) and hand.view(1).cards == ()
    hand.apply(Action.FOLD)
    assert pf.format_cards(hand.view(0).dealer_cards) == "Ad Kc 8d 3d 2d"
    assert hand.payoffs() == (-10, 10)


@pytest.mark.parametrize(
    ("action", "error"),
    [("raise", pf.IllegalActionError), ("", pf.IllegalActionError), (1, TypeError)],
)
def test_an_illegal_action_changes_nothing(action, error):
    hand = stacked()
    before = hand.to_json()
    with pytest.raises(error):
        hand.apply(action)
    assert hand.to_json() == before


def test_a_bet_cannot_be_taken_back():
    hand = stacked()
    hand.apply("bet")
    with pytest.raises(pf.IllegalActionError, match="over"):
        hand.apply("fold")
    assert hand.payoffs()[0] == 150


@pytest.mark.parametrize("action", list(Action))
def test_copies_and_saved_hands_play_on_the_same(action):
    for seed in range(20):
        hand = Hand(ODD, 7, pf.Deck(seed), **SIDE_BETS)
        twins = [copy.deepcopy(hand), pickle.loads(pickle.dumps(hand))]
        hand.apply(action)
        for twin in twins:
            twin.apply(action)
        for twin in (*twins, Hand.from_json(hand.to_json())):
            assert (twin.view(0), twin.history) == (hand.view(0), hand.history)
        cards = pf.Deck(seed).deal(10)
        net = caribbean.settle(cards[:5], cards[5:], 7, action == "bet", ODD, **SIDE_BETS)
        assert hand.payoffs() == (net, -net)


@pytest.mark.parametrize(
    "damage", [{"ante": 201}, {"ante": None}, {"cards": "As"}, {"rules": None}, {"progressive": 1}]
)
def test_a_damaged_saved_hand_is_refused(damage):
    state = json.loads(stacked().to_json())
    state["setup"] |= damage
    with pytest.raises(pf.FileFormatError, match="damaged"):
        Hand.from_json(json.dumps(state))


def test_a_deal_needs_three_antes_and_the_side_bets():
    assert stacked(rules=ODD, balance=38, **SIDE_BETS).player == 0
    with pytest.raises(pf.RulesError, match="38"):
        stacked(rules=ODD, balance=37, **SIDE_BETS)
    assert Rules(min_ante=5).balance_needed() == 15


def test_a_short_deck_and_a_third_seat_are_refused():
    deck = pf.Deck(1)
    deck.deal(43)
    with pytest.raises(pf.CardError, match="has 9"):
        Hand(deck=deck)
    with pytest.raises(pf.PokerError, match="seat"):
        stacked().view(2)


@pytest.mark.parametrize(
    ("cards", "action", "words"),
    [
        ("9s 9h 9c 4s 4h Ad Kc 8d 3d 2d", "bet", "14 to 1 for full house, capped at 61"),
        ("9s 9h 9c 4s 4h Ad Qc 8d 3d 2d", "bet", "does not qualify"),
        ("As Kh 8s 3s 2s Ad Kc 8d 3d 2d", "bet", "ties"),
        ("As Qh 8s 3s 2s Ad Kc 8d 3d 2d", "bet", "net: -38 (ante -10, bet -20, progressive -3"),
        ("9s 9h 9c 4s 5h 9d Kc 8d 3d 2d", "fold", "5+1 +500 with four of a kind"),
    ],
)
def test_the_explanation_says_why(cards, action, words):
    hand = stacked(cards, ODD, **SIDE_BETS)
    hand.apply(action)
    assert words in hand.explain()


def test_all_but_the_batches_work_without_numpy():
    code = (
        "import sys; from poker_fast import caribbean as c; "
        "c.analyze(strategy='pair'); c.auto_action(c.Hand().view(0)); print('numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"False"
