"""The expected cost of Caribbean Stud's side bets, against the published counts of hands."""

import io
from fractions import Fraction
from math import comb

import pytest

import poker_fast as pf
from poker_fast import caribbean, histories, review
from tests.review.hands import played, reviewed

# From the royal flush down to three of a kind, of five cards and of the best five of six.
OF_FIVE = 4, 36, 624, 3744, 5108, 10_200, 54_912
OF_SIX = 188, 1656, 14_664, 165_984, 205_792, 361_620, 732_160

JACKPOT = caribbean.Progressive(cost=5, four_of_a_kind=2000, full_house=400, flush=200)
RULES = caribbean.Rules(progressive=JACKPOT, five_plus_one=caribbean.FivePlusOne(flush=12))


def progressive_cost(meter):
    prizes = meter, meter // 10, 2000, 400, 200, 0, 0
    return 5 - Fraction(
        sum(n * prize for n, prize in zip(OF_FIVE, prizes, strict=True)), comb(52, 5)
    )


def five_plus_one_cost(stake):
    pays = 1000, 200, 100, 20, 12, 10, 7
    returned = sum(n * (pay + 1) for n, pay in zip(OF_SIX, pays, strict=True))
    return stake * (1 - Fraction(returned, comb(52, 6)))


def hand(seed, action="bet", **bets):
    return played(caribbean.Hand(RULES, 10, pf.Deck(seed), **bets), action)


def test_each_hand_is_costed_by_its_own_meter_and_stakes():
    hands = [
        hand(1, progressive=True, meter=50_007),
        hand(2, "fold", progressive=True, meter=300_000, five_plus_one=7),
        hand(3),
    ]
    report = reviewed(*hands)
    due = progressive_cost(50_007) + progressive_cost(300_000) + five_plus_one_cost(7)
    assert (report.side_bets, report.side_bet_cost) == (3, float(due))
    assert f"{float(due):.2f}  expected, of 3 bets" in review.describe(report)
    assert report.mistake_cost == reviewed(hand(1), hand(2, "fold"), hand(3)).mistake_cost
    assert reviewed(*hands, decimals=2).side_bet_cost == float(due / 100)
    assert reviewed(*hands, player="Bo").side_bets == reviewed(hands[2]).side_bets == 0


def test_a_high_meter_makes_the_cost_negative():
    report = reviewed(hand(1, progressive=True, meter=2_000_000))
    assert report.side_bet_cost == float(progressive_cost(2_000_000)) < 0


@pytest.mark.parametrize("seat", [0, 1])
def test_each_seat_of_a_round_pays_for_its_own(seat):
    bets = {"progressive": [True, False], "five_plus_one": [0, 4], "meter": 20_000}
    stud = played(caribbean.Round(RULES, [10, 20], pf.Deck(1), **bets), "bet, fold")
    report = review.report(io.StringIO(histories.dumps(stud, seat=seat)))
    assert report.side_bet_cost == float([progressive_cost(20_000), five_plus_one_cost(4)][seat])
