"""One hand, from the blinds to the payoff. The core plays it: see csrc/api/hand.h."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Self

from poker_fast._binding.hand import ADDRESSES, ENTRY
from poker_fast._hand import Hand as CoreHand
from poker_fast._hand import bind, start
from poker_fast._support.checks import check_int, check_list, check_type
from poker_fast.cards import CARDS, Card, CardsLike, exactly
from poker_fast.decks import Deck, shuffled_order, to_deal_from
from poker_fast.errors import CardError, RulesError
from poker_fast.hands import BaseHand, card_names
from poker_fast.pineapple.actions import BY_TEXT, Action, LegalActions, encode_action
from poker_fast.pineapple.events import Event, last_move, read_history
from poker_fast.pineapple.machine import table_for
from poker_fast.pineapple.refusals import refuse
from poker_fast.pineapple.rules import (
    ForcedBets,
    Rules,
    check_bomb_pot,
    check_forced,
    check_rules,
    check_stacks,
)
from poker_fast.pineapple.showdown import Showdown
from poker_fast.pineapple.streets import STREET_NAMES, deck_that_deals
from poker_fast.pineapple.views import View, refuse_unfinished, result_of


class Hand(CoreHand, BaseHand[Action, View]):
    """One hand of Crazy Pineapple, from the blinds to the payoff.

    Seats count from the button's left, so the last seat has the button. Call ``apply`` for the seat
    in ``player`` until that is ``None``, and then read ``payoffs()``. A hand knows every card, so
    give a player only its ``view``.

    Args:
        rules: The blinds, the betting structure and the variant.
        stacks: The chips of each of 2 to 14 seats, before the blinds and antes.
        deck: The deck to deal from, or by default a fresh shuffle. It gives each seat its hole
            cards together, seat 0 first, then a burn and the cards of each street, and then any
            further runs. The deck itself is left as it was, and an unseeded one deals no second
            hand.
        forced: Blinds and antes that replace those of the rules for this hand.
        bomb_pot: An ante that replaces the blinds and antes. The first betting is then on the flop.

    Raises:
        RulesError: The number of seats, a stack or a forced bet is out of range.
        CardError: The deck has too few cards.

    Example:
        >>> from poker_fast import Deck, pineapple
        >>> hand = pineapple.Hand(pineapple.Rules(), [200, 200, 200], Deck(7))
        >>> hand.player, hand.to_call, hand.raise_range
        (2, 2, (4, 200))
        >>> for action in "raise 6", "fold", "fold":
        ...     hand.apply(action)
        >>> hand.payoffs()
        (-1, -2, 3)
    """

    __slots__ = ()

    game = "pineapple"

    def __init__(
        self,
        rules: Rules,
        stacks: Iterable[int],
        deck: Deck | None = None,
        *,
        forced: ForcedBets | None = None,
        bomb_pot: int | None = None,
    ) -> None:
        stacks = check_stacks(stacks)
        seats = len(stacks)
        packed, usual_bets, least_cards, most_cards = table_for(check_rules(rules), seats)
        if bomb_pot is not None and (ante := check_bomb_pot(bomb_pot)):
            if forced is not None:
                raise RulesError("a bomb pot has only its ante: give bomb_pot or forced, not both")
            forced = ForcedBets(blinds=(), antes=(ante,) * seats)
        forced = usual_bets if forced is None else check_forced(forced, seats)
        if deck is None:
            cards = shuffled_order()[:most_cards]
        elif len(deck := to_deal_from(deck)) < least_cards:
            raise CardError(f"the hand needs {least_cards} cards, and the deck has {len(deck)}")
        else:
            cards = bytes(deck.deal(min(most_cards, len(deck))))
        start(self, rules, packed, forced, bool(bomb_pot), stacks, cards, b"")

    @classmethod
    def from_cards(
        cls,
        rules: Rules,
        stacks: Iterable[int],
        holes: Iterable[CardsLike | None],
        board: CardsLike = "",
        *,
        forced: ForcedBets | None = None,
        seed: int | None = 0,
        bomb_pot: int | None = None,
    ) -> Self:
        """Returns a hand that deals the given cards.

        ``holes`` has each seat's hole cards. A hole of ``None``, the rest of a short board, the
        burns and any further runs come from ``Deck(seed)``. Raises ``CardError`` if a card is
        repeated or a hole is the wrong size.
        """
        stacks, size = check_stacks(stacks), check_rules(rules).hole_cards
        deck = deck_that_deals(holes, board, len(stacks), size, seed)
        return cls(rules, stacks, deck, forced=forced, bomb_pot=bomb_pot)

    @classmethod
    def from_record(
        cls,
        rules: Rules,
        stacks: Sequence[int],
        cards: Sequence[Card],
        forced: ForcedBets,
        mucks: Sequence[int],
        bomb_pot: bool = False,
    ) -> Self:
        """Returns the hand of a history, whose reader has checked each of these parts.

        ``cards`` are in the deck's order, with those of any further runs. ``mucks`` are the seats
        that will not show, in the order in which they gave up. They count where the rules turn
        hands up, since a showdown in order takes actions instead.
        """
        hand, stacks = cls.__new__(cls), tuple(stacks)
        packed = table_for(check_rules(rules), len(stacks)).packed_rules
        start(hand, rules, packed, forced, bomb_pot, stacks, bytes(cards), bytes(mucks))
        return hand

    @property
    def bomb_pot(self) -> int:
        """Returns the ante of a bomb pot, or 0 if the hand is not one."""
        return max(self.forced.antes) if self._is_bomb_pot else 0

    @property
    def mucks(self) -> tuple[int, ...]:
        """Returns the seats that ``from_record`` was told will muck, in the order of mucking."""
        return tuple(self._mucks)

    @property
    def holes(self) -> tuple[tuple[Card, ...], ...]:
        """Returns each seat's hole cards, less any discard. Never show these to a player."""
        return tuple([self.view(seat).cards for seat in range(self.seat_count)])

    @property
    def history(self) -> tuple[Event, ...]:
        """Returns the events so far, with the hidden hole cards, discards and burns."""
        return read_history(self._dealers_log())

    @property
    def result(self) -> Showdown | None:
        """Returns the hands shown and each pot's winners, or ``None`` until the hand is over."""
        return self.view(None).result if self.player is None else None

    @property
    def boards(self) -> tuple[tuple[Card, ...], ...]:
        """Returns the board of each run. There is only one until the hand is over."""
        return self.view(None).boards

    @property
    def rake(self) -> int:
        """Returns the chips that the house took, which are 0 until the hand is over."""
        return -sum(self.payoffs()) if self.player is None else 0

    def legal_actions(self) -> LegalActions:
        """Returns the actions open to the seat to act."""
        return self.view(self.player).legal_actions()

    def explain(
        self, names: Iterable[str] | None = None, *, money: Callable[[int], str] | None = None
    ) -> str:
        """Returns text that gives each pot, who could win it, who did and why.

        ``names`` are the players' names by seat, and ``money`` formats an amount of chips. Raises
        ``IllegalActionError`` until the hand is over.
        """
        return self.view(None).explain(names, money=money)

    def dealt_from(self) -> tuple[Card, ...]:
        """Returns the cards that the hand took from its deck, in order, hidden ones included."""
        return self._cards

    def restarted(self) -> Self:
        """Returns the same deal before any action."""
        parts = self.rules, self.starting_stacks, self._cards, self.forced, self._mucks
        return self.from_record(*parts, self._is_bomb_pot)

    def _setup(self) -> dict[str, Any]:
        return {
            "rules": self.rules.to_dict(),
            "stacks": self.starting_stacks,
            "cards": " ".join(card_names(self._cards)),
            "forced": self.forced._asdict(),
            "mucks": self.mucks,
            "bomb_pot": self._is_bomb_pot,
        }

    def _actions(self) -> list[str]:
        return [str(action) for event in self.history if (action := event.action)]

    def last_move(self) -> str:
        """Returns the last of the ``moves``. Raises ``IllegalActionError`` before the first."""
        return last_move(self._dealers_log()) or super().last_move()

    def history_from(self, first: int) -> tuple[Event, ...]:
        """Returns ``history[first:]``, without building the earlier events."""
        return read_history(self._dealers_log()[first * ENTRY.size :])

    @classmethod
    def _from_setup(cls, setup: Mapping[str, Any]) -> Self:
        rules, stacks = Rules.from_dict(setup["rules"]), check_stacks(setup["stacks"])
        table = table_for(rules, len(stacks))
        forced = check_forced(ForcedBets(**setup["forced"]), len(stacks))
        mucks = check_list("mucks", setup["mucks"], len(stacks), RulesError)
        seats = tuple(dict.fromkeys(_check_seat(seat, len(stacks)) for seat in mucks))
        cards = exactly("the deal", setup["cards"], table.least_cards, table.most_cards)
        bomb_pot = check_type("bomb_pot", setup.get("bomb_pot", False), bool)
        if bomb_pot and (any(forced.blinds + forced.posts) or not any(forced.antes)):
            raise RulesError("a bomb pot has antes, and no blinds")
        return cls.from_record(rules, stacks, cards, forced, seats, bomb_pot)

    def __repr__(self) -> str:
        state = "over" if self.player is None else f"seat {self.player} to act"
        street = STREET_NAMES[self.street]
        # No card: reprs end up in logs.
        return f"<pineapple.Hand, {self.seat_count} seats, {street}, pot {self.pot}: {state}>"


def _check_seat(seat: object, seats: int) -> int:
    return check_int("seat", seat, 0, seats - 1)


# In the order of the enum in csrc/python/hand_module.h.
bind(
    ADDRESSES,
    (
        tuple(CARDS),
        {text: encode_action(text) for text in BY_TEXT},
        View,
        encode_action,
        _check_seat,
        refuse,
        refuse_unfinished,
        read_history,
        result_of,
    ),
)
