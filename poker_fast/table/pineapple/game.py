"""A Crazy Pineapple cash game: the player, and automatic players who buy in again when broke."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Self

import poker_fast as pf
from poker_fast import pineapple
from poker_fast.table.game import YES_NO, Deal, Field, Game, Values, amount
from poker_fast.table.words import guests

_SEATS = {str(count): count for count in range(2, 15)}
_STRUCTURES = {
    "no limit": pineapple.NoLimit,
    "pot limit": pineapple.PotLimit,
    "half-pot limit": pineapple.HalfPotLimit,
    "fixed limit": pineapple.FixedLimit,
    "spread limit": pineapple.SpreadLimit,
}
DISCARDS = {
    "after the flop, before its betting": "flop",
    "after the flop's betting": "turn",
    "after the first betting, before the flop": "preflop",
    "never: at most two hole cards play": "showdown",
    "none: two hole cards (hold'em)": None,
}


def structure_name(rules: pineapple.Rules) -> str:
    """Such as ``"spread limit 2-10"``."""
    betting = rules.betting
    name = next(name for name, kind in _STRUCTURES.items() if type(betting) is kind)
    if isinstance(betting, pineapple.FixedLimit):
        sizes = dict.fromkeys((betting.small_bet, betting.big_bet))
        return f"{name} {'/'.join(f'{size:,}' for size in sizes)}"
    if isinstance(betting, pineapple.SpreadLimit):
        return f"{name} {betting.least:,}-{betting.most:,}"
    return name


class CashGame(Game):
    """``depth`` is everyone's buy-in, in big blinds."""

    name = "pineapple"
    rules: pineapple.Rules

    def __init__(
        self, player: str, rules: pineapple.Rules | None = None, players: int = 6, depth: int = 100
    ) -> None:
        self.player, self.rules, self._depth = player, rules or pineapple.Rules(), depth
        self.buy_in = depth * self.rules.big_blind
        self.table = pineapple.Table(self.rules, players)
        for name in (player, *guests(player, players - 1)):
            self.table.join(name, self.buy_in)
        self.table.draw_for_button()

    @property
    def settings(self) -> dict[str, Any]:
        return {"players": self.table.chairs, "depth": self._depth}

    @property
    def headline(self) -> str:
        rules = self.rules
        blinds = f"blinds {rules.small_blind:,}/{rules.big_blind:,}"
        return f"{structure_name(rules)}{', high-low' if rules.high_low else ''}, {blinds}"

    @property
    def stack(self) -> int:
        """The part of the player's balance that is on the table."""
        return self.table.player(self.player).chips

    @property
    def needed(self) -> int:
        return self.stack or self.buy_in

    @property
    def broke(self) -> list[str]:
        return [player.name for player in self.table.players if not player.chips]

    def top_up(self, free: int) -> None:
        """Brings the player's stack up to the buy-in, or as near as ``free`` chips allow."""
        self.table.buy_in(self.player, min(self.buy_in, free) - self.stack)

    def fields(self) -> list[Field]:
        rules, betting, big = self.rules, self.rules.betting, self.rules.big_blind

        def size(name: str, label: str, kind: type, usual: int) -> Field:
            field = amount(name, label, getattr(betting, name, usual))
            return field._replace(when=lambda values: values["betting"] is kind)

        return [
            Field("players", "Players", self.table.chairs, _SEATS),
            Field("betting", "Betting", type(betting), _STRUCTURES),
            size("small_bet", "  Each bet and raise", pineapple.FixedLimit, big),
            size("big_bet", "  On turn and river", pineapple.FixedLimit, big),
            size("least", "  Least bet or raise", pineapple.SpreadLimit, big),
            size("most", "  Most bet or raise", pineapple.SpreadLimit, 5 * big),
            amount("small_blind", "Small blind", rules.small_blind, least=0),
            amount("big_blind", "Big blind", big),
            amount("ante", "Ante", rules.ante, least=0),
            Field("depth", "Stacks, in big blinds", self._depth, span=(1, 10_000)),
            Field("discard", "Discard", rules.discard, DISCARDS),
            Field("high_low", "High-low split", rules.high_low, YES_NO),
        ]

    def changed(self, values: Values) -> Self:
        kind, old = values["betting"], self.rules.betting
        sizes = {name: values[name] for name in ("small_bet", "big_bet", "least", "most")}
        sizes = {name: size for name, size in sizes.items() if name in kind.__dataclass_fields__}
        betting = replace(old, **sizes) if type(old) is kind else kind(**sizes)
        names = "small_blind", "big_blind", "ante", "discard", "high_low"
        rules = replace(self.rules, betting=betting, **{name: values[name] for name in names})
        return type(self)(self.player, rules, values["players"], values["depth"])

    def deal(self, deck: pf.Deck, **stakes: Any) -> Deal:
        for name in self.broke:
            self.table.buy_in(name, self.buy_in)
        hold = self.stack
        return Deal(self.table.deal(deck), self.table.names, hold)

    def play(self, hand: pineapple.Hand, action: Any) -> pineapple.Hand:
        assert self.table.hand
        self.table.hand.apply(action)
        return self.table.hand

    def save(self) -> str:
        return self.table.to_json()

    def restore(self, saved: str) -> None:
        self.table = pineapple.Table.from_json(saved)
