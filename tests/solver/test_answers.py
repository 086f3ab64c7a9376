"""The solver against published values, the textbook, a plain twin, and ``Hand``."""

import itertools
import math
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

import poker_fast as pf
from poker_fast import pineapple
from poker_fast.odds import parse_range
from poker_fast.pineapple.solver import game, storage_plan
from tests.pineapple.play import SCALE, STRUCTURES
from tests.solver.plain import Plain
from tests.solver.spots import EVEN_HANDS, HOLDEM, polarised, small, three_cards, usual

RAKE = pineapple.Rake(percent=5, cap=30)


@pytest.mark.parametrize(
    ("board", "target", "value", "most_iterations"),
    [
        ("QsJh2h7d3c", 0.00005, 100.54, 1000),
        pytest.param("QsJh2h7d", 0.0005, 101.65, 200, marks=pytest.mark.lengthy),
    ],
)
def test_published_values_of_holdem(board, target, value, most_iterations):
    solution = pineapple.solve(usual(board), target)
    assert solution.exploitability <= target and solution.iterations < most_iterations
    assert solution.ev == pytest.approx((value, 180 - value), abs=180 * target + 0.005)


@pytest.mark.skipif(SCALE == 1, reason="takes a minute: set POKER_FAST_THOROUGH=1")
@pytest.mark.parametrize(("rake", "values"), [(None, (105.11, 74.89)), (RAKE, (95.57, 66.98))])
def test_published_values_of_the_flop(rake, values):
    with ThreadPoolExecutor(2) as pool:
        solution = pineapple.solve(
            usual("QsJh2h", replace(HOLDEM, rake=rake)), 0.002, executor=pool
        )
    assert solution.ev == pytest.approx(values, abs=0.2)
    if rake is None:
        assert solution.node().frequencies["bet 94"] == pytest.approx(0.552, abs=0.03)


@pytest.mark.parametrize(
    ("discard", "street", "value"),
    [
        ("flop", "flop", 65.1003),
        ("turn", "flop", 65.1003),
        pytest.param("flop", "river", 56.177, marks=pytest.mark.lengthy),
    ],
)
def test_published_values_of_pineapple(discard, street, value):
    solution = pineapple.solve(three_cards(discard, bets={street: "all-in"}), 0.0002, exact=True)
    assert solution.exact and solution.exploitability <= 0.0002
    assert solution.ev[0] == pytest.approx(value, abs=0.04)


@pytest.mark.parametrize("size", [0.25, 0.5, 1, 2])
def test_the_polarised_river(size):
    solution = pineapple.solve(polarised(f"{100 * size}%"), 0.0002)
    facing = solution.node(f"bet {round(1000 * size)}")
    assert facing.frequencies["call"] == pytest.approx(1 / (1 + size), abs=0.01)
    bluffs = 1 - sum(weight for hand, weight in facing.ranges[0].items() if hand[0] == "A") / sum(
        facing.ranges[0].values()
    )
    assert bluffs == pytest.approx(size / (1 + 2 * size), abs=0.01)


def agrees_with_its_twin(solution):
    ev, exploitability = Plain(solution).measure()
    assert solution.exploitability > 0.001  # so that there is something to agree on
    assert solution.ev == pytest.approx(ev, abs=0.002)
    assert solution.exploitability == pytest.approx(exploitability, abs=0.00002)


@pytest.mark.parametrize("betting", STRUCTURES[::2])
def test_a_river_agrees_with_its_twin(betting, backend):
    rules = pineapple.Rules(discard=None, betting=betting, rake=RAKE)
    spot = small("Qs8h3h7s9d", rules=rules, pot=21, stack=30, bets="30%,all-in")
    agrees_with_its_twin(pineapple.solve(spot, iterations=4))


@pytest.mark.parametrize("narrow", [False, True])
def test_a_turn_agrees_with_its_twin(narrow, monkeypatch):
    monkeypatch.setattr(storage_plan, "WIDE_BYTES", 0 if narrow else storage_plan.WIDE_BYTES)
    agrees_with_its_twin(pineapple.solve(small(stack=120, raises=None), iterations=6))


@pytest.mark.lengthy
@pytest.mark.parametrize(("discard", "exact"), [("flop", False), ("turn", True), ("turn", False)])
def test_three_cards_agree_with_their_twin(discard, exact):
    ranges = [f"{EVEN_HANDS[0]},AcAdQs,KcKd7h", EVEN_HANDS[1]]  # only the first share kept cards
    bets = {"first": {"flop": "all-in"}, "last": {"turn": "all-in"}}
    spot = three_cards(discard, board="9h8h2s", ranges=ranges, bets=bets)
    agrees_with_its_twin(pineapple.solve(spot, exact=exact, iterations=3))


@pytest.mark.lengthy
def test_a_shortlist_is_measured_in_the_true_game():
    ranges = ["AKQs,T97s,QJ4s,766", "KJTs,A54s,QQJ"]
    spot = three_cards(ranges=ranges, bets="30%", raises="all-in")
    memory = spot.memory() * 3 // 4
    shortlisted = pineapple.solve(spot, memory=memory, iterations=0)
    listed = shortlisted.engine.plan
    assert shortlisted.exact and listed.memory <= memory
    assert 1 / 3 < listed.listed[0].mean() < 0.9

    # The twin is too slow for a river, so it gets the same list on a shorter tree.
    spot = three_cards(ranges=ranges, bets={"first": {"flop": "all-in"}})
    with pytest.MonkeyPatch.context() as patch:
        short = storage_plan.StoragePlan(spot.new_game(), exact=True, listed=listed.listed)
        patch.setattr("poker_fast.pineapple.solver.running.StoragePlan", lambda *_, **__: short)
        agrees_with_its_twin(pineapple.solve(spot, iterations=2))


