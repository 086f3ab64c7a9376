"""One hand, from the blinds to the payoff."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Self

from poker_fast._support.checks import at_most, instance, whole
from poker_fast.cards import Card, CardsLike, exactly
from poker_fast.decks import Deck, to_deal_from
from poker_fast.errors import CardError, IllegalActionError, RulesError
from poker_fast.hands import BaseHand, card_names
from poker_fast.pineapple import runs, showing, streets
from poker_fast.pineapple.actions import (
    ALL_IN,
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


def _most_spare(rules: Rules) -> int:
    return (rules.max_runs - 1) * streets.TABLE_CARDS


class Hand(BaseHand[Action, View]):
    """A hand of Crazy Pineapple. Seats count from the button's left, so the last seat has it.

    The deck gives each seat its hole cards together, seat 0 first, then a burn and the cards of
    each street, and then any further runs. The deck itself is left as it was, and an unseeded one
    deals no second hand. ``forced`` replaces the rules' blinds and antes for this hand.
    ``bomb_pot`` replaces them by that ante, and the first betting is on the flop.
    """

    __slots__ = (
        "_betting",
        "_board",
        "_bomb_pot",
        "_cards",
        "_deciding",
        "_forced",
        "_holes",
        "_mucks",
        "_result",
        "_spare",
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
        if len(deck := to_deal_from(deck)) < needed:
            raise CardError(f"the hand needs {needed} cards, and the deck has {len(deck)}")
        if rules.max_runs > 1:
            needed = min(len(deck), needed + _most_spare(rules))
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

        A hole of ``None``, the rest of a short board, the burns and any further runs come from
        ``Deck(seed)``.
        """
        stacks, size = check_stacks(stacks), check_rules(rules).hole_cards
        deck = streets.deck_that_deals(holes, board, len(stacks), size, seed)
        return cls(rules, stacks, deck, forced=forced, bomb_pot=bomb_pot)

    @classmethod
    def from_record(
        cls,
        rules: Rules,
        stacks: tuple[int, ...],
        cards: tuple[Card, ...],
        forced: ForcedBets,
        mucks: tuple[int, ...],
        bomb_pot: bool = False,
    ) -> Self:
        """From checked parts. ``mucks`` are the seats that will not show, as they gave up.

        They count where the rules turn hands up: a showdown in order takes actions instead.
        ``cards`` may go on past the river, with the burns and the cards of each further run.
        """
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
        self._spare: tuple[Card, ...] = ()
        if rules.max_runs > 1 or rules.showdown != "all":
            self._steps = streets.card_room_steps(rules.discard, rules.showdown == "in_order")
            river = size * seats + streets.TABLE_CARDS
            self._cards, self._spare = cards[:river], cards[river:]
        self._deciding = streets.BET  # the step that has seats waiting; this one alone is false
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
    def mucks(self) -> tuple[int, ...]:
        """In a hand ``from_record``, the seats that will not show, in the order of giving up."""
        return self._mucks

    @property
    def player(self) -> int | None:
        """The seat to act, or ``None`` when the hand is over."""
        waiting = self._betting.waiting
        return waiting[-1] if waiting else None

    @property
    def discarding(self) -> bool:
        """Whether the seat to act must discard, not bet."""
        return self._deciding == streets.DISCARD

    @property
    def showing(self) -> bool:
        """Whether the seat to act must show or muck."""
        return self._deciding == streets.SHOW_IN_ORDER

    @property
    def most_runs(self) -> int:
        """If the seat to act must choose a number of runs, the most that it may; else 0."""
        return runs.most_runs(self._betting.log)

    @property
    def street(self) -> int:
        """0 before the flop, 1 once it is dealt, 2 from the turn and 3 from the river."""
        return self._betting.street

    @property
    def board(self) -> tuple[Card, ...]:
        """The shared cards dealt so far; of several runs, the first."""
        return self._board

    @property
    def boards(self) -> tuple[tuple[Card, ...], ...]:
        """The board of each run. There is one, until a hand ends that was run more often."""
        return self._result.boards if self._result else (self._board,)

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
        return betting.to_call() if betting.level and betting.waiting and not self._deciding else 0

    @property
    def raise_range(self) -> tuple[int, int] | None:
        """The least and the most that the seat to act may raise to, or ``None``."""
        betting = self._betting
        return betting.raise_range() if betting.waiting and not self._deciding else None

    @property
    def result(self) -> Showdown | None:
        """The hands shown and the winners of each pot, once the hand is over."""
        return self._result

    @property
    def rake(self) -> int:
        """What the house took: 0 until the hand is over."""
        return self._result.rake if self._result else 0

    def _dealt(self, seat: int) -> tuple[Card, ...]:
        size = self.rules.hole_cards
        return self._cards[size * seat : size * (seat + 1)]

    def _thrown(self, seat: int) -> tuple[Card, ...]:
        held = self._holes[seat]
        return tuple([card for card in self._dealt(seat) if card not in held])

    def _with_cards(self, event: Event) -> Event:
        kind, seat = event.kind, event.seat
        if kind == "burn":
            cards = runs.cards_of_run(self._betting.log, self._cards, self._spare, event.total)
            return _new(Event, (*event[:-1], (cards[streets.BURNS[event.street]],)))
        if seat is None or kind not in ("deal", "discard"):
            return event
        cards = self._dealt(seat) if kind == "deal" else self._thrown(seat)
        return _new(Event, (*event[:-1], cards))

    @property
    def history(self) -> tuple[Event, ...]:
        """What has happened so far, with the hole cards, the discards and the burns."""
        return tuple(map(self._with_cards, self._betting.log))

    def legal_actions(self) -> LegalActions:
        """The actions open to the seat to act."""
        betting = self._betting
        if not betting.waiting:
            return LegalActions()
        seat = betting.waiting[-1]
        if not self._deciding:
            to_call, raises = betting.to_call(), betting.raise_range()
            may_fold = to_call > 0 or betting.may_fold()
            bet, stack = betting.bets[seat], betting.stacks[seat]
            return betting_actions(to_call, may_fold, raises, bet, stack)
        if self._deciding == streets.DISCARD:
            return LegalActions([DISCARDS[card] for card in self._holes[seat]])
        return self.view(seat).legal_actions()

    def apply(self, action: Action | str, seat: int | None = None) -> None:
        """Plays for the seat to act, then deals and settles until another seat must act."""
        if seat is not None:
            self._check_turn(seat)
        move = (type(action) is str and BY_TEXT.get(action)) or read_action(action)
        betting = self._betting
        if not betting.waiting:
            raise IllegalActionError(f"cannot {move.kind}: the hand is over")
        if self._deciding:
            if self._deciding == streets.DISCARD:
                self._discard(move)
            elif self._deciding == streets.SHOW_IN_ORDER:
                showing.show_or_muck(betting, self._holes, move)
            else:
                runs.choose_runs(betting, move)
        elif move is CHECK:
            betting.check()
        elif move is CALL:
            betting.call()
        elif move is FOLD:
            betting.fold()
        elif move.kind == "raise":
            betting.raise_to(move.amount)
        elif move is ALL_IN:
            betting.all_in()
        else:
            raise IllegalActionError.about(
                f"{{seat}} cannot {move.kind} now, and must bet", seat=self.player
            )
        if not betting.waiting:
            self._advance()

    def _discard(self, move: Action) -> None:
        betting = self._betting
        seat = betting.waiting[-1]
        held = self._holes[seat]
        if move.card is None:
            raise IllegalActionError.about(
                f"{{seat}} cannot {move.kind} now, and must discard", seat=seat
            )
        if move.card not in held:
            raise IllegalActionError.about(f"{{seat}} does not hold {move.card}", seat=seat)
        at = held.index(move.card)
        self._holes[seat] = held[:at] + held[at + 1 :]
        betting.waiting.pop()
        betting.log.append(_DISCARDED[betting.street][seat])

    def _advance(self) -> None:
        betting = self._betting
        betting.collect()
        while not betting.waiting:
            step, self._steps = self._steps[0], self._steps[1:]
            if step == streets.SHOWDOWN or len(betting.live) == 1:
                return self._settle((self._board,))
            if step == streets.BET:
                betting.open_round()
            elif step == streets.DEAL:
                street = betting.street = betting.street + 1
                cards = self._cards[streets.STREET_CARDS[street]]
                self._board += cards
                betting.log += _BURNS[street], _new(Event, ("board", None, street, 0, 0, cards))
            elif step == streets.DISCARD:
                betting.waiting = betting.live[::-1]
            elif step == streets.SHOW_IN_ORDER:
                showing.open_showdown(betting)
            elif step == streets.RUN_OUT:
                return self._settle(runs.run_out(betting, self._board, self._cards, self._spare))
            elif betting.is_closed():
                self._all_in()
        self._deciding = step

    def _all_in(self) -> None:
        betting = self._betting
        if betting.rules.showdown == "in_order":
            showing.turn_up(betting, self._holes, showing.showing_order(betting), self._mucks)
        runs.offer_runs(betting, self._spare)
        self._steps = (streets.RUN_OUT,)

    def _settle(self, boards: Sequence[tuple[Card, ...]]) -> None:
        self._board, self._deciding = boards[0], streets.BET
        self._result = settle(self._betting, self._starting, self._holes, boards, self._mucks)

    def view(self, seat: int | None) -> View:
        """All that ``seat`` may know; for ``None``, all that a spectator may."""
        betting, discarding = self._betting, self._deciding == streets.DISCARD
        rules, waiting = betting.rules, betting.waiting
        cards: tuple[Card, ...] = ()
        discarded = None
        if seat is not None:
            seat = whole("seat", seat, 0, len(self._starting) - 1)
            cards = self._holes[seat]
            if len(cards) < rules.hole_cards:
                (discarded,) = self._thrown(seat)
        player = waiting[-1] if waiting else None
        to_bet = player is not None and not self._deciding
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
        """Net chips by seat. With the ``rake`` they sum to zero."""
        if self._result is None:
            raise IllegalActionError(f"the hand is not over: seat {self.player} is to act")
        return self._result.payoffs

    def explain(
        self, names: Iterable[str] | None = None, *, money: Callable[[int], str] | None = None
    ) -> str:
        """Each pot, who could win it, who did and why. ``names`` are the players', by seat."""
        return self.view(None).explain(names, money=money)

    def copy(self) -> Self:
        """A branch that plays on by itself, with the same cards to come."""
        twin = object.__new__(type(self))
        twin._betting, twin._holes = self._betting.copy(), self._holes[:]
        twin._board, twin._cards, twin._deciding = self._board, self._cards, self._deciding
        twin._spare = self._spare
        twin._forced, twin._mucks, twin._result = self._forced, self._mucks, self._result
        twin._starting, twin._steps, twin._bomb_pot = self._starting, self._steps, self._bomb_pot
        return twin

    def _setup(self) -> dict[str, Any]:
        return {
            "rules": self.rules.to_dict(),
            "stacks": self._starting,
            "cards": " ".join(card_names(self._cards + self._spare)),
            "forced": self._forced._asdict(),
            "mucks": self._mucks,
            "bomb_pot": self._bomb_pot,
        }

    def _actions(self) -> list[str]:
        return list(self._choices(self._betting.log))

    def _last_action(self) -> str:
        return next(self._choices(reversed(self._betting.log)))

    def _choices(self, events: Iterable[Event]) -> Iterator[str]:
        for event in events:
            if action := (self._with_cards(event) if event.kind == "discard" else event).action:
                yield str(action)

    @classmethod
    def _from_setup(cls, setup: Mapping[str, Any]) -> Self:
        rules, stacks = Rules.from_dict(setup["rules"]), check_stacks(setup["stacks"])
        needed = rules.hole_cards * len(stacks) + streets.TABLE_CARDS
        forced = check_forced(ForcedBets(**setup["forced"]), len(stacks))
        mucks = at_most("mucks", setup["mucks"], len(stacks), RulesError)
        seats = tuple(dict.fromkeys(whole("a seat", seat, 0, len(stacks) - 1) for seat in mucks))
        cards = exactly("the deal", setup["cards"], needed, needed + _most_spare(rules))
        bomb_pot = instance("bomb_pot", setup.get("bomb_pot", False), bool)
        if bomb_pot and (any(forced.blinds + forced.posts) or not any(forced.antes)):
            raise RulesError("a bomb pot has antes, and no blinds")
        return cls.from_record(rules, stacks, cards, forced, seats, bomb_pot)

    def __repr__(self) -> str:
        state = "over" if self._result else f"seat {self.player} to act"
        street = streets.STREET_NAMES[self.street]
        # No card: reprs end up in logs.
        return f"<pineapple.Hand, {len(self._starting)} seats, {street}, pot {self.pot}: {state}>"
