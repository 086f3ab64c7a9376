import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

import poker_fast as pf
from poker_fast import pineapple
from poker_fast.ledger import Account, BalanceError, Ledger, StorageError
from poker_fast.ledger._file import File
from tests.ledger.test_hands import NAMES, play, sql, stud
from tests.test_stored import STORED


@pytest.fixture
def ledger(tmp_path):
    with Ledger(tmp_path / "ledger") as opened:
        opened.buy_in("ann", 100)
        yield opened
        opened.audit()


def balances(ledger):
    return {account.name: account.balance for account in ledger.accounts()}


def test_a_key_makes_a_retry_harmless(ledger):
    first = ledger.transfer("ann", "bo", 100, key="tip-17")
    with Ledger(ledger.path) as again:
        assert again.transfer("ann", "bo", 100, key="tip-17") == first
    for _ in range(2):
        ledger.buy_in("ann", 7, key="card-1")
        ledger.cash_out("bo", 60, key="bank-1")
    assert balances(ledger) == {"ann": 7, "bo": 40}


def test_racing_retries_pay_once(ledger):
    def pay(_):
        with Ledger(ledger.path) as mine:
            return mine.transfer("ann", "bo", 5, key="tip").id

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(pay, range(8))) == {2}
    assert balances(ledger) == {"ann": 95, "bo": 5}


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda book: book.transfer("ann", "bo", 6, key="tip"), "another transfer"),
        (lambda book: book.cash_out("ann", 5, key="tip"), "another transfer"),
        (lambda book: book.transfer("ann", "bo", 96, key="new"), "95 free chips"),
        (lambda book: book.transfer("ann", "ann", 1), "both the sender"),
        (lambda book: book.transfer("ann", "bo", 0), "a transfer must be"),
        (lambda book: book.transfer("ann", "bo", 1, key=""), "empty"),
        (lambda book: book.transfer("ann", "rich", 1), "limit"),
        (lambda book: book.hold("ann", "one", 96), "95 free chips"),
        (lambda book: book.release("ann", "one", 1), "from 0 to 0"),
        (
            lambda book: book.begin(book.table("t"), stud(), NAMES, {"ann": 1}, money=False),
            "holds none",
        ),
    ],
)
def test_a_refused_call_moves_nothing(ledger, call, words):
    ledger.transfer("ann", "bo", 5, key="tip")
    ledger.buy_in("rich", 10**18)
    before = ledger.path.read_bytes()
    with pytest.raises(pf.PokerError, match=words):
        call(ledger)
    assert ledger.path.read_bytes() == before


def test_a_transaction_is_all_or_nothing(ledger):
    with pytest.raises(ZeroDivisionError), ledger.transaction():
        ledger.transfer("ann", "bo", 5)
        play(ledger)
        raise ZeroDivisionError
    assert balances(ledger) == {"ann": 100} and not ledger.entries()
    with ledger.transaction():
        ledger.transfer("ann", "bo", 5)
        with pytest.raises(pf.LimitError):
            ledger.buy_in("rich", 10**18)
            ledger.transfer("ann", "rich", 1)
        assert sql(ledger.path, "SELECT name FROM accounts") == [("ann",)]
    assert balances(ledger) == {"ann": 95, "bo": 5, "rich": 10**18}


def test_a_transaction_that_the_disk_undid_cannot_go_on(ledger):
    with pytest.raises(StorageError, match="undid"), ledger.transaction():
        ledger.transfer("ann", "bo", 5)
        ledger._file._db.rollback()  # as SQLite does when the disk is full
        with pytest.raises(StorageError, match="undid"):
            ledger.transfer("ann", "cy", 5)
    assert balances(ledger) == {"ann": 100}


def fold_to_bo(ledger, **options):
    hand = pineapple.Hand(pineapple.Rules(big_blind=10), [60, 60])
    table = ledger.begin(ledger.table("one"), hand, ["bo", "ann"], {"ann": 0, "bo": 0}, **options)
    hand.apply("fold")
    return lambda: ledger.advance(table, hand)


