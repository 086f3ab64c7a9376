"""The order of a hand, its actions and views, and what it refuses."""

import dataclasses
import itertools
import json
import subprocess
import sys

import numpy as np
import pytest

import poker_fast as pf
from poker_fast.pineapple import Action, FixedLimit, ForcedBets, Hand, NoLimit, Rules, SpreadLimit
from tests.pineapple.play import STRUCTURES, call_down, play

RULES = Rules(small_blind=2, big_blind=4)


def two_seats(script="", stacks=(100, 100), **settings):
    rules = dataclasses.replace(RULES, **settings)
    return play(Hand.from_cards(rules, stacks, ["AhKhAs", "JcTc9d"], "9h8h2c3d4s"), script)


@pytest.mark.parametrize(
    ("timing", "order"),
    [
        ("flop", "bet burn board discard bet burn board bet burn board bet"),
        ("turn", "bet burn board bet discard burn board bet burn board bet"),
        ("preflop", "bet discard burn board bet burn board bet burn board bet"),
        ("showdown", "bet burn board bet burn board bet burn board bet"),
        (None, "bet burn board bet burn board bet burn board bet"),
    ],
)
def test_the_order_of_each_timing(timing, order):
    hand = call_down(Hand(Rules(discard=timing), [50] * 3, pf.Deck(1)))
    kinds = ("bet" if event.kind in ("check", "call") else event.kind for event in hand.history)
    assert " ".join(kind for kind, _ in itertools.groupby(kinds)) == f"blind deal {order} show win"


@pytest.mark.parametrize("timing", ["flop", "turn", "preflop"])
def test_everyone_still_in_discards_in_seat_order_all_in_or_not(timing):
    hand = Hand(Rules(discard=timing), [9, 50, 50, 9], pf.Deck(1))
    call_down(play(hand, "raise 9, call, call, fold"))
    assert [event.seat for event in hand.history if event.kind == "discard"] == [0, 2, 3]


def test_the_deck_deals_each_seat_then_a_burn_before_each_street():
    deck = pf.Deck.stacked("2c3c4c 5c6c7c 8c 9cTcJc Qc Kc Ac 2d")
    history = call_down(Hand(RULES, [50, 50], deck)).history
    dealt = [pf.format_cards(e.cards, "") for e in history if e.kind in ("deal", "burn", "board")]
    assert dealt == ["2c3c4c", "5c6c7c", "8c", "9cTcJc", "Qc", "Kc", "Ac", "2d"]
    assert len(deck) == 52


def test_fourteen_seats_take_fifty_cards():
    history = call_down(Hand(RULES, [50] * 14)).history
    assert len({card for event in history for card in event.cards}) == 50


def test_from_cards_fills_what_is_left_out():
    hand = call_down(Hand.from_cards(RULES, [9, 9], ["AhKhAs", None], "9h8h2c", seed=5))
    assert hand.board[:3] == pf.parse_cards("9h8h2c")
    assert len({card for event in hand.history for card in event.cards}) == 14


def test_a_view_has_what_a_table_must_draw():
    hand = two_seats("raise 10, call, discard Kh, discard Tc, bet 6", (16, 100), ante=0)
    view = hand.view(1)
    assert (view.cards, view.discarded) == (pf.parse_cards("Jc9d"), pf.Card("Tc"))
    assert (view.stacks, view.bets, view.committed) == ((0, 90), (6, 0), (16, 10))
    assert (view.pot, view.button) == (26, 1)
    assert [(pot.amount, pot.eligible) for pot in view.pots] == [(20, (0, 1))]
    assert (view.all_in, view.folded) == ((True, False), (False, False))
    assert list(map(str, view.legal_actions())) == ["fold", "call"]
    assert not hand.view(0).legal_actions()
    assert hand.view(None) == dataclasses.replace(view, seat=None, cards=(), discarded=None)
    assert [event.describe(["Ann", "Bo"]) for event in view.history[-6:]] == [
        *("Ann calls 6", "The dealer burns a card", "Flop: 9h 8h 2c"),
        *("Ann discards a card", "Bo discards a card", "Ann bets 6"),
    ]
    assert play(hand, "call").view(None).shown == (pf.parse_cards("AhAs"), view.cards)


@pytest.mark.parametrize(
    "action",
    ["raise 12", " Bet  12\n", "RAISE TO 12", Action("raise", 12), Action("raise", np.int8(12))],
)
def test_the_ways_to_write_a_raise(action):
    hand = two_seats()
    assert action in hand.legal_actions()
    hand.apply(action)
    assert hand.bets == (4, 12)
    assert type(hand.bets[1]) is int


@pytest.mark.parametrize(
    "action",
    [
        *("", "raise", "raise -8", "raise 8.0", "raise 1e1", "raise ８", "raise 1,2", "raise 8 9"),
        *("raise " + "9" * 5000, "raise 7", "raise 101", "check", "discard Jc", "discard Xx"),
        *("call 2", Action("call", 2), Action("raise"), Action("raise", 10**30), Action("shove")),
        *(Action("raise", 8, pf.Card("Jc")), Action("discard"), Action("discard", card=99)),
        *(Action("raise", 8.0), Action("raise", True), Action([]), None, 8, b"call", ("call",)),
    ],
    ids=lambda action: repr(action)[:40],
)
def test_a_bad_action_raises_and_changes_nothing(action):
    hand = two_seats()
    before = hand.view(1)
    assert action not in hand.legal_actions()
    with pytest.raises((pf.PokerError, TypeError)):
        hand.apply(action)
    assert hand.view(1) == before


