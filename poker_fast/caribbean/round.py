"""Up to seven seats against one dealer's hand."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self, TypeVar

from poker_fast._support.checks import at_most, instance, whole
from poker_fast.cards import exactly, format_cards
from poker_fast.caribbean.events import HAND_CARDS, Event
from poker_fast.caribbean.explanation import explain_round
from poker_fast.caribbean.round_views import RoundView
from poker_fast.caribbean.rules import Rules, Stakes, check_rules, check_stakes
from poker_fast.caribbean.settlement import Settlement, payoffs_of, showdowns
from poker_fast.caribbean.views import Action, LegalActions, read_action
from poker_fast.decks import Deck, to_deal_from
from poker_fast.errors import CardError, FileFormatError, IllegalActionError, RulesError
from poker_fast.hands import BaseHand

T = TypeVar("T")

MAX_SEATS = 7


def _by_seat(name: str, given: Iterable[T] | None, seats: int, default: T) -> list[T]:
    if given is None:
        return [default] * seats
    listed = at_most(f"seats in {name}", given, MAX_SEATS, RulesError)
    if len(listed) != seats:
        raise RulesError(f"there are {seats} antes, but {name} has {len(listed)} entries")
    return listed


def _check_seats(
    rules: Rules,
    antes: Iterable[int] | None,
    progressive: Iterable[bool] | None,
    five_plus_one: Iterable[int] | None,
    meter: int | None,
) -> tuple[Stakes, ...]:
    listed = [rules.min_ante] if antes is None else at_most("antes", antes, MAX_SEATS, RulesError)
    if not listed:
        raise RulesError(f"a round takes 1 to {MAX_SEATS} antes, not none")
    if any(ante is None for ante in listed):
        raise TypeError("an ante must be a whole number, not None: leave an empty seat out")
    seats = zip(
        listed,
        _by_seat("progressive", progressive, len(listed), False),
        _by_seat("five_plus_one", five_plus_one, len(listed), 0),
        strict=True,
    )
    return tuple([check_stakes(rules, *stakes, meter) for stakes in seats])


class Round(BaseHand[Action, RoundView]):
    """A deal of Caribbean Stud to a seat for each of the ``antes``. The house has the last seat.

    Each seat gets five cards in turn, and then the dealer, whose first is face up. The deck itself
    is left as it was. ``progressive`` and ``five_plus_one`` are the side bets, by seat. ``meter``
    is the reading that the round is paid from, which already holds its stakes.
    """

    __slots__ = ("__weakref__", "_decisions", "_hands", "_result", "_rules", "_stakes")

    game = "caribbean"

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
        self._rules = rules = check_rules(rules)
        self._stakes = _check_seats(rules, antes, progressive, five_plus_one, meter)
        deck = to_deal_from(deck)
        needed = HAND_CARDS * self.seat_count
        if len(deck) < needed:
            raise CardError(f"this round needs {needed} cards, and the deck has {len(deck)}")
        self._hands = tuple([deck.deal(HAND_CARDS) for _ in range(self.seat_count)])
        self._decisions: tuple[Action, ...] = ()
        self._result: tuple[Settlement, ...] | None = None

    @property
    def rules(self) -> Rules:
        """The table's rules."""
        return self._rules

    @property
    def seat_count(self) -> int:
        """The players, and the house."""
        return len(self._stakes) + 1

    @property
    def antes(self) -> tuple[int, ...]:
        """Each player's ante, in chips."""
        return tuple([stakes.ante for stakes in self._stakes])

    @property
    def player(self) -> int | None:
        """The seat to act, or ``None`` when all have."""
        return len(self._decisions) if self._result is None else None

    @property
    def result(self) -> tuple[Settlement, ...] | None:
        """Each player's outcome and net on each wager, once the round is over."""
        return self._result

    @property
    def rake(self) -> int:
        """0: the house has a seat of its own."""
        return 0

    @property
    def history(self) -> tuple[Event, ...]:
        """What has happened so far, hidden cards included."""
        return tuple(self.view(None)._events(self._hands))

    def legal_actions(self) -> LegalActions:
        """Bet and fold, until every player has chosen."""
        return LegalActions(self._result is None)

    def apply(self, action: Action | str, seat: int | None = None) -> None:
        """Bets or folds. The last player's choice ends the round."""
        if seat is not None:
            self._check_turn(seat)
        chosen = read_action(action)
        if self._result is not None:
            raise IllegalActionError(f"cannot {chosen}: the hand is over")
        self._decisions += (chosen,)
        if len(self._decisions) == len(self._stakes):
            bets = [decision is Action.BET for decision in self._decisions]
            self._result = showdowns(
                self._rules, self._stakes, self._hands[:-1], self._hands[-1], bets
            )

    def view(self, seat: int | None) -> RoundView:
        """All that a seat may know. At the end every hand is shown, even a folded one."""
        if seat is not None:
            seat = whole("seat", seat, 0, self.seat_count - 1)
        over, (*players, dealer) = self._result is not None, self._hands
        return RoundView(
            seat=seat,
            rules=self._rules,
            antes=self.antes,
            progressive=tuple([stakes.progressive for stakes in self._stakes]),
            five_plus_one=tuple([stakes.five_plus_one for stakes in self._stakes]),
            meter=self._stakes[0].meter,
            hands=tuple([cards if over or at == seat else () for at, cards in enumerate(players)]),
            dealer_cards=dealer if over else dealer[:1],
            decisions=self._decisions,
            result=self._result,
        )

    def _finished(self) -> tuple[Settlement, ...]:
        if self._result is None:
            raise IllegalActionError(f"the hand is not over: seat {self.player} must bet or fold")
        return self._result

    def payoffs(self) -> tuple[int, ...]:
        """Net chips by seat, side bets included, and the house's last."""
        return payoffs_of(self._finished())

    def explain(
        self, names: Iterable[str] | None = None, *, money: Callable[[int], str] | None = None
    ) -> str:
        """Every hand, who won and why, and the chips on each wager. The last name is the
        dealer's."""
        view, results = self.view(None), self._finished()
        return explain_round(
            [view._alone(seat) for seat in range(len(results))],
            results,
            names,
            money or "{:,}".format,
        )

    def copy(self) -> Self:
        """A branch that plays on by itself."""
        twin = object.__new__(type(self))
        twin._rules, twin._stakes, twin._hands = self._rules, self._stakes, self._hands
        twin._decisions, twin._result = self._decisions, self._result
        return twin

    def _setup(self) -> dict[str, Any]:
        view = self.view(None)
        return {
            "rules": self._rules.to_dict(),
            "antes": list(view.antes),
            "progressive": list(view.progressive),
            "five_plus_one": list(view.five_plus_one),
            "meter": view.meter,
            "cards": format_cards([card for cards in self._hands for card in cards]),
        }

    def _actions(self) -> list[str]:
        return [decision.value for decision in self._decisions]

    @classmethod
    def _from_setup(cls, setup: Mapping[str, Any]) -> Self:
        if "ante" in setup:
            raise FileFormatError("the saved hand is a caribbean.Hand, not a Round")
        antes = at_most("antes", instance("antes", setup["antes"], list), MAX_SEATS, RulesError)
        return cls(
            Rules.from_dict(setup["rules"]),
            antes,
            Deck.stacked(exactly("the deal", setup["cards"], HAND_CARDS * (len(antes) + 1))),
            progressive=setup["progressive"],
            five_plus_one=setup["five_plus_one"],
            meter=setup["meter"],
        )

    def __repr__(self) -> str:
        state = f"seat {self.player} to act" if self._result is None else "over"
        return f"<caribbean.Round, antes {list(self.antes)}: {state}>"  # reprs end up in logs
