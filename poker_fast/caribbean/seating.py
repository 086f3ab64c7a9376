"""The seating of Caribbean Stud, where each player puts up their stakes before the deal."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import count
from typing import Any, Self

from poker_fast._games import CARIBBEAN
from poker_fast._support.checks import check_type, short_repr
from poker_fast._support.settings import BaseRules
from poker_fast.caribbean.hand import Round
from poker_fast.caribbean.meter import Meter
from poker_fast.caribbean.rules import Rules, Stakes, check_stakes
from poker_fast.decks import Deck
from poker_fast.errors import IllegalActionError, RulesError
from poker_fast.seating import Occupant, Seating, Terms


class StudSeating(Seating):
    """The players at a Caribbean Stud table. Only those who have put up an ante are dealt in.

    A table with a progressive needs a ``meter``. Tables may share one, so it is saved by itself.
    """

    game = CARIBBEAN
    last_hand: Round | None

    def __init__(self, rules: Rules, terms: Terms) -> None:
        super().__init__(terms)
        self.meter: Meter | None = None
        self._rules = rules
        self._stakes: dict[str, Stakes] = {}

    @classmethod
    def empty(cls, rules: BaseRules, terms: Terms, *, tournament: bool = False) -> Self:
        return cls(check_type("rules", rules, Rules), terms)

    @property
    def rules(self) -> Rules:
        return self._rules

    def _set_rules(self, rules: BaseRules) -> None:
        rules = check_type("rules", rules, Rules)
        if self._stakes or rules.progressive != self._rules.progressive:
            raise RulesError("the rules cannot change once an ante is up, nor the progressive ever")
        self._rules = rules

    def take_meter(self, shared: Meter | None) -> Meter | None:
        """Uses the ``shared`` meter or else a new one, and returns it, if the rules need one."""
        if jackpot := self._rules.progressive:
            if shared is not None and shared.progressive != jackpot:
                theirs, ours = shared.progressive.to_dict(), jackpot.to_dict()
                other = ", ".join(f"{key}={n}" for key, n in theirs.items() if n != ours[key])
                raise RulesError(f"a meter of that name belongs to another progressive: {other}")
            self.meter = shared or Meter(jackpot)
        return self.meter

    @property
    def yet_to_ante(self) -> list[str]:
        """Returns the players who are sitting in and can afford an ante, but have not anted."""
        least = self._rules.balance_needed()
        able = [one for one in self.occupants if one.chips >= least and not one.sitting_out]
        return [one.name for one in able if one.name not in self._stakes]

    def ante(self, name: str, chips: int, *, progressive: bool, five_plus_one: int) -> None:
        """Puts up a player's stakes for the next deal, and sits them in."""
        held = self.chips_of(name)
        if self.is_playing(name):
            raise IllegalActionError(f"{short_repr(name)} cannot ante until the hand is over")
        stakes = check_stakes(self._rules, chips, progressive, five_plus_one)
        needed = self._rules.balance_needed(
            stakes.ante, progressive=stakes.progressive, five_plus_one=stakes.five_plus_one
        )
        if held < needed:
            raise RulesError(
                f"{short_repr(name)} has {held:,} chips: "
                f"three antes and the side bets come to {needed:,}"
            )
        self._stakes[name] = stakes
        self.sit_in(name)

    def stakes_of(self, name: str) -> dict[str, int]:
        """Returns what a player has put up for the next deal, in JSON's types."""
        stakes = self._stakes[name]
        return {bet: getattr(stakes, bet) for bet in ("ante", "progressive", "five_plus_one")}

    def status(self, name: str) -> dict[str, Any]:
        """Returns the ``stakes`` that a player has put up for the next deal, or ``None``."""
        is_up = self.occupant(name).name in self._stakes
        return {"stakes": self.stakes_of(name) if is_up else None}

    def sit_out(self, name: str, *, timed_out: bool = False) -> None:
        super().sit_out(name, timed_out=timed_out)
        self._stakes.pop(name, None)

    def _depart(self, name: str) -> None:
        self._stakes.pop(name, None)

    def _next_players(self) -> list[Occupant]:
        return [one for one in self.occupants if one.name in self._stakes]

    def deal(self, deck: Deck | None = None) -> Round:
        """Starts a round. The dealer has the last seat, under a name that no player has."""
        if self.in_play:
            raise IllegalActionError("the hand being played is not over")
        names = [one.name for one in self._next_players()]
        stakes = [self._stakes[name] for name in names]
        hand = (self.meter.deal if self.meter else Round)(
            self._rules,
            [one.ante for one in stakes],
            deck,
            progressive=[one.progressive for one in stakes],
            five_plus_one=[one.five_plus_one for one in stakes],
        )
        self._stakes.clear()
        dealers = ("Dealer" if number == 1 else f"Dealer {number}" for number in count(1))
        dealer = next(name for name in dealers if name not in self._occupants)
        self._begin_hand(hand, [*names, dealer])
        return hand

    def _carry_over(self) -> None:
        if self.meter and self.last_hand:
            self.meter.settle(self.last_hand)

    def _deciding_from(self, seat: int) -> tuple[int, ...]:
        return tuple(range(seat, len(self.seat_names) - 1))

    def _undo_deal(self) -> None:
        if self.meter and self.last_hand:
            self.meter.void(self.last_hand)

    def _saved(self) -> dict[str, Any]:
        return {"stakes": {name: self.stakes_of(name) for name in self._stakes}}

    def _restore(self, saved: Mapping[str, Any]) -> None:
        for name, stakes in saved["stakes"].items():
            self._stakes[self.occupant(name).name] = check_stakes(self._rules, **stakes)
