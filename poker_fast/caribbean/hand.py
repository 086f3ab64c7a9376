"""A hand of one to seven players against the dealer, from the antes to the payoffs.

``BaseRound`` plays it. ``Round`` takes and gives its stakes and results by seat, and ``Hand`` as
those of its one player.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from operator import itemgetter
from typing import Any, Self, TypeVar

from poker_fast._support.checks import check_int, check_list, check_type
from poker_fast.cards import Card, exactly, format_cards
from poker_fast.caribbean.actions import Action, LegalActions, read_action
from poker_fast.caribbean.events import Event, events_of  # pickles find Event here too
from poker_fast.caribbean.explanation import explain
from poker_fast.caribbean.rules import (
    HAND_CARDS,
    MAX_SEATS,
    Rules,
    Stakes,
    check_rules,
    check_seats,
    check_stakes,
)
from poker_fast.caribbean.settlement import Settlement, payoffs_of, showdown
from poker_fast.caribbean.views import RoundView, View
from poker_fast.decks import Deck, to_deal_from
from poker_fast.errors import CardError, FileFormatError, IllegalActionError, RulesError
from poker_fast.hands import BaseHand

ViewT = TypeVar("ViewT", covariant=True)

_SLICES = [slice(HAND_CARDS * seat, HAND_CARDS * (seat + 1)) for seat in range(MAX_SEATS + 1)]
# By the number of players: what cuts the cards dealt into a hand for each, and one for the dealer.
_CUTS = {players: itemgetter(*_SLICES[: players + 1]) for players in range(1, MAX_SEATS + 1)}


class BaseRound(BaseHand[Action, ViewT]):
    """A ``Hand`` or a ``Round``. Its own ``from_json`` opens whichever of them was saved."""

    __slots__ = ("__weakref__", "_dealer", "_decisions", "_hands", "_result", "_rules", "_stakes")

    game = "caribbean"

    def __init__(self, rules: Rules, stakes: tuple[Stakes, ...], deck: Deck | None) -> None:
        deck, needed = to_deal_from(deck), HAND_CARDS * (len(stakes) + 1)
        if len(deck) < needed:
            raise CardError(f"this hand needs {needed} cards, and the deck has {len(deck)}")
        deals: tuple[tuple[Card, ...], ...] = _CUTS[len(stakes)](deck.deal(needed))
        self._rules, self._stakes = rules, stakes
        self._hands, self._dealer = deals[:-1], deals[-1]
        self._decisions: tuple[Action, ...] = ()
        self._result: tuple[Settlement, ...] | None = None

    @property
    def rules(self) -> Rules:
        """Returns the table's rules."""
        return self._rules

    @property
    def seat_count(self) -> int:
        """Returns the number of seats: one for each player, and one for the house."""
        return len(self._stakes) + 1

    @property
    def antes(self) -> tuple[int, ...]:
        """Returns each player's ante, in chips."""
        return tuple([stakes.ante for stakes in self._stakes])

    @property
    def player(self) -> int | None:
        """Returns the seat to act, or ``None`` when every player has decided."""
        return len(self._decisions) if self._result is None else None

    @property
    def rake(self) -> int:
        """Returns 0, since the house wins or loses through a seat of its own."""
        return 0

    @property
    def history(self) -> tuple[Event, ...]:
        """Returns the events so far, hidden cards included."""
        stakes, deals = self._stakes, (*self._hands, self._dealer)
        return events_of(self._rules, stakes, deals, self._decisions, self._dealer, self._result)

    def legal_actions(self) -> LegalActions:
        """Returns bet and fold, until every player has chosen."""
        return LegalActions(self._result is None)

    def apply(self, action: Action | str, seat: int | None = None) -> None:
        """Bets or folds for the seat to act. The last player's decision ends the hand.

        Raises ``IllegalActionError`` for any other action, if the hand is over, or if ``seat`` is
        given and is not the seat to act.
        """
        if seat is not None:
            self._check_turn(seat)
        chosen = read_action(action)
        if self._result is not None:
            raise IllegalActionError(f"cannot {chosen}: the hand is over")
        self._decisions += (chosen,)
        if len(self._decisions) == len(self._stakes):
            self._result = showdown(
                self._rules, self._stakes, self._hands, self._dealer, self._decisions
            )

    def round_view(self, seat: int | None) -> RoundView:
        """Returns all that a seat may know as a ``RoundView``, however many play."""
        hands, dealer_cards = self._hands, self._dealer
        if seat is not None:
            seat = check_int("seat", seat, 0, len(hands))
        if self._result is None:
            hands = tuple([cards if at == seat else () for at, cards in enumerate(hands)])
            dealer_cards = dealer_cards[:1]
        antes, progressive, five_plus_one, meters = zip(*self._stakes, strict=True)
        return RoundView(
            seat=seat,
            rules=self._rules,
            antes=antes,
            progressive=progressive,
            five_plus_one=five_plus_one,
            meter=meters[0],
            hands=hands,
            dealer_cards=dealer_cards,
            decisions=self._decisions,
            result=self._result,
        )

    def settlements(self) -> tuple[Settlement, ...]:
        """Returns each player's outcome and net on each wager. Raises until the hand is over."""
        if self._result is None:
            template = "the hand is not over: {player} must bet or fold"
            raise IllegalActionError.about(template, player=self.player)
        return self._result

    def payoffs(self) -> tuple[int, ...]:
        """Returns the net chips by seat, side bets included, and the house's last."""
        return payoffs_of(self.settlements())

    def explain(
        self, names: Iterable[str] | None = None, *, money: Callable[[int], str] | None = None
    ) -> str:
        """Returns every hand, who won and why, and the chips on each wager.

        The last of the ``names`` is the dealer's. ``money`` writes an amount of chips.
        """
        return explain(self.round_view(None), self.settlements(), names, money or "{:,}".format)

    def copy(self) -> Self:
        """Returns a copy that can be played on without changing this hand."""
        twin = object.__new__(type(self))
        twin._rules, twin._stakes = self._rules, self._stakes
        twin._hands, twin._dealer = self._hands, self._dealer
        twin._decisions, twin._result = self._decisions, self._result
        return twin

    @abstractmethod
    def _saved_stakes(self) -> dict[str, Any]:
        """Returns the arguments of the constructor that placed the stakes, in JSON's types."""

    def _setup(self) -> dict[str, Any]:
        cards = format_cards(sum(self._hands, ()) + self._dealer)
        return {"rules": self._rules.to_dict(), **self._saved_stakes(), "cards": cards}

    def _actions(self) -> list[str]:
        return [decision.value for decision in self._decisions]

    @classmethod
    def _from_setup(cls, setup: Mapping[str, Any]) -> Self:
        kind: Any  # a Round saves its stakes as lists, and a Hand as single values
        antes: list[int] | int
        if "antes" in setup:
            antes = check_type("antes", setup["antes"], list)
            kind, players = Round, len(check_list("antes", antes, MAX_SEATS, RulesError))
        else:
            antes = check_type("ante", setup["ante"], int)
            kind, players = Hand, 1
        if issubclass(cls, kind):
            kind = cls
        elif cls is not BaseRound:
            saved = f"caribbean.{kind.__name__}"
            raise FileFormatError(f"the saved hand is a {saved}, not a {cls.__name__}")
        hand: Self = kind(
            Rules.from_dict(setup["rules"]),
            antes,
            Deck.stacked(exactly("the deal", setup["cards"], HAND_CARDS * (players + 1))),
            progressive=setup["progressive"],
            five_plus_one=setup["five_plus_one"],
            meter=setup["meter"],
        )
        return hand


