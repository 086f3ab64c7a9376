"""Stopping, going on, spreading the work, and saving."""

import pickle
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor
from operator import attrgetter
from pathlib import Path

import numpy as np
import pytest

import poker_fast as pf
from poker_fast.pineapple import Preflop, PreflopSolution, Rules, Solution, Spot, solve

STORED = Path(__file__).parents[1] / "stored" / "3"
EXACT = Preflop(rules=Rules(discard=None), stacks=[20, 20], raises="all-in")
PLAYED = Preflop(stacks=[9, 14, 6], raises=["2x", "none"], bets={"turn": "pot"}, buckets=16)
SMALL = Preflop(
    rules=Rules(discard=None), stacks=[12, 12], raises="all-in", limps=True, bets="a", buckets=16
)


def digits(solution):
    arrays = [array.tobytes() for array in solution.engine.arrays.values()]
    return (
        solution.ev,
        solution.exploitability,
        solution.public_state().decision.values.tobytes(),
        arrays,
    )


@pytest.fixture(scope="module")
def played():
    return solve(PLAYED, iterations=2, seed=5)


def test_every_backend_and_any_spreading_give_the_same_digits(played, backend):
    with ThreadPoolExecutor(3) as pool:
        assert digits(solve(PLAYED, iterations=2, seed=5, executor=pool)) == digits(played)


def test_going_on_from_a_file_gives_the_digits_of_one_run(played, tmp_path):
    solve(PLAYED, iterations=1, seed=5).save(tmp_path / "run")
    loaded = PreflopSolution.load(tmp_path / "run")
    assert solve(loaded, iterations=1) is loaded and loaded.iterations == 2
    assert digits(loaded) == digits(played) == digits(pickle.loads(pickle.dumps(played)))
    with pytest.raises(pf.PokerError, match="begun with seed=5"):
        solve(loaded, seed=6)
    assert solve(SMALL, iterations=1, seed=1).ev != solve(SMALL, iterations=1, seed=2).ev


def test_it_stops_and_says_why():
    calls = []
    done = solve(EXACT, progress=lambda *call: calls.append(call))
    assert (done.stopped, done.missed_target, done.target) == ("target", False, 0.0001)
    assert [count for count, _ in calls] == list(range(1, done.iterations + 1))
    assert solve(done).iterations == len(calls)
    timed = solve(SMALL, seconds=0)
    assert (timed.stopped, timed.iterations, timed.missed_target) == ("seconds", 0, True)
    assert "missing its target" in repr(timed)
    assert solve(EXACT, target=0).stopped == "stalled"

    def interrupt(*_):
        raise KeyboardInterrupt

    cut = solve(SMALL, progress=interrupt)
    assert (cut.stopped, cut.iterations) == ("interrupt", 1)


def test_a_run_that_is_given_no_limit_has_one(monkeypatch):
    monkeypatch.setattr("poker_fast.pineapple.preflop.running._USUAL_TRAVERSALS", {"buckets": 2})
    assert solve(SMALL).stopped == "iterations"


def test_a_list_may_mix_both_kinds_of_spot():
    river = Spot(board="2c2d7h8sJs", ranges=["AA,43s", "KK"], pot=10, stack=9, bets="50%")
    with ThreadPoolExecutor(2) as pool:
        found = solve([EXACT, river], executor=pool, then=attrgetter("ev"))
    assert found == [solve(EXACT).ev, solve(river).ev]
    with pytest.raises(pf.PokerError, match="seed= is for a Preflop"):
        solve(river, seed=1)
    with pytest.raises(pf.PokerError, match="exact= is for a Spot"):
        solve(EXACT, exact=True)


def test_a_node(played):
    node = solve(EXACT).node("all-in")
    assert (node.line, node.player, node.pot, node.to_call) == ("raise 20", 0, 22, 18)
    assert (node.stacks, node.bets, node.live) == ((18, 0), (2, 20), (0, 1))
    assert node.chance == pytest.approx(0.58, abs=0.01)
    assert node.strategy["AA"]["call"] > 0.99 > 0.01 > node.strategy["72o"]["call"]
    against = pf.equity(["AhKh", node.ranges[1]]).equity[0]
    assert node.action_values["AKs"] == pytest.approx(
        {"fold": 0, "call": 40 * against - 18}, abs=0.01
    )
    assert node.action_errors["AKs"] == {"fold": 0, "call": 0}
    over = played.node("fold, fold")
    assert over.player is None and over.strategy == over.frequencies == {}
    with pytest.raises(pf.IllegalActionError, match="after 'fold': 'raise 5' is not among fold, c"):
        played.node("fold, raise 5")
    with pytest.raises(pf.IllegalActionError, match="the betting is over"):
        played.node("fold, fold, check")
    with pytest.raises(pf.IllegalActionError, match="nobody is to act"):
        played.strategy("fold, fold", "AsKsQs")


def test_saving_replaces_only_a_solution_of_the_same_spot(tmp_path):
    solution, file = solve(EXACT, iterations=1), tmp_path / "saved"
    solution.save(file)
    solution.as_chart().save(file)
    with pytest.raises(pf.PokerError, match="a saved solution of this spot"):
        solve(SMALL, iterations=0).save(file)
    with pytest.raises(pf.FileFormatError, match="not a saved solution"):
        Solution.load(file)


@pytest.mark.parametrize("name", ["preflop_solution.zip", "preflop_chart.zip"])
def test_damage_is_refused(name, tmp_path):
    with zipfile.ZipFile(STORED / name) as whole:
        members = {member: whole.read(member) for member in whole.namelist()}
    last, header = list(members)[-1], members["solution.json"]
    changes = [
        {last: members[last][:-1]},
        {"solution.json": header.replace(b'"ev":[', b'"ev":[0,')},
        {"solution.json": header.replace(b'"limps":true', b'"limps":false')},
    ]
    for change in [*changes, {last: members[last][::-1]}][: 4 if last == "streams" else 3]:
        with zipfile.ZipFile(tmp_path / name, "w") as damaged:
            for member, data in (members | change).items():
                damaged.writestr(member, data)
        with pytest.raises(pf.FileFormatError):
            PreflopSolution.load(tmp_path / name).node()


def test_stored_solutions_keep_their_meaning(tmp_path):
    """Were the cells or the buckets to move, the strategies would be worth far less."""
    solution = PreflopSolution.load(shutil.copy(STORED / "preflop_solution.zip", tmp_path))
    chart = PreflopSolution.load(STORED / "preflop_chart.zip")
    assert solution.spot == chart.spot == SMALL and chart.is_chart and chart.ev == solution.ev
    assert (
        np.abs(
            chart.public_state("call").decision.strategy
            - solution.public_state("call").decision.strategy
        ).max()
        < 0.01
    )
    assert solution.strategy("call, check, Ks7d2c, all-in", "KhQh")["call"] > 0.9
    assert solve(solution, iterations=0).ev == pytest.approx(chart.ev, abs=1e-6)
