"""A table's feed: the numbered events that clients follow, and how they are stored and read.

Every reader gets every event, but only an event's owner gets the cards in it. The ledger has each
hand already, so the feed stores short notes that point into the hand, and ``_hand_events.py`` turns
them into events when they are read.

The notes are stored in runs, about one run for each hand. (A run here is a stretch of the feed, and
not a run of the board.) The latest run is a row that is rewritten as it grows, and finished runs
are appended to the ledger's feeds. A note is one of these, where ``moves`` is the number of moves
that had been played in the hand:

- a number: the time of the events that follow;
- an object: one public event, as it is sent;
- ``["hand", number, house]``: the hand that the next notes are about, and who played for the house;
- ``["play", moves, first, count]``: ``count`` steps of its history, from the step ``first``;
- ``["turn", moves, seat, steps, seconds, bank]``: a seat is asked to decide, in ``seconds`` plus
  its time ``bank``. ``steps`` goes into its turn label;
- ``["result", moves]``: the hand's result;
- ``["deadlines", [[seat, time], ...]]``: the deadlines given in an earlier run. It makes no event.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any, NamedTuple, Self

from poker_fast._support.stored import compact_json
from poker_fast.ledger import Ledger
from poker_fast.room._hand_events import Event, Narrator, OwnedEvent, RecordedHand
from poker_fast.room._unit_of_work import UnitOfWork

_MOST_NOTES = 400  # a longer run is finished, since the latest run is rewritten for each action
_RUNS_AT_ONCE = 16  # how many stored runs one query reads


class Reader(NamedTuple):
    """Whoever reads a feed: a player by ``name``, or a spectator.

    A house seat's cards are shown only if the reader plays ``for_house`` now, and so never to a
    person who has taken its name since.
    """

    name: str | None
    for_house: bool


class Run:
    """A stretch of a feed, with the events numbered from ``after + 1`` to ``last``.

    Each event is made from its note when it is first read, and is then kept.
    """

    def __init__(self, ledger: Ledger, after: int) -> None:
        self._ledger, self.after, self.last = ledger, after, after
        self.notes: list[str] = []
        self.hands: dict[int, RecordedHand] = {}  # by number, those that the notes refer to
        self._notes_read, self._time = 0, 0.0
        self._narrator: Narrator | None = None
        # Each is the public event, its owner, the owner's event, and whether that is a house seat.
        # The events are kept as JSON, so that no two readers are given the same dict.
        self._events: list[tuple[str, str | None, str, bool]] = []

    @classmethod
    def from_json(cls, ledger: Ledger, text: str, last: int | None = None) -> Self:
        """Returns a stored run. One of release 0.1 has whole events, and ends at ``last``."""
        saved = json.loads(text)
        if isinstance(saved, list) and last is not None:
            time, events = saved
            run = cls(ledger, last - len(events))
            run._time, run.last = time, last
            for event in events:
                run._append_event(OwnedEvent(*event))
            return run
        run = cls(ledger, saved["after"])
        run.last, run.notes = saved["last"], list(map(compact_json, saved["notes"]))
        return run

    def to_json(self) -> str:
        """Returns the run as it is stored."""
        return f'{{"after":{self.after},"last":{self.last},"notes":[{",".join(self.notes)}]}}'

    def _append_event(self, owned: OwnedEvent) -> None:
        event = {"number": self.after + len(self._events) + 1, "time": self._time, **owned.public}
        own = compact_json(event | owned.private) if owned.private else ""
        self._events.append((compact_json(event), owned.owner, own, owned.for_house))

    def _events_of(self, note: Any) -> Iterator[OwnedEvent]:
        """Yields the events that a note stands for. Some notes only set the time or the hand."""
        match note:
            case float():
                self._time = note
            case dict():
                yield OwnedEvent(note)
            case ["hand", number, house]:
                if number not in self.hands:
                    entry = self._ledger.entry(number)
                    hand = entry.hand()
                    self.hands[number] = RecordedHand(number, hand, entry.names, hand.moves())
                self._narrator = Narrator(self.hands[number], house)
            case ["play", moves, first, count] if self._narrator:
                yield from self._narrator.play(moves, first, count)
            case ["turn", moves, seat, steps, seconds, bank] if self._narrator:
                deadline = None if seconds is None else self._time + seconds
                yield self._narrator.turn(moves, seat, steps, deadline, bank)
            case ["result", moves] if self._narrator:
                yield self._narrator.result(moves)

    def read(self, reader: Reader, after: int) -> list[Event]:
        """Returns the events past ``after``, as the reader may see them."""
        for note in self.notes[self._notes_read :]:
            for owned in list(self._events_of(json.loads(note))):
                self._append_event(owned)
            self._notes_read += 1
        texts = [
            own if own and owner == reader.name and (reader.for_house or not for_house) else public
            for public, owner, own, for_house in self._events[max(after - self.after, 0) :]
        ]
        events: list[Event] = json.loads(f"[{','.join(texts)}]")
        return events


class Feed:
    """The writing end of an open table's feed. It keeps the last two runs in memory."""

    def __init__(self, unit: UnitOfWork, table: str, stored: str | None = None) -> None:
        self._unit, self._table, self._row = unit, table, unit.row_name("table", table)
        if stored is None:
            self.runs = [Run(unit.ledger, unit.dealer.feed_length(self._row))]
        else:
            self.runs = [Run.from_json(unit.ledger, stored)]
        self._time: float | None = None
        self._played: RecordedHand | None = None
        self._house: list[str] = []
        self._hand_noted = self._hand_ended = False
        self.deadlines: dict[int, float | None] = {}  # each seat's latest, in the hand in play

    @property
    def last(self) -> int:
        """The number of the last event."""
        return self.runs[-1].last

    def _note(self, note: str, events: int) -> None:
        """Appends a note that stands for so many events, after the time if that has changed."""
        run, now = self.runs[-1], self._unit.now
        if now != self._time:
            self._time = now
            run.notes.append(repr(now))
        run.notes.append(note)
        run.last += events

    def _note_about_hand(self, kind: str, facts: str, events: int) -> None:
        """Appends a note about the hand. ``facts`` is the JSON of its last items, with commas.

        The JSON is written by hand because this runs for every action.
        """
        played = self._played
        assert played
        if not self._hand_noted:
            self.runs[-1].hands[played.number], self._hand_noted = played, True
            self._note(compact_json(["hand", played.number, self._house]), 0)
        self._note(f'["{kind}",{len(played.moves)}{facts}]', events)

    def add(self, event: Event) -> None:
        """Adds a public event."""
        self._note(compact_json(event), 1)

    def follow(self, played: RecordedHand, house: list[str]) -> None:
        """Makes this the hand that ``add_play``, ``add_turn`` and ``add_result`` are about."""
        self._played, self._house, self._hand_noted = played, house, False

    def add_play(self, first: int, count: int) -> None:
        """Adds the latest steps of the hand's history."""
        self._note_about_hand("play", f",{first},{count}", count)

    def add_turn(self, seat: int, steps: int, left: float | None, bank: float) -> None:
        """Adds the event that asks a seat to decide, with its seconds ``left`` and time bank."""
        self.deadlines[seat] = None if left is None else self._unit.now + left
        seconds = "null" if left is None else left
        self._note_about_hand("turn", f",{seat},{steps},{seconds},{bank}", 1)

    def add_result(self) -> None:
        """Adds the hand's result."""
        self._note_about_hand("result", "", 1)
        self._hand_ended, self.deadlines = True, {}

    def read_deadlines(self) -> None:
        """Finds in a stored run the last deadline that each seat was given."""
        time = 0.0
        for note in map(json.loads, self.runs[-1].notes):
            match note:
                case float():
                    time = note
                case ["deadlines", given]:
                    self.deadlines = dict(given)
                case ["turn", _, seat, _, seconds, _]:
                    self.deadlines[seat] = None if seconds is None else time + seconds

    def store(self, *, closed: bool) -> None:
        """Queues the latest run, and starts another if its hand has ended."""
        unit, run = self._unit, self.runs[-1]
        if run.notes and (closed or self._hand_ended or len(run.notes) > _MOST_NOTES):
            unit.runs.append((self._row, run.last, run.to_json()))
            self.runs = [run, Run(unit.ledger, run.last)]
            self._time, self._hand_noted, self._hand_ended = None, False, False
            if self.deadlines:
                self.runs[-1].notes.append(compact_json(["deadlines", [*self.deadlines.items()]]))
        unit.write("feed", self._table, None if closed else self.runs[-1].to_json())


def read(
    ledger: Ledger, row: str, recent: list[Run], reader: Reader, after: int, limit: int
) -> list[Event]:
    """Returns the events past ``after``, as the reader may see them. ``recent`` runs come last."""

    def runs(after: int) -> Iterator[Run]:
        while not recent or after < recent[0].after:
            if not (page := ledger.dealer.read_feed(row, after, _RUNS_AT_ONCE)):
                break
            yield from (Run.from_json(ledger, text, last) for last, text in page)
            after = page[-1][0]
        yield from (run for run in recent if run.last > after)

    found: list[Event] = []
    for run in runs(after):
        found += run.read(reader, after)
        if len(found) >= limit:
            break
    return found[:limit]
