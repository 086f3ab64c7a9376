"""Turns callers' arrays into the ones that the kernels take."""

from __future__ import annotations

from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from poker_fast._support.checks import show
from poker_fast.errors import PokerError

Scalar = TypeVar("Scalar", bound=np.generic)


def as_array(name: str, data: ArrayLike) -> NDArray[Any]:
    """``data`` as an array, uncopied if it is one already."""
    if isinstance(data, np.ma.MaskedArray) and np.ma.is_masked(data):
        raise PokerError(f"{name} has masked entries: fill or drop them")
    try:
        return np.asarray(data)
    except ValueError:
        raise PokerError(f"{name} has rows of different lengths") from None


def integers(name: str, data: ArrayLike, dimensions: int) -> NDArray[Any]:
    """``data`` as an integer array of any dtype, uncopied if it is one already."""
    array = as_array(name, data)
    if array.size == 0 and not isinstance(data, np.ndarray):
        array = array.astype(np.uint8)  # NumPy makes floats of an empty list
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must hold integers of at most 64 bits, not {array.dtype}")
    if array.ndim != dimensions:
        raise PokerError(f"{name} must have {dimensions} dimension(s), not shape {array.shape}")
    return array


def card_bytes(array: NDArray[Any]) -> NDArray[np.uint8]:
    """An integer array as contiguous bytes, in which whatever was no card is still no card."""
    if array.dtype.itemsize > 1 and array.size:
        unsigned = array.view(array.dtype.str.replace("i", "u"))  # negatives become huge
        if unsigned.max() > 255:
            array = np.minimum(unsigned, 255)
    return np.ascontiguousarray(array, np.uint8)


def _overlaps_itself(array: NDArray[Any]) -> bool:
    span = array.itemsize
    for stride, size in sorted(zip(map(abs, array.strides), array.shape, strict=True)):
        if size > 1 and stride < span:
            return array.size > 0
        span += stride * (size - 1)
    return False


def output(
    out: object, source: NDArray[Any], dtype: type[Scalar], shape: tuple[int, ...] | None = None
) -> NDArray[Scalar]:
    """Where a kernel writes a result for each row of ``source``: ``out`` itself, if it can."""
    shape = shape or (len(source),)
    if out is None:
        return np.empty(shape, dtype)
    if not isinstance(out, np.ndarray) or out.dtype.type is not dtype:
        given = out.dtype if isinstance(out, np.ndarray) else show(out)
        raise TypeError(f"out must be a NumPy array of {np.dtype(dtype)}, not {given}")
    if out.shape != shape:
        raise PokerError(f"out must have shape {shape}, not {out.shape}")
    if not out.flags.writeable:
        raise PokerError("out is read-only")
    if not out.flags.c_contiguous and _overlaps_itself(out):
        raise PokerError("out overlaps itself")
    if np.may_share_memory(out, source) and np.shares_memory(out, source):
        raise PokerError("out overlaps the input")
    direct = out.flags.c_contiguous and out.flags.aligned and out.dtype.isnative
    return out if direct else np.empty(shape, dtype)


def deliver(results: NDArray[Scalar], out: NDArray[Scalar] | None) -> NDArray[Scalar]:
    """The array to return, after ``output`` and the kernel."""
    if out is None or out is results:
        return results
    out[...] = results
    return out
