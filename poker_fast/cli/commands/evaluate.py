"""``poker-fast eval``: judges hands from the command line or a file."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from poker_fast._support.checks import check_int
from poker_fast.cards import exactly
from poker_fast.cli.inputs import open_input
from poker_fast.cli.output import CsvFlag, JsonFlag, say, say_csv, say_json, say_table, tell
from poker_fast.errors import PokerError
from poker_fast.values import CATEGORY_SHIFT, Category

if TYPE_CHECKING:
    from poker_fast.cli.hand_files import Hands

_MAX_PLAYERS = 26


def _typed(arguments: list[str]) -> Iterator[Hands]:
    from poker_fast.cli.hand_files import as_hands

    hands = [exactly("a hand", argument, 1, 7) for argument in arguments]
    if all(len(hand) == 1 for hand in hands):
        hands = [exactly("a hand", [card for (card,) in hands], 1, 7)]
    yield as_hands(hands)


def _from_file(file: str, columns: str, players: int, numbered: bool) -> Iterator[Hands]:
    from poker_fast.cli.hand_files import HandReader

    name = "standard input" if file == "-" else file
    names = columns.split(",") if columns else ()
    notes: list[str] = []
    with open_input(file) as stream:
        try:
            yield from HandReader(stream, names, notes.append, players=players, numbered=numbered)
        except PokerError as error:
            raise type(error)(f"{name}, {error}") from None
    for note in notes:  # held back, so that a refusal is one line
        tell(f"{name}: {note}")


def _print_counts(source: Iterable[Hands], players: int, as_json: bool, as_csv: bool) -> None:
    import numpy as np

    from poker_fast.batches import evaluate_masks
    from poker_fast.cli.commands._hand_lines import best_of_each

    counts, wins = np.zeros(len(Category), np.int64), np.zeros(players, np.int64)
    for hands in source:
        values = evaluate_masks(hands.masks)
        counts += np.bincount(values >> CATEGORY_SHIFT, minlength=len(counts))
        if players > 1:
            best = best_of_each(values, players)
            wins += best[best.sum(axis=1) == 1].sum(axis=0)
    total = int(counts.sum())
    rows = [(category.label, int(counts[category])) for category in reversed(Category)]
    report: dict[str, object] = {"hands": total, "categories": dict(rows)}
    results = []
    if players > 1:
        ties = total // players - int(wins.sum())
        report |= {"wins": wins.tolist(), "ties": ties}
        results = [(f"hand {n} wins", won) for n, won in enumerate(wins.tolist(), 1)]
        results.append(("ties", ties))
    if as_json:
        say_json(report)
    elif as_csv:
        say_csv(("category", "hands"), rows + results)
    else:
        rows += [("all", total), *results]
        say_table(("category", "hands"), [(label, f"{count:,}") for label, count in rows])


def _print_lines(source: Iterable[Hands], players: int, as_json: bool, as_csv: bool) -> None:
    from poker_fast.batches import evaluate_masks
    from poker_fast.cli.commands._hand_lines import CSV, JSON, TEXT, LineWriter, csv_header

    style = JSON if as_json else CSV if as_csv else TEXT
    writer, header = LineWriter(style), csv_header(players) if as_csv else ""
    for rows, masks in source:
        values = evaluate_masks(masks)
        lines = (
            writer.showdowns(rows, values, players) if players > 1 else writer.lines(rows, values)
        )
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
    players: Annotated[
        int, typer.Option(metavar="N", help="Each line is N hands of one size: tell the winner.")
    ] = 1,
    numbered: Annotated[
        bool,
        typer.Option("--numbered", help="A card is a suit, 1 to 4, then a rank, 1 (ace) to 13."),
    ] = False,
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
    for_files = {"--columns": columns, "--players": players != 1, "--numbered": numbered}
    for flag, given in for_files.items():
        if given and file is None:
            raise PokerError(f"{flag} needs --file")
    check_int("--players", players, 1, _MAX_PLAYERS)
    source = _typed(cards or []) if file is None else _from_file(file, columns, players, numbered)
    (_print_counts if counts else _print_lines)(source, players, as_json, as_csv)


def register(app: typer.Typer) -> None:
    app.command("eval")(evaluate)
