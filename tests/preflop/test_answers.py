"""Solutions against published values, a plain model, and real hands."""

import os
from dataclasses import replace

import numpy as np
import pytest

import poker_fast as pf
from poker_fast import pineapple
from poker_fast.pineapple import FixedLimit, PotLimit, Preflop, Rake, Rules, solve
from poker_fast.pineapple.preflop.matchups import WINS
from tests.preflop.plain import Sample, play_out

THOROUGH = os.environ.get("POKER_FAST_THOROUGH")
BLIND = 800
HOLDEM = Rules(discard=None, big_blind=BLIND)


@pytest.mark.parametrize(
    ("stack", "value", "all_in", "call", "with_antes"),
    [
        (5, 0.056201, 0.7148, 0.6207, 0.055073),
        (10, -0.045371, 0.5828, 0.3738, -0.049738),
        (20, -0.183190, 0.4024, 0.2173, -0.215209),
    ],
)
def test_all_in_or_fold_has_the_values_of_a_linear_program(stack, value, all_in, call, with_antes):
    spot = Preflop(rules=HOLDEM, stacks=[stack * BLIND] * 2, raises="all-in")
    solution = solve(spot, target=0.000002)
    assert (solution.exploitability_kind, solution.stopped) == ("exact", "target")
    assert solution.ev == pytest.approx((-value * BLIND, value * BLIND), abs=0.00001 * BLIND)
    assert 1 - solution.node().frequencies["fold"] == pytest.approx(all_in, abs=0.002)
    calling = solution.public_state("all-in, call").reach()[0]
    assert calling @ solution.classes.combos / 1326 == pytest.approx(call, abs=0.002)
    antes = solve(replace(spot, rules=replace(HOLDEM, ante=BLIND // 8)))
    assert antes.ev[1] / BLIND == pytest.approx(with_antes, abs=0.0002)


@pytest.mark.parametrize(
    ("stack", "raises", "value"),
    [
        (10, "2x,all-in", -0.02593),
        (7, "2.5x,3x,3.5x,4x,all-in", 0.017121),
        pytest.param(10, "2.5x,3x,3.5x,4x,all-in", -0.027984, marks=pytest.mark.lengthy),
        pytest.param(20, "2.5x,3x,3.5x,4x,all-in", -0.070623, marks=pytest.mark.lengthy),
    ],
)
def test_limps_and_raises_have_the_published_values(stack, raises, value):
    stacks = [stack * BLIND] * 2
    spot = Preflop(rules=HOLDEM, stacks=stacks, raises=raises, limps=True, postflop="checked")
    assert solve(spot, target=0.0003).ev[1] / BLIND == pytest.approx(value, abs=0.0002)


def test_the_table_of_matchups_is_what_its_tool_counts():
    count_wins = pytest.importorskip("tools.holdem_matchups").count_wins
    wins = np.load(WINS)
    for first, second in np.random.default_rng(1).integers(169, size=(20, 2)).tolist():
        assert (wins[first, second], wins[second, first]) == count_wins(first, second)


RAKED = Rules(discard=None, ante=1, big_blind=4, rake=Rake(percent=10, cap=5))
GAMES = {
    "exact, rake": Preflop(rules=RAKED, stacks=[41, 33], raises="2x,all-in", postflop="checked"),
    "exact, prizes": Preflop(rules=RAKED, stacks=[41, 33], raises="all-in", prizes=[7, 3]),
    "side pots, rake": Preflop(rules=RAKED, stacks=[50, 31, 18], raises="all-in"),
    "prizes": Preflop(rules=RAKED, stacks=[50, 31, 18], raises="all-in", prizes=[50, 30, 20]),
    "limps": Preflop(
        rules=Rules(discard=None, big_blind_ante=1, rake=Rake(percent=20, no_flop_no_drop=False)),
        stacks=[9, 12, 5],
        raises="all-in",
        limps=True,
        postflop="checked",
    ),
    "discard on the flop": Preflop(stacks=[14, 9, 20], raises="all-in"),
    "discard before it": Preflop(rules=Rules(discard="preflop"), stacks=[16, 16], raises="all-in"),
}


@pytest.mark.parametrize("spot", GAMES.values(), ids=GAMES)
def test_every_figure_agrees_with_the_plain_model(spot):
    """After two iterations every line is played, and much can be gained from each seat."""
    solution = solve(spot, iterations=2)
    sample = Sample(solution, 60_000)
    results = sample.results[""]
    errors = np.hypot(results.std(axis=1) / np.sqrt(results.shape[1]), solution.ev_error)
    assert (np.abs(results.mean(axis=1) - solution.ev) < 4 * errors).all()
    low, high = sample.exploitability()
    assert low - 0.02 < solution.exploitability + solution.exploitability_error
    assert solution.exploitability - solution.exploitability_error < high + 0.02
    for line in solution.lines():
        here = solution.public_state(line)
        seat, names, sheet = here.betting_node.seat, list(here.moves), here.decision
        held, reach = sample.classes[seat], sample.others_reach(line, seat)
        assert sheet.chance == pytest.approx((reach * here.reach()[seat][held]).mean(), abs=0.02)
        if sheet.chance < 0.05:
            continue
        first, *others = (sample.results[here.then(name).line][seat] for name in names)
        for results, values in zip(others, sheet.values[1:] - sheet.values[0], strict=True):
            # The solver's value of each class must leave nothing over, among strong hands or weak.
            left = np.nan_to_num(results - first - values[held]) * reach
            for part in np.split(left[np.argsort(held)], 3):
                assert abs(part.mean()) < 6 * part.std() / np.sqrt(len(part)) + 1e-6, line


@pytest.mark.lengthy
def test_a_solution_of_three_seats_with_prizes_leaves_a_response_next_to_nothing():
    solution = solve(GAMES["prizes"], target=0.02)
    assert (solution.exploitability_kind, solution.stopped) == ("sampled", "target")
    assert sum(solution.ev) == pytest.approx(0, abs=1e-9)
    low, high = Sample(solution, 400_000).exploitability()
    assert low < 0.02 and high < 0.04
    assert Sample(solve(GAMES["prizes"], iterations=1), 20_000).exploitability()[0] > 0.06


def test_the_blinds_play_as_heads_up_once_the_button_has_folded():
    """They differ only by the two cards that the button is known to have given up."""
    spot = Preflop(rules=Rules(discard=None), stacks=[20] * 3, raises="all-in")
    three, two = solve(spot, iterations=40), solve(replace(spot, stacks=[20] * 2))
    for line in "", "all-in":
        sampled, exact = (
            three.public_state(f"fold, {line}").decision,
            two.public_state(line).decision,
        )
        assert sampled.frequencies == pytest.approx(exact.frequencies, abs=0.04)
        assert np.corrcoef(sampled.values[1], exact.values[1])[0, 1] > 0.97


def test_the_errors_of_values_are_their_spread_between_seeds():
    spot = GAMES["discard before it"]
    first, second = (solve(spot, iterations=0, seed=seed).public_state("") for seed in (1, 2))
    scores = (first.decision.values - second.decision.values)[1] / np.hypot(
        first.errors, second.errors
    )[1]
    assert 0.8 < np.sqrt(np.mean(scores**2)) < 1.2


PLAYED = {
    "one seat may bet": Preflop(
        rules=Rules(discard="turn", rake=Rake(percent=10)),
        stacks=[30, 21],
        raises="2x",
        bets={"last": "100%"},
        postflop_raises="none",
    ),
    "three seats, prizes": Preflop(
        rules=Rules(discard=None, betting=PotLimit(), straddles=(3,)),
        stacks=[7, 24, 16],
        raises=["pot", "none"],
        limps=True,
        bets={"flop": "50%", "river": "pot"},
        prizes=[70, 30],
    ),
    "fixed limit": Preflop(rules=Rules(betting=FixedLimit(2, 4, cap=2)), stacks=[19, 40]),
}


@pytest.mark.lengthy
@pytest.mark.parametrize("spot", PLAYED.values(), ids=PLAYED)
def test_real_hands_played_in_the_buckets_average_the_ev(spot):
    solution = solve(spot, iterations=100 if THOROUGH else 4)
    assert solution.exploitability_kind == "buckets"
    results = play_out(solution, 30_000 if THOROUGH else 500)
    errors = np.hypot(results.std(axis=0) / np.sqrt(len(results)), solution.ev_error)
    assert (np.abs(results.mean(axis=0) - solution.ev) < 3.5 * errors).all()


def test_play_after_the_flop_is_learned():
    spot = Preflop(stacks=[40, 40], raises="2x", bets={"river": "pot"}, postflop_raises="none")
    solution = solve(spot, iterations=12)
    river = "call, check, Ks7d2c, check, check, 9h, check, check, 4d, bet 4"
    assert solution.strategy(river, "KhKd3c")["call"] > 0.9
    assert solution.strategy(river, "5c3h")["fold"] > 0.9
    first = solve(spot, iterations=0)
    assert solution.exploitability + solution.exploitability_error < first.exploitability / 3
    with pytest.raises(pf.DuplicateCardError):
        solution.strategy(river, "Ks3h")
    with pytest.raises(pf.IllegalActionError, match="next street are due"):
        solution.strategy("call, check, Ks7d2c, check, check", "5c3h")
    with pytest.raises(pf.IllegalActionError, match="before the betting is over"):
        solution.strategy("call, check, Ks7d2c, 9h", "5c3h")
    with pytest.raises(pf.PokerError, match="a chart ends at the flop"):
        pineapple.chart().strategy("call, check, Ks7d2c", "5c3h")
