"""A review leaves a ledger and its locks alone, and agrees with the ledger's exports."""

import io
import os
import random
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from datetime import UTC, datetime
from decimal import Decimal
from itertools import accumulate, count
from types import SimpleNamespace

import pytest

import poker_fast as pf
from poker_fast import caribbean, pineapple, review
from poker_fast.ledger import Ledger
from poker_fast.room import Room, Tournament
from tests.ledger.test_file import contents
from tests.review.hands import NAMES, careless, text_of
from tests.room.play import act
from tests.test_stored import STORED

HANDS = list(careless(6))
NET = sum(hand.payoffs()[0] for hand in HANDS)
TRY_TO_WRITE = (
    "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"
)


def store(path, hands):
    with Ledger(path) as ledger, ledger.transaction():
        table = ledger.table("one")
        for hand in hands:
            table = ledger.begin(table, hand, NAMES[:2], {"Ann": 0})
    return path


def is_locked(path):
    other = subprocess.run([sys.executable, "-c", TRY_TO_WRITE, path], capture_output=True)
    return b"database is locked" in other.stderr


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
@pytest.mark.parametrize("name", ["club.sqlite3", "club", "club.txt", "club.phhs"])
def test_a_write_lock_of_this_process_survives(cli, tmp_path, name, journal):
    path = store(tmp_path / name, HANDS)
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA journal_mode = {journal}")
    with Ledger(path) as ledger, ledger.transaction():
        ledger.buy_in("Ann", 5)
        files = sorted(tmp_path.iterdir())
        assert len(files) > 1
        for sources in path, tmp_path, files:
            report = review.report(sources, "Ann", progress=lambda *_: None)
            assert (report.net, report.left_out) == (NET, {})
        for file in files:
            assert cli("review", path, "--player", "Ann", "--html", file).refused("would replace")
        assert is_locked(path)
    assert not is_locked(path)


@pytest.mark.parametrize("version", ["1", "2"])
def test_a_review_changes_nothing(tmp_path, version):
    path = shutil.copy(STORED.with_name(version) / "ledger.sqlite3", tmp_path)
    if version == "2":
        store(path, HANDS)
    before, changed = contents(tmp_path), os.stat(path).st_mtime_ns
    reports = [review.report(one, "Ann", progress=lambda *_: None) for one in (path, tmp_path)]
    assert (contents(tmp_path), os.stat(path).st_mtime_ns) == (before, changed)
    with Ledger(path) as ledger:
        assert reports == [review.report(ledger, "Ann")] * 2


@pytest.mark.skipif(os.name != "posix" or not os.geteuid(), reason="root may write anywhere")
def test_an_older_ledger_in_a_read_only_folder(tmp_path):
    os.chmod(shutil.copy(STORED / "ledger.sqlite3", tmp_path), 0o444)
    tmp_path.chmod(0o555)
    try:
        assert review.report(tmp_path, "Ann").net == -10
    finally:
        tmp_path.chmod(0o755)


def test_in_a_folder_another_programs_database_is_passed_over_and_damage_is_not(tmp_path):
    path = store(tmp_path / "club.db", HANDS)
    with closing(sqlite3.connect(tmp_path / "notes.db")) as db:
        db.execute("CREATE TABLE notes (text)")
    assert review.report(tmp_path, "Ann").net == NET
    path.write_bytes(path.read_bytes()[:9000])
    with pytest.raises(pf.FileFormatError, match="damaged"):
        review.report(tmp_path, "Ann")


