"""The house's part of each win."""

from __future__ import annotations

from dataclasses import dataclass

from poker_fast._support.checks import check_chips
from poker_fast._support.percents import check_percent, percent_of
from poker_fast._support.settings import Settings


@dataclass(frozen=True)
class Rake(Settings):
    """The house's part of each player's net win in a hand.

    Attributes:
        percent: The percentage taken, rounded down to a chip. It may be fractional, as ``"4.5"``.
        cap: The most chips that one player pays in a hand, or ``None`` for no cap.
    """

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
