"""The columns of pandas, Polars and Arrow data, as NumPy arrays over their own memory.

None of these is imported: whoever holds such data has loaded its library.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from poker_fast.errors import PokerError


class Spans(NamedTuple):
    """Many texts in one UTF-8 buffer. Text ``i`` is the bytes from ``starts[i]`` to ``ends[i]``."""

    text: Any
    starts: NDArray[np.int64]
    ends: NDArray[np.int64]


class Unfit(Exception):
    """Raised within this package for a row that no array can hold, such as one with a null."""

    def __init__(self, row: int, cause: str = "is missing a value") -> None:
        self.row, self.cause = int(row), cause

    def named(self, name: str, start: int = 0) -> PokerError:
        """Returns the error for the caller, given that this row was counted from ``start``."""
        return PokerError(f"row {start + self.row}: {name} {self.cause}")


def _one_length(lengths: NDArray[Any]) -> int:
    if len(lengths) and lengths.min() != lengths.max():
        raise Unfit(int(np.argmax(lengths != lengths[0])), "has rows of different lengths")
    return int(lengths[0]) if len(lengths) else 0


def _of_objects(cells: list[Any]) -> NDArray[Any]:
    try:
        return np.array(cells)
    except ValueError:
        _one_length(np.array([len(cell) if isinstance(cell, Sized) else -1 for cell in cells]))
        return np.empty(len(cells), object)


def _each_chunk(read: Callable[[Any], NDArray[Any]], chunks: list[Any]) -> list[NDArray[Any]]:
    arrays: list[NDArray[Any]] = []
    for chunk in [chunk for chunk in chunks if len(chunk)] or chunks[:1]:
        try:
            arrays.append(read(chunk))
            if arrays[-1].shape[1:] != arrays[0].shape[1:]:
                arrays.pop()
                raise Unfit(0, "has rows of different lengths")
        except Unfit as fault:
            raise Unfit(sum(map(len, arrays)) + fault.row, fault.cause) from None
    return arrays


class _Arrow:
    def __init__(self, column: Any) -> None:
        self._types = sys.modules["pyarrow"].types
        self._column = column
        self._chunks = getattr(column, "chunks", [column]) or [column.combine_chunks()]

    def holds_text(self) -> bool:
        kind = self._column.type
        name = str(kind.value_type if self._types.is_dictionary(kind) else kind)
        return name.removeprefix("large_").removesuffix("_view") in ("string", "binary")

    def _without_nulls(self, chunk: Any) -> Any:
        if self._types.is_dictionary(chunk.type):
            chunk = chunk.dictionary_decode()
        if chunk.null_count:
            raise Unfit(chunk.is_null().index(True).as_py())
        return chunk

    def _array(self, chunk: Any) -> NDArray[Any]:
        chunk = self._without_nulls(chunk)
        if self._types.is_fixed_size_list(chunk.type):
            size = chunk.type.list_size
        elif str(chunk.type).startswith(("list<", "large_list<", "list_view<", "large_list_view<")):
            size = _one_length(chunk.value_lengths().to_numpy())
        else:
            return np.asarray(chunk.to_numpy(zero_copy_only=False))
        try:
            items = self._array(chunk.flatten())
        except Unfit as fault:
            raise Unfit(fault.row // size, fault.cause) from None
        return items.reshape(len(chunk), size, *items.shape[1:])

    def arrays(self) -> list[NDArray[Any]]:
        return _each_chunk(self._array, self._chunks)

    def texts(self, most: int) -> Iterator[Spans]:
        for chunk in self._chunks:
            for start in range(0, len(chunk), most):
                some = self._without_nulls(chunk.slice(start, most)).cast("large_binary")
                _, offsets, text = some.buffers()
                edges = np.frombuffer(offsets, np.int64, len(some) + 1, 8 * some.offset)
                edges = np.require(edges, requirements="A")
                yield Spans(memoryview(text or b""), edges[:-1], edges[1:])


class _Polars:
    def __init__(self, column: Any) -> None:
        self._polars, self._column = sys.modules["polars"], column

    def holds_text(self) -> bool:
        polars = self._polars
        return self._column.dtype in (polars.String, polars.Binary, polars.Categorical, polars.Enum)

    def _without_nulls(self, chunk: Any) -> Any:
        if chunk.null_count():
            raise Unfit(chunk.is_null().arg_max())
        return chunk

    def _array(self, chunk: Any) -> NDArray[Any]:
        kind = self._without_nulls(chunk).dtype
        if "Int128" in str(kind):  # NumPy has no such type
            return np.empty(len(chunk), object)
        if "List" in str(kind):
            if kind != self._polars.List or kind.inner.is_nested():
                return _of_objects(chunk.to_list())
            chunk = chunk.list.to_array(_one_length(chunk.list.len().to_numpy()))
        return np.asarray(chunk.to_numpy())

    def arrays(self) -> list[NDArray[Any]]:
        return _each_chunk(self._array, self._column.get_chunks() or [self._column])

    def texts(self, most: int) -> Iterator[Spans | list[Any]]:
        for start in range(0, len(self._column), most):
            some = self._without_nulls(self._column.slice(start, most))
            if some.dtype == self._polars.Binary:
                yield some.to_list()
                continue
            text = some.cast(self._polars.String).str
            sizes = text.len_bytes().to_numpy().astype(np.int64)
            ends = sizes.cumsum()
            yield Spans(text.join("").item().encode(), ends - sizes, ends)


class _Pandas:
    def __init__(self, cells: Any) -> None:
        self._cells, self._missing = cells, sys.modules["pandas"].isna

    def holds_text(self) -> bool:
        if self._cells.dtype.kind not in "OS":
            return False
        present = (cell for cell in self._cells if self._missing(cell) is not True)
        return isinstance(next(present, ""), str | bytes)

    def _without_nulls(self, some: Any) -> Any:
        if (gaps := np.asarray(self._missing(some))).any():
            raise Unfit(int(gaps.argmax()))
        return some

    def arrays(self) -> list[NDArray[Any]]:
        cells, kind = self._cells, self._cells.dtype
        if kind.kind in "iub" and isinstance(cells, np.ndarray):
            return [cells]
        if kind.kind in "iub" and hasattr(kind, "numpy_dtype"):
            with suppress(ValueError):  # it holds NA
                return [cells.to_numpy(kind.numpy_dtype)]
        array = np.asarray(self._without_nulls(cells))
        return [_of_objects(array.tolist()) if array.dtype == object else array]

    def texts(self, most: int) -> Iterator[list[Any]]:
        for start in range(0, len(self._cells), most):
            yield np.asarray(
                self._without_nulls(self._cells[start : start + most]), object
            ).tolist()


Column: TypeAlias = _Arrow | _Polars | _Pandas
"""``arrays()`` are its chunks, top to bottom; a column of lists has a further axis for each level.
``texts(most)`` yields its cells a few at a time, and counts an ``Unfit`` row within those few."""


class Frame(NamedTuple):
    """A table's columns and their labels. A lone column has no labels."""

    rows: int
    columns: list[Column]
    labels: list[object] | None = None


