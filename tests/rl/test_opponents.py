"""One seat among opponents that are played in Python: in a vector, Gymnasium and PettingZoo."""

import copy
import pickle
from collections import Counter
from importlib.util import find_spec

import numpy as np
import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple, rl
from poker_fast.simulation import call_down

RULES, PINEAPPLE = pineapple.Rules(), "poker_fast/CrazyPineapple-v0"
needs_extra = pytest.mark.skipif(not find_spec("pettingzoo"), reason="needs the extra [rl]")
if find_spec("pettingzoo"):
    import gymnasium
    from gymnasium.utils.env_checker import check_env
    from pettingzoo.test import api_test, seed_test


def record(vector, steps):
    """All that some steps of random play show, by step and then by table."""
    rng, rows = np.random.default_rng(1), []
    for _ in range(steps):
        liking = 1 + rng.random(vector.mask.shape[1])
        liking[1] += 0.3
        paid = vector.step((liking * vector.mask).argmax(axis=1))
        rows.append(np.column_stack([*paid, vector.observation, vector.mask, vector.player]))
    return np.array(rows)


def folds(view):
    return view.default_action()


@pytest.mark.parametrize(
    ("rules", "options", "name", "function"),
    [
        (RULES, {"players": 2}, "call", call_down),
        (
            pineapple.Rules(
                high_low=True, showdown="in_order", max_runs=2, rake=pineapple.Rake(percent=5)
            ),
            {"stacks": [30, 1, 9, 50], "raise_sizes": [0.75]},
            "call",
            call_down,
        ),
        (ofc.Rules(button_always_moves=True, jokers=1), {"players": 3}, "quick", ofc.quick_action),
    ],
)
@pytest.mark.parametrize("seat", [0, 1])
def test_a_function_plays_as_its_twin_in_the_core(rules, options, name, function, seat):
    in_core, in_python = (
        rl.vector(rules, 3, seed=seat, opponent=opponent, seat=seat, **options)
        for opponent in (name, lambda view: function(view))
    )
    played = record(in_core, 40)
    assert np.array_equal(played, record(in_python, 40))
    assert played[..., 0].any() and played[..., 1].sum() > 5 and (played[..., -1] == seat).all()
    assert in_core.deck(2).deal(9) == in_python.deck(2).deal(9)


@pytest.mark.parametrize("rules", [RULES, ofc.Rules()])
def test_the_names_are_those_of_a_simulation(rules):
    with pytest.raises(pf.PokerError) as simulated:
        pf.simulate(rules, 1, strategy="?")
    with pytest.raises(pf.PokerError, match="'auto'") as caught:
        rl.vector(rules, opponent="?")
    assert str(caught.value) == str(simulated.value).replace("strategy", "opponent")


@pytest.mark.parametrize("opponent", ["auto", "basic", ["random", "auto"], pineapple.auto_action])
def test_a_seed_fixes_the_cards_the_seats_and_the_opponents_moves(opponent):
    vector = rl.vector(RULES, 3, 3, seed=5, opponent=opponent)
    first = record(vector, 12)
    assert np.array_equal(record(rl.vector(RULES, 2, 3, 5, opponent=opponent), 12), first[:, :2])
    for seed, same in (5, True), (6, False):
        vector.reset(seed)
        assert np.array_equal(record(vector, 12), first) == same


@pytest.mark.parametrize("name", ["auto", "expert"])
def test_a_named_player_opens_as_its_function_does(name):
    """Over many hands the button folds as often, and every raise is of a size that it makes."""
    function, tables = getattr(pineapple, f"{name}_action"), 150
    vector = rl.vector(RULES, tables, 2, seed=1, stacks=20, opponent=name, seat=0)
    put_in = 40 * vector.features.take(vector.observation, "street_bets[1,preflop]")
    wanted = Counter()
    for table in range(tables):
        hand = pineapple.Hand(RULES, [20, 20], vector.deck(table))
        action = function(hand.view(1), table)
        wanted[{"fold": 1, "call": 2}.get(action.kind) or action.amount] += 1
    found = Counter(put_in.round().tolist())
    assert len(found) > 1 and all(abs(found[n] - wanted[n]) < 20 for n in found | wanted)


def test_ofcs_auto_takes_a_seat():
    vector = rl.vector(ofc.Rules(), 1, seed=1, opponent="auto", seat=1)
    board = vector.features.take(vector.observation[0], "boards")[1]
    assert np.flatnonzero(board.sum(axis=0)).tolist() == sorted(vector.deck(0).deal(5))


