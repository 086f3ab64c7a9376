import json
import random
import sqlite3

import pytest

import poker_fast as pf
from poker_fast import caribbean, histories, ofc, pineapple
from poker_fast.ledger import BalanceError, ConflictError, StorageError, _rows
from poker_fast.room import Room, money
from tests.room.play import RULES, act, kinds, play, seat, stack_decks, to_act


def test_a_hand_moves_held_chips_and_leaving_frees_them(room, ledger):
    seat(room, pineapple.Rules(big_blind=10))
    assert ledger.account("Ann").available == 900
    room.tick(0)
    small = to_act(room, "t")
    room.leave("t", small, now=1)
    assert ledger.account(small).held == 100
    play(room, "t", small, "fold", now=1)
    assert (ledger.account(small).balance, ledger.account(small).held) == (995, 0)
    assert list(ledger.holds("room/main/table/t").values()) == [105]
    assert kinds(room, "t")[-3:] == ["result", "stacks", "left"] and room.next_tick is None
    room.close("t", now=2)
    assert not any(account.held for account in ledger.accounts())
    assert room.tables() == [] and kinds(Room(ledger, now=3), "t")[-1] == "closed"


def test_the_clock_plays_the_default_action_and_sits_the_player_out(room):
    seat(room, pineapple.Rules(), ["Ann", "Bo", "Cy"], clock=10, pause=5)
    room.tick(1)
    slow = to_act(room, "t")
    room.tick(10.9)
    assert (to_act(room, "t"), room.next_tick) == (slow, 11)
    number = room.view("t")["number"]
    room.tick(11)
    told = [(e["type"], e["name"], e.get("kind")) for e in room.feed("t", after=number)]
    assert told[:3] == [("timeout", slow, None), ("sat_out", slow, None), ("play", slow, "fold")]
    play(room, "t", to_act(room, "t"), "fold", now=12)
    assert room.next_tick == 17
    room.tick(17)
    assert slow not in room.view("t")["names"]


def test_a_turn_is_played_once(room):
    seat(room, ofc.Rules())
    room.tick(0)
    first = room.feed("t", "Ann")[-1]
    action = f"/ / {''.join(first['cards'])}"
    room.act("t", "Ann", action, now=0, turn=first["turn"])
    act(room, "t", random.Random(1), 0)
    again = room.feed("t", "Ann")[-1]
    with pytest.raises(pf.IllegalActionError, match="not the turn"):
        room.act("t", "Ann", f"{''.join(again['cards'][:2])} / /", now=0, turn=first["turn"])


def test_a_feed_resumes_from_any_number(room):
    seat(room, pineapple.Rules(), pause=0)
    rng = random.Random(1)
    for now in range(30):
        room.tick(now)
        act(room, "t", rng, now)
    for name in "Ann", None:
        whole = room.feed("t", name)
        assert [event["number"] for event in whole] == list(range(1, len(whole) + 1))
        assert room.view("t", name)["number"] == len(whole) > 30
        for after in range(len(whole) + 2):
            assert room.feed("t", name, after=after, limit=7) == whole[after : after + 7]
    assert room.news() == ["t"] and room.news() == []


def test_a_player_is_sent_their_cards_and_the_shuffle_can_be_checked(room, ledger):
    seat(room, pineapple.Rules())
    promised = room.view("t")["commitment"]
    room.add_seed("t", "Bo", "lucky", now=0)
    with pytest.raises(pf.IllegalActionError, match="already"):
        room.add_seed("t", "Bo", "luckier", now=0)
    room.tick(0)
    play(room, "t", to_act(room, "t"), "fold", now=0)
    view = room.view("t", "Bo")
    reveal = ledger.entry(view["hand"]).reveal
    assert (reveal.commitment, reveal.seeds) == (promised, ("lucky",))
    at = 3 * view["names"].index("Bo")
    dealt = [e["cards"] for e in room.feed("t", "Bo") if e.get("kind") == "deal" and e["cards"]]
    assert dealt == [[str(card) for card in reveal.verify()[at : at + 3]]]
    assert reveal.secret not in json.dumps([view, room.feed("t", "Bo")])


