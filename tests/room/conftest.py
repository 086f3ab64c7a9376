from itertools import count

import pytest

from poker_fast import Deck
from poker_fast.fair import Shuffle
from poker_fast.ledger import Ledger
from poker_fast.room import Room
from tests.postgres import unsynced
from tests.room.play import NAMES


class Seeded:
    from_json = Shuffle.from_json

    def __init__(self, secrets):
        self.secrets = secrets

    def __call__(self, **scheme):
        return Shuffle(f"{next(self.secrets):064x}", **scheme)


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
def ledger(place):
    """A ledger on each database, in which every player has 1,000 chips."""
    with unsynced(Ledger(place)) as opened:  # no test here cuts the power
        for name in NAMES:
            opened.buy_in(name, 1000)
        yield opened
        opened.audit()


@pytest.fixture
def room(ledger):
    return Room(ledger, now=0)
