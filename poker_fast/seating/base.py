"""``Seating``, the base class of every game's table: who sits where, and with what chips.

It keeps what is the same in all games, from buying in to paying a finished hand to the stacks.
Buttons, blinds and Fantasyland belong to the subclasses, in the games' own packages.
"""

from __future__ import annotations

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, Self

from poker_fast._games import Game
from poker_fast._support.checks import (
    MAX_CHIPS,
    check_chips,
    check_int,
    check_seed,
    check_type,
    short_repr,
)
from poker_fast.errors import IllegalActionError, RulesError
from poker_fast.seating.names import check_stored_name

if TYPE_CHECKING:
    from poker_fast._support.settings import BaseRules
    from poker_fast.decks import Deck
    from poker_fast.hands import AnyHand

MAX_HANDS = 10**18
MAX_STACK = 10**40  # beyond the reach of a table that began with the largest stakes and stacks


def clockwise(chairs: Iterable[int], start: int) -> list[int]:
    """Returns the chairs in turn from the left of ``start``, which comes last if it is one."""
    return sorted(chairs, key=lambda chair: (chair <= start, chair))


def derived_seed(label: str) -> int:
    """Returns a deck's seed. It is hashed, so that tables with neighbouring seeds share no deck."""
    return int.from_bytes(hashlib.sha256(label.encode()).digest()[:8])


@dataclass(frozen=True, kw_only=True)
class Terms:
    """What a table is opened with, beside its rules.

    Attributes:
        chairs: How many players may sit.
        min_buy_in: The least stack with which a player may sit down.
        max_buy_in: The largest stack to which a player may buy in.
        seed: A number that fixes every deck, or ``None`` for unpredictable decks.
    """

    chairs: int
    min_buy_in: int = 1
    max_buy_in: int = MAX_CHIPS
    seed: int | None = None


@dataclass(kw_only=True)
class Occupant:
    """A player in a chair.

    Attributes:
        name: The player.
        chair: The chair's number, counted clockwise from 0.
        chips: Their stack after the last settled hand, with any chips added since.
        sitting_out: Whether they keep the chair but are not dealt in.
        leaving: Whether they have asked to leave after the hand.
    """

    name: str
    chair: int
    chips: int
    sitting_out: bool = False
    leaving: bool = False


