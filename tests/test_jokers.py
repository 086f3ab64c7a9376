"""The larger deck, and that its jokers stay inside OFC."""

import copy
import pickle
from collections import Counter

import numpy as np
import pytest

import poker_fast as pf
from poker_fast import caribbean, fair, ofc, pineapple

X1, X2 = pf.Deck.stacked("X1 x2").deal(2)


def test_a_joker_is_a_card_with_a_name():
    assert (X1, X2) == (52, 53) and isinstance(X1, pf.Card)
    assert pf.format_cards([X2, "As", " x1 "]) == "X2 As X1"
    assert pickle.loads(pickle.dumps(X2)) is copy.deepcopy(X2) is X2
    assert ofc.Board.parse("x1,10h / X2 /") == ofc.Board([52, "Th"], [X2])


@pytest.mark.parametrize("seed", [None, 7])
@pytest.mark.parametrize("jokers", [1, 2])
def test_the_larger_deck_has_each_card_once(seed, jokers):
    deck = pf.Deck(seed, jokers=jokers)
    first = deck.deal(3)
    twins = deck.copy(), pickle.loads(pickle.dumps(deck))
    rest = deck.deal(49 + jokers)
    assert sorted(first + rest) == list(range(52 + jokers))
    assert all(twin.deal(len(twin)) == rest for twin in twins)


@pytest.mark.parametrize("seeded", [True, False])
def test_a_joker_is_as_likely_in_any_place(seeded):
    places = Counter()
    for seed in range(5400):
        order = pf.Deck(seed if seeded else None, jokers=2).deal(54)
        places.update([(52, order.index(X1)), (53, order.index(X2))])
    assert len(places) == 108
    assert sum((count - 100) ** 2 / 100 for count in places.values()) < 220  # p is 5e-10


def test_stacking():
    assert [len(pf.Deck.stacked(top)) for top in ("As", "As X1", "X2")] == [52, 53, 54]
    rest = [card for card in pf.Deck(3, jokers=2).deal(54) if card not in (51, 53)]
    assert pf.Deck.stacked([53, "As"], 3, jokers=2).deal(54) == (53, 51, *rest)


def test_a_fair_shuffle_keeps_its_52_cards_in_their_order():
    shuffle = fair.Shuffle("ab" * 32)
    order = shuffle.deck(jokers=2).deal(54)
    assert order == shuffle.reveal().verify(jokers=2) and order[52:] != (52, 53)
    assert tuple(card for card in order if card < 52) == shuffle.deck().deal(52)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: pf.Deck(jokers=3), "jokers"),
        (lambda: pf.Deck(1, jokers=-1), "jokers"),
        (lambda: pf.Deck.stacked("X2", jokers=1), "X2"),
        (lambda: pf.Deck.stacked("X1 X1"), "X1 is given twice"),
        (lambda: pf.Deck.stacked([52]), "52 is not a card"),
        (lambda: pf.Deck.stacked("X3"), "X3"),
        (lambda: fair.Shuffle().deck(jokers=3), "jokers"),
        (lambda: ofc.Hand(ofc.Rules(jokers=2), deck=pf.Deck(1)), "jokers=2, not 0"),
    ],
)
def test_a_wrong_deck_is_refused(call, words):
    with pytest.raises(pf.CardError, match=words):
        call()


def seated_table():
    table = pineapple.Table(pineapple.Rules())
    for name in "Ann", "Bo":
        table.join(name, 100)
    return table


