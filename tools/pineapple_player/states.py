"""The public states of heads-up Crazy Pineapple, and players whose strategy is known in full.

The game is no limit with equal stacks and no rake, and both seats discard by the policy. A hand is
known by the three cards that it was dealt, so its discard is carried through every street.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from random import Random
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

import poker_fast as pf
from poker_fast.cards import mask_of
from poker_fast.pineapple import Action, Hand, Rules, View
from poker_fast.pineapple.actions import FOLD
from poker_fast.pineapple.players import Strategy
from poker_fast.pineapple.reading import all_holes, kept_cards
from poker_fast.pineapple.streets import RIVER

RULES = Rules(big_blind=20)
HOLES = all_holes(3)

Board = tuple[pf.Card, ...]
Floats = NDArray[np.float32]
Hands = NDArray[np.intp]
"""Indexes into ``HOLES``."""


def off_board(board: Board) -> NDArray[np.bool_]:
    """Returns whether each of the ``HOLES`` can be held on this board."""
    return np.asarray(HOLES & np.uint64(mask_of(board)) == 0)


@lru_cache(64)
def _dealt(stack: int, board: Board) -> Hand:
    return Hand.from_cards(RULES, [stack, stack], [None, None], board)


@dataclass(frozen=True)
class State:
    """All that a spectator knows: the stack of each seat, the board so far, and the betting."""

    stack: int
    board: Board = ()
    actions: tuple[Action, ...] = ()

    @classmethod
    def of(cls, view: View) -> Self:
        """Returns the public part of a view."""
        stack = view.starting_stacks[0]
        if view.rules != RULES or view.starting_stacks != (stack, stack):
            raise ValueError(f"only two equal stacks under {RULES} are measured")
        bets = [event.action for event in view.history if event.kind != "discard"]
        return cls(stack, view.board, tuple(filter(None, bets)))

    def hand(self) -> Hand:
        """Returns a hand in this state. All its cards but those of ``board`` are stand-ins."""
        hand = _dealt(self.stack, self.board).copy()
        for action in self.actions:
            hand.apply(action)
            while hand.discarding:
                hand.apply(hand.view(hand.player).default_action())
        return hand

    @cached_property
    def view(self) -> View:
        """Returns a spectator's view of ``hand``."""
        return self.hand().view(None)

    @property
    def is_over(self) -> bool:
        """Returns whether the betting has ended for good."""
        return self.view.player is None

    @property
    def cards_due(self) -> int:
        """Returns the number of cards that must be dealt before the next action."""
        return 0 if self.is_over else len(self.view.board) - len(self.board)

    @property
    def matched(self) -> int:
        """Returns the chips that both seats have put in, which a fold or a showdown wins."""
        return min(self.view.committed)

    @property
    def level(self) -> int:
        """Returns the chips that each seat will have put in after a call."""
        return max(self.view.committed)

    def after(self, action: Action) -> "State":
        return State(self.stack, self.board, (*self.actions, action))

    def with_cards(self, cards: Board) -> "State":
        return State(self.stack, self.board + cards, self.actions)

    def decisions(self) -> Iterator[tuple["State", Action]]:
        """Yields each earlier state in which a seat was to bet, with what it did."""
        for step, action in enumerate(self.actions):
            board = State(self.stack, self.board, self.actions[:step]).view.board
            yield State(self.stack, board, self.actions[:step]), action


class Choice(NamedTuple):
    """The actions that a player weighs in a state, and their chances by hand and action."""

    actions: tuple[Action, ...]
    chances: Floats


class Player(ABC):
    """A strategy for every hand in every state. It caches, so make a new one for each deal."""

    def __init__(self) -> None:
        self._full_strategies: dict[State, Choice] = {}

    @abstractmethod
    def compute(self, state: State, hands: Hands) -> Choice:
        """Returns the strategy of these hands, of which none touches the board."""

    def choice(self, state: State, hands: Hands) -> Choice:
        """Returns the strategy of these hands, from the cache if it has the state."""
        if full := self._full_strategies.get(state):
            return Choice(full.actions, full.chances[hands])
        return self.compute(state, hands)

    def full_strategy(self, state: State) -> Choice:
        """Returns the strategy of all ``HOLES``, with zeros for those that touch the board."""
        if state not in self._full_strategies:
            hands = np.flatnonzero(off_board(state.board))
            actions, chances = self.compute(state, hands)
            self._full_strategies[state] = Choice(
                actions, np.zeros((len(HOLES), len(actions)), np.float32)
            )
            self._full_strategies[state].chances[hands] = chances
        return self._full_strategies[state]

    def reach(self, state: State, seat: int) -> Floats:
        """Returns each hand's reach probability: the chance that it took the seat's actions."""
        reach = off_board(state.board).astype(np.float32)
        for earlier, action in state.decisions():
            if earlier.view.player == seat:
                actions, chances = self.full_strategy(earlier)
                reach *= chances[:, actions.index(action)]
        return reach

    def action(self, view: View, seed: int) -> Action:
        """Returns an action for the seat to act in a real hand, from its view alone."""
        if view.discarding:
            return view.default_action()
        dealt = mask_of(view.cards, [] if view.discarded is None else [view.discarded])
        actions, chances = self.choice(State.of(view), np.flatnonzero(np.uint64(dealt) == HOLES))
        return Random(seed).choices(actions, chances[0].tolist())[0]


class Shipped(Player):
    """A player of the package, given as ``auto_strategy`` or ``expert_strategy``."""

    def __init__(self, strategy: Callable[[View, NDArray[np.uint64]], Strategy]) -> None:
        super().__init__()
        self._strategy = strategy

    def compute(self, state: State, hands: Hands) -> Choice:
        view, holes = state.view, HOLES[hands]
        if view.street < RIVER or len(hands) < 2000:
            strategy = self._strategy(view, holes)
            return Choice(strategy.actions, strategy.chances)
        # On the river a discard matters only to a safe call, where it may block all the hands
        # that are better. Those share a card with the three dealt, so they are at most 3 * 46.
        pairs, places = np.unique(kept_cards(RULES, state.board[:3], holes), return_inverse=True)
        strategy = self._strategy(view, pairs)
        chances = strategy.chances[places]
        if FOLD in strategy.actions:
            values = pf.evaluate_masks(pairs | np.uint64(mask_of(state.board)))
            is_strong = values >= np.sort(values)[-3 * 46 - 1 :][0]
            doubtful = is_strong[places] & (chances[:, strategy.actions.index(FOLD)] > 0)
            if doubtful.any():
                chances[doubtful] = self._strategy(view, holes[doubtful]).chances
        return Choice(strategy.actions, chances)
