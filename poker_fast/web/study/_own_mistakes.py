"""What the reviewed hands give to the drills."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from poker_fast.hands import SeatView


@dataclass(frozen=True, kw_only=True)
class OwnMistake:
    """A decision that the player got wrong in a real hand of the ``game``.

    ``key`` names it in every run. ``title`` is shown with the question, so it must not give the
    answer away. ``view`` returns what the player saw when they were to act.
    """

    key: str
    game: str
    title: str
    view: Callable[[], SeatView]
