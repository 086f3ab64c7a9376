"""Table balancing: where a tournament seats a player, who is moved, and when a table is broken.

``Floor`` keeps the tables in lists by size, so that finding the smallest or the fullest does not
look at all of them, even in a field of thousands. ``Tournament`` calls ``rebalance`` after each
hand.
"""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from poker_fast._support.checks import check_int, check_type
from poker_fast.seating import MAX_LEVELS, Seating
from poker_fast.seating.base import MAX_HANDS


@dataclass(kw_only=True)
class FloorTable:
    """One table of a tournament, as its rules see it. In a room a ``TournamentTable`` wraps it.

    ``dealt`` counts its hands, and ``level`` is that of the last one. In hand-for-hand play it
    ``waits`` once it has played its hand of the round.
    """

    number: int
    seating: Seating
    dealt: int = 0
    level: int = 0
    waits: bool = False

    @property
    def size(self) -> int:
        """Returns the number of players at the table."""
        return self.seating.terms.chairs - len(self.seating.free_chairs)

    @property
    def can_deal(self) -> bool:
        """Whether it may start a hand."""
        return not (self.seating.in_play or self.waits) and self.size > 1

    def to_dict(self) -> dict[str, Any]:
        """Returns all but its number and seating, in JSON's types."""
        return {"dealt": self.dealt, "level": self.level, "waits": self.waits}

    @classmethod
    def from_dict(cls, number: int, seating: Seating, saved: Mapping[str, Any]) -> Self:
        """Returns the table that ``to_dict`` gave."""
        return cls(
            number=number,
            seating=seating,
            dealt=check_int("dealt", saved["dealt"], seating.in_play, MAX_HANDS),
            level=check_int("level", saved["level"], 0, MAX_LEVELS),
            waits=check_type("waits", saved["waits"], bool),
        )


class Move(NamedTuple):
    """A player, and the numbers of the tables that they left and joined."""

    name: str
    source: int
    target: int


class Floor:
    """Tables by number, filed by their sizes. Call ``refile`` after each change to one.

    ``ready`` has the numbers of those that can deal, and ``in_play`` of those that have a hand in
    play, each in order. A table with no hand in play is *idle*. ``seated`` counts the players.
    """

    def __init__(self, chairs: int) -> None:
        self.chairs = chairs
        self.tables: dict[int, FloorTable] = {}
        self.ready: list[int] = []
        self.in_play: list[int] = []
        self.seated = 0
        self._by_size: list[list[int]] = [[] for _ in range(chairs + 1)]
        self._idle_by_size: list[list[int]] = [[] for _ in range(chairs + 1)]
        self._filed: dict[int, tuple[int, list[list[int]]]] = {}  # its size, and the lists it is in

    def refile(self, table: FloorTable) -> None:
        """Adds a table, or notes its size and whether it is playing."""
        self._unfile(table.number)
        size = table.size
        lists = [self._by_size[size]]
        lists.append(self.in_play if table.seating.in_play else self._idle_by_size[size])
        if table.can_deal:
            lists.append(self.ready)
        for numbers in lists:
            insort(numbers, table.number)
        self.tables[table.number], self._filed[table.number] = table, (size, lists)
        self.seated += size

    def _unfile(self, number: int) -> None:
        size, lists = self._filed.pop(number, (0, []))
        for numbers in lists:
            del numbers[bisect_left(numbers, number)]
        self.seated -= size

    def remove(self, number: int) -> None:
        """Forgets a table, and anybody who is still at it."""
        self._unfile(number)
        del self.tables[number]

    @property
    def is_full(self) -> bool:
        """Whether no chair is free."""
        return self.seated == self.chairs * len(self.tables)

    def _smallest(self, other_than: int = 0) -> FloorTable:
        found = (at for numbers in self._by_size for at in numbers if at != other_than)
        return self.tables[next(found)]

    def seat(self, name: str, chips: int, carried: object = False, *, source: int = 0) -> int:
        """Seats a player at the smallest table, in the chair that is due the big blind soonest.

        Returns the table's number. A player who is moved is kept from their ``source`` table, and
        brings what ``Seating.unseat_player`` said they ``carried``, such as a Fantasyland.
        """
        table = self._smallest(other_than=source)
        seating = table.seating
        chair = seating.by_turn(seating.free_chairs)[0]
        seating.seat_player(name, chips, chair, carried=carried)
        self.refile(table)
        return table.number

    def _move_from(self, table: FloorTable) -> Move:
        names = {one.chair: one.name for one in table.seating.occupants}
        name = names[table.seating.by_turn(names)[0]]
        chips, carried = table.seating.unseat_player(name)
        self.refile(table)
        target = self.seat(name, chips, carried or False, source=table.number)
        return Move(name, table.number, target)

    def rebalance(self) -> Iterator[Move | int]:
        """Breaks each table that the others can seat, then evens out the rest.

        Yields each move, and the number of each table once it is broken. The player who moves is
        the one due the big blind. Nobody is taken from a hand, so a table in play waits.
        """
        idle = self._idle_by_size
        while self.seated <= self.chairs * (len(self.tables) - 1) and any(idle):
            broken = self.tables[next(filter(None, idle))[0]]  # the smallest idle table
            while broken.size:
                yield self._move_from(broken)
            self.remove(broken.number)
            yield broken.number
        while any(idle):
            fullest = self.tables[next(filter(None, reversed(idle)))[0]]
            if fullest.size <= self._smallest().size + 1:
                return
            yield self._move_from(fullest)
