"""The rules of a table, and the bets that they force before the deal."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple, Self, get_args

from poker_fast._support.checks import (
    MAX_CHIPS,
    check_chips,
    check_choice,
    check_int,
    check_list,
    check_type,
    short_repr,
)
from poker_fast._support.settings import BaseRules
from poker_fast.errors import RulesError
from poker_fast.pineapple.rake import Rake, check_rake
from poker_fast.pineapple.spelling import PineappleDraft
from poker_fast.pineapple.streets import MAX_RUNS, DiscardTiming
from poker_fast.pineapple.streets import MAX_SEATS as MAX_SEATS
from poker_fast.pineapple.structures import (
    STRUCTURES,
    NoLimit,
    Structure,
    structure_from_dict,
    structure_to_dict,
)

_TIMINGS = get_args(DiscardTiming)
_NOT_GIVEN: Any = None


class ForcedBets(NamedTuple):
    """What each seat must put up before the deal.

    Each field has an amount for every seat, or is empty if nobody pays it.

    Attributes:
        blinds: The blinds and straddles. The action starts left of the largest.
        antes: The antes, which count towards side pots.
        dead: Dead money, such as a big-blind ante, all of which goes to the main pot.
        posts: Live bets that do not move the action, such as a blind paid on returning to the
            table.
    """

    blinds: tuple[int, ...]
    antes: tuple[int, ...] = ()
    dead: tuple[int, ...] = ()
    posts: tuple[int, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Rules(BaseRules):
    """The rules of a game of Crazy Pineapple. By default it is no limit, with blinds of 1 and 2.

    Attributes:
        small_blind: The small blind. If only the big blind is given, this is half of it.
        big_blind: The big blind. If only the small blind is given, this is twice that.
        betting: ``NoLimit()``, ``PotLimit()``, ``HalfPotLimit()``, ``FixedLimit(...)`` or
            ``SpreadLimit(...)``.
        discard: When the third hole card goes. ``"preflop"`` is just before the flop is dealt,
            ``"flop"`` just after it, and ``"turn"`` after the flop's betting. With ``"showdown"``
            all three are kept and at most two play. ``None`` deals two cards, as in hold'em.
        ante: What every seat puts in before the deal.
        big_blind_ante: An ante that the big blind pays for the whole table.
        straddles: Blinds that are posted in turn from the big blind's left, while there are seats.
            Each must be larger than the one before.
        high_low: Whether the best eight-or-better low takes half of each pot.
        open_fold: Whether a player who could check may fold.
        rake: What the house takes, or ``None`` for nothing.
        showdown: With ``"all"`` every live hand is turned up. With ``"in_order"`` each player in
            turn shows or mucks.
        max_runs: How many times, up to 4, players who are all-in may run the board.

    Raises:
        RulesError: A setting is out of range.

    Example:
        >>> from poker_fast import pineapple
        >>> rules = pineapple.Rules(big_blind=10, betting=pineapple.PotLimit(), high_low=True)
        >>> rules.small_blind, rules.hole_cards
        (5, 3)
    """

    small_blind: int = _NOT_GIVEN
    big_blind: int = _NOT_GIVEN
    betting: Structure = field(default_factory=NoLimit)
    discard: DiscardTiming | None = "flop"
    ante: int = 0
    big_blind_ante: int = 0
    straddles: tuple[int, ...] = ()
    high_low: bool = False
    open_fold: bool = False
    rake: Rake | None = None
    showdown: Literal["all", "in_order"] = "all"
    max_runs: int = 1

    _spelling = PineappleDraft

    def __post_init__(self) -> None:
        small, big = self.small_blind, self.big_blind
        if big is _NOT_GIVEN:
            big = 2 if small is _NOT_GIVEN else 2 * check_chips("small_blind", small, 1)
        big = check_chips("big_blind", big, 1)
        small = max(1, big // 2) if small is _NOT_GIVEN else check_chips("small_blind", small)
        if small > big:
            raise RulesError(f"the small blind, {small:,}, is above the big blind, {big:,}")
        if type(self.betting) not in STRUCTURES.values():
            raise TypeError(
                "betting must be FixedLimit(...), SpreadLimit(...), PotLimit(), HalfPotLimit() "
                f"or NoLimit(), not {short_repr(self.betting)}"
            )
        if self.discard is not None:
            check_choice("discard", self.discard, _TIMINGS)
        straddles = [big]
        for straddle in check_list(
            "straddles", self.straddles, MAX_SEATS - 2, RulesError, ordered=False
        ):
            straddles.append(check_chips("a straddle", straddle, straddles[-1] + 1))
        self._keep("small_blind", small)
        self._keep("big_blind", big)
        self._keep("ante", check_chips("ante", self.ante))
        self._keep("big_blind_ante", check_chips("big_blind_ante", self.big_blind_ante))
        self._keep("straddles", tuple(straddles[1:]))
        check_type("high_low", self.high_low, bool)
        check_type("open_fold", self.open_fold, bool)
        check_rake(self.rake)
        check_choice("showdown", self.showdown, ("all", "in_order"))
        self._keep("max_runs", check_int("max_runs", self.max_runs, 1, MAX_RUNS, RulesError))

    @property
    def hole_cards(self) -> int:
        """Returns the number of cards dealt to each seat: 3, or 2 in hold'em."""
        return 2 if self.discard is None else 3

    @cached_property
    def _tables(self) -> dict[int, Any]:
        """Returns the cache of ``machine.table_for``, which is keyed by the number of seats."""
        return {}

    def forced_bets(self, seats: int) -> ForcedBets:
        """Returns the blinds, straddles and antes of a hand with so many seats."""
        seats = check_int("the number of seats", seats, 2, MAX_SEATS, RulesError)
        blinds = self.small_blind, self.big_blind, *self.straddles
        return _forced_bets(seats, blinds, self.ante, self.big_blind_ante)

    def scaled(self, factor: int) -> Self:
        """Returns these rules with each blind, ante, limit and rake cap times ``factor``."""
        factor = check_chips("factor", factor, 1)
        return replace(
            self,
            small_blind=self.small_blind * factor,
            big_blind=self.big_blind * factor,
            ante=self.ante * factor,
            big_blind_ante=self.big_blind_ante * factor,
            straddles=tuple(straddle * factor for straddle in self.straddles),
            betting=self.betting._scaled(factor),
            rake=self.rake and self.rake._scaled(factor),
        )

    def to_dict(self) -> dict[str, Any]:
        """Returns the settings in JSON's types."""
        return super().to_dict() | {"betting": structure_to_dict(self.betting)}

    @classmethod
    def _from_data(cls, name: str, value: Any) -> Any:
        if name == "rake" and value is not None:
            return Rake.from_dict(value)
        return structure_from_dict(value) if name == "betting" else value


