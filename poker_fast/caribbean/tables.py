"""What each category of hand pays: on the bet, and on the two side bets."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Self

from poker_fast._support.checks import check_chips, check_int, short_repr
from poker_fast._support.percents import check_percent
from poker_fast._support.settings import STORED_DEFAULT, Settings
from poker_fast.errors import RulesError
from poker_fast.values import Category

CATEGORY_NAMES = tuple(category.name.lower() for category in Category)
CONTRIBUTION = 55
WHOLE_STAKE = 100  # the contribution of a stored progressive that gives none
_ALWAYS_STORED = frozenset(("cost", "meter", *CATEGORY_NAMES))


def category_name(category: int) -> str:
    """Returns the name of the field that holds a category's pay."""
    return CATEGORY_NAMES[check_int("category", category, 0, len(Category) - 1)]


@dataclass(frozen=True, kw_only=True)
class _Odds(Settings):
    def __post_init__(self) -> None:
        for name in CATEGORY_NAMES:
            self._keep(name, check_chips(f"the pay for {name}", getattr(self, name)))

    def pay(self, category: int) -> int:
        """Returns the odds, to 1, that a ``Category`` of hand is paid."""
        odds: int = getattr(self, category_name(category))
        return odds


@dataclass(frozen=True, kw_only=True)
class Paytable(_Odds):
    """The odds, to 1, that a winning bet pays. At odds of 0 the bet is only returned.

    Attributes:
        royal_flush, straight_flush, four_of_a_kind, full_house, flush: The odds for that hand.
        straight, three_of_a_kind, two_pair, pair, high_card: The odds for that hand.
    """

    royal_flush: int = 100
    straight_flush: int = 50
    four_of_a_kind: int = 20
    full_house: int = 7
    flush: int = 5
    straight: int = 4
    three_of_a_kind: int = 3
    two_pair: int = 2
    pair: int = 1
    high_card: int = 1


@dataclass(frozen=True, kw_only=True)
class FivePlusOne(_Odds):
    """The 5+1 side bet, on the best five of the player's cards and the upcard.

    Pays are to 1. A category that pays 0 loses the stake.

    Attributes:
        royal_flush, straight_flush, four_of_a_kind, full_house, flush: The odds for that hand.
        straight, three_of_a_kind, two_pair, pair, high_card: The odds for that hand.
    """

    royal_flush: int = 1000
    straight_flush: int = 200
    four_of_a_kind: int = 100
    full_house: int = 20
    flush: int = 15
    straight: int = 10
    three_of_a_kind: int = 7
    two_pair: int = 0
    pair: int = 0
    high_card: int = 0


@dataclass(frozen=True, kw_only=True)
class Progressive(Settings):
    """The progressive side bet, on the player's five cards.

    A prize is chips, or a share of the meter such as ``"10%"``, rounded down to a chip.

    Attributes:
        royal_flush, straight_flush, four_of_a_kind, full_house, flush: The prize for that hand.
        straight, three_of_a_kind, two_pair, pair, high_card: The prize for that hand.
        cost: The stake of the bet, which is never returned.
        contribution: The percentage of each stake that feeds the meter. With the default prizes,
            55 leaves the house 7.2% in the long run.
        meter: The seed, at which a new meter starts and to which the house restores it after a win.
            Today's reading is not a rule. Give that as ``meter=`` to a hand or to ``analyze``, or
            as the ``reading`` of a ``Meter``.
    """

    cost: int = 1
    meter: int = 10_000
    royal_flush: int | str = "100%"
    straight_flush: int | str = "10%"
    four_of_a_kind: int | str = 500
    full_house: int | str = 100
    flush: int | str = 50
    straight: int | str = 0
    three_of_a_kind: int | str = 0
    two_pair: int | str = 0
    pair: int | str = 0
    high_card: int | str = 0
    contribution: int | str = field(default=CONTRIBUTION, metadata={STORED_DEFAULT: WHOLE_STAKE})

    def __post_init__(self) -> None:
        self._keep("cost", check_chips("the progressive's cost", self.cost, 1))
        self._keep("meter", check_chips("meter", self.meter))
        self._keep("contribution", check_percent("contribution", self.contribution))
        for name in CATEGORY_NAMES:
            prize, label = getattr(self, name), f"the prize for {name}"
            self._keep(
                name,
                _normalize_share(label, prize)
                if isinstance(prize, str)
                else check_chips(label, prize),
            )

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """Returns the progressive that ``to_dict`` gave. A missing setting keeps its default.

        Data with every setting but ``contribution`` is a saved progressive whose meter was fed the
        whole of each stake, so its contribution is 100.
        """
        if isinstance(data, Mapping) and data.keys() == _ALWAYS_STORED:
            data = {**data, "contribution": WHOLE_STAKE}
        return super().from_dict(data)

    def share(self, category: int) -> Fraction:
        """Returns the part of the meter that a ``Category`` wins: 0 if its prize is fixed."""
        prize = getattr(self, category_name(category))
        return Fraction(prize[:-1]) / 100 if isinstance(prize, str) else Fraction(0)

    def prize(self, category: int, meter: int | None = None) -> int:
        """Returns the chips that a ``Category`` wins at the reading ``meter``, or at the seed."""
        reading = self.meter if meter is None else check_chips("meter", meter)
        prize: int | str = getattr(self, category_name(category))
        return int(self.share(category) * reading) if isinstance(prize, str) else prize


def _normalize_share(name: str, share: str) -> str:
    """Returns a share in its one standard spelling, so that equal rules compare equal."""
    with suppress(RulesError):
        if share.strip().endswith("%") and (percent := check_percent(name, share)):
            return f"{percent}%"
    raise RulesError(
        f"{name} must be chips, or a share of the meter above '0%' and up to '100%', "
        f"not {short_repr(share)}"
    )
