"""Reads and writes the rows of a hand, and moves its chips when it ends.

The table ``hands`` numbers the hands as they begin, and ``results`` as they finish. The JSON of an
unfinished hand is in ``in_play``. The functions that write expect the caller to hold the lock.
"""

from __future__ import annotations

import json
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from poker_fast._games import GAMES
from poker_fast.errors import PokerError
from poker_fast.fair import Reveal
from poker_fast.ledger import _house
from poker_fast.ledger import _rows as rows
from poker_fast.ledger._records import ConflictError, Entry, Snapshot
from poker_fast.ledger._store import Connection, DamageError, Row

MAX_ID = 2**63 - 1

_as_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode
_WHOLE_HANDS = (
    "SELECT h.*, p.*, r.* FROM hands AS h LEFT JOIN in_play AS p ON p.hand = h.id "
    "LEFT JOIN results AS r ON r.hand = h.id"
)
_IN_PLAY, _RESULT = 9, 12  # where those tables' columns start in such a row


class Deal(NamedTuple):
    """What is known of a hand from its start. ``holds`` has the seats that have an account."""

    id: int
    game: str
    table: str
    started: int
    names: tuple[str, ...]
    holds: Mapping[str, int]
    for_money: bool
    commitment: str | None
    reveal: str | None

    def entry(self, saved: str, payoffs: tuple[int, ...] | None, voided: bool = False) -> Entry:
        when = datetime.fromtimestamp(self.started, UTC)
        heading = self.id, self.game, self.table, when, self.names
        return Entry(*heading, payoffs, self.commitment, self.reveal, saved, voided)


class Result(NamedTuple):
    """How a hand ended."""

    id: int
    time: int
    house: dict[str, int]


class StoredHand(NamedTuple):
    """All the rows of one hand."""

    deal: Deal
    entry: Entry
    result: Result | None


def deal_of(row: Row) -> Deal:
    number, game, table, started, seats, money, *proof = rows.verified(row, f"hand {row[0]}")
    seated = json.loads(seats)
    holds = {name: hold for name, hold in seated.items() if hold is not None}
    return Deal(number, game, table, started, tuple(seated), holds, bool(money), *proof)


def _stored_hand(row: Row) -> StoredHand:
    deal = deal_of(row[:_IN_PLAY])
    what = f"hand {deal.id}"
    if (row[_IN_PLAY] is None) == (row[_RESULT] is None):
        raise DamageError(f"{what} is not just one of in play and over")
    if row[_RESULT] is None:
        return StoredHand(
            deal, deal.entry(rows.verified(row[_IN_PLAY:_RESULT], what)[1], None), None
        )
    number, _, ended, voided, payoffs, house, saved = rows.verified(row[_RESULT:], what)
    entry = deal.entry(saved, tuple(json.loads(payoffs)), bool(voided))
    return StoredHand(deal, entry, Result(number, ended, json.loads(house)))


def every_hand(db: Connection) -> Iterator[StoredHand]:
    return map(_stored_hand, db.scan(_WHOLE_HANDS))


def read_hands(db: Connection, numbers: Sequence[int]) -> list[StoredHand]:
    """Returns hands that other rows point to, in the order given."""
    query = f"{_WHOLE_HANDS} WHERE h.id IN ({rows.placeholders(len(numbers))})"
    found = {row[0]: row for row in db.execute(query, numbers).fetchall()} if numbers else {}
    if missing := [number for number in numbers if number not in found]:
        raise DamageError(f"hand {missing[0]} is missing")
    return [_stored_hand(found[number]) for number in numbers]


def _listed(
    db: Connection, index: str, name: str, game: str | None, span: tuple[int, int, int], order: str
) -> list[int]:
    """Returns a page of an account's ids from an index, which is sorted by game and then id."""
    query = (
        f"SELECT id FROM {index} WHERE name = ? AND game = ? AND id > ? AND id < ? "
        f"ORDER BY id {order} LIMIT ?"
    )
    runs = (db.execute(query, (name, one, *span)).fetchall() for one in ([game] if game else GAMES))
    numbers = [rows.amount(number) for run in runs for (number,) in run]
    return sorted(numbers, reverse=order == "DESC")[: span[2]]


def _check_listed(hands: list[StoredHand], name: str | None, game: str | None) -> list[StoredHand]:
    for deal, _, _ in hands:
        if game not in (None, deal.game) or (name is not None and name not in deal.holds):
            raise DamageError(f"hand {deal.id} is listed wrongly")
    return hands


def begun(
    db: Connection, name: str | None, game: str | None, span: tuple[int, int, int], order: str
) -> list[StoredHand]:
    """Returns a page of hands. ``span`` is two ids that they lie between, and the page's size."""
    if name is not None:
        numbers = _listed(db, "hands_of", name, game, span, order)
    else:
        of_game = "game = ? AND " if game else ""
        query = f"SELECT id FROM hands WHERE {of_game}id > ? AND id < ? ORDER BY id {order} LIMIT ?"
        numbers = [row[0] for row in db.execute(query, (game, *span) if game else span).fetchall()]
    return _check_listed(read_hands(db, numbers), name, game)


