"""Recognises the format of a stream from its start."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import IO, Any, Literal

from poker_fast._support.text import BLOCK, not_text, text_blocks
from poker_fast.errors import FileFormatError
from poker_fast.histories._stars.splitting import HEADER, WHAT_WE_READ
from poker_fast.histories._stars.traces import find_trace

SAMPLE_CHARS = 1 << 16
_OVERLAP_CHARS = 1024

_PHH_FIELD = re.compile(r"^[ \t\xa0\ufeff]*+(?:variant|actions|starting_stacks)\s*+=", re.MULTILINE)
# After any comments: a key, a table's header, or the end.
_LIKE_TOML = re.compile(
    r"""(?:[\s\ufeff]|#.*+)*+(?:[\w."'-]*+\s*+(?:=|\Z)|\[[^\]\n{]*+\]+\s*+[\n#])"""
)


def _blocks(stream: IO[Any]) -> Iterator[str]:
    started = False
    for block in text_blocks(stream.read):
        # A crash may leave NULs in a hand, which then fails alone. These are not that.
        if (not started and "\0" in block[:64]) or (block and not block.strip("\0")):
            raise not_text()
        started = True
        yield block


def _sample(blocks: Iterator[str]) -> tuple[str, FileFormatError | None]:
    """Returns the start of the text, and the fault that ended it early, if one did."""
    sample = ""
    try:
        for block in blocks:
            sample += block
            if len(sample) >= SAMPLE_CHARS or _PHH_FIELD.search(block):
                break
    except FileFormatError as fault:
        return sample, fault
    return sample, None


def _resumed(sample: str, fault: FileFormatError | None, blocks: Iterator[str]) -> Iterator[str]:
    yield sample
    if fault:
        raise fault
    yield from blocks


def recognise(stream: IO[Any]) -> tuple[Literal["phh", "stars"], Iterator[str]]:
    """Returns the format, and all the text in blocks. Raises for a format that we do not read."""
    blocks = _blocks(stream)
    sample, fault = _sample(blocks)
    text = _resumed(sample, fault, blocks)
    field = _PHH_FIELD.search(sample)
    header = HEADER.search(sample, 0, field.start() if field else len(sample))
    if header and not (field and _LIKE_TOML.match(sample)):
        return "stars", text
    if field or _LIKE_TOML.match(sample):
        return "phh", text
    limit = f", with a hand in its first {SAMPLE_CHARS:,} characters"
    raise fault or FileFormatError(
        f"this is not a hand history that we read: {WHAT_WE_READ}"
        + (limit if len(sample) >= SAMPLE_CHARS else "")
    )


def _any_trace(blocks: Iterator[str], to_the_end: bool) -> bool:
    text = ""
    for block in blocks if to_the_end else islice(blocks, 1):
        text = text[-_OVERLAP_CHARS:] + block
        if HEADER.search(text) or find_trace(text) is not None:
            return True
    return False


def has_trace(stream: IO[bytes], to_the_end: bool) -> bool:
    """Returns whether the text has anything that looks like a hand, in any format.

    Raises ``FileFormatError`` if bytes that cannot be decoded come first.
    """
    return _any_trace(_blocks(stream), to_the_end)


def has_trace_among_nuls(stream: IO[bytes], to_the_end: bool) -> tuple[bool, bool]:
    """Returns whether a file that is not text starts with NULs, and whether it hides a hand.

    It may be a picture, or else a history that a crash damaged or that is UTF-16 with no mark.
    """
    first = stream.read(BLOCK)
    blocks = chain([first], iter(partial(stream.read, BLOCK), b""))
    bare = (block.translate(None, b"\0\r").decode("latin-1") for block in blocks)
    return b"\0" in first, _any_trace(bare, to_the_end)
