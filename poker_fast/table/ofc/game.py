"""An OFC table for table stakes: a cash game, or a match in which the stake rises."""

from __future__ import annotations

import secrets
from dataclasses import replace
from typing import Self

from poker_fast import ofc
from poker_fast.ledger import Ledger
from poker_fast.room import Room
from poker_fast.seating import finishing_places
from poker_fast.table.game import YES_NO, Field, GameOfStacks, Scene, Values, amount
from poker_fast.table.ofc.variants import VARIANTS, wording

_RISES = (1, 2, 3, 5, 8, 12, 20, 30, 50, 100)
_FANTASYLANDS = {"14 cards": "plain", "progressive: 14 to 17 cards": "progressive", "none": "none"}
_REPEATS = {"as often as earned": "endless", "once at most": "classic", "never": "never"}
_ROYALTIES = {"American": ofc.AMERICAN, "Russian": ofc.RUSSIAN}
_VARIANTS = {words.choice: variant for variant, words in VARIANTS.items()}


class OpenFace(GameOfStacks):
    """An OFC cash game or match against bots.

    ``depth`` is each stack in points at the first stake. ``level_hands`` is 0 in a cash game.
    """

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
        settings = {"players": players, "stake": stake, "depth": depth, "level_hands": level_hands}
        super().__init__(player, rules, **settings)
        self.level_hands, self.buy_in = level_hands, depth * stake
        self.stakes = [stake * rise for rise in _RISES] if level_hands else [stake]
        self.notes = {"first_button": secrets.randbelow(players)}

    @property
    def stake(self) -> int:
        """Returns the chips for a point, in this hand or the next."""
        return int(self.seen.get("fantasyland_stake") or self.seen["stake"])

    @property
    def headline(self) -> str:
        stake = f"{self.stake:,} a point"
        if self.stake != self.seen["stake"]:
            stake += " for Fantasyland"
        elif rise := self.seen.get("next_stake"):
            stake += f", up in {rise['hands']}"
        return ", ".join(filter(None, [stake, wording(self.rules).headline]))

    @property
    def finished(self) -> bool:
        """Returns whether the match is over for the player. A cash game never is."""
        left = [name for name, chips in self.stacks.items() if chips]
        return bool(self.level_hands) and (len(left) < 2 or self.player not in left)

    def standings(self, last: Scene[ofc.Hand]) -> list[tuple[int, str]]:
        """Returns places and names, by chips left. Broke players rank by their last stacks."""
        brought = dict(zip(last.names, last.hand.stacks or (), strict=True))
        merits = {
            name: (chips, 0 if chips else brought.get(name, 0))
            for name, chips in self.stacks.items()
        }
        return sorted((place, name) for name, place in finishing_places(merits).items())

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
            Field("players", "Opponents", self.settings["players"], {"1": 2, "2": 3}),
            Field("rising", "Stake", bool(self.level_hands), {"cash": False, "rising": True}),
            levels._replace(when=lambda values: values["rising"]),
            amount("stake", "Chips a point", self.settings["stake"]),
            Field("depth", "Stacks, in points", self.settings["depth"], span=(1, 10_000)),
            Field("royalties", "Royalties", rules.royalties, _ROYALTIES | own),
            Field("fantasyland", "Fantasyland", fantasyland, _FANTASYLANDS),
            repeat._replace(when=lambda values: values["fantasyland"] != "none"),
            Field("button", "Button always moves", rules.button_always_moves, YES_NO),
            Field("variant", "Variant", (rules.middle, rules.jokers), _VARIANTS),
        ]

    def changed(self, values: Values) -> Self:
        middle, jokers = values["variant"]
        rules = replace(
            self.rules,
            royalties=values["royalties"],
            fantasyland=values["fantasyland"] != "none",
            progressive=values["fantasyland"] == "progressive",
            repeat=values["repeat"],
            button_always_moves=values["button"],
            middle=middle,
            jokers=jokers,
        )
        settings = {name: values[name] for name in ("players", "stake", "depth")}
        level_hands = values["level_hands"] if values["rising"] else 0
        return type(self)(self.player, rules, **settings, level_hands=level_hands)

    def open(self, room: Room, ledger: Ledger) -> None:
        """Opens the table and seats the bots. A room gives the first button to the last chair."""
        chairs, level_hands = self.settings["players"], self.level_hands or None
        self._open_table(room, chairs=chairs, stake=self.stakes, level_hands=level_hands)
        self._add_bots(room, ledger, chairs - 1 - self.notes["first_button"], rebuy=not level_hands)
