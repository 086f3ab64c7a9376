"""Streams a text or CSV file of hands in blocks of constant size."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_fast._binding.text import ODD, PADDING, read_hands
from poker_fast._support.checks import short_repr
from poker_fast._support.text import not_text, text_blocks
from poker_fast.cards import BITS, Card, exactly, mask_of
from poker_fast.cli import hand_layouts as layouts
from poker_fast.cli.hand_layouts import Layout
from poker_fast.errors import CardError, FileFormatError, LimitError, PokerError

MAX_LINE = 1 << 16
MAX_TITLES = 10
_MOST_CARDS = 7
_BITS = np.array([*BITS, 0], np.uint64)


class Hands(NamedTuple):
    """Some of a file's hands: their cards as ``padded`` rows, and their masks."""

    rows: NDArray[np.uint8]
    masks: NDArray[np.uint64]


def padded(cards: Sequence[int]) -> list[int]:
    """Returns a hand's cards, padded to a row of eight."""
    return [*cards, *[PADDING] * (8 - len(cards))]


def as_hands(hands: Sequence[Sequence[int]]) -> Hands:
    """Returns hands that are already checked as rows and masks."""
    rows = np.array(list(map(padded, hands)), np.uint8).reshape(-1, 8)
    return Hands(rows, np.bitwise_or.reduce(_BITS[rows], axis=1))


def _blocks(stream: io.BufferedIOBase) -> Iterator[str]:
    """Yields blocks of whole lines as they arrive, and stops after a line that is too long."""
    rest = ""
    for block in text_blocks(stream.read1):
        lines, newline, rest = (rest + block).rpartition("\n")
        if newline:
            yield lines + newline
        if len(rest) > MAX_LINE:
            break
    if rest:
        yield rest + "\n"


def _deal_out(cards: tuple[Card, ...], players: int) -> list[tuple[Card, ...]]:
    """Splits a line's cards into one hand for each player, all of the same size."""
    size, left = divmod(len(cards), players)
    if 0 < size <= _MOST_CARDS and not left:
        return [cards[at : at + size] for at in range(0, len(cards), size)]
    if players > 1:
        raise CardError(f"{len(cards)} cards do not make {players} equal hands of 1 to 7 cards")
    try:
        return [exactly("a hand", cards, 1, _MOST_CARDS)]
    except CardError as error:
        for size in (5, 7, 6, 4, 3, 2):
            if cards and len(cards) % size == 0:
                option = f"--players {len(cards) // size} reads them as hands of {size}"
                raise CardError(f"{error}: {option}") from None
        raise


