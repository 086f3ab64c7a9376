"""Passes NumPy arrays to the core's batch functions.

Each kernel here returns the number of rows that it finished. That is all of them, or else the index
of the first bad one.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from poker_fast._binding.core import backend, ffi, lib
from poker_fast._support.columns import Arrays

_COLUMNS, _BYTES = ffi.typeof("pf_columns *"), ffi.typeof("uint8_t *")
_BYTE_ARRAY = ffi.typeof("uint8_t[]")
_RANDOM_ROWS = 4096  # rows for each request to the operating system


@cache  # NumPy takes microseconds to name a type
def _array_type(kind: np.dtype[Any]) -> Any:
    name = {"float32": "float", "float64": "double"}.get(kind.name, f"{kind.name}_t")
    return ffi.typeof(f"{name}[]")


def pointer(array: NDArray[Any], dtype: type[np.generic], *, write: bool = False) -> Any:
    """Returns a C pointer to ``array``, after checking its type and layout, as cffi does not."""
    kind = np.dtype(dtype)
    if array.dtype != kind or not (array.flags.c_contiguous and array.flags.aligned):
        raise TypeError(f"the core needs a contiguous, aligned array of native {kind}")
    return ffi.from_buffer(_array_type(kind), array, require_writable=write)


def room(out: NDArray[Any], dtype: type[np.generic], size: int) -> Any:
    """Returns a writable pointer to ``out``, which must have room for exactly ``size`` results."""
    if out.size != size:
        raise TypeError(f"the core needs room for {size} results, not {out.size}")
    return pointer(out, dtype, write=True)


def _first_byte(array: NDArray[Any]) -> Any:
    if array.flags.c_contiguous:  # NumPy takes far longer to describe an array than to lend it
        return ffi.from_buffer(_BYTE_ARRAY, array)
    return ffi.cast(_BYTES, array.__array_interface__["data"][0])


def view(arrays: Arrays) -> Any:
    """Returns a ``pf_columns`` that reads the arrays side by side. They must outlive its use."""
    columns = ffi.new(_COLUMNS)
    columns.rows = rows = len(arrays[0])
    for array in arrays:
        kind = array.dtype
        if kind.kind not in "iub" or len(array) != rows or array.ndim > 3:
            raise TypeError(f"the core cannot read {kind} of shape {array.shape}")
        for slab in array.swapaxes(0, 1) if array.ndim == 3 else [array]:
            steps = slab.strides
            fields = (  # those of a pf_slab, which cffi takes sooner in order than by name
                _first_byte(slab),
                steps[0],
                steps[-1],
                slab.shape[1] if slab.ndim == 2 else 1,
                kind.itemsize,
                kind.kind == "i",
                not kind.isnative,
            )
            if not lib.pf_add_slab(columns, fields):
                raise TypeError("the core cannot read so many columns")
    return columns


def _each_row(kernel: Any, arrays: Arrays, out: NDArray[Any], dtype: type[np.generic]) -> int:
    backend()
    return int(kernel(view(arrays), room(out, dtype, len(arrays[0]))))


def evaluate_rows(rows: Arrays, out: NDArray[np.uint16]) -> int:
    """Writes the value of each row of cards to ``out``."""
    return _each_row(lib.pf_evaluate_rows, rows, out, np.uint16)


def evaluate_masks(masks: Arrays, out: NDArray[np.uint16]) -> int:
    return _each_row(lib.pf_evaluate_masks, masks, out, np.uint16)


def rows_to_masks(rows: Arrays, out: NDArray[np.uint64]) -> int:
    return _each_row(lib.pf_rows_to_masks, rows, out, np.uint64)


def categories(values: Arrays, out: NDArray[np.uint8]) -> int:
    return _each_row(lib.pf_categories, values, out, np.uint8)


def _rows_to_deal(n: int, cards: int, dead: int) -> NDArray[np.uint8]:
    if cards > 52 - dead.bit_count():
        raise TypeError("the core cannot deal more cards than are live")
    backend()
    return np.empty((n, cards), np.uint8)


def deal_seeded(n: int, cards: int, seed: int, stream: int = 0, dead: int = 0) -> NDArray[np.uint8]:
    """Returns rows from one stream of a seed. ``deal_many`` uses stream 0, and chunk i stream i."""
    out = _rows_to_deal(n, cards, dead)
    lib.pf_deal_seeded(seed, stream, dead, cards, n, pointer(out, np.uint8, write=True))
    return out


def deal_random(
    n: int, cards: int, dead: int = 0, source: Callable[[int], bytes] = os.urandom
) -> NDArray[np.uint8]:
    """Returns rows shuffled by the system's random bytes. Tests give a repeatable ``source``."""
    out = _rows_to_deal(n, cards, dead)
    done = 0
    while done < n:
        rows = out[done : done + _RANDOM_ROWS]
        draws = rows.size + rows.size // 1000 + 4  # under 1 draw in 1,000 is rejected
        random = source(2 * draws)
        target = pointer(rows, np.uint8, write=True)
        done += lib.pf_deal_random(random, len(random), dead, cards, len(rows), target)
    return out