@lru_cache(maxsize=256)
def _forced_bets(seats: int, blinds: tuple[int, ...], ante: int, big_ante: int) -> ForcedBets:
    none = (0,) * seats
    if seats == 2:
        return ForcedBets((blinds[1], blinds[0]), (ante, ante), (big_ante, 0), none)
    return ForcedBets((blinds + none)[:seats], (ante,) * seats, (0, big_ante, *none[2:]), none)


def check_rules(rules: Rules) -> Rules:
    """Returns ``rules``. Raises ``TypeError`` unless they are this game's."""
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be pineapple.Rules, not {short_repr(rules)}")
    return rules


def check_stacks(stacks: Iterable[int]) -> tuple[int, ...]:
    """Returns the stacks as a tuple, after checking that there are 2 to 14 and none is empty."""
    if type(stacks) is not list and type(stacks) is not tuple:
        stacks = check_list("stacks", stacks, MAX_SEATS, RulesError)
    listed = tuple(stacks)
    if not 2 <= len(listed) <= MAX_SEATS:
        raise RulesError(f"a hand needs 2 to {MAX_SEATS} seats, not {len(listed):,}")
    for stack in listed:
        if type(stack) is not int or not 0 < stack <= MAX_CHIPS:
            return tuple([check_chips("a stack", stack, 1) for stack in listed])
    return listed


def check_forced(forced: ForcedBets, seats: int) -> ForcedBets:
    """Returns ``forced`` with a checked amount for every seat in every field."""
    checked = []
    for name, given in check_type("forced", forced, ForcedBets)._asdict().items():
        amounts = check_list(name, given, MAX_SEATS, RulesError) or [0] * seats
        if len(amounts) != seats:
            raise RulesError(f"there are {seats} seats, but {len(amounts)} amounts in {name}")
        checked.append(tuple([check_chips(f"an amount in {name}", amount) for amount in amounts]))
    return ForcedBets(*checked)


def check_bomb_pot(ante: int | None) -> int:
    """Returns the checked ante of a bomb pot, or 0 for a usual hand."""
    return 0 if ante is None else check_chips("bomb_pot", ante)
