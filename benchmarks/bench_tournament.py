"""A room's tournaments cost no more for a larger field, nor for those that are over."""

from contextlib import ExitStack
from itertools import count

import pytest

from benchmarks.bench_room import ACTIONS, RULES, SEATS, STACK, Floor, call_down
from benchmarks.harness import Peer
from poker_fast.ledger import Ledger

rooms = pytest.importorskip("poker_fast.room")

TABLES = 20  # of a tournament that play; the others wait for a decision


@pytest.fixture
def ledgers(tmp_path):
    numbers = count()
    with ExitStack() as stack:
        yield lambda: stack.enter_context(Ledger(tmp_path / f"ledger {next(numbers)}"))


def hands_of_a_tournament(ledger, entrants):
    """Returns work that calls down a hand at some tables, and deals their next."""
    room, names = rooms.Room(ledger, now=0), [f"p{number}" for number in range(entrants)]
    game = rooms.Tournament(RULES, names, chips=STACK, chairs=SEATS, levels=[1], seed=1)
    room.start("cup", game, now=0, clock=None, pause=0)
    room.tick(0)
    tables = room.tables()[:TABLES]

    def play():
        for table in tables:
            seats, hand = room.view(table)["names"], room.hand(table)
            while hand.player is not None:
                name, action = seats[hand.player], call_down(hand)
                room.act(table, name, action, now=0, turn=room.view(table, name)["turn"])
                hand.apply(action)
            room.tick(0)

    return play


def bench_tournament_with_ten_times_the_entrants(race, ledgers):
    race.against(
        "a tournament hand, ten times the entrants",
        hands_of_a_tournament(ledgers(), 3000),
        Peer("300 entrants", hands_of_a_tournament(ledgers(), 300)),
        units=TABLES,
        bar=1 / 1.5,
        checksum=ACTIONS,
        rounds=3,
    )


def after_tournaments(ledger, finished):
    """Returns a floor of cash tables, in a room where so many tournaments have ended in a deal."""
    floor, names = Floor(ledger, 20), [f"p{number}" for number in range(SEATS)]
    room = floor.room
    with room.batch():
        for title in map(str, range(finished)):
            room.start(title, rooms.Tournament(RULES, names, chips=STACK), now=0)
            offer = room.offer_deal(title, now=0)
            for name in names:
                room.answer_deal(title, name, True, now=0, offer=offer)
    assert len(room.tournaments(finished=True)) == finished
    return floor


def bench_opening_with_ten_times_the_finished_tournaments(race, ledgers):
    few, many = ledgers(), ledgers()
    after_tournaments(few, 50)
    after_tournaments(many, 500)
    race.against(
        "opening a room, ten times the finished tournaments",
        lambda: rooms.Room(many, now=0),
        Peer("50 tournaments", lambda: rooms.Room(few, now=0)),
        bar=1 / 1.2,
        checksum=ACTIONS,
    )


def bench_actions_with_ten_times_the_finished_tournaments(race, ledgers):
    race.against(
        "durable actions, ten times the finished tournaments",
        after_tournaments(ledgers(), 500).play,
        Peer("50 tournaments", after_tournaments(ledgers(), 50).play),
        units=20 * ACTIONS,
        bar=1 / 1.2,
        checksum=ACTIONS,
        rounds=5,
    )
