"""``rl.vector`` beside the environments whose steps it must equal."""

import copy
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from unittest import mock

import numpy as np
import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple, rl
from tests.fuzz.test_arguments import ODD
from tests.pineapple.play import SCALE, random_hand, random_room
from tests.rl.twins import OFC_RULES, RAISE_SIZES

needs_extra = pytest.mark.skipif(not find_spec("pettingzoo"), reason="needs the extra [rl]")
GAMES = [caribbean.Rules(), pineapple.Rules(), ofc.Rules()]
games = pytest.mark.parametrize("rules", GAMES, ids=["caribbean", "pineapple", "ofc"])


def any_legal(vector, rng):
    """Each table checks or calls about half the time, and else takes any legal number."""
    liking = rng.random(vector.mask.shape, np.float32)
    liking[:, 1] += 0.3
    return ((liking + 1) * vector.mask).argmax(axis=1)


def play_beside(vector, make_env, steps, choose, watched=None):
    """Plays the same numbers in an environment for each watched table, which by default is all.
    Returns the episodes finished."""
    envs, episodes = {table: make_env() for table in watched or range(vector.tables)}, 0
    rng = np.random.default_rng(1)
    for table, env in envs.items():
        env.reset(options={"deck": vector.deck(table)})
    for _ in range(steps):
        numbers = any_legal(vector, rng).tolist()
        for table, env in envs.items():
            seen = env.observe(env.agent_selection)
            assert env.agent_selection == f"player_{vector.player[table]}"
            assert np.flatnonzero(vector.observation[table] != seen["observation"]).tolist() == []
            assert np.flatnonzero(vector.mask[table] != seen["action_mask"]).tolist() == []
            numbers[table] = choose(env, np.flatnonzero(seen["action_mask"]).tolist())
        rewards, done = vector.step(numbers)
        for table, env in envs.items():
            with mock.patch("poker_fast.rl._shared.next_deck", return_value=vector.deck(table)):
                env.step(numbers[table])
                assert list(map(float, rewards[table])) == list(env.rewards.values())
                assert done[table] == env.terminations["player_0"]
                if done[table]:
                    env.reset()
        episodes += done.sum()
    return episodes


def pineapple_beside(rng, rules, stacks, sizes, steps):
    def choose(env, legal):
        return 1 if 1 in legal and rng.random() < 0.55 else rng.choice(legal)

    vector = rl.vector(rules, 2, seed=rng.getrandbits(64), stacks=stacks, raise_sizes=sizes)
    return play_beside(
        vector, lambda: rl.PineappleEnv(rules, None, stacks, raise_sizes=sizes), steps, choose
    )


@needs_extra
def test_pineapple_steps_equal_the_environments():
    rng, episodes = random.Random(1), 0
    for _ in range(60 * SCALE):
        hand = random_hand(rng, **random_room(rng))
        if hand.player is not None and not hand.most_runs:
            stacks, sizes = hand.starting_stacks, rng.choice(RAISE_SIZES)
            episodes += pineapple_beside(rng, hand.rules, stacks, sizes, 10 + 6 * len(stacks))
    assert episodes > 300


@pytest.mark.parametrize(
    ("rules", "stacks"),
    [
        (pineapple.Rules(big_blind=10**16 + 1), [10**18 - seat for seat in range(9)]),
        (pineapple.Rules(big_blind=10**9 + 7), [10**15, 10**15]),
        (pineapple.Rules(big_blind=50), [3, 5]),  # only the discards are left to play
        (pineapple.Rules(betting=pineapple.FixedLimit(2, uncapped_heads_up=True)), [900, 900]),
    ],
)
@needs_extra
def test_pineapple_at_the_limits(rules, stacks):
    assert pineapple_beside(random.Random(2), rules, stacks, (1e-9, 1 / 3, 999.999, 1000), 80)


