import os
import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, product
from math import comb, prod

import numpy as np
import pytest

import poker_fast as pf
from poker_fast import caribbean
from poker_fast.caribbean import FivePlusOne, Paytable, Progressive, Rules, analyze
from tests.caribbean.cases import DEALS, NAMES, ODD, POOR

FIVE_CARDS = [4, 36, 624, 3744, 5108, 10_200, 54_912, 123_552, 1_098_240, 1_302_540]


def test_the_default_table_gives_the_published_counts():
    report = analyze()
    assert {line.name: line.deals for line in report.lines} == {
        "win, royal flush": 16_759_740,
        "win, straight flush": 156_929_720,
        "win, four of a kind": 2_832_435_800,
        "win, full house": 16_624_475_280,
        "win, flush": 21_856_990_280,
        "win, straight": 43_805_516_100,
        "win, three of a kind": 234_242_908_320,
        "win, two pair": 488_012_139_360,
        "win, pair": 2_324_742_321_600,
        "win, high card": 18_505_682_208,
        "dealer does not qualify": 4_532_514_033_720,
        "push": 321_623_100,
        "fold": 9_523_005_974_460,
        "lose": 2_726_592_727_512,
    }
    assert (report.deals, report.net, report.cost) == (DEALS, -1_041_372_912_372, 0)
    assert report.house_edge == Fraction(1_041_372_912_372, DEALS)
    assert f"{float(report.element_of_risk):.6%} {report.standard_deviation:.5f}" == (
        "2.555286% 2.24295"
    )
    assert report.outcomes["win"] == sum(report.wins.values())
    assert report.progressive is report.five_plus_one is None
    assert pickle.loads(pickle.dumps(report)) == report


@pytest.mark.parametrize(
    ("strategy", "lost"),
    [
        ("akj83", 1_059_715_400_580),
        ("pair", 1_090_272_101_460),
        ("ace-king", 1_132_600_203_540),
        ("always", 3_310_360_338_060),
    ],
)
def test_the_simple_strategies_lose_the_published_amounts(strategy, lost):
    report = analyze(strategy=strategy)
    assert (report.deals, report.net, report.strategy) == (DEALS, -lost, strategy)
    assert report.cost == Fraction(lost - 1_041_372_912_372, DEALS)


def test_huge_pays_do_not_overflow():
    report = analyze(Rules(paytable=Paytable(royal_flush=10**18)), ante=10**18)
    assert report.net == -1_041_372_912_372 + 2 * (10**18 - 100) * 16_759_740
    lavish = analyze(Rules(paytable=Paytable(**dict.fromkeys(NAMES, 10**18))))
    assert lavish.wins == analyze(strategy="always").wins  # any chance of a win is worth a bet


def test_a_cap_is_a_lower_pay_at_that_ante():
    capped = Rules(max_payout=3000)
    assert analyze(capped, ante=15).lines == analyze().lines
    lower = Paytable(royal_flush=15, straight_flush=15, four_of_a_kind=15)
    assert analyze(capped, ante=100).lines == analyze(Rules(paytable=lower)).lines
    assert analyze(capped, 16).net == analyze().net - Fraction(200, 16) * 16_759_740


def test_best_play_is_found_anew_for_each_table():
    usual = caribbean.Strategy()
    for rules in (ODD, POOR):
        best, stale = analyze(rules, 7), analyze(rules, 7, usual)
        assert stale.cost == stale.house_edge - best.house_edge > 0
        assert analyze(rules, 7, caribbean.Strategy("best", rules, 7)) == best


def hands_against_a_club(ranks):
    """One hand for each set of clubs among these ranks, and how many hands it stands for."""
    copies = Counter(ranks)
    for clubs in product((0, 1), repeat=len(copies)):
        groups = list(zip(copies.items(), clubs, strict=True))
        ways = prod(comb(3, n - club) for (_, n), club in groups)
        cards = [4 * rank + 1 - club + i for (rank, n), club in groups for i in range(n)]
        if len(copies) == 5 and not any(clubs):
            yield cards, 3
            yield [cards[0] + 1, *cards[1:]], ways - 3
        elif ways:
            yield cards, ways


@pytest.mark.skipif(not os.environ.get("POKER_FAST_THOROUGH"), reason="a million calls of advise")
def test_the_analysis_is_the_sum_of_the_advice_for_every_hand():
    rules, net, folds = Rules(paytable=Paytable(high_card=3, pair=0), max_payout=61), 0, 0
    for ranks in combinations_with_replacement(range(13), 5):
        for cards, ways in hands_against_a_club(ranks):
            for upcard in set(range(0, 52, 4)).difference(cards):
                advice = caribbean.advise(cards, upcard, rules, 7)
                net += 4 * ways * 163_185 * max(advice.bet_ev, -1)
                folds += 4 * ways * 163_185 * (advice.action == "fold")
    report = analyze(rules, 7)
    assert (report.net, report.outcomes["fold"]) == (net, folds)


def test_threads_get_their_own_answers():
    tables = [Rules(paytable=Paytable(pair=pay)) for pay in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(analyze, tables)) == list(map(analyze, tables))


def progressive(**settings):
    return analyze(Rules(progressive=Progressive(**settings))).progressive


def test_the_progressive_returns_its_prizes():
    report = progressive(cost=2, meter=100_005)
    won = 4 * 100_005 + 36 * 10_000 + 624 * 500 + 3744 * 100 + 5108 * 50
    assert [line.deals for line in report.lines] == FIVE_CARDS
    assert report.house_edge == 1 - Fraction(won, 2 * 2_598_960)
    assert report.hit_rate == Fraction(sum(FIVE_CARDS[:5]), 2_598_960)


@pytest.mark.parametrize("settings", [{}, {"cost": 5, "royal_flush": 9, "flush": "0.37%"}])
def test_the_break_even_meter_is_the_least_without_a_house_edge(settings):
    meter = progressive(**settings).break_even_meter
    edges = [progressive(**settings, meter=m).house_edge for m in (meter - 1, meter)]
    assert edges[0] > 0 >= edges[1]


def test_some_progressives_always_or_never_break_even():
    assert progressive(pair=3).break_even_meter == 0
    assert progressive(royal_flush=1000, straight_flush=100).break_even_meter is None


def test_the_five_plus_one_counts_every_six_card_hand():
    triples = np.array(list(combinations(range(51), 3)), np.uint8)
    threes = pf.to_masks(triples + 1)
    counts = np.zeros(10, np.int64)
    for third in range(2, 49):  # the three lowest cards end at this one
        low = pf.to_masks([(*two, third) for two in combinations(range(third), 2)])
        masks = (low[:, None] | threes[triples[:, 0] >= third]).ravel()
        counts += np.bincount(pf.categories(pf.evaluate_masks(masks)), minlength=10)
    report = analyze(Rules(five_plus_one=FivePlusOne())).five_plus_one
    assert [line.deals for line in report.lines] == counts[::-1].tolist()
    assert report.deals == comb(52, 6)
    assert report.net == counts @ [-1, -1, -1, 7, 10, 15, 20, 100, 200, 1000]
