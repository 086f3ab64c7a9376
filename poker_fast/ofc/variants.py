"""The forms of the game. ``Variant`` is the usual one, and each other overrides a few hooks.

They are the plain twins of those in ``csrc/ofc/variant.h``.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import ClassVar, TypeAlias

from poker_fast._binding import ofc as binding
from poker_fast._support.records import Record
from poker_fast.cards import CARDS, JOKERS, RANKS, Card, Joker
from poker_fast.errors import CardError
from poker_fast.ofc.tables import FIVE_CARD_HANDS, Royalties
from poker_fast.values import CATEGORY_SHIFT, VALUE_LIMIT, HandValue, best_five, describe, evaluate

Row: TypeAlias = tuple[Card, ...]
Rows: TypeAlias = tuple[Row, Row, Row]
Values: TypeAlias = tuple[HandValue, HandValue, HandValue]
Strengths: TypeAlias = tuple[HandValue, int, HandValue]
"""Of top, middle and bottom. The higher wins its row, and none is 0."""
Reading: TypeAlias = tuple[Row, str, dict[Card, Card]]
"""The ``cards``, ``hand`` and ``stand_ins`` of a ``ShownRow``."""

FANTASYLAND_CARDS = 14

# A missing kicker is lower than any card, so these are the least values of their kinds.
_QUEENS, _KINGS, _ACES, TRIPS = map(evaluate, ("QcQd", "KcKd", "AcAd", "2c2d2h"))
_PROGRESSIVE_CARDS = (TRIPS, 17), (_ACES, 16), (_KINGS, 15), (_QUEENS, 14)


class ShownRow(Record):
    """A finished row as people read it."""

    cards: Row
    """The cards in reading order."""
    hand: str
    stand_ins: dict[Card, Card]
    """The card that each joker stands for."""
    royalty: int


class Variant:
    """The rules for rows, fouls and Fantasyland in the usual game. Other variants subclass it."""

    code: ClassVar[int] = binding.USUAL
    least_entry: ClassVar[HandValue] = _QUEENS
    """The least top row that earns Fantasyland."""
    most_cards: ClassVar[int] = FANTASYLAND_CARDS
    """In Fantasyland, unless it is progressive."""
    middle_hands: ClassVar[Sequence[str]] = FIVE_CARD_HANDS
    """The middle row's categories, weakest first."""

    def values(self, rows: Rows) -> Values:
        """Returns the poker hand that each row of a finished board makes."""
        top, middle, bottom = rows
        return evaluate(top), evaluate(middle), evaluate(bottom)

    def strengths(self, rows: Rows) -> Strengths:
        """Returns a number for each row of a finished board, of which the higher wins the row."""
        return self.values(rows)

    def foul(self, strengths: Strengths) -> str | None:
        """Returns the reason that the board fouls, or ``None`` if it is live."""
        top, middle, bottom = strengths
        if top > middle:
            return "the top beats the middle"
        return "the middle beats the bottom" if middle > bottom else None

    def entry_cards(self, strengths: Strengths, progressive: bool) -> int:
        """Returns the cards of the Fantasyland that a live board earns, or 0."""
        top = strengths[0]
        if top < _QUEENS:
            return 0
        if not progressive:
            return FANTASYLAND_CARDS
        return next(cards for least, cards in _PROGRESSIVE_CARDS if top >= least)

    def middle_category(self, strength: int) -> int:
        """Returns the index in ``middle_hands`` of a middle row of this strength."""
        return strength >> CATEGORY_SHIFT

    def middle_royalty(self, table: Royalties, category: int) -> int:
        """Returns what a middle row of this category earns."""
        return table.middle.get(FIVE_CARD_HANDS[category], 0)

    def read(self, rows: Rows) -> list[Reading]:
        """Returns how each row of a finished board reads."""
        return [(best_five(row), describe(evaluate(row)), {}) for row in rows]

    def show(self, rows: Rows, royalties: Sequence[int]) -> list[ShownRow]:
        """Returns a finished board's rows for people, each with its royalty."""
        return [
            ShownRow(cards=cards, hand=hand, stand_ins=stand_ins, royalty=royalty)
            for (cards, hand, stand_ins), royalty in zip(self.read(rows), royalties, strict=True)
        ]


_WHEELS = {  # as the value of A-5-4-3-2, which is just below A-6-4-3-2
    evaluate("Ac5d4d3d2d"): evaluate("Ac6d4d3d2d") - 1,
    evaluate("Ad5d4d3d2d"): evaluate("Ad6d4d3d2d") - 1,
}


