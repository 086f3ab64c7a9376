"""Headers, origins, malformed messages, and the limits on size, rate and connections."""

import json
import re
import socket
import threading
from pathlib import Path

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from poker_fast.web import _limits
from poker_fast.web._requests import REQUESTS
from poker_fast.web._wire import encode
from tests.web.playing import close_code, play_out, refusal, seat
from tests.web.servers import Refused

pytestmark = pytest.mark.unsanitized


@pytest.fixture
def web(server):
    with httpx.Client(base_url=server.url, trust_env=False, verify=False) as client:
        yield client


def test_every_response_has_a_strict_policy(web):
    for path, status in ("", 200), ("proof.js", 200), ("nothing", 404), ("histories", 401):
        response = web.get(path)
        policy = response.headers["content-security-policy"]
        assert response.status_code == status and "server" not in response.headers
        for part in "default-src 'none'", "script-src 'self';", "frame-ancestors 'none'":
            assert part in policy
        assert "unsafe" not in policy and "*" not in policy
        assert response.headers["x-content-type-options"] == "nosniff"
        assert response.headers["referrer-policy"] == "no-referrer"
    assert web.post("").status_code == 405
    assert web.get("%2e%2e/_app.py").status_code == web.get("a%00b").status_code == 404


def test_files_are_compressed_and_checked_by_their_tag(web):
    first = web.get("proof.js")
    assert first.headers["content-encoding"] == "gzip"
    assert first.headers["content-type"].startswith("text/javascript")
    assert (first.headers["cache-control"], first.headers["vary"]) == (
        "no-cache",
        "Accept-Encoding",
    )
    assert web.get("proof.js", headers={"if-none-match": first.headers["etag"]}).status_code == 304


def test_only_our_own_host_names_are_answered(serve):
    server = serve(url="https://poker.example.com/club", hosts=["den.local"])
    good = "localhost:1", "192.168.1.5:80", "[::1]:80", "Poker.example.com", "den.local:8000"
    bad = "evil.example", "poker.example.com.evil.example", "127.0.0.1.evil.example", "a;b", "[x]"
    with httpx.Client(base_url=server.url, trust_env=False, verify=False) as web:
        found = [web.get("proof.js", headers={"host": host}).status_code for host in good + bad]
    assert found == [200] * 5 + [400] * 5
    assert server.invite().startswith("https://poker.example.com/club/#/join/")
    server.connect(server.token, origin="https://poker.example.com")
    port = httpx.URL(server.url).port
    server.url = f"http://evil.example:{port}/"  # a name in the request alone
    with socket.create_connection(("127.0.0.1", port)) as own, pytest.raises(InvalidStatus):
        server.connect(sock=own, origin=server.url[:-1])


def test_another_sites_page_is_refused(server, web):
    server.connect(server.token, origin=server.url[:-1])
    for origin in "http://evil.example", "null", "http://127.0.0.1:1", f"{server.url[:-1]}.evil":
        with pytest.raises(InvalidStatus, match="403"):
            server.connect(origin=origin)
        assert web.get("histories", headers={"origin": origin}).status_code == 403
    server.url += "elsewhere/"
    with pytest.raises(InvalidStatus, match="403"):
        server.connect()


def test_a_frame_that_is_no_request_closes_the_socket(server, caplog):
    ids = "true", "-1", "1.0", '"1"', "null", "[]", str(2**53), "9" * 5000
    frames = ["", "{", "[]", "1", "null", '"a"', "{}", "[" * 8000, b"{}", '{"id": 1, "a": NaN}']
    for frame in [*frames, *[f'{{"id": {one}, "type": "ping"}}' for one in ids]]:
        (client := server.connect()).socket.send(frame)
        assert close_code(client) == 1003, frame
    assert not caplog.records


def test_a_field_of_any_shape_is_refused_plainly(server, caplog):
    ann, _ = seat(server, "ofc")
    server.host.ask("sit", table="T")
    odd = (
        None,
        True,
        -1,
        2**53,
        1.5,
        "",
        "\x00",
        "\ud800",
        "é" * 300,
        [],
        {"\ud800": [1]},
        {"top": 1},
    )
    usual = {"table": "T", "tournament": "F", "game": "ofc", "name": "Nobody", "base": server.url}
    plain = {str: "x", int: 1, float: 1, bool: False, dict: {}}
    harmless = REQUESTS.keys() - {"close", "void", "leave", "link", "rename", "pause"}
    for name in sorted(harmless):
        kinds, required = REQUESTS[name].kinds, REQUESTS[name].required
        fields = {key: usual.get(key, plain[kinds[key]]) for key in required}
        for key in [*kinds, "other"]:
            for number in [server.host.send(name, **fields | {key: value}) for value in odd]:
                try:
                    server.host.reply(number)
                except Refused as error:
                    assert error.code in ("malformed", "refused", "limit", "unauthorized"), (
                        name,
                        key,
                    )
                    if error.code == "unauthorized":
                        server._host = None
                        break
    for kind in None, 1, [], {}, "nothing":
        assert refusal(ann, kind).startswith("malformed")
    assert refusal(ann, "sit", table="T", chips=True).startswith("malformed")
    ann.socket.send('{"id": 900, "type": "invite", "base": "x", "hours": 1e999}')
    with pytest.raises(Refused, match="malformed"):
        ann.reply(900)
    assert not caplog.records and not server.app.stopped.done()


def test_a_long_message_closes_the_socket(serve, tmp_path):
    for uvicorns_limit in 8192, 1 << 24:  # mounted, the application has to keep the limit itself
        server = serve(tmp_path / f"{uvicorns_limit}")
        server._server.config.ws_max_size = uvicorns_limit
        assert refusal(server.host, "chat", text="x" * 8100).startswith("limit")
        server.host.send("chat", text="x" * 8200)
        assert close_code(server.host) == 1009


