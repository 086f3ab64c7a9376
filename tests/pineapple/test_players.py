import itertools
import random
from statistics import mean, stdev

import pytest

import poker_fast as pf
from poker_fast import pineapple
from poker_fast.pineapple import Action, Hand, Rules, auto_action, basic_action

BOTH = pytest.mark.parametrize("player", [auto_action, basic_action])
STRUCTURES = [
    pineapple.NoLimit(),
    pineapple.PotLimit(),
    pineapple.HalfPotLimit(),
    pineapple.FixedLimit(4, 8),
    pineapple.SpreadLimit(4, 20),
]


def automatic(view, rng):
    return auto_action(view, seed=rng.getrandbits(64))


def basic(view, rng):
    return basic_action(view, seed=rng.getrandbits(64))


def at_random(view, rng):
    legal = view.legal_actions()
    return legal[rng.choice([0, min(1, len(legal) - 1), rng.randrange(len(legal))])]


def calling(view, rng):
    return automatic(view, rng) if view.discarding else "call" if view.to_call else "check"


def raising(view, rng):
    if view.raise_range and len(view.history) < 80:  # two of these would never stop
        return Action("raise", view.raise_range[0])
    return calling(view, rng)


def play(hand, players, rng):
    while hand.player is not None:
        view = hand.view(hand.player)
        action = players[hand.player](view, rng)
        assert action in view.legal_actions()
        hand.apply(action)
    return hand.payoffs()


def after(holes, board, actions, stacks=(200, 200), **rules):
    hand = Hand.from_cards(Rules(big_blind=4, **rules), stacks=stacks, holes=holes, board=board)
    for action in actions:
        hand.apply(action)
    return hand.view(hand.player)


def kinds(view, player=basic_action):
    return {player(view, seed).kind for seed in range(40)}


@pytest.mark.parametrize("betting", STRUCTURES, ids=lambda betting: type(betting).__name__)
@pytest.mark.lengthy
def test_plays_every_game_legally(betting):
    rng = random.Random(repr(betting))
    timings = ["flop", "turn", "preflop", "showdown", None]
    for discard, high_low, seats in itertools.product(timings, [False, True], [2, 3, 6, 14]):
        extras = rng.choice([{}, {"ante": 1}, {"straddles": (8,)}, {"big_blind_ante": 4}])
        rules = Rules(big_blind=4, betting=betting, discard=discard, high_low=high_low, **extras)
        stacks = [rng.choice([1, 3, 9, 50, 400, 10**16]) for _ in range(seats)]
        players = [
            rng.choice([automatic, automatic, basic, at_random, raising]) for _ in range(seats)
        ]
        hand = Hand(rules, stacks=stacks, deck=pf.Deck(seed=rng.getrandbits(32)))
        assert sum(play(hand, players, rng)) == 0


@pytest.mark.parametrize("hero", [automatic, basic])
@pytest.mark.parametrize("opponent", [at_random, calling, raising])
@pytest.mark.lengthy
def test_beats_simple_players(hero, opponent):
    rng, rules, won = random.Random(1), Rules(big_blind=4, betting=pineapple.FixedLimit(4, 8)), []
    for seed in range(150):  # each deal from both seats, so that the cards' luck cancels
        first, second = (Hand(rules, stacks=[200, 200], deck=pf.Deck(seed=seed)) for _ in "ab")
        won.append(play(first, [hero, opponent], rng)[0] + play(second, [opponent, hero], rng)[1])
    assert mean(won) > 2 * stdev(won) / len(won) ** 0.5


def test_basic_lets_the_price_decide_a_draw():
    holes, board = ["6h5hKc", "AsAd3c"], "Qh9h2sJd4c"
    to_turn = ["raise 40", "call", "discard Kc", "discard 3c", "check", "check", "check"]
    assert kinds(after(holes, board, [*to_turn, "raise 4"])) == {"call"}
    assert kinds(after(holes, board, [*to_turn, "raise 160"])) == {"fold"}


@BOTH
def test_a_short_stack_counts_only_the_pot_that_it_can_win(player):
    holes = ["7c2d3h", "AsAd3c", "KsKd4c"]
    assert kinds(after(holes, "", ["raise 9000"], stacks=(100, 9000, 9000)), player) == {"fold"}


def test_basic_raises_the_nuts_and_never_folds_them():
    holes, board = ["AhKh2c", "9s9d3c"], "QhJhTh4d5s"
    to_flop = ["call", "check", "discard 2c", "discard 3c"]
    assert kinds(after(holes, board, to_flop)) == {"raise"}
    assert kinds(after(holes, board, [*to_flop, "check", "raise 196"])) == {"call"}


@BOTH
def test_two_nut_hands_stop_raising(player):
    rules = Rules(big_blind=4, betting=pineapple.SpreadLimit(4, 8), discard=None)
    hand = Hand.from_cards(rules, stacks=[10**9] * 2, holes=["AhKd", "AsKc"], board="QhJdTs2c3c")
    for _ in range(100):
        if hand.player is not None:
            hand.apply(player(hand.view(hand.player), seed=1))
    assert hand.payoffs() == (0, 0)


@BOTH
def test_never_folds_when_it_can_check(player):
    view = after(["7c2d3h", "AsAd3c"], "", ["call"], open_fold=True)
    assert "check" in kinds(view, player) <= {"check", "raise"}


@BOTH
def test_discards_the_best_card_for_the_game(player):
    holes, board = ["Ac2dKs", "9s9d3c"], "Kh4d5s"
    for high_low in (False, True):
        view = after(holes, board + "7c8c", ["call", "check"], high_low=high_low)
        best = pineapple.discards(holes[0], board, high_low=high_low)[0].card
        assert player(view) == Action("discard", card=best)
    view = after(["AcAd7s", "9s9d3c"], "", ["call", "check"], discard="preflop")
    assert str(player(view)) == "discard 7s"


@BOTH
def test_a_seed_repeats_the_action_whatever_the_hidden_cards(player):
    views = [after(["Jc9c4d", other], "", ["raise 12"]) for other in ("AsAdKh", "7s2d3h")]
    for seed in range(20):
        assert player(views[0], seed) == player(views[1], seed)


@BOTH
def test_refuses_a_view_with_nothing_to_decide(player):
    hand = Hand(Rules(), stacks=[50, 50], deck=pf.Deck(seed=1))
    with pytest.raises(pf.IllegalActionError, match="seat 0: seat 1 is to act"):
        player(hand.view(0))
    with pytest.raises(pf.PokerError, match="seed"):
        player(hand.view(1), seed=-1)
    with pytest.raises(TypeError, match="View"):
        player(hand)
    hand.apply("fold")
    with pytest.raises(pf.IllegalActionError, match="over"):
        player(hand.view(0))