def low_strength(cards: Row) -> int:
    """Returns the strength of five cards at deuce to seven, where a lower hand is stronger."""
    high = evaluate(cards)
    return VALUE_LIMIT - _WHEELS.get(high, high)


# The weakest of each category, after those that are no low.
_LEAST_LOWS = tuple(
    VALUE_LIMIT - evaluate(text)
    for text in ("Tc9d8d7d5d", "9c8d7d6d4d", "8c7d6d5d3d", "7c6d5d4d2d", "7c5d4d3d2d")
)
_LOW_ROYALTIES = (0, 0, 1, 2, 4, 8)


class DeuceToSeven(Variant):
    """The middle is a low, which is compared with neither of the other rows."""

    code = binding.DEUCE
    least_entry = _KINGS
    most_cards = FANTASYLAND_CARDS + 1
    middle_hands = ("no_low", "ten_low", "nine_low", "eight_low", "seven_low", "perfect_low")

    def strengths(self, rows: Rows) -> Strengths:
        top, middle, bottom = rows
        return evaluate(top), low_strength(middle), evaluate(bottom)

    def foul(self, strengths: Strengths) -> str | None:
        top, middle, bottom = strengths
        if not self.middle_category(middle):
            return "the middle is no low of ten-high or better"
        return "the top beats the bottom" if top > bottom else None

    def entry_cards(self, strengths: Strengths, progressive: bool) -> int:
        by_top, by_middle = strengths[0] >= _KINGS, strengths[1] == _LEAST_LOWS[-1]
        if by_top and by_middle:
            return self.most_cards
        return FANTASYLAND_CARDS if by_top or by_middle else 0

    def middle_category(self, strength: int) -> int:
        return len([least for least in _LEAST_LOWS if strength >= least])

    def middle_royalty(self, table: Royalties, category: int) -> int:
        return _LOW_ROYALTIES[category]

    def read(self, rows: Rows) -> list[Reading]:
        top, (high_order, high_hand, _), bottom = super().read(rows)
        cards = tuple(sorted(rows[1], reverse=True))
        if self.middle_category(low_strength(cards)):
            hand = "-".join([RANKS[card.rank] for card in cards]) + " low"
        elif evaluate(cards) in _WHEELS:
            hand = "no low: the ace is high"
        else:
            cards, hand = high_order, f"no low: {high_hand}"
        return [top, (cards, hand, {}), bottom]


@lru_cache(maxsize=256)
def _stand_ins(naturals: Row, jokers: int, ceiling: int) -> Row:
    """Returns the cards that make the best hand not above ``ceiling``, or else the least."""
    others = [card for card in reversed(CARDS) if card not in naturals]
    values = {cards: evaluate(naturals + cards) for cards in combinations(others, jokers)}
    fitting = [cards for cards, value in values.items() if value <= ceiling]
    return max(fitting, key=values.__getitem__) if fitting else min(values, key=values.__getitem__)


class Jokers(Variant):
    """The game with jokers, which make the best bottom, then middle, then top that do not foul."""

    code = binding.JOKERS

    def __init__(self, count: int) -> None:
        self._lacking = JOKERS[count:]

    def _made(self, rows: Rows) -> Rows:
        """Returns the rows with a card in the place of each joker."""
        made, ceiling = [], VALUE_LIMIT
        for row in reversed(rows):
            naturals = tuple([card for card in row if not isinstance(card, Joker)])
            if len(naturals) < len(row):
                check_dealt(row, self._lacking)
                chosen = iter(_stand_ins(naturals, len(row) - len(naturals), ceiling))
                row = tuple([card if card in naturals else next(chosen) for card in row])
            made.append(row)
            ceiling = evaluate(row)
        return made[2], made[1], made[0]

    def values(self, rows: Rows) -> Values:
        return super().values(self._made(rows))

    def read(self, rows: Rows) -> list[Reading]:
        made, found = self._made(rows), []
        for row, made_row, (order, hand, _) in zip(rows, made, super().read(made), strict=True):
            placed = dict(zip(made_row, row, strict=True))
            stand_ins = {placed[card]: card for card in order if placed[card] != card}
            found.append((tuple([placed[card] for card in order]), hand, stand_ins))
        return found


def check_dealt(cards: Row, lacking: Row) -> None:
    """Raises if the cards hold one of the jokers that the rules lack."""
    for joker in lacking:
        if joker in cards:
            jokers = len(JOKERS) - len(lacking)
            raise CardError(f"{joker} is a joker that these rules do not deal: jokers={jokers}")
