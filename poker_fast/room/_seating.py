"""Who sits where at one table, with what chips. Each game says how it deals them in."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, TypeAlias

from poker_fast._games import game_named, game_of
from poker_fast._support.checks import MAX_CHIPS, instance, show, whole
from poker_fast.decks import Deck
from poker_fast.errors import IllegalActionError, RulesError
from poker_fast.hands import BaseHand

AnyHand: TypeAlias = BaseHand[Any, Any]

MAX_NAME = 64


def check_name(what: str, name: object) -> str:
    """A name that every game, history and terminal can show."""
    text = instance(what, name, str)
    if not text.strip() or len(text) > MAX_NAME or not text.isprintable():
        raise RulesError(f"{what} is 1 to {MAX_NAME} printable characters, not {show(name)}")
    return text


@dataclass(kw_only=True)
class Seat:
    """``carried`` is what the game keeps for the player between hands, in JSON's types."""

    name: str
    chair: int
    chips: int
    sitting_out: bool = False
    carried: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Terms:
    """What a table is opened with, beside its rules."""

    chairs: int
    min_buy_in: int = 1
    max_buy_in: int = MAX_CHIPS
    tournament: bool = False
    seed: int | None = None


class Seating(ABC):
    """A call that is refused changes nothing. ``hand`` and ``names`` are those of the last deal."""

    def __init__(self, rules: Any, terms: Terms) -> None:
        self.rules, self.terms = rules, terms
        self.stake = 1
        self.hand: AnyHand | None = None
        self.names: tuple[str, ...] = ()
        self.in_play = False

    @property
    @abstractmethod
    def seats(self) -> list[Seat]:
        """Everyone seated, by chair. Change none of them."""

    @property
    @abstractmethod
    def can_deal(self) -> bool:
        """Whether enough players are ready, if no hand is in play."""

    @property
    def expecting(self) -> list[str]:
        """Those for whose stakes the deal should wait a while."""
        return []

    @property
    def dealt_in(self) -> tuple[str, ...]:
        """``names``, less a dealer who has a seat."""
        return self.names

    @abstractmethod
    def join(self, seat: Seat, *, post: bool = False) -> None:
        """Takes a newcomer, whose name and chair are free."""

    @abstractmethod
    def leave(self, name: str) -> Seat:
        """Frees the chair of a player who is in no hand."""

    @abstractmethod
    def add_chips(self, name: str, chips: int) -> None:
        """They play from the next hand."""

    @abstractmethod
    def sit_out(self, name: str) -> None:
        """From the next hand."""

    @abstractmethod
    def sit_in(self, name: str, *, post: bool = False) -> None:
        """From the next hand that the game allows."""

    @abstractmethod
    def by_turn(self, chairs: Iterable[int]) -> list[int]:
        """These chairs, from the one that is due the worst position soonest."""

    @abstractmethod
    def _deal(self, deck: Deck, bomb_pot: int | None, meter: Any) -> tuple[AnyHand, Sequence[str]]:
        """The next hand, and who is in each of its seats."""

    @abstractmethod
    def _settle(self, hand: Any) -> None:
        """Books the finished hand."""

    @abstractmethod
    def _saved(self) -> Any:
        """The game's own part of ``to_dict``."""

    @abstractmethod
    def _restore(self, saved: Any) -> None:
        """The reverse of ``_saved``."""

    def set_stakes(self, rules: Any, stake: int) -> None:
        """For the hands to come. ``stake`` is the chips for a point, in a game that has points."""
        if stake != 1:
            raise RulesError(f"this game has no points to put a stake of {stake:,} on")
        self.rules = rules

    def at_level(self, rules: Any, factor: int) -> None:
        """Plays a tournament's rules for stakes so many times as high."""
        raise RulesError(f"{game_of(rules).title} has no tournaments")

    def put_up(self, name: str, **stakes: Any) -> None:
        """A player's stakes for the next hand, in a game where the player chooses them."""
        raise IllegalActionError("this game takes no stakes before the deal")

    def check_bomb_pot(self, ante: int) -> int:
        """The ante, if ``deal`` takes it for a bomb pot."""
        raise IllegalActionError("this game has no bomb pots")

    def draw_for_button(self) -> dict[str, str]:
        """Makes the draw ahead of the first deal, if one is due, and gives each player's card."""
        return {}

    def meter_for(self, shared: Any) -> Any:
        """The progressive meter that it needs, if any: ``shared``, or without one a new one."""
        return None

    def resume(self, hand: AnyHand) -> None:
        """Takes the last hand as it has been played on since the seating was saved."""
        self.hand = hand

    def seat(self, name: str) -> Seat:
        """The seat of this player."""
        instance("a name", name, str)
        for seat in self.seats:
            if seat.name == name:
                return seat
        raise IllegalActionError(f"{show(name)} is not at the table")

    @property
    def free_chairs(self) -> list[int]:
        """The chairs that nobody has."""
        return sorted(set(range(self.terms.chairs)) - {seat.chair for seat in self.seats})

    def is_playing(self, name: str) -> bool:
        """Whether the player was dealt into a hand that is not yet settled."""
        return instance("a name", name, str) in self.dealt_in and self.in_play

    def deal(self, deck: Deck, *, bomb_pot: int | None = None, meter: Any = None) -> AnyHand:
        """Starts the next hand."""
        hand, names = self._deal(deck, bomb_pot, meter)
        self.hand, self.names, self.in_play = hand, tuple(names), True
        return hand

    def settle(self) -> None:
        """Books the hand, which is over."""
        self._settle(self.hand)
        self.in_play = False

    def to_dict(self) -> dict[str, Any]:
        """All but ``hand``, in JSON's types."""
        return {
            "game": game_of(self.rules).name,
            "rules": self.rules.to_stored(),
            "terms": vars(self.terms),
            "stake": self.stake,
            "names": self.names,
            "in_play": self.in_play,
            "own": self._saved(),
        }


