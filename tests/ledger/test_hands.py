import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

import poker_fast as pf
from poker_fast import caribbean, fair
from poker_fast import ledger as module
from poker_fast.ledger import Account, BalanceError, ConflictError, Ledger, StorageError

NAMES = ["ann", "house"]
SECRET = f"{172:064x}"  # deals the player a flush, and the dealer qualifies
FLUSH_OVER_PAIR = "2h5h8hJhKh 9c9d3s4s7c"


def stud(cards=FLUSH_OVER_PAIR):
    return caribbean.Hand(ante=10, deck=pf.Deck.stacked(cards))


DEALS = {
    "caribbean": lambda deck: caribbean.Hand(deck=deck),
    "pineapple": lambda deck: pf.pineapple.Hand(pf.pineapple.Rules(), [50, 50], deck),
    "ofc": lambda deck: pf.ofc.Hand(deck=deck),
}


def play(ledger, action="bet", name="ann", table="one"):
    hand = stud()
    snapshot = ledger.begin(ledger.table(table), hand, [name, "house"], {name: 30})
    hand.apply(action)
    return ledger.advance(snapshot, hand)


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


@pytest.fixture
def path(tmp_path):
    folder = "a folder#%20" + "?" * (sys.platform != "win32")
    return tmp_path / folder / "ledger.sqlite3"


@pytest.fixture
def ledger(path):
    with Ledger(path) as opened:
        opened.buy_in("ann", 100)
        yield opened


def test_a_hand_resumes_and_settles_once(ledger, path):
    shuffle = fair.Shuffle(SECRET)
    hand = caribbean.Hand(ante=10, deck=shuffle.deck())
    ledger.begin(ledger.table("one"), hand, NAMES, {"ann": 30}, shuffle=shuffle, state="seated")
    with Ledger(path) as again:
        table = again.table("one")
        assert table.in_play and table.state == "seated" and again.account("ann").available == 70
        assert table.entry.commitment == shuffle.commitment and table.entry.reveal is None
        assert shuffle.reveal().secret not in repr(table)
        assert pf.format_cards(hand.dealt_from()[:2]) not in repr(table)
        hand = table.entry.hand()
        hand.apply("bet")
        table = again.advance(table, hand)
        with pytest.raises(pf.IllegalActionError, match="no unfinished hand"):
            again.advance(table, hand)
    assert table == ledger.table("one") and table.state == "seated"
    assert table.entry.payoffs == (110, -110)  # the ante, and 5 to 1 on a bet of 20
    assert table.entry.reveal == shuffle.reveal()
    assert ledger.account("ann") == Account("ann", 210, 0, 100, 1) and ledger.house == -110
    ledger.audit()


def test_held_chips_cannot_be_spent_twice(ledger):
    ledger.begin(ledger.table("one"), stud(), NAMES, {"ann": 80})
    with pytest.raises(BalanceError, match="20 free chips, and 30"):
        play(ledger, table="two")
    with pytest.raises(BalanceError):
        ledger.cash_out("ann", 21)
    assert ledger.cash_out("ann", 20) == Account("ann", 80, 80, 80, 0)
    assert ledger.table("two").revision == 0
    ledger.audit()


def test_two_accounts_settle_with_each_other(ledger):
    ledger.buy_in("bank", 2010)
    hand = stud()
    hand.apply("bet")
    ledger.begin(ledger.table("one"), hand, ["ann", "bank"], {"ann": 30, "bank": 2010})
    assert ledger.account("bank") == Account("bank", 1900, 0, 2010, 1) and ledger.house == 0


def test_a_hand_cannot_be_swapped_or_abandoned(ledger):
    table = ledger.begin(ledger.table("one"), stud(), NAMES, {"ann": 30})
    with pytest.raises(pf.IllegalActionError, match="differ"):
        ledger.advance(table, stud("AsKsQsJsTs"))
    with pytest.raises(pf.IllegalActionError, match="unfinished"):
        ledger.begin(table, stud(), NAMES, {"ann": 30})
    assert ledger.table("one") == table


def test_a_stale_snapshot_changes_nothing(ledger):
    table = ledger.begin(ledger.table("one"), stud(), NAMES, {"ann": 30})
    folded, called = stud(), stud()
    folded.apply("fold")
    called.apply("bet")
    ledger.advance(table, folded)
    for write in lambda: ledger.advance(table, called), lambda: ledger.keep(table, "x"):
        with pytest.raises(ConflictError):
            write()
    assert ledger.account("ann").balance == 90


