"""What a page is told of each game. All of it follows from the rules and one player's view."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Protocol

from poker_fast.web._fields import Field
from poker_fast.web._wire import Json
from poker_fast.web.games import caribbean, ofc, pineapple

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand


class Presenter(Protocol):
    """One game's module. A ``view`` is the room's view of a table."""

    ABOUT: str
    FIELDS: list[Field]
    CLOCK: int
    PAUSE: int
    PRACTICE_BOTS: int

    def check_limits(self, rules: Any) -> None:
        """Refuses rules under which one hand could move more chips than the server allows."""

    def stakes(self, view: Json) -> str:
        """Returns the stakes in a few words."""

    def least_stack(self, view: Json) -> int:
        """Returns the chips that a player needs to be dealt in."""

    def usual_stack(self, view: Json) -> int:
        """Returns the buy-in to offer."""

    def extras(self, view: Json, own: Json | None) -> Json:
        """Returns the game's part of ``extras``. ``own`` is the viewer among the players."""

    def hint(self, view: Json, hand: AnyHand) -> Json:
        """Returns advice for the viewer, who is to act. It reads no card that they cannot see."""

    def sections(self, view: Json) -> list[Json]:
        """Returns the rules in words, and what they pay. It reads only the table's terms."""


PRESENTERS: dict[str, Presenter] = {"caribbean": caribbean, "pineapple": pineapple, "ofc": ofc}
