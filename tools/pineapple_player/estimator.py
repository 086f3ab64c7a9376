"""Estimates what one player wins from another, when both strategies are known in full.

The estimate is unbiased and has little noise. It plays hundreds of hands against hundreds on each
board, as imaginary observations (Bowling and others, 2008). Its baseline, like that of AIVAT (Burch
and others, 2018), is the value of checking down: a hand's result is the sum of what each action
adds to that value, and in each state that sum is taken over all the actions.

Only the choice of the states to visit is sampled, by importance. A state is visited in proportion
to its probability times its pot, and its result is weighted by the inverse of that.
"""

from collections.abc import Sequence
from math import comb, floor
from random import Random
from typing import NamedTuple

import numpy as np

from poker_fast.cards import CARDS
from poker_fast.pineapple.actions import FOLD
from poker_fast.pineapple.streets import TURN
from tools.pineapple_player.margins import (
    chance_of_missing,
    compatibility,
    exact_margins,
    sampled_margins,
)
from tools.pineapple_player.states import (
    HOLES,
    RULES,
    Board,
    Floats,
    Hands,
    Player,
    State,
    off_board,
)


class Effort(NamedTuple):
    """How much an estimator samples. This changes its variance, but not its mean.

    The size of a state is its chance times what each seat has at stake, in big blinds. ``deals``
    has the size that earns one flop, one turn and one river. ``own_states`` and ``opponent_states``
    have, by street, the size from which a state is always visited, by who is to bet in it.
    """

    own_hands: int
    opponent_hands: int
    deals: Sequence[float]
    own_states: Sequence[float]
    opponent_states: Sequence[float]
    runouts: int = 8
    """For the baseline before the turn."""
    per_raise: float = 1
    """Each raise of a bet after the flop multiplies the stake by this, as such pots grow on."""


def stratified_hands(count: int, rng: np.random.Generator) -> Hands:
    """Returns a hand from each of so many equal stretches of ``HOLES``."""
    return ((np.arange(count) + rng.random(count)) * (len(HOLES) / count)).astype(np.intp)


class Estimator:
    """Plays one seat's hands against the other's. Estimators with one seed see the same cards."""

    def __init__(self, own: Player, opponent: Player, seat: int, effort: Effort, seed: int) -> None:
        self._own, self._opponent, self._seat = own, opponent, seat
        self._effort, self._seed = effort, seed
        self._matrices: dict[Board, tuple[Floats, Floats]] = {}
        self._sums: dict[tuple[int, int], float] = {}

    def whole_hand(self, stack: int) -> Sequence[float]:
        """Returns what each street adds to the seat's winnings, in big blinds a hand."""
        rng, counts = np.random.default_rng(self._seed), self._effort[:2]
        own, opponent = (stratified_hands(count, rng) for count in counts)
        if len(own) == len(opponent) and self._seat:  # duplicate: the hands stay with the seats
            own, opponent = opponent, own
        return self.from_state(State(stack), own, opponent, comb(52, 3) / comb(49, 3))

    def from_state(
        self, state: State, own: Hands, opponent: Hands, scale: float
    ) -> Sequence[float]:
        """Returns what each street adds from this state on, in big blinds a hand.

        Each figure is ``scale`` times the mean over the pairs of hands.
        """
        self._hands, self._gains = (own, opponent), [0.0] * 4
        weights = np.full(len(own), scale / len(own) / len(opponent), np.float32)
        reach = np.ones(len(opponent), np.float32)
        self._gains[state.view.street] = state.matched * float(
            reach @ self._matrices_at(state)[0] @ weights
        )
        self._visit(state, weights, reach, 0)
        return [gain / RULES.big_blind for gain in self._gains]

    def _matrices_at(self, state: State) -> tuple[Floats, Floats]:
        """Returns the margins and the compatibility of the hands on a state's board."""
        if state.board not in self._matrices:
            own, opponent = self._hands
            if state.view.street >= TURN:
                margins = exact_margins(state.board, opponent, own)
            else:
                seed = self._rng(state.board, "runouts").getrandbits(64)
                runouts = self._effort.runouts
                margins = sampled_margins(state.board, opponent, own, runouts=runouts, seed=seed)
            self._matrices[state.board] = margins, compatibility(opponent, own)
        return self._matrices[state.board]

    def _rng(self, *purpose: object) -> Random:
        return Random(f"{self._seed} {purpose}")

    def _visits(self, expected: float, street: int, depth: int) -> int:
        """Returns a random count whose mean is ``expected``, by systematic sampling.

        States at one depth share a running sum, which spreads the visits evenly over them. Its
        start is random, and no state at that depth depends on it.
        """
        if (street, depth) not in self._sums:
            self._sums[street, depth] = self._rng(street, depth).random()
        before = self._sums[street, depth]
        self._sums[street, depth] += expected
        return floor(before + expected) - floor(before)

    def _visit(self, state: State, own: Floats, opponent: Floats, depth: int) -> None:
        """Adds the gains from a state on. ``own`` and ``opponent`` weight the two seats' hands."""
        street, is_own = state.view.street, state.view.player == self._seat
        player, hands = (self._own, self._hands[0]) if is_own else (self._opponent, self._hands[1])
        reach = own if is_own else opponent
        edges, masses = (
            opponent @ matrix if is_own else matrix @ own for matrix in self._matrices_at(state)
        )
        live = np.flatnonzero(reach * masses)
        if not len(live):
            return
        actions, chances = player.choice(state, hands[live])
        for action, shares in zip(actions, chances.T, strict=True):
            taken = np.zeros_like(reach)
            taken[live] = reach[live] * shares
            edge, mass = float(taken @ edges), float(taken @ masses)
            if not mass:
                continue
            after = state.after(action)
            won = edge
            if action == FOLD:
                won = -mass if is_own else mass
            self._gains[street] += after.matched * won - state.matched * edge
            if not after.is_over:
                weights = (taken, opponent) if is_own else (own, taken)
                self._sample_next(after, *weights, mass * self._stake(after), depth + 1)

    def _stake(self, state: State) -> float:
        raises = sum(event.kind == "raise" and event.street > 0 for event in state.view.history)
        return min(state.level * self._effort.per_raise**raises, state.stack) / RULES.big_blind

    def _sample_next(
        self, state: State, own: Floats, opponent: Floats, size: float, depth: int
    ) -> None:
        """Visits a state, or a sample of the boards due in it, as often as its ``size`` earns."""
        effort, street = self._effort, state.view.street
        if not (due := state.cards_due):
            is_own = state.view.player == self._seat
            chance = size / (effort.own_states if is_own else effort.opponent_states)[street]
            if chance >= 1 or self._visits(chance, street, depth):
                self._visit(state, own / min(chance, 1), opponent, depth)
            return
        free = [card for card in CARDS if card not in state.board]
        expected = min(size / effort.deals[street - 1], len(free) // due)
        if count := self._visits(expected, street, 0):
            self._rng(state.board).shuffle(free)
            own = own / (expected * chance_of_missing(state.board, due))
            for at in range(count):
                dealt = state.with_cards(tuple(free[at * due : (at + 1) * due]))
                left = off_board(dealt.board)
                self._visit(dealt, own * left[self._hands[0]], opponent * left[self._hands[1]], 0)
