"""Time-outs, the time bank, shared decisions, and bets chosen in advance."""

import random

import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple
from poker_fast.room import Room
from tests.room.play import act, kinds, play, player, seat, stack_decks, to_act

THREE = ["Ann", "Bo", "Cy"]


def three_handed(room, rules=None, **options):
    """Deals, and returns the small blind, the big blind and the button."""
    seat(room, rules or pineapple.Rules(), THREE, clock=10, **options)
    room.tick(0)
    return room.view("t")["names"]


def to_the_discards(room, now=0, **options):
    small, big, button = three_handed(room, **options)
    for name, action in (button, "call"), (small, "call"), (big, "check"):
        play(room, "t", name, action, now=now)
    return small, big, button


def discard(room, name, now):
    action = room.view("t", name)["view"]["legal_actions"][0]["action"]
    play(room, "t", name, action, now=now)
    return action


def actions(room, name):
    events = [e for e in room.feed("t", name) if e["type"] == "play" and e["name"] == name]
    return [e["action"] for e in events if e["action"]]


def test_the_time_bank_runs_after_the_clock_and_is_used_up(room, ledger):
    small, big, button = three_handed(room, time_bank=20)
    assert (room.view("t")["deadline"], room.next_tick) == (10, 30)
    room.tick(25)
    play(room, "t", button, "call", now=25)
    play(room, "t", small, "raise 6", now=26)
    play(room, "t", big, "fold", now=27)
    turn = room.feed("t")[-1]
    assert (turn["name"], turn["deadline"], turn["time_bank"], room.next_tick) == (
        button,
        37,
        5,
        42,
    )
    room = Room(ledger, now=30)
    assert [player(room, "t", name)["time_bank"] for name in (small, button)] == [20, 5]
    room.tick(45)
    assert player(room, "t", button)["time_bank"] == 0 and "timeout" in kinds(room, "t")
    room.sit_in("t", button, now=45, post=True)
    room.tick(48)
    assert player(room, "t", button)["time_bank"] == pytest.approx(20 / 50)


def test_a_player_who_has_timed_out_costs_no_more_clocks(room):
    small, big, button = three_handed(room)
    play(room, "t", button, "call", now=0)
    play(room, "t", small, "fold", now=0)
    room.tick(10)
    assert player(room, "t", big)["away"]
    discard(room, button, 10)
    for _ in range(3):
        assert (to_act(room, "t"), room.next_tick) == (big, 10)
        room.tick(10)
        play(room, "t", button, "check", now=10)
    assert kinds(room, "t").count("timeout") == 1 and to_act(room, "t") is None


@pytest.mark.parametrize("comes_back", ["acting", "sitting in"])
def test_a_player_comes_back(room, comes_back):
    small, big, button = three_handed(room)
    play(room, "t", button, "call", now=0)
    play(room, "t", small, "call", now=0)
    room.tick(10)
    discard(room, small, 11)
    discard(room, button, 11)
    play(room, "t", small, "check", now=12)
    if comes_back == "acting":
        play(room, "t", big, "check", now=12)
    else:
        room.sit_in("t", big, now=15)
    assert room.next_tick == 22
    assert not (player(room, "t", big)["away"] or player(room, "t", big)["sitting_out"])


def test_nothing_that_a_player_does_restarts_their_clock(room):
    *_, button = three_handed(room)
    for call in room.sit_out, room.sit_in, room.leave, room.sit_in:
        call("t", button, now=9)
    room.add_chips("t", button, 1, now=9)
    assert room.next_tick == room.view("t", button)["deadline"] == 10


def test_a_player_who_has_left_is_away_and_acting_does_not_keep_them(room):
    small, big, button = three_handed(room)
    room.leave("t", small, now=1)
    room.leave("t", button, now=1)
    play(room, "t", button, "raise 6", now=1)
    room.tick(1)
    assert actions(room, small) == ["fold"] and "timeout" not in kinds(room, "t")
    play(room, "t", big, "raise 12", now=2)
    assert room.next_tick == 12
    play(room, "t", button, "fold", now=3)
    assert [one["name"] for one in room.view("t")["players"]] == [big]


