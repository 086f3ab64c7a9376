"""What each seat may know. ``RoundView`` is the table, and ``View`` one player's part of it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any

from poker_fast._support.checks import check_int, check_type
from poker_fast._support.records import Record
from poker_fast.cards import Card
from poker_fast.caribbean.actions import Action, LegalActions
from poker_fast.caribbean.events import Event, events_of
from poker_fast.caribbean.rules import BET_IN_ANTES, Rules, Stakes
from poker_fast.caribbean.settlement import Outcome, Settlement, payoffs_of
from poker_fast.errors import PokerError
from poker_fast.hands import card_names, is_to_act, offer, seat_to_act, view_data
from poker_fast.values import describe

_in_words = cache(describe)  # of 7,462 values; the words are half the cost of a finished view


class RoundView(Record):
    """All that one seat of a ``Round`` may know. Each tuple has an entry for each player.

    Attributes:
        seat: The seat whose view this is, or ``None`` for a spectator.
        rules: The table's rules.
        antes: Each player's ante.
        progressive: Whether each player placed the progressive.
        five_plus_one: Each player's stake on the 5+1.
        meter: The progressive's reading, or ``None`` if the table has none.
        hands: Each player's cards. The other players' are empty until the round is over.
        dealer_cards: The upcard, and all five once the round is over.
        decisions: The decisions made so far, in seat order.
        result: Each player's ``Settlement``, or ``None`` until the round is over.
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
        """Returns the seat to act, or ``None`` when the round is over."""
        return len(self.decisions) if self.result is None else None

    @property
    def cards(self) -> tuple[Card, ...]:
        """Returns this player's own cards. The house and a spectator have none."""
        return () if self.seat is None or self.seat == len(self.hands) else self.hands[self.seat]

    @property
    def ante(self) -> int:
        """Returns this player's own ante. Raises ``PokerError`` for the house or a spectator."""
        if self.seat is None or self.seat == len(self.antes):
            raise PokerError("only a player has an ante: see antes")
        return self.antes[self.seat]

    @property
    def upcard(self) -> Card:
        """Returns the dealer's face-up card."""
        return self.dealer_cards[0]

    @property
    def history(self) -> tuple[Event, ...]:
        """Returns the events that this seat saw, in order."""
        deals = [cards if seat == self.seat else () for seat, cards in enumerate(self.hands)]
        deals.append((self.upcard,))
        stakes = list(map(Stakes, self.antes, self.progressive, self.five_plus_one))
        return events_of(self.rules, stakes, deals, self.decisions, self.dealer_cards, self.result)

    def alone(self, seat: int) -> View:
        """Returns one player's part of this view, as that player's view of a ``Hand``.

        It has no card that this view lacks, and no result until the round is over.
        """
        seat = check_int("seat", seat, 0, len(self.antes) - 1)
        return View(
            seat=0,
            rules=self.rules,
            ante=self.antes[seat],
            cards=self.hands[seat],
            dealer_cards=self.dealer_cards,
            progressive=self.progressive[seat],
            five_plus_one=self.five_plus_one[seat],
            meter=self.meter,
            result=None if self.result is None else self.result[seat],
        )

    def legal_actions(self) -> LegalActions:
        """Returns the actions open to this seat: none unless it is to act."""
        return LegalActions(is_to_act(self))

    def default_action(self) -> Action:
        """Returns what a seat does when it is out of time, which is to fold."""
        seat_to_act(self)
        return Action.FOLD

    def offers(self) -> list[dict[str, Any]]:
        """Returns the legal actions in JSON's types."""
        return _offers(self)

    def to_dict(self) -> dict[str, Any]:
        """Returns all that a client needs to draw the table and offer moves, in JSON's types."""
        result = None
        if self.result is not None:
            result = _result_data([*self.hands, self.dealer_cards], self.result)
            result["settlements"] = list(map(_settlement_data, self.result))
        stakes = zip(self.antes, self.progressive, self.five_plus_one, strict=True)
        return {
            **_view_data(self, len(self.antes), result),
            "stakes": [
                {"ante": ante, "progressive": progressive, "five_plus_one": five_plus_one}
                for ante, progressive, five_plus_one in stakes
            ],
            "meter": self.meter,
            "decisions": [decision.value for decision in self.decisions],
        }


