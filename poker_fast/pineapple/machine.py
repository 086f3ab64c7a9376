"""The rules as the core takes them, for a ``Hand`` and for the loops that play without one."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NamedTuple

from poker_fast._binding.betting import Stakes, pack_forced, pack_rules
from poker_fast._binding.hand import pack_hand_rules
from poker_fast._support.fast_paths import FastPath
from poker_fast.pineapple.rules import ForcedBets, Rules
from poker_fast.pineapple.streets import FLOP, TABLE_CARDS, TURN
from poker_fast.pineapple.structures import SpreadLimit

MACHINE = FastPath(
    name="the betting machine",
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
    declines=("showdown", "max_runs"),
)


class TableSetup(NamedTuple):
    """What all the hands of one number of seats start from.

    A hand needs ``least_cards``, and takes up to ``most_cards`` so that it can be run again.
    """

    packed_rules: bytes
    forced: ForcedBets
    least_cards: int
    most_cards: int


def _betting_rules(rules: Rules, seats: int) -> Any:
    betting = rules.betting
    return pack_rules(
        rake=None if rules.rake is None else rules.rake._terms(seats),
        structure=betting.name,
        discard=rules.discard,
        big_blind=rules.big_blind,
        small_bet=betting.least_bet(FLOP, rules.big_blind),
        big_bet=betting.least_bet(TURN, rules.big_blind),
        spread_most=betting.most if isinstance(betting, SpreadLimit) else 0,
        cap=betting.cap or 0,
        uncapped_heads_up=betting.uncapped_heads_up,
        open_fold=rules.open_fold,
        high_low=rules.high_low,
    )


def table_for(rules: Rules, seats: int) -> TableSetup:
    """Returns the setup for so many seats.

    It is cached on the rules themselves, since hashing them would cost a third of a hand.
    """
    table: TableSetup | None = rules._tables.get(seats)
    if table is None:
        forced, in_order = rules.forced_bets(seats), rules.showdown == "in_order"
        betting = _betting_rules(rules, seats)
        packed = pack_hand_rules(betting, showdown_in_order=in_order, max_runs=rules.max_runs)
        holes = rules.hole_cards * seats
        cards = holes + TABLE_CARDS, holes + TABLE_CARDS * rules.max_runs
        table = rules._tables[seats] = TableSetup(packed, forced, *cards)
    return table


@lru_cache(maxsize=256)
def packed(rules: Rules, forced: ForcedBets, bomb_pot: bool = False) -> Stakes | None:
    """Returns what a ``Machine`` starts from, or ``None`` if these rules need a ``Hand``'s dealer.

    The blinds and antes are those of ``forced``, which has been checked.
    """
    if not MACHINE.covers(rules):
        return None
    bets = pack_forced(forced._asdict() | {"bomb_pot": bomb_pot})
    return Stakes(_betting_rules(rules, len(forced.blinds)), bets)
