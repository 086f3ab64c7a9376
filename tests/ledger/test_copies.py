"""Backups, restoring and copying, and that none of them or any other reader stops play."""

import os
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

import poker_fast as pf
from poker_fast.ledger import Ledger, StorageError, _copies
from poker_fast.ledger._store import Store
from tests.ledger.club import CASH, fill, raked, settle
from tests.ledger.test_file import contents, mode, run, zero_a_page
from tests.ledger.test_hands import dump, play, spoil
from tests.postgres import unsynced


@pytest.fixture
def ledger(place):
    with unsynced(Ledger(place, timeout=0)) as opened:
        yield fill(opened)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups"


def stored(place):
    with Ledger(place, read_only=True) as ledger:
        return dump(ledger) | {"about": None}


def test_a_backup_is_one_private_file_with_everything(ledger, place, folder, cli):
    ledger.backup(folder / "monday")
    Ledger(folder / "monday").close()
    play(ledger)
    assert cli("ledger", "backup", place, folder / "monday").status == 0
    assert stored(folder / "monday") == stored(place) and list(contents(folder)) == ["monday"]
    assert os.name != "posix" or mode(folder / "monday") == 0o600


def test_no_reader_stops_play(ledger, folder, monkeypatch):
    """Each is halted in the middle of its reading, in another thread, while a hand is played."""
    reading, played, committed = threading.Semaphore(0), threading.Semaphore(0), Store.committed
    halts = []

    @contextmanager
    def halted(store):
        with committed(store) as db:
            if threading.current_thread() is not threading.main_thread() and halts:
                halts.pop()
                db.execute("SELECT * FROM accounts").fetchall()
                reading.release()
                assert played.acquire(timeout=20)
            yield db

    monkeypatch.setattr(Store, "committed", halted)
    with ThreadPoolExecutor(1) as pool:
        for read in ledger.check, ledger.audit, ledger.entries, lambda: ledger.backup(folder / "b"):
            halts.append(True)
            done, hands = pool.submit(read), ledger.count_entries()
            assert reading.acquire(timeout=20)
            play(ledger)
            played.release()
            done.result()
    assert len(stored(folder / "b")["hands"]) == hands


def test_a_backup_replaces_only_a_backup(ledger, folder):
    (folder / "notes").write_text("mine")
    (folder / "gone-wal").write_text("left by a ledger that was deleted")
    ledger.backup(folder / "used")
    ledger.backup(folder / "idle")
    with Ledger(folder / "used") as used:
        used.buy_in("cy", 1)
    before = contents(folder)
    for name in "notes", "used", "used-wal", "idle-journal", "gone", "missing/b", ".":
        with pytest.raises(pf.PokerError, match=r"name another|a part of|plain|not exist"):
            ledger.backup(folder / name)
    with pytest.raises(pf.PokerError, match=r"very file|is a file"):
        ledger.backup(ledger.path)
    with Ledger(folder / "idle") as idle, pytest.raises(pf.PokerError, match="very file"):
        idle.backup(folder / "idle")
    assert contents(folder) == before


def test_a_backup_that_fails_leaves_the_last_one(ledger, folder, monkeypatch):
    def full(*_, **__):
        raise OSError(28, "No space left on device")

    ledger.backup(folder / "b")
    before = contents(folder)
    with monkeypatch.context() as patch, pytest.raises(StorageError, match="No space left"):
        patch.setattr(_copies, "_fill", full)
        ledger.backup(folder / "b")
    spoil(ledger, "UPDATE results SET saved = replace(saved, 'Kh', 'Ah')")
    with pytest.raises(pf.FileFormatError, match="hand 1 fails its checksum"):
        ledger.backup(folder / "b")
    assert contents(folder) == before


