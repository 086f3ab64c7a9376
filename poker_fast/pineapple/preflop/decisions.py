"""The strategy and the values at each decision before the flop, from either of two sources.

``SolvedDecisions`` reads them from an engine. ``ChartDecisions`` holds them rounded and packed,
without the regrets.

In a chart, each decision is one zlib stream. It begins with each action's probability by class, in
a byte of percent. Then comes each action's value by class, counted in steps of that action's own
size, as 16-bit differences from the class before. All their low bytes come first, and then the
high.
"""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Mapping
from math import isfinite
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_fast._binding.preflop import Doubles
from poker_fast._support.checks import check_int, check_type, short_repr
from poker_fast.errors import FileFormatError, PokerError
from poker_fast.pineapple.preflop.classes import Classes, classes
from poker_fast.pineapple.preflop.engine import Engine
from poker_fast.pineapple.preflop.exploitability import ActionValues
from poker_fast.pineapple.preflop.tree import DecisionNode

_PERCENT = 100
_NO_VALUE = -(1 << 15)
_MOST_STEPS = 30_000
# A chart's step is usually the standard error of a class with one hand, divided by this. Larger
# classes have smaller errors, and the rounding adds little even to those.
_STEPS_IN_AN_ERROR = 5
# The true variance within families is taken to be at least this share of the sampling variance.
_LEAST_TRUE_VARIANCE = 0.1


class LineLeftOutError(PokerError):
    """A chart was asked for a line that it leaves out, since play almost never comes there."""


class DecisionData(NamedTuple):
    """The solution at one decision.

    Attributes:
        chance: The probability that a hand comes here.
        frequencies: How often the whole range takes each action.
        errors: The standard error of each action's value, for a class that has one hand.
        strategy: The average strategy, by action and class.
        values: The expected values by action and class, which are NaN where they are not known.
    """

    chance: float
    frequencies: list[float]
    errors: list[float]
    strategy: Doubles
    values: Doubles


