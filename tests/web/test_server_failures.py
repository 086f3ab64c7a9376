"""Restarts, a failing database, a newer owner, and faults that must stay in their place."""

import json
import socket
import sqlite3
import threading
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest

from poker_fast.errors import FileFormatError
from poker_fast.ledger import ConflictError, Ledger
from poker_fast.room import Room
from poker_fast.web import App, _worker, serving
from tests.web.playing import close_code, passive, play_out, refusal, seat, step, to_act
from tests.web.servers import PATIENCE, Refused

pytestmark = pytest.mark.unsanitized


def test_a_restart_and_a_backup_keep_guests_invitations_chat_and_the_hand(serve, place, tmp_path):
    first = serve(place)
    ann, bo = seat(first, "pineapple")
    ann.ask("chat", table="T", text="hello")
    practice, invitation = bo.ask("play", game="caribbean")["table"], first.invite()
    before = ann.view("T")
    first.ledger.backup(tmp_path / "backup")
    first.stop()
    for server in serve(place), serve(tmp_path / "backup"):
        players = [server.connect(one.token) for one in (ann, bo)]
        again = players[0].ask("watch", table="T", after=before["number"])
        assert not again["reset"] and again["chat"][0]["text"] == "hello"
        assert again["view"]["view"] == before["view"]
        assert players[1].view(practice)["extras"]["practice"]
        assert players[1].me["tables"] == [practice, "T"]
        server.connect().ask("join", invitation=invitation.rpartition("/")[2], name="Cy")
        play_out(players)
        server.ledger.audit()


def test_the_command_survives_a_kill_and_yields_to_a_newer_one(server_process, cli):
    server = server_process
    assert server.url.startswith("http://127.0.0.1:") and "--host 0.0.0.0" in server.printed
    players = seat(server, "ofc")
    step(to_act(players))
    boards, token = players[0].view("T")["view"]["boards"], server.token
    assert cli("serve", "--data", server.data, "--port", server.port).refused("cannot listen")
    assert server.host.ask("lobby") and server.kill() == ""
    server.start()
    assert server.connect(players[0].token).view("T")["view"]["boards"] == boards
    host = server.connect(token)
    assert host.me["host"] and token != server.token
    with Ledger(server.data / "ledger.sqlite3") as ledger:
        Room(ledger, now=0, name="web")
    assert server.process.wait(PATIENCE) == 1
    assert close_code(host) in (1011, 1012)
    assert server.kill().splitlines() == [
        "the card room has stopped: the room 'web' has been taken over by a newer Room"
    ]


def test_invitations_on_a_network_carry_the_machines_address_there(monkeypatch):
    addresses = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "down": "192.168.0.9",
        "wifi": "192.168.1.20",
    }
    cards = {name: [Mock(family=socket.AF_INET, address=one)] for name, one in addresses.items()}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: cards)
    monkeypatch.setattr(
        "psutil.net_if_stats", lambda: {at: Mock(isup=at != "down") for at in cards}
    )
    for bound, urls in [
        ("0.0.0.0", ("http://127.0.0.1:80/", "http://192.168.1.20:80/")),
        ("127.0.0.1", ("http://127.0.0.1:80/", None)),
        ("::1", ("http://[::1]:80/", None)),
    ]:
        assert serving.page_urls(Mock(getsockname=lambda bound=bound: (bound, 80))) == urls


def test_the_command_refuses_bad_flags(cli, tmp_path):
    for flags, words in [
        (["--port", "70000"], "--port"),
        (["--port", "0", "--pace", "-1"], "pace"),
        (["--port", "0", "--url", "poker.example.com"], "must be like"),
    ]:
        assert cli("serve", "--data", tmp_path, *flags).refused(words)


