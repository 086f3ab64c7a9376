import csv
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple

BOT = """
import os, time
import poker_fast as pf

def pairs(view):
    return pf.evaluate(view.cards).category > 0

def broken(view):
    return {}["key"]

def stuck(view):
    open("stuck", "w").close()
    time.sleep(600)

def quits(view):
    raise SystemExit

def fatal(view):
    os._exit(1)

table = pf.caribbean.Strategy("pair")
"""
# The command, with a checkpoint that is saved after every task.
EAGER = """
from poker_fast import cli, simulation
simulation._checkpoints._SECONDS_BETWEEN_SAVES = 0
raise SystemExit(cli.main())
"""
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(pf.__file__).parents[1]))
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.chdir(tmp_path)
    Path("bot.py").write_text(BOT)


@pytest.fixture
def simulate(cli):
    return lambda line: cli("simulate", *line.split())


def data(run):
    assert (run.status, run.err) == (0, "")
    return json.loads(run.out)


@pytest.mark.parametrize(
    ("line", "rules", "options"),
    [
        (
            "caribbean --pay flush=6 --ante 3 --five-plus-one 2 --strategy Pair --bankroll 99 "
            "--session 50",
            caribbean.Rules(
                paytable=caribbean.Paytable(flush=6), five_plus_one=caribbean.FivePlusOne()
            ),
            {"ante": 3, "five_plus_one": 2, "strategy": "pair", "bankroll": 99, "session": 50},
        ),
        (
            "caribbean --progressive --meter 90000",
            caribbean.Rules(progressive=caribbean.Progressive()),
            {"progressive": True, "meter": 90_000},
        ),
        (
            "pineapple --blinds 2/5 --betting fixed-limit:5/10 --discard none --high-low "
            "--set ante=1,cap=5 --set straddles=10 --stacks 50/4/70",
            pineapple.Rules(
                small_blind=2,
                big_blind=5,
                betting=pineapple.FixedLimit(5, 10, cap=5),
                discard=None,
                high_low=True,
                ante=1,
                straddles=[10],
            ),
            {"stacks": [50, 4, 70]},
        ),
        (
            "pineapple --betting spread:2-10 --strategy call,random --rotate --workers 1",
            pineapple.Rules(betting=pineapple.SpreadLimit(2, 10)),
            {"strategy": ["call", "random"], "rotate": True},
        ),
        (
            "ofc --players 3 --royalties russian --progressive --stake 5 --stacks 60 --workers 7",
            ofc.Rules(royalties=ofc.RUSSIAN, progressive=True),
            {"players": 3, "stake": 5, "stacks": 60},
        ),
    ],
)
def test_json_is_the_librarys_result(line, rules, options, simulate):
    found = data(simulate(f"{line} --hands 200 --seed 5 --json"))
    assert found == pf.simulate(rules, 200, 5, **options).to_dict()


@pytest.mark.parametrize("text", ["1500", "1,500", "1_500", "1.5e3", "15E2", "1.5k"])
def test_ways_to_write_a_count(text, simulate):
    assert data(simulate(f"caribbean --hands {text} --json"))["hands"] == 1500


def test_tables(simulate):
    result = pf.simulate(caribbean.Rules(), 10**5, 1, bankroll=100)
    out = simulate("caribbean --hands 1e5 --seed 1 --bankroll 100").out
    assert out.startswith("Caribbean Stud: 100,000 hands, seed 1\n")
    assert f"House edge: {100 * result.mean[1]:.2f}% (standard error 0." in out
    assert f"Risk of ruin: {result.bankroll.risk_of_ruin:.1%}" in out
    rows = [line.split() for line in simulate("ofc --hands 50 --seed 1").out.splitlines()]
    assert ["foul", *(f"{r:.2%}" for r in pf.simulate(ofc.Rules(), 50, 1).rates["foul"])] in rows
    for game in ("caribbean --bankroll 5 --session 1", "pineapple --high-low", "ofc"):
        run = simulate(f"{game} --hands 1")
        assert run.status == 0 and "1 hand," in run.out and "nan" not in run.out


def test_csv(simulate):
    result = pf.simulate(caribbean.Rules(), 5000, 1, bankroll=100)
    out = simulate("caribbean --hands 5000 --seed 1 --bankroll 100 --csv").out
    header, *rows = csv.reader(out.splitlines())
    values = {tuple(row[:4]): row[4] for row in rows}
    assert header == ["section", "name", "seat", "hands", "value"] and len(values) == len(rows)
    assert float(values["chips", "mean", "0", "5000"]) == result.mean[0]
    assert int(values["outcome", "fold", "0", "5000"]) == result.outcomes["fold"][0]
    assert int(values["bankroll", "path_2", "0", "1000"]) == result.bankroll.paths[2][-1]


