"""One hand, from the deal to the payoff."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple, Self

from poker_fast._support.checks import instance, whole
from poker_fast.cards import format_cards, parse_cards
from poker_fast.decks import Deck
from poker_fast.errors import CardError, IllegalActionError
from poker_fast.hands import BaseHand, seat_names
from poker_fast.ofc.boards import Action, Board, Row, joined, read_action
from poker_fast.ofc.moves import (
    LATER_CARDS,
    LATER_TURNS,
    OPENING_CARDS,
    LegalActions,
    check_action,
    without,
)
from poker_fast.ofc.rules import Rules, check_rules
from poker_fast.ofc.scoring import ScoreSheet, settle
from poker_fast.ofc.seats import Seats, check_seats, count_players
from poker_fast.ofc.sheet_text import sheet_text
from poker_fast.ofc.views import View

_EMPTY = Board()


class Event(NamedTuple):
    """A step of a hand's history.

    A ``"deal"`` gives a seat ``cards``. A ``"place"`` has the ``action``, and its ``cards`` are
    those discarded.
    """

    kind: str
    seat: int
    cards: Row
    action: Action | None = None


class _Turn(NamedTuple):
    """A seat, and the part of the deck that it plays from."""

    seat: int
    start: int
    stop: int


@cache
def _turns(fantasyland: tuple[int, ...]) -> tuple[_Turn, ...]:
    """The turns in the order of play. Fantasyland is dealt in the first round, and set last."""
    turns, at = [], 0
    for round_ in range(1 + LATER_TURNS):
        for seat, dealt in enumerate(fantasyland):
            if not (dealt and round_):
                size = LATER_CARDS if round_ else dealt or OPENING_CARDS
                turns.append(_Turn(seat, at, at + size))
                at += size
    return tuple(sorted(turns, key=lambda turn: fantasyland[turn.seat] > 0))


def _cards_needed(turns: tuple[_Turn, ...]) -> int:
    return max(turn.stop for turn in turns)


class Hand(BaseHand[Action, View]):
    """A hand of Pineapple OFC. Seat 0 is left of the button and acts first.

    Each round deals the seats in order, a seat's cards together. The deck itself is left as it was.
    ``stake`` is the chips for a point, and giving ``stacks`` makes it a hand for table stakes.
    ``fantasyland`` gives the cards that each seat is dealt there, or 0, and ``repeats`` how often
    each has stayed so far. ``players`` defaults to the length of these, or else to two.
    """

    __slots__ = ("_boards", "_cards", "_played", "_rules", "_seats", "_sheet", "_turns")

    game = "ofc"

    def __init__(
        self,
        rules: Rules | None = None,
        players: int | None = None,
        stake: int = 1,
        deck: Deck | None = None,
        *,
        stacks: Iterable[int] | None = None,
        fantasyland: Iterable[int] | None = None,
        repeats: Iterable[int] | None = None,
    ) -> None:
        self._rules = check_rules(rules)
        players = count_players(players, stacks=stacks, fantasyland=fantasyland, repeats=repeats)
        self._seats: Seats = check_seats(self._rules, players, stake, stacks, fantasyland, repeats)
        self._turns = _turns(self._seats.fantasyland)
        needed = _cards_needed(self._turns)
        deck = Deck() if deck is None else instance("deck", deck, Deck).copy()
        if len(deck) < needed:
            raise CardError(f"this hand needs {needed} cards, and the deck has {len(deck)}")
        self._cards = deck.deal(needed)
        self._boards = (_EMPTY,) * players
        self._played: tuple[Event, ...] = ()
        self._sheet: ScoreSheet | None = None

    @property
    def rules(self) -> Rules:
        """The table's rules."""
        return self._rules

    @property
    def seat_count(self) -> int:
        """The number of seats."""
        return len(self._boards)

    @property
    def players(self) -> int:
        """The same as ``seat_count``."""
        return len(self._boards)

    @property
    def stake(self) -> int:
        """The chips for a point."""
        return self._seats.stake

    @property
    def stacks(self) -> tuple[int, ...] | None:
        """The stacks that the hand began with, if it is for table stakes."""
        return self._seats.stacks

    @property
    def fantasyland(self) -> tuple[int, ...]:
        """The cards that each seat is dealt in Fantasyland in this hand, or 0."""
        return self._seats.fantasyland

    @property
    def repeats(self) -> tuple[int, ...]:
        """How often each seat had stayed in Fantasyland before this hand began."""
        return self._seats.repeats

    @property
    def boards(self) -> tuple[Board, ...]:
        """Every board, hidden ones included."""
        return self._boards

    @property
    def result(self) -> ScoreSheet | None:
        """The score sheet, once the hand is over."""
        return self._sheet

    @property
    def player(self) -> int | None:
        """The seat to act, or ``None`` when the hand is over."""
        return None if self._sheet else self._turns[len(self._played)].seat

    def _dealt(self, turn: _Turn) -> Row:
        return self._cards[turn.start : turn.stop]

    def _held(self, seat: int) -> Row:
        """Fantasyland's cards are held from the start, and all others only in their turn."""
        waiting = self._turns[len(self._played) :]
        for turn in waiting if self.fantasyland[seat] else waiting[:1]:
            if turn.seat == seat:
                return self._dealt(turn)
        return ()

    def _events(self) -> Iterator[Event]:
        for turn in self._turns:
            if self.fantasyland[turn.seat]:
                yield Event("deal", turn.seat, self._dealt(turn))
        for number, turn in enumerate(self._turns[: len(self._played) + 1]):
            if not self.fantasyland[turn.seat]:
                yield Event("deal", turn.seat, self._dealt(turn))
            yield from self._played[number : number + 1]

    @property
    def history(self) -> tuple[Event, ...]:
        """What has happened so far, hidden cards included. Fantasyland's deals come first."""
        return tuple(self._events())

    def legal_actions(self) -> LegalActions:
        """The ways to play the cards in hand."""
        seat = self.player
        if seat is None:
            return LegalActions(_EMPTY, ())
        return LegalActions(self._boards[seat], self._held(seat))

    def apply(self, action: Action | str, seat: int | None = None) -> None:
        """Places cards, as in ``"Qs / 9c9d / AcKc"``. What is left in hand is discarded."""
        if seat is not None:
            self._check_turn(seat)
        chosen = read_action(action)
        if self._sheet:
            raise IllegalActionError("cannot place cards: the hand is over")
        turn = self._turns[len(self._played)]
        seat, cards, boards = turn.seat, self._dealt(turn), list(self._boards)
        check_action(boards[seat], cards, chosen)
        boards[seat] = joined(boards[seat], chosen)
        self._boards = tuple(boards)
        self._played += (Event("place", seat, without(cards, chosen.cards), chosen),)
        if len(self._played) == len(self._turns):
            self._sheet = settle(self._rules, self._boards, self._seats)

    def view(self, seat: int | None) -> View:
        """All that a seat may know. Others' discards stay hidden even after the showdown."""
        boards = self._boards
        if seat is not None:
            seat = whole("seat", seat, 0, len(boards) - 1)
        if not self._sheet and any(self.fantasyland):
            boards = tuple(
                _EMPTY if dealt and other != seat else boards[other]
                for other, dealt in enumerate(self.fantasyland)
            )
        return View._of(
            rules=self._rules,
            seat=seat,
            boards=boards,
            cards=() if seat is None else self._held(seat),
            discards=sum([event.cards for event in self._played if event.seat == seat], ()),
            dead=(),
            player=self.player,
            **self._seats._asdict(),
        )

    def _finished(self) -> ScoreSheet:
        if self._sheet is None:
            raise IllegalActionError(f"the hand is not over: seat {self.player} is to act")
        return self._sheet

    def payoffs(self) -> tuple[int, ...]:
        """Net chips by seat."""
        return self._finished().chips

    def explain(self, names: Iterable[str] | None = None) -> str:
        """The score sheet as text."""
        return sheet_text(self._finished(), seat_names(names, self.seat_count))

    def copy(self) -> Self:
        """A branch that plays on by itself, with the same cards to come."""
        twin = object.__new__(type(self))
        for name in Hand.__slots__:
            setattr(twin, name, getattr(self, name))
        return twin

    def _continues(self, earlier: Hand) -> bool:
        """Whether this is the same deal, played the same as far as ``earlier`` has gone."""
        played = self._played[: len(earlier._played)]
        return self._setup() == earlier._setup() and played == earlier._played

    def _setup(self) -> dict[str, Any]:
        seats = {
            k: list(v) if isinstance(v, tuple) else v for k, v in self._seats._asdict().items()
        }
        return {"rules": self._rules.to_dict(), **seats, "cards": format_cards(self._cards)}

    def _actions(self) -> list[str]:
        return [str(event.action) for event in self._played]

    @classmethod
    def _from_setup(cls, setup: Mapping[str, Any]) -> Self:
        cards = parse_cards(setup["cards"])
        seats = {name: setup[name] for name in Seats._fields}
        hand = cls(Rules.from_dict(setup["rules"]), deck=Deck.stacked(cards), **seats)
        if hand._cards != cards:
            raise CardError(f"the deal must be {len(hand._cards)} cards, not {len(cards)}")
        return hand

    def __repr__(self) -> str:
        state = "over" if self._sheet else f"seat {self.player} to act"
        return f"<ofc.Hand of {self.players} players: {state}>"  # no card: reprs end up in logs
