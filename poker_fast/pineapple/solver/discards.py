"""CFR at the discard, where a hand of three cards chooses one of its three holdings.

The opponent never sees this action, so it does not branch the public tree. It only moves reach
probability between holdings. That is cheap, so ``cfr`` does it here in NumPy, between its calls of
the core. Before the discard, a hand's weight is spread evenly over its holdings, and each of them
has the hand's value.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from poker_fast._binding.solver import Floats, Mode
from poker_fast.pineapple.solver.holdings import Holdings, Indexes
from poker_fast.pineapple.solver.locks import FREE

_LEAST = 1e-25  # anything smaller is 0, as in the core
# A discard that is never made still has a belief, as if it were made about this often.
_LEAST_BELIEF = 0.01


class Discounts(NamedTuple):
    """What an iteration multiplies the old regrets by, and its share of the average strategy."""

    positive_discount: float = 1
    negative_discount: float = 1
    average_rate: float = 0


class DiscardChoices:
    """The discards that one seat may make. Arrays are by line of betting, and then by holding.

    Attributes:
        canonical: By holding, the isomorphic one that stands for it, or 0 if that discard may not
            be made.
        even: The uniform strategy, which is the same on every line.
        locked: The probability that a lock gives each discard, or ``FREE``.
    """

    def __init__(self, holdings: Holdings, canonical: Indexes, lines: int) -> None:
        self.canonical = canonical
        # Sorted, so that isomorphic hands add up in the same order and are rounded alike.
        self._siblings = np.sort(canonical[holdings.siblings])
        self.even = ((canonical > 0) / np.maximum((self._siblings > 0).sum(axis=1), 1)).astype("f4")
        self.locked = np.full((lines, len(holdings)), FREE, np.float32)

    def total(self, numbers: Floats) -> Floats:
        """Returns, for each holding, the sum over all the holdings of its hand."""
        return np.asarray(numbers[..., self._siblings].sum(axis=-1))

    def regret_matching(self, weights: Floats, otherwise: Floats) -> Floats:
        """Returns a strategy in proportion to the positive weights, except where it is locked.

        A hand with no positive weight plays ``otherwise``.
        """
        weights = np.maximum(weights, 0)
        total = self.total(weights)
        strategy = np.where(total > 0, weights / np.where(total > 0, total, 1), otherwise)
        return np.where(self.locked >= 0, self.locked, strategy)

    def best_response_values(self, values: Floats) -> Floats:
        """Returns, by holding, the value of its hand's best discard, or of the locked one."""
        best = values[:, self._siblings].max(axis=-1)
        return np.where(self.locked >= 0, self.total(self.locked * values), best)


class DiscardStrategy:
    """One seat's regrets and average strategy at the discard, by line of betting and holding."""

    def __init__(
        self, regrets: Floats, averages: Floats, choices: DiscardChoices, weights: Floats
    ) -> None:
        self._regrets, self._averages = regrets, averages
        self.choices, self._weights = choices, weights

    def strategy(self, mode: Mode) -> Floats:
        """Returns each holding's probability given its hand: the current one, or the average."""
        current = self.choices.regret_matching(self._regrets, self.choices.even)
        return current if mode == "train" else self.choices.regret_matching(self._averages, current)

    def reach_after(self, reach: Floats, mode: Mode, discounts: Discounts) -> Floats:
        """Returns the reach probabilities after the discard. Training also updates the average."""
        after = self.choices.total(reach) * self.strategy(mode)
        if mode == "train":
            self._averages += np.float32(discounts.average_rate) * (after - self._averages)
            self._averages[self._averages < _LEAST] = 0
        return after

    def values_before(self, values: Floats, mode: Mode, discounts: Discounts) -> Floats:
        """Returns the counterfactual values before the discard. Training also updates regrets."""
        before = self.choices.total(self.strategy(mode) * values)
        if mode == "train":
            positive, negative, _ = discounts
            discount = np.where(self._regrets > 0, positive, negative)
            regrets = self._regrets * discount + (values - before)
            self._regrets[:] = np.where(
                (abs(regrets) > _LEAST) & (self.choices.canonical > 0), regrets, 0
            )
        return before

    def beliefs(self, pairs: Indexes) -> Floats:
        """Returns the probability of each discard, to a player who recalls only the cards kept.

        It is the holding's share of the average reach of all those that keep the same pair.
        """
        floor = _LEAST_BELIEF * self._averages.sum(axis=1, keepdims=True) / self._weights.sum()
        weights = self._averages + np.maximum(floor, _LEAST) * self._weights
        totals = np.array([np.bincount(pairs, line)[pairs] for line in weights])
        return np.asarray(weights / np.where(totals > 0, totals, 1), np.float32)
