"""Builds a spot's whole betting tree as the core's nodes, and places each decision's cells.

A cell holds one number for one information set and action. A decision has a row of cells for each
action, with a column for each class or bucket. Lines that begin a street with the same pots and
stacks share that street's nodes, which keeps the tree small, but each has cells of its own.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from poker_fast._binding.preflop import DEAL, DECISION, END, CoreNode, Pot, read_pots
from poker_fast.errors import LimitError
from poker_fast.pineapple.preflop.betting import Betting, BettingNode

MAX_NODES = 100_000
MAX_DEPTH = 120  # decisions in one line, each of which takes room on the core's stack
MAX_CELLS = 2**31
# Iterating takes three floats for a cell, and at most a byte to mark it as visited. Measuring takes
# a float and two doubles.
_BYTES_A_CELL = 33
_BYTES_A_PREFLOP_CELL = 40  # the visits of two samples, and the values that are made of them
_BYTES_A_SEAT = 10**6
ADVICE = (
    "fewer sizes, fewer limps, a lower most_players, fewer buckets, shorter stacks "
    "or postflop='checked' would shrink it"
)


class DecisionNode(NamedTuple):
    """A decision before the flop.

    Attributes:
        seat: The seat to act.
        cell: The first of its cells.
        actions: The number of its actions.
        stack: The seat's chips behind, in parts.
        may_fold: Whether the first action is a fold.
        earlier: The seat's last decision, and the index of the action that it took there.
    """

    seat: int
    cell: int
    actions: int
    stack: int
    may_fold: bool
    earlier: tuple[DecisionNode, int] | None


class _Street(NamedTuple):
    """The nodes from ``root`` on. Its cells and depth include those of the streets that follow."""

    root: int
    cells: int
    depth: int


def _check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise LimitError(f"a line of the betting has over {MAX_DEPTH} decisions: {ADVICE}")


def _mask(seats: Sequence[int], players: Sequence[int]) -> int:
    """Returns a bit for each of the ``seats``, at its place among a street's ``players``."""
    return sum([1 << at for at, seat in enumerate(players) if seat in seats])


def _pots(node: BettingNode, players: Sequence[int]) -> tuple[Pot, ...]:
    """Returns the pots, with a bit for each of the ``players``. The core needs at least one."""
    live = node.chips.live
    pots = [
        Pot(amount, rake, _mask([seat for seat in live if eligible >> seat & 1], players))
        for amount, rake, eligible in read_pots(node.machine)
    ]
    return tuple(pots or [Pot(0, 0, _mask(live, players))])


class CoreTree:
    """The tree of one spot, as ``pf_preflop_game`` takes it.

    Attributes:
        nodes: The core's nodes, with the root first.
        pots: The pots of all the terminal nodes.
        stacks: The stacks at all the chance and terminal nodes.
        decisions: The decisions before the flop by their lines, depth first.
        cells: The number of cells, of which the ``preflop_cells`` come first.
        depth: The most decisions in one line.
        buckets: The buckets of a street, or 0 if nobody has anything to decide after the flop.
    """

    def __init__(self, betting: Betting, classes: int, buckets: int) -> None:
        self._betting, self.classes, self.buckets = betting, classes, buckets
        self.nodes: list[CoreNode] = []
        self.pots: list[Pot] = []
        self.stacks: list[int] = []
        self.decisions: dict[str, DecisionNode] = {}
        self._streets: dict[object, _Street] = {}
        _, self.cells, self.depth = self._street(betting.root)
        self._streets.clear()
        self.preflop_cells = classes * sum(found.actions for found in self.decisions.values())
        if self.cells == self.preflop_cells:
            self.buckets = 0

    @property
    def memory(self) -> int:
        """Returns the most bytes that solving takes."""
        workspaces = _BYTES_A_SEAT * len(self._betting.root.players)
        return _BYTES_A_CELL * self.cells + _BYTES_A_PREFLOP_CELL * self.preflop_cells + workspaces

    def _reserve(self, count: int) -> int:
        first = len(self.nodes)
        if first + count > MAX_NODES:
            raise LimitError(f"the betting has over {MAX_NODES:,} steps in all its lines: {ADVICE}")
        self.nodes += [CoreNode()] * count
        return first

    def _street(self, start: BettingNode) -> _Street:
        """Adds the nodes of one street, and then those of the streets that follow it."""
        root, cells, deepest = self._reserve(1), 0, 0
        width = self.buckets if start.street else self.classes
        leaves: list[tuple[int, BettingNode, int]] = []
        earlier: dict[int, tuple[DecisionNode, int]] = {}
        growing = [(root, start, 0, "", earlier)]
        while growing:
            at, node, depth, line, earlier = growing.pop()
            moves, seat = self._betting.moves(node), node.seat
            _check_depth(depth)
            if seat is None:
                leaves.append((at, node, depth))
                continue
            children = [self._betting.after(node, move) for move in moves.values()]
            if node.street and len(moves) == 1:
                growing.append((at, children[0], depth, line, earlier))
                continue
            first, stack = self._reserve(len(moves)), node.machine.stacks[seat]
            player, may_fold = start.players.index(seat), "fold" in moves
            self.nodes[at] = CoreNode(
                stack, first, cells, 0, 0, DECISION, player, len(moves), may_fold
            )
            decision = DecisionNode(seat, cells, len(moves), stack, may_fold, earlier.get(seat))
            if not node.street:
                self.decisions[line] = decision
            cells += len(moves) * width
            for action, name in reversed(list(enumerate(moves))):
                longer = f"{line}, {name}" if line else name
                taken = earlier | {seat: (decision, action)}
                growing.append((first + action, children[action], depth + 1, longer, taken))
        for at, node, depth in leaves:
            self.nodes[at], following = self._close(node, cells)
            cells, deepest = cells + following.cells, max(deepest, depth + following.depth)
        _check_depth(deepest)
        if cells > MAX_CELLS:
            raise LimitError(f"the strategies have over {MAX_CELLS:,} numbers: {ADVICE}")
        return _Street(root, cells, deepest)

    def _close(self, node: BettingNode, cell: int) -> tuple[CoreNode, _Street]:
        """Returns the node at the end of a street's betting, and the street that follows it."""
        chips, machine, stacks = node.chips, node.machine, len(self.stacks)
        self.stacks += [chips.stacks[seat] for seat in node.players]
        if machine.player is not None and self._betting.played:
            key = node.street, _pots(node, chips.live), *[chips.stacks[s] for s in chips.live]
            if key not in self._streets:
                self._streets[key] = self._street(node.next_street())
            if (following := self._streets[key]).cells:
                live = _mask(chips.live, node.players)
                return CoreNode(0, following.root, cell, stacks, live, DEAL), following
        # Nobody decides anything more. The hand can end here, since checking it down would change
        # neither the pots nor their rake.
        first = len(self.pots)
        self.pots += _pots(node, node.players)
        return CoreNode(0, first, 0, stacks, 0, END, 0, len(self.pots) - first), _Street(0, 0, 0)
