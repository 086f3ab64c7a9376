"""Play over the protocol: what is pushed, what stays hidden, practice, and tournaments."""

import io
import json
import random
import re
import threading

import httpx
import pytest

from poker_fast import fair, histories
from poker_fast.web import _limits, _publisher
from tests.web.playing import passive, play_out, refusal, seat, step, to_act

pytestmark = pytest.mark.unsanitized

CARDS = re.compile(r"(?<!\w)(?:[2-9TJQKA][cdhs]|X[12])+(?!\w)")
STAND_INS = re.compile(r'(X[12])(?:=|": ")\w\w')  # what a joker counts as was not dealt
TABLES = [
    ("pineapple", {}),
    ("pineapple", {"showdown": "in_order", "max_runs": 2, "discard": "preflop"}),
    ("caribbean", {}),
    ("ofc", {"jokers": 2}),
]


@pytest.fixture(autouse=True)
def prompt_lobby(monkeypatch):
    monkeypatch.setattr(_publisher, "_LOBBY_SECONDS", 0)


def cards_in(data):
    text = STAND_INS.sub(r"\1", json.dumps(data).replace("\\n", " "))
    return {card for run in CARDS.findall(text) for card in re.findall("..", run)}


def may_see(hand, seat, steps):
    """By the rules, from the dealer's copy: the cards known to a seat after so many steps."""
    known, over = set(), steps == len(hand.history)
    for one in (one.to_dict() for one in hand.history[:steps]):
        if one["kind"] in ("board", "show") or (one["kind"] == "deal" and one["seat"] == seat):
            known |= set(one["cards"])
        elif one["kind"] == "place":
            known |= cards_in(one["rows"])
        elif one["kind"] == "deal" and hand.game == "caribbean":
            is_dealer = one["seat"] == hand.seat_count - 1
            known |= set(one["cards"] if over else one["cards"][:is_dealer])
    return known


@pytest.mark.parametrize(("game", "values"), TABLES)
def test_no_frame_holds_a_card_that_its_player_may_not_see(server, game, values):
    players, host = [server.guest(name) for name in ("Ann", "Bo", "Cy")], server.host
    for rng in (None, random.Random(1))[: 1 + (game != "ofc")]:
        table = f"T{bool(rng)}"
        for client in *players, host:
            client.ask("lobby")
            client.frames.clear()
        seat(server, game, table=table, players=players, **values)
        number = host.view(table)["hand"]
        for client in *players, host:
            for request in "replay", "proof":
                assert "not over" in refusal(client, request, hand=number)
            refusal(client, "act", table=table, action="discard", turn="")
        play_out(players, table, rng)
        entry = server.ledger.entry(number)
        hand, hidden_from_some = entry.hand(), set()
        for client in *players, host:
            own = None if client is host else entry.names.index(client.me["name"])
            client.view(table)
            steps = client.ask("replay", hand=number)["steps"]
            client.frames.pop()
            client.ask("hands", table=table), client.ask("proof", hand=number)
            for frames in client.frames, steps:
                so_far = 0
                for frame in frames:
                    seen = (frame.get("result", frame).get("view") or {}).get("view")
                    so_far = len(seen["history"]) if seen else so_far
                    assert cards_in(frame) <= may_see(hand, own, so_far), frame
                assert cards_in(frames) == may_see(hand, own, len(hand.history))
            hidden_from_some |= set(map(str, hand.dealt_from())) - cards_in(client.frames)
        assert hidden_from_some or game == "caribbean"


@pytest.mark.parametrize(("game", "values"), TABLES[1:])
def test_each_push_is_the_rooms_own_view_and_feed(server, game, values):
    players = seat(server, game, **values)
    clients, rng = [*players, server.host], random.Random(2)
    for one in players:
        one.ask("seed", table="T", seed=one.me["name"], commitment=one.view("T")["commitment"])
    assert "made for" in refusal(players[0], "seed", table="T", seed="x", commitment="old")
    server.host.ask("watch", table="T")

    def compare():
        for client in clients:
            pushed, name = dict(client.view("T")), client.me["name"]
            ask = server.app._worker.ask
            view, feed = ask(
                lambda club, name=name: (club.room.view("T", name), club.room.feed("T", name))
            ).result()
            del pushed["extras"]
            assert (pushed, client.events["T"]) == (view, feed)

    while compare() or (player := to_act(players)):
        step(player, rng=rng if game != "pineapple" else None)
    players[0].ask("leave", table="T")
    compare()
    assert players[0].views["T"]["seeds"] == ["Ann", "Bo"]


