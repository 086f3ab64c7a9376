"""Every named feature, held to the view that the observation was made from."""

import random
from collections import Counter

import numpy as np
import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple, rl

STREETS = "preflop", "flop", "turn", "river"


def named(features, observation):
    """The features that are not zero, by name."""
    pairs = zip(features.names, observation.tolist(), strict=True)
    return {name: value for name, value in pairs if value}


def agrees(features, observation, wanted):
    assert set(wanted) <= set(features.names)
    wanted = {name: float(value) for name, value in wanted.items() if value}
    assert named(features, observation) == pytest.approx(wanted, rel=1e-6)
    return {name.partition("[")[0] for name in wanted}


def flags(part, cards):
    return {f"{part}[{card}]": 1 for card in cards}


def pineapple_features(view):
    chips, seats = sum(view.starting_stacks), len(view.stacks)
    least, most = view.raise_range or (0, 0)
    wanted = Counter(
        flags("cards", view.cards)
        | flags("discarded", [] if view.discarded is None else [view.discarded])
        | flags("flop", view.board[:3])
        | flags("turn", view.board[3:4])
        | flags("river", view.board[4:])
        | {
            f"street[{STREETS[view.street]}]": 1,
            "discarding": view.discarding,
            "big_blind": view.rules.big_blind / chips,
            "pot": view.pot / chips,
            "to_call": view.to_call / chips,
            "least_raise": least / chips,
            "most_raise": most / chips,
        }
    )
    for seat in range(seats):
        place = (seat - view.seat) % seats
        wanted[f"button[{place}]"] = seat == view.button
        wanted[f"to_act[{place}]"] = seat == view.player
        wanted[f"live[{place}]"] = not view.folded[seat]
        for part in "stacks", "bets", "collected":
            wanted[f"{part}[{place}]"] = getattr(view, part)[seat] / chips
    for event in view.history:
        if event.kind in ("blind", "call", "bet", "raise"):
            where = f"[{(event.seat - view.seat) % seats},{STREETS[event.street]}]"
            wanted["street_bets" + where] += event.chips / chips
            if event.kind in ("bet", "raise") and wanted["street_raises" + where] < 1:
                wanted["street_raises" + where] += 0.25
    return wanted


def test_pineapples_names_say_what_the_view_says():
    rules, stacks, rng = pineapple.Rules(ante=1), [90, 200, 141], random.Random(1)
    vector, seen = rl.vector(rules, 1, seed=1, stacks=stacks), set()
    hand = pineapple.Hand(rules, stacks, vector.deck(0))
    for _ in range(200):
        view = hand.view(hand.player)
        seen |= agrees(vector.features, vector.observation[0], pineapple_features(view))
        if view.discarding:
            card = rng.choice(view.cards)
            number, action = 2 + card, f"discard {card}"
        elif view.raise_range and rng.random() < 0.25:
            number, action = 54, f"raise {view.raise_range[0]}"
        elif view.to_call and rng.random() < 0.15:
            number, action = 0, "fold"
        else:
            number, action = 1, "call" if view.to_call else "check"
        hand.apply(action)
        if vector.step([number])[1][0]:
            hand = pineapple.Hand(rules, stacks, vector.deck(0))
    assert seen == set(vector.features.parts)


def ofc_features(view):
    seats = len(view.boards)
    wanted = flags("cards", view.cards) | flags("discards", view.discards)
    for place, card in enumerate(sorted(view.cards, reverse=True) if len(view.cards) <= 5 else ()):
        ranks, suits = ("23456789TJQKA", "cdhs") if card >= 52 else str(card)
        wanted |= {f"card_ranks[{place},{rank}]": 1 for rank in ranks}
        wanted |= {f"card_suits[{place},{suit}]": 1 for suit in suits}
    for seat, board in enumerate(view.boards):
        place = (seat - view.seat) % seats
        for row in "top", "middle", "bottom":
            wanted |= {f"boards[{place},{row},{card}]": 1 for card in getattr(board, row)}
        wanted[f"button[{place}]"] = seat == seats - 1
        wanted[f"to_act[{place}]"] = seat == view.player
        wanted[f"repeated[{place}]"] = view.repeats[seat] > 0
        if view.fantasyland[seat]:
            wanted[f"fantasyland[{place},{view.fantasyland[seat]}]"] = 1
    return wanted


