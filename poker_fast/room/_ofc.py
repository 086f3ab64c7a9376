"""OFC's seating, for table stakes. A player carries Fantasyland from hand to hand."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from poker_fast._support.checks import chips
from poker_fast.decks import Deck
from poker_fast.errors import RulesError
from poker_fast.ofc import Hand, Rules
from poker_fast.ofc.progress import Progress
from poker_fast.room._seating import Chairs, Seat, Terms


class OfcSeating(Chairs):
    """Whoever goes broke, or is not dealt in to the next hand, loses the Fantasyland due."""

    def __init__(self, rules: Rules, terms: Terms) -> None:
        super().__init__(rules, terms)
        self._button = terms.chairs - 1

    def _ready(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.chips and not seat.sitting_out]

    @property
    def can_deal(self) -> bool:
        return len(self._ready()) > 1

    def set_stakes(self, rules: Rules, stake: int) -> None:
        earned = any(seat.carried for seat in self.seats)
        if rules != self.rules and (self.in_play or earned):
            raise RulesError("OFC's rules cannot change during a hand, or with Fantasyland due")
        self.rules, self.stake = rules, chips("stake", stake, 1)

    def at_level(self, rules: Rules, factor: int) -> None:
        self.set_stakes(rules, factor)

    def by_turn(self, chairs: Iterable[int]) -> list[int]:
        """The worst position is the first to act."""
        return sorted(chairs, key=lambda chair: (chair - self._button - 1) % self.terms.chairs)

    def _progress(self, playing: Sequence[Seat]) -> Progress:
        """The table as a match whose players are its chairs, and the other chairs are out."""
        carried = {seat.chair: seat.carried for seat in playing}
        chairs = range(self.terms.chairs)
        return replace(
            Progress.start(len(chairs), self._button),
            fantasyland=tuple([carried.get(chair, {}).get("fantasyland", 0) for chair in chairs]),
            repeats=tuple([carried.get(chair, {}).get("repeats", 0) for chair in chairs]),
            places=tuple([0 if chair in carried else len(chairs) for chair in chairs]),
        )

    def _deal(self, deck: Deck, bomb_pot: int | None, meter: None) -> tuple[Hand, Sequence[str]]:
        ready = {seat.chair: seat for seat in self._ready()}
        now = self._progress(list(ready.values()))
        stacks = [ready[chair].chips if chair in ready else 0 for chair in range(self.terms.chairs)]
        hand = now.deal(self.rules, self.stake, deck, tuple(stacks))
        for seat in self.seats:
            if seat.chair not in ready:
                seat.carried = {}
        return hand, [ready[chair].name for chair in now.seats]

    def _settle(self, hand: Hand) -> None:
        playing = [self.seat(name) for name in self.names]
        now = self._progress(playing).after_hand(hand.rules, hand._finished(), None)
        self._button = now.button
        for seat, won in zip(playing, hand.payoffs(), strict=True):
            seat.chips += won
            dealt, repeats = now.fantasyland[seat.chair], now.repeats[seat.chair]
            due = dealt and seat.chips
            seat.carried = {"fantasyland": dealt, "repeats": repeats} if due else {}

    def _saved(self) -> dict[str, Any]:
        return {**super()._saved(), "button": self._button}

    def _restore(self, saved: Mapping[str, Any]) -> None:
        super()._restore(saved)
        self._button = saved["button"]


SEATING = OfcSeating
