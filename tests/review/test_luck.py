"""All-in luck, against a count of every card to come."""

from fractions import Fraction
from itertools import combinations

import pytest

import poker_fast as pf
from poker_fast import pineapple
from tests.histories.stars_samples import CASH, TWICE
from tests.review.hands import NAMES, of_text, played, poker, reviewed

DECK = pf.Deck(0).deal(52)


def share(holes, board, dead=""):
    """The first hand's, over every turn and river."""
    holes, board = [pf.parse_cards(hole) for hole in holes], pf.parse_cards(board)
    unseen = set(DECK).difference(*holes, board, pf.parse_cards(dead))
    shares = []
    for more in combinations(unseen, 5 - len(board)):
        values = [pf.evaluate(hole + board + more) for hole in holes]
        shares.append(Fraction(1, values.count(values[0])) if values[0] == max(values) else 0)
    return sum(shares) / len(shares)


def test_aces_that_lose_to_kings():
    hand = poker(["AsAh", "KdKc"], "Kh7d2c3s9h", "all-in, call", discard=None)
    report = reviewed(hand)
    assert (report.net, report.all_ins, report.decisions) == (-100, 1, 0)
    assert report.luck == pytest.approx(-200 * 0.8126, abs=0.01)  # with no suit in common
    assert reviewed(hand, player="Bo").luck == -report.luck


def test_two_outs_on_the_turn_after_the_rake():
    actions, rake = "call, check, check, check, all-in, call", pineapple.Rake(percent=5)
    hand = poker(["KdKc", "AsAh"], "Qh7d2c3sKh", actions, discard=None, rake=rake)
    report = reviewed(hand)
    assert (report.net, report.luck) == (90, pytest.approx(190 * 42 / 44))


def test_the_low_is_half_of_the_pot():
    # Four kings take the high. Each ace, four, five or six on the river makes a low.
    actions = "call, check, check, check, all-in, call"
    hand = poker(["2c3c", "KsKh"], "KdKc7h8d9s", actions, discard=None, high_low=True)
    assert reviewed(hand).luck == pytest.approx(-100 * 16 / 44)


def test_side_pots_run_twice_and_raked_by_the_site():
    flop = "2c7d9h"
    main, side = share(["AsAd", "KsKd", "QsQd"], flop), share(["AsAd", "KsKd"], flop, "QsQd")
    reports = [of_text(TWICE, name) for name in NAMES[:3]]
    assert reports[0].luck == pytest.approx(2.9 - 5.8 * main - 5.8 * side)
    before_the_flop = pf.equity(["QsQd", "AsAd", "KsKd"]).equity[0]
    assert reports[2].luck == pytest.approx(2.9 - 5.8 * before_the_flop)
    assert [str(report.net) for report in reports] == ["-2.10", "0.80", "0.90"]


@pytest.mark.parametrize("ending", ["bet 10, fold", "check, check, bet 10, fold"])
def test_a_later_fold_is_no_luck(ending):
    holes, board = ["AsAd", "KsKd", "QsQd"], "2c7d9hKcQc"
    actions = f"raise 10, call, call, all-in, call, call, {ending}"
    hand = poker(holes[::-1], board, actions, [20, 90, 90], discard=None)
    # Ann's queens are all-in on the flop, and Cy's aces fold on the turn or on the river.
    expected = -share(holes[::-1], board[:6])
    if ending.startswith("bet"):
        expected += share(holes[::-1], board[:8]) - share(["QsQd", "KsKd"], board[:8])
    assert reviewed(hand).luck == pytest.approx(60 * expected)
    assert reviewed(hand, seat=0).hidden_all_ins == 1
    assert reviewed(hand, player="Cy").all_ins == 0


def test_a_cash_out_is_the_result_and_no_luck():
    text = CASH.replace("Bo collected $2.90 from pot", "Bo cashed out the hand for $2.50")
    assert str(of_text(text, "Bo").net) == "1"


def test_no_luck_without_cards_to_come_or_after_a_fold():
    assert of_text(CASH, "Bo").all_ins == 0
    hand = poker(["AsAh", "KdKc", "2c2d"], "", "all-in, fold, call", discard=None)
    assert [reviewed(hand, player=name).all_ins for name in NAMES[:3]] == [0, 1, 1]


def test_unknown_cards_are_counted_and_never_guessed():
    hidden = TWICE.replace("Cy: shows [Qs Qd] (three of a kind, Queens)\n", "")
    hidden = hidden.replace("Cy collected", "Ann collected").replace("Cy: mucks hand\n", "")
    report = of_text(hidden)
    assert (report.all_ins, report.hidden_all_ins, report.luck) == (0, 1, 0)


def test_discards_are_dead_as_far_as_the_record_has_them():
    actions = "call, check, discard Ac, discard Ad, all-in, call"
    hand = poker(["KdKcAc", "AsAhAd"], "Qh7d2c3sKh", actions)
    assert reviewed(hand).luck == pytest.approx(
        200 - 200 * share(["KdKc", "AsAh"], "Qh7d2c", "AcAd")
    )
    assert reviewed(hand, seat=0).luck == pytest.approx(
        200 - 200 * share(["KdKc", "AsAh"], "Qh7d2c", "Ac")
    )


def test_a_bad_discard_after_the_all_in_is_not_bad_luck():
    holes, board = ["AsAh7c", "KdKc2s"], "Qh9d4c3s8h"
    before = pf.equity(holes, game="pineapple").equity[0]
    good = poker(holes, board, "all-in, call, discard 7c, discard 2s")
    assert reviewed(good).luck == pytest.approx(200 - 200 * before)
    bad = reviewed(poker(holes, board, "all-in, call, discard As, discard 2s"))
    thrown_away = share(["AsAh", "KdKc"], board[:6], "7c2s")
    thrown_away -= share(["Ah7c", "KdKc"], board[:6], "As2s")
    assert bad.luck == pytest.approx(-200 * before + 200 * thrown_away)
    assert bad.mistakes[0].better == "discard 7c"
    assert reviewed(good, seat=0).hidden_all_ins == 1


@pytest.mark.parametrize("discard", ["preflop", "flop", "turn", "showdown", None])
def test_the_luck_of_a_table_sums_to_nothing(discard):
    rules = pineapple.Rules(
        discard=discard, high_low=discard == "turn", max_runs=2, rake=pineapple.Rake(percent=3)
    )
    hand = played(pineapple.Hand(rules, [31, 60, 90], pf.Deck(5)), "all-in, call, call")
    while hand.player is not None:
        hand.apply("run 2" if hand.most_runs else hand.legal_actions()[0])
    lucks = [reviewed(hand, player=name).luck for name in NAMES[:3]]
    assert all(lucks) and sum(lucks) == pytest.approx(0)