def test_a_restart_announces_the_new_deadline_under_the_same_turn(room, ledger):
    *_, button = three_handed(room)
    before = room.feed("t", button)[-1]
    room = Room(ledger, now=500)
    after = room.feed("t", button)[-1]
    assert after == before | {"number": before["number"] + 1, "time": 500, "deadline": 510}
    assert room.view("t")["deadline"] == room.next_tick == 510


def test_one_time_out_does_not_forfeit_fantasyland(room, monkeypatch):
    stack_decks(
        monkeypatch, "AcKcJc7c5c TsThTd6h6s 9c9d2h 8s8h2s 9h3s3h 5d6d3d 4sQs4h 7d2c4c Qh2d5h 3c4d5s"
    )
    seat(room, ofc.Rules(), clock=10, pause=0)
    room.tick(0)
    ann = "/ / AcKcJc7c5c", "/ 9c9d /", "/ 9h3s /", "Qs / 4s /", None
    bo = "/ / TsThTd6h6s", "/ 8s8h /", "/ 5d6d /", "2c / 7d /", "3c4d / /"
    for first, second in zip(ann, bo, strict=True):
        play(room, "t", "Ann", first, now=0) if first else room.tick(10)
        play(room, "t", "Bo", second, now=0)
    assert player(room, "t", "Ann")["fantasyland"] == 14 and player(room, "t", "Ann")["sitting_out"]
    assert room.feed("t")[-1]["status"]["Ann"]["fantasyland"] == 14
    room.tick(10)
    while to_act(room, "t") == "Bo":
        act(room, "t", random.Random(1), 10)
    room.tick(10)
    assert not room.view("t")["view"]["result"]["boards"][0]["fouled"]


def test_discards_share_a_clock_and_come_in_any_order(room, ledger):
    small, big, button = to_the_discards(room, now=2)
    assert room.view("t")["deciding"] == [{"name": n, "deadline": 12} for n in (small, big, button)]
    asked = room.feed("t", button)[-1]
    assert [offer["card"] for offer in asked["legal_actions"]] == asked["cards"]
    thrown = asked["legal_actions"][2]["action"]
    room.act("t", button, thrown, now=3, turn=asked["turn"])
    with pytest.raises(pf.IllegalActionError, match="decided already"):
        room.act("t", button, asked["legal_actions"][0]["action"], now=3, turn=asked["turn"])
    assert room.feed("t", small)[-1].keys() == {"number", "time", "type", "name"}
    assert (room.view("t", button)["decided"], room.view("t", small)["decided"]) == (thrown, None)
    assert room.view("t", button)["view"]["legal_actions"] == []
    discard(room, small, 4)
    assert room.next_tick == 12
    room = Room(ledger, now=5)
    room.tick(15)
    assert actions(room, button) == ["call", thrown] and to_act(room, "t") == small
    assert [e["name"] for e in room.feed("t") if e["type"] == "timeout"] == [big]


def test_an_early_discard_is_checked_at_once(room):
    small, _, button = to_the_discards(room)
    card = room.view("t", small)["view"]["cards"][0]
    with pytest.raises(pf.IllegalActionError, match=f"'{button}'"):
        play(room, "t", button, f"discard {card}", now=0)
    assert room.view("t", button)["decided"] is None


def test_the_least_number_of_runs_holds_in_any_order(room):
    small, big, button = three_handed(room, pineapple.Rules(discard=None, max_runs=3))
    for name in button, small, big:
        play(room, "t", name, "all-in", now=0)
    for name, runs in (button, 3), (big, 2), (small, 3):
        play(room, "t", name, f"run {runs}", now=0)
    assert len(room.view("t")["view"]["boards"]) == 2


def test_the_pause_leaves_time_to_show_an_all_in(room):
    names = three_handed(room, pineapple.Rules(discard=None), pause=3, runout_seconds=2)
    for name, action in zip(names[-1:] + names[:2], ["all-in", "fold", "call"], strict=True):
        play(room, "t", name, action, now=1)
    assert room.view("t")["next_deal"] == 1 + 3 + 3 * 2


