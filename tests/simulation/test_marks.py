"""A checkpoint goes on with the players who made it, and with no others."""

import itertools
import json
import random
import runpy
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

import poker_fast as pf
from poker_fast import ofc, pineapple
from poker_fast.ofc.adviser_position import packed_objective
from poker_fast.simulation import Interrupted, _pineapple, call_down
from poker_fast.simulation._entry import make_job
from poker_fast.simulation._marks import marks
from tests.simulation.stored_players import (
    AS_THEY_WERE,
    HEADS_UP,
    OPEN_FACE,
    RUNS,
    STUD,
    Bot,
    at_least,
    closure,
)

pytestmark = pytest.mark.lengthy
STORED = Path(__file__).parents[1] / "stored"
SAMPLES = [file.relative_to(STORED).as_posix() for file in sorted(STORED.glob("*/players/*.json"))]
CALLERS_OWN = {"function", "partial", "numpy", "closure", "object", "method", "pineapple_functions"}
LEAST, RAISE = 1, 6


@pytest.fixture
def file(tmp_path):
    return tmp_path / "run.json"


@pytest.fixture
def play(file):
    return partial(pf.simulate, STUD, seed=1, checkpoint=file)


def by_a_global(view):
    return at_least(view, LEAST)


@pytest.mark.parametrize("hands", [20, 5000])
def test_a_changed_global_is_refused_even_when_the_run_is_finished(hands, play, file, monkeypatch):
    first = play(hands, strategy=by_a_global)
    assert play(hands, strategy=by_a_global) == first
    saved = file.read_bytes()
    monkeypatch.setitem(globals(), "LEAST", 9)
    for asked in (hands, 2 * hands):
        with pytest.raises(pf.FileFormatError, match=r"run\.json: the strategy by_a_global does"):
            play(asked, strategy=by_a_global)
    assert file.read_bytes() == saved


@pytest.mark.parametrize(
    "make", [closure, Bot, lambda n: Bot(n).play, lambda n: partial(at_least, category=n)]
)
def test_a_bound_value_counts_by_how_it_plays(make, play):
    play(50, strategy=make(1))
    assert play(99, strategy=make(0.5)).net == pf.simulate(STUD, 99, 1, strategy="pair").net
    with pytest.raises(pf.FileFormatError, match="does not play"):
        play(200, strategy=make(2))


def test_one_other_move_in_the_first_hands_is_enough(play):
    odd_one_out = []

    def strategy(view):
        return sorted(view.cards) not in odd_one_out

    for hands in (7, 100, 6000):  # the record grows with the run
        play(hands, strategy=strategy)
    odd_one_out.append(sorted(pf.deal_many(4096, 10, seed=1)[-1, :5].tolist()))
    with pytest.raises(pf.FileFormatError, match="does not play"):
        play(6000, strategy=strategy)


def raiser(view):
    return f"raise {RAISE}" if view.street == 0 and view.pot == 3 else view.default_action()


def test_another_move_is_refused_though_it_wins_the_same_chips(file, monkeypatch):
    run = partial(pf.simulate, HEADS_UP, 30, 1, strategy=raiser, players=2)
    first = run(checkpoint=file)
    monkeypatch.setitem(globals(), "RAISE", 8)
    assert run() == first
    with pytest.raises(pf.FileFormatError, match="does not play"):
        run(checkpoint=file)


@pytest.mark.parametrize("hands", [1, 25])
def test_an_ofc_run_is_replayed_to_its_last_hand(hands, file):
    player = [ofc.quick_action]
    run = partial(pf.simulate, OPEN_FACE, seed=1, strategy=lambda view: player[0](view))
    assert run(hands, checkpoint=file) == run(hands, checkpoint=file)
    player[0] = ofc.View.default_action
    with pytest.raises(pf.FileFormatError, match="does not play"):
        run(hands, checkpoint=file)
    player[0] = lambda view: str(ofc.quick_action(view))  # the same moves, as text
    assert run(40, checkpoint=file) == run(40)


def seeded():
    draw = random.Random(1).random
    return lambda view: draw() < 0.5


def tiring(after):
    calls = itertools.count()
    return lambda view: next(calls) < after


