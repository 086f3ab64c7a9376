"""The figures, against exact answers and against hands played here without the simulator."""

import json
import math
import os
import pickle
import statistics
from itertools import accumulate, count

import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple
from poker_fast._binding.simulate import step_seed
from poker_fast.simulation import call_down
from tests.simulation.strategies import pair_or_better

pytestmark = pytest.mark.lengthy
DEALS = 19_933_230_517_200
THOROUGH = os.environ.get("POKER_FAST_THOROUGH") == "1"


def pair_nets(hands, seed, ante=1):
    for row in pf.deal_many(hands, 10, seed=seed).tolist():
        bet = pf.evaluate(row[:5]).category > 0
        yield caribbean.settle(row[:5], row[5:], ante=ante, bet=bet)


def test_caribbean_falls_within_four_standard_errors_of_the_exact_figures():
    hands = 10**9 if THOROUGH else 2 * 10**7
    result = pf.simulate(caribbean.Rules(), hands, seed=1)
    assert abs(result.mean[0] + 1_041_372_912_372 / DEALS) < 4 * result.stderr[0]
    assert result.stderr[0] * hands**0.5 == pytest.approx(2.24295, rel=0.01)
    assert result.rates["house_edge"] == (result.mean[1],)
    exact = [
        (result.outcomes["fold"], 9_523_005_974_460 / DEALS),
        (result.outcomes["no_qualify"], 4_532_514_033_720 / DEALS),
        (result.outcomes["push"], 321_623_100 / DEALS),
        (result.outcomes["lose"], 2_726_592_727_512 / DEALS),
        (result.categories["two_pair"], 123_552 / 2_598_960),
        (result.categories["flush"], 5_108 / 2_598_960),
    ]
    for (seen,), chance in exact:
        assert abs(seen - hands * chance) < 4 * math.sqrt(hands * chance * (1 - chance))


def test_side_bets_have_their_own_edges():
    rules = caribbean.Rules(
        progressive=caribbean.Progressive(), five_plus_one=caribbean.FivePlusOne()
    )
    result = pf.simulate(rules, 10**6, 1, ante=10, progressive=True, five_plus_one=3)
    rates = {name: rate for name, (rate,) in result.rates.items()}
    assert rates["house_edge"] == pf.simulate(rules, 10**6, 1).rates["house_edge"][0]
    lost = 10 * rates["house_edge"] + 3 * rates["five_plus_one_edge"]
    assert result.mean[1] == pytest.approx(
        lost + rules.progressive.cost * rates["progressive_edge"]
    )


def test_holdem_categories_are_those_of_seven_cards():
    result = pf.simulate(pineapple.Rules(discard=None), 10**6, 2, players=2)
    for name, ways in (("pair", 58_627_800), ("straight", 6_180_020), ("full_house", 3_473_184)):
        expected = 10**6 * ways / 133_784_560
        assert all(abs(seen - expected) < 4 * expected**0.5 for seen in result.categories[name])
    assert result.outcomes["win"] == result.outcomes["lose"][::-1]


def test_the_mean_and_its_error_at_each_point():
    nets = list(pair_nets(1000, 4, ante=3))
    result = pf.simulate(caribbean.Rules(), 1000, 4, strategy="pair", ante=3)
    assert result.net == (sum(nets), -sum(nets))
    assert [point.hands for point in result.convergence][:5] == [16, 24, 32, 48, 64]
    assert result.convergence[-1] == (1000, result.mean, result.stderr)
    for hands, mean, stderr in result.convergence:
        assert mean[0] == sum(nets[:hands]) / hands
        assert stderr[0] == pytest.approx(statistics.stdev(nets[:hands]) / hands**0.5)


@pytest.mark.parametrize(("start", "length"), [(30, 50), (6, 1), (60, 333)])
def test_bankrolls(start, length):
    nets = list(pair_nets(5003, 9, ante=2))
    paths = []
    for at in range(0, len(nets) - length + 1, length):
        walk = accumulate(nets[at : at + length], lambda a, b: a + b * (a >= 6), initial=start)
        paths.append(list(walk))
    result = pf.simulate(
        caribbean.Rules(), 5003, 9, strategy="pair", ante=2, bankroll=start, session=length
    )
    found, ruined = result.bankroll, [path[-1] < 6 for path in paths]
    assert result.net[0] == sum(nets)
    assert (found.sessions, found.ruined) == (len(paths), sum(ruined))
    assert 0 < found.risk_of_ruin == statistics.mean(ruined) < 1
    assert found.stderr == pytest.approx(statistics.stdev(ruined) / len(paths) ** 0.5)
    assert found.ahead == sum(path[-1] > start for path in paths)
    assert found.mean_final == statistics.mean(path[-1] for path in paths)
    assert (found.steps[0], found.steps[-1]) == (0, length)
    assert found.paths == tuple(tuple(path[n] for n in found.steps) for path in paths[:20])
    assert found.ruined_by == tuple(sum(path[n] < 6 for path in paths) for n in found.steps)


