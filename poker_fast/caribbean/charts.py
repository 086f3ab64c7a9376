"""Best play as a chart: every ace-king hand against every upcard."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import combinations

from poker_fast._support.notebooks import Tabular
from poker_fast._support.records import Record
from poker_fast.cards import RANKS
from poker_fast.caribbean.actions import Action
from poker_fast.caribbean.rules import Rules, any_ante, check_rules
from poker_fast.caribbean.settlement import QUALIFYING
from poker_fast.caribbean.strategies import best_choices
from poker_fast.caribbean.tabulation import ALL_CHOICES, rank_sets
from poker_fast.values import Category, HandValue, evaluate

_NEVER = 5  # five cards in one suit are a flush, and not on the chart


class ChartCell(Record):
    """Bet if ``suited`` or more of the player's cards are in the upcard's suit: 0 is always, and 5
    never. Bet too if the ranks in that suit are exactly one of ``also``, such as ``"K7"``."""

    suited: int
    also: tuple[str, ...] = ()

    _tuple_fields = "suited also"

    def __str__(self) -> str:
        return "B1234F"[self.suited] + ("*" if self.also else "")


@dataclass(frozen=True, kw_only=True, repr=False)
class Chart(Tabular):
    """``cells["AKJ83"]["Q"]`` is best play for those ranks against a queen, best hand first.

    ``others`` is best play for the remaining hands of each category, so its high card is below
    ace-king. ``None`` there means that it depends on the cards.
    """

    rules: Rules
    ante: int
    cells: Mapping[str, Mapping[str, ChartCell]] = field(hash=False)
    others: Mapping[Category, Action | None] = field(hash=False)

    _notebook = "poker_fast.caribbean._notebook"

    def __repr__(self) -> str:
        return f"<caribbean.Chart of {len(self.cells)} ace-king hands>"


def _text(ranks: tuple[int, ...]) -> str:
    return "".join(RANKS[rank] for rank in sorted(ranks, reverse=True))


def _cell(choice: int, ranks: tuple[int, ...], upcard: int) -> ChartCell:
    if choice in (0, ALL_CHOICES):
        return ChartCell(suited=0 if choice else _NEVER)
    free = [at for at, rank in enumerate(ranks) if rank != upcard]
    bets = {
        tuple(ranks[at] for at in places): choice >> sum(1 << at for at in places) & 1
        for size in range(_NEVER)
        for places in combinations(free, size)
    }
    least = 1 + max(len(suited) for suited, bet in bets.items() if not bet)
    also = sorted((s[::-1] for s, bet in bets.items() if bet and len(s) < least), reverse=True)
    return ChartCell(suited=least, also=tuple(map(_text, also)))


def _hands() -> list[tuple[HandValue, tuple[int, ...]]]:
    """Each five-card value with its rising ranks, from the top."""
    hands = [
        (evaluate([4 * rank + (0 if flush else at % 4) for at, rank in enumerate(ranks)]), ranks)
        for ranks, flush in rank_sets()
    ]
    return sorted(hands, reverse=True)


def chart(rules: Rules | None = None, ante: int | None = None) -> Chart:
    """Exact best play with no other card seen.

    Where a cap makes that depend on the ante, leaving the ``ante`` out raises ``RulesError``.
    """
    rules = check_rules(rules)
    ante = None if ante is None else any_ante(rules, ante)
    choices = best_choices(rules, ante)
    cells: dict[str, dict[str, ChartCell]] = {}
    made: dict[Category, set[int]] = {}
    for value, ranks in _hands():
        row = {up: choices[13 * value + up] for up in range(13) if ranks.count(up) < 4}
        if value.category is Category.HIGH_CARD and value >= QUALIFYING:
            cells[_text(ranks)] = {RANKS[up]: _cell(row[up], ranks, up) for up in row}
        else:
            made.setdefault(value.category, set()).update(row.values())
    others = {
        category: Action.BET if found == {ALL_CHOICES} else Action.FOLD if found == {0} else None
        for category, found in made.items()
    }
    return Chart(rules=rules, ante=ante or rules.min_ante, cells=cells, others=others)
