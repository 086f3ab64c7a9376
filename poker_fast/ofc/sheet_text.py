"""A score sheet for people, and for programs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from poker_fast.cards import format_cards
from poker_fast.ofc.boards import Board
from poker_fast.ofc.tables import ROWS
from poker_fast.values import best_five, describe

if TYPE_CHECKING:
    from poker_fast.ofc.scoring import ScoreSheet


def _signed(number: int) -> str:
    return f"{number:+,}" if number else "0"


def _columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for first, *others in rows:
        yield "  ".join([first.ljust(widths[0]), *map(str.rjust, others, widths[1:])])


def board_lines(board: Board, royalties: Sequence[int]) -> Iterator[str]:
    """Each row of a finished board in reading order, with its hand and its royalty."""
    for name, row, value, paid in zip(ROWS, board.rows, board.values, royalties, strict=True):
        bonus = f" (royalty {paid})" if paid else ""
        yield f"  {name:6}  {format_cards(best_five(row)):14}  {describe(value)}{bonus}"


def _standing(sheet: ScoreSheet, seat: int) -> str:
    if sheet.fouled[seat]:
        top, middle, _ = sheet.boards[seat].values
        upper, lower = ROWS[:2] if top > middle else ROWS[1:]
        return f"fouled, for the {upper} beats the {lower}"
    dealt = sheet.fantasyland[seat]
    prize = f", Fantasyland next hand with {dealt} cards" if dealt else ""
    return f"royalties {sheet.royalties[seat]}{prize}"


def sheet_text(sheet: ScoreSheet, names: Sequence[str]) -> str:
    """Each board, then each pair of players, then the totals."""
    lines = []
    for seat, board in enumerate(sheet.boards):
        lines.append(f"{names[seat]}: {_standing(sheet, seat)}")
        lines += board_lines(board, sheet.row_royalties[seat])

    pairs, notes = [["", *ROWS, "scoop", "royalties", "points", "chips"]], []
    for (a, b), rows, scoop, royalties, points, chips in sheet.pairings:
        label = f"{names[a]} v {names[b]}"
        pairs.append([label, *map(_signed, (*rows, scoop, royalties, points, chips))])
        if chips != points * sheet.stake:
            owed = abs(points) * sheet.stake
            notes.append(f"{label}: table stakes cut {owed:,} chips to {abs(chips):,}")
    totals = [[f"At {sheet.stake:,} a point", "points", "chips"]]
    for name, points, chips in zip(names, sheet.points, sheet.chips, strict=True):
        totals.append([name, _signed(points), _signed(chips)])
    return "\n".join([*lines, "", *_columns(pairs), *notes, "", *_columns(totals)])


def rows_data(board: Board, royalties: Sequence[int]) -> dict[str, Any]:
    """``board_lines`` in JSON's types."""
    return {
        name: {"cards": list(map(str, best_five(row))), "hand": describe(value), "royalty": paid}
        for name, row, value, paid in zip(ROWS, board.rows, board.values, royalties, strict=True)
    }


def sheet_data(sheet: ScoreSheet) -> dict[str, Any]:
    """The same findings as ``sheet_text``."""
    boards = [
        {
            "board": str(board),
            **rows_data(board, sheet.row_royalties[seat]),
            "fouled": sheet.fouled[seat],
            "royalties": sheet.royalties[seat],
            "fantasyland": sheet.fantasyland[seat],
        }
        for seat, board in enumerate(sheet.boards)
    ]
    pairings = [
        {
            **pair._asdict(),
            "seats": list(pair.seats),
            "rows": dict(zip(ROWS, pair.rows, strict=True)),
        }
        for pair in sheet.pairings
    ]
    totals = {"points": list(sheet.points), "chips": list(sheet.chips)}
    return {"stake": sheet.stake, "boards": boards, "pairings": pairings, **totals}
