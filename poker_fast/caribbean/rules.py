"""The rules of a table, and the stakes that they allow."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, NoReturn, TypeVar

from poker_fast._support.checks import (
    MAX_CHIPS,
    check_chips,
    check_int,
    check_list,
    check_type,
    short_repr,
)
from poker_fast._support.settings import BaseRules, Settings
from poker_fast.caribbean.spelling import FILE_VERSION, CaribbeanDraft
from poker_fast.caribbean.tables import FivePlusOne, Paytable, Progressive
from poker_fast.errors import RulesError
from poker_fast.values import Category

T = TypeVar("T")

BET_IN_ANTES = 2
HAND_CARDS = 5
MAX_SEATS = 7  # for players: the house has one more
_TABLES: dict[str, type[Settings]] = {
    "paytable": Paytable,
    "progressive": Progressive,
    "five_plus_one": FivePlusOne,
}


@dataclass(frozen=True, kw_only=True)
class Rules(BaseRules):
    """The rules of a Caribbean Stud table.

    Attributes:
        paytable: What a winning bet pays.
        max_payout: The most chips that the bet can win, or ``None`` for no cap. The ante and the
            side bets are never capped.
        min_ante: The least ante that the table takes.
        max_ante: The greatest ante that the table takes, and the greatest stake on the 5+1.
        progressive: The progressive side bet, or ``None`` if the table does not offer it.
        five_plus_one: The 5+1 side bet, or ``None`` if the table does not offer it.
    """

    paytable: Paytable = field(default_factory=Paytable)
    max_payout: int | None = None
    min_ante: int = 1
    max_ante: int = 200
    progressive: Progressive | None = None
    five_plus_one: FivePlusOne | None = None

    _spelling = CaribbeanDraft
    _file_version = FILE_VERSION

    def __post_init__(self) -> None:
        for name, kind in _TABLES.items():
            if kind is Paytable or getattr(self, name) is not None:
                check_type(name, getattr(self, name), kind)
        if self.max_payout is not None:
            self._keep("max_payout", check_chips("max_payout", self.max_payout))
        self._keep("min_ante", check_chips("min_ante", self.min_ante, 1))
        self._keep(
            "max_ante", check_int("max_ante", self.max_ante, self.min_ante, MAX_CHIPS, RulesError)
        )

    @classmethod
    def _from_data(cls, name: str, value: Any) -> Any:
        return _TABLES[name].from_dict(value) if name in _TABLES and value is not None else value

    def payout(self, category: int, ante: int) -> int:
        """Returns the chips that the bet wins with a ``Category`` of hand, after the cap."""
        won = BET_IN_ANTES * check_chips("ante", ante, 1) * self.paytable.pay(category)
        return won if self.max_payout is None else min(won, self.max_payout)

    def balance_needed(
        self, ante: int | None = None, *, progressive: bool = False, five_plus_one: int = 0
    ) -> int:
        """Returns the chips that a player needs to be dealt in: three antes and the side bets."""
        stakes = check_stakes(self, ante, progressive, five_plus_one)
        cost = self.progressive.cost if self.progressive and stakes.progressive else 0
        return (1 + BET_IN_ANTES) * stakes.ante + cost + stakes.five_plus_one


_DEFAULT = Rules()


class Stakes(NamedTuple):
    """What is put up before the deal. ``meter`` is ``None`` at a table with no progressive."""

    ante: int
    progressive: bool = False
    five_plus_one: int = 0
    meter: int | None = None


def check_rules(rules: Rules | None) -> Rules:
    """Returns the caller's rules, or the default ones."""
    if rules is None:
        return _DEFAULT
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be caribbean.Rules, not {short_repr(rules)}")
    return rules


def check_bool(name: str, value: Any) -> bool:
    """Returns ``value`` as a bool. It takes NumPy's bool, but refuses truthy text like "fold"."""
    if type(value) is not bool and not (
        getattr(value, "shape", None) == () and value.dtype.kind == "b"
    ):
        raise TypeError(f"{name} must be True or False, not {short_repr(value)}")
    return bool(value)


def depends_on_ante(rules: Rules, categories: Iterable[int] = Category) -> bool:
    """Returns whether the cap makes these categories pay different odds at the two limits."""
    least, most = rules.min_ante, rules.max_ante
    return rules.max_payout is not None and any(
        rules.payout(category, least) * most != rules.payout(category, most) * least
        for category in categories
    )


def refuse_no_ante(rules: Rules) -> NoReturn:
    """Raises for a question whose answer depends on an ante that was not given."""
    raise RulesError(
        f"with max_payout={rules.max_payout} the answer depends on the ante: name one, such as "
        f"ante={rules.max_ante} or --ante {rules.max_ante} "
        f"(the table takes {rules.min_ante:,} to {rules.max_ante:,})"
    )


def any_ante(rules: Rules, ante: int | None, categories: Iterable[int] = Category) -> int:
    """Returns the ante to ask about. No chip is at stake, so the table's limits do not bind it.

    Without one it is the table's least, unless the odds that these categories win depend on the
    ante: that raises ``RulesError``.
    """
    if ante is not None:
        return check_chips("ante", ante, 1)
    if depends_on_ante(rules, categories):
        refuse_no_ante(rules)
    return rules.min_ante


def check_stakes(
    rules: Rules,
    ante: int | None = None,
    progressive: bool = False,
    five_plus_one: int = 0,
    meter: int | None = None,
) -> Stakes:
    """Returns the stakes, or raises unless the table takes them. The default ante is its least."""
    ante = rules.min_ante if ante is None else ante
    ante = check_int("ante", ante, rules.min_ante, rules.max_ante, RulesError)
    progressive = check_bool("progressive", progressive)
    five_plus_one = check_int("the 5+1 stake", five_plus_one, 0, rules.max_ante, RulesError)
    if five_plus_one and rules.five_plus_one is None:
        raise RulesError("these rules offer no 5+1 bet: give them five_plus_one=FivePlusOne()")
    if rules.progressive is not None:
        meter = rules.progressive.meter if meter is None else check_chips("meter", meter)
    elif progressive or meter is not None:
        raise RulesError("these rules offer no progressive: give them progressive=Progressive()")
    return Stakes(ante, progressive, five_plus_one, meter)


def _by_seat(name: str, given: Iterable[T] | None, seats: int, default: T) -> list[T]:
    if given is None:
        return [default] * seats
    listed = check_list(f"seats in {name}", given, MAX_SEATS, RulesError)
    if len(listed) != seats:
        raise RulesError(f"there are {seats} antes, but {name} has {len(listed)} entries")
    return listed


def check_seats(
    rules: Rules,
    antes: Iterable[int] | None,
    progressive: Iterable[bool] | None,
    five_plus_one: Iterable[int] | None,
    meter: int | None,
) -> tuple[Stakes, ...]:
    """Returns each player's stakes, if the table takes them all. Without antes, one plays."""
    listed = (
        [rules.min_ante] if antes is None else check_list("antes", antes, MAX_SEATS, RulesError)
    )
    if not listed:
        raise RulesError(f"a round takes 1 to {MAX_SEATS} antes, not none")
    if any(ante is None for ante in listed):
        raise TypeError("an ante must be a whole number, not None: leave an empty seat out")
    seats = zip(
        listed,
        _by_seat("progressive", progressive, len(listed), False),
        _by_seat("five_plus_one", five_plus_one, len(listed), 0),
        strict=True,
    )
    return tuple([check_stakes(rules, *stakes, meter) for stakes in seats])
