"""The pictures of a seat's view that the study's pages draw."""

import json
import re

import pytest

pytest.importorskip("starlette")

from poker_fast import Deck, caribbean, ofc, parse_cards, pineapple
from poker_fast.hands import cards_seen
from poker_fast.web.study._scenes import scene_of

HANDS = {
    "pineapple": lambda deck: pineapple.Hand(pineapple.Rules(), [200, 90, 200], deck),
    "holdem": lambda deck: pineapple.Hand(pineapple.Rules(discard=None), [200, 90], deck),
    "ofc": lambda deck: ofc.Hand(deck=deck, fantasyland=[0, 14, 0]),
    "stud": lambda deck: caribbean.Hand(ante=5, deck=deck),
    "round": lambda deck: caribbean.Round(antes=[5, 10], deck=deck),
}
PLAYERS = {
    "pineapple": lambda view: next(a for a in view.legal_actions() if a.kind != "fold"),
    "ofc": ofc.quick_action,
    "caribbean": lambda view: "bet",
}


def cards_in(scene):
    return set(re.findall(r'"([2-9TJQKA][cdhs])"', json.dumps(scene)))


def views_of(hand):
    while True:
        yield from map(hand.view, [None, *range(hand.seat_count)])
        if hand.player is None:
            return
        hand.apply(PLAYERS[hand.game](hand.view(hand.player)))


@pytest.mark.parametrize("game", HANDS)
def test_a_scene_has_the_seats_own_cards_and_none_that_it_has_not_seen(game):
    for view in views_of(HANDS[game](Deck(3))):
        seen = list(cards_seen(view))
        shown = cards_in(scene_of(view))
        assert set(map(str, view.cards)) <= shown <= set(map(str, seen))
        unknown = frozenset(seen[::2])
        assert cards_in(scene_of(view, unknown=unknown)) == shown - set(map(str, unknown))


def test_a_scene_of_holdem_has_the_amounts_and_the_betting():
    rules = pineapple.Rules(discard=None)
    hand = pineapple.Hand.from_cards(rules, [200] * 3, ["2c3d", "KdAh", None], "As7c7d")
    for move in "raise 6", "fold", "call", "check", "raise 10":
        hand.apply(move)
    scene = scene_of(hand.view(1), ["Ann", "Bo", "Cy"], money="${}".format)
    assert [(seat["position"], seat["stack"], seat["bet"]) for seat in scene["seats"]] == [
        ("SB", "$199", None),
        ("BB", "$194", None),
        ("BTN", "$184", "$10"),
    ]
    assert [seat["cards"] for seat in scene["seats"]] == [[], ["Ah", "Kd"], [None, None]]
    assert (scene["pot"], scene["to_call"]) == ("$23", "$10")
    assert [[f"{s['who']} {s['what']}" for s in one["steps"]] for one in scene["streets"]] == [
        ["Cy raises to $6", "Ann folds", "Bo calls $4"],
        ["Bo checks", "Cy bets $10"],
    ]
    assert scene["hand"].startswith("two pair")
    hidden = scene_of(hand.view(1), unknown=frozenset(parse_cards("Ah")))
    assert (hidden["cards"], hidden["hand"]) == (["Kd", None], None)
