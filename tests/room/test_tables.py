import json
import random
import re

import pytest

import poker_fast as pf
from poker_fast import caribbean, fair, histories, ofc, pineapple
from poker_fast.room import Room, money
from tests.room.play import CARD, ON_SQLITE, RULES, act, kinds, play, seat, stack_decks, to_act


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
    assert [e["meter"] for e in room.feed("one") if e["type"] == "meter"] == [120, 108]
    room = Room(ledger, now=0)
    assert room.view("one")["meter"] == 108
    assert ledger.house_accounts()["jackpots"] == 10 - 12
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


def everything(room, ledger):
    rows = ledger.dealer.read_rows("room/")
    return rows, ledger.accounts(), room.view("t", "Ann"), room.tables(), room.next_tick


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
        (lambda r: r.sit("t", "Ann ", 50, now=0, house=True), "looks"),
        (lambda r: r.sit("t", "Cy", 50, now=0, house=True), "has an account"),
        (lambda r: r.add_bot("t", now=0, name="Cy"), "has an account"),
        (lambda r: r.add_bot("t", now=0, player="genius"), "player must be"),
        (lambda r: r.add_bot("t", now=0, chips=5), "from 20 to 200"),
        (lambda r: r.wait("t", "Ann", now=0), "already at"),
        (lambda r: r.kick("t", "Cy", now=0), "not at the table"),
        (lambda r: r.pause("u", now=0), "no table named"),
        (lambda r: r.set_terms("t", now=0, clock=5, min_buy_in=300), "max_buy_in must be"),
        (lambda r: r.set_terms("t", now=0, min_buy_in=30, time_bank=-1), "time_bank must be"),
        (lambda r: r.set_stakes("t", now=0, stake=2, bomb_pot=5), "no points"),
        (lambda r: r.open("u", pineapple.Rules(), now=0, level_hands=5), "only OFC"),
        (lambda r: r.act_in_advance("t", "Ann", "call any", now=0, turn="x"), "no bet to choose"),
        (lambda r: r.proof(1, "Ann"), "not over"),
        (lambda r: r.proof(2, "Ann"), "no hand 2"),
        (lambda r: r.view("\0"), "no table named"),
    ],
)
@ON_SQLITE
def test_a_refusal_changes_nothing(room, ledger, call, words):
    seat(room, pineapple.Rules(), min_buy_in=20, max_buy_in=200)
    room.tick(0)
    before = everything(room, ledger)
    with pytest.raises(pf.PokerError, match=words):
        call(room)
    assert not room._stale
    assert everything(room, ledger) == before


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


def test_a_closed_table_still_has_a_view(room, ledger):
    seat(room, pineapple.Rules())
    room.tick(0)
    play(room, "t", to_act(room, "t"), "fold", now=0)
    room.close("t", now=1)
    view = Room(ledger, now=2).view("t", "Ann")
    assert (view["closed"], view["players"], view["hand"], view["turn"]) == (True, [], 1, None)


def test_new_stakes_leave_a_bomb_pot_pending(room):
    seat(room, pineapple.Rules())
    room.set_stakes("t", now=0, bomb_pot=7)
    room.set_stakes("t", now=0, rules=pineapple.Rules(big_blind=4))
    assert room.view("t")["bomb_pot"] == 7
    room.set_stakes("t", now=0, bomb_pot=0)
    room.tick(0)
    assert room.view("t")["view"]["street"] == 0


def test_histories_miss_no_hand_that_finishes_late(room):
    for table in "slow", "quick":
        seat(room, pineapple.Rules(), table=table)
        room.tick(0)
    had = []
    for table in "quick", "slow":
        play(room, table, to_act(room, table), "fold", now=0)
        new = room.histories("Ann", after=had[-1] if had else 0)
        had += [int(text.split("]")[0].strip("\n[")) for text in new]
    assert had == [2, 1] and list(room.histories("Ann", after=1)) == []


def test_errors_and_results_go_by_name(room):
    seat(room, pineapple.Rules(), ["Ann", "Bo", "Cy"])
    room.tick(0)
    small, big, button = room.view("t")["names"]
    with pytest.raises(pf.IllegalActionError) as refused:
        play(room, "t", small, "call", now=0)
    assert str(refused.value) == f"'{small}' is not to act: '{button}' is to act"
    for name in button, small:
        play(room, "t", name, "fold", now=0)
    result = room.feed("t")[-2]
    assert result["net"] == {small: -1, big: 1, button: 0}
    assert result["pots"][0]["high"][0]["name"] == big


def test_an_action_needs_its_turn(room):
    seat(room, pineapple.Rules(), chips=200)
    room.tick(0)
    big, small = room.view("t")["names"]
    turn = room.view("t", small)["turn"]
    room.act("t", small, "call", now=0, turn=turn)
    play(room, "t", big, "all-in", now=0)
    with pytest.raises(pf.IllegalActionError, match="not the turn"):
        room.act("t", small, "call", now=0, turn=turn)
    for missing in {}, {"turn": None}:
        with pytest.raises(TypeError, match="turn"):
            room.act("t", small, "call", now=0, **missing)
    assert room.view("t")["view"]["stacks"] == [0, 198]


