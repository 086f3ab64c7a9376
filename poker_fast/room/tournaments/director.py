"""A tournament in a room, from its registration to its last prize."""

from __future__ import annotations

from dataclasses import replace

from poker_fast._support.checks import short_repr
from poker_fast.errors import IllegalActionError
from poker_fast.room._clock import Pace
from poker_fast.room._unit_of_work import UnitOfWork
from poker_fast.room.tournaments.deals import Deals
from poker_fast.room.tournaments.hosting import Host
from poker_fast.room.tournaments.registration import Registration
from poker_fast.room.tournaments.timetable import Plan
from poker_fast.room.tournaments.tournament import Tournament


class Director(Registration, Deals):
    """Runs a ``Tournament`` by the room's time."""

    def __init__(
        self, unit: UnitOfWork, name: str, game: Tournament, plan: Plan, pace: Pace
    ) -> None:
        super().__init__(unit, name, game, plan, pace)
        game._listener = self._host = Host(self)

    # The clock.

    def due(self) -> float | None:
        game, clock, schedule = self.game, self.clock, self.structure.schedule
        if self.paused or game.over:
            return None
        if not self.started:
            return self.plan.starts
        times = [
            self.plan.entries_close if game.entries_open else None,
            self.offer.deadline if self.offer else None,
            clock.next_change_of_break(),
        ]
        if self.structure.level_seconds and game.level + 1 < len(schedule.starts):
            times.append(clock.time_when_played(schedule.starts[game.level + 1]))
        return min([time for time in times if time is not None], default=None)

    def wake(self) -> None:
        now = self.unit.now
        if self.paused or self.game.over:
            return
        self._touch()
        if not self.started:
            if len(self.entrants) < self.plan.min_players:
                self.cancel()
            else:
                self._begin()
        elif self.game.entries_open and now >= self.plan.entries_close:
            self.game.close_entries()
            self._settle_down()
        elif self.offer and self.offer.deadline is not None and now >= self.offer.deadline:
            self._set_offer(None)

    def pause(self, failure: str | None = None) -> None:
        if not self.paused:
            self.paused, self.failure = True, failure
            self._touch()
            for table in self.tables.values():
                table.pause()

    def resume(self) -> None:
        if self.paused:
            self._renew_offer()
        self.paused, self.failure = False, None
        self._touch()
        for table in self.tables.values():
            table.resume()

    # The start and the end.

    def start_drawn(self) -> None:
        """Takes the buy-ins of a tournament that has drawn its own seats, and opens its tables."""
        for one in self.entrants.values():
            self.pool.take(one, self.structure.pool(one.entries, one.add_ons), "buy-in")
        self.open()
        self.started = True
        self._touch()
        for table in self.floor.tables.values():
            self._host.opened(table)
            for occupant in table.seating.occupants:
                self._host.sat(self.entrants[occupant.name])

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
        self._touch()
        self.game._draw()
        if self.unit.now >= self.plan.entries_close:
            self.game.close_entries()

    def cancel(self) -> None:
        """Calls off the hands in play, and refunds the entries or shares the remaining prizes."""
        self._set_offer(None)
        for number in list(self.floor.in_play):
            self.tables[number].void()
        for name, chips in self.game.cancel().items():
            one = self.entrants[name]
            self.pool.pay(one, chips, "refund", fee=one.entries * self.plan.fee)
        self._settle_down()

    # A hand.

    def end_hand(self, number: int, *, void: bool) -> None:
        self._touch()
        (self.game.void if void else self.game.settle)(number)
        if table := self.tables.get(number):
            table.emit_stacks()
        self._settle_down()
