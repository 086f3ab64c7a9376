"""One player at one table: the game, the ledger and the shuffle, kept in step.

A ``Sitting`` never changes. Each step works on a copy of the game, stores the result, and only then
returns the next sitting. So the screen cannot show what a kill would take back, and a step that
fails leaves nothing to undo.
"""

from __future__ import annotations

import json
import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar

import poker_fast as pf
from poker_fast._games import GAMES
from poker_fast.fair import Shuffle
from poker_fast.ledger import Account, Entry, Ledger, Snapshot
from poker_fast.table.game import Game, Scene
from poker_fast.table.words import plain

GameT = TypeVar("GameT", bound=Game)

_FORMAT, _VERSION = "poker_fast.table", 1


def table_name(game: str, player: str) -> str:
    return f"{game}/{player}"


def scene_of(entry: Entry, player: str) -> Scene:
    """A stored hand, from the player's seat."""
    return Scene(entry.hand(), tuple(map(plain, entry.names)), entry.names.index(player))


def _state(game: Game, shuffle: Shuffle, dealt: bool) -> str:
    return json.dumps(
        {
            "format": _FORMAT,
            "version": _VERSION,
            "rules": game.rules.to_dict(),
            "settings": game.settings,
            "game": game.save(),
            "shuffle": shuffle.to_json(),
            "dealt": dealt,
        }
    )


def _read(kind: type[GameT], player: str, text: str) -> tuple[GameT, Shuffle, bool]:
    try:
        state = json.loads(text)
        if (state["format"], state["version"]) != (_FORMAT, _VERSION):
            raise ValueError("a newer release or another program wrote it")
        rules = GAMES[kind.name].rules.from_dict(state["rules"])
        game = kind(player, rules, **state["settings"])
        game.restore(state["game"])
        return game, Shuffle.from_json(state["shuffle"]), bool(state["dealt"])
    except (ValueError, KeyError, TypeError) as error:
        raise pf.FileFormatError(
            f"the saved {kind.name} table cannot be read ({error}). It was left untouched"
        ) from None


@dataclass(frozen=True)
class Sitting(Generic[GameT]):
    """``shuffle`` is the next hand's. ``scene`` is the latest hand, if this table has had one."""

    ledger: Ledger
    account: Account
    snapshot: Snapshot
    game: GameT
    shuffle: Shuffle
    scene: Scene | None

    @classmethod
    def open(cls, ledger: Ledger, player: str, kind: type[GameT]) -> Self:
        """The player's table as it was left, or a new one with the default options."""
        snapshot = ledger.table(table_name(kind.name, player))
        if snapshot.state is None:
            snapshot = ledger.keep(snapshot, _state(kind(player), Shuffle(), dealt=False))
        return cls._at(ledger, player, kind, snapshot)

    @classmethod
    def _at(cls, ledger: Ledger, player: str, kind: type[GameT], snapshot: Snapshot) -> Self:
        game, shuffle, dealt = _read(kind, player, snapshot.state or "")
        scene = scene_of(snapshot.entry, player) if dealt and snapshot.entry else None
        return cls(ledger, ledger.account(player), snapshot, game, shuffle, scene)

    def _next(self, snapshot: Snapshot) -> Self:
        return self._at(self.ledger, self.player, type(self.game), snapshot)

    def _copies(self) -> tuple[GameT, Shuffle, bool]:
        return _read(type(self.game), self.player, self.snapshot.state or "")

    @property
    def player(self) -> str:
        return self.account.name

    @property
    def in_play(self) -> bool:
        return self.snapshot.in_play

    @property
    def my_turn(self) -> bool:
        return self.scene is not None and self.scene.hand.player == self.scene.seat

    @property
    def short_of_chips(self) -> bool:
        """Whether the next hand must wait for a buy-in."""
        return not self.in_play and self.account.available < self.game.needed

    def buy_in(self, chips: int) -> Self:
        return replace(self, account=self.ledger.buy_in(self.player, chips))

    def reseat(self, game: GameT) -> Self:
        """At a new table. The shuffle stays, since its commitment has been shown."""
        if self.in_play:
            raise pf.IllegalActionError("the options cannot change until the hand is over")
        return self._next(self.ledger.keep(self.snapshot, _state(game, self.shuffle, dealt=False)))

    def adjust(self, change: Callable[[GameT, Shuffle], object]) -> Self:
        """After a change to the table or to the next shuffle that is no move in a hand."""
        game, shuffle, dealt = self._copies()
        change(game, shuffle)
        return self._next(self.ledger.keep(self.snapshot, _state(game, shuffle, dealt)))

    def deal(self, **stakes: Any) -> Self:
        game, shuffle, _ = self._copies()
        # Never on top of the player's own seed: whoever adds the last one could choose the deck.
        if not shuffle.seeds:
            shuffle.add_seed(secrets.token_hex(16))
        hand, names, hold = game.deal(shuffle.deck(), **stakes)
        state = _state(game, Shuffle(), dealt=True)
        holds = {self.player: hold}
        return self._next(
            self.ledger.begin(self.snapshot, hand, names, holds, shuffle=shuffle, state=state)
        )

    def play(self, action: Any) -> Self:
        """After an action by whoever is to act."""
        if self.scene is None or not self.in_play:
            raise pf.IllegalActionError("no hand is being played")
        game, shuffle, _ = self._copies()
        hand = game.play(self.scene.hand.copy(), action)
        state = _state(game, shuffle, dealt=True)
        return self._next(self.ledger.advance(self.snapshot, hand, state=state))

    def automatic_action(self) -> Any:
        """The move of the automatic player who is to act, chosen from that seat's view alone."""
        assert self.scene
        hand = self.scene.hand
        return GAMES[self.game.name].auto_action(hand.view(hand.player))
