"""Loads ``poker-fast serve`` with scripted players on loopback: ``python -m benchmarks.load``.

Each acts about a second after their turn comes, and sends a seed for each deal as a browser does.
An action is timed from its sending until the last player at the table has been told of it. The
clients share one process, so their own delays are counted in. The status is 1 if the bar is missed.

Memory rises at first, while each table keeps its last two hands and SQLite fills its cache. To
see it level off, give more ``--seconds``.
"""

import argparse
import asyncio
import gc
import json
import random
import subprocess
import sys
import tempfile
import time
from itertools import count, cycle
from statistics import quantiles

import msgspec
import psutil
from websockets.asyncio.client import connect

from poker_fast.web.serving import tune_process

BAR_SECONDS = 0.1
SEATINGS = [("pineapple", 6), ("pineapple", 6), ("pineapple", 6), ("ofc", 3), ("caribbean", 4)]


class TimedTable:
    """Times how long each action takes to reach everyone at one table."""

    def __init__(self, name, game, seats, delays):
        self.name, self.game, self.seats, self.delays = name, game, seats, delays
        self.sent = {}  # by actor: when, the last event before it, and who has been told

    def heard(self, listener, event):
        sent = self.sent.get(event["name"])
        if sent and event["number"] > sent[1]:
            sent[2].add(listener)
            if len(sent[2]) == self.seats:
                self.delays.append(time.perf_counter() - self.sent.pop(event["name"])[0])


class Client:
    """A socket whose replies are awaited, and whose other frames go to ``pushed``."""

    def __init__(self, socket):
        self.socket, self.ids, self.replies = socket, count(), {}
        self.reader = asyncio.create_task(self.read())

    async def read(self):
        async for text in self.socket:
            frame = msgspec.json.decode(text)
            if frame["type"] == "reply":
                self.replies.pop(frame["id"]).set_result(frame)
            elif frame["type"] == "table":
                self.pushed(frame)

    def pushed(self, frame):
        pass

    async def ask(self, kind, /, **fields):
        reply = self.replies[number := next(self.ids)] = asyncio.Future()
        await self.socket.send(json.dumps({"id": number, "type": kind, **fields}))
        return await reply

    async def must(self, kind, /, **fields):
        while (reply := await self.ask(kind, **fields)).get("error", {}).get("code") == "limit":
            await asyncio.sleep(0.1)
        assert reply["ok"], reply
        return reply["result"]


def choose(seen):
    """Checks or calls, sometimes raises or folds, and fills an OFC board from the bottom."""
    offers = {one["kind"]: one for one in seen["legal_actions"]}
    if place := offers.get("place"):
        cards, rows = seen["cards"][: place["count"]], []
        for room in reversed(place["room"].values()):
            rows.insert(0, "".join(cards[:room]) or "-")
            cards = cards[room:]
        return " / ".join(rows)
    if "raise" in offers and random.random() < 0.1:
        return f"raise {offers['raise']['least']}"
    if "call" in offers and random.random() < 0.2:
        return "fold"
    return next(one["action"] for kind, one in offers.items() if kind != "fold")


class Player(Client):
    def __init__(self, socket, name, table, faults):
        super().__init__(socket)
        self.name, self.table, self.faults = name, table, faults
        self.view, self.playing, self.done, self.tasks = None, False, {}, set()

    def once(self, kind, key, work):
        if self.done.get(kind, "") != key:
            self.done[kind] = key
            self.tasks.add(task := asyncio.create_task(work()))
            task.add_done_callback(self.tasks.discard)

    def pushed(self, frame):
        self.view = frame["view"]
        for event in frame["events"]:
            if event["type"] in ("play", "decided", "ante"):
                self.table.heard(self.name, event)
        if self.playing:
            self.play()

    def play(self):
        view, self.playing = self.view, True
        if view["view"] and view["view"]["legal_actions"]:
            self.once("act", view["turn"], self.act)
        elif view["game"] == "caribbean" and not view["deciding"]:
            self.once("ante", view["hand"], lambda: self.timed("ante", ante=1))
        elif view["extras"]["broke"]:
            self.once("add", view["hand"], lambda: self.ask("add_chips", table=self.table.name))
        self.once("seed", view["commitment"], self.seed)

    async def seed(self):
        await self.ask("seed", table=self.table.name, seed=random.randbytes(16).hex())

    async def act(self):
        await self.timed("act", action=choose(self.view["view"]), turn=self.view["turn"])

    async def timed(self, kind, **fields):
        await asyncio.sleep(random.uniform(0.75, 1.25))
        self.table.sent[self.name] = time.perf_counter(), self.view["number"], set()
        if not (reply := await self.ask(kind, table=self.table.name, **fields))["ok"]:
            self.faults.append(reply["error"])


