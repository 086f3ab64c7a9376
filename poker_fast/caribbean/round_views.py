"""What each seat of a round may know."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from poker_fast._support.checks import instance
from poker_fast.cards import Card
from poker_fast.caribbean.events import PLAYER, DealerEvent, Event, SeatEvent
from poker_fast.caribbean.rules import BET_IN_ANTES, Rules
from poker_fast.caribbean.settlement import Settlement, payoffs_of
from poker_fast.caribbean.views import Action, LegalActions, View, hands_data, settlement_data
from poker_fast.errors import PokerError
from poker_fast.hands import card_names, is_to_act, seat_to_act, view_data


@dataclass(frozen=True, kw_only=True)
class RoundView:
    """All that one seat of a ``Round`` may know. ``None`` is a spectator.

    The tuples go by player, the house apart. ``decisions`` are those made so far. Until all have
    decided, the other players' ``hands`` are empty and ``dealer_cards`` is only the upcard.
    """

    seat: int | None
    rules: Rules
    antes: tuple[int, ...]
    progressive: tuple[bool, ...]
    five_plus_one: tuple[int, ...]
    meter: int | None
    hands: tuple[tuple[Card, ...], ...]
    dealer_cards: tuple[Card, ...]
    decisions: tuple[Action, ...]
    result: tuple[Settlement, ...] | None

    @property
    def player(self) -> int | None:
        """The seat to act, or ``None`` when the round is over."""
        return len(self.decisions) if self.result is None else None

    @property
    def _house(self) -> int:
        return len(self.antes)

    @property
    def cards(self) -> tuple[Card, ...]:
        """This player's own cards. The house and a spectator have none."""
        return () if self.seat is None or self.seat == self._house else self.hands[self.seat]

    @property
    def ante(self) -> int:
        """This player's own ante."""
        if self.seat is None or self.seat == self._house:
            raise PokerError("only a player has an ante: see antes")
        return self.antes[self.seat]

    @property
    def upcard(self) -> Card:
        """The dealer's open card."""
        return self.dealer_cards[0]

    def _alone(self, seat: int) -> View:
        """A player's part of this view, as if nobody else were at the table."""
        return View(
            seat=PLAYER,
            rules=self.rules,
            ante=self.antes[seat],
            cards=self.hands[seat],
            dealer_cards=self.dealer_cards,
            progressive=self.progressive[seat],
            five_plus_one=self.five_plus_one[seat],
            meter=self.meter,
            result=None if self.result is None else self.result[seat],
        )

    def _events(self, deals: Sequence[tuple[Card, ...]]) -> Iterator[Event]:
        """The history, with these cards in each seat's deal."""
        house = self._house
        for seat in range(house):
            for stake in self._alone(seat)._staked():
                yield SeatEvent(stake.kind, seat, stake.chips)
        for seat in range(house):
            yield SeatEvent("deal", seat, cards=deals[seat])
        yield DealerEvent("deal", house, cards=deals[house])
        for seat, decision in enumerate(self.decisions):
            if decision is Action.BET:
                yield SeatEvent("bet", seat, BET_IN_ANTES * self.antes[seat])
            else:
                yield SeatEvent("fold", seat)
        if self.result is not None:
            yield DealerEvent("show", house, cards=self.dealer_cards)
            for seat, result in enumerate(self.result):
                yield SeatEvent("settle", seat, result.net)

    @property
    def history(self) -> tuple[Event, ...]:
        """What this seat saw happen, in order."""
        deals = [cards if seat == self.seat else () for seat, cards in enumerate(self.hands)]
        return tuple(self._events([*deals, (self.upcard,)]))

    def legal_actions(self) -> LegalActions:
        """The actions open to this seat: none unless it is to act."""
        return LegalActions(is_to_act(self))

    def default_action(self) -> Action:
        """For a seat out of time: a fold."""
        seat_to_act(self)
        return Action.FOLD

    def offers(self) -> list[dict[str, Any]]:
        return self._alone(len(self.decisions)).offers() if is_to_act(self) else []

    def to_dict(self) -> dict[str, Any]:
        """The view in JSON's types: all that a client needs to draw the table and offer moves."""
        shared = view_data(
            self,
            game="caribbean",
            seat_count=self._house + 1,
            legal_actions=self.offers(),
            result=None if self.result is None else self._result_data(self.result),
        )
        stakes = zip(self.antes, self.progressive, self.five_plus_one, strict=True)
        return {
            **shared,
            "dealer_cards": card_names(self.dealer_cards),
            "stakes": [
                {"ante": ante, "progressive": progressive, "five_plus_one": five_plus_one}
                for ante, progressive, five_plus_one in stakes
            ],
            "meter": self.meter,
            "decisions": [decision.value for decision in self.decisions],
        }

    def _result_data(self, results: tuple[Settlement, ...]) -> dict[str, Any]:
        return {
            "payoffs": list(payoffs_of(results)),
            "hands": hands_data([*self.hands, self.dealer_cards]),
            "settlements": [settlement_data(result) for result in results],
        }


def to_act(view: View | RoundView) -> View | RoundView:
    """A view that a player can choose a move for."""
    seat_to_act(view if isinstance(view, RoundView) else instance("view", view, View))
    return view
