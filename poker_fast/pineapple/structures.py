"""The five betting structures: how large a bet or a raise may be."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import KW_ONLY, asdict, dataclass, replace
from typing import Any, ClassVar, Self

from poker_fast._support.checks import (
    MAX_CHIPS,
    check_chips,
    check_choice,
    check_int,
    check_type,
    short_repr,
)
from poker_fast._support.settings import Checked, for_dataclass
from poker_fast.errors import RulesError
from poker_fast.pineapple.streets import TURN

MAX_CAP = 1000


class Structure(Checked):
    """The base of the five betting structures. The core knows no others, so do not subclass it."""

    name: ClassVar[str]
    """The structure's name in a rules file, such as ``"pot-limit"``."""
    cap: int | None = None
    """The most bets and raises in a round, or ``None`` for no cap."""
    uncapped_heads_up: bool = False
    """Whether the cap is lifted when only two players can still bet."""
    _in_chips: ClassVar[tuple[str, ...]]

    def _scaled(self, factor: int) -> Self:
        sizes = {name: size * factor for name in self._in_chips if (size := getattr(self, name))}
        return replace(self, **sizes)

    def least_bet(self, street: int, big_blind: int) -> int:
        """Returns the least that may open the betting of a street."""
        raise NotImplementedError

    def _check_cap(self) -> None:
        if self.cap is not None:
            self._keep("cap", check_int("cap", self.cap, 1, MAX_CAP, RulesError))
        check_type("uncapped_heads_up", self.uncapped_heads_up, bool)


@dataclass(frozen=True)
class FixedLimit(Structure):
    """Fixed-limit betting, in which every bet and raise is one size.

    Attributes:
        small_bet: The size before the flop and on it.
        big_bet: The size on the turn and the river. By default it is ``small_bet``.
        cap: The most bets and raises in a round, or ``None`` for no cap.
        uncapped_heads_up: Whether the cap is lifted when only two players can still bet, unless the
            round was capped before that.
    """

    name: ClassVar[str] = "fixed-limit"
    _in_chips = ("small_bet", "big_bet")

    small_bet: int
    big_bet: int | None = None
    _: KW_ONLY
    cap: int | None = 4
    uncapped_heads_up: bool = False

    def __post_init__(self) -> None:
        small = check_chips("small_bet", self.small_bet, 1)
        big = small if self.big_bet is None else self.big_bet
        self._keep("small_bet", small)
        self._keep("big_bet", check_int("big_bet", big, small, MAX_CHIPS, RulesError))
        self._check_cap()

    def least_bet(self, street: int, big_blind: int) -> int:
        """Returns the size of a bet on this street."""
        return (self.big_bet or self.small_bet) if street >= TURN else self.small_bet


@dataclass(frozen=True)
class SpreadLimit(Structure):
    """Spread-limit betting, in which a bet or a raise is any size within a range.

    Attributes:
        least: The smallest bet or raise.
        most: The largest bet or raise.
        cap: The most bets and raises in a round, or ``None`` for no cap.
        uncapped_heads_up: Whether the cap is lifted when only two players can still bet, unless the
            round was capped before that.
    """

    name: ClassVar[str] = "spread-limit"
    _in_chips = ("least", "most")

    least: int
    most: int
    _: KW_ONLY
    cap: int | None = None
    uncapped_heads_up: bool = False

    def __post_init__(self) -> None:
        least = check_chips("the spread's least", self.least, 1)
        most = check_int("the spread's most", self.most, least, MAX_CHIPS, RulesError)
        self._keep("least", least)
        self._keep("most", most)
        self._check_cap()

    def least_bet(self, street: int, big_blind: int) -> int:
        """Returns ``least``, which is the smallest bet on every street."""
        return self.least


@dataclass(frozen=True, kw_only=True)
class _BigBet(Structure):
    _in_chips = ("min_bet",)

    min_bet: int | None = None
    """The smallest bet. By default it is the big blind."""

    def __post_init__(self) -> None:
        if self.min_bet is not None:
            self._keep("min_bet", check_chips("min_bet", self.min_bet, 1))

    def least_bet(self, street: int, big_blind: int) -> int:
        """Returns the smallest bet, which is ``min_bet`` or else the big blind."""
        return self.min_bet or big_blind


@dataclass(frozen=True, kw_only=True)
class PotLimit(_BigBet):
    """Pot-limit betting: a bet or a raise may be up to the pot, including the raiser's call.

    The smallest bet is ``min_bet``, or by default the big blind.
    """

    name: ClassVar[str] = "pot-limit"


@dataclass(frozen=True, kw_only=True)
class HalfPotLimit(_BigBet):
    """Half-pot-limit betting: a bet or a raise may be up to half the pot, rounded down.

    The smallest bet is ``min_bet``, or by default the big blind. It is allowed even if that is more
    than half the pot.
    """

    name: ClassVar[str] = "half-pot-limit"


@dataclass(frozen=True, kw_only=True)
class NoLimit(_BigBet):
    """No-limit betting: a bet or a raise may be up to the player's whole stack.

    The smallest bet is ``min_bet``, or by default the big blind.
    """

    name: ClassVar[str] = "no-limit"


STRUCTURES: dict[str, type[Structure]] = {
    kind.name: kind for kind in (FixedLimit, SpreadLimit, PotLimit, HalfPotLimit, NoLimit)
}


def structure_to_dict(structure: Structure) -> dict[str, Any]:
    """Returns a structure in JSON's types."""
    return {"structure": structure.name, **asdict(structure)}


def structure_from_dict(data: Mapping[str, Any]) -> Structure:
    """Returns the structure that ``structure_to_dict`` wrote."""
    if not isinstance(data, Mapping):
        raise TypeError(f"betting is built from a mapping, not {short_repr(data)}")
    rest = dict(data)
    kind = STRUCTURES[check_choice("structure", rest.pop("structure", ""), STRUCTURES)]
    return kind(**for_dataclass(kind, rest))
