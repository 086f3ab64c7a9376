"""The shape that all games share: what the random playouts cannot check."""

import dataclasses
import pickle
import random
from itertools import islice

import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple
from poker_fast.simulation._players import call_down


def test_a_subclass_that_knows_only_the_abstract_members_works():
    class Coin(pf.BaseHand):
        game, player, history = "coin", None, ()

        def __init__(self):
            self.rules, self.result, self.seat_count, self.played = "heads", None, 1, []

        def apply(self, action):
            self.played.append(action)

        def _actions(self):
            return self.played

        def _setup(self):
            return {}

        @classmethod
        def _from_setup(cls, setup):
            return cls()

        legal_actions = view = payoffs = explain = copy = None

    coin = Coin()
    coin.apply("toss")
    assert Coin.from_json(coin.to_json()).played == ["toss"]


@pytest.mark.parametrize("game", [caribbean, ofc])
def test_a_pickle_finds_an_event_beside_the_hand(game):
    event = game.Hand().history[0]
    saved = pickle.dumps(event, protocol=0).replace(b".events\n", b".hand\n")
    assert b".hand\nEvent" in saved and pickle.loads(saved) == event


def test_a_typed_position_equals_a_dealt_one_and_has_no_history():
    hand = ofc.Hand(deck=pf.Deck.stacked("Qs 9c 9d Ac Kc 2c 3c 4c 5c 6c"))
    hand.apply("Qs / 9c9d / AcKc")
    dealt = hand.view(1)
    typed = ofc.View(boards=["Qs / 9c9d / AcKc", "//"], seat=1, cards="2c 3c 4c 5c 6c")
    assert typed == dealt == dataclasses.replace(dealt) and hash(typed) == hash(dealt)
    assert (len(dealt.history), typed.history, typed.to_dict()["history"]) == (3, (), [])
    assert typed.default_action() == dealt.default_action()
    fields_only = object.__new__(ofc.View)  # as an older pickle builds it
    past = ("turns", "played", "own_deals")
    fields_only.__setstate__({name: vars(dealt)[name] for name in vars(dealt) if name not in past})
    assert (fields_only, fields_only.history) == (dealt, ())


def test_a_spectator_of_ofc_has_no_cards_and_no_move():
    hand = ofc.Hand()
    while hand.player is not None:
        view = hand.view(None)
        assert dataclasses.replace(view) == view
        hand.apply(hand.legal_actions()[0])
    for ask in ofc.quick_action, ofc.advise, ofc.View.must_foul:
        with pytest.raises(pf.PokerError, match="spectator"):
            ask(hand.view(None))
    with pytest.raises(pf.CardError, match="spectator"):
        ofc.View(boards=["//", "//"], seat=None, cards="2c 3c 4c 5c 6c")


