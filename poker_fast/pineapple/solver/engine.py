"""The state of CFR on one game: its cumulative regrets and its average strategy.

An ``Engine`` allocates the store that a ``StoragePlan`` has laid out, and builds the core's structs
that describe the game and point into that store. ``cfr`` changes it, and ``information_sets`` reads
it.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from poker_fast._binding.solver import StructArray, workspace_bytes, zeros
from poker_fast.pineapple.solver.boards import Board, find_boards
from poker_fast.pineapple.solver.discards import DiscardChoices, DiscardStrategy
from poker_fast.pineapple.solver.holdings import Indexes
from poker_fast.pineapple.solver.storage_plan import StoragePlan


class Engine:
    """The regrets and average strategies of both seats. Each list is by seat.

    Attributes:
        store: The regrets of the betting, and then its averages, as the core packs them.
        discard_store: The regrets of the discard, and then its averages.
        stride: The length of an array by holding, which is that of the longer range.
        weights: The ranges, scaled so that the heaviest hand has 1.
        choices: The discards that the solution may make.
        discards: The strategy at the discard, which lives in ``discard_store``.
        ranges: Each range as the core's struct, in the information sets that are stored.
        best_response_choices: The discards of the true game, in which none is left out or
            forgotten.
        best_response_ranges: Each range in the information sets of the true game.
        structs: The core's boards and segments, which serve both seats.
    """

    def __init__(self, plan: StoragePlan) -> None:
        self.plan, self.game = plan, plan.game
        game = self.game
        self.iterations = 0
        self.stride: int = game.sizes["stride"]
        self.store = zeros((2, plan.words), np.uint32)
        self.discard_store = [zeros((2, game.discard_lines, len(seat))) for seat in game.seats]
        self.weights = [(seat.weights / seat.weights.max()).astype("f4") for seat in game.seats]
        self.choices = [self._choices(seat, plan.partitions[seat]) for seat in (0, 1)]
        self.discards = [
            DiscardStrategy(regrets, averages, self.choices[seat], self.weights[seat])
            for seat, (regrets, averages) in enumerate(self.discard_store)
        ]
        true_partitions = [plan.best_response_partitions(seat) for seat in (0, 1)]
        self.best_response_choices = [self._choices(seat, true_partitions[seat]) for seat in (0, 1)]
        self.ranges = [self._range(seat, plan.structs[seat]) for seat in (0, 1)]
        self.best_response_ranges = [
            self._range(seat, StructArray("partition", true_partitions[seat])) for seat in (0, 1)
        ]
        self.structs = {"boards": self._boards(), "segments": self._segments()}
        self._workspaces: deque[NDArray[np.uint8]] = deque()

    def _choices(self, seat: int, partitions: Sequence[dict[str, Any]]) -> DiscardChoices:
        game = self.game
        choices = DiscardChoices(game.seats[seat], partitions[0]["canonical"], game.discard_lines)
        for lock in game.locks:
            if lock.seat == seat and lock.public_state.betting_node.kind == "discard":
                choices.locked[game.discard_line(lock.public_state.betting_node)] = lock.strategy[0]
        return choices

    def _range(self, seat: int, partitions: StructArray) -> StructArray:
        game, locks = self.game, []
        for lock in game.locks:
            node = lock.public_state.betting_node
            dealt = lock.public_state.board[game.boards[0].size :]
            if lock.seat == seat and not node.forced:
                segment = game.segment_of[node]
                spare = self.stride - lock.strategy.shape[1]
                locks.append(
                    {
                        "board": find_boards(game.boards[0], dealt)[0][-1].index,
                        "segment": segment.index,
                        "decision": list(segment.decisions).index(node),
                        "strategy": np.pad(lock.strategy, [(0, 0), (0, spare)]),
                    }
                )
        fields = {
            "partitions": partitions,
            "locks": StructArray("lock", locks),
            "lock_count": len(locks),
        }
        return StructArray("range", [game.range_fields(seat) | fields])

    def _boards(self) -> StructArray:
        game, plan = self.game, self.plan
        outside_hands = 52 - 2 * game.seats[0].size
        rows = [
            {
                "mask": board.mask,
                "order": game.order[board.index],
                "first_child": next((child.index for child in board.children.values()), 0),
                "children": len(board.children),
                "partition": plan.partition_of[board.index],
                "first_block": plan.first_blocks[board.index],
                "chance": board.copies / (outside_hands - (board.size - 1)),
            }
            for board in game.boards
        ]
        return StructArray("board", rows)

    def _segments(self) -> StructArray:
        rows: list[dict[str, Any]] = [
            segment.fields(self.game.pot)
            | {"regrets": [], "averages": [], "wide": segment.street not in self.plan.narrow}
            for segment in self.game.segments
        ]
        start = 0
        for segment, words in self.plan.stores():
            rows[segment.index]["regrets"].append(self.store[0, start : start + words])
            rows[segment.index]["averages"].append(self.store[1, start : start + words])
            start += words
        return StructArray("segment", rows)

    @property
    def arrays(self) -> dict[str, NDArray[Any]]:
        """Returns all that solving changes, under the names that a saved file gives it."""
        first, last = self.discard_store
        return {"betting": self.store, "first_discards": first, "last_discards": last}

    def canonical(self, seat: int, board: Board) -> Indexes:
        """Returns, by holding, the isomorphic holding that stands for it on a board."""
        partition = self.plan.partitions[seat][self.plan.partition_of[board.index]]
        found: Indexes = partition["canonical"]
        return found

    @contextmanager
    def workspace(self) -> Iterator[NDArray[np.uint8]]:
        """Lends scratch memory for the core, which no other thread is using."""
        try:
            work = self._workspaces.pop()
        except IndexError:
            work = zeros((workspace_bytes(self.game.sizes),), np.uint8)
        yield work
        self._workspaces.append(work)
