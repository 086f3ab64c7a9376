"""Where a line of a file has its cards: what the header shows, and how one line is read."""

from __future__ import annotations

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from poker_fast._support.checks import printable, short_repr
from poker_fast.cards import Card, Joker, parse_cards, parse_with_jokers
from poker_fast.errors import CardError, FileFormatError, PokerError

MAX_COLUMNS = 64
_LONGEST_HEADING = 60
_DELIMITERS = ",;\t|"
_CARD_HEADING = re.compile(r".*(cards?|hand|hole|board|flop|turn|river)\W?\d*|c\W?\d", re.I)
_NAME_HEADING = re.compile(r".*(player|name|initials|user|who|winner|\bid|_id)\W?\d*", re.I)
_SUIT_HEADING = re.compile(r"s\W?\d|.*suit.*", re.I)
_RANK_HEADING = re.compile(r"[cr]\W?\d|.*(rank|card\W?\d).*", re.I)
_CARD_IN_WORD = re.compile(r"(10|[2-9TJQKA])[CDHS♣♦♥♠]", re.I)
_MISTYPED_CARD = re.compile(r"(10|[2-9TJQKA])[^\W\d]", re.I)
_COMMENT = re.compile(r" *#(?!\d|N/A|(REF|VALUE|NUM|NULL|DIV/0)!|NAME\?)")
_INITIALS = re.compile("[A-Z]{2}|[a-z]{2}")
# A suit is a letter or a symbol, and an invisible character may come before it.
_ANY_CARD = r"(?:10|[2-9TJQKA])(?:[^\w\0-\x7f]*+[CDHS]|[^\w\0-\x7f]++)"
_FENCE = re.compile("```[a-z]*")
_NUMBERS = re.compile(r"[\s,;|\"'\ufeff]*+(?:[0-9]{1,9}(?:\.0)?(?:[\s,;|\"']++|$))++")

# As in the UCI Poker Hand data: hearts, spades, diamonds, clubs; and the ace first.
_NUMBERED = {
    (str(suit_number), str(rank_number)): Card(rank + suit)
    for suit_number, suit in enumerate("hsdc", 1)
    for rank_number, rank in enumerate("A23456789TJQK", 1)
}


def is_empty(line: str) -> bool:
    """Returns whether a line is blank, an empty row of a spreadsheet, or a Markdown code fence."""
    return not line.strip(f"{_DELIMITERS} \"'\xa0\ufeff\x1a") or bool(_FENCE.fullmatch(line))


def is_comment(line: str) -> bool:
    """Returns whether a line is a comment. A row number (``#1``) or an error (``#N/A``) is not."""
    return bool(_COMMENT.match(line))


def _has_joker(text: str) -> bool:
    """Returns whether the text is cards with a joker, which must be refused rather than skipped."""
    if text.strip().lower() in ("jk", "joker"):  # more likely a player's name
        return False
    try:
        return any(isinstance(card, Joker) for card in parse_with_jokers(text))
    except PokerError:
        return False


def is_title(line: str) -> bool:
    """Words, as against a mistyped hand."""
    words = re.findall(r"[\w♣♦♥♠]+", line)
    like_cards = sum(2 * len(_CARD_IN_WORD.sub("", word)) <= len(word) for word in words)
    worded = 2 * like_cards < len(words) and bool(re.search(r"[^\W\d]{3}|\b[cCrR]\d\b", line))
    return worded and not _has_joker(line)


def delimiter_of(header: str) -> str:
    """Returns the delimiter that occurs most often in the header."""
    return max(_DELIMITERS, key=header.count)


def cells_of(line: str, delimiter: str) -> list[str]:
    """Returns the cells of a row of CSV, without the spaces round each."""
    cells = next(csv.reader([line + "\n"], delimiter=delimiter))
    if cells and cells[-1].endswith("\n"):
        raise FileFormatError("a quoted cell runs past the end of its line")
    return [cell.strip() for cell in cells]


def count_cards(text: str) -> int:
    """Returns how many cards the text names, or 0 if it is anything but cards."""
    try:
        return len(parse_cards(text))
    except PokerError:
        return 0


def _is_like_cards(cell: str) -> bool:
    return bool(count_cards(cell) or _has_joker(cell) or _MISTYPED_CARD.fullmatch(cell))


def _holds_cards(heading: str, cell: str) -> bool:
    """Returns whether a cell is cards. Under a heading such as ``player``, JD is initials."""
    initials = _INITIALS.fullmatch(cell) and _NAME_HEADING.fullmatch(heading)
    return not initials and count_cards(cell) > 0


def _columns_option(headings: Iterable[str]) -> str:
    """Returns the option as a shell takes it. A long heading is cut short."""
    names = ",".join(printable(heading[:_LONGEST_HEADING]) for heading in headings)
    return f"--columns {names}" if re.fullmatch(r"[\w,]+", names) else f'--columns "{names}"'


