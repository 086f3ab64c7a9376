"""The records of a tournament's players: how often each has entered, and how far they have got.

``Tournament`` keeps and changes these records. Their chips are not here, but in the seatings of the
tables.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self

from poker_fast._support.checks import check_chips, check_int, check_type
from poker_fast.room.tournaments.prizes import Finish
from poker_fast.seating import appearance, check_distinct, check_stored_name
from poker_fast.seating.base import MAX_HANDS


@dataclass(kw_only=True)
class Entrant:
    """One player of a tournament, over all their entries.

    Attributes:
        order: A serial number, given when they enter and again when they go out.
        has_add_on: Whether they have bought the add-on for their present entry.
        bot: The kind of bot that a room plays them with, if any.
        table: The number of the last table that they sat at, or 0.
        rank: For one who is out but has no ``finish`` yet, the round of hands in which they went
            out and the stack that they began it with. The higher rank places higher.
    """

    name: str
    order: int
    entries: int = 1
    add_ons: int = 0
    has_add_on: bool = False
    bot: str | None = None
    table: int = 0
    rank: tuple[int, int] | None = None
    finish: Finish | None = None

    def to_dict(self) -> dict[str, Any]:
        """Returns all of it, in JSON's types."""
        return dict(vars(self), finish=self.finish and [self.finish.place, self.finish.prize])

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Self:
        """Returns the entrant that ``to_dict`` gave."""
        order, entries, add_ons, table = [
            check_int(key, saved[key], 0, MAX_HANDS) for key in _COUNTS
        ]
        one = cls(
            name=check_stored_name(saved["name"]),
            order=order,
            entries=entries,
            add_ons=add_ons,
            table=table,
            has_add_on=check_type("has_add_on", saved["has_add_on"], bool),
            bot=None if saved["bot"] is None else check_type("bot", saved["bot"], str),
        )
        if saved["rank"] is not None:
            round_number, stack = saved["rank"]
            one.rank = (
                check_int("a round", round_number, 0, MAX_HANDS),
                check_chips("a stack", stack),
            )
        if saved["finish"] is not None:
            place, prize = saved["finish"]
            place, prize = check_int("a place", place, 1, MAX_HANDS), check_chips("a prize", prize)
            one.finish = Finish(name=one.name, place=place, prize=prize)
        return one


_COUNTS = "order", "entries", "add_ons", "table"


class Entrants(Mapping[str, Entrant]):
    """The entrants by name, with the totals of their ``entries`` and ``add_ons``."""

    def __init__(self) -> None:
        self.entries = self.add_ons = 0
        self._by_name: dict[str, Entrant] = {}
        self._by_appearance: dict[str, str] = {}
        self._last_order = 0

    def __getitem__(self, name: str) -> Entrant:
        return self._by_name[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_name)

    def __len__(self) -> int:
        return len(self._by_name)

    def in_order(self) -> list[Entrant]:
        """Returns everyone by ``order``, which a restart does not change."""
        return sorted(self._by_name.values(), key=lambda one: one.order)

    def next_order(self) -> int:
        """Returns a number above every entrant's ``order``."""
        self._last_order += 1
        return self._last_order

    def has_lookalike(self, name: str) -> bool:
        """Returns whether an entrant's name looks the same as this one."""
        return appearance(name) in self._by_appearance

    def check_new(self, name: str) -> None:
        """Refuses a name that looks the same as an entrant's."""
        if (other := self._by_appearance.get(appearance(name))) is not None:
            check_distinct(name, [other])

    def add(self, one: Entrant) -> Entrant:
        """Adds a new entrant, or one who was stored, and returns them."""
        self._by_name[one.name], self._by_appearance[appearance(one.name)] = one, one.name
        self.entries += one.entries
        self.add_ons += one.add_ons
        self._last_order = max(self._last_order, one.order)
        return one

    def withdraw(self, name: str) -> None:
        """Forgets one who unregisters before the start."""
        self.entries -= self._by_name.pop(name).entries
        del self._by_appearance[appearance(name)]
