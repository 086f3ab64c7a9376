"""One seat among built-in opponents, through Gymnasium."""

import copy
import random
from unittest import mock

import numpy as np
import pytest

import poker_fast as pf
from poker_fast import ofc, pineapple
from poker_fast.simulation._players import call_down
from tests.pineapple.play import SCALE, random_hand, random_rake

gymnasium = pytest.importorskip("gymnasium")
pytest.importorskip("pettingzoo")

from gymnasium.utils.env_checker import check_env  # noqa: E402

from poker_fast import rl  # noqa: E402
from tests.rl.twins import OFC_RULES  # noqa: E402

PINEAPPLE, OFC = "poker_fast/CrazyPineapple-v0", "poker_fast/PineappleOFC-v0"
names = pytest.mark.parametrize("name", [PINEAPPLE, OFC])


@names
@pytest.mark.parametrize("options", [{}, {"opponent": "random", "players": 2, "seat": 0}])
@pytest.mark.filterwarnings("error")
def test_gymnasiums_own_test(name, options):
    check_env(gymnasium.make(name, **options).unwrapped)


def episode_beside(env, plain, opponent, choose, seed):
    """Plays an episode in both, with the core's opponent played by its twin in Python."""
    seen, info = env.reset(seed=seed)
    tables = env.unwrapped._seats.tables
    agent, over, deck_seed = f"player_{tables.player[0]}", False, tables.deck_seed(0)
    decks = (pf.Deck(deck_seed + hand) for hand in range(1000))  # an OFC agent acts in its first

    def let_opponents_play():
        won = 0
        while not plain.terminations[agent] and plain.agent_selection != agent:
            plain.step(opponent(plain.view(plain.agent_selection)))
            won += plain.rewards[agent]
        return won

    with mock.patch("poker_fast.rl._shared.next_deck", side_effect=decks):
        plain.reset()
        owed = let_opponents_play()
        while True:
            wanted = plain.observe(agent)
            legal = np.flatnonzero(wanted["action_mask"]).tolist() or [1]
            assert np.flatnonzero(seen != wanted["observation"]).tolist() == []
            assert np.flatnonzero(info["action_mask"]).tolist() == legal
            if over:
                return
            number = choose(plain.view(agent), legal)
            if not plain.terminations[agent]:
                plain.step(number)
                owed += plain.rewards[agent] + let_opponents_play()
            seen, reward, over, truncated, info = env.step(number)
            assert (reward, over, truncated) == (owed, plain.terminations[agent], False)
            owed = 0


def test_pineapple_among_callers_equals_the_plain_environment():
    rng = random.Random(1)
    for _ in range(40 * SCALE):
        hand = random_hand(rng, rake=random_rake(rng))
        if hand.player is None:
            continue
        setup = {"rules": hand.rules, "stacks": hand.starting_stacks}
        env, plain = gymnasium.make(PINEAPPLE, **setup), rl.PineappleEnv(**setup)
        for seed in range(4):
            episode_beside(env, plain, call_down, lambda view, legal: rng.choice(legal), seed)


@pytest.mark.parametrize(("rules", "players"), OFC_RULES[:2])
def test_ofc_among_quick_players_equals_the_plain_environment(rules, players, backend):
    env, plain = gymnasium.make(OFC, rules=rules, players=players), rl.OfcEnv(rules, players)
    in_fantasyland = []

    def choose(view, legal):
        in_fantasyland.append(any(view.fantasyland))
        return plain.action_number(view, ofc.quick_action(view))

    for seed in range(8 * SCALE):
        episode_beside(env, plain, ofc.quick_action, choose, seed)
    assert any(in_fantasyland)


def test_a_random_opponent_takes_each_number_alike_and_a_walk_is_paid():
    """The button has 1 in and 1 to call: it folds, calls, or raises to 4, 200, 6 or 10."""
    envs = gymnasium.make_vec(PINEAPPLE, 6000, players=2, seat=0, opponent="random")
    seen, info = envs.reset(seed=1)
    put_in, counts = np.unique((400 * seen[:, 290]).round(), return_counts=True)
    assert put_in.tolist() == [1, 2, 4, 6, 10, 200] and abs(counts - 1000).max() < 120
    walks = seen[:, 286] == 0
    assert walks.sum() == counts[0] and (info["action_mask"][walks].sum(axis=1) == 1).all()
    _, rewards, done, _, info = envs.step(np.ones(6000, int))
    assert (rewards[walks] == 1).all() and done[walks].all() and not info["illegal"].any()