def test_each_opponent_sits_in_its_place_and_sees_only_its_own_view():
    asked = []

    def at(place):
        def watch(*arguments):
            asked.append((place, *arguments))
            return 1 if not arguments[0].discarding else call_down(*arguments)

        return watch

    vector, seats = rl.vector(RULES, 1, 4, seed=1, opponent=[at(1), at(2), at(3)]), Counter()
    for _ in range(150):
        holes = pineapple.Hand(RULES, [200] * 4, vector.deck(0)).holes
        for place, view in asked:
            assert type(view) is pineapple.View
            assert view.seat == view.player == (vector.player[0] + place) % 4
            assert set(view.cards) <= set(holes[view.seat])
            others = {card for hole in holes for card in hole} - set(holes[view.seat])
            assert not others & {card for event in view.history for card in event.cards}
        asked.clear()
        if vector.step(vector.mask.argmax(axis=1))[1][0]:
            seats[vector.player[0]] += 1
    assert len(seats) == 4


def test_every_hand_is_counted_and_a_walk_is_paid():
    """Against players who always fold, the big blind wins the small one with no turn to act."""
    vector = rl.vector(RULES, 90, 3, seed=1, opponent=folds)
    seats = vector.player.copy()
    assert min(np.bincount(seats)) > 18
    walks = seats == 1
    assert (vector.mask[walks].sum(axis=1) == 1).all() and vector.mask[walks, 1].all()
    rewards, done = vector.step(np.where(walks, 1, 54))
    assert done.all() and rewards.tolist() == np.array([2, 1, 3])[seats].tolist()
    rewards, done = vector.step(np.ones(90, int))
    assert not rewards.any() and not done.any() and (vector.player != seats).any()


def test_a_refused_step_changes_nothing_and_a_copy_plays_on():
    for rules, opponent in (RULES, "auto"), (ofc.Rules(), ["quick"]):
        vector = rl.vector(rules, 2, 2, seed=1, opponent=opponent)
        record(vector, 3)
        twin, numbers = copy.copy(vector), [vector.mask[0].argmax(), vector.mask[1].argmin()]
        vector.mask[:] = True
        with pytest.raises(pf.IllegalActionError, match="table 1"):
            vector.step(numbers)
        vector.mask[:] = twin.mask
        assert np.array_equal(record(vector, 9), record(twin, 9))


class Faulty:
    """It calls until it is given a fault."""

    fault = None

    def __call__(self, view):
        return call_down(view) if self.fault is None else self.fault()


FAULTS = [
    (lambda: "raise 1", pf.IllegalActionError, "opponent Faulty, in seat 0, returned 'raise 1': "),
    (lambda: 2, pf.IllegalActionError, "opponent Faulty, in seat 0, returned 2: .* mask is 0"),
    (lambda: None, pf.IllegalActionError, "opponent Faulty, in seat 0, returned None"),
    (lambda: 1 / 0, ZeroDivisionError, "by zero\nin the opponent Faulty, in seat 0"),
]


@pytest.mark.parametrize(("fault", "error", "words"), FAULTS)
@pytest.mark.parametrize(
    ("make", "action"),
    [
        (lambda **setup: rl.vector(RULES, 2, **setup), [1, 1]),
        pytest.param(lambda **setup: gymnasium.make(PINEAPPLE, **setup), 1, marks=needs_extra),
        pytest.param(lambda **setup: rl.PineappleEnv(**setup), 1, marks=needs_extra),
    ],
)
def test_an_opponents_fault_is_named_and_needs_a_reset(make, action, fault, error, words):
    opponent = Faulty()
    env = make(players=2, opponent=opponent, seat=1)
    env.reset(seed=1)
    opponent.fault = fault
    with pytest.raises(error, match=words) as caught:
        env.step(action)
    assert ("at table 0" in getattr(caught.value, "__notes__", ())) == (action == [1, 1])
    opponent.fault = None
    with pytest.raises(pf.IllegalActionError, match="did not finish its turn: call reset"):
        env.step(action)
    env.reset(seed=1)
    env.step(action)


@needs_extra
@pytest.mark.filterwarnings(
    "error",
    "ignore:Observation (is not a NumPy|space for each agent)",
    "ignore:reset ignores ..options",
)
def test_the_libraries_own_tests():
    check_env(gymnasium.make(PINEAPPLE, players=3, opponent="auto").unwrapped)
    check_env(gymnasium.make("poker_fast/PineappleOFC-v0", opponent=folds).unwrapped)
    for make in (
        lambda: rl.PineappleEnv(players=3, opponent="auto"),
        lambda: rl.PineappleEnv(players=2, opponent=folds, seat=0),
        lambda: rl.OfcEnv(opponent="random"),
    ):
        api_test(make(), num_cycles=30)
        seed_test(make, num_cycles=20)


