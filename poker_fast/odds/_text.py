"""Splits the text of a range into its terms and their weights, in our notation and other tools'."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from poker_fast._binding.equity import MOST_HANDS
from poker_fast._support.checks import Word, short_repr
from poker_fast._support.numerals import plain_number
from poker_fast.cards import MAX_TEXT, parse_cards
from poker_fast.errors import CardError, DuplicateCardError, LimitError
from poker_fast.odds._best_hands import Hand
from poker_fast.odds._notation import RangeError, connector_readings, hands_of

WHOLE = 10_000  # a weight of 1
MAX_RANGE_TEXT = 500_000  # room for every three-card hand, each with its weight
MAX_NAMED = 20 * MOST_HANDS  # hands named by all the terms, so that repeats cannot take minutes

_TIDY = str.maketrans("♣♦♥♠♧♢♡♤–—−;\n\r", "cdhscdhs---,,,", "[](){}'\"\ufe0e\ufe0f\ufeff\u200b")
_SUIT = re.compile("[cdhsCDHS♣♦♥♠♧♢♡♤]")
_WEIGHT_MARK = re.compile("[:@]")
_PLAIN_TERMS = re.compile(r"(?:[2-9TJQKA]{2}[so]?\+?(?:,(?!\Z)|\Z))++")  # the usual range
_JOINS = ("-", ":", "@", "!")  # a space beside one of these parts nothing

_OPEN, _CLOSE = r"[\[({]", r"[\])}]"
_GROUP = rf"{_OPEN}[^\[\](){{}}!]*+{_CLOSE}"
_EXCLUSION_GROUP = re.compile(rf"{_GROUP}(?=\s*+!)|!\s*+{_GROUP}")
_PIECE = re.compile(rf"(?:{_EXCLUSION_GROUP.pattern}|[^,;\n\r])++")
_TOKEN = re.compile(rf"(?:{_EXCLUSION_GROUP.pattern}|\S)++")
_BRACKET_BY_EXCLUSION = re.compile(rf"{_CLOSE}\s*+!|!\s*+{_OPEN}")
_RANKS = r"((?:10|[2-9tjqka]){2,3})"
_RANKS_IN_BRACKETS = re.compile(
    rf"{_OPEN}{_RANKS}{_CLOSE}{_OPEN}?[1-9tjqkax*]"
    rf"|[02-9tjqkax*][cdhs]?{_CLOSE}?{_OPEN}{_RANKS}{_CLOSE}",
    re.IGNORECASE,
)
_BRACKET_OR_QUOTE = re.compile(r"""([\[\](){}'"])(?:(?<=[\])}'"])\s*+([:@])\s*+([0-9.]++%?))?""")

_TAG = re.compile(r"\[ ?(/?) ?([0-9]{1,3}(?:[.,][0-9]{1,20})?) ?(%?) ?\]")
_LABEL = re.compile(r"(?<![^\s,;])[\"'\ufeff]*+([0-9]{1,3}(?:\.[0-9]{1,20})?) *+:\s*+(?=\S)")
_JOKER = re.compile(r"(?<![02-9tjqka])x[12](?!0)", re.IGNORECASE)  # after a rank, x is a suit
_LOOK_AHEAD = 64
_HAND_IN_DIGITS = re.compile("(?:10|[2-9]){2,3}")
_DECIMAL_COMMA = re.compile(
    r"""
    (?: : \s*+ 0 | @ \s*+ [0-9]{1,2} ) , [0-9]++ %? (?![^\s,;"'\])}])  # in a weight after a hand
    | (?<![\w.]) (?<![^%]-) [0-9]{1,2} , [0-9]{1,6} %                  # in the best so many percent
    | (?<![^\s;]) [0-9]{1,2} , [0-9]{1,2} (?= \ *+ : \s*+ [0-9]* [a-z*] ) # in a weight before hands
    """,
    re.VERBOSE | re.IGNORECASE,
)

Term = tuple[set[Hand], int]
"""Some hands, and their weight."""
Percent = Callable[[str, str], int]
"""Gives the weight of a percentage, from its number and the text in which it was typed."""


def scaled(weight: float, given: object) -> int:
    """Returns a weight from 0 to 1 in parts of ``WHOLE``. A weight above 0 never rounds to 0."""
    if not 0 <= weight <= 1:
        raise RangeError(f"a weight must be from 0 to 1, not {short_repr(given)}")
    return max(round(weight * WHOLE), int(weight > 0))


def _percent(number: str, typed: str) -> int:
    share = float(number.replace(",", ".")) / 100
    if share > 1:
        raise RangeError(
            f"the weight {short_repr(typed)} is a percentage, and must be from 0 to 100"
        )
    return scaled(share, typed)


def _weight_number(word: str) -> str | None:
    """Returns the number in a word such as ``0.5`` or ``50%``. A weight has no sign."""
    return None if " " in word or word[:1] in "+-" else plain_number(word.removesuffix("%"))


def _weight(mark: str, typed: str, percent: Percent) -> int:
    """Returns the weight that follows ``:``, or the percentage that follows ``@``."""
    text = re.sub(" ?([-%]) ?", r"\1", _tidy(typed))
    if (number := _weight_number(text)) is None:
        raise RangeError(f"a weight must be a number from 0 to 1, not {short_repr(typed)}")
    if mark == "@":
        return percent(number, mark + typed)
    return scaled(float(number) / (100 if text.endswith("%") else 1), typed)


def _tidy(typed: str) -> str:
    return " ".join(typed.translate(_TIDY).split())


def one_hand(text: str) -> Hand | None:
    """Returns the hand if the text is nothing but two or three cards, and otherwise ``None``."""
    if len(text) > MAX_TEXT or len(_SUIT.findall(text)) not in (2, 3):
        return None
    try:
        return tuple(sorted(parse_cards(text), reverse=True))
    except DuplicateCardError:
        raise
    except CardError:
        return None


def _words(piece: str) -> list[str]:
    """Splits a piece of text into terms at its spaces, keeping each as it was typed."""
    spans: list[list[int]] = []
    joined = False
    for token in _TOKEN.finditer(piece):
        if tidy := token[0].translate(_TIDY):
            if spans and (joined or tidy.startswith((*_JOINS, "%"))):
                spans[-1][1] = token.end()
            else:
                spans.append([token.start(), token.end()])
            joined = tidy.endswith(_JOINS)
    return [piece[start:end] for start, end in spans]


def _split_weight(typed: str) -> tuple[str, str, str]:
    mark = _WEIGHT_MARK.search(typed)
    return typed.partition(mark[0]) if mark else (typed, "", "")


def _is_label(found: re.Match[str], labelled: bool) -> bool:
    """Returns whether a number and colon weigh what follows (``75: AQs``), unlike ``75:0.5``."""
    following = _tidy(found.string[found.end() : found.end() + _LOOK_AHEAD])
    word = re.split("[ ,]", re.sub(" ?- ?", "-", following), maxsplit=1)[0]
    if word and _weight_number(word) is None:
        return True
    may_be_hand = _HAND_IN_DIGITS.fullmatch(found[1])
    if _HAND_IN_DIGITS.fullmatch(word):
        return labelled or not may_be_hand
    return not may_be_hand and (labelled or found[1] == "100")


def _by_label(text: str, percent: Percent) -> Iterator[tuple[str, int | None]]:
    """Yields each stretch of Equilab's ``100: AA, 75: AQs`` with the weight that governs it."""
    start, weight = 0, None
    for found in _LABEL.finditer(text):
        if _is_label(found, weight is not None):
            yield text[start : found.start()], weight
            start, weight = found.end(), percent(found[1], found[0].strip())
    yield text[start:], weight


def _by_tag(text: str, percent: Percent) -> Iterator[tuple[str, int | None]]:
    """Yields each stretch of GTO+'s ``AA,[50]AKs,AQs[/50]`` with its weight, or ``None``."""
    start, tags = 0, _TAG.finditer(text)
    for opening in tags:
        if opening[1]:
            raise RangeError(f"{short_repr(opening[0])} closes a weight that was not opened")
        closing, weight = next(tags, None), percent(opening[2], opening[0])
        if not (closing and closing[1] and _percent(closing[2], closing[0]) == weight):
            raise RangeError(
                f"{short_repr(opening[0])} is not closed by [/{opening[2]}{opening[3]}]"
            )
        yield text[start : opening.start()], None
        yield text[opening.end() : closing.start()], weight
        start = closing.end()
    yield text[start:], None


def _holds_any(hand: Hand, others: set[Hand]) -> bool:
    """Returns whether a hand, or any two of its three cards, is among the others."""
    return not others.isdisjoint((hand, hand[:2], hand[1:], hand[::2]))


def _decimal_comma(text: str) -> str | None:
    """Describes a comma that may be a decimal point, if the text has one."""
    if not (found := _DECIMAL_COMMA.search(_TAG.sub(" ", text))):
        return None
    number = found[0].lstrip(":@").strip()
    return (
        f"the comma in {short_repr(number)} is ambiguous: "
        f"write {short_repr(number.replace(',', '.'))} "
        f"for one number, or {short_repr(number.replace(',', ', '))}, with a space, for two terms"
    )


def _weight_after_group(text: str) -> str | None:
    """Describes a weight that follows several terms in brackets or quotes, if the text has one."""
    opened: list[int] = []
    for found in _BRACKET_OR_QUOTE.finditer(text):
        sign, mark, weight = found.groups()
        if sign in "[({" or (sign in "'\"" and not (opened and text[opened[-1]] == sign)):
            opened.append(found.start())
        elif opened:
            start = opened.pop()
            if not mark or text[max(start - _LOOK_AHEAD, 0) : start].rstrip().endswith("!"):
                continue
            terms = [
                term.strip()
                for piece in _PIECE.findall(text[start + 1 : found.start()])
                for term in ([piece] if one_hand(_tidy(piece)) else _words(piece))
            ]
            if len(terms) > 1:
                each, last = f"{mark}{weight},".join(terms), ",".join(terms)
                return (
                    f"{short_repr(text[start : found.end()])} is ambiguous: "
                    f"write {short_repr(each + mark + weight)} to weigh every term, "
                    f"or {short_repr(last + mark + weight)} to weigh the last"
                )
    return None


class RangeReader:
    """Reads the texts of one range, for a game that deals ``size`` cards.

    Text that has two meanings is given one, and the reader keeps note of it for its caller to
    refuse. ``ambiguities`` describes each such place. ``connectors`` has the two readings of each
    term such as ``98s+``, of which it takes the longer if it is ``rising``.
    """

    def __init__(self, size: int, *, rising: bool = False) -> None:
        self._size, self._rising, self._named = size, rising, 0
        self._largest_percent: tuple[float, str] = 0, ""
        self.ambiguities: list[str] = []
        self.connectors: dict[str, tuple[str, str]] = {}

    def terms(self, text: str, weight: int | None = None) -> Iterator[Term]:
        """Yields each term. If the whole text has a ``weight``, no term may have its own."""
        if len(text) > MAX_RANGE_TEXT:
            raise LimitError(f"a range is at most {MAX_RANGE_TEXT:,} characters, not {len(text):,}")
        if hand := one_hand(text):
            yield self._counted({hand}), WHOLE if weight is None else weight
            return
        if _PLAIN_TERMS.fullmatch(text):
            each = WHOLE if weight is None else weight
            yield from ((self._hands(term), each) for term in text.split(","))
            return
        comma = _decimal_comma(text)
        stretches = _by_tag if "/" in text and _TAG.search(text) else _by_label
        try:
            for stretch, shared in stretches(text, self._percent):
                if shared is not None and weight is not None:
                    raise RangeError(f"{short_repr(text)} has two weights")
                for piece in _PIECE.findall(stretch):
                    yield from self._piece(piece, weight if shared is None else shared)
        except RangeError as error:
            if joker := _JOKER.search(text):
                raise RangeError(f"{joker[0].upper()} is a joker, which only OFC deals") from None
            if comma is None:
                raise
            raise RangeError(f"{error}; {comma}") from None
        self.ambiguities += filter(None, (comma, _weight_after_group(text), self._small_percents()))

    def _percent(self, number: str, typed: str) -> int:
        if "%" not in typed:
            noted = float(number.replace(",", ".")), typed
            self._largest_percent = max(self._largest_percent, noted)
        return _percent(number, typed)

    def _small_percents(self) -> str | None:
        """Describes percentages that are all so small that they may be shares of 1."""
        most, typed = self._largest_percent
        if not 0 < most <= 1:
            return None
        return (
            f"the weight {short_repr(typed)} is ambiguous: write the like of AKs:{most:g}% for a "
            f"percentage, or AKs:{most:g} for a share, which is {100 * most:g}%"
        )

    def _piece(self, piece: str, shared: int | None) -> Iterator[Term]:
        """Yields the terms between two commas, which may be one hand with spaces in it."""
        cards, mark, weight = _split_weight(piece.strip())
        if len(_words(weight)) < 2 and (hand := one_hand(_tidy(cards))):
            yield self._counted({hand}), self._weight(piece, mark, weight, shared)
            return
        for word in _words(piece):
            term, mark, weight = _split_weight(word)
            yield self._term(term.strip()), self._weight(word, mark, weight, shared)

    def _weight(self, typed: str, mark: str, own: str, shared: int | None) -> int:
        if not mark:
            return WHOLE if shared is None else shared
        if shared is not None:
            raise RangeError(
                f"{short_repr(typed.strip())} has two weights: its own, and {shared / WHOLE:g}"
            )
        return _weight(mark, own.strip(), self._percent)

    def _term(self, typed: str) -> set[Hand]:
        """Returns the hands of a term, without those of any exclusion that follows a ``!``."""
        if "!" not in typed:
            return self._hands(typed)
        if _BRACKET_BY_EXCLUSION.search(_EXCLUSION_GROUP.sub("!", typed)):
            raise RangeError(
                f"{short_repr(typed)} has brackets beside a ! that hold more than terms"
            )
        first, *others = [self._group(part, typed) for part in typed.split("!")]
        excluded = set().union(*others)
        if max(map(len, excluded)) > min(map(len, first)):
            raise RangeError(f"{short_repr(typed)} takes hands of three cards from hands of two")
        return {hand for hand in first if not _holds_any(hand, excluded)}

    def _group(self, part: str, typed: str) -> set[Hand]:
        words = [word for piece in _PIECE.findall(part) for word in _words(piece)]
        if not words:
            raise RangeError(
                f"{short_repr(typed)} needs hands on both sides of each !, as in TT+!AA"
            )
        return set().union(*map(self._hands, words))

    def _hands(self, typed: str) -> set[Hand]:
        found = _RANKS_IN_BRACKETS.search(typed)
        if found and len(set((found[1] or found[2]).lower().replace("10", "t"))) > 1:
            raise RangeError(
                f"{short_repr(typed)} has ranks in brackets, which tools read in different ways: "
                "list the hands, as in AQ,KQ or AKsQ"
            )
        term = Word.of(_tidy(typed).replace(" ", ""), typed)
        hands = self._counted(hands_of(term, self._size))
        if readings := connector_readings(term):
            self.connectors[typed] = readings
            if self._rising:
                return self._counted(hands_of(readings[1], self._size))
        return hands

    def _counted(self, hands: set[Hand]) -> set[Hand]:
        self._named += len(hands)
        if self._named > MAX_NAMED:
            raise LimitError(f"the terms of a range may name {MAX_NAMED:,} hands, repeats included")
        return hands
