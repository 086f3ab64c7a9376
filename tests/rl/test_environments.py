import copy
import random

import numpy as np
import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple

gymnasium = pytest.importorskip("gymnasium")
pytest.importorskip("pettingzoo")

from gymnasium.utils.env_checker import check_env  # noqa: E402
from pettingzoo.test import api_test, render_test, seed_test  # noqa: E402

from poker_fast.rl import CaribbeanEnv, OfcEnv, PineappleEnv  # noqa: E402

LIMIT = pineapple.Rules(betting=pineapple.FixedLimit(2, 4), discard="turn", high_low=True, ante=1)
ROOM = pineapple.Rules(showdown="in_order", max_runs=2)
TABLES = {
    "pineapple": PineappleEnv,
    "limit": lambda **more: PineappleEnv(LIMIT, stacks=[30, 3, 9], **more),
    "room": lambda **more: PineappleEnv(ROOM, stacks=[30, 3, 9], **more),
    "holdem": lambda **more: PineappleEnv(pineapple.Rules(discard=None), 2, **more),
    "ofc": OfcEnv,
    "jokers": lambda **more: OfcEnv(ofc.Rules(jokers=2), **more),
    "ofc3": lambda **more: OfcEnv(ofc.Rules(progressive=True, button_always_moves=True), 3, **more),
}
tables = pytest.mark.parametrize("make", TABLES.values(), ids=TABLES)


def legal(env):
    return np.flatnonzero(env.observe(env.agent_selection)["action_mask"]).tolist()


def same(first, second):
    return all(np.array_equal(first[key], second[key]) for key in first)


@tables
# PettingZoo excuses only its own games, by name, for the dictionary that an action mask needs.
@pytest.mark.filterwarnings(
    "error",
    "ignore:Observation (is not a NumPy|space for each agent)",
    "ignore:reset ignores ..options",  # which api_test makes up
)
def test_pettingzoos_own_tests(make):
    api_test(make(), num_cycles=100)
    seed_test(make, num_cycles=50)
    render_test(make)


@pytest.mark.filterwarnings("error")
def test_gymnasiums_own_test():
    check_env(gymnasium.make("poker_fast/CaribbeanStud-v0").unwrapped)


@tables
@pytest.mark.parametrize("everyone", [True, False])
def test_a_truncated_agent_steps_none(make, everyone):
    env = make()
    env.reset(1)
    env.truncations.update(dict.fromkeys(env.agents if everyone else [env.agent_selection], True))
    with pytest.raises(pf.IllegalActionError, match="only step None"):
        env.step(legal(env)[0])
    for _ in env.agent_iter():
        assert env.last()[3]
        env.step(None)
    assert env.agents == []


@pytest.mark.parametrize("make", [CaribbeanEnv, PineappleEnv, OfcEnv])
def test_seeds_have_128_bits_and_an_unknown_option_is_named(make):
    def cards(**arguments):
        env = make()
        env.reset(**arguments)
        return (env.view() if make is CaribbeanEnv else env.view("player_0")).cards

    for seed in (7, 2**64 - 1, 2**128 - 1):
        deck = pf.Deck(int(np.random.default_rng(seed).integers(2**63)))
        assert cards(seed=seed) == cards(options={"deck": deck})
    with pytest.warns(UserWarning, match=r"ignores \['Deck'") as caught:
        cards(options={"Deck": deck})
    assert caught[0].filename == __file__


def test_caribbean_pays_by_the_rules():
    env = CaribbeanEnv(caribbean.Rules(max_payout=50), ante=10, render_mode="ansi")
    deck = pf.Deck.stacked("AsKsQsJsTs 2c2d3h4h5c")
    for action, reward in ((0, -10), (np.int64(1), 60), (np.array(1), 60), ("bet", 60)):
        observation, info = env.reset(options={"deck": deck})
        assert np.flatnonzero(observation).tolist() == [35, 39, 43, 47, 51, 52]
        assert info["action_mask"].tolist() == [1, 1] and "2d" not in env.render()
        assert env.step(action)[1:4] == (reward, True, False)
        assert not env.action_masks().any()
    with pytest.raises(pf.IllegalActionError):
        env.step(1)


def test_caribbean_environments_run_as_a_vector():
    envs = gymnasium.make_vec("poker_fast/CaribbeanStud-v0", 3, "sync", ante=2)
    envs.reset(seed=1)
    assert envs.step(np.zeros(3, int))[1].tolist() == [-2] * 3


@tables
def test_every_masked_in_action_is_legal_and_no_other(make):
    env, rng = make(), random.Random(1)
    for seed in range(4):
        env.reset(seed)
        totals = dict.fromkeys(env.agents, 0)
        for agent in env.agent_iter():
            observation, reward, over, _, _ = env.last()
            totals[agent] += reward
            assert observation in env.observation_space(agent)
            view, numbers = env.view(agent), legal(env)
            actions = {env.decode(view, number) for number in numbers}
            assert len(actions) == len(numbers) and all(a in view.legal_actions() for a in actions)
            for number in numbers[::7] + numbers[-5:]:
                assert env.action_number(view, env.decode(view, number)) == number
            if isinstance(env, OfcEnv) and len(view.cards) <= 5:
                assert len(actions) == len(view.legal_actions())
            if over:
                env.step(None)
                continue
            others = [other for other in env.agents if other != agent]
            assert not any(env.observe(other)["action_mask"].any() for other in others)
            closed = sorted(set(range(-1, env.action_space(agent).n + 1)) - set(numbers))
            with pytest.raises(pf.IllegalActionError):
                env.step(rng.choice(closed))
            assert same(env.observe(agent), observation)
            env.step(rng.choice(numbers))
        assert sum(totals.values()) == 0


