"""The calls by which a room keeps itself in a ledger."""

import json
import random

import pytest

import poker_fast as pf
from poker_fast import pineapple
from poker_fast.ledger import Account, ConflictError, Ledger, StorageError
from tests.ledger.club import CASH, POOL, begin, fill, heads_up, raked, settle
from tests.ledger.test_hands import NAMES, dump, stud
from tests.postgres import unsynced


@pytest.fixture
def ledger(place):
    with unsynced(Ledger(place)) as opened:
        yield opened
        opened.audit()


def test_the_newest_claim_owns_a_room(ledger, place):
    with ledger.transaction():
        first, side = ledger.dealer.claim("main"), ledger.dealer.claim("side")
    with Ledger(place, timeout=0) as other:
        with ledger.transaction():
            ledger.dealer.check_claim("main", first)
            with pytest.raises(StorageError, match="locked"), other.transaction():
                other.dealer.claim("main")
        with other.transaction():
            second = other.dealer.claim("main")
    for room, claim in ("main", second), ("side", side):
        ledger.dealer.check_claim(room, claim)
    with pytest.raises(ConflictError, match="'main'"):
        ledger.dealer.check_claim("main", first)
    with pytest.raises(ConflictError), ledger.transaction():
        ledger.dealer.check_claim("main", first)
    with pytest.raises(StorageError, match="no transaction"):
        ledger.dealer.claim("main")


def test_rows_and_feeds(ledger):
    dealer, long = ledger.dealer, "room/a/" + "Я" * 500
    with ledger.transaction():
        dealer.write_rows([(name, name, True) for name in ("room/a/b", "room/a/B", "room/a0")])
        dealer.write_rows([("room/a/\U0010ffffx", "", False), (long, "я\0" * 600_000, True)])
        dealer.write_rows([("room/a/b", "new", False), ("room/a/B", None, True)])
        dealer.write_rows([])
        dealer.append_feeds([("t", 2, "é\n"), ("t", 5, "b"), ("u", 9, "c")])
        with pytest.raises(ConflictError):
            dealer.append_feeds([("t", 5, "again")])
    names = [name for name, _ in dealer.read_rows("room/a/")]
    assert names == ["room/a/b", long, "room/a/\U0010ffffx"]
    assert dealer.read_rows("room/a/", live_only=True) == [(long, "я\0" * 600_000)]
    assert (dealer.read_row("room/a/b"), dealer.read_row("room/a/B")) == ("new", None)
    assert [dealer.feed_length(table) for table in "tuv"] == [5, 9, 0]
    assert dealer.read_feed("t", 0, 1) + dealer.read_feed("t", 2, 9) == [(2, "é\n"), (5, "b")]


def test_old_rows_are_forgotten_and_their_hands_are_not(ledger):
    ledger.keep(ledger.table("room/a/meter/m"), "meter")
    ledger.keep(ledger.table("room/b/meter/m"), "another room's")
    entry = ledger.begin(ledger.table("room/a/table/t"), stud(), NAMES, {}, state="table").entry
    old = [(row.state, row.entry) for row in ledger.dealer.old_rows("room/a/")]
    assert old == [("meter", None), ("table", entry)]
    with ledger.transaction():
        ledger.dealer.forget_old_rows("room/a/")
    assert ledger.dealer.old_rows("room/a/") == []
    assert [(row.state, row.entry) for row in ledger.tables()] == [
        (None, entry),
        ("another room's", None),
    ]


def test_a_hand_ends_once_and_only_if_it_adds_up(ledger):
    fill(ledger)
    entry, hand, before = ledger.table(CASH).entry, raked(), dump(ledger)
    with ledger.transaction():
        for shares in {}, {"rake": 3}, {"tips": 2}:
            with pytest.raises(pf.PokerError, match="house"):
                ledger.dealer.settle_hand(entry, entry.saved_hand, (3, -5), shares)
    assert dump(ledger) == before
    with ledger.transaction():
        settle(ledger, entry, hand, ["fold"])
        for again in (
            lambda: settle(ledger, entry, hand, []),
            lambda: ledger.dealer.void_hand(entry, ""),
            lambda: ledger.dealer.store_hands([(entry, "")]),
        ):
            with pytest.raises(ConflictError):
                again()
    assert ledger.holds(CASH) == {"ann": 58, "bo": 58}


def test_a_voided_hand_returns_its_holds_and_is_not_counted(ledger):
    ledger.buy_in("ann", 100)
    entry = ledger.begin(ledger.table("one"), stud(), NAMES, {"ann": 30}).entry
    with ledger.transaction():
        ledger.dealer.void_hand(entry, entry.saved_hand)
    (voided,) = ledger.entries(name="ann")
    assert voided.voided and voided.payoffs == (0, 0) and not ledger.table("one").in_play
    assert ledger.account("ann") == Account("ann", 100, 0, 100, 0)
    assert [*ledger.finished_entries(), *ledger.finished_entries(name="ann")] == []


