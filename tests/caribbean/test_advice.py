from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import chain, combinations

import numpy as np
import pytest

import poker_fast as pf
from poker_fast import caribbean
from poker_fast.caribbean import Paytable, Rules, advise
from tests.caribbean.cases import ODD, plain_outcome


@cache
def fours():
    return np.fromiter(chain.from_iterable(combinations(range(46), 4)), np.uint8).reshape(-1, 4)


@pytest.mark.parametrize(
    "cards",
    [
        *("As Kd Jc 8c 3c 2h", "As Kd 4c 3c 2c Ac", "7s 5d 4c 3c 2c Kh", "2s 2d 2c 2h 3c 3h"),
        *("As Ks Qs Js Ts Ah", "9h 8h 7h 6h 2h Th", "5s 4d 3c 2c Ah 5h", "Qs Qd 9c 9h 3c Qc"),
    ],
)
def test_advice_equals_every_dealer_hand_judged(cards):
    *player, upcard = pf.parse_cards(cards)
    unseen = np.setdiff1d(np.arange(52), [*player, upcard])
    dealer = pf.evaluate_many(np.insert(unseen[fours()], 0, upcard, axis=1))
    mine = pf.evaluate(player)
    qualified = dealer[dealer > pf.evaluate("As Qd Jc Tc 9c")]
    counts = [len(dealer) - len(qualified)]
    counts += [int(n.sum()) for n in (qualified < mine, qualified == mine, qualified > mine)]
    pay = [1, 1, 2, 3, 4, 5, 7, 20, 50, 100][mine.category]
    advice = advise(player, upcard)
    assert list(advice.outcomes.values()) == counts
    assert advice.bet_ev == Fraction(counts[0] + (1 + 2 * pay) * counts[1] - 3 * counts[3], 163_185)
    assert advice.fold_ev == -1 and advice.action == ("bet" if advice.bet_ev > -1 else "fold")


@pytest.mark.parametrize("seed", range(27))
def test_advice_with_seen_cards_equals_plain_enumeration(seed):
    cards = list(pf.Deck(seed).deal(52))
    if seed % 3 == 0:  # leave the dealer mostly the upcard's suit
        cards[6:] = sorted(cards[6:], key=lambda card: card.suit != cards[5].suit)
    player, upcard, left = cards[:5], cards[5], 10 + seed % 9
    dealers = [(upcard, *four) for four in combinations(cards[6:left], 4)]
    advice = advise(player, upcard, ODD, 7, seen=cards[left:])
    assert +Counter(advice.outcomes) == Counter(plain_outcome(player, d) for d in dealers)
    net = sum(caribbean.settle(player, dealer, 7, rules=ODD) for dealer in dealers)
    assert advice.bet_ev == Fraction(net, 7 * len(dealers))


def test_a_bet_worth_the_same_as_a_fold_is_not_made():
    """Of the dealer's 70 hands, the 35 with the king qualify."""
    known = pf.parse_cards("7s 5d 4c 3c 2c Ah Kd Qs Jd 9h 8c 6d 4s 2h")
    advice = advise(known[:5], known[5], seen=set(range(52)) - set(known))
    assert (advice.bet_ev, advice.action) == (-1, "fold")


def test_the_automatic_player_follows_the_rules_in_force():
    deck = pf.Deck.stacked("2s 2d 5c 4c 3c 9h")
    poor = Rules(paytable=Paytable(pair=0))
    hands = [caribbean.Hand(rules, deck=deck) for rules in (None, poor)]
    assert [caribbean.auto_action(hand.view(0), seed=1) for hand in hands] == ["bet", "fold"]
    with pytest.raises(pf.IllegalActionError, match="seat 1"):
        caribbean.auto_action(hands[0].view(1))


@pytest.mark.parametrize(
    ("changes", "error", "words"),
    [
        ({"upcard": "As"}, pf.DuplicateCardError, "As"),
        ({"upcard": "2h 3h"}, pf.CardError, "2 cards"),
        ({"upcard": 52}, pf.CardError, "52"),
        ({"seen": "2h"}, pf.DuplicateCardError, "2h"),
        ({"seen": range(43)}, pf.CardError, "0 to 42"),
        ({"ante": 0}, pf.RulesError, "ante"),
    ],
)
def test_bad_input_is_refused(changes, error, words):
    with pytest.raises(error, match=words):
        advise(**{"player_cards": "As Kd Jc 8c 3c", "upcard": "2h"} | changes)
