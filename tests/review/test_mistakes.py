"""What is called a mistake, and what it is said to cost."""

from itertools import combinations

import numpy as np
import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple
from tests.review.hands import open_face, played, poker, reviewed, stud

CHECKED_DOWN = "check, check, check, check, check, check"
FANTASYLAND = "7c5d5sQsJc5cJs2d4s7s9sKsAcJd"


def gain_of_a_bet(player, upcard):
    """Over a fold, in antes, for a hand that pays even money: by every hand of the dealer's."""
    seen = pf.parse_cards(player + upcard)
    rest = np.array(list(combinations(sorted(set(range(52)) - set(seen)), 4)), np.uint8)
    dealer, mine = pf.evaluate_many(rest, board=upcard), int(pf.evaluate(player))
    showdown = 3 * np.sign(mine - dealer.astype(int))
    return np.where(dealer < pf.evaluate("AsKd4c3c2c"), 1, showdown).mean() + 1


@pytest.mark.parametrize(
    ("cards", "action", "better"), [("9s9d7c4h2c", "fold", "bet"), ("Qs9d7c4h2c", "bet", "fold")]
)
def test_caribbean_stud_is_exact(cards, action, better):
    (mistake,) = reviewed(stud(cards + "Kh", action, ante=25)).mistakes
    assert (mistake.played, mistake.better, mistake.error) == (action, better, 0)
    assert mistake.cost == pytest.approx(25 * abs(gain_of_a_bet(cards, "Kh")))
    assert reviewed(stud(cards + "Kh", better)).mistakes == ()
    in_cents = reviewed(stud(cards + "Kh", action, ante=25), decimals=2)
    assert in_cents.mistake_cost == pytest.approx(mistake.cost / 100)


def test_each_seat_of_a_round_answers_for_itself():
    deck = pf.Deck.stacked("AsAd7d4d2d" + "9s9d7c4h2c" + "Kh")
    deal = played(caribbean.Round(None, [10, 25], deck), "bet, fold")
    ann, bo, house = [reviewed(deal, player=name) for name in ("Ann", "Bo", "Cy")]
    assert (ann.decisions, ann.mistakes, house.decisions) == (1, (), 0)
    assert bo.mistake_cost == pytest.approx(25 * gain_of_a_bet("9s9d7c4h2c", "Kh"))
    assert (ann.net, bo.net, house.net) == deal.payoffs()


def test_a_discard_costs_its_equity_in_the_pot():
    actions = f"raise 10, call, discard Ah, discard 2s, {CHECKED_DOWN}"
    hand = poker(["AhKh7c", "JcTc2s"], "9h8h2h", actions)
    best, *others = pineapple.discards("AhKh7c", "9h8h2h", samples=None)
    (mistake,) = reviewed(hand).mistakes
    assert (mistake.played, mistake.better) == ("discard Ah", "discard 7c")
    thrown = next(choice for choice in others if str(choice.card) == "Ah")
    assert mistake.cost == pytest.approx(20 * (best.equity - thrown.equity))
    assert reviewed(hand, seat=0).mistakes == (mistake,)
    unseen = reviewed(hand, seat=1)
    assert (unseen.decisions, unseen.hidden_decisions, unseen.mistakes) == (0, 1, ())


@pytest.mark.parametrize("card", ["As", "Ad", "Ac"])
def test_equal_discards_are_no_mistake_however_the_samples_fall(card):
    others = ["Qh5h3h", "Jh6h4h"]
    hands = [
        poker(
            ["AsAdAc", *others],
            flop,
            f"all-in, call, call, discard {card}, discard 3h, discard 4h",
            discard="preflop",
        )
        for flop in ("Kh9h2h", "")
    ]
    report = reviewed(*hands)
    assert (report.decisions, report.mistake_count) == (2, 0)


