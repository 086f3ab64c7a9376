from itertools import count

import pytest

from poker_fast import Deck
from poker_fast.fair import Shuffle
from poker_fast.ledger import Ledger
from poker_fast.room import Room
from tests.room.play import NAMES


class Seeded:
    from_json = Shuffle.from_json

    def __init__(self, secrets):
        self.secrets = secrets

    def __call__(self):
        return Shuffle(f"{next(self.secrets):064x}")


@pytest.fixture(autouse=True)
def reseed(monkeypatch):
    """Fixes every shuffle and draw for the button. Call it to have the same ones again."""

    def again():
        secrets = count()
        monkeypatch.setattr("poker_fast.room._table.Shuffle", Seeded(secrets))
        monkeypatch.setattr("poker_fast.pineapple.Table._deck", lambda *_: Deck(1))

    again()
    return again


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
