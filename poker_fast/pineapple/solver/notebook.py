"""Shows a ``Solution`` or a ``Node`` in a notebook, and gives its rows for a data frame or CSV.

A strategy is drawn in the 13 x 13 grid of hold'em hands. This module is imported only when a result
is first shown, and then registers its functions.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from math import sqrt
from typing import NamedTuple

from poker_fast._binding.discard import policy_discard
from poker_fast._support.blocks import Block, Grid, Heading, Shaded, Square, TextTable
from poker_fast._support.colours import colours, shades
from poker_fast._support.notebooks import blocks_of, rows_of
from poker_fast.cards import Card, format_cards, parse_cards
from poker_fast.odds.grid import CELLS, cell_of
from poker_fast.pineapple.solver import terms
from poker_fast.pineapple.solver.nodes import Node
from poker_fast.pineapple.solver.sizes import SEATS
from poker_fast.pineapple.solver.solution import Solution

_RARE = 0.005  # of the fullest cell: one with less is left empty
_COMBOS = {"": 6, "s": 4, "o": 12}
_FILL = "A cell is filled higher the more of it the range holds. Suited is above the diagonal."


class HandRow(NamedTuple):
    """One action of one hand. A figure that is not known is ``None``."""

    board: str
    line: str
    seat: int
    hand: str
    weight: float
    equity: float | None
    value: float | None
    action: str
    chance: float
    action_value: float | None


def rows_by_hand(node: Node) -> Iterator[HandRow]:
    """Yields a row for each hand and action of the player to act, if there is one."""
    if (seat := node.player) is None:
        return
    board = format_cards(node.board, "")
    weights, equities, values = node.ranges[seat], node.equities[seat], node.values[seat]
    for hand, chances in node.strategy.items():
        held = hand, weights.get(hand, 0), equities.get(hand), values.get(hand)
        action_values = node.action_values.get(hand, {})
        for action, chance in chances.items():
            yield HandRow(board, node.line, seat, *held, action, chance, action_values.get(action))


@rows_of.register
def _hands(node: Node) -> TextTable:
    return TextTable(HandRow._fields, list(rows_by_hand(node)))


@rows_of.register
def _first_decision(solution: Solution) -> TextTable:
    return _hands(solution.node())


def _cell(hand: str, board: tuple[Card, ...]) -> str:
    """Returns the cell of the cards kept. Three cards go by the two that the policy would keep."""
    cards = list(parse_cards(hand.partition("/")[0]))
    if len(cards) == 3:
        cards.remove(Card(policy_discard(cards, board[:3])))
    return cell_of(*cards)


def _choices(node: Node, seat: int) -> Iterator[tuple[str, str, float]]:
    """Yields each hand's cell, action and weight for that action."""
    is_discard = "discard" in node.frequencies
    for hand, weight in node.ranges[seat].items():
        chances = node.strategy.get(hand, {})
        if not is_discard:
            cell = _cell(hand, node.board)
            yield from ((cell, action, weight * chance) for action, chance in chances.items())
            continue
        cards = parse_cards(hand)  # the highest comes first
        for action, thrown in zip(terms.DISCARDS, cards, strict=True):
            cell = cell_of(*[card for card in cards if card != thrown])
            yield cell, action, weight * chances.get(f"discard {thrown}", 0)


def _heights(weights: Mapping[str, float]) -> dict[str, float]:
    """Returns how high to fill each cell that is not rare."""
    held = {cell: weight / _COMBOS[cell[2:]] for cell, weight in weights.items()}
    fullest = max(held.values(), default=0)
    return {cell: sqrt(one / fullest) for cell, one in held.items() if one > _RARE * fullest}


def _strategy_grid(node: Node, seat: int) -> Grid:
    actions = terms.DISCARDS if "discard" in node.frequencies else tuple(node.frequencies)
    letters = dict(zip(actions, terms.letters_of(actions), strict=True))
    mixes: dict[str, dict[str, float]] = defaultdict(lambda: dict.fromkeys(actions, 0.0))
    for cell, action, weight in _choices(node, seat):
        mixes[cell][action] += weight
    weights, squares = {cell: sum(mix.values()) for cell, mix in mixes.items()}, {}
    for cell, height in _heights(weights).items():
        chances = {action: weight / weights[cell] for action, weight in mixes[cell].items()}
        likeliest = max(chances, key=chances.__getitem__)
        squares[cell] = Square(
            [f"{letters[likeliest]}:{100 * chances[likeliest]:.0f}"],
            list(zip(colours(actions), chances.values(), strict=True)),
            height,
            ", ".join(f"{action} {chance:.0%}" for action, chance in chances.items()),
        )
    shares = {action: f" ({share:.1%})" for action, share in node.frequencies.items()}
    labels = [f"{letters[action]}: {action}{shares.get(action, '')}" for action in actions]
    return Grid(CELLS, squares, list(map(Shaded, labels, colours(actions))))


def _range_grid(node: Node, seat: int) -> Grid:
    weights, shares = defaultdict[str, float](float), defaultdict[str, float](float)
    for hand, equity in node.equities[seat].items():
        cell, weight = _cell(hand, node.board), node.ranges[seat].get(hand, 0)
        weights[cell] += weight
        shares[cell] += weight * equity
    heights = _heights(weights)
    equities = [shares[cell] / weights[cell] for cell in heights]
    squares = {
        cell: Square([f"{100 * equity:.0f}"], [(shade, 1)], heights[cell])
        for cell, equity, shade in zip(heights, equities, shades(equities), strict=True)
    }
    return Grid(CELLS, squares)


@blocks_of.register
def _show_node(node: Node) -> Iterator[Block]:
    where = f"after {node.line}" if node.line else "at the start"
    who = "nobody is to act" if node.player is None else f"the {SEATS[node.player]} to act"
    pot = f"{node.pot:,.2f}".removesuffix(".00")
    yield Heading(f"{format_cards(node.board)}, pot {pot}, {where}: {who}")
    if not all(node.ranges):
        yield "Play never comes here."
        return
    if node.player is None:
        for seat, name in enumerate(SEATS):
            yield f"The range of the {name} to act, with each cell's equity in percent:"
            yield _range_grid(node, seat)
        yield _FILL
    else:
        yield _strategy_grid(node, node.player)
        yield f"Each cell has its likeliest action, in percent. {_FILL}"
    if node.player is not None and "discard" in node.frequencies:
        betting = ", ".join(filter(None, [node.line, *["discard"] * (2 - node.player)]))
        yield f'Cells are of the two cards kept. To see what follows, ask for node("{betting}").'
    elif any(len(parse_cards(next(iter(held)).partition("/")[0])) == 3 for held in node.ranges):
        yield "Three cards lie in the cell of the two that the discard policy keeps on the flop."


@blocks_of.register
def _show_solution(solution: Solution) -> Iterator[Block]:
    spot, (first, last) = solution.spot, solution.ev
    yield from _show_node(solution.node())
    names = "missed_target", "target", "exact", "shortlisted"
    sentences = [
        f"It is worth {first:,.2f} to the first to act, and {last:,.2f} to the last.",
        f"It is exploitable for {solution.exploitability:.3%} of the pot.",
        *terms.shortfalls({name: getattr(solution, name) for name in names}),
    ]
    yield " ".join(sentences)
    yield from terms.game_of(spot)
