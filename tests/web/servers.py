"""Servers on loopback, in a thread or as a process, and a plain client of their protocol."""

import json
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from itertools import count
from pathlib import Path

import httpx
from websockets.sync.client import connect

from poker_fast.ledger import Ledger
from poker_fast.web import App, serving
from poker_fast.web.study import StudyApp
from tests.postgres import unsynced

PATIENCE = 20


class Refused(Exception):
    def __init__(self, error):
        super().__init__("{code}: {message}".format_map(error))
        self.code = error["code"]


class Client:
    """Keeps every frame that it reads, the latest ``me``, and each table's view and events."""

    def __init__(self, url, **options):
        self._stack = ExitStack()
        address = f"ws{url.removeprefix('http')}socket"
        self.socket = self._stack.enter_context(
            connect(address, proxy=None, max_size=None, close_timeout=1, **options)
        )
        self.frames, self.views, self.events, self.me, self.token = [], {}, {}, None, None
        self._ids = count()

    def close(self):
        self._stack.close()

    def read(self, timeout=PATIENCE):
        self.frames.append(frame := json.loads(self.socket.recv(timeout)))
        body = frame.get("result", frame)
        self.me = body.get("me", self.me)
        if "view" in body and "events" in body:
            self.views[body["table"]] = body["view"]
            self.events.setdefault(body["table"], []).extend(body["events"])
        return frame

    def send(self, type, /, **fields):
        self.socket.send(json.dumps({"id": (number := next(self._ids)), "type": type, **fields}))
        return number

    def reply(self, number):
        found = self.wait(lambda: [one for one in self.frames[-200:] if one.get("id") == number])[0]
        if not found["ok"]:
            raise Refused(found["error"])
        return found["result"]

    def ask(self, type, /, **fields):
        """Returns the result of a request, or raises ``Refused``."""
        return self.reply(self.send(type, **fields))

    def wait(self, condition):
        """Reads until the condition gives something true, and returns that."""
        until = time.monotonic() + PATIENCE
        while not (found := condition()):
            self.read(until - time.monotonic())
        return found

    def pushes(self, type):
        return [one for one in self.frames if one["type"] == type]

    def view(self, table):
        """Returns the table as it stands, and watches it."""
        after = self.views[table]["number"] if table in self.views else None
        if after is None:
            self.ask("watch", table=table)
        else:
            self.ask("lobby", on=False)  # its reply follows every push that is due
        return self.views[table]


class Served:
    """``url`` is the page, and ``host_link`` opens it as the host, whose token is ``token``."""

    def __init__(self):
        self._clients, self._host = [], None

    @property
    def token(self):
        return self.host_link.rpartition("/")[2]

    def connect(self, token=None, **options):
        """Returns a client, which is signed in if it is given a token."""
        self._clients.append(client := Client(self.url, **options))
        if token:
            client.token = token
            client.ask("hello", token=token)
        return client

    @property
    def host(self):
        self._host = self._host or self.connect(self.token)
        return self._host

    def invite(self, **fields):
        """Returns the link of a new invitation."""
        return self.host.ask("invite", base=self.url, **fields)["link"]

    def guest(self, name):
        """Returns a new guest's client. ``link_for`` opens the page as them."""
        client = self.connect()
        client.token = client.ask("join", invitation=self.invite().rpartition("/")[2], name=name)[
            "token"
        ]
        return client

    def link_for(self, client):
        return f"{self.url}#/enter/{client.token}"

    def _close_clients(self):
        for client in self._clients:
            client.close()
        self._clients, self._host = [], None


class InThread(Served):
    """``mount`` may put the application under ``prefix`` in another."""

    def __init__(self, place, *, pace=0, mount=None, prefix="", timeout=30, **options):
        super().__init__()
        self.ledger = unsynced(Ledger(place, timeout=timeout))
        self.app = App(self.ledger, pace=pace, **options)
        self._listener = serving.listen("127.0.0.1", 0)
        self.url = serving.page_urls(self._listener)[0] + prefix
        self.host_link = None if "sign_in" in options else self.app.host_link(self.url)
        self._server = serving.server_for(self.app)
        if mount:
            self._server.config.app = mount(self.app)
        self._thread = threading.Thread(
            target=self._server.run, args=[[self._listener]], daemon=True
        )
        self._thread.start()

    def stop(self, *, wait=False):
        """Uvicorn takes a fifth of a second to end, which a test need not wait for."""
        self._close_clients()
        self.app.close()
        self.ledger.close()
        if wait:
            self._thread.join(PATIENCE)


class Study:
    """The study pages on loopback. ``ask`` makes a page's request, or raises ``Refused``."""

    def __init__(self, files, **options):
        self.app = StudyApp(files, **options)
        listener = serving.listen("127.0.0.1", 0)
        self.url = serving.page_urls(listener)[0]
        self.link = self.app.link(self.url)
        headers = {"authorization": f"Bearer {self.link.rpartition('/')[2]}"}
        self.http = httpx.Client(
            base_url=f"{self.url}study/api/",
            headers=headers,
            timeout=PATIENCE,
            trust_env=False,
            verify=False,  # plain HTTP has no use for the certificates, which are slow to load
        )
        run = serving.server_for(self.app).run
        threading.Thread(target=run, args=[[listener]], daemon=True).start()

    def ask(self, name, /, **fields):
        reply = self.http.post(name, json=fields).raise_for_status().json()
        if "error" in reply:
            raise Refused({"code": "refused", "message": reply["error"]})
        return reply["result"]

    def open(self, devices, page="", size="desktop"):
        """Returns a browser's page that has followed the link, and gone on to ``#/page``."""
        opened = devices.open(self.link, size)
        opened.wait_for_url(lambda url: "enter" not in url)
        opened.goto(f"{self.url}study/#/{page}")
        return opened

    def stop(self):
        self.http.close()
        self.app.close()


class InProcess(Served):
    """The command itself. After ``kill``, ``start`` serves the same data on the same port."""

    def __init__(self, data, *, pace=0):
        super().__init__()
        self.data, self.port, self._pace, self.process = data, 0, pace, None
        self.start()

    def start(self, *flags):
        command = [sys.executable, "-m", "poker_fast", "serve", "--data", str(self.data)]
        self.process = subprocess.Popen(
            [*command, "--port", str(self.port), "--pace", str(self._pace), *flags],
            cwd=Path(__file__).parents[2],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.printed = ""
        for line in self.process.stdout:
            self.printed += line
            if "Ctrl+C" in line:
                break
        links = [word for word in self.printed.split() if word.startswith("http")]
        assert links, self.printed
        self.host_link = links[0]
        self.url = self.host_link.partition("#")[0]
        self.port = int(self.url.rstrip("/").rpartition(":")[2])

    def kill(self):
        """Kills it with no warning, and returns all that it printed after its link."""
        self.process.kill()
        rest = "" if self.process.stdout.closed else self.process.communicate()[0]
        self._close_clients()
        return rest

    stop = kill
