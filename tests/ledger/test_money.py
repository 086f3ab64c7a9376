from concurrent.futures import ThreadPoolExecutor

import pytest

import poker_fast as pf
from poker_fast import pineapple
from poker_fast.ledger import Account, BalanceError, Ledger, StorageError
from tests.ledger.test_hands import NAMES, dump, play, stud


@pytest.fixture
def ledger(place):
    with Ledger(place) as opened:
        opened.buy_in("ann", 100)
        yield opened
        opened.audit()


def balances(ledger):
    return {account.name: account.balance for account in ledger.accounts()}


def test_a_key_makes_a_retry_harmless(ledger, place):
    first = ledger.transfer("ann", "bo", 100, key="tip-17")
    with Ledger(place) as again:
        assert again.transfer("ann", "bo", 100, key="tip-17") == first
    for _ in range(2):
        ledger.buy_in("ann", 7, key="card-1")
        ledger.cash_out("bo", 60, key="bank-1")
    assert balances(ledger) == {"ann": 7, "bo": 40}


def test_racing_retries_pay_once(ledger, place):
    def pay(_):
        with Ledger(place) as mine:
            return mine.transfer("ann", "bo", 5, key="tip").id

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(pay, range(8))) == {2}
    assert balances(ledger) == {"ann": 95, "bo": 5}


REFUSED = [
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
    (lambda book: book.correct("ann", -96, reason="slip"), "95 free chips"),
    (lambda book: book.correct("ann", 0, reason="slip"), "0 chips"),
    (lambda book: book.correct("ann", 1, reason=" "), "needs a reason"),
    (lambda book: book.correct("anne", 1, reason="slip"), "no account 'anne'"),
    (lambda book: book.correct("rich", 1, reason="slip"), "limit"),
    (lambda book: book.correct("ann", 100, reason="slip", key="tip"), "another transfer"),
]


def test_a_refused_call_moves_nothing(ledger):
    ledger.transfer("ann", "bo", 5, key="tip")
    ledger.buy_in("rich", 10**18)
    before = dump(ledger)
    for call, words in REFUSED:
        with pytest.raises(pf.PokerError, match=words):
            call(ledger)
        assert dump(ledger) == before, words


def test_a_transaction_is_all_or_nothing(ledger, place):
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
        with Ledger(place) as other:
            assert balances(other) == {"ann": 100}
    assert balances(ledger) == {"ann": 95, "bo": 5, "rich": 10**18}


def test_a_transaction_that_the_disk_undid_cannot_go_on(ledger):
    with pytest.raises(StorageError, match="undid"), ledger.transaction():
        ledger.transfer("ann", "bo", 5)
        ledger._store._writer.undo(inner=False)  # as SQLite does when the disk is full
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


def test_what_a_transaction_has_read_stays_so(ledger, place):
    def top_up(_):
        with Ledger(place) as mine:
            for _ in range(10):
                with mine.transaction():
                    mine.buy_in("bo", mine.account("bo").balance + 1)

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(top_up, range(3)))
    assert ledger.account("bo").balance == 2**30 - 1


def test_a_refusal_inside_a_transaction_does_not_lose_the_lock(ledger, place):
    with ledger.transaction(), Ledger(place, timeout=0) as other:
        with pytest.raises(BalanceError):
            ledger.cash_out("ann", 101)
        ledger.transfer("ann", "bo", 5)
        with pytest.raises(StorageError, match="locked"):
            other.buy_in("cy", 1)


def test_names_are_kept_whole_and_in_the_order_of_their_code_points(ledger):
    odd = [
        "a\0",
        "a\0b",
        "a\x01",
        "a\x01\x01",
        "a\x02",
        "a",
        "B",
        "a b",
        "é",
        "%s?",
        "\uffff",
        "😀",
    ]
    for name in odd:
        ledger.keep(ledger.table(name), name)
        ledger.buy_in("ann", 1, key=name)
    assert [(one.table, one.state) for one in ledger.tables()] == [(n, n) for n in sorted(odd)]
    assert [one.table for one in ledger.tables(after="a\0", limit=2)] == ["a\0b", "a\x01"]
    assert [one.key for one in ledger.transfers(limit=len(odd))] == odd[::-1]


def test_the_largest_amounts_are_exact(ledger):
    for name in "bo", "cy":
        ledger.buy_in(name, 10**18 - 1)
    ledger.correct("bo", 1 - 10**18, reason="a slip")
    assert balances(ledger) == {"ann": 100, "bo": 0, "cy": 10**18 - 1}
    assert ledger.house == ledger.report()[0].total == 10**18 - 1
    with pytest.raises(pf.LimitError, match="the house"):
        ledger.correct("cy", -2, reason="a slip")
