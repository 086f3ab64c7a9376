"""The route ``/histories``, from which a member downloads their hand histories as one file."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from itertools import chain, islice

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from poker_fast.errors import PokerError
from poker_fast.web import _limits as limits
from poker_fast.web._club import Club
from poker_fast.web._members import Identity
from poker_fast.web._wire import RequestError
from poker_fast.web._worker import Worker
from poker_fast.web.handlers.entry import member_for

_HANDS_AT_ONCE = 20
_HEADERS = {
    "cache-control": "no-store",
    "content-disposition": 'attachment; filename="hands.phhs"',
}


def _in_chunks(texts: Iterator[str]) -> Iterator[str]:
    while chunk := "".join(f"{text}\n" for text in islice(texts, _HANDS_AT_ONCE)):
        yield chunk


class Downloads:
    """The endpoint. The room's thread only finds the member, and another writes the hands."""

    def __init__(
        self, worker: Worker, identify: Callable[[HTTPConnection], Awaitable[Identity | None]]
    ) -> None:
        self._worker, self._identify = worker, identify
        self._running: set[str] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        identity, response = await self._identify(request), Response()

        def find(club: Club) -> tuple[str, Iterator[str]]:
            member = member_for(club, identity, token if scheme.lower() == "bearer" else "")
            return member.name, chain(*map(club.room.histories, member.names))

        try:
            name, texts = await asyncio.wrap_future(self._worker.ask(find))
        except RequestError as error:
            response = PlainTextResponse(str(error), 401, {"www-authenticate": "Bearer"})
        except PokerError:
            response = PlainTextResponse("The server cannot reach its database.", 503)
        else:
            if name not in self._running and len(self._running) < limits.DOWNLOADS:
                self._running.add(name)
                try:
                    file = StreamingResponse(_in_chunks(texts), 200, _HEADERS, "text/plain")
                    return await file(scope, receive, send)
                finally:
                    self._running.remove(name)
            response = PlainTextResponse("Try again shortly.", 429, {"retry-after": "5"})
        await response(scope, receive, send)
