"""A WebSocket card room for all three games: ``python server.py FOLDER Ann Bo``.

It listens on loopback only. Each player's token is in FOLDER/tokens.json. See docs/hosting.md.
"""

import argparse
import asyncio
import json
import os
import secrets
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from poker_fast import PokerError, caribbean, ofc, pineapple
from poker_fast.ledger import Ledger
from poker_fast.room import Room

TABLES = {
    "caribbean": caribbean.Rules(progressive=caribbean.Progressive()),
    "pineapple": pineapple.Rules(rake=pineapple.Rake(percent=5, cap=6), showdown="in_order"),
    "ofc": ofc.Rules(progressive=True),
}
# What a player may call, and the arguments that it takes from them.
CALLS = {
    "sit": ("chips", "chair", "post"),
    "add_chips": ("chips",),
    "leave": (),
    "sit_out": (),
    "sit_in": ("post",),
    "ante": ("chips", "progressive", "five_plus_one"),
    "add_seed": ("seed",),
    "act": ("action", "turn"),
}


class Server:
    def __init__(self, room: Room, tokens: dict[str, str]) -> None:
        self.room, self.tokens = room, tokens
        self.waiting: list[tuple[Callable[[], object], asyncio.Future[str | None]]] = []
        self.called = asyncio.Event()
        self.grown: defaultdict[str, asyncio.Event] = defaultdict(asyncio.Event)

    async def deal(self) -> None:
        """Commits all the calls that are waiting together, and only then answers them."""
        while True:
            due = self.room.next_tick
            with suppress(TimeoutError):
                await asyncio.wait_for(self.called.wait(), due and max(due - time.time(), 0))
            self.called.clear()
            calls, self.waiting = self.waiting, []
            with self.room.batch():
                errors = [refusal(call) for call, _ in calls]
                self.room.tick(time.time())
            for (_, answer), error in zip(calls, errors, strict=True):
                if not answer.cancelled():
                    answer.set_result(error)
            for table in self.room.news():
                self.grown.pop(table, asyncio.Event()).set()

    async def follow(self, socket: ServerConnection, name: str, table: str, after: int) -> None:
        with suppress(ConnectionClosed):
            while True:
                if events := self.room.feed(table, name, after=after):
                    after = events[-1]["number"]
                    await socket.send(json.dumps({"table": table, "events": events}))
                else:
                    await self.grown[table].wait()

    async def call(self, name: str, message: dict[str, Any]) -> str | None:
        given = {key: message[key] for key in CALLS[message["do"]] if key in message}
        method = getattr(self.room, message["do"])
        answer: asyncio.Future[str | None] = asyncio.Future()
        self.waiting.append(
            (partial(method, message["table"], name, now=time.time(), **given), answer)
        )
        self.called.set()
        return await answer

    async def attend(self, socket: ServerConnection) -> None:
        """The first message is the player's token. Each later one gets one reply."""
        following: dict[str, asyncio.Task[None]] = {}
        with suppress(ConnectionClosed, TimeoutError):
            token = str(await asyncio.wait_for(socket.recv(), 10)).encode()
            names = [n for n, t in self.tokens.items() if secrets.compare_digest(t.encode(), token)]
            if not names:
                return await socket.close(1008, "unknown token")
            async for text in socket:
                try:
                    message = json.loads(text)
                    if message["do"] != "watch":
                        reply: dict[str, Any] = {"error": await self.call(names[0], message)}
                    else:
                        table, after = message["table"], message.get("after", 0)
                        self.room.feed(table, after=after, limit=0)  # refuses a bad one now
                        reply = {"error": None, "view": self.room.view(table, names[0])}
                        if table not in following:
                            follow = self.follow(socket, names[0], table, after)
                            following[table] = asyncio.create_task(follow)
                except (ValueError, LookupError, TypeError, RecursionError) as error:
                    reply = {"error": f"bad message: {error}"}
                await socket.send(json.dumps(reply))
        for task in following.values():
            task.cancel()


def refusal(call: Callable[[], object]) -> str | None:
    try:
        call()
    except (PokerError, TypeError) as error:
        return str(error)
    return None


async def main(folder: Path, players: list[str], port: int, pause: float) -> None:
    os.umask(0o077)
    with Ledger(folder / "ledger.sqlite3") as ledger:
        file = folder / "tokens.json"
        tokens = {name: secrets.token_urlsafe() for name in players}
        tokens |= json.loads(file.read_bytes()) if file.exists() else {}
        file.with_suffix(".new").write_text(json.dumps(tokens))
        file.with_suffix(".new").replace(file)
        for name in tokens:
            ledger.buy_in(name, 10_000, key=f"welcome {name}")
        room = Room(ledger, now=time.time())
        for table in TABLES.keys() - room.tables():
            room.open(table, TABLES[table], now=time.time(), max_buy_in=1000, pause=pause)
        server = Server(room, tokens)
        async with serve(server.attend, "127.0.0.1", port, max_size=4096) as listener:
            print(f"ws://127.0.0.1:{next(iter(listener.sockets)).getsockname()[1]}", flush=True)
            await server.deal()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("players", nargs="*")
    parser.add_argument("--port", type=int, default=8765)
    parser.add_argument("--pause", type=float, default=3, help="the seconds between hands")
    asyncio.run(main(**vars(parser.parse_args())))
