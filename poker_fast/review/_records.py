"""One of the player's hands as it was read, and as it is judged, here or by a worker."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from typing import Any, NamedTuple

from poker_fast._games import GAMES
from poker_fast.cards import Card
from poker_fast.errors import PokerError
from poker_fast.hands import BaseHand
from poker_fast.histories._checking import play
from poker_fast.histories._money import Scaled
from poker_fast.histories._replaying import where_is
from poker_fast.review._findings import Findings


@dataclass(frozen=True, kw_only=True)
class Record:
    """``saved`` is a history's fields, or a ledger's text. Amounts are in grains of the ``unit``.

    ``source`` numbers the file. ``rake`` is what a site took beyond the hand's rules. ``identity``
    is what the record says of the hand beside its play, and a site's hands are ``numbered``.
    """

    game: str
    saved: Scaled | str
    seat: int
    source: int
    file: str
    label: str | None
    identity: str
    numbered: bool = False
    unit: str
    chip: int
    net: int
    rake: int = 0
    cashed_out: bool = False


class Problem(NamedTuple):
    """Why a hand is left out."""

    kind: str
    message: str


class Judged(NamedTuple):
    """``key`` is the same for two records of one hand."""

    key: bytes
    findings: Findings


def part_of(game: str) -> Any:
    """The game's own module in this package."""
    return GAMES[game].part(__package__)


def _key(record: Record, hand: BaseHand[Any, Any], unknown: frozenset[Card]) -> bytes:
    """Two hands may well be played alike. The fewer cards are known, the more else must agree."""
    marks = [record.seat, record.identity, record.net, hand._actions()]
    if not record.numbered:
        events = [event for event in hand.history if event.kind != "burn"]
        marks += [bytes(event.cards) for event in events]
        if unknown:
            marks.append(record.label)
        if any(unknown.intersection(event.cards) for event in events if event.seat == record.seat):
            marks.append(record.file)
    return hashlib.blake2b(ascii(marks).encode(), digest_size=16).digest()


def judge(record: Record) -> Judged | Problem:
    """Depends on nothing but the record."""
    try:
        if isinstance(record.saved, str):
            hand, unknown = GAMES[record.game].load_hand(record.saved), frozenset[Card]()
        else:
            played = play(record.saved)
            hand, unknown = played.hand, played.unknown
        findings = part_of(record.game).examine(hand, record.seat, unknown)
    except PokerError as error:
        return Problem("unreadable", f"{where_is(record.file, record.label)}: {error}")
    return Judged(_key(record, hand, unknown), findings)
