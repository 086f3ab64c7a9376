"""Tournaments in a room. Every player has 1,000 chips."""

import random
import shutil
from pathlib import Path

import pytest

import poker_fast as pf
from poker_fast import ofc, pineapple
from poker_fast.ledger import BalanceError, Ledger
from poker_fast.room import Room, Tournament
from poker_fast.room.tournaments.director import Director
from tests.room.play import NAMES, act, kinds, play, player, stack_decks, to_act, whole_feed

HOLDEM = pineapple.Rules(discard=None)
STORED = Path(__file__).parents[1] / "stored"
TABLE = "Friday#1"


def schedule(room, names=NAMES[:3], rules=HOLDEM, **terms):
    usual = {
        "chips": 100,
        "buy_in": 10,
        "fee": 1,
        "prizes": [50, 30, 20],
        "clock": None,
        "pause": 0,
    }
    room.schedule("Friday", rules, now=0, **{"starts": 600, **usual, **terms})
    for name in names:
        room.register("Friday", name, now=0)


def run_to(room, now):
    while room.next_tick is not None and room.next_tick <= now:
        room.tick(max(room.next_tick, 0))
    room.tick(now)


def balances(ledger, names=NAMES[:3]):
    return [ledger.account(name).balance for name in names]


def fold_round(room, now, table=TABLE):
    while name := to_act(room, table):
        play(room, table, name, "fold", now=now)


def knock_out(room, now, table=TABLE):
    """Of three with ``aces_for_the_button``, the button takes the small blind's chips."""
    small, big, button = room.view(table)["names"]
    for name, action in (button, "all-in"), (small, "call"), (big, "fold"):
        play(room, table, name, action, now=now)
    return button, big, small


@pytest.fixture
def aces_for_the_button(monkeypatch):
    stack_decks(monkeypatch, "2c7d 2d7h AsAh 4c AdAcKd 4d Qs 4h 9h")


def test_registration_takes_the_buy_in_and_the_fee_and_gives_them_back(room, ledger):
    schedule(room)
    assert (balances(ledger), ledger.house_accounts()["fees"]) == ([989] * 3, 3)
    room = Room(ledger, now=1)
    room.unregister("Friday", "Bo", now=1)
    assert (balances(ledger), ledger.house) == ([989, 1000, 989], 2)
    standings = Room(ledger, now=1).standings("Friday")
    assert [one["name"] for one in standings["entrants"]] == ["Ann", "Cy"]
    assert (standings["status"], standings["pool"], standings["over"]) == ("registering", 20, False)
    assert standings["prizes"] == [13, 7]  # two players share 50 to 30


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Ann", "already"),
        ("Ann ", "looks the same"),
        ("Poor", "Poor"),
        ("Bot Ada", "for the house"),
        ("room/main/tournament/Friday", "prize pool"),
    ],
)
def test_a_refused_entry_changes_nothing(room, ledger, name, words):
    schedule(room)
    room.add_bot("Friday", now=0)
    ledger.buy_in("Poor", 10)  # the buy-in, but not the fee
    before = room.standings("Friday"), ledger.accounts(), ledger.house
    with room.batch(), pytest.raises(pf.PokerError, match=words):
        room.register("Friday", name, now=1)
    assert (room.standings("Friday"), ledger.accounts(), ledger.house) == before


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"now": 601}, "has passed"),
        ({"add_on_chips": 5}, "late_seconds"),
        ({"add_on": 5, "late_seconds": 1}, "add_on_chips"),
        ({"break_every": 0}, "break_every"),
        ({"chips": 10**17, "min_players": 11}, "at most"),
        ({"fee": -1}, "fee"),
    ],
)
def test_terms_that_cannot_be_played_are_refused(room, terms, words):
    with pytest.raises(pf.PokerError, match=words):
        room.schedule("Friday", HOLDEM, **{"now": 0, "starts": 600, "chips": 9, **terms})
    assert room.tournaments() == []


def test_it_starts_on_time_and_then_takes_nobody(room, ledger):
    schedule(room)
    room = Room(ledger, now=599)
    assert (room.next_tick, room.tables(), room.tournament_news()) == (600, [], ["Friday"])
    assert room.tournament_news() == []
    room.tick(600)
    assert (room.entrant("Friday", "Bo")["table"], room.entrant("Friday", "Di")) == (TABLE, None)
    assert room.tournament_news() == room.tournaments("Bo") == ["Friday"]
    assert room.tournaments("Di") == room.tournaments(finished=True) == []
    for call, name in (room.register, "Di"), (room.unregister, "Ann"):
        with pytest.raises(pf.IllegalActionError):
            call("Friday", name, now=600)


