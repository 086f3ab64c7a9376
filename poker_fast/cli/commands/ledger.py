"""``poker-fast ledger``: backups, copies, the audit, and the house's and a player's figures."""

from __future__ import annotations

import os
from datetime import date
from typing import TYPE_CHECKING, Annotated

import typer

from poker_fast._support.checks import printable, short_repr
from poker_fast._support.text import counted
from poker_fast.cli.groups import add_group
from poker_fast.cli.output import (
    CsvFlag,
    JsonFlag,
    one_format,
    say,
    say_csv,
    say_json,
    say_table,
)
from poker_fast.errors import PokerError

if TYPE_CHECKING:
    from poker_fast.ledger import Ledger

_PLACE = "A file, or postgresql://USER@HOST/DATABASE."
LedgerArgument = Annotated[str, typer.Argument(metavar="LEDGER", help=_PLACE)]
Since = Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="The first day, in UTC.")]
Until = Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="The last day, in UTC.")]

_LINE = ("time", "kind", "table", "other", "reason", "id", "chips", "balance")


def _read(place: str) -> Ledger:
    """Opens a ledger read-only. An empty file is refused, as it would pass for a sound backup."""
    from poker_fast.ledger import Ledger

    if os.path.isfile(place) and not os.path.getsize(place):
        raise PokerError(f"{short_repr(place)} is empty, and no ledger")
    return Ledger(place, read_only=True)


def _day(flag: str, text: str | None) -> date | None:
    try:
        return None if text is None else date.fromisoformat(text)
    except ValueError:
        raise PokerError(
            f"{flag} must be a date such as 2030-01-31, not {short_repr(text)}"
        ) from None


def _cells(row: list[object]) -> list[str]:
    return [f"{cell:,}" if isinstance(cell, int) else str(cell or "") for cell in row]


def backup(
    place: LedgerArgument,
    file: Annotated[str, typer.Argument(help="A new file, or an earlier backup to replace.")],
) -> None:
    """Write a checked copy as one SQLite file, while play goes on."""
    with _read(place) as ledger:
        ledger.backup(file)
        say(printable(f"Backed up {ledger.path} to {file}"))


def restore(
    file: Annotated[str, typer.Argument(metavar="BACKUP", help="The backup, which is audited.")],
    place: Annotated[
        str,
        typer.Argument(metavar="LEDGER", help="A file that is not in use, or an empty database."),
    ],
) -> None:
    """Put a backup in a ledger's place. The file that it replaces is kept under another name."""
    with _read(file) as ledger:
        aside = ledger.restore_to(place)
        say(printable(f"Restored {ledger.path}"))
    if aside:
        say(printable(f"The ledger that it replaced is {aside}"))


def copy(
    source: Annotated[str, typer.Argument(help=_PLACE)],
    target: Annotated[str, typer.Argument(help="The same, with no ledger or an empty one.")],
) -> None:
    """Copy a whole ledger, such as from SQLite to PostgreSQL, and audit the copy."""
    with _read(source) as ledger:
        ledger.copy_to(target)
        say(printable(f"Copied {ledger.path}, and the copy passed its audit"))


def audit(place: LedgerArgument, as_json: JsonFlag = False) -> None:
    """Replay every hand and recompute every account, while play goes on."""
    with _read(place) as ledger:
        ledger.audit()
        hands, house = ledger.count_entries(), ledger.house_accounts()
    if as_json:
        say_json({"ledger": str(ledger.path), "hands": hands, "house": house})
    else:
        say(printable(f"{ledger.path} is sound, with {counted(hands, 'hand')}"))


def report(
    place: LedgerArgument,
    since: Since = None,
    until: Until = None,
    as_json: JsonFlag = False,
    as_csv: CsvFlag = False,
) -> None:
    """What each of the house's accounts gained, by day and table."""
    one_format(as_json, as_csv)
    with _read(place) as ledger:
        found = ledger.report(since=_day("--since", since), until=_day("--until", until))
        amounts = [*ledger.house_accounts(), "total"]
    header = ["date", "table", *amounts]
    rows = [[str(one.date), one.table, *(getattr(one, name) for name in amounts)] for one in found]
    if as_json:
        say_json([dict(zip(header, row, strict=True)) for row in rows])
    elif as_csv:
        say_csv(header, rows)
    else:
        totals = ["total", None, *(sum(getattr(one, name) for one in found) for name in amounts)]
        say_table(header, map(_cells, [*rows, totals]), left=2)


def statement(
    place: LedgerArgument,
    name: Annotated[str, typer.Argument(help="The player.")],
    since: Since = None,
    until: Until = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, one line each.")] = False,
    as_csv: CsvFlag = False,
) -> None:
    """Every change to a player's balance, oldest first."""
    one_format(as_json, as_csv)
    with _read(place) as ledger:
        lines = ledger.statement(name, since=_day("--since", since), until=_day("--until", until))
        if name not in ledger:
            raise PokerError(f"there is no account {short_repr(name)} in the ledger")
        rows = (
            [f"{line.time:%Y-%m-%dT%H:%M:%SZ}", *(getattr(line, field) for field in _LINE[1:])]
            for line in lines
        )
        if as_json:
            for row in rows:
                say_json(dict(zip(_LINE, row, strict=True)))
        elif as_csv:
            say_csv(_LINE, rows)
        else:
            say_table(_LINE, map(_cells, rows), left=5)


def register(app: typer.Typer) -> None:
    about = "Look after a ledger: back it up, restore, copy and audit it, and read its figures."
    add_group(app, "ledger", about, backup, restore, copy, audit, report, statement)