def test_stud_waits_for_antes_then_deals_without_the_idle(room):
    seat(room, caribbean.Rules(), ["Ann", "Bo", "Cy"], clock=10)
    assert room.next_tick is None
    room.ante("t", "Ann", 5, now=2)
    room.ante("t", "Cy", 33, now=3)
    with pytest.raises(pf.RulesError, match="come to 102"):
        room.ante("t", "Bo", 34, now=3)
    assert room.next_tick == 12
    room.tick(12)
    assert room.view("t")["names"] == ["Ann", "Cy", "Dealer"]
    for name in "Ann", "Cy":
        play(room, "t", name, "fold", now=13)
    assert room.feed("t")[-1]["stacks"] == {"Ann": 95, "Bo": 100, "Cy": 67}
    for name in "Ann", "Cy":
        room.ante("t", name, 1, now=14)
    assert room.next_tick == 16  # the pause, and no wait for Bo


def test_tables_share_a_meter_across_a_restart(room, ledger, monkeypatch):
    stack_decks(monkeypatch, "9h8h7h6h5h AcKd2s3s7d")
    rules = caribbean.Rules(
        progressive=caribbean.Progressive(
            cost=10, meter=100, straight_flush="10%", contribution=100
        )
    )
    for table, name in ("one", "Ann"), ("two", "Bo"):
        seat(room, rules, [name], table, meter="big")
        room.ante(table, name, 1, now=0, progressive=True)
        room.tick(0)
    room = Room(ledger, now=0)
    assert room.view("one")["meter"] == 120
    play(room, "two", "Bo", "fold", now=0)
    assert ledger.account("Bo").balance == 1000 - 1 - 10 + 12
    assert Room(ledger, now=0).view("one")["meter"] == 108
    with pytest.raises(pf.RulesError, match="another progressive"):
        room.open("three", RULES["caribbean"], now=0, meter="big")


def test_fantasyland_is_carried_and_the_button_stays(room, ledger, monkeypatch):
    stack_decks(
        monkeypatch, "AcKcJc7c5c TsThTd6h6s 9c9d2h 8s8h2s 9h3s3h 5d6d3d 4sQs4h 7d2c4c Qh2d5h 3c4d5s"
    )
    seat(room, ofc.Rules(), stake=2, pause=0)
    room.tick(0)
    ann = "/ / AcKcJc7c5c", "/ 9c9d /", "/ 9h3s /", "Qs / 4s /", "Qh2d / /"
    bo = "/ / TsThTd6h6s", "/ 8s8h /", "/ 5d6d /", "2c / 7d /", "3c4d / /"
    for first, second in zip(ann, bo, strict=True):
        play(room, "t", "Ann", first, now=0)
        play(room, "t", "Bo", second, now=0)
    assert ledger.account("Ann").balance == 1000 + 2 * (1 + 7 + 2 + 4 - 6)
    room = Room(ledger, now=0)
    room.tick(0)
    view = room.view("t", "Ann")
    assert (view["names"], view["view"]["fantasyland"]) == (["Ann", "Bo"], [14, 0])


def test_a_player_who_goes_broke_and_buys_in_again_keeps_fantasyland(room, monkeypatch):
    stack_decks(
        monkeypatch, "AcKcJc7c5c TsThTdTc6s 9c9d2h 8s7d2s 9h3s3h 6d5d3d 4sQs4h 4d2c8h Qh2d5h 3c4c5s"
    )
    room.open("t", ofc.Rules(), now=0, pause=0)
    room.sit("t", "Ann", 2, now=0)
    room.sit("t", "Bo", 50, now=0)
    room.tick(0)
    ann = "/ / AcKcJc7c5c", "/ 9c9d /", "/ 9h3s /", "Qs / 4s /", "Qh2d / /"
    bo = "/ / TsThTdTc6s", "/ 8s7d /", "/ 6d5d /", "2c / 4d /", "3c4c / /"
    for first, second in zip(ann, bo, strict=True):
        play(room, "t", "Ann", first, now=0)
        play(room, "t", "Bo", second, now=0)
    assert room.feed("t")[-1]["stacks"] == {"Ann": 0, "Bo": 52}  # a row and a royalty down
    room.add_chips("t", "Ann", 50, now=0)
    room.tick(0)
    assert room.view("t")["view"]["fantasyland"] == [14, 0]


def test_a_seat_for_the_house_needs_no_account(room, ledger):
    seat(room, pineapple.Rules(big_blind=10), ["Ann"])
    room.sit("t", "Robot", 500, now=0, house=True)
    room.tick(0)
    loser = to_act(room, "t")
    play(room, "t", loser, "fold", now=0)
    assert ledger.house == (5 if loser == "Ann" else -5)
    assert "Robot" not in [account.name for account in ledger.accounts()]