def test_hands_are_in_order_of_time_across_ledgers(tmp_path, monkeypatch):
    start = datetime(2030, 1, 2, tzinfo=UTC)
    for name, first in ("a", 1), ("b", 0):
        times = count(start.timestamp() + 60 * first, 60)  # a hand's start, and then its end
        monkeypatch.setattr("poker_fast.ledger._hands.time", SimpleNamespace(time=times.__next__))
        store(tmp_path / f"{name}.sqlite3", HANDS[first::2])
    shutil.copy(tmp_path / "a.sqlite3", tmp_path / "a.backup")
    (tmp_path / "own.phhs").write_text(text_of(HANDS, seat=0))
    report = review.report(tmp_path)
    assert [net for _, net, _ in report.graph[1:]] == [*accumulate(h.payoffs()[0] for h in HANDS)]
    assert report.left_out == {"duplicate": 9}


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """A ledger with hands for money and in a tournament, and its room."""
    rng = random.Random(3)
    with Ledger(tmp_path_factory.mktemp("club") / "club.sqlite3") as ledger:
        with ledger.transaction():
            room, rules = Room(ledger, now=0), pineapple.Rules(discard=None)
            room.open("cash", rules, now=0, pause=0)
            room.open("stud", caribbean.Rules(), now=0, pause=0)
            for name in NAMES[:2]:
                ledger.buy_in(name, 10_000)
                room.sit("cash", name, 200, now=0)
                room.sit("stud", name, 1000, now=0)
            room.start("cup", Tournament(rules, NAMES[:2], chips=5000, buy_in=10), now=0, pause=0)
            for now in range(30):
                room.tick(now)
                for name in NAMES[:2]:
                    with suppress(pf.IllegalActionError):
                        room.ante("stud", name, 5, now=now)
                for table in "cash", "stud", "cup#1":
                    view = room.view(table)["view"]
                    if table == "stud":
                        act(room, table, rng, now)
                    elif view and view["player"] is not None:
                        name, hand = room.view(table)["names"][view["player"]], room.hand(table)
                        action = rng.choice(["fold", "call"]) if hand.to_call else "bet 4"
                        action = "check" if action == "bet 4" and not hand.board else action
                        room.act(table, name, action, now=now, turn=room.view(table, name)["turn"])
        yield ledger, room


def figures(report):
    return {
        one.unit: (one.hands, one.net, one.graph, one.mistake_cost, one.betting_not_judged)
        for one in (report, *report.others)
    }


@pytest.mark.parametrize("names_the_event", [True, False], ids=["0.2", "0.1"])
def test_a_players_export_gives_what_the_ledger_gives(club, names_the_event):
    ledger, room = club
    due, text = figures(review.report(ledger, "Ann")), "".join(room.histories("Ann"))
    assert due["chips"][1] == ledger.net("Ann") and due["tournament chips"][0] > 1
    assert text.count("event = 'Tournament cup'") == due["tournament chips"][0]
    text = text if names_the_event else re.sub("event = .*\n", "", text)
    assert figures(review.report(io.StringIO(text))) == due


def test_an_export_in_dollars_keeps_tournament_chips_apart(club):
    ledger, room = club
    due = figures(review.report(ledger, "Ann"))
    found = figures(review.report(io.StringIO("".join(room.histories("Ann", currency="USD")))))
    assert found["tournament chips"] == due["tournament chips"]
    assert found["USD"][1] == Decimal(ledger.net("Ann")) / 100


@pytest.mark.parametrize("currency", [None, "USD"])
def test_a_ledger_and_its_exports_count_once(club, tmp_path, currency):
    ledger, room = club
    for name in NAMES[:2]:
        (tmp_path / f"{name}.phhs").write_text("".join(room.histories(name, currency=currency)))
    alone, exports = review.report(ledger, "Ann"), review.report(tmp_path, "Ann")
    assert exports == review.report([tmp_path / "Bo.phhs", tmp_path / "Ann.phhs"], "Ann")
    ledger.backup(tmp_path / "club.sqlite3")
    report = review.report(tmp_path, "Ann")
    assert figures(report) == figures(alone)
    hands = ledger.account("Ann").hands
    assert (exports.left_out, report.left_out) == ({"duplicate": hands}, {"duplicate": 2 * hands})