@pytest.mark.parametrize(
    ("make", "hands"),
    [
        (lambda: lambda view: random.SystemRandom().random() < 0.5, 1),
        (seeded, 1),
        (seeded, 300),
        (partial(tiring, 200), 300),
        (partial(tiring, 9000), 12_000),
    ],
)
def test_a_strategy_with_chance_or_state_needs_an_id(make, hands, play):
    first = play(hands, strategy=make())
    with pytest.raises(pf.FileFormatError, match="keeps state, give a strategy_id"):
        play(hands + 1, strategy=make())
    assert play(hands, strategy=make(), strategy_id="mine") == first


def test_the_replay_is_short_and_an_id_spares_it(play, monkeypatch):
    monkeypatch.setattr("poker_fast.simulation._runner.Run._task_rounds", lambda *_: 100)
    calls, answer = [], "bet"

    def counted(view):
        calls.append(view)
        return answer

    def asked(hands, **options):
        calls.clear()
        play(hands, strategy=counted, **options)
        return len(calls)

    assert asked(9000) == 9000
    assert 4096 < asked(9000) <= 4096 + 100
    answer = "fold"
    with pytest.raises(pf.FileFormatError):
        asked(9000)
    assert len(calls) <= 100
    assert asked(9010, strategy_id="mine") == 10


def test_the_replay_runs_on_the_executor_and_can_be_stopped(play, file):
    def strategy(view):
        if stop:
            raise KeyboardInterrupt
        return "bet"

    class Pool(ThreadPoolExecutor):
        def submit(self, *task):
            tasks.append(task)
            return super().submit(*task)

    stop, tasks = False, []
    first = play(500, strategy=strategy)
    with Pool(2) as pool:
        assert play(500, strategy=strategy, executor=pool) == first and tasks
    stop, saved = True, file.read_bytes()
    with pytest.raises(Interrupted):
        play(600, strategy=strategy)
    assert file.read_bytes() == saved


@pytest.mark.parametrize(
    "source",
    [
        "def strategy(view):\n    return view.ante < {}",
        "import functools\n@functools.cache\ndef strategy(view):\n    return view.ante < {}",
        "class B:\n    def __call__(self, view):\n        return view.ante < {}\nstrategy = B()",
        "class B:\n    def play(self, view):\n        return view.ante < {}\nstrategy = B().play",
        "strategy = lambda view: view.ante < {}; hands = {}",
    ],
)
def test_changed_source_is_refused_though_no_hand_shows_it(source, play, tmp_path):
    def loaded(most, hands):
        path = tmp_path / f"bot_{most}_{hands}.py"
        path.write_text(source.format(most, hands))
        return runpy.run_path(path)["strategy"]

    for hands in (10, 20):
        play(hands, strategy=loaded(5, hands))
    with pytest.raises(pf.FileFormatError, match=r"source of the strategy .* strategy_id"):
        play(30, strategy=loaded(6, 30))
    assert play(30, strategy=loaded(6, 30), strategy_id="edited").hands == 30


def test_a_function_without_source_is_known_by_its_moves(play):
    play(10, strategy=eval("lambda view: 'bet'"))
    play(20, strategy=eval("lambda view: True"))
    with pytest.raises(pf.FileFormatError, match="does not play"):
        play(30, strategy=eval("lambda view: 'fold'"))


def test_an_id_stands_for_the_function(play):
    play(5, strategy=closure(1), strategy_id="v1")
    assert play(10, strategy=Bot(9).play, strategy_id="v1").hands == 10
    for other in ("v2", None):
        with pytest.raises(pf.FileFormatError, match=f"strategy_id is 'v1' there, and {other!r}"):
            play(20, strategy=closure(1), strategy_id=other)
    with pytest.raises(pf.PokerError, match="strategy_id is 1 to"):
        play(20, strategy_id=" ")


def test_a_function_cannot_pass_for_a_built_in_player(file):
    def call(view):
        return call_down(view)

    pf.simulate(HEADS_UP, 5, 1, strategy=call, checkpoint=file)
    with pytest.raises(pf.FileFormatError, match="another player named call"):
        pf.simulate(HEADS_UP, 9, 1, strategy="call", checkpoint=file, strategy_id="v1")


