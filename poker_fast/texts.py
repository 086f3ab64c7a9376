"""Parses many hands from text. The core reads the usual spellings, and ``parse_cards`` the rest."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from poker_fast._binding import arrays, text
from poker_fast._support.checks import short_repr
from poker_fast._support.columns import as_array, column_names
from poker_fast._support.frames import Frame, Spans, Unfit, as_frame
from poker_fast.cards import Card, parse_cards, refuse_row
from poker_fast.errors import CardError, PokerError

_STEP = 1 << 14  # texts at a time, so that their bytes stay in cache


def holds_text(data: Any) -> bool:
    """Returns whether a list, an array or a ``Frame`` holds text, judging by its first cell."""
    if isinstance(data, Frame):
        return bool(data.columns) and data.columns[0].holds_text()
    if isinstance(data, np.ndarray):
        if data.dtype.kind != "O":
            return data.dtype.kind in "SUT"
        return data.size > 0 and isinstance(data.flat[0], str | bytes)
    first = data[0] if isinstance(data, list | tuple) and data else None
    if isinstance(first, list | tuple) and first:
        first = first[0]
    return isinstance(first, str | bytes)


def _of_array(cells: NDArray[Any]) -> Iterator[Spans | list[Any]]:
    """Yields a NumPy column in steps: as spans of its own bytes if it can, or else as lists."""
    for start in range(0, len(cells), _STEP):
        some = np.ascontiguousarray(cells[start : start + _STEP])
        if some.dtype.kind in "SU" and some.dtype.isnative and some.itemsize:
            letters = some.view(np.uint8 if some.dtype.kind == "S" else np.uint32)
            if some.dtype.kind == "S" or letters.max() < 128:
                starts = np.arange(0, len(letters), len(letters) // len(some), dtype=np.int64)
                ends = starts + np.char.str_len(some)
                yield Spans(letters.astype(np.uint8, copy=False), starts, ends)
                continue
        yield some.tolist()


def _cell(some: Spans | list[Any], at: int) -> Any:
    return (
        bytes(some.text[some.starts[at] : some.ends[at]]) if isinstance(some, Spans) else some[at]
    )


def _parse_cell(name: str, row: int, cell: Any) -> tuple[Card, ...]:
    if cell is None or (isinstance(cell, float) and np.isnan(cell)):
        raise Unfit(row).named(name)
    try:
        return parse_cards(cell.decode() if isinstance(cell, bytes) else cell)
    except UnicodeDecodeError as error:
        raise CardError(
            f"row {row}: {short_repr(cell)} is not a card: byte {error.start} is not UTF-8 text"
        ) from None
    except (PokerError, TypeError) as error:
        raise type(error)(f"row {row}: {error}") from None


def _lines(cells: list[Any]) -> bytes | None:
    """Returns the cells joined as lines, or ``None`` if one is not text or has a line break."""
    try:
        if isinstance(cells[0], bytes) and set(map(type, cells)) == {bytes}:
            lines = b"\n".join(cells)
        else:
            lines = "\n".join(cells).encode()
    except (TypeError, UnicodeEncodeError):
        return None
    breaks = np.count_nonzero(np.frombuffer(lines, np.uint8) == ord("\n"))
    return lines if breaks == len(cells) - 1 else None


def _parse_in_core(some: Spans | list[Any], rows: NDArray[np.uint8]) -> list[int] | range:
    """Fills the rows that the core can read, and returns the numbers of the others."""
    if not rows.size:
        return range(len(rows))
    if isinstance(some, Spans):
        odd = text.parse_spans(*some, rows)
    elif (lines := _lines(some)) is not None:
        odd = text.parse_lines(lines, rows)
    else:
        return range(len(rows))
    return np.flatnonzero(rows[:, 0] == text.ODD).tolist() if odd else []


def _parse_column(name: str, count: int, steps: Iterator[Spans | list[Any]]) -> NDArray[np.uint8]:
    rows, done = np.empty((count, 0), np.uint8), 0
    try:
        for some in steps:
            if not done:
                rows = np.empty((count, len(_parse_cell(name, 0, _cell(some, 0)))), np.uint8)
            stop = done + len(some.starts if isinstance(some, Spans) else some)
            for at in _parse_in_core(some, rows[done:stop]):
                cards = _parse_cell(name, done + at, cell := _cell(some, at))
                if len(cards) != rows.shape[1]:
                    shown = short_repr(cell.decode() if isinstance(cell, bytes) else cell)
                    raise CardError(
                        f"row {done + at}: {shown} is {len(cards)} cards, "
                        f"but row 0 is {rows.shape[1]}"
                    )
                rows[done + at] = cards
            done = stop
    except Unfit as fault:
        raise fault.named(name, done) from None
    if done != count:
        raise PokerError(f"{name} was changed while it was being read")
    return rows


def _joined(count: int, columns: list[NDArray[np.uint8]]) -> NDArray[np.uint8]:
    """Returns parsed columns side by side, after checking that no row repeats a card."""
    if len(columns) == 1:
        return columns[0]
    rows = np.hstack([np.empty((count, 0), np.uint8), *columns])
    done = 0 if rows.shape[1] > 52 else arrays.rows_to_masks([rows], np.empty(count, np.uint64))
    if done < count:
        refuse_row(done, rows[done].tolist())
    return rows


def parse_rows(name: str, texts: Any) -> NDArray[np.uint8]:
    """Does the work of ``parse_many``. Error messages call the argument ``name``."""
    texts = as_frame(texts)
    if isinstance(texts, Frame):
        columns = []
        for called, column in zip(column_names(name, texts), texts.columns, strict=True):
            if texts.rows and not column.holds_text():
                raise TypeError(f"{called} must hold text")
            columns.append(_parse_column(called, texts.rows, column.texts(_STEP)))
        return _joined(texts.rows, columns)
    if isinstance(texts, list | tuple):
        steps = (list(texts[at : at + _STEP]) for at in range(0, len(texts), _STEP))
        return _parse_column(name, len(texts), steps)
    if not isinstance(texts, np.ndarray) or (texts.size and texts.dtype.kind not in "SUTO"):
        given = texts.dtype if isinstance(texts, np.ndarray) else short_repr(texts)
        raise TypeError(f"{name} must be a list, an array or a column of text, not {given}")
    cells = as_array(name, texts)
    if cells.ndim not in (1, 2):
        raise PokerError(f"{name} must have 1 or 2 dimensions, not shape {cells.shape}")
    each = [cells] if cells.ndim == 1 else cells.T
    return _joined(len(cells), [_parse_column(name, len(cells), _of_array(c)) for c in each])


def parse_many(texts: Any) -> NDArray[np.uint8]:
    """Returns an (n, k) array of cards, from n hands in any spelling that ``parse_cards`` reads.

    ``texts`` is a list, a tuple, a NumPy array, or a column of pandas, Polars or Arrow. The columns
    of a frame make one hand together. Each hand must have as many cards as the first, and a bad one
    raises a ``CardError`` that names its row.

    Example:
        >>> import poker_fast as pf
        >>> pf.parse_many(["As Kd", "2♣, 10h"]).tolist()
        [[51, 45], [0, 34]]
    """
    return parse_rows("texts", texts)
