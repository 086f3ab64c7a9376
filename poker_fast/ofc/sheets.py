"""The score sheet of a showdown, and its layout."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from poker_fast._support.records import Record
from poker_fast.hands import seat_names
from poker_fast.ofc.boards import Board, boards_under
from poker_fast.ofc.rules import Rules, check_rules
from poker_fast.ofc.sheet_text import board_lines, rows_data
from poker_fast.ofc.tables import ROWS
from poker_fast.ofc.variants import ShownRow

Money: TypeAlias = Callable[[int], str]

_in_figures = "{:,}".format


class Pairing(Record):
    """What the first of two ``seats`` wins from the second. A loss is negative."""

    _tuple_fields = "seats rows scoop royalties points chips"

    seats: tuple[int, int]
    rows: tuple[int, ...]
    """1, 0 or -1 for each of top, middle and bottom."""
    scoop: int
    royalties: int
    points: int
    chips: int
    """``points`` times the stake, or less where table stakes cut it. It is before any rake."""


@dataclass(frozen=True, kw_only=True)
class ScoreSheet:
    """A showdown in full. ``str`` lays it out, and all but ``pairings`` goes by seat."""

    boards: tuple[Board, ...]
    stake: int
    fouled: tuple[bool, ...]
    row_royalties: tuple[tuple[int, int, int], ...]
    fantasyland: tuple[int, ...]
    """The cards earned for the next hand, or 0."""
    pairings: tuple[Pairing, ...]
    points: tuple[int, ...]
    chips: tuple[int, ...]
    """Net chips, after any rake."""
    raked: tuple[int, ...] = ()
    """The rake on each seat's win. It is empty if the rules have no rake."""
    rules: Rules = field(compare=False, repr=False)
    """The rules that it was scored by."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        """The boards of a pickle may lack their rules, and a sheet without any has the default."""
        rules = check_rules(state.get("rules"))
        vars(self).update(state, rules=rules, boards=boards_under(rules, state["boards"]))

    @property
    def rake(self) -> int:
        """The chips that the house takes."""
        return sum(self.raked)

    @property
    def royalties(self) -> tuple[int, ...]:
        """What each board collects from each opponent."""
        return tuple(map(sum, self.row_royalties))

    def text(self, names: Iterable[str] | None = None) -> str:
        """The sheet as lines, with these names for the seats."""
        return sheet_text(self, seat_names(names, len(self.boards)))

    def to_dict(self) -> dict[str, Any]:
        """The sheet in JSON's types."""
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
