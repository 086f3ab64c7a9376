"""The ASGI application of the study pages."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Self

from starlette.concurrency import run_in_threadpool
from starlette.middleware.exceptions import ExceptionMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import Mount, Route, Router
from starlette.types import Receive, Scope, Send

from poker_fast.web._guard import Guard
from poker_fast.web._links import link_to
from poker_fast.web._pages import Pages
from poker_fast.web._wire import encode
from poker_fast.web.study._charts import Charts
from poker_fast.web.study._drills import Drills
from poker_fast.web.study._files import sort_files
from poker_fast.web.study._hands import Hands
from poker_fast.web.study._ofc import Ofc
from poker_fast.web.study._requests import requests_of
from poker_fast.web.study._solver import Solver

MAX_REQUEST_BYTES = 1 << 23


class StudyApp:
    """One player's study of some ``files``, for a browser on the same machine.

    The files are spots, saved solutions, histories and ledgers. ``player`` is whose hands they are.
    ``data`` is the folder that keeps the drills' scores. Only a page that was opened by ``link`` is
    answered, since other programs and other users can reach loopback too.
    """

    def __init__(self, files: Sequence[str], *, player: str | None, data: Path) -> None:
        given = sort_files(files)
        self._token = secrets.token_urlsafe(24)
        self._solver = solver = Solver(given.spots)
        charts = Charts(given.charts, solver)
        self._hands = hands = Hands(given.histories, player, solver, charts)
        drills = Drills(data, hands.own_mistakes)
        pages = {"solver": solver, "charts": charts, "hands": hands, "ofc": Ofc(), "drills": drills}
        self._requests = requests_of(pages)
        self.stopped: Future[None] = Future()
        self._router = Router(
            [
                Route("/", RedirectResponse("study/")),
                Route("/study/api/{name:path}", self._answer, methods=["POST"]),
                Mount("/", Pages()),
            ]
        )
        self._guarded = Guard(ExceptionMiddleware(self._router), (), None)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._router if scope["type"] == "lifespan" else self._guarded)(scope, receive, send)

    def link(self, base: str) -> str:
        """Returns the private link that opens the pages, which are served at ``base``."""
        return link_to(f"{base}study/", "enter", self._token)

    async def _answer(self, request: Request) -> Response:
        given = request.headers.get("authorization", "").encode()
        if not secrets.compare_digest(given, f"Bearer {self._token}".encode()):
            return PlainTextResponse("Open the link that poker-fast study printed.", 401)
        if not (found := self._requests.get(request.path_params["name"])):
            return PlainTextResponse("There is no such request.", 404)
        body = bytearray()
        async for piece in request.stream():
            body += piece
            if len(body) > MAX_REQUEST_BYTES:
                return PlainTextResponse(f"A request is at most {MAX_REQUEST_BYTES:,} bytes.", 413)
        text = await run_in_threadpool(lambda: encode(found.answer(bytes(body))))
        return Response(text, media_type="application/json", headers={"cache-control": "no-store"})

    def close(self) -> None:
        """Stops any solve or review, and waits for it."""
        self._hands.close()
        self._solver.close()
        if not self.stopped.done():
            self.stopped.set_result(None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
