"""The parts of a score sheet, for people and for programs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias

from poker_fast.ofc.tables import ROWS
from poker_fast.ofc.variants import ShownRow

# As ``scoring.Pairing``: the seats, the rows, then the scoop, royalties, points and chips.
_Pairing: TypeAlias = tuple[tuple[int, int], tuple[int, ...], int, int, int, int]


def _signed(number: int) -> str:
    return f"{number:+,}" if number else "0"


def _columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for first, *others in rows:
        yield "  ".join([first.ljust(widths[0]), *map(str.rjust, others, widths[1:])])


def _cards_text(row: ShownRow) -> str:
    return " ".join(f"{c}={row.stand_ins[c]}" if c in row.stand_ins else str(c) for c in row.cards)


def board_lines(rows: Sequence[ShownRow], royalties: Sequence[int]) -> Iterator[str]:
    """Each row of a finished board in reading order, with its hand and its royalty."""
    texts = list(map(_cards_text, rows))
    width = max(map(len, texts))
    for name, row, text, paid in zip(ROWS, rows, texts, royalties, strict=True):
        bonus = f" (royalty {paid})" if paid else ""
        yield f"  {name:6}  {text:{width}}  {row.hand}{bonus}"


def standing(foul: str | None, royalties: int, fantasyland: int) -> str:
    """Why a board fouled, or else what it earned."""
    if foul:
        return f"fouled, for {foul}"
    prize = f", Fantasyland next hand with {fantasyland} cards" if fantasyland else ""
    return f"royalties {royalties}{prize}"


def pairing_lines(names: Sequence[str], pairings: Iterable[_Pairing], stake: int) -> list[str]:
    """A table of what each pair of players won, and where table stakes cut it."""
    pairs, notes = [["", *ROWS, "scoop", "royalties", "points", "chips"]], []
    for (a, b), rows, scoop, royalties, points, chips in pairings:
        label = f"{names[a]} v {names[b]}"
        pairs.append([label, *map(_signed, (*rows, scoop, royalties, points, chips))])
        if chips != points * stake:
            notes.append(
                f"{label}: table stakes cut {abs(points) * stake:,} chips to {abs(chips):,}"
            )
    return [*_columns(pairs), *notes]


def total_lines(
    names: Sequence[str],
    points: Sequence[int],
    chips: Sequence[int],
    raked: Sequence[int],
    stake: int,
) -> Iterator[str]:
    """A table of each player's points and chips, and any rake that came off those."""
    totals = [[f"At {stake:,} a point", "points", "chips"]]
    for name, scored, won in zip(names, points, chips, strict=True):
        totals.append([name, _signed(scored), _signed(won)])
    if raked:
        for row, taken in zip(totals, ["rake", *(f"{rake:,}" for rake in raked)], strict=True):
            row.insert(-1, taken)
    return _columns(totals)


def rows_data(rows: Sequence[ShownRow], royalties: Sequence[int]) -> dict[str, Any]:
    """``board_lines`` in JSON's types. A row with jokers also says what they stand for."""
    data: dict[str, Any] = {}
    for name, row, paid in zip(ROWS, rows, royalties, strict=True):
        data[name] = {"cards": list(map(str, row.cards)), "hand": row.hand, "royalty": paid}
        if row.stand_ins:
            data[name]["jokers"] = {str(joker): str(card) for joker, card in row.stand_ins.items()}
    return data
