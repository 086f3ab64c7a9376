"""Keeps the hands in a temporary database, and gives each back once, in order of time.

Two records are of one hand if nothing in them conflicts, and something shows that they are:

- a name that no other hand has, such as a site's number or a shuffle's commitment;
- in two files, too many cards in common for chance;
- in two files, the same label, unless the files give some label to different hands;
- in two files, a place next to two records of one hand.

A file lists each hand once, unless it gives two records the same name or label. So that the rules
for two files also serve files that were joined, a label that comes again starts a new *run*.
"""

from __future__ import annotations

import pickle
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from poker_fast.review._identity import (
    TELLING_CARDS,
    Identity,
    conflict,
    dealt_alike,
    digest,
    named_alike,
    shared_cards,
)
from poker_fast.review._records import Record

Kept = TypeVar("Kept")

_MOST_TRIED = 100  # records under one clue, so that many hands played alike take linear time

_SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA temp_store = FILE;
CREATE TABLE records (id INTEGER PRIMARY KEY, hand, run, label, play, own, identity);
CREATE UNIQUE INDEX by_label ON records (run, label);
CREATE INDEX by_hand ON records (hand, run);
CREATE TABLE findings (id INTEGER PRIMARY KEY, rank, time, read_after, number, kept);
CREATE TABLE clues (clue, run, id, PRIMARY KEY (clue, run, id)) WITHOUT ROWID;
"""
_RECORDS = "SELECT id, hand, run, label, own, identity FROM records"

# A hand is judged by its best record, and has the time of any. One with no time follows the latest
# that was read before it.
_IN_ORDER = """
SELECT kept FROM (
    SELECT hand, min(time) AS time, min(read_after) AS read_after, max(number) AS number,
        min(rank * :records + id - 1) % :records + 1 AS best
    FROM records JOIN findings USING (id) GROUP BY hand
) AS hands JOIN findings ON id = best
ORDER BY ifnull(hands.time, hands.read_after), hands.time IS NULL,
    CASE WHEN hands.time NOT NULL THEN hands.number END, hand