def test_sessions_run_on_from_one_stream_to_the_next():
    from poker_fast.caribbean.chunks import ChunkPlayer

    player, length = ChunkPlayer(), 700_000
    nets = [*player.hand_nets(1, 0, 1 << 20).tolist(), *player.hand_nets(1, 1, 1 << 19).tolist()]
    found = pf.simulate(caribbean.Rules(), 2 * length, 1, bankroll=10**6, session=length).bankroll
    assert [path[-1] - 10**6 for path in found.paths] == [
        sum(nets[:length]),
        sum(nets[length : 2 * length]),
    ]


@pytest.mark.parametrize("moves", [False, True])
def test_ofc_is_a_match_with_fantasyland_carried_over(moves):
    rules, rounds, sheets = ofc.Rules(button_always_moves=moves, progressive=True), [], []
    for number in range(60):
        match = ofc.Match(rules, 3)
        for step in count():
            hand, seats = match.deal(pf.Deck(step_seed(5, number, step))), match.seats
            while hand.player is not None:
                hand.apply(ofc.quick_action(hand.view(hand.player)))
            sheets.append((seats.index(0), hand.fantasyland, match.settle()))
            if not any(match.fantasyland):
                break
        rounds.append((match.net[0], match.hands_played))
    hands = len(sheets)
    result = pf.simulate(rules, hands, 5, players=3)
    mean = sum(net for net, _ in rounds) / hands
    assert hands > 70 and result.mean[0] == mean
    residuals = [net - mean * length for net, length in rounds]
    assert result.stderr[0] == pytest.approx(statistics.stdev(residuals) * 60**0.5 / hands)
    own = {name: rates[0] for name, rates in result.rates.items()}
    assert own["foul"] == statistics.mean(sheet.fouled[at] for at, _, sheet in sheets)
    assert own["royalties"] == statistics.mean(sheet.royalties[at] for at, _, sheet in sheets)
    for name, inside in ("fantasyland", False), ("repeat", True):
        earned = [s.fantasyland[at] > 0 for at, dealt, s in sheets if bool(dealt[at]) == inside]
        assert own[name] == statistics.mean(earned)
    flushes = [s.boards[at].values[2].category == pf.Category.FLUSH for at, _, s in sheets]
    assert result.categories["bottom_flush"][0] == sum(flushes)


def test_a_function_sees_its_own_view_and_rotation_moves_it_round():
    seats = []

    def folder(view):
        assert view.seat == view.player and view.starting_stacks[view.seat] == 50
        seats.append(view.seat)
        return "fold"

    rules, table = pineapple.Rules(open_fold=True), {"stacks": [90, 90, 50]}
    fixed = pf.simulate(rules, 6, 1, strategy=["call", call_down, folder], **table)
    moved = pf.simulate(rules, 6, 1, strategy=["call", "call", folder], rotate=True, **table)
    assert seats == [2] * 6 + [2, 1, 0] * 2
    assert (fixed.net[2], moved.net[2]) == (0, -2 * (1 + 2))
    assert moved.outcomes["fold"] == (0, 0, 6) and moved.rates["showdown"] == (1, 1, 0)
    assert moved.strategies == ("call", "call", "folder")


@pytest.mark.parametrize(
    ("rules", "hands", "strategy"),
    [
        (pineapple.Rules(betting=pineapple.PotLimit()), 60, ["random", "auto", "call"]),
        (ofc.Rules(), 40, ["random", "quick"]),
        (ofc.Rules(fantasyland=False), 1, ["auto", "quick"]),
    ],
)
def test_players_that_draw_at_random_follow_the_seed(rules, hands, strategy):
    first, again = (pf.simulate(rules, hands, 3, strategy=strategy) for _ in range(2))
    assert first == again and sum(first.net) == 0
    assert first != pf.simulate(rules, hands, 4, strategy=strategy)


