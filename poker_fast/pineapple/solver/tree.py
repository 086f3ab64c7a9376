"""Builds the betting tree of a spot, which is the same whatever cards come.

The betting machine that plays real hands says which actions are legal and what each terminal node
pays, and ``sizes`` chooses among the bets. ``segments`` then cuts the tree up for the core.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from poker_fast._binding.betting import Machine
from poker_fast.cards import mask_of, parse_cards
from poker_fast.errors import LimitError
from poker_fast.pineapple.machine import packed
from poker_fast.pineapple.rules import ForcedBets, Rules
from poker_fast.pineapple.solver.amounts import amount_text
from poker_fast.pineapple.solver.sizes import LIMIT, SEATS, Facing, Size, Sizes, read_sizes
from poker_fast.pineapple.streets import FLOP, RIVER, STREET_NAMES
from poker_fast.pineapple.structures import FixedLimit

MAX_NODES = 100_000

_BOARD, _ACES, _OTHER_ACES, _KINGS = (
    mask_of(parse_cards(cards)) for cards in ("2c3d7h8sJc", "AcAd", "AhAs", "KcKd")
)
# Made-up hands with which the first seat wins, ties and loses on that board.
_SHOWDOWNS = ((_ACES, _KINGS), (_ACES, _OTHER_ACES), (_KINGS, _ACES))


@dataclass(slots=True, eq=False, kw_only=True)
class BettingNode:
    """A node of the betting tree. Amounts are in parts.

    Attributes:
        kind: A decision (``"bet"``, ``"discard"``), a chance node (``"deal"``), or a terminal node
            (``"fold"``, ``"showdown"``).
        street: The street that it is on.
        spent: The chips that each seat has put in since the spot began.
        seat: The seat to act, at a decision.
        children: What follows each action. The one child of a chance node is under ``""``.
        sizes: For each bet or raise among the children, the sizes that became it.
        discarded: How many seats are down to two cards. Seat 0 discards first, so a seat has
            discarded if ``discarded > seat``.
        payoffs: At a terminal node, each seat's chips won less those spent, if its hand wins, ties
            and loses.
    """

    kind: Literal["bet", "discard", "deal", "fold", "showdown"]
    street: int
    spent: tuple[int, ...]
    seat: int | None = None
    children: dict[str, BettingNode] = field(default_factory=dict)
    sizes: dict[str, tuple[str, ...]] | None = None
    discarded: int = 2
    payoffs: tuple[tuple[float, ...], ...] = ()

    @property
    def passive(self) -> BettingNode:
        """Returns what follows a check, a call, a discard or a card."""
        return self.children.get("call") or next(iter(self.children.values()))

    @property
    def forced(self) -> bool:
        """Returns whether the seat to act has only one public action.

        That is a discard, which the opponent does not see, or a check where there is no betting.
        """
        return self.seat is not None and len(self.children) == 1


def payoffs_at(
    machine: Machine, seats: Sequence[int], stacks: Sequence[int]
) -> tuple[tuple[int, ...], ...]:
    """Returns the ``payoffs`` of a terminal node for two seats, which began with ``stacks``.

    The machine settles three made-up showdowns, so rake and odd chips are as in a real hand.
    """
    results = []
    for holes in _SHOWDOWNS:
        settled, by_seat = machine.copy(), dict(zip(seats, holes, strict=True))
        settled.settle([by_seat.get(seat, 0) for seat in range(len(stacks))], _BOARD)
        after = settled.stacks
        results.append([after[seat] - stacks[seat] for seat in seats])
    first, last = zip(*results, strict=True)
    return first, last[::-1]  # the last seat wins where the first loses


@dataclass
class TreeBuilder:
    """Builds the tree of one spot.

    The rules, the pot and the stack are in parts, of which a chip has ``scale``. ``discard`` is the
    timing of a discard that is still to come.
    """

    rules: Rules
    pot: int
    stack: int
    sizes: dict[str, Sizes]  # under "bets" and "raises"
    discard: str | None
    scale: int
    _payoffs: dict[object, tuple[tuple[int, ...], ...]] = field(default_factory=dict)

    def tree(self, street: int) -> BettingNode:
        """Builds the whole tree from the start of a street, and returns its root."""
        machine = self._start(street)
        root = self._node(machine, street, None)
        growing, count = [(root, machine)], 1
        while growing:
            node, machine = growing.pop()
            moves = self._moves(node, machine)
            count += len(moves)
            if count > MAX_NODES:
                raise LimitError(
                    f"the betting has over {MAX_NODES:,} steps in all its lines: "
                    "give fewer or larger sizes, fewer raises, or a shorter stack"
                )
            for text, after in moves.items():
                street = node.street + 1 if node.kind == "deal" else node.street
                node.children[text] = self._node(after, street, node, folded=text == "fold")
                growing.append((node.children[text], after))
        return root

    def _start(self, street: int) -> Machine:
        """Returns a machine at the start of a street, with the pot in it as dead money."""
        none = (0, 0)
        forced = ForcedBets(blinds=none, antes=none, dead=(self.pot, 0), posts=none)
        stakes = packed(replace(self.rules, discard=None, showdown="all"), forced, bomb_pot=True)
        assert stakes is not None
        machine = Machine(stakes, [self.stack + self.pot, self.stack])
        while machine.street < street:
            machine.apply("check")
        return machine

    def _node(
        self, machine: Machine, street: int, parent: BettingNode | None, folded: bool = False
    ) -> BettingNode:
        spent = tuple([self.stack - chips for chips in machine.stacks])
        betting = machine.player is not None and machine.street == street
        if parent is None:
            discarded = 2 if self.discard is None else 0
        else:
            discarded = parent.discarded + 1 if parent.kind == "discard" else parent.discarded
        node = BettingNode(kind="deal", street=street, spent=spent, discarded=discarded)
        if folded:
            assert parent is not None
            node.kind, node.payoffs = "fold", self._settle(machine, (spent, parent.seat))
        elif discarded < 2 and street == FLOP and (self.discard == "flop" or not betting):
            node.kind, node.seat = "discard", discarded
        elif betting:
            node.kind, node.seat = "bet", machine.player
        elif street == RIVER:
            node.kind, node.payoffs = "showdown", self._settle(machine, spent)
        return node

    def _settle(self, machine: Machine, key: object) -> tuple[tuple[int, ...], ...]:
        if key not in self._payoffs:
            self._payoffs[key] = payoffs_at(machine, (0, 1), (self.stack, self.stack))
        return self._payoffs[key]

    def _moves(self, node: BettingNode, machine: Machine) -> dict[str, Machine]:
        """Returns the machine after each action at a node, and fills in the node's ``sizes``."""
        if node.kind in ("deal", "discard"):
            return {"" if node.kind == "deal" else "discard": machine}
        if node.seat is None:
            return {}
        legal = machine.legal()
        moves = {kind: (kind, 0) for kind in (("fold", "call") if legal.to_call else ("check",))}
        if legal.raise_range:
            faced, (least, most) = machine.level, legal.raise_range
            pot = self.pot + sum(node.spent) + legal.to_call
            behind, streets = self.stack - max(node.spent), RIVER + 1 - node.street
            facing = Facing(faced, pot, behind, streets, self.scale)
            sizes = self._allowed("raises" if faced else "bets", SEATS[node.seat], node.street)
            totals = {size.text: min(max(size.total(facing), least), most) for size in sizes}
            node.sizes = {}
            for total in sorted(set(totals.values())):
                text = f"{'raise' if faced else 'bet'} {amount_text(total, self.scale)}"
                moves[text] = "raise", total
                node.sizes[text] = tuple([size for size in totals if totals[size] == total])
        after = {text: machine.copy() for text in moves}
        for text, (kind, total) in moves.items():
            after[text].apply(kind, total)
        return after

    def _allowed(self, name: str, seat: str, street: int) -> tuple[Size, ...]:
        unsized = name == "raises" or not any(self.sizes["bets"].values())
        if unsized and isinstance(self.rules.betting, FixedLimit):
            return (LIMIT,)
        return read_sizes(name, self.sizes[name][seat].get(STREET_NAMES[street], ""))
