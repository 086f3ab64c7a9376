"""Cuts a stream into hands, so that memory stays flat and one bad hand spoils no other."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from poker_fast._support.toml import BARE_KEY, STRING_OR_COMMENT, parse
from poker_fast.errors import FileFormatError, LimitError, PokerError

MAX_HAND_CHARS = 1 << 20
_BATCH_CHARS = 1 << 14

_KEY = rf"""(?>{BARE_KEY}|'[^']*+'|"(?:[^"\\]|\\.)*+")"""
_HEADER = re.compile(rf"\s*+\[(\[?+)\s*+({_KEY})\s*+((?:\.\s*+{_KEY}\s*+)*+)\]\]?+\s*+(?:#.*)?")
_BEFORE_A_BRACKET = re.compile(r"\n(?=[^\S\n]*+\[)")
_REST_OF_A_LIST = re.compile(r"[^\S\n]*+[\],]")
ACTIONS = re.compile(r"^[ \t]*+actions[ \t]*+=", re.MULTILINE)
_FIELD = re.compile(r"^[^#=\n]*+=", re.MULTILINE)


class Chunk(NamedTuple):
    """The text of one hand, ``None`` if it is too long. A file of one hand gives it no label."""

    label: str | None
    line: int
    text: str | None

    def checked_text(self) -> str:
        """Returns the text, or raises ``LimitError`` if the hand is too long."""
        if self.text is None:
            raise LimitError(f"a hand is at most {MAX_HAND_CHARS:,} characters")
        return self.text


def _passages(blocks: Iterable[str]) -> Iterator[str]:
    """Yields runs of whole lines, in which only the first can be a header.

    A line is cut short once it is too long for any hand.
    """
    rest, skipping = "", False
    try:
        for block in blocks:
            if skipping:
                _, found, block = block.partition("\n")
                skipping = not found
            lines, ended, rest = (rest + block).rpartition("\n")
            if ended:
                passages = _BEFORE_A_BRACKET.split(without_marks(lines))
                if _HEADER.fullmatch(passages[-1]):  # it waits for the line that tells if it is one
                    rest = f"{passages.pop()}\n{rest}"
                yield from passages
            if len(rest) > MAX_HAND_CHARS:
                yield rest
                rest, skipping = "", True
    except FileFormatError:
        # The start of the next header, even if it is cut, shows that the last hand is whole.
        first = without_marks(rest).partition("\n")[0].strip()
        if first.startswith("["):
            yield first if _HEADER.fullmatch(first) else "[cut]"
        raise
    if rest:
        yield from _BEFORE_A_BRACKET.split(without_marks(rest))


def without_marks(lines: str) -> str:
    """Removes the byte-order marks that remain where files were joined."""
    return lines.removeprefix("\ufeff").replace("\n\ufeff", "\n")


def _still_open(quotes: str, passage: str) -> str:
    """Returns the quotes of a string that is open after ``passage``, given those open before."""
    quotes_after = ""
    for token in STRING_OR_COMMENT.finditer(f"{quotes} {passage}"):
        ended = token["literal_end"] or token["basic_end"]
        quotes_after = "" if ended else token["literal"] or token["basic"] or ""
    return quotes_after


def _header(passage: str) -> re.Match[str] | None:
    line, _, below = passage.partition("\n")
    in_a_list = _REST_OF_A_LIST.match(below)  # as its last item, which looks like a header
    return None if in_a_list else _HEADER.fullmatch(line)


class _HandText:
    """The passages of one hand, as they are gathered."""

    __slots__ = ("label", "line", "passages", "quotes", "size")

    def __init__(self, label: str | None, line: int) -> None:
        self.label, self.line, self.size = label, line, 0
        self.passages: list[str] = []
        self.quotes = ""  # of a string that is open

    def add(self, passage: str) -> None:
        if "'''" in passage or '"""' in passage:
            self.quotes = _still_open(self.quotes, passage)
        self.passages.append(passage)
        self.size += len(passage) + 1

    def chunk(self) -> Chunk:
        text = "\n".join(self.passages) if self.size <= MAX_HAND_CHARS else None
        return tuple.__new__(Chunk, (self.label, self.line, text))

    def next_label(self, passage: str) -> str | None:
        """Returns the name of the hand that ``passage`` starts, or ``None`` if it starts none."""
        header = _header(passage)
        if header is None:
            return None
        name = header[2][1:-1] if header[2][0] in "'\"" else header[2]
        if self.label is None:
            inner = name.startswith("_") and bool(self.passages and _FIELD.search(self.passages[0]))
        else:
            inner = name == self.label and bool(header[3])
        if inner and ACTIONS.search(passage):
            return name  # a hand whose header was mistyped, which must not pass for a field
        return None if inner else name

    def split(self) -> list[_HandText]:
        """Returns the hands that this holds if its open string was not meant to pass a header."""
        tables, line = [_HandText(self.label, self.line)], self.line
        for passage in self.passages:
            if tables[-1].passages and (label := tables[-1].next_label(passage)) is not None:
                tables.append(_HandText(label, line))
            tables[-1].add(passage)
            line += passage.count("\n") + 1
        return tables


def _is_toml(text: str | None) -> bool:
    try:
        return bool(text and parse(text))
    except PokerError:
        return False


def _finished(table: _HandText, has_header_in_string: bool) -> list[Chunk]:
    """Returns the hand's chunk, or several if an unclosed string swallowed the hands after it."""
    chunk = table.chunk()
    if has_header_in_string and not _is_toml(chunk.text):
        return [part.chunk() for part in table.split()]
    return [chunk] if table.passages else []


def chunks(blocks: Iterable[str]) -> Iterator[Chunk]:
    """Yields the text before the first table, and then each table with its own sub-tables."""
    table, line, has_header_in_string = _HandText(None, 1), 1, False
    for passage in _passages(blocks):
        label = table.next_label(passage)
        if label is not None and table.quotes:
            has_header_in_string = True
        elif label is not None:
            yield from _finished(table, has_header_in_string)
            table, has_header_in_string = _HandText(label, line), False
        line += passage.count("\n") + 1
        if table.size > MAX_HAND_CHARS:
            continue
        table.add(passage)
        if table.size > MAX_HAND_CHARS and has_header_in_string:
            *earlier, table = table.split()
            yield from (part.chunk() for part in earlier)
            has_header_in_string = False
        if table.size > MAX_HAND_CHARS:
            yield table.chunk()
            table.passages, table.quotes = [], ""
    yield from _finished(table, has_header_in_string)


def batches(found: Iterable[Chunk]) -> Iterator[list[Chunk]]:
    """Yields a few dozen chunks at a time. Those before a fault are yielded before it is raised."""
    batch: list[Chunk] = []
    size = 0
    try:
        for chunk in found:
            batch.append(chunk)
            size += MAX_HAND_CHARS if chunk.text is None else len(chunk.text)
            if size > _BATCH_CHARS:
                yield batch
                batch, size = [], 0
    except Exception:
        yield batch
        raise
    yield batch
