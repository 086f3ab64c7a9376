"""The bytes of a small ledger are spoilt in turn: the file is refused, or reads the same.

A thorough run takes every byte.
"""

import random
import re
import sqlite3
from contextlib import closing

import pytest

import poker_fast as pf
from poker_fast.ledger import Ledger, StorageError, _sqlite
from tests.ledger.test_hands import NAMES, play, sql, stud
from tests.pineapple.play import SCALE


def everything(ledger):
    dealer = ledger.dealer
    return (
        [ledger.account(name) for name in ("ann", "bo")],
        [ledger.table(name) for name in ("one", "two")],
        [ledger.entries(name=name, game="caribbean") for name in ("ann", None)],
        [ledger.transfers(name=name) for name in ("bo", None)],
        (ledger.accounts(), ledger.tables(in_play=True), ledger.house, ledger.holds("one")),
        (dealer.read_feed("one", 0, 9), dealer.read_rows("room/", live_only=True)),
        (ledger.report(), list(ledger.statement("ann")), list(ledger.finished_entries())),
    )


@pytest.fixture
def sound(tmp_path):
    """The path and the contents of a ledger with a row of each kind, on the smallest pages."""
    path = tmp_path / "ledger"
    with Ledger(path) as ledger:
        ledger.buy_in("ann", 1000)
        ledger.transfer("ann", "bo", 5, key="tip")
        ledger.hold("ann", "one", 100)
        play(ledger)
        ledger.begin(ledger.table("two"), stud(), NAMES, {"ann": 30}, state="seated")
        with ledger.transaction():
            ledger.dealer.append_feeds([("one", 1, "[]")])
            ledger.dealer.write_rows([("room/main/table/one", "{}", True)])
        due = everything(ledger)
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA journal_mode = DELETE; PRAGMA page_size = 512; VACUUM")
    return path, due


def spans(data):
    """Each byte by itself, but a page's empty middle as one, unless the run is thorough."""
    pattern = b"." if SCALE > 1 else rb"(?<=\0{8})\0{16,}(?=\0{8})|."
    return [range(*found.span()) for found in re.finditer(pattern, data, re.DOTALL)]


@pytest.mark.unsanitized  # reaches no C
@pytest.mark.parametrize("half", [0, 1])
def test_a_flipped_byte_is_refused_or_harmless(sound, half):
    path, due = sound
    original, rng, refused = path.read_bytes(), random.Random(1), 0
    for span in spans(original)[half :: 2 if SCALE > 1 else 14]:
        data = bytearray(original)
        for at in span:
            data[at] ^= 1 << rng.randrange(8)
        with path.open("r+b") as file:
            file.write(data)
        try:
            with Ledger(path) as spoilt:
                assert everything(spoilt) == due, span
        except (pf.FileFormatError, StorageError):
            refused += 1
        assert path.read_bytes() == data
    assert refused > 300


@pytest.mark.parametrize("index", ["sqlite_autoindex_accounts_1", "sqlite_autoindex_tables_1"])
def test_a_spoilt_index_is_found_on_opening_however_large_the_file(sound, index, monkeypatch):
    monkeypatch.setattr(_sqlite, "_CHECKED_AT_ONCE", 0)
    path, _ = sound
    ((page,),) = sql(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{index}'")
    data = bytearray(path.read_bytes())
    data[data.index(b"ann" if "accounts" in index else b"two", 512 * (page - 1))] ^= 1
    path.write_bytes(data)
    with pytest.raises(pf.FileFormatError, match="missing from index"):
        Ledger(path)
