"""Cuts the text into hands at their first lines, whatever stands between them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from poker_fast.errors import FileFormatError
from poker_fast.histories._splitting import MAX_HAND_CHARS, Chunk

WHAT_WE_READ = "only PHH (.phh, .phhs) and PokerStars' text in English"

# The site, the hand's number, and somewhere its stakes or its date: no line of play has a slash.
HEADER = re.compile(
    r"""
    ^[ \t\xa0\ufeff]*+
    (?=[^\n#]{1,60}+\#)[\w .'\xa0-]+?(?i:hand|game)[ \xa0]\#(?P<number>[\w-]{1,40}+):
    (?=[^\n/]{0,300}+/|[^\n]{0,300}?\d{4}-\d\d-\d\d)
    """,
    re.MULTILINE | re.VERBOSE,
)
# Files that were joined keep their byte-order marks, and may lack a last line end.
_JOINT = re.compile(r"\ufeff(?<=[^\n]\ufeff)")


def _runs_of_lines(blocks: Iterable[str]) -> Iterator[str]:
    """Each ends where a line does, unless that line is too long for any hand."""
    rest = ""
    for block in blocks:
        lines, ended, rest = (rest + block).rpartition("\n")
        yield lines + ended
        if len(rest) > MAX_HAND_CHARS:
            yield rest
            rest = ""
    yield rest


def chunks(blocks: Iterable[str]) -> Iterator[Chunk]:
    """Each hand, labelled by its number. What comes before the first, such as a banner, is left."""
    label: str | None = None
    text: str | None = None
    start = line = 1
    for lines in _runs_of_lines(blocks):
        at, lines = 0, _JOINT.sub("\n", lines).replace("\xa0", " ")
        for header in HEADER.finditer(lines):
            if label is not None:
                yield Chunk(label, start, _longer(text, lines[at : header.start()]))
            line += lines.count("\n", at, header.start())
            label, start, text, at = header["number"], line, "", header.start()
        text = _longer(text, lines[at:])
        line += lines.count("\n", at)
    if label is None:
        raise FileFormatError(f"it holds no hand that we read: {WHAT_WE_READ}")
    yield Chunk(label, start, text)


def _longer(text: str | None, more: str) -> str | None:
    return None if text is None or len(text) + len(more) > MAX_HAND_CHARS else text + more
