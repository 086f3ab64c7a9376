"""One random playout that every game must pass, through the shape that they share."""

import copy
import json
import pickle
import random
import re
from dataclasses import replace
from itertools import islice
from operator import sub
from typing import get_args, get_type_hints

import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple
from tests.pineapple.play import SCALE, random_room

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
    "all-in",
    "muck",
    "run 2",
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


def new_round(rng, deck):
    jackpot = caribbean.Progressive(two_pair="100%", pair="10%")  # so that shares are often won
    rules = caribbean.Rules(progressive=jackpot, five_plus_one=caribbean.FivePlusOne())
    seats = range(rng.randint(1, 7))
    bets = {
        "progressive": [rng.random() < 0.5 for _ in seats],
        "five_plus_one": [rng.randrange(3) for _ in seats],
    }
    antes = [rng.randint(1, 200) for _ in seats]
    return caribbean.Round(rules, antes, deck, **bets), len(seats) + 1


def new_pineapple(rng, deck):
    structures = [
        pineapple.NoLimit(),
        pineapple.PotLimit(),
        pineapple.HalfPotLimit(),
        pineapple.FixedLimit(4, 8),
        pineapple.SpreadLimit(4, 12),
    ]
    rules = pineapple.Rules(
        small_blind=2,
        big_blind=4,
        betting=rng.choice(structures),
        discard=rng.choice(["flop", "turn", "preflop", "showdown"]),
        ante=rng.choice([0, 0, 1]),
        high_low=rng.random() < 0.3,
        **rng.choice([{}, random_room(rng), random_room(rng)]),
    )
    stacks = [rng.choice([3, 11, 40, 200]) for _ in range(rng.choice([2, 2, 3, 4, 6, 14]))]
    bomb_pot = rng.choice([0, 0, 0, 0, 11])
    return pineapple.Hand(rules, stacks, deck, bomb_pot=bomb_pot), len(stacks)


def new_ofc(rng, deck):
    players = rng.choice([2, 3])
    rules = ofc.Rules(royalties=rng.choice([ofc.AMERICAN, ofc.RUSSIAN]), progressive=True)
    fantasyland = [rng.choice([0, 0, 0, 14, 17]) for _ in range(players)]
    stacks = rng.choice([None, [rng.randint(1, 40) for _ in range(players)]])
    return ofc.Hand(rules, players, 3, deck, fantasyland=fantasyland, stacks=stacks), players


def new_raked_ofc(rng, deck):
    hand, players = new_ofc(rng, deck)
    rules = replace(hand.rules, rake=ofc.Rake("12.5", cap=rng.choice([None, 2])))
    seats = {"fantasyland": hand.fantasyland, "stacks": hand.stacks}
    return ofc.Hand(rules, players, 3, deck, **seats), players


GAMES = {"caribbean": new_caribbean, "pineapple": new_pineapple, "ofc": new_ofc}
DEALS = {**GAMES, "caribbean round": new_round, "raked ofc": new_raked_ofc}
CARD = re.compile(r"[2-9TJQKA][cdhs]")
VIEW_KEYS = {
    "game",
    "rules",
    "seat_count",
    "seat",
    "player",
    "cards",
    "legal_actions",
    "history",
    "result",
}
EVENT_KEYS = {"kind", "seat", "cards", "chips", "action"}
KINDS = {game: get_args(get_type_hints(getattr(pf, game).Event)["kind"]) for game in GAMES}


def is_house(hand, seat):
    return hand.game == "caribbean" and seat == hand.seat_count - 1


def known_to(hand, seat):
    """The cards that the rules let a seat see, worked out from the dealer's history."""
    known = set()
    for event in hand.history:
        if event.kind == "deal" and hand.game == "caribbean":  # all is shown at the end
            own = event.cards if event.seat == seat else ()
            dealt = event.cards[:1] if is_house(hand, event.seat) else own
            known.update(event.cards if hand.player is None else dealt)
        elif event.kind in ("board", "show") or (event.kind == "deal" and event.seat == seat):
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
        return CARD.sub(lambda card: swap.get(card[0], card[0]), text)

    state["setup"]["cards"] = swapped(state["setup"]["cards"])
    state["actions"] = list(map(swapped, state["actions"]))
    return type(hand).from_json(json.dumps(state))


