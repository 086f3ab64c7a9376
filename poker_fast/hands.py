"""The interface that the hands of all games share, and helpers for their views and events."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, Self, TypeAlias, TypeVar

from poker_fast._support.checks import (
    check_int,
    check_list,
    check_type,
    names_in,
    printable,
    short_repr,
)
from poker_fast._support.settings import BaseRules
from poker_fast._support.stored import dump_state, load_state
from poker_fast.cards import ALL_CARDS, ALL_NAMES, Card, parse_with_jokers
from poker_fast.errors import FileFormatError, IllegalActionError, PokerError

ActionT = TypeVar("ActionT")
ViewT = TypeVar("ViewT", covariant=True)

VERSION = 1
_MOST_NAMES = 52  # no deck serves more seats


class BaseHand(ABC, Generic[ActionT, ViewT]):
    """A hand from deal to payoff. It is the dealer's copy: show a player only their ``view``.

    A hand is saved as how it began and the actions since, and is restored by playing them again. So
    a saved hand can never hold a position that the rules would not reach. Each game's hand also has
    ``seat_count``, ``rules``, ``result`` and ``rake``.

    Attributes:
        game: The name of the game, such as ``"pineapple"``.

    Example:
        >>> from poker_fast import pineapple
        >>> hand = pineapple.Hand(pineapple.Rules(small_blind=1, big_blind=2), [50, 50])
        >>> while (seat := hand.player) is not None:
        ...     hand.apply(hand.view(seat).default_action(), seat=seat)
        >>> hand.payoffs()
        (1, -1)
    """

    __slots__ = ()

    game: ClassVar[str]

    if TYPE_CHECKING:  # a caller's subclass may lack these, or keep attributes of their names

        @property
        def seat_count(self) -> int: ...

        @property
        def rules(self) -> BaseRules: ...

        @property
        def result(self) -> Any: ...

    @property
    @abstractmethod
    def player(self) -> int | None:
        """Returns the seat to act, or ``None`` when the hand is over."""

    @property
    @abstractmethod
    def history(self) -> Sequence[Any]:
        """Returns the events so far, including those that name hidden cards."""

    @abstractmethod
    def legal_actions(self) -> Iterable[ActionT]:
        """Returns the actions open to the seat to act.

        The result is lazy: it answers ``in``, ``len`` and ``[i]`` without listing the actions.
        """

    @abstractmethod
    def apply(self, action: ActionT | str, seat: int | None = None) -> None:
        """Plays an action, or its text, for the seat to act.

        If ``seat`` is given, the action is refused unless it is that seat's turn. A refused action
        raises ``IllegalActionError`` and changes nothing.
        """

    @abstractmethod
    def view(self, seat: int | None) -> ViewT:
        """Returns all that ``seat`` may know, and nothing else. ``None`` stands for a spectator."""

    @abstractmethod
    def payoffs(self) -> tuple[int, ...]:
        """Returns each seat's net chips, which add up to minus the ``rake``.

        Without a rake they add up to zero. In Caribbean Stud the house has the last seat. This
        raises ``IllegalActionError`` until the hand is over.
        """

    @abstractmethod
    def explain(
        self, names: Iterable[str] | None = None, *, money: Callable[[int], str] | None = None
    ) -> str:
        """Returns lines that say who won the finished hand, and why.

        ``names`` go by seat, and ``money`` writes an amount of chips.
        """

    @abstractmethod
    def copy(self) -> Self:
        """Returns an independent copy of the hand, with the same cards to come."""

    @abstractmethod
    def _setup(self) -> dict[str, Any]:
        """Returns how the hand began (its rules, stakes and cards), in JSON's types."""

    @abstractmethod
    def _actions(self) -> list[str]:
        """Returns the text of each action applied so far."""

    @classmethod
    @abstractmethod
    def _from_setup(cls, setup: Mapping[str, Any]) -> Self:
        """Returns the hand that ``_setup`` described, before any action."""

    def _replay(self, saved: str) -> None:
        """Plays one of the texts that ``_actions`` gave."""
        self.apply(saved)

    def _check_turn(self, seat: int) -> None:
        """Raises unless ``seat`` is to act.

        Call this before reading the action, so that a seat out of turn learns nothing from the
        error.
        """
        seat = check_int("seat", seat, 0, self.seat_count - 1, IllegalActionError)
        player = self.player
        if seat != player:
            turn = "the hand is over" if player is None else "{player} is to act"
            template = "{seat} is not to act: " + turn
            raise IllegalActionError.about(template, seat=seat, player=player)

    def moves(self) -> list[str]:
        """Returns the text of each action so far, as it is saved. It may name hidden cards."""
        return self._actions()

    def last_move(self) -> str:
        """Returns the last of the ``moves``. Raises ``IllegalActionError`` before the first."""
        if not (moves := self._actions()):
            raise IllegalActionError("nobody has acted yet")
        return moves[-1]

    def history_from(self, first: int) -> Sequence[Any]:
        """Returns ``history[first:]``, which a game may find without building the rest."""
        return self.history[first:]

    def restarted(self) -> Self:
        """Returns the same deal before any action."""
        return self._from_setup(self._setup())

    def play_move(self, move: str) -> None:
        """Plays one of the texts that ``moves`` gave, as when a hand is ``restarted``."""
        self._replay(check_type("a move", move, str))

    def dealt_from(self) -> tuple[Card, ...]:
        """Returns the cards that the hand took from its deck, in order, hidden ones included."""
        return parse_with_jokers(self._setup()["cards"])

    def continues(self, earlier: Self) -> bool:
        """Returns whether this is the same deal, played the same as far as ``earlier`` has gone."""
        played = earlier._actions()
        return self._setup() == earlier._setup() and self._actions()[: len(played)] == played

    def to_json(self) -> str:
        """Returns the whole hand as JSON text, including its hidden and undealt cards."""
        body = {"game": self.game, "setup": self._setup(), "actions": self._actions()}
        if isinstance(rules := getattr(self, "rules", None), BaseRules):
            rules.check_storable()
        return dump_state("hand", VERSION, body)

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Returns the hand that ``to_json`` saved.

        Text that is damaged, of another game or from a newer release raises ``FileFormatError``.
        """
        with load_state("hand", VERSION, text) as state:
            if state["game"] != cls.game:
                raise FileFormatError(f"the saved hand is not one of {cls.game}")
            hand = cls._from_setup(check_type("setup", state["setup"], dict))
            for action in check_type("actions", state["actions"], list):
                hand._replay(check_type("an action", action, str))
        return hand

    def __reduce__(self) -> tuple[Any, ...]:
        # Through the versioned format, so that a pickle outlives changes to the attributes.
        return type(self).from_json, (self.to_json(),)

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()


if TYPE_CHECKING:

    class SeatEvent(Protocol):
        """What the events of all games have."""

        @property
        def kind(self) -> str: ...

        @property
        def seat(self) -> int | None: ...

        @property
        def cards(self) -> Sequence[int]: ...

        def describe(self, names: Sequence[str] | None = None) -> str: ...

        def to_dict(self) -> dict[str, Any]: ...

    class SeatView(Protocol):
        """What the views of all games have."""

        @property
        def seat(self) -> int | None: ...

        @property
        def player(self) -> int | None: ...

        @property
        def rules(self) -> BaseRules: ...

        @property
        def cards(self) -> Sequence[int]: ...

        @property
        def history(self) -> Sequence[SeatEvent]: ...

        def offers(self) -> Iterable[dict[str, Any]]: ...

        def to_dict(self) -> dict[str, Any]: ...

        def default_action(self) -> object: ...

    AnyHand: TypeAlias = BaseHand[Any, SeatView]
    """A hand of whichever game, for the layers that serve them all."""


def is_to_act(view: SeatView) -> bool:
    """Returns whether it is the turn of the view's own seat. It is never a spectator's."""
    return view.seat is not None and view.seat == view.player


def seat_to_act(view: SeatView) -> int:
    """Returns the view's seat, or raises ``IllegalActionError`` if it is not to act."""
    if view.seat is None or view.seat != view.player:
        who = "a spectator" if view.seat is None else f"seat {view.seat}"
        player = "nobody" if view.player is None else f"seat {view.player}"
        raise IllegalActionError(f"{who} is not to act: {player} is to act")
    return view.seat