class Round(BaseRound[RoundView]):
    """A deal of Caribbean Stud to one to seven players. The house has the last seat.

    Each player gets five cards in turn, and then the dealer, whose first card is face up.

    Args:
        rules: The table's rules, or ``None`` for the default ones.
        antes: Each player's ante. By default one player antes the table's least.
        deck: The deck to deal from, which is left as it was. By default one is shuffled.
        progressive: Whether each player places the progressive.
        five_plus_one: Each player's stake on the 5+1.
        meter: The reading that the progressive is paid from, including this round's stakes.

    Raises:
        RulesError: The table does not take these stakes, or the lists differ in length.
        CardError: The deck has too few cards.

    Example:
        >>> from poker_fast import Deck, caribbean
        >>> deck = Deck.stacked("9s9h9c4s4h Qs8s7h3c2s AdKc8d3d2d")
        >>> deal = caribbean.Round(antes=[10, 25], deck=deck)
        >>> deal.apply("bet")
        >>> deal.apply("fold")
        >>> deal.payoffs()
        (150, -25, -125)
    """

    __slots__ = ()

    def __init__(
        self,
        rules: Rules | None = None,
        antes: Iterable[int] | None = None,
        deck: Deck | None = None,
        *,
        progressive: Iterable[bool] | None = None,
        five_plus_one: Iterable[int] | None = None,
        meter: int | None = None,
    ) -> None:
        rules = check_rules(rules)
        super().__init__(rules, check_seats(rules, antes, progressive, five_plus_one, meter), deck)

    @property
    def result(self) -> tuple[Settlement, ...] | None:
        """Returns each player's outcome and net on each wager, once the round is over."""
        return self._result

    def view(self, seat: int | None) -> RoundView:
        """Returns all that a seat may know. At the end every hand is shown, even a folded one."""
        return self.round_view(seat)

    def _saved_stakes(self) -> dict[str, Any]:
        antes, progressive, five_plus_one, meters = map(list, zip(*self._stakes, strict=True))
        side_bets = {"progressive": progressive, "five_plus_one": five_plus_one}
        return {"antes": antes, **side_bets, "meter": meters[0]}

    def __repr__(self) -> str:
        state = f"seat {self.player} to act" if self._result is None else "over"
        return f"<caribbean.Round, antes {list(self.antes)}: {state}>"  # reprs end up in logs