@pytest.mark.parametrize("name", ["pineapple", "ofc"])
def test_hidden_cards_change_no_observation(name):
    """The hidden card of seat 1 is its discard, swapped for one that is never dealt."""
    order, envs = list(pf.Deck(3).deal(52)), [TABLES[name](), TABLES[name]()]
    at = 3 if name == "pineapple" else 13
    other = order[:]
    other[at], other[51] = order[51], order[at]
    for env, cards in zip(envs, (order, other), strict=True):
        env.reset(options={"deck": pf.Deck.stacked(cards)})
    differed = False
    while not envs[0].terminations["player_0"] and len(envs[0].view("player_0").cards) < 14:
        assert same(*(env.observe("player_0") for env in envs))
        differed |= not same(*(env.observe("player_1") for env in envs))
        views = [env.view(env.agent_selection) for env in envs]
        if name == "pineapple" and views[0].discarding:
            actions = [2 + view.cards[0] for view in views]
        elif name == "pineapple":
            actions = [1, 1]
        else:
            actions = [next(a for a in views[0].legal_actions() if order[at] not in a.cards)] * 2
        for env, action in zip(envs, actions, strict=True):
            env.step(action)
    assert differed


def test_pineapple_raises_by_shares_of_the_pot():
    env = PineappleEnv(pineapple.Rules(betting=pineapple.PotLimit(), big_blind=10), 3)
    env.reset(1)
    view = env.view("player_2")
    # The pot is 25 with the call. Its whole is the most, and twice that is too much.
    texts = [str(env.decode(view, number)) for number in legal(env)]
    assert texts == ["fold", "call", "raise 20", "raise 35", "raise 22"]
    for action in ("raise 31", 0, pineapple.Action("fold")):
        env.step(action)
    assert env.rewards == {"player_0": -5, "player_1": -10, "player_2": 15}


def test_an_action_has_a_number_only_if_it_is_on_offer():
    env, hand = PineappleEnv(players=2), pineapple.Hand(pineapple.Rules(), [200, 200])
    numbers = [env.action_number(hand.view(1), text) for text in ("fold", "bet 6", "all-in")]
    assert numbers == [0, 57, 55]
    for seat, text in (1, "check"), (1, "raise 7"), (1, "discard As"), (0, "call"):
        with pytest.raises(pf.IllegalActionError, match=f"stands for '{text}'"):
            env.action_number(hand.view(seat), text)
    hand.apply("all-in")
    assert env.action_number(hand.view(0), "all-in") == 1

    view = ofc.Hand(deck=pf.Deck.stacked("9cAcQs9dKc")).view(0)
    assert OfcEnv().action_number(view, "Qs / 9c9d / AcKc") == int("22011", 3)
    for text in "Qs / 9c9d / Ac", "Qs / 9c9d / AcKc2d":
        with pytest.raises(pf.IllegalActionError):
            OfcEnv().action_number(view, text)

    view = caribbean.Hand().view(0)
    assert [CaribbeanEnv.action_number(view, text) for text in ("fold", "Bet")] == [0, 1]


def test_ofc_numbers():
    env = OfcEnv()
    env.reset(options={"deck": pf.Deck.stacked("9cAcQs9dKc 2c2d2h2s3c 4h8h6h")})
    env.step(int("22011", 3))
    env.step("/ 2c2d2h2s3c /")
    env.step(243 + 9 * 1 + 3 * 2 + 0)
    view = env.view("player_0")
    assert view.board.masks == ofc.Board.parse("Qs4h / 9c9d / AcKc8h").masks
    assert view.discards == pf.parse_cards("6h")


def test_an_ofc_episode_lasts_through_fantasyland():
    env, fantasylands = TABLES["ofc3"](render_mode="ansi"), 0
    for seed in range(8):
        env.reset(seed)
        while not env.terminations["player_0"]:
            view = env.view(env.agent_selection)
            action = ofc.quick_action(view)
            seats = [env.view(agent).seat for agent in env.agents]
            if len(view.cards) > 5:
                fantasylands += 1
                assert legal(env)[0] == 270 and env.decode(view, 270) == action
                assert env.observe(env.agent_selection) in env.observation_space("player_0")
                assert "Fantasyland" in env.render()
            branch = copy.deepcopy(env._table._hand)
            branch.apply(action)
            env.step(action)
            won = branch.payoffs() if branch.result else (0, 0, 0)
            assert list(env.rewards.values()) == [won[seat] for seat in seats]
            if branch.result:
                assert env.terminations["player_0"] != any(branch.result.fantasyland)
    assert fantasylands > 2


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: CaribbeanEnv().step(1), pf.IllegalActionError, "reset"),
        (lambda: OfcEnv().step(1), pf.IllegalActionError, "reset"),
        (lambda: OfcEnv().observe("player_0"), pf.IllegalActionError, "reset"),
        (lambda: OfcEnv().reset(options={"deck": "As"}), TypeError, "deck"),
        (lambda: OfcEnv().reset(-1), pf.PokerError, "seed"),
        (lambda: OfcEnv(players=4), pf.RulesError, "players"),
        (lambda: OfcEnv(pineapple.Rules()), TypeError, "rules"),
        (lambda: OfcEnv(render_mode="rgb_array"), pf.PokerError, "render_mode"),
        (lambda: OfcEnv().encode(ofc.Hand(players=3).view(0)), pf.PokerError, "2 seats"),
        (lambda: PineappleEnv(raise_sizes=[float("nan")]), pf.PokerError, "raise size"),
        (lambda: PineappleEnv(raise_sizes=["pot"]), TypeError, "raise size"),
        (lambda: PineappleEnv(pineapple.Rules(discard=None), 2, 1), pf.RulesError, "nobody"),
    ],
)
def test_mistakes(call, error, words):
    with pytest.raises(error, match=words):
        call()
