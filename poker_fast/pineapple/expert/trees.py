"""The betting that the expert looks ahead over: a few sizes, and the real ones that were bet."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from poker_fast._binding.betting import Machine
from poker_fast.pineapple.actions import CALL, CHECK, FOLD, Action
from poker_fast.pineapple.solver.tree import BettingNode, payoffs_at
from poker_fast.pineapple.streets import RIVER, TURN
from poker_fast.pineapple.views import View

Line: TypeAlias = tuple[Action, ...]


class _Sizes(NamedTuple):
    """The sizes of a bet or a raise, as ``shares`` of the pot after a call.

    A seat may also bet all that it can, if that is at most ``shove`` pots.
    """

    shares: tuple[float, ...]
    shove: float


# For a bet, for a raise of it, and so on. The shares are among the network's own. Without large
# bets the expert would not guard against them. But a solve does not know the discards, and the
# larger a bet is, the more an opponent gains by what their own discard blocks.
_SIZES = {
    TURN: (_Sizes((0.33, 1.2), 2), _Sizes((0.67,), 2), _Sizes((), 4), _Sizes((), 4)),
    RIVER: (
        _Sizes((0.33, 0.67, 1.2, 2.2), 9),
        _Sizes((0.67, 2.2), 4),
        _Sizes((0.67,), 4),
        _Sizes((), 4),
    ),
}
_RIVER_SEEN_FROM_THE_TURN = (_Sizes((0.75,), 0),)
_NEARLY_ALL = 0.75  # a size above this share of what may be bet becomes all of that
_NEAR = 1.25  # a real size takes the place of any within this ratio


def raises_so_far(view: View) -> int:
    """Returns the number of bets and raises on the view's street."""
    return sum(one.kind in ("bet", "raise") and one.street == view.street for one in view.history)


@dataclass(slots=True)
class Betting:
    """A moment in the betting between the two live seats of ``root``."""

    root: View
    machine: Machine
    raises: int

    def after(self, action: Action) -> Betting:
        """Returns the moment that follows an action."""
        machine = self.machine.copy()
        machine.apply(action.kind, action.amount)
        raises = self.raises + (action.kind == "raise")
        return Betting(self.root, machine, raises if machine.street == self.machine.street else 0)

    def _limits(self) -> tuple[int, tuple[int, int] | None]:
        """Returns the cost of a call, and the range of raises that can be called in full."""
        machine = self.machine
        to_call, allowed = machine.legal()
        if allowed is None:
            return to_call, None
        stacks, (least, most) = machine.stacks, allowed
        behind = min(stacks[seat] - to_call * (seat == machine.player) for seat in self.root.live)
        return to_call, (least, min(most, max(least, machine.level + behind)))

    def as_called(self, action: Action) -> Action:
        """Returns an action without the part of a raise that the opponent could not call."""
        _, limits = self._limits()
        if action.kind != "raise" or limits is None:
            return action
        return Action("raise", min(action.amount, limits[1]))

    def actions(self, real: Action | None = None) -> Line:
        """Returns the tree's actions here. ``real`` was really played, and is always among them."""
        machine, root = self.machine, self.root
        to_call, limits = self._limits()
        passive = (FOLD, CALL) if to_call else (CHECK,)
        if limits is None:
            return passive
        (least, top), level, totals = limits, machine.level, set()
        sizes = _SIZES[root.street] if machine.street == root.street else _RIVER_SEEN_FROM_THE_TURN
        if self.raises < len(sizes):
            pot = root.pot + sum(root.stacks) - sum(machine.stacks) + to_call
            for share in sizes[self.raises].shares:
                total = max(least, level + int(share * pot + 0.5))
                totals.add(top if total - level > _NEARLY_ALL * (top - level) else total)
            if top - level <= sizes[self.raises].shove * pot:
                totals.add(top)
        if real is not None and real.kind == "raise" and real.amount not in totals:
            rise = real.amount - level
            near = {one for one in totals if rise / _NEAR < one - level < rise * _NEAR}
            totals = totals - (near - {top}) | {real.amount}
        return (*passive, *[Action("raise", total) for total in sorted(totals)])


@dataclass
class Tree:
    """The points from a moment on, with each action of ``line`` in its place.

    The solver's first seat is the first of the live ones. ``decisions`` has the points and the
    actions of the first street, by line. With ``committed``, the first action of the line is the
    only one that is followed.
    """

    start: Betting
    line: Line
    committed: bool
    decisions: dict[Line, tuple[BettingNode, Line]] = field(default_factory=dict)
    _payoffs: dict[object, tuple[tuple[int, ...], ...]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.root = self._grow(self.start, self.start.root.street, ())

    def _grow(
        self, betting: Betting, street: int, line: Line, folder: int | None = None
    ) -> BettingNode:
        machine, root = betting.machine, betting.root
        spent = tuple([root.stacks[seat] - machine.stacks[seat] for seat in root.live])
        point = BettingNode(kind="deal", street=street, spent=spent)
        if folder is not None:
            point.kind, point.payoffs = "fold", self._settle(machine, (spent, folder))
        elif machine.player is not None and machine.street == street:
            point.kind, point.seat = "bet", root.live.index(machine.player)
            point.children.update(self._children(point, betting, line))
        elif street == RIVER:
            point.kind, point.payoffs = "showdown", self._settle(machine, spent)
        else:
            point.children[""] = self._grow(betting, street + 1, line)
        return point

    def _children(
        self, point: BettingNode, betting: Betting, line: Line
    ) -> Iterator[tuple[str, BettingNode]]:
        on_the_line = len(line) < len(self.line) and line == self.line[: len(line)]
        actions = betting.actions(self.line[len(line)] if on_the_line else None)
        if point.street == betting.root.street:
            self.decisions[line] = point, actions
        for action in actions:
            if self.committed and not line and action != self.line[0]:
                yield str(action), _dead_end(point, betting.root.pot)
                continue
            after, folder = betting.after(action), point.seat if action == FOLD else None
            yield str(action), self._grow(after, point.street, (*line, action), folder)

    def _settle(self, machine: Machine, key: object) -> tuple[tuple[int, ...], ...]:
        if key not in self._payoffs:
            self._payoffs[key] = payoffs_at(machine, self.start.root.live, self.start.root.stacks)
        return self._payoffs[key]


def _dead_end(parent: BettingNode, pot: int) -> BettingNode:
    """Returns a leaf for an action that a lock forbids. Its payoffs sum to the pot, as all do."""
    payoffs = (pot,) * 3, (0,) * 3
    return BettingNode(kind="fold", street=parent.street, spent=parent.spent, payoffs=payoffs)


def fit_to_tree(start: Betting, actions: Sequence[Action]) -> tuple[Line, list[int]]:
    """Returns real actions as a tree's line, and the indexes of those whose size is off-tree."""
    line, off_tree = [], []
    for at, action in enumerate(actions):
        line.append(start.as_called(action))
        if line[-1] not in start.actions():
            off_tree.append(at)
        start = start.after(line[-1])
    return tuple(line), off_tree
