import dataclasses
import itertools
import json
import pickle
import random
from math import comb

import pytest

import poker_fast as pf
from poker_fast import ofc
from tests.ofc import model
from tests.ofc.test_scoring import FOULED, STRONG, WEAK

PROGRESSIVE = ofc.Rules(progressive=True)


def opening():
    return ofc.Hand(players=3, deck=pf.Deck.stacked("Qs9c9dAcKc 2c2d2h2s3c 4c4d4h4s5c 6c6d6h"))


def test_a_hand_from_deal_to_payoff():
    deck, actions = model.script(STRONG, WEAK, FOULED)
    hand = ofc.Hand(players=3, stake=5, deck=pf.Deck.stacked(deck))
    for turn, action in enumerate(actions):
        assert hand.player == turn % 3 and hand.result is None
        with pytest.raises(pf.IllegalActionError, match="not over"):
            hand.payoffs()
        hand.apply(action)
    assert hand.player is None and not hand.legal_actions()
    assert hand.payoffs() == (190, -65, -125)
    assert "Seat 2: fouled" in hand.explain()
    assert [card for event in hand.history if event.kind == "deal" for card in event.cards] == deck
    with pytest.raises(pf.IllegalActionError, match="over"):
        hand.apply("/ /")


def test_the_deck_is_left_alone():
    deck = pf.Deck(seed=1)
    assert ofc.Hand(deck=deck).view(0).cards == deck.deal(5)


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ("Qs / 9c9d / Ac", "place 5"),
        ("Qs / 9c9d / AcKd", "cannot place Kd"),
        ("Qs9c9dAc / / Kc", "top row"),
        ("Qs / Qs9d / AcKc", "twice"),
        ("Qs9c9dAcKc", "three rows"),
        ("fold", "three rows"),
        ("Qx / 9c9d / AcKc", "not a card"),
    ],
)
def test_an_illegal_action_changes_nothing(action, words):
    hand = opening()
    before = hand.to_json()
    assert action not in hand.legal_actions()
    with pytest.raises(pf.IllegalActionError, match=words):
        hand.apply(action)
    assert hand.to_json() == before


def test_two_of_three_are_placed_where_there_is_room():
    hand = opening()
    for action in "Qs9c9d / / AcKc", "/ 2c2d2h2s3c /", "/ / 4c4d4h4s5c":
        hand.apply(action)
    for action, words in ("6c / 6d /", "top row is full"), ("/ 6c6d6h /", "place 2"):
        with pytest.raises(pf.IllegalActionError, match=words):
            hand.apply(action)
    hand.apply("/ 6c / 6h")
    assert hand.view(0).discards == hand.history[-2].cards == pf.parse_cards("6d")


def test_legal_actions_are_every_assignment_that_fits():
    hand, rng = ofc.Hand(deck=pf.Deck(seed=2)), random.Random(2)
    assert len(hand.legal_actions()) == 232
    while hand.player is not None:
        view, legal, expected = hand.view(hand.player), hand.legal_actions(), set()
        for places in itertools.product(range(4), repeat=len(view.cards)):
            rows = [
                [c for c, at in zip(view.cards, places, strict=True) if at == row]
                for row in range(4)
            ]
            fits = all(len(row) <= room for row, room in zip(rows, view.board.room, strict=False))
            fits &= len(rows[3]) == (len(view.cards) == 3)
            assert (" / ".join(map(pf.format_cards, rows[:3])) in legal) == fits
            if fits:
                expected.add(ofc.Action(*rows[:3]))
        assert set(legal) == set(view.legal_actions()) == expected and len(legal) == len(expected)
        assert not hand.view(1 - hand.player).legal_actions() and 5 not in legal
        hand.apply(rng.choice(list(legal)))
    assert "/ /" not in hand.legal_actions()


def test_fantasyland_is_set_last_and_hidden():
    deck, actions = model.script(STRONG, WEAK, FOULED, fantasyland=[16, 0, 14])
    hand = ofc.Hand(PROGRESSIVE, deck=pf.Deck.stacked(deck), fantasyland=[16, 0, 14])
    assert list(hand.view(0).cards) == deck[:16] and list(hand.view(2).cards) == deck[21:35]
    assert not hand.view(0).legal_actions()
    for seat, action in zip([1, 1, 1, 1, 1, 0, 2], actions, strict=True):
        assert hand.player == seat and action in hand.legal_actions()
        assert hand.view(1).boards[0] == hand.view(2).boards[0] == ofc.Board()
        if seat == 2:
            assert len(hand.legal_actions()) == comb(14, 5) * comb(9, 5) * comb(4, 3)
            assert hand.view(0).board == ofc.Board.parse(STRONG)
        hand.apply(action)
    assert hand.view(1).boards == hand.boards
    assert len(hand.view(0).discards) == 3
    assert hand.payoffs() == (38, -13, -25)
    assert hand.result.fantasyland == (0, 0, 0)  # queens earn an entry, not a repeat


