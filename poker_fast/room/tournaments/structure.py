"""A tournament's structure: the game, chips, prices, prizes and levels that are fixed at the start.

``Tournament`` and ``Room.schedule`` both check their arguments by making a ``Structure``. It also
makes the tournament's tables, and sets their stakes for each level.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Self

from poker_fast._games import game_named, game_of
from poker_fast._support.checks import (
    MAX_CHIPS,
    check_chips,
    check_int,
    check_list,
    check_seed,
    short_repr,
)
from poker_fast.errors import LimitError, RulesError
from poker_fast.room._clock import check_seconds
from poker_fast.room._seatings import new_seating
from poker_fast.room.tournaments.prizes import divide
from poker_fast.seating import MAX_LEVELS, Schedule, Seating, Terms, derived_seed

if TYPE_CHECKING:
    from poker_fast._support.settings import BaseRules

MAX_PLAYERS = 10_000
MAX_RE_ENTRIES = 1000
_USUAL_LEVELS = (1, 2, 3, 5, 8, *[step * 10**n for n in range(6) for step in (12, 20, 30, 50, 80)])
_USUAL_LEVEL_HANDS = 10


class Structure:
    """The checked terms of a tournament, which ``Tournament`` describes. It never changes."""

    def __init__(
        self,
        rules: BaseRules,
        *,
        chips: int,
        buy_in: int,
        prizes: Iterable[int],
        chairs: int | None,
        levels: Iterable[int | BaseRules] | None,
        level_hands: int | None,
        level_seconds: float | None,
        seed: int | None,
        re_entries: int,
        add_on: int,
        add_on_chips: int,
    ) -> None:
        self.game, self.rules = game_of(rules), rules
        self.chips = check_int("chips", chips, 1, MAX_CHIPS // 2, RulesError)
        self.buy_in = check_int("buy_in", buy_in, 0, MAX_CHIPS // 2, RulesError)
        self.shares = _check_shares(prizes)
        chairs = self.game.usual_chairs if chairs is None else chairs
        self.chairs = check_int("chairs", chairs, 2, max(self.game.chairs), RulesError)
        self.seed = None if seed is None else check_seed(seed)
        self.re_entries = check_int("re_entries", re_entries, 0, MAX_RE_ENTRIES, RulesError)
        self.add_on = check_chips("add_on", add_on)
        self.add_on_chips = check_chips("add_on_chips", add_on_chips, 1 if self.add_on else 0)
        stakes = _check_levels(rules, _USUAL_LEVELS if levels is None else levels)
        self.level_hands, self.level_seconds = _check_length(level_hands, level_seconds)
        self.level_length = self.level_seconds or self.level_hands or _USUAL_LEVEL_HANDS
        self.schedule = Schedule.every(self.level_length, stakes)
        self._stakes: dict[int, dict[str, int]] = {}  # the results of ``stakes``, by level

    def pool(self, entries: int, add_ons: int) -> int:
        """Returns the money that so many entries and add-ons put up."""
        return entries * self.buy_in + add_ons * self.add_on

    def prizes(self, pool: int, players: int) -> list[int]:
        """Returns the money for each place. With too few players, the lowest places are dropped."""
        return divide(pool, self.shares[: max(players, 1)])

    def check_capacity(self, players: int, entries: int, add_ons: int) -> None:
        """Refuses a field whose chips one player could not hold, or whose pool nobody could pay."""
        if players > MAX_PLAYERS:
            raise LimitError(f"too many players: the most is {MAX_PLAYERS:,}")
        if entries * self.chips + add_ons * self.add_on_chips > MAX_CHIPS:
            raise RulesError(f"a tournament has at most {MAX_CHIPS:,} chips in all")
        if self.pool(entries, add_ons) > MAX_CHIPS:
            raise RulesError(f"the buy-ins of a tournament come to at most {MAX_CHIPS:,}")

    def derived_seed(self, *labels: int) -> int | None:
        """Returns the seed of a table or of one of its decks, or ``None`` if there is no seed."""
        return None if self.seed is None else derived_seed(f"tournament {self.seed} {labels}")

    def new_table(self, number: int) -> Seating:
        """Returns an empty table."""
        terms = Terms(chairs=self.chairs, seed=self.derived_seed(number))
        return new_seating(self.rules, terms, tournament=True)

    def set_level(self, table: Seating, level: int) -> None:
        """Makes a table's next hand one of this level."""
        _set_stakes(table, self.rules, self.schedule.stakes[level])

    def stakes(self, level: int) -> dict[str, int] | None:
        """Returns a level's blinds and antes, or in OFC its stake, or ``None`` past the last."""
        if level >= len(self.schedule.stakes):
            return None
        if level not in self._stakes:
            table = self.new_table(0)
            self.set_level(table, level)
            bets = "small_blind", "big_blind", "ante", "big_blind_ante"
            found = {bet: getattr(table.rules, bet) for bet in bets if hasattr(table.rules, bet)}
            self._stakes[level] = found or {"stake": table.level_stake}
        return dict(self._stakes[level])

    def to_dict(self) -> dict[str, Any]:
        """Returns all of it, in JSON's types."""
        levels = [one if isinstance(one, int) else one.to_dict() for one in self.schedule.stakes]
        return {
            "game": self.game.name,
            "rules": self.rules.to_stored(),
            "prizes": self.shares,
            "levels": levels,
            **{name: getattr(self, name) for name in _PLAIN_FIELDS},
        }

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Self:
        """Returns the structure that ``to_dict`` gave."""
        kind = game_named(saved["game"]).rules
        self = cls(
            kind.from_dict(saved["rules"]),
            prizes=[1],
            levels=[at if isinstance(at, int) else kind.from_dict(at) for at in saved["levels"]],
            **{name: saved[name] for name in _PLAIN_FIELDS},
        )
        # The prizes go in afterwards, since release 0.1 stored them as amounts, which may be 0.
        self.shares = _check_shares(saved["prizes"], least=0)
        return self


