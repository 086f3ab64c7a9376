"""Goes on from a line that reaches the flop, in one of two ways.

``bucket_strategy`` reads the coarse play after the flop that this solver itself learned.
``flop_spot`` hands the ranges to the solver from the flop on, which needs no buckets.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from typing import Any

from poker_fast._binding.discard import policy_discard
from poker_fast._binding.preflop import DEAL
from poker_fast._support.checks import short_repr
from poker_fast.cards import Card, CardsLike, exactly, format_cards, parse_cards
from poker_fast.errors import IllegalActionError, RulesError
from poker_fast.odds import RangeError
from poker_fast.pineapple.preflop.betting import BettingNode, Move, move_named
from poker_fast.pineapple.preflop.classes import classes
from poker_fast.pineapple.preflop.engine import Engine
from poker_fast.pineapple.preflop.nodes import PublicState
from poker_fast.pineapple.preflop.spot import Preflop
from poker_fast.pineapple.solver.amounts import from_parts
from poker_fast.pineapple.solver.lines import cards_in
from poker_fast.pineapple.solver.spot import Spot
from poker_fast.pineapple.streets import BOARD_SIZES

_LEAST_WEIGHT = 0.00005  # a range has four decimal places, and would round a smaller one up


def cards_dealt_by(step: object) -> tuple[Card, ...]:
    """Returns the cards that a step of a line deals, or none if it is an action."""
    return (step,) if isinstance(step, Card) else cards_in(step) if isinstance(step, str) else ()


class _LineFollower:
    """Follows a line through the betting and through the core's nodes together."""

    def __init__(self, engine: Engine) -> None:
        self._betting, self._nodes = engine.spot.betting, engine.tree.nodes
        self.betting_node: BettingNode = self._betting.root
        self.core_node, self.cell = self._nodes[0], 0
        self.board: tuple[Card, ...] = ()

    def choices(self) -> dict[str, Move]:
        """Returns the choices here, having gone on to a street whose cards have been dealt."""
        while self.betting_node.seat is None and self.betting_node.machine.player is not None:
            if len(self.board) < BOARD_SIZES[self.betting_node.street + 1]:
                raise IllegalActionError("the cards of the next street are due")
            self.betting_node = self.betting_node.next_street()
            if self.core_node.kind == DEAL:
                self.cell += self.core_node.cell
                self.core_node = self._nodes[self.core_node.first]
        if self.betting_node.seat is None:
            raise IllegalActionError("nobody is to act: the hand is over")
        if len(self.board) != BOARD_SIZES[self.betting_node.street]:
            raise IllegalActionError(f"{self.board[-1]} is dealt before the betting is over")
        return self._betting.moves(self.betting_node)

    def then(self, step: object) -> None:
        if cards := cards_dealt_by(step):
            self.board = parse_cards([*self.board, *cards])
            return
        moves = self.choices()
        name = move_named(moves, step)
        # After the flop, the core's tree has no node where there is only one move.
        if len(moves) > 1 or not self.betting_node.street:
            self.core_node = self._nodes[self.core_node.first + list(moves).index(name)]
        self.betting_node = self._betting.after(self.betting_node, moves[name])


def bucket_strategy(engine: Engine, steps: Sequence[object], hand: CardsLike) -> dict[str, float]:
    """Returns each action's probability after the flop. Of three cards, the policy keeps two."""
    follower, rules = _LineFollower(engine), engine.spot.rules
    for step in steps:
        follower.then(step)
    moves, held = follower.choices(), exactly("a hand", hand, 2, rules.hole_cards)
    parse_cards([*held, *follower.board])  # refuses a card that is in both
    if len(moves) == 1:
        return dict.fromkeys(moves, 1.0)
    flop = () if rules.discard == "preflop" else follower.board[:3]
    thrown = policy_discard(held, flop) if len(held) == 3 else None
    low, high = sorted(card for card in held if card != thrown)
    chances = engine.average_strategy_at(
        follower.cell + follower.core_node.cell, len(moves), engine.tree.buckets
    )
    column = chances[:, engine.game.bucket(follower.board, high, low)]
    return dict(zip(moves, column.tolist(), strict=True))


def _range(spot: Preflop, reach: list[float]) -> dict[str, float]:
    """Returns a range whose largest weight is 1, of the cards that are held on the flop."""
    hand_classes = classes(spot.rules.hole_cards)
    weights = dict(zip(hand_classes.names, reach, strict=True))
    if spot.rules.discard == "preflop":
        weights = {}
        for hand in combinations(range(51, -1, -1), 3):
            thrown = policy_discard(hand)
            kept = format_cards([card for card in hand if card != thrown], "")
            weights[kept] = weights.get(kept, 0) + reach[hand_classes.table[hand]]
    most = max(weights.values())
    return {name: each / most for name, each in weights.items() if each > _LEAST_WEIGHT * most}


def flop_spot(
    spot: Preflop, public_state: PublicState, board: CardsLike, fields: dict[str, Any]
) -> Spot:
    """Returns the spot to which a line brings two players."""
    node, line = public_state.betting_node, short_repr(public_state.line)
    chips = node.chips
    if spot.prizes is not None:
        raise RulesError("a Spot counts chips, and cannot go on from a solution with prizes")
    if public_state.moves:
        raise IllegalActionError(f"after {line}, {spot.positions[node.seat or 0]} is still to act")
    if node.machine.player is None or len(chips.live) != 2:
        raise IllegalActionError(f"{line} does not bring two players to the flop with chips behind")
    reach = public_state.reach()
    for seat in chips.live:
        if not reach[seat].any():
            raise RangeError(f"{spot.positions[seat]} has no hand that plays {line}")
    usual: dict[str, Any] = {
        "rules": spot.rules,
        "board": exactly("the flop", board, 3),
        "ranges": [_range(spot, reach[seat].tolist()) for seat in chips.live],
        "pot": from_parts(chips.pot, spot.scale),
        "stack": from_parts(min(chips.stacks[seat] for seat in chips.live), spot.scale),
        "bets": spot.bets,
        "raises": spot.postflop_raises,
        "blinds": spot.blinds or (spot.rules.small_blind, spot.rules.big_blind),
    }
    return Spot(**usual | fields)