@pytest.mark.unsanitized
@pytest.mark.parametrize(
    "options",
    [
        "--strategy bot.py:pairs --workers 1",
        "--strategy bot:pairs --workers 1",
        "--strategy bot.py:table",
        "--strategy bot.py:table --tabulate",
        "--strategy tests.simulation.strategies:pair_or_better --workers 1",
    ],
)
def test_the_users_function(options, simulate):
    found = data(simulate(f"caribbean --hands 3000 --seed 1 --json {options}"))
    assert tuple(found["net"]) == pf.simulate(caribbean.Rules(), 3000, 1, strategy="pair").net


def test_a_checkpoint_notices_a_changed_file(simulate):
    line = "caribbean --hands 50 --strategy bot.py:pairs --workers 1 --checkpoint run.json"
    assert simulate(line) == simulate(line)
    Path("bot.py").write_text(BOT.replace("> 0", "> 1"))
    assert simulate(line).refused("run.json", "source of the strategy pairs", "--strategy-id")


@pytest.mark.unsanitized
def test_workers_replay_a_checkpoint_and_it_notices_a_changed_import(simulate):
    Path("tuning.py").write_text("LEAST = 1")
    Path("tuned.py").write_text(
        "import poker_fast as pf, tuning\n"
        "def play(view): return pf.evaluate(view.cards).category >= tuning.LEAST"
    )
    line = "caribbean --seed 1 --strategy tuned.py:play --checkpoint run.json --json"
    simulate(f"{line} --hands 300 --workers 1")
    found = data(simulate(f"{line} --hands 3000 --workers 2"))
    assert tuple(found["net"]) == pf.simulate(caribbean.Rules(), 3000, 1, strategy="pair").net
    sys.modules.pop("tuning").LEAST = 9
    assert simulate(f"{line} --hands 3000 --workers 1").refused("does not play")


def test_an_id_vouches_for_the_function_of_an_older_checkpoint(simulate):
    stored = Path(__file__).parents[1] / "stored/2/players/function.json"
    Path("run.json").write_bytes(stored.read_bytes())
    line = "caribbean --strategy tests.simulation.stored_players:at_least --workers 1 --hands 9"
    assert simulate(f"{line} --checkpoint run.json").refused("--strategy-id")
    assert simulate(f"{line} --checkpoint run.json --strategy-id 1") == simulate(f"{line} --seed 1")


@pytest.mark.unsanitized
def test_plots(simulate):
    pytest.importorskip("matplotlib")
    assert simulate("caribbean --hands 1e5 --bankroll 50 --plot a.svg").status == 0
    assert all(words in Path("a.svg").read_text() for words in ("standard errors", "Risk of ruin"))
    assert simulate("ofc --hands 1 --plot b.PNG").status == 0
    assert Path("b.PNG").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("holdem", "holdem"),
        ("ofc --hands 0", "from 1"),
        ("ofc --hands 1.5", "whole number"),
        ("ofc --hands 1.000", "whole number"),
        ("ofc --hands 1e99", "hands must be"),
        ("ofc --json --csv", "not both"),
        ("ofc --workers -1", "--workers"),
        ("ofc --workers 2 --scheduler=", "not both"),
        ("ofc --hands 1e15 --plot a.txt", ".png, .svg or .pdf"),
        ("ofc --hands 1e15 --plot no/a.png", "does not exist"),
        ("ofc --strategy best", "'quick'"),
        ("ofc --strategy quick,quick --players 3", "one each for 3"),
        ("ofc --strategy bot.py", "FILE.py:FUNCTION"),
        ("ofc --strategy bot.py:absent", "no function 'absent'"),
        ("ofc --strategy absent.py:play", "absent.py"),
        ("ofc --strategy absent:play", "ModuleNotFoundError"),
        ("ofc --strategy bot.py:broken --workers 1", "KeyError"),
        ("ofc --strategy bot.py:pairs --workers 1", "in the strategy pairs, holding"),
        ("caribbean --strategy bot.py:broken --tabulate", "KeyError"),
        ("caribbean --strategy bot.py:quits --workers 1", "sys.exit(None)"),
        ("caribbean --strategy bot.py:quits --tabulate", "SystemExit"),
        ("pineapple --strategy bot.py:quits --workers 1", "in the strategy quits, holding"),
        ("caribbean --max-payout 500", "--ante 200"),
        ("caribbean --checkpoint bot.py", "not a saved checkpoint"),
        ("pineapple --stacks 1,500", "--stacks"),
        ("pineapple --blinds 5/2", "above the big blind"),
        ("pineapple --betting wild", "--betting must be one of"),
        ("pineapple --betting spread", "least and most"),
        ("pineapple --betting pot-limit:5", "no sizes"),
        ("pineapple --discard river", "discard must be"),
        ("pineapple --set cap=3", "no setting 'cap'"),
        ("pineapple --set ante=lots", "ante must be a whole number"),
        ("pineapple --set ante", "NAME=VALUE"),
    ],
)
def test_mistakes_are_one_line(line, words, simulate):
    assert simulate(line).refused(words)