class HandReader:
    """Iterates over ``Hands``. A bad line raises, with its number, after the hands before it.

    ``columns`` are the headings of the CSV columns to read. ``note`` is told of each guess. A line
    gives a hand for each of the ``players``, and ``numbered`` cards are a suit and a rank each.
    """

    def __init__(
        self,
        stream: io.BufferedIOBase,
        columns: Sequence[str],
        note: Callable[[str], None],
        *,
        players: int = 1,
        numbered: bool = False,
    ) -> None:
        self._stream, self._note = stream, note
        self._names = [name.strip().lower() for name in columns]
        self._players, self._numbered = players, numbered
        self._titles: list[tuple[int, str]] = []
        self._layout: Layout | None = None
        self._line = 0

    def __iter__(self) -> Iterator[Hands]:
        for block in _blocks(self._stream):  # an error in decoding names its own line
            with self._naming_the_line():
                block = self._past_titles(block)
                if self._layout is not None and block:
                    in_bulk = self._players == 1 and not self._numbered
                    yield from (self._in_bulk if in_bulk else self._by_line)(self._layout, block)
        if self._layout is None and self._titles:
            with self._naming_the_line():
                self._refuse_titles()

    @contextmanager
    def _naming_the_line(self) -> Iterator[None]:
        try:
            yield
        except PokerError as error:
            raise type(error)(f"line {self._line}: {error}") from None

    def _refuse_titles(self) -> None:
        self._line, title = self._titles[0]
        if self._names:
            raise FileFormatError(f"no header has the columns {short_repr(','.join(self._names))}")
        raise FileFormatError(f"{short_repr(title)} is not a hand, and no hand follows it")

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
                self._layout = layouts.named_layout(line, self._names, self._numbered)
            elif self._is_first_hand(line):
                self._pass_titles()
                self._layout = self._guess(line, self._note)
                self._line -= 1
                break
            if self._layout is None and self._may_be_title(line):
                self._titles.append((self._line, line))
                if len(self._titles) > MAX_TITLES:
                    self._refuse_titles()
            start += len(line) + 1
        return block[start:]

    def _pass_titles(self) -> None:
        first_hand = self._line
        for number, title in self._titles:
            self._line = number
            layouts.check_title(title)
            self._note(f"line {self._line} is taken as a heading: {short_repr(title)}")
        self._line = first_hand

    @property
    def _header(self) -> str:
        return self._titles[-1][1] if self._titles else ""

    def _guess(self, line: str, note: Callable[[str], None]) -> Layout:
        guess = layouts.numbered_layout if self._numbered else layouts.guessed_layout
        return guess(self._header, line, note) if self._header or self._numbered else Layout()

    @staticmethod
    def _may_be_title(line: str) -> bool:
        """Returns whether a line could be a header. It may start with ``#``, over row numbers."""
        if layouts.is_comment(line):
            return bool(re.match(r"#[,;\t|]", line)) and layouts.is_title(line)
        return not layouts.is_empty(line)

    def _is_first_hand(self, line: str) -> bool:
        """Returns whether the hands begin here. Under a header, one cell of cards is enough."""
        if layouts.is_empty(line):
            return False
        if layouts.is_comment(line):
            try:
                return self._guess(line, lambda _: None).has_cards(line)
            except PokerError:
                return False
        if not layouts.is_title(line) or (self._numbered and layouts.is_mostly_numbers(line)):
            return True
        cells = layouts.cells_of(line, layouts.delimiter_of(self._header)) if self._header else ()
        return any(map(layouts.count_cards, cells))

    def _hands(self, layout: Layout, line: str) -> list[tuple[Card, ...]]:
        """Returns one line's hands, or none for a line that is skipped."""
        self._check(line)
        try:
            cards = layout.cards(line)
        except CardError as error:
            if self._numbered or len(layouts.numbers_in(line)) < 2:
                raise
            raise CardError(f"{error}, or give --numbered for suits and ranks in numbers") from None
        return [] if cards is None else _deal_out(cards, self._players)

    def _by_line(self, layout: Layout, block: str) -> Iterator[Hands]:
        hands: list[tuple[Card, ...]] = []
        try:
            for line in block.split("\n")[:-1]:
                self._line += 1
                hands += self._hands(layout, line)
        except PokerError:
            yield as_hands(hands)
            raise
        yield as_hands(hands)

    def _in_bulk(self, layout: Layout, block: str) -> Iterator[Hands]:
        columns = sum(1 << at for at in layout.columns)
        rows, masks = read_hands(block.encode(), layout.delimiter, columns, layout.width)
        first = self._line + 1
        odd = sorted({*np.flatnonzero(rows[:, 0] == ODD).tolist(), *layout.doubtful_lines(block)})
        lines = block.split("\n") if odd else []

        def hands_before(end: int) -> Hands:
            found = np.flatnonzero(masks[:end])
            return Hands(rows[found], masks[found])

        for at in odd:
            self._line = first + at
            try:
                for cards in self._hands(layout, lines[at]):
                    rows[at], masks[at] = padded(cards), mask_of(cards)
            except PokerError:
                yield hands_before(at)
                raise
        self._line = first + len(rows) - 1
        yield hands_before(len(rows))
