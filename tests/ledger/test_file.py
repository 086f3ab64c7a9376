"""What is particular to an SQLite file: who may read it, its log, and damage to it."""

import os
import shutil
import sqlite3
import stat
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

import poker_fast as pf
from poker_fast.ledger import Ledger, StorageError, _sqlite, is_ledger
from tests.ledger.test_hands import play, sql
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
            "club-wal": 0o600,
            "club-shm": 0o600,
        }
        assert is_ledger(str(path))
    assert list(contents(tmp_path)) == ["club"]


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


@pytest.mark.parametrize("stored", ["1", "2", "3"], indirect=True)
def test_opening_to_read_changes_nothing(stored):
    before = contents(stored.parent)
    with Ledger(stored, read_only=True) as ledger:
        ledger.audit()
        read = ledger.accounts(), ledger.entries(), ledger.transfers()
        with pytest.raises(StorageError, match="read_only"):
            ledger.buy_in("Ann", 1)
        assert stored.read_bytes() == before[stored.name]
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


def run(script, *args):
    imports = "import os, sys\nfrom poker_fast.ledger import Ledger, StorageError\n"
    command = [sys.executable, "-c", imports + script, *args]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert not done.stderr
    return done.stdout.split()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_opens_its_own_ledger_and_outlives_its_parents(place):
    script = """
ledger, (opened, has_opened), (closed, has_closed) = Ledger(sys.argv[1]), os.pipe(), os.pipe()
if os.fork():
    os.read(opened, 1)
    ledger.buy_in("ann", 1)
    ledger.close()
    os.write(has_closed, b".")
    os.wait()
else:
    try:
        ledger.buy_in("ann", 1000)
    except StorageError as error:
        print("forked" in str(error), flush=True)
    own = Ledger(sys.argv[1])
    own.buy_in("ann", 10)
    os.write(has_opened, b".")
    os.read(closed, 1)
    own.buy_in("ann", 100)
    os._exit(0)
"""
    assert run(script, place) == ["True"]
    with Ledger(place) as ledger:
        assert ledger.account("ann").balance == 111


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_child_that_was_forked_inside_a_transaction_cannot_spoil_it(tmp_path):
    script = """
with Ledger(sys.argv[1]) as ledger:
    with ledger.transaction():
        ledger.buy_in("ann", 1)
        if not os.fork():
            try:
                Ledger(sys.argv[1])
            except StorageError as error:
                print("forked" in str(error))
            sys.exit()
        os.wait()
    print(ledger.account("ann").balance)
"""
    assert run(script, tmp_path / "club") == ["True", "1"]


@pytest.fixture
def path(tmp_path):
    folder = "a folder#%20" + "?" * (sys.platform != "win32")
    return tmp_path / folder / "ledger.sqlite3"


@pytest.fixture
def ledger(path):
    with Ledger(path, timeout=0) as opened:
        opened.buy_in("ann", 100)
        yield opened


def test_writes_ask_for_a_full_sync(ledger):
    settings = [ledger._store._writer.execute(f"PRAGMA {n}") for n in ("fullfsync", "synchronous")]
    assert [found.fetchone() for found in settings] == [(1,), (3,)]


def test_another_programs_read_stops_neither_opening_nor_play(ledger, path):
    ledger.close()
    with closing(sqlite3.connect(path)) as reader:
        reader.execute("BEGIN")
        assert reader.execute("SELECT balance FROM accounts").fetchall() == [(100,)]
        assert run("print(Ledger(sys.argv[1], timeout=0).buy_in('ann', 1).balance)", path) == [
            "101"
        ]
        with Ledger(path, timeout=0) as again:
            play(again)
        assert reader.execute("SELECT balance FROM accounts").fetchall() == [(100,)]


def test_a_commit_outlives_a_kill_and_a_reader_sees_it(ledger, path):
    ledger.close()
    run("ledger = Ledger(sys.argv[1]); ledger.buy_in('ann', 1); os._exit(0)", path)
    assert len(contents(path.parent)) == 3
    with Ledger(path, read_only=True) as reader:
        assert reader.account("ann").balance == 101


