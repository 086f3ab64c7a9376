"""Version 2 of a room's tables. ``room.json`` is what Ann had been sent at each.

A stored feed points into its hands' histories, so this also fails if a game's steps change.
"""

import json
import random
from pathlib import Path

import pytest

from poker_fast import fair
from poker_fast.ledger import Ledger
from poker_fast.room import Room
from tests.room.play import act, play, player
from tests.room.test_stored import holds

STORED = Path(__file__).parents[1] / "stored" / "3"
SENT = json.loads((STORED / "room.json").read_bytes())


@pytest.fixture
def ledger(place, tmp_path):
    (file := tmp_path / "stored").write_bytes((STORED / "room.sqlite3").read_bytes())
    with Ledger(file) as stored:
        stored.copy_to(place)
    with Ledger(place) as opened:
        yield opened
        opened.audit()


def test_every_table_is_where_it_stood(ledger):
    room = Room(ledger, now=100)
    for table, sent in SENT.items():
        then = len(sent["feed"])
        view = room.view(table, "Ann") | {"number": then}
        assert holds({"view": view, "feed": room.feed(table, "Ann")[:then]}, sent), table
    assert len(fair.Proof.from_json(room.proof(1, "Ann")).verify()) >= 5


def test_what_was_pending_still_happens(ledger):
    room = Room(ledger, now=100)
    assert player(room, "pineapple", "Cy")["time_bank"] == 15
    collected = room.view("pineapple", "Ann")["decided"]
    for waited_for in room.view("pineapple")["deciding"]:
        name = waited_for["name"]
        offer = room.view("pineapple", name)["view"]["legal_actions"][0]
        play(room, "pineapple", name, offer["action"], now=100)
    assert [f"discard {card}" for card in room.view("pineapple", "Ann")["view"]["discards"]] == [
        collected
    ]
    while act(room, "pineapple", random.Random(1), 100):
        pass
    assert room.view("pineapple")["closed"]
    assert room.view("ofc", "Cy")["buy_in"]["least"] == 70
