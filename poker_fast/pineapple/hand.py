"""One hand, from the blinds to the payoff."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Self

from poker_fast._support.checks import at_most, instance, whole
from poker_fast.cards import BITS, Card, CardsLike, exactly, format_cards, mask_of
from poker_fast.decks import Deck
from poker_fast.errors import CardError, IllegalActionError, RulesError
from poker_fast.hands import BaseHand
from poker_fast.pineapple import streets
from poker_fast.pineapple.actions import (
    BY_TEXT,
    CALL,
    CHECK,
    DISCARDS,
    FOLD,
    Action,
    Event,
    LegalActions,
    betting_actions,
    read_action,
)
from poker_fast.pineapple.betting import Betting, free_events
from poker_fast.pineapple.rules import (
    MAX_SEATS,
    ForcedBets,
    Rules,
    check_bomb_pot,
    check_forced,
    check_rules,
    check_stacks,
)
from poker_fast.pineapple.showdown import Showdown, settle
from poker_fast.pineapple.views import View

_new = tuple.__new__
_new_view = View.__new__  # calling the class would first gather the keywords in a dict
_DEALS, _DISCARDED = free_events("deal")[streets.PREFLOP], free_events("discard")
_BURNS = {street: Event("burn", None, street) for street in streets.BURNS}


class Hand(BaseHand[Action, View]):
    """A hand of Crazy Pineapple. Seats count from the button's left, so the last seat has it.

    The deck gives each seat its hole cards together, seat 0 first, then a burn and the cards of
    each street. The deck itself is left as it was. ``forced`` replaces the rules' blinds and antes
    for this hand. ``bomb_pot`` replaces them by that ante, and the first betting is on the flop.
    """

    __slots__ = (
        "_betting",
        "_board",
        "_bomb_pot",
        "_cards",
        "_discarding",
        "_forced",
        "_holes",
        "_mucks",
        "_result",
        "_starting",
        "_steps",
    )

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
        needed = check_rules(rules).hole_cards * len(stacks) + streets.TABLE_CARDS
        deck = Deck() if deck is None else instance("deck", deck, Deck).copy()
        if len(deck) < needed:
            raise CardError(f"the hand needs {needed} cards, and the deck has {len(deck)}")
        forced = None if forced is None else check_forced(forced, len(stacks))
        if bomb_pot is not None and (ante := check_bomb_pot(bomb_pot)):
            if forced is not None:
                raise RulesError("a bomb pot has only its ante: give bomb_pot or forced, not both")
            forced = check_forced(ForcedBets(blinds=(), antes=(ante,) * len(stacks)), len(stacks))
        self._start(rules, stacks, deck.deal(needed), forced, (), bool(bomb_pot))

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
        """A hand that deals these cards.

        A hole of ``None``, the rest of a short board and the burns come from ``Deck(seed)``.
        """
        stacks, size = check_stacks(stacks), check_rules(rules).hole_cards
        given = at_most("holes", holes, MAX_SEATS, CardError)
        if len(given) != len(stacks):
            raise CardError(f"there are {len(stacks)} seats, but hole cards for {len(given)}")
        held = [
            () if hole is None else exactly(f"seat {seat}'s hole cards", hole, size)
            for seat, hole in enumerate(given)
        ]
        shared = exactly("the board", board, 0, 5)
        known = mask_of(shared, *held)
        spare = (card for card in Deck(seed).deal(52) if not known & BITS[card])
        dealt = [streets.filled(hole, size, spare) for hole in held]
        rest = streets.filled(shared, 5, spare), streets.filled((), 3, spare)
        deck = Deck.stacked(streets.lay_out(dealt, *rest))
        return cls(rules, stacks, deck, forced=forced, bomb_pot=bomb_pot)

    @classmethod
    def _recorded(
        cls,
        rules: Rules,
        stacks: tuple[int, ...],
        cards: tuple[Card, ...],
        forced: ForcedBets,
        mucks: tuple[int, ...],
        bomb_pot: bool = False,
    ) -> Self:
        """From checked parts. ``mucks`` are the seats that will not show, as they gave up."""
        hand = object.__new__(cls)
        hand._start(rules, stacks, cards, forced, mucks, bomb_pot)
        return hand

    def _start(
        self,
        rules: Rules,
        stacks: tuple[int, ...],
        cards: tuple[Card, ...],
        forced: ForcedBets | None,
        mucks: tuple[int, ...],
        bomb_pot: bool,
    ) -> None:
        size, seats = rules.hole_cards, len(stacks)
        self._starting, self._cards, self._mucks = stacks, cards, mucks
        self._forced = forced or rules.forced_bets(seats)
        self._holes = [cards[at : at + size] for at in range(0, size * seats, size)]
        self._board: tuple[Card, ...] = ()
        self._steps = streets.STEPS[rules.discard]
        self._discarding = False
        self._result: Showdown | None = None
        self._betting = betting = Betting(rules, stacks, self._forced)
        betting.log += _DEALS[:seats]
        self._bomb_pot = bomb_pot
        if bomb_pot:
            betting.waiting.clear()
        if not betting.waiting:
            self._advance()

    @property
    def rules(self) -> Rules:
        """The table's rules."""
        return self._betting.rules

    @property
    def seat_count(self) -> int:
        """The number of seats dealt in."""
        return len(self._starting)

    @property
    def forced(self) -> ForcedBets:
        """The blinds and antes that were due, whether or not each stack could pay them."""
        return self._forced

    @property
    def bomb_pot(self) -> int:
        """The ante of a bomb pot, or 0 if this is none."""
        return max(self._forced.antes) if self._bomb_pot else 0

    @property
    def player(self) -> int | None:
        """The seat to act, or ``None`` when the hand is over."""
        waiting = self._betting.waiting
        return waiting[-1] if waiting else None

    @property
    def discarding(self) -> bool:
        """Whether the seat to act must discard, not bet."""
        return self._discarding

    @property
    def street(self) -> int:
        """0 before the flop, 1 once it is dealt, 2 from the turn and 3 from the river."""
        return self._betting.street

    @property
    def board(self) -> tuple[Card, ...]:
        """The shared cards dealt so far."""
        return self._board

    @property
    def holes(self) -> tuple[tuple[Card, ...], ...]:
        """By seat, the hole cards not discarded. For the dealer's eyes only."""
        return tuple(self._holes)

    @property
    def starting_stacks(self) -> tuple[int, ...]:
        """By seat, the chips before the antes and blinds."""
        return self._starting

    @property
    def stacks(self) -> tuple[int, ...]:
        """By seat, the chips behind; once the hand is over, with the winnings."""
        return tuple(self._betting.stacks)

    @property
    def bets(self) -> tuple[int, ...]:
        """By seat, the bet in this round."""
        return tuple(self._betting.bets)

    @property
    def pot(self) -> int:
        """All the chips put in, this round's bets included."""
        betting = self._betting
        return betting.dead + sum(betting.collected) + sum(betting.bets)

    @property
    def to_call(self) -> int:
        """What a call would cost the seat to act: never more than its stack."""
        betting = self._betting
        return betting.to_call() if betting.waiting and not self._discarding else 0

    @property
    def raise_range(self) -> tuple[int, int] | None:
        """The least and the most that the seat to act may raise to, or ``None``."""
        betting = self._betting
        return betting.raise_range() if betting.waiting and not self._discarding else None

    @property
    def result(self) -> Showdown | None:
        """The hands shown and the winners of each pot, once the hand is over."""
        return self._result

    def _dealt(self, seat: int) -> tuple[Card, ...]:
        size = self.rules.hole_cards
        return self._cards[size * seat : size * (seat + 1)]

    def _thrown(self, seat: int) -> tuple[Card, ...]:
        held = self._holes[seat]
        return tuple([card for card in self._dealt(seat) if card not in held])

    def _with_cards(self, event: Event) -> Event:
        kind, seat = event.kind, event.seat
        if kind == "burn":
            return event._replace(cards=(self._cards[streets.BURNS[event.street]],))
        if seat is None or kind not in ("deal", "discard"):
            return event
        return event._replace(cards=self._dealt(seat) if kind == "deal" else self._thrown(seat))

    @property
    def history(self) -> tuple[Event, ...]:
        """What has happened so far, with the hole cards, the discards and the burns."""
        return tuple(map(self._with_cards, self._betting.log))

    def legal_actions(self) -> LegalActions:
        """The actions open to the seat to act."""
        betting = self._betting
        if not betting.waiting:
            return LegalActions()
        if self._discarding:
            return LegalActions([DISCARDS[card] for card in self._holes[betting.waiting[-1]]])
        return betting_actions(betting.to_call(), betting.may_fold(), betting.raise_range())

    def apply(self, action: Action | str, seat: int | None = None) -> None:
        """Plays for the seat to act, then deals and settles until another seat must act."""
        if seat is not None:
            self._check_turn(seat)
        move = (type(action) is str and BY_TEXT.get(action)) or read_action(action)
        betting = self._betting
        if not betting.waiting:
            raise IllegalActionError(f"cannot {move.kind}: the hand is over")
        if self._discarding:
            self._discard(move)
        elif move is CHECK:
            betting.check()
        elif move is CALL:
            betting.call()
        elif move is FOLD:
            betting.fold()
        elif move.card is None:
            betting.raise_to(move.amount)
        else:
            raise IllegalActionError(f"seat {self.player} cannot discard now, and must bet")
        if not betting.waiting:
            self._advance()

    def _discard(self, move: Action) -> None:
        betting = self._betting
        seat = betting.waiting[-1]
        held = self._holes[seat]
        if move.card is None:
            raise IllegalActionError(f"seat {seat} cannot {move.kind} now, and must discard")
        if move.card not in held:
            raise IllegalActionError(f"seat {seat} does not hold {move.card}")
        at = held.index(move.card)
        self._holes[seat] = held[:at] + held[at + 1 :]
        betting.waiting.pop()
        betting.log.append(_DISCARDED[betting.street][seat])

    def _advance(self) -> None:
        betting = self._betting
        betting.collect()
        self._discarding = False
        while not betting.waiting:
            step, self._steps = self._steps[0], self._steps[1:]
            if step == streets.SHOWDOWN or len(betting.live) == 1:
                self._result = settle(
                    betting, self._starting, self._holes, self._board, self._mucks
                )
                return
            if step == streets.BET:
                betting.open_round()
            elif step == streets.DEAL:
                street = betting.street = betting.street + 1
                cards = self._cards[streets.STREET_CARDS[street]]
                self._board += cards
                betting.log += _BURNS[street], _new(Event, ("board", None, street, 0, 0, cards))
            else:
                self._discarding = True
                betting.waiting = betting.live[::-1]

    def view(self, seat: int | None) -> View:
        """All that ``seat`` may know; for ``None``, all that a spectator may."""
        betting, discarding = self._betting, self._discarding
        rules, waiting = betting.rules, betting.waiting
        cards: tuple[Card, ...] = ()
        discarded = None
        if seat is not None:
            seat = whole("seat", seat, 0, len(self._starting) - 1)
            cards = self._holes[seat]
            if len(cards) < rules.hole_cards:
                (discarded,) = self._thrown(seat)
        player = waiting[-1] if waiting else None
        to_bet = player is not None and not discarding
        street, board, starting_stacks = betting.street, self._board, self._starting
        # The first nine go by their fields' own names: more keywords make CPython build a dict.
        return _new_view(
            View,
            seat,
            rules,
            player,
            street,
            discarding,
            cards,
            discarded,
            board,
            starting_stacks,
            stacks=tuple(betting.stacks),
            bets=tuple(betting.bets),
            collected=tuple(betting.collected),
            dead=betting.dead,
            live=tuple(betting.live),
            to_call=betting.to_call() if to_bet else 0,
            may_fold=to_bet and betting.may_fold(),
            raise_range=betting.raise_range() if to_bet else None,
            history=tuple(betting.log),
            result=self._result,
        )

    def payoffs(self) -> tuple[int, ...]:
        """Net chips by seat."""
        if self._result is None:
            raise IllegalActionError(f"the hand is not over: seat {self.player} is to act")
        return self._result.payoffs

    def explain(self, names: Iterable[str] | None = None) -> str:
        """Each pot, who could win it, who did and why. ``names`` are the players', by seat."""
        return self.view(None).explain(names)

    def copy(self) -> Self:
        """A branch that plays on by itself, with the same cards to come."""
        twin = object.__new__(type(self))
        twin._betting, twin._holes = self._betting.copy(), self._holes[:]
        twin._board, twin._cards, twin._discarding = self._board, self._cards, self._discarding
        twin._forced, twin._mucks, twin._result = self._forced, self._mucks, self._result
        twin._starting, twin._steps, twin._bomb_pot = self._starting, self._steps, self._bomb_pot
        return twin

    def _setup(self) -> dict[str, Any]:
        return {
            "rules": self.rules.to_dict(),
            "stacks": self._starting,
            "cards": format_cards(self._cards),
            "forced": self._forced._asdict(),
            "mucks": self._mucks,
            "bomb_pot": self._bomb_pot,
        }

    def _actions(self) -> list[str]:
        return [str(event.action) for event in self.history if event.action]

    @classmethod
    def _from_setup(cls, setup: Mapping[str, Any]) -> Self:
        rules, stacks = Rules.from_dict(setup["rules"]), check_stacks(setup["stacks"])
        needed = rules.hole_cards * len(stacks) + streets.TABLE_CARDS
        forced = check_forced(ForcedBets(**setup["forced"]), len(stacks))
        mucks = at_most("mucks", setup["mucks"], len(stacks), RulesError)
        seats = tuple(dict.fromkeys(whole("a seat", seat, 0, len(stacks) - 1) for seat in mucks))
        cards = exactly("the deal", setup["cards"], needed)
        bomb_pot = instance("bomb_pot", setup.get("bomb_pot", False), bool)
        if bomb_pot and (any(forced.blinds + forced.posts) or not any(forced.antes)):
            raise RulesError("a bomb pot has antes, and no blinds")
        return cls._recorded(rules, stacks, cards, forced, seats, bomb_pot)

    def __repr__(self) -> str:
        state = "over" if self._result else f"seat {self.player} to act"
        street = streets.STREET_NAMES[self.street]
        # No card: reprs end up in logs.
        return f"<pineapple.Hand, {len(self._starting)} seats, {street}, pot {self.pot}: {state}>"