@posix
def test_a_ledger_is_read_in_a_read_only_folder():
    script = """
from poker_fast import caribbean
Ledger(sys.argv[2], read_only=True).audit()  # loads what the user nobody may not read
if not os.geteuid():
    os.setuid(65534)
with Ledger(sys.argv[1], read_only=True) as ledger:
    ledger.audit()
    print(ledger.account("ann").balance, *os.listdir(os.path.dirname(sys.argv[1])))
with Ledger(sys.argv[1]) as ledger:
    try:
        ledger.buy_in("ann", 1)
    except StorageError as error:
        print("readonly" in str(error))
"""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as other:
        with Ledger(path := Path(folder, "club")) as ledger:
            ledger.buy_in("ann", 100)
            play(ledger, "fold")
        path.chmod(0o444)
        path.parent.chmod(0o555)
        assert run(script, path, shutil.copy(path, other)) == ["90", "club", "True"]


def test_a_reader_without_locks_follows_a_writer_or_says_that_it_cannot(ledger, path, monkeypatch):
    ledger.close()
    monkeypatch.setattr(_sqlite.SqliteStore, "_may_write", lambda file: not file._read_only)
    with Ledger(path, read_only=True) as reader:
        with (
            pytest.raises(StorageError, match="changed while"),
            reader._store.reading(),
            Ledger(path) as writer,
        ):
            writer.keep(writer.table("one"), "x" * 50_000)
        with Ledger(path) as writer:
            writer.buy_in("ann", 1)
            assert reader.account("ann").balance == 101


def zero_a_page(path):
    data = path.read_bytes()
    path.write_bytes(data[:-4096] + bytes(4096))


def another_program(path):
    path.unlink()
    script = (
        "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1]);"
        "db.executescript('PRAGMA journal_mode = WAL; CREATE TABLE notes (text)'); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script, path], check=True)


def spoilt_and_killed(path):
    script = (
        "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1]);"
        "db.executescript('UPDATE accounts SET balance = 999'); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script, path], check=True)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: sql(path, "PRAGMA user_version = 4"), "version 4.*upgrade"),
        (lambda path: sql(path, "DROP TABLE results"), "damaged"),
        (lambda path: sql(path, "UPDATE accounts SET balance = 999"), "do not add up"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-10]), "damaged"),
        (lambda path: path.write_text("my shopping list\n" * 50), "not a poker-fast ledger"),
        (lambda path: path.write_text("\n"), "not a poker-fast ledger"),
        (zero_a_page, "damaged"),
        (another_program, "not a poker-fast ledger"),
        (spoilt_and_killed, "do not add up"),
    ],
)
def test_an_unsound_file_is_left_untouched(ledger, path, spoil, words):
    play(ledger)
    ledger.close()
    spoil(path)
    before = path.read_bytes(), sorted(path.parent.iterdir())
    with pytest.raises(pf.FileFormatError, match=f"ledger.sqlite3 .*{words}.*untouched"):
        Ledger(path)
    assert (path.read_bytes(), sorted(path.parent.iterdir())) == before


def test_a_large_file_opens_without_reading_its_history(ledger, path, monkeypatch):
    monkeypatch.setattr(_sqlite, "_CHECKED_AT_ONCE", 0)
    ledger.close()
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("INSERT INTO hands_of VALUES ('ann', 'ofc', 99)")
    with Ledger(path) as large:
        large.buy_in("ann", 1)
        with pytest.raises(pf.FileFormatError, match="damaged"):
            large.check()
        with pytest.raises(pf.FileFormatError, match="damaged"):
            large.buy_in("ann", 1)


def test_a_place_that_cannot_hold_a_file_is_refused(ledger, path):
    for place, words in (path.parent, "not a file"), (path / "under", "folder is a file"):
        with pytest.raises(StorageError, match=words):
            Ledger(place)


def test_an_error_of_the_callers_own_database_is_not_taken_for_damage(ledger):
    with pytest.raises(sqlite3.IntegrityError), ledger.transaction():
        ledger.buy_in("ann", 5)
        raise sqlite3.IntegrityError
    assert ledger.buy_in("ann", 1).balance == 101
