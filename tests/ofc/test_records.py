"""OFC's answers as records, their stored forms, and what other layers ask of a hand."""

import pickle
from dataclasses import replace
from pathlib import Path

import pytest

import poker_fast as pf
from poker_fast import ofc
from tests.ofc import model

STORED = Path(__file__).parents[1] / "stored" / "2" / "ofc_answers.pickle"
ANN, BOB = "QsQh2d / 9c9d9h3s4s / AcKcJc7c5c", "2c3c4d / 8s8h5d6d7d / TsThTd2h2s"


def test_the_answers_that_the_release_pickled_are_those_of_today():
    old = pickle.loads(STORED.read_bytes())
    assert old["settings"] == ofc.best_settings(old["cards"], repeat_value=0, count=3)
    assert old["view"].history == () and old["moves"] == ofc.advise(old["view"])
    judged = {name: array.tolist() for name, array in vars(old["judged"]).items()}
    assert judged == {"fouled": [False], "royalties": [13], "fantasyland": [14]}
    rules = ofc.Rules(jokers=2, rake=ofc.Rake(5))
    sheet = ofc.score_sheet([ANN.replace("Qh", "X1"), BOB], rules, stake=50)
    assert (old["sheet"], old["sheet"].rules, str(old["sheet"])) == (sheet, rules, str(sheet))
    assert old["sheet"].boards[0].rules == rules


def test_a_sheet_pickled_without_rules_has_the_default_ones():
    sheet, old = ofc.score_sheet([ANN, BOB]), object.__new__(ofc.ScoreSheet)
    old.__setstate__({k: v for k, v in vars(sheet).items() if k not in ("rules", "raked")})
    assert (old, old.rules, str(old)) == (sheet, ofc.Rules(), str(sheet))


def test_a_view_pickled_without_its_turns_keeps_its_history():
    hand = ofc.Hand(deck=pf.Deck(1))
    for _ in range(3):
        hand.apply(hand.legal_actions()[0])
    view, old = hand.view(0), object.__new__(ofc.View)
    state = dict(vars(view))
    del state["turns"]
    past = state.pop("played"), list(state.pop("own_deals"))
    old.__setstate__({**state, "_past": past})
    assert len(old.history) == 7 and (old, old.history) == (view, view.history)


def test_a_changed_view_is_a_typed_position_with_no_history():
    view = ofc.Hand(deck=pf.Deck(1)).view(0)
    assert view.history and replace(view, stake=2).history == ()


def test_an_explanation_writes_chips_as_money_and_points_as_they_are():
    rules = ofc.Rules(rake=ofc.Rake(10))
    deck = pf.Deck.stacked("QsQh2d9c9d9h3s4sAcKcJc7c5c6s 2c3c4d8s8h5d6d7dTsThTd2h2s6h")
    hand = ofc.Hand(rules, stake=250, deck=deck, stacks=[1500, 9000], fantasyland=[14, 14])
    hand.apply(ANN)
    hand.apply(BOB)
    text = hand.explain(["Ann", "Bob"], money=lambda chips: f"${chips / 100:.2f}")
    assert [" ".join(line.split()) for line in text.splitlines()[-6:]] == [
        "Ann v Bob +1 +1 -1 0 +7 +8 +$15.00",
        "Ann v Bob: table stakes cut $20.00 chips to $15.00",
        "",
        "At $2.50 a point points rake chips",
        "Ann +8 $1.50 +$13.50",
        "Bob -8 $0.00 -$15.00",
    ]


def test_a_refusal_carries_its_seat():
    hand = ofc.Hand(deck=pf.Deck(1))
    with pytest.raises(pf.IllegalActionError) as early:
        hand.score_sheet()
    assert early.value.worded(["Ann", "Bob"].__getitem__) == "the hand is not over: Ann is to act"
    with pytest.raises(pf.IllegalActionError, match="seat 1 holds no cards") as empty:
        hand.view(1).must_foul("As / Ks / -")
    assert empty.value.seat == 1
    with pytest.raises(pf.IllegalActionError, match="a spectator holds no cards"):
        hand.view(None).must_foul("As / Ks / -")


def test_saved_moves_play_again_when_fantasyland_was_set_early():
    hand = ofc.Hand(ofc.Rules(early_fantasyland=True), deck=pf.Deck(2), fantasyland=[0, 14])
    hand.apply(hand.view(1).default_action(), seat=1)
    again = ofc.Hand.from_json(model.play_out(hand).to_json())
    assert (again.history, again.score_sheet()) == (hand.history, hand.result)


def test_a_board_shows_its_rows_by_its_own_rules():
    sheet = ofc.score_sheet([ANN.replace("Qh", "X1"), BOB], ofc.Rules(jokers=1))
    top, middle, bottom = sheet.boards[0].shown_rows()
    assert [row.royalty for row in (top, middle, bottom)] == [7, 2, 4]
    assert [card.rank for card in top.stand_ins.values()] == [pf.Card("Qs").rank]