def _from_pandas(cells: Any) -> Column:
    if isinstance(cells, sys.modules["pandas"].arrays.ArrowExtensionArray):
        return _Arrow(cells.__arrow_array__())
    return _Pandas(cells)


def _cells_by_column(frame: Any) -> Iterable[Any]:
    """Returns the array of each column of a pandas frame, by a private method if it exists.

    The public way builds a Series for each, which takes a third as long as evaluating a million
    hands.
    """
    quickly = getattr(frame, "_iter_column_arrays", None)
    return quickly() if quickly else [column.array for _, column in frame.items()]


def as_frame(data: Any) -> Any:
    """Returns pandas, Polars or Arrow data as a ``Frame``, and anything else as it is."""
    if isinstance(data, np.ndarray | list | tuple):
        return data
    pandas, polars, arrow = map(sys.modules.get, ("pandas", "polars", "pyarrow"))
    if pandas and isinstance(data, pandas.DataFrame):
        return Frame(len(data), [*map(_from_pandas, _cells_by_column(data))], data.columns.tolist())
    if pandas and isinstance(data, pandas.MultiIndex):
        return as_frame(data.to_frame(index=False, allow_duplicates=True))
    if pandas and isinstance(data, pandas.Series | pandas.Index):
        return Frame(len(data), [_from_pandas(data.array)])
    if pandas and isinstance(data, pandas.api.extensions.ExtensionArray):
        return Frame(len(data), [_from_pandas(data)])
    if polars and isinstance(data, polars.DataFrame):
        return Frame(len(data), [*map(_Polars, data.get_columns())], data.columns)
    if polars and isinstance(data, polars.Series):
        return Frame(len(data), [_Polars(data)])
    if arrow and isinstance(data, arrow.Table | arrow.RecordBatch):
        return Frame(len(data), [*map(_Arrow, data.columns)], data.schema.names)
    if arrow and isinstance(data, arrow.Array | arrow.ChunkedArray):
        return Frame(len(data), [_Arrow(data)])
    return data
