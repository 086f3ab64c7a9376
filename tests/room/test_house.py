"""The house's controls, its bots and its accounts, and who may sit down."""

import random
from concurrent.futures import Future

import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple
from poker_fast.ledger import BalanceError
from poker_fast.room import Room, Tournament, _bots
from tests.room.play import RULES, act, kinds, play, player, seat, to_act, whole_feed


def deal(room, game, names=("Ann", "Bo", "Cy"), **options):
    seat(room, RULES[game], names, **options)
    for name in names * (game == "caribbean"):
        room.ante("t", name, 5, now=0, progressive=True)
    room.tick(0)


def test_a_pause_stops_the_clock_and_the_players(room, ledger):
    deal(room, "pineapple", clock=10)
    name = to_act(room, "t")
    room.pause("t", now=4)
    room.tick(1000)
    assert room.next_tick is room.view("t")["deadline"] is None
    with pytest.raises(pf.IllegalActionError, match="paused"):
        play(room, "t", name, "fold", now=1000)
    with pytest.raises(ZeroDivisionError), room.batch():  # so that the room is read again
        room.add_chips("t", name, 1, now=1000)
        raise ZeroDivisionError
    room.resume("t", now=2000)
    assert room.next_tick == room.feed("t")[-1]["deadline"] == 2006
    room.pause("t", now=2001)
    room = Room(ledger, now=0)
    assert room.view("t")["paused"] and room.next_tick is None
    room.resume("t", now=50)
    assert room.next_tick == 60


def test_a_paused_table_deals_nothing(room):
    seat(room, pineapple.Rules())
    room.pause("t", now=0)
    room.tick(100)
    assert room.view("t")["hand"] is None
    room.resume("t", now=100)
    room.tick(100)
    assert room.view("t")["hand"] == 1


@pytest.mark.parametrize("game", RULES)
def test_a_kick_cannot_be_undone(room, ledger, game):
    deal(room, game)
    name, rng = to_act(room, "t"), random.Random(1)
    room.kick("t", name, now=0)
    room = Room(ledger, now=0)
    for call in (
        lambda: room.sit_in("t", name, now=0),
        lambda: room.add_chips("t", name, 1, now=0),
        lambda: act(room, "t", rng, 0),
    ):
        with pytest.raises(pf.IllegalActionError, match="removed"):
            call()
    while to_act(room, "t"):
        room.tick(0) if to_act(room, "t") == name else act(room, "t", rng, 0)
    assert room.tables(name) == [] and ledger.account(name).held == 0


@pytest.mark.parametrize("game", RULES)
def test_a_void_returns_every_stake(room, ledger, game):
    deal(room, game)
    dealt, name = room.view("t"), to_act(room, "t")
    offer = room.view("t", name)["view"]["legal_actions"][-1]
    play(room, "t", name, offer["action"], now=0) if offer["action"] else None
    room.leave("t", "Cy", now=0)
    room = Room(ledger, now=0)
    sent = room.feed("t", "Ann")
    room.void("t", now=1)
    assert kinds(room, "t")[-3:] == ["voided", "stacks", "left"]
    assert [(a.balance, a.held, a.hands) for a in ledger.accounts()[:3]] == [
        (1000, 100, 0),
        (1000, 100, 0),
        (1000, 0, 0),
    ]
    assert ledger.entry(1).voided and list(room.histories("Ann")) == []
    with pytest.raises(pf.IllegalActionError, match="no hand in play"):
        room.void("t", now=1)
    room = Room(ledger, now=1)
    assert room.feed("t", "Ann")[: len(sent)] == sent
    assert [one["chips"] for one in room.view("t")["players"]] == [100, 100]
    assert room.view("t").get("meter") == (10_000 if game == "caribbean" else None)
    assert dealt["commitment"] == room.view("t")["commitment"]


def test_after_a_void_the_same_players_post(room):
    deal(room, "pineapple")
    names = room.view("t")["names"]
    room.void("t", now=0)
    room.tick(3)
    assert (room.view("t")["hand"], room.view("t")["names"]) == (2, names)


def test_a_table_closes_after_its_hand(room, ledger):
    deal(room, "pineapple")
    room.close("t", now=0, after_hand=True)
    with pytest.raises(pf.IllegalActionError, match="closing"):
        room.sit("t", "Di", 100, now=0)
    room = Room(ledger, now=0)
    for _ in range(2):
        play(room, "t", to_act(room, "t"), "fold", now=0)
    assert room.tables() == [] and kinds(room, "t")[-1] == "closed" and room.next_tick is None
    assert sorted((a.balance, a.held) for a in ledger.accounts()[:3]) == [
        (999, 0),
        (1000, 0),
        (1001, 0),
    ]