# The attributes that are stored as they are.
_PLAIN_FIELDS = (
    *("chips", "buy_in", "chairs", "level_hands", "level_seconds", "seed"),
    *("re_entries", "add_on", "add_on_chips"),
)


def _check_shares(prizes: Iterable[int], least: int = 1) -> list[int]:
    listed = check_list("prizes", prizes, MAX_PLAYERS, RulesError)
    shares = [check_chips("a prize", one, least) for one in listed]
    if not any(shares) or shares != sorted(shares, reverse=True):
        raise RulesError(
            f"prizes go from the first place down, and none may rise: {short_repr(shares)}"
        )
    return shares


def _set_stakes(table: Seating, rules: BaseRules, level: int | BaseRules) -> None:
    if isinstance(level, int):
        table.set_level(rules, level)
    else:
        table.set_level(level, 1)


def _check_levels(rules: BaseRules, levels: Iterable[int | BaseRules]) -> list[int | BaseRules]:
    checked: list[int | BaseRules] = [
        level if isinstance(level, type(rules)) else check_chips("a level", level, 1)
        for level in check_list("levels", levels, MAX_LEVELS)
    ]
    if not checked:
        raise RulesError("a tournament needs at least one level")
    table = new_seating(rules, Terms(chairs=2), tournament=True)
    for level in checked:
        _set_stakes(table, rules, level)
        if getattr(table.rules, "rake", None):
            raise RulesError("tournament chips are not money, so the rules can have no rake")
        if table.rules.deck_jokers != rules.deck_jokers:
            raise RulesError("every level must be dealt with as many jokers as the rules")
    return checked


def _check_length(hands: int | None, seconds: float | None) -> tuple[int | None, float | None]:
    if hands is not None and seconds is not None:
        raise RulesError("levels go by level_hands or by level_seconds, not by both")
    if seconds is not None and not check_seconds("level_seconds", seconds):
        raise RulesError("level_seconds must be above 0")
    hands = None if hands is None else check_int("level_hands", hands, 1, 10**9, RulesError)
    return hands, None if seconds is None else float(seconds)
