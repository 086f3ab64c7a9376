"""The public description of a game to solve from the flop on.

A ``Spot`` checks what the user gave and keeps it in a standard form, so that it can be compared and
stored. ``Spot.new_game`` turns it into the ``Game`` that the rest of the solver works on.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from poker_fast._support.checks import MAX_CHIPS, check_list, short_repr
from poker_fast._support.fast_paths import FastPath
from poker_fast._support.settings import Settings, for_dataclass
from poker_fast.cards import CardsLike, exactly, format_cards, mask_of, parse_cards
from poker_fast.errors import RulesError
from poker_fast.odds import RangeError, parse_range
from poker_fast.pineapple.machine import MACHINE
from poker_fast.pineapple.rules import Rules, check_rules
from poker_fast.pineapple.solver.amounts import HUNDREDTHS, check_amount, check_blinds, to_parts
from poker_fast.pineapple.solver.game import Game
from poker_fast.pineapple.solver.holdings import Holdings
from poker_fast.pineapple.solver.lines import PublicState
from poker_fast.pineapple.solver.locks import check_locks, read_locks
from poker_fast.pineapple.solver.sizes import SEATS, Sizes, check_bets, check_sizes, has_fraction
from poker_fast.pineapple.solver.spot_files import SpotDraft, read_spot_file
from poker_fast.pineapple.solver.storage_plan import StoragePlan
from poker_fast.pineapple.solver.tree import TreeBuilder
from poker_fast.pineapple.solver.upgrading import upgraded
from poker_fast.pineapple.streets import BOARD_SIZES
from poker_fast.pineapple.structures import FixedLimit

_BEFORE_THE_FLOP = ("small_blind", "ante", "big_blind_ante", "straddles")
_UNAFFECTED = (*_BEFORE_THE_FLOP, "open_fold", "showdown")  # neither folding nor mucking can gain
SOLVER = FastPath(
    name="the solver",
    rules=Rules,
    implements=tuple(name for name in MACHINE.implements if name not in (*_UNAFFECTED, "high_low")),
    unaffected=_UNAFFECTED,
    declines=("high_low", "max_runs"),
)


def _has_three_cards(given: Any) -> bool:
    return len(next(iter(parse_range(given, "pineapple")))) == 3


def _blinds_of(rules: Rules) -> tuple[int, int]:
    return rules.small_blind, rules.big_blind


@dataclass(frozen=True, kw_only=True)
class Spot(Settings):
    """A hand between two players at the start of the flop, turn or river, for ``solve``.

    A spot with a fraction in any amount counts hundredths. Its least bet is then 1, unless it gives
    ``blinds``, or rules whose blinds are not the default.

    Attributes:
        rules: The betting structure, the discard and the rake. The big blind is the least bet.
        board: Three to five cards. Play starts at the beginning of that street.
        ranges: The ranges of the first seat to act and of the last.
        pot: The chips in the middle.
        stack: The chips that each seat has behind, which is the shorter of the real stacks.
        bets: Sizes such as ``"33%,75%,all-in"``, or a mapping of them by street, by seat
            (``"first"``, ``"last"``) or by both. ``"none"`` asks for a game without betting.
        raises: The sizes of raises, in the same form. By default there are none.
        locks: Strategies to hold fixed, as ``{line: {range: {action: probability}}}``.
        blinds: The small and the big blind, in place of those of the rules.

    Raises:
        RulesError: An amount, a size or a rule is wrong, or is not supported.
        RangeError: A range cannot be read, or cannot be dealt on this board.
        LimitError: The betting tree is too large.

    Example:
        >>> from poker_fast import pineapple
        >>> spot = pineapple.Spot(
        ...     board="2c 2d 7h 8s Js", ranges=["AA,54s", "KK"], pot=100, stack=500, bets="75%"
        ... )
        >>> spot.board
        '2c2d7h8sJs'
    """

    rules: Rules = field(default_factory=Rules)
    board: CardsLike
    ranges: Sequence[str | Mapping[Any, float]]
    pot: float
    stack: float
    bets: str | Mapping[str, Any] | Sequence[Mapping[str, Any]] | None = None
    raises: str | Mapping[str, Any] | Sequence[Mapping[str, Any]] | None = None
    locks: Mapping[str, Any] = field(default_factory=dict)
    blinds: Sequence[float] | None = None

    def __post_init__(self) -> None:
        SOLVER.require(check_rules(self.rules))
        if self.rules.discard == "showdown":
            raise RulesError("the solver does not support discard='showdown'")
        self._keep("board", format_cards(exactly("the board", self.board, 3, 5), ""))
        self._keep("pot", check_amount("pot", self.pot))
        self._keep("stack", check_amount("stack", self.stack))
        fixed_limit = isinstance(self.rules.betting, FixedLimit)
        self._keep("bets", check_bets(self.bets, len(parse_cards(self.board)), fixed_limit))
        self._keep("raises", check_sizes("raises", self.raises))
        self._check_blinds()
        if self.pot + self.stack > (most := MAX_CHIPS // self._scale):
            raise RulesError(f"the pot and a stack must be at most {most:,} chips together")
        self._keep("locks", check_locks(self.locks))
        ranges = check_list("ranges", self.ranges, len(SEATS), RangeError)
        if len(ranges) != len(SEATS):
            raise RangeError(f"a spot needs two ranges, not {short_repr(self.ranges)}")
        self._keep("ranges", tuple(map(self._plain_range, ranges)))
        _ = self._bare_game  # building the game checks the ranges, the tree and the locks

    def _check_blinds(self) -> None:
        if self.blinds is None:
            return
        self._keep("blinds", check_blinds(self.blinds))
        if self._scale == 1 and self.blinds == _blinds_of(self.rules):
            self._keep("blinds", None)  # they say nothing more than the rules do

    def _sizes(self) -> dict[str, Sizes]:
        return {name: check_sizes(name, getattr(self, name)) for name in ("bets", "raises")}

    @property
    def _scale(self) -> int:
        """Returns the number of parts into which the tree divides a chip."""
        amounts = self.pot, self.stack, *(self.blinds or ())
        in_sizes = (has_fraction(name, sizes) for name, sizes in self._sizes().items())
        return HUNDREDTHS if any(amount % 1 for amount in amounts) or any(in_sizes) else 1

    def _rules_in_parts(self, scale: int) -> Rules:
        """Returns the rules of the tree. Only the big blind counts, as the least bet."""
        if self.blinds is not None:
            big = to_parts(self.blinds[1], scale)
        elif scale > 1 and _blinds_of(self.rules) == _blinds_of(Rules()):
            big = scale
        else:
            return self.rules.scaled(scale)
        return replace(self.rules.scaled(scale), small_blind=0, big_blind=big, straddles=())

    def _hands(self, given: Any) -> dict[Any, float]:
        """Returns a range's hands. Until the discard, ``20%`` and ``random`` have three cards."""
        try:
            return parse_range(given, "pineapple" if self._may_discard else "holdem")
        except RangeError:
            if self.rules.discard is None or self._may_discard or not _has_three_cards(given):
                raise
        raise RangeError(
            f"{short_repr(given)} has three cards to a hand: such ranges start on the flop, "
            "with the discard still to come"
        )

    @property
    def _may_discard(self) -> bool:
        return self.rules.discard in ("flop", "turn") and len(parse_cards(self.board)) == 3

    def _plain_range(self, given: Any) -> str | dict[str, float]:
        if isinstance(given, str):
            return given
        return {format_cards(hand, ""): weight for hand, weight in self._hands(given).items()}

    def new_game(self) -> Game:
        """Returns the game tree and holdings. The spot keeps none of the tables that it builds."""
        return replace(self._bare_game)

    @cached_property
    def _bare_game(self) -> Game:
        """Returns the game that ``new_game`` copies, whose cached tables are never made."""
        board, seats = parse_cards(self.board), []
        dealt = mask_of(board)
        for given in self.ranges:
            hands = {
                hand: weight
                for hand, weight in self._hands(given).items()
                if not mask_of(hand) & dealt
            }
            if not hands:
                raise RangeError(f"the board {self.board} leaves no hand of {short_repr(given)}")
            seats.append(Holdings(hands))
        if seats[0].size != seats[1].size:
            raise RangeError("one range has two cards to a hand, and the other has three")
        if not any((seats[1].masks[1:] & mask == 0).any() for mask in seats[0].masks[1:]):
            raise RangeError("the two ranges cannot be dealt together")
        discard = self.rules.discard if seats[0].size == 3 else None
        scale = self._scale
        pot, stack = to_parts(self.pot, scale), to_parts(self.stack, scale)
        tree = TreeBuilder(self._rules_in_parts(scale), pot, stack, self._sizes(), discard, scale)
        root = PublicState(
            betting_node=tree.tree(BOARD_SIZES.index(len(board))), board=board, stack=stack
        )
        locks = read_locks(dict(self.locks), root, seats)
        return Game(root=root, pot=pot, scale=scale, seats=seats, locks=locks, discard=discard)

    def memory(self, exact: bool = True) -> int:
        """Returns the bytes that solving it takes, without taking them.

        With ``exact=False``, that is for betting that forgets the discard.
        """
        return StoragePlan(self.new_game(), exact=exact).memory

    def to_dict(self) -> dict[str, Any]:
        """Returns the spot as a dictionary of JSON's types."""
        return deepcopy(super().to_dict())

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """Returns the spot that ``to_dict`` gave, in this release or an earlier one."""
        given = for_dataclass(cls, data)
        if "rules" in given:
            given["rules"] = Rules.from_dict(given["rules"])
        return cls(**upgraded(given))

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        super().__setstate__(upgraded(state))

    @classmethod
    def from_toml(cls, text: str | bytes) -> Self:
        """Returns the spot in the text of a spot file.

        Rules may stand beside its fields or under ``[rules]``. Text that is not a spot file raises
        ``FileFormatError``, and a wrong value raises what ``Spot`` does.
        """
        draft = SpotDraft()
        return cls.from_typed(read_spot_file(text, draft), draft)

    @classmethod
    def from_typed(cls, settings: Mapping[str, Any], draft: SpotDraft) -> Self:
        """Returns the spot of a file or of flags, where a wrong type raises ``RulesError``."""
        try:
            fields = {**settings, "rules": draft.rules(), "blinds": draft.blinds()}
            spot = cls(**for_dataclass(cls, fields))
        except TypeError as error:
            raise RulesError(str(error)) from None
        if spot._scale > 1:
            draft.check_fixed_limit()
        return spot
