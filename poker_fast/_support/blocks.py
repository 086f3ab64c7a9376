"""What the display of a result is made of. All text in these is plain, and is escaped later."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple, TypeAlias


class Heading(NamedTuple):
    """A line that says what follows."""

    text: str


class Shaded(NamedTuple):
    """An entry of a table, in white on a ``colour``."""

    text: str
    colour: str


class TextTable(NamedTuple):
    """The first ``left`` columns are aligned to the left, and the others to the right."""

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
    """The ``names`` of the cells by row and column, and by name the cells that are not empty."""

    names: Sequence[Sequence[str]]
    squares: Mapping[str, Square]
    key: Sequence[Shaded] = ()


Block: TypeAlias = str | Heading | TextTable | Beside | Grid
"""Text by itself is a paragraph."""


def table_of(records: Iterable[object], *fields: str) -> TextTable:
    """Returns a row for each record, with two or more of its fields."""
    return TextTable(fields, list(map(attrgetter(*fields), records)))