def check_title(line: str) -> None:
    """Refuses a line above the first hand that may itself be one."""
    cells = line.replace('"', "").split(delimiter_of(line))
    words = set(re.findall(r"[\w♣♦♥♠]+", line.lower()))
    if any(map(count_cards, cells)) or sum(map(count_cards, words)) > 1:
        raise FileFormatError(
            f"{short_repr(line)} may be a heading or a hand. If it is a hand, "
            "put a header above it; "
            "if not, begin it with ##, or name the columns to read with --columns"
        )


def is_mostly_numbers(line: str) -> bool:
    """Returns whether a line looks like a row of numbered cards, even with a word among them."""
    words = re.split(f"[{_DELIMITERS} ]+", line.replace('"', ""))
    numbers = sum(word.isdigit() for word in words)
    return numbers >= 4 and 2 * numbers > len(words)


def numbers_in(text: str) -> list[str]:
    """Returns the whole numbers in the text, or none if it holds anything else."""
    return re.findall(r"([0-9]+)(?:\.0)?", text) if _NUMBERS.fullmatch(text) else []


class Layout(NamedTuple):
    """Where a line has its cards: in these ``columns``, or with no delimiter in the whole line."""

    delimiter: str = ""
    columns: tuple[int, ...] = ()
    width: int = 0  # the columns that the header accounts for
    numbers: int = 0  # how many numbers stand for a line's cards, if they are numbered
    rank_first: bool = False
    guessed_from: tuple[str, ...] = ()  # the headings, if no other column may hold cards

    def cards(self, line: str) -> tuple[Card, ...] | None:
        """Returns a line's cards, or ``None`` to skip it. The bulk reader must agree with this."""
        if is_empty(line) or (is_comment(line) and not self._is_row(line)):
            return None
        held = self._held(line) if self.delimiter else line
        return self._numbered(held) if self.numbers else parse_cards(held)

    def has_cards(self, line: str) -> bool:
        """Returns whether the columns for cards hold any, whatever the other columns hold."""
        if not self.delimiter or line.count('"') % 2:
            return False
        cells = cells_of(line, self.delimiter)
        held = [cells[at].lstrip("# ") for at in self.columns if at < len(cells)]
        if self.numbers:
            return len(numbers_in(" ".join(held))) == self.numbers
        return any(map(_CARD_IN_WORD.search, held)) and not is_title(" ".join(held))

    def doubtful_lines(self, block: str) -> Iterator[int]:
        """Yields the index of each line that may have cards in a column that was left out."""
        if not self.guessed_from:
            return
        mark = re.escape(self.delimiter)
        cell = rf'(?:"[^"\n]*+")*+[^{mark}\n]*+{mark}'
        begins_a_card = rf'(?:"[^\w\n]*+|[^\w{mark}\n]*+)(?:{_ANY_CARD})++(?!\w)'
        left_out = [at for at in range(len(self.guessed_from)) if at not in self.columns]
        skips = "|".join(f"(?:{cell}){{{at}}}" for at in left_out)
        index = before = 0
        for found in re.finditer(f"\n(?=(?:{skips}){begins_a_card})", f"\n{block}", re.I):
            index += block.count("\n", before, found.start())
            before = found.start()
            yield index

    def _is_row(self, line: str) -> bool:
        """Returns whether a line that starts with ``#`` is a row of cards rather than a comment.

        ``#bob`` is a cell like any other, and ``##`` begins a comment. ``# 2`` may be either, so it
        is refused.
        """
        if 0 in self.columns or re.match(" *##+ ", line) or not self.has_cards(line):
            return False
        if re.match(" *# ", line):
            raise FileFormatError(
                f"{short_repr(line)} may be a comment or a row: "
                "begin it with ## to skip it, or take away the space after # to read it"
            )
        return True

    def _check_left_out(self, cells: Sequence[str]) -> None:
        headings = self.guessed_from
        left_out = [
            at
            for at, (heading, cell) in enumerate(zip(headings, cells, strict=False))
            if at not in self.columns and _holds_cards(heading, cell)
        ]
        if left_out:
            at = left_out[0]
            without, including = (
                _columns_option(headings[column] for column in sorted(columns))
                for columns in (self.columns, (*self.columns, *left_out))
            )
            raise FileFormatError(
                f"{short_repr(cells[at])} in the column {short_repr(headings[at])} may be part of "
                "the hand: "
                f"give {including} to read it, or {without} to leave it out"
            )

    def _held(self, line: str) -> str:
        cells = cells_of(line, self.delimiter)
        if any(cells[self.width :]):
            for at, cell in enumerate(cells):
                unread = at > self.columns[0] and at not in self.columns
                if unread and (self.numbers or _is_like_cards(cell)):
                    raise FileFormatError(
                        f"{short_repr(line)} has more cells than the header, "
                        f"so {short_repr(cell)} would not "
                        "be read: put a hand's cards in one cell, or give each a heading"
                    )
        self._check_left_out(cells)
        held = " ".join(cells[at] for at in self.columns if at < len(cells))
        if not held.strip():
            raise CardError(f"{short_repr(line)} has nothing in the columns for cards")
        return held

    def _numbered(self, text: str) -> tuple[Card, ...]:
        numbers = numbers_in(text)
        if len(numbers) != self.numbers:
            raise CardError(
                f"{short_repr(text)} is not {self.numbers} whole numbers, like the other lines"
            )
        suits, ranks = numbers[::2], numbers[1::2]
        if self.rank_first:
            suits, ranks = ranks, suits
        try:
            cards = tuple([_NUMBERED[pair] for pair in zip(suits, ranks, strict=False)])
        except KeyError as error:
            suit, rank = error.args[0]
            raise CardError(
                f"suit {suit} and rank {rank} in {short_repr(text)} are not a card: "
                "suits are 1 to 4, and ranks 1 (ace) to 13"
            ) from None
        return cards if len(set(cards)) == len(cards) else parse_cards(cards)


