"""``poker-fast replay``: plays hand histories through the engine."""

from __future__ import annotations

import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import IO, TYPE_CHECKING, Annotated, Any, cast

import typer

from poker_fast._support.checks import printable
from poker_fast.cli.inputs import open_input
from poker_fast.cli.output import say, say_json
from poker_fast.errors import FileFormatError

if TYPE_CHECKING:
    from poker_fast.histories import Replay

_TOTALS = {
    "match": "matched",
    "odd_chip": "matched but for a split odd chip",
    "unrecorded": "with no stacks recorded",
    "differs": "differed",
    "error": "could not be replayed",
}


def _histories_in(folder: str) -> Iterator[str]:
    for parent, folders, names in os.walk(folder):
        folders.sort()
        for name in sorted(names):
            if name.lower().endswith((".phh", ".phhs")) and not name.startswith("."):
                yield os.path.join(parent, name)


def _replays(files: Iterable[str]) -> Iterator[Replay]:
    from poker_fast import histories

    for file in files:
        try:
            if file == "-" or not os.path.isdir(file):
                with open_input(file) as stream:
                    yield from histories.replay(cast("IO[bytes]", stream))
                continue
            if next(_histories_in(file), None):
                yield from _replays(_histories_in(file))
                continue
            cause = "the folder holds no .phh or .phhs file"
        except OSError as error:
            cause = error.strerror or str(error)
        yield histories.Replay(file, None, 1, error=FileFormatError(f"{file}: {cause}"))


def _as_json(result: Replay, explain: bool) -> dict[str, Any]:
    recorded, variant = result.recorded_stacks, result.fields.get("variant")
    report = {
        "file": result.file,
        "hand": result.label,
        "line": result.line,
        "variant": variant if isinstance(variant, str) else None,
        "status": result.status,
        "finishing_stacks": result.finishing_stacks,
        "recorded_stacks": recorded and [n if isinstance(n, int) else float(n) for n in recorded],
        "error": result.error and str(result.error),
    }
    if explain:
        report["explanation"] = None if result.error else result.explain()
    return report


def _report(result: Replay, explain: bool) -> None:
    status = result.status
    if status == "match" and not explain:
        return
    line = f"{result.where}: finishes {list(result.finishing_stacks or ())}"
    if status in ("odd_chip", "differs"):
        line += f", recorded [{', '.join(map(str, result.recorded_stacks or ()))}]: "
        line += (
            "DIFFERS" if status == "differs" else "the record splits an odd chip, we pay it whole"
        )
    say(line)
    if explain:
        say("".join(f"  {text}\n" for text in result.explain().split("\n")))


def replay(
    files: Annotated[
        list[str],
        typer.Argument(help=".phh or .phhs files, folders of them, or - for standard input."),
    ],
    explain: Annotated[bool, typer.Option("--explain", help="Say who won each hand.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON a hand.")] = False,
) -> None:
    """Play PHH hand histories through the engine, and check their finishing stacks.

    Exits 1 if any stacks differ from the file's, and 2 if any hand could not be replayed.
    """
    totals: Counter[str] = Counter()
    for result in _replays(files):
        totals[result.status] += 1
        if result.error:
            print(f"poker-fast: {printable(str(result.error))}", file=sys.stderr)
        if as_json:
            say_json(_as_json(result, explain))
        elif not result.error:
            _report(result, explain)
    if not as_json and totals.total() > totals["error"]:
        parts = [f"{totals[key]:,} {words}" for key, words in _TOTALS.items() if totals[key]]
        hands = "hand" if totals.total() == 1 else "hands"
        say(f"{totals.total():,} {hands}: {', '.join(parts)}")
    if totals["error"] or totals["differs"]:
        raise typer.Exit(2 if totals["error"] else 1)


def register(app: typer.Typer) -> None:
    app.command()(replay)
