"""``poker-fast serve``: the card room in a browser."""

from __future__ import annotations

import socket
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from poker_fast._support.checks import check_int
from poker_fast._support.files import is_address
from poker_fast._support.installing import needs_extra
from poker_fast.cli.commands.play import LEDGER_FILE, data_folder
from poker_fast.errors import PokerError

WEB_PACKAGES = "starlette", "uvicorn", "websockets", "segno", "msgspec", "platformdirs"
_LOCK_SECONDS = 5  # that the tables wait for another writer, before the players are told


def _place(data: str | None) -> str | Path:
    if data is not None and is_address(data):
        return data
    return data_folder(data) / LEDGER_FILE


def _announce(link: str, *, is_private: bool) -> None:
    print("Open this link to play. It makes you the host, so keep it to yourself:")
    print(f"\n  {link}\n")
    print("Invite friends from the lobby, which shows a link and its QR code.")
    if is_private:
        print("Only this machine can connect. For others on your network, add --host 0.0.0.0.")
    print("Press Ctrl+C to stop. Every hand is kept.", flush=True)


def serve(
    data: Annotated[
        str | None,
        typer.Option(
            metavar="FOLDER",
            envvar="POKER_FAST_DATA",
            help="Where the ledger is, or a postgresql:// URL. Default: your data folder.",
        ),
    ] = None,
    host: Annotated[
        str, typer.Option(help="The address to listen on. 0.0.0.0 lets in your network.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(help="0 picks a free one.")] = 8000,
    url: Annotated[
        str | None, typer.Option(help="The address that guests use, such as a TLS proxy's.")
    ] = None,
    pace: Annotated[
        float, typer.Option(help="Multiplies the waits for bots and between hands.")
    ] = 1,
    revoke: Annotated[
        bool, typer.Option("--revoke", help="End all of the host's earlier links.")
    ] = False,
) -> None:
    """Run a card room for play money, which friends join from a browser."""
    if not all(map(find_spec, WEB_PACKAGES)):
        raise PokerError(needs_extra("the server", "web"))
    from poker_fast.ledger import Ledger
    from poker_fast.web import App, serving

    # The port comes first, so that a second server which cannot have it leaves the room alone.
    with serving.listen(host, check_int("--port", port, 0, 65_535)) as listener:
        own, shared = serving.page_urls(listener)
        names = host, (machine := socket.gethostname()), f"{machine}.local"
        with (
            Ledger(_place(data), timeout=_LOCK_SECONDS) as ledger,
            App(ledger, url=url or shared, hosts=names, pace=pace) as app,
        ):
            is_private = serving.is_private(listener) and not url
            _announce(app.host_link(url or own, revoke=revoke), is_private=is_private)
            serving.tune_process()
            serving.server_for(app).run([listener])
    if app.stopped.exception():
        raise typer.Exit(1)


def register(app: typer.Typer) -> None:
    app.command()(serve)