async def seat_everyone(link, clients, delays, faults):
    page, token = link.partition("#")[0], link.rpartition("/")[2]

    def socket():
        return connect(f"ws{page[4:]}socket", proxy=None, compression=None, ping_interval=None)

    host, players, tables, left = Client(await socket()), [], [], clients
    await host.must("hello", token=token)
    invitation = (await host.must("invite", base=page, uses=clients))["link"].rpartition("/")[2]

    async def sit(name, table):
        player = Player(await socket(), name, table, faults)
        await player.must("join", invitation=invitation, name=name)
        await player.must("watch", table=table.name)
        await player.must("sit", table=table.name)
        players.append(player)

    for game, seats in cycle(SEATINGS):
        if (seats := min(seats, left)) < 2:
            break
        tables.append(table := TimedTable(f"Table {len(tables)}", game, seats, delays))
        await host.must("open", table=table.name, game=game, values={"pause": 2, "clock": 300})
        await asyncio.gather(*[sit(f"P{left - at}", table) for at in range(seats)])
        left -= seats
    await host.socket.close()
    return players, tables


async def measure(link, server, clients, seconds):
    delays, faults = [], []
    players, tables = await seat_everyone(link, clients, delays, faults)
    for player in players:
        asyncio.get_running_loop().call_later(random.uniform(0, 2), player.play)
    await asyncio.sleep(min(max(seconds / 4, 5), 10))
    gc.collect()
    gc.freeze()
    await asyncio.sleep(1)
    delays.clear()
    memory, cpu, own = [], sum(server.cpu_times()[:2]), time.process_time()
    for _ in range(4):
        await asyncio.sleep(seconds / 4)
        memory.append(server.memory_info().rss / 1e6)
    now = time.perf_counter()
    lost = sum(now - sent[0] > 5 for table in tables for sent in table.sent.values())
    dropped = sum(player.reader.done() for player in players)
    cuts = quantiles(delays, n=1000)
    shares = [
        (used / seconds) for used in (sum(server.cpu_times()[:2]) - cpu, time.process_time() - own)
    ]
    rate = len(delays) / seconds
    print(f"{len(players):,} clients at {len(tables)} tables, {rate:.0f} actions a second")
    print(*[f"{at / 10:g}%: {1000 * cuts[at - 1]:.1f} ms" for at in (500, 900, 990, 999)], sep=", ")
    print(f"{len(faults)} refused, {lost} unanswered, {dropped} disconnected", *faults[:1])
    print("memory by quarter:", *[f"{size:.1f}" for size in memory], "MB")
    print("share of a core: server {:.0%}, clients {:.0%}".format(*shares))
    for client in players:
        client.reader.cancel()
        client.socket.transport.abort()
    return cuts[989] <= BAR_SECONDS and not (faults or lost or dropped)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=40, help="measured, after a warm-up")
    parser.add_argument("--data", help="a new folder, or a postgresql:// URL")
    options = parser.parse_args()
    tune_process()
    with tempfile.TemporaryDirectory() as folder:
        command = ["-m", "poker_fast", "serve", "--port", "0", "--data", options.data or folder]
        with subprocess.Popen([sys.executable, *command], stdout=subprocess.PIPE, text=True) as run:
            try:
                link = next(line.strip() for line in run.stdout if "#/enter/" in line)
                server = psutil.Process(run.pid)
                return not asyncio.run(measure(link, server, options.clients, options.seconds))
            finally:
                run.terminate()


if __name__ == "__main__":
    sys.exit(main())
