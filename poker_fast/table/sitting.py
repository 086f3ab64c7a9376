"""One player at one table of a ``Room``.

A ``Sitting`` never changes. Each step opens the room as the ledger has it, works it in one
transaction, and only then returns the next sitting. So no two threads share a room, the screen
cannot show what a kill would take back, and a step that fails leaves nothing to undo. No ``Room``
outlives its transaction, so none is ever taken over by another window's.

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
from poker_fast.table.game import GameT, Scene, Values, scene_of
from poker_fast.table.storage_names import TABLE, own_row, room_name, room_row

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand

_FORMAT, _VERSION = "poker_fast.table", 3


def _state(settings: Values, notes: Values, seeds: Sequence[str]) -> str:
    kept = {"settings": settings, "notes": notes, "seeds": seeds}
    return json.dumps({"format": _FORMAT, "version": _VERSION, **kept})


def _room(ledger: Ledger, game: str, player: str) -> Room:
    return Room(ledger, now=time(), name=room_name(game, player))


def _tick(room: Room) -> None:
    """Deals a hand, or else moves one bot, since this room has no clock and no pause.

    A room pauses a table that fails. Raising rolls that back, so the step can be tried again.
    """
    room.tick(time())
    if failure := room.failures().get(TABLE):
        kind, _, cause = failure.partition(": ")
        hand = room.hand(TABLE)
        in_play = hand and hand.player is not None  # the cause may then name a hidden card
        raise pf.PokerError(f"an automatic player failed to move ({kind})" if in_play else cause)


def _upgraded(ledger: Ledger, game: str, player: str, row: Snapshot) -> Snapshot:
    from poker_fast.room.adopting import adopt

    row, kept = adopt(ledger, row, game, player, room=room_name(game, player), table=TABLE)
    return ledger.keep(row, _state(kept["settings"], kept["notes"], kept["seeds"]))


def proof_of(ledger: Ledger, player: str, entry: Entry) -> str | None:
    """Returns the proof of the cards that the player saw, if their table dealt it by scheme 2."""
    if entry.table != room_row(entry.game, player) or not entry.reveal or entry.reveal.scheme == 1:
        return None
    with ledger.transaction():
        return _room(ledger, entry.game, player).proof(entry.id, player)


@dataclass(frozen=True, kw_only=True)
class Sitting(Generic[GameT]):
    """An immutable snapshot of one player's table. Each step returns the next sitting.

    ``entry`` is the latest hand, and ``scene`` shows it unless the table has been reopened since.
    ``rebought`` names the bots that bought in again during the last step.
    """

    ledger: Ledger
    account: Account
    snapshot: Snapshot
    game: GameT
    typed_seeds: tuple[str, ...] = ()
    entry: Entry | None = None
    scene: Scene[AnyHand] | None = None
    rebought: tuple[str, ...] = ()

    @classmethod
    def open(cls, ledger: Ledger, player: str, kind: type[GameT]) -> Self:
        """Returns the player's table as it was left, or a new one with the default options."""
        with ledger.transaction():
            row = ledger.table(own_row(kind.name, player))
            if row.state is None:
                account, game = ledger.account(player), kind(player)
                new = cls(ledger=ledger, account=account, snapshot=row, game=game)
                return new.adjust(lambda game, room: game.open(room, ledger))
            try:
                state = json.loads(row.state)
                if state["format"] != _FORMAT or state["version"] not in range(1, _VERSION + 1):
                    raise ValueError("a newer release or another program wrote it")
                if state["version"] < _VERSION:
                    row = _upgraded(ledger, kind.name, player, row)
                return cls._at(ledger, player, kind, _room(ledger, kind.name, player), row)
            except (ConflictError, StorageError, pf.FileFormatError):
                raise
            except (ValueError, KeyError, TypeError) as error:
                raise pf.FileFormatError(
                    f"the saved {kind.name} table cannot be read ({error}). It was left untouched"
                ) from None

    @classmethod
    def _at(cls, ledger: Ledger, player: str, kind: type[GameT], room: Room, row: Snapshot) -> Self:
        state, seen = json.loads(row.state or ""), room.view(TABLE, player)
        game = kind(player, GAMES[kind.name].rules.from_dict(seen["rules"]), **state["settings"])
        game.seen, game.notes = seen, state["notes"]
        entry = ledger.table(room_row(kind.name, player)).entry
        return cls(
            ledger=ledger,
            account=ledger.account(player),
            snapshot=row,
            game=game,
            typed_seeds=tuple(state["seeds"]),
            entry=entry,
            scene=scene_of(entry, player) if entry and game.seen["hand"] else None,
        )

    @property
    def player(self) -> str:
        return self.account.name

    @property
    def commitment(self) -> str:
        """Returns the commitment of the next hand's shuffle."""
        return str(self.game.seen["commitment"])

    @property
    def seeds(self) -> tuple[str, ...]:
        """Returns the player's seeds for the next hand."""
        return *self.game.seen["seeds"], *self.typed_seeds

    @property
    def in_play(self) -> bool:
        return self.entry is not None and self.entry.payoffs is None

    @property
    def my_turn(self) -> bool:
        """Returns whether the table waits for the player. At a discard, bots may be due too."""
        return any(one["name"] == self.player for one in self.game.seen["deciding"])

    @property
    def bots_turn(self) -> bool:
        return any(one["name"] != self.player for one in self.game.seen["deciding"])

    @property
    def may_move(self) -> bool:
        """Returns whether the player can act: in turn, or early to set a Fantasyland."""
        return self.in_play and bool(self.game.seen["view"]["legal_actions"])

    @property
    def short_of_chips(self) -> bool:
        """Returns whether the next hand must wait for a buy-in."""
        return not self.in_play and self.account.available < self.game.needed

    def adjust(self, step: Callable[[GameT, Room], object] = lambda game, room: None) -> Self:
        """Runs ``step`` on the room in one transaction, and returns the next sitting.

        Raises ``ConflictError`` if another window has played since this sitting was read.
        """
        ledger, player, game = self.ledger, self.player, copy(self.game)
        row = room_row(game.name, player)
        rebought: tuple[str, ...] = ()
        with ledger.transaction():
            if ledger.table(self.snapshot.table).revision != self.snapshot.revision:
                raise ConflictError("another window has played at this table")
            room = _room(ledger, game.name, player)
            step(game, room)
            if not ledger.table(row).in_play:
                news = room.feed(TABLE, after=game.seen["number"]) if game.seated else []
                added = [event["name"] for event in news if event["type"] == "added"]
                rebought = tuple(name for name in added if name != player)
                game.seen = room.view(TABLE)
                game.between_hands(room, ledger.dealer.release(player, row).available)
                ledger.dealer.release(player, row)
            kept = ledger.keep(self.snapshot, _state(game.settings, game.notes, self.typed_seeds))
            return replace(self._at(ledger, player, type(game), room, kept), rebought=rebought)

    def buy_in(self, chips: int) -> Self:
        richer = replace(self, account=self.ledger.buy_in(self.player, chips))
        return richer.adjust() if self.game.may_sit(richer.account.available) else richer

    def reseat(self, new: GameT) -> Self:
        """Reopens the table with new options. The room keeps its commitment if that fits."""
        if self.in_play:
            raise pf.IllegalActionError("the options cannot change until the hand is over")

        def reopen(game: GameT, room: Room) -> None:
            room.close(TABLE, now=time())
            game.open(room, self.ledger)

        return replace(self, game=new).adjust(reopen)

    def add_seed(self, seed: str) -> Self:
        """Notes a seed. A room takes one from each player, so all are joined at the deal."""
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
                self.ledger.dealer.hold(self.player, room_row(game.name, self.player), stack)
            game.prepare(room, **stakes)
            # Never on top of the player's own seed: whoever adds the last could choose the deck.
            if self.typed_seeds or not self.seeds:
                seed = " ".join(self.typed_seeds) or secrets.token_hex(16)
                room.add_seed(TABLE, self.player, seed, now=time())
            _tick(room)

        return replace(self, typed_seeds=()).adjust(deal)

    def play(self, action: object, turn: str | None = None) -> Self:
        """Plays the player's action, for the ``turn`` it was chosen in or else the current one."""
        if not self.in_play:
            raise pf.IllegalActionError("no hand is being played")
        turn = turn or self.game.seen["turn"]
        return self.adjust(
            lambda _, room: room.act(TABLE, self.player, action, now=time(), turn=turn)
        )

    def move_bot(self) -> Self:
        """Lets one bot move, if any has a decision to take."""
        return self.adjust(lambda _, room: _tick(room)) if self.bots_turn else self
