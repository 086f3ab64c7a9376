"""``poker-fast study``: the solver, the charts, reviewed hands and drills, in a browser."""

from __future__ import annotations

from importlib.util import find_spec
from typing import Annotated

import typer

from poker_fast._support.checks import check_int
from poker_fast._support.files import is_address
from poker_fast._support.installing import needs_extra
from poker_fast.cli.commands.play import data_folder
from poker_fast.cli.commands.serve import WEB_PACKAGES
from poker_fast.errors import PokerError


def study(
    files: Annotated[
        list[str] | None,
        typer.Argument(help="Histories, ledgers or folders of them; spot files; saved solutions."),
    ] = None,
    player: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Whose hands: by default the histories' hero."),
    ] = None,
    port: Annotated[int, typer.Option(help="By default any that is free.")] = 0,
    data: Annotated[
        str | None,
        typer.Option(
            metavar="FOLDER",
            envvar="POKER_FAST_DATA",
            help="Where the drills' scores are kept. Default: your data folder.",
        ),
    ] = None,
) -> None:
    """Study in a browser: solve spots, read the charts, step through your hands, and drill."""
    if not all(map(find_spec, WEB_PACKAGES)):
        raise PokerError(needs_extra("the study", "web"))
    from poker_fast.web import serving
    from poker_fast.web.study import StudyApp

    # The environment variable may name a ledger's database, which is no place for the scores.
    folder = data_folder(None if is_address(data) else data)
    with (
        serving.listen("127.0.0.1", check_int("--port", port, 0, 65_535)) as listener,
        StudyApp(files or [], player=player, data=folder) as app,
    ):
        print("Open this link to study. It works on this machine, until you press Ctrl+C:")
        print(f"\n  {app.link(serving.page_urls(listener)[0])}\n", flush=True)
        serving.server_for(app).run([listener])


def register(app: typer.Typer) -> None:
    app.command()(study)
