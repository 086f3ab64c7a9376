"""Cuts a stream into hands, so that memory stays flat and one bad hand spoils no other."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from poker_fast._support.text import not_text, text_blocks
from poker_fast._support.toml import BARE_KEY, STRING_OR_COMMENT

MAX_HAND_CHARS = 1 << 20
_BATCH_CHARS = 1 << 14

_KEY = rf"""(?>{BARE_KEY}|'[^']*+'|"(?:[^"\\]|\\.)*+")"""
_HEADER = re.compile(rf"\s*+\[(\[?+)\s*+({_KEY})\s*+((?:\.\s*+{_KEY}\s*+)*+)\]\]?+\s*+(?:#.*)?")
_BEFORE_A_BRACKET = re.compile(r"\n(?=[^\S\n]*+\[)")
_REST_OF_A_LIST = re.compile(r"[^\S\n]*+[\],]")
_FIELD = re.compile(r"^[^#=\n]*+=", re.MULTILINE)


class Chunk(NamedTuple):
    """The text of one hand, ``None`` if it is too long. A file of one hand gives it no label."""

    label: str | None
    line: int
    text: str | None


def _passages(stream: IO[Any]) -> Iterator[str]:
    """Runs of whole lines, in which only the first can be a header.

    A line is cut short once it is too long for any hand.
    """
    rest, skipping, started = "", False, False
    for block in text_blocks(stream.read):
        # A crash may leave NULs in a hand, which then fails alone. These are not that.
        if (not started and "\0" in block[:64]) or (block and not block.strip("\0")):
            raise not_text()
        started = True
        if skipping:
            _, found, block = block.partition("\n")
            skipping = not found
        lines, ended, rest = (rest + block).rpartition("\n")
        if ended:
            passages = _BEFORE_A_BRACKET.split(_without_marks(lines))
            if _HEADER.fullmatch(passages[-1]):  # it waits for the line that tells if it is one
                rest = f"{passages.pop()}\n{rest}"
            yield from passages
        if len(rest) > MAX_HAND_CHARS:
            yield rest
            rest, skipping = "", True
    if rest:
        yield from _BEFORE_A_BRACKET.split(_without_marks(rest))


def _without_marks(lines: str) -> str:
    """Files that were joined keep their byte-order marks."""
    return lines.removeprefix("\ufeff").replace("\n\ufeff", "\n")


def _still_open(quotes: str, passage: str) -> str:
    """The quotes of a multi-line string that is open after ``passage``, given those open before."""
    quotes_after = ""
    for token in STRING_OR_COMMENT.finditer(f"{quotes} {passage}"):
        ended = token["literal_end"] or token["basic_end"]
        quotes_after = "" if ended else token["literal"] or token["basic"] or ""
    return quotes_after


def _header(passage: str) -> re.Match[str] | None:
    line, _, below = passage.partition("\n")
    in_a_list = _REST_OF_A_LIST.match(below)  # as its last item, which looks like a header
    return None if in_a_list else _HEADER.fullmatch(line)


def chunks(stream: IO[Any]) -> Iterator[Chunk]:
    """The text before the first table, then each table with its own sub-tables."""
    label: str | None = None
    passages: list[str] = []
    start, line, size, quotes, has_fields = 1, 1, 0, "", False
    for passage in _passages(stream):
        if not quotes and (header := _header(passage)):
            name = header[2][1:-1] if header[2][0] in "'\"" else header[2]
            if label is None:
                inner = name.startswith("_") and has_fields
            else:
                inner = name == label and bool(header[3])
            if not inner:
                if passages:
                    yield Chunk(label, start, "\n".join(passages))
                label, passages, start, size = name, [], line, 0
        line += passage.count("\n") + 1
        if size > MAX_HAND_CHARS:
            continue
        if "'''" in passage or '"""' in passage:
            quotes = _still_open(quotes, passage)
        if label is None and not has_fields:
            has_fields = bool(_FIELD.search(passage))
        passages.append(passage)
        size += len(passage) + 1
        if size > MAX_HAND_CHARS:
            passages, quotes = [], ""
            yield Chunk(label, start, None)
    if passages:
        yield Chunk(label, start, "\n".join(passages))


def batches(stream: IO[Any]) -> Iterator[list[Chunk]]:
    """The chunks, a few dozen at a time. Those before a fault in the stream come before it."""
    batch: list[Chunk] = []
    size = 0
    try:
        for chunk in chunks(stream):
            batch.append(chunk)
            size += MAX_HAND_CHARS if chunk.text is None else len(chunk.text)
            if size > _BATCH_CHARS:
                yield batch
                batch, size = [], 0
    except Exception:
        yield batch
        raise
    yield batch
