"""Checks callers' arrays and frames, and describes them to the kernels without copying them."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise
from math import prod
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from poker_fast._support.checks import short_repr
from poker_fast._support.frames import Column, Frame, Unfit, as_frame
from poker_fast.errors import PokerError

Arrays: TypeAlias = list[NDArray[Any]]

INTEGERS, BOOLS = "iu", "b"
_WANTED = {INTEGERS: "integers of at most 64 bits", BOOLS: "bools"}


class Columns(NamedTuple):
    """A two-dimensional (or deeper) array that may be stored in several NumPy arrays.

    The ``strips`` lie side by side, from left to right, as the columns of a frame do. Each strip is
    a list of chunks from top to bottom, as in Arrow. A plain array is one strip of one chunk.
    """

    shape: tuple[int, ...]
    strips: list[Arrays]

    @property
    def rows(self) -> int:
        return self.shape[0]

    def arrays(self) -> Arrays:
        """Returns every chunk of every strip."""
        return [chunk for strip in self.strips for chunk in strip]

    def row(self, number: int) -> list[Any]:
        """Returns the numbers of one row, as a flat list."""
        found = []
        for strip in self.strips:
            starts = _starts(strip)
            at = bisect_right(starts, number) - 1
            found += np.ravel(strip[at][number - starts[at]]).tolist()
        return found

    def bounds(self) -> tuple[int, int] | None:
        """Returns the lowest and the highest number, or ``None`` if there are none."""
        chunks = [chunk for chunk in self.arrays() if chunk.size]
        if not chunks:
            return None
        return min(int(c.min()) for c in chunks), max(int(c.max()) for c in chunks)

    def first_outside(self, least: int, most: int) -> tuple[int, int]:
        """Returns the row and value of the first number out of bounds. There must be one."""
        rows = [
            start + int(np.argwhere(outside)[0, 0])
            for strip in self.strips
            for start, chunk in zip(_starts(strip), strip, strict=False)
            if (outside := _outside(chunk, least, most)).any()
        ]
        return min(rows), next(x for x in self.row(min(rows)) if not least <= x <= most)

    def joined(self) -> NDArray[Any]:
        """Returns the only strip as one array, which is a copy if it has several chunks."""
        (chunks,) = self.strips
        return chunks[0] if len(chunks) == 1 else np.concatenate(chunks)

    def for_each_of(self, rows: int) -> Columns:
        """Returns this one value, or this one row, repeated for so many rows without a copy."""
        return of_array(np.broadcast_to(self.joined(), (rows, *self.shape)))


def _outside(chunk: NDArray[Any], least: int, most: int) -> Any:
    top = np.iinfo(chunk.dtype).max  # NumPy 1 would compare with a larger int as floats
    if least > top:
        return np.ones(chunk.shape, np.bool_)
    return (chunk < chunk.dtype.type(least)) | (chunk > chunk.dtype.type(min(most, top)))


def _starts(strip: Arrays) -> list[int]:
    return [0, *accumulate(map(len, strip))]


def of_array(array: NDArray[Any]) -> Columns:
    """Wraps an array whose type has already been checked."""
    return Columns(array.shape, [[array]])


def as_array(name: str, data: Any) -> NDArray[Any]:
    """Returns ``data`` as an array, without a copy if it is one already."""
    if isinstance(data, np.ma.MaskedArray) and np.ma.is_masked(data):
        raise PokerError(f"{name} has masked entries: fill or drop them")
    try:
        return np.asarray(data)
    except ValueError:
        raise PokerError(f"{name} has rows of different lengths") from None


def column_names(name: str, frame: Frame) -> Iterator[str]:
    """Yields the name by which an error message should call each column."""
    if frame.labels is None:
        return iter([name])
    return (f"column {short_repr(label)} of {name}" for label in frame.labels)


def _strip(column: Column, kinds: str) -> Arrays:
    chunks = column.arrays()
    if not len(chunks[0]):
        return [_empty(chunks[0].shape, kinds)]
    for at, chunk in enumerate(chunks):
        if chunk.dtype.kind == "f" and (gaps := np.isnan(chunk)).any():
            raise Unfit(_starts(chunks)[at] + np.argwhere(gaps)[0, 0])
    return chunks


def _empty(shape: tuple[int, ...], kinds: str) -> NDArray[Any]:
    """Returns an empty array of the wanted kind, because NumPy makes floats of an empty list."""
    return np.empty(shape, np.bool_ if kinds == BOOLS else np.uint8)


def _check_type(name: str, array: NDArray[Any], kinds: str) -> None:
    if array.dtype.kind not in kinds:
        raise TypeError(f"{name} must hold {_WANTED[kinds]}, not {array.dtype}")


def _of_frame(name: str, frame: Frame, kinds: str) -> Columns:
    strips = []
    for called, column in zip(column_names(name, frame), frame.columns, strict=True):
        try:
            strips.append(_strip(column, kinds))
        except Unfit as fault:
            raise fault.named(called) from None
        for chunk in strips[-1]:
            _check_type(called, chunk, kinds)
    if frame.labels is None:
        return Columns((frame.rows, *strips[0][0].shape[1:]), strips)
    return Columns((frame.rows, sum(prod(strip[0].shape[1:]) for strip in strips)), strips)


def read(name: str, data: Any, kinds: str = INTEGERS) -> Columns:
    """Returns an array, a list, a column or a frame as ``Columns``, after checking its type."""
    data = as_frame(data)
    if isinstance(data, Frame):
        return _of_frame(name, data, kinds)
    array = as_array(name, data)
    if array.size == 0 and (kinds == BOOLS or not isinstance(data, np.ndarray)):
        array = _empty(array.shape, kinds)
    _check_type(name, array, kinds)
    return of_array(array)


def _grouped(frame: Columns, group: Callable[[int], int]) -> Columns:
    """Returns a frame with its columns grouped into a third dimension, if they divide evenly."""
    rows, width = frame.shape
    cells = [strip[0].shape[1:] for strip in frame.strips]
    if len(cells) == 1:
        by_lists = len(cells[0]) == 2
    else:
        by_lists = len(set(cells)) == 1 and len(cells[0]) == 1
    size = cells[0][-1] if by_lists else group(width)
    edges = set(accumulate(map(prod, cells)))
    splits_a_list = len(cells) > 1 and not edges.issuperset(range(size, width, size))
    if width % size or splits_a_list:
        return frame
    return frame._replace(shape=(rows, width // size, size))


def integers(
    name: str, data: Any, dimensions: int, group: Callable[[int], int] | None = None
) -> Columns:
    """Returns ``data`` as integers with so many dimensions, or raises ``PokerError``.

    A frame has two dimensions. It passes for one if it is a single column. It passes for three if
    it has a column of lists for each group, or if ``group`` can tell from its width how many
    columns make a group.
    """
    data = as_frame(data)
    found = read(name, data)
    if isinstance(data, Frame) and len(found.shape) == 2 and found.shape[1]:
        if dimensions == 1 and [strip[0].ndim for strip in found.strips] == [1]:
            found = found._replace(shape=(found.rows,))
        elif dimensions == 3 and group:
            found = _grouped(found, group)
    if len(found.shape) != dimensions:
        raise PokerError(f"{name} must have {dimensions} dimension(s), not shape {found.shape}")
    return found


def side_by_side(left: Columns, right: Columns) -> Columns:
    """Joins two ``Columns`` that have the same number of rows. Nothing is copied."""
    return Columns((left.rows, left.shape[1] + right.shape[1]), left.strips + right.strips)


def pieces(*tables: Columns, most: int | None = None) -> Iterator[tuple[slice, list[Arrays]]]:
    """Yields runs of up to ``most`` rows that cross no boundary between chunks.

    Each run comes as its slice of the rows, and the arrays that hold it in each of the ``tables``.
    """
    rows = tables[0].rows
    if most is None and all(len(strip) == 1 for table in tables for strip in table.strips):
        if rows:
            yield slice(0, rows), [table.arrays() for table in tables]
        return
    starts = [[_starts(strip) for strip in table.strips] for table in tables]
    edges = {start for table in starts for strip in table for start in strip}

    def cut(strip: Arrays, firsts: list[int], start: int, stop: int) -> NDArray[Any]:
        at = bisect_right(firsts, start) - 1
        return strip[at][start - firsts[at] : stop - firsts[at]]

    for run in pairwise(sorted(edges.union(range(0, rows, most or rows or 1)))):
        yield (
            slice(*run),
            [
                [cut(*strip, *run) for strip in zip(table.strips, firsts, strict=True)]
                for table, firsts in zip(tables, starts, strict=True)
            ],
        )


def first_bad_row(kernel: Callable[..., int], *tables: Columns) -> int | None:
    """Calls ``kernel(place, *arrays)`` on each piece, until it stops short of the end."""
    for place, arrays in pieces(*tables):
        if (done := place.start + kernel(place, *arrays)) < place.stop:
            return int(done)
    return None
