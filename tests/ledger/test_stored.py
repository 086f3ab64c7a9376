"""The files of each version open whole."""

import json
import pickle
import shutil
import sqlite3
from contextlib import closing

import pytest

import poker_fast as pf
from poker_fast.ledger import Ledger
from tests.ledger.test_hands import sql
from tests.test_stored import STORED

OLD = ["1/ledger", "1/tables", "2/ledger", "2/seating"]


def copy_of(name, folder):
    return shutil.copy(STORED.parent / f"{name}.sqlite3", folder / "old")


@pytest.mark.parametrize("read_only", [False, True])
@pytest.mark.parametrize("name", OLD)
def test_an_old_file_migrates_whole(name, read_only, tmp_path):
    path = copy_of(name, tmp_path)
    with closing(sqlite3.connect(path)) as db:
        old = {
            table: db.execute(f"SELECT * FROM {table}").fetchall()
            for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        }
    with Ledger(path, read_only=read_only) as ledger:
        ledger.audit()
        accounts, entries = ledger.accounts(), ledger.entries()[::-1]
        assert [(a.name, a.balance, a.held, a.bought, a.hands) for a in accounts] == sorted(
            row[:5] for row in old["accounts"]
        )
        assert [
            (e.id, e.game, e.table, e.started.timestamp(), json.dumps(e.names),
             e.payoffs and json.dumps(e.payoffs), e.commitment, e._reveal, e.saved_hand)
            for e in entries
        ] == [row[:-1] for row in old["hands"]]  # fmt: skip
        assert [
            (t.table, t.revision, t.state, t.entry and t.entry.id) for t in ledger.tables()
        ] == (sorted(row[:-1] for row in old["tables"]))
        assert [(ledger.house,)] == old["house"] and len(ledger.transfers()) == len(
            old["transfers"]
        )
        for table, player, chips, _ in old.get("holds", []):
            assert ledger.holds(table)[player] == chips
        for table, last, events, _ in old.get("feeds", []):
            assert ledger.dealer.read_feed(table, last - 1, 1) == [(last, events)]
        for account in accounts:
            hands = [row[0] for row in old["stakes"] if row[1] == account.name]
            assert [entry.id for entry in ledger.entries(name=account.name)] == hands[::-1]
            assert [0, *(n.balance for n in ledger.statement(account.name))][-1] == account.balance
        ledger.backup(tmp_path / "backup")
    assert sql(path, "PRAGMA user_version") == [(int(name[0]) if read_only else 3,)]


def test_old_hands_are_divided_among_the_houses_accounts(tmp_path):
    with Ledger(copy_of("1/tables", tmp_path)) as ledger:
        hands = [entry for entry, _ in ledger.finished_entries(game="caribbean")]
        jackpots = -sum(entry.hand().result.progressive for entry in hands)
        stud = sum(entry.payoffs[1] for entry in hands)
        due = {"jackpots": jackpots, "caribbean": stud - jackpots, "bots": ledger.house - stud}
        assert {name: chips for name, chips in ledger.house_accounts().items() if chips} == due


def test_version_1_keeps_its_transfers_and_a_hand_plays_on(tmp_path):
    with Ledger(copy_of("1/ledger", tmp_path)) as ledger:
        moves = [(t.sender, t.receiver, t.chips) for t in ledger.transfers()]
        assert moves == [("Ann", None, 100), (None, "Ann", 1000)]
        table = ledger.table("caribbean/Ann")
        hand, held = table.entry.hand(), ledger.account("Ann").held
        hand.apply("fold")
        ledger.advance(table, hand)
        assert ledger.account("Ann").held < held
        assert [entry.id for entry, _ in ledger.finished_entries(after=1)] == [2]
        ledger.audit()


def test_an_old_rooms_chips_are_guarded_before_it_is_opened(tmp_path):
    with Ledger(copy_of("2/ledger", tmp_path)) as ledger:
        pool = "room/main/tournament/Friday"
        with pytest.raises(pf.IllegalActionError, match="belongs to the room"):
            ledger.release(pool, pool)


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("1/ledger", "UPDATE accounts SET balance = balance + 5, bought = bought + 5"),
        ("2/seating", "UPDATE house SET balance = 0"),
        ("2/seating", "UPDATE feeds SET last = -last"),
        ("2/seating", "UPDATE stakes SET name = 'Cy' WHERE name = 'Flo'"),
    ],
)
def test_a_damaged_old_file_is_not_migrated(name, damage, tmp_path):
    path = copy_of(name, tmp_path)
    sql(path, damage)
    before = path.read_bytes()
    with pytest.raises(pf.FileFormatError, match="damaged"):
        Ledger(path)
    assert path.read_bytes() == before


def test_version_3(tmp_path, place):
    with Ledger(copy_of("3/ledger", tmp_path)) as stored:
        stored.copy_to(place)
    with Ledger(place) as ledger:
        assert [(line.kind, line.balance) for line in ledger.statement("Ann")] == [
            ("buy-in", 1000),
            ("hand", 1110),
            ("transfer", 1105),
            ("correction", 1125),
        ]
        assert [(one.table, one.total) for one in ledger.report()] == [(None, -20), ("one", -110)]
        table = ledger.table("one")
        hand = table.entry.hand()
        hand.apply("fold")
        ledger.advance(table, hand)
        assert (ledger.account("Ann").available, ledger.holds("two")) == (1015, {"Ann": 100})


def test_pickled_records_of_the_last_release():
    entry, transfer = pickle.loads((STORED.parent / "2" / "ledger_records.pickle").read_bytes())
    assert (entry.payoffs, entry.voided) == ((-10, 10), False)
    assert (transfer.chips, transfer.house, transfer.reason) == (100, None, None)
    assert pickle.loads(pickle.dumps((entry, transfer))) == (entry, transfer)
