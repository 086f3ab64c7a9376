"""The house's accounts, corrections, the report and statements."""

import csv
import io
import json
from datetime import UTC, date, datetime
from types import SimpleNamespace

import pytest

import poker_fast as pf
from poker_fast.ledger import Ledger, _audit, _rows, house_shares
from tests.ledger import club
from tests.ledger.club import CASH, POOL, STUD, fill
from tests.ledger.test_hands import play, spoil
from tests.postgres import unsynced

HOUSE = {"rake": 2, "fees": 1, "caribbean": -100, "jackpots": -48, "bots": -11, "corrections": 3}


@pytest.fixture
def ledger(place):
    with unsynced(Ledger(place)) as opened:
        yield fill(opened)


@pytest.mark.parametrize(
    ("deal", "actions", "accounts", "due"),
    [
        (club.raked, ["fold"], "ab", {"rake": 2}),
        (club.raked, ["fold"], "a", {"rake": 2, "bots": -5}),
        (club.raked, ["fold"], "", {"rake": 2, "bots": -2}),
        (club.heads_up, ["fold"], "ab", {}),
        (club.stud, ["bet", "fold"], "ab", {"caribbean": -100, "jackpots": -48}),
        (club.stud, ["bet", "fold"], "b", {"caribbean": -100, "jackpots": -48, "bots": 159}),
        (club.stud, ["bet", "fold"], "ac", {"bots": -11}),  # a player holds the bank
    ],
)
def test_the_houses_shares_of_a_hand(deal, actions, accounts, due):
    hand = deal()
    for action in actions:
        hand.apply(action)
    assert house_shares(hand, list("abc"[: hand.seat_count]), set(accounts)) == due


def test_the_house_has_separate_accounts(ledger):
    assert ledger.house_accounts() == HOUSE and ledger.house == -153
    assert sum(account.balance for account in ledger.accounts()) + ledger.house == 1000 + 500 - 6
    assert ledger.net("ann") == 154 and ledger.net("ann", "pineapple") == -5
    play(ledger, "fold")
    assert ledger.house_accounts()["caribbean"] == -90
    ledger.audit()


def test_a_correction_is_recorded_once_and_is_not_winnings(ledger):
    first = ledger.correct("bo", 20, reason="a misdeal", key="ticket-10")
    assert ledger.correct("bo", 20, reason="a misdeal", key="ticket-10") == first
    assert ledger.transfers(name="bo")[0] == first
    assert (first.house, first.reason, first.receiver) == ("corrections", "a misdeal", "bo")
    assert (ledger.account("bo").balance, ledger.net("bo")) == (527, 3)
    assert ledger.house_accounts()["corrections"] == -17
    with pytest.raises(pf.PokerError, match="another transfer"):
        ledger.buy_in("bo", 20, key="ticket-10")
    ledger.audit()


def test_the_report_goes_by_the_day_on_which_a_hand_ended(ledger, monkeypatch):
    midnight = datetime(2020, 3, 1, tzinfo=UTC).timestamp()
    times = iter([midnight - 9, midnight - 1, midnight - 1, midnight])
    monkeypatch.setattr("poker_fast.ledger._hands.time", SimpleNamespace(time=times.__next__))
    play(ledger, "fold")
    play(ledger, "bet")
    february, march, *later = ledger.report()
    assert (february.date, february.table, february.caribbean) == (date(2020, 2, 29), "one", 10)
    assert ledger.report(since=date(2020, 3, 1), until=date(2020, 3, 1)) == [march]
    assert march.total == -110
    assert {one.table: one.total for one in later} == {None: 3, CASH: 2, STUD: -159, POOL: 1}
    with pytest.raises(TypeError, match="without a time"):
        ledger.report(since=datetime(2020, 3, 1))
    with pytest.raises(pf.PokerError, match="later than"):
        ledger.statement("ann", since=march.date, until=february.date)
    ledger.audit()