def test_a_shuffle_serves_once(ledger):
    shuffle = fair.Shuffle()
    hand = caribbean.Hand(deck=shuffle.deck())
    ledger.begin(ledger.table("one"), hand, NAMES, {}, shuffle=shuffle)
    with pytest.raises(pf.PokerError, match="has been used"):
        ledger.begin(ledger.table("two"), hand, NAMES, {}, shuffle=shuffle)


@pytest.mark.parametrize("deal", DEALS.values(), ids=DEALS)
def test_a_shuffle_must_have_dealt_the_hand(ledger, deal):
    shuffle = fair.Shuffle(SECRET)
    cards = list(fair.Shuffle(SECRET).deck().deal(52))
    cards[9], cards[51] = cards[51], cards[9]
    with pytest.raises(pf.PokerError, match="did not deal this hand"):
        ledger.begin(ledger.table("one"), deal(pf.Deck.stacked(cards)), NAMES, {}, shuffle=shuffle)
    shuffle.add_seed("still open")
    assert ledger.begin(
        ledger.table("one"), deal(shuffle.deck()), NAMES, {}, shuffle=shuffle
    ).in_play


def test_only_a_begin_that_succeeds_seals_the_shuffle(ledger):
    shuffle, hand = fair.Shuffle(SECRET), caribbean.Hand(deck=fair.Shuffle(SECRET).deck())
    before = shuffle.to_json()
    with pytest.raises(BalanceError):
        ledger.begin(ledger.table("one"), hand, NAMES, {"ann": 101}, shuffle=shuffle)
    assert shuffle.to_json() == before
    ledger.begin(ledger.table("one"), hand, NAMES, {}, shuffle=shuffle)
    with pytest.raises(pf.IllegalActionError, match="too late"):
        shuffle.add_seed("late")


def test_a_file_with_a_false_proof_still_opens(ledger, path):
    reveal = fair.Shuffle().reveal()
    false = replace(play(ledger).entry, commitment=reveal.commitment, _reveal=reveal.to_json())
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("DELETE FROM hands")
        module._rows.write_entry(db, false)
    with Ledger(path) as again:
        again.audit()
        assert again.entry(1).reveal == reveal


def test_a_write_that_fails_halfway_moves_no_money(ledger, monkeypatch):
    hand = stud()
    table = ledger.begin(ledger.table("one"), hand, NAMES, {"ann": 30})
    hand.apply("bet")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(module._rows, "write_table", lambda *_: 1 / 0)
        ledger.advance(table, hand)
    assert ledger.account("ann") == Account("ann", 100, 30, 100, 0) and ledger.house == 0
    assert ledger.advance(table, hand).entry.payoffs == (110, -110)


def test_pages_run_from_the_newest(ledger):
    odd = "x'); DROP TABLE hands; --"
    ledger.buy_in(odd, 100)
    for name in ["ann", odd] * 3:
        play(ledger, "fold", name)

    def ids(**options):
        return [entry.id for entry in ledger.entries(**options)]

    assert ids() == ids(game="caribbean") == [6, 5, 4, 3, 2, 1]
    assert ids(name=odd, limit=2) == [6, 4] and ids(name=odd, before=4, game="caribbean") == [2]
    assert ids(after=2, limit=2) == [4, 3] and ids(name=odd, after=0, before=6) == [4, 2]
    assert ids(game="ofc") == ids(name="ann", game="ofc") == ids(name="house") == []
    assert ledger.entry(2).names == (odd, "house")


@pytest.mark.parametrize("name", [None, "ann", "nobody"])
@pytest.mark.parametrize("game", [None, "caribbean", "ofc"])
def test_a_page_is_no_more_work_in_a_longer_ledger(ledger, name, game):
    def steps():
        count = []
        ledger._file._db.set_progress_handler(lambda: count.append(1), 1)
        ledger.entries(name=name, game=game, limit=2)
        ledger.entries(name=name, game=game, limit=2, after=0)
        ledger._file._db.set_progress_handler(None, 1)
        return len(count)

    counts = []
    for hands in 3, 9:
        for _ in range(hands):
            play(ledger)
        steps()  # the first run of a statement also prepares it
        counts.append(steps())
    assert counts[0] == counts[1] > 0


def test_many_writers_at_one_table_lose_nothing(path):
    def work(_):
        done = 0
        with Ledger(path) as mine:  # they also race to create the file
            mine.buy_in("ann", 1000)
            while done < 5:
                try:
                    table, hand = mine.table("one"), stud()
                    if table.in_play:
                        hand.apply("fold")
                        mine.advance(table, hand)
                        done += 1
                    else:
                        mine.begin(table, hand, NAMES, {"ann": 30})
                except ConflictError:
                    pass

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    with Ledger(path) as ledger:
        assert ledger.account("ann") == Account("ann", 3800, 0, 4000, 20)
        ledger.audit()