def test_a_retuned_player_gives_its_totals_and_cannot_go_on(file, monkeypatch, caplog):
    run = partial(pf.simulate, OPEN_FACE, seed=1, checkpoint=file)
    run(20)
    monkeypatch.setattr("poker_fast.simulation._runner.VERSION", "99")
    first, saved = run(300), file.read_bytes()
    assert first == pf.simulate(OPEN_FACE, 300, 1) and not caplog.text
    bolder = partial(packed_objective, fantasyland_value=40)
    monkeypatch.setattr("poker_fast.simulation._ofc.packed_objective", bolder)
    assert run(300) == first != pf.simulate(OPEN_FACE, 300, 1)
    assert "quick has changed" in caplog.text
    for strategy_id in (None, "mine"):
        with pytest.raises(pf.FileFormatError, match=r"quick has changed.* ask for 300 hands"):
            run(400, strategy_id=strategy_id)
    assert file.read_bytes() == saved


@pytest.mark.parametrize("player", ["auto", partial(pineapple.auto_action, seed=1)])
def test_a_revision_that_the_probes_miss_ends_the_run(player, file, monkeypatch):
    run = partial(pf.simulate, HEADS_UP, seed=1, strategy=[player, "call"], checkpoint=file)
    first, revised = run(60), _pineapple._AUTO._replace(revision=99)
    monkeypatch.setattr(_pineapple, "_BUILT_IN", (_pineapple._CALL, revised, _pineapple._BASIC))
    assert run(60) == first
    with pytest.raises(pf.FileFormatError, match=r"auto\w* has changed .* holds 60 hands"):
        run(61)


def test_a_run_of_an_earlier_release_goes_on_with_its_own_player(file, caplog):
    """The totals are that release's, whose ``auto`` folded some hands that cannot lose."""
    shutil.copy(STORED / "2/network_checkpoint.json", file)
    run = partial(pf.simulate, HEADS_UP, seed=1, strategy="auto", players=2)
    run(1000, checkpoint=file)
    assert run(16_250, checkpoint=file).net == (-1271, 1271)
    today, last = make_job(HEADS_UP, strategy="auto", players=2), (1, range(16_000, 16_250), 250)
    assert today.play(*last)["net"] != today.as_in(2).play(*last)["net"]
    assert "goes on with auto as in the release that began it" in caplog.text


def test_new_weights_end_a_run_of_an_earlier_release(file, monkeypatch):
    shutil.copy(STORED / "2/network_checkpoint.json", file)
    play = _pineapple.PineappleJob.play
    monkeypatch.setattr(
        _pineapple.PineappleJob, "play", lambda job, seed, *rest: play(job, seed + 1, *rest)
    )
    run = partial(pf.simulate, HEADS_UP, strategy="auto", players=2, checkpoint=file)
    assert (run(100).net, run(100).strategies) == ((282, -282), ("auto", "auto"))
    with pytest.raises(pf.FileFormatError, match=r"auto has changed .* \+282 / -282"):
        run(101)


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_stored_checkpoint_resumes(sample, tmp_path, monkeypatch):
    known = {}  # each run here has the same players, whose probes are slow

    def marks_once(job, version):
        return known.get(version) or known.setdefault(version, marks(job, version))

    monkeypatch.setattr("poker_fast.simulation._checkpoints.marks", marks_once)
    file = Path(shutil.copy(STORED / sample, tmp_path))
    rules, strategy = RUNS[file.stem]
    saved = json.loads(file.read_text())
    hands = saved["tally"]["size"][0]
    run = partial(pf.simulate, rules, strategy=strategy, checkpoint=file)
    if saved["version"] < 3 and file.stem in CALLERS_OWN:
        for asked in (hands, hands + 1):
            with pytest.raises(pf.FileFormatError, match="give a strategy_id"):
                run(asked)
        run = partial(run, strategy_id="as it was")
    assert list(run(hands).net) == saved["tally"]["net"]
    run(hands + 1)  # so that the next goes on from a file of today's version
    unbroken = pf.simulate(rules, hands + 2, 1, strategy=AS_THEY_WERE.get(file.stem, strategy))
    assert run(hands + 2) == unbroken


def test_an_older_checkpoint_still_refuses_another_player(file):
    for sample, rules, strategy in (
        ("1/players/closure.json", STUD, at_least),
        ("2/players/table.json", STUD, "pair"),
        ("2/players/pineapple_functions.json", HEADS_UP, [call_down, call_down]),
    ):
        shutil.copy(STORED / sample, file)
        with pytest.raises(pf.FileFormatError, match="another simulation: strategy is"):
            pf.simulate(rules, 99, strategy=strategy, checkpoint=file, strategy_id="mine")
