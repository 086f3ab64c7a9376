"""One player at one table of a ``Room``.

A ``Sitting`` never changes. Each step opens the room as the ledger has it, works it in one
transaction, and only then returns the next sitting. So no two threads share a room, the screen
cannot show what a kill would take back, and a step that fails leaves nothing to undo.

A room holds a stack for as long as its player sits. Here a player keeps a chair at every game, with
one balance, so the stack is held from each deal and freed as each hand ends.
"""

from __future__ import annotations

import json
import secrets
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from time import time
from typing import TYPE_CHECKING, Any, Generic, Self

import poker_fast as pf
from poker_fast._games import GAMES
from poker_fast.fair import Shuffle
from poker_fast.ledger import Account, ConflictError, Entry, Ledger, Snapshot, StorageError
from poker_fast.room import Room
from poker_fast.table.game import Game, GameT, Scene, Values, scene_of
from poker_fast.table.places import TABLE, own_row, room_name, room_row

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand

_FORMAT, _VERSION = "poker_fast.table", 2


def _state(settings: Values, notes: Values, seeds: Sequence[str]) -> str:
    kept = {"settings": settings, "notes": notes, "seeds": seeds}
    return json.dumps({"format": _FORMAT, "version": _VERSION, **kept})


def _room(ledger: Ledger, game: str, player: str) -> Room:
    return Room(ledger, now=time(), name=room_name(game, player))


def _upgraded(ledger: Ledger, game: str, player: str, old: Snapshot) -> Snapshot:
    """A table of version 1 ran itself, and now moves into its room."""
    from poker_fast.room.adopting import adopt

    room = room_name(game, player)
    row, settings, notes = adopt(ledger, old, game=game, player=player, room=room, table=TABLE)
    return ledger.keep(row, _state(settings, notes, ()))


def _store(
    ledger: Ledger,
    snapshot: Snapshot,
    game: Game,
    seeds: Sequence[str],
    step: Callable[[Any, Room], object],
) -> Snapshot:
    """Runs a step on a copy of the game, unless another window has played since ``snapshot``."""
    game, row = copy(game), room_row(game.name, game.player)
    with ledger.transaction():
        if ledger.table(snapshot.table).revision != snapshot.revision:
            raise ConflictError("another window has played at this table")
        room = _room(ledger, game.name, game.player)
        step(game, room)
        if not ledger.table(row).in_play:
            game.seen = room.view(TABLE)
            if game.may_sit(ledger.release(game.player, row).available):
                game.sit(room)
                ledger.release(game.player, row)
        return ledger.keep(snapshot, _state(game.settings, game.notes, seeds))