def test_a_burst_is_refused_and_a_flood_is_cut_off(server, monkeypatch):
    monkeypatch.setattr(_limits, "REQUESTS_A_SECOND", 0.001)
    client = server.connect()
    for _ in range(60):
        client.ask("ping")
    assert refusal(client, "ping").startswith("limit")
    with pytest.raises(ConnectionClosed) as caught:
        for _ in range(200):
            refusal(client, "ping")
    assert caught.value.rcvd.code == 1008


def test_unanswered_requests_and_slow_jobs_are_limited(server, monkeypatch):
    ann, bo = seat(server, "pineapple")
    release = threading.Event()
    monkeypatch.setattr(
        "poker_fast.web.handlers.past._newest_first", lambda *_: release.wait(20) and []
    )
    try:
        slow = [ann.send("hands") for _ in range(8)]
        assert refusal(ann, "hands").startswith("limit")
        play_out([ann, bo])  # slow work holds up no table
        monkeypatch.setattr(_limits, "UNANSWERED", 8)
        assert refusal(ann, "lobby").startswith("limit")
    finally:
        release.set()
    assert [ann.reply(number)["hands"] for number in slow] == [[]] * 8


def test_connections_are_limited(server, monkeypatch):
    monkeypatch.setattr(_limits, "STRANGER_CONNECTIONS", 2)
    pages = [server.connect(server.token) for _ in range(9)]
    assert close_code(pages[0]) == 4409 and pages[1].ask("lobby")["online"] == ["Host"]
    strangers = [server.connect(), server.connect()]
    assert all(one.ask("ping") for one in strangers) and close_code(server.connect()) == 1013
    monkeypatch.setattr(_limits, "STRANGER_CONNECTIONS", 32)
    assert server.connect().ask("ping")
    monkeypatch.setattr(_limits, "CONNECTIONS", 11)
    assert close_code(server.connect()) == 1013


def test_a_socket_that_never_signs_in_or_falls_silent_is_closed(server, monkeypatch):
    monkeypatch.setattr(_limits, "SIGN_IN_SECONDS", 0.05)
    assert close_code(server.connect()) == 1008
    monkeypatch.setattr(_limits, "SIGN_IN_SECONDS", 30)
    monkeypatch.setattr(_limits, "SILENT_SECONDS", 0.1)
    assert close_code(server.connect(server.token)) == 1008


def test_a_client_that_does_not_read_holds_up_nobody_and_is_dropped(server):
    ann, bo = seat(server, "pineapple")
    with socket.socket() as narrow:
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        narrow.connect(("127.0.0.1", httpx.URL(server.url).port))
        slow = server.connect(server.guest("Cy").token, sock=narrow, max_queue=1)
        slow.ask("watch", table="T")

        def fill(club):
            (client,) = [one for one in club.online["Cy"] if one.tables]
            for _ in range(200):
                club.send(client, json.dumps({"type": "filler", "text": "x" * 4000}))

        def is_watching(club):
            return len(club.tables["T"].watchers) == 3

        for _ in range(200):
            if not server.app._worker.ask(
                lambda club: is_watching(club) and not fill(club)
            ).result():
                break
            ann.ask("ping")
        play_out([ann, bo])
        assert bo.views["T"]["view"]["result"] and not server.app._worker.ask(is_watching).result()


def test_chat_stays_text_and_is_limited(server, monkeypatch):
    ann, bo = seat(server, "pineapple")
    server.host.ask("lobby")
    ann.ask("chat", table="T", text=" <img src=x>\u202e hi\n\x1b 👍 ")
    line = bo.wait(lambda: bo.pushes("chat"))[0]["line"]
    assert (line["name"], line["text"]) == ("Ann", "<img src=x> hi 👍")
    assert refusal(ann, "chat", text="x" * 301).startswith("limit")
    assert refusal(ann, "chat", text=" \n").startswith("refused")
    monkeypatch.setattr(_limits, "CHAT_LINES", 3)
    with pytest.raises(Refused, match="too much chat"):
        for number in range(30):
            bo.ask("chat", text=str(number))
    assert [one["text"] for one in ann.ask("lobby")["chat"]] == [
        str(number - at) for at in (3, 2, 1)
    ]
    assert server.host.ask("watch", table="T")["chat"] == [line]
    assert {one["table"] for one in server.host.pushes("chat")} == {None}


def test_no_number_is_sent_that_javascript_would_round(server):
    data = {"a": [2**53 - 1, 2**53, -(10**18)], "b": 0.1234567890123456, "c": ":" + "1" * 20}
    assert json.loads(encode(data)) == data | {"a": [2**53 - 1, str(2**53), str(-(10**18))]}
    for game, values in [
        ("pineapple", {"big_blind": 10**9 + 1}),
        ("pineapple", {"rules_file": "big_blind = 2_000_000_000"}),
        ("caribbean", {"progressive.flush": "2,000,000,000"}),
        ("caribbean", {"max_ante": 10**9, "paytable.pair": 10**9}),
        ("ofc", {"max_buy_in": 2**53 - 1}),
    ]:
        assert refusal(server.host, "open", table="T", game=game, values=values).startswith("limit")
    server.host.ask("open", table="T", game="ofc")
    assert server.host.view("T")["max_buy_in"] == 10**9


def test_the_protocols_page_has_every_request_and_field():
    page = (Path(__file__).parents[2] / "docs/reference/protocol.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (`.*?) \|(.*?)\|", page, re.M)
    for name, request in REQUESTS.items():
        cells = " ".join(fields for names, fields in rows if f"`{name}`" in names)
        assert f"`{name}`" in page and request.kinds.keys() <= set(re.findall(r"`(\w+)", cells)), (
            name
        )
