"""When a room's tournament starts, closes its entries, changes level and takes its breaks.

``Plan`` has the times that were asked for. ``PlayClock`` measures how long the tournament has run,
leaving out pauses, and tells the director when to set its next alarm.
"""

from __future__ import annotations

from dataclasses import dataclass
from math import ceil

from poker_fast._support.checks import check_chips, check_int
from poker_fast.errors import RulesError
from poker_fast.room._clock import check_seconds
from poker_fast.room.tournaments.structure import MAX_PLAYERS


@dataclass(frozen=True, kw_only=True)
class Plan:
    """What ``Room.schedule`` takes beside a tournament's structure and its tables' timings."""

    starts: float
    fee: int = 0
    min_players: int = 2
    late_seconds: float = 0
    break_every: float | None = None
    break_seconds: float = 0

    def __post_init__(self) -> None:
        least = check_int("min_players", self.min_players, 2, MAX_PLAYERS, RulesError)
        object.__setattr__(self, "min_players", least)
        object.__setattr__(self, "fee", check_chips("fee", self.fee))
        for name in "starts", "late_seconds", "break_every", "break_seconds":
            if name != "break_every" or self.break_every is not None:
                object.__setattr__(self, name, check_seconds(name, getattr(self, name)))
        if self.break_every is not None and min(self.break_every, self.break_seconds) < 1:
            raise RulesError("break_every and break_seconds must each be 1 second or more")

    @property
    def entries_close(self) -> float:
        """Returns the time at which late entries, re-entries and add-ons end."""
        return self.starts + self.late_seconds


def _milliseconds(seconds: float) -> int:
    return ceil(seconds * 1000)


class PlayClock:
    """The time for which a tournament has run. It includes the breaks, which count for no level.

    It had run for ``elapsed`` milliseconds at the time ``since``, which is ``None`` while it is
    stopped. Whole milliseconds make an alarm land exactly on the moment that it was set for.
    """

    def __init__(self, plan: Plan, elapsed: int = 0, since: float | None = None) -> None:
        self.elapsed, self.since = elapsed, since
        self._session = _milliseconds(plan.break_every or 0)  # the play between two breaks
        self._cycle = self._session + _milliseconds(plan.break_seconds)  # that and one break

    def _elapsed_at(self, now: float) -> int:
        return self.elapsed + (0 if self.since is None else round((now - self.since) * 1000))

    def advance(self, now: float, *, running: bool) -> None:
        """Counts the time up to ``now``, and from there runs or stands still."""
        elapsed = max(self._elapsed_at(now), self.elapsed)
        if running and self.since is not None:
            # ``since`` moves by the whole milliseconds that were counted, so no error builds up.
            now = self.since + (elapsed - self.elapsed) / 1000
        self.elapsed, self.since = elapsed, now if running else None

    def _time_of(self, elapsed: int) -> float | None:
        return None if self.since is None else self.since + (elapsed - self.elapsed) / 1000

    @property
    def seconds_played(self) -> float:
        """The seconds that count toward the levels."""
        if not self._session:
            return self.elapsed / 1000
        cycles, rest = divmod(self.elapsed, self._cycle)
        return (cycles * self._session + min(rest, self._session)) / 1000

    @property
    def on_break(self) -> bool:
        """Whether it was in a break when it last advanced."""
        return bool(self._session) and self.elapsed % self._cycle >= self._session

    def time_when_played(self, seconds: float) -> float | None:
        """Returns the time at which so many seconds will have been played, if it is running."""
        played = _milliseconds(seconds)
        if played / 1000 < seconds:  # floating point has rounded it down
            played += 1
        elapsed = played
        if self._session and played:
            breaks = (played - 1) // self._session
            elapsed += breaks * (self._cycle - self._session)
        return self._time_of(elapsed)

    def break_until(self, now: float) -> float | None:
        """Returns the end of the break that ``now`` is in, if any."""
        elapsed = self._elapsed_at(now)
        if not self._session or elapsed % self._cycle < self._session:
            return None
        return self._time_of(elapsed - elapsed % self._cycle + self._cycle)

    def next_change_of_break(self) -> float | None:
        """Returns the time at which this break ends or else the next begins, if there are any."""
        if not self._session:
            return None
        began = self.elapsed - self.elapsed % self._cycle
        return self._time_of(began + (self._cycle if self.on_break else self._session))
