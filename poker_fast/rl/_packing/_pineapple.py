"""Crazy Pineapple for a vector, and what that shares with a table played in Python."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from numbers import Real
from typing import Any

from poker_fast._binding import vector as core
from poker_fast._support.checks import check_list, short_repr
from poker_fast._support.fast_paths import FastPath
from poker_fast.cards import NAMES
from poker_fast.decks import Deck
from poker_fast.errors import LimitError, PokerError, RulesError
from poker_fast.pineapple import Hand, Rules
from poker_fast.pineapple.machine import packed
from poker_fast.pineapple.rules import check_rules
from poker_fast.pineapple.streets import STREET_NAMES
from poker_fast.rl._features import Features, entries
from poker_fast.simulation.stacks import stacks_for

RAISE_SIZES = (0.5, 1, 2)
_LARGEST_SIZE = 1000

# By default the board is run once, and only a hand that can win nothing is mucked.
VECTOR = FastPath(
    name="a vector of Crazy Pineapple",
    rules=Rules,
    implements=(
        "small_blind",
        "big_blind",
        "ante",
        "big_blind_ante",
        "straddles",
        "discard",
        "high_low",
        "open_fold",
        "betting",
        "betting.small_bet",
        "betting.big_bet",
        "betting.least",
        "betting.most",
        "betting.min_bet",
        "betting.cap",
        "betting.uncapped_heads_up",
        "rake",
        "rake.percent",
        "rake.cap",
        "rake.no_flop_no_drop",
    ),
    unaffected=("showdown", "max_runs"),
)
OPTIONS = ("stacks", "raise_sizes")
CORE_OPPONENTS = {"call": core.BUILT_IN, "random": core.RANDOM}


@cache
def features(players: int, jokers: int) -> Features:
    """Returns the names of an observation's features."""
    layout = []
    for part in "cards", "discarded", "flop", "turn", "river":
        layout += entries(part, NAMES)
    layout += entries("street", STREET_NAMES)
    for part in "discarding", "big_blind", "pot", "to_call", "least_raise", "most_raise":
        layout += entries(part)
    for seat in range(players):
        for part in "button", "to_act", "live", "stacks", "bets", "collected":
            layout += entries(part, [seat])
        for part in "street_bets", "street_raises":
            layout += entries(part, [seat], STREET_NAMES)
    return Features(layout)


def _share_of_pot(size: Any) -> Fraction:
    if isinstance(size, bool) or not isinstance(size, Real):
        raise TypeError(f"a raise size is a share of the pot, such as 0.5, not {short_repr(size)}")
    if size <= 0 or not size <= _LARGEST_SIZE:
        raise PokerError(
            f"a raise size is above 0 and at most {_LARGEST_SIZE}, not {short_repr(size)}"
        )
    return Fraction(float(size)).limit_denominator(10**6)


def check_raise_sizes(sizes: Iterable[float]) -> tuple[Fraction, ...]:
    """Returns shares of the pot as fractions, so that the core and Python raise alike."""
    return tuple(map(_share_of_pot, check_list("raise sizes", sizes, core.MOST_SIZES)))


def check_chips_fit(stacks: Sequence[int]) -> None:
    """Raises ``LimitError`` unless all the chips at a table fit an ``int64``."""
    if (chips := sum(stacks)) >= 2**63:
        raise LimitError(f"the stacks come to {chips:,} chips, too many for a 64-bit array")


def sample_hand(
    rules: Rules | None, players: int | None, stacks: int | Iterable[int] | None
) -> Hand:
    """Returns a hand just dealt at such a table. Raises ``RulesError`` if nobody would ever bet."""
    rules = Rules() if rules is None else check_rules(rules)
    hand = Hand(rules, stacks_for(rules, players, stacks), Deck(0))
    play_defaults(hand)
    if hand.player is None:
        raise RulesError("the blinds and antes take these stacks, so nobody would ever act")
    return hand


def play_defaults(hand: Hand) -> None:
    """Shows cards and chooses the number of runs by default, as these have no action numbers."""
    while hand.showing or hand.most_runs:
        hand.apply(hand.view(hand.player).default_action())


def for_vector(
    rules: Rules | None,
    players: int | None,
    stacks: int | Iterable[int] | None = None,
    raise_sizes: Iterable[float] = RAISE_SIZES,
) -> core.Game:
    """Returns the game of a ``PineappleEnv``, as the core takes it."""
    hand, sizes = sample_hand(rules, players, stacks), check_raise_sizes(raise_sizes)
    VECTOR.require(hand.rules)
    check_chips_fit(hand.starting_stacks)
    stakes = packed(replace(hand.rules, showdown="all", max_runs=1), hand.forced)
    assert stakes is not None
    paid = {event.seat: event.chips for event in hand.history if event.kind == "blind"}
    blinds = [paid.get(seat, 0) for seat in range(hand.seat_count)]
    return core.pineapple(stakes, hand.starting_stacks, blinds, sizes)