class Seating(ABC):
    """Players in chairs numbered clockwise, and one hand after another.

    A game's subclass says who is dealt in (``_next_players``), deals (``deal``), and keeps what
    carries over from hand to hand (``_carry_over``, ``_arrive``, ``_depart``, ``_undo_deal``). A
    call that is refused changes nothing.

    ``last_hand`` is the hand of the last deal, and ``seat_names`` are its players by seat.
    ``in_play`` holds from that deal until ``end_hand`` or ``void_hand``.
    """

    game: ClassVar[Game]

    def __init__(self, terms: Terms) -> None:
        chairs, least = self.game.chairs, check_chips("min_buy_in", terms.min_buy_in, 1)
        self.terms = Terms(
            chairs=check_int("chairs", terms.chairs, chairs[0], chairs[-1], RulesError),
            min_buy_in=least,
            max_buy_in=check_chips("max_buy_in", terms.max_buy_in, least),
            seed=None if terms.seed is None else check_seed(terms.seed),
        )
        self.last_hand: AnyHand | None = None
        self.seat_names: tuple[str, ...] = ()
        self.in_play = False
        self._hands_dealt = 0
        self._occupants: dict[str, Occupant] = {}  # in the order of their arrival

    # What each game supplies.

    @classmethod
    @abstractmethod
    def empty(cls, rules: BaseRules, terms: Terms, *, tournament: bool = False) -> Self:
        """Returns a table with nobody at it, for a cash game or for a ``tournament``."""

    @property
    @abstractmethod
    def rules(self) -> BaseRules:
        """Returns the rules of the next hand."""

    @abstractmethod
    def _set_rules(self, rules: BaseRules) -> None:
        """Changes the rules of the hands to come, or refuses to."""

    @abstractmethod
    def deal(self, deck: Deck | None = None) -> AnyHand:
        """Starts the next hand, and passes it to ``_begin_hand``."""

    def _next_players(self) -> list[Occupant]:
        """Returns those who can be dealt into the next hand."""
        return [one for one in self.occupants if one.chips and not (one.sitting_out or one.leaving)]

    def _carry_over(self) -> None:  # noqa: B027
        """Notes what the finished hand, whose chips are yet to be paid, leaves for the next."""

    def _undo_deal(self) -> None:  # noqa: B027
        """Takes back what the deal of the hand in play changed, before that hand is forgotten."""

    @abstractmethod
    def status(self, name: str) -> dict[str, Any]:
        """Returns what the game keeps about a player between hands, in JSON's types."""

    @property
    def button_chair(self) -> int | None:
        """Returns the button's chair in the latest hand, or ``None`` if there is no button."""
        return None

    def _check_total(self, added: int) -> None:  # noqa: B027
        """Refuses more chips than the game can have on one table."""

    def _arrive(self, name: str, carried: object) -> None:  # noqa: B027
        """Notes a new player. ``carried`` is what ``_depart`` gave at their last table, if any."""

    def _depart(self, name: str) -> object:
        """Forgets a player, and returns what they would carry to another table."""
        return None

    @abstractmethod
    def _saved(self) -> dict[str, Any]:
        """Returns the game's own part of ``to_dict``."""

    @abstractmethod
    def _restore(self, saved: Mapping[str, Any]) -> None:
        """Takes back what ``_saved`` gave, once the players are seated."""

    # Stakes.

    @property
    def level_stake(self) -> int:
        """Returns the chips for a point at the level in force, or 1 in a game with no points."""
        return 1

    def set_stakes(self, rules: BaseRules, stake: int | None = None) -> None:
        """Changes the rules of the hands to come, and in a game of points perhaps their stake."""
        if stake is not None and check_chips("stake", stake, 1) != 1:
            raise RulesError(f"this game has no points to put a stake of {stake:,} on")
        self._set_rules(rules)

    def set_buy_ins(self, least: int, most: int) -> None:
        """Changes the limits of the buy-ins to come. The stacks at the table stay as they are."""
        least = check_chips("min_buy_in", least, 1)
        most = check_chips("max_buy_in", most, least)
        self.terms = replace(self.terms, min_buy_in=least, max_buy_in=most)

    def set_level(self, rules: BaseRules, factor: int) -> None:
        """Sets the next hand to a tournament's rules, with the stakes multiplied by ``factor``."""
        raise RulesError(f"{self.game.title} has no tournaments")

    # Chairs and stacks.

    @property
    def occupants(self) -> list[Occupant]:
        """Returns everyone seated, by chair. Do not change these records: they are the table's."""
        return sorted(self._occupants.values(), key=attrgetter("chair"))

    @property
    def free_chairs(self) -> list[int]:
        """Returns the numbers of the empty chairs, in order."""
        taken = {one.chair for one in self._occupants.values()}
        return [chair for chair in range(self.terms.chairs) if chair not in taken]

    @property
    def leaving(self) -> tuple[str, ...]:
        """Returns the players who have asked to leave after the hand, and are still seated."""
        return tuple([one.name for one in self.occupants if one.leaving])

    def occupant(self, name: str) -> Occupant:
        """Returns the table's record of a player. Raises ``IllegalActionError`` for a stranger."""
        if check_type("a name", name, str) not in self._occupants:
            raise IllegalActionError(f"{short_repr(name)} is not at the table")
        return self._occupants[name]

    def chips_of(self, name: str) -> int:
        """Returns the chips in front of a player."""
        return self.occupant(name).chips

    def by_turn(self, chairs: Iterable[int]) -> list[int]:
        """Returns these chairs in the order in which they are due the worst position."""
        return sorted(chairs)

    def chair_for(self, name: str, chair: int | None = None) -> int:
        """Returns ``chair``, or else the first free one, if this player may take it."""
        if check_stored_name(name) in self._occupants:
            raise IllegalActionError(f"{short_repr(name)} is already at the table")
        if not (free := self.free_chairs):
            raise IllegalActionError(f"all {self.terms.chairs} chairs are taken")
        chair = free[0] if chair is None else check_int("chair", chair, 0, self.terms.chairs - 1)
        if chair not in free:
            raise IllegalActionError(f"chair {chair} is taken")
        return chair

    def _check_buy_in(self, name: str, held: int, amount: int) -> int:
        least, most = 1 if held else self.terms.min_buy_in, self.terms.max_buy_in - held
        if most < 1:
            raise RulesError(
                f"{short_repr(name)} has {held:,} chips, and max_buy_in allows no more"
            )
        amount = check_int("a buy-in", amount, least, most, RulesError)
        self._check_total(amount)
        return amount

    def seat_player(
        self,
        name: str,
        chips: int,
        chair: int | None = None,
        *,
        carried: object = None,
        unlimited: bool = False,
    ) -> int:
        """Seats a player under any name that an account can have, and returns the chair.

        ``carried`` is what ``unseat_player`` gave, for a player who is moved from another table.
        An ``unlimited`` stack may lie outside the limits of a buy-in.
        """
        chair = self.chair_for(name, chair)
        if unlimited:
            amount = check_int("a buy-in", chips, 1, MAX_STACK, RulesError)
            self._check_total(amount)
        else:
            amount = self._check_buy_in(name, 0, chips)
        self._occupants[name] = Occupant(name=name, chair=chair, chips=amount)
        self._arrive(name, carried)
        return chair

    def _between_hands(self, name: str) -> Occupant:
        """Returns the record of a player, and refuses one who is in a hand."""
        if self.is_playing(name):
            raise IllegalActionError(
                f"{short_repr(name)} cannot take chips away until the hand is over"
            )
        return self.occupant(name)

    def unseat_player(self, name: str) -> tuple[int, object]:
        """Frees the chair of a player in no hand, and returns their chips and what they carry."""
        stack = self._between_hands(name).chips
        del self._occupants[name]
        return stack, self._depart(name)

    def buy_in(self, name: str, chips: int) -> None:
        """Adds chips, up to a stack of ``max_buy_in``. They play from the next hand."""
        occupant = self.occupant(name)
        occupant.chips += self._check_buy_in(name, occupant.chips, chips)

    def sit_out(self, name: str, *, timed_out: bool = False) -> None:
        """Deals a player out from the next hand. They keep their chair.

        ``timed_out`` says that it was not their choice.
        """
        check_type("timed_out", timed_out, bool)
        self.occupant(name).sitting_out = True

    def sit_in(self, name: str, *, post: bool = False) -> None:
        """Deals a player in again, from the next hand that the game allows.

        In a game with blinds, one who owes them waits for the big blind unless they ``post``.
        """
        check_type("post", post, bool)
        occupant = self.occupant(name)
        occupant.sitting_out = occupant.leaving = False

    def leave_after_hand(self, name: str) -> None:
        """Lets a player finish their hand, and deals them no other. ``sit_in`` takes it back.

        Their chips stay in their chair until they leave.
        """
        self.occupant(name).leaving = True

    # Hands.

    @property
    def hands_dealt(self) -> int:
        """Returns how many hands have been dealt, including the one in play."""
        return self._hands_dealt

    @property
    def can_deal(self) -> bool:
        """Returns whether no hand is being played, and enough players are ready for the next."""
        return not self.in_play and len(self._next_players()) >= self.game.players[0]

    @property
    def dealt_in(self) -> tuple[str, ...]:
        """Returns the players of the last deal by seat, without the dealer of Caribbean Stud."""
        return self.seat_names[:-1] if self.game.against_house else self.seat_names

    def is_playing(self, name: str) -> bool:
        """Returns whether the player was dealt into a hand that is not yet settled."""
        return check_type("a name", name, str) in self.dealt_in and self.in_play

    @property
    def deciding(self) -> tuple[int, ...]:
        """Returns the seats that have yet to take the decision now open, the seat to act first.

        There are several only if their decisions reveal nothing to each other.
        """
        hand = self.last_hand
        if not self.in_play or hand is None or (seat := hand.player) is None:
            return ()
        return self._deciding_from(seat)

    def _deciding_from(self, seat: int) -> tuple[int, ...]:
        return (seat,)

    def _begin_hand(self, hand: AnyHand, names: Iterable[str]) -> None:
        self.last_hand, self.seat_names, self.in_play = hand, tuple(names), True
        self._hands_dealt += 1

    def end_hand(self) -> None:
        """Pays the finished hand's chips to the stacks, and keeps what carries over from it."""
        if not self.in_play or self.last_hand is None:
            raise IllegalActionError("cannot settle: no hand is dealt")
        payoffs = self.last_hand.payoffs()
        self._carry_over()
        for name, won in zip(self.dealt_in, payoffs, strict=False):
            self._pay(name, won)
        self.in_play = False

    def void_hand(self) -> None:
        """Calls off the hand in play. No chip moves, and the next deal takes its place."""
        if not self.in_play:
            raise IllegalActionError("cannot void: no hand is in play")
        self._undo_deal()
        self.last_hand, self.seat_names, self.in_play = None, (), False
        self._hands_dealt -= 1

    def _pay(self, name: str, won: int) -> None:
        self._occupants[name].chips += won

    def _with_own_occupants(self) -> Self:
        """Returns a shallow copy of the table, whose players' chips and states are its own."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._occupants = {name: replace(one) for name, one in self._occupants.items()}
        return twin

    # Saving.

    def to_dict(self) -> dict[str, Any]:
        """Returns all but ``last_hand``, in JSON's types."""
        return {
            "rules": self.rules.to_stored(),
            "terms": dict(vars(self.terms)),
            "players": [dict(vars(one)) for one in self._occupants.values()],
            "hands_dealt": self._hands_dealt,
            "names": list(self.seat_names),
            "in_play": self.in_play,
            **self._saved(),
        }

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any], hand: AnyHand | None) -> Self:
        """Returns the table that ``to_dict`` gave, with its last ``hand`` as that now stands."""
        table = cls.empty(cls.game.rules.from_dict(saved["rules"]), Terms(**saved["terms"]))
        for one in check_type("players", saved["players"], list):
            table._occupants[one["name"]] = Occupant(
                name=one["name"],
                chair=table.chair_for(one["name"], check_type("a chair", one["chair"], int)),
                chips=check_int("chips", one["chips"], 0, MAX_STACK),
                sitting_out=check_type("sitting_out", one["sitting_out"], bool),
                leaving=check_type("leaving", one["leaving"], bool),
            )
        table.seat_names = tuple(map(check_stored_name, check_type("names", saved["names"], list)))
        table.last_hand = hand if table.seat_names else None
        table.in_play = check_type("in_play", saved["in_play"], bool)
        table._hands_dealt = check_int(
            "hands_dealt", saved["hands_dealt"], table.in_play, MAX_HANDS
        )
        seats, distinct = len(table.seat_names), len(set(table.seat_names))
        matches = not table.last_hand or table.last_hand.seat_count == seats == distinct
        present = table.last_hand and table._occupants.keys() >= set(table.dealt_in)
        if not matches or (table.in_play and not present):
            raise RulesError("its hand and its players do not match")
        table._restore(saved)
        return table
