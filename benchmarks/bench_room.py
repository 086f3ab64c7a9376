"""Durable actions: a room that commits the waiting ones together, and the ledger one by one."""

from contextlib import ExitStack
from itertools import count

import pytest

from benchmarks.harness import Peer
from poker_fast import fair, pineapple
from poker_fast.ledger import Ledger

rooms = pytest.importorskip("poker_fast.room")

RULES, SEATS, STACK = pineapple.Rules(), 6, 10**6


@pytest.fixture
def ledgers(tmp_path):
    numbers = count()
    with ExitStack() as stack:
        yield lambda: stack.enter_context(Ledger(tmp_path / f"ledger {next(numbers)}"))


def call_down(hand):
    return hand.legal_actions()[0] if hand.discarding else "call" if hand.to_call else "check"


def one_by_one(ledger):
    """Six players call down a hand from a committed shuffle, and each step is a transaction."""
    names = [f"p{seat}" for seat in range(SEATS)]
    for name in names:
        ledger.buy_in(name, 10 * STACK)

    def play():
        shuffle = fair.Shuffle()
        hand = pineapple.Hand(RULES, [STACK] * SEATS, shuffle.deck())
        holds = dict.fromkeys(names, STACK)
        table = ledger.begin(ledger.table("one"), hand, names, holds, shuffle=shuffle)
        while hand.player is not None:
            hand.apply(call_down(hand))
            table = ledger.advance(table, hand)

    return play


ACTIONS = 5 * SEATS  # of a hand: four rounds of betting, and the discards


class Floor:
    """A room of full tables, where the same hand is played as above, with its deal and payout."""

    def __init__(self, ledger, tables):
        self.room, self.tables = rooms.Room(ledger, now=0), [f"t{n}" for n in range(tables)]
        with self.room.batch():
            for table in self.tables:
                self.room.open(table, RULES, now=0, chairs=SEATS, pause=0)
                for seat in range(SEATS):
                    ledger.buy_in(f"{table} {seat}", STACK)
                    self.room.sit(table, f"{table} {seat}", STACK, now=0)

    def fold(self, hands):
        """Stores so many short hands."""
        room = self.room
        for _ in range(hands // len(self.tables)):
            room.tick(0)
            names = {table: room.view(table)["names"] for table in self.tables}
            with room.batch():
                for table in self.tables:
                    for name in names[table][2:] + names[table][:1]:
                        room.act(table, name, "fold", now=0)

    def play(self, playing=None):
        """A hand at each of the first so many tables. One action from each goes in a commit."""
        room, tables = self.room, self.tables[:playing]
        room.tick(0)
        names = {table: room.view(table)["names"] for table in tables}
        hands = {table: room.hand(table) for table in tables}  # for the players to choose by
        for _ in range(ACTIONS):
            with room.batch():
                for table, hand in hands.items():
                    action = call_down(hand)
                    room.act(table, names[table][hand.player], action, now=0)
                    hand.apply(action)
        assert all(hand.player is None for hand in hands.values())


def bench_room_against_the_ledger(race, ledgers):
    race.against(
        "durable actions, 500 tables in a room",
        Floor(ledgers(), 500).play,
        Peer("the ledger, an action at a time", one_by_one(ledgers()), ACTIONS),
        units=500 * ACTIONS,
        bar=5,
        checksum=ACTIONS,
        rounds=3,
    )


def bench_room_with_ten_times_the_tables(race, ledgers):
    few, many = Floor(ledgers(), 50), Floor(ledgers(), 500)
    for floor in few, many:
        floor.room.tick(0)
    race.against(
        "durable actions, ten times the tables open",
        lambda: many.play(50),
        Peer("50 tables", few.play),
        units=50 * ACTIONS,
        bar=0.9,
        checksum=ACTIONS,
        rounds=5,
    )


def bench_room_with_ten_times_the_hands(race, ledgers):
    few, many = Floor(ledgers(), 20), Floor(ledgers(), 20)
    few.fold(300)
    many.fold(3000)
    race.against(
        "durable actions, ten times the hands stored",
        many.play,
        Peer("300 hands", few.play),
        units=20 * ACTIONS,
        bar=0.9,
        checksum=ACTIONS,
        rounds=5,
    )
