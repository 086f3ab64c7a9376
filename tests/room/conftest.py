import pytest

from poker_fast.ledger import Ledger
from poker_fast.room import Room
from tests.room.play import NAMES


@pytest.fixture
def ledger(tmp_path):
    with Ledger(tmp_path / "ledger") as opened:
        opened._file._db.execute("PRAGMA synchronous = OFF")  # no test here cuts the power
        for name in NAMES:
            opened.buy_in(name, 1000)
        yield opened
        opened.audit()


@pytest.fixture
def room(ledger):
    return Room(ledger, now=0)
