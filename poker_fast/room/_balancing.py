"""Moves a tournament's players, so that its tables stay few and even."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from poker_fast.seating import Seating


class Move(NamedTuple):
    """A player, and the numbers of the tables that they left and joined, with the new seat."""

    name: str
    source: int
    target: int
    chair: int
    chips: int


def rebalance(tables: dict[int, Seating], sizes: dict[int, int]) -> Iterator[Move]:
    """Breaks each table that the others can seat, then evens out the rest.

    Nobody can be taken from a hand, so a table in play gives up its players when that is over.
    ``sizes`` are the tables' numbers of players. Both mappings are kept up to date.
    """
    chairs = next(iter(tables.values())).terms.chairs

    def idle() -> list[int]:
        return [number for number, table in tables.items() if not table.in_play]

    def move(source: int) -> Move:
        """The player due the big blind goes to the chair that is due it soonest."""
        target = min((number for number in tables if number != source), key=sizes.__getitem__)
        old, new = tables[source], tables[target]
        names = {one.chair: one.name for one in old.occupants}
        name = names[old.by_turn(names)[0]]
        chips, carried = old.unseat_player(name)
        chair = new.seat_player(name, chips, new.by_turn(new.free_chairs)[0], carried=carried)
        sizes[source] -= 1
        sizes[target] += 1
        return Move(name, source, target, chair, chips)

    while sum(sizes.values()) <= chairs * (len(tables) - 1) and idle():
        broken = min(idle(), key=sizes.__getitem__)
        while sizes[broken]:
            yield move(broken)
        del tables[broken], sizes[broken]
    while idle():
        fullest = max(idle(), key=sizes.__getitem__)
        if sizes[fullest] <= min(sizes.values()) + 1:
            return
        yield move(fullest)
