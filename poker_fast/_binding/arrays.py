"""NumPy arrays into the core's batch functions."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from poker_fast._binding.core import backend, ffi, lib

_RANDOM_ROWS = 4096  # rows for each request to the operating system


def pointer(array: NDArray[Any], dtype: type[np.generic], *, write: bool = False) -> Any:
    """A C pointer to ``array``. cffi itself checks neither type, byte order nor alignment."""
    kind = np.dtype(dtype)
    if array.dtype != kind or not (array.flags.c_contiguous and array.flags.aligned):
        raise TypeError(f"the core needs a contiguous, aligned array of native {kind}")
    name = {"float32": "float", "float64": "double"}.get(kind.name, f"{kind.name}_t")
    return ffi.from_buffer(f"{name}[]", array, require_writable=write)


def _output(out: NDArray[Any], dtype: type[np.generic], size: int) -> Any:
    if out.size != size:
        raise TypeError(f"the core needs room for {size} results, not {out.size}")
    return pointer(out, dtype, write=True)


def evaluate_rows(rows: NDArray[np.uint8], out: NDArray[np.uint16]) -> int:
    """Returns the rows finished: all, or the index of the first bad one. So do the next two."""
    backend()
    n, cards = rows.shape
    return int(lib.pf_evaluate_rows(pointer(rows, np.uint8), n, cards, _output(out, np.uint16, n)))


def evaluate_masks(masks: NDArray[np.uint64], out: NDArray[np.uint16]) -> int:
    backend()
    n = masks.size
    return int(lib.pf_evaluate_masks(pointer(masks, np.uint64), n, _output(out, np.uint16, n)))


def rows_to_masks(rows: NDArray[np.uint8], out: NDArray[np.uint64]) -> int:
    n, cards = rows.shape
    return int(lib.pf_rows_to_masks(pointer(rows, np.uint8), n, cards, _output(out, np.uint64, n)))


def _rows_to_deal(n: int, cards: int, dead: int) -> NDArray[np.uint8]:
    if cards > 52 - dead.bit_count():
        raise TypeError("the core cannot deal more cards than are live")
    backend()
    return np.empty((n, cards), np.uint8)


def deal_seeded(n: int, cards: int, seed: int, stream: int = 0, dead: int = 0) -> NDArray[np.uint8]:
    """The rows of one stream of a seed. ``deal_many`` is stream 0; chunk i of a job is stream i."""
    out = _rows_to_deal(n, cards, dead)
    lib.pf_deal_seeded(seed, stream, dead, cards, n, pointer(out, np.uint8, write=True))
    return out


def deal_random(
    n: int, cards: int, dead: int = 0, source: Callable[[int], bytes] = os.urandom
) -> NDArray[np.uint8]:
    """Rows from the operating system's bytes. Tests give a ``source`` that they can repeat."""
    out = _rows_to_deal(n, cards, dead)
    done = 0
    while done < n:
        rows = out[done : done + _RANDOM_ROWS]
        random = source(
            2 * (rows.size + rows.size // 1000 + 4)
        )  # under 1 draw in 1,000 is rejected
        target = pointer(rows, np.uint8, write=True)
        done += lib.pf_deal_random(random, len(random), dead, cards, len(rows), target)
    return out
