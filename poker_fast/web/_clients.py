"""The state of one WebSocket, split between the two threads that work on it.

The event loop owns the socket's ``Outbox``, and the room's thread its ``Client``. ``post`` carries
frames from the room's thread to the event loop.
"""

from __future__ import annotations

import asyncio
from collections import deque
from contextlib import suppress
from typing import NamedTuple

from poker_fast.web import _limits as limits
from poker_fast.web._members import Identity
from poker_fast.web._wire import BUSY, Json


class Outbox:
    """The frames that wait to be sent on a socket. Only the socket's event loop uses it."""

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.unanswered = 0
        self.overflowed: asyncio.Future[int | None] = self.loop.create_future()
        self._frames: deque[str | int] = deque()
        self._size = 0
        self._filled = asyncio.Event()

    def put(self, frame: str | int) -> None:
        """Queues a text, or the code with which to close the socket."""
        if self._size > limits.UNREAD_BYTES:
            self._frames, self._size = deque(), 0
            self.overflowed.set_result(BUSY)
        elif not self.overflowed.done():
            self._frames.append(frame)
            self._size += len(frame) if isinstance(frame, str) else 0
        self._filled.set()

    async def take(self) -> str | int:
        """Returns the next frame, when there is one."""
        while not self._frames:
            self._filled.clear()
            await self._filled.wait()
        frame = self._frames.popleft()
        self._size -= len(frame) if isinstance(frame, str) else 0
        return frame


class Client:
    """What the room's thread knows of a socket. ``name`` is empty until it has signed in."""

    def __init__(self, outbox: Outbox, identity: Identity | None) -> None:
        self.outbox, self.identity = outbox, identity
        self.name = ""
        self.me: Json = {}  # as it was last sent
        self.failures = 0
        self.gone = False
        self.tables: set[str] = set()
        self.tournaments: set[str] = set()

    @property
    def spendable(self) -> int:
        """Returns the member's free chips, with the refill that they may have."""
        return int(self.me["chips"] + self.me["may_refill"] * limits.STARTING_CHIPS)


class OutgoingFrame(NamedTuple):
    """A frame on its way from the room's thread to a socket."""

    outbox: Outbox
    frame: str | int
    is_reply: bool = False


def _deliver(outgoing: list[OutgoingFrame]) -> None:
    for outbox, frame, is_reply in outgoing:
        outbox.unanswered -= is_reply
        outbox.put(frame)


def post(outgoing: list[OutgoingFrame]) -> None:
    """Hands frames to their sockets from any thread, waking each event loop once."""
    for loop in {one.outbox.loop for one in outgoing}:
        with suppress(RuntimeError):  # the loop has closed, and its sockets with it
            loop.call_soon_threadsafe(
                _deliver, [one for one in outgoing if one.outbox.loop is loop]
            )