def test_a_ledger_is_copied_there_and_back_and_plays_on(new_place, folder, cli):
    with fill(Ledger(folder / "first")):
        pass
    middle = new_place()
    assert cli("ledger", "copy", folder / "first", middle).status == 0
    assert cli("ledger", "copy", middle, folder / "last").status == 0
    assert stored(folder / "first") == stored(middle) == stored(folder / "last")
    assert cli("ledger", "copy", folder / "first", middle).refused("not empty")
    assert cli("ledger", "copy", middle, middle).refused("not empty")
    with Ledger(middle) as ledger:
        with ledger.transaction():
            ledger.dealer.check_claim("main", 1)
            settle(ledger, ledger.table(CASH).entry, raked(), ["fold"])
        assert play(ledger).entry.id == 6 and ledger.buy_in("bo", 500, key="card-1").balance == 502
        ledger.audit()


def test_a_copy_that_fails_its_audit_leaves_the_target_empty(new_place, folder):
    target = new_place()
    with fill(Ledger(folder / "first")) as ledger:
        spoil(ledger, "DELETE FROM transfers WHERE reason = 'prize'")
        with pytest.raises(pf.FileFormatError, match="first is damaged"):
            ledger.copy_to(target)
    assert not any(stored(target).values())


def test_a_backup_is_restored_to_an_empty_place(new_place, folder, cli):
    with fill(Ledger(folder / "first")) as ledger:
        ledger.backup(folder / "b")
    assert cli("ledger", "restore", folder / "b", place := new_place()).status == 0
    assert stored(place) == stored(folder / "first")


@pytest.fixture
def killed(folder):
    """A ledger that was killed with a commit in its log, and an earlier backup."""
    with fill(Ledger(folder / "club")) as ledger:
        ledger.backup(folder / "b")
    run("ledger = Ledger(sys.argv[1]); ledger.buy_in('cy', 1); os._exit(0)", folder / "club")
    return folder / "club", folder / "b"


@pytest.mark.parametrize("damaged", [False, True])
def test_restoring_keeps_the_old_ledger_and_takes_nothing_from_its_log(
    killed, folder, cli, damaged
):
    path, backup = killed
    if damaged:
        zero_a_page(path)
    out = cli("ledger", "restore", backup, path).out
    (aside,) = folder.glob("club.replaced-*[0-9]")
    assert aside.name in out and stored(path) == stored(backup)
    assert damaged or "cy" in [row[0] for row in stored(aside)["accounts"]]
    with Ledger(path) as ledger, pytest.raises(pf.PokerError, match="not an earlier backup"):
        Ledger(backup).backup(ledger.path)


def test_restoring_refuses_a_ledger_in_use_and_what_is_no_ledger(killed, folder, cli):
    path, backup = killed
    script = "from poker_fast.cli import main; sys.stderr = sys.stdout; main(sys.argv[1:])"
    with Ledger(path) as ledger:
        assert cli("ledger", "restore", backup, path).refused("in use")
        assert "use:" in run(script, "ledger", "restore", backup, path)
        assert ledger.buy_in("cy", 1).balance == 2
    (folder / "notes").write_text("mine")
    (folder / "empty").touch()
    before = contents(folder)
    assert cli("ledger", "restore", backup, folder / "notes").refused("not a poker-fast ledger")
    for bad in "notes", "empty", "missing", "club":
        assert cli("ledger", "restore", folder / bad, path).refused(bad)
    assert contents(folder) == before


@pytest.mark.parametrize("stale", ["-wal", "-journal"])
def test_a_backup_that_was_copied_beside_a_stale_file_is_refused(killed, folder, stale):
    path, backup = killed
    (folder / "club-wal").rename(folder / f"club{stale}")
    shutil.copy(backup, path)
    before = contents(folder)
    with pytest.raises(pf.FileFormatError, match=f"club{stale} beside it belongs to"):
        Ledger(path)
    assert contents(folder) == before
    (folder / f"club{stale}").unlink()
    with Ledger(path) as ledger, Ledger(path) as other:
        assert ledger.buy_in("cy", 5) == other.account("cy") == Ledger(path).account("cy")