def names_of(hand):
    return [f"<{seat}>" for seat in range(hand.seat_count)]


def refusal(hand, action, seat=None):
    with pytest.raises(pf.IllegalActionError) as caught:
        hand.apply(action, seat=seat)
    return str(caught.value)


def told(hand, seat):
    """All that reaches a seat or a spectator."""
    view, names = hand.view(seat), names_of(hand)
    words = [(event.describe(), event.describe(names)) for event in view.history]
    ending = hand.explain(names) if hand.result else None
    return view, view.history, view.to_dict(), words, ending, pickle.dumps(view)


def is_plain_json(data):
    if type(data) is dict:
        return all(type(key) is str and is_plain_json(value) for key, value in data.items())
    if type(data) is list:
        return all(map(is_plain_json, data))
    return type(data) in (str, int, float, bool, type(None))


def check_secrets(hand, seat, rng):
    """Nothing that a seat is told depends on the cards that it cannot see."""
    # Both are restored, since a pickle's bytes also depend on which objects are shared.
    same, other = type(hand).from_json(hand.to_json()), with_other_hidden_cards(hand, seat, rng)
    assert told(other, seat) == told(same, seat)
    assert hand.view(seat).to_dict() == same.view(seat).to_dict()
    legal = list(islice(hand.legal_actions(), 3))
    if seat is not None and seat != hand.player:
        attempts = [*legal, *ELSEWHERE[-3:], "dance", None]
        (message,) = {refusal(twin, action, seat) for twin in (hand, other) for action in attempts}
        assert message.startswith(f"seat {seat} is not to act") and not CARD.search(message)
    for action in ELSEWHERE:  # whoever sent it, the refusal names only cards that they sent
        if action not in hand.legal_actions():
            named = CARD.findall(refusal(hand, action).replace("'discard Kh'", ""))
            assert set(named) <= set(CARD.findall(action))


def check_history(hand, seat):
    """A view's history is the hand's, less what the seat did not see."""
    view, names, known = hand.view(seat), names_of(hand), known_to(hand, seat)
    assert pickle.loads(pickle.dumps(view)).history == copy.copy(view).history == view.history
    for seen, event in zip(view.history, hand.history, strict=True):
        assert (seen.kind, seen.seat) == (event.kind, event.seat)
        assert seen.kind in KINDS[hand.game] and set(seen.cards) <= known
        assert seen.seat is None or seen.describe(names).startswith(names[seen.seat])
        assert set(seen.to_dict()) >= EVENT_KEYS
        assert seen.to_dict()["cards"] == list(map(str, seen.cards))
        if event.seat == seat and not is_house(hand, seat):
            assert seen == event or hand.game == "pineapple"  # there, history is the same for all
        if event.kind == "place" and set(event.action.cards) <= known:
            assert seen.action == event.action


def offered(data, action):
    """Whether a client that has only the JSON would offer this action."""
    for offer in data["legal_actions"]:
        if offer["kind"] == "place":
            sizes = dict(zip(("top", "middle", "bottom"), map(len, action.rows), strict=True))
            fits = all(size <= offer["room"][row] for row, size in sizes.items())
            held = set(map(str, action.cards)) <= set(data["cards"])
            return fits and held and len(action.cards) == offer["count"]
        if offer["kind"] == "raise" == action.kind:
            return offer["least"] <= action.amount <= offer["most"]
        if offer["action"] == str(action):
            return True
    return False


def check_view(hand, seat, rng):
    view, legal = hand.view(seat), hand.legal_actions()
    data = view.to_dict()
    assert is_plain_json(data) and json.loads(json.dumps(data)) == data
    assert set(data) >= VIEW_KEYS
    assert (view.seat, view.player, view.rules, view.result) == (
        seat,
        hand.player,
        hand.rules,
        hand.result,
    )
    assert (data["game"], data["seat_count"]) == (hand.game, hand.seat_count)
    assert (data["seat"], data["player"]) == (seat, hand.player)
    assert type(hand.rules).from_dict(data["rules"]) == hand.rules
    assert data["cards"] == list(map(str, view.cards))
    assert data["legal_actions"] == list(view.offers())
    assert data["history"] == [event.to_dict() for event in view.history]
    if hand.player is None:
        assert data["result"]["payoffs"] == list(hand.payoffs())
        if data.get("stacks"):
            assert list(map(sub, data["stacks"], data["starting_stacks"])) == list(hand.payoffs())
    else:
        assert data["result"] is hand.result is None
    if seat is None or seat != hand.player:
        assert data["legal_actions"] == list(view.legal_actions()) == []
        with pytest.raises(pf.IllegalActionError, match="not to act"):
            view.default_action()
        return
    assert view.default_action() in legal and len(view.legal_actions()) == len(legal)
    assert all(offered(data, legal[at]) for at in (0, -1, rng.randrange(len(legal))))
    for offer in data["legal_actions"]:
        if offer["kind"] == "raise":
            assert (offer["least"], offer["most"]) == hand.raise_range
        else:
            assert offer["kind"] == "place" or offer["action"] in legal


