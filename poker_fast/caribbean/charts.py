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
    """The best play for one ace-king hand against one rank of upcard.

    Attributes:
        suited: Bet if at least this many of the player's cards are in the upcard's suit. So 0 means
            always, and 5 means never.
        also: Bet too if the player's ranks in that suit are exactly one of these, such as ``"K7"``.
    """

    suited: int
    also: tuple[str, ...] = ()

    _tuple_fields = "suited also"

    def __str__(self) -> str:
        return "B1234F"[self.suited] + ("*" if self.also else "")


@dataclass(frozen=True, kw_only=True, repr=False)
class Chart(Tabular):
    """The best play for every ace-king hand against every upcard.

    Attributes:
        rules: The rules that the chart is for.
        ante: The ante that the chart is for.
        cells: The cells by hand and then by upcard, best hand first. For example,
            ``cells["AKJ83"]["Q"]`` is the play for those ranks against a queen.
        others: The best play for the remaining hands of each category, or ``None`` if it depends on
            the cards. High card here means below ace-king.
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
    """Returns the cell for one of the core's choices.

    ``choice`` has a bit for each subset of the five cards. The bit is set if the player should bet
    when just that subset is in the upcard's suit.
    """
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
    """Returns each five-card value with its ranks in rising order, best value first."""
    hands = [
        (evaluate([4 * rank + (0 if flush else at % 4) for at, rank in enumerate(ranks)]), ranks)
        for ranks, flush in rank_sets()
    ]
    return sorted(hands, reverse=True)


def _only_action(choices: set[int]) -> Action | None:
    """Returns the action that all these choices always take, if there is one."""
    if choices == {ALL_CHOICES}:
        return Action.BET
    return Action.FOLD if choices == {0} else None


def chart(rules: Rules | None = None, ante: int | None = None) -> Chart:
    """Returns the chart of exact best play when no other card has been seen.

    Where a cap makes the play depend on the ante, leaving the ``ante`` out raises ``RulesError``.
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
    others = {category: _only_action(found) for category, found in made.items()}
    return Chart(rules=rules, ante=ante or rules.min_ante, cells=cells, others=others)