def test_the_seat_is_drawn_for_each_episode():
    envs = gymnasium.make_vec(PINEAPPLE, 3000, players=3)
    buttons = envs.reset(seed=1)[0][:, [270, 284, 298]]
    assert abs(buttons.sum(axis=0) - 1000).max() < 100
    envs.step(np.zeros(3000, int))
    assert (envs.step(np.zeros(3000, int))[0][:, [270, 284, 298]] != buttons).any()


@names
@pytest.mark.filterwarnings("error")
def test_the_native_vector_deals_again_at_the_next_step(name):
    native = gymnasium.make_vec(name, 20, opponent="random", strict=True)
    assert native.metadata["autoreset_mode"] is gymnasium.vector.AutoresetMode.NEXT_STEP
    assert not isinstance(native, gymnasium.vector.SyncVectorEnv)
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(native)
    single = gymnasium.make(name, opponent="random", strict=True)
    (seen, info), first = envs.reset(seed=3), single.reset(seed=3)[0]
    assert np.array_equal(seen[0], first)
    done, totals, episodes = np.zeros(20, bool), np.zeros(20), 0
    for _ in range(30):
        numbers = np.where(done, 0, envs.action_space.sample(tuple(info["action_mask"])))
        earlier, kept, was_done = seen, seen.copy(), done
        seen, rewards, done, truncated, info = envs.step(numbers)
        assert seen in envs.observation_space and np.array_equal(earlier, kept)
        assert not (rewards[was_done].any() or done[was_done].any() or truncated.any())
        assert (seen[was_done] != earlier[was_done]).any(axis=1).all()
        totals = np.where(was_done, 0, totals + rewards)
        if done.any():
            assert np.array_equal(info["episode"]["r"][done], totals[done])
        episodes += done.sum()
    assert episodes > 50


@names
def test_a_masked_action_plays_the_first_legal_one_or_is_refused(name):
    env, strict = gymnasium.make(name).unwrapped, gymnasium.make(name, strict=True).unwrapped
    mask = env.reset(seed=1)[1]["action_mask"]
    strict.reset(seed=1)
    with pytest.raises(pf.IllegalActionError, match="its mask is 0"):
        strict.step(mask.argmin())
    twin = copy.deepcopy(env)
    replaced = env.step(mask.argmin())
    for legal in strict.step(mask.argmax()), twin.step(mask.argmax()):
        assert np.array_equal(replaced[0], legal[0]) and replaced[1:4] == legal[1:4]
        assert replaced[4]["illegal"] and not legal[4]["illegal"]


def dealt(envs):
    envs.reset(seed=1)
    return envs


def folded():
    env = dealt(gymnasium.make(PINEAPPLE, seat=2))
    env.step(0)
    return env


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: gymnasium.make(OFC, opponent="call"), pf.PokerError, "'quick', 'auto', 'random'"),
        (lambda: gymnasium.make(OFC, seat=2), pf.PokerError, "seat"),
        (lambda: gymnasium.make(OFC, stacks=9), TypeError, "no option 'stacks'"),
        (lambda: gymnasium.make(OFC, rules=pineapple.Rules()), TypeError, "rules"),
        (lambda: gymnasium.make(OFC).reset(options={"deck": 1}), pf.PokerError, "no options"),
        (lambda: gymnasium.make_vec(OFC, 0), pf.PokerError, "num_envs"),
        (lambda: gymnasium.make_vec(OFC, 2, render_mode="ansi"), TypeError, "render_mode"),
        (lambda: gymnasium.make_vec(OFC, 2).step([5, 5]), pf.IllegalActionError, "reset"),
        (lambda: dealt(gymnasium.make_vec(OFC, 2)).step([5, -1]), pf.IllegalActionError, "table 1"),
        (lambda: dealt(gymnasium.make(OFC)).step(280), pf.IllegalActionError, "279"),
        (lambda: folded().step(1), pf.IllegalActionError, "over"),
    ],
)
def test_mistakes(call, error, words):
    with pytest.raises(error, match=words):
        call()
