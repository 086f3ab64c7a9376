"""The kinds of drill, and how a decision and its verdict are put to the player."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any

from poker_fast import ofc, pineapple
from poker_fast._games import CARIBBEAN, OFC, PINEAPPLE, Game
from poker_fast.cards import ALL_NAMES
from poker_fast.pineapple.expert.player import own_strategy
from poker_fast.pineapple.preflop.lookup import find_line
from poker_fast.pineapple.streets import PREFLOP, RIVER
from poker_fast.review.verdicts import Verdict
from poker_fast.web._wire import Json
from poker_fast.web.study import _drill_deals as deals
from poker_fast.web.study._ofc import placing_of
from poker_fast.web.study._ofc_layout import ofc_address

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand, SeatView

UNITS = {PINEAPPLE: "big blinds", OFC: "points", CARIBBEAN: "antes"}


@dataclass(frozen=True, kw_only=True)
class Kind:
    """``deal`` returns a hand that has stopped at a decision of this kind."""

    game: Game
    title: str
    deal: Callable[[Random], AnyHand]


# The names are stored with the scores.
KINDS = {
    "preflop": Kind(game=PINEAPPLE, title="Before the flop", deal=deals.preflop),
    "discard": Kind(game=PINEAPPLE, title="The discard", deal=deals.discard),
    "turn": Kind(game=PINEAPPLE, title="The turn", deal=partial(deals.late_street, "turn")),
    "river": Kind(game=PINEAPPLE, title="The river", deal=partial(deals.late_street, "river")),
    "opening": Kind(game=OFC, title="The opening", deal=deals.ofc_opening),
    "streets": Kind(game=OFC, title="Later streets", deal=deals.ofc_street),
    "fantasyland": Kind(game=OFC, title="Fantasyland", deal=deals.ofc_fantasyland),
    "stud": Kind(game=CARIBBEAN, title="Bet or fold", deal=deals.stud),
}


def kind_of(view: SeatView) -> str:
    """Returns the name of the kind that a decision is scored under."""
    if isinstance(view, ofc.View):
        if view.board.cards:
            return "streets"
        return "fantasyland" if view.fantasyland[view.seat or 0] else "opening"
    if not isinstance(view, pineapple.View):
        return "stud"
    if view.discarding:
        return "discard"
    return {PREFLOP: "preflop", RIVER: "river"}.get(view.street, "turn")


def chips_in_a_unit(view: Any) -> int:
    """Returns the big blind, the stake of a point, or the ante."""
    if isinstance(view, pineapple.View):
        return view.rules.big_blind
    return int(view.stake if isinstance(view, ofc.View) else view.ante)


def _bet_label(view: pineapple.View, action: pineapple.Action) -> str:
    if action.kind != "raise":
        return f"Call {view.to_call:,}" if action.kind == "call" else action.kind.capitalize()
    if action.amount >= view.bets[view.seat or 0] + view.stacks[view.seat or 0]:
        return "All-in"
    return f"{'Raise to' if any(view.bets) else 'Bet'} {action.amount:,}"


def _move(view: SeatView, action: str) -> Json:
    """Returns what the page needs to draw a move, which is given by its text."""
    if isinstance(view, ofc.View):
        return {"action": action, **placing_of(view, ofc.Action.parse(action))}
    if not isinstance(view, pineapple.View):
        return {"action": action, "label": action.capitalize(), "card": None}
    read = pineapple.Action.parse(action)
    card = None if read.card is None else ALL_NAMES[read.card]
    return {"action": action, "label": _bet_label(view, read), "card": card}


def answers_to(view: SeatView) -> list[Json] | None:
    """Returns the moves to choose among, or ``None`` in OFC, where the player places the cards.

    The bets are those of the chart or the solve, which are the same whatever the seat holds.
    """
    if isinstance(view, ofc.View):
        return None
    if not isinstance(view, pineapple.View):
        return [_move(view, "fold"), _move(view, "bet")]
    if view.discarding:
        actions = sorted(view.legal_actions(), reverse=True)
    elif view.street == PREFLOP and (line := find_line(view)):
        actions = list(dict.fromkeys(line.actions.values()))
    else:
        actions = list(own_strategy(view).actions)
    return [_move(view, str(action)) for action in actions]


def verdict_of(view: SeatView, verdict: Verdict) -> Json:
    """Returns a verdict in the game's unit, with the moves that were weighed from the best down."""
    chips = chips_in_a_unit(view)
    ranked = sorted(verdict.values.items(), key=lambda item: (-item[1], item[0] != verdict.better))
    return {
        "right": not verdict.is_mistake,
        "cost": verdict.cost / chips,
        "error": verdict.error / chips,
        "leak": verdict.leak if verdict.is_mistake else None,
        "played": verdict.played,
        "better": verdict.better,
        "moves": [_move(view, action) | {"value": value / chips} for action, value in ranked],
        "ofc_address": ofc_address(view) if isinstance(view, ofc.View) else None,
    }
