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


def moves_at(betting_node: BettingNode, infosets: InformationSets) -> tuple[list[str], Any, Any]:
    """The actions, with the chance and the value of each by holding.

    A holding is its own discard, which goes by its place among the three cards.
    """
    if betting_node.kind != "discard":
        return list(betting_node.children), infosets.strategy, infosets.action_values
    cards = infosets.holdings.cards
    chances = (cards[:, :2] > cards[:, 2:]).sum(axis=1) == np.arange(3)[:, None]
    return list(terms.DISCARDS), chances, np.where(chances, infosets.values, np.nan)


def _street(start: PublicState) -> Iterator[PublicState]:
    """Yields every public state that can follow from ``start`` before another card is dealt."""
    waiting = deque([start])
    while waiting:
        yield (public_state := waiting.popleft())
        if public_state.betting_node.seat is not None:
            waiting += map(public_state.then, public_state.betting_node.children)


def _public_states(start: PublicState, hands: list[int]) -> list[PublicState]:
    """Returns the first street's public states, and the next's for as many lines as will fit."""

    def cost(street: list[PublicState]) -> int:
        seats = [public_state.betting_node.seat for public_state in street]
        return sum(_DECISION_HANDS + hands[seat] for seat in seats if seat is not None)

    found = list(_street(start))
    room = MOST_HANDS - cost(found)
    costs: dict[BettingNode, int] = {}
    for public_state in found:
        if public_state.betting_node.kind == "deal":
            cards = [card for card in CARDS if card not in public_state.board]
            if public_state.betting_node not in costs:
                costs[public_state.betting_node] = cost(list(_street(public_state.then(cards[0]))))
            if 0 < len(cards) * costs[public_state.betting_node] <= room:
                room -= len(cards) * costs[public_state.betting_node]
                found += [later for card in cards for later in _street(public_state.then(card))]
    return found


def _decision(
    solution: Solution, public_state: PublicState, seat: int, listed: Any
) -> dict[str, Any]:
    infosets = solution.information_sets(public_state, seat)
    actions, chances, values = moves_at(public_state.betting_node, infosets)
    largest = float(np.abs(np.nan_to_num(values)).max()) or 1
    rows = np.vstack(
        [
            infosets.posterior / (infosets.posterior.max() or 1),
            infosets.equities,
            chances,
            values / largest,
        ]
    )
    if public_state.betting_node.kind == "discard":
        rows = np.vstack([rows, infosets.discard_strategy])
    else:
        rows[1:, infosets.posterior == 0] = np.nan
    numbers = np.nan_to_num(np.round(_UNIT * rows[:, listed]), nan=_UNKNOWN).astype("<i2")
    return {
        "seat": seat,
        "actions": actions,
        "sizes": public_state.betting_node.sizes or {},
        "colours": colours(actions),
        "three": infosets.has_three,
        "largest": largest,
        "numbers": packed(numbers.tobytes()),
    }


def write_solution_page(path: Path, solution: Solution, start: PublicState) -> None:
    """The tree from ``start`` on."""
    spot, game, listed = solution.spot, solution.engine.game, solution.engine.plan.listed
    public_states = _public_states(start, [int(flags.sum()) for flags in listed])
    public_states.sort(
        key=lambda public_state: (
            public_state.board,
            game.segment_of[public_state.betting_node].index,
        )
    )
    nodes = {}
    for public_state in public_states:
        betting_node = public_state.betting_node
        node = {"kind": betting_node.kind, "spent": [str(chips) for chips in betting_node.spent]}
        if betting_node.seat is not None:
            node |= _decision(solution, public_state, betting_node.seat, listed[betting_node.seat])
        nodes[", ".join(public_state.steps[len(start.steps) :])] = node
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
