"""What a command may open, expand and replace."""

import os
import sqlite3
import stat
import subprocess
import sys
from types import SimpleNamespace

import pytest

import poker_fast as pf
from poker_fast import caribbean, histories
from poker_fast._support.files import check_output, is_database, open_to_read, replacing
from poker_fast.ledger import Ledger

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX locks and permissions")

TRY_TO_WRITE = """import sqlite3, sys
try:
    sqlite3.connect(sys.argv[1], timeout=0).execute("BEGIN IMMEDIATE")
except sqlite3.OperationalError as error:
    print(error)
"""


@posix
@pytest.mark.unsanitized
@pytest.mark.parametrize("journal", ["wal", "delete"])
def test_a_database_keeps_its_locks_whoever_is_given_its_path(tmp_path, cli, journal):
    path = tmp_path / "club.png"
    writer = sqlite3.connect(path, isolation_level=None)
    writer.executescript(f"PRAGMA journal_mode = {journal}; CREATE TABLE t (x); BEGIN IMMEDIATE")
    (tmp_path / "link").symlink_to(path)
    for file in tmp_path.iterdir():
        with pytest.raises(pf.FileFormatError, match="SQLite"):
            open_to_read(file)
        with pytest.raises(pf.PokerError, match="would replace"):
            check_output("the output", file, "one of ours", lambda stream: True)
        assert cli("eval", "--file", file).refused("SQLite")
        assert cli("replay", file).status == 2
        assert cli("verify", file).refused("SQLite")
        assert cli("caribbean", "analyze", file).refused("SQLite")
        assert cli("pineapple", "solve", "--load", file).refused("SQLite")
        assert cli("simulate", "caribbean", "--hands", 9, "--checkpoint", file).status == 2
        assert cli("simulate", "caribbean", "--hands", 9, "--plot", file).status == 2
    other = subprocess.run([sys.executable, "-c", TRY_TO_WRITE, path], capture_output=True)
    assert b"locked" in other.stdout
    writer.close()


def test_only_a_database_is_taken_for_one(tmp_path):
    Ledger(tmp_path / "a ledger #1").close()
    whole = (tmp_path / "a ledger #1").read_bytes()
    samples = {"cut": whole[:200], "empty": b"", "byte": b"x", "text": b"As Kd\n" * 999}
    for name, data in samples.items():
        (tmp_path / name).write_bytes(data)
    assert {file.name for file in tmp_path.iterdir() if is_database(file)} == {"a ledger #1", "cut"}


@posix
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666])
def test_a_file_that_is_replaced_keeps_its_permissions_from_the_first_byte(tmp_path, mode):
    path = tmp_path / "page"
    path.write_text("old")
    path.chmod(mode)
    with replacing(path) as stream:
        assert stat.S_IMODE(os.fstat(stream.fileno()).st_mode) == mode
        stream.write(b"new")
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", mode)


@pytest.mark.parametrize("kind", ["png", "svg", "pdf"])
def test_a_plot_replaces_only_an_earlier_plot(tmp_path, kind):
    figure = pytest.importorskip("matplotlib.figure").Figure()
    result, path = pf.simulate(caribbean.Rules(), 10, strategy="pair"), tmp_path / f"a.{kind}"
    figure.savefig(path)
    before = path.read_bytes()
    with pytest.raises(pf.PokerError, match="not an earlier plot"):
        result.plot(path)
    assert path.read_bytes() == before
    path.write_bytes(b"")
    result.plot(path)
    first = path.read_bytes()
    pf.simulate(caribbean.Rules(), 999, strategy="pair").plot(path)
    assert first != path.read_bytes() != b""


@pytest.fixture
def on_windows(monkeypatch, tmp_path, capsys):
    """Runs the command line as it runs on Windows, where Typer reads ``sys.argv`` itself."""
    import typer.core

    from poker_fast import cli

    class WindowsSys:
        platform = "win32"

        def __getattr__(self, name):
            return getattr(sys, name)

    monkeypatch.setattr(cli, "sys", WindowsSys())
    monkeypatch.setattr(typer.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.chdir(tmp_path)
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))

    def run(*args):
        monkeypatch.setattr(sys, "argv", ["poker-fast", *args])
        return cli.main(), capsys.readouterr().out

    return run


def test_on_windows_only_the_arguments_that_name_files_are_expanded(on_windows, tmp_path):
    hand = caribbean.Hand()
    hand.apply("fold")
    for name in "high.phh", "[hh].phh":  # the range *h*h matches both
        (tmp_path / name).write_text(histories.dumps(hand, seat=0, names=["ca$$h", "House"]))
    (tmp_path / "hands.txt").write_text("As Ks Qs Js Ts\n")
    status, out = on_windows("equity", "*h*h", "AsAd", "--board", "2c7d9s")
    assert status == 0 and "*h*h" in out
    assert on_windows("review", "high.phh", "--player", "ca$$h")[0] == 0
    assert on_windows("replay", "*.phh") == (0, "2 hands: 2 matched\n")
    assert on_windows("replay", "~/[hh].phh") == (0, "1 hand: 1 matched\n")
    assert on_windows("replay", "*.phhs")[0] == 2
    assert "royal flush" in on_windows("eval", "--file", "~/hands.txt")[1]


def test_a_command_that_runs_out_of_memory_prints_one_line(cli, monkeypatch):
    def exhausted():
        raise MemoryError

    monkeypatch.setattr(pf, "backend", exhausted)
    assert cli("deal", "ofc").refused("out of memory")
