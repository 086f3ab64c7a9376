"""Durable actions: a room that commits the waiting ones together, and the ledger one by one."""

import time
from collections import Counter
from contextlib import ExitStack
from itertools import count

import pytest

from benchmarks.harness import Peer, Seconds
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
        self.read_up_to = Counter()
        with self.room.batch():
            for table in self.tables:
                self.room.open(table, RULES, now=0, chairs=SEATS, pause=0, max_buy_in=STACK)
                for seat in range(SEATS):
                    ledger.buy_in(f"{table} {seat}", STACK)
                    self.room.sit(table, f"{table} {seat}", STACK, now=0)

    def _turns(self, tables, choose):
        """Returns the next action at each table, with its player and the turn in their view."""
        turns = []
        for table in tables:
            hand = self.room.hand(table)
            name = self.names[table][hand.player]
            turns.append((table, name, choose(hand), self.room.view(table, name)["turn"]))
        return turns

    def _read_feeds(self, tables):
        for table in tables:
            for name in self.names[table]:
                self.read_up_to[name] += len(
                    self.room.feed(table, name, after=self.read_up_to[name])
                )

    def play(self, playing=None, choose=call_down, actions=ACTIONS, *, feeds=False):
        """Plays a hand at each of the first so many tables, with an action from each in a commit.

        It returns the time of the deal and the commits. With ``feeds`` that includes reading every
        player's new events after each commit, as a server must.
        """
        room, tables, start = self.room, self.tables[:playing], time.perf_counter()
        room.tick(0)
        seconds = time.perf_counter() - start
        self.names = {table: room.view(table)["names"] for table in tables}
        for _ in range(actions):
            turns, start = self._turns(tables, choose), time.perf_counter()
            with room.batch():
                for table, name, action, turn in turns:
                    room.act(table, name, action, now=0, turn=turn)
            if feeds:
                self._read_feeds(tables)
            seconds += time.perf_counter() - start
        assert all(room.hand(table).player is None for table in tables)
        return Seconds(seconds)

    def fold(self, hands):
        """Stores so many short hands."""
        for _ in range(hands // len(self.tables)):
            self.play(choose=lambda _: "fold", actions=SEATS - 1)


def bench_room_against_the_ledger(race, ledgers):
    race.against(
        "durable actions, 200 tables in a room",
        Floor(ledgers(), 200).play,
        Peer("the ledger, an action at a time", one_by_one(ledgers()), ACTIONS),
        units=200 * ACTIONS,
        bar=5,
        checksum=ACTIONS,
        rounds=3,
    )


def bench_room_with_its_feeds_read(race, ledgers):
    floor = Floor(ledgers(), 50)
    race.against(
        "durable actions, each read by six players",
        lambda: floor.play(feeds=True),
        Peer("the ledger, an action at a time", one_by_one(ledgers()), ACTIONS),
        units=50 * ACTIONS,
        bar=1,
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
        bar=1 / 1.2,
        checksum=ACTIONS,
        rounds=5,
    )


def bench_opening_a_room_with_ten_times_the_hands(race, ledgers):
    few, many = ledgers(), ledgers()
    Floor(few, 20).fold(300)
    Floor(many, 20).fold(3000)
    race.against(
        "opening a room of 20 tables, ten times the hands stored",
        lambda: rooms.Room(many, now=0),
        Peer("300 hands", lambda: rooms.Room(few, now=0)),
        bar=1 / 1.2,
        checksum=20,
    )
