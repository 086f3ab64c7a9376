"""One answer on any executor and backend, with little in flight."""

import multiprocessing
import time
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from functools import cache

import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple
from poker_fast.simulation import Interrupted, _runner
from poker_fast.simulation._entry import make_job
from tests.simulation.strategies import pair_or_better, tight

JOBS = {
    "caribbean": (caribbean.Rules(), 2_345_678, {}),
    "bankrolls": (caribbean.Rules(), 34_567, {"bankroll": 40, "session": 300}),
    "function": (caribbean.Rules(), 1_500, {"strategy": pair_or_better}),
    "pineapple": (pineapple.Rules(high_low=True), 150_001, {"stacks": [1, 9, 9, 2]}),
    "betting": (pineapple.Rules(), 90, {"strategy": ["random", "call", "random"], "rotate": True}),
    "duplicate": (
        pineapple.Rules(),
        100,
        {"strategy": ["call", tight, "call"], "duplicate": True, "adjusted": True},
    ),
    "ofc": (ofc.Rules(progressive=True), 401, {"players": 3}),
}


def run(name, executor=None, **more):
    rules, hands, options = JOBS[name]
    return pf.simulate(rules, hands, 11, executor, **options, **more)


@cache
def one_thread(name):
    return run(name)


@pytest.mark.parametrize("workers", [1, 7])
@pytest.mark.parametrize("name", JOBS)
@pytest.mark.lengthy
def test_threads(name, workers):
    with ThreadPoolExecutor(workers) as pool:
        assert run(name, pool) == one_thread(name)


@pytest.mark.parametrize("name", ["caribbean", "pineapple", "ofc"])
def test_backends(name, backend):
    assert run(name) == one_thread(name)


@pytest.mark.unsanitized
@pytest.mark.lengthy
def test_processes():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        for name in JOBS:
            assert run(name, pool) == one_thread(name)
        with pytest.raises(TypeError, match="<lambda> cannot go to another process"):
            pf.simulate(caribbean.Rules(), 10, 1, pool, strategy=lambda view: True)


def test_ofc_stops_at_the_very_hand_even_inside_fantasyland():
    rules = ofc.Rules()
    with ThreadPoolExecutor(3) as pool:
        for hands in range(14, 40):
            result = pf.simulate(rules, hands, 2, pool)
            assert result.hands == hands and result == pf.simulate(rules, hands, 2)


def test_an_ofc_batch_that_outgrows_its_room_is_played_again(monkeypatch):
    job = make_job(ofc.Rules())
    expected = job.play(1, range(50), 10**6)
    monkeypatch.setattr("poker_fast.simulation._ofc._BATCH_ROUNDS", 7)
    monkeypatch.setattr("poker_fast.simulation._ofc._ROOM_A_ROUND", 1)
    assert job.play(1, range(50), 10**6) == expected


class Lazy(Executor):
    """Runs a task only when its result is asked for, and counts those that wait."""

    _max_workers = 3

    def __init__(self):
        self.waiting, self.most = [], 0

    def submit(self, work, *arguments):
        future = Future()
        future.result = lambda: self.waiting.remove(future) or work(*arguments)
        self.waiting.append(future)
        self.most = max(self.most, len(self.waiting))
        return future


def test_few_tasks_are_in_flight_and_ctrl_c_keeps_what_is_finished():
    pool, reports = Lazy(), []

    def progress(done, total):
        reports.append((done, total))
        if done > 3 * 10**6:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted, match="stopped after 3,") as stop:
        pf.simulate(caribbean.Rules(), 10**18, 1, pool, progress=progress)
    assert pool.most == 12 and all(future.cancelled() for future in pool.waiting)
    assert reports == sorted(set(reports)) and reports[-1] == (stop.value.result.hands, 10**18)
    assert stop.value.result == pf.simulate(caribbean.Rules(), stop.value.result.hands, 1)


def test_ctrl_c_before_any_hand_has_no_result():
    def impatient(view):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stop:
        pf.simulate(ofc.Rules(), 10, strategy=impatient)
    assert stop.value.result is None


def test_a_strategys_error_comes_back_with_its_cards():
    with ThreadPoolExecutor(2) as pool, pytest.raises(ZeroDivisionError) as caught:
        pf.simulate(pineapple.Rules(), 100, 1, pool, strategy=lambda view: 1 / 0)
    assert caught.value.__notes__[0].startswith("in the strategy <lambda>, holding ")


def test_a_worker_of_another_release_refuses():
    with pytest.raises(pf.PokerError, match=r"needs 0\.0\.1"):
        _runner.play_hands("0.0.1", make_job(caribbean.Rules()), 1, (0, 1, 1))


@pytest.fixture(scope="module")
def client():
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address="127.0.0.1:0",
        silence_logs=50,
    )
    with cluster, distributed.Client(cluster, set_as_default=False) as client:
        yield client


@pytest.mark.unsanitized
class TestDask:
    def test_every_game(self, client):
        for name in ("bankrolls", "function", "pineapple", "ofc"):
            assert run(name, client.get_executor(pure=False)) == one_thread(name)

    def test_the_command(self, client, cli):
        command = "simulate", "caribbean", "--hands", "1e5", "--seed", 1, "--json"
        assert cli(*command, "--scheduler", client.scheduler.address) == cli(*command)

    def test_a_worker_is_killed_in_the_middle_of_a_task(self, client, tmp_path):
        flag = tmp_path / "killed"

        def fatal(view):
            import os

            value = pf.evaluate(view.cards)
            if value.category == pf.Category.FLUSH:
                try:
                    flag.touch(exist_ok=False)
                except FileExistsError:
                    return True
                os._exit(1)  # no word to the scheduler, as in a kill
            return value.category > 0

        before = set(client.nthreads())
        result = pf.simulate(caribbean.Rules(), 4000, 11, client, strategy=fatal)
        expected = pf.simulate(caribbean.Rules(), 4000, 11, strategy="pair")
        assert result.to_dict() == expected.to_dict() | {"strategies": ["fatal"]}
        assert flag.exists() and len(before - set(client.nthreads())) == 1
        deadline = time.monotonic() + 20
        while client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks)):
            assert time.monotonic() < deadline, "the scheduler still holds tasks"
            time.sleep(0.05)
