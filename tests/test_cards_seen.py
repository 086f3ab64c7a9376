"""``cards_seen``, against the dealer's history and against changing the cards."""

import json
import random
import re

import pytest

import poker_fast as pf
from poker_fast import ofc
from poker_fast.cards import ALL_CARDS
from poker_fast.hands import cards_seen
from tests.histories.card_room import place
from tests.pineapple.play import random_action, random_hand, random_room
from tests.test_playouts import DEALS, known_to

CARD = re.compile(r"[2-9TJQKA][cdhs]|X[12]")


def new_hand(kind, rng):
    seed = rng.getrandbits(32)
    if kind == "card room":
        return random_hand(rng, **random_room(rng))
    if kind in DEALS:
        return DEALS[kind](rng, pf.Deck(seed))[0]
    variant = {"jokers": 2} if kind == "ofc jokers" else {"middle": "deuce"}
    rules = ofc.Rules(early_fantasyland=True, **variant)
    return ofc.Hand(
        rules, 3, deck=pf.Deck(seed, jokers=rules.jokers), fantasyland=[14, 0, rng.choice([0, 14])]
    )


def step(hand, rng):
    if hand.game == "ofc":
        early = hand.rules.early_fantasyland
        ready = [seat for seat in range(hand.seat_count) if early and hand.view(seat).cards]
        place(rng, hand, rng.choice([hand.player, *ready]))
    elif hand.game == "pineapple" and not (hand.showing or hand.most_runs):
        hand.apply(random_action(rng, hand))
    else:
        hand.apply(rng.choice(list(hand.legal_actions())))


def with_others(hand, cards):
    """Returns the same hand, had each of these cards been the next of them."""
    swap = dict(zip(map(str, cards), map(str, cards[1:] + cards[:1]), strict=True))
    state = json.loads(hand.to_json())
    for holder, key in (state["setup"], "cards"), (state, "actions"):
        holder[key] = json.loads(CARD.sub(lambda c: swap.get(c[0], c[0]), json.dumps(holder[key])))
    return type(hand).from_json(json.dumps(state))


@pytest.mark.parametrize("kind", [*DEALS, "card room", "ofc jokers", "ofc deuce"])
def test_a_view_has_seen_the_cards_that_the_rules_show_it_and_no_others(kind):
    rng = random.Random(kind)
    for _ in range(3 if "ofc" in kind else 12):
        hand = new_hand(kind, rng)
        while True:
            for seat in None, *range(hand.seat_count):
                assert cards_seen(hand.view(seat)) == known_to(hand, seat)
            if hand.player is None or rng.random() < 0.1:
                view = hand.view(rng.choice([None, *range(hand.seat_count)]))
                seen = cards_seen(view)
                assert all(isinstance(card, pf.Card) for card in seen)
                hidden = [c for c in ALL_CARDS[: 52 + hand.rules.deck_jokers] if c not in seen]
                assert with_others(hand, hidden).view(view.seat).to_dict() == view.to_dict()
            if hand.player is None:
                break
            step(hand, rng)


def test_a_typed_position_has_seen_what_was_typed():
    view = ofc.View(boards=["Qs / 9c9d / AcKc", "//"], seat=1, cards="2c 3c 4c 5c 6c", dead="7h")
    assert cards_seen(view) == set(pf.parse_cards("Qs 9c 9d Ac Kc 2c 3c 4c 5c 6c 7h"))
