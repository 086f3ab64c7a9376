"""``poker-fast shuffle-test``: the statistical tests of the shufflers."""

from __future__ import annotations

from typing import Annotated

import typer

from poker_fast._support.checks import check_choice, check_int, check_seed
from poker_fast._support.text import counted
from poker_fast.cards import JOKERS
from poker_fast.cli.output import JsonFlag, progress_bar, say, say_json, say_table
from poker_fast.errors import PokerError


def shuffle_test(
    decks: Annotated[int, typer.Option(help="How many decks to shuffle.")] = 1_000_000,
    generator: Annotated[
        str, typer.Option(help="system (real play), batch (seeded deal_many) or deck (Deck(seed)).")
    ] = "system",
    seed: Annotated[int | None, typer.Option(help="For batch and deck; 0 by default.")] = None,
    as_json: JsonFlag = False,
    jokers: Annotated[
        int, typer.Option(metavar="N", help="Test OFC's deck with 1 or 2 jokers. Not for batch.")
    ] = 0,
) -> None:
    """Test a shuffler for bias. Exits 1 if a test fails."""
    from poker_fast.cli import shuffle_tests as tests

    decks = check_int("--decks", decks, tests.LEAST_DECKS, 10**12)
    jokers = check_int("--jokers", jokers, 0, len(JOKERS))
    if check_choice("--generator", generator, ("system", "batch", "deck"), PokerError) != "system":
        seed = check_seed(seed or 0)
    elif seed is not None:
        raise PokerError("the system generator takes no seed: add --generator batch or deck")
    if jokers and generator == "batch":
        raise PokerError("the batch generator deals no jokers: use --generator system or deck")
    if jokers:
        shuffler = tests.joker_shuffler(seed, jokers)
    elif seed is None:
        shuffler = tests.system_shuffler
    else:
        shuffler = (tests.batch_shuffler if generator == "batch" else tests.deck_shuffler)(seed)
    with progress_bar("Shuffling") as progress:
        findings = tests.examine(shuffler, decks, progress, jokers)
    if as_json:
        found = [{**f._asdict(), "p": f.p, "passed": f.passed} for f in findings]
        added = {"jokers": jokers} if jokers else {}
        say_json({"generator": generator, "decks": decks, **added, "tests": found})
    else:
        kind = f" with {counted(jokers, 'joker')}" if jokers else ""
        say(f"{decks:,} decks{kind} from the {generator} generator")
        rows = [
            (f.test, f"{f.chi_square:.1f}", f.degrees, f"{f.p:.4f}", "pass" if f.passed else "FAIL")
            for f in findings
        ]
        say_table(("test", "chi-square", "degrees", "p", ""), rows)
    if not all(finding.passed for finding in findings):
        raise typer.Exit(1)


def register(app: typer.Typer) -> None:
    app.command("shuffle-test")(shuffle_test)