@needs_extra
def test_gymnasium_shows_what_the_vector_does():
    envs = gymnasium.make_vec(PINEAPPLE, 4, players=3, opponent="auto", strict=True)
    seed = int(np.random.default_rng(7).integers(2**63))
    vector, seen = rl.vector(RULES, 4, 3, seed, opponent="auto"), envs.reset(seed=7)[0]
    for _ in range(20):
        assert np.array_equal(seen, vector.observation)
        numbers = vector.mask[:, 1:].argmax(axis=1) + 1
        seen, rewards, done, _, _ = envs.step(numbers)
        assert np.array_equal([rewards, done], vector.step(numbers))


@needs_extra
def test_pettingzoos_learner_wins_what_it_would_in_a_plain_hand():
    env, seats = rl.PineappleEnv(players=3, opponent=call_down, render_mode="ansi"), set()

    def raises_by_seven(view):
        return "raise 7" if not view.street and view.to_call < 3 else call_down(view)

    for seed in range(12):
        env.reset(seed, {"deck": pf.Deck(seed)})
        seat, won = env.view("learner_0").seat, 0
        for agent in env.agent_iter():
            _, reward, over, _, _ = env.last()
            won += reward
            env.step(None if over else raises_by_seven(env.view(agent)))
        hand = pineapple.Hand(RULES, [200] * 3, pf.Deck(seed))
        while hand.player is not None:
            hand.apply(
                (raises_by_seven if hand.player == seat else call_down)(hand.view(hand.player))
            )
        assert won == hand.payoffs()[seat] and "learner_0 raises" in env.render()
        seats.add(seat)
    assert seats == {0, 1, 2}


@needs_extra
def test_pettingzoos_learner_is_paid_for_a_walk():
    env = rl.PineappleEnv(players=2, opponent=folds, seat=0)
    env.reset(1)
    seen, reward, over, _, _ = env.last()
    assert (np.flatnonzero(seen["action_mask"]).tolist(), reward, over) == ([1], 0, False)
    for action, words in (0, "mask is 0"), ("check", "ended before your turn"):
        with pytest.raises(pf.IllegalActionError, match=words):
            env.step(action)
    env.step(1)
    seen, reward, over, _, _ = env.last()
    assert (seen["action_mask"].any(), reward, over) == (False, 1, True)


@needs_extra
def test_an_ofc_learner_is_paid_for_every_hand_of_an_episode():
    rules, fantasylands = ofc.Rules(button_always_moves=True), 0
    alone, everyone = rl.OfcEnv(rules, opponent="quick", seat=1), rl.OfcEnv(rules)
    for seed in range(8):
        totals = Counter()
        alone.reset(seed)
        everyone.reset(seed)
        everyone._random.integers(2**63)  # the seed of the opponents
        for env in alone, everyone:
            for agent in env.agent_iter():
                _, reward, over, _, _ = env.last()
                totals[agent] += reward
                fantasylands += any(env.view(agent).fantasyland)
                env.step(None if over else ofc.quick_action(env.view(agent)))
        assert totals["learner_0"] == totals["player_1"]
    assert fantasylands


@needs_extra
@pytest.mark.parametrize("name", ["PineappleEnv", "OfcEnv"])
@pytest.mark.parametrize("opponent", [None, "random"])
def test_a_pickled_environment_plays_on(name, opponent):
    def rest_of_episode(env):
        for _ in env.agent_iter():
            seen, reward, over, _, _ = env.last()
            yield seen["observation"].tolist(), reward
            env.step(None if over else seen["action_mask"][1:].argmax() + 1)

    env = getattr(rl, name)(players=2, opponent=opponent)
    env.reset(1)
    twin = pickle.loads(pickle.dumps(env))
    assert list(rest_of_episode(twin)) == list(rest_of_episode(env))


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"opponent": "quick"}, pf.PokerError, "opponent must be one of 'call', 'auto'"),
        ({"opponent": 3}, TypeError, "a name or a function of a view, not 3"),
        ({"opponent": ["auto"]}, pf.RulesError, "a list of 5 for 6 players, not of 1"),
        ({"opponent": "auto", "seat": 6}, pf.PokerError, "seat must be from 0 to 5"),
        ({"opponent": "auto", "ante": 1}, TypeError, "no option 'ante'"),
        ({"opponent": "auto", "players": 10, "stacks": 10**18}, pf.LimitError, "64-bit"),
        ({"seat": 0}, pf.PokerError, "needs an opponent"),
        ({"rules": caribbean.Rules(), "opponent": "auto"}, TypeError, "against the house"),
    ],
)
def test_mistakes(options, error, words):
    with pytest.raises(error, match=words):
        rl.vector(**{"rules": RULES, "tables": 1} | options)
