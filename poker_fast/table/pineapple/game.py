"""A Crazy Pineapple cash game: the player, and automatic players who buy in again when broke."""

from __future__ import annotations

from dataclasses import replace
from time import time
from typing import Self

import poker_fast as pf
from poker_fast import pineapple
from poker_fast.ledger import Ledger
from poker_fast.room import Room
from poker_fast.table.game import YES_NO, Field, GameOfStacks, Values, amount
from poker_fast.table.storage_names import TABLE

_SEATS = {str(count): count for count in range(2, 15)}
_STRUCTURES = {
    "no limit": pineapple.NoLimit,
    "pot limit": pineapple.PotLimit,
    "half-pot limit": pineapple.HalfPotLimit,
    "fixed limit": pineapple.FixedLimit,
    "spread limit": pineapple.SpreadLimit,
}
_BOTS = {"easy (basic)": "easy", "strong (auto)": "auto", "strongest (expert)": "expert"}
DISCARDS = {
    "after the flop, before its betting": "flop",
    "after the flop's betting": "turn",
    "after the first betting, before the flop": "preflop",
    "never: at most two hole cards play": "showdown",
    "none: two hole cards (hold'em)": None,
}


def structure_name(rules: pineapple.Rules) -> str:
    """Returns the betting structure in words, such as ``"spread limit 2-10"``."""
    betting = rules.betting
    name = next(name for name, kind in _STRUCTURES.items() if type(betting) is kind)
    if isinstance(betting, pineapple.FixedLimit):
        sizes = dict.fromkeys((betting.small_bet, betting.big_bet))
        return f"{name} {'/'.join(f'{size:,}' for size in sizes)}"
    if isinstance(betting, pineapple.SpreadLimit):
        return f"{name} {betting.least:,}-{betting.most:,}"
    return name


class CashGame(GameOfStacks):
    """A Crazy Pineapple cash game against bots.

    ``depth`` is everyone's buy-in, in big blinds. The bots are ``auto`` unless they are ``easy``,
    which is the basic player, or ``expert``.
    """

    name = "pineapple"
    rules: pineapple.Rules

    def __init__(
        self,
        player: str,
        rules: pineapple.Rules | None = None,
        players: int = 6,
        depth: int = 100,
        easy: bool = False,
        expert: bool = False,
    ) -> None:
        super().__init__(player, rules, players=players, depth=depth)
        self.bots = "easy" if easy else "expert" if expert else "auto"
        if self.bots != "auto":
            self.settings[self.bots] = True
        self.buy_in = depth * self.rules.big_blind
        self.notes = {"draw": {}}

    @property
    def headline(self) -> str:
        rules = self.rules
        blinds = f"blinds {rules.small_blind:,}/{rules.big_blind:,}"
        return f"{structure_name(rules)}{', high-low' if rules.high_low else ''}, {blinds}"

    @property
    def draw(self) -> dict[str, pf.Card]:
        """Returns the card that each player drew for the first button."""
        return {name: pf.Card(card) for name, card in self.notes["draw"].items()}

    def top_up(self, room: Room, free: int) -> None:
        """Brings the player's stack up to the buy-in, or as near as ``free`` chips allow."""
        room.add_chips(TABLE, self.player, min(self.buy_in, free) - self.stack, now=time())

    def fields(self) -> list[Field]:
        rules, betting, big = self.rules, self.rules.betting, self.rules.big_blind

        def size(name: str, label: str, kind: type, usual: int) -> Field:
            field = amount(name, label, getattr(betting, name, usual))
            return field._replace(when=lambda values: values["betting"] is kind)

        return [
            Field("players", "Players", self.settings["players"], _SEATS),
            Field("betting", "Betting", type(betting), _STRUCTURES),
            size("small_bet", "  Each bet and raise", pineapple.FixedLimit, big),
            size("big_bet", "  On turn and river", pineapple.FixedLimit, big),
            size("least", "  Least bet or raise", pineapple.SpreadLimit, big),
            size("most", "  Most bet or raise", pineapple.SpreadLimit, 5 * big),
            amount("small_blind", "Small blind", rules.small_blind, least=0),
            amount("big_blind", "Big blind", big),
            amount("ante", "Ante", rules.ante, least=0),
            Field("depth", "Stacks, in big blinds", self.settings["depth"], span=(1, 10_000)),
            Field("discard", "Discard", rules.discard, DISCARDS),
            Field("high_low", "High-low split", rules.high_low, YES_NO),
            Field("bots", "Opponents", self.bots, _BOTS),
        ]

    def changed(self, values: Values) -> Self:
        kind, old = values["betting"], self.rules.betting
        sizes = {name: values[name] for name in ("small_bet", "big_bet", "least", "most")}
        sizes = {name: size for name, size in sizes.items() if name in kind.__dataclass_fields__}
        betting = replace(old, **sizes) if type(old) is kind else kind(**sizes)
        names = "small_blind", "big_blind", "ante", "discard", "high_low"
        rules = replace(self.rules, betting=betting, **{name: values[name] for name in names})
        bots = {name: values["bots"] == name for name in ("easy", "expert")}
        return type(self)(self.player, rules, values["players"], values["depth"], **bots)

    def open(self, room: Room, ledger: Ledger) -> None:
        chairs = self.settings["players"]
        self._open_table(room, chairs=chairs, min_buy_in=1, max_buy_in=self.buy_in)
        self._add_bots(room, ledger, own_chair=0, player=self.bots)

    def sit(self, room: Room) -> None:
        before = self.seen["number"]
        super().sit(room)
        (draw,) = (event for event in room.feed(TABLE, after=before) if event["type"] == "draw")
        self.notes = {"draw": draw["cards"]}
