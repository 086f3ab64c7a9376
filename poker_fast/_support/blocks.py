"""The blocks from which a result's display is built. Their text is plain, and is escaped later."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple, TypeAlias


class Heading(NamedTuple):
    """A heading above the blocks that follow it."""

    text: str


class Shaded(NamedTuple):
    """An entry of a table, shown in white on a ``colour``."""

    text: str
    colour: str


class TextTable(NamedTuple):
    """Rows under a header. The first ``left`` columns are aligned left, and the others right."""

    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    left: int = 1


class Beside(NamedTuple):
    """Tables that stand side by side where there is room."""

    tables: Sequence[TextTable]


class Square(NamedTuple):
    """A cell of a grid, with ``lines`` under its name and a ``tip`` to show on hovering.

    Each colour of the ``mix`` takes its share of the width, up to the ``height`` out of 1.
    """

    lines: Sequence[str]
    mix: Sequence[tuple[str, float]]
    height: float = 1.0
    tip: str = ""


class Grid(NamedTuple):
    """A grid of hands, such as the 13 x 13 grid of hold'em.

    ``names`` gives each cell's name by row and column, ``squares`` maps the names of the cells that
    are not empty to their contents, and ``key`` explains the colours.
    """

    names: Sequence[Sequence[str]]
    squares: Mapping[str, Square]
    key: Sequence[Shaded] = ()


Block: TypeAlias = str | Heading | TextTable | Beside | Grid
"""Text by itself is a paragraph."""


def table_of(records: Iterable[object], *fields: str) -> TextTable:
    """Returns a row for each record, with two or more of its fields."""
    return TextTable(fields, list(map(attrgetter(*fields), records)))
