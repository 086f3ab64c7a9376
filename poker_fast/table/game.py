"""The interface that each game gives the table: its options, and how it sets up a room."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from time import time
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Self, TypeAlias, TypeVar

from poker_fast._games import GAMES
from poker_fast.ledger import Entry, Ledger
from poker_fast.table.storage_names import TABLE
from poker_fast.table.words import bot_names, seat_label

if TYPE_CHECKING:
    from poker_fast._support.settings import BaseRules
    from poker_fast.hands import AnyHand
    from poker_fast.room import Room

Values: TypeAlias = Mapping[str, Any]
HandT = TypeVar("HandT")

MAX_AMOUNT = 10**9
YES_NO = {"no": False, "yes": True}


class Field(NamedTuple):
    """A line of a form: one of ``choices`` (by label), a whole number in ``span``, or text."""

    name: str
    label: str
    value: Any
    choices: Mapping[str, Any] | None = None
    span: tuple[int, int] | None = None
    when: Callable[[Values], bool] = lambda values: True


def amount(name: str, label: str, value: int, least: int = 1) -> Field:
    """Returns a field for an amount of chips."""
    return Field(name, label, value, span=(least, max(MAX_AMOUNT, value)))


class Scene(NamedTuple, Generic[HandT]):
    """A hand as one player sees it. With ``face_up``, as it may be seen once it is over."""

    hand: HandT
    names: tuple[str, ...]
    seat: int
    face_up: bool = False


def scene_of(entry: Entry, player: str) -> Scene[AnyHand]:
    """Returns a stored hand as it is seen from the player's seat."""
    return Scene(entry.hand(), tuple(map(seat_label, entry.names)), entry.names.index(player))


def was_played_out(entry: Entry) -> bool:
    """Returns whether a hand is over, and was not voided by a room that shares the ledger."""
    return entry.payoffs is not None and not entry.voided


class Game(ABC):
    """One game's rules and settings, and the way that it opens a table and seats the player.

    ``seen`` is the room's view of the table. ``notes`` holds what the room does not store.
    """

    name: ClassVar[str]

    def __init__(self, player: str, rules: BaseRules | None = None, **settings: Any) -> None:
        """Takes the rules, and ``settings`` for what they leave open, such as the seats."""
        self.player, self.settings = player, settings
        self.rules = rules or GAMES[self.name].rules()
        self.seen: Values = {"players": []}
        self.notes: Values = {}

    @property
    def seated(self) -> dict[str, int]:
        """Returns the chips of each seated player, by name."""
        return {one["name"]: one["chips"] for one in self.seen["players"]}

    @property
    @abstractmethod
    def headline(self) -> str:
        """Returns the stakes in a few words."""

    @property
    @abstractmethod
    def needed(self) -> int:
        """Returns the available chips that the player must have for the next hand."""

    @property
    def finished(self) -> bool:
        """Returns whether the match is over, so that the next hand starts a new one."""
        return False

    def may_sit(self, free: int) -> bool:
        """Returns whether the player has no chair yet, and can afford one with ``free`` chips."""
        return False

    @abstractmethod
    def between_hands(self, room: Room, free: int) -> None:
        """Seats or unseats the player, who has so many free chips, while no hand is in play."""

    def _open_table(self, room: Room, **terms: Any) -> None:
        room.open(TABLE, self.rules, now=time(), clock=None, pause=0, **terms)

    @abstractmethod
    def fields(self) -> list[Field]:
        """Returns the fields of the OPTIONS form, with their present values."""

    @abstractmethod
    def changed(self, values: Values) -> Self:
        """Returns a new game with these options."""

    @abstractmethod
    def open(self, room: Room, ledger: Ledger) -> None:
        """Opens the table, and seats the bots."""

    @abstractmethod
    def prepare(self, room: Room, **stakes: Any) -> None:
        """Seats the player, and does all else that must come before a deal."""


class GameOfStacks(Game):
    """A game in which the player and some bots all start with a stack of ``buy_in``."""

    buy_in: int

    @property
    def stacks(self) -> dict[str, int]:
        """Returns everyone's chips, clockwise from the player, who may not be seated yet."""
        bots = {one["chair"]: one["name"] for one in self.seen["players"] if one["bot"]}
        names = [bots.get(chair, self.player) for chair in range(self.seen["chairs"])]
        own, seated = names.index(self.player), self.seated
        return {name: seated.get(name, self.buy_in) for name in names[own:] + names[:own]}

    @property
    def stack(self) -> int:
        """Returns the part of the player's balance that is on the table."""
        return self.stacks[self.player]

    @property
    def deal_label(self) -> str:
        if self.finished:
            return "DEAL A NEW MATCH"
        return "DEAL" if self.stack else f"REBUY {self.buy_in:,} AND DEAL"

    @property
    def needed(self) -> int:
        return self.buy_in if self.finished else self.stack or self.buy_in

    def may_sit(self, free: int) -> bool:
        return self.player not in self.seated and free >= self.buy_in

    def between_hands(self, room: Room, free: int) -> None:
        if self.may_sit(free):
            self.sit(room)

    def sit(self, room: Room) -> None:
        room.sit(TABLE, self.player, self.buy_in, now=time())

    def _add_bots(self, room: Room, ledger: Ledger, own_chair: int, **how: Any) -> None:
        chairs = self.settings["players"]
        for at, name in enumerate(bot_names(self.player, chairs - 1, ledger), own_chair + 1):
            room.add_bot(TABLE, now=time(), name=name, chips=self.buy_in, chair=at % chairs, **how)

    def prepare(self, room: Room, **stakes: Any) -> None:
        if self.player not in self.seated:
            self.sit(room)
        elif not self.stack:
            room.add_chips(TABLE, self.player, self.buy_in, now=time())


GameT = TypeVar("GameT", bound=Game)