@dataclass(frozen=True, kw_only=True)
class Sitting(Generic[GameT]):
    """``entry`` is the latest hand, and ``scene`` shows it unless the table is newer."""

    ledger: Ledger
    account: Account
    snapshot: Snapshot
    game: GameT
    typed_seeds: tuple[str, ...]
    entry: Entry | None
    scene: Scene[AnyHand] | None

    @classmethod
    def open(cls, ledger: Ledger, player: str, kind: type[GameT]) -> Self:
        """The player's table as it was left, or a new one with the default options."""
        snapshot = ledger.table(own_row(kind.name, player))
        if snapshot.state is None:
            snapshot = _store(ledger, snapshot, kind(player), (), kind.open)
        return cls._at(ledger, player, kind, snapshot)

    @classmethod
    def _at(cls, ledger: Ledger, player: str, kind: type[GameT], snapshot: Snapshot) -> Self:
        try:
            state = json.loads(snapshot.state or "")
            if (state["format"], state["version"]) == (_FORMAT, 1):
                with ledger.transaction():
                    upgraded = _upgraded(ledger, kind.name, player, snapshot)
                    return cls._at(ledger, player, kind, upgraded)
            if (state["format"], state["version"]) != (_FORMAT, _VERSION):
                raise ValueError("a newer release or another program wrote it")
            seen = _room(ledger, kind.name, player).view(TABLE, player)
            game = kind(
                player, GAMES[kind.name].rules.from_dict(seen["rules"]), **state["settings"]
            )
            game.seen, game.notes, seeds = seen, state["notes"], tuple(state["seeds"])
        except (ConflictError, StorageError, pf.FileFormatError):
            raise
        except (ValueError, KeyError, TypeError) as error:
            raise pf.FileFormatError(
                f"the saved {kind.name} table cannot be read ({error}). It was left untouched"
            ) from None
        entry = ledger.table(room_row(kind.name, player)).entry
        return cls(
            ledger=ledger,
            account=ledger.account(player),
            snapshot=snapshot,
            game=game,
            typed_seeds=seeds,
            entry=entry,
            scene=scene_of(entry, player) if entry and seen["hand"] else None,
        )

    @property
    def player(self) -> str:
        return self.account.name

    @property
    def commitment(self) -> str:
        """That of the next hand's shuffle."""
        return str(self.game.seen["commitment"])

    @property
    def seeds(self) -> tuple[str, ...]:
        """The player's seeds for the next hand."""
        return *self.game.seen["seeds"], *self.typed_seeds

    @property
    def in_play(self) -> bool:
        return self.entry is not None and self.entry.payoffs is None

    @property
    def my_turn(self) -> bool:
        return self.scene is not None and self.scene.hand.player == self.scene.seat

    @property
    def may_move(self) -> bool:
        """In their turn, or ahead of it where the rules let Fantasyland be set early."""
        return self.in_play and bool(self.game.seen["view"]["legal_actions"])

    @property
    def short_of_chips(self) -> bool:
        """Whether the next hand must wait for a buy-in."""
        return not self.in_play and self.account.available < self.game.needed

    def adjust(self, step: Callable[[GameT, Room], object] = lambda game, room: None) -> Self:
        """After a step in the room."""
        snapshot = _store(self.ledger, self.snapshot, self.game, self.typed_seeds, step)
        return self._at(self.ledger, self.player, type(self.game), snapshot)

    def buy_in(self, chips: int) -> Self:
        richer = replace(self, account=self.ledger.buy_in(self.player, chips))
        return richer.adjust() if self.game.may_sit(richer.account.available) else richer

    def reseat(self, new: GameT) -> Self:
        """At a new table. The room keeps the shuffle, since its commitment has been shown."""
        if self.in_play:
            raise pf.IllegalActionError("the options cannot change until the hand is over")

        def reopen(game: GameT, room: Room) -> None:
            room.close(TABLE, now=time())
            game.open(room)

        return replace(self, game=new).adjust(reopen)

    def add_seed(self, seed: str) -> Self:
        """A room takes one seed from a player who is seated, so all go in as one, at the deal."""
        typed, trial = (*self.typed_seeds, seed), Shuffle()
        for text in *self.game.seen["seeds"], " ".join(typed):
            trial.add_seed(text)  # refuses now what the deal would
        return replace(self, typed_seeds=typed).adjust()

    def deal(self, **stakes: Any) -> Self:
        if self.in_play:
            raise pf.IllegalActionError("the hand being played is not over")
        if self.game.finished:
            again = type(self.game)(self.player, self.game.rules, **self.game.settings)
            with self.ledger.transaction():
                return self.reseat(again).deal(**stakes)

        def deal(game: GameT, room: Room) -> None:
            if stack := game.seated.get(self.player):
                self.ledger.hold(self.player, room_row(game.name, self.player), stack)
            game.prepare(room, **stakes)
            # Never on top of the player's own seed: whoever adds the last could choose the deck.
            if self.typed_seeds or not self.seeds:
                seed = " ".join(self.typed_seeds) or secrets.token_hex(16)
                room.add_seed(TABLE, self.player, seed, now=time())
            game.deal(room)

        return replace(self, typed_seeds=()).adjust(deal)

    def play(self, action: object, name: str | None = None) -> Self:
        """After an action by this player, or else by whoever is to act."""
        if self.scene is None or not self.in_play:
            raise pf.IllegalActionError("no hand is being played")
        name = name or self.game.seen["names"][self.scene.hand.player]
        return self.adjust(lambda _, room: room.act(TABLE, name, action, now=time()))

    def automatic_action(self) -> object:
        """The move of the automatic player who is to act, chosen from that seat's view alone."""
        assert self.scene
        hand = self.scene.hand
        return self.game.automatic_action(hand.view(hand.player))