class Hand(BaseRound[View]):
    """A hand of Caribbean Stud. Seat 0 is the player, and seat 1 is the house.

    The player gets the deck's first five cards, and the dealer the next five, the first face up.

    Args:
        rules: The table's rules, or ``None`` for the default ones.
        ante: The ante in chips. The default is the table's least.
        deck: The deck to deal from, which is left as it was. By default one is shuffled.
        progressive: Whether the player places the progressive.
        five_plus_one: The player's stake on the 5+1.
        meter: The reading that the progressive is paid from. It defaults to the meter's seed.
        balance: The player's chips. If given, they must cover three antes and the side bets.

    Raises:
        RulesError: The table does not take these stakes, or the balance is too small.
        CardError: The deck has too few cards.

    Example:
        >>> from poker_fast import Deck, caribbean
        >>> hand = caribbean.Hand(ante=10, deck=Deck.stacked("9s9h9c4s4h AdKc8d3d2d"))
        >>> hand.apply("bet")
        >>> hand.payoffs()
        (150, -150)
    """

    __slots__ = ()

    def __init__(
        self,
        rules: Rules | None = None,
        ante: int | None = None,
        deck: Deck | None = None,
        *,
        progressive: bool = False,
        five_plus_one: int = 0,
        meter: int | None = None,
        balance: int | None = None,
    ) -> None:
        rules = check_rules(rules)
        stakes = check_stakes(rules, ante, progressive, five_plus_one, meter)
        if balance is not None:
            needed = rules.balance_needed(
                ante, progressive=progressive, five_plus_one=five_plus_one
            )
            if check_int("balance", balance, 0, 10**40, RulesError) < needed:
                raise RulesError(
                    f"a balance of {balance:,} is too small: "
                    f"three antes and the side bets come to {needed:,}"
                )
        super().__init__(rules, (stakes,), deck)

    @property
    def ante(self) -> int:
        """Returns the ante, in chips."""
        return self._stakes[0].ante

    @property
    def result(self) -> Settlement | None:
        """Returns the outcome and the net on each wager, once the hand is over."""
        return None if self._result is None else self._result[0]

    def view(self, seat: int | None) -> View:
        """Returns all that a seat may know. At the end both hands are shown, even after a fold."""
        if seat is not None:
            seat = check_int("seat", seat, 0, 1)
        result = self.result
        ante, progressive, five_plus_one, meter = self._stakes[0]
        return View(
            seat=seat,
            rules=self._rules,
            ante=ante,
            cards=self._hands[0] if result or seat == 0 else (),
            dealer_cards=self._dealer if result else self._dealer[:1],
            progressive=progressive,
            five_plus_one=five_plus_one,
            meter=meter,
            result=result,
        )

    def payoffs(self) -> tuple[int, int]:
        """Returns the net chips of the player and of the house, side bets included."""
        net = self.settlements()[0].net
        return net, -net

    def _saved_stakes(self) -> dict[str, Any]:
        return self._stakes[0]._asdict()

    def __repr__(self) -> str:
        state = "player to act" if self.result is None else self.result.outcome
        return f"<caribbean.Hand, ante {self.ante}: {state}>"  # no card: reprs end up in logs
