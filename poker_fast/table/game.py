"""What the table asks of each game: its options, and how it sets a room's table for them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from time import time
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Self, TypeAlias, TypeVar

from poker_fast._games import GAMES
from poker_fast.ledger import Entry
from poker_fast.table.places import TABLE
from poker_fast.table.words import guests, seat_label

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
    """A field for chips."""
    return Field(name, label, value, span=(least, max(MAX_AMOUNT, value)))


class Scene(NamedTuple, Generic[HandT]):
    """A hand as one player sees it. With ``face_up``, as it may be seen once it is over."""

    hand: HandT
    names: tuple[str, ...]
    seat: int
    face_up: bool = False


def scene_of(entry: Entry, player: str) -> Scene[AnyHand]:
    """A stored hand, from the player's seat."""
    return Scene(entry.hand(), tuple(map(seat_label, entry.names)), entry.names.index(player))


class Game(ABC):
    """``seen`` is the room's view of the table. ``notes`` is what the room does not keep of it."""

    name: ClassVar[str]

    def __init__(self, player: str, rules: BaseRules | None = None, **settings: Any) -> None:
        """A new table. ``settings`` are what the rules leave open, such as the number of seats."""
        self.player, self.settings = player, settings
        self.rules = rules or GAMES[self.name].rules()
        self.seen: Values = {"players": []}
        self.notes: Values = {}

    @property
    def seated(self) -> dict[str, int]:
        """The chips of those who have a chair."""
        return {one["name"]: one["chips"] for one in self.seen["players"]}

    @property
    @abstractmethod
    def headline(self) -> str:
        """The stakes in a few words."""

    @property
    @abstractmethod
    def needed(self) -> int:
        """The free chips that the player must have for the next hand."""

    @property
    def broke(self) -> list[str]:
        """Who will buy in again at the next deal."""
        return []

    @property
    def finished(self) -> bool:
        """Whether the next hand is that of a new table."""
        return False

    def may_sit(self, free: int) -> bool:
        """Whether the player has yet to take a chair, and can with so many free chips."""
        return False

    def sit(self, room: Room) -> None:
        """Seats the player, in a game where they stay from hand to hand."""
        raise NotImplementedError

    def automatic_action(self, view: object) -> object:
        """A guest's move."""
        return GAMES[self.name].auto_action(view)

    def _open_table(self, room: Room, **terms: Any) -> None:
        room.open(TABLE, self.rules, now=time(), clock=None, pause=0, **terms)

    @abstractmethod
    def fields(self) -> list[Field]:
        """The options, as they stand."""

    @abstractmethod
    def changed(self, values: Values) -> Self:
        """A new table with these options."""

    @abstractmethod
    def open(self, room: Room) -> None:
        """Opens the table, and seats the guests."""

    @abstractmethod
    def prepare(self, room: Room, **stakes: Any) -> None:
        """Seats the player, with all that comes before a deal."""

    def deal(self, room: Room) -> None:
        """The table has no clock and no pause, so a tick deals, and nothing else does."""
        room.tick(time())


class GameOfStacks(Game):
    """The player and some guests, who all start with ``buy_in``."""

    buy_in: int

    @property
    def stacks(self) -> dict[str, int]:
        """Everyone's chips, clockwise from the player's."""
        names = self.player, *guests(self.player, self.settings["players"] - 1)
        return dict.fromkeys(names, self.buy_in) | self.seated

    @property
    def stack(self) -> int:
        """The part of the player's balance that is on the table."""
        return self.stacks[self.player]

    @property
    def deal_label(self) -> str:
        if self.finished:
            return "DEAL A NEW MATCH"
        return "DEAL" if self.stack else f"REBUY {self.buy_in:,} AND DEAL"

    @property
    def needed(self) -> int:
        return self.buy_in if self.finished else self.stack or self.buy_in

    @property
    def broke(self) -> list[str]:
        return [name for name, chips in self.stacks.items() if not chips]

    def may_sit(self, free: int) -> bool:
        return self.player not in self.seated and free >= self.buy_in

    def sit(self, room: Room) -> None:
        room.sit(TABLE, self.player, self.buy_in, now=time())

    def _open_with_guests(self, room: Room, own_chair: int, **terms: Any) -> None:
        chairs = self.settings["players"]
        self._open_table(room, chairs=chairs, **terms)
        for chair, name in enumerate(guests(self.player, chairs - 1), own_chair + 1):
            room.sit(TABLE, name, self.buy_in, now=time(), chair=chair % chairs, house=True)

    def prepare(self, room: Room, **stakes: Any) -> None:
        if self.player not in self.seated:
            self.sit(room)
        for name in self.broke:
            room.add_chips(TABLE, name, self.buy_in, now=time())


GameT = TypeVar("GameT", bound=Game)
