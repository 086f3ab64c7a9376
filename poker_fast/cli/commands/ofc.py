"""``poker-fast ofc``: a score sheet, and the best way to set Fantasyland."""

from __future__ import annotations

import re
from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias

import typer

from poker_fast._support.checks import check_int
from poker_fast._support.numerals import read_amounts, read_number
from poker_fast.cards import format_cards
from poker_fast.cli.commands import _rules
from poker_fast.cli.commands._ofc_advise import ONLY_FOULS, advise
from poker_fast.cli.groups import add_group
from poker_fast.cli.inputs import found_in, read_text
from poker_fast.cli.output import JsonFlag, say, say_json
from poker_fast.errors import PokerError

if TYPE_CHECKING:
    from poker_fast.ofc import Board, Setting

_Named: TypeAlias = "tuple[str, Board]"

_MOST_SEATS = 3


def _named_boards(placed: list[tuple[str, str]], held: str = "") -> tuple[list[_Named], str]:
    """Reads finished boards, each given as its place in the input and its text.

    Returns each board with the name before its colon, and the cards ``held`` in the same deal. No
    two of them get the same joker.
    """
    from poker_fast.ofc.boards import finished, in_one_deal, read_board

    split = [text.rpartition(":") for _, text in placed]
    *texts, held = in_one_deal(*[rows for _, _, rows in split], held)
    named = []
    for (where, _), (name, _, _), rows in zip(placed, split, texts, strict=True):
        with found_in(where):
            named.append((name.strip(), finished(read_board(rows))))
    return named, held


def _is_comment(line: str) -> bool:
    """Returns whether a line is a comment. ``#1: top / middle / bottom`` is a player's board."""
    return line.lstrip().startswith("#") and not re.match(r"\s*#[^\s:]+:.*/.*/", line)


def _board_texts(texts: list[str], file: str | None) -> list[tuple[str, str]]:
    """Returns the place and the text of each board, from the arguments or from a file."""
    if texts == ["-"] and file is None:
        texts, file = [], "-"
    if bool(texts) == (file is not None):
        raise PokerError('give the boards, each in quotes as "top / middle / bottom", or --file')
    if file is None:
        if len(texts) > _MOST_SEATS:
            raise PokerError(f"give 2 or 3 boards, each in quotes, not {len(texts)} arguments")
        return [(f"board {number}", text) for number, text in enumerate(texts, 1)]
    lines = enumerate(read_text(file).split("\n"), 1)
    return [
        (f"{file}, line {number}", line)
        for number, line in lines
        if line.strip(" \t,;") and not _is_comment(line)
    ]


def _numbers(flag: str, text: str | None) -> list[int] | None:
    return None if text is None else read_amounts(flag, text, _MOST_SEATS)


def score(
    boards: Annotated[
        list[str] | None,
        typer.Argument(
            help='Two or three boards in seat order, each as "top / middle / bottom" or '
            '"Name: top / middle / bottom".',
            show_default=False,
        ),
    ] = None,
    file: Annotated[
        str | None, typer.Option(help="The boards, one a line, or - for standard input.")
    ] = None,
    stake: Annotated[int, typer.Option(help="The chips for a point.")] = 1,
    stacks: Annotated[
        str | None, typer.Option(metavar="N,N", help="Table stakes: each seat's chips.")
    ] = None,
    fantasyland: Annotated[
        str | None,
        typer.Option(metavar="N,N", help="The cards each seat was dealt in Fantasyland, or 0."),
    ] = None,
    repeats: Annotated[
        str | None, typer.Option(metavar="N,N", help="How often each seat had already repeated.")
    ] = None,
    rules_file: _rules.RulesFile = None,
    royalties: _rules.Royalties = None,
    progressive: _rules.Progressive = False,
    changes: _rules.Changes = None,
    as_json: JsonFlag = False,
    middle: _rules.Middle = None,
    jokers: _rules.Jokers = None,
) -> None:
    """Settle finished boards: each pair's rows, scoop and royalties."""
    from poker_fast import ofc
    from poker_fast.seating import check_names

    rules = _rules.ofc_rules(rules_file, changes, royalties, progressive, middle, jokers)
    named, _ = _named_boards(_board_texts(boards or [], file))
    sheet = ofc.score_sheet(
        [board for _, board in named],
        rules,
        stake=stake,
        stacks=_numbers("--stacks", stacks),
        fantasyland=_numbers("--fantasyland", fantasyland),
        repeats=_numbers("--repeats", repeats),
    )
    names = check_names([name or f"Seat {seat}" for seat, (name, _) in enumerate(named)])
    if as_json:
        say_json({"names": names, **sheet.to_dict()})
    else:
        say(sheet.text(names))


