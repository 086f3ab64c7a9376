import copy
import itertools
import json
import pickle
import random
from dataclasses import astuple

import pytest

import poker_fast as pf
from poker_fast import ofc
from tests.ofc import model
from tests.ofc.test_scoring import FOULED, STRONG, WEAK

PLAIN = "JdQd2d / 9c9d9h3s4s / AcKcJc7c5c"  # STRONG without its queens
QUADS = "JdQd2d / 6c6hQc3s4s / 9c9d9h9s5c"
ACES = "AsAh2d / 9c9d9h3s4s / AcKcJc7c5c"


def play(match, *boards):
    """Plays a hand that leaves each player, not each seat, with the board given."""
    dealt = [match.fantasyland[player] for player in match.seats]
    deck, actions = model.script(*(boards[player] for player in match.seats), fantasyland=dealt)
    hand = match.deal(pf.Deck.stacked(deck))
    for action in actions:
        hand.apply(action)
    return match.settle()


def test_the_button_moves_left():
    match, seen = ofc.Match(players=3, stake=2), []
    for _ in range(4):
        seen.append((match.seats, match.button))
        play(match, PLAIN, WEAK, FOULED)
    assert seen == [((0, 1, 2), 2), ((1, 2, 0), 0), ((2, 0, 1), 1), ((0, 1, 2), 2)]
    assert (match.net, match.stacks, match.over) == ((192, -48, -144), None, False)


@pytest.mark.parametrize("moves", [False, True])
def test_fantasyland_goes_with_the_player(moves):
    match = ofc.Match(ofc.Rules(progressive=True, button_always_moves=moves))
    play(match, ACES, WEAK)
    assert match.fantasyland == (16, 0)
    assert match.seats == ((1, 0) if moves else (0, 1))
    assert match.copy().deal().fantasyland == ((0, 16) if moves else (16, 0))
    play(match, ACES, WEAK)
    assert match.fantasyland == (0, 0)
    assert match.seats == ((0, 1) if moves else (1, 0))


@pytest.mark.parametrize(
    ("repeat", "stays"), [("endless", [14, 14, 14]), ("classic", [14, 0]), ("never", [0])]
)
def test_repeats_are_counted_from_each_entry(repeat, stays):
    match = ofc.Match(ofc.Rules(repeat=repeat))
    for _ in range(2):
        play(match, STRONG, WEAK)
        for repeated, dealt in enumerate(stays):
            assert max(match.copy().deal().repeats) == repeated
            play(match, QUADS, WEAK)
            assert match.fantasyland == (dealt, 0)
        play(match, PLAIN, WEAK)


def test_the_stake_rises_and_the_last_fantasyland_is_played():
    match, stakes = ofc.Match(stake=[1, 5, 20], level_hands=2, hands=7), []
    while not match.over:
        stakes.append(play(match, STRONG if match.hands_played == 6 else PLAIN, WEAK).stake)
    assert stakes == [1, 1, 5, 5, 20, 20, 20, 20]
    with pytest.raises(pf.IllegalActionError, match="over"):
        match.deal()


def test_a_tournament_to_the_last_player():
    match = ofc.Match(stacks=[100, 30, 10], names=["Al", "Bo", "Cy"])
    play(match, PLAIN, WEAK, FOULED)
    assert (match.stacks, match.seats) == ((122, 18, 0), (1, 0))
    while not match.over:
        play(match, PLAIN, WEAK, None)
    assert list(map(astuple, match.standings())) == [
        (1, 0, "Al", 40, True),
        (2, 1, "Bo", -30, False),
        (3, 2, "Cy", -10, False),
    ]
    match.add_chips(2, 50)
    assert not match.over and match.stacks == (140, 0, 50) and match.net == (40, -30, -10)
    assert [(s.place, s.name) for s in match.standings()] == [(1, "Al"), (2, "Cy"), (3, "Bo")]


@pytest.mark.parametrize(("stacks", "places"), [((99, 5, 8), [1, 3, 2]), ((99, 5, 5), [1, 2, 2])])
def test_two_go_out_together(stacks, places):
    match = ofc.Match(stacks=stacks)
    play(match, STRONG, WEAK, FOULED)
    assert (
        match.over
        and [s.place for s in sorted(match.standings(), key=lambda s: s.player)] == places
    )
    assert ofc.Match.from_json(match.to_json()).standings() == match.standings()


def test_leaving_gives_up_fantasyland():
    match = ofc.Match(players=3)
    play(match, STRONG, WEAK, FOULED)
    match.leave(0)
    assert (match.seats, match.fantasyland, match.net[0]) == ((1, 2), (0, 0, 0), 38)
    with pytest.raises(pf.IllegalActionError, match="out already"):
        match.leave(0)
    match.leave(2)
    assert match.over and [standing.player for standing in match.standings()] == [1, 2, 0]


