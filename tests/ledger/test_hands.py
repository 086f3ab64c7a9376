import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import poker_fast as pf
from poker_fast import caribbean, fair
from poker_fast import ledger as module
from poker_fast.ledger import Account, BalanceError, ConflictError, Ledger, StorageError
from poker_fast.ledger._schema import TABLES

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


def dump(ledger):
    """Every row of every table."""
    with ledger._store.reading() as db:
        return {name: sorted(db.scan(f"SELECT * FROM {name}"), key=repr) for name in TABLES}


def spoil(ledger, statement, values=()):
    with ledger._store.writing() as db:
        db.execute(statement, values)


@pytest.fixture
def ledger(place):
    with Ledger(place) as opened:
        opened.buy_in("ann", 100)
        yield opened


def test_a_hand_resumes_and_settles_once(ledger, place):
    shuffle = fair.Shuffle(SECRET)
    hand = caribbean.Hand(ante=10, deck=shuffle.deck())
    ledger.begin(ledger.table("one"), hand, NAMES, {"ann": 30}, shuffle=shuffle, state="seated")
    with Ledger(place) as again:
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


def test_a_ledger_with_a_false_proof_still_opens(ledger, place):
    reveal, hand = fair.Shuffle().reveal(), stud()
    with ledger.transaction():
        ledger.dealer.begin_hand("one", "caribbean", NAMES, [], hand.to_json(), reveal, money=True)
    hand.apply("fold")
    ledger.advance(ledger.table("one"), hand)
    with Ledger(place) as again:
        again.audit()
        assert again.entry(1).reveal == reveal


def test_a_write_that_fails_halfway_moves_no_money(ledger, monkeypatch):
    hand = stud()
    table = ledger.begin(ledger.table("one"), hand, NAMES, {"ann": 30})
    hand.apply("bet")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(module._hands, "write_table", lambda *_: 1 / 0)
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


def test_many_writers_at_one_table_lose_nothing(place):
    def work(_):
        done = 0
        with Ledger(place) as mine:  # they also race to create it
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
    with Ledger(place) as ledger:
        assert ledger.account("ann") == Account("ann", 3800, 0, 4000, 20)
        ledger.audit()


def test_a_locked_or_closed_ledger_says_so(ledger, place):
    with Ledger(place, timeout=0) as hasty:
        with ledger.transaction():
            ledger.buy_in("ann", 1)
            with pytest.raises(StorageError, match="locked"):
                hasty.buy_in("ann", 1)
            assert hasty.account("ann").balance == 100
        assert hasty.buy_in("ann", 1).balance == 102
    with pytest.raises(StorageError, match="closed"):
        hasty.account("ann")


def test_a_changed_card_is_caught_and_stops_all_writing(ledger):
    play(ledger)
    spoil(ledger, "UPDATE results SET saved = replace(saved, 'Kh', 'Ah')")
    for call in ledger.entries, lambda: ledger.buy_in("ann", 1):
        with pytest.raises(pf.FileFormatError, match="hand 1 fails its checksum"):
            call()


def test_the_audit_recomputes_the_accounts(ledger):
    play(ledger)
    with ledger._store.writing() as db:
        module._rows.write_account(db, Account("ann", 215, 0, 105, 1))
    with pytest.raises(pf.FileFormatError, match="'ann' does not add up"):
        ledger.audit()


BAD_INPUT = [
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
    (lambda book, _: Ledger("a\0b"), StorageError, "null"),
    (lambda book, _: Ledger(book.path, timeout=float("nan")), pf.PokerError, "timeout"),
]


def test_bad_input_changes_nothing(ledger):
    before = dump(ledger)
    for call, error, words in BAD_INPUT:
        with pytest.raises(error, match=words):
            call(ledger, ledger.table("one"))
        assert dump(ledger) == before, words


def test_the_ledger_needs_no_extra():
    heavy = {"textual", "numpy", "psycopg"}
    script = f"import sys, poker_fast.ledger; assert not {heavy} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
