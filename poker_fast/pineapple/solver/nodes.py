"""What a solution tells its user about one public state.

``information_sets`` gives arrays by holding. This module turns them into the dictionaries, by the
names of hands and actions, that ``Solution.node`` and ``Solution.strategy`` return.
"""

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
from poker_fast.pineapple.solver.information_sets import InformationSets, StrategyReader
from poker_fast.pineapple.solver.lines import PublicState

ByHand: TypeAlias = dict[str, float]


@dataclass(frozen=True, kw_only=True)
class Node(Checked, Tabular):
    """The strategy, ranges and values after one line of a solved hand.

    Tuples are by seat. A hand is written highest card first, and after its discard as
    ``"AhKh/As"``. A value is the chips won from here on, less those put in.

    Attributes:
        line: The actions and cards so far.
        board: The cards on the board.
        pot: The pot, including this street's bets.
        stacks: The chips that each seat has behind.
        player: The seat to act, or ``None`` if a card is due or the hand is over.
        frequencies: How often that seat's whole range takes each action.
        strategy: For each of its hands, the probability of each action.
        action_values: For each of its hands, the value of each action.
        ranges: Each hand's weight, times the probability of its own actions so far.
        values: Each hand's value. A hand that no hand of the opponent's can meet here has none.
        equities: Each hand's share of the pot if nobody bet again.
        sizes: For each bet or raise, the sizes of the spot that became it.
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


def _names(infosets: InformationSets) -> list[str]:
    return infosets.holdings.hand_names if infosets.has_three else infosets.holdings.names


def _by_hand(infosets: InformationSets, numbers: Floats) -> ByHand:
    """Returns the sum over each hand's holdings, from the highest hand down."""
    names, found = _names(infosets), ByHand()
    known = np.flatnonzero(infosets.live & ~np.isnan(numbers))[::-1]
    for holding, number in zip(known.tolist(), numbers[known].tolist(), strict=True):
        found[names[holding]] = found.get(names[holding], 0) + number
    return found


def _by_action(infosets: InformationSets, actions: list[str], numbers: Floats) -> dict[str, ByHand]:
    names, rows = _names(infosets), numbers.T.tolist()
    return {
        names[holding]: dict(zip(actions, rows[holding], strict=True))
        for holding in np.flatnonzero(infosets.live)[::-1].tolist()
        if not isnan(rows[holding][0])
    }


def _discard_of(infosets: InformationSets, holding: int) -> str:
    return f"discard {NAMES[infosets.holdings.cards[holding, 2]]}"


def _by_discard(infosets: InformationSets, numbers: Floats) -> dict[str, ByHand]:
    found: dict[str, ByHand] = {}
    known = ~np.isnan(numbers) & (infosets.holdings.weights > 0)
    for holding in np.flatnonzero(known)[::-1].tolist():
        hand = found.setdefault(_names(infosets)[holding], {})
        hand[_discard_of(infosets, holding)] = float(numbers[holding])
    return found


def read_node(reader: StrategyReader, public_state: PublicState) -> Node:
    """Returns the ``Node`` of a public state."""
    node = public_state.betting_node
    by_seat = [InformationSets(reader, public_state, seat) for seat in (0, 1)]
    frequencies: dict[str, float] = {}
    strategy: dict[str, ByHand] = {}
    action_values: dict[str, ByHand] = {}
    if node.seat is not None and node.kind == "discard":
        acting = by_seat[node.seat]
        frequencies = {"discard": 1.0}
        strategy = _by_discard(acting, acting.discard_strategy)
        action_values = _by_discard(acting, acting.values)
    elif node.seat is not None:
        acting, actions = by_seat[node.seat], list(node.children)
        frequencies = dict(
            zip(actions, (acting.strategy * acting.posterior).sum(axis=1).tolist(), strict=True)
        )
        strategy = _by_action(acting, actions, acting.strategy)
        action_values = _by_action(acting, actions, acting.action_values)
    game = reader.engine.game
    return Node(
        line=public_state.line,
        board=public_state.board,
        pot=from_parts(game.pot + sum(node.spent), game.scale),
        stacks=tuple([from_parts(public_state.stack - chips, game.scale) for chips in node.spent]),
        player=node.seat,
        frequencies=frequencies,
        strategy=strategy,
        action_values=action_values,
        ranges=tuple(
            [_by_hand(own, np.where(own.reach > 0, own.reach, np.nan)) for own in by_seat]
        ),
        values=tuple([_by_hand(own, own.discard_strategy * own.values) for own in by_seat]),
        equities=tuple([_by_hand(own, own.discard_strategy * own.equities) for own in by_seat]),
        sizes=dict(node.sizes or {}),
    )


def _split_hand(hand: CardsLike) -> tuple[tuple[Card, ...], Card | None]:
    """Returns a hand's cards, and its discard if that is written after a slash."""
    if isinstance(hand, str) and "/" in hand:
        kept, _, dead = hand.partition("/")
        return exactly("a hand", f"{kept} {dead}", 3), Card(dead)
    return exactly("a hand", hand, 2, 3), None


def read_strategy(
    reader: StrategyReader, public_state: PublicState, hand: CardsLike
) -> dict[str, float]:
    """Returns the probability of each action for one hand of the seat to act.

    If the hand's discard is not named, this is the mean over the discards that it makes.
    """
    cards, dead = _split_hand(hand)
    if len(cards) == 2 or dead is not None:
        public_state = public_state.past_discards()
    node, shown = public_state.betting_node, format_cards(cards, "")
    if node.seat is None:
        raise IllegalActionError(f"nobody is to act after {short_repr(public_state.line)}")
    infosets = InformationSets(reader, public_state, node.seat)
    if infosets.has_three and (len(cards) == 2 or dead is not None):
        raise CardError(
            f"{short_repr(hand)}: give all three cards, as the discard is still to come"
        )
    if common := set(cards) & set(public_state.board):
        raise CardError(f"{shown} cannot be held: {max(common)} is on the board")
    dead = public_state.dead[node.seat] if dead is None else dead
    found = infosets.holdings.find(cards, dead)
    if not found:
        shown += "" if dead is None else f", discarding {dead},"
        raise RangeError(f"{shown} is not in the range of seat {node.seat}")
    if node.kind == "discard":
        return {
            _discard_of(infosets, holding): float(infosets.discard_strategy[holding])
            for holding in found
        }
    if not (found := [holding for holding in found if infosets.live[holding]]):
        raise RangeError(f"seat {node.seat} never keeps {shown} so on this board")
    weights = infosets.reach[found] if infosets.reach[found].any() else None
    strategy = np.average(infosets.strategy[:, found].astype(float), axis=1, weights=weights)
    return dict(zip(node.children, (strategy / strategy.sum()).tolist(), strict=True))
