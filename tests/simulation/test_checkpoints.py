import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple
from poker_fast.ledger import Ledger
from poker_fast.simulation import Interrupted
from tests.simulation.strategies import advised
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


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: text[: len(text) // 2], "bad JSON"),
        (lambda text: text.replace('"rounds":100', '"rounds":101'), "damaged"),
        (lambda text: text.replace('"version":3', '"version":4'), "version 4"),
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


def test_a_ledger_and_its_side_files_are_never_replaced(tmp_path):
    path = tmp_path / "club.sqlite3"
    with Ledger(path) as ledger:
        for place in (path, f"{path}-wal", f"{path}-journal"):
            with pytest.raises(pf.PokerError, match="is not a checkpoint"):
                pf.simulate(RULES, 10, 1, checkpoint=place)
        ledger.audit()


@pytest.mark.skipif(os.name != "posix", reason="needs permissions")
def test_the_file_keeps_its_permissions(file):
    file.touch(0o600)
    pf.simulate(RULES, 10, 1, checkpoint=file)
    assert file.stat().st_mode & 0o777 == 0o600


def test_a_new_run_needs_the_ante_where_the_edge_depends_on_it(file):
    capped = caribbean.Rules(max_payout=500)
    for checkpoint in (None, file):
        with pytest.raises(pf.RulesError, match="depends on the ante"):
            pf.simulate(capped, 100, 1, checkpoint=checkpoint)
    assert not file.exists()
    rates = pf.simulate(capped, 10**6, 1, ante=200).rates
    assert abs(rates["house_edge"][0] - 0.1663) < 4 * rates["house_edge_stderr"][0]
    pf.simulate(capped, 100, 1, ante=1, checkpoint=file)
    assert pf.simulate(capped, 200, checkpoint=file) == pf.simulate(capped, 200, 1, ante=1)


def test_the_rules_that_feed_the_meter_are_not_compared(file):
    def play(hands, meter=50_000, checkpoint=file, **bet):
        rules = caribbean.Rules(progressive=caribbean.Progressive(**bet))
        return pf.simulate(rules, hands, 1, progressive=True, meter=meter, checkpoint=checkpoint)

    play(100, contribution=100)
    assert play(200, contribution=55) == play(200, checkpoint=None, contribution=55)
    with pytest.raises(pf.FileFormatError, match="meter is 50000 there"):
        play(300, meter=60_000)
    with pytest.raises(pf.FileFormatError, match="cost is 1 there"):
        play(300, cost=2)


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