@pytest.mark.parametrize("page", [1, 500])
def test_a_statement_has_every_change_in_order(ledger, monkeypatch, page):
    monkeypatch.setattr("poker_fast.ledger._reports._PAGE", page)
    ledger.transfer("bo", "ann", 7)
    lines = ledger.statement("ann")
    first = next(lines)
    ledger.buy_in("ann", 1)  # too late for this statement
    assert [(n.kind, n.chips, n.balance, n.table, n.other, n.reason) for n in (first, *lines)] == [
        ("buy-in", 1000, 1000, None, None, None),
        ("hand", -5, 995, CASH, None, None),
        ("tournament", -10, 985, POOL, POOL, "buy-in"),
        ("fee", -1, 984, POOL, None, "fee"),
        ("hand", 159, 1143, STUD, None, None),
        ("correction", -3, 1140, None, None, "=paid twice"),
        ("transfer", 7, 1147, None, "bo", None),
    ]
    assert [(line.kind, line.balance) for line in ledger.statement("bo")][1:4] == [
        ("hand", 503),
        ("tournament", 513),
        ("cash-out", 507),
    ]
    assert list(ledger.statement("ann", until=date(2020, 1, 1))) == []


HOUSE_ROW = "UPDATE house SET rake = ?, fees = ?, crc = ?"
DAMAGE = [
    ("check", HOUSE_ROW, (1, 2, _rows.with_checksum(1, 2, *list(HOUSE.values())[2:])[-1])),
    ("check", "UPDATE takings SET rake = rake + 1", ()),
    ("check", "DELETE FROM takings WHERE fees = 1", ()),
    ("check", "DELETE FROM transfers WHERE house = 'fees'", ()),
    ("check", "DELETE FROM in_play", ()),
    ("check", "DELETE FROM holds WHERE name = 'bo'", ()),
    ("audit", "UPDATE transfers SET reason = 'none' WHERE house = 'corrections'", ()),
    ("audit", "DELETE FROM transfers WHERE reason = 'prize'", ()),
    ("check", "DELETE FROM results_of WHERE name = 'bo'", ()),
    ("check", "UPDATE hands_of SET name = 'cy' WHERE name = 'bo'", ()),
    ("audit", "UPDATE room_rows SET live = 1", ()),
    ("audit", "UPDATE feeds SET last = 4", ()),
]


def test_damage_to_any_of_it_is_found(ledger):
    sound = ledger._store
    for call, statement, values in DAMAGE:
        with pytest.raises(pf.FileFormatError, match="damaged"), ledger.transaction():
            spoil(ledger, statement, values)
            with sound.reading() as db:
                (_audit.check if call == "check" else _audit.recompute)(db)
        sound._damage = None
    ledger.audit()


def test_the_figures_on_the_command_line(ledger, place, cli):
    def printed(*args):
        status, out, err = cli("ledger", args[0], place, *args[1:])
        assert (status, err) == (0, "")
        return out

    assert "is sound, with 5 hands" in printed("audit")
    assert json.loads(printed("audit", "--json"))["house"] == HOUSE
    assert printed("report").split()[-8:] == ["total", "2", "1", "-100", "-48", "-11", "3", "-153"]
    assert sum(row["total"] for row in json.loads(printed("report", "--json"))) == -153
    assert printed("report", "--csv", "--until", "2020-01-01").count("\n") == 1
    *_, last = csv.DictReader(io.StringIO(printed("statement", "ann", "--csv")))
    assert (last["reason"], last["chips"], last["balance"]) == ("'=paid twice", "-3", "1140")
    assert json.loads(printed("statement", "bo", "--json").splitlines()[-1])["balance"] == 507
    ledger.correct("ann", 1, reason="\x1b[2J\nsly")
    text = printed("statement", "ann")
    assert "\x1b" not in text and text.count("\n") == 8 and text.endswith("1,141\n")
    assert cli("ledger", "statement", place, "anne").refused("no account 'anne'")
    assert cli("ledger", "report", place, "--since", "1/2/2030").refused("--since", "1/2/2030")
    assert cli("ledger", "report", place, "--csv", "--json").refused("not both")
    assert json.loads(cli("review", place, "--player", "bo", "--json").out)["net"] == 3