@pytest.mark.parametrize(
    "fantasyland",
    [(0, 0), (0, 0, 0), (14, 0), (0, 15, 0), (17, 0, 16), (14, 14), (17, 17, 17)],
    ids=str,
)
def test_views_hide_what_they_should_and_hands_restore(fantasyland):
    rng, seats = random.Random(str(fantasyland)), range(len(fantasyland))
    stacks, repeats = [9 + seat for seat in seats], [dealt and 2 for dealt in fantasyland]
    hand = ofc.Hand(
        PROGRESSIVE,
        None,
        2,
        pf.Deck(seed=sum(fantasyland)),
        stacks=stacks,
        fantasyland=fantasyland,
        repeats=repeats,
    )
    while True:
        for seat in seats:
            view, known = hand.view(seat), set()
            for event in hand.history:
                if event.seat == seat:
                    known.update(event.cards)
                elif event.action and (hand.player is None or not fantasyland[event.seat]):
                    known.update(event.action.cards)
            assert sorted(view.seen) == sorted(known)
            assert dataclasses.replace(view) == view == pickle.loads(pickle.dumps(view))
        twins = [hand.copy(), pickle.loads(pickle.dumps(hand)), ofc.Hand.from_json(hand.to_json())]
        ends = {(model.play_out(twin).to_json(), twin.payoffs()) for twin in twins}
        assert len(ends) == 1 and sum(twins[0].payoffs()) == 0
        if hand.player is None:
            break
        hand.apply(rng.choice(list(itertools.islice(hand.legal_actions(), 300))))


def test_a_view_knows_a_certain_foul():
    position = {"boards": ["KcKd2s / 3c5d9hAh / 7c7d7h8s", "/ / AcAd2c3d4h"]}
    assert not ofc.View(**position).must_foul()
    assert ofc.View(**position, discards="As").must_foul()
    assert ofc.View(**position, cards="9c 9d 2h").must_foul()
    view = ofc.View(**position, cards="As 9d 2h")
    assert not view.must_foul()
    assert [view.must_foul(action) for action in ("/ As / 2h", "/ 2h / As")] == [False, True]
    with pytest.raises(pf.IllegalActionError):
        view.must_foul("As / 2h /")
    assert not ofc.View(boards=["//", "//"], cards=range(14), fantasyland=[14, 0]).must_foul()


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ({"boards": ["//"]}, "2 or 3 boards"),
        ({"seat": 2}, "seat"),
        ({"cards": "2c3c"}, "is dealt 3, not 2"),
        ({"cards": "2c3cQs"}, "Qs is given twice"),
        ({"player": 0}, "is dealt 3, not 0"),
        ({"discards": "2c"}, "has discarded 0"),
        ({"boards": ["Qs / /", "//"]}, "between turns"),
        ({"fantasyland": [14, 0]}, "in Fantasyland"),
        ({"boards": [STRONG, "//"], "player": 0}, "finished"),
        ({"dead": range(20)}, "too few"),
    ],
)
def test_a_typed_position_is_checked(position, words):
    with pytest.raises(pf.PokerError, match=words):
        ofc.View(**{"boards": ["Qs / 9c9d / AcKc", "//"], **position})


def short_deck():
    deck = pf.Deck(seed=1)
    deck.deal(19)
    return deck


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"players": 1}, pf.RulesError, "players"),
        ({"players": 4}, pf.RulesError, "players"),
        ({"stake": 0}, pf.RulesError, "stake"),
        ({"stake": 0.5}, TypeError, "stake"),
        ({"stacks": [10, 0]}, pf.RulesError, "stacks"),
        ({"stacks": itertools.repeat(5)}, pf.RulesError, "too many"),
        ({"fantasyland": range(10**20)}, pf.RulesError, "too many"),
        ({"players": 3, "stacks": [5, 5]}, pf.RulesError, "each of 3"),
        ({"fantasyland": [13, 0]}, pf.RulesError, "not 13"),
        ({"fantasyland": [15, 0]}, pf.RulesError, "progressive"),
        ({"fantasyland": [True, False]}, TypeError, "True"),
        (
            {"fantasyland": [14, 0], "rules": ofc.Rules(fantasyland=False)},
            pf.RulesError,
            "no Fantasyland",
        ),
        ({"repeats": [1, 0]}, pf.RulesError, "not in Fantasyland"),
        (
            {"fantasyland": [14, 0], "repeats": [2, 0], "rules": ofc.Rules(repeat="classic")},
            pf.RulesError,
            "classic",
        ),
        ({"deck": short_deck()}, pf.CardError, "needs 34"),
        ({"deck": "AsKs"}, TypeError, "Deck"),
    ],
)
def test_bad_hands(arguments, error, words):
    with pytest.raises(error, match=words):
        ofc.Hand(**arguments)


def test_the_first_saved_format_still_loads():
    deck, actions = model.script(STRONG, WEAK)
    setup = {"rules": {"royalties": "russian"}, "stake": 2, "stacks": [30, 50]}
    setup |= {"fantasyland": [0, 0], "repeats": [0, 0], "cards": pf.format_cards(deck)}
    saved = {"format": "poker_fast.hand", "version": 1, "game": "ofc", "setup": setup}
    saved["actions"] = list(map(str, actions))
    assert ofc.Hand.from_json(json.dumps(saved)).payoffs() == (30, -30)
    for name, junk in itertools.product(setup, ["As", -1, [[]], {"a": 1}]):
        with pytest.raises(pf.FileFormatError):
            ofc.Hand.from_json(json.dumps({**saved, "setup": {**setup, name: junk}}))
