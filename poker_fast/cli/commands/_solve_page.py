"""The page of ``pineapple solve --html``: as much of the tree as fits, and its numbers."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from poker_fast._support.colours import colours
from poker_fast.cards import CARDS
from poker_fast.cli.pages import packed, write_page
from poker_fast.pineapple import Solution
from poker_fast.pineapple.solver import terms
from poker_fast.pineapple.solver.information_sets import InformationSets
from poker_fast.pineapple.solver.lines import PublicState
from poker_fast.pineapple.solver.tree import BettingNode

MOST_HANDS = 3_000_000
"""Of all a page's decisions together. Each takes about four bytes."""

_DECISION_HANDS = 150  # what a decision costs beside its hands
_UNIT = 30_000  # a chance, or a share of the largest value, is so many parts
_UNKNOWN = -(1 << 15)


def moves_at(point: BettingNode, reading: InformationSets) -> tuple[list[str], Any, Any]:
    """The actions, with the chance and the value of each by holding.

    A holding is its own discard, which goes by its place among the three cards.
    """
    if point.kind != "discard":
        return list(point.children), reading.strategy, reading.action_values
    cards = reading.holdings.cards
    chances = (cards[:, :2] > cards[:, 2:]).sum(axis=1) == np.arange(3)[:, None]
    return list(terms.DISCARDS), chances, np.where(chances, reading.values, np.nan)


def _street(start: PublicState) -> Iterator[PublicState]:
    """Yields every position that can follow from ``start`` before another card is dealt."""
    waiting = deque([start])
    while waiting:
        yield (position := waiting.popleft())
        if position.betting_node.seat is not None:
            waiting += map(position.then, position.betting_node.children)


def _positions(start: PublicState, hands: list[int]) -> list[PublicState]:
    """Returns the first street's positions, and the next street's for as many lines as will fit."""

    def cost(street: list[PublicState]) -> int:
        seats = [position.betting_node.seat for position in street]
        return sum(_DECISION_HANDS + hands[seat] for seat in seats if seat is not None)

    found = list(_street(start))
    room = MOST_HANDS - cost(found)
    costs: dict[BettingNode, int] = {}
    for position in found:
        if position.betting_node.kind == "deal":
            cards = [card for card in CARDS if card not in position.board]
            if position.betting_node not in costs:
                costs[position.betting_node] = cost(list(_street(position.then(cards[0]))))
            if 0 < len(cards) * costs[position.betting_node] <= room:
                room -= len(cards) * costs[position.betting_node]
                found += [later for card in cards for later in _street(position.then(card))]
    return found


def _decision(solution: Solution, position: PublicState, seat: int, listed: Any) -> dict[str, Any]:
    reading = solution.information_sets(position, seat)
    actions, chances, values = moves_at(position.betting_node, reading)
    largest = float(np.abs(np.nan_to_num(values)).max()) or 1
    rows = np.vstack(
        [
            reading.posterior / (reading.posterior.max() or 1),
            reading.equities,
            chances,
            values / largest,
        ]
    )
    if position.betting_node.kind == "discard":
        rows = np.vstack([rows, reading.discard_strategy])
    else:
        rows[1:, reading.posterior == 0] = np.nan
    numbers = np.nan_to_num(np.round(_UNIT * rows[:, listed]), nan=_UNKNOWN).astype("<i2")
    return {
        "seat": seat,
        "actions": actions,
        "sizes": position.betting_node.sizes or {},
        "colours": colours(actions),
        "three": reading.has_three,
        "largest": largest,
        "numbers": packed(numbers.tobytes()),
    }


def write_solution_page(path: Path, solution: Solution, start: PublicState) -> None:
    """The tree from ``start`` on."""
    spot, game, listed = solution.spot, solution.engine.game, solution.engine.plan.listed
    positions = _positions(start, [int(flags.sum()) for flags in listed])
    positions.sort(
        key=lambda position: (position.board, game.segment_of[position.betting_node].index)
    )
    nodes = {}
    for position in positions:
        point = position.betting_node
        node = {"kind": point.kind, "spent": [str(chips) for chips in point.spent]}
        if point.seat is not None:
            node |= _decision(solution, position, point.seat, listed[point.seat])
        nodes[", ".join(position.steps[len(start.steps) :])] = node
    tree = {
        "start": start.steps,
        "board": list(map(str, start.board)),
        "pot": str(game.pot),
        "stack": str(start.stack),
        "scale": game.scale,
        "unit": _UNIT,
        "unknown": _UNKNOWN,
        "holdings": [
            np.array(seat.names)[flags].tolist()
            for seat, flags in zip(game.seats, listed, strict=True)
        ],
        "nodes": nodes,
    }
    write_page(
        path,
        "solution.html",
        solution=solution,
        spot=spot,
        tree=tree,
        bets=terms.bets_text(spot),
        raises=terms.raises_text(spot),
        locks=terms.lock_texts(spot),
    )
