"""Batches, failures, and two rooms on one ledger."""

import random
import sqlite3
from contextlib import closing

import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple
from poker_fast.ledger import BalanceError, ConflictError, Ledger, StorageError
from poker_fast.ledger._dealer import DealerAccess
from poker_fast.room import Room, Tournament
from tests.room.play import ON_SQLITE, RULES, act, kinds, play, seat, to_act


def test_a_batch_is_shown_only_once_it_is_stored(room, ledger):
    seat(room, pineapple.Rules(), max_buy_in=5000)
    with pytest.raises(ZeroDivisionError), room.batch():
        room.sit("t", "Cy", 50, now=0)
        raise ZeroDivisionError
    with room.batch():
        room.sit("t", "Di", 50, now=0)
        with pytest.raises(BalanceError):
            room.sit("t", "Ed", 5000, now=0)
        with pytest.raises(pf.IllegalActionError, match="batch"):
            room.feed("t")
    assert [player["name"] for player in room.view("t")["players"]] == ["Ann", "Bo", "Di"]
    assert ledger.account("Cy").held == 0


@pytest.mark.parametrize("write", ["settle_hand", "append_feeds", "write_rows"])
def test_a_write_that_fails_is_never_shown_and_restarts_no_clock(room, ledger, monkeypatch, write):
    def full(*_):
        raise StorageError("the disk is full")

    seat(room, pineapple.Rules())
    room.tick(0)
    name, before = to_act(room, "t"), room.view("t", "Ann")
    room.tick(20)
    with monkeypatch.context() as patch, pytest.raises(StorageError, match="full"):
        patch.setattr(DealerAccess, write, full)
        play(room, "t", name, "fold", now=25)
    assert room.view("t", "Ann") == before and room.next_tick == 30
    play(room, "t", name, "fold", now=25)
    assert ledger.account(name).balance == 999


def test_a_batch_with_a_call_that_failed_half_way_is_not_stored(room, ledger, monkeypatch):
    seat(room, pineapple.Rules())
    room.tick(0)
    name, before = to_act(room, "t"), room.view("t")
    turn = room.view("t", name)["turn"]
    with (
        monkeypatch.context() as patch,
        pytest.raises(StorageError, match="half-way"),
        room.batch(),
    ):
        patch.setattr(DealerAccess, "settle_hand", lambda *_: 1 / 0)
        room.sit("t", "Cy", 50, now=0)
        with pytest.raises(ZeroDivisionError):
            room.act("t", name, "fold", now=0, turn=turn)
    assert room.view("t") == before and ledger.account("Cy").held == 0


def test_a_batch_may_hold_whole_hands(room, ledger):
    with room.batch():
        seat(room, pineapple.Rules(), pause=0, clock=1)
        for now in 0, 2, 4:
            room.tick(now)
            room.tick(now + 1)
            for name in "Ann", "Bo":
                room.sit_in("t", name, now=now)
        room.tick(6)
    assert [entry.payoffs for entry in ledger.entries()] == [None, (1, -1), (1, -1), (1, -1)]
    sent = room.feed("t", "Ann")
    assert Room(ledger, now=0).feed("t", "Ann")[:-1] == sent  # and a new deadline


def test_a_table_is_replaced_within_a_batch(room, ledger):
    with room.batch():
        seat(room, pineapple.Rules())
        room.close("t", now=0)
        seat(room, ofc.Rules(), ["Cy"])
    view = room.view("t")
    room = Room(ledger, now=0)
    assert room.view("t") == view
    ends = [kind for kind in kinds(room, "t") if kind in ("opened", "closed")]
    assert ends == ["opened", "closed", "opened"]


def test_a_transaction_that_is_undone_around_a_call_undoes_it_in_the_room(room, ledger):
    seat(room, pineapple.Rules())
    with pytest.raises(ZeroDivisionError), ledger.transaction():
        room.sit("t", "Cy", 50, now=0)
        raise ZeroDivisionError
    assert room.tables("Cy") == []
    room.sit("t", "Cy", 60, now=0)
    assert ledger.account("Cy").held == 60


def test_a_refused_call_does_not_move_the_clock(room):
    seat(room, pineapple.Rules())
    room.tick(0)
    with pytest.raises(pf.PokerError):
        room.sit("t", "Ann", 50, now=10**9)
    with room.batch(), pytest.raises(pf.PokerError):
        room.act("t", "Ann", "fold", now=10**9, turn="late")
    room.tick(1)
    play(room, "t", to_act(room, "t"), "call", now=2)
    assert "timeout" not in kinds(room, "t") and room.next_tick == 32