def test_players_are_told_of_a_locked_database_and_play_on_after_it(serve, monkeypatch):
    monkeypatch.setattr(_worker, "_RETRY_SECONDS", 0.05)
    server = serve(timeout=0.05)
    players = seat(server, "pineapple")
    player = to_act(players)
    before = player.views["T"]
    with closing(sqlite3.connect(server.ledger.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        said = refusal(player, "act", table="T", action="call", turn=before["turn"])
        assert said.startswith("storage") and "ledger.sqlite3" not in said
        assert refusal(server.connect(), "hello", token=player.token).startswith("storage")
        assert player.ask("ping")
    for one in players:
        one.wait(lambda one=one: len(one.pushes("notice")) == 2)
        assert [told["kind"] for told in one.pushes("notice")] == ["storage", "recovered"]
    after = player.view("T")
    assert after["view"] == before["view"] and after["deadline"] > before["deadline"]
    play_out(players)
    server.ledger.audit()


def test_a_newer_room_stops_the_server(server):
    ann, _ = seat(server, "pineapple")
    Room(server.ledger, now=0, name="web")
    assert isinstance(server.app.stopped.exception(PATIENCE), ConflictError)
    assert close_code(ann) in (1011, 1012)


def test_damage_stops_the_server(serve, monkeypatch):
    started = threading.Event()

    def check(ledger):
        started.wait(PATIENCE)
        raise FileFormatError("it is damaged")

    monkeypatch.setattr(Ledger, "check", check)
    server = serve()
    started.set()
    assert isinstance(server.app.stopped.exception(PATIENCE), FileFormatError)


def in_one_batch(server, *requests):
    """Sends requests while the room's thread is held, and returns their numbers."""
    held, release = threading.Event(), threading.Event()
    server.app._worker.ask(lambda club: held.set() or release.wait(PATIENCE))
    held.wait(PATIENCE)
    numbers = [client.send(kind, **fields) for client, kind, fields in requests]
    for client, _, _ in requests:
        client.ask("ping")
    release.set()
    return numbers


def test_waiting_actions_share_a_commit_and_one_that_spoils_it_fails_alone(server, monkeypatch):
    players = [server.guest(name) for name in ("Ann", "Bo")]
    for table in "ABC":
        seat(server, "pineapple", table=table, players=players)

    def calls():
        for table in "ABC":
            view = (player := to_act(players, table)).views[table]
            yield (
                player,
                "act",
                {"table": table, "action": passive(view["view"]), "turn": view["turn"]},
            )

    commits, store, act = [], Room._store, Room.act
    monkeypatch.setattr(Room, "_store", lambda room: commits.append(store(room)))
    requests = list(calls())
    for (client, _, _), number in zip(requests, in_one_batch(server, *requests), strict=True):
        client.reply(number)
    assert len(commits) == 1

    def spoiling(room, table, *others, **named):
        with room.batch():
            act(room, table, *others, **named)
            assert table != "B"

    monkeypatch.setattr(Room, "act", spoiling)
    requests, before = list(calls()), {at: players[0].view(at)["number"] for at in "ABC"}
    numbers, (first, spoiler, last) = in_one_batch(server, *requests), [one[0] for one in requests]
    assert first.reply(numbers[0]) == last.reply(numbers[2]) == {}
    with pytest.raises(Refused, match="internal"):
        spoiler.reply(numbers[1])
    assert [players[0].view(at)["number"] > before[at] for at in "ABC"] == [True, False, True]
    assert not first.pushes("notice")
    server.ledger.audit()


def test_one_sockets_requests_are_served_in_order(server):
    server.host.ask("open", table="T", game="caribbean", values={"pause": 600})
    ann = server.guest("Ann")
    requests = (ann, "sit", {"table": "T"}), (ann, "ante", {"table": "T", "ante": 1})
    assert list(map(ann.reply, in_one_batch(server, *requests))) == [{"chair": 0}, {}]


def test_a_table_that_cannot_be_shown_stops_no_other(server, monkeypatch, caplog):
    players = seat(server, "pineapple")
    seat(server, "ofc", table="Other", players=players)
    monkeypatch.setattr("poker_fast.web.games.ofc.extras", lambda *_: 1 / 0)
    step(to_act(players, "Other"), "Other")
    play_out(players)
    assert "'Other' cannot be shown" in caplog.text and players[0].views["T"]["view"]["result"]


def test_the_rows_of_version_1_open(serve, tmp_path):
    stored = json.loads((Path(__file__).parents[1] / "stored" / "3" / "web_rows.json").read_text())
    with Ledger(tmp_path / "ledger.sqlite3") as ledger, ledger.transaction():
        ledger.dealer.write_rows((name, text, False) for name, text in stored.items())
    server = serve()
    assert server.connect("the token of the host").me["host"]
    ann = server.connect("the token of Ann")
    assert ann.me["name"] == "Anna" and ann.ask("lobby")["chat"][0]["text"] == "hello"
    server.connect().ask("join", invitation="an invitation", name="Bo")
    assert "taken" in refusal(server.guest("Cy"), "rename", name="Ann")
    with server.ledger.transaction():
        server.ledger.dealer.write_rows([("web/web/version/", "2", False)])
    with pytest.raises(FileFormatError, match="version"):
        App(server.ledger)


@pytest.mark.filterwarnings("ignore:Using `httpx`")
def test_the_manuals_site_runs(tmp_path, monkeypatch):
    pytest.importorskip("fastapi")
    from starlette.testclient import TestClient

    page = (Path(__file__).parents[2] / "docs" / "serving.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    exec(page.partition("title=club.py\n")[2].partition("```")[0], example := {})
    example["SESSIONS"]["key"] = "Ann"
    web = TestClient(example["site"], cookies={"session": "key"})
    with web, web.websocket_connect("wss://club.example.com/poker/socket") as socket:
        socket.send_json({"id": 1, "type": "hello"})
        assert socket.receive_json()["result"]["me"]["host"]
    assert example["poker"].stopped.done()
