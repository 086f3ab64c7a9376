"""The verdict on one move of any game, for the review and for drills."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol, cast

from poker_fast._games import game_of

if TYPE_CHECKING:
    from poker_fast.hands import SeatView


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """A move, and one that does ``better`` by ``cost`` chips, give or take ``error``.

    If the move was the best, ``better`` equals ``played`` and the cost is 0. ``leak`` names the
    group that the move goes in if it is a mistake. ``values`` has the mean chips of each action
    that was weighed, by its text. No field has a card that the seat had not seen.
    """

    situation: str
    played: str
    better: str
    cost: float
    error: float = 0.0
    leak: str
    values: Mapping[str, float] = field(hash=False)

    @property
    def is_mistake(self) -> bool:
        """Returns whether the cost is more than its error."""
        return self.cost > self.error


class _Judge(Protocol):
    """The function that each game's module in this package provides."""

    def judge_move(self, view: SeatView, action: object) -> Verdict | None: ...


def judge_move(view: SeatView, action: object) -> Verdict | None:
    """Returns the verdict on an action, or its text, for the view's seat in any of the games.

    It is ``None`` for a move that cannot be judged, such as a bet on the flop. A turn or a river is
    solved first, which takes some tenths of a second. Raises ``IllegalActionError`` unless the seat
    is to act and the action is legal.
    """
    part = cast("_Judge", game_of(getattr(view, "rules", None)).part(__package__))
    return part.judge_move(view, action)
