"""The action abstraction: which actions a ``Preflop`` allows at each node, on every street.

The betting machine says what is legal, and this module narrows that to the spot's sizes, limps and
number of callers. Nodes are made on demand, so a line can be followed without building the whole
tree, as ``tree`` does.
"""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from poker_fast._binding.betting import Machine, Options
from poker_fast._binding.preflop import Chips, read_chips
from poker_fast._support.checks import short_repr
from poker_fast.errors import IllegalActionError
from poker_fast.pineapple.solver.amounts import amount_text
from poker_fast.pineapple.solver.lines import read_step
from poker_fast.pineapple.solver.sizes import LIMIT, Facing, Size, Sizes, read_sizes
from poker_fast.pineapple.streets import RIVER, STREET_NAMES

_ALL_IN = read_sizes("raises", "all-in")


class BettingNode(NamedTuple):
    """A node of the betting tree.

    Attributes:
        machine: The state of the betting.
        street: The street that the node is on. The machine moves on when that street's betting
            ends.
        players: The seats that began this street.
        raises: The number of bets and raises on it so far.
        entered: The seats that have called or raised on it.
    """

    machine: Machine
    street: int
    players: tuple[int, ...]
    raises: int = 0
    entered: frozenset[int | None] = frozenset()

    @property
    def seat(self) -> int | None:
        """Returns the seat to act, or ``None`` if the street's betting is over."""
        return self.machine.player if self.machine.street == self.street else None

    @property
    def chips(self) -> Chips:
        """Returns the stacks, the bets, the pot and the seats that have not folded."""
        return read_chips(self.machine)

    def next_street(self) -> BettingNode:
        """Returns the first node of the street that follows."""
        return BettingNode(self.machine, self.street + 1, self.chips.live)


class Move(NamedTuple):
    """An action, as the machine takes it, and the ``sizes`` that became it if it is a raise."""

    kind: str
    total: int = 0
    all_in: bool = False
    sizes: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True, eq=False)
class Betting:
    """The rules by which one spot's tree grows.

    Attributes:
        start: The machine once the blinds and antes are posted.
        scale: The number of parts in a chip. All amounts here are in parts.
        raises: The sizes of the first raise before the flop, of the second, and so on.
        limpers: The seats that may limp.
        all_in_or_fold: Whether a seat that can go all-in may not call instead.
        most_players: How many may see a flop by calling.
        fixed_limit: Whether the betting structure is a fixed limit.
        played: Whether there is betting after the flop.
        postflop: The sizes after the flop, under ``"bets"`` and ``"raises"``.
    """

    start: Machine
    scale: int
    raises: tuple[tuple[Size, ...], ...]
    limpers: Container[int]
    all_in_or_fold: bool
    most_players: int
    fixed_limit: bool
    played: bool
    postflop: dict[str, Sizes]

    @cached_property
    def root(self) -> BettingNode:
        """Returns the first decision."""
        return BettingNode(self.start, 0, read_chips(self.start).live)

    def moves(self, node: BettingNode) -> dict[str, Move]:
        """Returns the choices by name, a fold first, or none if the street's betting is over."""
        if (seat := node.seat) is None:
            return {}
        chips, legal = node.chips, node.machine.legal()
        raises = self._raises(node, seat, chips, legal)
        if not legal.to_call:
            return {"check": Move("check"), **raises}
        moves = {"fold": Move("fold")}
        if node.street or self._may_call(node, seat, chips, raises):
            moves["call"] = Move("call", all_in=legal.to_call == chips.stacks[seat])
        return moves | raises

    def after(self, node: BettingNode, move: Move) -> BettingNode:
        """Returns where a move leads."""
        machine = node.machine.copy()
        machine.apply(move.kind, move.total)
        entered = node.entered | {node.seat} if move.kind in ("call", "raise") else node.entered
        raises = node.raises + (move.kind == "raise")
        return BettingNode(machine, node.street, node.players, raises, entered)

    def _is_late(self, node: BettingNode, seat: int) -> bool:
        """Returns whether ``most_players`` have entered the pot, and this seat has not."""
        return seat not in node.entered and len(node.entered) >= self.most_players

    def _may_call(
        self, node: BettingNode, seat: int, chips: Chips, raises: dict[str, Move]
    ) -> bool:
        """Returns whether the abstraction allows a call before the flop."""
        if self._is_late(node, seat) or (raises and not node.raises and seat not in self.limpers):
            return False
        if self.all_in_or_fold and any(move.all_in for move in raises.values()):
            return False
        level = node.machine.level
        matched = sum(chips.bets[other] == level or not chips.stacks[other] for other in chips.live)
        return matched < self.most_players

    def _sizes(self, node: BettingNode, seat: int) -> tuple[Size, ...]:
        """Returns the sizes of bet or raise at a node.

        After the flop, the last raise is all-in. That is the second raise between two players, and
        the first among more.
        """
        if not node.street:
            sizes = self.raises[min(node.raises, len(self.raises) - 1)]
            return _ALL_IN if sizes and self._is_late(node, seat) else sizes
        multiway, name = len(node.players) > 2, "raises" if node.raises else "bets"
        if not self.played or (multiway and node.raises > 1):
            return ()
        if self.fixed_limit and (node.raises or not any(self.postflop["bets"].values())):
            return (LIMIT,)
        by_street = self.postflop[name]["last" if seat == node.players[-1] else "first"]
        sizes = read_sizes(name, by_street.get(STREET_NAMES[node.street], ""))
        if not node.raises or not sizes:
            return sizes
        if node.raises > 2:
            return ()
        return _ALL_IN if multiway or node.raises == 2 else sizes

    def _raises(
        self, node: BettingNode, seat: int, chips: Chips, legal: Options
    ) -> dict[str, Move]:
        if not legal.raise_range:
            return {}
        faced, (least, most) = node.machine.level, legal.raise_range
        own = chips.bets[seat] + chips.stacks[seat]
        covered = max(chips.bets[at] + chips.stacks[at] for at in chips.live if at != seat)
        behind, streets = max(min(own, covered) - faced, 0), RIVER + 1 - node.street
        facing = Facing(faced, chips.pot + legal.to_call, behind, streets, self.scale)
        totals: dict[int, list[str]] = {}
        for size in self._sizes(node, seat):
            total = min(max(size.total(facing), least), most)
            # Raises that put all the others all-in are one and the same.
            totals.setdefault(most if total >= covered else total, []).append(size.text)
        word = "raise" if faced else "bet"
        return {
            f"{word} {amount_text(total, self.scale)}": Move(
                "raise", total, total >= min(own, covered), tuple(totals[total])
            )
            for total in sorted(totals)
        }


def move_named(moves: dict[str, Move], step: object) -> str:
    """Returns the name of a choice, however it is spelt. Raises ``IllegalActionError``."""
    if isinstance(step, str) and (step := step.strip()) in moves:
        return step
    (kind, _, _), amount = read_step(step)
    if kind == "all-in":
        names = [name for name, move in moves.items() if move.all_in]
    else:
        names = [f"bet {amount}", f"raise {amount}"] if kind == "raise" else [kind]
    for name in names:
        if name in moves:
            return name
    raise IllegalActionError(f"{short_repr(str(step))} is not among {', '.join(moves)}")