def test_too_few_at_the_start_are_refunded(room, ledger):
    schedule(room, min_players=4)
    with pytest.raises(pf.IllegalActionError, match="needs 4"):
        room.start_early("Friday", now=1)
    room.tick(600)
    assert (balances(ledger), ledger.house, room.next_tick) == ([1000] * 3, 0, None)
    assert room.standings("Friday")["status"] == "cancelled"
    assert (room.tournaments(), room.tournaments("Ann", finished=True)) == ([], ["Friday"])


def test_late_entries_count_from_an_early_start(room):
    schedule(room, late_seconds=60, chairs=3)
    room.start_early("Friday", now=100)
    room.tick(100)
    room.register("Friday", "Di", now=159)
    assert room.standings("Friday")["tables"]["Friday#2"] == {"Di": 100}
    fold_round(room, 159)
    assert [len(stacks) for stacks in room.standings("Friday")["tables"].values()] == [2, 2]
    with pytest.raises(pf.IllegalActionError, match="closed"):
        room.register("Friday", "Ed", now=160)


@pytest.mark.usefixtures("aces_for_the_button")
def test_a_re_entry_pays_again_and_no_prize_is_paid_until_entries_close(room, ledger):
    schedule(room, late_seconds=1800, re_entries=1, add_on=5, add_on_chips=70, pause=5000)
    run_to(room, 600)
    winner, _, loser = knock_out(room, 600)
    room = Room(ledger, now=700)
    standings = room.standings("Friday")
    assert (standings["out"], standings["finishes"], balances(ledger)) == ([loser], [], [989] * 3)
    room.add_on("Friday", winner, now=700)
    assert (player(room, TABLE, winner)["chips"], balances(ledger, [winner])) == (272, [984])
    run_to(room, 2399)
    assert balances(ledger, [loser]) == [989]
    with pytest.raises(InterruptedError), ledger.transaction():
        room.register("Friday", loser, now=2399)
        assert (room.entrant("Friday", loser)["chips"], balances(ledger, [loser])) == (100, [978])
        assert (room.standings("Friday")["prizes"], ledger.house) == ([23, 13, 9], 4)
        raise InterruptedError
    run_to(room, 2400)
    assert room.standings("Friday")["finishes"] == [{"name": loser, "place": 3, "prize": 7}]
    assert balances(ledger, [loser]) == [996]


@pytest.mark.usefixtures("aces_for_the_button")
def test_cancelling_before_a_prize_refunds_every_entry_add_on_and_fee(room, ledger):
    schedule(room, late_seconds=1800, re_entries=1, add_on=5, add_on_chips=70)
    room.add_bot("Friday", now=0)
    room.kick("Friday", "Bot Ada", now=0)
    run_to(room, 600)
    winner, _, loser = knock_out(room, 600)
    room.register("Friday", loser, now=600)
    room.add_on("Friday", winner, now=600)
    room.add_bot("Friday", now=600)
    room.tick(600)
    hand = room.view(TABLE)["hand"]
    (room := Room(ledger, now=601)).cancel("Friday", now=601)
    assert (balances(ledger), set(ledger.house_accounts().values())) == ([1000] * 3, {0})
    assert ledger.entry(hand).voided and (room.tables(), room.next_tick) == ([], None)
    assert room.view(TABLE)["closed"] and kinds(room, TABLE)[-1] == "closed"
    with pytest.raises(pf.IllegalActionError, match="is over"):
        room.cancel("Friday", now=602)


def heads_up(room, **terms):
    """Returns those with 202 and 98 chips, who play for 150 and 90, and the third, who won 60."""
    schedule(room, buy_in=100, **terms)
    run_to(room, 600)
    return knock_out(room, 600)


BY_ICM = [130, 110]  # 90 each, and 60 more with chances of 202 and 98 in 300


@pytest.mark.usefixtures("aces_for_the_button")
def test_cancelling_after_a_prize_shares_the_rest_by_icm_and_keeps_the_fees(room, ledger):
    names = heads_up(room)
    room.tick(600)
    room.cancel("Friday", now=601)
    assert (balances(ledger, names), ledger.house) == ([899 + won for won in [*BY_ICM, 60]], 3)


