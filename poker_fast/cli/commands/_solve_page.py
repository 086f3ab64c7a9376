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
from poker_fast.pineapple.solver.lines import Position
from poker_fast.pineapple.solver.readings import Reading
from poker_fast.pineapple.solver.tree import Point

MOST_HANDS = 3_000_000
"""Of all a page's decisions together. Each takes about four bytes."""

_DECISION_HANDS = 150  # what a decision costs beside its hands
_UNIT = 30_000  # a chance, or a share of the largest value, is so many parts
_UNKNOWN = -(1 << 15)


def moves_at(point: Point, reading: Reading) -> tuple[list[str], Any, Any]:
    """The actions, with the chance and the value of each by holding.

    A holding is its own discard, which goes by its place among the three cards.
    """
    if point.kind != "discard":
        return list(point.children), reading.chances, reading.action_values
    cards = reading.holdings.cards
    chances = (cards[:, :2] > cards[:, 2:]).sum(axis=1) == np.arange(3)[:, None]
    return list(terms.DISCARDS), chances, np.where(chances, reading.values, np.nan)


def _street(start: Position) -> Iterator[Position]:
    """All that can follow before another card comes."""
    waiting = deque([start])
    while waiting:
        yield (position := waiting.popleft())
        if position.point.seat is not None:
            waiting += map(position.then, position.point.children)


def _positions(start: Position, hands: list[int]) -> list[Position]:
    """The first street, and then every next card of as many lines as there is room for."""

    def cost(street: list[Position]) -> int:
        seats = [position.point.seat for position in street]
        return sum(_DECISION_HANDS + hands[seat] for seat in seats if seat is not None)

    found = list(_street(start))
    room = MOST_HANDS - cost(found)
    costs: dict[Point, int] = {}
    for position in found:
        if position.point.kind == "deal":
            cards = [card for card in CARDS if card not in position.board]
            if position.point not in costs:
                costs[position.point] = cost(list(_street(position.then(cards[0]))))
            if 0 < len(cards) * costs[position.point] <= room:
                room -= len(cards) * costs[position.point]
                found += [later for card in cards for later in _street(position.then(card))]
    return found


def _decision(solution: Solution, position: Position, seat: int, listed: Any) -> dict[str, Any]:
    reading = solution.read_position(position, seat)
    actions, chances, values = moves_at(position.point, reading)
    largest = float(np.abs(np.nan_to_num(values)).max()) or 1
    rows = np.vstack(
        [reading.odds / (reading.odds.max() or 1), reading.equities, chances, values / largest]
    )
    if position.point.kind == "discard":
        rows = np.vstack([rows, reading.shares])
    else:
        rows[1:, reading.odds == 0] = np.nan
    numbers = np.nan_to_num(np.round(_UNIT * rows[:, listed]), nan=_UNKNOWN).astype("<i2")
    return {
        "seat": seat,
        "actions": actions,
        "sizes": position.point.sizes or {},
        "colours": colours(actions),
        "three": reading.has_three,
        "largest": largest,
        "numbers": packed(numbers.tobytes()),
    }


def write_solution_page(path: Path, solution: Solution, start: Position) -> None:
    """The tree from ``start`` on."""
    spot, game, listed = solution.spot, solution.engine.game, solution.engine.plan.listed
    positions = _positions(start, [int(flags.sum()) for flags in listed])
    positions.sort(key=lambda position: (position.board, game.segment_of[position.point].index))
    nodes = {}
    for position in positions:
        point = position.point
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
