"""An OFC table for table stakes: a cash game, or a match in which the stake rises."""

from __future__ import annotations

import secrets
from dataclasses import replace
from typing import Any, Self

import poker_fast as pf
from poker_fast import ofc
from poker_fast.table.game import YES_NO, Deal, Field, Game, Values, amount
from poker_fast.table.words import guests

_RISES = (1, 2, 3, 5, 8, 12, 20, 30, 50, 100)
_FANTASYLANDS = {"14 cards": "plain", "progressive: 14 to 17 cards": "progressive", "none": "none"}
_REPEATS = {"as often as earned": "endless", "once at most": "classic", "never": "never"}
_ROYALTIES = {"American": ofc.AMERICAN, "Russian": ofc.RUSSIAN}


class OpenFace(Game):
    """``depth`` is each stack in points at the first stake. ``level_hands`` is 0 for cash."""

    name = "ofc"
    rules: ofc.Rules

    def __init__(
        self,
        player: str,
        rules: ofc.Rules | None = None,
        players: int = 2,
        stake: int = 1,
        depth: int = 200,
        level_hands: int = 0,
    ) -> None:
        self.player, self.rules = player, rules or ofc.Rules()
        self._players, self._stake, self._depth = players, stake, depth
        self.level_hands, self.buy_in = level_hands, depth * stake
        self.stakes = [stake * rise for rise in _RISES] if level_hands else [stake]
        self.match = self._new_match()

    def _new_match(self) -> ofc.Match:
        return ofc.Match(
            self.rules,
            self._players,
            self.stakes,
            stacks=[self.buy_in] * self._players,
            names=[self.player, *guests(self.player, self._players - 1)],
            level_hands=self.level_hands or None,
            button=secrets.randbelow(self._players),
        )

    @property
    def settings(self) -> dict[str, Any]:
        return {
            "players": self._players,
            "stake": self._stake,
            "depth": self._depth,
            "level_hands": self.level_hands,
        }

    @property
    def headline(self) -> str:
        stake, played = f"{self.match.stake:,} a point", self.match.hands_played
        if not self.level_hands or self.match.stake == self.stakes[-1]:
            return stake
        return f"{stake}, up in {self.level_hands - played % self.level_hands}"

    @property
    def stacks(self) -> dict[str, int]:
        return dict(zip(self.match.names, self.match.stacks or (), strict=True))

    @property
    def finished(self) -> bool:
        """Whether the match is over for the player. A cash game never is."""
        return bool(self.level_hands) and (self.match.over or not self.stacks[self.player])

    @property
    def needed(self) -> int:
        return self.buy_in if self.finished else self.stacks[self.player] or self.buy_in

    @property
    def broke(self) -> list[str]:
        return [name for name, stack in self.stacks.items() if not (stack or self.level_hands)]

    def fields(self) -> list[Field]:
        rules = self.rules
        fantasyland = (
            "progressive" if rules.progressive else "plain" if rules.fantasyland else "none"
        )
        own = {} if rules.royalties in _ROYALTIES.values() else {"your own": rules.royalties}
        levels = Field(
            "level_hands", "  Hands at each stake", self.level_hands or 4, span=(1, 1000)
        )
        repeat = Field("repeat", "  Staying in it", rules.repeat, _REPEATS)
        return [
            Field("players", "Opponents", self._players, {"1": 2, "2": 3}),
            Field("rising", "Stake", bool(self.level_hands), {"cash": False, "rising": True}),
            levels._replace(when=lambda values: values["rising"]),
            amount("stake", "Chips a point", self._stake),
            Field("depth", "Stacks, in points", self._depth, span=(1, 10_000)),
            Field("royalties", "Royalties", rules.royalties, _ROYALTIES | own),
            Field("fantasyland", "Fantasyland", fantasyland, _FANTASYLANDS),
            repeat._replace(when=lambda values: values["fantasyland"] != "none"),
            Field("button", "Button always moves", rules.button_always_moves, YES_NO),
        ]

    def changed(self, values: Values) -> Self:
        rules = replace(
            self.rules,
            royalties=values["royalties"],
            fantasyland=values["fantasyland"] != "none",
            progressive=values["fantasyland"] == "progressive",
            repeat=values["repeat"],
            button_always_moves=values["button"],
        )
        settings = {name: values[name] for name in ("players", "stake", "depth")}
        level_hands = values["level_hands"] * values["rising"]
        return type(self)(self.player, rules, **settings, level_hands=level_hands)

    def deal(self, deck: pf.Deck, **stakes: Any) -> Deal:
        if self.finished:
            self.match = self._new_match()
        for name in self.broke:
            self.match.add_chips(self.match.names.index(name), self.buy_in)
        names = tuple(self.match.names[player] for player in self.match.seats)
        return Deal(self.match.deal(deck), names, self.stacks[self.player])

    def play(self, hand: ofc.Hand, action: Any) -> ofc.Hand:
        played = self.match.hand
        assert played
        played.apply(action)
        if played.player is None:
            self.match.settle()
        return played

    def save(self) -> str:
        return self.match.to_json()

    def restore(self, saved: str) -> None:
        self.match = ofc.Match.from_json(saved)
