"""Streams a text or CSV file of hands, one a line, in blocks of constant size."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_fast._binding.text import ODD, PADDING, read_hands
from poker_fast._support.checks import show
from poker_fast._support.text import not_text, text_blocks
from poker_fast.cards import Card, exactly, mask_of, parse_cards
from poker_fast.errors import CardError, FileFormatError, LimitError, PokerError

MAX_LINE = 1 << 16
MAX_TITLES = 10
MAX_COLUMNS = 64
_DELIMITERS = ",;\t|"
_CARD_HEADING = re.compile(r".*(cards?|hand|hole|board|flop|turn|river)\W?\d*|c\W?\d", re.I)
_CARD_IN_WORD = re.compile(r"(10|[2-9TJQKA])[CDHS♣♦♥♠]", re.I)


class Hands(NamedTuple):
    """Some of a file's hands: their cards as ``padded`` rows, and their masks."""

    rows: NDArray[np.uint8]
    masks: NDArray[np.uint64]


def padded(cards: Sequence[int]) -> list[int]:
    """A hand as a row of eight."""
    return [*cards, *[PADDING] * (8 - len(cards))]


def _blocks(stream: io.BufferedIOBase) -> Iterator[str]:
    """Whole lines, each ended by a line feed, as soon as they arrive. An overlong one ends them."""
    rest = ""
    for block in text_blocks(stream.read1):
        lines, newline, rest = (rest + block).rpartition("\n")
        if newline:
            yield lines + newline
        if len(rest) > MAX_LINE:
            break
    if rest:
        yield rest + "\n"


def _is_blank(line: str) -> bool:
    """Empty rows of a spreadsheet, and comments. ``#1`` is a row's number, not a comment."""
    return bool(re.match(r" *#(?!\d)", line)) or not line.strip(f"{_DELIMITERS} \"'\xa0\ufeff\x1a")


def _is_title(line: str) -> bool:
    """Words, as against a mistyped hand."""
    words = re.findall(r"[\w♣♦♥♠]+", line)
    like_cards = sum(2 * len(_CARD_IN_WORD.sub("", word)) <= len(word) for word in words)
    return 2 * like_cards < len(words) and bool(re.search(r"[^\W\d]{3}|\b[cC]\d\b", line))


def _cells(line: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([line + "\n"], delimiter=delimiter))
    if cells and cells[-1].endswith("\n"):
        raise FileFormatError("a quoted cell runs past the end of its line")
    return cells


def _holds_cards(cell: str) -> bool:
    try:
        return bool(parse_cards(cell))
    except PokerError:
        return False


class Layout(NamedTuple):
    """Which cells hold the cards: with no delimiter, the whole line."""

    delimiter: str = ""
    columns: tuple[int, ...] = ()

    def cards(self, line: str) -> tuple[Card, ...]:
        """One line's hand, or nothing for a blank one: the plain twin of the bulk reader."""
        if _is_blank(line):
            return ()
        if self.delimiter:
            cells = _cells(line, self.delimiter)
            held = " ".join(cells[at] for at in self.columns if at < len(cells))
            if not held.strip():
                raise CardError(f"{show(line)} has nothing in the columns for cards")
            line = held
        return exactly("a hand", line, 1, 7)


def _named_columns(header: str, names: Sequence[str]) -> Layout | None:
    """The layout, if this line has all the names."""
    for delimiter in _DELIMITERS:
        headings = [cell.strip().lower() for cell in _cells(header, delimiter)[:MAX_COLUMNS]]
        if set(names) <= set(headings):
            return Layout(delimiter, tuple(at for at, h in enumerate(headings) if h in names))
    return None


