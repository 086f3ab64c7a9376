"""The exact return of the game and of its side bets."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import cycle
from math import sqrt
from typing import TYPE_CHECKING

from poker_fast._binding import caribbean as core
from poker_fast._support.notebooks import Tabular
from poker_fast._support.records import Record
from poker_fast.caribbean.rules import (
    BET_IN_ANTES,
    Rules,
    Stakes,
    any_ante,
    check_rules,
    check_stakes,
)
from poker_fast.caribbean.settlement import (
    Outcome,
    case_of,
    gains_by_code,
    nets_by_code,
    side_bet_net,
    winnings,
)
from poker_fast.caribbean.strategies import BEST, Strategy, StrategyLike, table_of
from poker_fast.caribbean.tables import Progressive
from poker_fast.values import Category

if TYPE_CHECKING:
    from poker_fast.caribbean.combining import Combined


class Line(Record):
    """One way for a wager to end, as a row of a par sheet.

    Attributes:
        name: The row's label, such as ``"win, flush"``.
        deals: The number of deals that end this way.
        net: The player's net on such a deal, for each unit staked.
    """

    name: str
    deals: int
    net: Fraction

    _tuple_fields = "name deals net"


@dataclass(frozen=True, kw_only=True)
class Returns(Tabular):
    """All the ways for one wager to end. Amounts are in units of its stake."""

    lines: tuple[Line, ...] = field(repr=False)

    _notebook = "poker_fast.caribbean._notebook"

    @property
    def deals(self) -> int:
        """Returns the number of equally likely deals that were counted."""
        return sum(line.deals for line in self.lines)

    @property
    def net(self) -> Fraction:
        """Returns the player's total net over all the deals, in stakes."""
        return sum((line.deals * line.net for line in self.lines), Fraction(0))

    @property
    def house_edge(self) -> Fraction:
        """Returns the player's mean loss in stakes. It is negative if the player has the edge."""
        return -self.net / self.deals

    @property
    def variance(self) -> Fraction:
        """Returns the variance of one hand's net."""
        squares = sum((line.deals * line.net**2 for line in self.lines), Fraction(0))
        return squares / self.deals - self.house_edge**2

    @property
    def standard_deviation(self) -> float:
        """Returns the standard deviation of one hand's net."""
        return sqrt(self.variance)


@dataclass(frozen=True, kw_only=True, repr=False)
class SideBetReport(Returns):
    """The exact return of a side bet, in units of its own stake.

    Attributes:
        lines: One ``Line`` for each category of hand.
        break_even_meter: The least meter at which the house has no edge on the progressive. It is
            ``None`` for the 5+1, and where no meter would do. It values one hand at a fixed
            reading, so it leaves out reseeding, shared jackpots and tax.
    """

    break_even_meter: int | None = None

    @property
    def hit_rate(self) -> Fraction:
        """Returns the chance of a prize."""
        return Fraction(sum(line.deals for line in self.lines if line.net > -1), self.deals)

    def __repr__(self) -> str:
        return f"<caribbean.SideBetReport: house edge {float(self.house_edge):.6%}>"


@dataclass(frozen=True, kw_only=True, repr=False)
class Report(Returns):
    """The exact return of the ante and the bet under one strategy, in antes.

    The side bets have reports of their own, and ``combined`` prices all the wagers together.

    Attributes:
        lines: One ``Line`` for each way that a hand can end.
        rules: The rules that were analysed.
        ante: The ante that the figures are for, in chips.
        strategy: The strategy's name.
        outcomes: The number of deals that end in each ``Outcome``.
        wins: The number of deals won with each ``Category`` of hand.
        cost: The house edge less the house edge under best play.
        progressive: The progressive's report, or ``None`` if the rules do not offer it.
        five_plus_one: The 5+1's report, or ``None`` if the rules do not offer it.
        meter: The reading at which the progressive is valued, if there is one.
    """

    rules: Rules
    ante: int
    strategy: str
    outcomes: Mapping[Outcome, int] = field(hash=False)
    wins: Mapping[Category, int] = field(hash=False)
    cost: Fraction
    progressive: SideBetReport | None
    five_plus_one: SideBetReport | None
    meter: int | None = field(default=None, compare=False)  # ``progressive`` is compared
    _counts: tuple[int, ...] = field(default=(), compare=False)  # of deals, by the core's codes

    @property
    def bet_rate(self) -> Fraction:
        """Returns the share of hands that are bet."""
        return 1 - Fraction(self.outcomes[Outcome.FOLD], self.deals)

    @property
    def element_of_risk(self) -> Fraction:
        """Returns the player's loss as a share of all the money put up, antes and bets."""
        return self.house_edge / (1 + BET_IN_ANTES * self.bet_rate)

    def combined(
        self, *, progressive: bool | None = None, five_plus_one: int | None = None
    ) -> Combined:
        """Returns the game and its side bets priced together, in chips.

        By default each side bet that the rules offer is placed, the 5+1 for as much as the ante.
        ``progressive=False`` leaves that bet out, and ``five_plus_one`` sets the 5+1's stake. A bet
        that the rules do not offer raises ``RulesError``.
        """
        from poker_fast.caribbean.combining import combine

        return combine(self.rules, self.ante, self._counts, progressive, five_plus_one, self.meter)

    def __repr__(self) -> str:
        return f"<caribbean.Report, {self.strategy}: house edge {float(self.house_edge):.6%}>"


_ROUND_ANTES = (1, 5, 25)  # times each power of ten
_NOT_WON = (Outcome.NO_QUALIFY, Outcome.PUSH, Outcome.FOLD, Outcome.LOSE)