def test_the_newest_room_is_the_owner(room, ledger, place):
    seat(room, RULES["caribbean"], meter="big")
    room.ante("t", "Ann", 1, now=0)
    with Ledger(place) as second:
        newer = Room(second, now=0)
        for call in (
            lambda: room.open("other", RULES["caribbean"], now=0, meter="big"),
            lambda: room.ante("t", "Bo", 1, now=0, progressive=True),
            lambda: room.act("t", "Ann", "fold", now=0, turn="1.0.2"),
            lambda: room.tick(0),
            lambda: room.view("t"),
            lambda: room.feed("t"),
            lambda: room.next_tick,
            lambda: room.batch().__enter__(),
        ):
            with pytest.raises(ConflictError, match="newer Room"):
                call()
        assert Room(ledger, now=0, name="annex").tables() == []
        newer.tick(30)
        assert newer.view("t")["names"] == ["Ann", "Dealer"]


def test_a_failing_table_is_set_aside_and_the_others_go_on(room, ledger, monkeypatch, caplog):
    seat(room, pineapple.Rules(), ["Cy", "Di"], "playing")
    room.tick(0)
    for table, rules in ("a", pineapple.Rules()), ("b", ofc.Rules()), ("c", pineapple.Rules()):
        seat(room, rules, table=table)
    with monkeypatch.context() as patch:
        patch.setattr(ofc.Match, "deal", lambda *_: 1 / 0)
        with room.batch():
            room.sit("a", "Ed", 100, now=5)
            room.tick(5)
        room.tick(6)
    assert room.failures() == {"b": "ZeroDivisionError: division by zero"}
    assert "'b' is set aside" in caplog.text
    assert [len(room.view(table)["names"]) for table in "abc"] == [3, 0, 2]
    assert room.view("playing")["deadline"] == 30 and len(ledger.entries()) == 3
    assert room.feed("b")[-1] == {"number": 5, "time": 5, "type": "paused", "failed": True}
    room = Room(ledger, now=7)
    assert list(room.failures()) == ["b"] and room.view("b")["failed"]
    room.resume("b", now=7)
    room.tick(10)
    assert room.failures() == {} and to_act(room, "b") == "Ann"


def test_a_hand_that_cannot_be_paid_can_be_voided(room, ledger):
    ledger.buy_in("Ann", 10**18 - 1000)
    ledger.buy_in("Bo", 10**18 - 1000)
    seat(room, pineapple.Rules())
    room.tick(0)
    room.tick(30)
    assert "would pass the limit" in room.failures()["t"] and room.next_tick is None
    room.void("t", now=31)
    room.close("t", now=31)
    assert [(a.balance, a.held) for a in ledger.accounts()[:2]] == [(10**18, 0)] * 2


def test_a_failure_of_the_storage_is_not_blamed_on_a_table(room, monkeypatch):
    def full(*_, **__):
        raise StorageError("the disk is full")

    seat(room, pineapple.Rules())
    with monkeypatch.context() as patch, pytest.raises(StorageError):
        patch.setattr(DealerAccess, "begin_hand", full)
        room.tick(0)
    room.tick(3)
    assert room.failures() == {} and to_act(room, "t")


def test_a_long_hand_reads_the_same_from_memory_and_from_the_disk(room, ledger):
    rules = pineapple.Rules(betting=pineapple.NoLimit(), discard=None)
    seat(room, rules, chips=1000, max_buy_in=1000, clock=None)
    room.tick(0)
    sent = room.feed("t", "Ann")
    for total in range(4, 600, 2):
        play(room, "t", to_act(room, "t"), f"raise {total}", now=total)
        sent += room.feed("t", "Ann", after=len(sent))
    assert ledger.dealer.feed_length("room/main/table/t") > 0
    assert Room(ledger, now=600).feed("t", "Ann") == sent


def test_what_a_caller_does_to_an_event_reaches_nobody_else(room):
    seat(room, caribbean.Rules())
    room.feed("t")[0]["rules"]["max_ante"] = 7
    assert room.feed("t")[0]["rules"]["max_ante"] == 200


@ON_SQLITE
def test_an_action_is_no_more_work_with_more_tables_and_hands(room, ledger):
    def steps_of_a_hand(now):
        count = []
        ledger._store._writer.set_progress_handler(lambda: count.append(1), 1)
        room.tick(now)
        play(room, "t", room.view("t")["names"][1], "fold", now=now)
        ledger._store._writer.set_progress_handler(None, 1)
        return len(count)

    seat(room, pineapple.Rules(), pause=0)
    early = [steps_of_a_hand(0) for _ in range(4)][-1]
    for number in range(40):
        room.open(f"table {number}", ofc.Rules(), now=0)
        steps_of_a_hand(0)
    assert steps_of_a_hand(0) == early > 0


