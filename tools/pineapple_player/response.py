"""A local best response (Lisý and Bowling, 2017), heads-up with the discard on the flop.

It follows its rival's range by Bayes' rule, and takes the action that would win most if the hand
were then checked down. What it wins is a lower bound on what the rival can be made to lose.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

import poker_fast as pf
from poker_fast._binding.discard import policy_discard
from poker_fast.cards import cards_of, mask_of
from poker_fast.pineapple import Action, Hand, View, basic, reading
from poker_fast.pineapple.actions import FOLD
from poker_fast.simulation import call_down

HANDS, RUNOUTS, SHARED_BOARDS = 400, 8, 48
SIZES = (0.33, 0.66, 1, 2, 1000)  # of the pot
Floats = NDArray[np.float64]


@cache
def _triples() -> NDArray[np.uint8]:
    return np.array([cards_of(mask) for mask in reading.all_holes(3).tolist()], np.uint8)


def _values(boards: Any, twos: Any) -> NDArray[np.int64]:
    """The best that each board makes with any of the pairs of cards along the first axis."""
    masks = twos | boards
    return np.asarray(pf.evaluate_masks(masks.ravel()).reshape(masks.shape).max(axis=0), np.int64)


class Range:
    """A sample of the rival's hands, with a weight for each."""

    def __init__(self, view: View, rng: Random) -> None:
        self.rng, self.own = rng, view.cards
        free = np.flatnonzero(reading.all_holes(3) & np.uint64(mask_of(view.cards)) == 0)
        self.numbers = np.random.default_rng(rng.getrandbits(64)).choice(free, HANDS)
        self.weights = np.ones(HANDS)
        self.board: tuple[pf.Card, ...] = ()
        self.holes, cards = reading.all_holes(3)[self.numbers], _triples()[self.numbers]
        # Before the flop any two of the three may play.
        self.twos = np.stack([self.holes ^ pf.to_masks(cards[:, [at]]) for at in range(3)])
        self.own_twos = [mask_of(self.own) ^ mask_of([card]) for card in self.own]
        self._standings: Floats | None = None

    def reach(self, board: tuple[pf.Card, ...]) -> None:
        """Drops the hands that a later board rules out, and has the rest discard on the flop."""
        if len(board) <= len(self.board):
            return
        left = self.holes & np.uint64(mask_of(board)) == 0
        self.numbers, self.holes = self.numbers[left], self.holes[left]
        self.weights, self.twos = self.weights[left], self.twos[:, left]
        if not self.board:
            flop = bytes(board[:3])
            thrown = [[policy_discard(hole, flop)] for hole in _triples()[self.numbers].tolist()]
            self.twos = (self.holes ^ pf.to_masks(thrown))[None]
            self.own_twos = [mask_of(self.own) ^ mask_of([policy_discard(self.own, flop)])]
        self.board, self._standings = board, None

    def _boards(self, count: int) -> NDArray[np.uint64]:
        board = np.uint64(mask_of(self.board))
        if len(self.board) == 5:
            return np.array([board])
        seed, dead = self.rng.getrandbits(64), self.own + self.board
        return pf.to_masks(pf.deal_many(count, 5 - len(self.board), seed=seed, dead=dead)) | board

    def shares(self) -> Floats:
        """The responder's share of the pot against each hand."""
        boards = self._boards(RUNOUTS * len(self.holes))
        boards = boards.reshape(-1, min(len(boards), len(self.holes)))
        own = _values(boards, np.array(self.own_twos, np.uint64)[:, None, None])
        fair = boards & self.holes == 0
        halves = np.sign(own - _values(boards, self.twos[:, None])) * fair
        return np.asarray(0.5 + halves.sum(axis=0) / np.maximum(2 * fair.sum(axis=0), 1))

    def standings(self) -> Floats:
        """By board and hand, the share of the sample that the hand beats."""
        if self._standings is None:
            values = _values(self._boards(SHARED_BOARDS)[:, None], self.twos[:, None])
            rows = np.arange(len(values))[:, None]
            keys = values + (rows << 16)
            ranked = np.sort(keys, axis=1).ravel()
            places = ranked.searchsorted(keys) + ranked.searchsorted(keys, "right")
            self._standings = places / (2 * values.shape[1]) - rows
        return self._standings


