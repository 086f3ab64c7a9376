"""The game and its side bets together: they are settled on the same cards, so they covary."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product
from math import sqrt
from typing import TYPE_CHECKING

from poker_fast._support.checks import check_chips
from poker_fast.caribbean.rules import BET_IN_ANTES, Rules, check_stakes
from poker_fast.caribbean.settlement import Outcome, case_of, winnings
from poker_fast.errors import PokerError

if TYPE_CHECKING:
    from poker_fast.caribbean.sessions import Session


@dataclass(frozen=True, kw_only=True, repr=False)
class Combined:
    """The exact return of one hand with all its wagers, in chips.

    The meter stands at the reading of the ``Report`` that this came from.

    Attributes:
        stakes: The chips put up before the deal on the ``"game"``, and on the ``"progressive"`` and
            the ``"five_plus_one"`` if they are placed.
        nets: The number of deals that end with each net.
        covariance: The covariance of each pair of names in ``stakes``. The entries sum to the
            variance.
        mean: The player's mean net.
        mean_wagered: The mean of all the chips put up, including the bet.
    """

    stakes: Mapping[str, int] = field(hash=False)
    nets: Mapping[int, int] = field(hash=False)
    covariance: Mapping[tuple[str, str], Fraction] = field(hash=False)
    mean: Fraction
    mean_wagered: Fraction

    @property
    def hold(self) -> Fraction:
        """Returns the player's mean loss as a share of the ante and the side bets.

        This is not the casino's hold on the drop, which the rules alone do not determine.
        """
        return -self.mean / sum(self.stakes.values())

    @property
    def element_of_risk(self) -> Fraction:
        """Returns the player's mean loss as a share of all the money put up, including the bet."""
        return -self.mean / self.mean_wagered

    @property
    def variance(self) -> Fraction:
        """Returns the variance of one hand's net."""
        return sum(self.covariance.values(), Fraction(0))

    @property
    def standard_deviation(self) -> float:
        """Returns the standard deviation of one hand's net."""
        return sqrt(self.variance)

    def session(self, hands: int) -> Session:
        """Returns the distribution of the net over ``hands`` hands.

        The player is assumed never to run short. Raises ``LimitError`` for more than a million
        hands, or for too many possible nets.
        """
        from poker_fast.caribbean.sessions import session_of

        ante = self.stakes["game"]
        return session_of(hands, self.nets, ante=ante, mean=self.mean, variance=self.variance)

    def __repr__(self) -> str:
        return f"<caribbean.Combined, {' + '.join(self.stakes)}: hold {float(self.hold):.6%}>"


def combine(
    rules: Rules,
    ante: int,
    counts: Sequence[int],
    progressive: bool | None,
    five_plus_one: int | None,
    meter: int | None,
) -> Combined:
    """Prices all the deals, which are counted by the core's codes."""
    if not counts:
        raise PokerError("this report does not have its deals by hand: make it anew with analyze")
    if progressive is None:
        progressive = rules.progressive is not None
    if five_plus_one is None:
        five_plus_one = ante if rules.five_plus_one else 0
    five_plus_one = check_chips("the 5+1 stake", five_plus_one)
    # The bets must be on offer, but the table's limits bind no analysis.
    placed = check_stakes(rules, None, progressive, min(five_plus_one, 1), meter)
    placed = placed._replace(ante=ante, five_plus_one=five_plus_one)
    cost = rules.progressive.cost if rules.progressive and placed.progressive else 0
    amounts = {"game": ante, "progressive": cost, "five_plus_one": five_plus_one}
    stakes = {name: amount for name, amount in amounts.items() if amount}

    nets, sums, products = Counter[int](), Counter[str](), Counter[tuple[str, str]]()
    all_deals, bets = sum(counts), 0
    for code, deals in enumerate(counts):
        if not deals:
            continue
        case = case_of(code)
        on_ante, on_bet, *on_sides = winnings(rules, placed, *case)
        won = dict(zip(amounts, (on_ante + on_bet, *on_sides), strict=True))
        nets[sum(won.values())] += deals
        sums.update({name: deals * won[name] for name in stakes})
        products.update({(a, b): deals * won[a] * won[b] for a, b in product(stakes, stakes)})
        if case[0] is not Outcome.FOLD:
            bets += deals
    return Combined(
        stakes=stakes,
        nets=dict(sorted(nets.items())),
        covariance={
            (a, b): Fraction(all_deals * total - sums[a] * sums[b], all_deals**2)
            for (a, b), total in products.items()
        },
        mean=Fraction(sums.total(), all_deals),
        mean_wagered=sum(stakes.values()) + Fraction(BET_IN_ANTES * ante * bets, all_deals),
    )