def test_the_seats_of_stud_decide_in_any_order_on_one_clock(room):
    seat(room, caribbean.Rules(), THREE, clock=10)
    for name in THREE:
        room.ante("t", name, 5, now=0)
    assert player(room, "t", "Bo")["stakes"] == {"ante": 5, "progressive": 0, "five_plus_one": 0}
    room.tick(0)
    play(room, "t", "Cy", "bet", now=1)
    room.tick(10)
    assert room.view("t")["view"]["decisions"] == ["fold", "fold", "bet"]


def choose(room, name, choice, now=0):
    turn = room.view("t", name)["in_advance"]["turn"]
    room.act_in_advance("t", name, choice, now=now, turn=turn)


@pytest.mark.parametrize(
    ("choice", "opening", "played"),
    [
        ("check/fold", "call", ["check"]),
        ("check/fold", "raise 6", ["fold"]),
        ("check", "call", ["check"]),
        ("check", "raise 6", []),
        ("call any", "call", ["check"]),
        ("call any", "all-in", ["call"]),
        (None, "call", []),
    ],
)
def test_the_big_blind_chooses_in_advance(room, ledger, choice, opening, played):
    small, big, button = three_handed(room)
    public = room.view("t"), room.feed("t")
    choose(room, big, "call any")
    choose(room, big, choice)
    assert (room.view("t"), room.feed("t")) == public
    room = Room(ledger, now=0)
    assert room.view("t", big)["in_advance"]["chosen"] == choice
    play(room, "t", button, opening, now=0)
    play(room, "t", small, "fold", now=0)
    assert actions(room, big) == played


def test_a_call_chosen_in_advance_never_calls_more(room):
    small, big, button = three_handed(room)
    play(room, "t", button, "raise 6", now=0)
    offered = room.view("t", big)["in_advance"]
    assert [one["action"] for one in offered["choices"]] == ["check/fold", "call 4", "call any"]
    choose(room, big, "call 4")
    play(room, "t", small, "all-in", now=0)
    assert to_act(room, "t") == big
    with pytest.raises(pf.IllegalActionError, match=r"may choose .*'call 98'.* not 'call 4'"):
        room.act_in_advance("t", big, "call 4", now=0, turn=offered["turn"])
    room.act_in_advance("t", big, "check/fold", now=0, turn=offered["turn"])  # it crossed the turn
    assert actions(room, big) == ["fold"]


def test_a_choice_lapses_with_its_round(room):
    small, big, button = three_handed(room, pineapple.Rules(discard=None))
    play(room, "t", button, "call", now=0)
    late = room.view("t", button)["in_advance"]["turn"]
    choose(room, button, "call any")
    for name, action in (small, "call"), (big, "check"), (small, "all-in"):
        play(room, "t", name, action, now=0)
    assert room.view("t", button)["in_advance"]["chosen"] is None
    with pytest.raises(pf.IllegalActionError, match="no bet to choose"):
        room.act_in_advance("t", button, "call any", now=0, turn=late)
    play(room, "t", big, "fold", now=0)
    assert to_act(room, "t") == button


@pytest.mark.parametrize("goes", ["kick", "leave"])
def test_a_choice_does_not_outlive_its_player(room, goes):
    small, _, button = three_handed(room)
    choose(room, small, "call any")
    getattr(room, goes)("t", small, now=0)
    play(room, "t", button, "all-in", now=0)
    room.tick(0)
    assert actions(room, small) == ["fold"]


def test_a_label_from_before_the_turn_answers_no_bet(room):
    small, _, button = three_handed(room)
    early = room.view("t", small)["turn"]
    play(room, "t", button, "all-in", now=0)
    with pytest.raises(pf.IllegalActionError, match="not the turn"):
        room.act("t", small, "call", now=0, turn=early)


def test_leaving_and_sitting_again_refills_no_time_bank(room, ledger):
    small, _, button = three_handed(room, time_bank=20)
    for name in button, small:
        play(room, "t", name, "fold", now=25)
    room.leave("t", button, now=25)
    room = Room(ledger, now=26)
    room.sit("t", button, 100, now=26)
    assert player(room, "t", button)["time_bank"] == 5
