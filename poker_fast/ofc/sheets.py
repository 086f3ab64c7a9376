"""The score sheet of a showdown, and its layout."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from poker_fast._support.records import Record
from poker_fast.hands import seat_names
from poker_fast.ofc.boards import Board, boards_under
from poker_fast.ofc.rules import Rules, check_rules
from poker_fast.ofc.tables import ROWS
from poker_fast.ofc.variants import ShownRow

Money: TypeAlias = Callable[[int], str]

_in_figures = "{:,}".format


class Pairing(Record):
    """What the first of two seats wins from the second. A loss is negative.

    Attributes:
        seats: The two seats.
        rows: 1, 0 or -1 for each of the top, the middle and the bottom.
        scoop: The bonus for winning all three rows.
        royalties: The first seat's royalties less the second's.
        points: The sum of the rows, the scoop and the royalties.
        chips: The points times the stake, or less where table stakes cut it, before any rake.
    """

    _tuple_fields = "seats rows scoop royalties points chips"

    seats: tuple[int, int]
    rows: tuple[int, ...]
    scoop: int
    royalties: int
    points: int
    chips: int


@dataclass(frozen=True, kw_only=True)
class ScoreSheet:
    """A showdown in full. ``str`` lays it out as text.

    Attributes:
        boards: Each seat's board.
        stake: The chips for a point.
        fouled: Whether each seat's board is fouled.
        row_royalties: Each seat's royalties for the top, the middle and the bottom.
        fantasyland: The number of Fantasyland cards that each seat earns for the next hand, or 0.
        pairings: The settlement between each pair of seats, in the order of payment.
        points: Each seat's net points.
        chips: Each seat's net chips, after any rake.
        raked: The rake on each seat's win. It is empty if the rules have no rake.
        rules: The rules that the hand was scored by.
    """

    boards: tuple[Board, ...]
    stake: int
    fouled: tuple[bool, ...]
    row_royalties: tuple[tuple[int, int, int], ...]
    fantasyland: tuple[int, ...]
    pairings: tuple[Pairing, ...]
    points: tuple[int, ...]
    chips: tuple[int, ...]
    raked: tuple[int, ...] = ()
    rules: Rules = field(compare=False, repr=False)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """The boards of a pickle may lack their rules, and a sheet without any has the default."""
        rules = check_rules(state.get("rules"))
        vars(self).update(state, rules=rules, boards=boards_under(rules, state["boards"]))

    @property
    def rake(self) -> int:
        """Returns the chips that the house takes."""
        return sum(self.raked)

    @property
    def royalties(self) -> tuple[int, ...]:
        """Returns the royalties that each board collects from each opponent."""
        return tuple(map(sum, self.row_royalties))

    def text(self, names: Iterable[str] | None = None) -> str:
        """Returns the sheet as lines of text, with these names for the seats."""
        return sheet_text(self, seat_names(names, len(self.boards)))

    def to_dict(self) -> dict[str, Any]:
        """Returns the sheet in JSON's types."""
        boards = [
            {
                "board": str(board),
                **rows_data(_shown_rows(self, seat)),
                "fouled": self.fouled[seat],
                "royalties": self.royalties[seat],
                "fantasyland": self.fantasyland[seat],
            }
            for seat, board in enumerate(self.boards)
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
            for pair in self.pairings
        ]
        return {
            "stake": self.stake,
            "boards": boards,
            "pairings": pairings,
            "points": list(self.points),
            "chips": list(self.chips),
            "rake": self.rake,
            "raked": list(self.raked),
        }

    def __str__(self) -> str:
        return self.text()


def _signed(number: int, write: Money = _in_figures) -> str:
    sign = "+" if number > 0 else "-" if number else ""
    return sign + write(abs(number))


def _columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for first, *others in rows:
        yield "  ".join([first.ljust(widths[0]), *map(str.rjust, others, widths[1:])])


def _cards_text(row: ShownRow) -> str:
    return " ".join(f"{c}={row.stand_ins[c]}" if c in row.stand_ins else str(c) for c in row.cards)


def board_lines(rows: Sequence[ShownRow]) -> Iterator[str]:
    """Yields each row of a finished board in reading order, with its hand and its royalty."""
    texts = list(map(_cards_text, rows))
    width = max(map(len, texts))
    for name, row, text in zip(ROWS, rows, texts, strict=True):
        bonus = f" (royalty {row.royalty})" if row.royalty else ""
        yield f"  {name:6}  {text:{width}}  {row.hand}{bonus}"


def rows_data(rows: Sequence[ShownRow]) -> dict[str, Any]:
    """Returns ``board_lines`` in JSON's types. A row with jokers says what they stand for."""
    data: dict[str, Any] = {}
    for name, row in zip(ROWS, rows, strict=True):
        data[name] = {"cards": list(map(str, row.cards)), "hand": row.hand, "royalty": row.royalty}
        if row.stand_ins:
            data[name]["jokers"] = {str(joker): str(card) for joker, card in row.stand_ins.items()}
    return data


def _shown_rows(sheet: ScoreSheet, seat: int) -> list[ShownRow]:
    return sheet.rules.variant.show(sheet.boards[seat].rows, sheet.row_royalties[seat])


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