@pytest.mark.usefixtures("aces_for_the_button")
@pytest.mark.parametrize("agreed", [None, [120, 120]])
def test_a_deal_needs_everyones_consent(room, ledger, agreed):
    *names, third = heads_up(room)
    amounts = agreed and dict(zip(names, agreed, strict=True))
    first = room.offer_deal("Friday", now=600, amounts=amounts)
    room.answer_deal("Friday", names[0], True, now=600, offer=first)
    room.answer_deal("Friday", names[1], False, now=600, offer=first)
    second = room.offer_deal("Friday", now=600, amounts=amounts)
    for name, offer in (names[0], first), (third, second):
        with pytest.raises(pf.IllegalActionError):
            room.answer_deal("Friday", name, True, now=600, offer=offer)
    for _ in range(2):
        room.answer_deal("Friday", names[1], True, now=600, offer=second)
    (room := Room(ledger, now=650)).tick(650)
    assert to_act(room, TABLE) is None and room.view(TABLE)["offer"] == second
    room.answer_deal("Friday", names[0], True, now=650, offer=second)
    assert balances(ledger, names) == [899 + won for won in agreed or BY_ICM]
    assert room.standings("Friday")["status"] == "finished"


def test_an_offer_waits_for_the_hand_and_lapses_unanswered(room):
    schedule(room)
    run_to(room, 600)
    offer = room.offer_deal("Friday", now=610, seconds=60)
    with pytest.raises(pf.IllegalActionError, match="hands in play"):
        room.answer_deal("Friday", "Ann", True, now=610, offer=offer)
    fold_round(room, 620)
    assert (sum(room.standings("Friday")["offer"]["amounts"].values()), room.next_tick) == (30, 680)
    run_to(room, 680)
    assert room.standings("Friday")["offer"] is None and to_act(room, TABLE)


def test_a_bot_takes_a_deal_only_for_its_worth(room, ledger):
    schedule(room, ["Ann"], prizes=[1])
    bot = room.add_bot("Friday", now=0)
    room.tick(600)
    room.offer_deal("Friday", now=600, amounts={"Ann": 11, bot: 9})
    assert room.standings("Friday")["offer"] is None
    room.answer_deal("Friday", "Ann", True, now=600, offer=room.offer_deal("Friday", now=600))
    assert (balances(ledger, ["Ann"]), ledger.house_accounts()["bots"]) == ([999], -1)


@pytest.mark.parametrize("rules", [pineapple.Rules(), ofc.Rules()], ids=["pineapple", "ofc"])
def test_bots_alone_play_it_out_for_the_house(room, ledger, rules):
    schedule(room, [], rules, chips=6, chairs=2, level_hands=1)
    bots = [room.add_bot("Friday", now=0, player="easy") for _ in range(3)]
    assert ledger.house_accounts()["bots"] == -33
    run_to(room, 600)
    assert sorted(one["name"] for one in room.standings("Friday")["finishes"]) == bots
    house = ledger.house_accounts()
    assert (house["bots"], house["fees"], bots[0] in ledger) == (-3, 3, False)


def test_a_view_and_the_feed_name_the_level_of_the_hand_being_played(room):
    schedule(room, levels=[1, 5], level_hands=1)
    run_to(room, 600)
    blinds = {"small_blind": 1, "big_blind": 2, "ante": 0, "big_blind_ante": 0}
    following = {"level": 1, "blinds": blinds | {"small_blind": 5, "big_blind": 10}}
    dealt = next(event for event in room.feed(TABLE) if event["type"] == "hand")
    for shown in room.view(TABLE), dealt:
        assert (shown["level"], shown["blinds"]) == (0, blinds)
        assert shown["next_level"] == following | {"hands": 0, "time": None}
    fold_round(room, 600)
    for shown in room.view(TABLE), room.feed(TABLE)[-1]:
        assert (shown["level"], shown["blinds"], shown["next_level"]) == (*following.values(), None)


