"""The public description of a game to solve from its first card.

A ``Preflop`` checks what the user gave, and fills in the settings that were left out. From those it
makes the ``betting`` that defines its actions, and the ``tree`` that the core traverses.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from poker_fast._binding.betting import Machine
from poker_fast._binding.preflop import SEATS
from poker_fast._support.checks import MAX_CHIPS, check_choice, check_int, check_list, short_repr
from poker_fast._support.fast_paths import FastPath
from poker_fast._support.settings import Settings
from poker_fast.errors import RulesError
from poker_fast.pineapple.machine import MACHINE, packed
from poker_fast.pineapple.preflop.betting import Betting
from poker_fast.pineapple.preflop.classes import classes
from poker_fast.pineapple.preflop.tree import CoreTree
from poker_fast.pineapple.rules import Rules, check_rules
from poker_fast.pineapple.solver.amounts import (
    HUNDREDTHS,
    check_amount,
    check_blinds,
    check_number,
    to_parts,
)
from poker_fast.pineapple.solver.sizes import check_bets, check_sizes, has_fraction, read_sizes
from poker_fast.pineapple.structures import FixedLimit

_UNAFFECTED = ("open_fold", "showdown")  # neither folding nor mucking can gain
PREFLOP = FastPath(
    name="the preflop solver",
    rules=Rules,
    implements=tuple(name for name in MACHINE.implements if name not in (*_UNAFFECTED, "high_low")),
    unaffected=_UNAFFECTED,
    declines=("high_low", "max_runs"),
)

_MOST_LISTS = 8
_USUAL_BUCKETS, _LEAST_BUCKETS, _MOST_BUCKETS = 64, 16, 256
_USUAL_PLAYERS = 3
_USUAL_BETS, _USUAL_POSTFLOP_RAISES = "66%", "66%"
_USUAL_RAISES = (  # each for stacks of up to so many big blinds
    (14, ("2x,all-in", "all-in")),
    (30, ("2x,all-in", "2.5x,all-in", "all-in")),
    (70, ("2.5x", "100%,all-in", "all-in")),
    (MAX_CHIPS, ("2.5x", "100%", "2.3x,all-in", "all-in")),
)
_LIMPS = (True, False, "small-blind")
_LATE_POSITIONS = ("LJ", "HJ", "CO", "BTN")


def position_names(seats: int) -> tuple[str, ...]:
    """Returns the usual name of each seat at a table of so many."""
    others = seats - 2
    if not others:
        return "BB", "BTN"
    late = others if others < 3 else min(others - 1, len(_LATE_POSITIONS))
    early = [f"UTG+{place}" if place else "UTG" for place in range(others - late)]
    return "SB", "BB", *early, *_LATE_POSITIONS[-late:]


@dataclass(frozen=True, kw_only=True)
class Preflop(Settings):
    """A hand from its first card, for two to nine seats, for ``solve``.

    A setting that is left out is chosen to suit the others.

    Attributes:
        rules: The blinds, antes, betting structure, discard and rake.
        stacks: Each seat's chips before it posts, from the button's left.
        raises: Sizes such as ``"2.5x,all-in"``, or a list of them for the first raise, the second
            and so on, of which the last repeats.
        limps: ``True``, ``False``, or ``"small-blind"`` if only that seat may limp. With
            ``raises="all-in"`` and no limps, the game is all-in or fold.
        postflop: Whether a hand is ``"played"`` after the flop, or ``"checked"`` down.
        bets: The sizes of bets after the flop, as ``Spot`` takes them.
        postflop_raises: The sizes of raises after the flop.
        buckets: The number of buckets of hands on each street after the flop, from 16 to 256.
        most_players: How many may see a flop by calling. Once so many have entered the pot, the
            others can only fold or go all-in.
        prizes: A tournament's prizes, first place first. Values are then those of ICM.
        blinds: The small and the big blind, in place of those of the rules. They may have
            fractions.

    Raises:
        RulesError: An amount, a size or a rule is wrong, or is not supported.

    Example:
        >>> from poker_fast import pineapple
        >>> spot = pineapple.Preflop(stacks=[16, 50, 24], raises="all-in", prizes=[65, 35])
        >>> spot.positions
        ('SB', 'BB', 'BTN')
    """

    rules: Rules = field(default_factory=Rules)
    stacks: Sequence[float]
    raises: str | Sequence[str] | None = None
    limps: bool | Literal["small-blind"] | None = None
    postflop: Literal["played", "checked"] = "played"
    bets: str | Mapping[str, Any] | None = None
    postflop_raises: str | Mapping[str, Any] | None = None
    buckets: int | None = None
    most_players: int | None = None
    prizes: Sequence[float] | None = None
    blinds: Sequence[float] | None = None

    def __post_init__(self) -> None:
        PREFLOP.require(check_rules(self.rules))
        if self.rules.discard == "showdown":
            raise RulesError("the preflop solver does not support discard='showdown'")
        stacks = check_list("stacks", self.stacks, SEATS, RulesError)
        if len(stacks) < 2:
            raise RulesError(
                f"a preflop spot needs 2 to {SEATS} stacks, not {short_repr(self.stacks)}"
            )
        self._keep("stacks", tuple([check_amount("a stack", stack) for stack in stacks]))
        self._keep("blinds", None if self.blinds is None else check_blinds(self.blinds))
        self._check_raises()
        self._check_postflop()
        self._check_prizes()
        self._check_fractions()
        if self.betting.root.seat is None:
            raise RulesError("nobody has a decision: the forced bets leave no chips to bet")

    def _check_raises(self) -> None:
        given = self.raises
        if given is None:
            depth = sorted(self.stacks)[-2] / self.big_blind
            given = next(sizes for most, sizes in _USUAL_RAISES if depth <= most)
        lists = check_list("raises", [given] if isinstance(given, str) else given, _MOST_LISTS)
        if not all(isinstance(text, str) for text in lists):
            raise TypeError(
                f"raises takes text such as '2.5x,all-in', or a list, not {short_repr(given)}"
            )
        sizes = [read_sizes("raises", text) for text in lists]
        if not sizes or not sizes[0]:
            raise RulesError(
                f"raises needs a size such as '2.5x' or 'all-in', not {short_repr(given)}"
            )
        self._keep("raises", tuple(lists))
        if self.limps is None:
            self._keep("limps", False if self._only_all_in else "small-blind")
        elif not isinstance(self.limps, bool | str) or self.limps not in _LIMPS:
            raise RulesError(
                f"limps must be True, False or 'small-blind', not {short_repr(self.limps)}"
            )

    @property
    def _only_all_in(self) -> bool:
        sizes = [size for text in self.raises or () for size in read_sizes("raises", text)]
        return all(size.unit == "all-in" for size in sizes)

    def _check_postflop(self) -> None:
        check_choice("postflop", self.postflop, ("played", "checked"))
        fixed_limit = isinstance(self.rules.betting, FixedLimit)
        bets, raises = self.bets, self.postflop_raises
        self._keep("bets", check_bets(_USUAL_BETS if bets is None else bets, 3, fixed_limit))
        raises = _USUAL_POSTFLOP_RAISES if raises is None else raises
        self._keep("postflop_raises", check_sizes("raises", raises))
        buckets = _USUAL_BUCKETS if self.buckets is None else self.buckets
        self._keep(
            "buckets", check_int("buckets", buckets, _LEAST_BUCKETS, _MOST_BUCKETS, RulesError)
        )
        most = self.most_players
        if most is None:
            most = SEATS if self._only_all_in and not self.limps else _USUAL_PLAYERS
        self._keep("most_players", check_int("most_players", most, 2, SEATS, RulesError))

    def _check_prizes(self) -> None:
        if self.prizes is None:
            return
        given = check_list("prizes", self.prizes, 10_000)
        prizes = tuple([check_number("a prize", prize, MAX_CHIPS, RulesError) for prize in given])
        if any(prizes[len(self.stacks) :]):
            raise RulesError(
                f"there are {len(prizes)} prizes for {len(self.stacks)} seats: ICM needs the whole "
                "field at this table, so give only the prizes that are still to be won"
            )
        if not any(prizes):
            raise RulesError(f"prizes needs an amount above 0, not {short_repr(self.prizes)}")
        self._keep("prizes", prizes[: len(self.stacks)])

    def _check_fractions(self) -> None:
        usual = Rules()
        unsaid = self.blinds is None and self._blinds == (usual.small_blind, usual.big_blind)
        if unsaid and self.scale > 1:
            raise RulesError(
                "a spot with a fraction needs its blinds: blinds=(0.5, 1) if it is in big blinds"
            )
        if max(*self.stacks, self.big_blind) > (most := MAX_CHIPS // self.scale):
            raise RulesError(f"with a fraction, a stack or a blind must be at most {most:,}")

    @property
    def _blinds(self) -> Sequence[float]:
        return self.blinds or (self.rules.small_blind, self.rules.big_blind)

    @property
    def big_blind(self) -> float:
        """Returns the big blind, in the unit of the stacks."""
        return self._blinds[1]

    @property
    def positions(self) -> tuple[str, ...]:
        """Returns the usual name of each seat, such as ``"SB"`` or ``"CO"``."""
        return position_names(len(self.stacks))

    @cached_property
    def scale(self) -> int:
        """Returns the parts into which the tree divides a chip: 1, or 100 with a fraction."""
        lists = [self.bets, self.postflop_raises, {"": dict(enumerate(self.raises or ()))}]
        in_sizes = any(has_fraction("raises", sizes) for sizes in lists)  # type: ignore[arg-type]
        whole_chips = not any(amount % 1 for amount in (*self.stacks, *self._blinds))
        return 1 if whole_chips and not in_sizes else HUNDREDTHS

    @cached_property
    def betting(self) -> Betting:
        """Returns the rules by which the betting tree grows."""
        small, big = [to_parts(blind, self.scale) for blind in self._blinds]
        rules = replace(self.rules.scaled(self.scale), small_blind=small, big_blind=big)
        rules = replace(rules, discard=None, showdown="all")
        stacks = [to_parts(stack, self.scale) for stack in self.stacks]
        stakes = packed(rules, rules.forced_bets(len(stacks)))
        assert stakes is not None and self.raises is not None and self.most_players is not None
        small_blind = 1 if len(stacks) == 2 else 0
        limpers: Sequence[int] = range(SEATS) if self.limps else ()
        if self.limps == "small-blind":
            limpers = (small_blind,)
        return Betting(
            start=Machine(stakes, stacks),
            scale=self.scale,
            raises=tuple([read_sizes("raises", text) for text in self.raises]),
            limpers=limpers,
            all_in_or_fold=self._only_all_in and not self.limps,
            most_players=self.most_players,
            fixed_limit=isinstance(rules.betting, FixedLimit),
            played=self.postflop == "played",
            postflop={
                "bets": check_sizes("bets", self.bets),
                "raises": check_sizes("raises", self.postflop_raises),
            },
        )

    @cached_property
    def tree(self) -> CoreTree:
        """Returns the whole betting tree, or raises ``LimitError`` if it is too large."""
        assert self.buckets is not None
        return CoreTree(self.betting, len(classes(self.rules.hole_cards)), self.buckets)

    def memory(self) -> int:
        """Returns the most bytes that solving it takes, without taking them."""
        return self.tree.memory

    def to_dict(self) -> dict[str, Any]:
        """Returns the spot as a dictionary of JSON's types."""
        return deepcopy(super().to_dict())

    @classmethod
    def _from_data(cls, name: str, value: Any) -> Any:
        return Rules.from_dict(value) if name == "rules" else value
