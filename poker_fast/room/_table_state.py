"""The part of a table that its hands and its views both work on."""

from __future__ import annotations

from typing import Any, ClassVar

from poker_fast.room._clock import Pace
from poker_fast.room._decisions import Member
from poker_fast.room._feed import Feed
from poker_fast.room._unit_of_work import Part, UnitOfWork
from poker_fast.seating import Seating


class TableState(Part):
    """The seating, the timings and the feed. ``members`` has a record for everyone seated."""

    for_money: ClassVar[bool]

    def __init__(
        self, unit: UnitOfWork, name: str, seating: Seating, pace: Pace, feed: str | None = None
    ) -> None:
        self.unit, self.name, self.seating, self.pace = unit, name, seating, pace
        self.row = unit.row_name("table", name)
        self.feed = Feed(unit, name, feed)
        self.members = {one.name: Member() for one in seating.occupants}
        self.hand_number: int | None = None  # of the seating's last hand
        self.house_seats: list[str] = []  # those who played that hand for the house
        self._paused_at: float | None = None
        self._state_changed = False

    def mark_changed(self) -> None:
        """Has the table's state stored with this call."""
        self.unit.changed[self], self._state_changed = None, True

    def announce(self, kind: str, /, **facts: Any) -> None:
        """Adds a public event that changes nothing in the table's state."""
        self.unit.changed[self] = None
        self.feed.add({"type": kind, **facts})

    def emit(self, kind: str, /, **facts: Any) -> None:
        """Adds a public event about a change to the table's state."""
        self._state_changed = True
        self.announce(kind, **facts)

    def stacks(self) -> dict[str, int]:
        """Returns the chips in front of each player."""
        return {one.name: self.seating.chips_of(one.name) for one in self.seating.occupants}

    def plays_for_house(self, name: str | None) -> bool:
        """Returns whether a seat of this name is at the table now, with no account."""
        return name in self.members and self.members[name].house

    def is_namesake(self, name: str) -> bool:
        """Returns whether a member has opened an account in the name of a seat for the house."""
        return self.plays_for_house(name) and name in self.unit.ledger

    def is_stranger(self, name: str) -> bool:
        """Returns whether a caller is someone else than the seat of their name. Nobody is a bot."""
        member = self.members.get(name)
        return bool(member and member.house and (member.bot or name in self.unit.ledger))

    @property
    def paused(self) -> bool:
        """Whether its clocks are stopped."""
        return self._paused_at is not None

    def time_bank(self, name: str) -> float:
        """Returns the seconds in a player's time bank."""
        return max(self.pace.time_bank - self.members[name].bank_used, 0.0)

    def draw_on_bank(self, name: str, seconds: float) -> None:
        """Takes from a player's time bank the seconds by which they were late."""
        if left := self.time_bank(name):
            self.members[name].bank_used += min(seconds, left)
            self.mark_changed()