def test_a_watcher_resumes_by_number(server, monkeypatch):
    ann, bo = seat(server, "pineapple")
    last = ann.view("T")["number"]
    play_out([ann, bo])
    missed = [one for one in ann.events["T"] if one["number"] > last]
    again = server.connect(ann.token)
    resumed = again.ask("watch", table="T", after=last)
    assert (resumed["events"], resumed["reset"], resumed["view"]) == (missed, False, ann.view("T"))
    monkeypatch.setattr(_limits, "MISSED_EVENTS", 3)
    monkeypatch.setattr(_limits, "LOG_EVENTS", 5)
    for after in last, 10**6, None:
        reset = again.ask("watch", table="T", after=after)
        assert reset["reset"] and reset["events"] == missed[-5:]


def test_a_turn_and_a_kept_chair_are_told_wherever_the_member_is(server):
    players = seat(server, "pineapple", chairs=2)
    first = to_act(players)
    (second,) = set(players) - {first}
    second.ask("unwatch", table="T")
    step(first)
    second.wait(lambda: second.me["turns"])
    assert [(one["kind"], one["table"]) for one in second.pushes("notice")] == [("turn", "T")]
    assert second.me["turns"] == [{"table": "T", "deadline": first.views["T"]["deadline"]}]
    second.ask("watch", table="T")
    second.wait(lambda: not second.me["turns"])
    cy = server.guest("Cy")
    server.host.ask("give", name="Cy", chips=-10_000)
    cy.ask("wait", table="T")
    assert cy.me["waiting"] == ["T"] and not first.pushes("notice")
    server.host.ask("void", table="T")
    server.host.ask("kick", table="T", name="Ann")
    assert cy.wait(lambda: cy.me["kept"])[0]["table"] == "T"
    assert [one["kind"] for one in cy.pushes("notice")] == ["chips", "seat"]


def test_past_hands_are_listed_proved_and_downloaded(server):
    ann, bo = seat(server, "pineapple", pause=0)
    while len(results := [one for one in ann.events["T"] if one["type"] == "result"]) < 27:
        if player := to_act([ann, bo]):
            step(player, action=player.views["T"]["view"]["legal_actions"][0]["action"])
    page = ann.ask("hands")
    listed = page["hands"] + ann.ask("hands", before=page["next"])["hands"]
    assert len(page["hands"]) == 25
    assert [(one["hand"], one["net"]) for one in listed[::-1]][: len(results)] == [
        (one["hand"], one["net"]["Ann"]) for one in results
    ]
    assert ann.ask("hands", game="ofc") == server.host.ask("hands") == {"hands": [], "next": None}
    proved = ann.ask("proof", hand=listed[0]["hand"])
    proof = fair.Proof.from_json(proved["proof"])
    assert sorted(map(str, proof.verify().values())) == sorted(listed[0]["cards"])
    headers = {"authorization": f"Bearer {ann.token}"}
    with httpx.Client(base_url=server.url, trust_env=False, verify=False) as web:
        file = web.get("histories", headers=headers)
        assert web.get("histories", params={"token": ann.token}).status_code == 401
    assert file.headers["cache-control"] == "no-store"
    assert cards_in(file.text) == cards_in(listed)
    assert [one.error for one in histories.replay(io.StringIO(file.text))] == [None] * len(listed)


@pytest.mark.parametrize("game", ["caribbean", "pineapple", "ofc"])
def test_anyone_plays_bots_at_once_with_hints(server, game, monkeypatch):
    monkeypatch.setattr("poker_fast.ofc.adviser.AUTO_SAMPLES", 1)
    ann, bo = server.guest("Ann"), server.guest("Bo")
    table = ann.ask("play", game=game, player="expert" if game == "pineapple" else "easy")["table"]
    assert ann.ask("play", game=game) == {"table": table} and ann.me["tables"] == [table]
    extras = ann.view(table)["extras"]
    assert extras["hints"] and extras["practice"] and ann.views[table]["clock"] is None
    if game == "caribbean":
        assert "not your turn" in refusal(ann, "hint", table=table)
        ann.ask("ante", table=table, ante=1)
    while not any(one["type"] == "result" for one in ann.events[table]):
        if (ann.view(table)["view"] or {}).get("legal_actions"):
            hint = ann.ask("hint", table=table)
            ann.ask("act", table=table, action=hint["action"], turn=hint["turn"])
    assert bo.ask("lobby")["tables"] == [] != ann.ask("lobby")["tables"]
    assert "practice" in refusal(bo, "sit", table=table) and "not seated" in refusal(
        bo, "hint", table=table
    )
    ann.ask("leave", table=table)
    ann.wait(lambda: ann.views[table]["closed"] and not ann.me["tables"])
    assert (
        server.ledger.account("Ann").held == 0 and ann.ask("watch", table=table)["view"]["closed"]
    )


def test_there_are_no_hints_against_a_person(server):
    players = seat(server, "pineapple", bots=0)
    player = to_act(players)
    assert not player.views["T"]["extras"]["hints"]
    assert "every opponent is a bot" in refusal(player, "hint", table="T")