def test_the_random_ofc_player_can_set_fantasyland():
    from poker_fast.simulation._ofc import _at_random

    view = ofc.View(boards=["//", "//"], cards=pf.Deck(1).deal(14), fantasyland=[14, 0])
    assert _at_random(view, 1) in view.legal_actions()


def test_a_tabulated_function_plays_as_the_function_does():
    table = caribbean.Strategy(pair_or_better, suits=False)
    rules = caribbean.Rules()
    assert pf.simulate(rules, 2000, 1, strategy=table) == pf.simulate(
        rules, 2000, 1, strategy=pair_or_better
    )


def test_without_a_seed_one_is_drawn_and_reported():
    first, second = (pf.simulate(caribbean.Rules(), 100) for _ in range(2))
    assert first.seed != second.seed
    assert pf.simulate(caribbean.Rules(), 100, first.seed) == first


def test_one_hand_has_no_error_and_still_goes_to_json():
    result = pf.simulate(ofc.Rules(), 1, 1)
    assert math.isnan(result.stderr[0])
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False))["stderr"] == [None, None]
    assert pickle.loads(pickle.dumps(result)) == result


C, P, F = caribbean.Rules(), pineapple.Rules(), ofc.Rules()


@pytest.mark.parametrize(
    ("rules", "options", "error", "words"),
    [
        ("caribbean", {}, TypeError, r"rules must be caribbean.Rules\(\)"),
        (C, {"hands": 0}, pf.LimitError, "hands must be from 1"),
        (C, {"hands": 10**19}, pf.LimitError, "hands"),
        (C, {"hands": 1e6}, TypeError, "whole number"),
        (C, {"seed": -1}, pf.PokerError, "seed"),
        (C, {"executor": "threads"}, TypeError, "executor"),
        (C, {"progress": True}, TypeError, "progress"),
        (C, {"players": 2}, TypeError, "caribbean simulation takes no players"),
        (C, {"strategy": "call"}, pf.PokerError, "'best'"),
        (C, {"strategy": ["best"]}, TypeError, "a name or a function"),
        (C, {"strategy": lambda view: None}, TypeError, "must return"),
        (C, {"strategy": lambda view: "raise"}, pf.IllegalActionError, "'raise'"),
        (C, {"ante": 201}, pf.RulesError, "ante"),
        (C, {"session": 5}, pf.PokerError, "needs a bankroll"),
        (C, {"bankroll": 2}, pf.RulesError, "a hand needs 3"),
        (C, {"bankroll": 50}, pf.LimitError, "one session of 1,000"),
        (C, {"bankroll": 50, "session": 0}, pf.LimitError, "session"),
        (
            caribbean.Rules(min_ante=10**16, max_ante=10**16),
            {"bankroll": 10**18},
            pf.LimitError,
            "63",
        ),
        (P, {"ante": 1}, TypeError, "takes no ante"),
        (P, {"players": 15}, pf.RulesError, "players"),
        (P, {"players": [call_down] * 2}, TypeError, "give that as strategy"),
        (P, {"players": 3, "strategy": ["call"] * 2}, pf.RulesError, "one each for 3, not 2"),
        (P, {"strategy": []}, pf.RulesError, "not 0"),
        (P, {"strategy": "quick"}, pf.PokerError, "'call', 'auto', 'basic', 'expert', 'random'"),
        (P, {"players": 3, "stacks": [9, 9]}, pf.RulesError, "3 players, but 2 stacks"),
        (P, {"stacks": count(1)}, pf.RulesError, "too many"),
        (P, {"stacks": 0}, pf.RulesError, "stack"),
        (P, {"rotate": 1}, TypeError, "rotate"),
        (F, {"players": 4}, pf.RulesError, "players"),
        (F, {"stacks": [5]}, pf.RulesError, "stacks"),
        (F, {"stacks": range(10**20)}, pf.RulesError, "too many stacks"),
        (F, {"stake": 0}, pf.RulesError, "stake"),
        (F, {"strategy": lambda view: "As//"}, pf.IllegalActionError, "place"),
    ],
)
def test_bad_arguments(rules, options, error, words):
    with pytest.raises(error, match=words):
        pf.simulate(rules, **{"hands": 10, "seed": 1} | options)


def test_call_down_plays_only_for_the_seat_to_act():
    with pytest.raises(pf.IllegalActionError, match="seat 0 is not to act"):
        call_down(pineapple.Hand(P, [9, 9]).view(0))
