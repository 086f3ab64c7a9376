"""The rows of a board on a score sheet, laid out for people and for programs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from poker_fast.ofc.tables import ROWS
from poker_fast.ofc.variants import ShownRow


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
