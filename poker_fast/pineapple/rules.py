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
_FROM_THE_OTHER: Any = None


class ForcedBets(NamedTuple):
    """What each seat must put up before the deal. An empty field is nothing from anyone.

    ``blinds`` holds straddles too, and the action starts left of the largest. ``posts`` are live
    but do not move the action: a blind paid on returning to the table. ``antes`` count towards
    side pots, while ``dead`` money, such as a big-blind ante, all goes to the main pot.
    """

    blinds: tuple[int, ...]
    antes: tuple[int, ...] = ()
    dead: tuple[int, ...] = ()
    posts: tuple[int, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Rules(BaseRules):
    """A Crazy Pineapple table.

    Give either blind and the big one is twice the small; give neither and they are 1 and 2.
    ``discard`` is ``"flop"``, ``"turn"``, ``"preflop"`` or ``"showdown"``, or ``None`` for plain
    hold'em. ``straddles`` are posted in turn from the big blind's left, while there are seats.
    ``open_fold`` lets a player fold who could check. With ``showdown="in_order"`` each player in
    turn shows or mucks. ``max_runs`` is how often players who are all-in may run the board.
    """

    small_blind: int = _FROM_THE_OTHER
    big_blind: int = _FROM_THE_OTHER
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
        if big is _FROM_THE_OTHER:
            big = 2 if small is _FROM_THE_OTHER else 2 * check_chips("small_blind", small, 1)
        big = check_chips("big_blind", big, 1)
        small = max(1, big // 2) if small is _FROM_THE_OTHER else check_chips("small_blind", small)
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
        """The cards dealt to each seat."""
        return 2 if self.discard is None else 3

    @cached_property
    def _tables(self) -> dict[int, Any]:
        """What ``machine.table_for`` has worked out from these rules, by the number of seats."""
        return {}

    def forced_bets(self, seats: int) -> ForcedBets:
        """The blinds, straddles and antes of a hand with so many seats."""
        seats = check_int("the number of seats", seats, 2, MAX_SEATS, RulesError)
        blinds = self.small_blind, self.big_blind, *self.straddles
        return _forced_bets(seats, blinds, self.ante, self.big_blind_ante)

    def scaled(self, factor: int) -> Self:
        """These rules with every blind, ante, limit and rake cap ``factor`` times as large."""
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
        """The settings in JSON's types."""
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
    """``rules``, if they are this game's."""
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be pineapple.Rules, not {short_repr(rules)}")
    return rules


def check_stacks(stacks: Iterable[int]) -> tuple[int, ...]:
    """The chips of 2 to 14 seats, none of them empty."""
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
    """``forced`` with an amount for every seat in every field."""
    checked = []
    for name, given in check_type("forced", forced, ForcedBets)._asdict().items():
        amounts = check_list(name, given, MAX_SEATS, RulesError) or [0] * seats
        if len(amounts) != seats:
            raise RulesError(f"there are {seats} seats, but {len(amounts)} amounts in {name}")
        checked.append(tuple([check_chips(f"an amount in {name}", amount) for amount in amounts]))
    return ForcedBets(*checked)


def check_bomb_pot(ante: int | None) -> int:
    """The ante of a bomb pot, or 0 for a usual hand."""
    return 0 if ante is None else check_chips("bomb_pot", ante)