@pytest.mark.parametrize(
    ("rules", "players", "tables", "steps"),
    [
        (pineapple.Rules(), 2, 600, 40),
        (pineapple.Rules(high_low=True, discard="showdown"), 5, 600, 40),
        (pineapple.Rules(), 2, 1, 150 * SCALE),
    ],
)
@needs_extra
def test_pineapple_on_and_off_the_shared_betting_tree(rules, players, tables, steps):
    """A line of betting is shared once it has been played often, by many tables or by one."""
    rng, vector = random.Random(5), rl.vector(rules, tables, players, seed=5)

    def choose(env, legal):
        return 1 if 1 in legal and rng.random() < 0.6 else rng.choice(legal)

    watched = {0, tables // 2, tables - 1}
    assert play_beside(vector, lambda: rl.PineappleEnv(rules, players), steps, choose, watched)


def test_a_full_betting_tree_plays_as_one_with_room():
    """A lone table's tree has room for 33 nodes, and that of 40 tables for over a thousand."""
    lone, many = (rl.vector(pineapple.Rules(), tables, 2, seed=6) for tables in (1, 40))
    rng = np.random.default_rng(6)
    for _ in range(3000):
        numbers = any_legal(many, rng)
        assert np.array_equal(lone.step(numbers[:1])[0][0], many.step(numbers)[0][0])
        assert np.array_equal(lone.observation[0], many.observation[0])


def test_a_shuffle_that_must_draw_again_deals_the_same_deck(backend):
    """With this seed the first draw is one of the few, about 1 in 10^8, that would be unfair."""
    vector = rl.vector(caribbean.Rules(), 1, seed=5942018)
    assert np.flatnonzero(vector.observation[0, :52]).tolist() == sorted(vector.deck(0).deal(5))


@needs_extra
def test_pineapple_counts_four_raises_at_most():
    vector = rl.vector(pineapple.Rules(), 1, 2, seed=1)
    play_beside(vector, lambda: rl.PineappleEnv(players=2), 12, lambda env, legal: 54)
    assert vector.observation[0, [280, 294]].tolist() == [1, 1]


@pytest.mark.parametrize(("rules", "players"), OFC_RULES)
@needs_extra
def test_ofc_steps_equal_the_environments(rules, players):
    rng, dealt, repeats = random.Random(3), [], set()

    def choose(env, legal):
        """Mostly the quick player's move, since a random one seldom reaches Fantasyland."""
        view = env.view(env.agent_selection)
        dealt.append(len(view.cards))
        repeats.update(view.repeats)
        if rng.random() < (0.3 if len(view.cards) > 5 else 0.05):
            return rng.choice(legal)
        return env.action_number(view, ofc.quick_action(view, fantasyland_value=16))

    vector = rl.vector(rules, 2, players, seed=players)
    assert play_beside(vector, lambda: rl.OfcEnv(rules, players), 150 * SCALE, choose)
    assert (max(dealt) >= 14) == rules.fantasyland
    assert any(repeats) or not rules.repeat_middle


@needs_extra
def test_caribbean_steps_equal_the_environments():
    side_bets = {"progressive": caribbean.Progressive(), "five_plus_one": caribbean.FivePlusOne()}
    rng = np.random.default_rng(4)
    for rules, ante in (caribbean.Rules(), None), (caribbean.Rules(max_payout=50, **side_bets), 9):
        vector, env = rl.vector(rules, 200, seed=5, ante=ante), rl.CaribbeanEnv(rules, ante)
        for _ in range(4):
            numbers, wanted = (rng.random(200) < 0.8).astype(int), []
            for table, number in enumerate(numbers):
                seen, info = env.reset(options={"deck": vector.deck(table)})
                assert np.array_equal(vector.observation[table], seen)
                assert np.array_equal(vector.mask[table], info["action_mask"])
                wanted.append([env.step(number)[1]])
            rewards, done = vector.step(numbers)
            assert rewards.tolist() == wanted and done.all() and not vector.player.any()


def last_legal(vector):
    return vector.mask.shape[1] - 1 - vector.mask[:, ::-1].argmax(axis=1)


def record(vector, steps=30):
    """All that some steps show, by step and then by table."""
    rows = []
    for _ in range(steps):
        paid = vector.step(last_legal(vector))
        rows.append(np.column_stack([*paid, vector.observation, vector.mask, vector.player]))
    return np.array(rows)


@games
def test_a_seed_fixes_each_tables_decks_on_every_backend(rules, backend):
    vector = rl.vector(rules, 5, seed=7)
    assert pf.format_cards(vector.deck(4).deal(3)) == "Kh Jc Ks"
    first = record(vector)
    assert np.array_equal(record(rl.vector(rules, 3, seed=7)), first[:, :3])
    assert not np.array_equal(first[:, 0], first[:, 1])
    for seed, same in (7, True), (8, False), (None, False):
        vector.reset(seed)
        assert np.array_equal(record(vector), first) == same


@games
def test_the_arrays_are_written_in_place_and_never_trusted(rules):
    vector, twin = rl.vector(rules, 4, seed=1), rl.vector(rules, 4, seed=1)
    arrays = vector.observation, vector.mask, vector.player
    assert [array.dtype for array in arrays] == [np.float32, np.bool_, np.int64]
    for _ in range(25):
        for array in arrays:
            array.view(np.uint8)[...] = 0xFF
        if not twin.mask.all():
            with pytest.raises(pf.IllegalActionError):
                vector.step(twin.mask.argmin(axis=1))
        numbers = last_legal(twin)
        assert np.array_equal(vector.step(numbers)[0], twin.step(numbers)[0])
        assert all(map(np.array_equal, arrays, (twin.observation, twin.mask, twin.player)))
    for array in arrays:
        with pytest.raises(ValueError, match="does not own"):
            array.resize(1, refcheck=False)
    del vector
    assert np.array_equal(arrays[0], twin.observation)


@games
def test_an_illegal_action_names_its_table_and_changes_none(rules):
    vector, twin = rl.vector(rules, 4, seed=1), rl.vector(rules, 4, seed=1)
    count = vector.mask.shape[1]
    cases = [(-1, np.int16), (count, np.int16), (2**32 + 1, np.int64), (2**64 - 1, np.uint64)]
    for number, dtype in cases + [(n, int) for n in np.flatnonzero(~vector.mask[2])]:
        numbers = last_legal(vector).astype(dtype)
        numbers[2] = number
        with pytest.raises(pf.IllegalActionError, match=f"table 2: action {number} is not legal"):
            vector.step(numbers)
    assert np.array_equal(record(vector), record(twin))


@pytest.mark.parametrize("dtype", ["u1", "i1", "i2", ">u2", "u4", ">i8", "u8"])
def test_actions_of_any_integer_type_and_layout(dtype):
    vector = rl.vector(pineapple.Rules(), 3, 2)
    rewards, done = vector.step(np.array([0, 9, 1, 9, 0], dtype)[::-2])
    assert rewards.tolist() == [[1, -1], [0, 0], [1, -1]] and done.tolist() == [True, False, True]


@games
@pytest.mark.parametrize("branch", [copy.copy, copy.deepcopy])
def test_a_copy_plays_on_by_itself(rules, branch):
    vector = rl.vector(rules, 4)
    record(vector, 7)
    twin, wanted = branch(vector), record(vector)
    del vector
    assert np.array_equal(record(twin), wanted)
    with pytest.raises(TypeError, match="cannot be pickled"):
        pickle.dumps(twin)


def test_threads_take_turns_at_one_vector():
    rules = pineapple.Rules(discard=None)
    vector, twin = rl.vector(rules, 2000, seed=1), rl.vector(rules, 2000, seed=1)
    calls = [np.ones(2000, int)] * 60
    with ThreadPoolExecutor(4) as pool:
        won = sum(rewards for rewards, _ in pool.map(vector.step, calls))
    assert np.array_equal(won, sum(twin.step(numbers)[0] for numbers in calls)) and won.any()


PINEAPPLE, HOLDEM = pineapple.Rules(), pineapple.Rules(discard=None)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: rl.vector("ofc"), TypeError, "rules must be"),
        (lambda: rl.vector(PINEAPPLE, 0), pf.PokerError, "tables"),
        (lambda: rl.vector(PINEAPPLE, 10**9), pf.PokerError, "tables"),
        (lambda: rl.vector(PINEAPPLE, seed=-1), pf.PokerError, "seed"),
        (lambda: rl.vector(PINEAPPLE, ante=1), TypeError, "no option 'ante'"),
        (lambda: rl.vector(HOLDEM, players=2, stacks=1), pf.RulesError, "nobody"),
        (lambda: rl.vector(PINEAPPLE, players=10, stacks=10**18), pf.LimitError, "64-bit"),
        (lambda: rl.vector(ofc.Rules(), players=4), pf.RulesError, "players"),
        (lambda: rl.vector(caribbean.Rules(), players=2), pf.RulesError, "players"),
        (lambda: rl.vector(caribbean.Rules(max_ante=10**18), ante=10**18), pf.LimitError, "64-bit"),
        (lambda: rl.vector(PINEAPPLE, 2).step([1]), pf.PokerError, "2 tables, but 1"),
        (lambda: rl.vector(PINEAPPLE, 2).step([[1], [1]]), pf.PokerError, "dimension"),
        (lambda: rl.vector(PINEAPPLE, 2).step([1.0, 1.0]), TypeError, "integers"),
        (lambda: rl.vector(PINEAPPLE, 2).step([True, True]), TypeError, "integers"),
        (lambda: rl.vector(PINEAPPLE, 2).deck(2), pf.PokerError, "table"),
    ],
)
def test_mistakes(call, error, words):
    with pytest.raises(error, match=words):
        call()


