"""The house's part of each win."""

from __future__ import annotations

from dataclasses import dataclass

from poker_fast._support.checks import check_chips
from poker_fast._support.percents import check_percent, percent_of
from poker_fast._support.settings import Settings


@dataclass(frozen=True)
class Rake(Settings):
    """A ``percent`` of each player's net win in a hand, rounded down, and at most ``cap`` chips
    from each. It may be fractional, as ``"4.5"``."""

    percent: int | str
    cap: int | None = None

    def __post_init__(self) -> None:
        self._keep("percent", check_percent("the rake's percent", self.percent))
        if self.cap is not None:
            self._keep("cap", check_chips("the rake's cap", self.cap))

    def taken_from(self, net: int) -> int:
        """Returns the rake on a player's net result in a hand. A loss pays none."""
        due = percent_of(max(net, 0), self.percent)
        return due if self.cap is None else min(due, self.cap)
