"""A tournament in a room, from its registration to its last prize."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import TYPE_CHECKING

from poker_fast._support.checks import instance, show
from poker_fast._support.stored import compact_json, dump_state
from poker_fast.decks import Deck
from poker_fast.errors import IllegalActionError
from poker_fast.room import _bots
from poker_fast.room._clock import Pace
from poker_fast.room._exports import NUMBER_SIGN
from poker_fast.room._unit_of_work import Part, UnitOfWork
from poker_fast.room.tournaments.entrants import Entrant
from poker_fast.room.tournaments.hosting import Host
from poker_fast.room.tournaments.offers import Offer
from poker_fast.room.tournaments.pool import Pool, check_not_pool
from poker_fast.room.tournaments.tables import TournamentTable
from poker_fast.room.tournaments.timetable import Plan, PlayClock
from poker_fast.room.tournaments.tournament import Tournament
from poker_fast.seating import check_stored_name

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand

KIND, VERSION = "room_tournament", 2


class Director(Part):
    """Runs a ``Tournament`` by the room's time. ``loading.py`` describes its rows.

    Each method checks its arguments, moves the money, and only then changes the tournament, since
    only the ledger can roll back. ``_touch`` comes before the first change.
    """

    def __init__(
        self, unit: UnitOfWork, name: str, game: Tournament, plan: Plan, pace: Pace
    ) -> None:
        self.unit, self.name, self.row = unit, name, unit.row_name("tournament", name)
        self.game, self.plan, self.pace = game, plan, pace
        self.structure, self.entrants, self.floor = game._structure, game._entrants, game._floor
        self.pool, self.clock = Pool(unit.ledger, self.row), PlayClock(plan)
        self.tables: dict[int, TournamentTable] = {}
        self.started = self.paused = False
        self.offer: Offer | None = None
        self.offers = 0
        self._noted: dict[str, Entrant | None] = {}
        self._offer_changed = False
        game._listener = self._host = Host(self)

    # Storing.

    def _key(self, player: str) -> str:
        return f"{self.name}{NUMBER_SIGN}{player}"

    def note(self, entrant: Entrant) -> None:
        """Has an entrant's row stored with this call."""
        self._noted[entrant.name] = entrant

    def open(self) -> None:
        """Enters a new tournament in the room."""
        self.unit.changed[self] = None
        if not self.game.over:
            self.unit.parts[self.row] = self
        self.unit.write("structure", self.name, compact_json(self.structure.to_dict()), live=False)
        self._noted = dict(self.entrants)

    def store(self) -> None:
        unit = self.unit
        state = {
            "progress": self.game._progress(),
            "plan": vars(self.plan),
            "pace": vars(self.pace),
            "clock": [self.clock.elapsed, self.clock.since],
            **{name: getattr(self, name) for name in ("started", "paused", "failure", "offers")},
        }
        unit.write(
            "tournament", self.name, dump_state(KIND, VERSION, state), live=not self.game.over
        )
        for name, one in self._noted.items():
            text = None if one is None else compact_json(one.to_dict())
            unit.write("entrant", self._key(name), text, live=False)
        if self._offer_changed:
            text = None if self.offer is None else compact_json(asdict(self.offer))
            unit.write("offer", self.name, text, live=False)
        self._noted, self._offer_changed = {}, False
        unit.tournament_news[self.name] = None

    # The clock.

    def announce(self) -> None:
        """Tells every table how the tournament stands, which also sets its alarm again."""
        for table in self.tables.values():
            table.announce("tournament", **table.details())

    def _touch(self) -> None:
        """Marks it as changed, and brings its clock up to now."""
        game, clock = self.game, self.clock
        self.unit.changed[self] = None
        before = game.level, clock.on_break, clock.since is None
        running = self.started and not (self.paused or self.offer or game.over)
        clock.advance(self.unit.now, running=running)
        game._seconds = clock.seconds_played
        if before != (game.level, clock.on_break, clock.since is None):
            self.announce()

    def restart(self) -> None:
        """Leaves the time for which the room was down out of the levels and the breaks."""
        if self.clock.since is not None:
            self.clock.since, self.unit.changed[self] = self.unit.now, None
            if self.structure.level_seconds or self.plan.break_every:
                self.announce()

    def next_deal(self) -> float | None:
        """Returns the earliest time at which a table may deal, or ``None`` if none may."""
        return None if self.offer else self.clock.break_until(self.unit.now) or 0.0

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
            raise IllegalActionError(f"the tournament {show(self.name)} has started already")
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

    def _settle_down(self) -> None:
        """Does what follows from a change: puts an offer to the players, or leaves the room."""
        if self.game.over:
            self._set_offer(None)
            self.unit.parts.pop(self.row, None)
        elif self.offer and self.offer.deadline is None and not self.floor.in_play:
            self._put_offer(self.offer)

    def cancel(self) -> None:
        """Calls off the hands in play, and refunds the entries or shares the remaining prizes."""
        self._set_offer(None)
        for number in list(self.floor.in_play):
            self.tables[number].void()
        for name, chips in self.game.cancel().items():
            one = self.entrants[name]
            self.pool.pay(one, chips, "refund", fee=one.entries * self.plan.fee)
        self._settle_down()

    # Entries.

    def _check_may_enter(self, name: str) -> None:
        now, closes = self.unit.now, self.plan.entries_close
        if now > closes or (self.started and now == closes):
            raise IllegalActionError("the tournament's entries are closed")
        if self.unit.read("barred", self._key(check_stored_name(name))):
            raise IllegalActionError(f"{show(name)} has been removed from the game by the house")

    def check_not_bot(self, name: str) -> None:
        """Refuses a member who calls by the name of one of the house's entrants."""
        if (one := self.entrants.get(instance("a name", name, str))) and one.bot:
            raise IllegalActionError(f"the entrant named {show(name)} plays for the house")

    def register(self, name: str, bot: str | None = None) -> None:
        """Takes the buy-in and the fee. Once play has started, it also seats the player."""
        game = self.game
        self._check_may_enter(name)
        self.check_not_bot(name)
        check_not_pool(name)
        game._check_entry(name, self.unit.ledger)
        one = self.entrants.get(name) or Entrant(name=name, order=0, entries=0, bot=bot)
        self.pool.take(one, self.structure.buy_in, "buy-in", fee=self.plan.fee)
        self._touch()
        self.note(game._add_entry(one))
        if self.started:
            game._seat(one)

    def add_bot(
        self, player: str, name: str | None, chips: int | None, chair: int | None, *, rebuy: bool
    ) -> str:
        player, ledger = _bots.check_player(self.structure.game, player), self.unit.ledger
        if chips is not None or chair is not None:
            raise IllegalActionError("a tournament gives a bot its chips and its chair")

        def is_taken(name: str) -> bool:
            return self.entrants.has_like(name) or name in ledger

        name = _bots.unused_name(is_taken) if name is None else check_stored_name(name)
        if is_taken(name):
            raise IllegalActionError(f"{show(name)} is a player's name, so a bot cannot take it")
        self.register(name, player)
        return name

    def _entrant(self, name: str) -> Entrant:
        if instance("a name", name, str) not in self.entrants:
            raise IllegalActionError(f"{show(name)} is not registered for {show(self.name)}")
        return self.entrants[name]

    def unregister(self, name: str) -> None:
        """Refunds the buy-in and the fee, before the start."""
        one = self._entrant(name)
        if self.started:
            raise IllegalActionError(f"the tournament {show(self.name)} has started")
        self.pool.pay(one, self.structure.buy_in, "refund", fee=self.plan.fee)
        self._touch()
        self.entrants.withdraw(name)
        self._noted[name] = None

    def add_on(self, name: str) -> None:
        """Sells a player the add-on."""
        self.game._check_add_on(name)
        self._check_may_enter(name)
        self.pool.take(one := self.entrants[name], self.structure.add_on, "add-on")
        self._touch()
        self.game.add_on(name)
        self.note(one)
        self.tables[one.table].emit("added", name=name, chips=self.structure.add_on_chips)

    def kick(self, name: str) -> None:
        """Bars an entrant. Before the start they are refunded, and after it blinded off."""
        one = self._entrant(name)
        if not self.started:
            self.unregister(name)
        self._touch()
        if not one.bot:
            self.unit.write("barred", self._key(name), "1", live=False)
        table = self.tables.get(one.table)
        if table and (member := table.members.get(name)):
            member.kicked, member.away = True, "absent"
            table.emit("kicked", name=name)

    # A hand.

    def start_hand(self, number: int, deck: Deck) -> AnyHand:
        """Starts a table's hand, at the level that is due."""
        self._touch()
        return self.game.deal(number, deck, seconds=self.clock.seconds_played)

    def end_hand(self, table: TournamentTable, *, void: bool) -> None:
        """Settles a table's hand, or calls it off."""
        self._touch()
        (self.game.void if void else self.game.settle)(table.place.number)
        if not table.closed:
            table.emit_stacks()
        self._settle_down()

    # A deal.

    def _set_offer(self, offer: Offer | None) -> None:
        self.offer, self._offer_changed = offer, True
        self._touch()

    def offer_deal(self, amounts: Mapping[str, int] | None, seconds: float) -> int:
        """Stops the dealing until the players have answered, and returns the offer's number."""
        self.game._check_prizes_are_final()
        agreed = None if amounts is None else self.game._check_amounts(amounts)
        if self.offer:
            raise IllegalActionError(f"the offer {self.offer.number} has yet to be answered")
        self.offers += 1
        offer = Offer(number=self.offers, by_icm=agreed is None, amounts=agreed, seconds=seconds)
        self._set_offer(offer)
        self._settle_down()
        return offer.number

    def _put_offer(self, offer: Offer) -> None:
        """A bot accepts what its stack is worth by ICM, or more. Less ends the offer, and so does
        having an amount for a player who has gone out since."""
        worth = self.game.icm()
        amounts = offer.amounts = offer.amounts or worth
        bots = [name for name in worth if self.entrants[name].bot]
        if amounts.keys() != worth.keys() or any(amounts[name] < worth[name] for name in bots):
            self._set_offer(None)
            return
        offer.deadline = self.unit.now + offer.seconds
        self.announce()
        self._accept(offer, bots)

    def _accept(self, offer: Offer, names: list[str]) -> None:
        offer.accepted += names
        self._set_offer(offer)
        if len(offer.accepted) == self.floor.seated:
            self.game.make_deal(offer.amounts)
            self._settle_down()

    def answer_deal(self, name: str, number: int, *, accept: bool) -> None:
        """Takes a player's answer. One refusal ends the offer, and the last consent ends play."""
        offer = self.offer
        self.game._playing(name)
        deadline = offer.deadline if offer else None
        if not offer or offer.number != number or (deadline and self.unit.now > deadline):
            raise IllegalActionError(f"the offer {number} is not open")
        if not accept:
            self._set_offer(None)
        elif deadline is None:
            raise IllegalActionError("a deal can be accepted once the hands in play are over")
        elif name not in offer.accepted:
            self._accept(offer, [name])