def test_a_side_pot_that_the_player_cannot_win_costs_nothing():
    def cost(stacks):
        actions = "all-in, call, call, discard As, discard 3h, discard 4h"
        return reviewed(poker(["AsAd2c", "Qh5h3h", "Jh6h4h"], "Kc9d7s", actions, stacks))

    assert cost([20, 500, 500]).mistake_cost == cost([20, 20, 20]).mistake_cost > 5


def test_ofc_last_street_is_exact():
    turns = [
        ("Ah2s5s5d6s", "Ah2s / 5s5d6s / -"), ("Qs9c9dAcKc", "Qs / 9c9d / AcKc"),
        ("JhJd2h", "- / - / JhJd"), ("Qd3h2d", "Qd / 3h / -"),
        ("6d2c3s", "- / 6d2c / -"), ("3d7c4d", "- / 3d / 7c"),
        ("Jc8h7h", "- / - / Jc8h"), ("Tc3c7d", "- / - / Tc3c"),
        ("4s8d7s", "4s / - / 8d"), ("4h5h9h", "4h / 9h / -"),
    ]  # fmt: skip
    cards, moves = zip(*turns, strict=True)
    hand = open_face("".join(cards), moves, stake=5)
    report = reviewed(hand, player="Bo")
    (mistake,) = [one for one in report.mistakes if one.played == "4h / 9h / -"]
    # The full house in the middle fouls: 6 and their 6 are lost. Else queens on top win 6 in all,
    # and Fantasyland is worth 9.6.
    assert mistake.cost == pytest.approx(5 * (12 + 6 + 9.6))
    assert (report.decisions, report.net) == (5, -60)


def test_a_fantasyland_setting_answers_for_the_repeat():
    greedy = ofc.solve_fantasyland(FANTASYLAND, repeat_value=0)
    hand = ofc.Hand(deck=pf.Deck.stacked(FANTASYLAND), fantasyland=[14, 0])
    while hand.player:
        hand.apply(ofc.quick_action(hand.view(1)))
    best = ofc.advise(hand.view(0))[0]
    right, wrong = played(hand.copy(), str(best.action)), played(hand, str(greedy.action))
    (mistake,) = reviewed(wrong).mistakes
    assert not greedy.repeats and best.fantasyland
    assert mistake.cost == pytest.approx(right.payoffs()[0] - wrong.payoffs()[0] + 9.6)
    assert reviewed(right).mistakes == ()
    assert reviewed(wrong, seat=1).hidden_decisions == 1


@pytest.mark.lengthy
def test_the_adviser_makes_no_mistake():
    hand = ofc.Hand(deck=pf.Deck(4))
    while hand.player is not None:
        view = hand.view(hand.player)
        hand.apply(ofc.auto_action(view, 99) if hand.player else ofc.quick_action(view))
    report = reviewed(hand, player="Bo")
    assert (report.decisions, report.mistakes) == (5, ())


def test_hidden_cards_change_no_mistake():
    def hands(dealer, other, rest):
        yield stud("9s9d7c4h2cKh" + dealer, "fold")
        actions = f"all-in, call, call, discard Ah, discard {other[:2]}, discard 3d"
        yield poker(["AhKh7c", other, "3d4d5d"], "9h8h2h" + rest, actions)

    first = reviewed(*hands("KsKdKc3s", "QhJhTh", "2c2d"))
    assert first.mistakes == reviewed(*hands("3s5s8dJd", "2s6cJd", "AsAd")).mistakes
    assert first.mistake_count == 2


@pytest.mark.lengthy
def test_cards_to_come_and_the_discards_of_others_change_no_ofc_mistake():
    def opening_mistake(to_come):
        hand = open_face("AsAdAc2h2d" + to_come, ["AsAdAc / 2h / 2d"])
        return [one for one in reviewed(hand).mistakes if "to open" in one.situation]

    (mistake,) = opening_mistake("KsKdQh7c3c")
    assert opening_mistake("Ah2c2s9d8d") == [mistake]
    assert mistake.cost > 5 * mistake.error > 0
