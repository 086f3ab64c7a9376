"""A score sheet and its rows, laid out for people and for programs."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from poker_fast.ofc.tables import ROWS
from poker_fast.ofc.variants import ShownRow

if TYPE_CHECKING:
    from poker_fast.ofc.scoring import ScoreSheet

Money: TypeAlias = Callable[[int], str]

_in_figures = "{:,}".format


def _signed(number: int, write: Money = _in_figures) -> str:
    sign = "+" if number > 0 else "-" if number else ""
    return sign + write(abs(number))


def _columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for first, *others in rows:
        yield "  ".join([first.ljust(widths[0]), *map(str.rjust, others, widths[1:])])


def _cards_text(row: ShownRow) -> str:
    return " ".join(f"{c}={row.stand_ins[c]}" if c in row.stand_ins else str(c) for c in row.cards)


def _shown_rows(sheet: ScoreSheet, seat: int) -> list[ShownRow]:
    return sheet.rules.variant.show(sheet.boards[seat].rows, sheet.row_royalties[seat])


def board_lines(rows: Sequence[ShownRow]) -> Iterator[str]:
    """Yields each row of a finished board in reading order, with its hand and its royalty."""
    texts = list(map(_cards_text, rows))
    width = max(map(len, texts))
    for name, row, text in zip(ROWS, rows, texts, strict=True):
        bonus = f" (royalty {row.royalty})" if row.royalty else ""
        yield f"  {name:6}  {text:{width}}  {row.hand}{bonus}"


def _standing(sheet: ScoreSheet, seat: int) -> str:
    """Returns why a board fouled, or else what it earned."""
    variant, earned = sheet.rules.variant, sheet.fantasyland[seat]
    if foul := variant.foul(variant.strengths(sheet.boards[seat].rows)):
        return f"fouled, for {foul}"
    prize = f", Fantasyland next hand with {earned} cards" if earned else ""
    return f"royalties {sheet.royalties[seat]}{prize}"


def _pairing_lines(sheet: ScoreSheet, names: Sequence[str], money: Money) -> list[str]:
    """Returns a table of what each pair of players won, and where table stakes cut it."""
    table, notes = [["", *ROWS, "scoop", "royalties", "points", "chips"]], []
    for pair in sheet.pairings:
        label = " v ".join([names[seat] for seat in pair.seats])
        points = map(_signed, (*pair.rows, pair.scoop, pair.royalties, pair.points))
        table.append([label, *points, _signed(pair.chips, money)])
        due, paid = abs(pair.points) * sheet.stake, abs(pair.chips)
        if paid != due:
            notes.append(f"{label}: table stakes cut {money(due)} chips to {money(paid)}")
    return [*_columns(table), *notes]


def _total_lines(sheet: ScoreSheet, names: Sequence[str], money: Money) -> Iterator[str]:
    """Returns a table of each player's points and chips, and any rake that came off those."""
    table = [[f"At {money(sheet.stake)} a point", "points", "chips"]]
    for name, points, chips in zip(names, sheet.points, sheet.chips, strict=True):
        table.append([name, _signed(points), _signed(chips, money)])
    if sheet.raked:
        for row, taken in zip(table, ["rake", *map(money, sheet.raked)], strict=True):
            row.insert(-1, taken)
    return _columns(table)


def sheet_text(sheet: ScoreSheet, names: Sequence[str], money: Money | None = None) -> str:
    """Returns the sheet as lines. ``money`` writes an amount of chips, and is given no loss."""
    lines, money = [], money or _in_figures
    for seat, name in enumerate(names):
        lines += [f"{name}: {_standing(sheet, seat)}", *board_lines(_shown_rows(sheet, seat))]
    lines += ["", *_pairing_lines(sheet, names, money), "", *_total_lines(sheet, names, money)]
    return "\n".join(lines)


def rows_data(rows: Sequence[ShownRow]) -> dict[str, Any]:
    """Returns ``board_lines`` in JSON's types. A row with jokers says what they stand for."""
    data: dict[str, Any] = {}
    for name, row in zip(ROWS, rows, strict=True):
        data[name] = {"cards": list(map(str, row.cards)), "hand": row.hand, "royalty": row.royalty}
        if row.stand_ins:
            data[name]["jokers"] = {str(joker): str(card) for joker, card in row.stand_ins.items()}
    return data


def sheet_data(sheet: ScoreSheet) -> dict[str, Any]:
    """Returns the sheet in JSON's types."""
    boards = [
        {
            "board": str(board),
            **rows_data(_shown_rows(sheet, seat)),
            "fouled": sheet.fouled[seat],
            "royalties": sheet.royalties[seat],
            "fantasyland": sheet.fantasyland[seat],
        }
        for seat, board in enumerate(sheet.boards)
    ]
    pairings = [
        {
            "seats": list(pair.seats),
            "rows": dict(zip(ROWS, pair.rows, strict=True)),
            "scoop": pair.scoop,
            "royalties": pair.royalties,
            "points": pair.points,
            "chips": pair.chips,
        }
        for pair in sheet.pairings
    ]
    return {
        "stake": sheet.stake,
        "boards": boards,
        "pairings": pairings,
        "points": list(sheet.points),
        "chips": list(sheet.chips),
        "rake": sheet.rake,
        "raked": list(sheet.raked),
    }
