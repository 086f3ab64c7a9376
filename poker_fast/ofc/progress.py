"""What a match carries from one hand to the next, and how each step changes it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from poker_fast._support.checks import instance, whole
from poker_fast.decks import Deck
from poker_fast.errors import RulesError
from poker_fast.ofc.hand import Hand
from poker_fast.ofc.rules import Rules
from poker_fast.ofc.scoring import ScoreSheet
from poker_fast.ofc.seats import MAX_STACK, by_seat, check_seats

MAX_HANDS = 10**12


def _with(numbers: tuple[int, ...], player: int, number: int) -> tuple[int, ...]:
    return (*numbers[:player], number, *numbers[player + 1 :])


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
        )

    def after_leaving(self, player: int) -> Progress:
        """The player is placed behind all who stay."""
        return replace(
            self,
            fantasyland=_with(self.fantasyland, player, 0),
            repeats=_with(self.repeats, player, 0),
            places=_with(self.places, player, len(self.seats)),
        )

    def after_adding(self, player: int, amount: int) -> Progress:
        """If this brings the player back, those who went out later each drop a place."""
        places, was = self.places, self.places[player]
        if was and amount > 0:
            dropped = [place + 1 if 0 < place <= was else place for place in places]
            places = _with(tuple(dropped), player, 0)
        added = _with(self.added, player, self.added[player] + amount)
        return replace(self, added=added, places=places)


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
    )
    check_seats(rules, players, 1, None, now.fantasyland, now.repeats)
    if sum(now.net):
        raise RulesError(f"the chips won come to {sum(now.net):,}, not to zero")
    if not now.seats:
        raise RulesError("every player is out")
    for player, place in enumerate(now.places):
        if place and (place <= len(now.seats) or now.fantasyland[player]):
            raise RulesError(f"player {player} is both in the match and out of it")
    return now