def _of_columns(delimiter: str, headings: Sequence[str], columns: Sequence[int]) -> Layout:
    """Returns the layout of these columns. Empty headings at the end do not count in its width."""
    named = [at for at, heading in enumerate(headings) if heading]
    return Layout(delimiter, tuple(columns), max(*named, *columns, 0) + 1)


def _in_numbers(layout: Layout, headings: Sequence[str]) -> Layout:
    first, second, *_ = [*[headings[at] for at in layout.columns], ""]
    if len(layout.columns) % 2:
        raise FileFormatError(
            f"numbered cards take two columns each, and there are {len(layout.columns)} for cards"
        )
    rank_first = bool(_SUIT_HEADING.fullmatch(second)) and not _SUIT_HEADING.fullmatch(first)
    return layout._replace(numbers=len(layout.columns), rank_first=rank_first)


def named_layout(header: str, names: Sequence[str], numbered: bool) -> Layout | None:
    """Returns the layout of the columns with these names, or ``None`` if the header lacks one."""
    for delimiter in _DELIMITERS:
        headings = [cell.lower() for cell in cells_of(header, delimiter)]
        columns = [at for at, heading in enumerate(headings[:MAX_COLUMNS]) if heading in names]
        if set(names) == {headings[at] for at in columns}:
            layout = _of_columns(delimiter, headings, columns)
            return _in_numbers(layout, headings) if numbered else layout
    return None


def _not_read(headings: Sequence[str], columns: Sequence[int]) -> str:
    left_out = [short_repr(text) for at, text in enumerate(headings) if at not in columns]
    return f"columns not read: {', '.join(left_out)}"


def numbered_layout(header: str, line: str, note: Callable[[str], None]) -> Layout:
    """Returns the layout of cards that are written as numbers for their suits and ranks.

    It takes the columns headed as suits and ranks. Failing those, it takes all the numbers, less
    the last if their count is odd.
    """
    delimiter = delimiter_of(header)
    headings = cells_of(header, delimiter)[:MAX_COLUMNS]
    columns = [
        at
        for at, heading in enumerate(headings)
        if _SUIT_HEADING.fullmatch(heading) or _RANK_HEADING.fullmatch(heading)
    ]
    if len(columns) > 1 and delimiter in line:
        if len(columns) < len(headings):
            note(_not_read(headings, columns))
        return _in_numbers(_of_columns(delimiter, headings, columns), headings)
    count = len(numbers_in(line))
    if count < 2:
        raise CardError(f"{short_repr(line)} is not numbered cards: a suit, then a rank, for each")
    if count % 2:
        note("the last number of each line is not read")
    return Layout(numbers=count)


def guessed_layout(header: str, line: str, note: Callable[[str], None]) -> Layout:
    """Takes the columns that are headed as cards, or failing those, that begin with cards."""
    delimiter = delimiter_of(header)
    headings, cells = cells_of(header, delimiter), cells_of(line, delimiter)
    if not 1 < len(headings) <= MAX_COLUMNS or len(cells) < 2:
        return Layout()
    for_cards = [at for at, heading in enumerate(headings) if _CARD_HEADING.fullmatch(heading)]
    is_header = for_cards and any(map(_NAME_HEADING.fullmatch, headings))
    if len(headings) != len(cells) and not is_header:  # a title with a comma in it
        return Layout()
    cells += [""] * (len(headings) - len(cells))
    columns = [at for at in for_cards if not cells[at].lstrip("#").isdigit()] or [
        at
        for at, (heading, cell) in enumerate(zip(headings, cells, strict=False))
        if _holds_cards(heading, cell) or _has_joker(cell)
    ]
    if len(columns) in (0, len(headings)):
        return Layout()
    note(_not_read(headings, columns))
    return _of_columns(delimiter, headings, columns)._replace(guessed_from=tuple(headings))
