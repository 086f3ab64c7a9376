"""What one seat may know."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from operator import add
from typing import Any, NamedTuple

from poker_fast._binding.discard import policy_discard
from poker_fast.cards import Card
from poker_fast.errors import IllegalActionError
from poker_fast.hands import card_names, is_to_act, offer, seat_to_act, view_data
from poker_fast.pineapple.actions import (
    ALL_IN,
    CHECK,
    DISCARDS,
    FOLD,
    MUCK,
    RUNS,
    SHOW,
    Action,
    Event,
    LegalActions,
    betting_actions,
)
from poker_fast.pineapple.explanation import explain
from poker_fast.pineapple.pots import Pot, build_pots
from poker_fast.pineapple.rules import Rules
from poker_fast.pineapple.runs import most_runs
from poker_fast.pineapple.showdown import Showdown, can_win, judge
from poker_fast.pineapple.showing import is_showing
from poker_fast.pineapple.view_data import pot_data, showdown_data


class View(NamedTuple):
    """All that one seat may know; with ``seat`` None, all that a spectator may.

    Only ``cards`` and ``discarded`` are private. ``discarding``, ``to_call``, ``may_fold`` and
    ``raise_range`` are about ``player``, the seat to act. ``bets`` are this round's, ``collected``
    is what each seat put in before it, and ``dead`` is money in the main pot that is nobody's.
    ``live`` lists the seats that have not folded. Once the hand is over, ``stacks`` are final.
    """

    seat: int | None
    rules: Rules
    player: int | None
    street: int
    discarding: bool
    cards: tuple[Card, ...]
    discarded: Card | None
    board: tuple[Card, ...]
    starting_stacks: tuple[int, ...]
    stacks: tuple[int, ...]
    bets: tuple[int, ...]
    collected: tuple[int, ...]
    dead: int
    live: tuple[int, ...]
    to_call: int
    may_fold: bool
    raise_range: tuple[int, int] | None
    history: tuple[Event, ...]
    result: Showdown | None

    @property
    def button(self) -> int:
        """The last seat."""
        return len(self.stacks) - 1

    @property
    def pot(self) -> int:
        """All the chips put in, this round's bets included."""
        return self.dead + sum(self.collected) + sum(self.bets)

    @property
    def pots(self) -> tuple[Pot, ...]:
        """The main pot and the side pots in the middle, without this round's bets."""
        return tuple(build_pots(self.collected, self.dead, self.live))

    @property
    def committed(self) -> tuple[int, ...]:
        """By seat, all that it has put in, dead money apart."""
        return tuple(map(add, self.collected, self.bets))

    @property
    def folded(self) -> tuple[bool, ...]:
        """By seat, whether it has folded."""
        return tuple([seat not in self.live for seat in range(len(self.stacks))])

    @property
    def all_in(self) -> tuple[bool, ...]:
        """By seat, whether it is in a hand still being played with no chips behind."""
        return tuple([not stack and self.result is None for stack in self.stacks])

    @property
    def shown(self) -> tuple[tuple[Card, ...], ...]:
        """By seat, the cards that it has shown, or none."""
        shown = {event.seat: event.cards for event in self.history if event.kind == "show"}
        return tuple([shown.get(seat, ()) for seat in range(len(self.stacks))])

    @property
    def showing(self) -> bool:
        """Whether the seat to act must show or muck."""
        return self.player is not None and is_showing(self.history)

    @property
    def most_runs(self) -> int:
        """If the seat to act must choose a number of runs, the most that it may; else 0."""
        return most_runs(self.history)

    @property
    def boards(self) -> tuple[tuple[Card, ...], ...]:
        """The board of each run. There is one, until a hand ends that was run more often."""
        return self.result.boards if self.result else (self.board,)

    def legal_actions(self) -> LegalActions:
        """The actions open to this seat: none unless it is to act."""
        seat = self.seat
        if seat is None or seat != self.player:
            return LegalActions()
        if self.discarding:
            return LegalActions([DISCARDS[card] for card in self.cards])
        to_call, raises = self.to_call, self.raise_range
        if not to_call and not raises:
            if self.showing:
                return LegalActions((SHOW, MUCK))
            if self.most_runs:
                return LegalActions(RUNS[: self.most_runs])
        return betting_actions(to_call, self.may_fold, raises, self.bets[seat], self.stacks[seat])

    def default_action(self) -> Action:
        """For a seat out of time: a check if that is free, else a fold; the policy's discard;
        one run; and a show if the hand can still win something, else a muck."""
        seat = seat_to_act(self)
        if self.discarding:
            return DISCARDS[policy_discard(self.cards, self.board, self.rules.high_low)]
        if self.showing:
            return SHOW if self._can_win(seat) else MUCK
        if self.most_runs:
            return RUNS[0]
        return FOLD if self.to_call else CHECK

    def _can_win(self, seat: int) -> bool:
        board, high_low = self.board, self.rules.high_low
        shown = [judge(at, cards, board, high_low) for at, cards in enumerate(self.shown) if cards]
        return can_win(judge(seat, self.cards, board, high_low), shown, self.pots)

    def offers(self) -> Iterator[dict[str, Any]]:
        if not is_to_act(self):
            return
        if self.discarding:
            for card in self.cards:
                yield offer("discard", DISCARDS[card], card=str(card))
            return
        if self.showing:
            yield from (offer("show", SHOW), offer("muck", MUCK))
            return
        if self.most_runs:
            yield from (offer("run", run, runs=run.amount) for run in self.legal_actions())
            return
        if self.may_fold:
            yield offer("fold", "fold")
        yield offer("call", "call", chips=self.to_call) if self.to_call else offer("check", "check")
        if self.raise_range:
            least, most = self.raise_range
            yield offer("raise", least=least, most=most)
        if ALL_IN in self.legal_actions():
            yield offer("all-in", ALL_IN, chips=self.stacks[seat_to_act(self)])

    def to_dict(self) -> dict[str, Any]:
        """The view in JSON's types: all that a client needs to draw the table and offer moves."""
        shared = view_data(
            self,
            game="pineapple",
            seat_count=len(self.stacks),
            legal_actions=self.offers(),
            result=None if self.result is None else showdown_data(self.result),
        )
        return {
            **shared,
            "button": self.button,
            "starting_stacks": list(self.starting_stacks),
            "stacks": list(self.stacks),
            "discards": [] if self.discarded is None else [str(self.discarded)],
            "street": self.street,
            "board": card_names(self.board),
            "boards": [card_names(board) for board in self.boards],
            "discarding": self.discarding,
            "showing": self.showing,
            "most_runs": self.most_runs,
            "to_call": self.to_call,
            "bets": list(self.bets),
            "committed": list(self.committed),
            "folded": list(self.folded),
            "all_in": list(self.all_in),
            "shown": [card_names(cards) for cards in self.shown],
            "pot": self.pot,
            "pots": [pot_data(pot) for pot in self.pots],
        }

    def explain(
        self, names: Iterable[str] | None = None, *, money: Callable[[int], str] | None = None
    ) -> str:
        """Each pot, who could win it, who did and why. ``names`` are the players', by seat."""
        if self.result is None:
            raise IllegalActionError(f"the hand is not over: seat {self.player} is to act")
        return explain(self.result, self.rules.high_low, names, money)
