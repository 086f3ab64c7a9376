"""Strategies as tables that the core can look up. csrc/api/caribbean.h gives the layout.

A hand is a value, the upcard's rank and a suiting: the suits of the five sorted cards as ten bits,
once the suits are renamed so that the upcard is a club. A set of suitings is an int, a bit each.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement, pairwise, permutations, starmap

from poker_fast._binding.caribbean import SUIT_SET_BYTES, VALUES, StrategyTable
from poker_fast._support.chunks import Progress
from poker_fast.cards import CARDS, Card
from poker_fast.values import evaluate

Decide = Callable[[tuple[Card, ...], tuple[Card]], bool]
"""Whether to bet, given the player's cards and the dealer's open ones."""

ALL_CHOICES = 2**32 - 1
_SUITINGS = 8 * SUIT_SET_BYTES
_EVERY_SUITING = (1 << _SUITINGS) - 1
_FIVE_CARD_VALUES = 7462
_CLUBS = tuple((CARDS[4 * rank],) for rank in range(13))


def _suiting(cards: Iterable[int]) -> int:
    return sum((card & 3) << 2 * at for at, card in enumerate(sorted(cards)))


def _suits(suiting: int) -> list[int]:
    return [suiting >> 2 * at & 3 for at in range(5)]


def look_up(table: StrategyTable, cards: Sequence[int], upcard: int) -> bool:
    """Returns whether the table bets these cards. This is the plain twin of the core's lookup."""
    suit_set = table.cells[13 * table.rows[evaluate(cards)] + (upcard >> 2)]
    if suit_set < 2:  # set 0 never bets, and set 1 always does
        return bool(suit_set)
    upcard_suit = upcard & 3  # an exclusive or with this renames the upcard's suit to clubs
    byte, bit = divmod(_suiting(card ^ upcard_suit for card in cards), 8)
    return bool(table.suit_sets[SUIT_SET_BYTES * suit_set + byte] >> bit & 1)


class _Builder:
    """Keeps each distinct row and set once, so that a table is small enough to stay in cache."""

    def __init__(self) -> None:
        self.rows = array("H", [0]) * VALUES
        self._cells: dict[tuple[int, ...], int] = {(0,) * 13: 0}
        self._sets = {0: 0, _EVERY_SUITING: 1}

    def row(self, suit_sets: Iterable[int]) -> int:
        cells = tuple([self._sets.setdefault(bits, len(self._sets)) for bits in suit_sets])
        return self._cells.setdefault(cells, len(self._cells))

    def table(self) -> StrategyTable:
        cells = array("I", [cell for row in self._cells for cell in row])
        sets = b"".join([bits.to_bytes(SUIT_SET_BYTES, "little") for bits in self._sets])
        return StrategyTable(self.rows, cells, sets)


def from_threshold(least: int) -> StrategyTable:
    """Returns the table that bets every hand of this value or more."""
    builder = _Builder()
    builder.rows[least:] = array("H", [builder.row([_EVERY_SUITING] * 13)]) * (VALUES - least)
    return builder.table()


def from_choices(choices: array[int]) -> StrategyTable:
    """Returns the table of the choices that the core's sweep made."""
    by_clubs = [0] * 32  # for each subset of the five cards, the suitings with just those in clubs
    for suiting in range(_SUITINGS):
        by_clubs[sum((not suit) << at for at, suit in enumerate(_suits(suiting)))] |= 1 << suiting
    builder = _Builder()

    @cache
    def suit_set(choice: int) -> int:
        return sum(bits for clubs, bits in enumerate(by_clubs) if choice >> clubs & 1)

    @cache
    def row(thirteen: bytes) -> int:
        return builder.row(map(suit_set, array("I", thirteen)))

    data, size = choices.tobytes(), 13 * choices.itemsize
    builder.rows = array("H", [row(data[at : at + size]) for at in range(0, len(data), size)])
    return builder.table()


@cache
def _classes(groups: tuple[int, ...], flush: bool) -> list[tuple[list[int], int]]:
    """Returns the classes of suitings for a hand whose equal ranks have equal ``groups``.

    Suitings that differ only in the names of the three other suits are one class. Each class is
    returned as the suits of one example, and the set of all its suitings.
    """
    classes: dict[int, int] = {}
    for suiting in range(_SUITINGS):
        suits = _suits(suiting)
        cards = [4 * group + suit for group, suit in zip(groups, suits, strict=True)]
        if all(a < b for a, b in pairwise(cards)) and flush == (len(set(suits)) == 1):
            first = min(
                _suiting(card & ~3 | (0, *names)[card & 3] for card in cards)
                for names in permutations((1, 2, 3))
            )
            classes[first] = classes.get(first, 0) | 1 << suiting
    return [(_suits(first), bits) for first, bits in classes.items()]


def rank_sets() -> Iterator[tuple[tuple[int, ...], bool]]:
    """Yields each five-card value as its rising ranks, and whether it is a flush."""
    for ranks in combinations_with_replacement(range(13), 5):
        if len(set(ranks)) > 1:
            yield ranks, False
        if len(set(ranks)) == 5:
            yield ranks, True


def _hands_by_value() -> Iterator[Iterator[tuple[tuple[Card, ...], int]]]:
    """Yields the classes of each five-card value, as an example's cards and a set of suitings."""

    def examples(ranks: tuple[int, ...], flush: bool) -> Iterator[tuple[tuple[Card, ...], int]]:
        for suits, bits in _classes(tuple(map(ranks.index, ranks)), flush):
            yield tuple([CARDS[4 * r + s] for r, s in zip(ranks, suits, strict=True)]), bits

    return starmap(examples, rank_sets())


def from_function(decide: Decide, suits: bool, progress: Progress | None) -> StrategyTable:
    """Returns the table of a function's answers for every class of hand and upcard.

    Without ``suits``, the function is asked about only one class for each rank of upcard.
    """
    builder = _Builder()
    for done, examples in enumerate(_hands_by_value(), 1):
        bets, folds = [0] * 13, [0] * 13
        waiting = list(enumerate(_CLUBS))
        for cards, bits in examples:
            for rank, dealer in waiting:
                if dealer[0] not in cards:
                    (bets if decide(cards, dealer) else folds)[rank] |= bits
            if not suits:
                waiting = [(rank, dealer) for rank, dealer in waiting if dealer[0] in cards]
                if not waiting:
                    break
        # A rank of upcard that was only ever bet against gets the set that needs no lookup.
        builder.rows[evaluate(cards)] = builder.row(
            bet if fold or not bet else _EVERY_SUITING
            for bet, fold in zip(bets, folds, strict=True)
        )
        if progress and (done % 64 == 0 or done == _FIVE_CARD_VALUES):
            progress(done, _FIVE_CARD_VALUES)
    return builder.table()
