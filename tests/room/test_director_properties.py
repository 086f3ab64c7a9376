"""Whatever is asked of a room's tournaments, no chip is lost and each comes to an end."""

import os
import random
from collections import Counter
from contextlib import suppress

import pytest

import poker_fast as pf
from poker_fast import ofc, pineapple
from poker_fast.ledger import Ledger
from poker_fast.room import Room, Tournament, messages
from tests.postgres import unsynced
from tests.room.conftest import TypeAdapter, checker
from tests.room.play import NAMES, act, play, to_act, whole_feed

PLAYERS = [*NAMES, "Flo", "Gus", "Hal", "Ivy"]
THOROUGH = os.environ.get("POKER_FAST_THOROUGH")
POOL = "room/main/tournament/cup"


def random_terms(rng):
    is_ofc = rng.random() < 0.3
    length = rng.choice([{"level_hands": 2}, {"level_seconds": 25}])
    return {
        "rules": ofc.Rules() if is_ofc else pineapple.Rules(max_runs=2),
        "starts": 20,
        "chips": rng.choice([5, 30]),
        "buy_in": rng.choice([0, 7, 100]),
        "fee": rng.choice([0, 3]),
        "prizes": [9, 5, 3, 2, 1, 1][: rng.randint(1, 6)],
        "chairs": rng.choice([2, 3] if is_ofc else [2, 3, 4]),
        "late_seconds": rng.choice([10, 120]),
        "re_entries": 2,
        "add_on": 5,
        "add_on_chips": 11,
        "break_every": 50,
        "break_seconds": 6,
        "clock": 8,
        "pause": 1,
        "seed": rng.randrange(100),
        **length,
    }


def random_call(room, rng, now):
    """Makes a call that may well be refused."""
    name, table = rng.choice(PLAYERS), rng.choice([*room.tables(), "cup"])
    standings = room.standings("cup")
    offer = standings["offer"] or {"number": 1}
    left = [name for stacks in standings["tables"].values() for name in stacks]

    def everyone_accepts():
        for one in left:
            with suppress(pf.IllegalActionError):
                room.answer_deal("cup", one, True, now=now, offer=offer["number"])

    calls = {
        "register": (30, lambda: room.register("cup", name, now=now)),
        "unregister": (2, lambda: room.unregister("cup", name, now=now)),
        "add_on": (8, lambda: room.add_on("cup", name, now=now)),
        "add_bot": (1, lambda: room.add_bot("cup", now=now, player="easy")),
        "start_early": (1, lambda: room.start_early("cup", now=now)),
        "kick": (1, lambda: room.kick(table, name, now=now)),
        "void": (4, lambda: room.void(table, now=now)),
        "pause": (2, lambda: room.pause(table, now=now)),
        "resume": (8, lambda: room.resume("cup", now=now)),
        "sit_out": (3, lambda: room.sit_out(table, name, now=now)),
        "sit_in": (10, lambda: room.sit_in(table, name, now=now)),
        "offer": (3, lambda: room.offer_deal("cup", now=now, seconds=9)),
        "refuse": (2, lambda: room.answer_deal("cup", name, False, now=now, offer=offer["number"])),
        "accept": (3, everyone_accepts),
        "cancel": (0.2, lambda: room.cancel("cup", now=now)),
    }
    (chosen,) = rng.choices(list(calls), [weight for weight, _ in calls.values()])
    try:
        calls[chosen][1]()
    except pf.IllegalActionError:
        assert room.standings("cup") == standings


def check(room, ledger):
    """The ledger and the stacks are what the entrants' own counts make them."""
    now = room.standings("cup")
    entries, add_ons = (sum(one[key] for one in now["entrants"]) for key in ("entries", "add_ons"))
    paid = {one["name"]: one["prize"] for one in now["finishes"]}
    refunded = now["status"] == "cancelled" and not any(paid.values())
    net = Counter()
    for one in [] if refunded else now["entrants"]:
        cost = one["entries"] * (now["buy_in"] + now["fee"]) + one["add_ons"] * now["add_on"]
        net["bots" if one["bot"] else one["name"]] += paid.get(one["name"], 0) - cost
        net["fees"] += one["entries"] * now["fee"]
    held = {name: ledger.account(name).balance - 1000 for name in PLAYERS} | ledger.house_accounts()
    assert held == {name: net[name] for name in held}
    pool = ledger.account(POOL)
    assert (pool.balance, pool.available) == (-sum(net.values()), 0)
    assert sum(now["prizes"]) == entries * now["buy_in"] + add_ons * now["add_on"]
    assert not (now["over"] and pool.balance) and not (now["entries_open"] and paid)
    if now["status"] == "running":
        chips = sum(sum(stacks.values()) for stacks in now["tables"].values())
        assert chips == entries * now["chips"] + add_ons * now["add_on_chips"]
        assert now["left"] + len(now["out"]) + len(paid) == now["players"]
    assert (room.tables(), room.failures()) == (sorted(now["tables"]), {})
    return now


