"""Cuts the betting tree into the segments that the core traverses.

The core works on sixteen lines of betting at once, one to a vector lane, in an array by holding and
lane that is called a batch. So a segment is one street's betting below at most sixteen entries,
which are nodes where that street begins. Its leaves are its exits, where the next card is dealt,
and its ends, which are the terminal nodes. Each batch of exits leads to one segment of the next
street.

This module also makes the two fixed lines, ``checked_down`` and ``conceded``. They are no part of
the game. The core traverses them like any other, to find equities and the opponent's reach.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np

from poker_fast._binding.solver import LANES
from poker_fast.pineapple.solver.tree import BettingNode
from poker_fast.pineapple.streets import RIVER

FixedLine: TypeAlias = Callable[[int, int], BettingNode]
"""Given a street and a pot, makes a line without decisions, such as checking down."""

_PADDING_NODE = LANES  # the index of the node that fills the unused lanes of a batch


def _batches(lines: int) -> int:
    return -(-lines // LANES)


@dataclass(eq=False, kw_only=True)
class Segment:
    """One street's betting below some entries, numbered as the core wants it.

    Attributes:
        index: Its place among the game's segments.
        entries: The nodes at which it begins.
        lines: For each entry, the flop's exit that leads to it, counted from 1. This is 0 unless
            the discard comes after the flop's betting. Each such line has its own discards, so the
            core chooses its ``beliefs`` by this number.
        parent: The segment of the street before.
        batch: Which of the parent's batches of exits leads here.
        first_next: The index of the segment that its own first batch of exits leads to.
        node_count: How many indexes its nodes take. The first sixteen are for the entries, and the
            next is padding.
        actions: The number of actions at all of each seat's decisions.
        node_indexes: The index of each node. A forced node shares that of its child.
        decisions: The fields of a ``pf_solve_decision``, for each node with a choice.
        exits: The chance nodes, each with the index of the entry above it.
        ends: The terminal nodes, with the showdowns first.
    """

    index: int
    entries: Sequence[BettingNode]
    lines: Sequence[int]
    parent: Segment | None = None
    batch: int = 0
    first_next: int = 0
    node_count: int = LANES + 1
    actions: list[int] = field(default_factory=lambda: [0, 0])
    node_indexes: dict[BettingNode, int] = field(default_factory=dict)
    decisions: dict[BettingNode, dict[str, int]] = field(default_factory=dict)
    exits: dict[BettingNode, int] = field(default_factory=dict)
    ends: list[BettingNode] = field(default_factory=list)

    def __post_init__(self) -> None:
        waiting = [(node, entry, entry) for entry, node in enumerate(self.entries)]
        for node, index, entry in waiting:
            self.node_indexes[node] = index
            if node.forced:
                waiting.append((node.passive, index, entry))
            elif node.seat is not None:
                children = enumerate(node.children.values(), self.node_count)
                waiting += [(child, child_index, entry) for child_index, child in children]
                self._add_decision(node, node.seat, index, entry)
            elif node.kind == "deal":
                self.exits[node] = entry
            else:
                self.ends.append(node)
        self.ends.sort(key=lambda node: node.kind == "fold")

    def _add_decision(self, node: BettingNode, seat: int, index: int, entry: int) -> None:
        self.decisions[node] = {
            "node": index,
            "first_child": self.node_count,
            "first_action": self.actions[seat],
            "actions": len(node.children),
            "seat": seat,
            "entry": entry,
        }
        self.node_count += len(node.children)
        self.actions[seat] += len(node.children)

    @property
    def street(self) -> int:
        """Returns the street that all its nodes are on."""
        return self.entries[0].street

    @property
    def exit_indexes(self) -> list[int]:
        """Returns the index of each exit, in the order of their lanes."""
        return [self.node_indexes[node] for node in self.exits]

    @property
    def exit_batches(self) -> int:
        """Returns the number of batches that its exits fill."""
        return _batches(len(self.exits))

    @property
    def batches(self) -> int:
        """Returns the number of batches that its leaves fill: the exits first, then the ends."""
        return self.exit_batches + _batches(len(self.ends))

    def words(self, seat: int, wide: bool) -> int:
        """Returns the 32-bit words that the regrets of a block of sixteen rows take.

        A word holds one float if the store is ``wide``, and otherwise two numbers of 16 bits.
        """
        return LANES * (self.actions[seat] if wide else (self.actions[seat] + 1) // 2)

    def fields(self, pot: int) -> dict[str, Any]:
        """Returns the fields of a ``pf_solve_segment`` except its store. Payoffs are in pots."""
        leaves = np.full(self.batches * LANES, _PADDING_NODE)
        leaves[: len(self.exits)] = self.exit_indexes
        leaves[self.exit_batches * LANES :][: len(self.ends)] = [
            self.node_indexes[node] for node in self.ends
        ]
        end_batches = _batches(len(self.ends))
        payoffs = np.zeros((end_batches * LANES, 2, 3))
        for lane, node in enumerate(self.ends):
            payoffs[lane] = node.payoffs
        showdowns = _batches(sum(node.kind == "showdown" for node in self.ends))
        # The core wants them by seat, batch, result (a win, a tie or a loss) and lane.
        in_batches = (payoffs / pot).reshape(end_batches, LANES, 2, 3).transpose(2, 0, 3, 1)
        return {
            "decisions": list(self.decisions.values()),
            "leaves": leaves,
            "payoffs": in_batches,
            "actions": self.actions,
            "beliefs": list(self.lines),
            "node_count": self.node_count,
            "decision_count": len(self.decisions),
            "exits": self.exit_batches,
            "showdowns": showdowns,
            "folds": end_batches - showdowns,
            "first_next": self.first_next,
        }


def cut_into_segments(
    roots: Sequence[BettingNode], first: int = 0, by_line: bool = False
) -> list[Segment]:
    """Returns the segments below some nodes, numbered from ``first``.

    With ``by_line``, each exit of the first segment has its own number in ``Segment.lines``.
    """
    segments = [Segment(index=first, entries=roots, lines=[0] * len(roots))]
    for segment in segments:
        segment.first_next = first + len(segments)
        entries = [node.passive for node in segment.exits]
        lines = [segment.lines[entry] for entry in segment.exits.values()]
        if by_line and segment.parent is None:
            lines = list(range(1, len(lines) + 1))
        for batch in range(segment.exit_batches):
            some = slice(batch * LANES, (batch + 1) * LANES)
            segments.append(
                Segment(
                    index=first + len(segments),
                    entries=entries[some],
                    lines=lines[some],
                    parent=segment,
                    batch=batch,
                )
            )
    return segments


def checked_down(street: int, pot: int) -> BettingNode:
    """Returns a line with no betting, whose value is a hand's equity."""
    node = BettingNode(kind="showdown", street=RIVER, spent=(), payoffs=((pot, pot / 2, 0),) * 2)
    for earlier in range(RIVER - 1, street - 1, -1):
        node = BettingNode(kind="deal", street=earlier, spent=(), children={"": node})
    return node


def conceded(street: int, pot: int) -> BettingNode:
    """Returns an end that pays every hand the pot, so its value is the opponent's reach."""
    return BettingNode(kind="fold", street=street, spent=(), payoffs=((pot, pot, pot),) * 2)