def _setting_data(setting: Setting) -> dict[str, object]:
    from poker_fast.ofc.sheets import rows_data

    return {
        "board": str(setting.board),
        "royalties": setting.royalties,
        "repeats": setting.repeats,
        "points": setting.points,
        "discards": list(map(str, setting.discards)),
        **rows_data(setting.board.shown_rows()),
        **({"fouled": True} if setting.board.fouled else {}),
    }


def _say_setting(setting: Setting, label: str, opposed: bool) -> None:
    from poker_fast.ofc.sheets import board_lines

    findings = ["fouled" if setting.board.fouled else f"royalties {setting.royalties}"]
    if opposed:
        findings.append(f"points {setting.points:+}")
    findings.append("repeats Fantasyland" if setting.repeats else "no repeat")
    if setting.discards:
        findings.append(f"discard {format_cards(setting.discards)}")
    say(f"{label}: {', '.join(findings)}")
    say("\n".join(board_lines(setting.board.shown_rows())))


def _repeat_value(text: str) -> float | Literal["auto"]:
    if text.strip().lower() == "auto":
        return "auto"
    return read_number("--repeat-value", text, "auto or ")


def solve(
    cards: Annotated[list[str], typer.Argument(help="13 to 17 cards, or - for standard input.")],
    best: Annotated[
        int, typer.Option(metavar="N", help="List this many settings, each of another kind.")
    ] = 1,
    repeat_value: Annotated[
        str,
        typer.Option(
            metavar="POINTS", help="What staying in Fantasyland is worth; auto is as advise counts."
        ),
    ] = "auto",
    opponent: Annotated[
        list[str] | None,
        typer.Option(metavar="BOARD", help="A finished board to play against; repeat it for two."),
    ] = None,
    unseen: Annotated[int, typer.Option(help="Opponents who are in Fantasyland too.")] = 0,
    repeats: Annotated[int, typer.Option(help="How often you have already repeated.")] = 0,
    rules_file: _rules.RulesFile = None,
    royalties: _rules.Royalties = None,
    progressive: _rules.Progressive = False,
    changes: _rules.Changes = None,
    as_json: JsonFlag = False,
    middle: _rules.Middle = None,
    jokers: _rules.Jokers = None,
) -> None:
    """Find the best way to set Fantasyland, exactly."""
    from poker_fast import ofc
    from poker_fast.ofc.boards import MAX_PLAYERS, read_cards
    from poker_fast.ofc.solver import MAX_SETTINGS, usual_repeat_value

    rules = _rules.ofc_rules(rules_file, changes, royalties, progressive, middle, jokers)
    typed = read_text("-") if cards == ["-"] else " ".join(cards)
    named, typed = _named_boards([("--opponent", text) for text in opponent or ()], typed)
    held, boards = read_cards(typed, rules), [board for _, board in named]
    unseen = check_int("unseen", unseen, 0, MAX_PLAYERS - 1)
    find = partial(
        ofc.best_settings, held, rules, opponents=boards, unseen=unseen, repeats_so_far=repeats
    )
    worth = usual_repeat_value(rules, len(held), len(boards) + unseen)
    asked = _repeat_value(repeat_value)
    counted = worth if asked == "auto" else asked
    settings = find(asked, count=check_int("--best", best, 1, MAX_SETTINGS))
    (stay,) = find("auto", count=1)
    gain = round(stay.points + worth - settings[0].points, 1)
    better = not counted and stay.repeats and not settings[0].repeats and gain > 0
    if as_json:
        advice = {"repeat_value": worth, "gain": gain, "setting": _setting_data(stay)}
        listed = [_setting_data(setting) for setting in settings]
        say_json({"settings": listed, "repeat_value": counted, "stay": advice if better else None})
        return
    opposed = bool(boards or unseen)
    if settings[0].board.fouled:
        say(ONLY_FOULS)
    for place, setting in enumerate(settings, 1):
        _say_setting(setting, f"\nChoice {place}" if place > 1 else "Best", opposed)
    if counted and any(setting.repeats for setting in settings):
        say(f"\nA repeat counts as {counted:g} points.")
    if better:
        say("\nThat counts a repeat as worth nothing. Staying in Fantasyland is worth about")
        say(f"{worth:g} points (--repeat-value {worth:g}), which makes this better by {gain:g}.")
        _say_setting(stay, "To stay", opposed)


def register(app: typer.Typer) -> None:
    about = "Pineapple OFC: a score sheet, the Fantasyland solver, and the best move."
    add_group(app, "ofc", about, score, solve, advise)
