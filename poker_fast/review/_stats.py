"""Adds up a player's statistics, in memory that does not grow."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import replace
from math import sqrt
from operator import attrgetter

from poker_fast.review._findings import FinishedBoard, Habits
from poker_fast.review._results import SHARES, OfcStats, Stats

_STANDARD_ERRORS_OF_95_PERCENT = 1.96
_LATER_POSITIONS = ("LJ", "HJ", "CO", "BTN", "SB", "BB")

_shares_of = attrgetter(*SHARES)


def _order_of_play(position: str) -> tuple[int, int]:
    if position in _LATER_POSITIONS:
        return 1, _LATER_POSITIONS.index(position)
    return 0, int(position.partition("+")[2] or 0)


class _Sample:
    """Some hands. The mean and the squares are of big blinds won, kept by Welford's method."""

    def __init__(self) -> None:
        self._hands, self._mean, self._squares = 0, 0.0, 0.0
        self._habits = Counter[tuple[bool | None, ...]]()  # hands, by the chances taken

    def add(self, done: tuple[bool | None, ...], big_blinds: float) -> None:
        self._habits[done] += 1
        self._hands += 1
        deviation = big_blinds - self._mean
        self._mean += deviation / self._hands
        self._squares += deviation * (big_blinds - self._mean)

    def stats(self) -> Stats:
        chances, taken = dict.fromkeys(SHARES, 0), dict.fromkeys(SHARES, 0)
        for done, hands in self._habits.items():
            for name, took in zip(SHARES, done, strict=True):
                chances[name] += 0 if took is None else hands
                taken[name] += hands if took else 0
        rate, interval = 100 * self._mean, None
        if self._hands > 1:
            standard_error = 100 * sqrt(self._squares / (self._hands - 1) / self._hands)
            margin = _STANDARD_ERRORS_OF_95_PERCENT * standard_error
            interval = rate - margin, rate + margin
        return Stats(
            hands=self._hands,
            bb_per_100=rate,
            bb_per_100_interval=interval,
            chances=chances,
            positions={},
            **{name: taken[name] / chances[name] if chances[name] else None for name in SHARES},
        )


class StatsTally:
    """Hands of hold'em and Crazy Pineapple, in all and by position."""

    def __init__(self) -> None:
        self._all, self._by_position = _Sample(), defaultdict[str, _Sample](_Sample)

    def add(self, habits: Habits, chips: float) -> None:
        """Adds a hand in which the player won these ``chips``."""
        done, big_blinds = _shares_of(habits), chips / habits.big_blind
        self._all.add(done, big_blinds)
        self._by_position[habits.position].add(done, big_blinds)

    def stats(self) -> Stats | None:
        """Returns ``None`` if there was no hand."""
        if not self._by_position:
            return None
        names = sorted(self._by_position, key=_order_of_play)
        positions = {name: self._by_position[name].stats() for name in names}
        return replace(self._all.stats(), positions=positions)


class BoardTally:
    """Finished boards of OFC."""

    def __init__(self) -> None:
        self._hands = self._fouls = self._royalties = self._fantasylands = 0

    def add(self, board: FinishedBoard) -> None:
        self._hands += 1
        self._fouls += board.fouled
        self._royalties += board.royalties
        self._fantasylands += board.earns_fantasyland

    def stats(self, adviser: OfcStats | None = None) -> OfcStats | None:
        """Returns ``None`` if there was no board."""
        if not self._hands:
            return None
        return OfcStats(
            hands=self._hands,
            fouls=self._fouls / self._hands,
            royalties=self._royalties / self._hands,
            fantasyland=self._fantasylands / self._hands,
            adviser=adviser,
        )
