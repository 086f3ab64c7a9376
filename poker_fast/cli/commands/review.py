"""``poker-fast review``: a player's results, statistics, luck and mistakes."""

from __future__ import annotations

import shutil
from contextlib import ExitStack
from typing import IO, TYPE_CHECKING, Annotated, Any, cast

import typer

from poker_fast._support.checks import printable
from poker_fast._support.numerals import whole_number
from poker_fast.cli.inputs import open_input
from poker_fast.cli.output import JsonFlag, progress_bar, say, say_json, tell

if TYPE_CHECKING:
    from concurrent.futures import Executor

_LISTED, _LISTED_AS_TEXT = 100, 10
_LEAST_WIDTH, _MOST_WIDTH = 60, 120


def review(
    files: Annotated[
        list[str],
        typer.Argument(help="Histories or ledgers, folders of them, or - for standard input."),
    ],
    player: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Whose hands: by default the histories' hero. Seats without names are p1, p2...",
        ),
    ] = None,
    game: Annotated[
        str | None, typer.Option(help="Only caribbean, ofc, or pineapple with hold'em.")
    ] = None,
    mistakes: Annotated[
        int | None, typer.Option(help="How many to list: 10, or 100 with --json or --html.")
    ] = None,
    solves: Annotated[
        str,
        typer.Option(
            metavar="N",
            help="The most turns and rivers to solve, on the largest pots: a number, auto for 400, "
            "all, or none to judge no betting.",
        ),
    ] = "auto",
    html: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write the review as a page too.")
    ] = None,
    workers: Annotated[
        int | None,
        typer.Option(help="Processes to use; 0 is one for each core, as in any long review."),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Spread the hands over a Dask cluster.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """A player's net, statistics, luck and mistakes, from hand histories or a ledger."""
    from poker_fast.cli.commands._review_page import write_review_page
    from poker_fast.cli.commands._review_workers import SlowStart
    from poker_fast.cli.commands._simulate_workers import executor_for
    from poker_fast.cli.pages import check_page
    from poker_fast.review import describe, report
    from poker_fast.review.text import warnings

    page = None if html is None else check_page("--html", html, "review.html")
    number = whole_number(solves)
    with ExitStack() as stack:
        sources = [
            cast("IO[bytes]", stack.enter_context(open_input(file))) if file == "-" else file
            for file in files
        ]
        usual = _LISTED if as_json or page else _LISTED_AS_TEXT
        if workers is None and scheduler is None:
            executor: Executor | None = SlowStart(stack)
        else:
            executor = stack.enter_context(executor_for(False, workers, scheduler))
        result = report(
            sources,
            player,
            game=game,
            mistakes=usual if mistakes is None else mistakes,
            solves=cast("Any", solves) if number is None else number,
            executor=executor,
            progress=stack.enter_context(progress_bar("Reviewing")),
        )
    if page:
        write_review_page(page, result)
    if as_json:
        for warning in warnings(result):
            tell(f"poker-fast: {warning}")
        say_json(result.to_dict())
        return
    width = min(max(shutil.get_terminal_size().columns - 1, _LEAST_WIDTH), _MOST_WIDTH)
    if player is None:
        say(f"The hands of {printable(result.player)}\n")
    say(describe(result, width, _LISTED_AS_TEXT if mistakes is None else mistakes))


def register(app: typer.Typer) -> None:
    app.command()(review)
