import numpy as np
import pytest

import poker_fast as pf
from poker_fast import caribbean
from poker_fast.caribbean import FivePlusOne, Paytable, Progressive, Rules, settle
from tests.caribbean.cases import NAMES, ODD, SIDE_BETS, plain_outcome
from tests.reference import strength

LOWEST_QUALIFYING, HIGHEST_UNQUALIFIED = "Ad Kc 4d 3d 2d", "Ad Qc Jd Td 9d"
BY_CATEGORY = {
    "As Ks Qs Js Ts": 100,
    "5h 4h 3h 2h Ah": 50,
    "9s 9h 9c 9d 5s": 20,
    "8s 8h 8c 5s 5h": 7,
    "Js 9s 7s 5s 3s": 5,
    "As 2h 3s 4s 5s": 4,
    "7s 7h 7c 9s 5s": 3,
    "7s 7h 9c 9s 5s": 2,
    "2s 2h 3c 4s 5s": 1,
    "As Kh 5s 3s 2s": 1,
}
SIDES = Rules(progressive=Progressive(), five_plus_one=FivePlusOne())


@pytest.mark.parametrize(("hand", "pay"), BY_CATEGORY.items())
def test_a_win_pays_the_ante_and_the_table(hand, pay):
    assert settle(hand, LOWEST_QUALIFYING, ante=10) == 10 + 20 * pay
    assert settle(hand, LOWEST_QUALIFYING, ante=10, bet=False) == -10


@pytest.mark.parametrize("hand", ["As Ks Qs Js Ts", "7s 5h 4s 3s 2s"])
def test_a_dealer_who_does_not_qualify_pays_only_the_ante(hand):
    assert settle(hand, HIGHEST_UNQUALIFIED, ante=10) == 10


def test_ties_push_and_the_last_kicker_decides():
    assert settle("As Kh 4s 3s 2s", LOWEST_QUALIFYING, ante=10) == 0
    assert settle("9s 9h 8s 7s 2s", "9c 9d 8d 7d 3d", ante=10) == -30
    assert settle("9c 9d 8d 7d 3d", "9s 9h 8s 7s 2s", ante=10) == 30


def test_the_cap_binds_only_the_payout_of_the_bet():
    rules = Rules(max_payout=5000, progressive=Progressive())
    royal = "As Ks Qs Js Ts"
    assert [settle(royal, LOWEST_QUALIFYING, a, rules=rules) for a in (24, 25, 200)] == [
        *(4824, 5025, 5200)
    ]
    assert settle(royal, LOWEST_QUALIFYING, 200, rules=rules, progressive=True) == 5200 + 9999
    assert settle("7s 5h 4s 3s 2s", LOWEST_QUALIFYING, 200, rules=Rules(max_payout=1)) == -600


@pytest.mark.parametrize(
    ("hand", "prize"),
    list(zip(BY_CATEGORY, [12_349, 1234, 500, 100, 50, 0, 0, 0, 0, 0], strict=True)),
)
def test_the_progressive_pays_whatever_the_dealer_holds_and_the_player_does(hand, prize):
    for bet, main in ((True, 10), (False, -10)):
        net = settle(hand, "Kd Qc Jd Td 8d", 10, bet, SIDES, progressive=True, meter=12_349)
        assert net == main + prize - 1


def test_the_five_plus_one_plays_only_the_upcard():
    assert settle("As Ks Qs Js 2h", "Ts 3d 4d 8c 9c", 1, False, SIDES, five_plus_one=5) == 4999
    assert settle("As Ks Qs Js 2h", "3d Ts 4d 8c 9c", 1, False, SIDES, five_plus_one=5) == -6


def test_random_hands_settle_as_the_written_rules_say():
    prizes = [0, 0, 4, 271, 17, 50, 100, 500, 5432, 54_321]
    odds = [-1, -1, 2, 7, 10, 15, 20, 100, 200, 1000]
    for row in pf.deal_many(1500, 10, seed=4).tolist():
        category = strength(row[:5])[0]
        won = 7 + min(61, 14 * getattr(ODD.paytable, NAMES[category]))
        main = {"no_qualify": 7, "win": won, "push": 0, "lose": -21}
        sides = prizes[category] - 3 + 5 * odds[strength(row[:6])[0]]
        net = settle(row[:5], row[5:], 7, True, ODD, **SIDE_BETS)
        assert net == main[plain_outcome(row[:5], row[5:])] + sides


def test_chips_are_exact_python_ints_at_any_size():
    rules = Rules(paytable=Paytable(royal_flush=np.int64(10**18)), max_ante=10**18)
    net = settle("As Ks Qs Js Ts", LOWEST_QUALIFYING, np.int64(10**18 - 1), np.True_, rules)
    assert type(net) is int and net == (10**18 - 1) * (2 * 10**18 + 1)


@pytest.mark.parametrize(
    ("changes", "error", "words"),
    [
        ({"player_cards": "As Ks Qs Js"}, pf.CardError, "player's hand must be 5"),
        ({"dealer_cards": "2c 3c 4c 5c 6c 7c"}, pf.CardError, "dealer's hand must be 5"),
        ({"dealer_cards": "As 3c 4c 5c 6c"}, pf.DuplicateCardError, "As"),
        ({"ante": 0}, pf.RulesError, "from 1 to 200"),
        ({"ante": 201}, pf.RulesError, "201"),
        ({"ante": 2.5}, TypeError, "whole number"),
        ({"ante": True}, TypeError, "whole number"),
        ({"bet": "fold"}, TypeError, "True or False"),
        ({"rules": {}}, TypeError, "caribbean.Rules"),
        ({"progressive": True}, pf.RulesError, "no progressive"),
        ({"meter": 5}, pf.RulesError, "no progressive"),
        ({"five_plus_one": 1}, pf.RulesError, "no 5"),
        ({"rules": SIDES, "five_plus_one": -1}, pf.RulesError, "-1"),
    ],
)
def test_bad_input_is_refused(changes, error, words):
    hands = {"player_cards": "As Ks Qs Js Ts", "dealer_cards": LOWEST_QUALIFYING}
    with pytest.raises(error, match=words):
        caribbean.settle(**hands | changes)
