"""Cuts a stream into hands, so that memory stays flat and one bad hand spoils no other."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import IO, Any, NamedTuple

from poker_fast._support.stored import encoding_of
from poker_fast.errors import FileFormatError
from poker_fast.histories._quick_toml import BARE_KEY
from poker_fast.histories._toml import MAX_HAND_CHARS, STRING_OR_COMMENT

_BLOCK = 1 << 16
_KEY = rf"""(?>{BARE_KEY}|'[^']*+'|"(?:[^"\\]|\\.)*+")"""
_HEADER = re.compile(rf"\[(\[?+)\s*+({_KEY})\s*+((?:\.\s*+{_KEY}\s*+)*+)\]\]?+\s*+(?:#.*)?")
_UNDECODED = re.compile("[\udc80-\udcff]")


class Chunk(NamedTuple):
    """The text of one hand, ``None`` if it is too long. A file of one hand gives it no label."""

    label: str | None
    line: int
    text: str | None


def _blocks(stream: IO[Any]) -> Iterator[str]:
    data = stream.read(_BLOCK)
    decoder: Any = None
    if isinstance(data, bytes):
        encoding = encoding_of(data)
        errors = "surrogateescape" if encoding == "utf-8-sig" else "replace"
        decoder = codecs.getincrementaldecoder(encoding)(errors)
    newlines = io.IncrementalNewlineDecoder(decoder, translate=True)
    while data:
        yield newlines.decode(data)
        data = stream.read(_BLOCK)
    yield newlines.decode(data, final=True)


def _lines(stream: IO[Any]) -> Iterator[str]:
    """Each line, cut short once it is too long for any hand."""
    rest, skipping, started = "", False, False
    for block in _blocks(stream):
        # A crash may leave NULs in a hand, which then fails alone. These are not that.
        if (not started and "\0" in block[:64]) or (block and not block.strip("\0")):
            raise FileFormatError("not text: it holds NUL bytes (unpack it, or save it as UTF-8)")
        started = True
        if skipping:
            _, found, block = block.partition("\n")
            skipping = not found
        *lines, rest = (rest + block).split("\n")
        yield from lines
        if len(rest) > MAX_HAND_CHARS:
            yield rest
            rest, skipping = "", True
    if rest:
        yield rest


def _still_open(quotes: str, line: str) -> str:
    """The quotes of a multi-line string that is open after ``line``, given those open before."""
    quotes_after = ""
    for token in STRING_OR_COMMENT.finditer(f"{quotes} {line}"):
        ended = token["literal_end"] or token["basic_end"]
        quotes_after = "" if ended else token["literal"] or token["basic"] or ""
    return quotes_after


def _header(line: str, following: str) -> re.Match[str] | None:
    in_a_list = following.lstrip()[:1] in ("]", ",")  # as its last item, which looks like a header
    return None if in_a_list else _HEADER.fullmatch(line.strip())


def _as_windows_text(escape: re.Match[str]) -> str:
    return escape[0].encode(errors="surrogateescape").decode("cp1252", "replace")


def _text(lines: list[str]) -> str:
    text = "\n".join(lines)
    return text if text.isascii() else _UNDECODED.sub(_as_windows_text, text)


def chunks(stream: IO[Any]) -> Iterator[Chunk]:
    """The text before the first table, then each table with its own sub-tables."""
    label: str | None = None
    lines: list[str] = []
    start, size, quotes, has_fields = 1, 0, "", False
    for number, (line, following) in enumerate(pairwise(chain(_lines(stream), [""])), 1):
        line = line.removeprefix("\ufeff")  # files that were joined keep their marks
        if not quotes and line.lstrip()[:1] == "[" and (header := _header(line, following)):
            name = header[2][1:-1] if header[2][0] in "'\"" else header[2]
            if label is None:
                inner = name.startswith("_") and has_fields
            else:
                inner = name == label and bool(header[3])
            if not inner:
                if lines:
                    yield Chunk(label, start, _text(lines))
                label, lines, start, size = name, [], number, 0
        if size > MAX_HAND_CHARS:
            continue
        if "'''" in line or '"""' in line:
            quotes = _still_open(quotes, line)
        if label is None and not has_fields:
            has_fields = "=" in line.partition("#")[0]
        lines.append(line)
        size += len(line) + 1
        if size > MAX_HAND_CHARS:
            lines, quotes = [], ""
            yield Chunk(label, start, None)
    if lines:
        yield Chunk(label, start, _text(lines))
