"""The data of a room's table: its seating, its timings, its feed and its players' records.

``TableState`` is the base of ``LiveTable``. It is a class of its own so that ``_hand_in_play.py``
and ``_views.py``, which ``LiveTable`` uses, can work on a table without importing it.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from poker_fast._support.checks import check_type
from poker_fast.room._clock import Pace
from poker_fast.room._feed import Feed
from poker_fast.room._names import house_name_error
from poker_fast.room._unit_of_work import Part, UnitOfWork
from poker_fast.seating import Seating

HANDS_TO_REFILL_BANK = 50


@dataclass(kw_only=True)
class Member:
    """What a room knows of a seated player, beside their chair and chips.

    Attributes:
        away: If set, the table acts for them at once. It is ``"timed_out"`` if their clock ran out,
            and otherwise ``"absent"``.
        kicked: Whether the house has removed them.
        bank_used: The seconds of their time bank that they have used.
        house: Whether they play with the house's chips, and have no account.
        bot: The kind of bot that plays the seat, such as ``"easy"``.
        rebuy: The chips for which a bot buys in again when it is broke, or 0.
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


class TableState(Part):
    """A table's seating, timings and feed. ``members`` has a record for everyone seated."""

    for_money: ClassVar[bool]

    def __init__(
        self, unit: UnitOfWork, name: str, seating: Seating, pace: Pace, feed: str | None = None
    ) -> None:
        self.unit, self.name, self.seating, self.pace = unit, name, seating, pace
        self.row = unit.row_name("table", name)
        self.feed = Feed(unit, name, feed)
        self.members = {one.name: Member() for one in seating.occupants}
        self.hand_number: int | None = None  # the ledger's number for the last hand
        self.house_seats: list[str] = []  # the names of that hand's house seats
        self._paused_at: float | None = None
        self._state_changed = False

    def mark_changed(self) -> None:
        """Marks the table's state as changed, so that it is stored with this call."""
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

    def is_own_seat(self, name: str, *, allow_bot: bool = False) -> bool:
        """Returns ``False`` if the seat of this name is the house's, and not the caller's.

        A house seat has no account, so nothing keeps a person from opening an account in its name
        later. That person must not see its cards or act for it. No caller may pass for a bot
        either, unless ``allow_bot`` is set.
        """
        member = self.members.get(name)
        if member is None or not member.house:
            return True
        return (allow_bot or not member.bot) and name not in self.unit.ledger

    def check_own_seat(self, name: str, *, allow_bot: bool = False) -> None:
        """Raises ``IllegalActionError`` unless ``is_own_seat`` holds for this name."""
        if not self.is_own_seat(check_type("a name", name, str), allow_bot=allow_bot):
            raise house_name_error("seat", name)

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
