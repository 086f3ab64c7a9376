"""``poker-fast pineapple hands``."""

from __future__ import annotations

from itertools import accumulate
from typing import Annotated

import typer

from poker_fast._support.checks import check_choice, check_int
from poker_fast._support.text import counted
from poker_fast.cli.commands._by_hand import say_sampling
from poker_fast.cli.commands._rules import Discard, HighLow
from poker_fast.cli.commands.equity import read_samples
from poker_fast.cli.output import (
    CsvFlag,
    JsonFlag,
    SeedOption,
    one_format,
    progress_bar,
    say,
    say_csv,
    say_json,
    say_table,
)
from poker_fast.cli.threads import Workers, thread_pool

_GAMES = {
    "flop": "Pineapple, discarding on the flop",
    "turn": "Pineapple, discarding before the turn",
    "preflop": "Pineapple, discarding before the flop",
    "showdown": "Pineapple, with no discard before the showdown",
    "none": "Hold'em",
}


def hands(
    opponents: Annotated[int, typer.Option(help="How many, each with a random hand.")] = 1,
    discard: Discard = None,
    high_low: HighLow = False,
    top: Annotated[int | None, typer.Option(metavar="N", help="List only the best N.")] = None,
    samples: Annotated[
        str, typer.Option(metavar="N", help="Deals for each hand, or exact; auto takes 100,000.")
    ] = "auto",
    target_error: Annotated[
        float | None, typer.Option(help="Sample until each standard error is this or less.")
    ] = None,
    seed: SeedOption = None,
    workers: Workers = 0,
    as_json: JsonFlag = False,
    as_csv: CsvFlag = False,
) -> None:
    """Rank the 1,755 starting hands by their equity against random hands."""
    from poker_fast import odds

    one_format(as_json, as_csv)
    timing = check_choice(
        "--discard", "flop" if discard is None else discard.strip().lower(), _GAMES
    )
    game = "holdem" if timing == "none" else "pineapple"
    listed = None if top is None else check_int("--top", top, 1, 10**9)
    with thread_pool(workers) as pool, progress_bar("hands") as progress:
        ranked = odds.starting_hands(
            opponents,
            game,
            "flop" if game == "holdem" else timing,
            read_samples(samples),
            seed,
            pool,
            high_low=high_low,
            target_error=target_error,
            progress=progress,
        )
    so_far = list(accumulate(row.combos for row in ranked))
    rows = [
        {"rank": place + 1, **vars(row), "top": so_far[place] / so_far[-1]}
        for place, row in enumerate(ranked[:listed])
    ]
    if as_json:
        rules = {"game": game, "discard": None if game == "holdem" else timing}
        say_json({**rules, "high_low": high_low, "opponents": opponents, "hands": rows})
    elif as_csv:
        say_csv(list(rows[0]), [list(row.values()) for row in rows])
    else:
        split = ", high-low" if high_low else ""
        say(f"{_GAMES[timing]}{split}, against {counted(opponents, 'random hand')}.")
        say("Each hand stands for all that differ from it only in the names of their suits.\n")
        line = "{rank:,} {hand} {equity:.2%} {stderr:.2%} {combos} {top:.2%}"
        header = "rank", "hand", "equity", "stderr", "combos", "top"
        say_table(header, [line.format(**row).split() for row in rows], left=2)
        say_sampling(ranked, "hand")