class Chairs(Seating):
    """The seating of a game whose players owe nothing for coming and going."""

    def __init__(self, rules: Any, terms: Terms) -> None:
        super().__init__(rules, terms)
        self._seats: dict[str, Seat] = {}

    @property
    def seats(self) -> list[Seat]:
        return sorted(self._seats.values(), key=lambda seat: seat.chair)

    def _check_buy_in(self, held: int, chips: int) -> None:
        terms = self.terms
        if held >= terms.max_buy_in:
            raise RulesError(f"a stack of {held:,} is at max_buy_in, and can take no more")
        least = 1 if held else terms.min_buy_in
        whole("a buy-in", chips, least, terms.max_buy_in - held, RulesError)

    def join(self, seat: Seat, *, post: bool = False) -> None:
        self._check_buy_in(0, seat.chips)
        self._seats[seat.name] = seat

    def leave(self, name: str) -> Seat:
        return self._seats.pop(self.seat(name).name)

    def add_chips(self, name: str, chips: int) -> None:
        seat = self.seat(name)
        self._check_buy_in(seat.chips, chips)
        seat.chips += chips

    def sit_out(self, name: str) -> None:
        self.seat(name).sitting_out = True

    def sit_in(self, name: str, *, post: bool = False) -> None:
        self.seat(name).sitting_out = False

    def by_turn(self, chairs: Iterable[int]) -> list[int]:
        return sorted(chairs)

    def _saved(self) -> dict[str, Any]:
        return {"seats": [asdict(seat) for seat in self.seats]}

    def _restore(self, saved: Mapping[str, Any]) -> None:
        self._seats = {seat["name"]: Seat(**seat) for seat in saved["seats"]}


def new_seating(rules: Any, terms: Terms) -> Seating:
    """An empty table of the game whose rules these are."""
    seating: Seating = game_of(rules).part("poker_fast.room").SEATING(rules, terms)
    return seating


def read_seating(saved: Mapping[str, Any]) -> Seating:
    """The seating that ``to_dict`` gave. Its hand comes by ``resume``."""
    rules = game_named(saved["game"]).rules.from_dict(saved["rules"])
    seating = new_seating(rules, Terms(**saved["terms"]))
    seating.stake, seating.in_play = saved["stake"], saved["in_play"]
    seating.names = tuple(saved["names"])
    seating._restore(saved["own"])
    return seating
