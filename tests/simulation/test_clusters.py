"""A cluster that lacks the package, or its workers. Every process is ours, and on loopback."""

import sys
import types

import pytest

import poker_fast as pf
from poker_fast import caribbean

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.unsanitized
OLDER = "pf.__version__ = '0.0.1'"
LOOPBACK = {"host": "127.0.0.1", "dashboard": False, "dashboard_address": "127.0.0.1:0"}


@pytest.fixture(scope="module")
def client():
    cluster = distributed.SpecCluster(
        scheduler={"cls": distributed.Scheduler, "options": LOOPBACK},
        worker={"cls": distributed.Nanny, "options": {"nthreads": 1, **LOOPBACK}},
        silence_logs=50,
    )
    with cluster, distributed.Client(cluster, set_as_default=False) as client:
        yield client


@pytest.fixture
def worker(client):
    client.cluster.scale(1)
    client.wait_for_workers(1)
    (address,) = client.nthreads()
    yield address
    on_workers(client, f"sys.modules['poker_fast'] = pf; pf.__version__ = {pf.__version__!r}")


def on_workers(client, code):
    keep = "import sys; pf = sys.kept = getattr(sys, 'kept', None) or __import__('poker_fast')"
    client.run(exec, f"{keep}; {code}", {})


def simulate(client, **options):
    options = {"strategy": "pair", **options}
    return pf.simulate(caribbean.Rules(), 10**12, 1, client, **options)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("sys.modules['poker_fast'] = None", "cannot import poker_fast"),
        (OLDER, "has poker-fast 0.0.1"),
    ],
)
def test_a_worker_without_this_release(code, words, client, worker, cli):
    on_workers(client, code)
    run = cli("simulate", "ofc", "--scheduler", client.scheduler.address)
    assert run.refused(f"the worker {worker} {words}")
    with pytest.raises(pf.PokerError, match=words):
        pf.equity(["AA", "KK"], executor=client)


def test_a_scheduler_without_the_package(client, monkeypatch):
    from poker_fast._support.clusters import Cluster

    with monkeypatch.context() as patch, pytest.raises(pf.PokerError, match="scheduler cannot"):
        patch.setitem(sys.modules, "poker_fast", None)  # the scheduler is in this process
        Cluster(client.get_executor(), abs)


def test_a_worker_that_was_not_there_to_be_checked(client, worker):
    steps = []

    def progress(done, total):
        if not steps:
            on_workers(client, OLDER)
        steps.append(done)

    with pytest.raises(pf.PokerError, match=f"{worker} has poker-fast 0"):
        simulate(client, progress=progress)
    assert steps


def test_a_worker_without_the_strategys_module(client, worker, monkeypatch):
    module = types.ModuleType("only_here")
    exec("def play(view): return True", vars(module))
    monkeypatch.setitem(sys.modules, "only_here", module)
    with pytest.raises(pf.PokerError, match=r"cannot load the job: .*only_here"):
        simulate(client, strategy=module.play)


def test_a_strategy_that_exits_costs_no_worker(client, worker):
    with pytest.raises(pf.PokerError, match=r"sys\.exit\(0\)"):
        simulate(client, strategy=lambda view: sys.exit(0))
    assert list(client.nthreads()) == [worker]


def test_a_result_counts_though_its_worker_has_left_since(client, worker, monkeypatch):
    gather = client._gather

    async def gather_then_lose(futures, *args, **options):
        results = await gather(futures, *args, **options)
        for future in futures:
            future._state.lose()
        return results

    monkeypatch.setattr(client, "_gather", gather_then_lose)
    spread = pf.simulate(caribbean.Rules(), 1000, 1, client, strategy="pair")
    assert spread.mean == pf.simulate(caribbean.Rules(), 1000, 1, strategy="pair").mean


def test_no_worker_is_left(client, worker, monkeypatch):
    monkeypatch.setattr("poker_fast._support.clusters._REJOIN_SECONDS", 0)
    with pytest.raises(pf.PokerError, match="no worker is left"):
        simulate(client, progress=lambda *_: client.cluster.scale(0))