def test_new_stakes_and_a_bomb_pot(room):
    seat(room, pineapple.Rules(), pause=0)
    room.set_stakes("t", now=0, rules=pineapple.Rules(big_blind=4), bomb_pot=7)
    room.tick(0)
    view = room.view("t")["view"]
    assert (view["street"], view["pot"], view["rules"]["big_blind"]) == (1, 14, 4)


def test_a_batch_is_shown_only_once_it_is_stored(room, ledger):
    seat(room, pineapple.Rules())
    with pytest.raises(ZeroDivisionError), room.batch():
        room.sit("t", "Cy", 50, now=0)
        raise ZeroDivisionError
    with room.batch():
        room.sit("t", "Di", 50, now=0)
        with pytest.raises(BalanceError):
            room.sit("t", "Ed", 5000, now=0)
        with pytest.raises(pf.IllegalActionError, match="batch"):
            room.feed("t")
    assert [player["name"] for player in room.view("t")["players"]] == ["Ann", "Bo", "Di"]
    assert ledger.account("Cy").held == 0


@pytest.mark.parametrize("write", ["extend_feed", "update_entry", "write_table", "write_house"])
def test_a_write_that_fails_is_never_shown(room, ledger, monkeypatch, write):
    def full(*_):
        error = sqlite3.OperationalError("database or disk is full")
        error.sqlite_errorcode = sqlite3.SQLITE_FULL
        raise error

    seat(room, pineapple.Rules())
    room.tick(0)
    name, before = to_act(room, "t"), room.view("t", "Ann")
    with monkeypatch.context() as patch, pytest.raises(StorageError, match="full"):
        patch.setattr(_rows, write, full)
        play(room, "t", name, "fold", now=0)
    assert room.view("t", "Ann") == before
    play(room, "t", name, "fold", now=0)
    assert ledger.account(name).balance == 999


def test_a_batch_with_a_call_that_failed_half_way_is_not_stored(room, ledger, monkeypatch):
    seat(room, pineapple.Rules())
    room.tick(0)
    name, before = to_act(room, "t"), room.view("t")
    with (
        monkeypatch.context() as patch,
        pytest.raises(StorageError, match="half-way"),
        room.batch(),
    ):
        patch.setattr(_rows, "write_house", lambda *_: 1 / 0)
        room.sit("t", "Cy", 50, now=0)
        with pytest.raises(ZeroDivisionError):
            play(room, "t", name, "fold", now=0)
    assert room.view("t") == before and ledger.account("Cy").held == 0


def test_a_batch_may_hold_whole_hands(room, ledger):
    with room.batch():
        seat(room, pineapple.Rules(), pause=0)
        for _ in range(3):
            room.tick(0)
            hand, names = room.hand("t"), ledger.table("room/main/table/t").entry.names
            play(room, "t", names[1], "raise 6", now=0)
            if len(ledger.entries()) < 3:
                play(room, "t", names[0], "fold", now=0)
    hand.apply("raise 6")
    assert [entry.payoffs for entry in ledger.entries()] == [None, (-2, 2), (-2, 2)]
    assert (
        ledger.entries()[0].saved_hand == hand.to_json() == Room(ledger, now=0).hand("t").to_json()
    )


def test_a_table_is_replaced_within_a_batch(room, ledger):
    with room.batch():
        seat(room, pineapple.Rules())
        room.close("t", now=0)
        seat(room, ofc.Rules(), ["Cy"])
    assert Room(ledger, now=0).view("t") == room.view("t")
    assert [kind for kind in kinds(room, "t") if kind in ("opened", "closed")] == [
        "opened",
        "closed",
        "opened",
    ]