@games
def test_odd_arguments_get_only_poker_errors_and_type_errors(rules):
    vector = rl.vector(rules, 2)
    names = (
        "rules",
        "tables",
        "players",
        "seed",
        "ante",
        "stacks",
        "raise_sizes",
        "opponent",
        "seat",
    )
    for odd in ODD:
        calls = [partial(rl.vector, **{"rules": rules, "tables": 2, name: odd}) for name in names]
        calls += [partial(method, odd) for method in (vector.step, vector.reset, vector.deck)]
        for call in calls:
            with suppress(pf.PokerError, TypeError):
                call()
    assert vector.mask.any(axis=1).all()


WITHOUT_THE_EXTRA = """
import sys
sys.modules["gymnasium"] = sys.modules["pettingzoo"] = None
from poker_fast import caribbean, ofc, pineapple, rl
for game in caribbean, pineapple, ofc:
    vector = rl.vector(game.Rules(), 3, seed=1)
    print(sum(vector.step(vector.mask.argmax(axis=1))[1].sum() for _ in range(20)) > 0)
from poker_fast.rl import OfcEnv
"""


@pytest.mark.unsanitized
def test_without_the_extra_vectors_play_and_an_environment_says_what_to_install():
    run = subprocess.run([sys.executable, "-c", WITHOUT_THE_EXTRA], capture_output=True, text=True)
    assert run.stdout.split() == ["True"] * 3
    assert "OfcEnv needs the extra [rl]" in run.stderr and '"gymnasium>=' in run.stderr
