"""A Caribbean Stud table from hand to hand: its limits, its side bets and its meter."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Self

import poker_fast as pf
from poker_fast import caribbean
from poker_fast.table.game import YES_NO, Deal, Field, Game, Values, amount


class Stud(Game):
    name = "caribbean"
    rules: caribbean.Rules

    def __init__(self, player: str, rules: caribbean.Rules | None = None) -> None:
        self.player, self.rules = player, rules or caribbean.Rules()
        self.meter = self.rules.progressive.meter if self.rules.progressive else None

    @property
    def settings(self) -> dict[str, Any]:
        return {}

    @property
    def headline(self) -> str:
        return f"ante {self.rules.min_ante:,} to {self.rules.max_ante:,}"

    @property
    def needed(self) -> int:
        return self.rules.balance_needed()

    @property
    def chips(self) -> list[int]:
        """The least ante, and up to three more chips spread evenly up to the highest."""
        least, most = self.rules.min_ante, self.rules.max_ante
        usual = sorted(base * 100**power for power in range(9) for base in (1, 5, 25))
        chips = [least, *[chip for chip in usual if least < chip <= most]]
        return sorted({chips[(len(chips) - 1) * at // 3] for at in range(4)})

    def fields(self) -> list[Field]:
        rules = self.rules
        return [
            amount("min_ante", "Least ante", rules.min_ante),
            amount("max_ante", "Highest ante", rules.max_ante),
            amount("max_payout", "Cap on the bet (0: no)", rules.max_payout or 0, least=0),
            Field("progressive", "Progressive side bet", bool(rules.progressive), YES_NO),
            Field("five_plus_one", "5+1 side bet", bool(rules.five_plus_one), YES_NO),
        ]

    def changed(self, values: Values) -> Self:
        progressive = self.rules.progressive or caribbean.Progressive()
        five_plus_one = self.rules.five_plus_one or caribbean.FivePlusOne()
        rules = replace(
            self.rules,
            min_ante=values["min_ante"],
            max_ante=values["max_ante"],
            max_payout=values["max_payout"] or None,
            progressive=progressive if values["progressive"] else None,
            five_plus_one=five_plus_one if values["five_plus_one"] else None,
        )
        new = type(self)(self.player, rules)
        new.meter = new.meter and (self.meter or new.meter)
        return new

    def deal(self, deck: pf.Deck, **stakes: Any) -> Deal:
        if stakes.get("progressive") and self.rules.progressive:
            meter = caribbean.Meter(self.rules.progressive, self.meter)
            meter._feed(1)
            self.meter = meter.reading
        hand = caribbean.Hand(self.rules, deck=deck, meter=self.meter, **stakes)
        house = "House" if self.player == "Dealer" else "Dealer"
        return Deal(hand, (self.player, house), self.rules.balance_needed(**stakes))

    def play(self, hand: caribbean.Hand, action: Any) -> caribbean.Hand:
        hand.apply(action)
        if self.rules.progressive:
            meter = caribbean.Meter(self.rules.progressive, self.meter)
            meter._pay([(hand._stakes, hand._finished())])
            self.meter = meter.reading
        return hand

    def save(self) -> int | None:
        return self.meter

    def restore(self, saved: int | None) -> None:
        self.meter = saved
