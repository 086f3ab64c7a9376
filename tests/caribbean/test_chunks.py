import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from math import sqrt
from operator import attrgetter

import pytest

import poker_fast as pf
from poker_fast import caribbean
from poker_fast._binding.arrays import deal_seeded
from poker_fast.caribbean.chunks import MAX_CHUNK_HANDS, ChunkPlayer
from tests.caribbean.cases import ODD, SIDE_BETS, by_suits, suit_strategy

HANDS = 3001  # ends inside a block


def play_in_python(rows, decide, rules, ante, side_bets):
    for row in rows.tolist():
        hand = caribbean.Hand(rules, ante, pf.Deck.stacked(row), **side_bets)
        hand.apply(decide(hand.view(0)))
        yield hand


@cache
def best_play(odd):
    rules, side_bets = (ODD, SIDE_BETS) if odd else (None, {})
    rows = deal_seeded(HANDS, 10, 11, stream=3)
    hands = play_in_python(rows, caribbean.auto_action, rules, 7, side_bets)
    return ChunkPlayer(rules, 7, **side_bets), [hand.result for hand in hands]


@pytest.mark.parametrize("odd", [False, True])
def test_the_core_and_python_play_the_same_seeded_hands_alike(backend, odd):
    player, results = best_play(odd)
    assert player.hand_nets(11, 3, HANDS).tolist() == [result.net for result in results]
    tallied, wagers = Counter(), attrgetter("ante", "bet", "progressive", "five_plus_one")
    for case in player.cases(player(11, 3, HANDS)):
        tallied[case.outcome, case.category, *wagers(case)] += case.hands
    assert tallied == Counter((r.outcome, r.player_value.category, *wagers(r)) for r in results)


@pytest.mark.lengthy
def test_the_core_follows_a_function_that_looks_at_suits(backend):
    rows = pf.deal_many(200_000, 10, seed=5)
    nets = ChunkPlayer(strategy=suit_strategy()).hand_nets(5, 0, len(rows))
    high = rows[:, :5].min(axis=1) >= 32
    hands = play_in_python(rows[high], lambda v: "bet" if by_suits(v) else "fold", None, 1, {})
    assert nets[high].tolist() == [hand.payoffs()[0] for hand in hands]
    assert (nets[high] != -1).sum() > 100 and (nets[~high] == -1).all()


@pytest.mark.parametrize("strategy", ["best", "always"])
def test_the_mean_is_within_four_standard_errors_of_the_exact_edge(strategy):
    hands, player = 4_000_000, ChunkPlayer(ODD, 7, strategy)
    report = caribbean.analyze(ODD, 7, strategy)
    net = sum(n * chips for n, chips in zip(player(2, 0, hands), player.nets, strict=True))
    assert abs(net / 7 / hands + report.house_edge) < 4 * report.standard_deviation / sqrt(hands)


def test_a_chunk_depends_only_on_its_seed_and_number():
    player = ChunkPlayer(ODD, **SIDE_BETS)
    keys = [(seed, chunk) for seed in (0, 1, 2**64 - 1) for chunk in (0, 1, 2**40)]
    alone = [player(*key, 20_000) for key in keys]
    twin = pickle.loads(pickle.dumps(player))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda key: twin(*key, 20_000), keys)) == alone
    assert len(set(map(tuple, alone))) == len(keys)
    assert twin.fingerprint() == player.fingerprint() != ChunkPlayer(strategy="pair").fingerprint()


@pytest.mark.parametrize("hands", [0, 1, 63, 64, 65])
def test_a_short_chunk_is_the_start_of_a_long_one(hands):
    player = best_play(False)[0]
    assert sum(player(1, 0, hands)) == hands
    assert player.codes(1, 0, hands).tolist() == player.codes(1, 0, 200)[:hands].tolist()


def test_sums_are_exact_past_64_bits():
    rules = caribbean.Rules(paytable=caribbean.Paytable(pair=10**18), max_ante=10**18)
    player = ChunkPlayer(rules, 10**18)
    assert 2 * 10**36 + 10**18 in {case.net for case in player.cases(player(1, 0, 1000))}
    with pytest.raises(pf.LimitError, match="64-bit"):
        player.hand_nets(1, 0, 10)


@pytest.mark.parametrize("key", [(-1, 0, 1), (0, -1, 1), (0, 0, -1), (0, 0, MAX_CHUNK_HANDS + 1)])
def test_bad_keys_are_refused(key):
    with pytest.raises(pf.PokerError, match="must be from"):
        best_play(False)[0](*key)
