"""The equity counters. csrc/api/equity.h describes packed hands, jobs and cells."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator
from itertools import compress
from struct import Struct
from typing import Any, NamedTuple

from poker_fast._binding.core import ffi, lib
from poker_fast._binding.discard import policy, uncleared

MOST_PLAYERS: int = lib.PF_MOST_PLAYERS
MOST_HANDS: int = lib.PF_MOST_HANDS
BLIND: int = lib.PF_DISCARD_BLIND
ON_FLOP: int = lib.PF_DISCARD_ON_FLOP
NEVER: int = lib.PF_DISCARD_NEVER
_CARD_PAIRS: int = lib.PF_CARD_PAIRS
_NO_CARD: int = lib.PF_NO_CARD
_WEIGHT_SHIFT: int = lib.PF_WEIGHT_SHIFT

_JOB = ffi.typeof("pf_job *")
_HANDS = ffi.typeof("uint32_t[]")
_WORDS = ffi.typeof("uint64_t[]")
_HAND = Struct("I")
_BYTES = ffi.typeof("char[]")

Counts = dict[int, int]
"""Deals by cell, for the cells that have any. The highest cell counts them all."""


class Job(NamedTuple):
    """The Python form of a ``pf_job``. In sampling, an empty range stands for any hand."""

    ranges: tuple[bytes, ...]
    cards: tuple[int, ...]
    board: bytes
    dead: int
    discard: int
    high_low: bool

    @property
    def has_policy(self) -> bool:
        """Returns whether the core must make some player's discard by the policy."""
        return self.discard != NEVER and 3 in self.cards


def pack(hands: Iterable[tuple[tuple[int, ...], int]]) -> bytes:
    """Returns hands and their weights in the core's form, at four bytes each."""
    words = [
        hand[0] | hand[1] << 6 | (hand[2] if len(hand) > 2 else _NO_CARD) << 12 | w << _WEIGHT_SHIFT
        for hand, w in hands
    ]
    return array("I", words).tobytes()


def pack_two(high: int, low: int) -> bytes:
    """Returns what ``pack`` would for one two-card hand of weight 1."""
    return _HAND.pack(high | low << 6 | _NO_CARD << 12 | 1 << _WEIGHT_SHIFT)


def unpack(hands: bytes) -> Iterator[tuple[tuple[int, ...], int]]:
    """Yields the cards and the weight of each packed hand."""
    for word in array("I", hands):
        cards = word & 63, word >> 6 & 63, word >> 12 & 63
        yield cards[:2] if cards[2] == _NO_CARD else cards, word >> _WEIGHT_SHIFT


def read_plain_range(text: str) -> bytes:
    """Returns the hands of a usual hold'em range, or none if it needs the whole grammar."""
    if not text.isascii():
        return b""
    out = uncleared(_HANDS, _CARD_PAIRS)
    hands: bytes = ffi.buffer(out, 4 * lib.pf_equity_read_range(text.encode(), len(text), out))[:]
    return hands


def live_hands(hands: bytes, gone: int) -> bytes:
    """Returns the packed hands that hold no card of the mask ``gone``."""
    given = ffi.from_buffer(_HANDS, hands)
    out = uncleared(_HANDS, len(given))
    kept: bytes = ffi.buffer(out, 4 * lib.pf_equity_live_hands(given, len(given), gone, out))[:]
    return kept


def _load(job: Job) -> Any:
    """Returns the job as a C struct. It points into ``job``, which must outlive it."""
    ranges, cards, board, dead, discard, high_low = job
    sizes = [len(hands) // 4 for hands in ranges]
    pointers = [ffi.from_buffer(_HANDS, hands) for hands in ranges]
    table = policy(high_low) if job.has_policy else ffi.NULL
    return ffi.new(
        _JOB,
        (len(ranges), high_low, discard, len(board), board, dead, cards, sizes, pointers, table),
    )


def _count(counter: Any, job: Job, *arguments: object) -> Counts:
    """Runs one of the core's counters, and joins the two words of each 128-bit cell."""
    loaded = _load(job)
    size = 2 * lib.pf_equity_cells(loaded)
    out = ffi.new(_WORDS, size)
    if not counter(loaded, uncleared(_BYTES, lib.pf_equity_work_bytes(loaded)), *arguments, out):
        raise TypeError("the core refused an equity job as unsound")
    words = ffi.unpack(out, size)
    deals, highs = words[::2], words[1::2]
    if any(highs):
        deals = [high << 64 | low for low, high in zip(deals, highs, strict=True)]
    return {cell: deals[cell] for cell in compress(range(size), deals)}


def symmetries(job: Job) -> int:
    """Returns a bit for each permutation of the suits that leaves the job unchanged."""
    found: int = lib.pf_equity_symmetries(_load(job), uncleared(_BYTES, 2 * MOST_HANDS))
    return found


def count_lineups(job: Job, permutations: int, field: int, span: tuple[int, int]) -> Counts:
    return _count(lib.pf_equity_lineups, job, permutations, field, *span)


def count_sweep(job: Job, permutations: int, span: tuple[int, int]) -> Counts:
    return _count(lib.pf_equity_sweep, job, permutations, *span)


def count_sample(job: Job, seed: int, stream: int, deals: int, tries: int) -> tuple[Counts, int]:
    """Returns the counts of a sample, and the number of lineups drawn, rejected ones included.

    Sampling stops short of ``deals`` if the draws reach ``tries``.
    """
    drawn = ffi.new(_WORDS, [tries])
    return _count(lib.pf_equity_sample, job, seed, stream, deals, drawn), drawn[0]
