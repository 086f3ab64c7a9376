"""Advance actions in Crazy Pineapple: the "check/fold" and "call any" boxes of a poker client.

A player chooses one before their turn. It lasts for one round of betting, and lapses if the bet
changes so that it no longer fits. The functions here only read a hand. ``HandInPlay`` keeps the
choices, and plays each when its turn comes.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from poker_fast._games import PINEAPPLE
from poker_fast.hands import offer

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand
    from poker_fast.pineapple import View

_CHECK_OR_FOLD, _CALL_ANY = "check/fold", "call any"


def _betting_view(hand: AnyHand, seat: int) -> View | None:
    """Returns the seat's view, if it may yet have to bet in the round being played."""
    if hand.game != PINEAPPLE.name or hand.player is None:
        return None
    view = cast("View", hand.view(seat))
    betting = not (view.discarding or view.showing or view.most_runs)
    return view if betting and seat in view.live and view.stacks[seat] else None


def _to_call(view: View, seat: int) -> int:
    """Returns the chips that a seat would need to call, whether or not it is to act."""
    assert view.player is not None
    bet = max(*view.bets, view.bets[view.player] + view.to_call)  # a big blind may be short
    return view.to_call if seat == view.player else min(bet - view.bets[seat], view.stacks[seat])


def street_of(hand: AnyHand, seat: int) -> int | None:
    """Returns the street being played, or ``None`` if the seat has no more bets on it."""
    view = _betting_view(hand, seat)
    return view.street if view else None


def choices(hand: AnyHand, seat: int) -> list[dict[str, Any]]:
    """Returns what the seat may choose as the bet stands, in JSON's types."""
    if not (view := _betting_view(hand, seat)):
        return []
    chips = _to_call(view, seat)
    stay = offer("call", f"call {chips}", chips=chips) if chips else offer("check", "check")
    return [offer(_CHECK_OR_FOLD, _CHECK_OR_FOLD), stay, offer(_CALL_ANY, _CALL_ANY)]


def action_for(hand: AnyHand, seat: int, choice: str, street: int) -> str | None:
    """Returns what a choice made on ``street`` comes to now, or ``None`` if it has lapsed."""
    view = _betting_view(hand, seat)
    if not view or view.street != street:
        return None
    chips = _to_call(view, seat)
    if not chips:
        return "check" if choice in ("check", _CHECK_OR_FOLD, _CALL_ANY) else None
    return {_CHECK_OR_FOLD: "fold", _CALL_ANY: "call", f"call {chips}": "call"}.get(choice)