def test_a_member_is_never_shown_the_cards_of_a_house_seat_of_their_name(room, ledger):
    seat(room, pineapple.Rules(), ["Ann"])
    room.sit("t", "Zoe", 100, now=0, house=True)
    room.tick(0)
    turn = room.view("t", "Zoe")["turn"]
    assert room.view("t", "Zoe")["view"]["cards"]
    ledger.buy_in("Zoe", 100)
    assert (room.view("t", "Zoe"), room.feed("t", "Zoe")) == (room.view("t"), room.feed("t"))
    with pytest.raises(pf.IllegalActionError, match="plays for the house"):
        room.act("t", "Zoe", "fold", now=0, turn=turn)
    room.kick("t", "Zoe", now=0)
    room.tick(100)
    room.tick(200)
    assert room.tables("Zoe") == [] and room.feed("t", "Zoe") == room.feed("t")
    assert list(room.histories("Zoe")) == []
    with pytest.raises(pf.IllegalActionError, match="did not play"):
        room.proof(1, "Zoe")


def test_ordinary_names_of_any_script_may_sit(room, ledger):
    names = ["山田\u3000太郎", "علی\u200cرضا", "Ann", "ann"]
    for name in names:
        ledger.buy_in(name, 100)
    seat(room, pineapple.Rules(), names)
    assert [one["name"] for one in room.view("t")["players"]] == names


def test_the_chips_of_a_seated_player_cannot_be_released(room, ledger):
    seat(room, pineapple.Rules())
    with pytest.raises(pf.PokerError, match="room"):
        ledger.release("Ann", "room/main/table/t")
    assert ledger.account("Ann").held == 100


def test_other_jokers_need_another_shuffle(room):
    seat(room, ofc.Rules())
    before = room.view("t")["commitment"]
    room.set_stakes("t", now=0, rules=ofc.Rules(jokers=2, progressive=True))
    promised = room.feed("t")[-1]["commitment"]
    room.tick(0)
    (dealt,) = [event for event in room.feed("t") if event["type"] == "hand"]
    assert dealt["commitment"] == promised != before


def test_an_ofc_stake_rises_by_its_schedule(room):
    seat(room, ofc.Rules(fantasyland=False), stake=[1, 3], level_hands=1, pause=0)
    assert room.view("t")["next_stake"] == {"stake": 3, "hands": 1}
    room.tick(0)
    while act(room, "t", random.Random(1), 0):
        pass
    room.tick(0)
    assert room.view("t")["view"]["stake"] == 3 and "next_stake" not in room.view("t")


@pytest.mark.parametrize("game", RULES)
def test_a_proof_opens_what_a_player_was_sent_and_nothing_else(room, ledger, game):
    seat(room, RULES[game], ["Ann", "Bo", "Cy"])
    promised, rng = room.view("t")["commitment"], random.Random(5)
    room.add_seed("t", "Bo", "lucky", now=0)
    for name in ["Ann", "Bo", "Cy"] * (game == "caribbean"):
        room.ante("t", name, 1, now=0)
    room.tick(0)
    while act(room, "t", rng, 0):
        pass
    deck = ledger.entry(1).reveal.verify()
    for name in "Ann", "Bo", None:
        proof = fair.Proof.from_json(room.proof(1, name))
        told = json.dumps([e for e in room.feed("t", name) if e["type"] in ("play", "result")])
        assert set(map(str, proof.verify().values())) == set(re.findall(CARD, told))
        assert all(deck[at] == card for at, card in proof.verify().items())
        assert (proof.commitment, proof.seeds) == (promised, ("lucky",))
    with pytest.raises(pf.IllegalActionError, match="not dealt in this room"):
        Room(ledger, now=0, name="annex").proof(1, "Ann")


@ON_SQLITE
@pytest.mark.parametrize("game", RULES)
def test_the_quick_views_are_the_games_own(room, game):
    def own_keys(seen):
        return {key: seen[key] for key in seen.keys() - {"result", "legal_actions"}}

    names, rng = ["Ann", "Bo", "Cy"], random.Random(3)
    seat(room, RULES[game], names, pause=0)
    for _ in range(3):
        for name in names * (game == "caribbean"):
            room.ante("t", name, 1, now=0)
        room.tick(0)
        while act(room, "t", rng, 0):
            public, own = room.views("t", [*names, "Di"])
            for name in public["names"][: -1 if game == "caribbean" else None]:
                plain = room.hand("t").view(public["names"].index(name)).to_dict()
                assert own_keys(public["view"] | own[name]["view"]) == own_keys(plain)
                assert own_keys(room.view("t", name)["view"]) == own_keys(plain)
            assert "view" not in own["Di"]
