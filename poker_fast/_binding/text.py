"""Passes text to the core's bulk parsers of cards."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from poker_fast._binding.arrays import pointer
from poker_fast._binding.core import ffi, lib

PADDING: int = lib.PF_ROW_PADDING
ODD: int = lib.PF_LINE_IS_ODD


def read_hands(
    text: bytes, delimiter: str = "", columns: int = 0, width: int = 0
) -> tuple[NDArray[np.uint8], NDArray[np.uint64]]:
    """Returns a row of eight bytes and a mask for each line that ends in a line break."""
    n = text.count(b"\n")
    rows, masks = np.empty((n, 8), np.uint8), np.empty(n, np.uint64)
    results = pointer(rows, np.uint8, write=True), pointer(masks, np.uint64, write=True)
    lib.pf_read_hands(text, len(text), delimiter.encode() or b"\0", columns, width, n, *results)
    return rows, masks


def parse_lines(lines: bytes, rows: NDArray[np.uint8]) -> int:
    """Fills a row for each line. Returns how many it could not read, which it marks as ``ODD``."""
    return int(
        lib.pf_parse_lines(lines, len(lines), *rows.shape, pointer(rows, np.uint8, write=True))
    )


def parse_spans(
    text: Any, starts: NDArray[np.int64], ends: NDArray[np.int64], rows: NDArray[np.uint8]
) -> int:
    """Does what ``parse_lines`` does, for texts that are spans of one buffer."""
    if not starts.shape == ends.shape == (len(rows),):
        raise TypeError("the core needs a span for each row")
    letters, edges = ffi.from_buffer(text), (pointer(starts, np.int64), pointer(ends, np.int64))
    results = pointer(rows, np.uint8, write=True)
    return int(lib.pf_parse_spans(letters, len(letters), *edges, *rows.shape, results))