LIKE_SUITS = [
    (lambda: small("QsJs3s7s", ranges=["AA,KQs,T9s", "JJ,AK:0.5"], stack=60), True, 6),
    (lambda: small("7c7d2h2s", ranges=["AA,KQs,T9s", "JJ,AK:0.5"], stack=60), True, 4),
    (lambda: small("Qs8s3s", ranges=["AA,JTs", "KK,AQs"], bets={"turn": "all-in"}), True, 6),
    (lambda: three_cards(board="9h8h2s", ranges=EVEN_HANDS), True, 2),
    (lambda: three_cards("turn", board="9h8h2h", ranges=["AKQs,TT7", "JJ6"]), False, 6),
]


@pytest.mark.lengthy
@pytest.mark.parametrize(("make", "exact", "renamings"), LIKE_SUITS)
def test_merged_suits_agree_with_the_twin_which_merges_none(make, exact, renamings):
    spot = make()
    assert len(spot.new_game().group) == renamings
    agrees_with_its_twin(pineapple.solve(spot, exact=exact, iterations=2))


@pytest.mark.parametrize("make", [make for make, exact, _ in LIKE_SUITS if exact])
def test_merging_suits_changes_no_value(make, monkeypatch):
    merged = pineapple.solve(make(), 0.0002)
    monkeypatch.setattr(game, "RENAMINGS", game.RENAMINGS[:1])
    apart = pineapple.solve(make(), 0.0002)
    assert len(apart.engine.game.boards) > len(merged.engine.game.boards)
    assert merged.ev == pytest.approx(apart.ev, abs=0.04)


def dealt(spot, holes, board):
    """A hand at the start of the spot, whose pot was the antes."""
    forced = pineapple.ForcedBets(blinds=(), dead=(spot.pot, 0))
    stacks = [spot.stack + spot.pot, spot.stack]
    hand = pineapple.Hand.from_cards(spot.rules, stacks, holes, board, forced=forced)
    while len(hand.board) < len(pf.parse_cards(spot.board)):
        hand.apply("check")
    return hand


def won(spot, hand):
    return np.add(hand.payoffs(), [spot.pot, 0])


@pytest.mark.parametrize("betting", STRUCTURES)
def test_every_line_played_through_hand_averages_the_ev(betting):
    rules = pineapple.Rules(discard=None, betting=betting, rake=RAKE)
    ranges = ["AhAd,JhTh:0.5,5c4c", "KcKd,JdTd:0.25,Ah8c"]
    spot = small("Qs8h3h7s9d", rules=rules, ranges=ranges, pot=21, stack=33, bets="30%,all-in")
    solution = pineapple.solve(spot, iterations=5)

    def mean(hand, holes, line):
        if hand.player is None:
            return won(spot, hand)
        total = 0
        for action, chance in solution.strategy(line, holes[hand.player]).items():
            after = hand.copy()
            after.apply(action)
            total += chance * mean(after, holes, [*line, action])
        return total

    deals = {
        (first, last): weight * other
        for (first, weight), (last, other) in itertools.product(
            *[parse_range(text).items() for text in ranges]
        )
        if not set(first) & set(last)
    }
    means = [mean(dealt(spot, holes, spot.board), holes, []) for holes in deals]
    assert solution.ev == pytest.approx(np.average(means, 0, list(deals.values())), abs=1e-4)


@pytest.mark.lengthy
@pytest.mark.parametrize("discard", ["flop", "turn"])
def test_pineapple_played_through_hand_averages_the_ev(discard):
    spot = three_cards(discard, stack=40, bets={"flop": "20%", "turn": "all-in"})
    solution, rng, results = pineapple.solve(spot), random.Random(1), []
    ranges, flop = (
        [list(parse_range(text, "pineapple")) for text in spot.ranges],
        spot.new_game().root.board,
    )
    while len(results) < 600 * SCALE:
        holes = [rng.choice(hands) for hands in ranges]
        if set(holes[0]) & set(holes[1]):
            continue
        rest = [
            card for card in map(pf.Card, range(52)) if card not in (*flop, *holes[0], *holes[1])
        ]
        hand, line, seen = dealt(spot, holes, [*flop, *rng.sample(rest, 2)]), [], 3
        while hand.player is not None:
            line, seen = [*line, *hand.board[seen:]], len(hand.board)
            mix = solution.strategy(line, holes[hand.player])
            line += rng.choices(list(mix), list(mix.values()))
            hand.apply(line[-1])
        results.append(won(spot, hand)[0])
    assert abs(np.mean(results) - solution.ev[0]) < 3 * np.std(results) / math.sqrt(len(results))


def test_without_betting_a_value_is_the_equity():
    spot = small("QsJh2h", ranges=["AA,KQs:0.5,T9s", "22,AhKh,JJ:0.2"], pot=1000, bets="none")
    equity = pf.equity(spot.ranges, spot.board).equity
    assert pineapple.solve(spot).ev == pytest.approx([1000 * share for share in equity], abs=0.001)