def test_hands_come_in_the_order_that_they_finished(ledger, monkeypatch):
    monkeypatch.setattr("poker_fast.ledger._ledger._PAGE", 3)
    rng, playing, due, seen = random.Random(1), [], [], {None: [0], "cy": [0]}
    for table in range(30):
        with ledger.transaction():
            names = rng.sample(["ann", "bo", "cy"], 2)
            playing.append(begin(ledger, str(table), heads_up(), names))
            while playing and rng.random() < 0.45:
                due.append(playing.pop(rng.randrange(len(playing))))
                settle(ledger, due[-1], heads_up(), ["fold"])
        for name, ids in seen.items():
            ids += [entry.id for entry, _ in ledger.finished_entries(name=name, after=ids[-1])]
    order = [entry.id for entry in due]
    assert seen[None][1:] == order != sorted(order)
    assert seen["cy"][1:] == [entry.id for entry in due if "cy" in entry.names]

    def ids(**options):
        return [entry.id for entry, _ in ledger.finished_entries(**options)]

    assert ids(game="pineapple") == order and ids(game="ofc") == ids(after=999) == []
    assert ids(after=playing[0].id) == [number for number in order if number > playing[0].id] != []


def test_only_a_room_touches_its_tables_and_pools(ledger):
    fill(ledger)
    with ledger.transaction():
        ledger.dealer.transfer("ann", POOL, 10, table=POOL, reason="buy-in")
    table, before = ledger.table(CASH), dump(ledger)
    for call in (
        lambda: ledger.hold("ann", CASH, 1),
        lambda: ledger.release("ann", CASH),
        lambda: ledger.keep(table, "x"),
        lambda: ledger.advance(table, table.entry.hand()),
        lambda: ledger.begin(ledger.table("room/main/table/new"), stud(), NAMES, {}),
        lambda: ledger.begin(ledger.table("own"), stud(), [POOL, "house"], {POOL: 0}),
        lambda: ledger.hold(POOL, "own", 1),
        lambda: ledger.transfer(POOL, "ann", 1),
        lambda: ledger.transfer("ann", POOL, 1),
        lambda: ledger.cash_out(POOL, 1),
        lambda: ledger.buy_in(POOL + "x" * 200, 1),
        lambda: ledger.correct(POOL, -1, reason="why not"),
    ):
        with pytest.raises(pf.IllegalActionError, match="belongs to the room 'main'"):
            call()
    assert dump(ledger) == before
    for own in "room/12/table/3", "room/main/notes", "room/12/tournament/3":
        ledger.transfer("ann", own, 1)
        ledger.hold("ann", own, 1)
        assert ledger.keep(ledger.table(own), "mine").state == "mine"


def test_the_longest_names_of_a_room_fit(ledger):
    rng = random.Random(1)
    room, title, name = ("".join(map(chr, rng.sample(range(0x20000, 0x2A000), 200))) for _ in "abc")
    pool = f"room/{room}/tournament/{title}"
    ledger.buy_in(name, 5)
    with ledger.transaction():
        ledger.dealer.transfer(name, pool, 4, table=pool, reason="buy-in")
        ledger.dealer.charge(name, 1, account="fees", table=pool, reason="fee")
        ledger.dealer.hold(pool, pool, 4)
    assert ledger.accounts(after=pool) == [ledger.account(name)] and ledger.holds(pool) == {pool: 4}


def test_the_work_of_a_hand_and_a_page_does_not_grow(tmp_path):
    def steps():
        count = []
        with ledger.transaction():
            ledger._store._writer.set_progress_handler(lambda: count.append(1), 1)
            entry = begin(ledger, "t", raked(), ["ann", "bo"])
            settle(ledger, entry, raked(), ["fold"])
            ledger.dealer.write_rows([(f"room/a/{entry.id}", "over", False)])
            ledger.dealer.read_rows("room/a/", live_only=True)
            ledger.dealer.old_rows("room/a/")
            for name in None, "ann", "nobody":
                for game in None, "pineapple", "ofc":
                    ledger.entries(name=name, game=game, limit=2)
                    ledger.entries(name=name, game=game, limit=2, after=0)
                    list(ledger.finished_entries(name=name, game=game, after=entry.id - 1))
            settle(ledger, begin(ledger, f"room/a/{entry.id}", raked(), "ab"), raked(), ["fold"])
            ledger._store._writer.set_progress_handler(None, 1)
        return len(count)

    with unsynced(Ledger(tmp_path / "club")) as ledger:
        counts = [steps() for _ in range(20)]
    assert counts[4] == counts[-1] > 0


def test_a_six_seat_hand_leaves_a_kilobyte_of_four_for_its_feed(tmp_path):
    hand = pineapple.Hand(pineapple.Rules(), [20_000] * 6)
    start = hand.copy()
    for _ in range(6):
        hand.apply("call" if len(hand.moves()) < 5 else "check")
    while hand.player is not None:
        hand.apply(hand.view(hand.player).default_action())
    assert len(json.loads(hand.to_json())["actions"]) == 30
    path = tmp_path / "club"
    Ledger(path).close()
    empty = path.stat().st_size
    seats = {f"room/main/table/no {t}": [f"player {t}.{s}" for s in range(6)] for t in range(50)}
    with unsynced(Ledger(path)) as ledger, ledger.transaction():
        for _ in range(10):
            for entry in [begin(ledger, table, start, names) for table, names in seats.items()]:
                settle(ledger, entry, hand, [])
    assert (path.stat().st_size - empty) / 500 < 3000
