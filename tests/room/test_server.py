"""The example server, played by scripted clients on loopback and killed again and again."""

import json
import random
import subprocess
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from poker_fast.ledger import Ledger
from poker_fast.room import Room
from tests.pineapple.play import SCALE
from tests.room.play import RULES, choose

client = pytest.importorskip("websockets.sync.client")
exceptions = pytest.importorskip("websockets.exceptions")
pytestmark = pytest.mark.unsanitized

SERVER = Path(__file__).parents[2] / "examples" / "server.py"
PLAYERS = "Ann", "Bo", "Cy"


@contextmanager
def serving(folder):
    command = [sys.executable, SERVER, folder, *PLAYERS, "--port=0", "--pause=0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            address = server.stdout.readline().strip()
            assert address.startswith("ws://127.0.0.1:"), server.stderr.read()
            yield address, json.loads((folder / "tokens.json").read_bytes()), server
        finally:
            server.kill()
        assert server.stderr.read() == ""


class Client:
    """One player at one table. It answers each turn, and says it all again after a kill."""

    def __init__(self, name, table, progress):
        self.name, self.table, self.progress = name, table, progress
        self.rng = random.Random(f"{name} {table}")
        self.events, self.last_act, self.accepted = [], None, Counter()

    def wishes(self, event):
        mine = event.get("name") == self.name
        if event["type"] == "turn" and mine:
            self.last_act = {"do": "act", "action": choose(event, self.rng), "turn": event["turn"]}
            yield self.last_act
            yield self.last_act  # a double click
        elif event["type"] == "stacks" or (event["type"] == "sat" and mine):
            if event.get("stacks", {}).get(self.name, 99) < 20:
                yield {"do": "add_chips", "chips": 50}
            yield {"do": "ante", "chips": 2, "progressive": True}

    def play(self, address, token):
        with (
            suppress(exceptions.ConnectionClosed, OSError, EOFError),
            client.connect(address, proxy=None) as socket,
        ):
            socket.send(token)
            asked = []

            def ask(message):
                asked.append(message)
                socket.send(json.dumps({"table": self.table, **message}))

            ask({"do": "watch", "after": len(self.events)})
            ask({"do": "sit", "chips": 100, "post": True})
            ask({"do": "add_chips", "chips": 20})
            ask({"do": "ante", "chips": 2})
            if self.last_act:
                ask(self.last_act)
            for message in map(json.loads, socket):
                if "events" not in message:
                    sent = asked.pop(0)
                    if sent["do"] == "act" and message["error"] is None:
                        self.accepted[sent["turn"]] += 1
                        self.progress.release()
                    continue
                self.events += message["events"]
                for wish in [wish for event in message["events"] for wish in self.wishes(event)]:
                    ask(wish)


def test_no_kill_loses_a_chip_doubles_an_action_or_breaks_a_feed(tmp_path):
    rng, progress = random.Random(1), threading.Semaphore(0)
    clients = [Client(name, table, progress) for name in PLAYERS for table in RULES]
    for _ in range(15 * SCALE):
        with ThreadPoolExecutor(len(clients)) as pool, serving(tmp_path) as (address, tokens, _):
            while progress.acquire(blocking=False):
                pass
            playing = [pool.submit(one.play, address, tokens[one.name]) for one in clients]
            for _ in range(rng.randrange(10, 40)):
                assert progress.acquire(timeout=30)
            time.sleep(rng.random() / 100)
        for future in playing:
            with suppress(exceptions.InvalidHandshake):
                future.result()

    with Ledger(tmp_path / "ledger.sqlite3") as ledger:
        ledger.audit()
        assert sum(account.balance for account in ledger.accounts()) + ledger.house == 30_000
        room = Room(ledger, now=0)
        for one in clients:
            feed = room.feed(one.table, one.name, limit=10_000)
            assert one.events == feed[: len(one.events)] and len(one.events) > 50
            assert set(one.accepted.values()) == {1}
            turns = [event["turn"] for event in feed if "turn" in event]
            plays = [e for e in feed if e.get("name") == one.name and e.get("action")]
            assert len(set(turns)) == len(turns) and set(one.accepted) <= set(turns)
            assert len(one.accepted) <= len(plays)
            assert any(event["type"] == "result" for event in feed)


def test_a_wrong_token_or_a_bad_message_gets_nothing(tmp_path):
    with serving(tmp_path) as (address, tokens, _):
        with client.connect(address, proxy=None) as socket:
            socket.send("é guess")
            with pytest.raises(exceptions.ConnectionClosed, match="unknown token"):
                socket.recv(10)
        with client.connect(address, proxy=None) as socket:
            socket.send(tokens["Ann"])
            for message in (
                "{",
                "[" * 4000,
                '{"do": "close", "table": "ofc"}',
                '{"do": "watch", "table": "ofc", "after": "x"}',
                '{"do": "sit", "table": ["ofc"], "chips": 5}',
                '{"do": "sit", "table": "ofc", "chips": 1001}',
            ):
                socket.send(message)
                assert json.loads(socket.recv(10))["error"]
            socket.send('{"do": "sit", "table": "ofc", "chips": 5, "house": true, "name": "Bo"}')
            assert json.loads(socket.recv(10)) == {"error": None}
    with Ledger(tmp_path / "ledger.sqlite3") as ledger:
        assert [account.held for account in ledger.accounts()] == [5, 0, 0]


def test_the_example_stays_short():
    assert len(SERVER.read_text(encoding="utf-8").splitlines()) <= 150
