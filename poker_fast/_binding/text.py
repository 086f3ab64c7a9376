"""Lines of text into the core's bulk reader."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from poker_fast._binding.arrays import pointer
from poker_fast._binding.core import lib

PADDING: int = lib.PF_ROW_PADDING
ODD: int = lib.PF_LINE_IS_ODD


def read_hands(
    text: bytes, delimiter: str = "", columns: int = 0, width: int = 0
) -> tuple[NDArray[np.uint8], NDArray[np.uint64]]:
    """A row of eight bytes and a mask for each ended line."""
    n = text.count(b"\n")
    rows, masks = np.empty((n, 8), np.uint8), np.empty(n, np.uint64)
    results = pointer(rows, np.uint8, write=True), pointer(masks, np.uint64, write=True)
    lib.pf_read_hands(text, len(text), delimiter.encode() or b"\0", columns, width, n, *results)
    return rows, masks