def cards_seen(view: SeatView) -> set[Card]:
    """Returns every card that the view's seat, or a spectator, has seen in the hand so far."""
    groups: list[Iterable[int]] = [view.cards, *[event.cards for event in view.history]]
    # No event lists OFC's boards, Caribbean Stud's open hands, or a seat's discard in Pineapple.
    groups += [getattr(view, "seen", ()), *getattr(view, "hands", ())]
    if (discarded := getattr(view, "discarded", None)) is not None:
        groups.append([discarded])
    return {ALL_CARDS[card] for group in groups for card in group}


def seat_names(names: Iterable[str] | None, seats: int) -> list[str]:
    """Returns a name for each seat that is safe to print. The default is ``Seat 0`` and so on."""
    if names is None:
        return [f"Seat {seat}" for seat in range(seats)]
    listed = [
        check_type("a name", name, str)
        for name in check_list("names", names_in(names), _MOST_NAMES)
    ]
    if len(listed) != seats:
        raise PokerError(f"there are {seats} seats, but {len(listed)} names")
    return [printable(name) for name in listed]


def name_of(seat: int, names: Sequence[str] | None) -> str:
    """Returns one seat's name, made safe to print."""
    if names is None:
        return f"Seat {seat}"
    if isinstance(names, (str, bytes, bytearray)) or not hasattr(names, "__getitem__"):
        raise TypeError(f"names must be a list with a name for each seat, not {short_repr(names)}")
    try:
        return printable(str(names[seat]))
    except LookupError:
        raise PokerError(f"there is no name for seat {seat} in {short_repr(names)}") from None


def card_names(cards: Iterable[int]) -> list[str]:
    """Returns the cards as a list of names, which is their form in ``to_dict``."""
    return [ALL_NAMES[card] for card in cards]


def event_data(event: SeatEvent, *, action: object, chips: int) -> dict[str, Any]:
    """Returns the keys that ``event.to_dict()`` has in every game."""
    return {
        "kind": event.kind,
        "seat": event.seat,
        "cards": card_names(event.cards),
        "chips": chips,
        "action": None if action is None else str(action),
    }


def offer(kind: str, action: object = None, **terms: object) -> dict[str, Any]:
    """Returns an entry of ``legal_actions`` in JSON's types.

    Without an ``action``, the entry stands for all the actions that keep to the ``terms``.
    """
    return {"kind": kind, "action": None if action is None else str(action), **terms}


def view_data(
    view: SeatView,
    *,
    game: str,
    seat_count: int,
    legal_actions: Iterable[dict[str, Any]],
    result: dict[str, Any] | None,
) -> dict[str, Any]:
    """Returns the keys that ``view.to_dict()`` has in every game."""
    return {
        "game": game,
        "rules": view.rules.to_dict(),
        "seat_count": seat_count,
        "seat": view.seat,
        "player": view.player,
        "cards": card_names(view.cards),
        "legal_actions": list(legal_actions),
        "history": [event.to_dict() for event in view.history],
        "result": result,
    }
