"""Turns the core's refusal of an action into an ``IllegalActionError`` that says why."""

from __future__ import annotations

from typing import NoReturn

from poker_fast._binding.hand import Refusal
from poker_fast.errors import IllegalActionError
from poker_fast.pineapple.actions import ALL_IN, Action, read_action
from poker_fast.pineapple.views import View

_BARS_TO_RAISING = {
    Refusal.CALL_IS_ALL_IN: "calling takes the whole stack",
    Refusal.BETTING_NOT_REOPENED: (
        "an all-in for less than a full raise does not reopen the betting"
    ),
    Refusal.NOBODY_CAN_ANSWER: "no other player could answer",
}
_DECISIONS = {
    Refusal.MUST_BET: "bet",
    Refusal.MUST_DISCARD: "discard",
    Refusal.MUST_SHOW_OR_MUCK: "show or muck",
}


def _cause(refusal: Refusal, action: Action, view: View, seat: int) -> tuple[str, dict[str, int]]:
    """Returns the words that follow the seat's name, and the amounts that they name."""
    match refusal:
        case Refusal.NOTHING_TO_FOLD_TO:
            return "cannot fold with nothing to call", {}
        case Refusal.CANNOT_CHECK:
            return "cannot check with {to_call} to call", {"to_call": view.to_call}
        case Refusal.NOTHING_TO_CALL:
            return "has nothing to call, and may check", {}
        case Refusal.ROUND_IS_CAPPED:
            return f"cannot raise: the round is capped at {view.rules.betting.cap} bets", {}
        case Refusal.RAISE_OUT_OF_RANGE:
            least, most = view.raise_range or (0, 0)
            amount = view.bets[seat] + view.stacks[seat] if action is ALL_IN else action.amount
            sizes = "exactly {least}" if least == most else "{least} up to {most}"
            amounts = {"amount": amount, "least": least, "most": most}
            return "cannot raise to {amount}, only to " + sizes, amounts
        case Refusal.CARD_NOT_HELD:
            return f"does not hold {action.card}", {}
        case Refusal.MUST_CHOOSE_RUNS:
            asked = action if action.kind == "run" else action.kind
            return f"cannot {asked} now, and must run 1 up to {view.most_runs}", {}
    if refusal in _BARS_TO_RAISING:
        return f"cannot raise: {_BARS_TO_RAISING[refusal]}", {}
    return f"cannot {action.kind} now, and must {_DECISIONS[refusal]}", {}


def refuse(refusal: int, given: Action | str, view: View) -> NoReturn:
    """Raises the error for an action, given a spectator's view of the hand that refused it."""
    action, seat = read_action(given), view.player
    if seat is None:
        raise IllegalActionError(f"cannot {action.kind}: the hand is over")
    words, amounts = _cause(Refusal(refusal), action, view, seat)
    raise IllegalActionError.about("{seat} " + words, seat=seat, **amounts)
