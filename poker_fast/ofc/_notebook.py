"""The adviser's moves in a notebook."""

from __future__ import annotations

from collections.abc import Iterator

from poker_fast._support.blocks import Block, TextTable
from poker_fast._support.notebooks import blocks_of, rows_of
from poker_fast.hands import card_names
from poker_fast.ofc.adviser import Move, Moves, figures_of
from poker_fast.ofc.tables import ROWS

_FIGURES = ("ev", "stderr", "foul", "fantasyland", "samples")


def _placed(move: Move) -> list[str]:
    return [" ".join(card_names(row)) for row in move.action.rows]


@rows_of.register
def _moves(moves: Moves) -> TextTable:
    rows = [(*_placed(move), *[getattr(move, name) for name in _FIGURES]) for move in moves]
    return TextTable((*ROWS, *_FIGURES), rows)


@blocks_of.register
def _show_moves(moves: Moves) -> Iterator[Block]:
    rows = [(*_placed(move), *figures_of(move)) for move in moves]
    header = *ROWS, "points", "standard error", "foul", "Fantasyland", "samples"
    yield TextTable(header, rows, left=len(ROWS))