def test_a_locked_or_closed_ledger_says_so(ledger, path):
    with closing(sqlite3.connect(path)) as other, Ledger(path, timeout=0) as hasty:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StorageError, match="locked"):
            hasty.buy_in("ann", 1)
    with pytest.raises(StorageError, match="closed"):
        hasty.account("ann")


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


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: sql(path, "PRAGMA user_version = 3"), "version 3.*upgrade"),
        (lambda path: sql(path, "DROP TABLE stakes"), "damaged"),
        (lambda path: sql(path, "UPDATE accounts SET balance = 999"), "do not add up"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-10]), "damaged"),
        (lambda path: path.write_text("my shopping list\n" * 50), "not a poker-fast ledger"),
        (lambda path: path.write_text("\n"), "not a poker-fast ledger"),
        (zero_a_page, "damaged"),
        (another_program, "not a poker-fast ledger"),
    ],
)
def test_an_unsound_file_is_left_untouched(ledger, path, spoil, words):
    play(ledger)
    ledger.close()
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(pf.FileFormatError, match=f"ledger.sqlite3 .*{words}.*untouched"):
        Ledger(path)
    assert path.read_bytes() == before


def test_a_large_file_is_checked_before_the_first_write(ledger, path, monkeypatch):
    monkeypatch.setattr(module._file, "_CHECKED_AT_ONCE", 0)
    zero_a_page(path)
    before = path.read_bytes()
    with Ledger(path) as large, pytest.raises(pf.FileFormatError, match="damaged"):
        large.buy_in("ann", 1)
    assert path.read_bytes() == before


def test_a_changed_card_is_caught_and_stops_all_writing(ledger, path):
    play(ledger)
    sql(path, "UPDATE hands SET hand = replace(hand, 'Kh', 'Ah')")
    for call in ledger.entries, lambda: ledger.buy_in("ann", 1):
        with pytest.raises(pf.FileFormatError, match="hand 1 fails its checksum"):
            call()


def test_the_audit_recomputes_the_accounts(ledger, path):
    play(ledger)
    with closing(sqlite3.connect(path)) as db, db:
        module._rows.write_account(db, Account("ann", 215, 0, 105, 1))
    with pytest.raises(pf.FileFormatError, match="'ann' does not add up"):
        ledger.audit()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda book, _: book.buy_in("ann", 0), pf.PokerError, "buy-in"),
        (lambda book, _: book.buy_in("ann", 1.5), TypeError, "whole"),
        (lambda book, _: book.buy_in("ann", 10**18), pf.LimitError, "limit"),
        (lambda book, _: book.buy_in("", 1), pf.PokerError, "empty"),
        (lambda book, _: book.account("\udc80"), pf.PokerError, "Unicode"),
        (lambda book, _: book.table("x" * 201), pf.LimitError, "200"),
        (lambda book, _: book.entry(9), pf.PokerError, "no hand 9"),
        (lambda book, _: book.entries(game="rummy"), pf.PokerError, "rummy"),
        (lambda book, _: book.entries(limit=10**6), pf.LimitError, "limit"),
        (lambda book, _: book.keep("one", "x"), TypeError, "Snapshot"),
        (lambda book, t: book.keep(t, "x" * 2**21), pf.LimitError, "state"),
        (lambda book, t: book.begin(t, stud(), ["ann"], {}), pf.PokerError, "each"),
        (lambda book, t: book.begin(t, stud(), [*NAMES, "cy"], {}), pf.PokerError, "each"),
        (lambda book, t: book.begin(t, stud(), ["ann", "ann"], {}), pf.PokerError, "two seats"),
        (lambda book, t: book.begin(t, stud(), NAMES, {"ann": 9, "cy": 0}), pf.PokerError, "cy"),
        (lambda book, t: book.begin(t, stud(), NAMES, {"ann": -1}), pf.PokerError, "hold"),
        (lambda book, t: book.begin(t, stud(), NAMES, [30]), TypeError, "holds"),
        (lambda book, _: Ledger(book.path.parent), StorageError, "not a file"),
        (lambda book, _: Ledger(book.path / "under"), StorageError, "folder is a file"),
        (lambda book, _: Ledger("a\0b"), StorageError, "null"),
        (lambda book, _: Ledger(book.path, timeout=float("nan")), pf.PokerError, "timeout"),
    ],
)
def test_bad_input_changes_nothing(ledger, path, call, error, words):
    before = path.read_bytes()
    with pytest.raises(error, match=words):
        call(ledger, ledger.table("one"))
    assert path.read_bytes() == before


def test_the_ledger_needs_neither_textual_nor_numpy():
    script = "import sys, poker_fast.ledger; assert not {'textual', 'numpy'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
