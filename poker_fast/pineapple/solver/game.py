"""The extensive-form game of a spot: its betting tree, its boards, both ranges and the locks.

A ``Game`` says what is to be solved, and ``storage_plan`` then chooses how to store its strategies.
``Spot`` builds one, and so does the computer player in ``pineapple.expert``. The larger tables are
made when they are first used.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from poker_fast._binding.solver import LANES
from poker_fast._support.checks import short_repr
from poker_fast.errors import RulesError
from poker_fast.pineapple.solver.boards import Board, all_boards, strength_order
from poker_fast.pineapple.solver.holdings import (
    CARD_BITS,
    RENAMINGS,
    Holdings,
    Indexes,
    Suits,
    renamed,
)
from poker_fast.pineapple.solver.lines import PublicState
from poker_fast.pineapple.solver.locks import Lock
from poker_fast.pineapple.solver.segments import (
    FixedLine,
    Segment,
    checked_down,
    conceded,
    cut_into_segments,
)
from poker_fast.pineapple.solver.tree import BettingNode
from poker_fast.pineapple.streets import RIVER


@dataclass(eq=False, kw_only=True)
class Game:
    """A game for two seats from the start of a street.

    Attributes:
        root: The public state at which it starts.
        pot: The starting pot, in parts.
        scale: The number of parts in a chip.
        seats: Each seat's range.
        locks: The strategies that are held fixed.
        discard: The rules' ``discard`` if one is still to come, and otherwise ``None``.
    """

    root: PublicState
    pot: int
    scale: int
    seats: Sequence[Holdings]
    locks: Sequence[Lock]
    discard: str | None

    @cached_property
    def group(self) -> tuple[Suits, ...]:
        """Returns the renamings of suits that change neither board, ranges nor locks."""
        board = self.root.board

        def keeps_all(suits: Suits) -> bool:
            return (
                set(renamed(np.array(board), suits)) == set(board)
                and all(np.array_equal(s.weights[s.image(suits)], s.weights) for s in self.seats)
                and all(
                    lock.survives(suits, self.seats[lock.seat], len(board)) for lock in self.locks
                )
            )

        return tuple(filter(keeps_all, RENAMINGS))

    def check_locks_ignore_discard(self) -> None:
        """Refuses a lock that tells apart two holdings with the same kept cards."""
        for lock in self.locks:
            pairs = self.seats[lock.seat].pairs
            discarded = lock.public_state.betting_node.discarded > lock.seat
            if (
                discarded
                and (lock.strategy[:, np.searchsorted(pairs, pairs)] != lock.strategy).any()
            ):
                raise RulesError(
                    f"the lock at {short_repr(lock.public_state.line)} depends on the discard: "
                    "give it by the two cards kept, or solve with exact=True"
                )

    @cached_property
    def boards(self) -> list[Board]:
        """Returns the canonical boards, with the root's first."""
        return all_boards(self.root.board, self.group)

    @cached_property
    def betting(self) -> list[Segment]:
        """Returns the segments of the betting tree, with the root's first."""
        return cut_into_segments([self.root.betting_node], by_line=self.discard == "turn")

    @cached_property
    def traversal_size(self) -> int:
        """Returns a rough measure of the work in one traversal."""
        batches = sum(segment.batches for segment in self.betting)
        return len(self.boards) * batches * max(map(len, self.seats))

    @cached_property
    def segment_of(self) -> dict[BettingNode, Segment]:
        """Returns the segment that each betting node lies in."""
        return {node: segment for segment in self.betting for node in segment.node_indexes}

    @cached_property
    def _fixed_lines(self) -> tuple[list[Segment], dict[tuple[FixedLine, int], Segment]]:
        segments = list(self.betting)
        firsts: dict[tuple[FixedLine, int], Segment] = {}
        for line in checked_down, conceded:
            for street in range(self.root.betting_node.street, RIVER + 1):
                added = cut_into_segments(
                    [line(street, self.pot) for _ in range(LANES)], len(segments)
                )
                firsts[line, street] = added[0]
                segments += added
        return segments, firsts

    @property
    def segments(self) -> list[Segment]:
        """Returns the segments of the betting, followed by those of the fixed lines."""
        return self._fixed_lines[0]

    def fixed_line(self, line: FixedLine, street: int) -> Segment:
        """Returns the segment that has a fixed line, from this street on, in all its lanes."""
        return self._fixed_lines[1][line, street]

    @property
    def discard_lines(self) -> int:
        """Returns the number of lines of betting on which a seat may have to discard."""
        return {None: 0, "flop": 1, "turn": len(self.betting[0].exits)}[self.discard]

    def discard_line(self, node: BettingNode) -> int:
        """Returns which of the ``discard_lines`` a node is on, if nobody bets again.

        A fold comes to no discard, so it is given the line on which both seats check.
        """
        if self.discard != "turn":
            return 0
        if node.kind == "fold":
            node = self.root.betting_node
        while node.kind != "deal":
            node = node.passive
        return list(self.betting[0].exits).index(node)

    @cached_property
    def pairs(self) -> tuple[Indexes, Indexes]:
        """Returns the numbers and the cards of all the pairs that either seat may keep.

        A pair is any two cards, and its number is the one in ``Holdings.pairs``.
        """
        numbers = np.concatenate([seat.pairs[1:] for seat in self.seats])
        numbers, first = np.unique(numbers, return_index=True)
        return numbers, np.vstack([seat.cards[1:, :2] for seat in self.seats])[first]

    @cached_property
    def order(self) -> Any:
        """Returns the pairs in order of strength on each board, as ``strength_order`` does."""
        return strength_order(self.boards, CARD_BITS[self.pairs[1]].sum(axis=1))

    @cached_property
    def _subsets(self) -> Indexes:
        return np.unique(np.vstack([seat.subsets() for seat in self.seats]))

    def range_fields(self, seat: int) -> dict[str, Any]:
        """Returns the fields of a ``pf_solve_range`` that do not depend on the storage."""
        holdings = self.seats[seat]
        subsets = np.searchsorted(self._subsets, holdings.subsets()).tolist()
        return {
            "holdings": list(zip(holdings.masks.tolist(), subsets, strict=True)),
            "pair_start": [*np.searchsorted(holdings.pairs, self.pairs[0]), len(holdings)],
        }

    @cached_property
    def sizes(self) -> dict[str, Any]:
        """Returns the fields of a ``pf_solve_sizes``."""
        batches = [0, 0, 0]
        for segment in self.segments:
            depth = segment.street - self.root.betting_node.street
            batches[depth] = max(batches[depth], segment.batches)
        return {
            "stride": max(map(len, self.seats)),
            "subsets": len(self._subsets),
            "node_count": max(segment.node_count for segment in self.segments),
            "batches": batches,
        }