@pytest.mark.parametrize(
    "call",
    [
        lambda: pf.Card("X1"),
        lambda: pf.Card(X1),
        lambda: pf.parse_cards("As x1"),
        lambda: pf.parse_many(["As X1"]),
        lambda: pf.evaluate("As X1"),
        lambda: pf.evaluate([51, X1]),
        lambda: pf.best_five([51, X1]),
        lambda: pf.deal_many(1, 5, dead=[X1]),
        lambda: pf.equity(["As X1", "Kc Kd"]),
        lambda: pf.equity(["As Ad", "Kc Kd"], board="X1 2c 3c"),
        lambda: caribbean.advise("As Ks 2c 3d X1", "4h"),
        lambda: caribbean.Hand(deck=pf.Deck(1, jokers=1)),
        lambda: caribbean.Round(caribbean.Rules(), [1, 1], pf.Deck(1, jokers=2)),
        lambda: pineapple.Hand(pineapple.Rules(), [9, 9], pf.Deck.stacked("X1")),
        lambda: seated_table().deal(pf.Deck(jokers=2)),
        lambda: seated_table().draw_for_button(pf.Deck(jokers=2)),
    ],
)
def test_everything_else_refuses_a_joker_by_name(call):
    with pytest.raises(pf.PokerError, match=r"X1 is a joker|no joker X1"):
        call()


def test_arrays_and_masks_have_no_place_for_one():
    with pytest.raises(pf.CardError, match="52 is not a card"):
        pf.evaluate_many(np.array([[0, 1, 2, 3, X1]]))
    with pytest.raises(pf.CardError, match="not cards"):
        pf.evaluate_masks(np.array([1 | 1 << 15], np.uint64))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("JK", "X1"),
        ("As Joker", "As X1"),
        ("JsjkKdJOKER10h", "Js X1 Kd X2 Th"),
        ("Jk, x1", "X2 X1"),
        (["joker", "As", " JK "], "X1 As X2"),
        (["JK", X1], "X2 X1"),
    ],
)
def test_a_joker_may_be_typed_as_jk_or_joker(typed, meant):
    assert (
        pf.format_cards(typed)
        == pf.format_cards(iter(typed) if typed == [*typed] else typed)
        == meant
    )


def test_a_third_joker_is_refused_and_so_is_one_outside_ofc():
    with pytest.raises(pf.CardError, match="'Joker' is a joker too many"):
        ofc.Board.parse("JK / X1 / Joker")
    with pytest.raises(pf.CardError, match="only OFC deals"):
        pf.evaluate("Joker As")
    with pytest.raises(pf.CardError, match="'JK'"):
        pf.evaluate("JK As")


def test_each_jk_of_a_deal_is_another_joker():
    assert str(ofc.Board.parse("JK / / JK")) == "X1 / - / X2"
    assert str(ofc.Board.parse("X1 / /").after("/ JK /")) == "X1 / X2 / -"
    wild, other = ofc.Rules(jokers=2), ofc.Board.parse("JK / 2c2d / 3c3d")
    view = ofc.View(boards=["//", other], rules=wild, cards="JK As Ks Qs Js")
    assert view.cards[0] == X2 and "/ / Joker As Ks Qs Js" in view.legal_actions()
    assert not view.must_foul("/ / JK As Ks Qs Js")


def test_jk_in_an_action_is_the_joker_in_hand():
    hand = ofc.Hand(ofc.Rules(jokers=2), deck=pf.Deck.stacked("X2 As Ks Qs Js"))
    hand.apply("JK / As Ks / Qs Js")
    assert hand.boards[0].top == (X2,)


@pytest.mark.parametrize(
    "command",
    [
        ("score", "Joker: {}Qs2d / 9c9d3h3s4s / AcKcJc7c5c", "{}As2c / KhKd9h4d3d / 8c8d8h5h6d"),
        ("solve", "--opponent", "{}As2c / KhKd9h4d3d / 8c8d8h5h6d", "{}Qs2d9c9d3h3s4sAcKcJc7c5c"),
        ("advise", "--board", "Qs / 9c9d / Ac{}", "--dead", "{}", "Qh4c7d", "--seed", "1"),
    ],
    ids=lambda command: command[0],
)
def test_a_command_tells_two_jks_apart(cli, command):
    line = "\n".join(command)
    typed, meant = (
        cli("ofc", *line.format(*jokers).split("\n"), "--jokers", 2)
        for jokers in (("jk", "Joker"), ("X1", "X2"))
    )
    assert typed == meant and typed.status == 0