def finished(
    db: Connection, name: str | None, game: str | None, span: tuple[int, int, int]
) -> list[StoredHand]:
    """Returns a page of finished hands, without voided ones. ``span`` counts by result ids."""
    if name is not None:
        results = _listed(db, "results_of", name, game, span, "ASC")
        query = (
            f"SELECT hand FROM results WHERE id IN ({rows.placeholders(len(results))}) ORDER BY id"
        )
        found = db.execute(query, results).fetchall() if results else []
        if len(found) < len(results):
            raise DamageError("a hand's result is missing")
    else:
        of_game = "(SELECT game FROM hands WHERE id = r.hand) = ? AND " if game else ""
        query = (
            f"SELECT hand FROM results AS r WHERE {of_game}voided = 0 AND id > ? AND id < ? "
            "ORDER BY id LIMIT ?"
        )
        found = db.execute(query, (game, *span) if game else span).fetchall()
    return _check_listed(read_hands(db, [number for (number,) in found]), name, game)


def table_of(db: Connection, fields: Row) -> Snapshot:
    name, revision, state, number = fields
    entry = None if number is None else read_hands(db, [number])[0].entry
    return Snapshot(name, revision, state, entry)


def read_table(db: Connection, name: str) -> Snapshot:
    return table_of(db, rows.read_table_row(db, name))


def write_table(db: Connection, table: Snapshot) -> Snapshot:
    number = table.entry.id if table.entry else None
    rows.write_table_row(db, table.table, table.revision, table.state, number)
    return table


def write_deal(db: Connection, deal: Deal) -> None:
    number, game, table, started, names, holds, money, commitment, reveal = deal
    seats = _as_json({name: holds.get(name) for name in names})
    row = rows.with_checksum(number, game, table, started, seats, int(money), commitment, reveal)
    query = "INSERT INTO hands VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
    if not db.execute(query, row).rowcount:
        raise PokerError(f"the shuffle {commitment} has been used: each hand needs its own")
    listed = [(name, game, number) for name in holds]
    db.executemany("INSERT INTO hands_of VALUES (?, ?, ?)", listed)


def write_in_play(db: Connection, number: int, saved: str) -> None:
    db.execute("INSERT INTO in_play VALUES (?, ?, ?)", rows.with_checksum(number, saved))


def begin(
    db: Connection,
    table: str,
    game: str,
    names: Sequence[str],
    holds: Mapping[str, int],
    saved: str,
    reveal: Reveal | None,
    money: bool,
) -> Entry:
    """Stores a new hand. The caller reserves its holds."""
    proof = (reveal.commitment, reveal.to_json()) if reveal else (None, None)
    number = rows.last_id(db, "hands") + 1
    deal = Deal(number, game, table, int(time.time()), tuple(names), holds, money, *proof)
    write_deal(db, deal)
    write_in_play(db, number, saved)
    return deal.entry(saved, None)


def store(db: Connection, hands: Iterable[tuple[Entry, str]]) -> None:
    """Replaces the texts of unfinished hands. It needs no lock."""
    new = [(saved, rows.with_checksum(entry.id, saved)[-1], entry.id) for entry, saved in hands]
    query = "UPDATE in_play SET saved = ?, crc = ? WHERE hand = ?"
    if new and db.executemany(query, new).rowcount != len(new):
        raise ConflictError("a hand that is over cannot be played on")


def write_result(
    db: Connection,
    deal: Deal,
    ended: int,
    saved: str,
    payoffs: Sequence[int] | None,
    shares: Mapping[str, int],
) -> int:
    """Stores how a hand ended, and returns the result's id. No ``payoffs`` means voided."""
    number, voided = rows.last_id(db, "results") + 1, payoffs is None
    paid = f"[{','.join(map(str, payoffs or [0] * len(deal.names)))}]"
    house = _as_json(dict(shares)) if shares else "{}"
    row = rows.with_checksum(number, deal.id, ended, int(voided), paid, house, saved)
    db.execute("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
    if not voided:
        listed = [(name, deal.game, number) for name in deal.holds]
        db.executemany("INSERT INTO results_of VALUES (?, ?, ?)", listed)
    return number


def unfinished(db: Connection, number: int) -> Deal:
    query = "SELECT * FROM hands WHERE id = (SELECT hand FROM in_play WHERE hand = ?)"
    row = db.execute(query, (number,)).fetchone()
    if row is None:
        raise ConflictError(f"hand {number} is not in play")
    return deal_of(row)


def finish(
    db: Connection, deal: Deal, saved: str, payoffs: Sequence[int] | None, shares: Mapping[str, int]
) -> None:
    """Moves a hand's chips, or voids it if it has no ``payoffs``. A refusal writes nothing."""
    nets = {} if payoffs is None else dict(zip(deal.names, payoffs, strict=True))
    old = rows.read_accounts(db, deal.holds)
    sittings = rows.read_holds(db, deal.table) if deal.for_money else {}
    accounts, stacks, lost = [], {}, 0
    for name, hold in deal.holds.items():
        _, balance, held, bought, played = old.get(name) or (name, 0, 0, 0, 0)
        if deal.for_money and (net := nets.get(name)):
            balance, lost = balance + net, lost - net
            if name in sittings:
                stacks[name] = max(sittings[name] + net, 0)
                held += stacks[name] - sittings[name]
        accounts.append((name, balance, held - hold, bought, played + bool(nets)))
    if sum(shares.values()) != lost or (shares and not deal.for_money):
        raise PokerError(
            f"the accounts lose {lost:,} chips in hand {deal.id}, "
            f"so the house cannot get {dict(shares)}"
        )
    rows.check_limits(accounts)
    ended = int(time.time())
    _house.add(db, ended, deal.table, shares)
    rows.write_accounts(db, accounts)
    rows.write_holds(db, deal.table, sittings, stacks)
    db.execute("DELETE FROM in_play WHERE hand = ?", (deal.id,))
    write_result(db, deal, ended, saved, payoffs, shares)
