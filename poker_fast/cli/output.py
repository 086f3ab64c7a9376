"""What the commands share: results to standard output, progress to standard error."""

from __future__ import annotations

import csv
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, TextIO

import typer

from poker_fast._support.blocks import TextTable
from poker_fast._support.checks import printable
from poker_fast._support.chunks import Progress
from poker_fast.errors import PokerError

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON.")]
CsvFlag = Annotated[bool, typer.Option("--csv", help="Print CSV.")]
SeedOption = Annotated[int | None, typer.Option(help="Gives the same result every time.")]

_CARD_RUN = re.compile(r"\b(?:[2-9TJQKA][cdhs]|X[12])+\b")
_SUIT_LOOKS = {"c": ("♣", 32), "d": ("♦", 34), "h": ("♥", 31), "s": ("♠", 39)}  # four colours
_JOKER_COLOUR = 35


def _paint(run: re.Match[str]) -> str:
    symbols = (sys.stdout.encoding or "").lower().startswith("utf")
    painted = []
    for rank, suit in zip(run[0][::2], run[0][1::2], strict=True):
        symbol, colour = _SUIT_LOOKS.get(suit, (suit, _JOKER_COLOUR))
        painted.append(f"\x1b[1;{colour}m{rank}{symbol if symbols else suit}\x1b[0m")
    return "".join(painted)


def say(text: str = "") -> None:
    """Prints lines as text, whoever wrote them. On a terminal, cards are in colour."""
    text = "\n".join(map(printable, text.split("\n")))
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
        text = _CARD_RUN.sub(_paint, text)
    typer.echo(text)


def abandon(stream: TextIO) -> None:
    """Sends the rest of a stream that has failed nowhere, or Python would try again at exit."""
    with open(os.devnull, "w") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


def tell(line: str) -> None:
    """Prints a line on standard error. If that is broken, the command goes on."""
    try:
        print(printable(line), file=sys.stderr, flush=True)
    except OSError:
        abandon(sys.stderr)


def one_format(as_json: bool, as_csv: bool) -> None:
    """Refuses both flags at once."""
    if as_json and as_csv:
        raise PokerError("give --json or --csv, not both")


def say_json(data: object) -> None:
    """Prints one line of JSON."""
    print(json.dumps(data, allow_nan=False))


def say_table(header: Sequence[str], rows: Iterable[Sequence[object]], left: int = 1) -> None:
    """Prints aligned columns: the first ``left`` to the left, the others to the right."""
    cells = [[printable(str(cell)) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (
            cell.ljust(width) if at < left else cell.rjust(width)
            for at, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        say("  ".join(padded).rstrip())


def say_blocks(blocks: Iterable[str | TextTable]) -> None:
    """Prints lines and tables."""
    for block in blocks:
        if isinstance(block, str):
            say(block)
        else:
            say_table(*block)


def _as_text(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    like_a_formula = cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{printable(cell)}" if like_a_formula else printable(cell)


def say_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints CSV. Pass numbers as numbers: text that a spreadsheet would run gets a quote mark."""
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(map(_as_text, header))
    writer.writerows(map(_as_text, row) for row in rows)


@contextmanager
def progress_bar(label: str) -> Iterator[Progress | None]:
    """Yields a ``progress=`` callback that draws on standard error, or ``None`` off a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress as Bar

    with Bar(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