"""


class _Row(NamedTuple):
    """A stored record.

    ``hand`` is the ``id`` of a record of the same hand, and ``own`` is the mask of the player's
    cards, if all are known.
    """

    id: int
    hand: int
    run: int
    label: str
    own: bytes | None
    identity: Identity


def _row(values: tuple[Any, ...]) -> _Row:
    return _Row._make([*values[:-1], pickle.loads(values[-1])])


def _name_clues(row: _Row) -> list[bytes]:
    """Returns the clues by which a record of the same name is found."""
    occasion = row.identity.occasion
    names = {"commitment": occasion.commitment, "number": occasion.number}
    return [digest(row.identity.play, *name) for name in names.items() if name[1]]


def _other_clues(row: _Row, numbered: bool) -> list[bytes]:
    """Returns the clues by which any other is found, the most telling first."""
    identity = row.identity
    keys: list[object] = [(row.label, row.own), row.label]
    if row.own:
        keys.append(row.own)
    if identity.face_up >= TELLING_CARDS:
        keys.append(None)
    return [digest(identity.play, numbered, key) for key in keys]


class Store(Generic[Kept]):
    """Holds the records in a private SQLite database, all but a few megabytes of it on disk."""

    def __init__(self) -> None:
        self._db = sqlite3.connect("", check_same_thread=False)  # a generator may change threads
        self._db.executescript(_SCHEMA)
        self._file: object = None
        self._records = self._run = 0
        self._latest: float | None = None
        self._labels_agree = lru_cache(maxsize=1024)(self._compare_labels)

    def close(self) -> None:
        self._db.close()

    def add(self, record: Record, kept: Kept, identity: Identity) -> None:
        """Stores what is to be ``kept`` of a record. Records must come in the order read."""
        db, occasion = self._db, identity.occasion
        label = ascii((record.label, record.nth_seat))
        query = "SELECT 1 FROM records WHERE run = ? AND label = ?"
        file = record.source, record.file
        if file != self._file or db.execute(query, (self._run, label)).fetchone():
            self._file, self._run = file, self._run + 1
        self._records += 1
        cards = identity.known[record.seat]
        own = cards.to_bytes(8) if cards.bit_count() == identity.dealt[record.seat] else None
        row = self._records, self._run, label, identity.play, own, pickle.dumps(identity)
        db.execute("INSERT INTO records VALUES (?1, ?1, ?2, ?3, ?4, ?5, ?6)", row)
        if occasion.time is not None:
            self._latest = (
                occasion.time if self._latest is None else max(self._latest, occasion.time)
            )
        # The best record gives the player's cards, then the most cards. Of equals it is a ledger's,
        # or else the player's own view.
        origin = 0 if record.in_ledger else 1 if occasion.viewer == record.seat else 2
        rank = (own is None) << 16 | identity.hidden << 2 | origin
        number = ascii(occasion.number).rjust(48) if occasion.number else None
        found = self._records, rank, occasion.time, self._latest, number, pickle.dumps(kept)
        db.execute("INSERT INTO findings VALUES (?, ?, ?, ?, ?, ?)", found)

    def _get(self, number: int) -> _Row | None:
        found = self._db.execute(f"{_RECORDS} WHERE id = ?", (number,)).fetchone()
        return _row(found) if found else None

    def _under(self, clue: bytes, before_run: int) -> Iterator[_Row]:
        query = "SELECT id FROM clues WHERE clue = ? AND run < ? ORDER BY run DESC, id DESC LIMIT ?"
        found = self._db.execute(query, (clue, before_run, _MOST_TRIED)).fetchall()
        return filter(None, (self._get(number) for (number,) in found))

    def _compare_labels(self, run: int, other: int) -> bool:
        query = (
            "SELECT 1 FROM records AS a CROSS JOIN records AS b USING (label) "
            "WHERE a.run = ? AND b.run = ? AND (a.play != b.play OR a.own != b.own)"
        )
        return not self._db.execute(query, (run, other)).fetchone()

    def _labelled_alike(self, row: _Row, other: _Row) -> bool:
        """Returns whether a shared label shows that two records are of one hand.

        Two views of one seat, or of a spectator, must also have a card in common.
        """
        viewers = {row.identity.occasion.viewer, other.identity.occasion.viewer} - {None}
        return (
            row.label == other.label
            and (len(viewers) == 2 or shared_cards(row.identity, other.identity) > 0)
            and self._labels_agree(row.run, other.run)
        )

    def _is_free_for(self, other: _Row, row: _Row) -> bool:
        """Returns whether ``other``'s hand has no record in ``row``'s run or at odds with it."""
        query = f"{_RECORDS} WHERE hand = ? ORDER BY run DESC LIMIT ?"
        records = map(_row, self._db.execute(query, (other.hand, _MOST_TRIED)))
        return not any(
            one.run == row.run or conflict(one.identity, row.identity) for one in records
        )

    def _next_to(self, row: _Row, match: _Row, step: int) -> _Row | None:
        """Returns the record next to ``match`` in its run, if it can be of ``row``'s hand."""
        other = self._get(match.id + step)
        if other and other.run == match.run != row.run and self._is_free_for(other, row):
            return other
        return None

    def _find_duplicate(self, row: _Row, last_match: _Row | None) -> _Row | None:
        """Returns an earlier record of the same hand. ``last_match`` is the previous record's."""
        identity = row.identity
        for clue in _name_clues(row):
            for other in self._under(clue, row.run + 1):
                if not conflict(identity, other.identity) and named_alike(identity, other.identity):
                    return other
        if identity.occasion.of_site:
            return None
        if last_match and (following := self._next_to(row, last_match, 1)):
            return following
        numbered = bool(identity.occasion.number)
        # A record of another number is of another hand, and those of the same have been tried.
        in_numbered_records = _name_clues(row) if numbered else _other_clues(row, True)
        for clue in _other_clues(row, False) + in_numbered_records:
            for other in self._under(clue, row.run):
                if (
                    not conflict(identity, other.identity)
                    and (dealt_alike(identity, other.identity) or self._labelled_alike(row, other))
                    and self._is_free_for(other, row)
                ):
                    return other
        return None

    def _join(self, row: _Row | None, match: _Row | None) -> None:
        """Makes the two records one hand's, and so too those that lead up to them."""
        while row and match:
            self._db.execute("UPDATE records SET hand = ? WHERE hand = ?", (match.hand, row.hand))
            earlier = self._get(row.id - 1)
            if not earlier or earlier.run != row.run or earlier.hand != earlier.id:
                return
            row, match = earlier, self._next_to(earlier, match, -1)

    def merge_duplicates(self) -> None:
        """Finds the records that are of one hand. Call it once, after the last ``add``."""
        match, run = None, 0
        for row in filter(None, map(self._get, range(1, self._records + 1))):
            match, run = self._find_duplicate(row, match if row.run == run else None), row.run
            self._join(row, match)
            clues = _name_clues(row)
            if not row.identity.occasion.of_site:
                clues += _other_clues(row, bool(row.identity.occasion.number))
            rows = [(clue, row.run, row.id) for clue in clues]
            self._db.executemany("INSERT INTO clues VALUES (?, ?, ?)", rows)

    def __len__(self) -> int:
        return self._records

    def hands(self) -> Iterator[Kept]:
        """Yields what was kept of each hand's best record, in order of time."""
        for (kept,) in self._db.execute(_IN_ORDER, {"records": self._records}):
            yield pickle.loads(kept)


@contextmanager
def temporary_store() -> Iterator[Store[Any]]:
    """Gives an empty store, whose failures, such as a full disk, are raised as ``OSError``."""
    try:
        with closing(Store[Any]()) as store:
            yield store
    except sqlite3.OperationalError as error:
        raise OSError(f"cannot keep the hands in a temporary file: {error}") from None
