"""Many tables of one game, stepped in the core."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_fast._binding.betting import Machine, RakeTerms, Stakes, rake_fields
from poker_fast._binding.core import backend, ffi, lib
from poker_fast._binding.discard import policy
from poker_fast._binding.ofc import rules_pointer
from poker_fast._binding.ofc_advise import objective_pointer
from poker_fast._binding.simulate import OfcTable

MOST_SIZES: int = lib.PF_VEC_MOST_SIZES
NOBODY: int = lib.PF_VEC_NOBODY
RANDOM: int = lib.PF_VEC_RANDOM
BUILT_IN: int = lib.PF_VEC_BUILT_IN

_INTEGERS, _FLAGS = ffi.typeof("int64_t[]"), ffi.typeof("uint8_t[]")


def _allocate(kind: str, count: int) -> Any:
    """Returns a C array of zeros. NumPy makes it, since NumPy asks the system for huge pages."""
    return ffi.from_buffer(f"{kind}[]", np.zeros(count * ffi.sizeof(kind), np.uint8))


class Game:
    """A struct that begins with a ``pf_vec_game``, and what it points to. It never changes."""

    def __init__(self, make: Any, struct: Any, *pointed_to: object) -> None:
        if not make(struct):
            raise TypeError("the core refused the game of a vector")
        self._alive, self.pointer = (struct, pointed_to), ffi.addressof(struct, "game")
        self.players: int = struct.game.players
        self.features: int = struct.game.features
        self.actions: int = struct.game.actions
        self.jokers: int = struct.game.jokers


def caribbean(nets: Sequence[int]) -> Game:
    """``nets`` are the player's chips, by the code of a hand."""
    return Game(lib.pf_vec_make_caribbean, ffi.new("pf_vec_caribbean *", {"nets": nets}))


def pineapple(
    stakes: Stakes, stacks: Sequence[int], blinds: Sequence[int], sizes: Sequence[Fraction]
) -> Game:
    """``blinds`` are by seat, as they were paid. ``sizes`` are the raises' shares of the pot."""
    machine = Machine(stakes, stacks)
    fields = {
        "start": machine.state[0],
        "stacks": stacks,
        "blinds": blinds,
        "sizes": [size.as_integer_ratio() for size in sizes],
        "size_count": len(sizes),
        "policy": policy(bool(stakes.rules.high_low)),
    }
    return Game(lib.pf_vec_make_pineapple, ffi.new("pf_vec_pineapple *", fields))


def ofc(table: OfcTable, objective: bytes, last: bytes, rake: RakeTerms | None) -> Game:
    """``last`` is the rules for a player with no repeat left."""
    pointers = {"objective": objective_pointer(objective), "no_repeat": rules_pointer(last)}
    struct = ffi.new("pf_vec_ofc *", pointers | {"table": table._asdict()})
    struct.rake = rake_fields(rake)
    return Game(lib.pf_vec_make_ofc, struct, pointers)


class Step(NamedTuple):
    """If a table was ``refused``, nothing was played and the arrays hold nothing."""

    rewards: NDArray[np.int64]
    done: NDArray[np.bool_]
    refused: int | None


class Tables:
    """A ``pf_vec``. The arrays only borrow its memory, so nothing done to them can free that.

    The core runs without the GIL, so a lock keeps two threads from one table.
    """

    def __init__(
        self, game: Game, count: int, seed: int, opponent: int = NOBODY, seat: int | None = None
    ) -> None:
        self.game, self.count = game, count
        self._opponent, self._seat, self._lock = opponent, seat, Lock()
        self._vec = vec = ffi.new("pf_vec *")
        vec.game, vec.tables, vec.opponent = game.pointer, count, opponent
        vec.seat = lib.PF_VEC_ANY_SEAT if seat is None else seat
        self._memory = (
            _allocate("uint64_t", (lib.pf_vec_bytes(vec) + 7) // 8),
            _allocate("float", count * game.features),
            _allocate("uint8_t", count * game.actions),
            _allocate("int64_t", count),
        )
        vec.workspace, vec.observation, vec.mask, vec.player = self._memory
        _, observation, mask, player = map(ffi.buffer, self._memory)
        self.observation = np.frombuffer(observation, np.float32).reshape(count, -1)
        self.mask = np.frombuffer(mask, np.bool_).reshape(count, -1)
        self.player = np.frombuffer(player, np.int64)
        self.reset(seed)

    def reset(self, seed: int) -> None:
        """Begins an episode at each table."""
        backend()
        with self._lock:
            if not lib.pf_vec_reset(self._vec, seed):
                raise TypeError("the core refused the seat or the opponent of a vector")

    def deck_seed(self, table: int) -> int:
        """That of the hand at a table."""
        if not 0 <= table < self.count:
            raise TypeError(f"the core has no table {table}")
        with self._lock:
            return int(lib.pf_vec_deck(self._vec, table))

    def step(self, actions: NDArray[Any]) -> Step:
        """Plays an integer at each table. Among opponents a table has one reward."""
        if actions.shape != (self.count,):
            raise TypeError(f"the core needs {self.count} actions")
        numbers = np.array(actions, np.int64)  # a copy, which cannot change once it is checked
        shape = (self.count,) if self._opponent else (self.count, self.game.players)
        rewards = np.empty(shape, np.int64)
        done = np.empty(self.count, np.bool_)
        pointers = map(ffi.from_buffer, (_INTEGERS, _INTEGERS, _FLAGS), (numbers, rewards, done))
        with self._lock:
            played = lib.pf_vec_step(self._vec, *pointers)
        return Step(rewards, done, played if played < self.count else None)

    def __deepcopy__(self, memo: object) -> Tables:
        twin = Tables(self.game, self.count, 0, self._opponent, self._seat)
        with self._lock:
            for target, source in zip(twin._memory, self._memory, strict=True):
                ffi.memmove(target, source, ffi.sizeof(source))
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError(
            "tables in the core cannot be pickled: make them in the process that steps them, "
            "or use copy.deepcopy within one"
        )
