"""Turns what a player has painted on a node into the locks of a spot."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated

import msgspec
import numpy as np

from poker_fast._support.checks import short_repr
from poker_fast.errors import IllegalActionError, RulesError
from poker_fast.pineapple.solver.locks import Locks
from poker_fast.web.study._nodes import Explorer


class Stroke(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    """A cell, a class or every hand, and the weight that it is to give each action."""

    group: str
    weights: list[Annotated[float, msgspec.Meta(ge=0, le=10**6)]]


def lock_of(
    explorer: Explorer, line: Sequence[str], strokes: Sequence[Stroke], hold_rest: bool
) -> Locks:
    """Returns the spot's locks, with a new one in place of any at this line.

    A later stroke paints over an earlier. With ``hold_rest`` the hands that were not painted keep
    their strategy. Otherwise they are free, and the solver uses them to make up for the others.
    """
    public_state = explorer.public_state(line)
    betting_node, actions = public_state.betting_node, list(public_state.betting_node.children)
    if betting_node.kind != "bet" or betting_node.seat is None or betting_node.forced:
        raise IllegalActionError("only a choice between bets can be locked here")
    side = explorer.side(public_state, betting_node.seat)
    infosets, holdings = side.infosets, side.infosets.holdings
    chances, locked = infosets.strategy.T.astype(float), infosets.live & hold_rest
    for stroke in strokes:
        if len(stroke.weights) != len(actions) or not sum(stroke.weights):
            raise RulesError(f"give {short_repr(stroke.group)} a chance of {' or '.join(actions)}")
        members = side.members(stroke.group)
        if infosets.has_three:  # a hand bets as one, so it goes with the cards it most often keeps
            likeliest = infosets.discard_strategy[holdings.siblings].argmax(axis=1)
            members = members[holdings.siblings[np.arange(len(holdings)), likeliest]]
        chances[members], locked = stroke.weights, locked | members
    names = holdings.hand_names if infosets.has_three else holdings.names
    lock = {
        names[at]: dict(zip(actions, (chances[at] / chances[at].sum()).tolist(), strict=True))
        for at in np.flatnonzero(locked & (holdings.weights > 0)).tolist()
    }
    if not lock:
        raise RulesError("there is nothing to lock: paint some hands, or hold the others")
    spot = explorer.solution.spot
    placed = zip(spot.locks.items(), explorer.solution.engine.game.locks, strict=True)
    kept = {
        text: old for (text, old), read in placed if read.public_state.line != public_state.line
    }
    return kept | {public_state.line: lock}