def test_ofc_actions_are_indexed_in_the_order_of_iteration():
    hand = ofc.Hand(fantasyland=[0, 14], deck=pf.Deck(3))
    while hand.player == 0:
        legal = hand.legal_actions()
        assert [str(legal[at]) for at in range(len(legal))] == list(map(str, legal))
        hand.apply(legal[len(legal) // 2])
    legal = hand.legal_actions()
    assert [legal[at] for at in range(0, 20_000, 997)] == list(islice(legal, 0, 20_000, 997))
    held = hand.view(1).cards
    assert legal[-1] == legal[1_009_007] == ofc.Action(held[11:], held[6:11], held[1:6])


def test_an_ofc_refusal_names_no_card_in_hand():
    hand = ofc.Hand(deck=pf.Deck.stacked("Qs 9c 9d Ac Kc"))
    for action in "Qs / /", "Qs / 9c9d / AcKd", "2c / 2d2h / 2s3c":
        with pytest.raises(pf.IllegalActionError) as caught:
            hand.apply(action)
        assert not [card for card in hand.view(0).cards if str(card) in str(caught.value)]


def test_the_ofc_default_fouls_for_certain_only_if_every_placing_does():
    avoided = forced = 0
    for seed in range(60):
        rng, hand = random.Random(seed), ofc.Hand(players=3, deck=pf.Deck(seed))
        while hand.player is not None:
            view, legal = hand.view(hand.player), hand.legal_actions()
            if len(view.board.cards) == 11:  # the last turn, where a finished board is the judge
                fouls = [view.board.after(action).fouled for action in legal]
                assert view.board.after(view.default_action()).fouled == all(fouls)
                avoided += any(fouls) and not all(fouls)
                forced += all(fouls)
            elif view.board.cards:
                assert view.must_foul(view.default_action()) == view.must_foul()
            hand.apply(rng.choice(legal))
    assert avoided > 10 and forced > 10


def test_the_default_in_fantasyland_is_the_solvers():
    deck = pf.Deck.stacked("As Ks Qs Js Ts 9h 9d 9c 9s 2c 8h 8d 8c 3d")
    hand = ofc.Hand(fantasyland=[14, 14], deck=deck)
    hand.apply(hand.view(0).default_action())
    assert ofc.royalties(hand.boards[0]) == 25 + 20 + 16  # a royal, quads in the middle, and 888


@pytest.mark.parametrize("discard", ["preflop", "flop", "turn"])
def test_the_pineapple_default_checks_folds_and_discards_by_the_policy(discard):
    rules = pineapple.Rules(discard=discard, open_fold=True)
    hand = pineapple.Hand.from_cards(rules, [50, 50], ["As Ah 2c", "7d Kd Kc"], "Qh 9s 4h")
    assert str(hand.view(1).default_action()) == "fold"
    hand.apply("call")
    while hand.player is not None:
        view = hand.view(hand.player)
        assert view.default_action() == call_down(view)
        hand.apply(view.default_action())
    assert [pf.format_cards(hole) for hole in hand.holes] == ["As Ah", "Kd Kc"]


def test_caribbean_stud_as_a_spectator_is_told_it():
    rules = caribbean.Rules(progressive=caribbean.Progressive())
    deck = pf.Deck.stacked("2c 4d 6h 8s Tc As Ah 3d 5d 7c")
    hand = caribbean.Hand(rules, 10, deck, progressive=True)
    hand.apply(hand.view(0).default_action())
    assert [event.describe(["Ann", "Sam"]) for event in hand.view(None).history] == [
        "Ann antes 10",
        "Ann stakes 1 on the progressive",
        "Ann is dealt in",
        "Sam is dealt As, and 4 cards face down",
        "Ann folds",
        "Sam shows As Ah 3d 5d 7c",
        "Ann loses 11",
    ]
    assert hand.history[3].describe() == "The dealer is dealt As Ah 3d 5d 7c"
    assert "Ann folds, and loses the ante." in hand.explain(["Ann", "Sam"])
    assert hand.view(None).to_dict()["result"]["wagers"]["progressive"] == -1


def test_ofc_as_a_seat_is_told_it():
    hand = ofc.Hand(players=3, fantasyland=[0, 14, 14], deck=pf.Deck.stacked("Qs 9c 9d Ac Kc"))
    hand.apply("Qs / 9c9d / AcKc")
    while hand.player != 2:
        hand.apply(hand.legal_actions()[0])
    words = [event.describe() for event in hand.view(0).history]
    assert words[1:4] == [
        "Seat 2 is dealt cards face down",
        "Seat 0 is dealt Qs 9c 9d Ac Kc",
        "Seat 0 places Qs top, 9c 9d middle, Ac Kc bottom",
    ]
    assert words[-2].endswith(f"; discards {hand.view(0).discards[-1]}")
    assert words[-1] == "Seat 1 sets a board face down"
    hand.apply(hand.legal_actions()[0])
    rows = hand.view(0).history[-2].to_dict()["rows"]
    assert ofc.Board(**rows) == hand.boards[1]


@pytest.mark.parametrize(
    "event",
    [
        caribbean.Event(kind="show", seat=1),
        pineapple.Event(kind="fold", seat=1, street=0),
        ofc.Event(kind="deal", seat=1, cards=()),
    ],
)
def test_an_event_checks_and_escapes_its_names(event):
    assert event.describe(["Ann", "B\no"]).startswith("B\\no ")
    with pytest.raises(pf.PokerError, match="seat 1"):
        event.describe(["Ann"])
    with pytest.raises(TypeError, match="names"):
        event.describe("Ann")
