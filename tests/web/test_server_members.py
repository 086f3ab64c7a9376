"""Who gets in, under what name, and with which powers."""

import logging
import re
import time

import httpx
import pytest
import segno

from poker_fast.errors import PokerError
from poker_fast.ledger import Ledger
from poker_fast.web import Identity, _limits
from poker_fast.web._requests import REQUESTS
from tests.web.playing import close_code, play_out, refusal, seat

pytestmark = pytest.mark.unsanitized

SAMPLES = {str: "T", int: 1, float: 1, bool: True, dict: {}}
# Written out, so that a request cannot lose its guard unnoticed.
FOR_ANYONE = {"hello", "whose", "invitation", "join"}
FOR_THE_HOST = """forms open settings change bomb_pot close pause resume void kick add_bot schedule
start cancel invite invitations revoke guest_link give members"""


def secret(link):
    return link.rpartition("/")[2]


def sample(name):
    return {field: SAMPLES[REQUESTS[name].kinds[field]] for field in REQUESTS[name].required}


def test_nothing_is_served_without_signing_in(server, monkeypatch):
    monkeypatch.setattr(_limits, "SIGN_IN_FAILURES", 1000)
    seat(server, "pineapple")
    stranger = server.connect()
    for name in REQUESTS:
        fields = sample(name) | ({"token": server.token[:-1]} if name == "hello" else {})
        assert refusal(stranger, name, **fields).startswith("unauthorized"), name
    assert refusal(stranger, "hello").startswith("unauthorized")
    assert refusal(stranger, "hello", token=secret(server.invite())).startswith("unauthorized")
    assert refusal(stranger, "join", invitation=server.token, name="X").startswith("unauthorized")
    assert {frame["type"] for frame in stranger.frames} == {"reply"}
    assert stranger.ask("ping")["time"] == pytest.approx(time.time(), abs=20)


def test_only_the_host_has_the_hosts_powers(server):
    ann = server.guest("Ann")
    assert (server.host.me["host"], ann.me["host"]) == (True, False)
    assert {name for name, one in REQUESTS.items() if one.caller == "anyone"} == FOR_ANYONE
    for name in FOR_THE_HOST.split():
        assert refusal(ann, name, **sample(name)).startswith("forbidden"), name
    assert refusal(ann, "hello", token=server.token).startswith("refused")


def test_guessing_closes_the_socket(server):
    stranger = server.connect()
    for guess in range(5):
        refusal(stranger, "hello", token=str(guess))
    assert close_code(stranger) == 1008


def test_an_invitation_names_a_table_and_runs_out(server):
    host = server.host
    host.ask("open", table="Kitchen", game="ofc")
    made = host.ask("invite", base=server.url, table="Kitchen", uses=1)
    assert made["link"].startswith(f"{server.url}#/join/") and made["local"]
    ann, bo, invitation = server.connect(), server.connect(), secret(made["link"])
    shown = ann.ask("invitation", invitation=invitation)
    assert (shown["host"], shown["table"], shown["title"]) == ("Host", "Kitchen", "Pineapple OFC")
    assert refusal(ann, "join", invitation=invitation, name="host").startswith("refused")
    assert ann.ask("join", invitation=invitation, name=" Ann ")["table"] == "Kitchen"
    assert ann.ask("sit", table="Kitchen") == {"chair": 0}
    assert (ann.me["name"], ann.me["tables"], ann.me["chips"]) == ("Ann", ["Kitchen"], 9800)
    revoked = host.ask("invite", base=server.url)
    assert [one["uses"] for one in host.ask("invitations")["invitations"]] == [50]
    host.ask("revoke", invitation=revoked["invitation"])
    for link in made["link"], revoked["link"], server.invite(hours=1e-12):
        assert refusal(bo, "join", invitation=secret(link), name="Bo").startswith("unauthorized")
    assert "must be like" in refusal(host, "invite", base="javascript:alert(1)")


