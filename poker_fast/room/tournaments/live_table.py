"""One of a tournament's tables in a room.

It runs clocks and a feed like any ``LiveTable``, but asks the director to deal and settle each
hand, since the levels and the places depend on every table.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from poker_fast._support.checks import short_repr
from poker_fast.decks import Deck
from poker_fast.errors import IllegalActionError
from poker_fast.room import _views
from poker_fast.room._clock import Pace
from poker_fast.room._hand_events import Event
from poker_fast.room._live_table import LiveTable
from poker_fast.room._names import NUMBER_SIGN
from poker_fast.room.tournaments import standings
from poker_fast.room.tournaments.director_base import DirectorBase
from poker_fast.room.tournaments.floor import FloorTable

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand


class TournamentTable(LiveTable):
    """A table whose chips are not money, and at which nobody comes or goes by choice.

    An absent player is still dealt in, posts the blinds, and folds in turn.
    """

    for_money = False

    def __init__(
        self, director: DirectorBase, floor_table: FloorTable, pace: Pace, feed: str | None = None
    ) -> None:
        name = f"{director.name}{NUMBER_SIGN}{floor_table.number}"
        super().__init__(director.unit, name, floor_table.seating, pace, feed)
        self.director, self.floor_table = director, floor_table
        director.tables[floor_table.number] = self

    def _extra_state(self) -> Mapping[str, Any]:
        floor_table = self.floor_table
        return {
            "tournament": self.director.name,
            "number": floor_table.number,
            **floor_table.to_dict(),
        }

    def details(self) -> Event:
        level = self.floor_table.level if self.seating.in_play else self.director.tournament.level
        shown = standings.at_a_table(self.director, level)
        return shown | _views.fantasyland_stake(self.seating)

    # The players.

    def sit_out(self, name: str, *, timed_out: bool = False) -> None:
        if not self.members[self.seating.occupant(name).name].away:
            self.members[name].away = "timed_out" if timed_out else "absent"
            self.emit("sat_out", name=name)

    def sit_in(self, name: str, *, post: bool = False) -> None:
        self.check_not_kicked(name)
        if self.members[name].away:
            self.members[name].away = None
            self.emit("sat_in", name=name, **self.seating.status(name))

    def _on_return(self, name: str) -> None:
        self.sit_in(name)

    def _action_when_away(self, hand: AnyHand, seat: int) -> object:
        return "fold" if "fold" in hand.legal_actions() else super()._action_when_away(hand, seat)

    # The house.

    def kick(self, name: str) -> None:
        self.director.kick(self.seating.occupant(name).name)

    def add_bot(
        self, player: str, name: str | None, chips: int | None, chair: int | None, *, rebuy: bool
    ) -> str:
        tournament = short_repr(self.director.name)
        raise IllegalActionError(f"a bot enters the tournament {tournament}, not one of its tables")

    def resume(self) -> None:
        if self.director.paused:
            raise IllegalActionError(
                f"the whole tournament {short_repr(self.director.name)} is paused"
            )
        super().resume()

    # A hand.

    def _deal_due(self) -> float | None:
        return self.director.next_deal() if self.floor_table.can_deal else None

    def _start_hand(self, deck: Deck) -> AnyHand:
        return self.director.start_hand(self.floor_table.number, deck)

    def _end_hand(self) -> None:
        self.director.end_hand(self.floor_table.number, void=False)

    def _void_hand(self) -> None:
        self.director.end_hand(self.floor_table.number, void=True)
