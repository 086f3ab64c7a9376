"""``poker-fast eval``: judges hands from the command line or a file."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from poker_fast._support.checks import printable
from poker_fast.cards import exactly, mask_of
from poker_fast.cli.inputs import open_input
from poker_fast.cli.output import CsvFlag, JsonFlag, say, say_csv, say_json, say_table
from poker_fast.errors import PokerError
from poker_fast.values import CATEGORY_SHIFT, Category

if TYPE_CHECKING:
    from poker_fast.cli.hand_files import Hands


def _typed(arguments: list[str]) -> Iterator[Hands]:
    import numpy as np

    from poker_fast.cli.hand_files import Hands, padded

    hands = [exactly("a hand", argument, 1, 7) for argument in arguments]
    if all(len(hand) == 1 for hand in hands):
        hands = [exactly("a hand", [card for (card,) in hands], 1, 7)]
    rows = np.array(list(map(padded, hands)), np.uint8)
    yield Hands(rows, np.array(list(map(mask_of, hands)), np.uint64))


def _from_file(file: str, columns: str) -> Iterator[Hands]:
    from poker_fast.cli.hand_files import HandReader

    name = "standard input" if file == "-" else file
    notes: list[str] = []
    with open_input(file) as stream:
        try:
            yield from HandReader(stream, columns.split(",") if columns else (), notes.append)
        except PokerError as error:
            raise type(error)(f"{name}, {error}") from None
    for note in notes:  # held back, so that a refusal is one line
        print(printable(f"{name}: {note}"), file=sys.stderr)


def _print_counts(source: Iterable[Hands], as_json: bool, as_csv: bool) -> None:
    import numpy as np

    from poker_fast.batches import evaluate_masks

    counts = np.zeros(len(Category), np.int64)
    for hands in source:
        counts += np.bincount(evaluate_masks(hands.masks) >> CATEGORY_SHIFT, minlength=len(counts))
    rows = [(category.label, int(counts[category])) for category in reversed(Category)]
    if as_json:
        say_json({"hands": int(counts.sum()), "categories": dict(rows)})
    elif as_csv:
        say_csv(("category", "hands"), rows)
    else:
        rows.append(("all", int(counts.sum())))
        say_table(("category", "hands"), [(label, f"{count:,}") for label, count in rows])


def _print_lines(source: Iterable[Hands], as_json: bool, as_csv: bool) -> None:
    from poker_fast.batches import evaluate_masks
    from poker_fast.cli.commands._hand_lines import CSV, JSON, TEXT, LineWriter

    style = JSON if as_json else CSV if as_csv else TEXT
    writer, header = LineWriter(style), style.header
    for hands in source:
        lines = writer.lines(hands.rows, evaluate_masks(hands.masks))
        if style is TEXT and sys.stdout.isatty() and lines:
            say(lines.replace("\t", "  ")[:-1])
        else:
            print(header + lines, end="", flush=True)
        header = ""
    print(header, end="")


def evaluate(
    cards: Annotated[
        list[str] | None,
        typer.Argument(help="Each argument is a hand of 1 to 7 cards; lone cards make one hand."),
    ] = None,
    file: Annotated[
        str | None, typer.Option(help="Text or CSV with a hand a line, or - for standard input.")
    ] = None,
    columns: Annotated[
        str, typer.Option(help="The headings of the CSV columns with cards, as in hole,board.")
    ] = "",
    counts: Annotated[
        bool, typer.Option("--counts", help="Print only how many hands each category has.")
    ] = False,
    as_json: JsonFlag = False,
    as_csv: CsvFlag = False,
) -> None:
    """Judge hands. Prints the cards, the value (higher wins) and its meaning, a hand a line."""
    if cards == ["-"] and file is None:
        cards, file = None, "-"
    if (file is None) == (not cards):
        raise PokerError("give cards, as in `eval AsKsQsJsTs`, or --file, but not both")
    if as_json and as_csv:
        raise PokerError("give --json or --csv, not both")
    if columns and file is None:
        raise PokerError("--columns needs --file")
    source = _typed(cards or []) if file is None else _from_file(file, columns)
    (_print_counts if counts else _print_lines)(source, as_json, as_csv)


def register(app: typer.Typer) -> None:
    app.command("eval")(evaluate)
