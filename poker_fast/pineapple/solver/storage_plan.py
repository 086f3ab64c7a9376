"""Lays out a game's regrets and averages in memory, and counts the bytes.

A plan decides which holdings share an information set, which streets are stored in 16 bits, and
where each board's rows lie. It allocates nothing large, so ``memory`` can compare plans before
``engine`` carries one out.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from poker_fast._binding.solver import LINE_BYTES, StructArray, count_blocks, workspace_bytes
from poker_fast._support.checks import check_int
from poker_fast.errors import PokerError
from poker_fast.pineapple.solver.game import Game
from poker_fast.pineapple.solver.holdings import Flags, Sharing
from poker_fast.pineapple.solver.segments import Segment
from poker_fast.pineapple.streets import BOARD_SIZES

WORD = 4  # bytes
WIDE_BYTES = 1 << 22
"""A street whose floats would take more than this is stored in 16 bits."""

_OBJECT_BYTES = 1500  # about what Python takes for a node, a board or a holding


def _large_streets(game: Game) -> list[int]:
    boards, floats = Counter(board.size for board in game.boards), Counter[int]()
    for segment in game.betting:
        for actions, holdings in zip(segment.actions, game.seats, strict=True):
            floats[segment.street] += (
                2 * boards[BOARD_SIZES[segment.street]] * actions * len(holdings)
            )
    return [street for street, count in floats.items() if WORD * count > WIDE_BYTES]


class StoragePlan:
    """The layout of a game's store.

    Attributes:
        exact: Whether each holding has a strategy of its own. Otherwise each kept pair has one.
        listed: By seat and holding, whether that discard may be made. By default all may.
        groups: The distinct groups of suit symmetries among the boards.
        partitions: By seat and group, how the holdings fall into rows.
        partition_of: By board, the index of its group, and so of its partitions.
        structs: By seat, the partitions as the core's structs.
        first_blocks: By board and seat, the index of its first block among those of its street. A
            block is sixteen rows that lie together in the store.
        narrow: The streets that are stored in 16 bits a number. The others are wide, in floats.
        words: The 32-bit words that the regrets take. The averages take as many again.
    """

    def __init__(
        self,
        game: Game,
        *,
        exact: bool,
        listed: Sequence[Flags] | None = None,
        narrow: Sequence[int] | None = None,
    ) -> None:
        self.game, self.exact = game, exact or game.discard is None
        self.listed = listed or [holdings.weights > 0 for holdings in game.seats]
        # The root has its own partition, since before the discard a hand's holdings share a row.
        self.groups = [game.group, *dict.fromkeys(board.group for board in game.boards[1:])]
        self.partition_of = [0] + [self.groups.index(board.group, 1) for board in game.boards[1:]]
        self.partitions = [self._partitions(seat) for seat in (0, 1)]
        self.structs = [StructArray("partition", partitions) for partitions in self.partitions]
        self.first_blocks: list[list[int]] = []
        self._blocks = {size: [0, 0] for size in BOARD_SIZES}
        for board, partition in zip(game.boards, self.partition_of, strict=True):
            so_far = self._blocks[board.size]
            self.first_blocks.append(so_far.copy())
            for seat, table in enumerate(self.structs):
                so_far[seat] += count_blocks(table, partition, board.mask)
        self.narrow = _large_streets(game) if narrow is None else list(narrow)
        self.words = sum(words for _, words in self.stores())

    def _partitions(self, seat: int) -> list[dict[str, Any]]:
        later: Sharing = "holding" if self.exact else "kept"
        first: Sharing = "hand" if self.game.discard == "turn" else later
        partition, listed = self.game.seats[seat].partition, self.listed[seat]
        return [
            partition(group, listed, later if at else first) for at, group in enumerate(self.groups)
        ]

    def best_response_partitions(self, seat: int) -> list[dict[str, Any]]:
        """Returns the partitions of the true game, where no discard is left out or forgotten."""
        holdings = self.game.seats[seat]
        return [holdings.partition(group, holdings.weights > 0, "holding") for group in self.groups]

    def stores(self) -> Iterator[tuple[Segment, int]]:
        """Yields each segment with the words of its regrets, seat by seat, in the store's order."""
        for segment in self.game.segments:
            for seat, blocks in enumerate(self._blocks[BOARD_SIZES[segment.street]]):
                yield segment, blocks * segment.words(seat, segment.street not in self.narrow)

    @property
    def memory(self) -> int:
        """Returns the bytes that solving takes in all, with one thread at work."""
        return 2 * WORD * self.words + self.overhead

    @property
    def overhead(self) -> int:
        """Returns the bytes that solving takes beside the store."""
        game, sizes = self.game, self.game.sizes
        root, boards = game.betting[0], game.boards
        batches = 2 * root.batches + len(boards[0].children) * root.exit_batches
        batches += 16 * root.exit_batches if game.discard else 0
        objects = len(game.segment_of) + len(boards) + sum(map(len, game.seats))
        return (
            WORD * len(boards) * len(game.pairs[0])
            + LINE_BYTES * batches * int(sizes["stride"])
            + workspace_bytes(sizes)
            + _OBJECT_BYTES * objects
        )


def check_listed(game: Game, left_out: Sequence[Sequence[int]]) -> list[Flags]:
    """Returns a plan's ``listed``, from the holdings that a saved file says were left out."""
    found = []
    for holdings, numbers in zip(game.seats, left_out, strict=True):
        listed = holdings.weights > 0
        listed[[check_int("a holding", number, 1, len(holdings) - 1) for number in numbers]] = False
        symmetric = all(
            np.array_equal(listed[holdings.image(suits)], listed) for suits in game.group
        )
        every_hand_can_discard = listed[holdings.siblings][1:].any(axis=1).all()
        if not symmetric or not every_hand_can_discard:
            raise PokerError("the discards that are left out do not fit the spot")
        found.append(listed)
    return found