def analyze(
    rules: Rules | None = None,
    ante: int | None = None,
    strategy: StrategyLike = BEST,
    *,
    meter: int | None = None,
) -> Report:
    """Returns a table's exact house edge and par sheet, by counting all 19,933,230,517,200 deals.

    Args:
        rules: The table's rules, or ``None`` for the default ones.
        ante: The ante in chips. It is needed only where a cap makes the edge depend on it.
        strategy: Anything that ``Strategy`` takes. The default is best play, which folds when a bet
            and a fold are worth the same.
        meter: The progressive's reading today. It defaults to the meter's seed.

    Raises:
        RulesError: The edge depends on the ante and none was given, or ``meter`` was given for a
            table with no progressive.

    Example:
        >>> from poker_fast import caribbean
        >>> f"{float(caribbean.analyze().house_edge):.3%}"
        '5.224%'
    """
    rules = check_rules(rules)
    ante, meter = any_ante(rules, ante), check_stakes(rules, meter=meter).meter
    with_upcard = rules.five_plus_one is not None
    name, counts = BEST, core.count_best_deals(gains_by_code(rules, ante), with_upcard)
    best = counts
    if not (isinstance(strategy, str) and strategy == BEST):
        chosen = Strategy(strategy, rules, ante)
        name, counts = chosen.name, core.count_deals(table_of(chosen, rules, ante), with_upcard)
    nets = nets_by_code(rules, Stakes(ante))
    given_up = sum(net * (ideal - n) for net, ideal, n in zip(cycle(nets), best, counts))

    outcomes, wins = dict.fromkeys(Outcome, 0), dict.fromkeys(Category, 0)
    for code, deals in enumerate(counts):
        outcome, category, _ = case_of(code)
        outcomes[outcome] += deals
        if outcome is Outcome.WIN:
            wins[category] += deals

    def line(label: str, deals: int, outcome: Outcome, category: int = 0) -> Line:
        net = sum(winnings(rules, Stakes(ante), outcome, category))
        return Line(name=label, deals=deals, net=Fraction(net, ante))

    return Report(
        lines=(
            *(line(f"win, {c.label}", wins[c], Outcome.WIN, c) for c in reversed(Category)),
            *(line(end.label, outcomes[end], end) for end in _NOT_WON),
        ),
        rules=rules,
        ante=ante,
        strategy=name,
        outcomes=outcomes,
        wins=wins,
        cost=Fraction(given_up, ante * sum(counts)),
        progressive=_progressive(rules, meter),
        five_plus_one=_five_plus_one(rules),
        meter=meter,
        _counts=tuple(counts),
    )


def edges_by_ante(rules: Rules | None = None, strategy: StrategyLike = BEST) -> dict[int, Fraction]:
    """Returns the house edge at several antes across the table's limits, lowest ante first.

    The antes are both limits and, if a cap binds, the last ante that the cap spares and round antes
    above that. Best play is worked out for each ante, and a function is tabulated for each. If your
    function plays every ante alike, pass a ``Strategy`` to save that time.
    """
    rules = check_rules(rules)
    least, most = rules.min_ante, rules.max_ante
    spared = greatest_uncapped_ante(rules)
    if spared == most:
        return dict.fromkeys((least, most), analyze(rules, least, strategy).house_edge)
    start = max(spared, least)
    steps = _ROUND_ANTES if most <= 1000 * start else _ROUND_ANTES[:1]
    between = [step * 10**zeros for zeros in range(len(str(most))) for step in steps]
    antes = sorted({least, start, most, *[ante for ante in between if start < ante < most]})
    return {ante: analyze(rules, ante, strategy).house_edge for ante in antes}


def greatest_uncapped_ante(rules: Rules) -> int:
    """Returns the greatest ante that the table takes and always pays in full, or 0 if none is."""
    top_win = BET_IN_ANTES * max(map(rules.paytable.pay, Category))
    if rules.max_payout is None or not top_win:
        return rules.max_ante
    return min(rules.max_payout // top_win, rules.max_ante)


def _side_lines(rules: Rules, stakes: Stakes, stake: int, hands: Sequence[int]) -> tuple[Line, ...]:
    return tuple(
        Line(name=c.label, deals=hands[c], net=Fraction(side_bet_net(rules, stakes, c), stake))
        for c in reversed(Category)
    )


def _five_plus_one(rules: Rules) -> SideBetReport | None:
    if rules.five_plus_one is None:
        return None
    stakes = Stakes(1, five_plus_one=1)
    return SideBetReport(lines=_side_lines(rules, stakes, 1, core.count_categories(6)))


def _progressive(rules: Rules, meter: int | None) -> SideBetReport | None:
    if rules.progressive is None:
        return None
    hands, stakes = core.count_categories(5), Stakes(1, progressive=True, meter=meter)
    return SideBetReport(
        lines=_side_lines(rules, stakes, rules.progressive.cost, hands),
        break_even_meter=_break_even_meter(rules.progressive, hands),
    )


def _break_even_meter(bet: Progressive, hands: Sequence[int]) -> int | None:
    """Returns the least meter with no house edge, by bisection since prizes are rounded down."""
    staked = bet.cost * sum(hands)
    fixed = sum(hands[category] * bet.prize(category, 0) for category in Category)
    shares = [(hands[category], share) for category in Category if (share := bet.share(category))]
    if fixed >= staked:
        return 0
    if not shares:
        return None
    low, high = 0, int(staked / shares[0][1]) + 1
    while high - low > 1:
        meter = (low + high) // 2
        if fixed + sum(count * int(share * meter) for count, share in shares) >= staked:
            high = meter
        else:
            low = meter
    return high
