"""The record of a decision that a table is waiting for, and two helpers for such decisions.

Several seats may have to decide at once, as in Pineapple's discard, though a hand takes its actions
one seat at a time. ``HandInPlay`` keeps a ``Decision`` for each of those seats.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from concurrent.futures import Future

    from poker_fast.hands import AnyHand


@dataclass(slots=True)
class Decision:
    """A decision that a seat has been asked for.

    Attributes:
        seat: The seat in the hand.
        opened: The time at which it was asked for.
        deadline: When the shot clock ends and the time bank starts, or ``None`` with no clock.
            Nothing that the player does moves it.
        thinking: The work of a slow bot on the room's executor.
        poll_at: The time at which to see whether that work is done.
    """

    seat: int
    opened: float
    deadline: float | None
    thinking: Future[object] | None = None
    poll_at: float = 0


def turn_label(hand: int | None, seat: int, steps: int) -> str:
    """Returns the label that a player sends back with an action, which no other decision has.

    ``hand`` is the hand's number, and ``steps`` counts this seat's steps in its history so far.
    """
    return f"{hand}.{seat}.{steps}"


def with_seat_to_act(hand: AnyHand, seat: int) -> AnyHand:
    """Returns the hand with this seat to act. The seat must be one of those that decide now.

    If earlier seats have yet to decide, it returns a copy in which they have taken any legal
    action. Their choices make no difference to what this seat sees or may do.
    """
    if hand.player != seat:
        hand = hand.copy()
        while hand.player != seat:
            hand.apply(next(iter(hand.legal_actions())))
    return hand
