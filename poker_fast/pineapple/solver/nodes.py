"""What a solution says of one point of a hand."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import isnan
from typing import TypeAlias

import numpy as np

from poker_fast._binding.solver import Floats
from poker_fast._support.checks import short_repr
from poker_fast._support.notebooks import Tabular
from poker_fast._support.settings import Checked
from poker_fast.cards import NAMES, Card, CardsLike, exactly, format_cards
from poker_fast.errors import CardError, IllegalActionError
from poker_fast.odds import RangeError
from poker_fast.pineapple.solver.amounts import from_parts
from poker_fast.pineapple.solver.lines import Position
from poker_fast.pineapple.solver.readings import Reader, Reading

ByHand: TypeAlias = dict[str, float]


@dataclass(frozen=True, kw_only=True)
class Node(Checked, Tabular):
    """A point of a solved hand. The tuples are by seat, and ``pot`` includes this round's bets.

    A hand is written highest card first, and after its discard as ``"AhKh/As"``. ``frequencies``
    are of the whole range of the ``player`` to act. ``ranges`` have each hand's weight times the
    chance of its own actions so far. A value is of the chips won from here on, less those put in.
    ``sizes`` has, for each bet or raise, the sizes of the spot that became it.
    """

    line: str
    board: tuple[Card, ...]
    pot: float
    stacks: tuple[float, ...]
    player: int | None
    frequencies: dict[str, float]
    strategy: dict[str, dict[str, float]]
    action_values: dict[str, dict[str, float]]
    ranges: tuple[ByHand, ...]
    values: tuple[ByHand, ...]
    equities: tuple[ByHand, ...]
    sizes: dict[str, tuple[str, ...]] = field(default_factory=dict)

    _notebook = "poker_fast.pineapple.solver.notebook"

    def __repr__(self) -> str:
        mix = ", ".join(f"{action} {chance:.1%}" for action, chance in self.frequencies.items())
        return f"<pineapple.Node {format_cards(self.board, '')}, {self.line or 'start'}: {mix}>"


def _names(reading: Reading) -> list[str]:
    return reading.holdings.hand_names if reading.has_three else reading.holdings.names


def _by_hand(reading: Reading, numbers: Floats) -> ByHand:
    """Sums over each hand's holdings, from the highest hand down."""
    names, found = _names(reading), ByHand()
    known = np.flatnonzero(reading.live & ~np.isnan(numbers))[::-1]
    for holding, number in zip(known.tolist(), numbers[known].tolist(), strict=True):
        found[names[holding]] = found.get(names[holding], 0) + number
    return found


def _by_action(reading: Reading, actions: list[str], numbers: Floats) -> dict[str, ByHand]:
    names, rows = _names(reading), numbers.T.tolist()
    return {
        names[holding]: dict(zip(actions, rows[holding], strict=True))
        for holding in np.flatnonzero(reading.live)[::-1].tolist()
        if not isnan(rows[holding][0])
    }


def _discard_of(reading: Reading, holding: int) -> str:
    return f"discard {NAMES[reading.holdings.cards[holding, 2]]}"


def _by_discard(reading: Reading, numbers: Floats) -> dict[str, ByHand]:
    found: dict[str, ByHand] = {}
    known = ~np.isnan(numbers) & (reading.holdings.weights > 0)
    for holding in np.flatnonzero(known)[::-1].tolist():
        hand = found.setdefault(_names(reading)[holding], {})
        hand[_discard_of(reading, holding)] = float(numbers[holding])
    return found


def read_node(reader: Reader, position: Position) -> Node:
    """All that there is to say of a position."""
    point, readings = position.point, [Reading(reader, position, seat) for seat in (0, 1)]
    frequencies: dict[str, float] = {}
    strategy: dict[str, ByHand] = {}
    action_values: dict[str, ByHand] = {}
    if point.seat is not None and point.kind == "discard":
        acting = readings[point.seat]
        frequencies = {"discard": 1.0}
        strategy = _by_discard(acting, acting.shares)
        action_values = _by_discard(acting, acting.values)
    elif point.seat is not None:
        acting, actions = readings[point.seat], list(point.children)
        frequencies = dict(
            zip(actions, (acting.chances * acting.odds).sum(axis=1).tolist(), strict=True)
        )
        strategy = _by_action(acting, actions, acting.chances)
        action_values = _by_action(acting, actions, acting.action_values)
    game = reader.engine.game
    return Node(
        line=position.line,
        board=position.board,
        pot=from_parts(game.pot + sum(point.spent), game.scale),
        stacks=tuple([from_parts(position.stack - chips, game.scale) for chips in point.spent]),
        player=point.seat,
        frequencies=frequencies,
        strategy=strategy,
        action_values=action_values,
        ranges=tuple([_by_hand(r, np.where(r.reach > 0, r.reach, np.nan)) for r in readings]),
        values=tuple([_by_hand(r, r.shares * r.values) for r in readings]),
        equities=tuple([_by_hand(r, r.shares * r.equities) for r in readings]),
        sizes=dict(point.sizes or {}),
    )


def _split_hand(hand: CardsLike) -> tuple[tuple[Card, ...], Card | None]:
    """The cards, and the discard if it is written after a slash."""
    if isinstance(hand, str) and "/" in hand:
        kept, _, dead = hand.partition("/")
        return exactly("a hand", f"{kept} {dead}", 3), Card(dead)
    return exactly("a hand", hand, 2, 3), None


def read_strategy(reader: Reader, position: Position, hand: CardsLike) -> dict[str, float]:
    """The chance of each action of the player to act. A discard that is not named is averaged."""
    cards, dead = _split_hand(hand)
    if len(cards) == 2 or dead is not None:
        position = position.past_discards()
    point, shown = position.point, format_cards(cards, "")
    if point.seat is None:
        raise IllegalActionError(f"nobody is to act after {short_repr(position.line)}")
    reading = Reading(reader, position, point.seat)
    if reading.has_three and (len(cards) == 2 or dead is not None):
        raise CardError(
            f"{short_repr(hand)}: give all three cards, as the discard is still to come"
        )
    if common := set(cards) & set(position.board):
        raise CardError(f"{shown} cannot be held: {max(common)} is on the board")
    dead = position.dead[point.seat] if dead is None else dead
    found = reading.holdings.find(cards, dead)
    if not found:
        shown += "" if dead is None else f", discarding {dead},"
        raise RangeError(f"{shown} is not in the range of seat {point.seat}")
    if point.kind == "discard":
        return {_discard_of(reading, holding): float(reading.shares[holding]) for holding in found}
    if not (found := [holding for holding in found if reading.live[holding]]):
        raise RangeError(f"seat {point.seat} never keeps {shown} so on this board")
    weights = reading.reach[found] if reading.reach[found].any() else None
    chances = np.average(reading.chances[:, found].astype(float), axis=1, weights=weights)
    return dict(zip(point.children, (chances / chances.sum()).tolist(), strict=True))
