"""Runs the application by itself, on uvicorn."""

from __future__ import annotations

import gc
import ipaddress
import socket
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

import psutil
import uvicorn

from poker_fast._support.checks import short_repr
from poker_fast.errors import PokerError
from poker_fast.web import _limits as limits

if TYPE_CHECKING:
    from poker_fast.web._app import App
    from poker_fast.web.study import StudyApp

_SPARE_CONNECTIONS = 500  # for pages and their files


def listen(host: str, port: int) -> socket.socket:
    """Returns a listening socket. Port 0 is any that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=limits.CONNECTIONS)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise PokerError(f"cannot listen on {short_repr(host)}, port {port}: {cause}") from None
    # Connections inherit this. Without it a small frame may wait 40 ms for the one before.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def is_private(listener: socket.socket) -> bool:
    """Returns whether only this machine can connect."""
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def _lan_address() -> str | None:
    """Returns the address that a home network has most likely given this machine."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        ipaddress.ip_address(one.address)
        for name, addresses in psutil.net_if_addrs().items()
        for one in addresses
        if name in up and one.family == socket.AF_INET
    ]
    usable = [str(one) for one in found if not one.is_loopback and not one.is_link_local]
    return min(usable, key=lambda at: (at[:8] != "192.168.", at[:3] != "10."), default=None)


def page_urls(listener: socket.socket) -> tuple[str, str | None]:
    """Returns the page's address on this machine and, if it listens to others, on their network."""
    host, port = listener.getsockname()[:2]
    address, shared = ipaddress.ip_address(host), None
    if address.is_unspecified:
        host = "127.0.0.1" if address.version == 4 else "::1"
        shared = _lan_address() if address.version == 4 else None
    own = f"http://[{host}]:{port}/" if address.version == 6 else f"http://{host}:{port}/"
    return own, shared and f"http://{shared}:{port}/"


def server_for(app: App | StudyApp) -> uvicorn.Server:
    """Returns a server that exits when the application stops. It logs no request."""
    config = uvicorn.Config(
        app,
        ws="websockets-sansio",
        ws_max_size=limits.MESSAGE_BYTES,
        ws_per_message_deflate=False,  # it would cost more time than all else that a push needs
        ws_ping_interval=None,
        limit_concurrency=limits.CONNECTIONS + _SPARE_CONNECTIONS,
        backlog=limits.CONNECTIONS,
        timeout_graceful_shutdown=3,
        lifespan="off",
        log_config=None,
        log_level="warning",
        access_log=False,
        server_header=False,
    )
    server = uvicorn.Server(config)
    app.stopped.add_done_callback(lambda _: setattr(server, "should_exit", True))
    return server


def tune_process() -> None:
    """Fits a process that does nothing but serve to many sockets and short waits."""
    sys.setswitchinterval(0.001)  # slow work gives way to the tables sooner
    gc.freeze()
    gc.set_threshold(10_000, 5, 20)
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * limits.CONNECTIONS
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                most = wanted if hard < 0 else min(wanted, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