def test_a_second_room_on_the_same_tables_cannot_double_an_action(room, ledger):
    seat(room, pineapple.Rules())
    room.tick(0)
    name, other = to_act(room, "t"), Room(ledger, now=0)
    play(room, "t", name, "fold", now=0)
    with pytest.raises(ConflictError):
        otheplay(r, "t", name, "fold", now=0)
    assert other.view("t")["number"] == room.view("t")["number"]
    assert ledger.account(name).balance == 999
    assert Room(ledger, now=0, name="annex").tables() == []


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda r: r.open("t", ofc.Rules(), now=0), "open already"),
        (lambda r: r.open("a#1", ofc.Rules(), now=0), "cannot hold '#'"),
        (lambda r: r.open("u", ofc.Rules(), now=0, chairs=4), "chairs must be from 2 to 3"),
        (lambda r: r.open("u", ofc.Rules(), now=0, clock=-1), "clock must be"),
        (lambda r: r.open("u", ofc.Rules(), now=0, meter="m"), "no progressive"),
        (lambda r: r.open("u", pineapple.Rules(), now=0, stake=5), "no points"),
        (lambda r: r.sit("nowhere", "Cy", 50, now=0), "no table named"),
        (lambda r: r.sit("t", "Ann", 50, now=0), "already at"),
        (lambda r: r.sit("t", "Cy", 19, now=0), "from 20 to 200"),
        (lambda r: r.sit("t", "Cy", 50, now=0, chair=1), "chair 1 is taken"),
        (lambda r: r.sit("t", "Zed", 50, now=0), "0 free chips"),
        (lambda r: r.sit("t", "\x1b[2J", 50, now=0), "printable"),
        (lambda r: r.add_chips("t", "Ann", 101, now=0), "from 1 to 100"),
        (lambda r: r.leave("t", "Cy", now=0), "not at the table"),
        (lambda r: play(r, "t", "Cy", "fold", now=0), "in no hand"),
        (lambda r: play(r, "t", to_act(r, "t"), "raise 1", now=0), "cannot raise"),
        (lambda r: r.ante("t", "Ann", 5, now=0), "no stakes"),
        (lambda r: r.close("t", now=0), "unfinished"),
        (lambda r: r.tick(float("nan")), "now must be"),
        (lambda r: r.feed("nowhere"), "no table named"),
        (lambda r: r.feed("t", limit=10**6), "limit"),
        (lambda r: r.standings("t"), "no tournament"),
    ],
)
def test_a_refusal_changes_nothing(room, ledger, call, words):
    seat(room, pineapple.Rules(), min_buy_in=20, max_buy_in=200)
    room.tick(0)
    before = ledger.path.read_bytes(), room.view("t", "Ann"), room.tables()
    with pytest.raises(pf.PokerError, match=words):
        call(room)
    assert not room._stale
    assert (ledger.path.read_bytes(), room.view("t", "Ann"), room.tables()) == before


def test_an_action_is_no_more_work_with_more_tables_and_hands(room, ledger):
    def steps_of_a_hand(now):
        count = []
        ledger._file._db.set_progress_handler(lambda: count.append(1), 1)
        room.tick(now)
        play(room, "t", room.view("t")["names"][1], "fold", now=now)
        ledger._file._db.set_progress_handler(None, 1)
        return len(count)

    seat(room, pineapple.Rules(), pause=0)
    early = [steps_of_a_hand(0) for _ in range(4)][-1]
    for number in range(40):
        room.open(f"table {number}", ofc.Rules(), now=0)
        steps_of_a_hand(0)
    assert steps_of_a_hand(0) == early


def test_amounts_as_money():
    assert [money(250), money(-123456, "€"), money(5), money(7, "¥", 0)] == [
        "$2.50",
        "-€1,234.56",
        "$0.05",
        "¥7",
    ]


def test_histories_in_money(room):
    seat(room, pineapple.Rules(big_blind=50, discard=None))
    room.tick(0)
    play(room, "t", to_act(room, "t"), "fold", now=0)
    (text,) = room.histories("Ann", currency="USD")
    assert "starting_stacks = [1.00, 1.00]" in text and "finishing_stacks = [1.25, 0.75]" in text
    assert histories.loads(text).status == "match"
    assert list(room.histories("Ann", after=1)) == list(room.histories("Cy")) == []


def test_a_table_that_fills_up_draws_for_the_button_once(room):
    seat(room, pineapple.Rules(), ["Ann", "Bo", "Cy"], chairs=3)
    room.leave("t", "Cy", now=0)
    room.sit("t", "Cy", 100, now=0)
    (cards,) = [event["cards"] for event in room.feed("t") if event["type"] == "draw"]
    room.tick(0)
    assert room.view("t")["names"][-1] == max(cards, key=lambda name: pf.Card(cards[name]))


def test_a_table_that_opens_again_keeps_its_commitment(room):
    seat(room, ofc.Rules())
    room.add_seed("t", "Ann", "mine", now=0)
    published = room.view("t")["commitment"]
    room.close("t", now=0)
    room.open("t", pineapple.Rules(), now=0)
    assert (room.view("t")["commitment"], room.view("t")["seeds"]) == (published, ["mine"])
