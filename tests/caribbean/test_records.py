"""Events, views and results: what they say, and what release 0.1 pickled of them."""

import io
import pickle
from dataclasses import replace
from pathlib import Path

import pytest

import poker_fast as pf
from poker_fast import caribbean, histories
from poker_fast.caribbean import Hand, Round, Strategy
from tests.caribbean.cases import ODD, SIDE_BETS

STORED = Path(__file__).parents[1] / "stored" / "2"


@pytest.fixture(scope="module")
def old():
    return pickle.loads((STORED / "caribbean_studies.pickle").read_bytes())


def test_pickled_charts_advice_and_reports_are_todays(old):
    report = caribbean.analyze(old["rules"])
    assert old["report"] == report and old["report"].lines[0].name == "win, royal flush"
    assert old["combined"] == report.combined()
    assert old["chart"] == caribbean.chart()
    assert old["advice"] == caribbean.advise("As Kd 8c 3c 2d", "Qh")
    assert old["shared_edge"] == caribbean.shared_edge(2, target_error=0.01, seed=1)
    today = caribbean.long_run(old["rules"].progressive)
    assert old["long_run"].house_edge == pytest.approx(today.house_edge)


def test_the_pickled_history_of_a_round_of_one_is_todays(old):
    assert old["lone_history"] == old["lone_round"].history
    assert {type(event) for event in old["lone_history"]} == {caribbean.Event}


def test_pickled_events_keep_their_words():
    snapshots = pickle.loads((STORED / "caribbean_records.pickle").read_bytes())
    words = {event.describe()[:10] for snapshot in snapshots for event in snapshot["history"]}
    assert {"The player", "The dealer", "Seat 1 ant"} <= words


def test_an_event_says_whether_it_is_the_dealers():
    for hand in Hand(), Round(antes=[1]), Round(antes=[1, 2, 3]):
        while hand.player is not None:
            hand.apply("bet")
        house = hand.seat_count - 1
        assert all(event.dealer == (event.seat == house) for event in hand.history)
        first = "The player antes 1" if house == 1 else "Seat 0 antes 1"
        assert hand.history[0].describe() == first


def test_a_players_part_of_a_round_is_the_view_of_a_hand():
    cards = pf.Deck(5).deal(15)
    deal = Round(ODD, [3, 7], pf.Deck(5), progressive=[False, True], five_plus_one=[0, 5])
    hand = Hand(ODD, 7, pf.Deck.stacked(cards[5:]), progressive=True, five_plus_one=5)
    assert deal.view(1).alone(1) == hand.view(0) == hand.round_view(0).alone(0)
    assert deal.view(0).alone(1) == deal.view(None).alone(1) == replace(hand.view(0), cards=())
    deal.apply("fold"), deal.apply("bet"), hand.apply("bet")
    assert deal.view(None).alone(1) == hand.view(0)
    for seat in -1, 2:
        with pytest.raises(pf.PokerError, match="seat"):
            deal.view(0).alone(seat)


def test_a_strategy_is_asked_with_whole_views_that_it_may_keep():
    asked = []
    Strategy(lambda view: bool(len(asked) < 2 and asked.append(view)), ODD, 7, suits=False)
    assert asked[0] != asked[1]
    for view in asked:
        deck = pf.Deck.stacked([*view.cards, view.upcard])
        assert view == Hand(ODD, 7, deck).view(0) == pickle.loads(pickle.dumps(view))


def test_an_unfinished_hand_names_the_seat_that_must_act():
    deal = Round(antes=[1, 2])
    deal.apply("bet")
    with pytest.raises(pf.IllegalActionError, match="seat 1 must bet or fold") as refusal:
        deal.settlements()
    assert refusal.value.player == 1


def test_an_explanation_writes_chips_as_money_and_leaves_odds_and_names_alone():
    hand = Hand(ODD, 10, pf.Deck.stacked("9s 9h 9c 4s 4h Ad Kc 8d 3d 2d"), **SIDE_BETS)
    hand.apply("bet")
    plain = hand.explain(["Ann +5", "Bo"])
    text = hand.explain(["Ann +5", "Bo"], money="<{}>".format)
    assert "14 to 1 for full house, capped at <61>" in text
    assert "Ann +5's net: +<" in text and "(ante +<10>, bet +<61>, progressive " in text
    assert text.replace("<", "").replace(">", "") == plain


def test_a_history_words_a_wrong_bet_in_its_own_money():
    hand = Hand(ante=125, deck=pf.Deck(1))
    hand.apply("bet")
    text = histories.dumps(hand, dealer=True, decimals=2).replace("cbr 2.50", "cbr 2.75")
    (replayed,) = histories.replay(io.StringIO(text))
    assert "the bet is twice the ante: 2.50, not 2.75" in str(replayed.error)