def test_a_six_seat_hand_takes_at_most_4_kb(tmp_path):
    """Each hand is called down, at times that are as hard to compress as a real clock's."""
    path, rng, sizes, now = tmp_path / "ledger", random.Random(1), [], 1.8e9
    tables = [f"table {number}" for number in range(10)]
    for hands in 1, 5:
        with Ledger(path) as ledger, ledger.transaction():
            room = Room(ledger, now=now)
            for table in set(tables) - set(room.tables()):
                names = [f"player {rng.randrange(10**6)}" for _ in range(6)]
                for name in names:
                    ledger.buy_in(name, 500)
                seat(room, pineapple.Rules(), names, table, 500, chairs=6, pause=0)
            for _ in range(hands):
                room.tick(now)
                for table in tables:
                    while name := to_act(room, table):
                        offers = room.view(table, name)["view"]["legal_actions"]
                        stay = next(one for one in offers if one["kind"] != "fold")
                        play(room, table, name, stay["action"], now=(now := now + rng.random()))
        sizes.append(path.stat().st_size)
    assert (sizes[1] - sizes[0]) / 50 < 4000


def test_a_reader_of_the_file_does_not_stop_play(tmp_path):
    with Ledger(tmp_path / "l", timeout=0) as ledger:
        for name in "Ann", "Bo":
            ledger.buy_in(name, 100)
        seat(room := Room(ledger, now=0), pineapple.Rules())
        with closing(sqlite3.connect(tmp_path / "l", isolation_level=None)) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM accounts").fetchone()
            room.tick(0)
            act(room, "t", random.Random(1), 0)
            ledger.backup(tmp_path / "copy")
        view = room.view("t", "Ann")
    with Ledger(tmp_path / "copy") as copy:
        assert Room(copy, now=0).view("t", "Ann")["view"] == view["view"]


def test_an_ofc_table_that_many_have_left_opens_again(room, ledger):
    seat(room, ofc.Rules(fantasyland=False), ["Ann", "Bo", "Cy"], pause=0)
    room.tick(0)
    while act(room, "t", random.Random(1), 0):
        pass
    for name in "Ann", "Bo", "Cy":
        room.leave("t", name, now=0)
    for name in "Di", "Ed":
        room.sit("t", name, 100, now=0)
    room.tick(0)
    room.sit_out("t", "Di", now=0)
    assert sorted(Room(ledger, now=0).view("t")["names"]) == ["Di", "Ed"]


@pytest.mark.parametrize(("row", "name"), [("t", "t"), ("Friday#1", "Friday")])
def test_a_table_that_cannot_be_read_does_not_stop_the_others(room, ledger, row, name):
    seat(room, pineapple.Rules())
    seat(room, pineapple.Rules(), table="sound")
    room.start("Friday", Tournament(pineapple.Rules(), ["Cy", "Di"], chips=50, buy_in=5), now=0)
    room.tick(0)
    row = f"room/main/table/{row}"
    whole = ledger.dealer.read_row(row)
    spoilt = whole.replace('"seeders"', '"spoilt"')
    with ledger.transaction():
        ledger.dealer.write_rows([(row, spoilt, True)])
    room = Room(ledger, now=0)
    assert list(room.failures()) == [name] and len(room.tables()) == 2
    for call in room.resume, lambda *_, now: room.open(name, ofc.Rules(), now=now):
        with pytest.raises(pf.PokerError, match=name):
            call(name, now=0)
    with pytest.raises(pf.PokerError, match=name):
        room.view(row.rpartition("/")[2])
    play(room, "sound", to_act(room, "sound"), "fold", now=0)
    room.tick(100)
    assert ledger.dealer.read_row(row) == spoilt
    with ledger.transaction():
        ledger.dealer.write_rows([(row, whole, True)])
    assert Room(ledger, now=100).failures() == {}


def test_reading_the_room_again_restarts_no_clock(room):
    seat(room, caribbean.Rules(), table="antes")
    room.ante("antes", "Ann", 1, now=0)
    seat(room, pineapple.Rules())
    room.tick(0)
    with room.batch():
        for _ in range(201):  # so many events that the feed begins another run
            room.sit_out("t", "Ann", now=1)
            room.sit_in("t", "Ann", now=1)
    room.tick(25)
    with pytest.raises(ZeroDivisionError), room.batch():
        room.add_chips("t", "Ann", 1, now=25)
        raise ZeroDivisionError
    assert (room.view("t")["deadline"], room.view("antes")["next_deal"]) == (30, 30)
