"""Stopping, going on, saving, and spreading the work."""

import multiprocessing
import pickle
import random
import tracemalloc
import zipfile
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from operator import attrgetter
from pathlib import Path

import pytest

import poker_fast as pf
from poker_fast import pineapple
from poker_fast._binding import core
from poker_fast.pineapple.solver import cfr, storage_plan
from tests.solver.spots import EVEN_HANDS, polarised, small, three_cards, usual

STORED = Path(__file__).parents[1] / "stored" / "2"


def digits(solution):
    stores = [array.tobytes() for array in solution.engine.arrays.values()]
    return solution.ev, solution.exploitability, solution.iterations, stores


def forgetful():
    ranges = [f"{EVEN_HANDS[0]},AcAdQs", EVEN_HANDS[1]]
    return three_cards("turn", board="9h8h2s", ranges=ranges, bets="all-in")


def test_it_says_why_it_stopped():
    assert pineapple.solve(small(), 0.02).stopped == "target"
    counted = pineapple.solve(small(), 0, iterations=3)
    assert (counted.stopped, counted.iterations) == ("iterations", 3)
    timed = pineapple.solve(small(), 0, seconds=0.01)
    assert timed.stopped == "seconds" and timed.exploitability > 0


@pytest.mark.lengthy
def test_it_stops_when_forgetting_costs_more_than_the_target():
    ranges = [
        "KsKdAh,KsKd3c",
        "AhAc4c,Qd5d4c",
    ]  # a dead ace would tell the kings that it is a bluff
    spot = three_cards(ranges=ranges, board="9h8h2h", bets={"last": {"flop": "all-in"}})
    forgot = pineapple.solve(spot, 0.001, exact=False)
    assert forgot.stopped == "stalled" and forgot.exploitability > 0.01
    assert pineapple.solve(spot, 0.005, exact=True).stopped == "target"


def test_ctrl_c_gives_what_there_is():
    def interrupt(done, total):
        assert done <= total
        if done == 5:
            raise KeyboardInterrupt

    solution = pineapple.solve(small(), 0, progress=interrupt)
    assert solution.stopped == "interrupt"
    assert digits(solution) == digits(pineapple.solve(small(), 0, iterations=5))


def test_ctrl_c_inside_a_walk_leaves_no_thread_at_work(monkeypatch):
    monkeypatch.setattr(cfr, "_SMALL_TRAVERSAL", 0)
    deal, calls = cfr.CoreTraversal.deal, iter(range(10**9))

    def interrupted(*arguments):
        if next(calls) == 200:
            raise KeyboardInterrupt
        deal(*arguments)

    monkeypatch.setattr(cfr.CoreTraversal, "deal", interrupted)
    with ThreadPoolExecutor(3) as pool:
        solution = pineapple.solve(small(), 0, executor=pool)
    assert solution.stopped == "interrupt"
    assert digits(solution) == digits(pineapple.solve(pickle.loads(pickle.dumps(solution)), 1))


@pytest.mark.parametrize("make", [small, forgetful])
@pytest.mark.parametrize("narrow", [False, True])
def test_going_on_from_a_file_is_the_same_as_never_stopping(make, narrow, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(storage_plan, "WIDE_BYTES", 0 if narrow else storage_plan.WIDE_BYTES)
        whole = pineapple.solve(make(), 0, exact=False, iterations=3)
        begun = pineapple.solve(make(), 0, exact=False, iterations=2)
    begun.save(tmp_path / "saved")
    loaded = pineapple.Solution.load(tmp_path / "saved")
    assert (loaded.spot, digits(loaded)) == (begun.spot, digits(begun))
    before = loaded.node()
    assert pineapple.solve(loaded, 0, iterations=1) is loaded
    assert digits(loaded) == digits(whole)
    assert loaded.node() == whole.node() != before


def test_a_damaged_file_is_refused_or_reads_the_same(tmp_path):
    solution, file = pineapple.solve(polarised("50%")), tmp_path / "saved"
    solution.save(file)
    good, rng, refused = file.read_bytes(), random.Random(1), 0
    for at in rng.sample(range(len(good)), 300):
        flipped = good[:at] + bytes([good[at] ^ 1 << rng.randrange(8)]) + good[at + 1 :]
        file.write_bytes(flipped if at % 10 else good[:at])
        try:
            assert digits(pineapple.Solution.load(file)) == digits(solution)
        except pf.FileFormatError:
            refused += 1
    assert refused > 200


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version":2', '"version":3', "upgrade"),
        ('"KK"', '"random"', "do not fit its spot"),
        ('"left_out":[[]', '"left_out":[[1]', "left out do not fit"),
        ('"left_out":[[]', '"left_out":[[99999]', "a holding must be"),
    ],
)
def test_a_file_that_does_not_add_up_is_refused(old, new, cause, tmp_path):
    pineapple.solve(polarised("50%")).save(tmp_path / "good")
    with zipfile.ZipFile(tmp_path / "good") as good, zipfile.ZipFile(tmp_path / "bad", "w") as bad:
        for name in good.namelist():
            bad.writestr(name, good.read(name).replace(old.encode(), new.encode()))
    with pytest.raises(pf.FileFormatError, match=cause):
        pineapple.Solution.load(tmp_path / "bad")


