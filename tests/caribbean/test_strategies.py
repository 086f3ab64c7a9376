import pickle
import random
from collections import Counter
from itertools import combinations

import pytest

import poker_fast as pf
from poker_fast import caribbean
from poker_fast.caribbean import Paytable, Rules, Strategy, advise, analyze
from tests.caribbean.cases import ODD, POOR, by_suits, suit_strategy

HUGE = Rules(paytable=Paytable(high_card=10**18, pair=0), max_payout=10**18)


@pytest.mark.parametrize(("rules", "ante"), [(None, 1), (ODD, 7), (POOR, 1), (HUGE, 10**18 - 1)])
def test_best_play_is_the_advice(rules, ante):
    best = Strategy("best", rules, ante)
    ace_kings = [[51, 44, *row] for row in pf.deal_many(1500, 4, 2, dead=[51, 44]).tolist()]
    for *cards, upcard in ace_kings + pf.deal_many(1500, 6, seed=1).tolist():
        assert best.action(cards, upcard) == advise(cards, upcard, rules, ante).action


def test_a_function_of_the_value_equals_its_preset():
    calls, least = [], pf.evaluate("As Kd Jc 8c 3c")

    def mine(view):
        assert (view.rules, view.ante, view.player) == (POOR, 3, 0)
        return "Bet" if pf.evaluate(view.cards) >= least else caribbean.Action.FOLD

    strategy = Strategy(mine, POOR, 3, suits=False, progress=lambda *done: calls.append(done))
    report = analyze(strategy=strategy)
    assert (report.strategy, report.net) == ("mine", -1_059_715_400_580)
    assert calls[-1] == (7462, 7462)


@pytest.mark.lengthy
def test_a_function_of_the_suits_gets_the_sum_of_its_hands():
    """Upcards in one suit stand for all four."""
    expected, rules = Counter(), Rules()
    for cards in combinations(pf.parse_cards(range(32, 52)), 5):
        for upcard in pf.parse_cards(set(range(2, 52, 4)).difference(cards)):
            if by_suits(
                caribbean.View(seat=0, rules=rules, ante=1, cards=cards, dealer_cards=(upcard,))
            ):
                expected.update(advise(cards, upcard).outcomes)
    outcomes = analyze(strategy=suit_strategy()).outcomes
    assert {end: outcomes[end] for end in expected} == {end: 4 * n for end, n in expected.items()}
    assert all(expected.values())


def test_a_strategy_pickles_and_plays_a_hand():
    strategy = pickle.loads(pickle.dumps(Strategy("pair")))
    decks = pf.Deck.stacked("2s 2d 5c 4c 3c"), pf.Deck.stacked("As Kd Qc Jc 9c")
    assert [strategy(caribbean.Hand(deck=deck).view(0)) for deck in decks] == ["bet", "fold"]


@pytest.mark.parametrize(
    "function",
    [
        lambda view: view.upcard.suit == 3,
        lambda view: len({card.suit for card in view.cards}) == 4,
        lambda view: view.cards[0].rank > 6,
        lambda view, coin=random.Random(1): coin.random() < 0.5,  # noqa: B008
    ],
    ids=["one suit", "four suits", "order", "random"],
)
def test_a_function_that_no_table_can_hold_is_refused(function):
    with pytest.raises(pf.PokerError, match="unlike an equal hand"):
        Strategy(function, suits=False)


@pytest.mark.parametrize(
    ("source", "error", "words"),
    [
        ("optimal", pf.PokerError, "'best', 'akj83'"),
        (7, TypeError, "name or a function"),
        (lambda view: None, TypeError, "must return"),
        (lambda view: 1, TypeError, "must return"),
        (lambda view: "raise", pf.IllegalActionError, "raise"),
        (lambda view: 1 / 0, ZeroDivisionError, "zero"),
    ],
)
def test_a_bad_strategy_is_refused(source, error, words):
    with pytest.raises(error, match=words):
        analyze(strategy=source)