def test_the_qr_code_is_that_of_the_link(server):
    made = server.host.ask("invite", base="http://192.168.1.5:8000")
    assert made["link"].startswith("http://192.168.1.5:8000/#/join/") and not made["local"]
    bars = [map(int, bar) for bar in re.findall(r"M(\d+) (\d+)h(\d+)", made["qr"]["path"])]
    drawn = {(x - 4 + at, y - 4) for x, y, length in bars for at in range(length)}
    matrix = segno.make_qr(made["link"]).matrix
    assert drawn == {(x, y) for y, row in enumerate(matrix) for x, dark in enumerate(row) if dark}
    assert made["qr"]["size"] == len(matrix) + 8


def test_no_name_passes_for_another(serve, tmp_path):
    with Ledger(tmp_path / "ledger.sqlite3") as ledger:
        ledger.buy_in("Olga", 5)
    server = serve()
    server.guest("Ann Lee")
    server.ledger.buy_in("Late", 5)
    client, invitation = server.connect(), secret(server.invite())
    taken = ["Ann Lee", "ann  lee", "AnnLee", "Аnn Lее", "Ａnn Lee", "Ann\u200d Lee", "Ànn 1ee"]
    of_the_house = ["Bot Ada", "bot zed", "В0t Ada", "Dealer", "DEALER 2", "House", "Host", "H0st"]
    unfit = ["", " ", "\u3164", "\u2800", "\u0301", "a\x00b", "a\u202eb", "x" * 21, "room/web/x"]
    for name in [*taken, *of_the_house, *unfit, "Olga", "0lga", "Late"]:
        assert refusal(client, "join", invitation=invitation, name=name).startswith("refused"), name
    for name in "Botha", "<b>Zoë & co", "李雷", "نرگس":
        assert server.guest(name).me["name"] == name
    assert server.ledger.account("Olga").balance == 5


def test_a_new_name_keeps_the_chips_the_hands_and_the_token(server):
    ann, bo = seat(server, "caribbean")
    play_out([ann, bo])
    assert "leave your tables" in refusal(ann, "rename", name="Anna")
    ann.ask("leave", table="T")
    chips, hands = ann.me["chips"], ann.ask("hands")["hands"]
    assert "taken" in refusal(ann, "rename", name="bo")
    ann.ask("rename", name="Anna")
    again = server.connect(ann.token)
    assert (again.me["name"], again.me["chips"]) == ("Anna", chips) == (ann.me["name"], chips)
    assert again.ask("hands")["hands"] == hands != []
    assert again.ask("replay", hand=hands[0]["hand"])["seat"] == 0
    assert "taken" in refusal(server.guest("Cy"), "rename", name="Ann")
    nets = {one["name"]: one["net"] for one in server.host.ask("members")["members"]}
    assert nets["Anna"] == hands[0]["net"] == chips - 10_000 and "Ann" not in nets


def test_revoking_ends_the_sockets_the_token_and_the_seat(server):
    ann, bo = seat(server, "pineapple")
    server.host.ask("revoke", name="Ann")
    assert close_code(ann) == 4401
    assert refusal(server.connect(), "hello", token=ann.token).startswith("unauthorized")
    play_out([bo])
    bo.wait(lambda: len(bo.views["T"]["players"]) == 1 or play_out([bo]))
    link = server.host.ask("guest_link", name="Ann", base=server.url)["link"]
    assert server.connect(secret(link)).me["chips"] == server.ledger.account("Ann").balance
    assert refusal(server.host, "revoke", name="Host").startswith("refused")


def test_a_member_can_end_their_other_tokens(server):
    ann = server.guest("Ann")
    phone = server.connect(ann.ask("link", base=server.url)["token"])
    kept = ann.ask("link", base=server.url, revoke=True)["token"]
    assert close_code(phone) == 4401 and server.connect(kept).me["name"] == "Ann"
    for token in ann.token, phone.token:
        assert refusal(server.connect(), "hello", token=token).startswith("unauthorized")


