from functools import cache
from itertools import count

import pytest

from poker_fast import Deck
from poker_fast.fair import Shuffle
from poker_fast.ledger import Ledger
from poker_fast.room import Room
from poker_fast.room.messages import Event, TableView
from tests.postgres import unsynced
from tests.room.play import NAMES

try:
    from pydantic import TypeAdapter
except ImportError:  # a bare wheel is tested without it
    TypeAdapter = None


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
        monkeypatch.setattr("poker_fast.room._live_table.Shuffle", Seeded(secrets))
        monkeypatch.setattr("poker_fast.pineapple.Table._deck", lambda *_: Deck(1))

    again()
    return again


@cache
def checker(kind):
    return TypeAdapter(kind)


@pytest.fixture(autouse=True)
def sent(monkeypatch):
    """Keeps what a test's rooms send, and then holds a sample of it to the published types."""
    views, events = [], {}

    def view(*args, real=Room.view):
        views.append(real(*args))
        return views[-1]

    def feed(*args, real=Room.feed, **options):
        page = real(*args, **options)
        events.update({(*event, event["type"]): event for event in page})
        return page

    monkeypatch.setattr(Room, "view", view)
    monkeypatch.setattr(Room, "feed", feed)
    yield events
    if TypeAdapter:
        for kind, sample in (TableView, views[:: len(views) // 40 + 1]), (Event, events.values()):
            checker(list[kind]).validate_python(list(sample), strict=True, extra="forbid")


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
