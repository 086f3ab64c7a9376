"""Handles the ``out=`` argument of the batch functions."""

from __future__ import annotations

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from poker_fast._support.checks import short_repr
from poker_fast._support.columns import Columns
from poker_fast.errors import PokerError

Scalar = TypeVar("Scalar", bound=np.generic)


def _overlaps_itself(array: NDArray[Any]) -> bool:
    span = array.itemsize
    for stride, size in sorted(zip(map(abs, array.strides), array.shape, strict=True)):
        if size > 1 and stride < span:
            return array.size > 0
        span += stride * (size - 1)
    return False


def overlaps(out: NDArray[Any], *sources: Columns) -> bool:
    """Returns whether writing to ``out`` would change any of the sources."""
    arrays = (array for source in sources for array in source.arrays())
    return any(np.may_share_memory(out, a) and np.shares_memory(out, a) for a in arrays)


def output(
    out: object, source: Columns, dtype: type[Scalar], shape: tuple[int, ...] | None = None
) -> NDArray[Scalar]:
    """Returns the array into which a kernel should write a result for each row of ``source``.

    That is ``out`` itself if its layout suits the kernel. Otherwise it is a new array, which
    ``deliver`` copies into ``out``.
    """
    shape = shape or (source.rows,)
    if out is None:
        return np.empty(shape, dtype)
    if not isinstance(out, np.ndarray) or out.dtype.type is not dtype:
        given = out.dtype if isinstance(out, np.ndarray) else short_repr(out)
        raise TypeError(f"out must be a NumPy array of {np.dtype(dtype)}, not {given}")
    if out.shape != shape:
        raise PokerError(f"out must have shape {shape}, not {out.shape}")
    if not out.flags.writeable:
        raise PokerError("out is read-only")
    if not out.flags.c_contiguous and _overlaps_itself(out):
        raise PokerError("out overlaps itself")
    if overlaps(out, source):
        raise PokerError("out overlaps the input")
    direct = out.flags.c_contiguous and out.flags.aligned and out.dtype.isnative
    return out if direct else np.empty(shape, dtype)


def deliver(results: NDArray[Scalar], out: NDArray[Scalar] | None) -> NDArray[Scalar]:
    """Returns the results, after copying them into ``out`` if that is another array."""
    if out is None or out is results:
        return results
    out[...] = results
    return out
