"""What one seat may know."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from operator import add, sub
from typing import TYPE_CHECKING, Any, NoReturn

from poker_fast._binding.discard import policy_discard
from poker_fast._hand import View as CoreView
from poker_fast._support.records import Record
from poker_fast.cards import Card
from poker_fast.errors import IllegalActionError
from poker_fast.hands import card_names, is_to_act, offer, seat_to_act, view_data
from poker_fast.pineapple.actions import (
    ALL_IN,
    CALL,
    CHECK,
    DISCARDS,
    FOLD,
    MUCK,
    RUNS,
    SHOW,
    Action,
    LegalActions,
)
from poker_fast.pineapple.events import Event
from poker_fast.pineapple.explanation import explain
from poker_fast.pineapple.pots import Pot, build_pots
from poker_fast.pineapple.rules import Rules
from poker_fast.pineapple.showdown import Showdown, can_win, judge, read_result
from poker_fast.pineapple.view_data import pot_data, showdown_data


class View(Record, CoreView):
    """A snapshot of all that one seat may know of a hand, as ``Hand.view`` returns it.

    With a ``seat`` of ``None`` it is a spectator's. Only ``cards`` and ``discarded`` are private,
    and a view holds no other hidden card, so it is safe to give to that seat's player.

    ``discarding``, ``showing``, ``most_runs``, ``to_call``, ``may_fold`` and ``raise_range`` are
    about ``player``, the seat to act, which may not be this seat. Amounts by seat start from the
    button's left.

    Example:
        >>> from poker_fast import pineapple
        >>> hand = pineapple.Hand.from_cards(pineapple.Rules(), [200, 200], [None, "As Kd 7c"])
        >>> view = hand.view(1)
        >>> [str(card) for card in view.cards]
        ['As', 'Kd', '7c']
        >>> view.legal_actions()
        <legal actions: fold, call, raise 4 to 200>
        >>> hand.view(None).cards
        ()
    """

    __slots__ = ()

    # csrc/python/view_type.c makes the value of each of these when it is first read.
    seat: int | None
    """The seat whose view this is, or ``None`` for a spectator."""
    rules: Rules
    """The rules that the hand is played under."""
    player: int | None
    """The seat to act, or ``None`` when the hand is over."""
    street: int
    """The street, from 0 before the flop to 3 on the river."""
    discarding: bool
    """Whether the seat to act must discard."""
    showing: bool
    """Whether the seat to act must show or muck."""
    most_runs: int
    """The most runs that the seat to act may ask for, or 0 if it is not choosing the runs."""
    cards: tuple[Card, ...]
    """The hole cards that this seat has not discarded."""
    discarded: Card | None
    """The card that this seat has discarded, or ``None``."""
    board: tuple[Card, ...]
    """The board cards so far. If the board was run several times, this is the first run."""
    starting_stacks: tuple[int, ...]
    """The chips that each seat had before the antes and blinds."""
    stacks: tuple[int, ...]
    """The chips that each seat has behind. Once the hand is over, they include its winnings."""
    bets: tuple[int, ...]
    """The chips that each seat has bet in this round."""
    collected: tuple[int, ...]
    """The chips that each seat put in as an ante and in earlier rounds."""
    dead: int
    """The dead money, such as a big-blind ante, which is in the main pot but is nobody's bet."""
    pot: int
    """All the chips that have been put in, including this round's bets."""
    live: tuple[int, ...]
    """The seats that have not folded."""
    to_call: int
    """The chips that a call would cost the seat to act."""
    may_fold: bool
    """Whether the seat to act may fold."""
    raise_range: tuple[int, int] | None
    """The least and the most that the seat to act may raise to, or ``None`` if it may not."""
    history: tuple[Event, ...]
    """The events so far, as a spectator saw them."""
    result: Showdown | None
    """How the hand ended, or ``None`` until it has."""

    _tuple_fields = (
        "seat rules player street discarding cards discarded board starting_stacks stacks bets "
        "collected dead live to_call may_fold raise_range history result"
    )

    if not TYPE_CHECKING:  # a checker takes the signature from the fields

        def __new__(cls, /, *pickled, **values):
            return CoreView.__new__(cls, cls._checked_values(pickled, values))

    @classmethod
    def _upgraded(cls, old: dict[str, Any]) -> dict[str, Any]:
        history = old["history"]
        last = history[-1].kind if history and old["player"] is not None else None
        offers = [event.runs for event in history if event.kind == "runs"]
        return old | {
            "showing": last in ("showdown", "show", "muck"),
            "most_runs": offers[0] if last in ("runs", "run") else 0,
            "pot": old["dead"] + sum(old["collected"]) + sum(old["bets"]),
        }

    @property
    def button(self) -> int:
        """Returns the button's seat, which is always the last."""
        return len(self.stacks) - 1

    @property
    def pots(self) -> tuple[Pot, ...]:
        """Returns the main pot and then each side pot, without this round's bets."""
        return build_pots(self.collected, self.dead, self.live)

    @property
    def committed(self) -> tuple[int, ...]:
        """Returns all the chips that each seat has put in, apart from dead money."""
        return tuple(map(add, self.collected, self.bets))

    @property
    def folded(self) -> tuple[bool, ...]:
        """Returns, for each seat, whether it has folded."""
        return tuple([seat not in self.live for seat in range(len(self.stacks))])

    @property
    def all_in(self) -> tuple[bool, ...]:
        """Returns, for each seat, whether it is all-in. None is once the hand is over."""
        return tuple([not stack and self.player is not None for stack in self.stacks])

    @property
    def shown(self) -> tuple[tuple[Card, ...], ...]:
        """Returns the cards that each seat has shown, which are none until it shows."""
        shown = {event.seat: event.cards for event in self.history if event.kind == "show"}
        return tuple([shown.get(seat, ()) for seat in range(len(self.stacks))])

    @property
    def boards(self) -> tuple[tuple[Card, ...], ...]:
        """Returns the board of each run. There is only one until the hand is over."""
        result = self.result if self.rules.max_runs > 1 else None
        return result.boards if result else (self.board,)

    def legal_actions(self) -> LegalActions:
        """Returns the actions open to this seat: none unless it is to act."""
        seat = self.seat
        if seat is None or seat != self.player:
            return LegalActions()
        if self.discarding:
            return LegalActions([DISCARDS[card] for card in self.cards])
        if self.showing:
            return LegalActions((SHOW, MUCK))
        if self.most_runs:
            return LegalActions(RUNS[: self.most_runs])
        stay = CALL if self.to_call else CHECK
        simple, stack = (FOLD, stay) if self.may_fold else (stay,), self.stacks[seat]
        if self.raise_range is None:
            return LegalActions(simple, all_in=self.to_call == stack)
        least, most = self.raise_range
        return LegalActions(simple, range(least, most + 1), most == self.bets[seat] + stack)

    def default_action(self) -> Action:
        """Returns what the seat does when its clock runs out.

        It checks if that is free and else folds, discards by the policy, and runs the board once.
        It shows a hand that can still win something, and mucks any other.
        """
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
        """Yields this seat's legal actions in JSON's types, with all the raises as one."""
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
        """Returns the view in JSON's types: all that a client needs to draw it and offer moves."""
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
        """Returns text that gives each pot, who could win it, who did and why.

        ``names`` are the players' names by seat, and ``money`` formats an amount of chips. Raises
        ``IllegalActionError`` until the hand is over.
        """
        if self.result is None:
            refuse_unfinished(self)
        return explain(self.result, self.rules.high_low, names, money)


def refuse_unfinished(view: View) -> NoReturn:
    """Raises the error for asking the result of a hand that is still being played."""
    if view.player is None:  # another thread has just ended it
        raise IllegalActionError("the hand was not over")
    raise IllegalActionError.about("the hand is not over: {player} is to act", player=view.player)


def result_of(log: bytes, view: View) -> Showdown:
    """Returns the result of a finished hand, from a view of it and that view's log."""
    payoffs = tuple(map(sub, view.stacks, view.starting_stacks))
    return read_result(log, view.collected, view.dead, view.live, payoffs, view.rules.high_low)