@pytest.mark.parametrize(
    ("module", "option", "extra"),
    [("matplotlib", "--plot a.png", "[plot]"), ("distributed", "--scheduler=", "[dask]")],
)
def test_a_missing_extra_is_named(module, option, extra, simulate, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    assert simulate(f"ofc {option}").refused(extra)


def test_an_id_lets_an_edited_file_resume(simulate):
    line = "caribbean --strategy bot.py:pairs --workers 1 --checkpoint run.json --hands 9"
    assert simulate(f"{line} --strategy-id v1").status == 0
    Path("bot.py").write_text(BOT + "# a comment")
    assert simulate(f"{line} --strategy-id v1").status == 0
    assert simulate(f"{line} --strategy-id v2").refused("strategy_id is 'v1' there")


@pytest.fixture
def start():
    """Starts the command in a session of its own, and ends it if the test does not."""
    started = []

    def start(line, stderr=subprocess.PIPE):
        command = [sys.executable, "-c", EAGER, "simulate", *line.split()]
        streams = {"stdout": subprocess.PIPE, "stderr": stderr}
        started.append(subprocess.Popen(command, text=True, start_new_session=True, **streams))
        return started[-1]

    # A shell starts a background job with Ctrl-C ignored, and a child would inherit that.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield start
    signal.signal(signal.SIGINT, before)
    for process in started:
        process.kill()
        process.wait()


def saved_hands():
    file = Path("run.json")
    return json.loads(file.read_text())["rounds"] if file.exists() else 0


def wait_until(ready, process):
    deadline = time.monotonic() + 60
    while not ready():
        if process.poll() is not None or time.monotonic() > deadline:
            process.kill()
            pytest.fail(f"it never got there: {process.communicate()}")
        time.sleep(0.02)


ENDLESS = "caribbean --hands 1e15 --seed 1 --workers 2 --json --checkpoint run.json"


@pytest.mark.unsanitized
def test_a_killed_run_resumes_and_leaves_no_process(start, simulate):
    process = start(f"{ENDLESS} --strategy bot.py:pairs")
    wait_until(saved_hands, process)
    process.kill()
    process.communicate(timeout=30)  # the pipes close only when the workers have gone too
    hands = saved_hands() + 1234
    resumed = data(simulate(f"{ENDLESS} --strategy bot.py:pairs --hands {hands} --workers 1"))
    whole = pf.simulate(caribbean.Rules(), hands, 1, strategy="pair")
    assert resumed == whole.to_dict() | {"strategies": ["pairs"]}


@posix
@pytest.mark.unsanitized
@pytest.mark.parametrize("strategy", ["pair", "bot.py:pairs"])
def test_ctrl_c_prints_what_is_finished(strategy, start):
    process = start(f"{ENDLESS} --strategy {strategy}")
    wait_until(saved_hands, process)
    os.killpg(process.pid, signal.SIGINT)
    out, err = process.communicate(timeout=30)
    found = json.loads(out)
    assert process.returncode == 130 and found["hands"] == saved_hands()
    assert err == f"poker-fast: stopped after {found['hands']:,} hands of {10**15:,}\n"
    expected = pf.simulate(caribbean.Rules(), found["hands"], 1, strategy="pair")
    assert tuple(found["net"]) == expected.net


@posix
@pytest.mark.unsanitized
@pytest.mark.parametrize("sign", ["run.json", "stuck"])
def test_ctrl_c_as_the_workers_start_or_while_they_are_stuck(sign, start):
    process = start(f"{ENDLESS} --strategy bot.py:stuck")
    wait_until(Path(sign).exists, process)
    time.sleep(0.1)
    os.killpg(process.pid, signal.SIGINT)
    out, err = process.communicate(timeout=30)
    assert (process.returncode, out) == (130, "")
    assert err == f"poker-fast: stopped after 0 hands of {10**15:,}\n"


@pytest.mark.unsanitized
@pytest.mark.parametrize(("name", "words"), [("fatal", "process was lost"), ("quits", "sys.exit")])
def test_a_worker_that_dies_is_one_line(name, words, simulate):
    assert simulate(f"{ENDLESS} --strategy bot.py:{name} --hands 1").refused(words)


@posix
@pytest.mark.unsanitized
def test_a_terminal_gets_a_progress_bar(start, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    ours, theirs = os.openpty()
    process = start("caribbean --hands 1e6 --json", stderr=theirs)
    assert json.loads(process.communicate(timeout=60)[0])["hands"] == 10**6
    os.set_blocking(ours, False)
    assert b"Simulating" in os.read(ours, 1 << 16)
    os.close(ours)
    os.close(theirs)
