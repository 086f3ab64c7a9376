"""One hand, from the ante to the payoff."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self

from poker_fast._support.checks import instance, whole
from poker_fast.cards import exactly, format_cards
from poker_fast.caribbean.events import HOUSE, PLAYER, Event  # pickles find Event here too
from poker_fast.caribbean.explanation import explain
from poker_fast.caribbean.rules import Rules, check_rules, check_stakes
from poker_fast.caribbean.settlement import Outcome, Settlement, showdown
from poker_fast.caribbean.views import Action, LegalActions, View, read_action
from poker_fast.decks import Deck, to_deal_from
from poker_fast.errors import CardError, FileFormatError, IllegalActionError, RulesError
from poker_fast.hands import BaseHand


class Hand(BaseHand[Action, View]):
    """A hand of Caribbean Stud. Seat 0 is the player, and seat 1 the house.

    The player gets the deck's first five cards and the dealer the next five, the first face up.
    The deck itself is left as it was. ``progressive`` places that side bet, against ``meter`` if
    given; ``five_plus_one`` is that side bet's stake. If ``balance`` is given, a player who could
    not afford to bet is not dealt in.
    """

    __slots__ = ("_dealer", "_player", "_result", "_rules", "_stakes")

    game = "caribbean"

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
        self._rules = rules = check_rules(rules)
        self._stakes = check_stakes(rules, ante, progressive, five_plus_one, meter)
        if balance is not None:
            needed = rules.balance_needed(
                ante, progressive=progressive, five_plus_one=five_plus_one
            )
            if whole("balance", balance, 0, 10**40, RulesError) < needed:
                raise RulesError(
                    f"a balance of {balance:,} is too small: "
                    f"three antes and the side bets come to {needed:,}"
                )
        deck = to_deal_from(deck)
        if len(deck) < 10:
            raise CardError(f"a hand needs 10 cards, and the deck has {len(deck)}")
        cards = deck.deal(10)
        self._player, self._dealer = cards[:5], cards[5:]
        self._result: Settlement | None = None

    @property
    def rules(self) -> Rules:
        """The table's rules."""
        return self._rules

    @property
    def seat_count(self) -> int:
        """2: the player and the house."""
        return 2

    @property
    def ante(self) -> int:
        """The ante, in chips."""
        return self._stakes.ante

    @property
    def player(self) -> int | None:
        """0 until the player has acted, then ``None``."""
        return PLAYER if self._result is None else None

    @property
    def result(self) -> Settlement | None:
        """The outcome and the net on each wager, once the hand is over."""
        return self._result

    @property
    def rake(self) -> int:
        """0: the house has a seat of its own."""
        return 0

    @property
    def history(self) -> tuple[Event, ...]:
        """What has happened so far, the dealer's hidden cards included."""
        whole_deal = Event("deal", HOUSE, cards=self._dealer)
        return tuple(
            whole_deal if event.kind == "deal" and event.seat == HOUSE else event
            for event in self.view(PLAYER).history
        )

    def legal_actions(self) -> LegalActions:
        """Bet and fold, until the player has chosen."""
        return LegalActions(self._result is None)

    def apply(self, action: Action | str, seat: int | None = None) -> None:
        """Bets or folds, which ends the hand."""
        if seat is not None:
            self._check_turn(seat)
        chosen = read_action(action)
        if self._result is not None:
            raise IllegalActionError(f"cannot {chosen}: the hand is over")
        self._result = showdown(
            self._rules, self._stakes, self._player, self._dealer, chosen is Action.BET
        )

    def view(self, seat: int | None) -> View:
        """All that a seat may know. At the end both hands are shown, even after a fold."""
        if seat is not None:
            seat = whole("seat", seat, PLAYER, HOUSE)
        over = self._result is not None
        ante, progressive, five_plus_one, meter = self._stakes
        cards = self._player if over or seat == PLAYER else ()
        dealer = self._dealer if over else self._dealer[:1]
        return View(
            seat, self._rules, ante, cards, dealer, progressive, five_plus_one, meter, self._result
        )

    def _finished(self) -> Settlement:
        if self._result is None:
            raise IllegalActionError("the hand is not over: the player must bet or fold")
        return self._result

    def payoffs(self) -> tuple[int, int]:
        """Net chips of the player and of the house, side bets included."""
        net = self._finished().net
        return net, -net

    def explain(
        self, names: Iterable[str] | None = None, *, money: Callable[[int], str] | None = None
    ) -> str:
        """Both hands, who won and why, and the chips on each wager."""
        return explain(self.view(PLAYER), self._finished(), names, money or "{:,}".format)

    def copy(self) -> Self:
        """A branch that plays on by itself."""
        twin = object.__new__(type(self))
        for name in Hand.__slots__:
            setattr(twin, name, getattr(self, name))
        return twin

    def _setup(self) -> dict[str, Any]:
        cards = format_cards(self._player + self._dealer)
        return {"rules": self._rules.to_dict(), **self._stakes._asdict(), "cards": cards}

    def _actions(self) -> list[str]:
        if self._result is None:
            return []
        return ["fold" if self._result.outcome is Outcome.FOLD else "bet"]

    @classmethod
    def _from_setup(cls, setup: Mapping[str, Any]) -> Self:
        if "antes" in setup:
            raise FileFormatError("the saved hand is a caribbean.Round, not a Hand")
        return cls(
            Rules.from_dict(setup["rules"]),
            instance("ante", setup["ante"], int),
            Deck.stacked(exactly("the deal", setup["cards"], 10)),
            progressive=setup["progressive"],
            five_plus_one=setup["five_plus_one"],
            meter=setup["meter"],
        )

    def __repr__(self) -> str:
        state = "player to act" if self._result is None else self._result.outcome
        return f"<caribbean.Hand, ante {self.ante}: {state}>"  # no card: reprs end up in logs
