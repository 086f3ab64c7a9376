"""Version 2 of the ledger, with a room in play. ``room.json`` is what its players had been sent."""

import json
import pickle
import random
import shutil
from pathlib import Path

import pytest

from poker_fast import PokerError
from poker_fast.ledger import Ledger
from poker_fast.room import Tournament
from tests.room.play import act, play

STORED = Path(__file__).parents[1] / "stored" / "2"
SENT = json.loads((STORED / "room.json").read_bytes())


@pytest.fixture
def ledger(tmp_path):
    with Ledger(shutil.copy(STORED / "ledger.sqlite3", tmp_path)) as opened:
        yield opened
        opened.audit()


@pytest.fixture(autouse=True)
def sent():
    """Events that release 0.1 stored lack newer keys, so they are not held to today's types."""


def holds(now, then):
    """Whether JSON has all that it had. It may have gained keys."""
    if isinstance(then, dict):
        return all(holds(now[key], then[key]) for key in then)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_its_money(ledger):
    assert ledger.holds("room/main/table/ofc") == {"Ann": 200, "Bo": 200}
    ledger.transfer("Di", "Ed", 25, key="a debt")  # a retry
    assert [ledger.account(name).balance for name in ("Di", "Ed")] == [965, 1015]


@pytest.mark.parametrize("table", SENT)
def test_a_table_is_where_it_stood_and_plays_on(room, ledger, table):
    ((name, sent),) = SENT[table].items()
    view = room.view(table, name)
    feed, then = room.feed(table, name), len(sent["feed"])
    assert {event["type"] for event in feed[then:]} == {"turn"}  # with the new deadlines
    assert holds({**view, "feed": feed[:then]}, sent)
    assert view["min_buy_in"] == 1 and not view.get("return_seconds")
    rng = random.Random(1)
    while act(room, table, rng, 0):
        pass
    assert ledger.entry(view["hand"]).payoffs is not None
    with pytest.raises(PokerError, match="scheme 1"):
        room.proof(view["hand"], name)


def test_what_was_pending_still_happens(room, ledger):
    assert room.view("ofc")["seeds"] == ["luck"]
    play(room, "caribbean", "Bo", "fold", now=0)
    assert ledger.account("Ann").balance == 1000 - 10 - 1 + 100  # a pair has 1% of the meter
    while act(room, "pineapple", random.Random(1), 0):
        pass
    assert room.tables("Bo") == ["caribbean", "ofc"]  # he had asked to leave


def test_its_tournament_ends_and_pays(room):
    rng, now = random.Random(1), 0
    for table in "caribbean", "ofc", "pineapple":
        while act(room, table, rng, 0):
            pass
        room.close(table, now=0)
    while room.tables():
        if not act(room, "Friday#1", rng, now):
            room.tick(now := now + 5)
    prizes = [finish["prize"] for finish in room.standings("Friday")["finishes"]]
    assert (len(prizes), max(prizes), sum(prizes)) == (3, 20, 30)


@pytest.mark.parametrize(
    ("suffix", "read"), [("json", Tournament.from_json), ("pickle", pickle.loads)]
)
def test_a_saved_tournament(suffix, read):
    game = read((STORED / f"tournament.{suffix}").read_bytes())
    assert game.tables == {1: {"Ann": 5, "Cy": 5}, 2: {"Bo": 5, "Di": 5}}
    assert (game.prizes, game.ready, game.hand(1).player) == ((30, 10), [2], 1)
