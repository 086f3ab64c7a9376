"""Which format a stream is in, told from its start."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any, Literal

from poker_fast._support.text import not_text, text_blocks
from poker_fast.errors import FileFormatError
from poker_fast.histories._stars.splitting import HEADER, WHAT_WE_READ

SAMPLE_CHARS = 1 << 16

_PHH_FIELD = re.compile(r"^[ \t\xa0\ufeff]*+(?:variant|actions|starting_stacks)\s*+=", re.MULTILINE)
# After any comments: a key, a table's header, or the end.
_LIKE_TOML = re.compile(
    r"""(?:[\s\ufeff]|#.*+)*+(?:[\w."'-]*+\s*+(?:=|\Z)|\[[^\]\n{]*+\]+\s*+[\n#])"""
)

# Hands that we may not read: two seats with their stacks, in any site's words or PokerStars' other
# languages; the XML of iPoker, Merge, Microgaming and Boss; Poker Now; Open Hand History; and PHH.
_ANY_HAND = re.compile(
    r"""
    (?:^[ \t]*+(?:Seat|Platz|Siège|Place|Asiento|Lugar|Posto|Plaats|Miejsce|Место)
        \ \#?\d\d?\ ?[:-]\ .{1,80}?(?:\(|-\ )\ *+(?:[^\w\s]\ ?)?\d.*+\n++){2}
    | <session\ sessioncode= | <description\ type= | <Game\ hhversion= | <HISTORY\ ID=
    | --\ starting\ hand\ \#\d | "ohh"\ ?: | ^starting_stacks\ ?=
    """,
    re.MULTILINE | re.VERBOSE,
)


def _blocks(stream: IO[Any]) -> Iterator[str]:
    started = False
    for block in text_blocks(stream.read):
        # A crash may leave NULs in a hand, which then fails alone. These are not that.
        if (not started and "\0" in block[:64]) or (block and not block.strip("\0")):
            raise not_text()
        started = True
        yield block


def _sample(blocks: Iterator[str]) -> str:
    sample = ""
    for block in blocks:
        sample += block
        if len(sample) >= SAMPLE_CHARS or _PHH_FIELD.search(block):
            break
    return sample


def recognise(stream: IO[Any]) -> tuple[Literal["phh", "stars"], Iterator[str]]:
    """The format, and all the text in blocks. Raises for a format that we do not read."""
    blocks = _blocks(stream)
    sample = _sample(blocks)
    text = chain([sample], blocks)
    field = _PHH_FIELD.search(sample)
    header = HEADER.search(sample, 0, field.start() if field else len(sample))
    if header and not (field and _LIKE_TOML.match(sample)):
        return "stars", text
    if field or _LIKE_TOML.match(sample):
        return "phh", text
    raise FileFormatError(f"this is not a hand history that we read: {WHAT_WE_READ}")


def is_history(stream: IO[bytes]) -> bool:
    """Whether a file whose name does not tell holds hands, even in a format that we do not read."""
    try:
        sample = _sample(_blocks(stream))
    except FileFormatError:
        return False
    return bool(HEADER.search(sample) or _ANY_HAND.search(sample))