def test_breaks_pauses_and_restarts_do_not_count_toward_a_level(room, ledger):
    def next_level():
        told = [event for event in whole_feed(room, TABLE) if "next_level" in event]
        assert told[-1]["next_level"] == room.view(TABLE)["next_level"]
        return told[-1]["level"], told[-1]["next_level"]["time"]

    schedule(room, level_seconds=150, break_every=100, break_seconds=30)
    run_to(room, 600)
    assert next_level() == (0, 780)
    run_to(room, 710)
    fold_round(room, 710)  # a hand in play is finished in the break
    assert (room.view(TABLE)["break_until"], room.next_tick) == (730, 730)
    room = Room(ledger, now=1710)
    assert (next_level(), room.standings("Friday")["on_break"]) == ((0, 1780), True)
    run_to(room, 1729)
    assert to_act(room, TABLE) is None
    run_to(room, 1730)
    room.pause("Friday", now=1740)
    assert (room.next_tick, next_level()) == (None, (0, None))
    with pytest.raises(pf.IllegalActionError, match="paused"):
        fold_round(room, 1741)
    with pytest.raises(pf.IllegalActionError, match="whole tournament"):
        room.resume(TABLE, now=1741)
    (room := Room(ledger, now=2000)).resume("Friday", now=2740)
    assert next_level() == (0, 2780)
    run_to(room, 2780)
    fold_round(room, 2780)
    room.tick(2780)
    assert room.hand(TABLE).rules.big_blind == 4


def test_no_alarm_spins_at_awkward_times(room):
    start = 1.8e9 + 0.1234567
    schedule(room, starts=start, level_seconds=0.1 * 3, levels=range(1, 30), break_every=1.0001)
    room.tick(start)
    for _ in range(29 + 2 * 8):  # a deal, the levels, and the two ends of each break
        room.tick(room.next_tick)
    assert room.standings("Friday")["level"] == 28


def test_tables_wait_for_each_other_on_the_bubble_through_a_restart(room, ledger):
    schedule(room, NAMES[:4], chairs=2)
    run_to(room, 600)
    fold_round(room, 600)
    (room := Room(ledger, now=601)).tick(601)
    assert room.view(TABLE)["hand_for_hand"] and to_act(room, TABLE) is None
    room.void("Friday#2", now=601)
    room.tick(601)
    assert to_act(room, TABLE) is None
    fold_round(room, 601, "Friday#2")
    room.tick(601)
    assert to_act(room, TABLE) and to_act(room, "Friday#2")


def test_a_kicked_player_is_refunded_before_the_start_and_blinded_off_after_it(room, ledger):
    schedule(room, late_seconds=60, re_entries=1, chips=4, clock=30)
    room.kick("Friday", "Cy", now=0)
    run_to(room, 600)
    room.kick(TABLE, "Bo", now=600)
    room = Room(ledger, now=600)
    with pytest.raises(pf.IllegalActionError, match="removed"):
        room.sit_in(TABLE, "Bo", now=600)
    while room.entrant("Friday", "Bo")["table"]:
        if to_act(room, TABLE) == "Ann":
            play(room, TABLE, "Ann", "all-in", now=600)
        room.tick(600)
    for name in "Bo", "Cy":
        with pytest.raises(pf.IllegalActionError, match="removed"):
            room.register("Friday", name, now=600)
    assert balances(ledger) == [989, 989, 1000]


def test_a_tournament_that_fails_is_set_aside_with_its_money_safe(room, ledger, monkeypatch):
    schedule(room)
    with monkeypatch.context() as patched:
        patched.setattr(Tournament, "close_entries", lambda _: 1 / 0)
        room.tick(600)
    assert (list(room.failures()), room.tables(), room.next_tick) == (["Friday"], [], None)
    room.resume("Friday", now=610)
    room.tick(610)
    assert room.standings("Friday")["left"] == 3


def test_opening_a_room_reads_no_finished_tournament(room, ledger, monkeypatch):
    schedule(room)
    room.cancel("Friday", now=0)
    before = room.standings("Friday")
    with monkeypatch.context() as patched:
        patched.setattr(Director, "__init__", None)
        room = Room(ledger, now=1)
    assert room.standings("Friday") == before
    with pytest.raises(pf.IllegalActionError, match="there has been a"):
        room.schedule("Friday", HOLDEM, now=1, starts=1, chips=1)


def play_to_the_end(room, now):
    rng = random.Random(1)
    while tables := room.tables():
        room.tick(now := now + 1)
        act(room, rng.choice(tables), rng, now)


