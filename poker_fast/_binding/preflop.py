"""Calls the core of the solver before the flop. csrc/api/preflop.h says what each field means.

Each class here owns the NumPy arrays behind one of the core's structs. Each method of ``CoreGame``
calls the C function of the same name.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from poker_fast._binding.arrays import pointer
from poker_fast._binding.betting import Machine
from poker_fast._binding.core import ffi, lib
from poker_fast._binding.discard import policy

SEATS: int = lib.PF_PREFLOP_SEATS
LEAST_CELLS: int = lib.PF_PREFLOP_LEAST_CELLS
DECISION: int = lib.PF_PREFLOP_DECISION
DEAL: int = lib.PF_PREFLOP_DEAL
END: int = lib.PF_PREFLOP_END

Floats: TypeAlias = NDArray[np.float32]
Doubles: TypeAlias = NDArray[np.float64]


class CoreNode(NamedTuple):
    """A ``pf_preflop_node``."""

    stack: int = 0
    first: int = 0
    cell: int = 0
    stacks: int = 0
    live: int = 0
    kind: int = END
    player: int = 0
    size: int = 0
    may_fold: bool = False


class Pot(NamedTuple):
    """A ``pf_pot``."""

    amount: int
    rake: int
    eligible: int


class Chips(NamedTuple):
    """Where a hand's chips are. ``pot`` includes the ``bets``."""

    stacks: tuple[int, ...]
    bets: tuple[int, ...]
    pot: int
    live: tuple[int, ...]


def read_chips(machine: Machine) -> Chips:
    """Returns the chips of a hand that has not been settled."""
    state = machine.state
    seats, live = state.seats, state.live
    bets = tuple(ffi.unpack(state.bets, seats))
    pot = state.dead + sum(bets) + sum(ffi.unpack(state.collected, seats))
    return Chips(machine.stacks, bets, pot, tuple([s for s in range(seats) if live >> s & 1]))


def read_pots(machine: Machine) -> list[Pot]:
    """Returns the pots of a hand that is between two streets, or at its end."""
    pots = ffi.new("pf_pot[]", SEATS)
    count = lib.pf_preflop_pots(machine.state, pots)
    return [Pot(pot.amount, pot.rake, pot.eligible) for pot in pots[0:count]]


def _marks(cells: int) -> NDArray[np.uint8]:
    return np.zeros(cells // LEAST_CELLS + 1, np.uint8)


class Store:
    """A ``pf_preflop_store`` of so many cells, and so many rows before the flop."""

    def __init__(self, cells: int, rows: int) -> None:
        self.strategy, self.regrets, self.averages = (np.zeros(cells, np.float32) for _ in range(3))
        self.noise, self.hands, self._visited = np.zeros(rows), np.zeros(rows), _marks(cells)
        self._pointers = (
            *(pointer(a, np.float32) for a in (self.strategy, self.regrets, self.averages)),
            pointer(self.noise, np.float64),
            pointer(self.hands, np.float64),
            pointer(self._visited, np.uint8),
        )
        self.struct = ffi.new("pf_preflop_store *", self._pointers)


class ValueSums:
    """A ``pf_preflop_sums`` for each seat. They share their arrays."""

    def __init__(self, seats: int, cells: int, preflop_cells: int) -> None:
        self.values, self.visits = np.zeros(cells), np.zeros(preflop_cells)
        self.visited = _marks(cells)
        self._pointers = (
            pointer(self.values, np.float64),
            pointer(self.visits, np.float64),
            pointer(self.visited, np.uint8),
        )
        self.structs = [ffi.new("pf_preflop_sums *", self._pointers) for _ in range(seats)]

    def moments(self, seat: int) -> tuple[float, float]:
        """Returns the sum of the seat's mean result on each board, and that of their squares."""
        return self.structs[seat].total, self.structs[seat].squares


class CoreGame:
    """A ``pf_preflop_game``, and a workspace for each seat. The caller sees that sizes agree."""

    def __init__(
        self,
        nodes: Sequence[CoreNode],
        pots: Sequence[Pot],
        stacks: Sequence[int],
        class_of: NDArray[np.uint16],
        families: tuple[NDArray[np.uint8], Floats] | None,
        **fields: Any,
    ) -> None:
        self._tables = {
            "nodes": ffi.new("pf_preflop_node[]", nodes),
            "pots": ffi.new("pf_pot[]", pots),
            "stacks": ffi.new("uint64_t[]", stacks),
            "class_of": pointer(class_of, np.uint16),
            "policy": policy(False) if class_of.ndim == 3 or fields["buckets"] else ffi.NULL,
            "hole_cards": class_of.ndim,
        }
        if families is not None:
            self._tables["family_of"] = pointer(families[0], np.uint8)
            self._tables["family_sizes"] = pointer(families[1], np.float32)
        self._game = ffi.new("pf_preflop_game *", self._tables | fields)
        self._workspaces = [self._new_workspace() for _ in range(self._game.seats)]

    def _new_workspace(self) -> Any:
        return ffi.from_buffer(np.zeros(lib.pf_preflop_workspace_bytes(self._game) // 8 + 1))

    def _seat(self, seat: int) -> tuple[Any, Any, int]:
        return self._game, self._workspaces[seat], seat

    def train(self, seat: int, store: Store, weight: float, *sample: int) -> None:
        """Adds sampled regrets. ``sample`` is the seed, the stream and the number of boards."""
        lib.pf_preflop_train(*self._seat(seat), store.struct, weight, *sample)

    def measure(self, seat: int, strategy: Floats, sums: ValueSums, *sample: int) -> None:
        played = pointer(strategy, np.float32)
        lib.pf_preflop_measure(*self._seat(seat), played, sums.structs[seat], *sample)

    def train_exactly(self, seat: int, matchups: Floats, store: Store, *discounts: float) -> None:
        tables = pointer(matchups, np.float32)
        lib.pf_preflop_train_exactly(*self._seat(seat), tables, store.struct, *discounts)

    def measure_exactly(
        self, seat: int, matchups: Floats, strategy: Floats, sums: ValueSums
    ) -> None:
        tables, played = pointer(matchups, np.float32), pointer(strategy, np.float32)
        lib.pf_preflop_measure_exactly(*self._seat(seat), tables, played, sums.structs[seat])

    def update_strategy(self, seat: int, store: Store, weight: float) -> None:
        lib.pf_preflop_update_strategy(*self._seat(seat), store.struct, weight)

    def regret_matching(self, weights: Floats, hands: Doubles | None, strategy: Floats) -> None:
        """Writes every seat's strategy."""
        met = ffi.NULL if hands is None else pointer(hands, np.float64)
        arrays = pointer(weights, np.float32), met, pointer(strategy, np.float32, write=True)
        for seat in range(self._game.seats):
            lib.pf_preflop_regret_matching(*self._seat(seat), *arrays)

    def best_response_gain(
        self, seat: int, strategy: Floats, fitted: ValueSums, scored: ValueSums
    ) -> float:
        played, visited = pointer(strategy, np.float32), pointer(fitted.visited, np.uint8)
        values = pointer(fitted.values, np.float64), pointer(scored.values, np.float64)
        return float(lib.pf_preflop_best_response_gain(*self._seat(seat), played, visited, *values))

    def bucket(self, board: Sequence[int], high: int, low: int) -> int:
        """Returns the bucket of two cards. It takes a new workspace, so any thread may ask."""
        workspace, cards = self._new_workspace(), bytes(board)
        return int(lib.pf_preflop_bucket(self._game, workspace, cards, len(cards), high, low))
