"""The betting machine: one hand's chips and turns, in C."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from poker_fast._binding.core import ffi, lib

_SEATS: int = lib.PF_PA_MOST_SEATS
_NO_CAP = 2**64 - 1
_STATE = ffi.typeof("pf_betting *")
_POTS, _RAKE = ffi.typeof(f"pf_pot[{_SEATS}]"), ffi.typeof("pf_rake *")
STRUCTURES = {
    "fixed-limit": lib.PF_FIXED_LIMIT,
    "spread-limit": lib.PF_SPREAD_LIMIT,
    "pot-limit": lib.PF_POT_LIMIT,
    "half-pot-limit": lib.PF_HALF_POT_LIMIT,
    "no-limit": lib.PF_NO_LIMIT,
}
TIMINGS = {
    "preflop": lib.PF_TIMING_BEFORE_FLOP,
    "flop": lib.PF_TIMING_ON_FLOP,
    "turn": lib.PF_TIMING_BEFORE_TURN,
    "showdown": lib.PF_TIMING_AT_SHOWDOWN,
    None: lib.PF_TIMING_NEVER,
}
ACTIONS = {
    "fold": lib.PF_FOLD,
    "check": lib.PF_CHECK,
    "call": lib.PF_CALL,
    "raise": lib.PF_RAISE,
    "discard": lib.PF_DISCARD,
}


class RakeTerms(NamedTuple):
    """A rake for one number of players. ``parts`` are as ``percents.parts`` gives them."""

    parts: int
    cap: int | None
    no_flop_no_drop: bool


def rake_fields(rake: RakeTerms | None) -> dict[str, int]:
    """Returns the fields of a ``pf_rake``."""
    if rake is None:
        return {}
    return rake._asdict() | {"cap": _NO_CAP if rake.cap is None else rake.cap}


class Stakes(NamedTuple):
    """A ``pf_bet_rules`` and a ``pf_bet_forced``, which any number of hands may start from."""

    rules: Any
    forced: Any


def pack_rules(
    *, structure: str, discard: str | None, rake: RakeTerms | None, **settings: int
) -> Any:
    """Returns a ``pf_bet_rules``. Each setting is named as in that struct."""
    codes = {"structure": STRUCTURES[structure], "discard": TIMINGS[discard]}
    return ffi.new("pf_bet_rules *", {**settings, **codes, "rake": rake_fields(rake)})


def pack_forced(forced: Mapping[str, Sequence[int] | bool]) -> Any:
    """Returns a ``pf_bet_forced``."""
    return ffi.new("pf_bet_forced *", forced)


def build_pots(
    put_in: Sequence[int], dead: int, live: Sequence[int], rake: RakeTerms | None
) -> list[tuple[int, tuple[int, ...]]]:
    """Returns each pot's chips after the rake, and the seats that can win them."""
    pots, terms = ffi.new(_POTS), ffi.new(_RAKE, rake_fields(rake))
    seats = sum([1 << seat for seat in live])
    count = lib.pf_build_pots(list(put_in), len(put_in), dead, seats, terms, pots)
    return [
        (pot.amount - pot.rake, tuple([seat for seat in live if pot.eligible >> seat & 1]))
        for pot in pots[0:count]
    ]


class Options(NamedTuple):
    """What a call would cost the seat to act, and what it may raise to."""

    to_call: int
    raise_range: tuple[int, int] | None


class Machine:
    """The betting of one hand, without its cards. ``state`` is its ``pf_betting``."""

    __slots__ = ("state",)

    def __init__(self, stakes: Stakes, stacks: Sequence[int]) -> None:
        self.state = ffi.new(_STATE)
        if not lib.pf_bet_start(self.state, stakes.rules, stakes.forced, len(stacks), stacks):
            raise TypeError("the core refused the rules or the stacks of a hand")

    def copy(self) -> Machine:
        """Returns a copy that can be played on independently."""
        twin = object.__new__(Machine)
        twin.state = ffi.new(_STATE, self.state[0])
        return twin

    @property
    def street(self) -> int:
        """Returns the street that the board must be dealt up to."""
        return int(self.state.street)

    @property
    def level(self) -> int:
        """Returns the bet to match."""
        return int(self.state.level)

    @property
    def player(self) -> int | None:
        """Returns the seat to act, or ``None`` when the play is over."""
        return self.state.turn if self.state.waiting else None

    @property
    def stacks(self) -> tuple[int, ...]:
        """Returns each seat's chips behind, which include its winnings once the hand is settled."""
        state = self.state
        return tuple(ffi.unpack(state.stacks, state.seats))

    def legal(self) -> Options:
        """Returns what the seat to act may do."""
        found = lib.pf_bet_legal(self.state)
        return Options(found.to_call, (found.least, found.most) if found.most else None)

    def apply(self, kind: str, total: int = 0) -> bool:
        """Plays for the seat to act, and says whether that was legal. If not, nothing changes."""
        return bool(lib.pf_bet_apply(self.state, ACTIONS[kind], total))

    def settle(self, holes: Sequence[int], board: int, mucks: Sequence[int] = ()) -> bool:
        """Pays the pots, if that is due and the masks hold the cards that must be shown.

        ``mucks`` are seats, in the order in which they gave up.
        """
        mucked = [mucks.index(seat) + 1 if seat in mucks else 0 for seat in range(_SEATS)]
        masks = ffi.new(f"uint64_t[{_SEATS}]", holes)
        return bool(lib.pf_bet_showdown(self.state, masks, board, mucked))
