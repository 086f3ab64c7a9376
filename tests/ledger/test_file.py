"""Who may read a ledger's file, and that opening it to read changes nothing."""

import os
import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import poker_fast as pf
from poker_fast.ledger import Ledger, StorageError
from tests.ledger.test_hands import sql
from tests.test_stored import STORED

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.fixture(params=["1", "2"])
def stored(request, tmp_path):
    return Path(shutil.copy(STORED.with_name(request.param) / "ledger.sqlite3", tmp_path))


@posix
@pytest.mark.parametrize("is_there", [False, True])
def test_a_new_ledger_and_the_files_beside_it_are_private(tmp_path, is_there):
    path = tmp_path / "club"
    if is_there:
        path.touch()
        path.chmod(0o666)
    with Ledger(path) as ledger, ledger.transaction():
        ledger.buy_in("ann", 5)
        assert {one.name: mode(one) for one in tmp_path.iterdir()} == {
            "club": 0o600,
            "club-journal": 0o600,
        }
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA journal_mode = WAL; UPDATE house SET balance = 0")
        assert [mode(tmp_path / name) for name in ("club-wal", "club-shm")] == [0o600] * 2


@posix
def test_a_ledger_keeps_the_permissions_that_its_owner_gave_it(stored):
    stored.chmod(0o660)
    Ledger(stored).close()
    assert mode(stored) == 0o660


@posix
def test_an_empty_file_that_cannot_be_made_private_is_refused(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(1, "Operation not permitted")

    path = tmp_path / "club"
    path.touch()
    path.chmod(0o666)
    monkeypatch.setattr(Path, "chmod", refuse)
    with pytest.raises(StorageError, match="others can read it"):
        Ledger(path)
    assert contents(tmp_path) == {"club": b""}


def test_opening_to_read_changes_nothing(stored):
    before = contents(stored.parent)
    with Ledger(stored, read_only=True) as ledger:
        ledger.audit()
        read = ledger.accounts(), ledger.entries(), ledger.transfers()
        with pytest.raises(StorageError, match="read_only"):
            ledger.buy_in("Ann", 1)
        assert contents(stored.parent) == before
    assert contents(stored.parent) == before
    with Ledger(stored) as ledger:
        assert all(read) and read == (ledger.accounts(), ledger.entries(), ledger.transfers())


def test_opening_to_read_makes_no_ledger(tmp_path):
    with pytest.raises(StorageError, match="not a file"):
        Ledger(tmp_path / "new" / "club", read_only=True)
    (tmp_path / "empty").touch()
    with Ledger(tmp_path / "empty", read_only=True) as ledger:
        assert ledger.entries() == []
    assert contents(tmp_path) == {"empty": b""}


def test_a_damaged_version_1_is_refused_by_a_reader(tmp_path):
    path = shutil.copy(STORED / "ledger.sqlite3", tmp_path)
    sql(path, "UPDATE accounts SET balance = balance + 5, bought = bought + 5")
    with pytest.raises(pf.FileFormatError, match="does not add up"):
        Ledger(path, read_only=True)


def test_a_reader_sees_the_ledger_as_it_was_before_a_write_that_was_cut_off(stored):
    script = (
        "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1]); "
        "db.execute('PRAGMA cache_size = 1'); "
        "db.execute('UPDATE hands SET hand = zeroblob(500000)'); os._exit(0)"
    )
    before = contents(stored.parent)
    subprocess.run([sys.executable, "-c", script, stored], check=True)
    assert stored.read_bytes() != before[stored.name]
    with Ledger(stored, read_only=True) as ledger:
        ledger.audit()
    assert contents(stored.parent) == before


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_ledger_is_refused_across_a_fork(tmp_path):
    script = """
import os, sys
from poker_fast.ledger import Ledger, StorageError
ledger = Ledger(sys.argv[1])
if os.fork():
    os.wait()
    print(ledger.buy_in("ann", 1).balance)
else:
    try:
        ledger.buy_in("ann", 100)
    except StorageError as error:
        print("forked" in str(error), Ledger(sys.argv[1]).buy_in("ann", 10).balance)
"""
    run = subprocess.run([sys.executable, "-c", script, tmp_path / "club"], capture_output=True)
    assert run.stdout.split() == [b"True", b"10", b"11"]
