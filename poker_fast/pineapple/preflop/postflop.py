"""What follows a line that reaches the flop: its play in buckets, or a spot for the solver."""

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
from poker_fast.pineapple.preflop.betting import Move, Point, move_named
from poker_fast.pineapple.preflop.classes import classes
from poker_fast.pineapple.preflop.engine import Engine
from poker_fast.pineapple.preflop.nodes import Position
from poker_fast.pineapple.preflop.spot import Preflop
from poker_fast.pineapple.solver.amounts import from_parts
from poker_fast.pineapple.solver.lines import cards_in
from poker_fast.pineapple.solver.spot import Spot
from poker_fast.pineapple.streets import BOARD_SIZES

_LEAST_WEIGHT = 0.00005  # a range has four decimal places, and would round a smaller one up


def dealt_by(step: object) -> tuple[Card, ...]:
    """Returns the cards that a step of a line deals, or none if it is an action."""
    return (step,) if isinstance(step, Card) else cards_in(step) if isinstance(step, str) else ()


class _Walk:
    """Follows a line through the betting and through the core's nodes together."""

    def __init__(self, engine: Engine) -> None:
        self._betting, self._nodes = engine.spot.betting, engine.layout.nodes
        self.point: Point = self._betting.root
        self.node, self.cell = self._nodes[0], 0
        self.board: tuple[Card, ...] = ()

    def choices(self) -> dict[str, Move]:
        """Returns the choices here, having gone on to a street whose cards have been dealt."""
        while self.point.seat is None and self.point.machine.player is not None:
            if len(self.board) < BOARD_SIZES[self.point.street + 1]:
                raise IllegalActionError("the cards of the next street are due")
            self.point = self.point.next_street()
            if self.node.kind == DEAL:
                self.node, self.cell = self._nodes[self.node.first], self.cell + self.node.cell
        if self.point.seat is None:
            raise IllegalActionError("nobody is to act: the hand is over")
        if len(self.board) != BOARD_SIZES[self.point.street]:
            raise IllegalActionError(f"{self.board[-1]} is dealt before the betting is over")
        return self._betting.moves(self.point)

    def then(self, step: object) -> None:
        if cards := dealt_by(step):
            self.board = parse_cards([*self.board, *cards])
            return
        moves = self.choices()
        name = move_named(moves, step)
        if len(moves) > 1 or not self.point.street:
            self.node = self._nodes[self.node.first + list(moves).index(name)]
        self.point = self._betting.after(self.point, moves[name])


def bucket_strategy(engine: Engine, steps: Sequence[object], hand: CardsLike) -> dict[str, float]:
    """Returns the chance of each action after the flop. Of three cards, the policy keeps two."""
    walk, rules = _Walk(engine), engine.spot.rules
    for step in steps:
        walk.then(step)
    moves, held = walk.choices(), exactly("a hand", hand, 2, rules.hole_cards)
    parse_cards([*held, *walk.board])  # refuses a card that is in both
    if len(moves) == 1:
        return dict.fromkeys(moves, 1.0)
    flop = () if rules.discard == "preflop" else walk.board[:3]
    thrown = policy_discard(held, flop) if len(held) == 3 else None
    low, high = sorted(card for card in held if card != thrown)
    chances = engine.chances(walk.cell + walk.node.cell, len(moves), engine.layout.buckets)
    column = chances[:, engine.game.bucket(walk.board, high, low)]
    return dict(zip(moves, column.tolist(), strict=True))


def _range(spot: Preflop, reach: list[float]) -> dict[str, float]:
    """Returns a range whose largest weight is 1, of the cards that are held on the flop."""
    of = classes(spot.rules.hole_cards)
    weights = dict(zip(of.names, reach, strict=True))
    if spot.rules.discard == "preflop":
        weights = {}
        for hand in combinations(range(51, -1, -1), 3):
            thrown = policy_discard(hand)
            kept = format_cards([card for card in hand if card != thrown], "")
            weights[kept] = weights.get(kept, 0) + reach[of.table[hand]]
    most = max(weights.values())
    return {name: each / most for name, each in weights.items() if each > _LEAST_WEIGHT * most}


def flop_spot(spot: Preflop, position: Position, board: CardsLike, fields: dict[str, Any]) -> Spot:
    """Returns the spot to which a line brings two players."""
    point, line = position.point, short_repr(position.line)
    chips = point.chips
    if spot.prizes is not None:
        raise RulesError("a Spot counts chips, and cannot go on from a solution with prizes")
    if position.moves:
        raise IllegalActionError(f"after {line}, {spot.positions[point.seat or 0]} is still to act")
    if point.machine.player is None or len(chips.live) != 2:
        raise IllegalActionError(f"{line} does not bring two players to the flop with chips behind")
    reach = position.reach()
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
