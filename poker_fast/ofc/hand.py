"""One hand, from the deal to the payoff."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self

from poker_fast._support.checks import check_int
from poker_fast.cards import format_cards, parse_with_jokers
from poker_fast.decks import Deck, to_deal_from
from poker_fast.errors import CardError, IllegalActionError
from poker_fast.hands import BaseHand, seat_names
from poker_fast.ofc.boards import Action, Board, Row, board_under, joined, read_action
from poker_fast.ofc.events import Event, Turn, events, turns_of  # pickles find Event here too
from poker_fast.ofc.moves import NO_ACTIONS, LegalActions, check_action, without
from poker_fast.ofc.rules import Rules, check_rules
from poker_fast.ofc.scoring import settle
from poker_fast.ofc.seats import Seats, check_seats, count_players
from poker_fast.ofc.sheets import ScoreSheet, sheet_text
from poker_fast.ofc.views import View, view_of

_SAVED_SEAT = re.compile(r"([0-9]): ")


class Hand(BaseHand[Action, View]):
    """A hand of Pineapple OFC. Seat 0 is left of the button and acts first.

    Each round deals the seats in order, a seat's cards together. Fantasyland's cards are all dealt
    in the first round.

    Args:
        rules: The table's rules, or ``None`` for the default ones.
        players: 2 or 3. It defaults to the length of the lists below, or else to 2.
        stake: The chips for a point.
        deck: The deck to deal from, which is left as it was. It must have as many jokers as the
            rules. By default one is shuffled.
        stacks: Each seat's chips, if the hand is for table stakes.
        fantasyland: The number of cards that each seat is dealt in Fantasyland, or 0.
        repeats: How often each seat has already stayed in Fantasyland.

    Raises:
        RulesError: The rules do not allow these seats, or the lists differ in length.
        CardError: The deck has too few cards, or the wrong number of jokers.

    Example:
        >>> from poker_fast import Deck, ofc
        >>> hand = ofc.Hand(stake=5, deck=Deck.stacked("Qs9c9dAcKc"))
        >>> hand.apply("Qs / 9c9d / AcKc")
        >>> while hand.player is not None:
        ...     hand.apply(ofc.quick_action(hand.view(hand.player)))
        >>> sum(hand.payoffs())
        0
    """

    __slots__ = (
        "_boards",
        "_cards",
        "_discards",
        "_played",
        "_rules",
        "_seats",
        "_sheet",
        "_turns",
    )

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
        self._turns = turns_of(self._seats.fantasyland)
        needed = max([turn.stop for turn in self._turns])
        deck = to_deal_from(deck, self._rules.jokers)
        if len(deck) < needed:
            raise CardError(f"this hand needs {needed} cards, and the deck has {len(deck)}")
        self._cards = deck.deal(needed)
        self._boards = (board_under(self._rules),) * players
        self._discards: tuple[Row, ...] = ((),) * players
        self._played: tuple[Action, ...] = ()
        self._sheet: ScoreSheet | None = None

    @property
    def rules(self) -> Rules:
        """Returns the table's rules."""
        return self._rules

    @property
    def seat_count(self) -> int:
        """Returns the number of seats."""
        return len(self._boards)

    @property
    def players(self) -> int:
        """Returns the number of players, which equals ``seat_count``."""
        return len(self._boards)

    @property
    def stake(self) -> int:
        """Returns the chips for a point."""
        return self._seats.stake

    @property
    def stacks(self) -> tuple[int, ...] | None:
        """Returns the stacks that the hand began with, if it is for table stakes."""
        return self._seats.stacks

    @property
    def fantasyland(self) -> tuple[int, ...]:
        """Returns the number of cards that each seat is dealt in Fantasyland in this hand, or 0."""
        return self._seats.fantasyland

    @property
    def repeats(self) -> tuple[int, ...]:
        """Returns how often each seat had stayed in Fantasyland before this hand began."""
        return self._seats.repeats

    @property
    def boards(self) -> tuple[Board, ...]:
        """Returns every board, hidden ones included."""
        return self._boards

    @property
    def result(self) -> ScoreSheet | None:
        """Returns the score sheet, once the hand is over."""
        return self._sheet

    @property
    def rake(self) -> int:
        """Returns the chips that the house takes: 0 until the hand is over."""
        return self._sheet.rake if self._sheet else 0

    @property
    def player(self) -> int | None:
        """Returns the seat to act, or ``None`` when the hand is over."""
        return None if self._sheet else self._turns[len(self._played)].seat

    def _dealt(self, turn: Turn) -> Row:
        return self._cards[turn.start : turn.stop]

    def _held(self, seat: int) -> Row:
        """Returns the cards in a seat's hand. Only Fantasyland's are held before their turn."""
        waiting = self._turns[len(self._played) :]
        for turn in waiting if self.fantasyland[seat] else waiting[:1]:
            if turn.seat == seat:
                return self._dealt(turn)
        return ()

    @property
    def history(self) -> tuple[Event, ...]:
        """Returns the events so far, hidden cards included. Fantasyland's deals come first."""
        deals = [self._cards[turn.start : turn.stop] for turn in self._turns]
        return events(self.fantasyland, self._turns, deals, self._played)

    def legal_actions(self) -> LegalActions:
        """Returns every way for the seat to act to play its cards, fouls included."""
        seat = self.player
        if seat is None:
            return NO_ACTIONS
        return LegalActions(self._boards[seat], self._held(seat))

    def _turns_led_by(self, seat: int) -> tuple[Turn, ...]:
        """Returns the turns with this seat's next. Raises unless it is to act or may set early."""
        if self._rules.early_fantasyland:
            seat = check_int("seat", seat, 0, self.seat_count - 1, IllegalActionError)
            done, waiting = self._turns[: len(self._played)], self._turns[len(self._played) :]
            if self.fantasyland[seat] and self._held(seat):
                return done + tuple(sorted(waiting, key=lambda turn: turn.seat != seat))
        self._check_turn(seat)
        return self._turns

    def apply(self, action: Action | str, seat: int | None = None) -> None:
        """Places cards, as in ``"Qs / 9c9d / AcKc"``, and discards any that are left in hand.

        Under ``early_fantasyland``, a ``seat`` in Fantasyland need not wait for its turn. An
        illegal action raises ``IllegalActionError`` and changes nothing.
        """
        turns = self._turns if seat is None else self._turns_led_by(seat)
        cards = () if self._sheet else self._dealt(turns[len(self._played)])
        chosen = read_action(action, cards)
        if self._sheet:
            raise IllegalActionError("cannot place cards: the hand is over")
        seat = turns[len(self._played)].seat
        boards, discards = list(self._boards), list(self._discards)
        check_action(boards[seat], cards, chosen)
        boards[seat] = joined(boards[seat], chosen)
        discards[seat] += without(cards, chosen.cards)
        self._boards, self._discards = tuple(boards), tuple(discards)
        self._turns = turns
        self._played += (chosen,)
        if len(self._played) == len(self._turns):
            self._sheet = settle(self._rules, self._boards, self._seats)

    def view(self, seat: int | None) -> View:
        """Returns all that a seat may know.

        Others' discards stay hidden even after the showdown.
        """
        stake, stacks, fantasyland, repeats = self._seats
        boards, turns, dealt = self._boards, self._turns[: len(self._played)], self._cards
        played: tuple[Action | None, ...] = self._played
        if seat is not None:
            seat = check_int("seat", seat, 0, len(boards) - 1)
        if not self._sheet and any(fantasyland):
            hidden = [other for other, size in enumerate(fantasyland) if size and other != seat]
            empty = board_under(self._rules)
            boards = tuple([empty if at in hidden else board for at, board in enumerate(boards)])
            steps = zip(turns, played, strict=True)
            played = tuple([None if turn.seat in hidden else action for turn, action in steps])
        own_deals = [dealt[turn.start : turn.stop] for turn in turns if turn.seat == seat]
        return view_of(
            rules=self._rules,
            seat=seat,
            boards=boards,
            cards=() if seat is None else self._held(seat),
            discards=() if seat is None else self._discards[seat],
            dead=(),
            player=self.player,
            stake=stake,
            stacks=stacks,
            fantasyland=fantasyland,
            repeats=repeats,
            turns=self._turns,
            played=played,
            own_deals=tuple(own_deals),
        )

    def score_sheet(self) -> ScoreSheet:
        """Returns the ``result``, and raises until the hand is over."""
        if self._sheet is None:
            template = "the hand is not over: {player} is to act"
            raise IllegalActionError.about(template, player=self.player)
        return self._sheet

    def payoffs(self) -> tuple[int, ...]:
        """Returns each seat's net chips, after any rake. Raises until the hand is over."""
        return self.score_sheet().chips

    def explain(
        self, names: Iterable[str] | None = None, *, money: Callable[[int], str] | None = None
    ) -> str:
        """Returns the score sheet as text. ``money`` writes an amount of chips."""
        return sheet_text(self.score_sheet(), seat_names(names, self.seat_count), money)

    def copy(self) -> Self:
        """Returns a copy, with the same cards to come, that can be played on by itself."""
        twin = object.__new__(type(self))
        twin._rules, twin._seats, twin._turns = self._rules, self._seats, self._turns
        twin._cards, twin._played, twin._sheet = self._cards, self._played, self._sheet
        twin._boards, twin._discards = self._boards, self._discards
        return twin

    def continues(self, earlier: Hand) -> bool:
        """Returns whether this is the same deal, played the same as far as ``earlier`` has gone."""
        played = self._played[: len(earlier._played)]
        return self._setup() == earlier._setup() and played == earlier._played

    def _setup(self) -> dict[str, Any]:
        seats = {
            k: list(v) if isinstance(v, tuple) else v for k, v in self._seats._asdict().items()
        }
        return {"rules": self._rules.to_dict(), **seats, "cards": format_cards(self._cards)}

    def _actions(self) -> list[str]:
        """A setting that could come at any time is saved after its seat, as ``"1: ..."``."""
        early = self._rules.early_fantasyland
        return [
            f"{turn.seat}: {action}" if early and self.fantasyland[turn.seat] else str(action)
            for turn, action in zip(self._turns, self._played, strict=False)
        ]

    def _replay(self, saved: str) -> None:
        if seat := _SAVED_SEAT.match(saved):
            self.apply(saved[seat.end() :], seat=int(seat[1]))
        else:
            self.apply(saved)

    @classmethod
    def _from_setup(cls, setup: Mapping[str, Any]) -> Self:
        cards, rules = parse_with_jokers(setup["cards"]), Rules.from_dict(setup["rules"])
        seats = {name: setup[name] for name in Seats._fields}
        hand = cls(rules, deck=Deck.stacked(cards, jokers=rules.jokers), **seats)
        if hand._cards != cards:
            raise CardError(f"the deal must be {len(hand._cards)} cards, not {len(cards)}")
        return hand

    def __repr__(self) -> str:
        state = "over" if self._sheet else f"seat {self.player} to act"
        return f"<ofc.Hand of {self.players} players: {state}>"  # no card: reprs end up in logs