def _guess_columns(header: str, line: str, note: Callable[[str], None]) -> Layout:
    """Leaves out the columns that neither their heading nor their first cell shows to be cards."""
    delimiter = max(_DELIMITERS, key=header.count)
    headings, cells = _cells(header, delimiter), _cells(line, delimiter)
    if len(headings) != len(cells) or not 1 < len(cells) <= MAX_COLUMNS:
        return Layout()
    others = [
        at
        for at, (heading, cell) in enumerate(zip(headings, map(str.strip, cells), strict=True))
        if cell.isdigit() or not (_holds_cards(cell) or _CARD_HEADING.fullmatch(heading.strip()))
    ]
    if len(others) in (0, len(cells)):
        return Layout()
    note(f"columns not read: {', '.join(show(headings[at]) for at in others)}")
    return Layout(delimiter, tuple(at for at in range(len(cells)) if at not in others))


class HandReader:
    """Iterates over ``Hands``. A bad line raises, with its number, after the hands before it.

    ``columns`` are the headings of the CSV columns to read. ``note`` is told of each guess.
    """

    def __init__(
        self, stream: io.BufferedIOBase, columns: Sequence[str], note: Callable[[str], None]
    ) -> None:
        self._stream, self._note = stream, note
        self._names = [name.strip().lower() for name in columns]
        self._titles: list[tuple[int, str]] = []
        self._layout: Layout | None = None
        self._line = 0

    def __iter__(self) -> Iterator[Hands]:
        try:
            for block in _blocks(self._stream):
                yield from self._read(self._past_titles(block))
            if self._layout is None and self._titles:
                self._refuse_titles()
        except PokerError as error:
            raise type(error)(f"line {self._line}: {error}") from None

    def _refuse_titles(self) -> None:
        self._line, title = self._titles[0]
        if self._names:
            raise FileFormatError(f"no header has the columns {show(','.join(self._names))}")
        raise FileFormatError(f"{show(title)} is not a hand, and no hand follows it")

    def _check(self, line: str) -> None:
        if "\0" in line:
            raise not_text()
        if len(line) > MAX_LINE:
            raise LimitError(f"too long: the most is {MAX_LINE:,} characters")

    def _past_titles(self, block: str) -> str:
        """Reads down to the first hand, which settles the layout, and returns the rest."""
        start = 0
        while self._layout is None and start < len(block):
            line = block[start : block.index("\n", start)]
            self._line += 1
            self._check(line)
            if self._names:
                self._layout = _named_columns(line, self._names)
            elif not _is_blank(line) and not self._is_heading(line):
                header = self._titles[-1][1] if self._titles else ""
                for number, title in self._titles:
                    self._note(f"line {number} is taken as a heading: {show(title)}")
                self._layout = _guess_columns(header, line, self._note) if header else Layout()
                self._line -= 1
                break
            if self._layout is None and not _is_blank(line):
                self._titles.append((self._line, line))
                if len(self._titles) > MAX_TITLES:
                    self._refuse_titles()
            start += len(line) + 1
        return block[start:]

    def _is_heading(self, line: str) -> bool:
        """Under a header, a row with words is a hand as soon as one of its cells is cards."""
        if self._titles and _is_title(line):
            cells = _cells(line, max(_DELIMITERS, key=self._titles[-1][1].count))
            return not any(map(_holds_cards, cells))
        return _is_title(line)

    def _read(self, block: str) -> Iterator[Hands]:
        if self._layout is None or not block:
            return
        delimiter, columns = self._layout
        rows, masks = read_hands(block.encode(), delimiter, sum(1 << at for at in columns))
        first, odd = self._line + 1, np.flatnonzero(rows[:, 0] == ODD).tolist()
        lines = block.split("\n") if odd else []

        def hands_before(end: int) -> Hands:
            found = np.flatnonzero(masks[:end])
            return Hands(rows[found], masks[found])

        for at in odd:
            self._line = first + at
            try:
                self._check(lines[at])
                cards = self._layout.cards(lines[at])
            except PokerError:
                yield hands_before(at)
                raise
            rows[at], masks[at] = padded(cards), mask_of(cards)
        self._line = first + len(rows) - 1
        yield hands_before(len(rows))