def test_new_links_push_out_unused_ones_before_the_one_in_use(server):
    assert server.host.me["host"]
    links = [server.app.host_link() for _ in range(12)]
    assert server.connect(server.token).me["host"] and server.connect(secret(links[-1])).me["host"]
    assert refusal(server.connect(), "hello", token=secret(links[0])).startswith("unauthorized")
    server.app.host_link(revoke=True)
    assert close_code(server.host) == 4401


def test_no_secret_is_stored_or_logged(server, tmp_path, caplog, monkeypatch):
    caplog.set_level(logging.INFO)
    invitation, ann = secret(server.invite()), server.guest("Ann")
    httpx.get(
        f"{server.url}histories", headers={"authorization": f"Bearer {ann.token}"}, trust_env=False
    )
    monkeypatch.setattr("poker_fast.web._club.Club.me", lambda *_: 1 / 0)
    said = refusal(server.connect(), "hello", token=ann.token)
    said += refusal(server.connect(), "hello", token=[server.token])
    assert said.startswith("internal") and "ZeroDivisionError" in caplog.text
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("ledger*"))
    assert b"Ann" in stored
    for one in server.token, invitation, ann.token:
        assert len(one) >= 32 and one.encode() not in stored and one not in caplog.text + said


def test_the_guests_are_limited(server, monkeypatch):
    monkeypatch.setattr(_limits, "GUESTS", 50)
    server.guest("Ann")
    invitation, bo = secret(server.invite()), server.connect()
    monkeypatch.setattr(_limits, "GUESTS", 1)
    assert refusal(bo, "join", invitation=invitation, name="Bo").startswith("limit")
    server.host.ask("revoke", name="Ann")
    bo.ask("join", invitation=invitation, name="Bo")


def test_chips_are_given_and_a_broke_member_is_refilled(server):
    ann, host = server.guest("Ann"), server.host
    assert refusal(ann, "refill").startswith("refused")
    host.ask("give", name="Ann", chips=-9990)
    ann.wait(lambda: ann.me["may_refill"])
    assert ann.me["chips"] == 10 and "9,990" in ann.pushes("notice")[0]["text"]
    host.ask("open", table="T", game="pineapple")
    assert ann.view("T")["extras"]["sit"] == {"least": 40, "most": 500, "usual": 200}
    refusal(ann, "sit", table="T", chair=99)
    assert server.ledger.account("Ann").balance == 10
    ann.ask("sit", table="T")
    assert (ann.me["chips"], ann.me["may_refill"]) == (9810, False)
    assert refusal(host, "give", name="Ann", chips=10**9 + 1).startswith("limit")
    assert [one["net"] for one in host.ask("members")["members"]] == [0, 0]


def test_it_mounts_in_fastapi_with_the_sites_own_sign_in(serve):
    fastapi = pytest.importorskip("fastapi")

    async def sign_in(connection):
        name = connection.cookies.get("user")
        return name and Identity(name=name, host=name == "Boss")

    def mount(app):
        (site := fastapi.FastAPI()).mount("/poker", app)
        return site

    server = serve(sign_in=sign_in, mount=mount, prefix="poker/")
    names = "Boss", "Bot Ada"
    boss, twin = (server.connect(additional_headers={"cookie": f"user={one}"}) for one in names)
    assert refusal(server.connect(), "hello", token="x").startswith("anonymous")
    assert boss.ask("hello")["me"]["host"]
    assert "by itself" in refusal(boss, "invite", base=server.url)
    boss.ask("open", table="T", game="pineapple", values={"bots": 2, "bot_seconds": 600})
    assert not twin.ask("hello")["me"]["host"] and twin.me["chips"] == 10_000
    view = twin.view("T")
    assert "Bot Ada" in view["names"] and view["view"]["cards"] == []
    for request in "leave", "sit_out", "hint":
        assert "not seated" in refusal(twin, request, table="T")
    with httpx.Client(base_url=server.url, trust_env=False) as web:
        assert web.get("proof.js").status_code == 200
        assert web.get("histories").status_code == 401
        assert web.get("histories", headers={"cookie": "user=Boss"}).status_code == 200
    with pytest.raises(PokerError, match="no links"):
        server.app.host_link()