def test_practice_is_limited_and_closes_when_it_is_abandoned(server, monkeypatch):
    monkeypatch.setattr(_limits, "PRACTICE_TABLES", 2)
    ann = server.guest("Ann")
    assert "no setting" in refusal(ann, "play", game="caribbean", values={"paytable.pair": 999})
    form = {one["name"]: one["default"] for one in ann.ask("play_form", game="pineapple")["fields"]}
    left = ann.ask("play", game="pineapple", values=form | {"high_low": True})["table"]
    watched = ann.ask("play", game="caribbean")["table"]
    ann.ask("watch", table=watched)
    assert refusal(ann, "play", game="ofc").startswith("limit")
    assert ann.ask("lobby")["tables"][0]["stakes"] == "1/2 no-limit high-low" and left
    monkeypatch.setattr(_limits, "ABANDONED_SECONDS", 0)
    ann.wait(
        lambda: (
            [one["table"] for one in ann.pushes("lobby")[-1]["tables"]] == [watched]
            if ann.pushes("lobby")
            else None
        )
    )


def test_a_table_of_bots_rests_until_someone_comes(server, monkeypatch):
    monkeypatch.setattr(_limits, "UNWATCHED_HANDS", 2)
    monkeypatch.setattr(_limits, "WATCHED_HANDS", 3)
    host = server.host
    host.ask("lobby")
    host.ask("open", table="T", game="pineapple", values={"bots": 2})
    host.wait(
        lambda: any(one["tables"] and one["tables"][0]["resting"] for one in host.pushes("lobby"))
    )
    assert server.ledger.count_entries() == 2
    host.ask("watch", table="T")
    host.wait(lambda: host.views["T"]["hand"] > 2 and host.views["T"]["extras"]["resting"])
    assert server.ledger.count_entries() == 5
    host.ask("pause", table="T")
    host.ask("watch", table="T")
    assert host.view("T")["paused"] and not host.views["T"]["extras"]["resting"]


def test_a_thinking_bot_holds_up_no_other_table(server, monkeypatch):
    thinking, release = threading.Event(), threading.Event()

    def think(view):
        thinking.set()
        release.wait(60)
        return view.default_action()

    monkeypatch.setattr("poker_fast.ofc.auto_action", think)
    try:
        server.host.ask("open", table="Bots", game="ofc", values={"bots": 2})
        assert thinking.wait(20)
        play_out(seat(server, "pineapple"))
    finally:
        release.set()


def test_a_tournament_is_played_from_registration_to_a_deal(server):
    host, players = server.host, [server.guest(name) for name in ("Ann", "Bo", "Cy", "Di")]
    values = {
        "chairs": 2,
        "buy_in": 100,
        "fee": 10,
        "prizes": [3, 1],
        "chips": 50,
        "showdown": "all",
    }
    host.ask("schedule", tournament="F", game="pineapple", values=values)
    ann = players[0]
    assert ann.ask("follow", tournament="F")["standings"]["you"]["may"] == ["register"]
    for one in players:
        one.ask("register", tournament="F")
    ann.ask("unregister", tournament="F")
    assert (ann.me["chips"], ann.me["tournaments"]) == (10_000, [])
    ann.ask("register", tournament="F")
    assert (ann.me["chips"], ann.me["tournaments"]) == (9890, ["F"])
    host.ask("start", tournament="F")

    def table_of(player):
        player.ask("lobby", on=False)
        return next(iter(player.me["tables"]), None)

    for one in players:
        assert table_of(one) == one.pushes("notice")[0]["table"]
        assert one.view(table_of(one))["extras"]["field"] == {"left": 4, "entrants": 4, "place": 1}
    while (
        len(left := [one for one in players if table_of(one)]) > 2
        or len(set(map(table_of, left))) > 1
    ):
        for one in left:
            if (
                (table := table_of(one))
                and (seen := one.view(table)["view"])
                and seen["legal_actions"]
            ):
                shove = any(offer["kind"] == "all-in" for offer in seen["legal_actions"])
                step(one, table, "all-in" if shove else passive(seen))
                break
    assert "cannot propose" in refusal(
        next(one for one in players if one not in left), "deal", tournament="F"
    )
    offer, table = left[0].ask("deal", tournament="F")["offer"], table_of(left[0])
    if host.view(table)["deciding"]:
        host.ask("void", table=table)
    for one in left:
        assert "answer_deal" in one.ask("follow", tournament="F")["standings"]["you"]["may"]
        one.ask("answer_deal", tournament="F", offer=offer, accept=True)
    ann.wait(lambda: any(one["standings"]["over"] for one in ann.pushes("tournament")))
    for one in players:
        assert not table_of(one) and not one.me["tournaments"]
        assert [told["kind"] for told in one.pushes("notice")].count("finished") == 1
    members = host.ask("members")
    nets = {one["name"]: one["net"] for one in members["members"]}
    assert all(nets[one.me["name"]] == one.me["chips"] - 10_000 for one in players)
    assert sum(nets.values()) == -40 == -members["house"]
    assert host.ask("lobby")["tournaments"][0]["state"] == "finished"