class SolvedDecisions:
    """The decisions of an engine's average strategy, with the ``values`` that were measured."""

    def __init__(self, engine: Engine, values: ActionValues) -> None:
        self.engine, self.values = engine, values
        self.lines: Iterable[str] = engine.tree.decisions

    @property
    def arrays(self) -> dict[str, NDArray[Any]]:
        """Returns the arrays of a saved file, by name."""
        return self.engine.arrays | self.values._asdict()

    def _strategy(self, decision: DecisionNode) -> Doubles:
        return self.engine.average_strategy_at(
            decision.cell, decision.actions, self.engine.tree.classes
        )

    def decision(self, line: str) -> DecisionData:
        """Returns the numbers of one of its ``lines``."""
        decision, width = self.engine.tree.decisions[line], self.engine.tree.classes
        cell, strategy, own_reach = decision.cell, self._strategy(decision), np.ones(width)
        earlier = decision.earlier
        while earlier is not None:
            before, action = earlier
            own_reach = own_reach * self._strategy(before)[action]
            earlier = before.earlier
        reach = own_reach * self.values.met[cell : cell + width]
        # If no sample came here, classes count by their own reach, or failing that all alike.
        weights = reach if reach.any() else own_reach + (not own_reach.any())
        return DecisionData(
            chance=float(reach.sum()),
            frequencies=((strategy * weights).sum(axis=1) / weights.sum()).tolist(),
            errors=self.values.errors[cell // width :][: decision.actions].tolist(),
            strategy=strategy,
            values=self.values.values[cell : cell + strategy.size].reshape(-1, width).astype(float),
        )


def _percents(strategy: Doubles) -> NDArray[np.uint8]:
    """Rounds the running sums, so that each class's probabilities still sum to 100."""
    edges = np.rint(_PERCENT * strategy.cumsum(axis=0))
    return np.array(np.diff(edges, axis=0, prepend=0), np.uint8)


def _to_four_digits(numbers: Iterable[float]) -> list[float]:
    return [float(f"{number:.4g}") for number in numbers]


def _shrunk_to_families(data: DecisionData, hand_classes: Classes) -> DecisionData:
    """Shrinks each class's values towards its family's, as far as their spread is noise.

    ``noise`` is a class's sampling variance, and ``signal`` is the true variance within families.
    """
    family_of, known = hand_classes.families[0], np.isfinite(data.values[0])
    noise = float(np.sum(np.square(data.errors))) / hand_classes.combos
    if hand_classes.hole_cards == 2 or not known.any() or not noise[0] > 0:
        return data
    weights, values = hand_classes.combos * known, np.where(known, data.values, 0)
    hands = np.bincount(family_of, weights)[family_of]
    means = np.array([np.bincount(family_of, weights * row)[family_of] for row in values])
    means = means / np.where(hands > 0, hands, np.nan)
    spread = np.mean((np.square(values - means).sum(axis=0) - noise)[known])
    signal = max(spread, _LEAST_TRUE_VARIANCE * noise.mean())
    return data._replace(values=means + known * signal / (signal + noise) * (values - means))


def _pack(data: DecisionData) -> tuple[list[Any], bytes]:
    """Returns a decision's entry in the header, and its stream."""
    known, errors = np.isfinite(data.values), np.array(data.errors)
    values = np.where(known, data.values, 0)
    largest = np.abs(values).max(axis=1)
    steps = _to_four_digits(np.maximum(errors / _STEPS_IN_AN_ERROR, largest / _MOST_STEPS))
    counts = np.rint(values / np.array([[step or 1] for step in steps]))
    counts = np.where(known, counts, _NO_VALUE).astype("<i2")
    differences = np.diff(counts, axis=1, prepend=np.zeros((len(counts), 1), "<i2")).astype("<i2")
    planes = differences.view(np.uint8).reshape(-1, 2).T
    stream = zlib.compress(_percents(data.strategy).tobytes() + planes.tobytes(), 9)
    entry = [
        len(stream),
        *_to_four_digits([data.chance]),
        _to_four_digits(data.frequencies),
        _to_four_digits(errors),
        steps,
    ]
    return entry, stream


class ChartDecisions:
    """The packed decisions of a chart.

    For each line, ``entries`` has the length of its stream, its probability, and by action its
    frequencies, errors and steps. The streams follow one another in that order.
    """

    def __init__(self, entries: Mapping[str, Any], width: int) -> None:
        self.entries, self._width = check_type("its lines", entries, dict), width
        self.lines: Iterable[str] = entries
        self._starts, size = {}, 0
        for line, entry in entries.items():
            self._starts[line] = size
            size += check_int("the size of a line", entry[0], 0, 1 << 18)
        self._streams = np.zeros(size, np.uint8)

    @classmethod
    def from_solved(cls, solved: SolvedDecisions, least_chance: float) -> ChartDecisions:
        """Returns the decisions of the lines that are reached at least so often."""
        packed: dict[str, tuple[list[Any], bytes]] = {}
        hand_classes = classes(solved.engine.spot.rules.hole_cards)
        for line in solved.lines:
            follows_kept = not line or line.rpartition(", ")[0] in packed
            if follows_kept and (
                (data := solved.decision(line)).chance >= least_chance or not line
            ):
                packed[line] = _pack(_shrunk_to_families(data, hand_classes))
        entries = {line: entry for line, (entry, _) in packed.items()}
        chart = cls(entries, solved.engine.tree.classes)
        chart._streams[:] = np.frombuffer(b"".join([s for _, s in packed.values()]), np.uint8)
        return chart

    @property
    def arrays(self) -> dict[str, NDArray[Any]]:
        """Returns the arrays of a saved file, by name."""
        return {"streams": self._streams}

    def decision(self, line: str) -> DecisionData:
        """Returns the numbers of a line. Raises ``LineLeftOutError`` if it is not in ``lines``."""
        if line not in self._starts:
            raise LineLeftOutError(
                f"the chart leaves out {short_repr(line)}, which play almost never reaches"
            )
        try:
            return self._unpack(self._starts[line], *self.entries[line])
        except (TypeError, ValueError, zlib.error):
            raise FileFormatError(f"the chart is damaged at {short_repr(line)}") from None

    def _unpack(
        self, start: int, size: int, chance: float, *by_action: list[float]
    ) -> DecisionData:
        frequencies, errors, steps = np.array(by_action, float)
        stream = self._streams[start : start + size].tobytes()
        data = zlib.decompressobj().decompress(stream, 3 * len(steps) * self._width + 1)
        percents, low, high = np.frombuffer(data, np.uint8).reshape(3, len(steps), self._width)
        if (percents.sum(axis=0) != _PERCENT).any() or not isfinite(chance):
            raise ValueError(chance)
        counts = (high.astype(np.uint16) << 8 | low).cumsum(axis=1, dtype=np.uint16).view(np.int16)
        values = np.where(counts == _NO_VALUE, np.nan, counts * steps[:, None])
        shares = (frequencies / frequencies.sum()).tolist()
        return DecisionData(chance, shares, errors.tolist(), percents / _PERCENT, values)
