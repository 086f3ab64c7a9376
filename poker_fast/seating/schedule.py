"""A schedule of rising stakes, such as a tournament's blind levels."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

MAX_LEVELS = 1000

StakesT = TypeVar("StakesT")


class Schedule(Generic[StakesT]):
    """Levels of stakes, each of which starts after so many hands or seconds. It never changes.

    The first level starts at 0, and the last goes on for ever.
    """

    def __init__(self, levels: Mapping[int, StakesT] | Mapping[float, StakesT]) -> None:
        by_start: list[tuple[float, StakesT]] = sorted(levels.items(), key=lambda level: level[0])
        self.starts = tuple([start for start, _ in by_start])
        self.stakes = tuple([stakes for _, stakes in by_start])

    @classmethod
    def every(cls, length: float, stakes: Iterable[StakesT]) -> Schedule[StakesT]:
        """Returns a schedule whose levels all have this ``length``."""
        return cls({level * length: one for level, one in enumerate(stakes)})

    def level(self, elapsed: float) -> int:
        """Returns the number, from 0, of the level in force after so many hands or seconds."""
        return bisect_right(self.starts, elapsed) - 1

    def at(self, elapsed: float) -> StakesT:
        """Returns the stakes in force after so many hands or seconds."""
        return self.stakes[self.level(elapsed)]

    def until_next(self, elapsed: float) -> float | None:
        """Returns the hands or seconds until the next level, or ``None`` in the last."""
        later = self.starts[self.level(elapsed) + 1 :]
        return later[0] - elapsed if later else None

    def changed(self, elapsed: float, stakes: StakesT) -> Schedule[StakesT]:
        """Returns this schedule with other ``stakes`` in force. The later levels stay."""
        return Schedule({0: stakes} | {at: one for at, one in self.levels() if at > elapsed})

    def levels(self) -> list[tuple[float, StakesT]]:
        """Returns the start and the stakes of each level, in order."""
        return list(zip(self.starts, self.stakes, strict=True))
