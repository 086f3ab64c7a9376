"""What a match carries from one hand to the next, and how each step changes it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from poker_fast._support.checks import instance, whole
from poker_fast.decks import Deck
from poker_fast.errors import RulesError
from poker_fast.ofc.hand import Hand
from poker_fast.ofc.rules import Rules
from poker_fast.ofc.scoring import ScoreSheet
from poker_fast.ofc.seats import MAX_STACK, by_seat, check_seats

MAX_HANDS = 10**12

T = TypeVar("T")


def with_item(items: tuple[T, ...], player: int, item: T) -> tuple[T, ...]:
    """``items`` with this player's replaced, or added if it is the next."""
    return (*items[:player], item, *items[player + 1 :])


@dataclass(frozen=True)
class Progress:
    """The tuples go by player. The names of the fields are those of the saved format."""

    played: int
    button: int
    """It may rest with a player who is out, which leaves the others' order as it was."""
    net: tuple[int, ...]
    added: tuple[int, ...]
    fantasyland: tuple[int, ...]
    repeats: tuple[int, ...]
    places: tuple[int, ...]
    """Where a player who is out finished, or 0."""
    rake: int = 0
    departed_net: int = 0
    """What the players won whose seats others have taken."""

    @classmethod
    def start(cls, players: int, button: int) -> Progress:
        """Before the first hand."""
        none = (0,) * players
        return cls(0, button, net=none, added=none, fantasyland=none, repeats=none, places=none)

    @property
    def seats(self) -> tuple[int, ...]:
        """The players who are in, from the left of the button."""
        players = len(self.places)
        around = [(self.button + 1 + step) % players for step in range(players)]
        return tuple([player for player in around if not self.places[player]])

    def deal(
        self, rules: Rules, stake: int, deck: Deck | None, stacks: tuple[int, ...] | None
    ) -> Hand:
        """The next hand, with the Fantasyland that the last one earned."""
        seats = self.seats
        return Hand(
            rules,
            len(seats),
            stake,
            deck,
            stacks=stacks and [stacks[player] for player in seats],
            fantasyland=[self.fantasyland[player] for player in seats],
            repeats=[self.repeats[player] for player in seats],
        )

    def after_hand(
        self, rules: Rules, sheet: ScoreSheet, stacks: tuple[int, ...] | None
    ) -> Progress:
        """``stacks`` are those that the players began the hand with."""
        seats, net, places = self.seats, list(self.net), list(self.places)
        dealt, repeats, busted = [0] * len(net), [0] * len(net), {}
        for player, won, earned in zip(seats, sheet.chips, sheet.fantasyland, strict=True):
            net[player] += won
            if stacks and stacks[player] + won == 0:
                busted[player] = stacks[player]
            elif earned:
                dealt[player] = earned
                repeats[player] = self.repeats[player] + 1 if self.fantasyland[player] else 0
        left = [player for player in seats if player not in busted]
        for player, had in busted.items():
            richer = [other for other in busted.values() if other > had]
            places[player] = len(left) + len(richer) + 1
        button = left[0] if rules.button_always_moves or not any(dealt) else seats[-1]
        return replace(
            self,
            played=self.played + 1,
            button=button,
            net=tuple(net),
            fantasyland=tuple(dealt),
            repeats=tuple(repeats),
            places=tuple(places),
            rake=self.rake + sheet.rake,
        )

    def after_leaving(self, player: int) -> Progress:
        """The player is placed behind all who stay."""
        return replace(
            self,
            fantasyland=with_item(self.fantasyland, player, 0),
            repeats=with_item(self.repeats, player, 0),
            places=with_item(self.places, player, len(self.seats)),
        )

    def after_returning(self, player: int) -> Progress:
        """The player is in, and those who went out later each drop a place."""
        was = self.places[player]
        dropped = [place + 1 if 0 < place <= was else place for place in self.places]
        return replace(self, places=with_item(tuple(dropped), player, 0))

    def after_adding(self, player: int, amount: int) -> Progress:
        """Adding chips brings back a player who is out."""
        now = self.after_returning(player) if amount > 0 else self
        return replace(now, added=with_item(self.added, player, self.added[player] + amount))

    def after_joining(self, player: int) -> Progress:
        """A newcomer takes the number of a player who is out, or the next number. They inherit
        nothing, not even a button that rested there."""
        is_new = player == len(self.places)
        return replace(
            self,
            button=self.seats[-1],
            net=with_item(self.net, player, 0),
            added=with_item(self.added, player, 0),
            fantasyland=with_item(self.fantasyland, player, 0),
            repeats=with_item(self.repeats, player, 0),
            places=(*self.places, player + 1) if is_new else self.places,
            departed_net=self.departed_net + (0 if is_new else self.net[player]),
        ).after_returning(player)


def read_progress(saved: Mapping[str, Any], rules: Rules, players: int) -> Progress:
    """The progress in a saved match, if it holds together."""

    def numbers(name: str, least: int = -MAX_STACK, most: int = MAX_STACK) -> tuple[int, ...]:
        return by_seat(name, instance(name, saved[name], list), players, least, most)

    now = Progress(
        whole("played", saved["played"], 0, 2 * MAX_HANDS),
        whole("button", saved["button"], 0, players - 1),
        numbers("net"),
        numbers("added"),
        numbers("fantasyland"),
        numbers("repeats"),
        numbers("places", 0, players),
        rake=whole("rake", saved.get("rake", 0), 0, MAX_STACK),
        departed_net=whole("departed_net", saved.get("departed_net", 0), -MAX_STACK, MAX_STACK),
    )
    check_seats(rules, players, 1, None, now.fantasyland, now.repeats)
    if won := sum(now.net) + now.departed_net + now.rake:
        raise RulesError(f"the chips won come to {won:,}, not to zero")
    if not now.seats:
        raise RulesError("every player is out")
    for player, place in enumerate(now.places):
        if place and (place <= len(now.seats) or now.fantasyland[player]):
            raise RulesError(f"player {player} is both in the match and out of it")
    return now
