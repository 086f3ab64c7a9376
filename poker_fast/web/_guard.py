"""Middleware for every request: it checks Host and Origin, and adds the security headers."""

from __future__ import annotations

import ipaddress
import re
from collections.abc import Iterable
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")
# Some browsers do not count a WebSocket as 'self', so its address is spelt out.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "manifest-src 'self'; connect-src 'self'{sockets}; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
    "referrer-policy": "no-referrer",
    "cross-origin-resource-policy": "same-origin",
    "permissions-policy": "camera=(), microphone=(), geolocation=()",
}


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


class Guard:
    """Refuses a Host that is not ours, and a request that another site's page has made.

    An IP address is always ours: a page can be pointed at this server only through a name.
    """

    def __init__(self, app: ASGIApp, hosts: Iterable[str], url: str | None) -> None:
        public = urlsplit((url or "").lower())
        self._app = app
        self._names = {"localhost", public.hostname, *map(str.lower, hosts)}
        self._public_origin = f"{public.scheme}://{public.netloc}" if url else None

    def _is_our_host(self, host: str) -> bool:
        found = _HOST.fullmatch(host)
        return bool(found and ((name := found[1] or found[2]) in self._names or _is_address(name)))

    def _is_our_origin(self, origin: str, host: str, scope: Scope) -> bool:
        """Returns whether an origin is this server's own.

        The HTTPS form of the host passes on any connection, as a TLS proxy may hide the scheme.
        """
        plain = f"http://{host}" if scope["scheme"] in ("http", "ws") else None
        return origin in (self._public_origin, f"https://{host}", plain)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        app, sockets = self._app, ""
        if not self._is_our_host(host):
            app = PlainTextResponse("This server does not answer to that name.", 400)
        elif origin is not None and not self._is_our_origin(origin.lower(), host, scope):
            app = PlainTextResponse("This server does not answer to another site's pages.", 403)
        elif "[" not in host and "_" not in host:  # a policy cannot spell those
            sockets = f" ws://{host} wss://{host}"

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                sent = MutableHeaders(scope=message)
                sent.update(_HEADERS | {"content-security-policy": _POLICY.format(sockets=sockets)})
                sent.setdefault("cache-control", "no-cache")  # kept, and checked by its ETag
            await send(message)

        if scope["type"] == "http":
            await app(scope, receive, send_safely)
        elif app is self._app:
            await app(scope, receive, send)
        else:
            await send({"type": "websocket.close", "code": 1008})