def test_the_clock_and_the_buy_ins_change(room, ledger):
    deal(room, "pineapple", clock=None)
    room.set_terms("t", now=100, clock=5, min_buy_in=150)
    assert room.next_tick == 105
    room.set_terms("t", now=101, pause=1)
    view = Room(ledger, now=0).view("t")
    assert [view[key] for key in ("clock", "pause", "min_buy_in", "max_buy_in")] == [5, 1, 150, 500]


@pytest.mark.parametrize(
    ("rules", "given", "limits"),
    [
        (pineapple.Rules(big_blind=10), {}, (200, 2500)),
        (pineapple.Rules(big_blind=10), {"max_buy_in": 100}, (100, 100)),
        (pineapple.Rules(big_blind=10), {"min_buy_in": 3000}, (3000, 3000)),
        (ofc.Rules(), {}, (1, 10**18)),
        (caribbean.Rules(), {}, (1, 10**18)),
    ],
)
def test_the_usual_buy_ins(room, rules, given, limits):
    room.open("t", rules, now=0, **given)
    assert (room.view("t")["min_buy_in"], room.view("t")["max_buy_in"]) == limits


def test_only_a_usual_buy_in_follows_the_stakes(room):
    room.open("t", pineapple.Rules(), now=0, max_buy_in=900)
    room.set_stakes("t", now=0, rules=pineapple.Rules(big_blind=10))
    assert room.view("t")["buy_in"] == {"least": 200, "most": 900}


def test_a_player_who_comes_back_at_once_brings_their_stack(room, ledger):
    seat(room, pineapple.Rules(), max_buy_in=100)
    room.tick(0)
    winner, loser = room.view("t")["names"]
    play(room, "t", loser, "fold", now=0)
    room.leave("t", winner, now=10)
    room = Room(ledger, now=10)
    assert room.view("t", winner)["buy_in"] == {"least": 101, "most": 101}
    with pytest.raises(pf.RulesError, match="left with 101"):
        room.sit("t", winner, 100, now=3609)
    room.sit("t", winner, 101, now=20)
    room.leave("t", winner, now=20)
    room.sit("t", winner, 40, now=3620)


def test_the_waiting_list_is_served_in_order(room, ledger):
    seat(room, caribbean.Rules(), chairs=2)
    for name in "Cy", "Di", "Ed":
        room.wait("t", name, now=0)
    room.leave("t", "Ann", now=5)
    assert [one["deadline"] for one in room.feed("t")[-1]["waiting"]] == [65, None, None]
    for name in "Ann", "Di":
        with pytest.raises(pf.IllegalActionError, match="kept for"):
            room.sit("t", name, 100, now=6)
    room = Room(ledger, now=10)
    room.tick(room.next_tick)
    assert room.view("t")["waiting"] == [
        {"name": "Di", "deadline": 130},
        {"name": "Ed", "deadline": None},
    ]
    room.leave("t", "Di", now=71)
    room.sit("t", "Ed", 100, now=72)
    assert room.view("t")["waiting"] == [] and room.next_tick is None


def test_a_bot_gives_up_its_chair_to_a_player_who_waits(room):
    seat(room, pineapple.Rules(), ["Ann"], chairs=3)
    first, _ = room.add_bot("t", now=0), room.add_bot("t", now=0)
    room.wait("t", "Bo", now=0)
    room.sit("t", "Bo", 100, now=0)
    assert [one["name"] for one in room.view("t")["players"]] == ["Ann", first, "Bo"]


@pytest.mark.parametrize("game", RULES)
def test_bots_alone_deal_buy_in_again_and_see_only_their_own_view(room, ledger, game, monkeypatch):
    def watched(game, bot, view, choose=_bots.choose):
        hand = room._tables["t"].seating.last_hand
        assert view.seat == view.player and view.cards == hand.view(view.seat).cards
        return choose(game, bot, view)

    monkeypatch.setattr(_bots, "choose", watched)
    room.open("t", RULES[game], now=0, pause=0, min_buy_in=1)
    bots = [room.add_bot("t", now=0, player="easy", chips=4) for _ in range(3)]
    for step in range(300):
        room.tick(0)
        room = Room(ledger, now=0) if step == 7 else room
    seen = [event["type"] for event in whole_feed(room, "t")]
    assert seen.count("result") > 10 and "added" in seen and "timeout" not in seen
    assert room.feed("t", bots[0]) == room.feed("t") and room.failures() == {}
    assert ledger.house == 0 and not set(bots) & {account.name for account in ledger.accounts()}
    accounts = ledger.house_accounts()
    assert accounts["bots"] == -accounts["rake"] - accounts["caribbean"] != 0


