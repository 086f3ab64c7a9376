"""Calls the core of the solver from the flop on. csrc/api/solver.h says what each field means.

The solver's modules describe the core's structs as dictionaries of NumPy arrays. This module turns
those into C structs, and keeps the arrays alive for as long as the structs are used.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import prod
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from poker_fast._binding.core import backend, ffi, lib

LANES: int = lib.PF_SOLVE_LANES
LINE_BYTES = 4 * LANES

Floats: TypeAlias = NDArray[np.float32]
Mode: TypeAlias = Literal["train", "best_response", "average"]

_MODES = {
    "train": lib.PF_SOLVE_TRAIN,
    "best_response": lib.PF_SOLVE_BEST_RESPONSE,
    "average": lib.PF_SOLVE_AVERAGE,
}
_ARRAYS = {
    "holdings": ("pf_solve_holding", None),
    "decisions": ("pf_solve_decision", None),
    "partitions": ("pf_solve_partition", None),
    "locks": ("pf_solve_lock", None),
    "payoffs": ("pf_solve_payoffs", np.float32),
    "strategy": ("float", np.float32),
    "copies": ("uint8_t", np.uint8),
    "row_mask": ("uint64_t", np.uint64),
    **dict.fromkeys(("canonical", "members", "row_start", "pair_start"), ("uint16_t", np.uint16)),
    **dict.fromkeys(("order", "leaves", "regrets", "averages"), ("uint32_t", np.uint32)),
}
_BY_SEAT = ("payoffs", "regrets", "averages")


def zeros(shape: tuple[int, ...], dtype: type[np.generic] = np.float32) -> NDArray[Any]:
    """Returns zeros that start on a cache line. Their pages are taken as they are first written."""
    buffer = np.zeros(prod(shape) * np.dtype(dtype).itemsize + LINE_BYTES, np.uint8)
    start = -int(ffi.cast("uintptr_t", ffi.from_buffer(buffer))) % LINE_BYTES
    return np.ndarray(shape, dtype, buffer, start)


class StructArray:
    """An array of ``pf_solve_<kind>`` structs, which keeps alive all that they point to."""

    def __init__(self, kind: str, rows: Sequence[Mapping[str, Any]]) -> None:
        self._kept: list[object] = []
        self.rows = ffi.new(f"pf_solve_{kind}[]", [self._fields(row) for row in rows])

    def _fields(self, row: Mapping[str, Any]) -> dict[str, Any]:
        fields = dict(row)
        for name in fields.keys() & _ARRAYS.keys():
            if name in _BY_SEAT:
                fields[name] = [self._pointer(name, array) for array in row[name]]
            else:
                fields[name] = self._pointer(name, row[name])
        return fields

    def _pointer(self, name: str, items: Any) -> Any:
        kind, dtype = _ARRAYS[name]
        if isinstance(items, StructArray):
            self._kept.append(items)
            return items.rows
        if dtype is None:
            pointer = ffi.new(f"{kind}[]", items)
        else:
            pointer = ffi.from_buffer(f"{kind}[]", np.ascontiguousarray(items, dtype))
        self._kept.append(pointer)
        return pointer


def count_blocks(partitions: StructArray, partition: int, board: int) -> int:
    """Returns how many blocks of sixteen rows a partition has on a board."""
    return int(lib.pf_solve_blocks(partitions.rows + partition, board))


def workspace_bytes(sizes: Mapping[str, Any]) -> int:
    """Returns the bytes of scratch memory that each thread needs."""
    return int(lib.pf_solve_workspace_bytes(ffi.new("pf_solve_sizes *", sizes)))


class Place(NamedTuple):
    """A segment on a board, to which a traversal has come from the board ``parent``."""

    parent: int
    board: int
    segment: int


def _lines(batches: Floats) -> Any:
    return ffi.from_buffer("pf_solve_lines[]", batches)


def _floats(numbers: Floats | None) -> Any:
    return ffi.NULL if numbers is None else ffi.from_buffer("float[]", numbers)


class CoreTraversal:
    """A ``pf_solve_traversal``. Its ``structs`` are the boards, the segments and the two ranges."""

    def __init__(
        self, mode: Mode, beliefs: Floats | None, structs: Mapping[str, StructArray], **fields: Any
    ) -> None:
        backend()
        self._kept = structs, _floats(beliefs)
        fields |= {name: array.rows for name, array in structs.items()}
        self._traversal = ffi.new(
            "pf_solve_traversal *", fields | {"mode": _MODES[mode], "beliefs": self._kept[1]}
        )

    def descend(
        self,
        workspace: NDArray[np.uint8],
        place: Place,
        reach: Floats,
        leaves: Floats,
        by_node: Floats | None = None,
        strategy: Floats | None = None,
    ) -> None:
        buffer, reports = ffi.from_buffer(workspace), (_floats(by_node), _floats(strategy))
        lib.pf_solve_descend(
            self._traversal, buffer, place, _lines(reach), _lines(leaves), *reports
        )

    def deal(
        self,
        workspace: NDArray[np.uint8],
        place: Place,
        cards: range,
        leaves: Floats,
        values: Floats,
    ) -> None:
        buffer, batches = ffi.from_buffer(workspace), (_lines(leaves), _lines(values))
        lib.pf_solve_deal(self._traversal, buffer, place, cards.start, len(cards), *batches)

    def ascend(
        self,
        workspace: NDArray[np.uint8],
        place: Place,
        leaves: Floats,
        leaf_values: Floats,
        values: Floats,
        by_node: Floats | None = None,
    ) -> None:
        batches = map(_lines, (leaves, leaf_values, values))
        lib.pf_solve_ascend(
            self._traversal, ffi.from_buffer(workspace), place, *batches, _floats(by_node)
        )
