"""The WebSocket endpoint, which runs on the event loop.

It checks each frame against the limits of size and rate, passes the request to the room's thread,
and writes out the frames that come back. It never touches the room.
"""

from __future__ import annotations

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from math import inf

from starlette.requests import HTTPConnection
from starlette.websockets import WebSocket, WebSocketDisconnect

from poker_fast.web import _limits as limits
from poker_fast.web import _wire as wire
from poker_fast.web._clients import Client, Outbox
from poker_fast.web._members import Identity
from poker_fast.web._requests import checked
from poker_fast.web._wire import RequestError
from poker_fast.web._worker import Call, Worker

_CLOSING_SECONDS = 1.0
_GONE = WebSocketDisconnect, OSError, RuntimeError  # what sending raises once the peer has left


class Reader:
    """Takes one socket's frames, within its limits."""

    def __init__(self, worker: Worker, client: Client) -> None:
        self._worker, self._client, self._outbox = worker, client, client.outbox
        self._rate = limits.Bucket(limits.REQUESTS_A_SECOND, limits.REQUEST_BURST)
        self._refusals = limits.Bucket(1, limits.FLOOD)
        self.last_heard = time.monotonic()

    async def read(self, socket: WebSocket) -> int | None:
        """Returns the code with which to close the socket, or ``None`` if the peer has left."""
        while (message := await socket.receive())["type"] == "websocket.receive":
            self.last_heard = time.monotonic()
            if code := self._take(message.get("text")):
                return code
        return None

    def _take(self, text: str | None) -> int | None:
        if text and len(text.encode(errors="replace")) > limits.MESSAGE_BYTES:
            return wire.TOO_LONG
        if not text or not (found := wire.read_request(text)):
            return wire.NOT_A_REQUEST
        number, fields = found
        try:
            if not self._rate.take() or self._outbox.unanswered >= limits.UNANSWERED:
                if not self._refusals.take():
                    return wire.MISBEHAVING
                raise RequestError("limit", "too many requests: slow down")
            if fields == {"type": "ping"}:
                self._outbox.put(wire.reply(number, {"time": round(time.time(), 3)}))
            else:
                call = Call(self._client, number, *checked(fields))
                self._outbox.unanswered += 1
                self._worker.submit(call)
        except RequestError as error:
            self._outbox.put(wire.refusal(number, error))
        return None


async def _write(socket: WebSocket, outbox: Outbox) -> int | None:
    """Sends frames until one is a code with which to close the socket, and returns that."""
    with suppress(*_GONE):
        while isinstance(frame := await outbox.take(), str):
            await socket.send({"type": "websocket.send", "text": frame})
        return frame
    return None


class Sockets:
    """The endpoint. It limits the connections, and per address those that have not signed in."""

    def __init__(
        self, worker: Worker, identify: Callable[[HTTPConnection], Awaitable[Identity | None]]
    ) -> None:
        self._worker, self._identify = worker, identify
        self._count = 0
        self._strangers: dict[Client, str] = {}

    def _is_full(self, address: str) -> bool:
        self._strangers = {one: at for one, at in self._strangers.items() if not one.name}
        strangers = Counter(self._strangers.values())[address]
        return self._count >= limits.CONNECTIONS or strangers >= limits.STRANGER_CONNECTIONS

    async def serve(self, socket: WebSocket) -> None:
        """Serves one socket until it closes."""
        address, code = socket.client.host if socket.client else "", wire.BUSY
        with suppress(*_GONE):
            await socket.accept()
        if not self._is_full(address):
            client = Client(Outbox(), None)
            self._count += 1
            self._strangers[client] = address
            try:
                client.identity = await self._identify(socket)
                code = await self._converse(socket, client) or 0
            finally:
                self._count -= 1
                self._strangers.pop(client, None)
                self._worker.forget(client)
        if code:
            with suppress(*_GONE):
                await asyncio.wait_for(socket.close(code), _CLOSING_SECONDS)

    async def _converse(self, socket: WebSocket, client: Client) -> int | None:
        reader, outbox = Reader(self._worker, client), client.outbox
        tasks = [
            asyncio.create_task(reader.read(socket)),
            asyncio.create_task(_write(socket, outbox)),
        ]
        sign_in_by = time.monotonic() + limits.SIGN_IN_SECONDS
        try:
            while True:
                until = min(
                    reader.last_heard + limits.SILENT_SECONDS, inf if client.name else sign_in_by
                )
                if (left := until - time.monotonic()) <= 0:
                    return wire.MISBEHAVING
                ends: list[asyncio.Future[int | None]] = [*tasks, outbox.overflowed]
                done, _ = await asyncio.wait(ends, timeout=left, return_when="FIRST_COMPLETED")
                if done:
                    return done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
