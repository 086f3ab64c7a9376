"""A Caribbean Stud table from hand to hand: its limits, its side bets and its meter."""

from __future__ import annotations

import secrets
from dataclasses import replace
from time import time
from typing import Any, Self

from poker_fast import caribbean
from poker_fast.ledger import Ledger
from poker_fast.room import Room
from poker_fast.table.game import YES_NO, Field, Game, Values, amount
from poker_fast.table.storage_names import TABLE


class Stud(Game):
    """A Caribbean Stud table. The player sits down for each hand with just the chips it needs."""

    name = "caribbean"
    rules: caribbean.Rules

    def __init__(self, player: str, rules: caribbean.Rules | None = None) -> None:
        super().__init__(player, rules)
        self.notes = {"meter": secrets.token_hex(8) if self.rules.progressive else None}

    @property
    def meter(self) -> int | None:
        return self.seen.get("meter")

    @property
    def headline(self) -> str:
        return f"ante {self.rules.min_ante:,} to {self.rules.max_ante:,}"

    @property
    def needed(self) -> int:
        return self.rules.balance_needed()

    @property
    def chips(self) -> list[int]:
        """Returns the chips to offer: the least ante, and up to three more up to the highest."""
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
        if self.rules.progressive and rules.progressive:
            new.notes = self.notes
        return new

    def open(self, room: Room, ledger: Ledger) -> None:
        self._open_table(room, chairs=1, meter=self.notes["meter"])

    def prepare(self, room: Room, **stakes: Any) -> None:
        ante = stakes.pop("ante", self.rules.min_ante)
        room.sit(TABLE, self.player, self.rules.balance_needed(ante, **stakes), now=time())
        room.ante(TABLE, self.player, ante, now=time(), **stakes)

    def between_hands(self, room: Room, free: int) -> None:
        if self.player in self.seated:
            room.leave(TABLE, self.player, now=time())