def test_a_sittings_chips_stay_held_between_hands(ledger):
    ledger.buy_in("bo", 60)
    for name, chips in ("ann", 50), ("ann", 10), ("bo", 60):
        ledger.hold(name, "one", chips)
    finish = fold_to_bo(ledger)
    with pytest.raises(pf.IllegalActionError, match="not over"):
        ledger.release("ann", "one")
    finish()
    assert ledger.holds("one") == {"ann": 55, "bo": 65}
    with pytest.raises(BalanceError):
        ledger.cash_out("bo", 1)
    assert ledger.release("ann", "one", 15) == Account("ann", 95, 40, 100, 1)
    assert ledger.release("bo", "one").available == 65 and ledger.holds("one") == {"ann": 40}


def test_tournament_chips_move_no_money(ledger):
    fold_to_bo(ledger, money=False)()
    assert balances(ledger) == {"ann": 100, "bo": 0} and ledger.house == 0
    assert [entry.payoffs for entry in ledger.entries(name="bo")] == [(5, -5)]


def test_the_lists_go_by_pages(ledger):
    ledger.transfer("ann", "bo", 5)
    ledger.transfer("ann", "cy", 5)
    ledger.cash_out("bo", 2)
    play(ledger, "fold", table="done")
    ledger.begin(ledger.table("open"), stud(), NAMES, {})
    ledger.keep(ledger.table("empty"), "state")
    assert [account.name for account in ledger.accounts(after="ann", limit=1)] == ["bo"]
    moves = [(t.sender, t.receiver, t.chips) for t in ledger.transfers(name="bo")]
    assert moves == [("bo", None, 2), ("ann", "bo", 5)]
    assert [transfer.id for transfer in ledger.transfers(before=4, limit=2)] == [3, 2]
    assert [table.table for table in ledger.tables(after="done")] == ["empty", "open"]
    assert ledger.tables(in_play=True) == [ledger.table("open")]


@pytest.fixture
def old_file(tmp_path):
    return shutil.copy(STORED / "ledger.sqlite3", tmp_path / "old")


def test_version_1_migrates_whole(old_file):
    tables = [f"SELECT * FROM {name}" for name in ("hands", "stakes", "tables", "house")]
    tables.append("SELECT name, balance, held, bought, hands FROM accounts")
    before = [sql(old_file, query) for query in tables]
    with Ledger(old_file) as ledger:
        moves = [(t.sender, t.receiver, t.chips) for t in ledger.transfers()]
        assert moves == [("Ann", None, 100), (None, "Ann", 1000)]
        assert [sql(old_file, query) for query in tables] == before
        ledger.transfer("Ann", "Bo", 1, key="first")
        ledger.audit()
    assert sql(old_file, "PRAGMA user_version") == [(2,)]


def test_a_damaged_version_1_is_not_migrated(old_file):
    sql(old_file, "UPDATE accounts SET balance = balance + 5, bought = bought + 5")
    before = old_file.read_bytes()
    with pytest.raises(pf.FileFormatError, match="does not add up"):
        Ledger(old_file)
    assert old_file.read_bytes() == before


def test_a_read_only_version_1_is_read_as_it_is(old_file, monkeypatch):
    connect, before = File._connect, old_file.read_bytes()
    monkeypatch.setattr(File, "_connect", lambda file, mode: connect(file, "ro"))
    with Ledger(old_file) as ledger:
        ledger.audit()
        assert ledger.account("Ann").balance == 890
        with pytest.raises(StorageError, match="readonly"):
            ledger.buy_in("Ann", 1)
    assert old_file.read_bytes() == before


def test_writes_ask_for_a_full_sync(ledger):
    db: sqlite3.Connection = ledger._file._db
    assert db.execute("PRAGMA fullfsync").fetchone() == (1,)
