"""Cuts the text into hands at their headers, and finds the hands that have lost theirs."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from poker_fast.errors import FileFormatError
from poker_fast.histories._splitting import MAX_HAND_CHARS, Chunk
from poker_fast.histories._stars.traces import find_trace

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
_SUMMARY = re.compile(
    r"""
    \*\*\*\ ?(?i:SUMMARY)\ ?\*\*\*[ \t]*+$
    (?:(?:\n(?!Table\ |Seat\ )[^*\n]++(?=\n\S)){0,3}?  # chat, or a notice
      \s*+(?:
        Seat\ \d++:\ .*+(?<!\ in\ [Cc]hips\))
        | (?:Total|(?:[A-Z]++\ )?Board|Hand\ was)\ .*+
    ))*+
    \s*+
    """,
    re.MULTILINE | re.VERBOSE,
)
_SEAT = re.compile(r"^[ \t]*+Seat \d++: .*\n", re.MULTILINE)


def _runs_of_lines(blocks: Iterable[str]) -> Iterator[str]:
    """Each ends where a line does, unless that line is too long for any hand, or is the last."""
    rest = ""
    try:
        for block in blocks:
            lines, ended, rest = (rest + block).rpartition("\n")
            yield lines + ended
            if len(rest) > MAX_HAND_CHARS:
                yield rest
                rest = ""
    except FileFormatError:
        yield rest
        raise
    yield rest


def _next_stray(text: str, start: int) -> int | None:
    """Returns where a hand with no header starts after the summary of the hand at ``start``."""
    summary = _SUMMARY.search(text, start)
    if summary is None or summary.end() == len(text):
        return None
    after = text.rfind("\n", 0, summary.end()) + 1
    if (stray := find_trace(text, after)) is not None:
        has_lost_header = stray > after and text.startswith("Table ", stray)
        return len(text[:stray].rstrip().rpartition("\n")[0]) + 1 if has_lost_header else stray
    last = text.rstrip().rpartition("\n")[2]
    is_cut_header = text.lstrip("\ufeff").startswith(last.lstrip("\ufeff"))
    return text.rindex(last) if is_cut_header else None


def _with_strays(label: str | None, line: int, text: str | None) -> Iterator[Chunk]:
    """Yields the hand that has this label, then each hand after it that has no header."""
    start = 0 if label is not None or text is None else find_trace(text)
    if text is None:
        yield Chunk(label, line, None)
    elif start is not None:
        line += text.count("\n", 0, start)
        while (end := _next_stray(text, start)) is not None:
            yield Chunk(label, line, text[start:end])
            label, line, start = None, line + text.count("\n", start, end), end
        yield Chunk(label, line, text[start:])


def _is_whole(text: str) -> bool:
    """Returns whether a hand had ended where its text breaks off."""
    summary = _SUMMARY.search(text)
    if summary is None:
        return False
    lines = text[summary.start() : text.rfind("\n") + 1]
    if len(_SEAT.findall(lines)) >= len(_SEAT.findall(text, 0, summary.start())):
        return True
    gap = "\n\n\n" if "\n\n" in text[: summary.start()] else "\n\n"  # some files are double-spaced
    return gap in lines and "Total " in lines


def chunks(blocks: Iterable[str]) -> Iterator[Chunk]:
    """Yields each hand, labelled by its number. One whose header we cannot read has no label.

    Banners and other text are left out. If the text ends in a fault, so is the hand that it cuts.
    """
    label: str | None = None
    text: str | None = ""
    start = line = 1
    try:
        for lines in _runs_of_lines(blocks):
            at, lines = 0, _JOINT.sub("\n", lines).replace("\xa0", " ")
            for header in HEADER.finditer(lines):
                yield from _with_strays(label, start, _longer(text, lines[at : header.start()]))
                line += lines.count("\n", at, header.start())
                label, start, text, at = header["number"], line, "", header.start()
            text = _longer(text, lines[at:])
            line += lines.count("\n", at)
    except FileFormatError:
        found = list(_with_strays(label, start, text))
        yield from found if found and _is_whole(found[-1].text or "") else found[:-1]
        raise
    if label is None:
        raise FileFormatError(f"it holds no hand that we read: {WHAT_WE_READ}")
    yield from _with_strays(label, start, text)


def _longer(text: str | None, more: str) -> str | None:
    return None if text is None or len(text) + len(more) > MAX_HAND_CHARS else text + more
