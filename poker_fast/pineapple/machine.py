"""The rules as the betting machine in C takes them. ``Hand`` is that machine's plain twin."""

from __future__ import annotations

from functools import lru_cache

from poker_fast._binding.betting import Stakes, pack
from poker_fast._support.fast_paths import FastPath
from poker_fast.pineapple.rules import ForcedBets, Rules
from poker_fast.pineapple.streets import FLOP, TURN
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


@lru_cache(maxsize=256)
def packed(rules: Rules, forced: ForcedBets, bomb_pot: bool = False) -> Stakes | None:
    """What a ``Machine`` starts from, or ``None`` if only ``Hand`` can play these rules.

    The blinds and antes are those of ``forced``, which has been checked.
    """
    if not MACHINE.covers(rules):
        return None
    betting = rules.betting
    return pack(
        forced._asdict() | {"bomb_pot": bomb_pot},
        rake=None if rules.rake is None else rules.rake._terms(len(forced.blinds)),
        structure=betting.name,
        discard=rules.discard,
        big_blind=rules.big_blind,
        small_bet=betting._least(FLOP, rules.big_blind, 0),
        big_bet=betting._least(TURN, rules.big_blind, 0),
        spread_most=betting.most if isinstance(betting, SpreadLimit) else 0,
        cap=betting.cap or 0,
        uncapped_heads_up=betting.uncapped_heads_up,
        open_fold=rules.open_fold,
        high_low=rules.high_low,
    )