def test_the_tournaments_of_the_last_release_go_on(tmp_path):
    with Ledger(shutil.copy(STORED / "2" / "tournaments.sqlite3", tmp_path)) as ledger:
        Room(ledger, now=0)
        room = Room(ledger, now=0)
        monday, friday = room.standings("Monday"), room.standings("Friday")
        finishes = [tuple(one.values()) for one in monday["finishes"]]
        assert (monday["over"], finishes) == (True, [("Ann", 1, 20), ("Cy", 2, 5), ("Bo", 2, 5)])
        assert room.view("Monday#1")["closed"] and room.view(TABLE)["closed"]
        assert (friday["level"], friday["prizes"]) == (2, [175, 150, 125, 100, 75, 50, 25])
        assert friday["tables"]["Friday#2"] == {"Di": 59, "Gus": 61, "Ed": 180}
        view = room.view("Friday#2")
        assert (view["level"], view["next_level"]["time"]) == (2, 50)
        assert player(room, "Friday#2", "Ed")["away"]
        play_to_the_end(room, 0)
        assert sum(balances(ledger, [*NAMES, "Flo", "Gus"])) == 7000
        ledger.audit()


def test_the_stored_tournaments_of_this_release_go_on(tmp_path):
    """Monday ended in a deal, Friday is on the bubble with an offer, and Sunday is to come."""
    with Ledger(shutil.copy(STORED / "3" / "tournaments.sqlite3", tmp_path)) as ledger:
        room = Room(ledger, now=5)
        assert [one["prize"] for one in room.standings("Monday")["finishes"]] == [10] * 4
        friday = room.standings("Friday")
        assert (friday["hand_for_hand"], friday["offer"]["number"]) == (True, 1)
        assert (friday["seconds_played"], bool(to_act(room, "Friday#2"))) == (5, True)
        assert room.entrant("Sunday", "Bot Ada")["bot"]
        with pytest.raises(pf.IllegalActionError, match="removed"):
            room.register("Sunday", "Di", now=5)
        room.cancel("Sunday", now=5)
        play_to_the_end(room, 5)
        assert (sum(balances(ledger, NAMES[:4])), ledger.house) == (3992, 8)
        ledger.audit()


@pytest.mark.parametrize("rules", [pineapple.Rules(), ofc.Rules()], ids=["pineapple", "ofc"])
def test_a_room_runs_one_through_restarts_and_pays_the_prizes(room, ledger, rules):
    tournament = Tournament(
        rules, NAMES, chips=30, buy_in=100, prizes=[7, 3], chairs=3, level_seconds=30
    )
    room.start("Friday", tournament, now=0, pause=1)
    assert room.tables() == ["Friday#1", "Friday#2"]
    assert ledger.account("room/main/tournament/Friday").available == 0
    rng, now = random.Random(2), 0
    while tables := room.tables():
        now += 1
        room.tick(now)
        act(room, rng.choice(tables), rng, now)
        if rng.random() < 0.1:
            before, room = room.standings("Friday"), Room(ledger, now=now)
            assert room.standings("Friday") == before
    standings = (room := Room(ledger, now=now)).standings("Friday")
    assert standings["over"] and sum(one["prize"] for one in standings["finishes"]) == 500
    for one in standings["finishes"]:
        assert ledger.account(one["name"]).available == 900 + one["prize"]
    assert ledger.house == 0 and room.next_tick is None


def test_buy_ins_are_taken_from_all_or_from_none(room, ledger):
    with pytest.raises(BalanceError, match="Zed"):
        room.start("Friday", Tournament(HOLDEM, [*NAMES, "Zed"], chips=30, buy_in=100), now=0)
    assert ledger.account("Ann").balance == 1000 and room.tables() == []


def test_a_name_serves_one_tournament(room):
    tournament = Tournament(HOLDEM, NAMES, chips=30)
    with room.batch():
        room.start("Friday", tournament, now=0)
        with pytest.raises(pf.IllegalActionError, match="there has been"):
            room.start("Friday", tournament, now=0)
    assert room.tables("Ann") == ["Friday#1"]


def test_an_absent_player_is_dealt_in_posts_and_folds_in_turn(room):
    room.start("Friday", Tournament(HOLDEM, ["Ann", "Bo"], chips=30), now=0, pause=0)
    room.sit_out("Friday#1", "Bo", now=0)
    for _ in range(2):
        room.tick(0)
        if to_act(room, "Friday#1") == "Ann":
            play(room, "Friday#1", "Ann", "call", now=0)
        room.tick(0)
    assert room.standings("Friday")["tables"] == {"Friday#1": {"Ann": 33, "Bo": 27}}
    room.sit_in("Friday#1", "Bo", now=0)
    room.tick(0)
    assert room.next_tick == 30
    with pytest.raises(pf.IllegalActionError, match="runs itself"):
        room.leave("Friday#1", "Bo", now=0)
