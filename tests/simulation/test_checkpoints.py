import json
import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple
from poker_fast.simulation import Interrupted
from tests.simulation.strategies import advised, pair_or_better
from tests.simulation.test_spreading import JOBS, one_thread, run

pytestmark = pytest.mark.lengthy
RULES = caribbean.Rules()


@pytest.fixture
def file(tmp_path):
    return tmp_path / "run.json"


@pytest.mark.parametrize("name", JOBS)
def test_an_interrupted_run_resumes_to_the_same_answer(name, file):
    def stop(done, total):
        if 3 * done > total:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as caught:
        run(name, checkpoint=file, progress=stop)
    reports = []
    with ThreadPoolExecutor(2) as pool:
        resumed = run(name, pool, checkpoint=file, progress=lambda done, _: reports.append(done))
    assert reports[0] > caught.value.result.hands
    assert resumed == one_thread(name) == run(name, checkpoint=str(file))
    assert [path.name for path in file.parent.iterdir()] == [file.name]


@pytest.mark.parametrize(
    ("rules", "options"),
    [(RULES, {"bankroll": 9, "session": 4}), (pineapple.Rules(), {}), (ofc.Rules(), {})],
)
def test_a_finished_run_goes_on_to_more_hands(rules, options, file):
    for hands in (*range(13, 27), 100):
        longer = pf.simulate(rules, hands, 2, checkpoint=file, **options)
        assert longer == pf.simulate(rules, hands, 2, **options)
    with pytest.raises(pf.PokerError, match="more than the 13 asked"):
        pf.simulate(rules, 13, 2, checkpoint=file, **options)


def test_a_missing_seed_is_the_files(file):
    file.touch()
    first = pf.simulate(RULES, 100, checkpoint=file)
    assert pf.simulate(RULES, 500, checkpoint=file) == pf.simulate(RULES, 500, first.seed)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"seed": 2}, "the seed is 1 there, and 2 here"),
        ({"rules": caribbean.Rules(max_payout=9)}, "rules.max_payout is None there, and 9 here"),
        ({"rules": caribbean.Rules(paytable=caribbean.Paytable(flush=6))}, "paytable.flush is 5"),
        ({"rules": ofc.Rules()}, "game is 'caribbean' there, and 'ofc' here"),
        ({"ante": 2}, "ante is 1"),
        ({"bankroll": 50, "session": 10}, "bankroll is None"),
        ({"strategy": "always"}, "strategy is"),
        ({"strategy": advised}, "strategy is"),
    ],
)
def test_another_simulation_is_refused(change, words, file):
    job = {"rules": RULES, "hands": 100, "seed": 1, "checkpoint": file}
    pf.simulate(**job)
    saved = file.read_bytes()
    with pytest.raises(pf.FileFormatError, match=words):
        pf.simulate(**job | change)
    assert file.read_bytes() == saved


def at_least(view, category):
    return pf.evaluate(view.cards).category >= category


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (partial(at_least, category=1), partial(at_least, category=2)),
        (eval("lambda view: 'bet'"), eval("lambda view: 'fold'")),
        (pair_or_better, advised),
        tuple(map(lambda least: lambda view: at_least(view, least), (1, 2))),
    ],
)
def test_another_function_is_refused(first, second, file):
    for hands in (10, 20):
        pf.simulate(RULES, hands, 1, strategy=first, checkpoint=file)
    with pytest.raises(pf.FileFormatError, match="strategy"):
        pf.simulate(RULES, 30, 1, strategy=second, checkpoint=file)


def test_a_function_may_count_its_calls(file):
    calls = 0

    def counter(view):
        nonlocal calls
        calls += 1
        return "bet"

    for hands in (10, 30):
        pf.simulate(RULES, hands, 1, strategy=counter, checkpoint=file)
    assert calls == 30


def test_a_later_release_resumes_unless_its_player_has_changed(file, monkeypatch):
    from poker_fast.ofc.adviser_position import packed_objective

    pf.simulate(ofc.Rules(), 20, 1, checkpoint=file)
    monkeypatch.setattr("poker_fast.simulation._runner.VERSION", "99")
    assert pf.simulate(ofc.Rules(), 30, checkpoint=file) == pf.simulate(ofc.Rules(), 30, 1)
    bolder = partial(packed_objective, fantasyland_value=40)
    monkeypatch.setattr("poker_fast.simulation._ofc.packed_objective", bolder)
    with pytest.raises(pf.FileFormatError, match="strategy"):
        pf.simulate(ofc.Rules(), 40, checkpoint=file)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: text[: len(text) // 2], "bad JSON"),
        (lambda text: text.replace('"rounds":100', '"rounds":101'), "damaged"),
        (lambda text: text.replace('"version":2', '"version":3'), "version 3"),
        (lambda text: text.replace('"tally"', '"other"'), "lacks 'tally'"),
        (lambda text: "my notes", "not a saved checkpoint"),
        (lambda text: " " * 2**21, "at most"),
    ],
)
def test_a_damaged_or_foreign_file_is_refused_and_kept(spoil, words, file):
    pf.simulate(RULES, 100, 1, checkpoint=file)
    file.write_text(text := spoil(file.read_text()))
    with pytest.raises(pf.PokerError, match=f"run.json: .*{words}"):
        pf.simulate(RULES, 200, 1, checkpoint=file)
    assert file.read_text() == text


def test_a_file_that_an_editor_saved_again_still_resumes(file):
    pf.simulate(RULES, 100, 1, checkpoint=file)
    pretty = json.dumps(json.loads(file.read_text()), indent=2, sort_keys=True)
    file.write_text(pretty, "utf-16", newline="\r\n")
    assert pf.simulate(RULES, 200, 1, checkpoint=file) == pf.simulate(RULES, 200, 1)


def test_a_failed_write_leaves_the_last_file(file, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    pf.simulate(RULES, 100, 1, checkpoint=file)
    saved = file.read_bytes()
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match=r"run\.json"):
        pf.simulate(RULES, 200, 1, checkpoint=file)
    assert [path.read_bytes() for path in file.parent.iterdir()] == [saved]


def test_a_place_that_cannot_hold_a_file(tmp_path):
    for place in (
        tmp_path,
        tmp_path / "no" / "run.json",
        "",
        "-",
        "a\0b",
        *["\ud800"] * (os.name == "posix"),
    ):
        with pytest.raises(pf.PokerError, match="the checkpoint"):
            pf.simulate(RULES, 10**18, 1, checkpoint=place)
    with pytest.raises(TypeError, match="the checkpoint"):
        pf.simulate(RULES, 10, 1, checkpoint=1)
