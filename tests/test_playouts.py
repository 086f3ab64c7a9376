"""One random playout that every game must pass, through the shape that they share."""

import copy
import json
import pickle
import random
import re
from itertools import islice

import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple

NONSENSE = [
    "",
    "dance",
    "raise 0",
    "raise -5",
    f"raise {10**30}",
    "discard",
    "As As / /",
    "/ / / /",
]
ELSEWHERE = [
    "bet",
    "fold",
    "check",
    "call",
    "raise 3",
    "discard 2c",
    "2c / 2d /",
    "2c2d2h2s / 3c /",
]


def new_caribbean(rng, deck):
    rules = caribbean.Rules(
        max_payout=rng.choice([None, 30]),
        progressive=caribbean.Progressive(),
        five_plus_one=caribbean.FivePlusOne(),
    )
    bets = {"progressive": rng.random() < 0.5, "five_plus_one": rng.randrange(3)}
    return caribbean.Hand(rules, rng.randint(1, 200), deck, **bets), 2


def new_pineapple(rng, deck):
    structures = [
        *(pineapple.NoLimit(), pineapple.PotLimit(), pineapple.HalfPotLimit()),
        *(pineapple.FixedLimit(4, 8), pineapple.SpreadLimit(4, 12)),
    ]
    rules = pineapple.Rules(
        small_blind=2,
        big_blind=4,
        betting=rng.choice(structures),
        discard=rng.choice(["flop", "turn", "preflop", "showdown"]),
        ante=rng.choice([0, 0, 1]),
        high_low=rng.random() < 0.3,
    )
    stacks = [rng.choice([3, 11, 40, 200]) for _ in range(rng.choice([2, 2, 3, 4, 6, 14]))]
    return pineapple.Hand(rules, stacks, deck), len(stacks)


def new_ofc(rng, deck):
    players = rng.choice([2, 3])
    rules = ofc.Rules(royalties=rng.choice([ofc.AMERICAN, ofc.RUSSIAN]), progressive=True)
    fantasyland = [rng.choice([0, 0, 0, 14, 17]) for _ in range(players)]
    stacks = rng.choice([None, [rng.randint(1, 40) for _ in range(players)]])
    return ofc.Hand(rules, players, 3, deck, fantasyland=fantasyland, stacks=stacks), players


GAMES = {"caribbean": new_caribbean, "pineapple": new_pineapple, "ofc": new_ofc}


def known_to(hand, seat):
    """The cards that the rules let a seat see, worked out from the dealer's history."""
    known = set()
    for event in hand.history:
        if event.kind == "deal" and hand.game == "caribbean":  # all is shown at the end
            known.update(event.cards if hand.player is None else event.cards[: event.seat])
        if event.kind in ("board", "show") or (event.kind == "deal" and event.seat == seat):
            if (hand.game, event.seat) != ("caribbean", 1):
                known.update(event.cards)
        elif event.kind == "place" and (hand.player is None or not hand.fantasyland[event.seat]):
            known.update(event.action.cards)
    return known


def with_other_hidden_cards(hand, seat, rng):
    """The same hand, had the cards that the seat cannot see been others."""
    hidden = [str(pf.Card(card)) for card in sorted(set(range(52)) - known_to(hand, seat))]
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    state = json.loads(hand.to_json())

    def swapped(text):
        return re.sub(r"[2-9TJQKA][cdhs]", lambda card: swap.get(card[0], card[0]), text)

    state["setup"]["cards"] = swapped(state["setup"]["cards"])
    state["actions"] = list(map(swapped, state["actions"]))
    return type(hand).from_json(json.dumps(state))


def check_position(hand, seats, rng):
    seat = rng.randrange(seats)
    assert with_other_hidden_cards(hand, seat, rng).view(seat) == hand.view(seat)
    if hand.game == "pineapple" and hand.player is not None:
        assert sum(hand.stacks) + hand.pot == sum(hand.starting_stacks)
    before, legal = snapshot(hand, seats), hand.legal_actions()
    for action in (*NONSENSE, *ELSEWHERE):
        if action not in legal:
            with pytest.raises(pf.PokerError):
                hand.apply(action)
    for action in (None, 7, [1]):
        with pytest.raises(TypeError):
            hand.apply(action)
    assert snapshot(hand, seats) == before


def snapshot(hand, seats):
    return hand.player, hand.history, hand.to_json(), [hand.view(seat) for seat in range(seats)]


def choose(hand, rng):
    """Early in the list more often than not, so that hands go on past the first bets."""
    actions = list(islice(hand.legal_actions(), rng.choice([2, 2, 3, 300])))
    action = rng.choice(
        actions[len(actions) > 1 and hand.game == "pineapple" and rng.randint(0, 1) :]
    )
    assert action in hand.legal_actions()
    return rng.choice([action, str(action)])


@pytest.mark.parametrize("game", GAMES)
def test_random_playouts(game):
    for seed in range(100):
        rng = random.Random(seed)
        hand, seats = GAMES[game](rng, pf.Deck(seed))
        branches, actions = [], []
        while hand.player is not None:
            check_position(hand, seats, rng)
            with pytest.raises(pf.PokerError):
                hand.payoffs()
            if not actions or rng.random() < 0.1:
                restored = pickle.loads(pickle.dumps(hand)), type(hand).from_json(hand.to_json())
                twins = (hand.copy(), copy.deepcopy(hand), *restored)
                branches += [(twin, len(actions)) for twin in twins]
            actions.append(choose(hand, rng))
            hand.apply(actions[-1])
        check_position(hand, seats, rng)
        assert list(hand.legal_actions()) == []

        dealt = [c for e in hand.history if e.kind in ("deal", "burn", "board") for c in e.cards]
        assert len(set(dealt)) == len(dealt) >= 2 * seats
        payoffs = hand.payoffs()
        assert (len(payoffs), sum(payoffs), set(map(type, payoffs))) == (seats, 0, {int})
        for twin, played in branches:
            for action in actions[played:]:
                twin.apply(action)
            assert snapshot(twin, seats) == snapshot(hand, seats)
            assert (twin.payoffs(), twin.explain()) == (payoffs, hand.explain())


@pytest.mark.parametrize("game", GAMES)
def test_the_hidden_card_check_would_see_a_leak(game):
    rng = random.Random(1)
    hand, _ = GAMES[game](rng, pf.Deck(1))
    other = with_other_hidden_cards(hand, 1, rng)
    assert other.view(0) != hand.view(0)


@pytest.mark.parametrize("game", GAMES)
def test_saved_hands_that_cannot_open_say_why(game):
    hand, _ = GAMES[game](random.Random(1), pf.Deck(1))
    state = json.loads(hand.to_json())
    for text, cause in [
        (hand.to_json()[:-9], "bad JSON"),
        ("[" * 100_000, "nested|bad JSON"),
        (json.dumps({**state, "version": 99}), "version 99"),
        (json.dumps({**state, "game": "snap"}), game),
        (json.dumps({**state, "actions": ["dance"]}), "dance"),
        (json.dumps({**state, "setup": {}}), "lacks"),
    ]:
        with pytest.raises(pf.FileFormatError, match=cause):
            type(hand).from_json(text)
