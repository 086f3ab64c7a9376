"""A player's standing with the clock, and the decisions that a table is waiting for."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from concurrent.futures import Future

    from poker_fast.hands import AnyHand

HANDS_TO_REFILL_BANK = 50


@dataclass(kw_only=True)
class Member:
    """What a room knows of a seated player, beside their chair and chips.

    One who is ``away`` has their turns played for them at once. It is ``"timed_out"`` if that was
    not their choice. A player for the ``house`` has no account, and may be a ``bot`` of that name,
    which buys in again for ``rebuy`` chips.
    """

    away: Literal["timed_out", "absent"] | None = None
    kicked: bool = False
    bank_used: float = 0
    house: bool = False
    bot: str | None = None
    rebuy: int = 0

    def to_dict(self) -> dict[str, Any]:
        """Returns the fields that are set, in JSON's types."""
        return {name: value for name, value in vars(self).items() if value}


@dataclass(slots=True)
class Decision:
    """A decision that a seat was asked for when it ``opened``.

    The time bank runs from the ``deadline``. Nothing that the player does moves either. A slow bot
    may be ``thinking`` on the room's executor, and is not looked at again until ``look_again``.
    """

    seat: int
    opened: float
    deadline: float | None
    thinking: Future[object] | None = None
    look_again: float = 0


def turn_label(hand: int | None, seat: int, steps: int) -> str:
    """Returns a label that no other decision has, from the seat's own ``steps`` in the history."""
    return f"{hand}.{seat}.{steps}"


def brought_to(hand: AnyHand, seat: int) -> AnyHand:
    """Returns the hand with this seat to act, which must share the decision that is open.

    It is the hand itself, or else a copy in which the seats before have decided anyhow. Their
    choices make no difference to what this seat sees or may do.
    """
    if hand.player != seat:
        hand = hand.copy()
        while hand.player != seat:
            hand.apply(next(iter(hand.legal_actions())))
    return hand