def seated_by_the_feed(room, table):
    seated = set()
    for event in whole_feed(room, table):
        if event["type"] in ("sat", "moved", "out"):
            assert (event["name"] in seated) != (event["type"] == "sat")
            seated ^= {event["name"]}
    return seated


def play_at_random(ledger, seed):
    rng, now = random.Random(seed), 0
    for name in PLAYERS:
        if name not in ledger:
            ledger.buy_in(name, 1000)
    room = Room(ledger, now=0)
    room.schedule("cup", now=0, **random_terms(rng))
    for name in rng.sample(PLAYERS, rng.randint(2, 7)):
        room.register("cup", name, now=0)
    for _ in range(120):
        random_call(room, rng, now)
        room.tick(now := now + rng.choice([0, 1, 3]))
        for table in room.tables() * 2:
            if to_act(room, table) in PLAYERS:
                with suppress(pf.IllegalActionError):  # it is paused, or they were kicked
                    act(room, table, rng, now)
        standings = check(room, ledger)
        if rng.random() < 0.1:
            room = Room(ledger, now=now)
            if (offer := standings["offer"]) and offer["deadline"]:  # it has its whole time again
                offer["deadline"] = now + offer["seconds"]
            assert room.standings("cup") == standings
        if standings["over"]:
            break
    else:
        for table, stacks in standings["tables"].items():
            assert seated_by_the_feed(room, table) == stacks.keys()
        room.resume("cup", now=now)
    for _ in range(3000):  # with nobody at the keyboard, the clocks end it
        if room.next_tick is None:
            break
        room.tick(room.next_tick)
    ended = check(room, ledger)
    assert ended["over"] and room.tournaments() == []
    if TypeAdapter:
        sample = [standings, ended]
        checker(list[messages.Standings]).validate_python(sample, strict=True, extra="forbid")
    return ended


@pytest.mark.parametrize("seed", range(1, 100 if THOROUGH else 5))
def test_any_calls_conserve_the_chips_and_end_with_the_pool_paid(tmp_path, seed):
    with unsynced(Ledger(tmp_path / "ledger")) as ledger:
        play_at_random(ledger, seed)
        ledger.audit()


def test_the_same_holds_on_each_database(ledger):
    play_at_random(ledger, 0)


def long_names(count):
    return [f"{number:05}".ljust(200, "Ж") for number in range(count)]


ALL_IN_AT_THE_DEAL = pineapple.Rules(discard=None, ante=10**6)


@pytest.mark.parametrize("count", [10_000 if THOROUGH else 1000])
def test_a_field_of_long_names_finishes_and_pays_exactly(tmp_path, count):
    """As JSON, even 1,000 of them are more than the million characters of a saved table."""
    names, shares = long_names(count), range(count // 7, 0, -1)
    with unsynced(Ledger(tmp_path / "ledger")) as ledger:
        room = Room(ledger, now=0)
        terms = {"chips": 1, "buy_in": 11, "fee": 2, "prizes": shares, "levels": [1], "pause": 0}
        with room.batch():
            room.schedule("cup", ALL_IN_AT_THE_DEAL, now=0, starts=0, seed=1, **terms)
            for name in names:
                ledger.buy_in(name, 13)
                room.register("cup", name, now=0)
        room.tick(0)
        room = Room(ledger, now=0)
        while room.next_tick is not None:
            room.tick(0)
        finishes = room.standings("cup")["finishes"]
        assert sorted(one["name"] for one in finishes) == names
        assert all(ledger.account(one["name"]).balance == one["prize"] for one in finishes)
        assert (sum(one["prize"] for one in finishes), ledger.house) == (11 * count, 2 * count)
        ledger.audit()


def test_what_a_hand_writes_does_not_grow_with_the_field(tmp_path, monkeypatch):
    def written(count):
        with unsynced(Ledger(tmp_path / f"ledger {count}")) as ledger:
            room, sizes, real = Room(ledger, now=0), [], ledger.dealer.write_rows
            game = Tournament(
                pineapple.Rules(), long_names(count), chips=99, prizes=[1] * 9, seed=1
            )
            room.start("cup", game, now=0)
            room.tick(0)

            def write_rows(rows):
                sizes.extend(len(text or "") for _, text, _ in rows)
                real(rows)

            monkeypatch.setattr(ledger.dealer, "write_rows", write_rows)
            while name := to_act(room, "cup#1"):
                play(room, "cup#1", name, "fold", now=0)
            return sum(sizes)

    assert written(180) == pytest.approx(written(18), rel=0.01)
