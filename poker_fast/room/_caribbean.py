"""Caribbean Stud's seating. A player carries the stakes that they have put up for the next deal."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count
from typing import Any

from poker_fast._support.checks import show
from poker_fast.caribbean import Meter, Round, Rules
from poker_fast.caribbean.rules import check_stakes
from poker_fast.decks import Deck
from poker_fast.errors import IllegalActionError, RulesError
from poker_fast.room._seating import Chairs, Seat


class CaribbeanSeating(Chairs):
    """Only those who have put up an ante are dealt in."""

    rules: Rules

    def _staked(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.carried]

    @property
    def can_deal(self) -> bool:
        return bool(self._staked())

    @property
    def expecting(self) -> list[str]:
        least = self.rules.balance_needed()
        able = [seat for seat in self.seats if seat.chips >= least and not seat.sitting_out]
        return [seat.name for seat in able if not seat.carried]

    @property
    def dealt_in(self) -> tuple[str, ...]:
        return self.names[:-1]

    def meter_for(self, shared: Meter | None) -> Meter | None:
        jackpot = self.rules.progressive
        if jackpot is None:
            return None
        if shared is not None and shared.progressive != jackpot:
            raise RulesError("a meter of that name belongs to another progressive")
        return shared or Meter(jackpot)

    def set_stakes(self, rules: Rules, stake: int) -> None:
        if self.can_deal or rules.progressive != self.rules.progressive:
            raise RulesError("the rules cannot change once an ante is up, nor the progressive ever")
        super().set_stakes(rules, stake)

    def put_up(self, name: str, **stakes: Any) -> None:
        seat = self.seat(name)
        if self.is_playing(name):
            raise IllegalActionError(f"{show(name)} cannot ante until the hand is over")
        ante, progressive, five_plus_one, _ = check_stakes(self.rules, **stakes)
        side_bets = {"progressive": progressive, "five_plus_one": five_plus_one}
        needed = self.rules.balance_needed(
            ante, progressive=progressive, five_plus_one=five_plus_one
        )
        if seat.chips < needed:
            raise RulesError(
                f"{show(name)} has {seat.chips:,} chips: "
                f"three antes and the side bets come to {needed:,}"
            )
        seat.carried, seat.sitting_out = {"ante": ante, **side_bets}, False

    def sit_out(self, name: str) -> None:
        super().sit_out(name)
        self.seat(name).carried = {}

    def _deal(
        self, deck: Deck, bomb_pot: int | None, meter: Meter | None
    ) -> tuple[Round, Sequence[str]]:
        playing = self._staked()
        hand = (meter.deal if meter else Round)(
            self.rules,
            [seat.carried["ante"] for seat in playing],
            deck,
            progressive=[seat.carried["progressive"] for seat in playing],
            five_plus_one=[seat.carried["five_plus_one"] for seat in playing],
        )
        for seat in playing:
            seat.carried = {}
        dealers = ("Dealer" if n == 1 else f"Dealer {n}" for n in count(1))
        dealer = next(name for name in dealers if name not in self._seats)
        return hand, [*[seat.name for seat in playing], dealer]

    def _settle(self, hand: Round) -> None:
        for name, won in zip(self.dealt_in, hand.payoffs(), strict=False):
            self.seat(name).chips += won


SEATING = CaribbeanSeating
