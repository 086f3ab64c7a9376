"""``poker-fast play``: the table."""

from __future__ import annotations

import getpass
import os
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

import typer

from poker_fast._support.checks import one_of, whole
from poker_fast.cli.commands import _caribbean_rules, _ofc_rules, _pineapple_rules
from poker_fast.errors import PokerError

LEDGER_FILE = "ledger.sqlite3"
_FLAGS = {
    "caribbean": ("rules", "pay", "max-payout", "progressive"),
    "pineapple": ("players", "blinds", "betting", "discard", "high-low", "set"),
    "ofc": ("players", "rules", "royalties", "progressive", "set"),
}


def _changes(game: str | None, flags: dict[str, Any]) -> dict[str, Any]:
    """What the flags change at the table. With none of them, it stays as it was left."""
    given = {name for name, value in flags.items() if value is not None and value is not False}
    if stray := sorted(given.difference(_FLAGS.get(game or "", ()))):
        games = " or ".join(f"play {name}" for name, known in _FLAGS.items() if stray[0] in known)
        raise PokerError(f"--{stray[0]} is an option of {games}")
    if flags["rules"] == "-":
        raise PokerError("--rules needs a file here: the table reads its keys from standard input")
    changes: dict[str, Any] = {}
    if "players" in given:
        changes["players"] = whole("--players", flags["players"], 2, 3 if game == "ofc" else 14)
    if game and given - {"players"}:
        values = [flags[name] for name in _FLAGS[game] if name != "players"]
        if game == "caribbean":
            changes["rules"] = _caribbean_rules.rules_from(*values[:-1], progressive=values[-1])
        else:
            changes["rules"] = (_ofc_rules if game == "ofc" else _pineapple_rules).rules_from(
                *values
            )
    return changes


def _login() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError, ImportError):  # an account with no name, as in a container
        return "Player"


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
    rules: Annotated[
        str | None, typer.Option(metavar="FILE", help="Rules in TOML, for caribbean or ofc.")
    ] = None,
    pay: _caribbean_rules.Pays = None,
    max_payout: _caribbean_rules.MaxPayout = None,
    blinds: _pineapple_rules.Blinds = None,
    betting: _pineapple_rules.Betting = None,
    discard: _pineapple_rules.Discard = None,
    high_low: _pineapple_rules.HighLow = False,
    royalties: _ofc_rules.Royalties = None,
    progressive: Annotated[
        bool,
        typer.Option("--progressive", help="The jackpot in caribbean; 14 to 17 cards in ofc."),
    ] = False,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="Another rule of pineapple or ofc."),
    ] = None,
) -> None:
    """Play at the table, for play money. Rules stay as you leave them, and OPTIONS changes them."""
    if not (find_spec("textual") and find_spec("platformdirs")):
        raise PokerError("the table needs its extra: pip install 'poker-fast[play]'")
    from platformdirs import user_data_path

    from poker_fast.ledger import Ledger
    from poker_fast.table.words import player_name

    game = None if game is None else one_of("GAME", game.lower(), _FLAGS, PokerError)
    player = player_name(_login() if name is None else name)
    if not 0 <= pace <= 10:
        raise PokerError(f"--pace must be from 0 to 10 seconds, not {pace}")
    flags = {"players": players, "rules": rules, "pay": pay, "max-payout": max_payout}
    flags |= {"blinds": blinds, "betting": betting, "discard": discard, "high-low": high_low}
    flags |= {"royalties": royalties, "progressive": progressive, "set": settings}
    changes = _changes(game, flags)
    folder = user_data_path("poker-fast", appauthor=False) if data is None else data
    path = Path(os.path.expanduser(folder), LEDGER_FILE)
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        if path.exists():
            Ledger(path).close()  # damage is the greater news
        raise PokerError("the table needs a terminal, for both its input and its output")
    with Ledger(path, timeout=10) as ledger:
        from poker_fast.table.app import TableApp

        app = TableApp(ledger, player, game, changes, pace)
        if fault := app.run():
            raise fault
    raise typer.Exit(app.return_code or 0)


def register(app: typer.Typer) -> None:
    app.command()(play)
