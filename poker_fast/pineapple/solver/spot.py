"""A situation to solve."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from poker_fast._support.checks import MAX_CHIPS, at_most, chips, show
from poker_fast._support.fast_paths import FastPath
from poker_fast._support.settings import Settings, for_dataclass
from poker_fast.cards import CardsLike, exactly, format_cards, mask_of, parse_cards
from poker_fast.errors import RulesError
from poker_fast.odds import RangeError, parse_range
from poker_fast.pineapple.machine import MACHINE
from poker_fast.pineapple.rules import Rules, check_rules
from poker_fast.pineapple.solver.game import Game
from poker_fast.pineapple.solver.holdings import Holdings
from poker_fast.pineapple.solver.lines import Position
from poker_fast.pineapple.solver.locks import check_locks, read_locks
from poker_fast.pineapple.solver.plan import Plan
from poker_fast.pineapple.solver.sizes import SEATS, check_sizes
from poker_fast.pineapple.solver.spelling import read_spot_file
from poker_fast.pineapple.solver.tree import Grower
from poker_fast.pineapple.streets import BOARD_SIZES

_BEFORE_THE_FLOP = ("small_blind", "ante", "big_blind_ante", "straddles")
_UNAFFECTED = (*_BEFORE_THE_FLOP, "open_fold", "showdown")  # neither folding nor mucking can gain
SOLVER = FastPath(
    name="the solver",
    rules=Rules,
    implements=tuple(name for name in MACHINE.implements if name not in (*_UNAFFECTED, "high_low")),
    unaffected=_UNAFFECTED,
    declines=("high_low", "max_runs"),
)


@dataclass(frozen=True, kw_only=True)
class Spot(Settings):
    """Two players at the start of the flop, turn or river, each with ``stack`` behind.

    ``ranges`` are those of the first to act and the last. ``bets`` and ``raises`` are sizes such as
    ``"33%,75%,all-in"``, or mappings of them by street, by seat (``"first"``, ``"last"``) or both.
    ``locks`` fix strategies: ``{line: {range: {action: chance}}}``.
    """

    rules: Rules = field(default_factory=Rules)
    board: CardsLike
    ranges: Sequence[str | Mapping[Any, float]]
    pot: int
    stack: int
    bets: str | Mapping[str, Any] | Sequence[Mapping[str, Any]] | None = None
    raises: str | Mapping[str, Any] | Sequence[Mapping[str, Any]] | None = None
    locks: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        SOLVER.require(check_rules(self.rules))
        if self.rules.discard == "showdown":
            raise RulesError("the solver does not support discard='showdown'")
        self._keep("board", format_cards(exactly("the board", self.board, 3, 5), ""))
        self._keep("pot", chips("pot", self.pot, 1))
        self._keep("stack", chips("stack", self.stack, 1))
        if self.pot + self.stack > MAX_CHIPS:
            raise RulesError(f"the pot and a stack must be at most {MAX_CHIPS:,} chips together")
        self._keep("bets", check_sizes("bets", self.bets))
        self._keep("raises", check_sizes("raises", self.raises))
        self._keep("locks", check_locks(self.locks))
        ranges = at_most("ranges", self.ranges, len(SEATS), RangeError)
        if len(ranges) != len(SEATS):
            raise RangeError(f"a spot needs two ranges, not {show(self.ranges)}")
        self._keep("ranges", tuple(map(self._plain_range, ranges)))
        _ = self._bare_game  # refuses what is left to refuse

    def _hands(self, given: Any) -> dict[Any, float]:
        """Until the discard, ``20%`` and ``random`` are of three cards."""
        hands = parse_range(given, "holdem" if self.rules.discard is None else "pineapple")
        if len(next(iter(hands))) == 3 and not self._may_discard:
            try:
                return parse_range(given)
            except RangeError:
                raise RangeError(
                    f"{show(given)} has three cards to a hand: such ranges start on the flop, "
                    "with the discard still to come"
                ) from None
        return hands

    @property
    def _may_discard(self) -> bool:
        return self.rules.discard in ("flop", "turn") and len(parse_cards(self.board)) == 3

    def _plain_range(self, given: Any) -> str | dict[str, float]:
        if isinstance(given, str):
            return given
        return {format_cards(hand, ""): weight for hand, weight in self._hands(given).items()}

    @property
    def _game(self) -> Game:
        """A new one each time, so that a long list of spots holds none of their tables."""
        return replace(self._bare_game)

    @cached_property
    def _bare_game(self) -> Game:
        board, seats = parse_cards(self.board), []
        dealt = mask_of(board)
        for given in self.ranges:
            hands = {
                h: weight for h, weight in self._hands(given).items() if not mask_of(h) & dealt
            }
            if not hands:
                raise RangeError(f"the board {self.board} leaves no hand of {show(given)}")
            seats.append(Holdings(hands))
        if seats[0].size != seats[1].size:
            raise RangeError("one range has two cards to a hand, and the other has three")
        if not any((seats[1].masks[1:] & mask == 0).any() for mask in seats[0].masks[1:]):
            raise RangeError("the two ranges cannot be dealt together")
        discard = self.rules.discard if seats[0].size == 3 else None
        sizes = check_sizes("bets", self.bets), check_sizes("raises", self.raises)
        tree = Grower(self.rules, self.pot, self.stack, *sizes, discard)
        root = Position(
            point=tree.tree(BOARD_SIZES.index(len(board))), board=board, stack=self.stack
        )
        locks = read_locks(dict(self.locks), root, seats)
        return Game(root=root, pot=self.pot, seats=seats, locks=locks, discard=discard)

    def memory(self, exact: bool = True) -> int:
        """The bytes that solving it takes. Without ``exact``, betting forgets the discard."""
        return Plan(self._game, exact=exact).memory

    def to_dict(self) -> dict[str, Any]:
        """The spot in JSON's types."""
        return deepcopy(super().to_dict())

    @classmethod
    def from_toml(cls, text: str | bytes) -> Self:
        """The spot in a TOML file's text, with any rules beside its fields or under ``[rules]``."""
        draft = Rules._draft()
        settings = read_spot_file(text, draft)
        return cls._from_typed(settings | {"rules": draft.rules()})

    @classmethod
    def _from_typed(cls, settings: Mapping[str, Any]) -> Self:
        """In a file or in flags, a wrong type is a slip of the hand and no bug in a program."""
        try:
            return cls(**for_dataclass(cls, settings))
        except TypeError as error:
            raise RulesError(str(error)) from None

    @classmethod
    def _from_data(cls, name: str, value: Any) -> Any:
        return Rules.from_dict(value) if name == "rules" else value
