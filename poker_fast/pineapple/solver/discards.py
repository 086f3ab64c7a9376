"""The discard: a hand's choice among its holdings, which the other player never sees.

It is made once on the flop, so it costs nothing beside the walks. Before it, a hand's weight is
spread evenly over its holdings, and each of them has the hand's value.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from poker_fast._binding.solver import Floats, Mode
from poker_fast.pineapple.solver.holdings import Holdings, Indexes
from poker_fast.pineapple.solver.locks import FREE

_LEAST = 1e-25  # anything smaller is 0, as in the core
_DOUBT = 0.01  # the weight of a discard that is never made, among those that keep the same cards


class Discounts(NamedTuple):
    """What an iteration keeps of the regrets so far, and its share of the average."""

    positive_discount: float = 1
    negative_discount: float = 1
    average_rate: float = 0


class DiscardChoices:
    """The discards that one seat may make. Its arrays are by line of betting, and by holding."""

    def __init__(self, holdings: Holdings, canonical: Indexes, lines: int) -> None:
        self.canonical = canonical
        self._siblings = np.sort(canonical[holdings.siblings])  # so like hands add up in like order
        self.even = ((canonical > 0) / np.maximum((self._siblings > 0).sum(axis=1), 1)).astype("f4")
        self.locked = np.full((lines, len(holdings)), FREE, np.float32)

    def total(self, numbers: Floats) -> Floats:
        """For each holding, the sum over those of its hand."""
        return np.asarray(numbers[..., self._siblings].sum(axis=-1))

    def regret_matching(self, weights: Floats, otherwise: Floats) -> Floats:
        """Chances in proportion to the weights that are positive, but for the locks."""
        weights = np.maximum(weights, 0)
        total = self.total(weights)
        strategy = np.where(total > 0, weights / np.where(total > 0, total, 1), otherwise)
        return np.where(self.locked >= 0, self.locked, strategy)

    def best_response_values(self, values: Floats) -> Floats:
        """For each holding, the value of its hand's best discard, or of the one that is locked."""
        best_response_values = values[:, self._siblings].max(axis=-1)
        return np.where(self.locked >= 0, self.total(self.locked * values), best_response_values)


class DiscardStrategy:
    """One seat's strategy for the discard. The first two arrays are by line and holding."""

    def __init__(
        self, regrets: Floats, averages: Floats, choices: DiscardChoices, weights: Floats
    ) -> None:
        self._regrets, self._averages = regrets, averages
        self.choices, self._weights = choices, weights

    def strategy(self, mode: Mode) -> Floats:
        """Of each holding, given its hand."""
        current = self.choices.regret_matching(self._regrets, self.choices.even)
        return current if mode == "train" else self.choices.regret_matching(self._averages, current)

    def reach_after(self, reach: Floats, mode: Mode, discounts: Discounts) -> Floats:
        """The range after the discard."""
        after = self.choices.total(reach) * self.strategy(mode)
        if mode == "train":
            self._averages += np.float32(discounts.average_rate) * (after - self._averages)
            self._averages[self._averages < _LEAST] = 0
        return after

    def values_before(self, values: Floats, mode: Mode, discounts: Discounts) -> Floats:
        """The values before the discard, from those after it."""
        before = self.choices.total(self.strategy(mode) * values)
        if mode == "train":
            keep = np.where(self._regrets > 0, discounts.positive_discount, discounts.negative_discount)
            regrets = self._regrets * keep + (values - before)
            self._regrets[:] = np.where(
                (abs(regrets) > _LEAST) & (self.choices.canonical > 0), regrets, 0
            )
        return before

    def beliefs(self, pairs: Indexes) -> Floats:
        """The chance of each discard, to a player who remembers only the two cards kept."""
        scale = _DOUBT * self._averages.sum(axis=1, keepdims=True) / self._weights.sum()
        weights = self._averages + np.maximum(scale, _LEAST) * self._weights
        totals = np.array([np.bincount(pairs, line)[pairs] for line in weights])
        return np.asarray(weights / np.where(totals > 0, totals, 1), np.float32)
