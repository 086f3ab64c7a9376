"""``poker-fast equity`` and ``poker-fast discards``."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from poker_fast._support.checks import check_int, seed_or_fresh
from poker_fast._support.numerals import read_whole
from poker_fast._support.text import counted
from poker_fast.cards import format_cards, parse_cards
from poker_fast.cli.commands._by_hand import say_classes, say_hands
from poker_fast.cli.inputs import read_text
from poker_fast.cli.output import (
    JsonFlag,
    SeedOption,
    progress_bar,
    say,
    say_json,
    say_table,
)
from poker_fast.cli.threads import Workers, thread_pool
from poker_fast.errors import PokerError

if TYPE_CHECKING:
    from poker_fast.odds import Equity, HandEquity

_MAX_INPUT_BYTES = 1 << 23
_SHOWN = 32

Dead = Annotated[str, typer.Option(help="Cards that nobody can be dealt.")]
HighLow = Annotated[bool, typer.Option("--high-low", help="Split the pot, eight or better.")]


def read_samples(text: str | None) -> int | Literal["auto"] | None:
    """What ``--samples`` asks for."""
    from poker_fast.odds.calculator import MAX_SAMPLES

    if text is None or text.lower() == "exact":
        return None
    if text.lower() == "auto":
        return "auto"
    return check_int("--samples", read_whole("--samples", text, "auto, exact or "), 1, MAX_SAMPLES)


def _with_input(hands: list[str]) -> list[str]:
    """Returns the hands, with the lines of standard input in place of ``-``."""
    if "-" not in hands:
        return hands
    lines = [line.strip() for line in read_text("-", _MAX_INPUT_BYTES).split("\n")]
    at = hands.index("-")
    return [*hands[:at], *[line for line in lines if line.strip(',;\t"')], *hands[at + 1 :]]


def _say_equity(hands: list[str], result: Equity, high_low: bool) -> None:
    def rates(counts: tuple[int, ...]) -> list[str]:
        return [f"{count / result.deals:.4%}" for count in counts]

    columns = {"hand": [h if len(h) <= _SHOWN else h[: _SHOWN - 3] + "..." for h in hands]}
    if any(card is not None for card in result.discards):
        columns["throws"] = ["" if card is None else str(card) for card in result.discards]
    left = len(columns)
    columns["equity"] = [f"{share:.4%}" for share in result.equity]
    if not result.exact:
        columns["stderr"] = [f"{error:.4%}" for error in result.stderr]
    columns["scoops" if high_low else "wins"] = rates(result.wins)
    columns["splits" if high_low else "ties"] = rates(result.ties)
    if high_low:
        for name in "high_wins", "high_ties", "low_wins", "low_ties":
            columns[name.replace("_", " ")] = rates(getattr(result, name))
    say_table(list(columns), zip(*columns.values(), strict=True), left)
    deals = counted(result.deals, "deal")
    say(f"Exact, over {deals}." if result.exact else f"Sampled: {deals}, seed {result.seed}.")


def _say_breakdown(seat: int, parts: Mapping[str, list[HandEquity]], game: str) -> None:
    if "hand" in parts:
        say(f"\nPlayer {seat + 1}, by hand:\n")
        say_hands(parts["hand"])
    if "class" in parts:
        by = "the two cards kept" if game == "pineapple" else "class"
        say(f"\nPlayer {seat + 1}, by {by}:")
        say_classes(parts["class"])


def equity(
    hands: Annotated[
        list[str],
        typer.Argument(
            metavar="HAND...",
            help="A hand or range for each player: AhKh, 'QQ+,AKs', 'AA*', random. "
            "- reads one from each line of standard input.",
        ),
    ],
    board: Annotated[str, typer.Option(help="The board so far.")] = "",
    dead: Dead = "",
    game: Annotated[
        str | None,
        typer.Option(help="holdem or pineapple. By default pineapple if a hand has three cards."),
    ] = None,
    discard: Annotated[
        str | None, typer.Option(help="When: flop (the default), turn, preflop or showdown.")
    ] = None,
    throw: Annotated[str, typer.Option(help="Discards to fix. The policy makes the rest.")] = "",
    high_low: HighLow = False,
    samples: Annotated[
        str | None, typer.Option(metavar="N", help="Sample N deals; auto samples only if it must.")
    ] = None,
    target_error: Annotated[
        float | None, typer.Option(help="Sample until each standard error is this or less.")
    ] = None,
    by_hand: Annotated[
        bool, typer.Option("--by-hand", help="Break a range down, with a line for each hand.")
    ] = False,
    grid: Annotated[bool, typer.Option("--grid", help="Break it down on a 13 x 13 grid.")] = False,
    player: Annotated[
        int | None,
        typer.Option(metavar="N", help="Whose range, counting from 1. Default: the first range."),
    ] = None,
    seed: SeedOption = None,
    workers: Workers = 0,
    as_json: JsonFlag = False,
) -> None:
    """Each player's share of the pot, in hold'em or Pineapple. Exact unless sampled."""
    from poker_fast import odds
    from poker_fast._binding.equity import MOST_PLAYERS
    from poker_fast.odds.calculator import first_range
    from poker_fast.odds.ranges import names_three_cards

    hands = _with_input(hands)
    if game is None:
        three = discard or any(map(names_three_cards, hands[:MOST_PLAYERS]))
        game = "pineapple" if three else "holdem"
    game, timing = game.lower().replace("'", ""), (discard or "flop").lower()
    if discard and game == "holdem":
        raise PokerError("--discard needs --game pineapple: nobody discards in hold'em")
    kinds = [by for by, wanted in (("hand", by_hand), ("class", grid)) if wanted]
    if player is not None and not kinds:
        raise PokerError("--player needs --by-hand or --grid")
    seat = None if player is None else check_int("--player", player, 1, len(hands)) - 1
    if kinds and seat is None:
        seat = first_range(hands, board, dead, game, timing, high_low, throw)
    seed = seed_or_fresh(seed)  # one for all, so that --seed gives the whole page again
    with thread_pool(workers) as pool, progress_bar("equity") as progress:
        asked = hands, board, dead, game, timing, read_samples(samples), seed, pool
        options: dict[str, Any] = {
            "high_low": high_low,
            "throw": throw,
            "target_error": target_error,
            "progress": progress,
        }
        parts = {by: odds.breakdown(*asked, player=seat, by=by, **options) for by in kinds}
        result = odds.equity(*asked, **options)
    if not as_json:
        _say_equity(hands, result, high_low)
        if seat is not None:
            _say_breakdown(seat, parts, game)
        return
    report = {name: value for name, value in vars(result).items() if not name.startswith("_")}
    report["discards"] = [None if card is None else str(card) for card in result.discards]
    cards = {
        name: list(map(str, parse_cards(text))) for name, text in (("board", board), ("dead", dead))
    }
    rules = {"game": game, "discard": timing if game == "pineapple" else None, "high_low": high_low}
    if seat is not None:
        report["player"] = seat + 1
        report |= {f"by_{by}": list(map(vars, rows)) for by, rows in parts.items()}
    say_json({"hands": hands, **cards, **rules, **report})


def discards(
    hand: Annotated[str, typer.Argument(help="Three hole cards.")],
    opponents: Annotated[
        list[str] | None, typer.Argument(help="A hand or range for each; by default one, random.")
    ] = None,
    board: Annotated[str, typer.Option(help="The flop; leave it out to discard before it.")] = "",
    dead: Dead = "",
    high_low: HighLow = False,
    samples: Annotated[
        str, typer.Option(metavar="N", help="Deals to sample for each choice, exact or auto.")
    ] = "auto",
    seed: SeedOption = None,
    workers: Workers = 0,
    as_json: JsonFlag = False,
) -> None:
    """Rank the three discards of a Pineapple hand by their equity."""
    from poker_fast.pineapple import discarding

    others = _with_input(opponents or ["random"])
    with thread_pool(workers) as pool:
        choices = discarding.discards(
            hand,
            board,
            others,
            dead=dead,
            high_low=high_low,
            samples=read_samples(samples),
            seed=seed,
            executor=pool,
        )
    if as_json:
        ranked = [{**vars(c), "card": str(c.card), "kept": list(map(str, c.kept))} for c in choices]
        say_json({"discards": ranked})
        return
    rows = []
    for choice in choices:
        error = f"{choice.stderr:.4%}" if choice.stderr else "exact"
        rows.append((choice.card, format_cards(choice.kept), f"{choice.equity:.4%}", error))
    say_table(("throw", "keep", "equity", "stderr"), rows, left=2)


def register(app: typer.Typer) -> None:
    app.command()(equity)
    app.command()(discards)
