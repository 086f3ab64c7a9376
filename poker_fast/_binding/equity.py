"""The equity counters. csrc/api/equity.h describes packed hands, jobs and cells."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from poker_fast._binding.core import ffi, lib
from poker_fast._binding.discard import policy, uncleared

MOST_PLAYERS: int = lib.PF_MOST_PLAYERS
MOST_HANDS: int = lib.PF_MOST_HANDS
BLIND: int = lib.PF_DISCARD_BLIND
ON_FLOP: int = lib.PF_DISCARD_ON_FLOP
NEVER: int = lib.PF_DISCARD_NEVER
_NO_CARD: int = lib.PF_NO_CARD
_WEIGHT_SHIFT: int = lib.PF_WEIGHT_SHIFT

_JOB = ffi.typeof("pf_job *")
_HANDS = ffi.typeof("uint32_t[]")
_WORDS = ffi.typeof("uint64_t[]")
_BYTES = ffi.typeof("char[]")

Counts = dict[int, int]
"""Deals by cell, for the cells that have any. The highest cell counts them all."""


class Job(NamedTuple):
    """What the core needs to know. For sampling, a range of no hands stands for any hand."""

    ranges: tuple[bytes, ...]
    cards: tuple[int, ...]
    board: bytes
    dead: int
    discard: int
    high_low: bool

    @property
    def has_policy(self) -> bool:
        return self.discard != NEVER and 3 in self.cards


def pack(hands: Iterable[tuple[tuple[int, ...], int]]) -> bytes:
    """Hands with their weights, four bytes to each."""
    words = [
        hand[0] | hand[1] << 6 | (hand[2] if len(hand) > 2 else _NO_CARD) << 12 | w << _WEIGHT_SHIFT
        for hand, w in hands
    ]
    return array("I", words).tobytes()


def unpack(hands: bytes) -> Iterator[tuple[tuple[int, ...], int]]:
    """The reverse of ``pack``."""
    for word in array("I", hands):
        cards = word & 63, word >> 6 & 63, word >> 12 & 63
        yield cards[:2] if cards[2] == _NO_CARD else cards, word >> _WEIGHT_SHIFT


def live_hands(hands: bytes, gone: int) -> bytes:
    """The hands that hold no card of the mask."""
    given = ffi.from_buffer(_HANDS, hands)
    out = uncleared(_HANDS, len(given))
    kept: bytes = ffi.buffer(out, 4 * lib.pf_equity_live_hands(given, len(given), gone, out))[:]
    return kept


def _load(job: Job) -> Any:
    """The job as a struct. It points into ``job``, which must outlive it."""
    ranges = [ffi.from_buffer(_HANDS, hands) for hands in job.ranges]
    fields = {
        "players": len(ranges),
        "high_low": job.high_low,
        "discard": job.discard,
        "board_size": len(job.board),
        "board": job.board,
        "dead": job.dead,
        "cards": job.cards,
        "sizes": list(map(len, ranges)),
        "hands": ranges,
        "policy": policy(job.high_low) if job.has_policy else ffi.NULL,
    }
    return ffi.new(_JOB, fields)


def _count(counter: Any, job: Job, *arguments: object) -> Counts:
    loaded = _load(job)
    size = 2 * lib.pf_equity_cells(loaded)
    out = ffi.new(_WORDS, size)
    if not counter(loaded, uncleared(_BYTES, lib.pf_equity_work_bytes(loaded)), *arguments, out):
        raise TypeError("the core refused an equity job as unsound")
    words = ffi.unpack(out, size)
    pairs = enumerate(zip(words[::2], words[1::2], strict=True))
    return {cell: high << 64 | low for cell, (low, high) in pairs if low or high}


def symmetries(job: Job) -> int:
    """A bit for each permutation of the suits that leaves the job as it is."""
    found: int = lib.pf_equity_symmetries(_load(job), uncleared(_BYTES, 2 * MOST_HANDS))
    return found


def count_lineups(job: Job, permutations: int, field: int, span: tuple[int, int]) -> Counts:
    return _count(lib.pf_equity_lineups, job, permutations, field, *span)


def count_sweep(job: Job, permutations: int, span: tuple[int, int]) -> Counts:
    return _count(lib.pf_equity_sweep, job, permutations, *span)


def count_sample(job: Job, seed: int, stream: int, deals: int, tries: int) -> tuple[Counts, int]:
    """The counts, and the lineups drawn. If those reach ``tries``, deals are missing."""
    drawn = ffi.new(_WORDS, [tries])
    return _count(lib.pf_equity_sample, job, seed, stream, deals, drawn), drawn[0]