class View(Record):
    """All that one seat of a ``Hand`` may know.

    Attributes:
        seat: 0 for the player, 1 for the house, or ``None`` for a spectator.
        rules: The table's rules.
        ante: The player's ante.
        cards: The player's cards. Only the player sees them until the hand is over.
        dealer_cards: The upcard, and all five once the hand is over.
        progressive: Whether the player placed the progressive.
        five_plus_one: The player's stake on the 5+1.
        meter: The progressive's reading, or ``None`` if the table has none.
        result: The ``Settlement``, or ``None`` until the hand is over.
    """

    seat: int | None
    rules: Rules
    ante: int
    cards: tuple[Card, ...]
    dealer_cards: tuple[Card, ...]
    progressive: bool = False
    five_plus_one: int = 0
    meter: int | None = None
    result: Settlement | None = None

    _tuple_fields = "seat rules ante cards dealer_cards progressive five_plus_one meter result"

    @property
    def player(self) -> int | None:
        """Returns the seat to act, or ``None`` when the hand is over."""
        return 0 if self.result is None else None

    @property
    def upcard(self) -> Card:
        """Returns the dealer's face-up card."""
        return self.dealer_cards[0]

    @property
    def history(self) -> tuple[Event, ...]:
        """Returns the events that this seat saw, in order."""
        stakes = [Stakes(self.ante, self.progressive, self.five_plus_one)]
        deals = self.cards if self.seat == 0 else (), self.dealer_cards[:1]
        if self.result is None:
            return events_of(self.rules, stakes, deals, (), (), None)
        decision = Action.FOLD if self.result.outcome is Outcome.FOLD else Action.BET
        return events_of(self.rules, stakes, deals, [decision], self.dealer_cards, [self.result])

    def legal_actions(self) -> LegalActions:
        """Returns the actions open to this seat: none unless it is to act."""
        return LegalActions(is_to_act(self))

    def default_action(self) -> Action:
        """Returns what a seat does when it is out of time, which is to fold."""
        seat_to_act(self)
        return Action.FOLD

    def offers(self) -> list[dict[str, Any]]:
        """Returns the legal actions in JSON's types."""
        return _offers(self)

    def to_dict(self) -> dict[str, Any]:
        """Returns all that a client needs to draw the table and offer moves, in JSON's types."""
        result = None
        if self.result is not None:
            result = _result_data([self.cards, self.dealer_cards], [self.result])
            result |= _settlement_data(self.result)
        return {
            **_view_data(self, 1, result),
            "meter": self.meter,
            "ante": self.ante,
            "progressive": self.progressive,
            "five_plus_one": self.five_plus_one,
        }


def _offers(view: View | RoundView) -> list[dict[str, Any]]:
    if not is_to_act(view):
        return []
    return [offer("bet", "bet", chips=BET_IN_ANTES * view.ante), offer("fold", "fold")]


def _view_data(
    view: View | RoundView, players: int, result: dict[str, Any] | None
) -> dict[str, Any]:
    data = view_data(
        view, game="caribbean", seat_count=players + 1, legal_actions=_offers(view), result=result
    )
    data["dealer_cards"] = card_names(view.dealer_cards)
    return data


def _result_data(
    hands: Sequence[tuple[Card, ...]], settlements: Sequence[Settlement]
) -> dict[str, Any]:
    values = [*[one.player_value for one in settlements], settlements[0].dealer_value]
    return {
        "payoffs": list(payoffs_of(settlements)),
        "hands": [
            {"seat": seat, "cards": card_names(cards), "hand": _in_words(values[seat])}
            for seat, cards in enumerate(hands)
        ],
    }


def _settlement_data(settlement: Settlement) -> dict[str, Any]:
    wagers = {
        "ante": settlement.ante,
        "bet": settlement.bet,
        "progressive": settlement.progressive,
        "five_plus_one": settlement.five_plus_one,
    }
    return {"outcome": settlement.outcome.value, "wagers": wagers}


def to_act(view: View | RoundView) -> View | RoundView:
    """Returns the view, if it is one that a player can choose a move for."""
    seat_to_act(view if isinstance(view, RoundView) else check_type("view", view, View))
    return view
