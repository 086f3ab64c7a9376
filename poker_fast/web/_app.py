"""``App``, the ASGI application: it joins the routes, the guard and the room's thread."""

from __future__ import annotations

import inspect
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import Future
from typing import Self

from starlette.concurrency import run_in_threadpool
from starlette.middleware.exceptions import ExceptionMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import HTTPConnection
from starlette.routing import Mount, Route, Router, WebSocketRoute
from starlette.types import Receive, Scope, Send

from poker_fast._support.checks import check_list, check_type, short_repr
from poker_fast.errors import PokerError
from poker_fast.ledger import Ledger
from poker_fast.web import handlers  # noqa: F401, for the requests that it enters
from poker_fast.web._club import Club, Settings
from poker_fast.web._downloads import Downloads
from poker_fast.web._guard import Guard
from poker_fast.web._links import check_base, link_to
from poker_fast.web._members import Identity
from poker_fast.web._pages import Pages
from poker_fast.web._socket import Sockets
from poker_fast.web._worker import Worker
from poker_fast.web.handlers.guests import new_invitation

_SLOWEST_PACE = 10


class App:
    """An ASGI application that serves a card room for play money: its page and its WebSocket.

    A thread runs the tables from now until ``close``, which a ``with`` block calls at its end. Run
    one process for each ``room`` of a ledger: a newer one takes the room over, and the older stops.

    Args:
        ledger: Where the accounts, the hands and the members are kept.
        url: The page's public address, which links start with.
        hosts: More host names to answer for, beside that of ``url``, localhost and any IP address.
        sign_in: Your own sign-in, in place of tokens and invitations. It takes Starlette's
            ``HTTPConnection``, and returns an ``Identity``, or ``None`` to refuse the visitor. It
            may be ``async``.
        room: The name of the room in the ledger.
        pace: A factor from 0 to 10 on the usual waits for bots and between hands.

    Raises:
        PokerError: ``url`` is not an HTTP address, or ``pace`` is out of range.
        StorageError: The ledger cannot be written.

    Example:
        >>> from poker_fast.ledger import Ledger
        >>> from poker_fast.web import App
        >>> with Ledger("web.sqlite3") as ledger:
        ...     with App(ledger, url="https://poker.example.com/") as app:
        ...         app.host_link()  # and give ``app`` to an ASGI server, such as uvicorn
        'https://poker.example.com/#/enter/...'
    """

    def __init__(
        self,
        ledger: Ledger,
        *,
        url: str | None = None,
        hosts: Iterable[str] = (),
        sign_in: Callable[[HTTPConnection], Identity | Awaitable[Identity | None] | None]
        | None = None,
        room: str = "web",
        pace: float = 1,
    ) -> None:
        if not 0 <= pace <= _SLOWEST_PACE:
            raise PokerError(f"pace must be from 0 to {_SLOWEST_PACE}, not {short_repr(pace)}")
        self._sign_in = sign_in
        self._settings = settings = Settings(
            room=room,
            url=None if url is None else check_base("url", url),
            pace=pace,
            own_sign_in=sign_in is not None,
        )
        names = [
            check_type("a host name", name, str)
            for name in check_list("hosts", hosts, 1000, ordered=False)
        ]
        self._worker = worker = Worker(Club(check_type("ledger", ledger, Ledger), settings))
        self._router = Router(
            [
                WebSocketRoute("/socket", Sockets(worker, self._identify).serve),
                Route("/histories", Downloads(worker, self._identify), methods=["GET"]),
                Mount("/", Pages()),
            ]
        )
        compressed = GZipMiddleware(ExceptionMiddleware(self._router), compresslevel=6)
        self._guarded = Guard(compressed, names, settings.url)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._router if scope["type"] == "lifespan" else self._guarded)(scope, receive, send)

    async def _identify(self, connection: HTTPConnection) -> Identity | None:
        if self._sign_in is None:
            return None
        found = await run_in_threadpool(self._sign_in, connection)
        identity = await found if inspect.isawaitable(found) else found
        return None if identity is None else check_type("what sign_in returns", identity, Identity)

    def _link(self, base: str | None, route: str, make: Callable[[Club], str]) -> str:
        if self._sign_in is not None:
            raise PokerError("an application with its own sign_in has no links")
        page = check_base("base", base) if base else self._settings.url or "./"
        return link_to(page, route, self._worker.ask(make).result())

    def host_link(self, base: str | None = None, *, revoke: bool = False) -> str:
        """Returns a new private link that signs the host in.

        Args:
            base: The page's address, by default ``url``. Without either, the link is relative.
            revoke: Whether to end the host's earlier links, and close their sockets.

        Raises:
            PokerError: The application has its own ``sign_in``, or ``base`` is not an HTTP address.
            StorageError: The room has stopped, or the ledger cannot be written.
        """

        def make(club: Club) -> str:
            if revoke:
                club.revoke(club.members.host())
            return club.members.new_token(club.members.host())

        return self._link(base, "enter", make)

    def invitation_link(self, base: str | None = None) -> str:
        """Returns a new link that admits up to 50 guests for a week.

        Args:
            base: The page's address, by default ``url``. Without either, the link is relative.

        Raises:
            PokerError: The application has its own ``sign_in``, or ``base`` is not an HTTP address.
            StorageError: The room has stopped, or the ledger cannot be written.
        """
        return self._link(base, "join", lambda club: new_invitation(club)[1])

    @property
    def stopped(self) -> Future[None]:
        """Returns a future that is done once the tables have stopped.

        If an error stopped them, the future holds it: a ``ConflictError`` if a newer process has
        taken the room over, or a ``FileFormatError`` for a damaged ledger. A database that is out
        of reach does not stop them, as the application waits for it.
        """
        return self._worker.stopped

    def close(self) -> None:
        """Stops the tables and closes the sockets. The ledger stays open, with all play stored."""
        self._worker.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
