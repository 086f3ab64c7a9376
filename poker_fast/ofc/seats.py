"""What the seats bring to a hand: the stake, their stacks, and Fantasyland."""

from __future__ import annotations

from collections.abc import Iterable, Sized
from typing import NamedTuple

from poker_fast._binding.ofc import MOST_CARDS
from poker_fast._support.checks import check_chips, check_int, check_list, names_in, short_repr
from poker_fast.errors import RulesError
from poker_fast.ofc.boards import MAX_PLAYERS
from poker_fast.ofc.rules import FANTASYLAND_CARDS, MAX_REPEATS, Rules, most_cards, repeats_allowed
from poker_fast.seating.base import MAX_STACK


class Seats(NamedTuple):
    """A hand's stake and what each seat brings. ``stacks`` is ``None`` without table stakes."""

    stake: int
    stacks: tuple[int, ...] | None
    fantasyland: tuple[int, ...]
    repeats: tuple[int, ...]


def count_players(players: int | None, **by_player: Iterable[object] | None) -> int:
    """Returns ``players``, or else the length of the first list that is given, or else two."""
    for name, given in by_player.items():
        if players is None and given is not None and isinstance(given, Sized):
            players = len(
                check_list(f"players in {name}", names_in(given), MAX_PLAYERS, RulesError)
            )
    return check_int("players", 2 if players is None else players, 2, MAX_PLAYERS, RulesError)


def by_seat(
    name: str, numbers: Iterable[int] | None, players: int, least: int, most: int
) -> tuple[int, ...]:
    """Returns a checked whole number for each player, or all zeros for ``None``."""
    if numbers is None:
        return (0,) * players
    listed = check_list(f"numbers in {name}", numbers, MAX_PLAYERS, RulesError)
    if len(listed) != players:
        raise RulesError(
            f"{name} must have a number for each of {players} players: {short_repr(listed)}"
        )
    return tuple([check_int(f"a number in {name}", n, least, most, RulesError) for n in listed])


def check_seats(
    rules: Rules,
    players: int,
    stake: int,
    stacks: Iterable[int] | None,
    fantasyland: Iterable[int] | None,
    repeats: Iterable[int] | None,
) -> Seats:
    """Returns the seats, or raises unless these rules could bring them to a hand."""
    seats = Seats(
        check_chips("stake", stake, 1),
        None if stacks is None else by_seat("stacks", stacks, players, 1, MAX_STACK),
        by_seat("fantasyland", fantasyland, players, 0, MOST_CARDS),
        by_seat("repeats", repeats, players, 0, MAX_REPEATS),
    )
    for dealt, repeated in zip(seats.fantasyland, seats.repeats, strict=True):
        if not dealt:
            if repeated:
                raise RulesError(f"a player who is not in Fantasyland has no repeats: {repeated}")
        elif not rules.fantasyland:
            raise RulesError("these rules have no Fantasyland")
        elif not FANTASYLAND_CARDS <= dealt <= most_cards(rules):
            sizes = "14 cards, or 14 to 17 if progressive, or 14 or 15 at deuce to seven"
            raise RulesError(f"Fantasyland deals {sizes}, not {dealt}")
        elif repeated > repeats_allowed(rules):
            raise RulesError(f"repeat={rules.repeat!r} does not allow {repeated:,} repeat(s)")
    return seats
