"""The base class of ``Director``: what a room keeps about a tournament, and how that is stored.

The director's other parts, its tables and the standings all work on this class, so none of them
needs to import the director itself. ``loading.py`` describes the rows that it writes.
"""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING

from poker_fast._support.stored import compact_json, dump_state
from poker_fast.decks import Deck
from poker_fast.room._clock import Pace
from poker_fast.room._live_table import LiveTable
from poker_fast.room._names import NUMBER_SIGN
from poker_fast.room._unit_of_work import Part, UnitOfWork
from poker_fast.room.tournaments.entrants import Entrant
from poker_fast.room.tournaments.pool import Pool
from poker_fast.room.tournaments.timetable import Plan, PlayClock
from poker_fast.room.tournaments.tournament import Tournament

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand

KIND, VERSION = "room_tournament", 2


@dataclass(kw_only=True)
class Offer:
    """A deal that has been offered to a tournament's remaining players.

    No hand is dealt while it is open. It is put to the players once no hand is in play, and gets
    its ``deadline`` then, so many ``seconds`` later. The ``amounts`` of a deal ``by_icm`` are not
    known before that.
    """

    number: int
    by_icm: bool
    amounts: dict[str, int] | None
    seconds: float
    deadline: float | None = None
    accepted: list[str] = field(default_factory=list)


class DirectorBase(Part):
    """A ``Tournament`` with its prize pool, its clock and its open tables in a room.

    Each method checks its arguments, moves the money, and only then changes the tournament, since
    only the ledger can roll back. It calls ``_begin_change`` before the first change.
    """

    def __init__(
        self, unit: UnitOfWork, name: str, tournament: Tournament, plan: Plan, pace: Pace
    ) -> None:
        self.unit, self.name, self.row = unit, name, unit.row_name("tournament", name)
        self.tournament, self.plan, self.pace = tournament, plan, pace
        self.structure, self.entrants, self.floor = (
            tournament._structure,
            tournament._entrants,
            tournament._floor,
        )
        self.pool, self.clock = Pool(unit.ledger, self.row), PlayClock(plan)
        self.tables: dict[int, LiveTable] = {}
        self.started = self.paused = False
        self.offer: Offer | None = None
        self.offers = 0  # how many deals have been offered
        self._changed_entrants: dict[str, Entrant | None] = {}  # ``None`` for one who withdrew
        self._offer_changed = False

    # Storing.

    def _key(self, player: str) -> str:
        return f"{self.name}{NUMBER_SIGN}{player}"

    def mark_entrant(self, entrant: Entrant) -> None:
        """Marks an entrant as changed, so that their row is stored with this call."""
        self._changed_entrants[entrant.name] = entrant

    def open(self) -> None:
        """Enters a new tournament in the room."""
        self.unit.changed[self] = None
        if not self.tournament.over:
            self.unit.parts[self.row] = self
        self.unit.write("structure", self.name, compact_json(self.structure.to_dict()), live=False)
        self._changed_entrants = dict(self.entrants)

    def store(self) -> None:
        unit = self.unit
        state = {
            "progress": self.tournament._progress(),
            "plan": vars(self.plan),
            "pace": vars(self.pace),
            "clock": [self.clock.elapsed, self.clock.since],
            **{name: getattr(self, name) for name in ("started", "paused", "failure", "offers")},
        }
        unit.write(
            "tournament", self.name, dump_state(KIND, VERSION, state), live=not self.tournament.over
        )
        for name, one in self._changed_entrants.items():
            text = None if one is None else compact_json(one.to_dict())
            unit.write("entrant", self._key(name), text, live=False)
        if self._offer_changed:
            text = None if self.offer is None else compact_json(asdict(self.offer))
            unit.write("offer", self.name, text, live=False)
        self._changed_entrants, self._offer_changed = {}, False
        unit.tournament_news[self.name] = None

    # The clock.

    def announce(self) -> None:
        """Tells every table how the tournament stands, which also resets the tables' alarms."""
        for table in self.tables.values():
            table.announce("tournament", **table.details())

    def _begin_change(self) -> None:
        """Marks the tournament as changed, and brings its clock up to now."""
        tournament, clock = self.tournament, self.clock
        self.unit.changed[self] = None
        before = tournament.level, clock.on_break, clock.since is None
        running = self.started and not (self.paused or self.offer or tournament.over)
        clock.advance(self.unit.now, running=running)
        tournament._seconds = clock.seconds_played
        if before != (tournament.level, clock.on_break, clock.since is None):
            self.announce()

    def _renew_offer(self) -> None:
        """Gives the players the whole time again to answer a deal that has been put to them."""
        if self.offer and self.offer.deadline is not None:
            self.offer.deadline, self._offer_changed = self.unit.now + self.offer.seconds, True
            self.unit.changed[self] = None

    def restart(self) -> None:
        """Leaves the time for which the room was down out of the levels and the breaks."""
        self._renew_offer()
        if self.clock.since is not None:
            self.clock.since, self.unit.changed[self] = self.unit.now, None
            if self.structure.level_seconds or self.plan.break_every:
                self.announce()

    def next_deal(self) -> float | None:
        """Returns the earliest time at which a table may deal, or ``None`` if none may."""
        if self.offer:
            return None
        return self.clock.break_until(self.unit.now) or 0.0  # a time of 0 is always due

    # A hand.

    def start_hand(self, number: int, deck: Deck) -> AnyHand:
        """Starts a table's hand, at the level that is due."""
        self._begin_change()
        return self.tournament.deal(number, deck, seconds=self.clock.seconds_played)

    @abstractmethod
    def end_hand(self, number: int, *, void: bool) -> None:
        """Settles a table's hand, or calls it off."""