@pytest.mark.parametrize(("jokers", "players"), [(0, 2), (2, 3)])
def test_ofcs_names_say_what_the_view_says(jokers, players):
    pytest.importorskip("pettingzoo")
    rules = ofc.Rules(jokers=jokers, progressive=True, button_always_moves=True)
    env, seen = rl.OfcEnv(rules, players), set()
    features = env.features
    assert features.names == rl.vector(rules, 1, players).features.names
    settings = [name for name in features.names if name.startswith("setting_")]
    for seed in range(6):
        env.reset(seed)
        while not env.terminations["player_0"]:
            view = env.view(env.agent_selection)
            observation, wanted = env.encode(view)["observation"], ofc_features(view)
            if len(view.cards) > 5:  # the next test has the settings
                wanted |= {name: features.take(observation, name) for name in settings}
            seen |= agrees(features, observation, wanted)
            env.step(ofc.quick_action(view))
    assert seen == set(features.parts) or (not jokers and "fantasyland" in seen)


def test_the_names_of_fantasylands_settings():
    pytest.importorskip("pettingzoo")
    env, cards = rl.OfcEnv(), "AsKsQsJsTs 9c9d9h9s2c 3c3d3h 4d"
    view = ofc.View(boards=["//", "//"], cards=cards, fantasyland=[14, 0])
    seen = env.encode(view)
    offered = np.flatnonzero(seen["action_mask"])
    royalties = env.features.take(seen, "setting_royalties")
    assert royalties.shape == (10,) and not royalties[len(offered) :].any()
    assert royalties[0] == pytest.approx((25 + 20 + 11) / 100)  # a royal flush, quads and 333
    assert env.features.take(seen, "setting_repeats[0]") == 1
    best = ofc.solve_fantasyland(cards)
    assert env.features.take(seen, "setting_points[0]") == pytest.approx(0.5 + best.points / 400)


def test_caribbeans_names_say_what_the_view_says():
    vector = rl.vector(caribbean.Rules(), 20, seed=1)
    for table, observation in enumerate(vector.observation):
        view = caribbean.Hand(deck=vector.deck(table)).view(0)
        wanted = flags("cards", view.cards) | flags("upcard", [view.upcard])
        agrees(vector.features, observation, wanted)


@pytest.mark.parametrize(
    ("rules", "players"),
    [(caribbean.Rules(), 1), (pineapple.Rules(), 14), (ofc.Rules(), 2), (ofc.Rules(jokers=1), 3)],
)
def test_the_parts_hold_each_feature_once_in_the_order_of_their_labels(rules, players):
    vector = rl.vector(rules, 3, players, seed=1)
    features, width = vector.features, vector.observation.shape[1]
    assert len(features) == len(set(features.names)) == width
    batch = np.arange(6 * width).reshape(2, 3, width)
    for part, shape in features.parts.items():
        places = [at for at, name in enumerate(features.names) if name.partition("[")[0] == part]
        assert features.index(part).ravel().tolist() == places
        assert np.array_equal(features.take(batch, part), batch[..., places].reshape(2, 3, *shape))
        assert features.take(batch[0, 0].tolist(), part).shape == shape
        assert np.array_equal(
            features.take(batch, features.names[places[-1]]), batch[..., places[-1]]
        )
    assert not np.shares_memory(features.take(batch, "cards"), batch)
    features.index("cards")[:] = 0
    assert features.index("cards")[5] == 5


def test_the_axes_of_a_part_follow_its_labels():
    features = rl.vector(ofc.Rules(), 1, 3).features
    assert features.parts["boards"] == (3, 3, 52)
    assert features.names[features.index("boards")[2, 1, pf.Card("Kd")]] == "boards[2,middle,Kd]"


def test_every_environment_has_the_names():
    gymnasium = pytest.importorskip("gymnasium")
    pytest.importorskip("pettingzoo")
    games = {"CaribbeanStud": caribbean, "CrazyPineapple": pineapple, "PineappleOFC": ofc}
    for name, game in games.items():
        env = gymnasium.make(f"poker_fast/{name}-v0")
        assert env.unwrapped.features.names == rl.vector(game.Rules(), 1).features.names
        assert env.observation_space.shape == (len(env.unwrapped.features),)
    envs = gymnasium.make_vec("poker_fast/CrazyPineapple-v0", 4, players=3, seat=2)
    assert envs.features.take(envs.reset()[0], "button").tolist() == [[1, 0, 0]] * 4
    assert rl.PineappleEnv(players=3).features.names == envs.features.names


@pytest.mark.parametrize(
    ("observation", "name", "error", "words"),
    [
        (np.zeros(298), "stack", pf.PokerError, "'stack': the parts are cards, discarded"),
        (np.zeros(298), "stacks[2]", pf.PokerError, r"from stacks\[0\] to stacks\[1\]"),
        (np.zeros(298), 3, TypeError, "name"),
        (np.zeros((298, 4)), "pot", pf.PokerError, r"298 features .* shape \(298, 4\)"),
        (None, "pot", pf.PokerError, "298 features"),
    ],
)
def test_mistakes(observation, name, error, words):
    with pytest.raises(error, match=words):
        rl.vector(pineapple.Rules(), 1, 2).features.take(observation, name)
