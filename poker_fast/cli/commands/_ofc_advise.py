"""``poker-fast ofc advise``: the best move in a position typed as text."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from poker_fast._support.checks import check_int
from poker_fast._support.numerals import read_number, read_whole, split_numbers
from poker_fast.cards import format_cards
from poker_fast.cli.commands import _rules
from poker_fast.cli.inputs import found_in, read_text
from poker_fast.cli.output import JsonFlag, SeedOption, progress_bar, say, say_json, say_table
from poker_fast.cli.threads import Workers, thread_pool
from poker_fast.errors import PokerError

if TYPE_CHECKING:
    from poker_fast.ofc import Board, Move, Rules, View

_IN_FANTASYLAND = re.compile(r"\s*(?:fantasyland|fl)\s*[:=]?\s*([1-9][0-9]?)?\s*", re.IGNORECASE)
_LISTED = 5

ONLY_FOULS = "These cards can only foul, however they are set."


def _board(flag: str, text: str) -> Board:
    from poker_fast.ofc import Board

    with found_in(flag):
        return Board() if text.strip() in ("", "-") else Board.parse(text)


def _opponent(text: str) -> Board | int:
    from poker_fast.ofc.rules import FANTASYLAND_CARDS

    hidden = _IN_FANTASYLAND.fullmatch(text)
    return int(hidden[1] or FANTASYLAND_CARDS) if hidden else _board("--opponent", text)


def _view(
    rules: Rules, cards: str, board: str, opponents: list[str], dead: str, repeats: int
) -> View:
    from poker_fast.ofc.boards import in_one_deal, read_cards
    from poker_fast.ofc.typed import typed_view

    if len(opponents) > 2:
        raise PokerError(f"give --opponent once or twice, not {len(opponents)} times")
    board, *opponents, cards, dead = in_one_deal(board, *opponents, cards, dead)
    held, own = read_cards(cards, rules), _board("--board", board)
    if len(held) == 3 and not own.cards:
        raise PokerError("three cards come after the opening: give your rows with --board")
    others = list(map(_opponent, opponents))
    return typed_view(rules, cards=held, board=own, opponents=others, dead=dead, repeats=repeats)


def _worth(text: str | None) -> list[float] | None:
    if text is None:
        return None
    flag = "--fantasyland-value"
    return [read_number(flag, word) for word in split_numbers(flag, text)]


def _samples(text: str) -> int | Literal["auto"]:
    return "auto" if text.strip().lower() == "auto" else read_whole("--samples", text, "auto or ")


def _discards(view: View, move: Move) -> list[str]:
    return [str(card) for card in view.cards if card not in move.action.cards]


def _say_moves(view: View, moves: list[Move], total: int) -> None:
    from poker_fast.ofc.adviser import figures_of

    header = ["Move", "Discard", "Points", "Error", "Foul", "Fantasyland", "Samples"]
    if view.fantasyland[0]:
        header[5] = "Repeat"
    rows = [
        (move.action, format_cards(_discards(view, move)) or "-", *figures_of(move))
        for move in moves
    ]
    say_table(header, rows, left=2)
    if len(moves) < total:
        say(f"{total - len(moves)} more: --best 0 lists them all")
    say(f"Best: {view.board.after(moves[0].action)}")


def advise(
    cards: Annotated[
        list[str],
        typer.Argument(help="Your 5, 3 or (in Fantasyland) 14 to 17 cards, or - to read them."),
    ],
    board: Annotated[
        str, typer.Option(help='Your rows so far, as "top / middle / bottom".', show_default=False)
    ] = "",
    opponent: Annotated[
        list[str] | None,
        typer.Option(
            metavar="BOARD",
            help='An opponent\'s rows, "//" if empty, or "fantasyland" ("fantasyland:16" for 16 '
            "cards). Repeat it for two, from your left. The default is one empty board.",
        ),
    ] = None,
    dead: Annotated[
        list[str] | None,
        typer.Option(metavar="CARDS", help="Your discards, and any other cards known to be gone."),
    ] = None,
    samples: Annotated[
        str, typer.Option(metavar="N", help="The deals to play the leading moves through.")
    ] = "auto",
    seconds: Annotated[float | None, typer.Option(help="Think for this long instead.")] = None,
    seed: SeedOption = None,
    fantasyland_value: Annotated[
        str | None,
        typer.Option(
            metavar="POINTS",
            help="Fantasyland's worth from each opponent, or four numbers for 14 to 17 cards. "
            "The default was measured by self-play.",
        ),
    ] = None,
    best: Annotated[
        int | None,
        typer.Option(metavar="N", help="The moves to list, or 0 for all. Default: 5, all in JSON."),
    ] = None,
    repeats: Annotated[int, typer.Option(help="In Fantasyland: how often you have repeated.")] = 0,
    workers: Workers = 1,
    rules_file: _rules.RulesFile = None,
    royalties: _rules.Royalties = None,
    progressive: _rules.Progressive = False,
    changes: _rules.Changes = None,
    as_json: JsonFlag = False,
    middle: _rules.Middle = None,
    jokers: _rules.Jokers = None,
) -> None:
    """Rank the moves of any street: expected points, and chances of a foul and Fantasyland."""
    from poker_fast import ofc
    from poker_fast.ofc.adviser_worth import check_worth
    from poker_fast.ofc.rules import FANTASYLAND_CARDS, most_cards

    rules = _rules.ofc_rules(rules_file, changes, royalties, progressive, middle, jokers)
    held = read_text("-") if cards == ["-"] else " ".join(cards)
    view = _view(rules, held, board, opponent or [""], " ".join(dead or ()), repeats)
    worth, deals = check_worth(_worth(fantasyland_value), rules), _samples(samples)
    listed = (0 if as_json else _LISTED) if best is None else check_int("--best", best, 0, 10**6)
    with thread_pool(workers) as pool, progress_bar("advice") as progress:
        moves = ofc.advise(
            view, deals, seconds, seed, fantasyland_value=worth, executor=pool, progress=progress
        )
    shown = moves[: listed or None]
    if as_json:
        data = [
            {**vars(move), "action": str(move.action), "discards": _discards(view, move)}
            for move in shown
        ]
        say_json({"exact": moves[0].exact, "fantasyland_value": worth, "moves": data})
        return
    if view.fantasyland[0] and view.must_foul():
        say(ONLY_FOULS)
    _say_moves(view, shown, len(moves))
    if rules.fantasyland:
        amounts = worth[: most_cards(rules) - FANTASYLAND_CARDS + 1]
        text = "/".join(f"{amount:g}" for amount in amounts)
        say(f"Points count Fantasyland as {text} from each opponent.")
