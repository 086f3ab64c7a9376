"""The director, which runs one tournament in a room from its registration to its last prize.

``Tournament`` has the rules but no clock or money. The director calls it when the time comes: to
start, to close entries, and to settle each hand. ``Room``'s calls about a tournament all end here
or in one of the director's base classes.
"""

from __future__ import annotations

from dataclasses import replace

from poker_fast._support.checks import short_repr
from poker_fast.errors import IllegalActionError
from poker_fast.room._clock import Pace
from poker_fast.room._unit_of_work import UnitOfWork
from poker_fast.room.tournaments.prize_deals import PrizeDeals
from poker_fast.room.tournaments.registration import Registration
from poker_fast.room.tournaments.room_listener import RoomListener
from poker_fast.room.tournaments.timetable import Plan
from poker_fast.room.tournaments.tournament import Tournament


class Director(Registration, PrizeDeals):
    """Runs a ``Tournament`` by the room's time."""

    def __init__(
        self, unit: UnitOfWork, name: str, tournament: Tournament, plan: Plan, pace: Pace
    ) -> None:
        super().__init__(unit, name, tournament, plan, pace)
        tournament._listener = self._listener = RoomListener(self)

    # The clock.

    def due(self) -> float | None:
        """Returns the start time, or that of the next change of level, break, entries or offer."""
        tournament, clock, schedule = self.tournament, self.clock, self.structure.schedule
        if self.paused or tournament.over:
            return None
        if not self.started:
            return self.plan.starts
        times = [
            self.plan.entries_close if tournament.entries_open else None,
            self.offer.deadline if self.offer else None,
            clock.next_change_of_break(),
        ]
        if self.structure.level_seconds and tournament.level + 1 < len(schedule.starts):
            times.append(clock.time_when_played(schedule.starts[tournament.level + 1]))
        return min([time for time in times if time is not None], default=None)

    def wake(self) -> None:
        """Advances the clock, and starts play, closes entries or ends an offer if that is due."""
        now = self.unit.now
        if self.paused or self.tournament.over:
            return
        self._begin_change()
        if not self.started:
            if len(self.entrants) < self.plan.min_players:
                self.cancel()
            else:
                self._begin()
        elif self.tournament.entries_open and now >= self.plan.entries_close:
            self.tournament.close_entries()
            self._after_change()
        elif self.offer and self.offer.deadline is not None and now >= self.offer.deadline:
            self._set_offer(None)

    def pause(self, failure: str | None = None) -> None:
        if not self.paused:
            self.paused, self.failure = True, failure
            self._begin_change()
            for table in self.tables.values():
                table.pause()

    def resume(self) -> None:
        if self.paused:
            self._renew_offer()
        self.paused, self.failure = False, None
        self._begin_change()
        for table in self.tables.values():
            table.resume()

    # The start and the end.

    def start_drawn(self) -> None:
        """Takes the buy-ins and opens the tables for ``Room.start``, whose chairs are drawn."""
        for one in self.entrants.values():
            self.pool.take(one, self.structure.pool(one.entries, one.add_ons), "buy-in")
        self.open()
        self.started = True
        self._begin_change()
        for table in self.floor.tables.values():
            self._listener.opened(table)
            for occupant in table.seating.occupants:
                self._listener.sat(self.entrants[occupant.name])

    def start_early(self) -> None:
        """Starts now. Late entries count their time from here."""
        if self.started:
            raise IllegalActionError(f"the tournament {short_repr(self.name)} has started already")
        if (count := len(self.entrants)) < self.plan.min_players:
            least = self.plan.min_players
            raise IllegalActionError(f"the tournament needs {least:,} players, and has {count:,}")
        self.plan = replace(self.plan, starts=min(self.unit.now, self.plan.starts))
        self._begin()

    def _begin(self) -> None:
        self.started = True
        self._begin_change()
        self.tournament._draw()
        if self.unit.now >= self.plan.entries_close:
            self.tournament.close_entries()

    def cancel(self) -> None:
        """Calls off the hands in play, and refunds the entries or shares the remaining prizes."""
        self._set_offer(None)
        for number in list(self.floor.in_play):
            self.tables[number].void()
        for name, chips in self.tournament.cancel().items():
            one = self.entrants[name]
            self.pool.pay(one, chips, "refund", fee=one.entries * self.plan.fee)
        self._after_change()

    # A hand.

    def end_hand(self, number: int, *, void: bool) -> None:
        self._begin_change()
        if void:
            self.tournament.void(number)
        else:
            self.tournament.settle(number)
        if table := self.tables.get(number):
            table.emit_stacks()
        self._after_change()