def check_indexing(legal):
    first, count = list(islice(legal, 12)), len(legal)
    assert [legal[at] for at in range(len(first))] == first
    assert [legal[at - count] for at in range(len(first))] == first
    for beyond in count, -count - 1:
        with pytest.raises(IndexError):
            legal[beyond]
    with pytest.raises(TypeError):
        legal["0"]


def check_position(hand, seats, rng):
    assert hand.seat_count == seats
    seat = rng.choice([None, hand.player, rng.randrange(seats), rng.randrange(seats)])
    assert with_other_hidden_cards(hand, seat, rng).view(seat) == hand.view(seat)
    if hand.player is None or rng.random() < 0.3:
        check_secrets(hand, seat, rng)
        check_history(hand, seat)
        check_view(hand, seat, rng)
        check_indexing(hand.legal_actions())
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
    for seat in -1, seats:
        assert str(seat) in refusal(hand, "fold", seat)
    for seat in "0", True, 0.0:
        with pytest.raises(TypeError, match="seat"):
            hand.apply("fold", seat=seat)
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


@pytest.mark.parametrize("game", DEALS)
def test_random_playouts(game):
    for seed in range((40 if game in GAMES else 10) * SCALE):
        rng = random.Random(seed)
        hand, seats = DEALS[game](rng, pf.Deck(seed))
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
            hand.apply(actions[-1], seat=rng.choice([None, hand.player]))
        check_position(hand, seats, rng)
        assert list(hand.legal_actions()) == []

        dealt = [c for e in hand.history if e.kind in ("deal", "burn", "board") for c in e.cards]
        assert len(set(dealt)) == len(dealt) >= 2 * seats
        payoffs = hand.payoffs()
        rake = getattr(hand, "rake", 0)
        assert (len(payoffs), sum(payoffs), set(map(type, payoffs))) == (seats, -rake, {int})
        names = names_of(hand)
        assert all(name in hand.explain(names) for name in names)
        assert "\x1b" not in hand.explain(["\x1b[2J"] * seats)
        with pytest.raises(pf.PokerError, match=f"{seats} seats"):
            hand.explain(names[1:])
        for twin, played in branches:
            for action in actions[played:]:
                twin.apply(action)
            assert snapshot(twin, seats) == snapshot(hand, seats)
            assert (twin.payoffs(), twin.explain()) == (payoffs, hand.explain())


@pytest.mark.parametrize("game", DEALS)
def test_the_hidden_card_check_would_see_a_leak(game):
    rng = random.Random(1)
    hand, _ = DEALS[game](rng, pf.Deck(1))
    other = with_other_hidden_cards(hand, 1, rng)
    assert other.view(0) != hand.view(0)
    assert other.view(0).to_dict() != hand.view(0).to_dict()


@pytest.mark.parametrize("game", DEALS)
def test_saved_hands_that_cannot_open_say_why(game):
    hand, _ = DEALS[game](random.Random(1), pf.Deck(1))
    state = json.loads(hand.to_json())
    for text, cause in [
        (hand.to_json()[:-9], "bad JSON"),
        ("[" * 100_000, "nested|bad JSON"),
        (json.dumps({**state, "version": 99}), "version 99"),
        (json.dumps({**state, "game": "snap"}), hand.game),
        (json.dumps({**state, "actions": ["dance"]}), "dance"),
        (json.dumps({**state, "setup": {}}), "lacks"),
    ]:
        with pytest.raises(pf.FileFormatError, match=cause):
            type(hand).from_json(text)
