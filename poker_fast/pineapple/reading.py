"""Hand reading: a seat's range, updated by Bayes' rule on how likely each hand was to bet so."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import combinations
from math import inf
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from poker_fast._binding.player import keep
from poker_fast.batches import to_masks
from poker_fast.cards import Card, mask_of
from poker_fast.pineapple.actions import Action
from poker_fast.pineapple.players import Strategy
from poker_fast.pineapple.rules import Rules
from poker_fast.pineapple.views import View

Masks: TypeAlias = NDArray[np.uint64]
Weights: TypeAlias = NDArray[np.float64]
Indexes: TypeAlias = NDArray[np.intp]


@cache
def all_hole_cards(size: int) -> Indexes:
    """Returns a row of cards for each hand of this size, from the lowest hand."""
    return np.array([*combinations(range(52), size)], np.intp)


@cache
def all_holes(size: int) -> Masks:
    """Returns the mask of each hand of ``all_hole_cards``."""
    return to_masks(all_hole_cards(size))


@cache
def _by_mask(size: int) -> Indexes:
    return np.argsort(all_holes(size))


def indexes_of(holes: Masks, size: int) -> Indexes:
    """Returns where each of these masks of so many cards is in ``all_holes``."""
    return _by_mask(size)[np.searchsorted(all_holes(size), holes, sorter=_by_mask(size))]


def kept_cards(rules: Rules, flop: Sequence[Card], holes: Masks) -> Masks:
    """Returns the cards of each hole that will play, if any discard is made by the policy."""
    return keep(holes, flop, rules.discard, rules.high_low)


def is_clear_of(holes: Masks, *cards: Sequence[Card]) -> NDArray[np.bool_]:
    """Returns, for each of the holes, whether it has none of these cards."""
    return np.asarray(holes & np.uint64(mask_of(*cards)) == 0)


class HandClasses(NamedTuple):
    """The classes of hands that a strategy cannot tell apart.

    ``holes`` has one example of each class, and ``of_hand`` gives the class of each hand dealt.
    """

    holes: Masks
    of_hand: Indexes


@cache
def _preflop_classes(size: int) -> HandClasses:
    """Returns classes in which only the ranks count, and which of the cards share a suit."""
    ranks, suits = np.divmod(all_hole_cards(size).T, 4)
    shapes = np.ravel_multi_index(ranks, (13,) * size)
    for first, second in combinations(suits, 2):
        shapes = 2 * shapes + (first == second)
    _, examples, of_hand = np.unique(shapes, return_index=True, return_inverse=True)
    return HandClasses(all_holes(size)[examples], of_hand)


@lru_cache(maxsize=16)
def _postflop_classes(rules: Rules, flop: tuple[Card, ...]) -> HandClasses:
    """Returns classes in which only the cards that are kept count."""
    size = 3 if rules.discard == "showdown" else 2
    kept = kept_cards(rules, flop, all_holes(rules.hole_cards))
    return HandClasses(all_holes(size), indexes_of(kept, size))


def hand_classes_at(view: View) -> HandClasses:
    """Returns the classes of hand on the view's street. After the flop, some touch the board."""
    if view.board:
        return _postflop_classes(view.rules, view.board[:3])
    return _preflop_classes(view.rules.hole_cards)


def likelihoods(view: View, strategy: Strategy, action: Action, exact: bool = False) -> Weights:
    """Returns, for each hand of a strategy, how likely it was to take this action.

    A raise stands for each of the strategy's own sizes, and the more for the nearer. With
    ``exact``, one of those sizes stands for itself alone.
    """
    if action in strategy.actions and (exact or action.kind != "raise"):
        return strategy.chances[:, strategy.actions.index(action)].astype(np.float64)
    found, level = np.zeros(len(strategy.chances)), max(view.bets)
    for own, chances in zip(strategy.actions, strategy.chances.T, strict=True):
        if own.kind == action.kind == "raise":
            smaller, larger = sorted([own.amount - level, action.amount - level])
            ratio = smaller / larger
            found += ratio * ratio * ratio * chances.astype(np.float64)
    return found


@dataclass(frozen=True, eq=False)
class Range:
    """The probability of each hand that a seat may have been dealt.

    ``weights`` are in the order of ``all_holes``, and sum to 1. ``rarest`` is how often the range
    takes the least likely of the actions that led to it.
    """

    weights: Weights
    rarest: float = inf

    @classmethod
    def of_any_hand(cls, rules: Rules) -> Range:
        """Returns the range of a seat that has not acted."""
        count = len(all_holes(rules.hole_cards))
        return cls(np.full(count, 1 / count))

    @property
    def has_acted(self) -> bool:
        """Returns whether any action has narrowed the range."""
        return self.rarest < inf

    def without(self, rules: Rules, *cards: Sequence[Card]) -> Range:
        """Returns the range of the hands that were dealt none of these cards."""
        weights = self.weights * is_clear_of(all_holes(rules.hole_cards), *cards)
        return replace(self, weights=weights / weights.sum())

    def after(self, chances: Weights, noise: float) -> Range:
        """Returns the range after an action that each hand takes with these chances.

        The share ``noise`` of it is the range as it was, since a player may stray with any hand.
        That share is the same for a rare action as for a common one, so it drowns neither.
        """
        taking = self.weights * chances
        frequency = float(taking.sum())
        weights = self.weights
        if frequency:
            weights = (1 - noise) / frequency * taking + noise * weights
        return Range(weights, min(self.rarest, frequency))

    def by_class(self, classes: HandClasses) -> Weights:
        """Returns the weight of each class of hand."""
        return np.asarray(
            np.bincount(classes.of_hand, self.weights, len(classes.holes)), np.float64
        )
