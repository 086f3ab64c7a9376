"""Where the button and the blinds go next. Chairs are numbered clockwise."""

from __future__ import annotations

from collections.abc import Sequence

from poker_fast._support.records import Record
from poker_fast.seating import clockwise


class Positions(Record):
    """The chairs of the button and the blinds in one hand.

    Attributes:
        button: The button's chair. It may be dead, which means that nobody plays there.
        small_blind: The small blind's chair, which may also be dead.
        big_blind: The big blind's chair.
    """

    _tuple_fields = "button small_blind big_blind"

    button: int
    small_blind: int
    big_blind: int


def between(start: int, chair: int, stop: int) -> bool:
    """Returns whether ``chair`` is passed on the way clockwise from ``start`` to ``stop``."""
    return start < chair < stop if start < stop else chair > start or chair < stop


def first_positions(ready: Sequence[int], button: int) -> Positions:
    """Returns the first hand's positions. Heads-up, the button is the small blind."""
    order = clockwise(ready, button)
    if len(order) == 2:
        return Positions(button=order[1], small_blind=order[1], big_blind=order[0])
    return Positions(button=button, small_blind=order[0], big_blind=order[1])


def dealt_in(ready: Sequence[int], positions: Positions) -> list[int]:
    """Returns the chairs of a hand by seat, less any between the button and the small blind."""
    button, small = positions.button, positions.small_blind
    order = clockwise(ready, button)
    return order if button == small else [at for at in order if not between(button, at, small)]


def next_positions(ready: Sequence[int], last: Positions) -> Positions:
    """Returns the next hand's positions, by the dead-button rule.

    The big blind moves on by one player, and the others follow it. So nobody skips the big blind or
    posts it twice running, whoever comes or goes.
    """
    order = clockwise(ready, last.big_blind)
    big, small = order[0], last.big_blind
    if len(order) == 2:
        return Positions(button=order[1], small_blind=order[1], big_blind=big)
    following = Positions(button=last.small_blind, small_blind=small, big_blind=big)
    if between(big, following.button, small) and len(dealt_in(ready, following)) > 2:
        return following
    # A table that is filling up again has no room for a dead button or a waiting player.
    button = order[-2] if order[-1] == small else order[-1]
    return Positions(button=button, small_blind=small, big_blind=big)
