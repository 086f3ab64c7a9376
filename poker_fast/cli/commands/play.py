"""``poker-fast play``: the table."""

from __future__ import annotations

import getpass
import os
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

import typer

from poker_fast._games import CARIBBEAN, GAMES, OFC, PINEAPPLE, Game, game_named
from poker_fast._support.checks import check_int
from poker_fast._support.installing import needs_extra
from poker_fast.cli.commands import _rules
from poker_fast.errors import PokerError

LEDGER_FILE = "ledger.sqlite3"
_FLAGS_OF = {
    "pay": (CARIBBEAN,),
    "max_payout": (CARIBBEAN,),
    "blinds": (PINEAPPLE,),
    "betting": (PINEAPPLE,),
    "discard": (PINEAPPLE,),
    "high_low": (PINEAPPLE,),
    "royalties": (OFC,),
    "middle": (OFC,),
    "jokers": (OFC,),
    "progressive": (CARIBBEAN, OFC),
    "players": tuple(game for game in GAMES.values() if len(game.players) > 1),
}


def _changes(game: Game | None, **typed: Any) -> dict[str, Any]:
    """Returns the table's settings that the flags change. The others stay as they were left."""
    flags = _rules.given(**typed)
    for name in flags:
        takers = _FLAGS_OF.get(name, tuple(GAMES.values()))
        if game not in takers:
            games = " or ".join(f"play {taker.name}" for taker in takers)
            raise PokerError(f"--{name.replace('_', '-')} is an option of {games}")
    if flags.get("rules") == "-":
        raise PokerError("--rules needs a file here: the table reads its keys from standard input")
    changes: dict[str, Any] = {}
    if game and "players" in flags:
        least, most = game.players[0], game.players[-1]
        changes["players"] = check_int("--players", flags.pop("players"), least, most)
    if game and flags:
        file, settings = flags.pop("rules", None), flags.pop("set", None)
        changes["rules"] = _rules.rules_from(game, file, settings, **flags)
    return changes


def _login() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError, ImportError):  # an account with no name, as in a container
        return "Player"


def data_folder(given: str | Path | None) -> Path:
    """Returns the folder that ``--data`` names, or by default the user's data folder."""
    from platformdirs import user_data_path

    folder = user_data_path("poker-fast", appauthor=False) if given is None else given
    return Path(os.path.expanduser(folder))


def play(
    game: Annotated[
        str | None, typer.Argument(help="caribbean, pineapple or ofc. Default: a choice of them.")
    ] = None,
    name: Annotated[
        str | None, typer.Option(help="Whose chips to play with. Default: your login name.")
    ] = None,
    data: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Where the ledger is. Default: your data folder."),
    ] = None,
    pace: Annotated[float, typer.Option(help="The seconds that an automatic player takes.")] = 0.7,
    players: Annotated[
        int | None, typer.Option(help="You included: 2 to 14 in pineapple, 2 or 3 in ofc.")
    ] = None,
    rules: Annotated[str | None, typer.Option(metavar="FILE", help="Rules in TOML.")] = None,
    pay: _rules.Pays = None,
    max_payout: _rules.MaxPayout = None,
    blinds: _rules.Blinds = None,
    betting: _rules.Betting = None,
    discard: _rules.Discard = None,
    high_low: _rules.HighLow = False,
    royalties: _rules.Royalties = None,
    progressive: Annotated[
        bool,
        typer.Option("--progressive", help="The jackpot in caribbean; 14 to 17 cards in ofc."),
    ] = False,
    settings: _rules.Changes = None,
    middle: _rules.Middle = None,
    jokers: _rules.Jokers = None,
) -> None:
    """Play at the table, for play money. Rules stay as you leave them, and OPTIONS changes them."""
    if not (find_spec("textual") and find_spec("platformdirs")):
        raise PokerError(needs_extra("the table", "play"))

    from poker_fast.ledger import Ledger
    from poker_fast.table.words import player_name

    chosen = None if game is None else game_named(game)
    player = player_name(_login() if name is None else name)
    if not 0 <= pace <= 10:
        raise PokerError(f"--pace must be from 0 to 10 seconds, not {pace}")
    changes = _changes(
        chosen,
        players=players,
        rules=rules,
        set=settings,
        max_payout=max_payout,
        royalties=royalties,
        progressive=progressive,
        pay=pay,
        blinds=blinds,
        betting=betting,
        discard=discard,
        high_low=high_low,
        middle=middle,
        jokers=jokers,
    )
    path = data_folder(data) / LEDGER_FILE
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        if path.exists():
            Ledger(path).close()  # damage is the greater news
        raise PokerError("the table needs a terminal, for both its input and its output")
    with Ledger(path, timeout=10) as ledger:
        from poker_fast.table.app import TableApp

        app = TableApp(ledger, player, chosen.name if chosen else None, changes, pace)
        if fault := app.run():
            raise fault
    raise typer.Exit(app.return_code or 0)


def register(app: typer.Typer) -> None:
    app.command()(play)