@pytest.mark.parametrize(
    "name", ["solution_holdem.zip", "solution_pineapple.zip", "solution.pickle"]
)
def test_stored_solutions_keep_their_strategies_and_go_on(name):
    file = STORED / name
    solution = (
        pickle.loads(file.read_bytes()) if "pickle" in name else pineapple.Solution.load(file)
    )
    recorded = solution.ev, solution.exploitability
    assert solution.exploitability < 0.005
    pineapple.solve(solution, iterations=0)  # measures the strategies as they are read today
    assert solution.ev == pytest.approx(recorded[0], abs=1e-3)
    assert solution.exploitability == pytest.approx(recorded[1], abs=1e-5)
    assert pineapple.solve(solution, recorded[1] / 2, iterations=500).stopped == "target"


@pytest.mark.parametrize("make", [small, forgetful])
def test_threads_and_backends_give_the_same_digits(make, monkeypatch):
    monkeypatch.setattr(cfr, "_SMALL_TRAVERSAL", 0)
    monkeypatch.setattr(storage_plan, "WIDE_BYTES", 100_000)
    alone, before = digits(pineapple.solve(make(), exact=False, iterations=2)), core.backend()
    try:
        for threads, backend in enumerate(core.SUPPORTED, 2):
            core.select_backend(backend)
            with ThreadPoolExecutor(threads) as pool:
                assert digits(pineapple.solve(make(), 0, False, pool, iterations=2)) == alone
    finally:
        core.select_backend(before)


def test_one_call_of_the_core_gives_the_digits_of_one_for_each_card(monkeypatch):
    whole = pineapple.solve(small(), iterations=3)
    monkeypatch.setattr(cfr, "_SMALL_TRAVERSAL", 0)
    assert digits(pineapple.solve(small(), iterations=3)) == digits(whole)


@pytest.mark.parametrize("make", [lambda: small(ranges=["AK", "J9"], bets="20%,60%"), forgetful])
def test_nothing_that_is_left_in_a_workspace_is_read(make):
    """Sixteen hands fill a block, so no lane of padding happens to clear what was there."""
    clean = pineapple.solve(make(), 0, exact=False, iterations=2)
    soiled = pineapple.solve(make(), 0, exact=False, iterations=1)
    with soiled.engine.workspace() as work:
        work[:] = 0xFF  # as floats, these are not numbers
    assert digits(pineapple.solve(soiled, 0, iterations=1)) == digits(clean)


def test_a_solve_inside_its_own_pool_does_not_wait_for_itself(monkeypatch):
    monkeypatch.setattr(cfr, "_SMALL_TRAVERSAL", 0)
    with ThreadPoolExecutor(2) as pool:
        both = [pool.submit(pineapple.solve, small(), 0, executor=pool, iterations=2) for _ in "12"]
        assert digits(both[0].result(60)) == digits(both[1].result(60))


def dask_client():
    distributed = pytest.importorskip("distributed")
    return distributed.Client(processes=False, n_workers=1, dashboard_address=None)


def processes():
    return ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))


@pytest.mark.parametrize(
    "make_pool",
    [
        lambda: ThreadPoolExecutor(2),
        pytest.param(processes, marks=pytest.mark.unsanitized),
        pytest.param(dask_client, marks=pytest.mark.unsanitized),
    ],
)
def test_a_list_of_boards_gives_the_same_digits_however_it_is_spread(make_pool):
    spots = [small(board, bets={"turn": "60%"}) for board in ("Qs8h3h", "2c2d9s", "KhTd4c")]
    alone, seen = [pineapple.solve(spot, iterations=2) for spot in spots], []
    with make_pool() as pool:
        spread = pineapple.solve(
            spots, executor=pool, iterations=2, progress=lambda *a: seen.append(a)
        )
        values = pineapple.solve(spots, executor=pool, iterations=2, then=attrgetter("ev"))
        single = pineapple.solve(spots[0], executor=pool, iterations=2)
    assert list(map(digits, [*spread, single])) == list(map(digits, [*alone, alone[0]]))
    assert values == [solution.ev for solution in alone]
    assert seen == [(1, 3), (2, 3), (3, 3)]


def test_a_list_that_cannot_be_kept_is_refused(monkeypatch):
    monkeypatch.setattr(
        "poker_fast.pineapple.solver.memory.free_bytes", lambda: 2 * small().memory()
    )
    with pytest.raises(pf.LimitError, match=r"keeping these 3 solutions needs.*then="):
        pineapple.solve([small()] * 3)
    assert len(pineapple.solve([small()] * 3, iterations=0, then=repr)) == 3


@pytest.mark.lengthy
@pytest.mark.parametrize(
    "make",
    [lambda: usual("QsJh2h7d"), lambda: three_cards("turn", ranges=["3%", "AK*"], bets="50%")],
)
def test_the_memory_is_known_beforehand(make):
    pineapple.solve(polarised("50%"))  # loads all that is needed
    tracemalloc.start()
    try:
        spot = make()
        pineapple.solve(spot, exact=False, iterations=1)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert 0.7 * spot.memory(exact=False) < peak <= spot.memory(exact=False)