def test_steps_out_of_order_change_nothing():
    match = ofc.Match(stacks=[50, 50], seed=1)
    with pytest.raises(pf.IllegalActionError, match="no hand"):
        match.settle()
    with pytest.raises(pf.RulesError, match="amount"):
        match.add_chips(0, -50)
    hand = match.deal()
    hand.apply(next(iter(hand.legal_actions())))
    before, stranger = match.to_json(), model.play_out(ofc.Hand(stacks=[50, 50]))
    replayed = model.play_out(ofc.Match(stacks=[50, 50], seed=1).deal())
    for step in (
        *(match.deal, match.settle, lambda: match.leave(0), lambda: match.add_chips(0, 5)),
        *(lambda: match.settle(stranger), lambda: match.settle(replayed)),
    ):
        with pytest.raises(pf.IllegalActionError):
            step()
        assert match.to_json() == before
    finished = model.play_out(ofc.Hand.from_json(hand.to_json()))
    assert match.settle(finished).chips == finished.payoffs() == match.net


@pytest.mark.parametrize("seed", range(12))
def test_a_match_restored_at_any_point_plays_on_the_same(seed):
    rng = random.Random(seed)
    stacks = [rng.randint(20, 200) for _ in range(rng.randint(2, 3))]
    match = ofc.Match(
        model.random_rules(rng), stake=[1, 2, 9], stacks=stacks, level_hands=4, hands=25, seed=seed
    )
    while not match.over:
        if match.hand is None:
            match.deal()
        elif len(cards := match.hand.view(match.hand.player).cards) <= 5:
            match.hand.apply(rng.choice(list(match.hand.legal_actions())))
        else:
            match.hand.apply(ofc.solve_fantasyland(cards).action)
        twins = [copy.copy(match), copy.deepcopy(match), pickle.loads(pickle.dumps(match))]
        if match.hand.player is None or rng.random() < 0.2:
            for each in match, *twins:
                model.play_out(each.hand)
                each.settle()
        assert {twin.to_json() for twin in twins} == {match.to_json()}
        assert sum(match.stacks) == sum(stacks) and min(match.stacks) >= 0
        assert all(
            (player in match.seats) == (chips > 0) for player, chips in enumerate(match.stacks)
        )
        match = ofc.Match.from_json(match.to_json())


def test_a_seed_fixes_each_deck_and_no_seed_fixes_none():
    def firsts(seed):
        match = ofc.Match(seed=seed)
        for _ in range(3):
            yield match.deal().view(0).cards
            model.play_out(match.hand)
            match.settle()

    assert list(firsts(1)) == list(firsts(1))
    assert len({*firsts(1), *firsts(2), *firsts(None), *firsts(None)}) == 12


SAVED = {
    "format": "poker_fast.ofc_match",
    "version": 1,
    "rules": {"progressive": True},
    "setup": {
        "stake": [1, 3],
        "stacks": [50, 40, 9],
        "names": ["Al", "Bo", "Cy"],
        "level_hands": 4,
        "hands": None,
        "seed": 7,
    },
    **{"played": 5, "button": 0, "net": [14, -5, -9], "added": [0, 10, 0]},
    **{"fantasyland": [15, 0, 0], "repeats": [0, 0, 0], "places": [0, 0, 3], "hand": None},
}


def test_the_first_saved_format_still_loads():
    match = ofc.Match.from_json(json.dumps(SAVED))
    hand = match.deal()
    assert (match.seats, hand.stake, hand.stacks, hand.fantasyland) == (
        (1, 0),
        3,
        (45, 64),
        (0, 15),
    )
    assert pf.format_cards(hand.view(0).cards) == "4h Ad Js Qs 2s"  # a seed never deals otherwise


@pytest.mark.parametrize(
    "damage",
    [
        {"version": 4},
        {"net": [15, -5, -9]},
        {"net": [15, -5, -10]},
        {"places": [0, 0, 0]},
        {"places": [0, 0, 1]},
        {"places": [1, 2, 3]},
        {"fantasyland": [0, 0, 14]},
        {"hand": {"cards": "As", "actions": []}},
        *({name: junk} for name in list(SAVED)[2:] for junk in ("x", [[]], -1)),
    ],
    ids=str,
)
def test_a_damaged_save_is_refused(damage):
    with pytest.raises(pf.FileFormatError):
        ofc.Match.from_json(json.dumps({**SAVED, **damage}))


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"stacks": [1, 2, 3, 4]}, pf.RulesError, "players"),
        ({"names": range(10**20)}, pf.RulesError, "too many"),
        ({"stake": [1, 2]}, pf.RulesError, "level_hands"),
        ({"stake": []}, pf.RulesError, "at least one"),
        ({"stake": itertools.count(1)}, pf.LimitError, "too many"),
        ({"stake": "5"}, TypeError, "'5'"),
        ({"hands": 0}, pf.RulesError, "hands"),
        ({"button": 2}, pf.RulesError, "button"),
        ({"names": ["Al", "Al"]}, pf.RulesError, "two players"),
        ({"names": ["Al", "\x1b[2J"]}, pf.RulesError, "printable"),
        ({"names": "Al"}, TypeError, "list"),
    ],
)
def test_bad_matches(arguments, error, words):
    with pytest.raises(error, match=words):
        ofc.Match(**arguments)
