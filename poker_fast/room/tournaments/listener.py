"""The interface by which a ``Tournament`` reports each change as it is made.

It keeps the rules free of any knowledge of a room. ``room_listener.py`` has the room's subclass.
"""

from __future__ import annotations

from poker_fast.room.tournaments.entrants import Entrant
from poker_fast.room.tournaments.floor import FloorTable, Move
from poker_fast.room.tournaments.prizes import Finish


class Listener:
    """A listener that ignores every change, for a tournament that is played outside a room."""

    def opened(self, table: FloorTable) -> None:
        """A table has opened, with nobody at it yet."""

    def closed(self, number: int) -> None:
        """A table is broken, or the tournament is over."""

    def sat(self, entrant: Entrant) -> None:
        """A player has taken a chair with the starting stack."""

    def moved(self, move: Move) -> None:
        """A player has changed tables."""

    def went_out(self, entrant: Entrant) -> None:
        """A player has left their table with no chips."""

    def finished(self, entrant: Entrant, finish: Finish) -> None:
        """A player's place and prize are final."""

    def new_round(self) -> None:
        """Hand-for-hand play has begun or ended, or has come to its next round."""
