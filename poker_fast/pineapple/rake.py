"""What the house takes from the pots. The core takes it, in csrc/pineapple/pots.h."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from poker_fast._binding.betting import RakeTerms
from poker_fast._support.checks import check_chips, check_int, check_list, check_type, short_repr
from poker_fast._support.percents import check_percent, parts
from poker_fast._support.settings import Settings
from poker_fast.errors import RulesError
from poker_fast.pineapple.streets import MAX_SEATS


@dataclass(frozen=True, kw_only=True)
class Rake(Settings):
    """What the house takes from each hand.

    Each pot pays ``percent``, rounded down, from the main pot on, until ``cap`` is reached.

    Attributes:
        percent: The share of each pot. It may be fractional, as ``"4.5"``.
        cap: The most that one hand pays, or ``None`` for no limit. It may depend on the number
            dealt in: ``{2: 10, 5: 30}`` is 10 for two to four players, and 30 for five or more.
        no_flop_no_drop: Whether a hand that ends before the flop pays nothing.
    """

    percent: int | float | str
    cap: int | Mapping[int, int] | tuple[tuple[int, int], ...] | None = None
    no_flop_no_drop: bool = True

    def __post_init__(self) -> None:
        self._keep("percent", check_percent("the rake's percent", self.percent))
        if isinstance(self.cap, Mapping | tuple):
            self._keep("cap", _caps_by_players(self.cap))
        elif self.cap is not None:
            self._keep("cap", check_chips("the rake's cap", self.cap))
        check_type("no_flop_no_drop", self.no_flop_no_drop, bool)

    def _cap_for(self, dealt_in: int) -> int | None:
        if self.cap is None or isinstance(self.cap, int):
            return self.cap
        caps = dict(self.cap)
        return caps[max(players for players in caps if players <= dealt_in)]

    def _terms(self, dealt_in: int) -> RakeTerms:
        return RakeTerms(parts(str(self.percent)), self._cap_for(dealt_in), self.no_flop_no_drop)

    def _scaled(self, factor: int) -> Self:
        if self.cap is None:
            return self
        if isinstance(self.cap, int):
            return replace(self, cap=self.cap * factor)
        return replace(self, cap={players: cap * factor for players, cap in dict(self.cap).items()})

    def to_dict(self) -> dict[str, Any]:
        """Returns the settings in JSON's types."""
        data = super().to_dict()
        if isinstance(self.cap, tuple):
            data["cap"] = {str(players): cap for players, cap in self.cap}
        return data


def _caps_by_players(given: Mapping[Any, Any] | tuple[Any, ...]) -> tuple[tuple[int, int], ...]:
    caps = {}
    pairs = given.items() if isinstance(given, Mapping) else given
    for pair in check_list("caps", pairs, MAX_SEATS, RulesError):
        if not isinstance(pair, tuple) or len(pair) != 2:
            raise TypeError(
                f"the rake's cap is chips, or chips by players, not {short_repr(given)}"
            )
        key, cap = pair
        if isinstance(key, str) and key.isdecimal() and len(key) < 3:  # as JSON and TOML have it
            key = int(key)
        players = check_int("the players that a cap is for", key, 2, MAX_SEATS, RulesError)
        if players in caps:
            raise RulesError(f"the rake has two caps for {players} players")
        caps[players] = check_chips("the rake's cap", cap)
    if 2 not in caps:
        raise RulesError(f"the rake's caps must start from 2 players, not {short_repr(given)}")
    return tuple(sorted(caps.items()))


def check_rake(rake: Rake | None) -> None:
    """Refuses what is neither a rake nor ``None``."""
    if rake is not None and type(rake) is not Rake:
        raise TypeError(f"rake must be pineapple.Rake(...) or None, not {short_repr(rake)}")