@pytest.mark.parametrize("game", RULES)
def test_a_bot_waits_its_time_and_plays_for_the_house(room, ledger, game):
    ledger.buy_in("Bot Ada", 1)
    seat(room, RULES[game], ["Ann"], bot_seconds=2)
    assert room.add_bot("t", now=0) == "Bot Ben" and player(room, "t", "Bot Ben")["bot"]
    if game == "caribbean":
        assert room.next_tick == 30  # Ann has a whole clock to ante
        room.ante("t", "Ann", 1, now=0)
    room.tick(now := 0)
    while name := to_act(room, "t"):
        if name == "Ann":
            act(room, "t", random.Random(2), now)
        else:
            assert room.next_tick == now + 2
            room.tick(now := now + 2)
    result = next(event for event in room.feed("t") if event["type"] == "result")
    assert ledger.house_accounts()["bots"] == result["net"]["Bot Ben"]
    assert ledger.house == -result["net"]["Ann"]


@pytest.mark.parametrize(
    ("rules", "bot"), [(ofc.Rules(), "auto"), (pineapple.Rules(), "expert")], ids=["ofc", "expert"]
)
def test_a_slow_bot_thinks_on_the_executor_while_the_room_goes_on(ledger, rules, bot):
    class Later:
        jobs = ()

        def submit(self, work, *arguments):
            self.jobs += ((Future(), work, arguments),)
            return self.jobs[-1][0]

    room = Room(ledger, now=0, executor=(executor := Later()))
    room.open("t", rules, now=0)
    bots = {room.add_bot("t", now=0, player=bot) for _ in range(2)}
    for _ in range(4):
        room.tick(room.next_tick)
    first = to_act(room, "t")
    assert first in bots and room.next_tick == pytest.approx(0.15)
    ((future, work, arguments),) = executor.jobs
    future.set_result(work(*arguments))
    room.tick(1)
    assert to_act(room, "t") != first


def test_a_member_with_a_bots_name_neither_sees_nor_moves_it(room, ledger):
    seat(room, pineapple.Rules(), ["Ann"])
    bot = room.add_bot("t", now=0)
    room.tick(0)
    ledger.buy_in(bot, 100)
    assert room.tables(bot) == []
    for call in room.leave, room.sit_out, room.sit_in:
        with pytest.raises(pf.IllegalActionError, match="plays for the house"):
            call("t", bot, now=0)
    room.kick("t", bot, now=0)
    assert player(room, "t", bot)["away"]
    while to_act(room, "t"):
        room.tick(room.next_tick)
    room = Room(ledger, now=0)
    assert bot in room.view("t")["names"] and room.view("t", bot) == room.view("t")
    assert room.feed("t", bot) == room.feed("t") and "view" not in room.views("t", [bot])[1][bot]


def test_a_player_who_stays_after_all_does_not_stall_the_waiting_list(room):
    seat(room, pineapple.Rules(), ["Ann"], chairs=2)
    room.add_bot("t", now=0)
    room.tick(0)
    room.leave("t", "Ann", now=0)
    with pytest.raises(BalanceError):
        room.wait("t", "Nobody", now=0)
    room.wait("t", "Bo", now=0)
    room.sit_in("t", "Ann", now=0)
    room.void("t", now=0)
    assert room.view("t")["waiting"] == [{"name": "Bo", "deadline": 60}]


def test_a_bomb_pot_that_is_voided_is_dealt_again(room):
    seat(room, pineapple.Rules())
    room.set_stakes("t", now=0, bomb_pot=7)
    room.tick(0)
    room.void("t", now=0)
    assert room.view("t")["bomb_pot"] == 7


def test_a_deal_on_offer_waits_out_a_pause_and_a_restart(room, ledger):
    room.start("Friday", Tournament(pineapple.Rules(), ["Ann", "Bo"], chips=50, buy_in=5), now=0)
    with pytest.raises(pf.IllegalActionError, match="tournament named"):
        room.open("Friday", ofc.Rules(), now=0)
    room.offer_deal("Friday", now=0)
    room.pause("Friday", now=1)
    room.resume("Friday", now=1000)
    assert room.next_tick == 1120 and Room(ledger, now=5).next_tick == 125