Model = Callable[[View, Action, Range], Floats]
"""How likely the rival is to take an action with each hand of a range."""


def model_of_auto(view: View, action: Action, held: Range) -> Floats:
    return reading.likelihoods(view, action, held.holes)


@cache
def _starting_shares(rivals: int) -> Floats:
    @cache
    def share(ranks: tuple[int, ...], suits: tuple[int, ...]) -> float:
        cards = [4 * rank + suit for rank, suit in zip(ranks, suits, strict=True)]
        return pf.equity([cards, *["random"] * rivals], game="pineapple", samples=4096).equity[0]

    def of_class(cards: list[int]) -> float:
        suits = [card % 4 for card in cards]
        return share(tuple(card // 4 for card in cards), tuple(map(suits.index, suits)))

    return np.array([of_class(sorted(cards)) for cards in _triples().tolist()])


def model_of_basic(view: View, action: Action, held: Range) -> Floats:
    """The thresholds of ``basic_action``, blurred by the error in its equity and in ours."""
    seat = view.player or 0
    view = replace(view, seat=seat)
    (_, pot), aggression = basic._expect_calls(view, seat), basic._aggression(view)
    if view.board:
        share = (held.standings() ** (1 + aggression)).mean(axis=0)
    else:
        share = _starting_shares(1 + aggression)[held.numbers]

    def above(threshold: float) -> Floats:
        return np.asarray(0.5 + np.tanh((share - threshold) / 0.025) / 2)

    raises = np.zeros(len(share))
    if view.raise_range and aggression < basic._MOST_AGGRESSION:
        edge = basic._EDGE_TO_RAISE if view.street or aggression else basic._EDGE_TO_OPEN
        raises = above((1 + edge) / 2)
        raises += 0 if view.to_call else (1 - raises) * basic._BLUFF_RATE
    more = view.street < 3 and view.stacks[1 - seat] and view.to_call < view.stacks[seat]
    needed = view.to_call / pot / (basic._REALIZED if more else 1)
    folds = (1 - raises) * (1 - above(needed)) if view.to_call else 0 * raises
    return {"raise": raises, "fold": folds}.get(action.kind, 1 - raises - folds) + 1e-3


class Responder:
    """One hand's play. Before the street ``first`` it only checks and calls."""

    def __init__(self, model: Model, first: int, hand: Hand, rng: Random) -> None:
        self._model, self._first, self._hand, self._rng = model, first, hand, rng
        self._followed, self._steps = hand.copy(), 0
        self._range: Range | None = None

    def _follow(self, view: View) -> Range:
        held = self._range = self._range or Range(view, self._rng)
        actions = self._hand.moves()
        for action in map(Action.parse, actions[self._steps :]):
            if self._followed.player != view.seat and action.kind != "discard":
                held.reach(self._followed.board)
                held.weights *= self._model(self._followed.view(None), action, held)
            self._followed.apply(action)
        self._steps = len(actions)
        held.reach(view.board)
        return held

    def __call__(self, view: View) -> Action:
        held, stay = self._follow(view), call_down(view)
        if view.discarding or view.street < self._first:
            return stay
        weights, shares = held.weights / held.weights.sum(), held.shares()
        pot, level = view.pot + view.to_call, max(view.bets)
        worths = {stay: weights @ shares * pot - view.to_call}
        if view.to_call:
            worths[FOLD] = 0
        if view.raise_range:
            least, most = view.raise_range
            for total in {min(max(level + round(size * pot), least), most) for size in SIZES}:
                tried, rise = self._hand.copy(), total - level
                tried.apply(Action("raise", total))
                folds = np.minimum(self._model(tried.view(None), FOLD, held), 1)
                won = folds * pot + (1 - folds) * (shares * (pot + 2 * rise) - rise)
                worths[Action("raise", total)] = weights @ won - view.to_call
        return max(worths, key=worths.__getitem__)