def test_a_discard_must_be_of_a_card_held_and_at_its_time():
    hand = two_seats("call, check")
    for action, words in ("check", "must discard"), ("discard Jc", "does not hold Jc"):
        with pytest.raises(pf.IllegalActionError, match=words):
            hand.apply(action)
    assert (hand.to_call, hand.raise_range) == (0, None)
    assert Action.parse("Discard K♥") == Action("discard", card=pf.Card("Kh"))


def test_nothing_is_paid_before_the_end_and_nothing_played_after():
    hand = two_seats()
    for early in hand.payoffs, hand.explain:
        with pytest.raises(pf.IllegalActionError, match="not over"):
            early()
    with pytest.raises(pf.IllegalActionError, match="is over"):
        play(hand, "fold, check")


def test_a_huge_range_of_raises_is_never_listed():
    legal = Hand(RULES, [10**18] * 2).legal_actions()
    assert (len(legal), legal[2], legal[-1].amount) == (2 + 10**18 - 7, ("raise", 8, None), 10**18)
    assert "raise 1,000,000,000,000" in legal
    with pytest.raises(IndexError):
        legal[10**18]


@pytest.mark.parametrize(
    ("build", "error"),
    [
        (lambda: Rules(small_blind=5, big_blind=4), pf.RulesError),
        (lambda: Rules(big_blind=0), pf.RulesError),
        (lambda: Rules(small_blind=0.5), TypeError),
        (lambda: Rules(ante=-1), pf.RulesError),
        (lambda: Rules(discard="river"), pf.RulesError),
        (lambda: Rules(betting=NoLimit), TypeError),
        (lambda: Rules(high_low="no"), TypeError),
        (lambda: Rules(straddles=[2]), pf.RulesError),
        (lambda: Rules(straddles=itertools.count(3)), pf.RulesError),
        (lambda: Rules(1, 2), TypeError),
        (lambda: Rules.from_dict({"blind": 1}), pf.RulesError),
        (lambda: Rules.from_dict({"betting": {"structure": "limit"}}), pf.RulesError),
        (lambda: Rules.from_dict({"betting": {"structure": "fixed-limit"}}), pf.RulesError),
        (lambda: FixedLimit(0), pf.RulesError),
        (lambda: FixedLimit(10, 5), pf.RulesError),
        (lambda: FixedLimit(5, cap=0), pf.RulesError),
        (lambda: SpreadLimit(10, 2), pf.RulesError),
        (lambda: Hand(RULES, [9]), pf.RulesError),
        (lambda: Hand(RULES, [9] * 15), pf.RulesError),
        (lambda: Hand(RULES, itertools.repeat(9)), pf.RulesError),
        (lambda: Hand(RULES, [9, 0]), pf.RulesError),
        (lambda: Hand(RULES, [9, float("nan")]), TypeError),
        (lambda: Hand(RULES, {1: 9, 2: 9}), TypeError),
        (lambda: Hand(None, [9, 9]), TypeError),
        (lambda: Hand(RULES, [9, 9], 7), TypeError),
        (lambda: Hand(RULES, [9, 9], forced=ForcedBets((1, 2, 0))), pf.RulesError),
        (lambda: Hand.from_cards(RULES, [9, 9], ["AhKh", "JcTc9d"]), pf.CardError),
        (lambda: Hand.from_cards(RULES, [9, 9], ["AhKhAs"]), pf.CardError),
        (lambda: Hand.from_cards(RULES, [9, 9], ["AhKhAs", None], "As"), pf.DuplicateCardError),
        (lambda: two_seats().view(2), pf.PokerError),
        (lambda: two_seats().view(-1), pf.PokerError),
    ],
)
def test_bad_rules_and_seats_are_refused(build, error):
    with pytest.raises(error):
        build()


def test_a_short_deck_is_refused():
    deck = pf.Deck()
    deck.deal(39)
    with pytest.raises(pf.CardError, match="needs 14 cards, and the deck has 13"):
        Hand(RULES, [9, 9], deck)


def test_either_blind_gives_the_other():
    assert Rules() == Rules(small_blind=1) == Rules(big_blind=2) == Rules(big_blind=np.int64(2))


@pytest.mark.parametrize("betting", STRUCTURES)
def test_rules_go_to_json_and_back(betting):
    rules = Rules(betting=betting, straddles=[4], discard=None, high_low=True)
    assert {Rules.from_dict(json.loads(json.dumps(rules.to_dict())))} == {rules}


def test_a_damaged_save_is_refused():
    state = json.loads(two_seats("call").to_json())
    for key, junk in itertools.product(state["setup"], ["x", 3, [[]], None]):
        with pytest.raises(pf.FileFormatError):
            Hand.from_json(json.dumps(state | {"setup": state["setup"] | {key: junk}}))


def test_playing_and_recording_a_hand_loads_no_numpy():
    code = (
        "import sys; from poker_fast import histories, pineapple as p\n"
        "hand = p.Hand(p.Rules(), [9, 9]); hand.apply('fold')\n"
        "histories.loads(histories.dumps(hand, dealer=True)); assert 'numpy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
