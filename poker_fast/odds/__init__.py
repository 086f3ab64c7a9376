"""Equity in hold'em and Pineapple, for known hands and ranges."""

from poker_fast.odds._by_hand import HandEquity, breakdown, starting_hands
from poker_fast.odds._results import Equity
from poker_fast.odds.calculator import equity
from poker_fast.odds.ranges import RangeError, parse_range

__all__ = [
    "Equity",
    "HandEquity",
    "RangeError",
    "breakdown",
    "equity",
    "parse_range",
    "starting_hands",
]
