"""The finishing stacks of the usual hold'em hand, without building the hand."""

from __future__ import annotations

from poker_fast._binding.replay import replay
from poker_fast.cards import exactly, mask_of
from poker_fast.errors import PokerError
from poker_fast.histories._notation import Fields, amounts, field
from poker_fast.histories._stakes import read_stakes
from poker_fast.pineapple.betting import Betting
from poker_fast.pineapple.rules import check_stacks
from poker_fast.pineapple.streets import FLOP, TURN
from poker_fast.pineapple.structures import FixedLimit, NoLimit


def quick_stacks(fields: Fields) -> tuple[int, ...] | None:
    """What ``_pineapple.replay`` would come to for an NT or FT hand, or ``None``: ask that."""
    try:
        stacks = check_stacks(amounts(fields, "starting_stacks"))
        rules, forced = read_stakes(fields, len(stacks))
        burns = exactly("_burns", field(fields, "_burns", str), 0, 3) if "_burns" in fields else ()
        limit, start = rules.betting, Betting(rules, stacks, forced)
        short_blind = start.level not in start.bets
        idle_blind = len(start.waiting) != len(stacks) - start.stacks.count(0)
        if type(limit) not in (NoLimit, FixedLimit) or limit.uncapped_heads_up:
            return None
        if short_blind or idle_blind or not start.waiting:
            return None
        state = (
            *(type(limit) is FixedLimit, limit.cap or 0),
            *(limit._least(FLOP, rules.big_blind, 0), limit._least(TURN, rules.big_blind, 0)),
            *(start.dead, start.level, start.step, start.count, start.waiting[-1], mask_of(burns)),
        )
        actions = field(fields, "actions", list)
        return replay(state, start.stacks, start.bets, start.collected, actions)
    except (PokerError, TypeError):
        return None
